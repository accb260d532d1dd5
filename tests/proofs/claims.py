"""Trusted: what a kernel must do, and the check that a call of it does."""

from typing import NamedTuple

from tests.kernels.model import require
from tests.kernels.mutation import MODELS
from tests.kernels.operands import LADDER_SCALE
from tests.kernels.terms import Term, behind, most, unknown
from tests.proofs.advisor import Advisor
from tests.proofs.algebra import Algebra


class Claim(NamedTuple):
    """For a and b below `limit` the result is too, and `factor` times it is `exact` modulo p."""

    op: str
    p: int
    factor: int
    limit: int
    bits: int  # of a word

    def holds(self, a, b, result):
        return result < self.limit and (result * self.factor - self.exact(a, b)) % self.p == 0

    def exact(self, a, b):
        if self.op == "mul":
            return a * b
        return {"add": a + b, "sub": a - b, "half": a, "scale": a * LADDER_SCALE}[self.op]


class Run(NamedTuple):
    """The words of the operands and of the result, as terms. With one operand, b is a."""

    claim: Claim
    a: list
    b: list
    result: list


def claim_of(entry):
    """A build with no kernels for 2^255 - 19 uses those for any prime, on reduced values."""
    m = entry.modulus
    op = {"sqr": "mul", "half": "scale" if m.is_loose else "half"}.get(entry.kernel, entry.kernel)
    factor = {"mul": m.radix, "half": 2}.get(op, 1)
    limit = 256**m.size if m.is_loose and m.name in entry.function else m.p
    return Claim(op, m.p, factor, limit, 8 * entry.mote.core.limb_bytes)


def run(entry, code):
    """The model refuses a stray access, and a branch or an address that depends on any unknown."""
    claim = claim_of(entry)
    shifts = range(0, 8 * entry.modulus.size, claim.bits)
    numbers = {
        place: [unknown(min(claim.limit - 1 >> shift, 2**claim.bits - 1)) for shift in shifts]
        for place in entry.places
    }
    operands = [numbers[place] for place in entry.places]
    model = MODELS[entry.mote.core.arch](entry, unknown)
    before, stack = list(model.r), model.stack()
    result = model.run(code, operands)
    kept = [*entry.mote.simulator.saved_registers.values(), *model.constant_registers]
    require(all(model.r[i] is before[i] for i in kept), "it does not keep the caller's registers")
    require(model.stack() == stack, "it does not restore the stack pointer")
    return Run(claim, operands[0], operands[-1], result)


def check(claim, a, b, result):
    """Shows some v to be right, where v and the result differ by a multiple of 2^256.

    Both lie from 0 to 2^256 - 1, so they are equal. Returns the algebra that it has used."""
    terms, algebra = behind(result), Algebra()
    facts, top = algebra.facts, 2 ** (claim.bits * len(result))
    require(claim.limit <= top and max(map(most, result)) < 2**claim.bits, "a word is too wide")
    x = algebra.operand(a, claim.bits, claim.limit - 1)
    y = x if b is a else algebra.operand(b, claim.bits, claim.limit - 1)
    advisor = Advisor(algebra, claim, a, b, terms)
    algebra.translate(terms, advisor)

    number, exact = algebra.number(result, claim.bits), claim.exact(x, y)
    carried, steps = advisor.congruence(number * claim.factor - exact, top * claim.factor)
    v = number - carried * top
    error = facts.rewritten(v * claim.factor - exact, steps)
    require(all(c % claim.p == 0 for c in error.values()), "no proof of the result's residue")
    for margin in (v, claim.limit - 1 - v):
        proof = advisor.nonnegative(margin, top)
        facts.require_nonnegative(margin, proof, "no proof of the result's range")
    return algebra


def shape(claim, a, b, result, equal=False):
    """The same for two runs only if they make one claim of the very same terms.

    With `equal`, that of the case where a and b have one value."""
    equal = equal or b is a
    names = {word: ("a" if equal else "b", i) for i, word in enumerate(b)}
    names |= {word: ("a", i) for i, word in enumerate(a)}
    parts = {}
    for term in behind(result):
        if term not in names:
            inputs = [names[x] if isinstance(x, Term) else x for x in term.inputs]
            part = (term.name, *inputs) if inputs else (term.name, term.most, len(parts))
            names[term] = "part", parts.setdefault(part, len(parts))
    return claim, equal, tuple(parts), tuple(names.get(word, word) for word in result)
