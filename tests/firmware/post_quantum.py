"""Images with our records for HSS and ML-DSA. imgtool writes all the rest."""

import hashlib
import random
from functools import cache

import pyhsslms
from cryptography.hazmat.primitives.asymmetric import mldsa

from motecrypt.lab.reference.lms import hss_signed
from motecrypt.lab.reference.mldsa import mldsa_signed
from tests.support import imgtool

KINDS = ("hss", "ml-dsa-44", "ml-dsa-65")
KEY_HASH, HSS, MLDSA = 0x01, 0xE0, 0xE1


@cache
def _private_key(kind, seed):
    if kind == "hss":
        return pyhsslms.HssPrivateKey(2, pyhsslms.lms_sha256_m32_h5, pyhsslms.lmots_sha256_n32_w2)
    return getattr(mldsa, f"MLDSA{kind[-2:]}PrivateKey").from_seed_bytes(bytes([seed]) * 32)


def by_a_library(kind, digest, seed=0):
    """The public key, and its signature."""
    key = _private_key(kind, seed)
    public = key.publicKey().serialize() if kind == "hss" else key.public_key().public_bytes_raw()
    return public, key.sign(digest)


def from_a_seed(kind, digest, seed=0):
    """The same in every run."""
    if kind == "hss":
        return hss_signed(random.Random(seed), digest, [(10, 4)])
    return mldsa_signed(random.Random(seed), kind, digest)


def signed(kind, unsigned, signer=by_a_library, seed=0, hash=hashlib.sha256):
    """The public key, and the image with its two records appended."""
    covered, records = imgtool.split(unsigned)
    key, signature = signer(kind, hash(covered).digest(), seed)
    records += [(KEY_HASH, hash(key).digest()), (HSS if kind == "hss" else MLDSA, signature)]
    return key, covered + imgtool.area(records)


@cache
def sample(kind):
    return signed(kind, imgtool.sign(None, bytes(150)), from_a_seed)


def key_header(kind, key):
    """vendor_key.h for examples/bootloader."""
    choice = "vendor_hss" if kind == "hss" else f"vendor_mldsa mote_{kind.replace('-', '')}"
    array = f"static const uint8_t vendor_public[] MOTE_FLASH = {{{str(list(key))[1:-1]}}};"
    return f"#define {choice}\n{array}\n"


def images_in_flash():
    """C for tests/matrix/tour/firmware_post_quantum.def: each key, and its image behind it."""
    lines = ['#include "motecrypt/core/placement.h"']
    for name, kind in (("hss", "hss"), ("mldsa", "ml-dsa-44")):
        numbers = str(list(b"".join(sample(kind))))[1:-1]
        lines += [f"const uint8_t {name}_key_and_image[] MOTE_FLASH = {{{numbers}}};"]
    return "\n".join([*lines, ""])
