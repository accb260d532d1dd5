"""Good handshakes, compared byte for byte with a peer made of cbor2 and `cryptography`."""

import ctypes
import random
from dataclasses import replace

import cbor2
import pytest
from pycose.keys import EC2Key
from pycose.messages import Sign1Message

from motecrypt.lab.reference.edhoc import Handshake, kdf, shared
from tests.edhoc.parties import (
    ORDER,
    authority,
    complete,
    items,
    provisioned,
    side,
    trace,
    traced,
    with_key,
)
from tests.edhoc.session import FIND, STATUS, TRUST, Session, waiting
from tests.support import hostlib

ROLES = ("initiator", "responder")


def play_both(handshake, **options):
    for role in ROLES:
        session = Session(handshake, role, **options)
        assert session.write() == (handshake.message_1 if session.initiator else b"")
        complete(session, handshake)


@pytest.mark.parametrize("initiator_by_value", [False, True])
@pytest.mark.parametrize("responder_by_value", [False, True])
def test_each_side_chooses_how_to_send_its_credential(initiator_by_value, responder_by_value):
    play_both(Handshake(side(1, initiator_by_value), side(2, responder_by_value)))


def test_an_outside_library_verifies_the_cwt_in_message_2():
    handshake = provisioned(by_value=True)
    (body,) = items(waiting(handshake, 1).answer(handshake.message_1))
    stream = kdf(handshake.prk_2e, 0, handshake.th_2, len(body) - 32)
    _, id_cred, _ = items(bytes(a ^ b for a, b in zip(body[32:], stream, strict=True)))
    assert (list(id_cred), id_cred[13].tag) == ([13], 18)
    protected, unprotected, payload, signature = id_cred[13].value
    signed = Sign1Message.from_cose_obj([protected, dict(unprotected), payload, signature], True)
    point = authority().public_key().to_bytes("raw")
    signed.key = EC2Key(crv="P_256", x=point[:32], y=point[32:])
    assert signed.verify_signature()
    assert cbor2.loads(signed.payload)[8][1][2] == b"\x00\x02"


@pytest.mark.parametrize(
    ("by_value", "lengths"), [(False, [37, 47, 21, 9]), (True, [37, 207, 182, 9])]
)
def test_the_documented_lengths(by_value, lengths):
    initiator, responder = (Session(provisioned(by_value), role) for role in ROLES)
    sent = [initiator.write()]
    for session in responder, initiator, responder:
        sent.append(session.answer(sent[-1]))
    assert list(map(len, sent)) == lengths


def test_a_cwt_named_by_key_id_stands_for_its_claims():
    handshake, whole = provisioned(), provisioned(by_value=True)
    for wrap in (lambda cwt: cwt), (lambda cwt: cwt[1:]), (lambda cwt: b"\xd8\x3d" + cwt):
        session = Session(handshake, "responder", credential=wrap(whole.responder.credential))
        session.peers[b"\x00\x01"] = wrap(whole.initiator.credential)
        complete(session, handshake)


@pytest.mark.parametrize("tag", [b"", b"\xd8\x3d"])
@pytest.mark.parametrize("role", ROLES)
def test_a_whole_cwt_by_key_id_is_authenticated_without_its_cwt_tag(role, tag):
    handshake = Handshake(*(side(id, True, key_id=id.to_bytes(2)) for id in (1, 2)))
    own, peer = (handshake.initiator, handshake.responder)[:: 1 if role == "initiator" else -1]
    session = Session(handshake, role, whole_cwt=True, credential=tag + own.credential)
    session.peers[peer.key_id] = tag + peer.credential
    session.write()
    complete(session, handshake)


def test_a_cwt_goes_by_value_without_its_cwt_tag():
    handshake = provisioned(by_value=True)
    tagged = b"\xd8\x3d" + handshake.responder.credential
    complete(Session(handshake, "responder", credential=tagged), handshake)


