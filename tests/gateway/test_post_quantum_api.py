"""ML-KEM, ML-DSA and HSS keys in Python, against other libraries and published vectors."""

import datetime
import io
import sys

import pyhsslms
import pytest
from asn1crypto.core import Null, OctetString
from cryptography import x509
from cryptography.hazmat.primitives import asymmetric, serialization
from cryptography.hazmat.primitives.asymmetric import ed25519
from dilithium_py import ml_dsa
from dilithium_py.ml_dsa import pkcs as dilithium_files
from kyber_py import ml_kem
from kyber_py.ml_kem import pkcs as kyber_files

from motecrypt import (
    FormatError,
    HssPublicKey,
    InvalidKeyError,
    MlDsaPrivateKey,
    MlDsaPublicKey,
    MlKemPrivateKey,
    MlKemPublicKey,
    MotecryptError,
    PassphraseError,
    PrivateKey,
    PublicKey,
    SignatureError,
)
from motecrypt.keys.asn1 import SeedOrExpandedKey
from motecrypt.keys.envelope import Envelope
from tests.pqsig.calls import flipped

KEMS, DSAS = ("ml-kem-512", "ml-kem-768", "ml-kem-1024"), ("ml-dsa-44", "ml-dsa-65")
KEM_SEED, DSA_SEED = bytes(range(64)), bytes(range(32))  # those of the RFCs' examples
KEM_512, DSA_44 = "2.16.840.1.101.3.4.4.1", "2.16.840.1.101.3.4.3.17"
HSS = "1.2.840.113549.1.9.16.3.17"
PEM, PKCS8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
SPKI = serialization.PublicFormat.SubjectPublicKeyInfo


def pure_python(scheme):
    return getattr(ml_kem if scheme in KEMS else ml_dsa, scheme.upper().replace("-", "_"))


def private_file(oid, form, value):
    key = SeedOrExpandedKey(name=form, value=value).dump()
    return Envelope(oid, b"", True, key).dump()


def both(oid, seed, expanded):
    return private_file(oid, "both", {"seed": seed, "expanded": expanded})


def test_the_examples_of_the_rfcs_follow_from_their_seeds():
    """Appendix C of RFC 9881 and of RFC 9935: the files' first lines, and the last of a key."""
    kem = MlKemPrivateKey.from_bytes("ml-kem-512", KEM_SEED)
    assert b"\nMFQCAQAwCwYJYIZIAWUDBAQBBEKAQAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZ\n" in kem.to_pem()
    assert b"FEZ3IzRLrdAA+NjFN8SPmY8FMHzr0e3guBw7xZoG\nWhttY7Js\n" in kem.public_key.to_pem()
    dsa = MlDsaPrivateKey.from_bytes("ml-dsa-44", DSA_SEED)
    assert b"\nMDQCAQAwCwYJYIZIAWUDBAMRBCKAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZ\n" in dsa.to_pem()


@pytest.mark.parametrize("scheme", KEMS)
def test_ml_kem_goes_both_ways_with_kyber_py(scheme):
    theirs, key = pure_python(scheme), MlKemPrivateKey.generate(scheme)
    public, expanded = theirs.key_derive(key.to_bytes())
    assert (key.public_key.to_bytes(), key.to_bytes(expanded=True)) == (public, expanded)
    assert key.public_key.to_der() == kyber_files.ek_to_der(theirs, public)
    secret, ciphertext = MlKemPublicKey.from_bytes(scheme, public).encapsulate()
    assert theirs.decaps(expanded, ciphertext) == secret != key.public_key.encapsulate()[0]
    secret, ciphertext = theirs.encaps(public)
    rejected = theirs.decaps(expanded, flipped(ciphertext, 5))
    files = {
        form: kyber_files.dk_to_der(theirs, expanded, key.to_bytes(), form)
        for form in ("seed", "expanded", "both")
    }
    for form, file in files.items():
        read = PrivateKey.parse(file)
        assert read.decapsulate(ciphertext) == secret
        assert read.decapsulate(flipped(ciphertext, 5)) == rejected
        assert read.to_der() == files["expanded" if form == "expanded" else "seed"]
        assert read.to_der(expanded=True) == files["expanded"]


