"""A forger can steer SHA-256 of few rounds to any digest, so no skip may end its loop early."""

import hashlib
import struct

import pytest

from motecrypt.lab.boards import find_board
from motecrypt.lab.builds.build import build
from motecrypt.lab.faults.campaign import LANDING, Stage
from motecrypt.lab.faults.scene import Scene
from motecrypt.lab.target import Target
from motecrypt.paths import firmware_dir
from tests.support.marks import sweep

MESSAGE = b"abc"
PRIMES = [n for n in range(2, 312) if all(n % d for d in range(2, n))]


def fraction(value):
    return int(value % 1 * 2**32)


FIRST = [fraction(p**0.5) for p in PRIMES[:8]]


def turned(x, *counts):
    total = 0
    for count in counts:
        total ^= (x | x << 32) >> count
    return total % 2**32


def states():
    """FIPS 180-4, 6.2.2: the working variables after each round."""
    w = list(
        struct.unpack(">16I", (MESSAGE + b"\x80").ljust(63, b"\0") + bytes([8 * len(MESSAGE)]))
    )
    state = FIRST
    for t, prime in enumerate(PRIMES):
        early, late = w[t + 1], w[t + 14]
        mixed = (turned(early, 7, 18) ^ early >> 3) + (turned(late, 17, 19) ^ late >> 10)
        w.append((w[t] + w[t + 9] + mixed) % 2**32)
        a, b, c, d, e, f, g, h = state
        t1 = h + turned(e, 6, 11, 25) + (e & f ^ ~e & g) + fraction(prime ** (1 / 3)) + w[t]
        t2 = turned(a, 2, 13, 22) + (a & b ^ a & c ^ b & c)
        state = [(t1 + t2) % 2**32, a, b, c, (d + t1) % 2**32, e, f, g]
        yield state


def last_state(digest):
    return [(x - y) % 2**32 for x, y in zip(struct.unpack(">8I", digest), FIRST, strict=True)]


def skips_that_shorten(board, preset, **switches):
    *earlier, last = states()
    assert last == last_state(hashlib.sha256(MESSAGE).digest())
    weak = {word for state in earlier[4:31] for word in state}
    target = Target(find_board(board), preset, switches)
    roots = "mote_digest", "mote_sha256", "faults_out", LANDING
    image = build(
        target, roots, [firmware_dir() / "faults" / name for name in ("common.c", "image_room.c")]
    )
    scene = Scene(
        "few rounds",
        "mote_digest",
        lambda machine: ("faults_out", 32, 0, "mote_sha256", machine.put(MESSAGE), len(MESSAGE)),
        lambda machine, status: (
            status == 0 and len(weak & {*last_state(machine.read("faults_out", 32))}) > 3
        ),
    )
    _, found = Stage(target.board, image, scene).survey(100_000)  # every run of every instruction
    sites = sorted(found.distinct + found.repeats)
    return Stage(target.board, image, scene).wins(sites, 3 * found.length, lambda: None)


@sweep
@pytest.mark.parametrize("preset", ["small", "fast"])
@pytest.mark.parametrize("board", ["micaz", "microbit", "nrf52840"])
def test_no_skip_ends_the_rounds_early(board, preset):
    assert not skips_that_shorten(board, preset, harden=1)


@sweep
@pytest.mark.parametrize("board", ["microbit", "nrf52840"])
def test_without_harden_one_does(board):
    assert skips_that_shorten(board, "fast")
