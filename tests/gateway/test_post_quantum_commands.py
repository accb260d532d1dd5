"""The key commands with ML-KEM, ML-DSA and HSS keys."""

import hashlib
import io
import json
import random
from pathlib import Path

import pyhsslms
import pytest
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from intelhex import IntelHex
from kyber_py.ml_kem import ML_KEM_512

from motecrypt import HssPublicKey, MlDsaPrivateKey, MlKemPrivateKey
from motecrypt.lab.reference.lms import hss_signed
from tests.gateway.test_headers import on_the_host, program
from tests.pqsig.calls import flipped
from tests.support import hostlib, imgtool
from tests.support.compiler import source_file
from tests.support.marks import sweep
from tests.support.mote import link
from tests.support.vectors import vector_json

GOOD = b"The signature is good.\n"
SAMPLE = Path(__file__).parent / "samples" / "post_quantum_header_v1.txt"
SAMPLE_SEED = bytes(range(64))
SAMPLE_SIGNER = MlDsaPrivateKey.from_bytes("ml-dsa-44", SAMPLE_SEED[:32])
SAMPLE_HSS, SAMPLE_SIGNATURE = hss_signed(random.Random(0), b"firmware", [(5, 2)], 24)
USE = """
mote_status decapsulate(uint8_t *out, const uint8_t *bytes, size_t length) {
    mote_source key = MOTE_SOURCE_IN_FLASH(node_secret, sizeof node_secret);
    mote_source ciphertext = MOTE_SOURCE_IN_RAM(bytes, length);
    return mote_mlkem_decapsulate(out, 32, NULL, &node_mlkem, &key, &ciphertext);
}
#ifdef vendor_hss
mote_status verify(const uint8_t *bytes, size_t length) {
    mote_source key = MOTE_SOURCE_IN_FLASH(vendor_public, sizeof vendor_public);
    mote_source signature = MOTE_SOURCE_IN_RAM(bytes, length);
    return mote_hss_verify(&key, &mote_sha256, "firmware", 8, &signature);
}
mote_status verify_mldsa(const uint8_t *bytes, size_t length) {
    mote_source key = MOTE_SOURCE_IN_FLASH(signer_public, sizeof signer_public);
    mote_source signature = MOTE_SOURCE_IN_RAM(bytes, length);
    return mote_mldsa_verify(&signer_mldsa, &key, "firmware", 8, NULL, 0, &signature);
}
#endif
"""


def read(name):
    return Path(name).read_bytes()


@pytest.fixture
def hss(tool):
    """A signer of pyhsslms, with its files `lms.prv` and `lms.pub`, and its key as `hss`."""
    types = {"lms_type": pyhsslms.lms_sha256_m32_h5, "lmots_type": pyhsslms.lmots_sha256_n32_w2}
    signer = pyhsslms.HssLmsPrivateKey.genkey("lms", levels=1, **types)
    tool("pubkey lms.pub --from-bytes raw --scheme lms --out hss")
    return signer


@pytest.fixture
def _keys(tool):
    tool("keygen --scheme ml-kem-768 --out kem")
    tool("keygen --scheme ml-dsa-44 --out dsa")


@pytest.mark.usefixtures("_keys")
@pytest.mark.parametrize("text", ["", "--hex", "--base64"])
def test_a_secret_is_encapsulated(tool, text):
    tool("pubkey kem --out kem.pub")
    tool("keygen --from-key kem --expanded --der --out long")
    assert len(read("long")) > 2400
    secret = tool(f"encapsulate --key kem.pub --out ct {text}")
    assert tool(f"decapsulate --key kem ct {text}") == secret
    assert tool(f"decapsulate --key long ct {text}") == secret
    if text:
        tool.fails("decapsulate --key kem ct", f"try `motecrypt decapsulate --key KEY {text} ct`")
    else:
        theirs = load_pem_private_key(read("kem"), None)
        assert secret.decode() == f"{theirs.decapsulate(read('ct')).hex()}\n"


@pytest.mark.usefixtures("_keys")
def test_ml_dsa_signs_with_a_context(tool):
    tool("sign --key dsa --context 0a0b --out sig message")
    theirs = load_pem_private_key(read("dsa"), None)
    theirs.public_key().verify(read("sig"), read("message"), b"\x0a\x0b")
    Path("sig").write_text(theirs.sign(read("message"), b"\x0c").hex())
    assert tool("verify --key dsa --context 0c --hash none --hex --sig sig message") == GOOD
    tool.fails("verify --key dsa --hex --sig sig message", "message and context", 1)
    tool.fails("verify --key dsa --context 0c --sig sig message", "would verify with --hex")


def test_hss_verifies_a_file(tool, hss):
    hss.signFile("message")
    assert tool("verify --key hss --sig message.sig message") == GOOD
    assert tool("pubkey hss --to-hex raw").decode() == f"{read('lms.pub').hex()}\n"
    tool.fails("verify --key hss --sig message.sig pub", "the signature is wrong", 1)
    tool.fails("verify --key hss --context 00 --sig message.sig message", "--context does not")
    Path("sig").write_text(read("message.sig").hex())
    tool.fails("verify --key hss --sig sig message", "would verify with --hex")
    facts = {"algorithm": "HSS", "scheme": "lms", "levels": 1, "height": 5, "w": 2}
    assert facts.items() <= json.loads(tool("describe hss --json")).items()


