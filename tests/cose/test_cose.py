"""COSE_Sign1 through the Python API: the working group's examples, pycose, and bad messages."""

import base64
from functools import cache

import cbor2
import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519
from pycose.algorithms import EdDSA, Es256, Es384
from pycose.headers import KID, Algorithm
from pycose.keys import EC2Key, OKPKey
from pycose.messages import Sign1Message

from motecrypt import (
    EcPrivateKey,
    Ed25519PrivateKey,
    FormatError,
    InvalidKeyError,
    MotecryptError,
    SignatureError,
    cose_key_id,
    cose_sign,
    cose_verify,
)
from motecrypt.binding.native import ffi, lib
from tests.support.vectors import vector_json

CURVES = {"P-256": "secp256r1", "P-384": "secp384r1", "Ed25519": None}
SEED = bytes(range(1, 33))


def private_key(curve, secret):
    if CURVES[curve] is None:
        return Ed25519PrivateKey.from_bytes(secret)
    return EcPrivateKey.from_bytes(CURVES[curve], secret)


@cache
def keys(curve):
    """Ours, pycose's, and the algorithm."""
    secret = SEED.rjust(48 if curve == "P-384" else 32, b"\x07")
    if curve == "Ed25519":
        theirs = OKPKey(crv="ED25519", d=secret, x=private_key(curve, secret).public_key.to_bytes())
        return private_key(curve, secret), theirs, EdDSA
    theirs = EC2Key(crv=curve.replace("-", "_"), d=secret)
    return private_key(curve, secret), theirs, Es256 if curve == "P-256" else Es384


def example(name):
    """The key, the payload, the external data and the message."""
    found = vector_json(f"cose/{name}.json")
    given, key = found["input"], found["input"]["sign0"]["key"]
    secret = (
        bytes.fromhex(key["d_hex"]) if "d_hex" in key else base64.urlsafe_b64decode(key["d"] + "==")
    )
    payload = bytes.fromhex(given.get("plaintext_hex", "")) or given["plaintext"].encode()
    external = bytes.fromhex(given["sign0"].get("external", ""))
    return (
        private_key(key["crv"], secret),
        payload,
        external,
        bytes.fromhex(found["output"]["cbor"]),
    )


@pytest.mark.parametrize(
    "name",
    [
        *("CWT_A_3", "RFC8152_C_2_1", "ecdsa-sig-01", "ecdsa-sig-02", "eddsa-sig-01"),
        *("sign-pass-01", "sign-pass-02", "sign-pass-03"),
    ],
)
def test_a_published_message_verifies(name):
    key, payload, external, message = example(name)
    assert cose_verify(key.public_key, message, external=external) == payload
    with pytest.raises(SignatureError):
        cose_verify(key.public_key, message, external=external + b"\0")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("CWT_A_3", {}),
        ("RFC8152_C_2_1", {"key_id": b"11"}),
        ("sign-pass-02", {"key_id": b"11"}),
        ("ecdsa-sig-01", {"key_id": b"11", "protected": {3: 0}}),
        ("eddsa-sig-01", {"key_id": b"11", "protected": {3: 0}}),
    ],
)
def test_signing_gives_the_published_message(name, options):
    key, payload, external, message = example(name)
    assert cose_sign(key, payload, external=external, **options) == message


