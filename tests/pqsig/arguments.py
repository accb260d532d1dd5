"""The values of tests/arguments' examples for LMS and ML-DSA."""

import random
from functools import cache

import cbor2

from motecrypt.lab.reference.lms import hss_signed, lms_signed
from motecrypt.lab.reference.mldsa import mldsa_signed
from tests.arguments.scene import TEXT
from tests.firmware.post_quantum import sample


@cache
def _signed(kind):
    if kind == "lms":
        return lms_signed(random.Random(0), TEXT, 5, 2, 24)
    if kind == "hss":
        return hss_signed(random.Random(0), TEXT, [(5, 2), (5, 2)], 24)
    return mldsa_signed(random.Random(0), kind, TEXT, TEXT)


def _in_ram(scene, data):
    return scene.structure("mote_source", context=scene.buffer(data), length=len(data))


def signed_sources(kind):
    """The key is in RAM, and the signature behind a callback."""
    return {
        "key": lambda scene: _in_ram(scene, _signed(kind)[0]),
        "signature": lambda scene: scene.source(_signed(kind)[1]),
    }


def signed_image(kind):
    return {
        "key": lambda scene: _in_ram(scene, sample(kind)[0]),
        "slot": lambda scene: scene.slot(sample(kind)[1]),
    }


@cache
def cose_message():
    """An HSS key, and its COSE_Sign1."""
    header = cbor2.dumps({1: -46})
    signed = cbor2.dumps(["Signature1", header, b"", TEXT])
    key, signature = hss_signed(random.Random(0), signed, [(5, 4)], 24)
    return key, cbor2.dumps([header, {}, TEXT, signature])


def signed_cose():
    key, message = cose_message()
    return {"key": lambda scene: _in_ram(scene, key), "cose": lambda scene: scene.parsed(message)}
