"""Bad messages and bad configurations. After each bad message the good one must still pass."""

import ctypes
from dataclasses import replace

import cbor2
import pytest

from motecrypt.lab.reference.edhoc import Handshake
from tests.edhoc.parties import complete, identity, items, provisioned, side, with_key
from tests.edhoc.session import FIND, STATUS, TRUST, Session, waiting
from tests.support.hostlib import CallError

MAC = b"\x48" + bytes(8)


def message(handshake, number):
    return handshake.message_1 if number == 1 else getattr(handshake, f"message_{number}")()


def goes_on(session, handshake, number):
    if number == 4:
        assert session.answer(handshake.message_4()) == b""
        assert session.export(0, 16) == handshake.export(0, 16)
    else:
        complete(session, handshake)


def with_peer(number, peer):
    """The handshake in which `peer` sends message 2 or 3."""
    return Handshake(side(1), peer) if number == 2 else Handshake(peer, side(2))


@pytest.mark.parametrize("number", [2, 3, 4])
@pytest.mark.parametrize("by_value", [False, True])
def test_no_altered_or_cut_message_passes(number, by_value):
    handshake = provisioned(by_value)
    session, good = waiting(handshake, number), message(handshake, number)
    bad = [good[:length] for length in range(len(good))] + [good + b"\0", good * 30]
    bad += [good[:i] + bytes([good[i] ^ 1 << i % 8]) + good[i + 1 :] for i in range(len(good))]
    for sent in bad:
        assert isinstance(session.answer(sent), str), sent.hex()
        assert not session.established
        assert (session.peer_key_id is None) == (number != 4)
    goes_on(session, handshake, number)


def test_an_altered_message_1_fails_at_the_initiator():
    handshake = provisioned()
    reply = waiting(handshake, 1).answer(handshake.message_1 + b"\0")
    assert isinstance(waiting(handshake, 2).answer(reply), str)


@pytest.mark.parametrize(
    ("start", "end", "verdict"),
    [
        ("0002", "00", "UNSUPPORTED"),  # signatures
        ("0302", "0020", "UNSUPPORTED"),  # a critical item
        ("0302", "003864420102", "UNSUPPORTED"),
        ("0302", "004100", "FORMAT"),  # a value with no label
        ("0302", "000160", "FORMAT"),
        ("0302", "1818", "FORMAT"),
        ("0302", "", "FORMAT"),
        ("0302", "49" + "00" * 9, "LENGTH"),
        ("0303", "00", "SUITE"),
        ("03820203", "00", "SUITE"),
        ("03820202", "00", "SUITE"),
        ("0380", "00", "FORMAT"),
        ("039affffffff02", "00", "FORMAT"),
        ("031a80000002", "00", "FORMAT"),
    ],
)
def test_message_1(start, end, verdict):
    handshake = provisioned()
    session = waiting(handshake, 1)
    before = session.state.raw
    sent = bytes.fromhex(start) + handshake.message_1[2:36] + bytes.fromhex(end)
    assert session.read(sent) == verdict
    assert session.state.raw == before
    complete(session, handshake)


@pytest.mark.parametrize("number", [2, 3])
@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (b"", "FORMAT"),
        (b"\x05" + MAC, "PEER"),
        (b"\x51" + bytes(17) + MAC, "PEER"),
        (b"\x05" + MAC + b"\x20", "UNSUPPORTED"),
        (b"\x05" + MAC + b"\x80", "FORMAT"),
        (b"\x05\x49" + bytes(9), "FORMAT"),
        (cbor2.dumps({4: b"ab"}) + MAC, "FORMAT"),
        (cbor2.dumps({14: {}}) + MAC, "UNSUPPORTED"),
        (cbor2.dumps({4: b"ab", 13: []}) + MAC, "UNSUPPORTED"),
        (cbor2.dumps({13: []}) + MAC, "FORMAT"),
        (b"\xa1\x0d" + side(5).credential + MAC, "FORMAT"),
        (cbor2.dumps({13: cbor2.CBORTag(17, [b"", {}, b"\xa0", b""])}) + MAC, "FORMAT"),
        (cbor2.dumps({13: [b"", {}, b"\xa0\x00", b""]}) + MAC, "FORMAT"),
        (b"\xa1\x0d" + b"\x81" * 200 + MAC, "FORMAT"),
        (b"\xa1\x0d\xba\xff\xff\xff\xff" + MAC, "FORMAT"),
    ],
)
def test_a_bad_plaintext(number, text, verdict):
    handshake = provisioned()
    session = waiting(handshake, number)
    sent = handshake.message_2(b"\x40" + text) if number == 2 else handshake.message_3(text)
    assert session.answer(sent) == verdict
    complete(session, handshake)