def test_the_cose_working_group_s_example(tool):
    example = vector_json("cose/hsssig-sig-01.json")
    Path("bare").write_text(example["input"]["sign0"]["key"]["public"])
    tool("pubkey bare --from-hex raw --scheme lms --out hss")
    message = bytes.fromhex(example["output"]["cbor"])
    Path("signed").write_bytes(message)
    assert tool("verify --key hss --format cose --out - signed") == b"This is the content."
    tool.fails("verify --key pub --format cose signed", "is signed with HSS", 1)
    Path("signed").write_bytes(message.replace(b"content", b"Content"))
    tool.fails("verify --key hss --format cose signed", "the signature is wrong", 1)
    Path("signed").write_bytes(flipped(message, len(message) - 2509))
    tool.fails("verify --key hss --format cose signed", "do not suit this HSS key")


@pytest.mark.usefixtures("_keys")
def test_each_misuse_names_its_cause(tool):
    Path("short").write_text("00" * 40)
    for line, cause in {
        "keygen --scheme lms --out out": "ml-dsa-and-lms.md names tools",
        "keygen --scheme ml-dsa-87 --out out": "ml-dsa-87 is not supported",
        "keygen --scheme mlkem768 --out out": "did you mean ml-kem-768?",
        "keygen --curve ml-kem-768 --out out": "name it with --scheme",
        "keygen --scheme ml-kem-768 --rsa 2048 --out out": "--scheme does not go with --rsa",
        "keygen --scheme ml-dsa-44 --expanded --out out": "--expanded does not apply",
        "keygen --scheme ml-kem-768 --jwk --out out": "no form as a JSON Web Key",
        "keygen --scheme ml-kem-768 --from-bytes short --out out": "64 bytes as a seed",
        "pubkey kem --scheme ml-kem-768": "goes together with",
        "pubkey kem --to-hex compressed": "is raw, not compressed",
        "header kem --expanded": "--expanded needs --private",
        "header dsa --private": "cannot be written as a C header",
        "encapsulate --key kem --out -": "standard output gets the secret",
        "encapsulate --key pub --out out": "(secp256r1) cannot encapsulate",
        "decapsulate --key dsa message": "(ML-DSA-44) cannot decapsulate",
        "decapsulate --key kem message": "message: an ML-KEM-768 ciphertext has 1088 bytes, not 17",
        "sign --key kem --out out message": "(ML-KEM-768) cannot sign",
        "sign --key dsa --hash sha256 --out out message": "--hash does not apply",
        "sign --key dsa --digest --out out message": "--digest does not apply",
        "sign --key dsa --format cose --out out message": "or HSS to verify",
    }.items():
        tool.fails(line, cause)


@pytest.mark.usefixtures("_keys")
def test_describe_gives_commands_that_take_bare_bytes(tool, hss):
    hss.signFile("message")
    tool("sign --key dsa --out sig message")
    tool("encapsulate --key kem --out ct")
    for name in "kem", "dsa":
        tool(f"pubkey {name} --to-hex raw --out {name}.hex")
    Path("long").write_bytes(MlKemPrivateKey.load("kem").to_bytes(expanded=True))
    for file, (kind, scheme, key) in {
        "kem.hex": ("public key", "ml-kem-768", "kem"),
        "dsa.hex": ("public key", "ml-dsa-44", "dsa"),
        "lms.pub": ("public key", "lms", "hss"),
        "long": ("private key", "ml-kem-768", "kem"),
        "ct": ("ML-KEM ciphertext", "ml-kem-768", "kem"),
        "sig": ("ML-DSA signature", "ml-dsa-44", "dsa"),
        "message.sig": ("HSS signature", "lms", "hss"),
    }.items():
        (found,) = json.loads(tool(f"describe {file} --json"))["candidates"]
        assert (found["kind"], found["fits"]) == (kind, [scheme])
        (line,) = found["commands"]
        printed = tool(line.replace("KEY", key).replace("MESSAGE", "message").split(" ", 1)[1])
        assert kind != "public key" or printed == tool(f"pubkey {key}")
    assert tool("pubkey long.pem") == tool("pubkey kem")


@pytest.mark.usefixtures("_keys", "hss")
def test_no_output_replaces_a_key(tool):
    tool("keygen --from-key kem --expanded --der --out long")
    tool("header kem --private --out kem.h")
    for name in "kem", "dsa", "hss", "long", "kem.h", "lms.pub":
        tool.fails(f"sign --key key --out {name} message", "holds a key")
    tool.fails("sign --key key --out lms.prv message", "holds the state of an LMS signer")
    tool.fails("pubkey kem.h", "the file is a C header")