@pytest.mark.parametrize("scheme", [*KEMS[1:], *DSAS])
def test_both_ways_with_cryptography(scheme):
    key = (MlKemPrivateKey if scheme in KEMS else MlDsaPrivateKey).generate(scheme)
    theirs = serialization.load_pem_private_key(key.to_pem(), None)
    public = serialization.load_pem_public_key(key.public_key.to_pem())
    assert key.to_pem() == theirs.private_bytes(PEM, PKCS8, serialization.NoEncryption())
    assert key.public_key.to_pem() == theirs.public_key().public_bytes(PEM, SPKI)
    protected = theirs.private_bytes(PEM, PKCS8, serialization.BestAvailableEncryption(b"word"))
    assert PrivateKey.parse(protected, "word") == key
    with pytest.raises(PassphraseError):
        PrivateKey.parse(protected)
    if scheme in KEMS:
        for (secret, ciphertext), owner in (
            (public.encapsulate(), key),
            (key.public_key.encapsulate(), theirs),
        ):
            assert owner.decapsulate(ciphertext) == secret
    else:
        public.verify(key.sign(io.BytesIO(b"text"), context=b"c"), b"text", b"c")
        key.public_key.verify(theirs.sign(b"text", b"c"), b"text", context=b"c")
    name, day = x509.Name.from_rfc4514_string("CN=mote"), datetime.datetime(2026, 1, 1)
    certificate = x509.CertificateBuilder(name, name, public, 1, day, day).sign(
        ed25519.Ed25519PrivateKey.generate(), None
    )
    assert PublicKey.parse(certificate.public_bytes(PEM)) == key.public_key
    if scheme in DSAS:
        request = x509.CertificateSigningRequestBuilder(name).sign(theirs, None)
        assert PublicKey.parse(request.public_bytes(PEM)) == key.public_key


@pytest.mark.parametrize("scheme", DSAS)
def test_ml_dsa_goes_both_ways_with_dilithium_py(scheme):
    theirs, message = pure_python(scheme), bytes(70_000)  # more than one piece
    public, expanded = theirs.key_derive(DSA_SEED)
    file = dilithium_files.sk_to_der(theirs, expanded, DSA_SEED, "both")
    key = MlDsaPrivateKey.parse(file)
    assert key.to_der() == dilithium_files.sk_to_der(theirs, expanded, DSA_SEED, "seed")
    assert key.public_key.to_der() == dilithium_files.pk_to_der(theirs, public)
    assert theirs.verify(public, message, key.sign(message, context=b"c"), b"c")
    signature, verify = theirs.sign(expanded, message, b"c"), key.public_key.verify
    verify(signature, io.BytesIO(message), context=b"c")
    for wrong, text, context in (
        (signature, message, b""),
        (signature, message[1:], b"c"),
        (flipped(signature, 99), message, b"c"),
    ):
        with pytest.raises(SignatureError):
            verify(wrong, io.BytesIO(text), context=context)
    for malformed, cause in (signature[1:], "bytes, not"), (signature[:-1] + b"\xff", "hints"):
        with pytest.raises(FormatError, match=cause):
            verify(malformed, message, context=b"c")
    for call in key.sign, lambda *given, context: verify(signature, *given, context=context):
        with pytest.raises(MotecryptError, match="at most 255 bytes"):
            call(b"", context=bytes(256))
    for at in (0, 32, 64, 128, 800, len(expanded) - 900, len(expanded) - 1):  # in each part
        with pytest.raises(InvalidKeyError, match="does not match its seed"):
            PrivateKey.parse(flipped(file, len(file) - len(expanded) + at))
    with pytest.raises(InvalidKeyError, match="is expanded and has no seed"):
        PrivateKey.parse(dilithium_files.sk_to_der(theirs, expanded, form="expanded"))


