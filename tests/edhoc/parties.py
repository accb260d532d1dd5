"""Handshakes to test against: the published trace, and a provisioned network."""

import io
import random
from dataclasses import replace
from functools import cache

import cbor2

from motecrypt import Authority
from motecrypt.curves.catalog import find_curve
from motecrypt.lab.reference.edhoc import Handshake, Side, public_x
from tests.support.vectors import vector_json

ORDER = find_curve("secp256r1").n


def trace(label):
    """Of a label that comes twice, the value for the second message 1."""
    entries = vector_json("edhoc/rfc9529_trace2_static_dh.json")
    found = [entry["hex"] for entry in entries if entry["label"].startswith(label)]
    return bytes.fromhex(found[-1])


def traced():
    def side(key, ephemeral, role, key_id):
        key, ephemeral = int.from_bytes(trace(key)), int.from_bytes(trace(ephemeral))
        return Side(key, ephemeral, trace(f"CRED_{role}"), key_id, trace(f"C_{role} (CBOR"))

    return Handshake(side("SK_I", "X (", "I", b"\x2b"), side("SK_R", "Y (", "R", b"\x32"), (6, 2))


@cache
def authority(name="ours"):
    return Authority.generate(random.Random(name).randbytes)


@cache
def identity(id, network="ours", revoked=()):
    source = random.Random(f"{network} {id}").randbytes
    return authority(network).issue(id, source, revoked=revoked, sequence=len(revoked))


def side(id, by_value=False, network="ours", **changes):
    mote = identity(id, network)
    key, ephemeral = int.from_bytes(mote.key().to_bytes()), random.Random(id).randrange(1, ORDER)
    signed = mote.credential()
    named = (signed.encoded, None) if by_value else (signed.claims, signed.kid)
    return replace(Side(key, ephemeral, *named), **changes)


def provisioned(by_value=False, **changes):
    return Handshake(side(1, by_value, **changes), side(2, by_value, **changes))


def x25519_side(id, **changes):
    key, ephemeral = (random.Random(f"{id} {use}").getrandbits(256) for use in ("key", "once"))
    claims = {2: f"mote {id}", 8: {1: {1: 1, 2: id.to_bytes(2), -1: 4, -2: public_x(key, 0)}}}
    return replace(Side(key, ephemeral, cbor2.dumps(claims), id.to_bytes(2)), **changes)


def in_suite(suite, **changes):
    party = x25519_side if suite == 0 else side
    return Handshake(party(1, **changes), party(2, **changes), suite)


def complete(session, handshake):
    """Takes a fresh or waiting session to the end, and compares all that it gives."""
    if session.initiator:
        assert session.answer(handshake.message_2()) == handshake.message_3()
        assert session.answer(handshake.message_4()) == b""
    else:
        if session.peer_connection_id is None:
            assert session.answer(handshake.message_1) == handshake.message_2()
        assert session.answer(handshake.message_3()) == handshake.message_4()
    assert session.export(0, 16) == handshake.export(0, 16)


def invalid_messages(kind):
    entries = vector_json("edhoc/rfc9529_invalid.json")
    return {e["section"]: bytes.fromhex(e["hex"]) for e in entries if e["label"].endswith(kind)}


def items(sequence):
    stream, found = io.BytesIO(sequence), []
    while stream.tell() < len(sequence):
        found.append(cbor2.CBORDecoder(stream, read_size=1).decode())
    return found


def with_key(party, **changes):
    """`changes` name labels, with m for minus. None drops one."""
    key = cbor2.loads(party.credential)[8][1]
    key |= {int(name.replace("m", "-").lstrip("p")): value for name, value in changes.items()}
    claims = {2: "a name", "other": [1, {2: b""}], 8: {1: {k: v for k, v in key.items() if v}}}
    return replace(party, credential=cbor2.dumps(claims), key_id=key[2] or party.key_id)
