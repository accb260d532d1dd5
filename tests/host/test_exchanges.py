"""Exchanges in both directions with OpenSSL and python-ecdsa."""

import hashlib
from functools import cache

import ecdsa
import pytest
from ecdsa.ellipticcurve import CurveFp, PointJacobi
from ecdsa.util import sigencode_string_canonize

from tests.support import openssl
from tests.support.ec import COMPRESSED
from tests.support.exact import exact, sized
from tests.support.hostlib import rng_from, seeded_rng


@cache
def their_curve(curve):
    """python-ecdsa names only some of our curves. OpenSSL vouches for the parameters."""
    equation = CurveFp(curve.p, curve.a, curve.b, curve.h)
    generator = PointJacobi(equation, curve.gx, curve.gy, 1, curve.n, generator=True)
    return ecdsa.curves.Curve(curve.name, equation, generator, None)


def their_key(ec, scalar):
    return ecdsa.SigningKey.from_secret_exponent(scalar, their_curve(ec.curve))


def test_keys_and_ecdh(ec, chance):
    name = ec.curve.name
    ours, encoded = ec.keygen(seeded_rng(chance.random()))
    assert encoded == openssl.public_point(name, ours)
    theirs = chance.randrange(1, ec.curve.n)
    peer = ec.public(openssl.public_point(name, theirs, compressed=True))
    for cofactor in (False, True):
        assert ec.ecdh(ours, peer, cofactor) == openssl.derive(name, theirs, encoded, cofactor)

    agreement = ecdsa.ECDH(private_key=their_key(ec, theirs))
    agreement.load_received_public_key_bytes(ec.export(ec.public(encoded), COMPRESSED))
    assert ec.ecdh(ours, peer) == agreement.generate_sharedsecret_bytes()


def test_signatures_with_openssl(ec, chance, hash_name):
    name, scalar, message = ec.curve.name, chance.randrange(1, ec.curve.n), chance.randbytes(70)
    public = ec.public_of(scalar)
    ours = ec.to_der(ec.sign(scalar, message, hash_name, seeded_rng(1)))
    assert openssl.verify(name, ec.export(public), message, ours, hash_name)
    theirs = ec.from_der(openssl.sign(name, scalar, message, hash_name))
    assert ec.verify(public, message, theirs, hash_name) == "OK"
    assert ec.verify(public, message + b"!", theirs, hash_name) == "SIGNATURE"


def test_signatures_equal_those_of_python_ecdsa(ec, chance, hash_name):
    """With a generator, its 32 bytes are the additional data of RFC 6979, 3.6."""
    function = getattr(hashlib, hash_name)
    for scalar in (1, ec.curve.n - 1, chance.randrange(1, ec.curve.n)):
        key, message, extra = their_key(ec, scalar), chance.randbytes(9), chance.randbytes(32)
        assert ec.sign(scalar, message, hash_name) == key.sign_deterministic(message, function)
        hedged = ec.sign(scalar, message, hash_name, rng_from({32: extra}.get))
        assert hedged == key.sign_deterministic(message, function, extra_entropy=extra)


def test_digests_of_any_length(ec, chance):
    scalar, width = chance.randrange(1, ec.curve.n), ec.curve.order_bytes
    key, public = their_key(ec, scalar), ec.public_of(scalar)
    digests = [chance.randbytes(size) for size in (1, width - 1, width, width + 1, 64)]
    for digest in [*digests, bytes(width), b"\xff" * width]:
        signature = key.sign_digest_deterministic(digest, hashlib.sha256, allow_truncate=True)
        assert ec.sign_digest(scalar, digest) == signature
        assert ec.verify_digest(public, digest, signature) == ec.good_verdict(digest)


def test_low_s(ec, chance):
    n, scalar, message = ec.curve.n, chance.randrange(1, ec.curve.n), b"low"
    public, signature = ec.public_of(scalar), ec.sign(scalar, message)
    r, s = divmod(int.from_bytes(signature), 256**ec.curve.order_bytes)
    for value in (s, n - s):
        assert ec.verify(public, message, ec.signature(r, value)) == "OK"
    for value in (s, n - s, 1, n // 2, n // 2 + 1, n - 1):
        buffer = exact(ec.signature(r, value))
        ec.library.check("mote_ecdsa_make_low_s", *sized(buffer), ec.descriptor)
        assert buffer.raw == ec.signature(r, min(value, n - value))
    low = their_key(ec, scalar).sign_deterministic(
        message, hashlib.sha256, sigencode_string_canonize
    )
    assert low == ec.signature(r, min(s, n - s))


@pytest.mark.parametrize("legacy", [False, True])
def test_ecies_with_openssl(ec, chance, legacy):
    name, scalar = ec.curve.name, chance.randrange(1, ec.curve.n)
    public = ec.public_of(scalar)
    message = chance.randbytes(chance.choice([0, 1, 19, 20, 21, 32, 33, 64, 65, 200]))
    compressed = chance.random() < 0.5
    infos = {key: chance.randbytes(chance.choice([0, 7, 255])) for key in ("kdf_info", "mac_info")}

    ours = ec.encrypt(public, message, seeded_rng(2), legacy, compressed=compressed, **infos)
    assert (ours[0] != 4) == compressed
    assert openssl.ecies_decrypt(name, scalar, ours, legacy=legacy, **infos) == message
    inputs = name, ec.export(public), message, chance.randrange(1, ec.curve.n)
    theirs = openssl.ecies_encrypt(*inputs, legacy=legacy, compressed=compressed, **infos)
    assert ec.decrypt(scalar, theirs, len(message) if legacy else None, **infos) == message
