"""The real algorithms on every input of curves with fewer than 600 points."""

import hashlib

import pytest
from ecdsa.rfc6979 import generate_k

from tests.host import builds
from tests.support.ec import Ec
from tests.support.exact import exact, sized
from tests.support.hostlib import CallError, status_names
from tests.support.marks import long
from tests.support.tiny_curve import TINY_CURVES, affine_points, multiples


@pytest.fixture(params=TINY_CURVES)
def ec(request, build):
    return Ec(builds.load(build), TINY_CURVES[request.param])


def test_every_multiple_of_the_generator(ec):
    for scalar in range(1, ec.curve.n):
        assert ec.export(ec.public_of(scalar)) == ec.encode(multiples(ec.curve)[scalar])


def test_every_multiple_of_every_point(ec):
    """Of a point and its opposite it takes one, since ECDH cannot tell them apart."""
    n, points, ops = ec.curve.n, multiples(ec.curve), ec.ops("ecdh")
    peers = {log: ec.public(points[log]) for log in range(1, n, 2)}
    out = exact(ec.curve.field_bytes)
    for scalar in range(1, n):
        key = ec.secret(scalar)
        for log, peer in peers.items():
            ec.library.check("mote_ecdh_with", *sized(out), None, ops, key, peer)
            assert int.from_bytes(out.raw) == points[scalar * log % n][0], (scalar, log)
        shared = ec.ecdh(scalar, peers[1], cofactor=True)
        assert int.from_bytes(shared) == points[scalar * ec.curve.h % n][0]


def test_every_compressed_point(ec):
    curve = ec.curve
    on_curve = {(x, y % 2): (x, y) for x, y in affine_points(curve.p, curve.a, curve.b)}
    for x in range(1 << curve.bits):
        for parity in (0, 1):
            packed, point = bytes([2 + parity]) + x.to_bytes(curve.field_bytes), (x, parity)
            if point in on_curve and on_curve[point] in multiples(curve):
                assert ec.export(ec.public(packed)) == ec.encode(on_curve[point])
                continue
            cause = "SUBGROUP" if point in on_curve or (x, 0) in on_curve else "POINT"
            with pytest.raises(CallError, match="RANGE" if x >= curve.p else cause):
                ec.public(packed)


def test_every_key_signs(ec, chance):
    """Here r or s can be 0, which must be an error and not a signature."""
    n = ec.curve.n
    for key in range(1, n):
        digest = chance.randbytes(1)
        k = generate_k(n, key, hashlib.sha256, digest)
        r = multiples(ec.curve)[k][0] % n
        s = (digest[0] + r * key) * pow(k, -1, n) % n
        if r and s:
            assert ec.sign_digest(key, digest) == ec.signature(r, s)
        else:
            with pytest.raises(CallError, match="NONCE"):
                ec.sign_digest(key, digest)


@pytest.mark.parametrize("digest", [long(0), 200])
def test_every_signature(ec, chance, digest):
    """A digest other than 0 leads to every pair of scalars."""
    if ec.good_verdict(bytes([digest])) != "OK":
        pytest.skip("a hardened build refuses this digest")
    n, points = ec.curve.n, multiples(ec.curve)
    key = chance.randrange(1, n)
    valid = {(points[k][0] % n, k) for k in range(1, n)}
    valid = {(r, (digest + r * key) * pow(k, -1, n) % n) for r, k in valid}
    verdicts, inputs = exact(1 << 16), (ec.public(points[key]), bytes([digest]))
    ec.library.probe_every_signature(verdicts, ec.ops("verify"), *inputs)
    assert {status_names()[code] for code in set(verdicts.raw)} == {"OK", "SIGNATURE"}
    accepted = {divmod(index, 256) for index, code in enumerate(verdicts.raw) if code == 0}
    assert accepted == {pair for pair in valid if 0 not in pair}
