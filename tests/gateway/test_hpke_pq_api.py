"""HPKE's post-quantum KEMs in Python and in the commands, both ways with `cryptography`."""

from pathlib import Path

import pytest

from motecrypt import (
    DecryptionError,
    FormatError,
    HpkeRecipient,
    HpkeSender,
    InvalidKeyError,
    MlKemPrivateKey,
    X25519PrivateKey,
    XWingPrivateKey,
    XWingPublicKey,
    hpke_open,
    hpke_seal,
    limits,
)
from motecrypt.cli.commands import decrypt
from tests.hpke.pq_keys import ENC_BYTES, SUITES, Pair

each_kem = pytest.mark.parametrize("kem", ENC_BYTES)
SCHEMES = {"mlkem768": "ml-kem-768", "xwing": "x-wing"}
# The AlgorithmIdentifier of 1.3.6.1.4.1.62253.25722, without parameters.
XWING = "300d060b2b0601040183e62d81c87a"


@pytest.mark.parametrize(("kem", "aead"), SUITES)
def test_both_ways_with_cryptography(kem, aead):
    pair, options, size = Pair(kem), {"aead": aead.replace("_", ""), "info": b"i"}, ENC_BYTES[kem]
    key = pair.ours
    assert key.public_key.to_bytes() == pair.public
    assert pair.open(aead, hpke_seal(key.public_key, b"up", **options), b"i") == b"up"
    sender = HpkeSender(key.public_key, **options)
    assert pair.open(aead, sender.enc + sender.seal(b""), b"i") == b""
    sealed = pair.seal(aead, b"down", b"i")
    assert hpke_open(key, bytearray(sealed), **options) == b"down"
    assert HpkeRecipient(key, sealed[:size], **options).open(sealed[size:]) == b"down"


@each_kem
def test_errors(kem):
    key, size = Pair(kem).ours, ENC_BYTES[kem]
    sealed = hpke_seal(key.public_key, b"", associated=b"ad")
    assert hpke_open(key, sealed, associated=b"ad") == b""
    for wrong in (key, b""), (Pair(kem, "other").ours, b"ad"):
        with pytest.raises(DecryptionError):
            hpke_open(wrong[0], sealed, associated=wrong[1])
    for length in (0, 20, size, size + 15):
        with pytest.raises(FormatError, match=f"{length} bytes are too short"):
            hpke_open(key, sealed[:length])
    with pytest.raises(FormatError, match=f"its enc has {size + 16} bytes, and not {size}"):
        HpkeRecipient(key, sealed)
    curve = X25519PrivateKey.generate()
    for sender in key, curve:
        with pytest.raises(InvalidKeyError, match="no authenticated mode"):
            hpke_seal(key.public_key, b"", sender=sender)
        with pytest.raises(InvalidKeyError, match="no authenticated mode"):
            hpke_open(key, sealed, sender=sender.public_key)
    with pytest.raises(InvalidKeyError, match="different"):
        hpke_seal(curve.public_key, b"", sender=key)


@pytest.mark.parametrize("scheme", ["ml-kem-512", "ml-kem-1024"])
def test_the_other_sets_are_refused(scheme):
    key, text = MlKemPrivateKey.generate(scheme), f"ML-KEM-768 or X-Wing.* is {scheme.upper()}"
    with pytest.raises(InvalidKeyError, match=text):
        hpke_seal(key.public_key, b"")
    with pytest.raises(InvalidKeyError, match=text):
        hpke_open(key, bytes(2000))


def test_xwing_key_files():
    pair = Pair("xwing")
    private = bytes.fromhex(f"3034020100{XWING}0420") + pair.seed
    public = bytes.fromhex(f"308204d4{XWING}038204c100") + pair.public
    assert (pair.ours.to_der(), pair.ours.public_key.to_der()) == (private, public)
    assert XWingPrivateKey.parse(private).to_bytes() == pair.seed
    assert XWingPublicKey.parse(public) == XWingPublicKey.from_bytes(pair.public)
    assert XWingPrivateKey.generate() != XWingPrivateKey.generate()


def test_bad_xwing_keys():
    public = Pair("xwing").public
    for data, text in (bytes(32), "blank memory"), (public[:64], "32 bytes, not 64"):
        with pytest.raises(InvalidKeyError, match=text):
            XWingPrivateKey.from_bytes(data)
    for data, text in (public[:-32], "1216 bytes, not 1184"), (b"\xff\xff" + public[2:], "3329"):
        with pytest.raises(InvalidKeyError, match=text):
            XWingPublicKey.from_bytes(data)
    weak = XWingPublicKey.from_bytes(public[:-32] + bytes(32))
    for use in weak.to_c_header, lambda: hpke_seal(weak, b""):
        with pytest.raises(InvalidKeyError, match="small order"):
            use()


@each_kem
def test_the_commands(tool, kem):
    pair = Pair(kem)
    Path("seed").write_bytes(pair.seed)
    Path("theirs").write_bytes(pair.seal("aes128_gcm", b"21.5 C", b"\1"))
    tool(f"keygen --scheme {SCHEMES[kem]} --from-bytes seed --out own")
    tool("pubkey own --out own.pub")
    tool("decrypt --hpke --info 01 --key own --out reading theirs")
    tool("encrypt --hpke --aead chacha20poly1305 --key own.pub --out ours reading")
    assert pair.open("chacha20_poly1305", Path("ours").read_bytes()) == b"21.5 C"
    tool("header own.pub --name gateway --out gateway.h")
    assert Path("gateway.h").read_text() == pair.ours.public_key.to_c_header("gateway")
    tool.fails("encrypt --key own.pub --out other reading", "without --hpke")
    tool.fails("encrypt --hpke --sender own --key own.pub --out other reading", "no authenticated")
    tool.fails("decrypt --hpke --key own --out other theirs", "authentication failed", status=1)


def test_decrypt_takes_the_largest_file_that_encrypt_writes():
    overhead = len(hpke_seal(XWingPrivateKey.generate().public_key, b""))
    assert limits.DATA_BYTES + overhead <= decrypt._MOST_BYTES
