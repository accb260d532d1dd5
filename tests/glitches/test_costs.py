"""What `harden` adds to a verification."""

import pytest

from motecrypt.lab.bench import bench
from motecrypt.lab.boards import find_board
from motecrypt.lab.subject import subject_kinds
from motecrypt.lab.target import Target
from tests.support.marks import sweep

SUBJECTS = (
    ("curve", "secp256r1"),
    ("curve", "ed25519"),
    ("rsa", "2048"),
    ("scheme", "lms"),
    ("scheme", "ml-dsa-44"),
)
MOST_TIME, MOST_BYTES = 1.03, 400


def both(board, preset, kind, name, operation):
    targets = (Target(find_board(board), preset, {"harden": value}) for value in (0, 1))
    return [bench(t, subject_kinds()[kind].parse(name), [operation], samples=1) for t in targets]


@sweep
@pytest.mark.parametrize(("kind", "name"), SUBJECTS)
@pytest.mark.parametrize("board", ["micaz", "microbit", "nrf52840"])
def test_the_cost(board, kind, name):
    operation = "rsa-public" if kind == "rsa" else "verify"
    plain, hardened = both(board, "balanced", kind, name, operation)
    assert hardened.ops[operation].cycles <= MOST_TIME * plain.ops[operation].cycles
    assert 0 < hardened.image.flash_bytes - plain.image.flash_bytes <= MOST_BYTES


@sweep
@pytest.mark.parametrize(
    ("preset", "curve", "operation"),
    [
        ("fast", "secp256r1", "verify-table"),
        ("balanced", "secp256r1", "verify-table"),
        ("small", "secp256r1", "verify"),
        ("fast", "secp256k1", "verify"),
        ("fast", "sect163k1", "verify"),
    ],
)
def test_no_method_multiplies_twice(preset, curve, operation):
    plain, hardened = both("nrf52840", preset, "curve", curve, operation)
    assert hardened.ops[operation].cycles < 1.1 * plain.ops[operation].cycles
