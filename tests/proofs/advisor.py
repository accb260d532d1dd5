"""Not trusted: what to try to prove, guessed from the terms' values on random operands."""

import itertools
import math
import random

import numpy as np

from tests.kernels.terms import OPERATORS, Term
from tests.proofs.algebra import Division, single_bit
from tests.proofs.facts import Polynomial, is_bit, variable
from tests.proofs.search import Search

SAMPLES = 96
CARRYING = math.isqrt(0x80FFFFFF_C0000000 << 448)  # its square and that over p differ at the top
NEAR = 6  # steps back, within which a comparison or a cleared word may turn out to be plain


def centred(value, modulus):
    below = (modulus - 1) // 2
    return (value + below) % modulus - below


def zeros(value):
    return (value & -value).bit_length() - 1


def multiple(x, k, rounds=lambda monomial: not monomial):
    """The terms of x / 2^k that are whole, and the nearest whole ones where `rounds` says so."""
    terms = ((m, c) for m, c in x.items() if c % 2**k == 0 or rounds(m))
    return Polynomial.of((m, c - centred(c, 2**k) >> k) for m, c in terms)


def columns(numbers, bits, count):
    """An array for each word of these numbers."""
    words = ([number >> bits * i & 2**bits - 1 for number in numbers] for i in range(count))
    return [np.array(column, np.uint64) for column in words]


def evaluate(terms, bits, operands):
    """The values of terms, given the words and the values of each operand. The rest was zero."""
    values = {}
    for words, numbers in operands:
        values |= zip(words, columns(numbers, bits, len(words)), strict=True)
    for term in terms:
        if term.inputs:
            x, y = (values[i] if isinstance(i, Term) else np.uint64(i) for i in term.inputs)
            values[term] = OPERATORS[term.name](x, y)
        else:
            values.setdefault(term, np.zeros(len(numbers), np.uint64))
    return values


