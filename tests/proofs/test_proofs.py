"""The kernels are proved, and the algebra that does it says nothing false."""

import math

import pytest

from tests.kernels.model import RefusedError
from tests.kernels.terms import behind
from tests.proofs.advisor import evaluate
from tests.proofs.builds import BUILDS, code_of, load, pairs_for, verdicts
from tests.proofs.claims import check, run, shape
from tests.proofs.facts import Cases, Facts, Sum, variable
from tests.support.marks import long_but, sweep

QUICK = "microbit", "balanced", "p256r1"


@pytest.mark.parametrize(("board", "preset", "field"), long_but(BUILDS, QUICK))
def test_the_kernels_are_proved(board, preset, field):
    found = [(entry.kernel, complaint) for entry, complaint in verdicts(board, preset, field)]
    assert set(found) == {(kernel, None) for kernel in ("mul", "sqr", "add", "sub", "half")}


def test_only_a_right_proof_of_a_bound_is_taken():
    facts = Facts()
    x, y, bit = (variable(facts.atom(most)) for most in (9, 9, 1))
    key = facts.define(x + y, 12)
    facts.require_nonnegative(12 - x - y, Sum(0, [(key, (), 1)]), "")
    facts.require_nonnegative(12 - x - y, Sum(3, [(key, (), 8)]), "")
    (atom,), (word,) = bit.atoms, x.atoms
    cases = Cases(atom, (Sum(0, [(~atom, (word,), 1)]),) * 2)
    facts.require_nonnegative(x - x * bit, cases, "")
    for margin, proof in [
        (11 - x - y, Sum(0, [(key, (), 1)])),
        (11 - x - y, Sum(3, [(key, (), 8)])),
        (12 - x - y, Sum()),
        (12 - x - y, None),
        (x * bit - x, Cases(atom, (Sum(0, [(~atom, (word,), -1)]),) * 2)),
        (1 - x, Cases(word, (Sum(0, [(~word, (), 1)]),) * 2)),
    ]:
        with pytest.raises(RefusedError):
            facts.require_nonnegative(margin, proof, "")


def test_a_proof_for_equal_operands_does_not_serve_for_others():
    square = next(entry for entry in load(*QUICK) if entry.kernel == "sqr")
    claim, a, _, result = terms = run(square, code_of(square))
    other = run(square, code_of(square))
    assert shape(*terms) == shape(*other) != shape(claim, a, other.a, result)


def value_of(x, atoms):
    return sum(c * math.prod(atoms[atom] for atom in monomial) for monomial, c in x.items())


@sweep
@pytest.mark.parametrize(("board", "preset", "field"), [b for b in BUILDS if b[1] != "balanced"])
def test_each_polynomial_has_its_terms_value_and_each_atom_is_in_range(board, preset, field):
    """On the operands that are aimed at rare carries. Each equation gives its atoms' values."""
    ways = {entry.kernel: entry for entry in load(board, preset, field)}
    code = code_of(ways["mul"])
    for entry in (ways[kernel] for kernel in ("mul", "sqr", "add", "sub")):
        claim, a, b, result = terms = run(entry, code)
        algebra, pairs = check(*terms), pairs_for(entry, claim)[::3]
        numbers = zip((a, b), zip(*pairs, strict=True), strict=True)
        values = {
            t: v.astype(object) for t, v in evaluate(behind(result), claim.bits, numbers).items()
        }
        atoms = {x.atoms[0]: values[t] for t, x in algebra.values.items() if t.name == "unknown"}
        for key, equation in algebra.facts.equations.items():
            new = [atom for atom in equation.atoms if atom not in atoms]
            atoms[key] = value_of(equation, atoms | dict.fromkeys(new, 0))
            if len(new) == 2:
                weight = -equation[new[0],]
                atoms[new[0]], atoms[key] = atoms[key] // weight, atoms[key] % weight
        for atom, most in algebra.facts.most.items():
            assert all((atoms[atom] >= 0) & (atoms[atom] <= most))
        for term, x in algebra.values.items():
            assert all(value_of(x, atoms) == values[term])
            assert term.least <= min(values[term]) <= max(values[term]) <= term.most