def test_claims_may_be_floats_and_64_bit_numbers():
    def with_claims(party):
        claims = {4: 2**33, 5: 1.5e9 + 0.1, -(2**40): [0.5], **cbor2.loads(party.credential)}
        return replace(party, credential=cbor2.dumps(claims, canonical=True))

    play_both(Handshake(with_claims(side(1)), with_claims(side(2))))


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("form", ["ccs", "nameless ccs", "cwt"])
def test_the_application_judges_a_credential_that_came_by_value(role, form):
    def party(id):
        named = side(id, form == "cwt", "theirs")
        return replace(with_key(named, p2=None) if form == "nameless ccs" else named, key_id=None)

    def trust(_, credential, length, key_id, key_id_length):
        asked.append(
            (ctypes.string_at(credential, length), ctypes.string_at(key_id, key_id_length))
        )
        return STATUS[verdicts.pop(0)]

    handshake, asked, verdicts = Handshake(party(1), party(2)), [], ["REVOKED", "PENDING", "OK"]
    number, peer = (2, handshake.responder) if role == "initiator" else (3, handshake.initiator)
    session = waiting(handshake, number, trust=TRUST(trust), verifier=None, find=FIND())
    sent = getattr(handshake, f"message_{number}")()
    assert [session.answer(sent), session.answer(sent)] == ["REVOKED", "PEER"]
    complete(session, handshake)
    key_id = b"" if form == "nameless ccs" else (4 - number).to_bytes(2)
    assert (asked, session.peer_key_id) == ([(peer.credential, key_id)] * 3, key_id)


@pytest.mark.parametrize("peer_id", [b"", b"\0", b"ab"])
def test_the_default_connection_ids_differ(peer_id):
    own_id = b"" if peer_id else b"\0"
    handshake = Handshake(side(1, connection_id=peer_id), side(2, connection_id=own_id))
    responder = Session(handshake, "responder", connection_id=None, connection_id_length=0)
    assert responder.connection_id is None
    complete(responder, handshake)
    assert (responder.connection_id, responder.peer_connection_id) == (own_id, peer_id)

    initiator = Session(handshake, "initiator", connection_id=None, connection_id_length=0)
    assert (initiator.connection_id, initiator.write()[36:]) == (b"\0", b"\0")


@pytest.mark.parametrize("y", [None, True])
def test_a_credential_needs_no_y(y):
    play_both(Handshake(with_key(side(1), m3=y), with_key(side(2), m3=y)))


def test_a_credential_that_is_looked_up_needs_no_key_id():
    handshake = Handshake(with_key(side(1), p2=None), side(2))
    complete(Session(handshake, "responder"), handshake)


@pytest.mark.parametrize("name", ["00", "17", "18", "1f", "20", "37", "38", "ff", "0001", "ab" * 8])
def test_identifiers_take_their_compact_form(name):
    name = bytes.fromhex(name)
    long = name * 2 if len(name) == 8 else name
    first, second = (with_key(side(id, connection_id=name), p2=long) for id in (1, 2))
    handshake = Handshake(first, second)
    for role in ROLES:
        session = Session(handshake, role)
        session.write()
        complete(session, handshake)
        assert (session.peer_key_id, session.peer_connection_id) == (long, name)


@pytest.mark.parametrize(
    ("padding", "ead"),
    [
        (1, b"\0"),
        (2, b"\0\x40"),
        (5, b"\0\x43" + bytes(3)),
        (25, b"\0\x57" + bytes(23)),
        (26, b"\0\0\x57" + bytes(23)),
        (27, b"\0\x58\x18" + bytes(24)),
        (120, b"\0\x58\x75" + bytes(117)),
    ],
)
def test_padding_is_sent_and_ignored(padding, ead):
    assert len(ead) == padding
    play_both(provisioned(ead=ead), padding=padding)


def test_the_longest_messages_pass():
    handshake = Handshake(
        side(1, True, ead=b"\0\x58\x46" + bytes(70)), side(2, True, ead=b"\0\x58\x2e" + bytes(46))
    )
    assert len(handshake.message_2()) == len(handshake.message_3()) + 1 == 256
    complete(Session(handshake, "responder", padding=49), handshake)
    complete(waiting(handshake, 2, padding=73), handshake)


def test_items_that_are_not_critical_are_ignored():
    ead = b"\x05\x43abc" + b"\x00" + b"\x19\x01\x00"
    handshake = Handshake(side(1, ead=ead), side(2), ead_1=ead)
    complete(Session(handshake, "responder"), handshake)
    handshake = Handshake(side(1), side(2, ead=ead))
    session = waiting(handshake, 4)
    assert session.answer(handshake.message_4(ead)) == b""
    assert session.export(0, 16) == handshake.export(0, 16)


@pytest.mark.parametrize("suites", [(0, 2), (-24, 24, 1000, 2)])
def test_suites_that_the_initiator_prefers(suites):
    play_both(replace(provisioned(), suites=suites))


