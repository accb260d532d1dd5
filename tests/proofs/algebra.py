"""Trusted: each term of a run as a polynomial with the same value, and facts about its atoms.

Sums and products are exact. A shift or a mask divides by a power of two, and where the quotient is
not plain to see, it and the remainder are new atoms. The advisor only chooses among ways to say the
same, and offers proofs, which are checked.
"""

import math
from typing import NamedTuple

from tests.kernels.model import require
from tests.kernels.terms import OPERATORS, Term, most
from tests.proofs.facts import Facts, Polynomial, is_bit, polynomial, variable

WRONG = "the search gave a wrong proof"
FEW = 8  # values, as in a signed sum of carries


def single_bit(x):
    """The bit that x depends on, if that is all."""
    atoms = x.atoms
    return variable(atoms[0]) if len(atoms) == 1 and is_bit(atoms[0]) else None


class Division(NamedTuple):
    """Advice: x is `whole` times 2^k plus a rest, and `steps` rewrite that rest."""

    whole: Polynomial
    steps: tuple = ()
    floor: tuple | None = None  # a bound of the rest, and its proof
    ceiling: tuple | None = None


class Algebra:
    def __init__(self):
        self.facts, self.advisor = Facts(), None
        self.values = {}  # of terms
        self.names, self.divisions, self.signs, self.halves = {}, {}, {}, {}

    def value(self, term):
        return self.values[term] if isinstance(term, Term) else polynomial(term)

    def number(self, words, bits):
        return sum(self.value(word) * 2 ** (bits * i) for i, word in enumerate(words))

    def operand(self, words, bits, largest):
        """Takes in the premise that these unknown words make a number up to `largest`."""
        self.values |= {word: variable(self.facts.atom(word.most)) for word in words}
        self.facts.define(self.number(words, bits), largest)
        return self.number(words, bits)

    def translate(self, terms, advisor):
        self.advisor = advisor
        for term in terms:
            if term not in self.values:
                self.values[term] = self.translated(term)

    def translated(self, term):
        if term.name == "unknown":  # left by the caller
            return variable(self.facts.atom(term.most))
        x, y = map(self.value, term.inputs)
        if term.name in ("add", "mul"):
            return OPERATORS[term.name](x, y)
        if term.name == "shift":
            return self.divide(x, y.constant, term.inputs[0])[0]
        if x.atoms and y.atoms:
            return self.bitwise(term, x, y)
        if y.atoms:
            return self.with_constant(term.name, y, x.constant, term.inputs[1])
        return self.with_constant(term.name, x, y.constant, term.inputs[0])

    def named(self, x, high):
        """x, which lies from 0 to `high`, as a multiple of one atom."""
        if not x.atoms or (len(x) == len(x.atoms) == 1 and self.facts.span(x)[1] <= high):
            return x
        if x not in self.names:
            factor = math.gcd(*x.values())
            part = Polynomial({monomial: c // factor for monomial, c in x.items()})
            self.names[x] = variable(self.facts.define(part, high // factor)) * factor
        return self.names[x]

    def divide(self, x, k, term=None):
        """The quotient and the remainder of x by 2^k. x is the value of `term`, if it has one."""
        if term is not None and most(term) < 2**k:
            return polynomial(0), x
        if (x, k) not in self.divisions:
            self.divisions[x, k] = self.divide_anew(x, k, term)
        return self.divisions[x, k]

    def divide_anew(self, x, k, term):
        if j := self.advisor.first_bits(x, k):
            require(0 < j < k, WRONG)
            upper, lowest = self.divide(x, j)
            quotient, middle = self.divide(upper, k - j)
            return quotient, middle * 2**j + lowest
        whole, steps, floor, ceiling = self.advisor.division(x, k, term)
        rest = self.facts.rewritten(x - whole * 2**k, steps)
        low, high = self.facts.span(rest)
        if floor:
            low, proof = floor
            self.facts.require_nonnegative(rest - low, proof, WRONG)
        if ceiling:
            high, proof = ceiling
            self.facts.require_nonnegative(high - rest, proof, WRONG)
        if floor or ceiling:
            rest = self.named(rest - low, high - low) + low
        quotient, remainder = self.divide_between(rest, k, low, high)
        return whole + quotient, remainder

    def divide_between(self, x, k, low, high):
        """The same for an x that lies from `low` to `high`."""
        first, last = low >> k, high >> k
        if first == last or high - low == 1:
            quotient = polynomial(first) if first == last else x - low + first
            return quotient, x - quotient * 2**k
        if x - x.constant in self.halves:  # so that shifts by one bit add up
            quotient = self.divide(self.halves[x - x.constant] + 2 * x.constant, k + 1)[0]
            return quotient, x - quotient * 2**k
        is_sign = (first, last) == (-1, 0)  # which is the same for any k
        if is_sign and x in self.signs:
            return self.signs[x], x - self.signs[x] * 2**k
        atom = self.facts.atom(last - first)
        quotient = variable(atom) + first
        is_square = k >= 3 and any(x == {(a, a): 1} for a in x.atoms)  # so 0, 1 or 4 modulo 8
        remainder = self.facts.define(x - quotient * 2**k, 2**k - (4 if is_square else 1))
        self.advisor.note_division(atom, remainder)
        if is_sign:
            self.signs[x] = quotient
        elif k == 1 and high - low < FEW:
            self.halves[variable(atom)] = x - 2 * first
        is_short = max(-low, high) < 2 ** (k - 1)
        return quotient, x - quotient * 2**k if is_short else variable(remainder)

    def with_constant(self, name, x, y, term=None):
        """x and, or or xor y, by one run of equal bits in y at a time."""
        if y == 0:
            return polynomial(0) if name == "and" else x
        k = (y ^ y + 1 if y % 2 else y ^ y - 1).bit_length() - 1
        upper, low = self.divide(x, k, term)
        ones = polynomial(2**k - 1)
        if y % 2:
            low = {"and": low, "or": ones, "xor": ones - low}[name]
        else:
            low = self.with_constant(name, low, 0)
        return self.with_constant(name, upper, y >> k) * 2**k + low

    def bitwise(self, term, *values):
        """And, or or xor. Only its range is known, unless the operands have no bits in common or
        one has two values."""
        sides = list(zip(values, term.inputs, strict=True))
        for (x, x_term), (y, y_term) in (sides, sides[::-1]):
            if term.name == x_term.name == "xor" and y_term in x_term.inputs:  # which undoes it
                return self.value(x_term.inputs[x_term.inputs[0] is y_term])
            above = 2 ** max(min(self.facts.span(y)[1], y_term.most), 0).bit_length()
            if all(c % above == 0 for c in x.values()):
                return polynomial(0) if term.name == "and" else x + y
        for (x, x_term), (y, _) in (sides[::-1], sides):
            if bit := single_bit(y):
                choices = y.constant, sum(y.values())
                k = max(choices).bit_length()
                upper, low = self.divide(x, k, x_term)
                x = upper * 2**k + low
                off, on = (self.with_constant(term.name, x, c, x_term) for c in choices)
                return self.named(self.without_clashes(off + bit * (on - off)), term.most)
        return variable(self.facts.atom(term.most))

    def without_clashes(self, x):
        """Where u and v are not negative and their sum is at most 1, their product is 0."""
        for u, v, proof in self.advisor.clashes(x):
            require(min(self.facts.span(u)[0], self.facts.span(v)[0]) >= 0, WRONG)
            self.facts.require_nonnegative(1 - u - v, proof, WRONG)
            monomial, c = max((u * v).items(), key=lambda item: len(item[0]))
            x -= u * v * (x.get(monomial, 0) * c)
        return x
