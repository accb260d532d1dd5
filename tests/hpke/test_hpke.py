"""HPKE's C calls on the host: RFC 9180's vectors, other libraries, and what must be refused."""

import ctypes
import hashlib
import random

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tests.hpke.sides import (
    AEADS,
    ENC_BYTES,
    KEMS,
    SUITES,
    Host,
    Pair,
    cryptography_suite,
    pyhpke_suite,
)
from tests.support.hostlib import STANDARD_BUILDS, CallError, rng_from, seeded_rng
from tests.support.marks import long_but
from tests.support.vectors import vector_json

each_suite = pytest.mark.parametrize(("kem", "aead"), SUITES)
each_kem = pytest.mark.parametrize("kem", KEMS)
GCM, RNG = "aes128_gcm", seeded_rng(1)


@pytest.fixture
def host():
    return Host()


def pairs(kem):
    return [
        Pair(kem, hashlib.sha256(name).digest()) for name in (b"recipient", b"sender", b"other")
    ]


def planted_sender(host, kem, config, seed):
    job, context = (
        host.put(bytes(host.library.size_of(f"mote_hpke_{kem}_job"))),
        host.put(bytes(104)),
    )
    out = host.put(bytes(ENC_BYTES[kem]))
    host.call(f"mote_hpke_{kem}_sender_start", job, out, ENC_BYTES[kem], config, RNG)
    host.call("probe_plant_seed", job, seed)
    host.check(f"mote_hpke_{kem}_step", job, 2**32 - 1)
    host.check(f"mote_hpke_{kem}_finish", job, context)
    return context, host.read(out, ENC_BYTES[kem])


@pytest.mark.parametrize("build", long_but(STANDARD_BUILDS, "limb64", "limb16"))
@each_suite
@pytest.mark.parametrize("mode", [0, 2])
def test_the_vectors_of_rfc_9180(build, kem, aead, mode):
    host, wanted = Host(build), (mode, KEMS[kem], AEADS[aead])
    cases = vector_json("hpke/rfc9180.json")
    [case] = [c for c in cases if (c["mode"], c["kem_id"], c["aead_id"]) == wanted]
    v = {name: bytes.fromhex(text) for name, text in case.items() if isinstance(text, str)}
    shared = kem, aead, v["pkRm"], v.get("pkSm")
    sender, enc = planted_sender(
        host, kem, host.config(*shared, v.get("skSm"), v["info"]), v["skEm"]
    )
    assert enc == v["enc"]
    receiving = host.config(*shared, v["skRm"], v["info"])
    recipient, sequence = host.recipient(kem, receiving, enc), 0
    for message in case["encryptions"]:
        for _ in range(sequence, int(message["sequence number"])):
            assert host.next("open", recipient, b"", host.next("seal", sender, b"", b"")) == b""
        sequence = int(message["sequence number"]) + 1
        associated, plain, sealed = (bytes.fromhex(message[name]) for name in ("aad", "pt", "ct"))
        assert host.next("seal", sender, associated, plain) == sealed
        assert host.next("open", recipient, associated, sealed) == plain
        if sequence == 1:
            assert host.open(kem, receiving, associated, enc + sealed) == plain
    assert (sequence, len(case["exports"])) == (257, 3)
    for export in case["exports"]:
        for context in sender, recipient:
            found = host.export(
                context, bytes.fromhex(export["exporter_context"]), int(export["L"])
            )
            assert found.hex() == export["exported_value"]


@each_suite
def test_both_ways_with_cryptography(host, kem, aead):
    chance, suite = random.Random(kem + aead), cryptography_suite(kem, aead)
    for length, info_length in (0, 0), (1, 128), (40, 129), (300, 1000):
        key = Pair(kem, chance.randbytes(32))
        message, info = chance.randbytes(length), chance.randbytes(info_length)
        ours = host.seal(kem, host.config(kem, aead, key.public, info=info), b"", message, RNG)
        assert suite.decrypt(ours, key.key, info) == message
        config = host.config(kem, aead, key.public, None, key.secret, info)
        assert (
            host.open(kem, config, b"", suite.encrypt(message, key.key.public_key(), info))
            == message
        )


