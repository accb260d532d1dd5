"""Each kernel and its twin on the simulators, against Python's integers, at their bounds."""

import random
from functools import cache

import pytest

from motecrypt.lab.reference import mlkem
from motecrypt.lab.reference.mlkem import Q, decode, encode
from tests.support.marks import long_but, sweep
from tests.support.mote import Buffer, link

_ARM = ("microbit", "due", "nrf52840")
_PRODUCTS = ("forward_layer", "inverse_layer", "scale", "multiply_add")
_BYTES = ("pack", "unpack", "sample_uniform")
_WIDTHS = ("compress", "add_decompressed", "sample_noise")
_OTHERS = ("transform", "transform_back", "pair_roots")
BUILDS = [(board, "fast") for board in ("micaz", "telosb", "rv32imc", "imote2", *_ARM)]
BUILDS += [("microbit", "small"), ("nrf52840", "small")]


class Kernels:
    def __init__(self, board, preset):
        self.names = {n: [f"mote_mlkem_{n}_portable"] for n in (*_PRODUCTS, *_BYTES, *_WIDTHS)}
        self.names |= {name: [f"mote_mlkem_{name}"] for name in _OTHERS}
        if family := {"micaz": "avr", "telosb": "msp430"}.get(board):
            for name in _PRODUCTS:
                self.names[name].append(f"mote_{family}_mlkem_{name}")
        if board in _ARM:
            for name in _PRODUCTS + _BYTES * (preset == "fast"):
                self.names[name].append(f"mote_arm_mlkem_{name}")
            for name in _WIDTHS * (preset == "fast"):
                self.names[name].append(f"mote_arm_mlkem_{name}")
        symbols = [symbol for names in self.names.values() for symbol in names]
        timer = 211 if board == "telosb" else 0  # its handler uses the multiplier
        self.mote = link(board, *symbols, preset=preset, timer=timer)
        self.is_narrow = self.mote.pointer_bytes == 2
        self.radix = 2**16 if self.is_narrow else -(2**32)

    def factor(self, x):
        return x * self.radix % Q * (1 if self.is_narrow else pow(Q, -1, 2**32)) % 2**32

    def root(self, index):
        return self.mote.address("mote_mlkem_pair_roots") + index * (2 if self.is_narrow else 4)

    def each(self, name, first, *arguments):
        """What the kernel and its twin leave of their first argument. They must agree."""
        results = set()
        for symbol in self.names[name]:
            buffer = Buffer(first)
            self.mote.run(symbol, buffer, *arguments)
            results.add(buffer.data)
        assert len(results) == 1, name
        return results.pop()

    def on_poly(self, name, poly, *arguments):
        return decode(self.each(name, encode(poly, 16), *arguments), 16)


kernels_of = cache(Kernels)
each_build = pytest.mark.parametrize(
    ("board", "preset"),
    long_but(BUILDS, ("micaz", "fast"), ("microbit", "fast"), ("nrf52840", "fast")),
)


def extremes(bound, count=256):
    chance, top = random.Random(bound), bound - 1
    yield [top] * count
    yield [0] * count
    yield [chance.choice((0, 1, top)) for _ in range(count)]
    yield [chance.randrange(bound) for _ in range(count)]


def reduced(poly):
    return [x % Q for x in poly]


