"""An image of the secret-handling calls holds nothing that could leak unseen."""

import re

import pytest

from motecrypt.lab.audit.auditor import secret_operations
from motecrypt.lab.bench import build_operations
from motecrypt.lab.boards import find_board
from motecrypt.lab.builds.build import build
from motecrypt.lab.builds.image import HARNESS
from motecrypt.lab.errors import DoesNotFitError
from motecrypt.lab.operation import find_operations
from motecrypt.lab.target import Target
from tests.audit.audits import subject_of
from tests.sim.builds import ONE_OF_EACH_CORE, PRESETS

# These also verify a signature, or name every operation of their curve.
WITH_PUBLIC_WORK = ("edhoc-cwt", "peds")
# The peer's value is checked, and public values are divided by p, before any secret meets them.
PUBLIC_CHECKS = {"dh-2048": "screen|ring_divide_vartime|^correct_vartime"}
USERS_TABLE = "table-"
# lld names the strings that it has merged <internal>.
OURS = re.compile(rf"motecrypt/|{HARNESS}$|link-time|<internal>|{USERS_TABLE}")

# docs/guides/audit.md says why each is harmless.
EVERYWHERE = "memcpy|memset"
ARMV6M = r"__udivsi3|__aeabi_(uidiv|uidivmod|idiv0|ldiv0)|__gnu_thumb1_case_\w+"
REVIEWED = {
    "avr": r"__prologue_saves__|__epilogue_restores__|__tablejump2__|__udivmodhi4|__bswapsi2",
    "msp430": r"__mspabi_(divu|remu|mpyi_hw|mpyl_hw|slll|srll)",
    "cortex-m0": ARMV6M,
    "cortex-m0plus": ARMV6M,
    "xscale": r"__udivsi3|__aeabi_(uidiv|uidivmod|idiv0|ldiv0)",
}


# The cores with most helpers.
USUAL = {"micaz": "fast", "microbit": "fast"}


def images_of(target, subject, operations):
    try:
        return [build_operations(target, subject, operations)]
    except DoesNotFitError:
        half = len(operations) // 2
        assert half > 0
        parts = operations[:half], operations[half:]
        return [image for part in parts for image in images_of(target, subject, part)]


def variable_time(image):
    names = {symbol.name for symbol in image.symbols} | {piece.origin for piece in image.pieces}
    return {name for name in names if "_vartime" in name}


def unreviewed(image, core):
    pieces = [piece for piece in image.pieces if not OURS.match(piece.origin)]
    helpers = {
        symbol.name
        for symbol in image.symbols
        if any(0 <= symbol.address - piece.address < piece.size for piece in pieces)
    }
    return {
        name for name in helpers if not re.fullmatch(f"{EVERYWHERE}|{REVIEWED.get(core)}", name)
    }


def static_ram(image):
    """Without the descriptor of the user's own key table."""
    tables = (piece for piece in image.pieces if piece.origin.startswith(USERS_TABLE))
    return image.static_ram_bytes - sum(piece.size for piece in tables if piece.output == ".data")


def cases():
    for board in ONE_OF_EACH_CORE:
        for preset in PRESETS:
            yield pytest.param(
                board,
                "secp256r1",
                preset,
                marks=() if USUAL.get(board) == preset else pytest.mark.sweep,
            )
        for subject in ("sect163k1", "x25519", "ed25519", "rsa-2048", "dh-2048"):
            yield pytest.param(board, subject, "balanced", marks=pytest.mark.sweep)
    for board in ("rp2040", "nrf5340"):
        yield pytest.param(board, "secp256r1", "balanced", marks=pytest.mark.sweep)


@pytest.mark.parametrize(("board", "name", "preset"), list(cases()))
def test_no_irregular_code_no_static_ram_and_only_reviewed_helpers(board, name, preset):
    # Link-time optimisation would hide the names of what it inlines.
    flags = ("-fno-lto",) if preset == "small" and board != "telosb" else ()
    target, subject = Target(find_board(board), preset, flags=flags), subject_of(name)
    chosen = [op for op in secret_operations(subject) if not op.name.startswith(WITH_PUBLIC_WORK)]
    for image in images_of(target, subject, chosen):
        allowed = PUBLIC_CHECKS.get(name, "(?!)")
        assert {found for found in variable_time(image) if not re.search(allowed, found)} == set()
        assert static_ram(image) == 0
        assert unreviewed(image, target.board.core) == set()


def test_a_verifier_does_have_irregular_code():
    target, subject = Target(find_board("nrf52840"), "fast"), subject_of("secp256r1")
    assert variable_time(build_operations(target, subject, find_operations(subject, ["verify"])))


def test_a_variable_and_a_long_multiply_would_be_seen(tmp_path):
    source = tmp_path / "faulty.c"
    source.write_text("long long total; void faulty(long long a) { total *= a; }")
    image = build(Target(find_board("microbit")), ["faulty"], charged=[source])
    assert static_ram(image) == 8
    assert unreviewed(image, "cortex-m0") & {"__aeabi_lmul", "__muldi3"}
