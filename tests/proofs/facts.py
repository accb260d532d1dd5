"""Trusted: what is known of some integers, and the check of a proof that more follows.

An atom is an integer from 0 to its `most`. It is named by a number, which is odd if it is a bit.
"""

import itertools
import math
from typing import NamedTuple

from tests.kernels.model import require


def is_bit(atom):
    return atom % 2 == 1


def merged(first, second):
    """The product of two monomials, which are sorted tuples of atoms. A bit is its own square."""
    if not first:
        return second
    return tuple(sorted([*first, *(a for a in second if not (is_bit(a) and a in first))]))


class Polynomial(dict):
    """The coefficient of each monomial, where that is not 0."""

    @staticmethod
    def of(terms):
        total = {}
        for monomial, coefficient in terms:
            total[monomial] = total.get(monomial, 0) + coefficient
        assert set(map(type, total.values())) <= {int}
        return Polynomial({monomial: c for monomial, c in total.items() if c})

    def __add__(self, other):
        return Polynomial.of([*self.items(), *polynomial(other).items()])

    def __mul__(self, other):
        pairs = itertools.product(self.items(), polynomial(other).items())
        return Polynomial.of((merged(m, n), c * d) for (m, c), (n, d) in pairs)

    def __sub__(self, other):
        return self + other * -1

    def __rsub__(self, other):
        return self * -1 + other

    def __hash__(self):
        return hash(frozenset(self.items()))

    __radd__, __rmul__ = __add__, __mul__

    @property
    def atoms(self):
        return sorted({atom for monomial in self for atom in monomial})

    @property
    def constant(self):
        return self.get((), 0)


def polynomial(value):
    return value if isinstance(value, Polynomial) else Polynomial.of([((), value)])


def variable(atom):
    return Polynomial({(atom,): 1})


class Sum(NamedTuple):
    """Proves x >= 0: the ranges of the atoms keep 2^scale x + `steps` above -2^scale.

    Each step is the key of an equation, and a monomial and an integer to multiply it by."""

    scale: int = 0
    steps: tuple = ()


class Cases(NamedTuple):
    """A proof for each value of a bit. In it, the equation ~bit says that it has that value."""

    bit: int
    proofs: tuple


class Facts:
    """Each of `equations` is 0. It has the key of the atom that it defines."""

    def __init__(self):
        self.most, self.equations = {}, {}

    def atom(self, most):
        atom = 2 * len(self.most) + (most == 1)
        self.most[atom] = most
        return atom

    def define(self, value, most):
        """A new atom for a value that is known to lie from 0 to `most`."""
        atom = self.atom(most)
        self.equations[atom] = value - variable(atom)
        return atom

    def span(self, x):
        """The least and the most that the ranges of its atoms allow."""
        ends = [c * math.prod(map(self.most.get, m)) for m, c in x.items() if m]
        return x.constant + sum(e for e in ends if e < 0), x.constant + sum(
            e for e in ends if e > 0
        )

    def rewritten(self, x, steps, assumed=None):
        """Another polynomial with the value of x."""
        equations = self.equations | assumed if assumed else self.equations
        multiples = (
            (merged(monomial, m), factor * c)
            for key, monomial, factor in steps
            for m, c in equations[key].items()
        )
        return Polynomial.of(itertools.chain(x.items(), multiples))

    def require_nonnegative(self, x, proof, complaint, assumed=None):
        if isinstance(proof, Cases):
            require(self.most[proof.bit] == 1, complaint)
            for value in (0, 1):
                more = (assumed or {}) | {~proof.bit: variable(proof.bit) - value}
                self.require_nonnegative(x, proof.proofs[value], complaint, more)
        else:
            require(isinstance(proof, Sum), complaint)
            unit = 1 << proof.scale
            require(self.span(self.rewritten(x * unit, proof.steps, assumed))[0] > -unit, complaint)
