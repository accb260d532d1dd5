"""Suites 0 and 3, and the choice between suites."""

from dataclasses import replace

import pytest

from motecrypt.lab.reference.edhoc import Handshake, shared
from tests.edhoc.parties import complete, in_suite, items, side, x25519_side
from tests.edhoc.session import Session, waiting
from tests.support import hostlib

ROLES = ("initiator", "responder")


@pytest.mark.parametrize("preset", ["small", "balanced", "fast"])
@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("suite", [0, 3])
def test_a_handshake_gives_the_reference_s_bytes(suite, role, preset):
    handshake = in_suite(suite)
    session = Session(handshake, role, hostlib.load(preset))
    assert session.write() == (handshake.message_1 if session.initiator else b"")
    complete(session, handshake)


@pytest.mark.parametrize("role", ROLES)
def test_suite_3_has_room_for_our_cwts(role):
    handshake = in_suite(3, by_value=True)
    session = Session(handshake, role)
    session.write()
    complete(session, handshake)


@pytest.mark.parametrize("number", [2, 3, 4])
@pytest.mark.parametrize("suite", [0, 3])
def test_every_byte_is_authenticated(suite, number):
    handshake = in_suite(suite)
    session, good = waiting(handshake, number), getattr(handshake, f"message_{number}")()
    for i in range(len(good)):
        assert isinstance(session.answer(good[:i] + bytes([good[i] ^ 2]) + good[i + 1 :]), str)
    assert isinstance(session.answer(good), bytes)


@pytest.mark.parametrize("role", ROLES)
def test_suite_0_leaves_no_secret_of_the_handshake(role):
    handshake = in_suite(0)
    session, own = Session(handshake, role), getattr(handshake, role)
    session.write()
    assert (own.ephemeral.to_bytes(32) in session.state.raw) == session.initiator
    complete(session, handshake)
    peer_x = handshake.g_y if session.initiator else handshake.g_x
    for key in own.key, own.ephemeral:
        assert key.to_bytes(32)[1:9] not in session.state.raw
        assert shared(key, peer_x, 0)[:8] not in session.state.raw


def test_suite_0_refuses_keys_of_another_curve_or_of_small_order():
    handshake = in_suite(0)
    session, good = waiting(handshake, 3), handshake.initiator
    for found, verdict in [
        (side(1).credential, "KEY"),
        (good.credential[:-32] + bytes(32), "SUBGROUP"),
    ]:
        session.peers[good.key_id] = found
        assert session.answer(handshake.message_3()) == verdict
    initiator = waiting(handshake, 2)
    assert initiator.answer(b"\x58\x2d" + bytes(45)) == "SUBGROUP"
    complete(initiator, handshake)


def with_three_suites(handshake, role, order):
    """The session plays `handshake`, and has a key for the other curve too."""
    session = Session(handshake, role, preferred_suite_count=0)
    session.other = other = Session(in_suite(2 if handshake.suite == 0 else 0), role)
    on_our_curve = [0] if handshake.suite == 0 else [2, 3]
    session.start_with({n: (session if n in on_our_curve else other).config for n in order})
    return session


@pytest.mark.parametrize("suites", [0, 2, 3, (6, 0), (24, -24, 3)])
def test_a_responder_takes_any_of_its_suites(suites):
    handshake = replace(in_suite(suites if isinstance(suites, int) else suites[-1]), suites=suites)
    complete(with_three_suites(handshake, "responder", (2, 0, 3)), handshake)


@pytest.mark.parametrize("suites", [1, (0, 2), (3, 6, 2), (2, 6)])
def test_a_responder_refuses_a_downgrade_and_offers_its_suites(suites):
    session = with_three_suites(in_suite(2), "responder", (2, 0, 3))
    assert session.read(Handshake(side(1), side(2), suites).message_1) == "SUITE"
    assert items(session.abort("SUITE")) == [2, [2, 0, 3]]


@pytest.mark.parametrize(
    ("error", "suites"), [("0200", (3, 0)), ("0283060200", (3, 0)), ("02820618" + "18", None)]
)
def test_an_initiator_goes_on_to_its_best_suite_that_is_offered(error, suites):
    handshake = Handshake(x25519_side(1), x25519_side(2), (3, 0))
    session = with_three_suites(handshake, "initiator", (3, 0, 2))
    assert session.call("renegotiate") == "STATE"
    first = session.write()
    assert (first[:2], session.call("renegotiate")) == (b"\3\3", "SUITE")
    assert session.read(bytes.fromhex(error)) == "REFUSED"
    assert session.call("renegotiate") == ("OK" if suites else "SUITE")
    assert session.write() == (handshake.message_1 if suites else first)
    if suites:
        complete(session, handshake)
        assert session.call("renegotiate") == "STATE"


@pytest.mark.parametrize("error", ["0203", "02820003", "0260", "02820060", "0100"])
def test_an_error_that_offers_nothing_better_starts_nothing(error):
    session = with_three_suites(in_suite(3), "initiator", (3, 0, 2))
    session.write()
    assert session.read(bytes.fromhex(error)) == "REFUSED"
    assert session.call("renegotiate") == "SUITE"
    complete(session, in_suite(3))


def test_an_initiator_does_not_answer_the_error_that_left_it_no_suite():
    session = Session(in_suite(2), "initiator")
    session.write()
    assert (session.read(b"\2\6"), session.call("renegotiate")) == ("REFUSED", "SUITE")
    assert session.abort("SUITE") == b""


def test_the_suites_of_other_code_stay_listed_through_a_renegotiation():
    session = Session(replace(in_suite(2), suites=(6, 2)), "initiator")
    other = Session(in_suite(0), "initiator")
    session.start_with({2: session.config, 0: other.config})
    session.write()
    assert (session.read(b"\2\0"), session.call("renegotiate")) == ("REFUSED", "OK")
    assert session.write().startswith(b"\3\x83\6\2\0")


@pytest.mark.parametrize(
    ("suites", "verdict"),
    [((), "RANGE"), ((2, 3, 2, 3), "RANGE"), ((2, 3, 2), "SUITE"), ((2, 0), "NULL")],
)
def test_bad_choices_end_the_session(suites, verdict):
    session = Session(in_suite(2), "responder")
    session.start_with([(suite, session.config) for suite in suites])
    assert session.read(in_suite(2).message_1) == verdict
