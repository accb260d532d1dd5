"""Proofs that a dropped carry changes no result, for any operands in range.

The solver sees a slice of the trace around the carry. Whatever enters the slice may be anything up
to its bound, and whatever leaves it must not change. So a slice can fail to prove a truth, but
cannot prove a falsehood.
"""

import itertools
from collections import Counter, defaultdict

from bitwuzla import Bitwuzla, Kind, Options, Result, TermManager

from tests.kernels.model import RefusedError, require
from tests.kernels.operands import KERNELS
from tests.kernels.terms import Term, most, unknown
from tests.proofs.claims import check, run

# How many operations a slice reaches back, and how many that depend on the carry it follows.
SLICES = ((8, 0), (20, 0), (8, 12), (45, 0), (20, 60), (120, 0), (45, 400))
PATIENCE = 20  # the solver's polls for one slice, which unlike seconds are the same everywhere
KINDS = {
    "add": Kind.BV_ADD,
    "mul": Kind.BV_MUL,
    "and": Kind.BV_AND,
    "or": Kind.BV_OR,
    "xor": Kind.BV_XOR,
    "shift": Kind.BV_SHR,
}


class Proofs:
    """For one entry. `carries` has what each instruction takes in, each time that it runs."""

    def __init__(self, mutants, entry):
        self.carries = defaultdict(list)
        self.bits = 8 * mutants.mote.core.limb_bytes
        self.largest = entry.modulus.limit(entry.kernel) - 1
        shifts = range(0, 8 * entry.operand_size, self.bits)
        self.operands = [
            [unknown(min(self.largest >> shift, 2**self.bits - 1)) for shift in shifts]
            for _ in entry.places
        ]
        result = mutants.model(entry, unknown, self._note).run(mutants.code, self.operands)
        self.users = {word: [None] for word in result}  # of each term that the result depends on
        pending = list(self.users)
        while pending:
            user = pending.pop()
            for source in user.sources:
                if source not in self.users:
                    pending.append(source)
                self.users.setdefault(source, []).append(user)

    def _note(self, address, bit):
        bit = Term("carry", (bit,), 1) if isinstance(bit, Term) else bit
        self.carries[address].append(bit)
        return bit

    def ground(self, address):
        """Why dropping that carry is harmless: "bounds", "unused", "solver", or None."""
        carries = [carry for carry in self.carries[address] if most(carry)]
        if 1 in carries:  # a constant may steer the trace, which the terms do not follow
            return None
        used = [carry for carry in carries if carry in self.users]
        if not used:
            return "unused" if carries else "bounds"
        # From the last to the first, each is dropped from a program that lacks the later ones.
        proved = (
            any(self._is_harmless(carry, used[index + 1 :], *size) for size in SLICES)
            for index, carry in enumerate(used)
        )
        return "solver" if all(proved) else None

    def _slice(self, carry, back, ahead):
        """The terms that follow from the carry, and those and the ones that they are made of."""
        after, waiting = {carry}, set(self.users[carry]) - {None}
        while waiting and len(after) <= ahead:
            after.add(term := min(waiting, key=lambda term: term.serial))
            waiting = (waiting | set(self.users[term])) - {term, None}
        inside = layer = after
        for _ in range(back):
            layer = {s for term in layer for s in term.sources if not _is_hard(s)} - inside
            inside = inside | layer
        return after, inside

    def _is_harmless(self, carry, dropped, back, ahead):
        after, inside = self._slice(carry, back, ahead)
        question = _Question()
        kept = question.values
        for term in sorted(inside, key=lambda term: term.serial):
            kept[term] = question.number(0, 1) if term in dropped else question.apply(term, kept)
        changed = kept | {carry: question.number(0, 1)}
        for term in sorted(after - {carry, *dropped}, key=lambda term: term.serial):
            changed[term] = question.apply(term, changed)
        for words in self.operands:
            if words[-1] in kept:
                question.limit(words, self.bits, self.largest)
        leaving = [term for term in after if not after.issuperset(self.users[term])]
        leaving.sort(key=lambda term: term.serial)
        return not question.may_differ([(kept[term], changed[term]) for term in leaving])


def unproved(mutants, addresses):
    """Those of the addresses that no proof can clear on every way into the kernels.

    A proof for `reduce` holds for any product. So it serves wherever the carry runs just as often.
    """
    left, in_reduce = set(), {}
    for entry in sorted(mutants.traces, key=lambda entry: entry.kernel != "reduce"):
        runs = Counter(i.address for i in mutants.traces[entry] if i.address in addresses)
        is_product = entry.kernel in ("mul", "sqr")
        wanted = {at for at in runs if not (is_product and runs[at] == in_reduce.get(at))}
        if wanted := wanted - left:
            proofs = Proofs(mutants, entry)
            left |= {address for address in wanted if not proofs.ground(address)}
        if entry.kernel == "reduce":
            in_reduce = runs
    return {address for address in left if not _stays_right(mutants, address)}


def _stays_right(mutants, address):
    """Whether the whole proof of each kernel holds without that carry."""
    code = mutants.code_without(address)
    try:
        for entry, trace in mutants.traces.items():
            if mutants.code[address] in trace:
                require(entry.kernel in KERNELS, "no claim")
                check(*run(entry, code))
    except RefusedError:
        return False
    return True


def _is_hard(term):
    """A product of two unknowns stays outside, with only its bound."""
    return term.name == "unknown" or (term.name == "mul" and len(term.sources) == 2)


class _Question:
    """Terms as the solver's bit vectors, each as wide as its bound."""

    def __init__(self):
        self.terms, self.values = TermManager(), {}
        self.solver = Bitwuzla(self.terms, Options())

    def number(self, value, width):
        return self.terms.mk_bv_value(self.terms.mk_bv_sort(width), str(value), 10)

    def resize(self, vector, width):
        extra = width - vector.sort().bv_size()
        if extra < 0:
            return self.terms.mk_term(Kind.BV_EXTRACT, [vector], [width - 1, 0])
        return self.terms.mk_term(Kind.BV_ZERO_EXTEND, [vector], [extra])

    def at_most(self, vector, bound):
        limit = self.number(bound, vector.sort().bv_size())
        self.solver.assert_formula(self.terms.mk_term(Kind.BV_ULE, [vector, limit]))

    def vector(self, value, width, values):
        if isinstance(value, int):
            return self.number(value, width)
        if value not in values and value not in self.values:
            self.values[value] = self.terms.mk_const(self.terms.mk_bv_sort(value.most.bit_length()))
            self.at_most(self.values[value], value.most)
        return self.resize(values[value] if value in values else self.values[value], width)

    def apply(self, term, values):
        width = max(most(value).bit_length() for value in (term, *term.inputs))
        inputs = [self.vector(value, width, values) for value in term.inputs]
        exact = inputs[0] if term.name == "carry" else self.terms.mk_term(KINDS[term.name], inputs)
        return self.resize(exact, term.most.bit_length())

    def limit(self, words, bits, largest):
        vectors = [self.vector(word, bits, self.values) for word in reversed(words)]
        self.at_most(self.terms.mk_term(Kind.BV_CONCAT, vectors), largest)

    def may_differ(self, pairs):
        differences = [self.terms.mk_term(Kind.DISTINCT, list(pair)) for pair in pairs]
        self.solver.assert_formula(self.terms.mk_term(Kind.OR, [*differences, differences[0]]))
        polls = itertools.count()
        self.solver.configure_terminator(lambda: next(polls) > PATIENCE)
        return self.solver.check_sat() != Result.UNSAT
