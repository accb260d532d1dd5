"""The self-tests' known answers. None comes from the C library.

On secp256r1 the key and the signature are those of RFC 6979, A.2.5. The other curves take that key
modulo their order, and tests/selftest compares their answers with OpenSSL's. X25519's key
is Alice's of RFC 7748, 6.1, and Ed25519's is that of RFC 8032's second test.
"""

import hashlib

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import AESCCM, AESGCM, ChaCha20Poly1305

from codegen.c_text import byte_rows, header, source
from motecrypt.curves.catalog import Curve, all_curves
from motecrypt.curves.dh_groups import DH_GROUPS, DhGroup
from motecrypt.lab import reference
from motecrypt.lab.rsa_keys import seeded_key

FOLDER = "src/motecrypt/scheme/selftest/gen"
KEY = 0xC9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721
X25519_KEY = bytes.fromhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
ED25519_SEED = bytes.fromhex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb")
MESSAGE = b"sample"
DIGEST = hashlib.sha256(MESSAGE).digest()
DEFAULT_CURVES = (
    "secp256r1",
    "sect233k1",
    "secp224r1",
    "secp192r1",
    "sect163k1",
    "secp160r1",
    "secp128r1",
)


def curve_answers(curve: Curve) -> dict[str, bytes]:
    key = KEY % curve.n
    point = reference.multiple(curve, key)
    return {
        "secret": key.to_bytes(curve.order_bytes),
        "point": reference.uncompressed(curve, point),
        "shared": reference.shared_secret(curve, key, point),
        "signature": reference.ecdsa_sign(curve, key, DIGEST),
    }


def _structure(declaration: str, members: dict[str, bytes]) -> list[str]:
    lines = [f"const {declaration} MOTE_FLASH = {{"]
    for member, data in members.items():
        lines += [f"    .{member} = {{", *byte_rows(data), "    },"]
    return [*lines, "};"]


def _curve(curve: Curve) -> list[str]:
    name = f"MOTE_PASTE(mote_{curve.name}, _answers)"
    return _structure(f"mote_curve_answers {name}", curve_answers(curve))


def _c25519() -> list[str]:
    agreeing = X25519PrivateKey.from_private_bytes(X25519_KEY)
    signing, message = Ed25519PrivateKey.from_private_bytes(ED25519_SEED), b"r"
    x25519 = {
        "secret": X25519_KEY,
        "point": agreeing.public_key().public_bytes_raw(),
        "shared": agreeing.exchange(agreeing.public_key()),
    }
    ed25519 = {
        "seed": ED25519_SEED,
        "point": signing.public_key().public_bytes_raw(),
        "message": message,
        "signature": signing.sign(message),
    }
    return [
        *_structure("mote_x25519_answers mote_answers_x25519", x25519),
        *_structure("mote_ed25519_answers mote_answers_ed25519", ed25519),
    ]


def _group(group: DhGroup) -> list[str]:
    name, exponent = f"mote_{group.name}", int.from_bytes(DIGEST[: group.secret_bytes])
    shared = pow(group.g, exponent * exponent, group.p).to_bytes(group.bits // 8)
    return [
        f"static const uint8_t {group.name}_shared[] MOTE_FLASH = {{",
        *byte_rows(shared),
        "};",
        f"const mote_dh_answers MOTE_PASTE({name}, _answers) MOTE_FLASH = {{",
        f"    MOTE_DH_OPS(&{name}), {group.name}_shared}};",
    ]


def _arrays() -> dict[str, bytes]:
    two_blocks = b"".join(bytes(range(first, first + 4)) for first in b"abcdefghijklmn")
    wide_blocks = b"".join(bytes(range(first, first + 8)) for first in b"abcdefghijklmn")
    nonce, rsa_key = bytes.fromhex("00000003020100a0a1a2a3a4a5"), seeded_key(1024, 0)
    ccm = AESCCM(bytes(range(0xC0, 0xD0)), tag_length=8)
    run = bytes(range(70))
    return {
        "digest": DIGEST,
        "sha1": hashlib.sha1(two_blocks).digest(),
        "sha256": hashlib.sha256(two_blocks).digest(),
        "sha384": hashlib.sha384(wide_blocks).digest(),
        "sha512": hashlib.sha512(wide_blocks).digest(),
        "sha3": hashlib.sha3_256(hashlib.shake_128(bytes(range(168))).digest(168)).digest(),
        "ccm": ccm.encrypt(nonce, bytes(range(8, 31)), bytes(range(8))),
        "gcm": AESGCM(run[:16]).encrypt(run[:12], run, run[:5])[-16:],
        "chacha20_poly1305": ChaCha20Poly1305(run[:32]).encrypt(run[:12], run, run[:5])[-16:],
        "rsa_modulus": rsa_key.public_key().public_numbers().n.to_bytes(128),
        "rsa_signature": rsa_key.sign(MESSAGE, padding.PKCS1v15(), hashes.SHA256()),
    }


def generate() -> dict[str, str]:
    lines, names = ['#include "motecrypt/scheme/selftest/selftest_answers.h"', ""], []
    for name, data in _arrays().items():
        lines += [f"const uint8_t mote_answer_{name}[] MOTE_FLASH = {{", *byte_rows(data), "};"]
    lines += _c25519()
    for group in DH_GROUPS.values():
        lines += _group(group)
        names += [f"extern const mote_dh_answers MOTE_PASTE(mote_{group.name}, _answers);"]
    for name, curve in all_curves().items():
        fits = f"#if MOTE_MAX_BITS >= {curve.bits}"
        lines += [fits, *_curve(curve), "#endif"]
        names += [fits, f"extern const mote_curve_answers MOTE_PASTE(mote_{name}, _answers);"]
        names += ["#endif"]
    for index, name in enumerate(DEFAULT_CURVES):
        names += [f"#{'el' if index else ''}if MOTE_MAX_BITS >= {all_curves()[name].bits}"]
        names += [f"#define MOTE_SELFTEST_CURVE mote_{name}"]
    guard = "MOTE_SELFTEST_GEN_LAYOUT_H"
    return {
        f"{FOLDER}/selftest_answers.c": source(__name__, lines),
        f"{FOLDER}/selftest_gen_layout.h": header(__name__, guard, [*names, "#endif"]),
    }
