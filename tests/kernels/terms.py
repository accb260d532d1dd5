"""Unsigned integers that depend on the operands, each with the least and most that it can be."""

import itertools
import operator

OPERATORS = {
    "add": operator.add,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shift": operator.rshift,
}
_serial = itertools.count()


def least(value):
    return value if isinstance(value, int) else value.least


def most(value):
    return value if isinstance(value, int) else value.most


def _all_ones(x):
    return 2 ** x.bit_length() - 1


def _bounds(name, x, y):
    if name in ("add", "mul", "shift"):
        return OPERATORS[name](x.least, least(y)), OPERATORS[name](x.most, most(y))
    if name == "or":
        return max(x.least, least(y)), min(x.most + most(y), _all_ones(x.most | most(y)))
    if name == "xor":
        return 0, _all_ones(x.most | most(y))
    if isinstance(y, int) and y == _all_ones(y) and x.least | y == x.most | y:
        return x.least & y, x.most & y
    return 0, min(x.most, most(y))


def _operator(name):
    def apply(x, y):
        assert least(y) >= 0
        if isinstance(y, int):
            if y == (1 if name == "mul" else 0) and name != "and":
                return x
            if name == "and" and _all_ones(x.most) & ~y == 0:
                return x
        elif name == "shift":
            return NotImplemented
        low, high = _bounds(name, x, y)
        return Term(name, (x, y), high, low) if low < high else low

    return apply


class Term:
    """An operation on `inputs`, an `unknown`, or a `carry`, which passes on its one input.

    The least of a `carry` is 0, so all bounds hold as well when it is dropped."""

    __slots__ = ("inputs", "least", "most", "name", "serial")

    def __init__(self, name, inputs, high, low=0):
        self.name, self.inputs, self.serial = name, inputs, next(_serial)
        self.least, self.most = low, high

    __add__ = __radd__ = _operator("add")
    __mul__ = __rmul__ = _operator("mul")
    __and__ = __rand__ = _operator("and")
    __or__ = __ror__ = _operator("or")
    __xor__ = __rxor__ = _operator("xor")
    __rshift__ = _operator("shift")
    __bool__ = None  # no model may decide by one

    @property
    def sources(self):
        return [value for value in self.inputs if isinstance(value, Term)]


def unknown(bound):
    return Term("unknown", (), bound) if bound else 0


def behind(values):
    """The terms among these, and all that they are made of, each after its sources."""
    found, pending = set(), [value for value in values if isinstance(value, Term)]
    while pending:
        if (term := pending.pop()) not in found:
            found.add(term)
            pending += term.sources
    return sorted(found, key=lambda term: term.serial)
