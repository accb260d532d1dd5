"""Every instruction of the field machine, in assembly and in C, against Python integers."""

import itertools
import random
from pathlib import Path

import pytest

from motecrypt.curves.catalog import find_curve
from tests.arm.boards import ARM, BOARDS, CORTEX_M, tuned_curve
from tests.kernels.operands import (
    ALL_MODULI,
    MODULI,
    WIDE_MODULI,
    Modulus,
    operands,
    room_for_modulus,
)
from tests.support.marks import long, long_but
from tests.support.mote import Buffer, link

OPS = [
    "mul",
    "sqr",
    "add",
    "sub",
    "half",
    "copy",
    "select",
    "swap",
    "test",
    "set",
    "load",
    "enter",
    "leave",
    "end",
]
REGISTERS, ALL = 13, 2**32 - 1
Z, KEPT = 5, 8
DOUBLINGS, ADDITION = 0, 1  # as in arch/point_formulas.h
DESCRIPTORS = [f"mote_{name}" for name in MODULI]
WIDE_DESCRIPTORS = [f"mote_{name}" for name in WIDE_MODULI]
each_width = pytest.mark.parametrize(
    "descriptors", [DESCRIPTORS, long(WIDE_DESCRIPTORS)], ids=["usual", "wide"]
)


class Field:
    def __init__(self, mote, descriptor):
        self.mote, self.descriptor, self.p = (
            mote,
            descriptor,
            ALL_MODULI[descriptor.removeprefix("mote_").removesuffix("_vartime")],
        )
        self.size = -(-self.p.bit_length() // 32) * 4
        self.element = max(self.size, 32)
        self.radix = 256**self.size if mote.call("is_montgomery", descriptor).value else 1
        self.unradix = pow(self.radix, -1, self.p)
        self.constants = [self.p - 3, self.p // 3, 7]

    def expected(self, program, registers, mask):
        registers, p = list(registers), self.p
        for op, r, a, b in program:
            x, y = registers[a], registers[b]
            if op == "test":
                mask = ALL * (x == 0)
            elif op == "swap" and mask:
                registers[r], registers[a] = x, registers[r]
            elif op not in ("swap", "select") or mask:
                registers[r] = {
                    "mul": x * y * self.unradix,
                    "sqr": x * x * self.unradix,
                    "add": x + y,
                    "sub": x - y,
                    "half": x * (p + 1) // 2,
                    "set": b,
                    "load": self.constants[b % 3],
                    "enter": x * self.radix,
                    "leave": x * self.unradix,
                }.get(op, x) % p
        return registers, mask

    def run(self, function, registers, *arguments):
        """Returns the registers afterwards, and the call."""
        registers = [*registers, *[0] * (REGISTERS - len(registers))]
        file = Buffer(b"".join(value.to_bytes(self.element, "little") for value in registers))
        call = self.mote.run(function, file, self.descriptor, *arguments)
        return [(file.value >> 8 * self.element * i) % 256**self.element for i in range(13)], call

    def check(self, program, registers, mask=0):
        """Returns the trace."""
        registers = [*registers, *[0] * (REGISTERS - len(registers))]
        code = [byte for op, r, a, b in program for byte in (OPS.index(op) << 4 | r, a << 4 | b)]
        constants = b"".join(value.to_bytes(self.size, "little") for value in self.constants)
        formula = bytes([*code, OPS.index("end") << 4])
        found, call = self.run("run_formula", registers, formula, mask, constants)
        assert (found, call.value) == self.expected(program, registers, mask), registers
        return call.trace_hash

    def pairs(self, rounds):
        """Those aimed at any one kernel go through all."""
        modulus = Modulus(self.descriptor.removeprefix("mote_"), self.size, self.radix > 1)
        kernels = ("mul", "sqr", "add", "sub")
        return dict.fromkeys(p for kernel in kernels for p in operands(modulus, kernel, rounds))


ARITHMETIC = [
    *((op, 2 + i, 0, 1) for i, op in enumerate(("mul", "add", "sub"))),
    *((op, 5 + 2 * i + a, a, a) for i, op in enumerate(("sqr", "half")) for a in (0, 1)),
    ("mul", 0, 0, 1),
    ("sub", 1, 0, 1),
]


def fields(board, descriptors, **options):
    source = Path(__file__).with_name("formula.c")
    roots = "run_formula", "run_inversion", "run_points", "is_montgomery"
    options |= room_for_modulus(descriptors[0])
    mote = link(board, *roots, *descriptors, sources=[source], **options)
    mote.simulator.watch_operands()
    return [Field(mote, descriptor) for descriptor in descriptors]


def check_arithmetic(field, rounds):
    traces = {field.check(ARITHMETIC, pair) for pair in field.pairs(rounds)}
    assert len(traces) == 1, f"the time of {field.descriptor} depends on the operands"


def own_field(board):
    return f"mote_{find_curve(tuned_curve(board)).field}"


@pytest.mark.parametrize("rounds", [2, long(100)])
@pytest.mark.parametrize(
    ("board", "preset"), [*((b, "fast") for b in BOARDS), *((b, "balanced") for b in CORTEX_M[:2])]
)
def test_own_kernels(board, preset, rounds):
    (field,) = fields(board, [own_field(board)], preset=preset)
    names = {symbol.name for symbol in field.mote.image.symbols}
    assert names & {"mote_arm_p256r1_mul", "mote_xscale_p160r1_mul", "mote_riscv_p256r1_mul"}
    check_arithmetic(field, rounds)


@pytest.mark.parametrize("rounds", [0, long(5)])
@pytest.mark.parametrize("board", long_but(BOARDS, "microbit", "nrf52840"))
@each_width
def test_every_modulus(board, rounds, descriptors):
    for field in fields(board, descriptors, preset="fast"):
        check_arithmetic(field, rounds)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        *(pytest.param(board, {"preset": "small"}, id=f"{board}-small") for board in ARM),
        *(pytest.param(board, {"assembly": 0}, id=f"{board}-c") for board in BOARDS),
        long("imote2", {"assembly": 0, "flags": ["-mthumb"]}, id="imote2-c-thumb"),
        long("imote2", {"reduction": "special", "assembly": 0}, id="imote2-c-special"),
        long("due", {"assembly": 0, "compiler": "clang"}, id="due-c-clang"),
        long("rv32imc", {"flags": ["-march=rv32ic"]}, id="rv32ic"),
    ],
)
def test_general_code(board, options):
    check_arithmetic(fields(board, [own_field(board)], **options)[0], 0)


