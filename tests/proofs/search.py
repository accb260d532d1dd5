"""Not trusted: the searches for proofs, which undo the equations from the last to the first."""

import math
from collections import Counter, defaultdict

from tests.kernels.model import require
from tests.proofs.facts import Cases, Sum, is_bit, merged, variable

SCALE = 640  # bits below the point, so that a carry's equation can be divided by its weight
MOST_CASES = 2  # bits at a time
FEW_TERMS = 100
PATIENCE = 6_000_000  # changes of a coefficient in one kernel's searches, on any machine


class Rewriting:
    """A polynomial, the steps that have led to it, and the least that its atoms' ranges allow."""

    def __init__(self, search, start, assumed=None):
        self.search, self.equations = search, search.facts.equations | (assumed or {})
        self.terms, self.users, self.steps, self.least = {}, defaultdict(dict), [], 0
        self.add((), 1, start)

    def add(self, monomial, factor, other):
        terms, most = self.terms, self.search.facts.most
        self.search.work += len(other)
        require(self.search.work < PATIENCE, "the search gave up")
        for m, c in other.items():
            m = merged(monomial, m)
            old = terms.get(m, 0)
            terms[m] = new = old + factor * c
            if not m:
                self.least += new - old
            elif old < 0 or new < 0:
                self.least += (min(new, 0) - min(old, 0)) * math.prod(map(most.get, m))
            if not new:
                del terms[m]
                for atom in m:
                    self.users[atom].pop(m, None)
            elif not old:
                for atom in m:
                    self.users[atom][m] = None

    def has(self, atom):
        return bool(self.users.get(atom))

    def use(self, key, monomial, factor):
        if factor:
            self.steps.append((key, monomial, factor))
            self.add(monomial, factor, self.equations[key])

    def remove(self, atom, key):
        """Replaces an atom by what that equation says of it."""
        for _ in range(2 * self.has(atom)):  # it may be squared
            for monomial in list(self.users[atom]):
                index = monomial.index(atom)
                factor = -self.terms.get(monomial, 0) // self.equations[key][atom,]
                self.use(key, monomial[:index] + monomial[index + 1 :], factor)

    def take_multiples(self, atom, modulus):
        """Takes out those terms of an atom that the modulus divides."""
        taken = {m: self.terms[m] for m in self.users[atom] if self.terms[m] % modulus == 0}
        self.add((), -1, taken)
        return taken.items()


class Search:
    def __init__(self, facts):
        self.facts, self.work, self.surveyed = facts, 0, 0
        self.quotients = {}  # of each remainder; and of each whole operand, its top word
        self.uses, self.signs = Counter(), set()  # a sign is a bit that multiplies another atom

    def survey(self):
        for equation in list(self.facts.equations.values())[self.surveyed :]:
            self.uses.update(equation.atoms)
            self.signs |= {a for m in equation if len(m) > 1 for a in m if is_bit(a)}
        self.surveyed = len(self.facts.equations)

    def modulo(self, x, modulus):
        """Writes x in words of the operands and in quotients, with the modulus's multiples aside.

        Yields those and the state after each step."""
        state, aside = Rewriting(self, x), []
        yield state, aside
        for key in reversed(self.facts.equations):
            if state.has(key):
                aside += state.take_multiples(key, modulus)
                state.remove(key, key)
                yield state, aside

    def to_remove(self, state, key, values):
        """The atom that an equation should replace.

        Replacing each carry by its sum turns a chain into one equation of whole numbers, whose
        words stay behind. Signs must stay to cancel each other, and so must the terms of products.
        """
        quotient = self.quotients.get(key, key)
        is_factor = any(sum(not is_bit(a) for a in m) > 1 for m in state.users.get(key, ()))
        if is_factor or quotient in self.signs or quotient in values:
            return key
        if is_bit(quotient) and state.has(quotient) and not state.has(key):
            word, *others = self.facts.equations[key].atoms
            if len(others) == 2 and not is_bit(word) and state.has(word):
                return word  # beside its top bit, it says more as that bit and the others
        return quotient

    def descend(self, x, values, weighed, weight):
        """Tries for x >= 0 where some bits have `values`. Also gives bits that may deserve cases.

        A bit's value says how two numbers compare. That goes into the sum for the bit `weighed`.
        """
        assumed = {~bit: variable(bit) - value for bit, value in values.items()}
        state, met = Rewriting(self, x * 2**SCALE, assumed), []
        for key in reversed(self.facts.equations):
            bit = self.quotients.get(key, key)
            if bit in values:
                state.remove(bit, ~bit)
            if state.least > -(2**SCALE):
                break
            if is_bit(bit) and self.uses[bit] > 2 and state.has(bit):
                met.append(bit)
            if bit == weighed:
                state.use(~bit, (), (1 - 2 * values[bit]) * weight * 2**SCALE)
                state.remove(bit, key)
            else:
                state.remove(self.to_remove(state, key, values), key)
                if bit in values:
                    state.remove(bit, ~bit)
        if state.least > -(2**SCALE):
            return Sum(SCALE, state.steps), []
        if len(state.terms) < FEW_TERMS:  # so a product has cancelled, all but for its signs
            met = [a for m in state.terms if len(m) > 1 for a in m if is_bit(a)] + met
        return None, [bit for bit in met if bit not in values]

    def nonnegative(self, x, weight, values=None, most_cases=MOST_CASES):
        """A proof of x >= 0, or None. `weight` is that of a carry out of x's number."""
        self.survey()
        values, met = values or {}, []
        for weighed in (None, *reversed(values)):
            proof, bits = self.descend(x, values, weighed, weight)
            if proof:
                return proof
            met = met or bits
        if not met or len(values) == most_cases:
            return None
        first = self.nonnegative(x, weight, values | {met[0]: 0}, most_cases)
        second = first and self.nonnegative(x, weight, values | {met[0]: 1}, most_cases)
        return second and Cases(met[0], (first, second))