def test_the_header_s_format_has_not_changed():
    node = MlKemPrivateKey.from_bytes("ml-kem-512", SAMPLE_SEED).to_c_header("node")
    vendor = HssPublicKey.from_bytes(SAMPLE_HSS).to_c_header("vendor")
    signer = SAMPLE_SIGNER.public_key.to_c_header("signer")
    assert node + vendor + signer == SAMPLE.read_text()


def including(header):
    return program(f'#include "{source_file(header)}"\n', "", USE)


def sample_ciphertext():
    return ML_KEM_512.encaps(ML_KEM_512.key_derive(SAMPLE_SEED)[0])


@pytest.mark.compat
def test_the_sample_header_works():
    library = on_the_host(including(SAMPLE.read_text()))
    (secret, ciphertext), out = sample_ciphertext(), hostlib.new_object()
    assert library.decapsulate(out, ciphertext, len(ciphertext)) == "OK"
    assert out.raw[:32] == secret
    assert library.verify(SAMPLE_SIGNATURE, len(SAMPLE_SIGNATURE)) == "OK"
    assert library.verify_mldsa(SAMPLE_SIGNER.sign(b"firmware"), 2420) == "OK"


@sweep
@pytest.mark.parametrize("form", ["", "--expanded"])
def test_a_key_stays_in_the_flash_of_an_avr(tool, form):
    MlKemPrivateKey.from_bytes("ml-kem-512", SAMPLE_SEED).save("kem")
    source = including(tool(f"header kem --name node --private {form}").decode())
    mote, (secret, ciphertext) = link("micaz", "decapsulate", sources=[source]), sample_ciphertext()
    out = mote.out(32)
    assert (mote.run("decapsulate", out, ciphertext, 768).value, out.data) == (0, secret)
    assert mote.image.total_ram_bytes < 32


def unsigned(options="", key=None, **more):
    Path("image").write_bytes(imgtool.sign(key, bytes(150), options, **more))
    return read("image")


@pytest.mark.usefixtures("_keys")
@pytest.mark.parametrize(
    ("hash", "options", "first"),
    [("sha256", "", None), ("sha384", "", "ecdsa-p384"), ("sha512", "--sha 512", "ed25519")],
)
def test_an_image_is_signed_with_ml_dsa(tool, hash, options, first):
    covered, records = imgtool.split(unsigned(options, first and imgtool.key_of(first)))
    tool("image --key dsa --out signed image")
    public = load_pem_private_key(read("dsa"), None).public_key()
    signature = imgtool.split(read("signed"))[1][-1][1]
    public.verify(signature, hashlib.new(hash, covered).digest())
    records += [(0x01, hashlib.new(hash, public.public_bytes_raw()).digest()), (0xE1, signature)]
    assert read("signed") == covered + imgtool.area(records)
    facts = json.loads(tool("image --key dsa signed --json"))
    assert (facts["scheme"], facts["hash"]) == ("ml-dsa", hash)
    if first:
        Path("first").write_bytes(imgtool.spki(imgtool.key_of(first)))
        assert b"good" in tool("image --key first signed")
    tool.fails("image --key dsa image", "no signature under this key", 1)
    tool.fails("image --key dsa --out again signed", "already has a signature")
    Path("signed").write_bytes(flipped(read("signed"), len(read("signed")) - 200))
    tool.fails("image --key dsa signed", "signature is wrong", 1)


def test_an_image_gets_a_signature_from_elsewhere(tool, hss):
    unsigned("-x 0x1fff0", suffix="hex")
    tool("image --key hss --digest-out digest image")
    hss.signFile("digest")
    tool("image --key hss --sig digest.sig --out signed image")
    assert b"good: hss with sha256" in tool("image --key hss signed")
    records = IntelHex(io.StringIO(read("signed").decode()))
    covered, added = imgtool.split(records.tobinstr())
    assert (records.minaddr(), added[-1]) == (0x1FFF0, (0xE0, read("digest.sig")))
    assert read("digest") == hashlib.sha256(covered).digest()
    hss.signFile("message")
    adding = "image --key hss --out out image --sig"
    tool.fails(f"{adding} message.sig", "message.sig: the signature is not this key's", 1)
    tool.fails(f"{adding} digest", "digest: the signature is malformed")


@pytest.mark.usefixtures("hss")
def test_no_digest_is_given_of_an_image_that_cannot_take_a_signature(tool):
    good = unsigned()
    for image, cause, status in (
        (b"", "no image of imgtool's", 2),
        (good[:20], "the file ends", 2),
        (good[:-1], "the file ends", 2),
        (flipped(good, len(good) - 40), "malformed", 2),
        (good[:-36] + b"\x99" + good[-35:], "has no record of its hash", 2),
        (flipped(good, 99), "does not match its own hash", 1),
        (good + b"\xff" * 9, "9 bytes follow the image", 2),
        (unsigned("--sha 512"), "HSS needs imgtool's sha256", 2),
    ):
        Path("image").write_bytes(image)
        tool.fails("image --key hss --digest-out digest image", cause, status)
    tool.fails("image --key key --out out image", "key: only signatures by HSS and ML-DSA")
    tool.fails("image --key hss --out out image", "a private key is needed")
    tool.fails("image --key hss --sig message image", "--sig needs --out")
