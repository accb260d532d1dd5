"""The Python API, against itself and against lakers."""

import pickle

import lakers
import pytest

from motecrypt import (
    EcPrivateKey,
    EdhocError,
    EdhocInitiator,
    EdhocItem,
    EdhocResponder,
    FormatError,
    Identity,
    InvalidKeyError,
    MotecryptError,
    X25519PrivateKey,
)
from motecrypt.binding.native import lib
from tests.edhoc.lakers_peer import BY_VALUE, lakers_initiates, lakers_responds
from tests.edhoc.parties import (
    authority,
    identity,
    provisioned,
    side,
    traced,
    with_key,
    x25519_side,
)

PEERS = {identity(id).credential().kid: identity(id).credential() for id in (1, 2)}
ROLES = {1: EdhocInitiator, 2: EdhocResponder}


def own(party):
    return EcPrivateKey.from_bytes("secp256r1", party.key.to_bytes(32)), party.credential


def own_x25519(id):
    party = x25519_side(id)
    return X25519PrivateKey.from_bytes(party.key.to_bytes(32)), party.credential


def shake(first, second):
    last = second.receive(first.receive(second.receive(first.message_1)))
    assert not last or first.receive(last) == b""
    assert first.export(0, 16) == second.export(0, 16)


def refusal(session, message):
    with pytest.raises(EdhocError) as caught:
        session.receive(message)
    return caught.value


@pytest.mark.parametrize("options", [{"peers": PEERS}, {"peers": PEERS.get}, {"by_value": True}])
@pytest.mark.parametrize("message_4", [False, True])
def test_two_identities_agree(options, message_4):
    first = EdhocInitiator(identity(1), message_4=message_4, connection_id=b"a", **options)
    second = EdhocResponder(identity(2), message_4=message_4, **options)
    assert (first.peer_key_id, second.peer_connection_id) == (None, None)
    last = second.receive(first.receive(second.receive(first.message_1)))
    assert (len(last), first.established) == ((9, False) if message_4 else (0, True))
    assert not message_4 or first.receive(last) == b""
    assert (first.peer_key_id, second.peer_key_id) == (b"\0\2", b"\0\1")
    assert (first.peer_connection_id, second.peer_connection_id) == (b"", b"a")
    key = first.export(32768, 16)
    assert key == second.export(32768, 16) != second.export(32768, 16, b"other")
    assert EdhocInitiator(identity(1), **options).message_1[:36] != first.message_1[:36]


@pytest.mark.parametrize("role", [EdhocInitiator, EdhocResponder])
@pytest.mark.parametrize("parties", [traced, provisioned])
@pytest.mark.parametrize("extras", [False, True])
def test_lakers(role, parties, extras):
    handshake = parties()
    ours, theirs = (handshake.initiator, handshake.responder)[
        :: 1 if role is EdhocInitiator else -1
    ]
    options = {"padding": 5, "connection_id": b"\x05"} if extras else {}
    session = role(own(ours), peers={theirs.key_id: theirs.credential}, message_4=True, **options)
    session.answer = session.receive
    ead = [lakers.EADItem(9, False, b"\x42hi")] if extras else []
    arguments = theirs.key.to_bytes(32), theirs.credential, ours.credential, ead
    if role is EdhocInitiator:
        peer = lakers_responds(session, session.message_1, *arguments)
    else:
        peer = lakers_initiates(session, *arguments)
    session.update_key(b"again")
    peer.edhoc_key_update(b"again")
    assert session.export(0, 16) == bytes(peer.edhoc_exporter(0, b"", 16))


@pytest.mark.parametrize("role", [EdhocInitiator, EdhocResponder])
def test_a_ccs_and_items_go_both_ways_with_lakers(role):
    handshake, taken = traced(), []
    ours, theirs = handshake.initiator, handshake.responder
    session = role(
        own(ours),
        peers={theirs.key_id: theirs.credential},
        by_value=True,
        message_4=True,
        items=lambda number: [EdhocItem(7, bytes([number]))],
        on_item=lambda *given: taken.append(given) or True,
    )
    session.answer = session.receive
    ead = [lakers.EADItem(9, True, b"\x42hi")]
    arguments = theirs.key.to_bytes(32), theirs.credential, ours.credential, ead, BY_VALUE
    if role is EdhocInitiator:
        lakers_responds(session, session.message_1, *arguments)
    else:
        lakers_initiates(session, *arguments)
    numbers = (2, 4) if role is EdhocInitiator else (1, 3)
    assert [(number, item.label < 0) for number, item in taken] == [(n, True) for n in numbers]
    assert all(item.value.endswith(b"hi") for _, item in taken)


