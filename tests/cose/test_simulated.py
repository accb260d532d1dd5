"""COSE_Sign1 on simulated boards. The bench's own tests take ES256 and EdDSA to every core."""

import hashlib
from pathlib import Path

import cbor2
import ecdsa
import pytest

from motecrypt.lab.bench import bench
from motecrypt.lab.boards import find_board
from motecrypt.lab.subjects.curve import any_curve_subject
from motecrypt.lab.target import Target
from tests.support.mote import link


@pytest.mark.parametrize("curve", ["secp256r1", "ed25519"])
def test_the_micaz_signs_and_verifies(curve):
    target, names = Target(find_board("micaz"), "fast"), ["cose-sign", "cose-verify"]
    report = bench(target, any_curve_subject(curve), names, samples=1).to_json()
    assert list(report["ops"]) == names
    assert report["ram_bytes"] <= 1_600


@pytest.mark.sweep
@pytest.mark.parametrize("board", ["mega2560", "nrf52840"])
def test_es384_in_a_wide_build(board):
    secret = bytes(range(1, 49))
    header, key = cbor2.dumps({1: -35}), ecdsa.SigningKey.from_string(secret, ecdsa.NIST384p)
    signed = cbor2.dumps(["Signature1", header, b"", secret[:4]])
    signature = key.sign_deterministic(signed, hashlib.sha384)
    expected = cbor2.dumps(cbor2.CBORTag(18, [header, {}, secret[:4], signature]))
    sources = [Path(__file__).with_name("es384.c")]
    mote = link(board, "sign_and_verify", sources=sources, max_bits=384, hash_max_bytes=48)
    out = mote.out(len(expected))
    assert mote.run("sign_and_verify", out, len(expected), secret, returns=1).value == 0
    assert out.data == expected
