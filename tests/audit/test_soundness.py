"""The rules of taint against the simulators, on random instructions.

An instruction runs from two states that differ only in secret bits. Whatever then differs must be
marked as secret, and a path or an address that differs must have been reported.
"""

import random
import struct
from dataclasses import dataclass, replace

import pytest

from motecrypt.lab.audit.taint import Taint
from motecrypt.lab.boards import find_board
from motecrypt.lab.core import find_core
from motecrypt.lab.devices.simulator import Run, Stop
from tests.support.marks import long

SLOT, AT_ONCE, WINDOW = 64, 500, 1024
UNKNOWN_INSTRUCTION = 3


def halfwords(*values):
    return struct.pack(f"<{len(values)}H", *values)


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def avr(pick):
    """Flags come from r2 and go there. Interrupts stay off."""
    code = pick.getrandbits(16)
    if code & 0xF800 == 0xF000:  # a branch, over the next instruction
        code = code & 0xFC07 | 8
    if code >> 12 in (0xC, 0xD) or code & 0xFE0C == 0x940C:  # no jumps
        code = pick.choice([0x95C8, 0x9408 | code & 0xE0, 0x9400 | code & 0x1F7])
    if code >> 12 == 0xB:  # of the ports, only the flags
        code = code & 0xF9F0 | 0x060F
    second = 0x200 + pick.getrandbits(8) if code & 0xFC0F == 0x9000 else 0
    return halfwords(0x94E8, 0xF827, 0xBE2F, code, second, 0, 0x94F8, 0xB62F, 0xC000)


def msp430(pick):
    """Flags come from r4 and go there."""
    code = pick.getrandbits(16)
    if code < 0x2000:
        code = 0x1000 | code % 0x280
    if code >> 13 == 1:
        code = code & 0xFC00 | 1
    if code >> 13 != 1 and code & (0x8F if code >> 14 else 0x3F) in (0, 2):
        code |= 8  # neither the program counter nor the status is written
    return halfwords(0xF034, 0x0107, 0x4402, code, 0x4303, 0x4303, 0x4204, 0x3C00)


def thumb(pick, floats=False):
    """Flags come from r12 and go there, and floats from the stack and back."""
    first, second = pick.getrandbits(16), pick.getrandbits(16)
    if pick.getrandbits(1):
        first = 0xE800 + first % 0x1800
    if floats and pick.random() < 0.2:
        first, second = 0xEC00 + first % 0x300, second & 0xF1FF | 0xA00
    if first >> 8 in (0xFA, 0xFB) and pick.getrandbits(1):
        second = second & 0xFF3F | 0xF000 | pick.choice([0, 0x80]) * (first >> 8 == 0xFA)
    if first >> 12 == 0xD or first & 0xF500 == 0xB100:
        first &= 0xFF00 if first >> 12 == 0xD else 0xFD07
    code = halfwords(first, second) if first >= 0xE800 else halfwords(first)
    jumps = first >> 12 == 0xD or first >> 8 in (0xB1, 0xB9, 0xBF, 0xB6, 0x47)
    if floats and not jumps and pick.random() < 0.3:
        code = halfwords(0xBF08 | pick.randrange(14) << 4) + code
    before, after = halfwords(0xF38C, 0x8C00 if floats else 0x8800), halfwords(0xF3EF, 0x8C00)
    # Q is not followed, so it is cleared.
    after += halfwords(0xF02C, 0x6C00) if floats else halfwords(0x4664, 0x0F24, 0x46A4)
    if floats:
        before, after = before + halfwords(0xEC9D, 0x0A20), after + halfwords(0xEC8D, 0x0A20)
    return before + code + halfwords(*[0x46C0] * 4) + after + halfwords(0xE7FF)


def arm(pick):
    code = pick.choice([14, pick.randrange(14)]) << 28 | pick.getrandbits(28) % (10 << 24)
    if pick.random() < 0.2:
        code = code & 0xF1FFFF6F | pick.choice([0x90, 0x80, 0x10])
    if code & 0x0DB00000 == 0x01200000 and (code >> 25 & 1 or code & 0xF0 == 0):
        code &= 0xFFB8FFFF  # the mode stays
    if code >> 12 & 15 == 15:
        code ^= 0x1000
    return words(0xE128F00C, code, 0xE10FC000, 0xE20CC20F, 0xEAFFFFFF)


def riscv(pick):
    code = pick.getrandbits(32)
    if code & 3 != 3 and pick.getrandbits(1):
        is_branch = code & 3 == 1 and code >> 14 & 3 == 3
        return halfwords(code & 0xE383 | 0x10 if is_branch else code & 0xFFFF, 1, 0xA009)
    opcode = pick.choice([0x03, 0x13, 0x13, 0x17, 0x23, 0x33, 0x33, 0x37, 0x63])
    if opcode == 0x33 or (opcode == 0x13 and code >> 12 & 3 == 1):
        code = code & 0x01FFFFFF | pick.choice([0, 0, 1, 0x20]) << 25
    if opcode in (0x03, 0x23):
        code &= 0x0FFFFFFF
    code = code & 0x01FFF000 | 0x400 if opcode == 0x63 else code & ~0x7F
    return words(code | opcode, 0x13) + halfwords(0xA009)


