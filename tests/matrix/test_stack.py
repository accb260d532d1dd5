"""The constants of stack_bytes.h, against the stack that the calls take."""

import re
from collections import defaultdict

import pytest

from tests.arguments.examples import EXAMPLES
from tests.matrix.builder import HERE
from tests.matrix.builds import ALL, ARDUINO, QUICK, WIDE
from tests.support import api
from tests.support.marks import long_but, sweep

LISTS = {path.stem: path.read_text() for path in sorted((HERE / "tour").glob("*.def"))}
CONSTANT = re.compile(r"MOTE_\w+_STACK_BYTES")
GIVES_A_PUBLIC_KEY = re.compile(r"ed25519_(keygen|keygen_finish|secret_import)\(")
GIVES_A_SIGNATURE = re.compile(r"ed25519(ph)?_sign(_finish)?\(")


def test_the_tour_has_each_constant_and_each_blocking_call():
    text = "".join(LISTS.values())
    constants = {name for name, (header, _) in api.macros().items() if "stack_bytes" in header}
    assert set(CONSTANT.findall(text)) == constants - {"MOTE_STACK_BYTES_H"}
    blocking = {example.twin.calls[0] for example in EXAMPLES.values() if example.twin}
    blocking |= {name for name in [*api.functions(), *api.macros()] if "mote_selftest" in name}
    # A call that takes a message hashes it, and then makes the one that takes a digest.
    made = {name + end for name in re.findall(r"\w+", text) for end in ("", "_with", "_digest")}
    assert len(blocking) > 40
    assert blocking - made == set()


def can_tour(build, name):
    if name == "wide_hashes":
        return False  # test_builds.py has builds for it
    if name == "rsa" and (build.part.triple, build.compiler) == ("avr", "clang"):
        return False  # it overwrites Z while it stores a long call's arguments through Z
    if build.part_name == "fram":  # with no multiplier, the others take too long to simulate
        return name in ("secrets", "symmetric", "link")
    is_large = "pairing" in name or name in ("edhoc", "secrets_hpke_pq")
    return build.holds_pairing or not is_large


def check_both_rounds_leave_the_same(build, notes):
    """Unoptimised code leaves the last byte of an Ed25519 public key that it writes out, and on
    an MSP430 that of a signature. The steps that work on the secrets are still compared."""
    if "-O0" in build.flags:
        notes = [note for note in notes if not GIVES_A_PUBLIC_KEY.search(note.call)]
        if build.part.triple == "msp430":
            notes = [note for note in notes if not GIVES_A_SIGNATURE.search(note.call)]
    assert notes[: len(notes) // 2] == notes[len(notes) // 2 :]


@pytest.mark.parametrize("build", long_but([b for b in ALL if b.runs], QUICK[0]), ids=str)
def test_no_call_takes_more_than_its_constant(build):
    shares = defaultdict(float)
    for name in (name for name in LISTS if can_tour(build, name)):
        _, notes = build.tour(name)
        assert len(notes) >= LISTS[name].count("CALL(")
        if name.startswith("secrets_"):
            check_both_rounds_leave_the_same(build, notes)
        for note in notes:
            assert note.status == 0, note
            assert note.depth <= note.limit, note
            constant = CONSTANT.search(note.call)[0]
            shares[constant] = max(shares[constant], note.depth / note.limit)
    if build in ARDUINO.values():
        assert {name: share for name, share in shares.items() if share < 0.5} == {}


@sweep
@pytest.mark.parametrize("build", WIDE, ids=str)
def test_no_call_on_secp384r1_takes_more_than_its_constant(build):
    names = [name for name, text in LISTS.items() if "WIDEST_CURVE" in text]
    assert len(names) == 5
    for name in names:
        _, notes = build.tour(name)
        assert len(notes) >= LISTS[name].count("CALL(")
        assert [note for note in notes if note.status != 0 or note.depth > note.limit] == []