def test_a_long_connection_id_in_message_2():
    handshake = Handshake(side(1), side(2, connection_id=bytes(9)))
    assert waiting(handshake, 2).answer(handshake.message_2()) == "LENGTH"


@pytest.mark.parametrize(("ead", "verdict"), [(b"\x21", "UNSUPPORTED"), (b"\x60", "FORMAT")])
def test_bad_items_in_message_4(ead, verdict):
    handshake = provisioned()
    session = waiting(handshake, 4)
    assert session.answer(handshake.message_4(ead)) == verdict
    goes_on(session, handshake, 4)


@pytest.mark.parametrize("number", [2, 3])
def test_peers_that_are_not_who_they_say(number):
    own, other = (1, 2) if number == 2 else (2, 1)
    cwt, stranger = side(other, True).credential, side(7, True)
    cases = {
        "TAG": [side(other, key=5), side(other, True, key=5)],
        "SIGNATURE": [
            side(other, True, "theirs"),
            side(other, True, credential=cwt[:-1] + bytes([cwt[-1] ^ 1])),
            side(other, True, key=stranger.key, credential=stranger.credential[:95] + cwt[95:]),
        ],
        "REVOKED": [side(8, True)],
        "PEER": [side(own, True), side(7)],
        "UNSUPPORTED": [side(other, True, credential=side(other).credential)],
    }
    good = provisioned()
    session = waiting(good, number, image=identity(own, revoked=(8,)).image)
    for verdict, peers in cases.items():
        for peer in peers:
            peer = replace(peer, ephemeral=side(other).ephemeral)
            assert session.answer(message(with_peer(number, peer), number)) == verdict
            assert session.peer_key_id is None
    complete(session, good)


@pytest.mark.parametrize("number", [2, 3])
def test_a_form_of_credential_that_is_not_accepted(number):
    by_value, by_id = provisioned(by_value=True), provisioned()
    session = waiting(by_value, number, verifier=None)
    assert session.answer(message(by_value, number)) == "UNSUPPORTED"
    assert waiting(by_id, number, find=FIND()).answer(message(by_id, number)) == "UNSUPPORTED"


def test_what_the_lookup_gives():
    handshake, peer = provisioned(), side(1)
    twice = peer.credential[:4] + b"\xa6\x21\x40" + peer.credential[5:]
    cases = [
        ("REVOKED", "REVOKED"),
        ("PENDING", "BUFFER"),
        (peer.credential + bytes(200), "BUFFER"),
        (b"", "FORMAT"),
        (peer.credential + b"\0", "FORMAT"),
        (twice, "FORMAT"),
        (cbor2.dumps({2: "no key"}), "FORMAT"),
        (side(3).credential, "PEER"),
        (with_key(peer, p1=1).credential, "KEY"),
        (with_key(peer, m1=2).credential, "KEY"),
        (with_key(peer, m2=b"short").credential, "KEY"),
        (with_key(peer, m3=b"short").credential, "KEY"),
        (with_key(peer, m3=b"\x01" * 32).credential, "POINT"),
        (with_key(peer, m2=b"\xff" * 32).credential, "RANGE"),
        (with_key(peer).credential, "TAG"),  # the right key, in other claims than the peer used
    ]
    session = waiting(handshake, 3)
    for found, verdict in cases:
        session.peers[peer.key_id] = found
        assert session.answer(handshake.message_3()) == verdict, found
    session.peers[peer.key_id] = peer.credential
    complete(session, handshake)


def test_repeated_and_misplaced_messages_leave_the_reply_in_place():
    handshake = provisioned()
    one, two, three, four = (message(handshake, number) for number in (1, 2, 3, 4))
    responder = waiting(handshake, 3)
    assert [responder.read(one), responder.read(one + b"\0")] == ["REPLAY", "FORMAT"]
    assert responder.write() == two
    complete(responder, handshake)
    assert [responder.read(sent) for sent in (one, three, four)] == ["REPLAY", "REPLAY", "STATE"]
    assert responder.write() == four

    initiator = waiting(handshake, 2)
    assert [initiator.read(sent) for sent in (one, four)] == ["FORMAT", "LENGTH"]
    assert initiator.write() == one
    assert initiator.answer(two) == three
    assert (initiator.read(two), initiator.write()) == ("REPLAY", three)


@pytest.mark.parametrize("number", [2, 3, 4])
def test_an_error_message_is_reported_and_survived(number):
    handshake = provisioned()
    session = waiting(handshake, number)
    for sent, code in (
        (b"\x01\x62no", 1),
        (b"\x02\x82\x00\x06", 2),
        (b"\x03\xf5", 3),
        (b"\x29\0", -10),
    ):
        assert (session.read(sent), session.peer_error) == ("REFUSED", code)
    assert session.read(b"\x01") == session.read(b"\x01\x60\x00") == "FORMAT"
    goes_on(session, handshake, number)