def test_without_message_4_the_third_ends_it():
    handshake = provisioned()
    initiator, responder = (waiting(handshake, number, message_4=False) for number in (2, 3))
    assert responder.answer(initiator.answer(handshake.message_2())) == b""
    for session in initiator, responder:
        assert session.established
        assert session.export(7, 16) == handshake.export(7, 16)
    assert initiator.read(handshake.message_4()) == "STATE"


def test_keys_are_withheld_until_the_peer_is_authenticated():
    handshake = provisioned()
    for number in 1, 2, 3:
        session = waiting(handshake, number)
        assert (session.export(0, 16), session.peer_key_id) == ("STATE", None)
    session = waiting(handshake, 4)
    assert not session.established
    assert session.export(0, 16) == handshake.export(0, 16)
    assert session.call("key_update", None, 0) == "STATE"
    assert session.read(handshake.message_4()) == "OK"
    assert session.export(0, 16) == "STATE"
    assert session.write() == b""
    assert session.export(0, 16) == handshake.export(0, 16)


def test_the_exporter_at_its_limits():
    handshake = provisioned()
    session = waiting(handshake, 2)
    complete(session, handshake)
    for label, size, context in (23, 1, 23), (24, 32, 24), (256, 33, 256), (65535, 8160, 65535):
        text = random.Random(size).randbytes(context)
        assert session.export(label, size, text) == handshake.export(label, size, text)
    assert session.export(0, 0) == b""
    assert session.export(0, 8161) == session.export(0, 1, bytes(65536)) == "LENGTH"
    out = ctypes.create_string_buffer(16)
    assert session.call("export", out, 16, 0, out, 1) == "OVERLAP"
    assert session.call("export", session.state, 16, 0, None, 0) == "OVERLAP"
    assert session.call("key_update", session.state, 1) == "OVERLAP"
    assert session.call("export", None, 16, 0, None, 0) == "NULL"
    assert session.call("export", out, 16, 0, None, 1) == "NULL"


@pytest.mark.parametrize("preset", ["balanced", "fast"])
def test_extreme_scalars_on_the_comb(preset):
    """Also those for which the comb's last addition meets an equal point: n less twice an entry."""
    scalars = {1, 2, 3, 2**64, 2**86, 2**255, ORDER // 2, ORDER - 2, ORDER - 1}
    teeth, spacing = (4, 64) if preset == "fast" else (3, 86)
    for signs in range(2**teeth):
        entry = sum((1 if signs >> t & 1 else -1) << t * spacing for t in range(teeth))
        scalars.add(2 * entry % ORDER)
    for scalar in sorted(scalars):
        handshake = Handshake(side(1), side(2, key=scalar, ephemeral=ORDER - scalar))
        session = Session(handshake, "responder", hostlib.load(preset))
        assert session.answer(handshake.message_1) == handshake.message_2()


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("by_value", [False, True])
def test_any_budgets_give_the_same(role, by_value):
    class Sliced(Session):
        steps = 0

        def write(self):
            while self.call("step", budgets.choice([0, 1, 1, 2, 7])) == "PENDING":
                assert self.read(b"\x40") == "STATE"
                self.steps += 1
            return super().write()

    budgets, handshake = random.Random(1), provisioned(by_value)
    session = Sliced(handshake, role)
    session.write()
    complete(session, handshake)
    assert session.steps > 200


@pytest.mark.parametrize("role", ROLES)
def test_only_the_final_key_is_left_in_the_session(role):
    handshake = traced()
    session = Session(handshake, role)
    session.write()
    own = getattr(handshake, role)
    assert (own.ephemeral.to_bytes(32, "little") in session.state.raw) == session.initiator
    complete(session, handshake)
    assert trace("PRK_out (") in session.state.raw
    names = "G_XY G_RX G_IY PRK_2e PRK_3e2m PRK_4e3m SALT_3e2m SALT_4e3m K_3 K_4 SK_I SK_R"
    secrets = [trace(name) for name in (*names.split(), "X (", "Y (", "PRK_exporter (")]
    assert shared(own.key, handshake.g_y if session.initiator else trace("G_X (Raw")) in secrets
    for secret in secrets:
        assert secret[:8] not in session.state.raw
        assert secret[:8][::-1] not in session.state.raw
    assert session.call("key_update", b"a", 1) == "OK"
    assert trace("PRK_out (") not in session.state.raw
