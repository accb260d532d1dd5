"""A build for wider curves: the speed of secp384r1, and that P-256 keeps its own."""

from itertools import product

import pytest

from motecrypt.lab.operation import usable_operations
from motecrypt.lab.subjects.curve import curve_subject
from tests.audit.audits import BASIC, check
from tests.sim.builds import ONE_OF_EACH_CORE, PRESETS, Build
from tests.support import hostlib
from tests.support.compiler import compile_objects
from tests.support.joined import library_sources
from tests.support.marks import long_but, sweep
from tests.support.wide import WIDE, WIDE_CURVE

BUILDS = list(product(ONE_OF_EACH_CORE, PRESETS))
# Keygen, ECDH, signing and verification with `fast`, in thousands of cycles.
FAST = {
    "micaz": (18_000, 90_000, 19_200, 92_000),
    "telosb": (8000, 38_000, 9000, 41_000),
    "microbit": (7500, 37_000, 7900, 38_500),
    "due": (5100, 24_000, 5400, 24_500),
    "nrf52840": (620, 2750, 750, 2950),
    "rv32imc": (3700, 16_500, 3900, 17_000),
}


def costs(*arguments, **options):
    """In cycles, or in instructions where a core has no model."""
    calls = Build(*arguments, **options).run_all()
    return {name: call.cycles or call.instructions for name, call in calls.items()}


def slowed_by_over_a_tenth(board, names, preset, **options):
    usual, wide = (
        costs(board, "secp256r1", names, preset, chosen, **options) for chosen in ({}, WIDE)
    )
    return {name: wide[name] / cost for name, cost in usual.items() if wide[name] > 1.1 * cost}


@pytest.mark.sweep
@pytest.mark.parametrize("preset", PRESETS)
def test_every_source_compiles(preset):
    """The overlays' assertions hold, also in the parts that the images below do not link."""
    sources = library_sources()
    command = hostlib.compiler_command(preset, flags=("-O0", "-g0"), **WIDE)
    assert len(compile_objects(command, sources)) == len(sources)


@pytest.mark.parametrize(("board", "preset"), long_but(BUILDS, ("nrf52840", "fast")))
def test_p256_is_right_and_at_most_a_tenth_slower(board, preset):
    assert not slowed_by_over_a_tenth(board, (*BASIC, "verify"), preset)


@sweep
@pytest.mark.parametrize(
    ("board", "plain"),
    [
        # Not all of them fit the MICAz's RAM in a wide build.
        *product(("mega2560", "telosb", "microbit", "nrf52840", "rv32imc"), [False]),
        *product(("microbit", "nrf52840"), [True]),
    ],
)
def test_no_operation_on_p256_is_over_a_tenth_slower(board, plain):
    slowed = {}
    for name in usable_operations(curve_subject("secp256r1")):
        slowed |= slowed_by_over_a_tenth(board, [name], "fast", plain=plain)
    assert not slowed


@sweep
@pytest.mark.parametrize("board", FAST)
def test_the_speed_of_secp384r1(board):
    names = *BASIC, "verify"
    found, limits = costs(board, WIDE_CURVE, names, "fast"), zip(names, FAST[board], strict=True)
    assert {name: found[name] for name, most in limits if found[name] > 1000 * most} == {}


@sweep
@pytest.mark.parametrize("board", ONE_OF_EACH_CORE)
def test_secrets_are_kept_and_wiped(board):
    names = *BASIC, "ecies-encrypt", "edhoc-responder", "key-import"
    check(board, "secp256r1", "balanced", names, secrets=3, chosen=WIDE)
