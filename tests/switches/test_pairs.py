"""Every pair of switch values that can go together gives the right results."""

from functools import cache
from itertools import combinations

import pytest

from motecrypt.curves.catalog import prime_curves
from tests.support.marks import long_but, sweep
from tests.support.wide import WIDE, WIDE_CURVE
from tests.switches import checks, covering
from tests.switches.builds import load_curves

ALGORITHMS = tuple(
    name
    for name, switch in covering.SWITCHES.items()
    if name == "limb_bits" or all(isinstance(value, str) for value in switch.values)
)
EVERYTHING = tuple(covering.SWITCHES)
PARTS = {f"part{index}": slice(index, None, 8) for index in range(8)}
SECOND_LIMB_SIZE = {8: 32, 16: 64, 32: 16, 64: 8}

rows_for = cache(covering.covering_array)


def check(row, index, name=None):
    """The curves take turns, with the 161-bit orders twice as often."""
    fitting = [curve for curve in prime_curves().values() if curve.bits <= row["max_bits"]]
    fitting += [curve for curve in fitting if curve.bits == 160]
    curve = prime_curves()[name] if name else fitting[index % len(fitting)]
    try:
        (ec,) = load_curves(curve.name, verify=True, **row)
        checks.check_all(ec)
        checks.check_key_table(ec, points=2 << index % 7)
    except AssertionError as error:
        error.add_note(f"on {curve.name} with {row}")
        raise


def test_the_array_holds_every_pair_of_algorithms():
    rows = rows_for(ALGORITHMS)
    for first, second in combinations(ALGORITHMS, 2):
        met = {(row[first], row[second]) for row in rows}
        possible = len(covering.SWITCHES[first].values) * len(covering.SWITCHES[second].values)
        refused = 3 if (first, second) == ("coordinates", "double_base") else 0
        assert len(met) == possible - refused, (first, second)


@pytest.mark.parametrize("part", long_but(PARTS, "part0"))
def test_every_pair_of_algorithms(part):
    for index, row in list(enumerate(rows_for(ALGORITHMS)))[PARTS[part]]:
        check(row, index)


@sweep
@pytest.mark.parametrize("part", PARTS)
def test_every_pair_of_algorithms_on_the_widest_curve(part):
    for index, row in list(enumerate(rows_for(ALGORITHMS)))[PARTS[part]]:
        check(row | WIDE, index, WIDE_CURVE)


@sweep
@pytest.mark.parametrize("part", PARTS)
def test_every_pair_of_algorithms_under_harden(part):
    for index, row in list(enumerate(rows_for(ALGORITHMS)))[PARTS[part]]:
        check(row | {"harden": 1}, index)


@sweep
@pytest.mark.parametrize("part", PARTS)
def test_every_pair_of_values(part):
    """Some 300 configurations, each at two limb sizes."""
    for index, row in list(enumerate(rows_for(EVERYTHING)))[PARTS[part]]:
        check(row | {"hurry": True}, index)
        check(row | {"limb_bits": SECOND_LIMB_SIZE[row["limb_bits"]], "hurry": True}, index)
