"""HPKE and its AEADs in Python and in `encrypt` and `decrypt`, both ways with other libraries."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from motecrypt import (
    DecryptionError,
    EcPrivateKey,
    EcPublicKey,
    FormatError,
    HpkeRecipient,
    HpkeSender,
    InvalidKeyError,
    MotecryptError,
    X25519PrivateKey,
    X25519PublicKey,
    aead_open,
    aead_seal,
    hpke_open,
    hpke_seal,
)
from tests.hpke.sides import (
    ENC_BYTES,
    KEMS,
    OPENSSL,
    SUITES,
    Pair,
    cryptography_suite,
    pyhpke_suite,
)

each_suite = pytest.mark.parametrize(("kem", "aead"), SUITES)
SECRETS = {"to": bytes(range(32)), "me": bytes(range(1, 33))}


def ours(kem, name):
    if kem == "p256":
        return EcPrivateKey.from_bytes("secp256r1", SECRETS[name])
    return X25519PrivateKey.from_bytes(SECRETS[name])


def theirs(kem):
    return [Pair(kem, secret) for secret in SECRETS.values()]


@pytest.fixture
def tool(tool):
    """The folder also holds `p256-to`, `x25519-me` and so on, and each with `.pub`."""
    for kem in KEMS:
        for name in SECRETS:
            Path(f"{kem}-{name}").write_bytes(ours(kem, name).to_pem())
            Path(f"{kem}-{name}.pub").write_bytes(ours(kem, name).public_key.to_pem())
    Path("reading").write_bytes(b"21.5 C")
    return tool


@pytest.mark.parametrize("aead", OPENSSL)
def test_the_aeads(aead):
    (cipher, size), name, nonce = OPENSSL[aead], aead.replace("_", ""), bytes(12)
    key = bytes(range(size))
    for message in b"", bytes(range(100)):
        sealed = cipher(key).encrypt(nonce, message, b"ad")
        assert aead_seal(name, key, nonce, bytearray(message), associated=b"ad") == sealed
        assert aead_open(name, key, nonce, sealed, associated=b"ad") == message
    for error, cause, arguments in (
        (DecryptionError, "altered", (name, key, nonce, sealed)),
        (InvalidKeyError, f"has {size} bytes, not 5", (name, bytes(5), nonce, sealed)),
        (FormatError, "nonce .* not 0", (name, key, b"", sealed)),
        (FormatError, "too short for a tag", (name, key, nonce, bytes(15))),
        (MotecryptError, "unknown AEAD", ("ccm", key, nonce, sealed)),
    ):
        with pytest.raises(error, match=cause):
            aead_open(*arguments)
    with pytest.raises(FormatError, match=r"tag .* not 8"):
        aead_seal(name, key, nonce, b"", tag_length=8)


@each_suite
def test_contexts_both_ways_with_pyhpke(kem, aead):
    (to, me), suite = theirs(kem), pyhpke_suite(kem, aead)
    options = {"aead": aead.replace("_", ""), "info": b"info"}
    sender = HpkeSender(ours(kem, "to").public_key, sender=ours(kem, "me"), **options)
    reader = suite.create_recipient_context(
        sender.enc, to.for_pyhpke, b"info", me.public_for_pyhpke
    )
    enc, writer = suite.create_sender_context(to.public_for_pyhpke, b"info", me.for_pyhpke)
    recipient = HpkeRecipient(ours(kem, "to"), enc, sender=ours(kem, "me").public_key, **options)
    for message in b"one", b"":
        assert reader.open(sender.seal(message, associated=b"ad"), b"ad") == message
        sealed = writer.seal(message, b"ad")
        with pytest.raises(DecryptionError):
            recipient.open(sealed)
        assert recipient.open(sealed, associated=b"ad") == message
    assert sender.export(b"label", 50) == reader.export(b"label", 50)
    assert recipient.export(b"", 16) == writer.export(b"", 16)


def test_threads_that_share_a_sender_never_share_a_nonce():
    sender = HpkeSender(ours("x25519", "to").public_key)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(sender.seal, [bytes(20_000)] * 60))) == 60


def test_keys_and_inputs_that_do_not_suit():
    curve, x25519 = ours("p256", "to"), ours("x25519", "to")
    x_only = EcPublicKey.from_bytes("secp256r1", curve.public_key.to_bytes("x"), "x")
    zero = X25519PublicKey.from_bytes(bytes(32))
    for cause, call in {
        "is secp160r1": lambda: hpke_seal(EcPrivateKey.generate("secp160r1").public_key, b""),
        "must be a PublicKey, not EcPrivateKey": lambda: hpke_seal(curve, b""),
        "must be a PrivateKey, not EcPublicKey": lambda: hpke_open(curve.public_key, b""),
        "different curves": lambda: hpke_seal(curve.public_key, b"", sender=x25519),
        "x alone": lambda: hpke_seal(x_only, b""),
        "recipient's key has small order": lambda: HpkeSender(zero),
        "sender's key has small order": lambda: hpke_open(x25519, bytes(60), sender=zero),
    }.items():
        with pytest.raises(InvalidKeyError, match=cause):
            call()
    for cause, call in {
        "too short": lambda: hpke_open(x25519, bytes(47)),
        "small order": lambda: hpke_open(x25519, bytes(48)),
        "not an uncompressed": lambda: hpke_open(curve, bytes(81)),
        "33 bytes, and not 65": lambda: HpkeRecipient(curve, bytes(33)),
        "shorter than a tag": lambda: HpkeRecipient(x25519, SECRETS["me"]).open(bytes(15)),
    }.items():
        with pytest.raises(FormatError, match=cause):
            call()
    with pytest.raises(MotecryptError, match="0 to 8160"):
        HpkeSender(curve.public_key).export(b"", 8161)


@each_suite
def test_the_commands_both_ways_with_cryptography(tool, kem, aead):
    suite, to = cryptography_suite(kem, aead), theirs(kem)[0]
    options = f"--hpke --aead {aead.replace('_', '')} --info 0102 --out -"
    sealed = tool(f"encrypt --key {kem}-to.pub {options} reading")
    assert suite.decrypt(sealed, to.key, b"\1\2") == b"21.5 C"
    Path("sealed").write_text(suite.encrypt(b"open", to.key.public_key(), b"\1\2").hex())
    assert tool(f"decrypt --key {kem}-to {options} --hex sealed") == b"open"


@pytest.mark.parametrize("kem", KEMS)
def test_the_commands_in_the_authenticated_mode(tool, kem):
    (to, me), suite = theirs(kem), pyhpke_suite(kem, "aes128_gcm")
    tool(
        f"encrypt --hpke --key {kem}-to.pub --sender {kem}-me --associated 61 --out sealed reading"
    )
    sealed, split = Path("sealed").read_bytes(), ENC_BYTES[kem]
    reader = suite.create_recipient_context(sealed[:split], to.for_pyhpke, pks=me.public_for_pyhpke)
    assert reader.open(sealed[split:], b"a") == b"21.5 C"
    decrypt = f"decrypt --hpke --key {kem}-to --associated 61 sealed"
    assert tool(f"{decrypt} --sender {kem}-me.pub --out -") == b"21.5 C"
    for sender in "", f"--sender {kem}-to.pub":
        tool.fails(f"{decrypt} {sender} --out plain", "authentication failed", status=1)


def test_what_the_commands_refuse(tool):
    for line, cause in {
        "encrypt --key p256-to.pub --info 01": "--info needs --hpke",
        "decrypt --key p256-to --sender p256-me.pub": "--sender needs --hpke",
        "encrypt --key p256-to.pub --hpke --uncompressed": "--uncompressed does not apply to HPKE",
        "decrypt --key p256-to --hpke --kdf-info 01": "--kdf-info does not apply to HPKE",
        "encrypt --key p256-to.pub --hpke --sender x25519-me": "different curves",
        "encrypt --key p256-to.pub --hpke --sender p256-me.pub": "p256-me.pub",
        "encrypt --key p256-to.pub --hpke --info xyz": "--info",
        "encrypt --key x25519-to.pub": "cannot encrypt without --hpke",
        "decrypt --key x25519-to": "cannot decrypt without --hpke",
        "decrypt --key x25519-to --hpke": "reading: the ciphertext is malformed",
    }.items():
        tool.fails(f"{line} --out out reading", cause)
    tool.fails("encrypt --hpke --key p256-to.pub --sender p256-me --out p256-me reading", "input")