@each_suite
def test_authenticated_contexts_both_ways_with_pyhpke(host, kem, aead):
    (to, me, _), suite = pairs(kem), pyhpke_suite(kem, aead)
    sender, enc = host.sender(kem, host.config(kem, aead, to.public, me.public, me.secret), RNG)
    their_recipient = suite.create_recipient_context(enc, to.for_pyhpke, pks=me.public_for_pyhpke)
    enc, their_sender = suite.create_sender_context(to.public_for_pyhpke, sks=me.for_pyhpke)
    recipient = host.recipient(kem, host.config(kem, aead, to.public, me.public, to.secret), enc)
    for message in b"one", b"", b"three" * 30:
        assert their_recipient.open(host.next("seal", sender, b"ad", message), b"ad") == message
        assert host.next("open", recipient, b"ad", their_sender.seal(message, b"ad")) == message
    for size in 1, 33, 64, 300, 8160:
        assert host.export(sender, b"label", size) == their_recipient.export(b"label", size)
    with pytest.raises(CallError, match="LENGTH"):
        host.export(sender, b"label", 8161)


@each_kem
def test_anything_else_than_the_sender_gave_is_refused(host, kem):
    to, me, other = pairs(kem)
    right = {"aead": GCM, "recipient": to.public, "sender": me.public, "info": b"info"}
    sealed = host.seal(kem, host.config(kem, **right, key=me.secret), b"ad", b"text", RNG)
    right["key"] = to.secret
    assert host.open(kem, host.config(kem, **right), b"ad", sealed) == b"text"
    changes = [{"aead": "chacha20_poly1305"}, {"info": b""}, {"key": other.secret}]
    changes += [{"recipient": other.public}, {"sender": other.public}, {"sender": None}]
    for change in changes:
        with pytest.raises(CallError, match="TAG"):
            host.open(kem, host.config(kem, **right | change), b"ad", sealed)
    config = host.config(kem, **right)
    for at in range(len(sealed)):  # at 31, this is the bit that X25519 itself ignores
        with pytest.raises(CallError, match=r"TAG|POINT|FORMAT"):
            host.open(
                kem, config, b"ad", sealed[:at] + bytes([sealed[at] ^ 0x80]) + sealed[at + 1 :]
            )


@each_kem
def test_half_a_key_pair_is_no_base_mode(host, kem):
    to, me, _ = pairs(kem)
    for keys in (me.public, None), (None, me.secret):
        with pytest.raises(CallError, match="NULL"):
            host.seal(kem, host.config(kem, GCM, to.public, *keys), b"", b"text", RNG)


@each_kem
def test_an_unset_key_in_any_place(host, kem):
    to, me, _ = pairs(kem)
    sealed = host.seal(kem, host.config(kem, GCM, to.public), b"", b"", RNG)
    for place in range(3):
        keys = [to.public, me.public, me.secret]
        keys[place] = host.put(bytes(80))
        with pytest.raises(CallError, match="KEY"):
            host.seal(kem, host.config(kem, GCM, *keys), b"", b"", RNG)
        with pytest.raises(CallError, match="KEY"):
            host.open(kem, host.config(kem, GCM, *keys), b"", sealed)


def test_what_is_no_point_of_p256(host):
    to, prime = pairs("p256")[0], 2**256 - 2**224 + 2**192 + 2**96 - 1
    config = host.config("p256", GCM, to.public, None, to.secret)
    for enc, cause in (
        (b"\2" + to.public[1:], "FORMAT"),
        (b"\2" + to.public[1:33], "LENGTH"),
        (bytes(65), "FORMAT"),
        (b"\4" + bytes(64), "POINT"),
        (b"\4" + prime.to_bytes(32) + to.public[33:], "RANGE"),
    ):
        with pytest.raises(CallError, match=cause):
            host.recipient("p256", config, enc)


def test_a_key_of_another_curve(host):
    to = pairs("p256")[0]
    secret, public = host.key("p256", "secret", to.secret, "secp256k1"), host.put(bytes(80))
    host.check("mote_ec_public_from_secret_with", public, host.library.ops("secp256k1"), secret)
    for keys in (
        (public, None, to.secret),
        (to.public, public, to.secret),
        (to.public, None, secret),
    ):
        with pytest.raises(CallError, match="KEY"):
            host.recipient("p256", host.config("p256", GCM, *keys), to.public)


def test_a_point_of_small_order_in_any_place(host):
    to, me, _ = pairs("x25519")
    order_8 = bytes.fromhex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800")
    for point in bytes(32), (1).to_bytes(32, "little"), order_8:
        with pytest.raises(CallError, match="SUBGROUP"):
            host.seal("x25519", host.config("x25519", GCM, point), b"", b"", RNG)
        for sender, enc in (None, point), (point, me.public):
            with pytest.raises(CallError, match="SUBGROUP"):
                host.recipient(
                    "x25519", host.config("x25519", GCM, to.public, sender, to.secret), enc
                )


