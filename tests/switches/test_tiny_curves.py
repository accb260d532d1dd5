"""Every multiplication method, and key tables, on every input of tiny prime-order curves.

Whether a sum meets a special case depends on the key, so it takes those that make points meet.
"""

import ctypes
from functools import cache

import pytest

from tests.support import hostlib
from tests.support.ec import Ec
from tests.support.tiny_curve import TINY_CURVES, multiples, tiny_source
from tests.switches import builds, checks
from tests.switches.test_pairs import ALGORITHMS, PARTS, rows_for

FIXED, VARIABLE, DOUBLE = range(3)
METHODS = ("fixed_base", "variable_base", "double_base", "coordinates")
INFINITY = b"\xff" * 4


@cache
def packed_multiples(curve):
    return [INFINITY, *(x.to_bytes(2) + y.to_bytes(2) for x, y in multiples(curve)[1:])]


def check_scalars(ec, method, key, logs, s=0, table=None):
    """`logs` are the logarithms of the results."""
    n, points = ec.curve.n, packed_multiples(ec.curve)
    expected = [points[log % n] for log in logs]
    out = ctypes.create_string_buffer(INFINITY * len(expected))
    ec.library.probe_every_scalar(out, ec.ops("all"), method, n, s, key, table)
    assert out.raw[:-1] == b"".join(expected), (method, s, logs)


def check(row, curve, index, step=1):
    # Barrett's constants are written for whole 32-bit words, which these fields lack.
    row = {name: "montgomery" if value == "barrett" else value for name, value in row.items()}
    sources = builds.HERE / "every_scalar.c", tiny_source(curve)
    library = hostlib.Library(builds.build((), extra_sources=sources, **row))
    library.element_bytes = ctypes.c_size_t.in_dll(library.dll, "probe_element_bytes").value
    ec, n = Ec(library, curve), curve.n
    some = {1, 2, *range(n - 1, 0, -step)}
    for log in some:
        point = multiples(curve)[log]
        key, table = ec.public(point), checks.build_table(ec, point, 2 << (log + index) % 7)
        for kind in (None, table):
            check_scalars(ec, VARIABLE, key, range(log, n * log, log), table=kind)
        # Every pair of scalars under one key, and under the others every k with one s.
        for s in some if log == (1, n - 1, 2)[index % 3] else [7 * log % n]:
            for kind in (None, table):
                check_scalars(ec, DOUBLE, key, range(s * log, s * log + n), s, kind)
    check_scalars(ec, FIXED, key, range(1, n))


def rows_with_every_method():
    """Those that test_pairs.py builds too."""
    rows = sorted(rows_for(ALGORITHMS), key=lambda row: "barrett" in row.values())
    unseen = {(name, row[name]) for name in METHODS for row in rows}
    while unseen:
        best = max(rows, key=lambda row: len(unseen & {*row.items()}))
        unseen -= {*best.items()}
        yield best


def test_every_method(subtests):
    """The curves take turns, each with a quarter of its keys and second scalars."""
    for index, row in enumerate(rows_with_every_method()):
        with subtests.test(**{name: row[name] for name in METHODS}):
            check(row, list(TINY_CURVES.values())[index % len(TINY_CURVES)], index, step=4)


@pytest.mark.sweep
@pytest.mark.parametrize("part", PARTS)
def test_every_pair_of_algorithms(part, subtests):
    for index, row in list(enumerate(rows_for(ALGORITHMS)))[PARTS[part]]:
        for turn, curve in enumerate(TINY_CURVES.values()):
            with subtests.test(curve=curve.name, **row):
                check(row, curve, index + turn)