@pytest.mark.parametrize(("size", "bits"), [("32", 256), ("24", 192)])
def test_hss_verifies_what_pyhsslms_signs(size, bits):
    types = (
        getattr(pyhsslms, name) for name in (f"lms_sha256_m{size}_h5", f"lmots_sha256_n{size}_w2")
    )
    theirs, message = pyhsslms.HssPrivateKey(2, *types), bytes(70_000)
    data, signature = theirs.publicKey().serialize(), theirs.sign(message)
    key = HssPublicKey.from_bytes(data)
    assert (key.to_bytes(), key.security_bits) == (data, bits)
    start = f"30{len(data) + 18:02x} 300d 060b 2a864886f70d0109100311 03{len(data) + 1:02x} 00"
    assert key.to_der() == bytes.fromhex(start) + data
    assert PublicKey.parse(Envelope(HSS, b"", False, OctetString(data).dump()).dump()) == key
    key.verify(signature, io.BytesIO(message))
    with pytest.raises(SignatureError):
        key.verify(signature, message[1:])
    for malformed, cause in (signature[:-1], "none by this"), (flipped(signature, 3), "levels"):
        with pytest.raises(FormatError, match=cause):
            key.verify(malformed, message)


def test_a_bad_key_file_names_its_cause():
    key = MlKemPrivateKey.from_bytes("ml-kem-512", KEM_SEED)
    public, expanded = key.public_key.to_bytes(), key.to_bytes(expanded=True)
    seed_file = key._envelope()
    with_public = bytearray(key.to_der()[2:] + b"\x81\x82\x03\x21\0" + flipped(public, 790))
    hss = bytes.fromhex("00000001 00000005 00000003") + bytes(48)
    for file, cause in (
        (Envelope(KEM_512, b"", False, public[1:]).dump(), "has 800 bytes, not 799"),
        (Envelope(KEM_512, b"", False, b"\x01\x0d" + public[2:]).dump(), "3329 or more"),
        (Envelope(KEM_512, Null().dump(), False, public).dump(), "has parameters"),
        (Envelope(KEM_512, b"", True, KEM_SEED).dump(), "early draft"),
        (Envelope(KEM_512, b"", True, seed_file.key + b"\0").dump(), "malformed"),
        (b"\x30\x82" + len(with_public).to_bytes(2) + with_public, "public key in the file"),
        (private_file(KEM_512, "expanded", KEM_SEED), "early draft"),
        (private_file(KEM_512, "seed", KEM_SEED[1:]), "seed has 64 bytes, not 63"),
        (private_file(KEM_512, "seed", bytes(64)), "like blank memory"),
        (private_file(KEM_512, "expanded", expanded[1:]), "has 1632 bytes, not 1631"),
        (private_file(KEM_512, "expanded", flipped(expanded, 9)), "does not match its public"),
        (private_file(KEM_512, "expanded", flipped(expanded, 1570)), "its hash is wrong"),
        (both(KEM_512, KEM_SEED, flipped(expanded, 1631)), "does not match its seed"),
        (both(DSA_44, DSA_SEED, b""), "does not match its seed"),
        (private_file(DSA_44, "seed", b"\xff" * 32), "like blank memory"),
        (Envelope(DSA_44, b"", False, public).dump(), "has 1312 bytes, not 800"),
        (dilithium_files.pk_to_der(ml_dsa.ML_DSA_87, bytes(2592)), "kind ML-DSA-87 are not"),
        (Envelope(HSS, b"", True, hss).dump(), "private keys of the kind LMS are not"),
        (Envelope(HSS, b"", False, hss[4:]).dump(), "bare LMS"),
        (Envelope(HSS, b"", False, hss[:-1]).dump(), "59 bytes are no HSS"),
        (Envelope(HSS, b"", False, hss[:7] + b"\x0f" + hss[8:]).dump(), "SHAKE"),
    ):
        with pytest.raises(InvalidKeyError, match=cause):
            PublicKey.parse(file)


def test_anyone_can_sign_for_a_blank_ml_dsa_key():
    for blank in b"\0", b"\xff":
        key = MlDsaPublicKey.from_bytes("ml-dsa-44", blank * 1312)
        assert key.security_bits == 0
        with pytest.raises(InvalidKeyError, match="anyone can sign"):
            key.to_c_header()


def test_an_old_cryptography_is_told_of(monkeypatch):
    public = MlDsaPrivateKey.generate().public_key
    monkeypatch.delattr(asymmetric, "mldsa")
    monkeypatch.setitem(sys.modules, f"{asymmetric.__name__}.mldsa", None)
    with pytest.raises(MotecryptError, match="cryptography 48 or later"):
        MlDsaPrivateKey.generate()
    assert PublicKey.parse(public.to_pem()) == public
