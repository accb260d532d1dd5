"""The AVR's products and reductions for RSA and Diffie-Hellman, under interrupts."""

import itertools
import random

import pytest

from tests.support.marks import long
from tests.support.mote import link

DIGIT = 32
BASE = 256**DIGIT
BLOCK_KERNELS = [f"mote_avr_blocks_{name}" for name in ("mul", "sqr", "quotient", "reduce_once")]
DIGIT_KERNELS = [
    f"mote_avr_digit_{name}" for name in ("mul", "sqr", "mul_pair", "sqr_pair", "add", "carry")
]
SYMBOLS = *BLOCK_KERNELS, *DIGIT_KERNELS, "mote_digits_mul", "mote_digits_quotient"
# Runs of ones and zeros, and halves that are equal or differ either way.
EDGES = 0, 1, 2**128 - 1, 2**128, 2**128 + 1, BASE // 2, BASE - 2**128, BASE - 1


@pytest.fixture(scope="module", params=["micaz", long("mega2560")])
def mote(request):
    machine = link(request.param, *SYMBOLS, preset="fast", timer=211)
    yield machine
    assert machine.interrupts > 0


def added(mote, kernel, t, size, *arguments):
    """What a kernel adds to t, with the carry that it returns."""
    place = mote.number(t, size)
    carry = mote.run(f"mote_avr_digit_{kernel}", place, *arguments, returns=1).value % 256
    return place.value + (carry - 256 * (carry > 127)) * 256**size - t


def test_sums_of_a_digit(mote):
    for t, x, carry in itertools.product(EDGES, EDGES, (0, 1)):
        assert added(mote, "add", t, DIGIT, mote.number(x, DIGIT), carry) == x + carry
    for t, carry in itertools.product(EDGES, (-128, -2, -1, 0, 1, 127)):
        assert added(mote, "carry", t, DIGIT, carry % 256) == carry


def test_products_of_digits(mote):
    source = random.Random(1)
    digits = *EDGES, source.randrange(BASE), source.randrange(BASE)
    for x0, x1 in itertools.product(digits, digits):
        y0, y1 = source.choice(digits), source.choice(digits)
        x, y = (mote.number(a + b * BASE**2, 3 * DIGIT) for a, b in ((x0, x1), (y0, y1)))
        for kernel, arguments, term in (
            ("mul", (x, y), x0 * y0),
            ("sqr", (x,), x0 * x0),
            ("mul_pair", (x, y, 2 * DIGIT), (x0 - x1) * (y1 - y0)),
            ("sqr_pair", (x, 2 * DIGIT), -((x0 - x1) ** 2)),
        ):
            for t in (-term % BASE**2, (-term - 1) % BASE**2):  # just carries, and just does not
                assert added(mote, kernel, t, 2 * DIGIT, *arguments) == term, kernel


def numbers(size):
    """Odd moduli, each with a factor."""
    source, top = random.Random(size), 256**size

    def of_edges():
        return sum(source.choice(EDGES) * BASE**i for i in range(size // DIGIT + 1)) % top

    yield from ((top - 1, top - 1), (top // 2 + 1, top // 255 * 128), (top // 255 * 128 | 1, 1))
    yield source.randrange(top) | 1, source.randrange(top)
    for _ in range(4):
        yield of_edges() | 1, of_edges()


def check_reduction(mote, quotient, count, size, m, factor):
    """The last number has the quotient `factor`."""
    top = 256**size
    for t in (m * top - 1, m * factor, (m - 1) * top, -m * factor % top):
        r, both = mote.number(m, size), mote.number(t, 2 * size)
        carry = mote.run(quotient, both, r, count, pow(-m, -1, 256)).value % 256
        upper = mote.number(both.value // top, size)
        mote.run("mote_avr_blocks_reduce_once", r, upper, r, size // 8, carry)
        assert r.value == t * pow(top, -1, m) % m


@pytest.mark.parametrize("blocks", [2, 3, 8, 33])
def test_by_blocks(mote, blocks):
    size = 8 * blocks
    r = mote.out(2 * size)
    for a, b in numbers(size):
        mote.run("mote_avr_blocks_mul", r, mote.number(a, size), mote.number(b, size), blocks)
        assert r.value == a * b
        mote.run("mote_avr_blocks_sqr", r, mote.number(a, size), blocks)
        assert r.value == a * a
        check_reduction(mote, "mote_avr_blocks_quotient", blocks, size, a, b)


@pytest.mark.parametrize("k", [3, 4, 8, long(5), long(16)])
def test_by_digits(mote, k):
    size = DIGIT * k
    r = mote.out(2 * size)
    for a, b in numbers(size):
        mote.run("mote_digits_mul", r, mote.number(a, size), mote.number(b, size), k, 0)
        assert r.value == a * b
        mote.run("mote_digits_mul", r, mote.number(b, size), 0, k, 1)
        assert r.value == b * b
        check_reduction(mote, "mote_digits_quotient", k, size, a, b)
