"""X25519 and Ed25519 through the Python API: the RFCs' vectors, and `cryptography` as the peer."""

import hashlib
import io
import mmap
import os
import tracemalloc

import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519 as their_ed25519
from cryptography.hazmat.primitives.asymmetric import x25519 as their_x25519

from motecrypt import (
    Authority,
    EcPrivateKey,
    Ed25519PrivateKey,
    Ed25519PublicKey,
    EdhocInitiator,
    ElGamalCiphertext,
    FormatError,
    InvalidKeyError,
    MotecryptError,
    SignatureError,
    X25519PrivateKey,
    X25519PublicKey,
)
from motecrypt.binding.native import ffi
from motecrypt.curves import c25519
from motecrypt.keys import ed25519, verifying
from tests.support.vectors import read_cases, vector_json, vector_text

SEED = bytes(range(32))
SIGNER, PARTY = Ed25519PrivateKey.from_bytes(SEED), X25519PrivateKey.from_bytes(SEED)
TRUSTED = SIGNER.public_key


def x25519(scalar, u):
    return X25519PrivateKey.from_bytes(scalar).exchange(X25519PublicKey.from_bytes(u))


def test_rfc_7748():
    vectors = vector_json("x25519/rfc7748.json")
    for case in vectors["function"]:
        assert x25519(*map(bytes.fromhex, (case["scalar"], case["u"]))).hex() == case["output"]
    pair = {name: bytes.fromhex(value) for name, value in vectors["diffie_hellman"].items()}
    for own, other in ("alice", "bob"), ("bob", "alice"):
        key = X25519PrivateKey.from_bytes(pair[f"{own}_private"])
        assert key.to_bytes() == pair[f"{own}_private"]
        assert key.public_key.to_bytes() == pair[f"{own}_public"]
        assert x25519(key.to_bytes(), pair[f"{other}_public"]) == pair["shared"]


def test_rfc_8032():
    cases = read_cases("ed25519/rfc8032.txt", "Signature")
    cases = [case for case in cases if case["Algorithm"] != "Ed25519ctx"]
    assert len(cases) == 6
    for case in cases:
        hash = "sha512" if case["Algorithm"] == "Ed25519ph" else "none"
        key = Ed25519PrivateKey.from_bytes(case.bytes("Secret"))
        public = Ed25519PublicKey.from_bytes(case.bytes("Public"))
        assert key.public_key == public
        assert key.sign(case.bytes("Msg"), hash=hash) == case.bytes("Signature")
        public.verify(case.bytes("Signature"), case.bytes("Msg"), hash=hash)


@pytest.mark.parametrize("step", [31, pytest.param(1, marks=pytest.mark.sweep)])
def test_the_authors_vectors(step):
    lines = vector_text("ed25519/sign.input").splitlines()[::step]
    assert lines
    for line in lines:
        pair, public, message, signed = map(bytes.fromhex, line.split(":")[:4])
        assert Ed25519PrivateKey.from_bytes(pair[:32]).sign(message) == signed[:64]
        Ed25519PublicKey.from_bytes(public).verify(signed[:64], message)


def test_new_keys_agree_with_cryptography():
    ours, theirs = X25519PrivateKey.generate(), their_x25519.X25519PrivateKey.generate()
    sent = their_x25519.X25519PublicKey.from_public_bytes(ours.public_key.to_bytes())
    received = X25519PublicKey.from_bytes(theirs.public_key().public_bytes_raw())
    assert ours.exchange(received) == theirs.exchange(sent)
    assert ours != X25519PrivateKey.generate()
    signer = Ed25519PrivateKey.generate()
    twin = their_ed25519.Ed25519PrivateKey.from_private_bytes(signer.to_bytes())
    assert signer.sign(b"21.5 C") == twin.sign(b"21.5 C")
    assert signer != Ed25519PrivateKey.generate()


def test_hedged_signatures_differ_and_verify(monkeypatch):
    for hash in ("none", "sha512"):
        signatures = {SIGNER.sign(b"", hash=hash, hedged=True) for _ in range(2)}
        assert len(signatures | {SIGNER.sign(b"", hash=hash)}) == 3
        for signature in signatures:
            TRUSTED.verify(signature, b"", hash=hash)

    def fail(_size):
        raise OSError

    monkeypatch.setattr(os, "urandom", fail)
    for call in SIGNER.generate, PARTY.generate, lambda: SIGNER.sign(b"", hedged=True):
        with pytest.raises(MotecryptError, match="random generator"):
            call()