@pytest.mark.parametrize(
    ("number", "error", "text"),
    [
        (1, FormatError, "not a COSE_Sign1"),
        (2, SignatureError, "signature is wrong"),
        (3, SignatureError, "signed with algorithm -999"),
        (4, FormatError, "names no algorithm by number"),
        (6, SignatureError, "signature is wrong"),
        (7, SignatureError, "signature is wrong"),
    ],
)
def test_a_published_failure_is_refused_for_its_own_reason(number, error, text):
    key, _, _, message = example(f"sign-fail-0{number}")
    with pytest.raises(error, match=text):
        cose_verify(key.public_key, message)


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize("detached", [False, True])
@pytest.mark.parametrize("length", [0, 24, 300])
def test_both_ways_with_pycose(curve, detached, length):
    (ours, theirs, algorithm), payload, external = keys(curve), bytes(length), b"e" * (length // 2)
    made = cose_sign(ours, payload, detached=detached, external=external, key_id=b"k", hedged=True)
    header, unprotected, attached, signature = cbor2.loads(made).value
    assert attached == (None if detached else payload)
    read = Sign1Message.from_cose_obj([header, dict(unprotected), payload, signature], True)
    read.key, read.external_aad = theirs, external
    assert (read.verify_signature(), read.get_attr(Algorithm)) == (True, algorithm)

    sent = Sign1Message({Algorithm: algorithm}, {KID: b"who"}, payload, external, key=theirs)
    parts = list(cbor2.loads(sent.encode()).value)
    parts[2] = None if detached else parts[2]
    message = cbor2.dumps(cbor2.CBORTag(18, parts))
    given = {"payload": payload} if detached else {}
    assert cose_verify(ours.public_key, message, external=external, **given) == payload
    assert (cose_key_id(message), cose_key_id(cose_sign(ours, b""))) == (b"who", None)


def signed(header, unprotected=b"\xa0", start=b"\xd2\x84"):
    """By OpenSSL's Ed25519, with any bytes as the headers."""
    header = header if isinstance(header, bytes) else cbor2.dumps(header)
    structure = cbor2.dumps(["Signature1", header, b"", b"text"])
    signature = ed25519.Ed25519PrivateKey.from_private_bytes(SEED).sign(structure)
    return start + cbor2.dumps(header) + unprotected + b"\x44text" + cbor2.dumps(signature)


@pytest.mark.parametrize(
    "message",
    [
        signed({1: -19}),
        signed({1: -8}, start=b"\xd8\x3d\xd2\x84"),
        signed({"x": 0.1, 1: -8, 2: [1, 3, 4], 3: "text/plain", 4: b"id", -70000: 2**40}),
        signed(b"", b"\xa1\x01\x27"),
        signed({1: -8, "a": 0, "ab": 0}, cbor2.dumps({n: [] for n in range(20, 33)})),
    ],
)
def test_forms_that_others_send(message):
    assert cose_verify(keys("Ed25519")[0].public_key, message) == b"text"


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (b"", "not a COSE_Sign1"),
        (signed({1: -8}) + b"\0", "not a COSE_Sign1"),
        (signed({1: -8}, start=b"\xd8\x3d\x84"), "not a COSE_Sign1"),
        (signed({1: -8}, start=b"\xd1\x84"), "not a COSE_Sign1"),
        (signed({1: -8}, b"\x80"), "not a COSE_Sign1"),
        (signed(b"\xa1\x01\x27\x00"), "not a COSE_Sign1"),
        (signed(b"\xa2\x01\x27"), "not a COSE_Sign1"),
        (signed(b"\xa2\x01\x27\x01\x27"), "repeats"),
        (signed({1: -8}, b"\xa1\x01\x26"), "repeats"),
        (signed({1: -8, "a": 1}, cbor2.dumps({"a": 1})), "repeats"),
        (signed({1: -8, b"a": 1}), "not a COSE_Sign1"),
        (signed({1: -8, 4: 1}), "not a COSE_Sign1"),
        (signed({1: -8, 2: []}), "not a COSE_Sign1"),
        (signed({1: -8}, cbor2.dumps({2: [1]})), "not a COSE_Sign1"),
        (signed({1: -8, 2: [3]}), "not a COSE_Sign1"),
        (signed({1: -8, 2: [4]}, cbor2.dumps({4: b"id"})), "not a COSE_Sign1"),
        (signed({1: -8, 2: [1, 99], 99: 0}), "unknown critical"),
        (signed({1: -8, 2: ["a"], "a": 0}), "unknown critical"),
        (signed({3: 0}), "names no algorithm"),
        (signed({1: -8}, cbor2.dumps(dict.fromkeys(range(20, 36), 0))), "more than 16"),
        (signed({1: -8})[:-66] + b"\x41\x00", "has 64 bytes, not 1"),
        (signed({1: -8}).replace(b"\x44text", b"\xf5"), "not a COSE_Sign1"),
    ],
)
def test_a_malformed_message_names_its_fault(message, text):
    with pytest.raises(FormatError, match=text):
        cose_verify(keys("Ed25519")[0].public_key, message)


@pytest.mark.parametrize(("curve", "number"), [("P-256", -9), ("P-384", -51), ("Ed25519", -19)])
def test_the_algorithm_belongs_to_the_key(curve, number):
    key = keys(curve)[0]
    message = cose_sign(key, b"text", protected={1: number})
    assert cbor2.loads(cbor2.loads(message).value[0]) == {1: number}
    assert cose_verify(key, message) == b"text"
    cose = ffi.new("mote_cose *")
    assert lib.mote_cose_parse(cose, message, len(message)) == lib.MOTE_OK
    for other in CURVES.keys() - {curve}:
        public, name = keys(other)[0].public_key, keys(other)[2].__name__.lower()
        with pytest.raises(SignatureError, match="this key is for"):
            cose_verify(public, message)
        pointer = public._pointer if other == "Ed25519" else public._handle.pointer
        assert getattr(lib, f"mote_cose_{name}_verify")(pointer, cose) == lib.MOTE_ERR_KEY
        with pytest.raises(InvalidKeyError, match="header's algorithm"):
            cose_sign(keys(other)[0], b"", protected={1: number})


def test_what_a_caller_can_get_wrong():
    key = keys("P-256")[0]
    detached, attached = (cose_sign(key, b"text", detached=flag) for flag in (True, False))
    for call, error, text in [
        (lambda: cose_verify(key, detached), MotecryptError, "none was given"),
        (lambda: cose_verify(key, detached, payload=b""), SignatureError, "wrong"),
        (lambda: cose_verify(key, attached, payload=b"next"), SignatureError, "another payload"),
        (lambda: cose_sign(key.public_key, b""), InvalidKeyError, "private key is needed"),
        (
            lambda: cose_sign(EcPrivateKey.generate("secp256k1"), b""),
            InvalidKeyError,
            "takes a key",
        ),
        (lambda: cose_sign(key, b"", key_id=b"a", protected={4: b"a"}), FormatError, "beside"),
        (lambda: cose_sign(key, b"", protected={2: [9]}), FormatError, "critical"),
    ]:
        with pytest.raises(error, match=text):
            call()


def test_the_overhead_is_enough_for_the_longest_heads():
    header = {3: bytes(70000)}
    message = cose_sign(keys("P-384")[0], bytes(70000), key_id=bytes(70000), protected=header)
    parts = 140000 + len(cbor2.dumps({1: -35, **header}))
    assert len(message) == parts + lib.MOTE_COSE_OVERHEAD_BYTES