def test_a_ccs_by_value_must_be_the_known_one_or_be_trusted():
    def third(party, **options):
        first = EdhocInitiator(own(party), peers=PEERS, by_value=True)
        second = EdhocResponder(identity(2, revoked=(8,)), **options)
        return second, first.receive(second.receive(first.message_1))

    impostor = with_key(side(5), p2=b"\0\1")
    for party, options, reason in [
        (impostor, {"peers": PEERS}, "peer"),
        (with_key(side(1), p2=None), {"peers": PEERS}, "peer"),
        (side(1), {"accept_by_value": True}, "unsupported"),
        (side(1, True), {"peers": PEERS}, "unsupported"),
        (side(1), {"peers": PEERS, "trust": lambda _: "no"}, "peer"),
        (side(8), {"trust": lambda _: True}, "revoked"),
    ]:
        session, message = third(party, **options)
        error = refusal(session, message)
        assert (error.reason, session.abort(error)[0]) == (reason, 1)
    for party, options in [
        (side(1), {"peers": PEERS}),
        (impostor, {"trust": impostor.credential.__eq__}),
    ]:
        session, message = third(party, **options)
        assert (session.receive(message), session.peer_key_id) == (b"", b"\0\1")


def test_whole_cwts_need_both_sides():
    shake(*(role(identity(id), peers=PEERS, whole_cwt=True) for id, role in ROLES.items()))
    first = EdhocInitiator(identity(1), peers=PEERS)
    second = EdhocResponder(identity(2), peers=PEERS, whole_cwt=True)
    assert refusal(first, second.receive(first.message_1)).reason == "authentication"


def test_the_two_sides_settle_on_a_suite():
    x25519_peers = {id.to_bytes(2): own_x25519(id)[1] for id in ROLES}
    first = EdhocInitiator(
        identity(1), second_identity=own_x25519(1), suites=[3, 0, 2], peers=x25519_peers
    )
    with pytest.raises(MotecryptError, match="offered no other suite"):
        first.renegotiate()
    second = EdhocResponder(own_x25519(2), peers=x25519_peers)
    assert refusal(first, second.abort(refusal(second, first.message_1))).code == 2
    assert first.renegotiate() == first.message_1
    assert first.message_1[:4] == bytes.fromhex("03820300")
    second = EdhocResponder(own_x25519(2), second_identity=identity(2), peers=x25519_peers)
    shake(first, second)
    assert (first.connection_id, second.connection_id) == (b"\0", b"")
    with pytest.raises(MotecryptError, match="does not wait for message 2"):
        first.renegotiate()


def test_what_goes_wrong_with_items_reaches_the_caller():
    def responder(**options):
        return EdhocResponder(identity(2), peers=PEERS, **options)

    first = EdhocInitiator(identity(1), peers=PEERS, items={1: [EdhocItem(-3), EdhocItem(4, b"")]})
    assert refusal(responder(on_item=lambda *_: False), first.message_1).reason == "unsupported"
    taken = []
    accepts = {"on_item": lambda _, item: taken.append(item) or True}
    for options, error, text, ends in [
        ({"on_item": lambda *_: 1 / 0}, ZeroDivisionError, "zero", False),
        (accepts | {"items": lambda _: 1 / 0}, ZeroDivisionError, "zero", True),
        (accepts | {"items": {2: [EdhocItem(1, bytes(220))]}}, MotecryptError, "our items", True),
    ]:
        session = responder(**options)
        with pytest.raises(error, match=text):
            session.receive(first.message_1)
        assert (lib.mote_edhoc_read(session._session, b"\3", 1) != lib.MOTE_ERR_FORMAT) == ends
    assert taken == [EdhocItem(-3, None), EdhocItem(4, b"")] * 2
    with pytest.raises(MotecryptError, match="32 bits"):
        EdhocItem(2**31)


def test_a_critical_item_from_lakers_is_refused():
    first = lakers.EdhocInitiator().prepare_message_1(ead_1=[lakers.EADItem(9, True)])
    assert refusal(EdhocResponder(identity(2), peers=PEERS), first).reason == "unsupported"


