"""No faulty kernel is proved."""

import random
from contextlib import suppress

import numpy as np
import pytest

from tests.kernels.disassembly import with_line
from tests.kernels.model import RefusedError
from tests.kernels.mutation import Mutants
from tests.kernels.operands import KERNELS
from tests.proofs import builds
from tests.proofs.__main__ import main
from tests.proofs.advisor import Advisor
from tests.proofs.builds import BUILDS, code_of, load, pairs_for, prove
from tests.proofs.claims import check, claim_of, run
from tests.proofs.facts import Sum
from tests.support.marks import long, sweep

SAMPLE = 2  # for each way into a kernel, of the mutants that random operands miss, and of the rest


def refuted_together(mutants, entry, caught):
    """The mutants whose claim is false in the model, from one run with a column for each.

    That leaves out those that change an address or a count."""
    addresses, steering = np.array([*caught]), set()

    def drop(address, bit):
        if not np.ndim(bit):
            steering.update([address] * bit)
            return bit
        return bit * (addresses != address)

    with suppress(RefusedError):  # arrays cannot tell a counter from the carry that it holds
        results = mutants.replay(entry, [*caught.values()], drop)
        outcomes = zip(caught.items(), results, strict=True)
        return {at for (at, pair), r in outcomes if not claim_of(entry).holds(*pair, r)} - steering
    return set()


@sweep
@pytest.mark.parametrize(("board", "preset", "field"), BUILDS)
def test_no_kernel_is_proved_without_a_carry_that_matters(board, preset, field):
    """`prove` first tries the tests' operands. `check` is the proof alone, which knows none."""
    mutants, pick = Mutants(board, field, preset=preset), random.Random(0)
    counts = np.zeros(4, int)
    for entry in (entry for entry in mutants.traces if entry.kernel in KERNELS):
        claim, on_path = claim_of(entry), {i.address for i in mutants.traces[entry]}
        pairs, addresses = pairs_for(entry, claim)[::-1], sorted(on_path & mutants.patches.keys())
        caught = {at: pair for at in addresses if (pair := mutants.catcher(entry, at, pairs))}
        assert entry.is_right(pairs[0])
        alone = caught.keys() - refuted_together(mutants, entry, caught)
        for address in sorted(alone):
            with pytest.raises(RefusedError):
                prove(entry, mutants.code_without(address))

        plain = [[pick.randrange(claim.p) for _ in entry.places] for _ in range(4)]
        plain = [(numbers[0], numbers[-1]) for numbers in plain]
        rare = {at for at in caught if not mutants.catcher(entry, at, plain)}
        groups = sorted(rare), sorted(caught.keys() - rare)
        sample = [at for group in groups for at in pick.sample(group, min(SAMPLE, len(group)))]
        for address in sample:
            with pytest.raises(RefusedError):
                check(*run(entry, mutants.code_without(address)))
        counts += len(addresses), len(caught), len(alone), len(sample)
    assert counts[1] > counts[0] / 2
    print("{} mutants, {} caught, {} through `prove`, {} through `check`".format(*counts))


def planted(build, kernel, old, new, aliasing="all apart"):
    """A kernel with the last instruction that starts like `old` changed."""
    entry = next(e for e in load(*build, aliasing) if e.kernel == kernel)
    code = code_of(entry)
    address = [at for at in entry.trace() if str(code[at]).startswith(old)][-1]
    return entry, with_line(code, address, new)


M0, M4 = ("microbit", "balanced", "p256r1"), ("nrf52840", "balanced", "p256r1")
AVR, MSP430 = ("micaz", "balanced", "p25519"), ("telosb", "balanced", "p256r1")
RV32 = "rv32imc", "balanced", "p256r1"
FAULTS = {
    "a wrong constant": (M0, "add", "movs r5, #1", "movs r5, #2", "no proof"),
    "a wrong factor": (AVR, "add", "ldi r24, 0x13", "ldi r24, 0x12", "no proof"),
    "swapped operands": (M4, "sub", "subs.w r0, r0, r8", "subs.w r0, r8, r0", "no proof"),
    "no final subtraction": (MSP430, "add", "subc r15, r15", "mov #0xffff, r15", "range"),
    "p never added back": (RV32, "mul", "xori x6, x6, 1", "addi x6, x0, 0", "range"),
    "a carry from the caller": (AVR, "add", "add r24, r0", "adc r24, r0", "no proof"),
    "a branch on data": (M0, "add", "movs r5, #1", "bcs.n 0", "a branch depends"),
    "a skip on data": (AVR, "sub", "sec", "sbrc r24, 0", "a branch depends"),
    "an address from data": (M0, "sub", "movs r4, #1", "ldr r4, [r6, #0]", "an address depends"),
    "a return to data": (M4, "sub", "bx lr", "bx r0", "a jump depends"),
    "a write past the result": (RV32, "sub", "sw x17, 28(", "sw x17, 32(x29)", "it writes"),
    "a write to an operand": (MSP430, "sub", "inv r15", "inv 0xfffe(r13)", "it writes"),
    "a lost register": (AVR, "add", "pop r28", "pop r27", "the caller's registers"),
    "a made-up status": (MSP430, "mul", "mov @sp, sr", "mov r4, sr", "a status"),
}


@pytest.mark.parametrize("fault", [f if FAULTS[f][0] == M0 else long(f) for f in FAULTS])
def test_a_planted_fault_stops_the_proof(fault):
    *change, complaint = FAULTS[fault]
    entry, code = planted(*change)
    with pytest.raises(RefusedError, match=complaint):
        check(*run(entry, code))


@sweep
def test_a_fault_that_needs_aliasing_stops_only_that_proof():
    """The result's first word is written too soon, in place of a needless instruction."""
    change = ("nrf52840", "balanced", "p25519"), "sqr", "mov r12, r2", "str r2, [r0, #0]"
    prove(*planted(*change))
    with pytest.raises(RefusedError, match="no proof"):
        check(*run(*planted(*change, "r = a")))


@sweep
def test_the_command_gives_each_verdict_and_fails_with_any(monkeypatch, capsys):
    assert main(*M4) == 0
    assert capsys.readouterr().out.count(" proved\n") == 5
    code = planted(*FAULTS["swapped operands"][:-1])[1]
    monkeypatch.setattr(builds, "code_of", lambda _: code)
    assert main(*M4) == 1
    (line,) = (line for line in capsys.readouterr().out.splitlines() if "NOT PROVED" in line)
    assert "p256r1_sub" in line
    assert "wrong for a = " in line
    assert "no build" in main("slow")


def test_an_advisor_that_lies_is_not_believed(monkeypatch):
    entry, code = planted(M0, "add", "adcs r1, r4", "adds r1, r4")
    monkeypatch.setattr(Advisor, "nonnegative", lambda *_: Sum())
    with pytest.raises(RefusedError, match="a wrong proof"):
        check(*run(entry, code))