def signed_with_integers(digest, context):
    """RFC 8032 has no vector of Ed25519ph with a context."""

    def hashed(data):
        domain = b"SigEd25519 no Ed25519 collisions\1" + bytes([len(context)]) + context
        return int.from_bytes(hashlib.sha512(domain + data + digest).digest(), "little") % c25519.L

    expanded = hashlib.sha512(SEED).digest()
    a, r = int.from_bytes(expanded[:32], "little") & (2**254 - 8) | 2**254, hashed(expanded[32:])
    point = c25519.encode(c25519.multiply(r, c25519.BASE))
    return point + ((r + hashed(point + TRUSTED.to_bytes()) * a) % c25519.L).to_bytes(32, "little")


@pytest.mark.parametrize("context", [b"", b"boot", bytes(255)], ids=len)
def test_ed25519ph_binds_its_context(context):
    digest = hashlib.sha512(b"image").digest()
    signature = signed_with_integers(digest, context)
    assert SIGNER.sign(io.BytesIO(b"image"), hash="sha512", context=context) == signature
    assert SIGNER.sign_digest(bytearray(digest), context=memoryview(context)) == signature
    TRUSTED.verify(signature, b"image", hash="sha512", context=context)
    TRUSTED.verify_digest(signature, digest, context=context)
    with pytest.raises(SignatureError, match="as Ed25519ph with this context"):
        TRUSTED.verify_digest(signature, digest, context=b"other")
    for message in b"image", digest:
        with pytest.raises(SignatureError, match="as plain Ed25519"):
            TRUSTED.verify(signature, message)


@pytest.mark.parametrize("size", [0, 65536, 200_001])
def test_buffers_and_files(size):
    data = hashlib.shake_128().digest(size)
    signature = their_ed25519.Ed25519PrivateKey.from_private_bytes(SEED).sign(data)
    for kind in bytes, bytearray, memoryview, io.BytesIO:
        assert SIGNER.sign(kind(data)) == signature
        TRUSTED.verify(signature, kind(data))
        with pytest.raises(SignatureError):
            TRUSTED.verify(signature, kind(data + b"\0"))


def test_a_file_is_verified_in_constant_memory():
    data = bytes(2_000_000)
    signature, file = SIGNER.sign(data), io.BytesIO(data)
    tracemalloc.start()
    try:
        TRUSTED.verify(signature, file)
        assert tracemalloc.get_traced_memory()[1] < len(data) / 4
    finally:
        tracemalloc.stop()


def test_the_library_signs_a_copy_of_what_can_change(monkeypatch):
    """Each input changes just before the C runs, which is as late as a test can do it."""
    mapped, buffer, context = mmap.mmap(-1, 64), bytearray(64), bytearray(64)
    calls = [
        lambda: SIGNER.sign(buffer),
        lambda: SIGNER.sign(memoryview(buffer).toreadonly()),
        lambda: SIGNER.sign(memoryview(mapped)),
        lambda: SIGNER.sign_digest(buffer, hash="none"),
        lambda: SIGNER.sign_digest(buffer, context=context),
    ]
    expected, output = [call() for call in calls], ed25519.output

    def fill(byte):
        for each in mapped, buffer, context:
            ffi.memmove(each, bytes([byte]) * 64, 64)

    def meddle(*arguments):
        fill(1)
        return output(*arguments)

    monkeypatch.setattr(ed25519, "output", meddle)
    for call, signature in zip(calls, expected, strict=True):
        fill(0)
        assert call() == signature


def test_a_file_that_is_too_large_to_hold_is_left_to_ed25519ph(monkeypatch):
    monkeypatch.setattr(verifying, "DATA_BYTES", 1024)
    SIGNER.sign(io.BytesIO(bytes(1024)))
    with pytest.raises(FormatError, match="over 1 KiB; Ed25519ph"):
        SIGNER.sign(io.BytesIO(bytes(1025)))
    SIGNER.sign(io.BytesIO(bytes(1025)), hash="sha512")


def test_a_stream_that_is_not_ready_is_not_taken_for_finished():
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    with io.FileIO(reader) as stream, io.FileIO(writer, "w"):
        for call in SIGNER.sign, lambda file: TRUSTED.verify(SIGNER.sign(b""), file):
            with pytest.raises(TypeError):
                call(stream)


def test_a_near_miss_is_named_and_a_spent_file_is_not_an_empty_message():
    with pytest.raises(FormatError, match=r"it is hex, and would verify with parse_hex\(\)$"):
        TRUSTED.verify(SIGNER.sign(b"a").hex().encode(), io.BytesIO(b"a"))
    with pytest.raises(SignatureError, match=r"with all its bytes reversed$"):
        TRUSTED.verify(SIGNER.sign(b"")[::-1], b"")
    with pytest.raises(SignatureError, match=r"plain Ed25519$"):
        TRUSTED.verify(SIGNER.sign(b"")[::-1], io.BytesIO(b"a"))