@pytest.mark.parametrize("board", long_but(BOARDS, "microbit", "nrf52840"))
@each_width
def test_inversion(board, descriptors):
    """A small inverse of either sign is one that needs a last correction."""
    for field in fields(board, descriptors, preset="fast"):
        p, pick, traces = field.p, random.Random(field.p), set()
        small = [pow(inverse, -1, p) for inverse in (1, -1, 2, -2, 77, -77)]
        for value in (0, 2 ** (p.bit_length() - 1), *small, *(pick.randrange(p) for _ in range(4))):
            before = [*range(Z), value * field.radix % p, 6, 7]
            after, call = field.run("run_inversion", before)
            before[Z] = value and pow(value, -1, p) * field.radix % p
            assert after[:KEPT] == before, (field.descriptor, hex(value))
            traces.add(call.trace_hash)
        assert len(traces) == 1


@pytest.mark.parametrize(
    ("board", "descriptor"),
    [
        *((board, "mote_p256r1") for board in (*CORTEX_M, "rv32imc")),
        ("due", "mote_p256r1_vartime"),
        long("nrf52840", "mote_p384r1"),
    ],
)
def test_point_kernels(board, descriptor):
    (field,), curve = (
        fields(board, [descriptor], preset="fast"),
        find_curve(f"sec{descriptor.split('_')[1]}"),
    )
    p, pick = curve.p, random.Random(board)

    def result(formula, count, scalar, operand=7):
        """From `scalar` G under a random Z, or from infinity for 0."""
        x, y = curve.multiply(scalar or 1, curve.generator)
        z = scalar and pick.randrange(1, p)
        values = [1, 2, 3, x * z**2, y * z**3, z, *curve.multiply(operand, curve.generator)]
        before = [value * field.radix % p for value in (*values, 8, 9, 10, 11, 12)]
        after, _ = field.run("run_points", before, formula, count)
        for kept in (0, 1, 2, 6, 7, 11, 12):
            assert after[kept] == before[kept]
        x, y, z = (value * field.unradix % p for value in after[3:6])
        return (x * pow(z, -2, p) % p, y * pow(z, -3, p) % p) if z else ("infinity", x == 0)

    for scalar in (1, 2, curve.n - 1, pick.randrange(curve.n)):
        assert result(ADDITION, 1, scalar) == curve.multiply(
            (scalar + 7) % curve.n, curve.generator
        )
        for count in (1, 8):
            assert result(DOUBLINGS, count, scalar) == curve.multiply(
                (scalar << count) % curve.n, curve.generator
            )
    assert result(ADDITION, 1, 7) == ("infinity", True)
    assert result(ADDITION, 1, curve.n - 7) == ("infinity", False)
    assert result(DOUBLINGS, 3, 0)[0] == "infinity"


@pytest.mark.parametrize("board", ARM)
def test_random_formulas(board):
    pick = random.Random(board)
    descriptors = ["mote_p256r1", "mote_p160r1", "mote_order_secp160r1"]
    has_swap = board in ("due", "imote2")
    builds = [()] if has_swap else [(), ("-UMOTE_DATA_CACHE",)]
    for flags in builds:
        ops = [op for op in OPS[:-1] if op != "swap" or has_swap or flags]
        for field, _ in itertools.product(fields(board, descriptors, flags=flags), range(12)):
            program = []
            for op in pick.sample(ops * 3, 3 * len(ops)):
                r, a, b = (pick.randrange(REGISTERS) for _ in range(3))
                shapes = {"set": (r, 0, b), "load": (r, 0, b % 3), "test": (a, a, a)}
                shapes |= dict.fromkeys(("enter", "leave"), (r, r, r))
                shapes |= dict.fromkeys(("mul", "add", "sub"), (r, a, b))
                program.append((op, *shapes.get(op, (r, a, a))))
            registers = [pick.choice([0, 1, 1]) * pick.randrange(field.p) for _ in range(REGISTERS)]
            field.check(program, registers, pick.choice([0, ALL]))
