"""RFC 9529: the trace with static keys, and the invalid messages."""

from dataclasses import replace

import pytest

from tests.edhoc.parties import complete, in_suite, invalid_messages, trace, traced
from tests.edhoc.session import Session, waiting
from tests.support import hostlib
from tests.support.vectors import vector_json

MESSAGES = [f"message_{number} (CBOR Sequence)" for number in (1, 2, 3, 4)]


def check_keys(session):
    assert session.established
    assert session.export(0, 16) == trace("OSCORE Master Secret (")
    assert session.export(1, 8) == trace("OSCORE Master Salt (")
    context = trace("context for KeyUpdate (Raw")
    assert session.call("key_update", context, len(context)) == "OK"
    assert session.export(0, 16) == trace("OSCORE Master Secret after")
    assert session.export(1, 8) == trace("OSCORE Master Salt after")


def test_the_reference_gives_the_trace():
    ours = traced()
    sent = ours.message_1, ours.message_2(), ours.message_3(), ours.message_4()
    assert sent == tuple(map(trace, MESSAGES))
    assert ours.export(0, 16) == trace("OSCORE Master Secret (")


@pytest.mark.parametrize("preset", ["small", "balanced", "fast"])
def test_the_initiator_gives_the_trace(preset):
    one, two, three, four = map(trace, MESSAGES)
    session = Session(traced(), "initiator", hostlib.load(preset))
    assert session.write() == one
    assert session.answer(two) == three
    assert (session.peer_key_id, session.peer_connection_id) == (b"\x32", b"\x27")
    assert session.answer(four) == b""
    check_keys(session)


@pytest.mark.parametrize("preset", ["small", "balanced", "fast"])
def test_the_responder_gives_the_trace(preset):
    one, two, three, four = map(trace, MESSAGES)
    session = Session(traced(), "responder", hostlib.load(preset))
    assert session.answer(one) == two
    assert (session.peer_key_id, session.peer_connection_id) == (None, b"\x37")
    assert session.answer(three) == four
    assert session.peer_key_id == b"\x2b"
    check_keys(session)


def test_the_first_message_1_gets_the_traced_error():
    first = bytes.fromhex(
        "03065820741a13d7ba048fbb615e94386aa3b61bea5b3d8f65f32620b749bee8d278efa90e"
    )
    responder, initiator = waiting(traced(), 1), waiting(traced(), 2)
    assert responder.read(first) == "SUITE"
    assert responder.abort("SUITE") == trace("error")
    assert (initiator.read(trace("error")), initiator.peer_error) == ("REFUSED", 2)


def test_every_invalid_message_is_refused_for_its_own_reason():
    handshake = traced()
    responder, initiator = waiting(handshake, 1), waiting(handshake, 2)
    cases = [(responder, invalid_messages("message_1")), (initiator, invalid_messages("message_2"))]
    texts = invalid_messages("PLAINTEXT_2")
    cases.append((initiator, {name: handshake.message_2(text) for name, text in texts.items()}))
    verdicts = {name: side.answer(sent) for side, named in cases for name, sent in named.items()}
    assert len(verdicts) == len(invalid_messages("")) == 15
    assert {name: verdict for name, verdict in verdicts.items() if verdict != "FORMAT"} == {
        "Error in length of ephemeral key": "SUITE",  # it selects suite 24
        "Curve point of low order": "SUITE",  # on Curve25519
        "Error in elliptic curve representation": "RANGE",
        "Error in elliptic curve point": "POINT",
        "Error in elliptic curve encoding": "LENGTH",
    }
    complete(responder, handshake)
    complete(initiator, handshake)


def test_suite_0_refuses_the_point_of_low_order():
    handshake = in_suite(0)
    session = waiting(handshake, 1)
    assert session.answer(invalid_messages("message_1")["Curve point of low order"]) == "SUBGROUP"
    complete(session, handshake)


def test_suite_0_has_the_ephemeral_keys_of_the_trace_with_signatures():
    entries = vector_json("edhoc/rfc9529_trace1_signatures.json")
    x, y, g_x, g_y = (
        next(bytes.fromhex(entry["hex"]) for entry in entries if entry["label"].startswith(label))
        for label in ("X (", "Y (", "G_X (Raw", "G_Y (Raw")
    )
    usual = in_suite(0)
    handshake = replace(
        usual,
        initiator=replace(usual.initiator, ephemeral=int.from_bytes(x)),
        responder=replace(usual.responder, ephemeral=int.from_bytes(y)),
    )
    first = Session(handshake, "initiator").write()
    assert (first[4:36], waiting(handshake, 1).answer(first)[2:34]) == (g_x, g_y)
