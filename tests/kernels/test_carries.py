"""The aimed operands catch every dropped carry, but for those that never matter."""

import pytest

from tests.kernels.entries import entries
from tests.kernels.harmless import ARGUMENTS, argument_for
from tests.kernels.mutation import MODELS, Mutants
from tests.kernels.operands import LOOSE, operands
from tests.kernels.proof import unproved
from tests.support.marks import long, sweep

BUILDS = [build for model in MODELS.values() for build in model.builds]
QUICK = "p160r1", "p256r1", "p256r1_vartime", "order_secp160r1", "order_secp256r1"
each_build = pytest.mark.parametrize(
    ("board", "unroll", "field"), [b if b[2] in QUICK else long(*b) for b in BUILDS]
)


@each_build
def test_the_kernels_are_right_on_the_operands(board, unroll, field):
    for entry in entries(board, field, unroll=unroll):
        pairs = operands(entry.modulus, entry.kernel)
        assert [pair for pair in pairs if not entry.is_right(pair)] == [], entry.function


@sweep
@pytest.mark.parametrize(("board", "unroll"), [b[:2] for b in BUILDS if b[2] == LOOSE])
@pytest.mark.parametrize("into", [1, 2])
def test_a_loose_result_may_replace_an_operand(board, unroll, into):
    """The motes' timer interrupts them meanwhile, and its handler multiplies."""
    timer = 61 if board in ("micaz", "telosb") else 0
    for entry in entries(board, LOOSE, into, unroll=unroll, timer=timer):
        pairs = operands(entry.modulus, entry.kernel, rounds=2)
        assert [pair for pair in pairs if not entry.is_right(pair)] == [], entry.function
    assert not timer or entry.mote.interrupts > 1000


@sweep
@each_build
def test_a_dropped_carry_is_caught_or_never_matters(board, unroll, field):
    """For one that is left, run `python -m tests.kernels.search BOARD UNROLL FIELD`."""
    mutants = Mutants(board, field, unroll=unroll)
    alive = mutants.survivors(operands)
    assert len(alive) < len(mutants.patches) / 2
    arguments = {address: argument_for(mutants.context(address)) for address in alive}
    left = unproved(mutants, {address for address in alive if not arguments[address]})
    assert [mutants.context(address) for address in sorted(left)] == []

    assert {a for a in ARGUMENTS if a.example == (board, unroll, field)} <= {*arguments.values()}
    never = {at for at, argument in arguments.items() if argument and not argument.is_ever_set}
    for entry in mutants.traces:
        given = mutants.carries(entry, operands(entry.modulus, entry.kernel))
        assert [mutants.context(at) for at in never & given.keys() if given[at].any()] == []
    print(f"{len(mutants.patches)} carries, {len(alive)} harmless", end="")
    print(f", {sum(map(bool, arguments.values()))} by an argument")


@sweep
@pytest.mark.parametrize("board", [model.usual_board for model in MODELS.values()])
def test_operands_without_aim_fail_and_no_proof_clears_what_matters(board):
    mutants = Mutants(board, "p256r1", unroll=1)
    missed = mutants.survivors(lambda m, kernel: operands(m, kernel, rounds=1, aim=False))
    missed -= mutants.survivors(operands)
    assert missed
    sample = set(sorted(missed)[:: -(-len(missed) // 6)])
    assert unproved(mutants, sample) == sample