def test_a_seed_beyond_the_order_gives_way_to_its_hash(host):
    config, seed = host.config("p256", GCM, pairs("p256")[0].public), b"\xff" * 31 + b"\0"
    assert (
        planted_sender(host, "p256", config, seed)[1]
        == Pair("p256", hashlib.sha256(seed).digest()).public
    )


@each_kem
def test_a_generator_that_repeats_gives_other_messages_other_keys(host, kem):
    rng, (to, other, _) = rng_from(lambda size: bytes(range(size))), pairs(kem)

    def enc(recipient, associated, message, rng=rng):
        sealed = host.seal(kem, host.config(kem, GCM, recipient.public), associated, message, rng)
        return sealed[: ENC_BYTES[kem]]

    found = [enc(to, b"a", b"b"), enc(other, b"a", b"b"), enc(to, b"a", b"c"), enc(to, b"c", b"b")]
    found += [enc(to, b"", b"ba"), enc(to, b"ba", b""), enc(to, b"a", b"b", RNG)]
    found += [host.sender(kem, host.config(kem, GCM, key.public), rng)[1] for key in (to, other)]
    assert len(set(found)) == len(found)
    assert enc(to, b"a", b"b") == found[0]
    with pytest.raises(CallError, match="RNG"):
        enc(to, b"a", b"b", rng_from(bytes))


def test_a_context_keeps_its_direction_and_its_order(host):
    to = pairs("x25519")[0]
    sender, enc = host.sender("x25519", host.config("x25519", GCM, to.public), RNG)
    recipient = host.recipient(
        "x25519", host.config("x25519", GCM, to.public, None, to.secret), enc
    )
    first, second = (host.next("seal", sender, b"", text) for text in (b"1", b"2"))
    before = host.read(sender, 104), host.read(recipient, 104)
    for direction, context, text, cause in (
        ("seal", recipient, b"1", "STATE"),
        ("open", sender, first, "STATE"),
        ("open", recipient, second, "TAG"),
        ("open", recipient, first[:15], "LENGTH"),
    ):
        with pytest.raises(CallError, match=cause):
            host.next(direction, context, b"", text)
    assert before == (host.read(sender, 104), host.read(recipient, 104))
    assert host.next("open", recipient, b"", first) == b"1"
    with pytest.raises(CallError, match="TAG"):
        host.next("open", recipient, b"", first)
    assert host.next("open", recipient, b"", second) == b"2"


def test_the_last_sequence_number(host):
    from_rfc = vector_json("hpke/rfc9180.json")[0]
    v = {name: bytes.fromhex(text) for name, text in from_rfc.items() if isinstance(text, str)}
    sender, _ = planted_sender(
        host, "x25519", host.config("x25519", GCM, v["pkRm"], info=v["info"]), v["skEm"]
    )
    host.call("probe_set_sequence", sender, 2**32 - 2)
    nonce = (int.from_bytes(v["base_nonce"]) ^ 2**32 - 2).to_bytes(12)
    assert host.next("seal", sender, b"", b"last") == AESGCM(v["key"]).encrypt(nonce, b"last", None)
    with pytest.raises(CallError, match="EXHAUSTED"):
        host.next("seal", sender, b"", b"one more")


def test_an_aead_of_the_callers(host):
    to = pairs("x25519")[0]

    def seal(*sizes):
        aead = host.call("probe_aead", *sizes, returns=ctypes.c_void_p)
        return host.seal("x25519", host.config("x25519", aead, to.public), b"", b"text", RNG)

    assert cryptography_suite("x25519", GCM).decrypt(seal(16, 12, 16), to.key) == b"text"
    for sizes in (33, 12, 16), (0, 12, 16), (16, 13, 16), (16, 12, 12):
        with pytest.raises(CallError, match="DESCRIPTOR"):
            seal(*sizes)


@each_kem
def test_an_output_on_a_key_or_the_info_changes_nothing(host, kem):
    to, me, _ = pairs(kem)
    config = host.config(kem, GCM, to.public, me.public, me.secret, bytes(range(200)))
    members = [
        int.from_bytes(host.read(config + at * host.width, host.width), "little")
        for at in range(1, 5)
    ]
    for out in config, *members:
        before, context = host.read(out, 40), host.put(bytes(104))
        for call in (
            ("seal", out, 40, 0, config, 0, 0, 0, 0, RNG),
            ("open", out, 40, 0, config, 0, 0, *host.sized(bytes(90))),
            ("sender", context, out, 40, config, RNG),
        ):
            with pytest.raises(CallError, match="OVERLAP"):
                host.check(f"mote_hpke_{kem}_{call[0]}", *call[1:])
        assert host.read(out, 40) == before
