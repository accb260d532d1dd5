"""ML-KEM on the simulated boards: vectors, other implementations, targets and images."""

import re
from pathlib import Path

import pytest

from motecrypt.lab.bench import bench, build_operations
from motecrypt.lab.boards import find_board
from motecrypt.lab.builds.build import build
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.operation import feed_rng, find_operations
from motecrypt.lab.operations.mlkem import give_sources
from motecrypt.lab.reference.mlkem import Q
from motecrypt.lab.subjects.scheme import scheme_subject
from motecrypt.lab.target import Target
from tests.mlkem import outside
from tests.mlkem.calls import CIPHERTEXT_BYTES, LEVELS
from tests.support.compiler import run
from tests.support.hostlib import CallError, status_names
from tests.support.marks import long_but, sweep

FAMILIES = ("mega2560", "telosb", "microbit", "nrf52840", "rv32imc")
DIVISION = re.compile(r"div|_rem|mod[sdhq]i")


def target_of(board, preset="fast", **options):
    return Target(find_board(board), preset, {}, **options)


def image_of(target, level, *names):
    subject = scheme_subject(f"ml-kem-{level}")
    return build_operations(target, subject, find_operations(subject, names))


class BoardKem:
    """As calls.Kem, through the lab's firmware."""

    def __init__(self, board, preset, level):
        target, self.level = target_of(board, preset), level
        self.mote = Machine(target.board, image_of(target, level))

    def _call(self, name, size, *sink_sizes):
        mote = self.mote
        places = {mote.put(each): each for each in (size, *sink_sizes)}
        out, *sinks = places
        for which, place in enumerate(sinks):
            mote.call("bench_mlkem_sink", which, place, places[place], 0)
        if status := mote.call(f"bench_mlkem_{name}", out, returns=1).value:
            raise CallError(status_names()[status])
        return tuple(mote.read(place, each) for place, each in places.items())

    def keygen(self, seed):
        with self.mote.scratch():
            feed_rng(self.mote, seed)
            return self._call("keygen", 64, self.level * 3 // 2 + 32, self.level * 3 + 96)[1:]

    def encapsulate(self, public, message):
        with self.mote.scratch():
            feed_rng(self.mote, message)
            give_sources(self.mote, public)
            return self._call("encapsulate", 32, CIPHERTEXT_BYTES[self.level])

    def decapsulate(self, key, ciphertext):
        with self.mote.scratch():
            give_sources(self.mote, key, ciphertext)
            return self._call("decapsulate", 32)[0]


_BUILDS = [(board, "fast", level) for board in FAMILIES for level in LEVELS]
_BUILDS += [(board, "small", 768) for board in FAMILIES]


@pytest.mark.parametrize(("board", "preset", "level"), long_but(_BUILDS, ("nrf52840", "fast", 768)))
def test_vectors_and_other_implementations(board, preset, level):
    kem = BoardKem(board, preset, level)
    outside.check_vectors(kem, most=1)
    outside.check_with_kyber_py(kem, board)
    if level != 512:
        outside.check_with_cryptography(kem, board)
    case = outside.cases("keyGen", "dk", level)[0]
    with outside.refused("RANGE"):
        kem.encapsulate(outside.with_coefficient(case.bytes("ek"), level - 1, Q), case.bytes("d"))
    with outside.refused("KEY"):
        damaged = outside.flipped(case.bytes("dk"), 12 * level)
        kem.decapsulate(damaged, bytes(CIPHERTEXT_BYTES[level]))


@sweep
@pytest.mark.parametrize(
    ("board", "level", "thousands", "ram"),
    [
        ("micaz", 512, (4400, 4600, 5000), 2200),
        ("micaz", 768, (7200, 7500, 8100), 2400),
        ("microbit", 768, (1250, 1330, 1480), 2800),
        ("nrf52840", 768, (811, 833, 1050), 2800),  # the first two are pqm4's
    ],
)
def test_targets(board, level, thousands, ram):
    report = bench(target_of(board), scheme_subject(f"ml-kem-{level}"))
    for figures, most in zip(report.ops.values(), thousands, strict=True):
        assert figures.cycles <= 1000 * most
    assert report.ram_bytes <= ram


@sweep
def test_an_uno_streams_a_ciphertext_in_1500_bytes():
    target, subject = target_of("uno", "small"), scheme_subject("ml-kem-768")
    report = bench(target, subject, ["encapsulate"], samples=1)
    assert report.ram_bytes <= 1500


@sweep
def test_the_selftest_fits_a_micaz_and_sees_a_wrong_root():
    target = target_of("micaz")
    mote = Machine(target.board, image_of(target, 512, "selftest"))
    assert status_names()[mote.call("bench_mlkem_selftest").value] == "OK"
    mote.write(mote.address("mote_mlkem_pair_roots") + 254, b"\1")
    assert status_names()[mote.call("bench_mlkem_selftest").value] == "FAULT"


@sweep
@pytest.mark.parametrize("preset", ["small", "fast"])
@pytest.mark.parametrize("level", LEVELS)
def test_no_slice_on_a_micaz_takes_over_400000_cycles(preset, level):
    target = target_of("micaz", preset)
    steps = [f"mote_mlkem_{name}_step" for name in ("keygen", "encapsulate", "decapsulate")]
    roots = "start_job", "job", *steps
    image = build(target, roots, [Path(__file__).with_name("stepped.c")])
    mote = Machine(target.board, image)
    for kind, step in enumerate([*steps, steps[-1]]):
        mote.call("start_job", kind, level)
        calls = [mote.call(step, "job", 1)]
        while status_names()[calls[-1].value] == "PENDING":
            calls.append(mote.call(step, "job", 1))
        assert status_names()[calls[-1].value] == ("KEY" if kind == 2 else "OK")
        assert len(calls) > 20
        assert max(call.cycles for call in calls) <= 400_000


_IMAGES = [
    (board, preset, compiler)
    for board in ("micaz", "microbit", "nrf52840", "rv32imc")
    for preset, compiler in (("small", "gcc"), ("fast", "gcc"), ("small", "clang"))
]


@pytest.mark.parametrize(
    ("board", "preset", "compiler"),
    long_but([*_IMAGES, ("telosb", "fast", "clang")], ("nrf52840", "fast", "gcc")),
)
def test_an_image_has_no_division_and_no_curve(board, preset, compiler):
    target = target_of(board, preset, compiler=compiler)
    image = image_of(target, 768)
    names = [symbol.name for symbol in image.symbols]
    assert "mote_mlkem_pair_roots" in names
    assert [name for name in names if DIVISION.search(name)] == []
    assert [name for name in names if re.search("vartime|curve|sha256|mote_mp_", name)] == []
    if board in ("nrf52840", "rv32imc"):
        prefix = "arm-none-eabi" if board == "nrf52840" else "riscv64-unknown-elf"
        listing = run(f"{prefix}-objdump", "-d", "--no-show-raw-insn", image.path)
        mnemonics = re.findall(r"^ *\w+:\t(\S+)", listing, re.MULTILINE)
        assert any("mul" in mnemonic for mnemonic in mnemonics)
        assert {m for m in mnemonics if re.match(r"[su]?div|rem", m)} == set()
