"""Every multiplication against Python integers, on the scalars and points where formulas break."""

import random

import pytest

from codegen.endomorphism import cube_roots, split_constants
from tests.host import builds
from tests.support.ec import COMPRESSED, Ec
from tests.support.hostlib import CallError


def edge_scalars(order):
    top = 1 << order.bit_length() - 1
    near = [1, 2, 3, order // 2, order // 2 + 1, top - 1, top, top + 1]
    return [*near, order - 3, order - 2, order - 1, random.Random(order).randrange(1, order)]


def test_fixed_and_variable_base(ec):
    curve = ec.curve
    peer = ec.public(curve.multiply(7, curve.generator))
    for scalar in edge_scalars(curve.n):
        point = curve.multiply(scalar, curve.generator)
        assert ec.export(ec.public_of(scalar)) == ec.encode(point)
        assert int.from_bytes(ec.ecdh(scalar, peer)) == curve.multiply(7, point)[0]


def test_scalars_that_strain_the_endomorphism():
    """Short ones meet equal points in the last addition, and those near the shift have the longest
    halves."""
    ec = Ec(builds.load("limb8"), "secp256k1")
    curve, n = ec.curve, ec.curve.n
    root, shift = cube_roots(curve)[0], split_constants(curve)[2]
    short = [a + b * root for a in range(-4, 5) for b in range(-4, 5) if a or b]
    nearby = [shift + a + b * root for a in (-1, 0, 1) for b in (-1, 0, 1)]
    peer = ec.public(curve.generator)
    for scalar in (value % n for value in short + nearby):
        x = curve.multiply(scalar, curve.generator)[0]
        assert int.from_bytes(ec.ecdh(scalar, peer)) == x
        for first in (0, 1):  # `harden` refuses the digest that the 0 needs
            r = curve.multiply((first + scalar) % n or 1, curve.generator)[0] % n
            s = r * pow(scalar, -1, n) % n
            digest = (first * s).to_bytes(curve.order_bytes)
            verdict = ec.good_verdict(digest) if (first + scalar) % n else "SIGNATURE"
            assert ec.verify_digest(peer, digest, ec.signature(r, s)) == verdict


def test_decompression(ec):
    curve = ec.curve
    for scalar in range(1, 7):
        x, y = curve.multiply(scalar, curve.generator)
        packed = bytes([2 + y % 2]) + x.to_bytes(curve.field_bytes)
        assert ec.export(ec.public(packed)) == ec.encode((x, y))
        assert ec.export(ec.public((x, y)), COMPRESSED) == packed


def test_a_peer_whose_x_is_zero(library):
    for name in ("secp128r1", "secp160r1", "secp192r1", "secp256r1"):
        ec = Ec(library, name)
        point = 0, pow(ec.curve.b, (ec.curve.p + 1) // 4, ec.curve.p)
        for scalar in edge_scalars(ec.curve.n):
            shared = ec.ecdh(scalar, ec.public(point))
            assert int.from_bytes(shared) == ec.curve.multiply(scalar, point)[0]


def test_double_base_through_equal_and_opposite_points(ec):
    """Picks the two scalars first, and makes the signature that leads verification to them."""
    curve, n = ec.curve, ec.curve.n
    shift = -n.bit_length() % 8
    for key, first, second in [(1, 1, 1), (1, 0, 5), (n - 1, 2, 1), (2, n - 1, n - 1), (1, 3, 3)]:
        r = curve.multiply((first + second * key) % n, curve.generator)[0] % n
        s = r * pow(second, -1, n) % n
        digest = (first * s % n << shift).to_bytes(curve.order_bytes)
        public = ec.public(curve.multiply(key, curve.generator))
        signature = ec.signature(r, s)
        assert ec.verify_digest(public, digest, signature) == ec.good_verdict(digest)
        at_infinity = (-r * key % n << shift).to_bytes(curve.order_bytes)
        assert ec.verify_digest(public, at_infinity, signature) == "SIGNATURE"


def test_an_x_beyond_the_order_is_reduced(ec):
    """Recovers the key under which R has such an x, or one that would match only mod p."""
    curve, n = ec.curve, ec.curve.n
    start = n + 1 if n < curve.p else 1
    for x in range(start, start + 100):
        try:
            encoded = ec.export(ec.public(b"\x02" + x.to_bytes(curve.field_bytes)))
        except CallError:
            continue
        point = x, int.from_bytes(encoded[-curve.field_bytes :])
        less_generator = curve.add(point, curve.multiply(n - 1, curve.generator))
        for r, verdict in ((x % n, "OK"), ((x + curve.p) % n, "SIGNATURE")):
            key = ec.public(curve.multiply(pow(r, -1, n), less_generator))
            assert ec.verify_digest(key, b"\1", ec.signature(r, 1)) == verdict
        return
    pytest.fail("no such point")