class Advisor:
    """It reads the algebra and its facts, and changes neither."""

    def __init__(self, algebra, claim, a, b, terms):
        self.algebra, self.facts, self.claim, self.size = algebra, algebra.facts, claim, len(a)
        self.search = Search(self.facts)
        for key, words in zip(self.facts.equations, (a, b), strict=False):
            self.note_division(algebra.value(words[-1]).atoms[0], key)
        pick = random.Random(0)
        first, second = (
            [CARRYING % claim.limit, *(pick.randrange(claim.limit) for _ in range(SAMPLES))]
            for _ in range(2)
        )
        self.pairs = list(zip(first, first if b is a else second, strict=True))
        self.samples = evaluate(terms, claim.bits, [(b, second), (a, first)])
        self.read = {(term.name, *term.inputs) for term in terms}

    def note_division(self, quotient, remainder):
        self.search.quotients[remainder] = quotient

    def nonnegative(self, x, weight):
        return self.search.nonnegative(x, weight)

    def is_plain(self, x, k):
        """Whether the atoms' ranges give its quotient."""
        low, high = self.facts.span(x)
        return low >> k == high >> k

    def is_short(self, x, k):
        """As a mask is, or a signed sum of carries."""
        low, high = self.facts.span(x)
        return max(-low, high) < 2 ** (k - 1)

    def easy_multiple(self, x, k):
        """One that leaves a plain or a short rest, or None."""
        if bit := single_bit(x):
            off, on = x.constant >> k, sum(x.values()) >> k
            return bit * (on - off) + off
        for whole in (multiple(x, k), multiple(x, k, lambda _: True)):
            if self.is_plain(x - whole * 2**k, k) or self.is_short(x - whole * 2**k, k):
                return whole
        return None

    def first_bits(self, x, k):
        """Where x falls into two fields, as a shifted word or a register of saved carries does."""
        if x and 0 < (j := min(map(zeros, x.values()))) < k:
            return j
        if self.easy_multiple(x, k) is not None:
            return None
        if len(x) == 2 and x.constant % 2**k == 2 ** (k - 1):  # which flips the top bit
            return k - 1
        places = sorted({zeros(c) for m, c in x.items() if m} & set(range(1, k)), reverse=True)
        return next((j for j in places if self.is_plain(x - multiple(x, j) * 2**j, j)), None)

    def division(self, x, k, term):
        """A carry that nothing reads needs a proof, and so does a word that serves as a mask."""
        easy = self.easy_multiple(x, k)
        usual = Division(multiple(x, k) if easy is None else easy)
        rest = x - usual.whole * 2**k
        if term is None or self.is_plain(rest, k):
            return usual
        seen = {centred(int(value), 2**k) for value in np.unique(self.samples[term])}
        if k == 1 and len(rest.atoms) == 2:
            found = self.parity(x, rest)
        elif easy is not None and seen == {-1, 0}:
            found = self.bounded(x, k, easy, -1, 0)
        elif easy is not None:
            found = min(seen) >= 0 and self.bounded(x, k, easy, 0, math.inf)
        else:
            # With wide words there is time to try the carries that are read, too.
            is_suspect = k == 32 or ("shift", term, k) not in self.read
            found = (
                self.below_top_bit(x, k)
                or (("and", term, 2**k - 1) not in self.read and self.near(x, k))
                or (seen == {-1, 0} and self.sign_of_remainder(x, k))
                or (is_suspect and self.dropped_carry(x, k, term))
            )
        return found or usual

    def bounded(self, x, k, whole, low, high):
        """A division whose rest lies from `low` to `high`, if that can be proved."""
        rest, proofs = x - whole * 2**k, []
        least, most = self.facts.span(rest)
        for is_needed, bound, margin in ((least < low, low, 1), (most > high, high, -1)):
            proof = is_needed and self.nonnegative((rest - bound) * margin, 2**k)
            if is_needed and not proof:
                return None
            proofs.append(proof and (bound, proof))
        return Division(whole, (), *proofs)

    def dropped_carry(self, x, k, term):
        """It is constant, or it takes back the ones that extended a sign."""
        whole = multiple(x, k, lambda m: len(m) == 1 and is_bit(m[0]) and k > 1)
        quotients = np.unique(self.samples[term] >> np.uint64(k))
        if whole.atoms:
            whole += sum(self.facts.span(x - whole * 2**k)) >> k + 1
        elif len(quotients) == 1:
            whole += int(quotients[0]) - whole.constant
        else:
            return None
        return self.bounded(x, k, whole, 0, 2**k - 1)

    def near(self, x, k):
        """A comparison that finds a carry again, or a word that Montgomery's reduction clears."""
        for state, aside in itertools.islice(self.search.modulo(x, 2**k), NEAR):
            now = Polynomial.of([*state.terms.items(), *aside])
            if self.is_plain(now - multiple(now, k) * 2**k, k):
                return Division(multiple(now, k), state.steps)
        return None

    def below_top_bit(self, x, k):
        """A word whose top bit has been split off already."""
        top = self.claim.bits - 1
        bit, others = self.algebra.divisions.get((x, top), (None, x))
        if k < top and len(x) == 1 and others != x and len(others) == 1:
            return Division(bit * 2 ** (top - k), [(others.atoms[0], (), -1)])
        return None

    def parity(self, x, bits):
        """Compiled C adds two borrows modulo 2, of which only one can be set."""
        for u, v, _ in self.clashes([tuple(bits.atoms)]):
            rest = 1 - u - v if (x - u - v).constant % 2 else u + v
            return self.bounded(x, 1, multiple(x - rest, 1), 0, 1)
        return None

    def sign_of_remainder(self, x, k):
        """x may be the word above t - q p, for the product t and nearly its rounded quotient q.

        The words of those are the last terms that have the right values."""
        p, bits, size = self.claim.p, self.claim.bits, self.size
        products = [a * b for a, b in self.pairs]
        rests = [centred(t, p) for t in products]
        quotients = [(t - rest) // p for t, rest in zip(products, rests, strict=True)]
        clear = [abs(rest) < p * 9 // 20 for rest in rests]
        terms = {self.samples[term][clear].tobytes(): term for term in self.algebra.values}
        numbers = []
        for values, count in ((products, 2 * size), (quotients, size), (rests, size)):
            words = [terms.get(word[clear].tobytes()) for word in columns(values, bits, count)]
            if None in words:
                return None
            numbers.append(self.algebra.number(words, bits))
        (t, q, low), top = numbers, 2 ** (bits * size)
        *_, (state, aside) = self.search.modulo(x * top + low - t + q * p, top * 2**k)
        whole = multiple(Polynomial.of([*state.terms.items(), *aside]), bits * size + k)
        return self.bounded(x, k, whole, -1, 0)

    def clashes(self, monomials):
        """For each product of two bits, values that they cannot have together, and the proof."""
        for bits in (m for m in monomials if len(m) == 2 and all(map(is_bit, m))):
            for u, v in itertools.product(*((variable(bit), 1 - variable(bit)) for bit in bits)):
                if proof := self.search.nonnegative(1 - u - v, 1, most_cases=0):
                    yield u, v, proof
                    break

    def congruence(self, error, weight):
        """What has been carried out of the result at that weight, and steps to show that is all."""
        p = self.claim.p
        *_, (state, _) = self.search.modulo(error, p)
        inverse = pow(weight, -1, p)
        carried = Polynomial.of((m, centred(c * inverse, p)) for m, c in state.terms.items())
        return carried, state.steps