@pytest.mark.parametrize(
    ("stranger", "options", "reason", "code", "text"),
    [
        ((3,), {"peers": PEERS}, "peer", 3, "does not know our credential"),
        ((1, "theirs"), {"peers": PEERS}, "authentication", 1, "authentication failed"),
        ((1, "theirs"), {"by_value": True}, "authentication", 1, "the signature is wrong"),
        ((8,), {"peers": PEERS}, "revoked", 1, "revoked"),
        ((8,), {"by_value": True}, "revoked", 1, "revoked"),
    ],
)
def test_a_refusal_reaches_the_other_side(stranger, options, reason, code, text):
    first = EdhocInitiator(
        identity(*stranger), **{"peers": PEERS, "accept_by_value": False} | options
    )
    gateway = Identity(identity(2).image)
    accepts = "by_value" in options
    second = EdhocResponder(gateway, peers=PEERS, accept_by_value=accepts)
    third = first.receive(second.receive(first.message_1))
    gateway.update_revocations(authority().revocation_list([8], 1))
    error = refusal(second, third)
    assert (error.reason, error.code, second.established) == (reason, None, False)
    told = pickle.loads(pickle.dumps(refusal(first, second.abort(error))))
    assert (told.reason, told.code) == ("refused", code)
    assert text in str(told)
    assert first.abort(told) == b""
    assert refusal(second, third).reason == "state"
    with pytest.raises(MotecryptError, match="aborted already"):
        second.abort()


def test_bad_messages_name_their_reason_and_do_no_harm():
    first, second = (
        EdhocInitiator(identity(1), peers=PEERS),
        EdhocResponder(identity(2), peers=PEERS),
    )
    assert refusal(second, b"").reason == refusal(second, bytes(10**6)).reason == "format"
    assert refusal(second, b"\x03\x06" + first.message_1[2:]).reason == "suite"
    reply = second.receive(bytearray(first.message_1))
    assert refusal(second, first.message_1).reason == "replay"
    assert "suites [0, 6]" in str(refusal(first, b"\x02\x82\x00\x06"))
    assert "\x1b" not in str(refusal(first, b"\x01\x63\x1b[H"))
    for odd in b"\x01\x61\xff", b"\x01\xc1\x60", b"\x01\xc4\x80", b"\x01\xa1\xa0\x00":
        assert refusal(first, odd).code == 1
    with pytest.raises(MotecryptError, match="not established"):
        first.export(0, 16)
    assert second.receive(first.receive(memoryview(reply))) == b""
    assert first.export(0, 16) == second.export(0, 16)


def test_what_goes_wrong_in_a_lookup_reaches_the_caller():
    answers = [lambda: 1 / 0, lambda: "text", lambda: bytes(300), lambda: PEERS[b"\0\2"]]
    first = EdhocInitiator(identity(1), peers=lambda _: answers.pop(0)())
    reply = EdhocResponder(identity(2), peers=PEERS).receive(first.message_1)
    for error in ZeroDivisionError, TypeError, EdhocError:
        with pytest.raises(error):
            first.receive(reply)
    assert len(first.receive(reply)) == 21


@pytest.mark.parametrize(
    ("party", "options", "error", "text"),
    [
        (lambda: identity(1), {"peers": None}, MotecryptError, "no peer could"),
        (lambda: identity(1), {"padding": 256}, MotecryptError, "padding must be 0 to 255"),
        (lambda: identity(1), {"padding": 250}, MotecryptError, "exceed 256 bytes"),
        (lambda: identity(1), {"connection_id": bytes(9)}, MotecryptError, "connection id"),
        (lambda: identity(1), {"preferred_suites": [2]}, MotecryptError, "preferred to itself"),
        (lambda: own(side(1)), {"accept_by_value": True}, MotecryptError, "only an Identity"),
        (lambda: identity(1), {"suites": [2, 2]}, MotecryptError, "each once"),
        (lambda: identity(1), {"suites": [1]}, MotecryptError, "some of 0, 2 and 3"),
        (lambda: identity(1), {"suites": [0]}, InvalidKeyError, "needs a key on x25519"),
        (lambda: identity(1), {"second_identity": identity(2)}, InvalidKeyError, "other curve"),
        (lambda: identity(1), {"items": {1: [EdhocItem(1, bytes(220))]}}, MotecryptError, "exceed"),
        (lambda: own(with_key(side(1), p2=None)), {}, FormatError, "with a key id"),
        (lambda: own(side(1, key=5)), {}, InvalidKeyError, "not that of this private key"),
        (lambda: (EcPrivateKey.generate("secp160r1"), b""), {}, InvalidKeyError, "secp256r1"),
    ],
)
def test_bad_arguments(party, options, error, text):
    with pytest.raises(error, match=text):
        EdhocInitiator(party(), **{"peers": PEERS} | options)