def test_a_signature_with_s_beyond_the_order_is_wrong():
    signature = SIGNER.sign(b"")
    s = int.from_bytes(signature[32:], "little") + c25519.L
    with pytest.raises(SignatureError):
        TRUSTED.verify(signature[:32] + s.to_bytes(32, "little"), b"")


def test_every_key_of_small_order_has_no_security():
    lifted = filter(None, (c25519.lift(y, 0) for y in range(2, 20)))
    torsion = (c25519.multiply(c25519.L, point) for point in lifted)
    eighth = next(point for point in torsion if c25519.multiply(4, point) != c25519.NEUTRAL)
    ys = {c25519.multiply(count, eighth)[1] for count in range(8)}
    us = {(1 + y) * pow(1 - y, -1, c25519.P) % c25519.P for y in ys - {1}} | {c25519.P - 1}
    assert len(ys) == len(us) == 5
    for kind, values in (Ed25519PublicKey, ys), (X25519PublicKey, us):
        for value in (*values, c25519.P, c25519.P + 1):
            for top in 0, 2**255:
                key = kind.from_bytes((value + top).to_bytes(32, "little"))
                assert key.security_bits == 0
                with pytest.raises(InvalidKeyError, match="small order"):
                    key.to_c_header()
    mixed = Ed25519PublicKey.from_bytes(c25519.encode(c25519.add(c25519.BASE, eighth)))
    assert mixed.security_bits == SIGNER.security_bits == PARTY.security_bits == 128


def test_keys_of_the_same_bytes_differ_and_show_no_secret():
    assert X25519PublicKey.from_bytes(TRUSTED.to_bytes()) != TRUSTED
    assert len({SIGNER, PARTY, Ed25519PrivateKey.from_bytes(SEED)}) == 2
    assert (repr(SIGNER), SIGNER.curve) == ("<Ed25519PrivateKey Ed25519>", "ed25519")
    assert (repr(PARTY.public_key), PARTY.curve) == ("<X25519PublicKey X25519>", "x25519")


P256 = EcPrivateKey.from_bytes("secp256r1", SEED)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: SIGNER.sign(b"", hash="sha256"), "none, or sha512 for Ed25519ph, not sha256"),
        (lambda: SIGNER.sign_digest(bytes(32), hash="sha256"), "not sha256"),
        (lambda: TRUSTED.verify_digest(bytes(64), bytes(32), hash="sha256"), "not sha256"),
        (lambda: SIGNER.sign(b"", context=b"a"), "Ed25519ctx is not supported"),
        (lambda: TRUSTED.verify(SIGNER.sign(b""), b"", context=b"a"), "needs Ed25519ph"),
        (lambda: SIGNER.sign(b"", hash="sha512", context=bytes(256)), "255 bytes, not 256"),
        (lambda: SIGNER.sign_digest(bytes(32)), "64 bytes, not 32"),
        (lambda: TRUSTED.verify(bytes(63), b""), "64 bytes, not 63"),
        (lambda: SIGNER.from_bytes(bytes(64)), "Ed25519 private key has 32 bytes, not 64"),
        (lambda: PARTY.public_key.from_bytes(b""), "X25519 public key has 32 bytes, not 0"),
        (lambda: PARTY.from_bytes(bytes(32)), "all zeros"),
        (lambda: TRUSTED.from_bytes(b"\2" + bytes(31)), "not a point"),
        (lambda: x25519(SEED, bytes(32)), "small order"),
        (lambda: PARTY.exchange(TRUSTED), "an X25519PublicKey, not Ed25519PublicKey"),
        (lambda: P256.exchange(PARTY.public_key), "an EcPublicKey, not X25519PublicKey"),
        (lambda: P256.exchange_mqv(PARTY.public_key, ephemeral=P256), "MQV needs an EcPublicKey"),
        (lambda: EcPrivateKey.generate("ed25519"), "keys and calls of its own"),
        (lambda: EcPrivateKey.parse(SIGNER.to_pem()), r"wrong kind \(Ed25519\)"),
        (lambda: TRUSTED.parse(PARTY.to_pem()), r"wrong kind \(X25519\)"),
        (lambda: Authority(SIGNER), "on secp256r1, not <Ed25519PrivateKey"),
        (lambda: EdhocInitiator((SIGNER, b"\xa0")), "or X25519, not <Ed25519PrivateKey"),
        (lambda: ElGamalCiphertext.encrypt(PARTY.public_key, 1), "not X25519PublicKey"),
    ],
)
def test_misuse_is_named(call, cause):
    with pytest.raises(MotecryptError, match=cause):
        call()