@pytest.mark.parametrize("number", [2, 3, 4])
def test_error_code_0_ends_the_session_and_gets_no_answer(number):
    handshake = provisioned()
    session = waiting(handshake, number)
    assert session.read(b"\0\x60") == session.answer(message(handshake, number)) == "REFUSED"
    assert sum(map(bool, session.state.raw)) == 1  # its status
    assert session.export(0, 16) == "STATE"
    assert session.abort("TAG") == b""


def test_error_code_0_does_not_undo_a_handshake():
    handshake = provisioned()
    session = waiting(handshake, 3)
    complete(session, handshake)
    assert session.read(b"\0\x60") == "REFUSED"
    assert session.export(0, 16) == handshake.export(0, 16)


@pytest.mark.parametrize("number", [2, 3])
def test_error_code_3_is_only_for_a_key_id_that_we_could_have_known(number):
    def code_for(handshake, **members):
        session = waiting(handshake, number, **members)
        return items(session.abort(session.answer(message(handshake, number))))[0]

    ccs = with_peer(number, side(5, key_id=None))
    assert code_for(provisioned(), find=FIND(lambda *_: STATUS["PEER"])) == 3
    assert code_for(provisioned(), find=FIND()) == 1
    assert code_for(ccs) == code_for(ccs, trust=TRUST(lambda *_: STATUS["PEER"])) == 1


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        ("SUITE", [2, 2]),
        ("PEER", [3, True]),
        ("TAG", [1, "authentication failed"]),
        ("REFUSED", []),
    ],
)
def test_aborting_tells_the_peer_and_wipes(cause, expected):
    handshake = provisioned()
    session = waiting(handshake, 3)
    assert items(session.abort(cause)) == expected
    assert not any(session.state.raw)
    assert session.read(handshake.message_3()) == session.call("step", 1) == "STATE"


def test_a_refused_output_loses_nothing():
    handshake = provisioned()
    session = waiting(handshake, 3)
    for arguments, size, verdict in [
        (["write"], 46, "BUFFER"),
        (["abort", 11], 3, "BUFFER"),
        (["abort", 0], 99, "RANGE"),
    ]:
        with pytest.raises(CallError, match=verdict):
            session.output(*arguments, size=size)
    assert session.call("write", session.state, 64, None) == "OVERLAP"
    assert session.call("read", session.state, 8) == "OVERLAP"
    assert session.call("read", None, 8) == "NULL"
    assert session.write() == handshake.message_2()
    complete(session, handshake)


@pytest.mark.parametrize("random", [None, bytes(32), b"\xff" * 31 + b"\xfe"])
def test_a_failing_generator(random):
    handshake = provisioned()
    initiator, responder = Session(handshake, "initiator"), Session(handshake, "responder")
    good, responder.random, initiator.random = responder.random, random, random
    assert initiator.call("step", 999) == initiator.read(handshake.message_2()) == "RNG"
    assert responder.answer(handshake.message_1) == "RNG"
    responder.random = good
    complete(responder, handshake)


@pytest.mark.parametrize(
    ("members", "verdict"),
    [
        ({"rng": None}, "RNG"),
        ({"key": None}, "NULL"),
        ({"key": ctypes.cast(ctypes.c_char_p(bytes(64)), ctypes.c_void_p)}, "KEY"),
        ({"credential": None}, "NULL"),
        ({"credential_length": 82}, "FORMAT"),
        ({"credential_length": 2**40}, "LENGTH"),
        ({"storage": None}, "NULL"),
        ({"verifier": None, "find": FIND()}, "NULL"),
        ({"connection_id": None, "connection_id_length": 1}, "NULL"),
        ({"connection_id_length": 9}, "LENGTH"),
        ({"padding": 255}, "LENGTH"),
        ({"preferred_suites": None, "preferred_suite_count": 1}, "NULL"),
        ({"preferred_suite_count": 2**40}, "LENGTH"),
        ({"preferred_suites": (ctypes.c_int16 * 250)(), "preferred_suite_count": 250}, "LENGTH"),
        ({"preferred_suites": (ctypes.c_int16 * 1)(2), "preferred_suite_count": 1}, "SUITE"),
    ],
)
def test_a_bad_configuration_ends_the_session(members, verdict):
    session = Session(provisioned(), "initiator", **members)
    assert session.call("step", 999) == session.read(b"\x40") == verdict
    with pytest.raises(CallError, match=verdict):
        session.write()


@pytest.mark.parametrize(("key_id", "verdict"), [(None, "FORMAT"), (b"a" * 17, "LENGTH")])
def test_our_own_credential_needs_a_short_key_id(key_id, verdict):
    handshake = Handshake(side(1), with_key(side(2), p2=key_id))
    assert Session(handshake, "responder").read(handshake.message_1) == verdict