@each_build
def test_layers(board, preset):
    """The roots of the pairs serve as any table of roots."""
    kernels = kernels_of(board, preset)
    for distance in (2, 4, 8, 16, 32, 64, 128):
        lows = [i for i in range(256) if not i & distance]
        for poly in extremes(2**16 - Q):
            found = kernels.on_poly("forward_layer", poly, kernels.root(0), distance)
            for i in lows:
                t = poly[i + distance] * mlkem.PAIR_ROOTS[i // (2 * distance)] % Q
                assert (found[i], found[i + distance]) == (poly[i] + t, poly[i] + Q - t)
        for poly in extremes(8 * Q):
            found = kernels.on_poly("inverse_layer", poly, kernels.root(128), distance)
            for i in lows:
                a, b, root = poly[i], poly[i + distance], mlkem.PAIR_ROOTS[~(i // (2 * distance))]
                assert (found[i], found[i + distance]) == (a + b, (b - a) * root % Q)


@each_build
def test_transforms(board, preset):
    kernels = kernels_of(board, preset)
    for poly in extremes(Q + 4):
        found = kernels.on_poly("transform", poly)
        assert reduced(found) == mlkem.transform(poly)
        assert max(found) <= max(poly) + 7 * Q
    for poly in extremes(4 * Q):
        found = kernels.on_poly("transform_back", poly)
        assert reduced(found) == [128 * x % Q for x in mlkem.transform_back(poly)]
        assert max(found) < 16 * Q


@each_build
def test_scaling(board, preset):
    kernels = kernels_of(board, preset)
    for poly in (*extremes(2**16), [k * Q + d for k in range(1, 17) for d in (-1, 0, 1)]):
        for x in (1, 1664, Q - 1, -pow(kernels.radix, -1, Q)):
            found = kernels.on_poly("scale", poly, len(poly), kernels.factor(x))
            assert found == [a * x % Q for a in poly]


@each_build
def test_products_from_any_pair(board, preset):
    kernels = kernels_of(board, preset)
    mote, undo = kernels.mote, pow(kernels.radix, -1, Q)
    for a, b, start in zip(extremes(8 * Q), extremes(4096), extremes(2**16 - Q), strict=True):
        sums = [s + x * undo % Q for s, x in zip(start, mlkem.multiply(a, b), strict=True)]
        for first, pairs in ((0, 128), (1, 1), (2, 1), (3, 24), (101, 27), (6, 7)):
            part = slice(2 * first, 2 * (first + pairs))
            with mote.scratch():
                packed = mote.put(encode(b, 12)) + 3 * first
                arguments = encode(a[part], 16), packed, kernels.root(first), pairs
                assert kernels.on_poly("multiply_add", start[part], *arguments) == sums[part]


@each_build
def test_compression_of_every_value(board, preset):
    kernels = kernels_of(board, preset)
    for bits in (1, 4, 5, 10, 11):
        for start in range(0, Q, 256):
            poly = range(start, start + 256)
            scaled = encode([(x << bits) % Q for x in poly], 16)
            found = kernels.each("compress", bytes(32 * bits), scaled, 256, bits)
            assert found == mlkem.compress(poly, bits)
        for start in range(0, 2**bits, 256):
            data = encode([(start + i) % 2**bits for i in range(256)], bits)
            found = kernels.on_poly("add_decompressed", [18 * Q] * 256, data, 256, bits)
            assert found == [18 * Q + x for x in mlkem.decompress(data, bits)]


@each_build
def test_packing_and_sampling(board, preset):
    kernels = kernels_of(board, preset)
    for poly in (*extremes(4096), [Q - 1, Q, Q, Q - 1] * 64):
        packed, kept = encode(poly, 12), [x for x in poly if x < Q]
        assert kernels.each("pack", bytes(384), encode(poly, 16), 256) == packed
        assert kernels.on_poly("unpack", [0xFFFF] * 256, packed, 256) == poly
        found = kernels.on_poly("sample_uniform", [0xFFFF] * 256, packed, 256)
        assert found == kept + [0xFFFF] * (256 - len(kept))
    for eta in (2, 3):
        for groups in (*extremes(4**eta), [i // 2 % 4**eta for i in range(256)]):
            data = encode(groups, 2 * eta)
            for adds in (0, 1):
                found = kernels.on_poly("sample_noise", [16 * Q] * 256, data, 256, eta, adds)
                assert found == [(16 * adds + 1) * Q + x for x in mlkem.binomial(data, eta)]


@sweep
def test_an_msp430_takes_interrupts_between_products():
    kernels = kernels_of("telosb", "fast")
    before = kernels.mote.interrupts
    call = kernels.mote.run("mote_mlkem_transform", bytes(512))
    assert kernels.mote.interrupts - before == pytest.approx(call.cycles / 211, abs=1.1)