@dataclass
class Family:
    program: object
    registers: range
    fixed: tuple = ()
    cleared: int = 0  # bytes from address 0, where one instruction both reads and writes memory


FAMILIES = {
    "micaz": Family(avr, range(32)),
    "telosb": Family(msp430, range(4, 16), cleared=0x3900),
    "microbit": Family(thumb, range(15), (13,)),
    "nrf52840": Family(lambda pick: thumb(pick, floats=True), range(15), (13,)),
    "imote2": Family(arm, range(15), (13,)),
    "rv32imc": Family(riscv, range(1, 32), (2,)),
}


class Bench:
    def __init__(self, name, pick):
        board = replace(find_board(name), flash_bytes=40 * 1024)
        self.family, self.pick = FAMILIES[name], pick
        self.simulator = simulator = find_core(board.core).simulator(board)
        simulator.watch_data()
        self.taint = Taint(simulator, has_cache=True)
        self.bits, self.window = 8 * simulator.register_bytes, simulator.ram.start
        self.registers = [r for r in self.family.registers if r not in self.family.fixed]

    def mask(self):
        pick, ones = self.pick, 2**self.bits - 1
        one = 1 << pick.randrange(self.bits)
        return pick.choice([0, 0, 0, ones, one, one - 1, -one & ones, pick.getrandbits(self.bits)])

    def value(self, aims):
        pick, ones = self.pick, 2**self.bits - 1
        near = self.window + WINDOW // 4 + 4 * pick.randrange(32)
        if aims:
            return (
                pick.choice(
                    [near >> 8, 4 * pick.randrange(8)] if self.bits == 8 else [near] * 2 + [4]
                )
                & ones
            )
        return pick.choice([0, 1, ones, ones >> 1, pick.randrange(40), pick.getrandbits(self.bits)])

    def run(self, start, end, values, memory, taint=None):
        simulator = self.simulator
        if self.family.cleared:
            simulator.write(0, bytes(self.family.cleared))
        for register, value in zip(self.registers, values, strict=True):
            simulator.set(register, value)
        simulator.write(self.window, memory.to_bytes(WINDOW))
        simulator.set(simulator.sp_register, self.window + WINDOW // 2)
        simulator.set(simulator.pc_register, start)
        run = Run(limit=16, stop=end, taint=taint)
        if simulator.run(run) != Stop.ARRIVED:
            return None
        state = [
            *map(simulator.get, self.registers),
            int.from_bytes(simulator.read(self.window, WINDOW)),
        ]
        return (run.trace_hash, run.cycles), state

    def verdict(self, start, end):
        """None if it did not run."""
        pick, taint, aims = self.pick, self.taint, self.pick.getrandbits(1)
        values = [self.value(aims) for _ in self.registers]
        masks = [self.mask() * (not aims or pick.random() < 0.3) for _ in values]
        memory, hidden = pick.getrandbits(8 * WINDOW), pick.getrandbits(8 * WINDOW)
        hidden &= pick.getrandbits(8 * WINDOW) & pick.getrandbits(8 * WINDOW)
        taint.forget_registers()
        for register, mask in zip(self.registers, masks, strict=True):
            taint.state.registers[register] = mask
        taint.of(self.window, WINDOW)[:] = hidden.to_bytes(WINDOW)
        first = self.run(start, end, values, memory, taint.address)
        leaks = [kind for kind, _, _ in taint.take_leaks()]
        if first is None or leaks:
            return None if first is None else "unknown" if UNKNOWN_INSTRUCTION in leaks else "leak"
        secret = [taint.state.registers[register] for register in self.registers]
        secret.append(int.from_bytes(taint.of(self.window, WINDOW)))
        if self.run(start, end, values, memory) != first:
            return None  # it changed a peripheral, or RAM outside the window
        for flips in (-1, None):
            other = [
                v ^ m & (flips or pick.getrandbits(32)) for v, m in zip(values, masks, strict=True)
            ]
            second = self.run(
                start, end, other, memory ^ hidden & (flips or pick.getrandbits(8 * WINDOW))
            )
            if second is None:
                return None  # it is not valid, and its condition failed before
            if second[0] != first[0]:
                return "another path"
            if any((a ^ b) & ~mask for a, b, mask in zip(first[1], second[1], secret, strict=True)):
                return "another result"
        return "sound"


def verdicts(board, count):
    pick = random.Random(board)
    for _ in range(count // AT_ONCE):
        bench = Bench(board, pick)
        programs = [bench.family.program(pick) for _ in range(AT_ONCE)]
        flash = bench.simulator.flash.start + 0x1000
        bench.simulator.write(flash, b"".join(code.ljust(SLOT, b"\0") for code in programs))
        for index, code in enumerate(programs):
            start = flash + SLOT * index
            yield code.hex(), bench.verdict(start, start + len(code))


@pytest.mark.parametrize("count", [1500, long(100_000)])
@pytest.mark.parametrize("board", FAMILIES)
def test_what_differs_is_marked_or_reported(board, count):
    found = list(verdicts(board, count))
    assert [pair for pair in found if pair[1] not in (None, "sound", "leak", "unknown")] == []
    assert sum(verdict == "sound" for _, verdict in found) > count // 5
