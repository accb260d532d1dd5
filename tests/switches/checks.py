"""What any configuration must get right, against Python integers."""

import ctypes
import hashlib
import random
from functools import cache

from motecrypt.lab import reference
from tests.support.hostlib import seeded_rng


@cache
def multiple(curve, scalar):
    return curve.multiply(scalar % curve.n, curve.generator)


def edge_scalars(order):
    """With n - 2 d, which meets equal points in the last addition of a window whose digit is -d."""
    top = 1 << order.bit_length() - 1
    chosen = [1, 2, top - 1, top, order // 2, order - 2, order - 1]
    for width in range(2, 7):
        digit = (order + (1 << width)) % (2 << width)
        if digit < 1 << width:
            chosen.append(order - 2 * digit)
    return [*dict.fromkeys(chosen), random.Random(order).randrange(order)]


def double_base_cases(order):
    """(private key, multiplier of G, multiplier of the key). Most meet equal or opposite points."""
    draw = random.Random(order).randrange
    same = draw(order)
    return [
        (1, 1, 1),
        (1, same, same),
        (1, 0, 5),
        (order - 1, 2, 1),
        (order - 1, same + 1, same),
        (2, order - 1, order - 1),
        (order - 2, 0xB6, 0x6D),
        (draw(order), draw(order), draw(order)),
    ]


def signature_for(curve, key, first, second):
    """The digest and signature that lead verification to first G + second (key G)."""
    n = curve.n
    r = multiple(curve, first + second * key)[0] % n
    s = r * pow(second, -1, n) % n
    return digest_of(curve, first * s), r.to_bytes(curve.order_bytes) + s.to_bytes(
        curve.order_bytes
    )


def digest_of(curve, scalar):
    return (scalar % curve.n << -curve.n.bit_length() % 8).to_bytes(curve.order_bytes)


def check_multiplications(ec):
    curve = ec.curve
    peer = ec.public(multiple(curve, 7))
    for scalar in edge_scalars(curve.n):
        assert ec.export(ec.public_of(scalar)) == ec.encode(multiple(curve, scalar)), scalar
        assert int.from_bytes(ec.ecdh(scalar, peer)) == multiple(curve, 7 * scalar)[0], scalar


def check_verification(ec, verifier_of):
    """`verifier_of(point)` gives a function of a digest and a signature."""
    curve = ec.curve
    for key, first, second in double_base_cases(curve.n):
        verify = verifier_of(multiple(curve, key))
        digest, signature = signature_for(curve, key, first, second)
        assert verify(digest, signature) == ec.good_verdict(digest), (key, first, second)
        if second in (1, 5):
            r = int.from_bytes(signature[: curve.order_bytes])
            assert verify(digest_of(curve, -r * key), signature) == "SIGNATURE"  # infinity
    assert verify(digest_of(curve, 1), signature) == "SIGNATURE"


def check_signing(ec):
    curve, n = ec.curve, ec.curve.n
    key, digest = n - 3, hashlib.sha256(b"switches").digest()
    signature = ec.sign_digest(key, digest)
    r, s = (int.from_bytes(signature[i:][: curve.order_bytes]) for i in (0, curve.order_bytes))
    e = int.from_bytes(digest) >> max(0, 256 - n.bit_length())
    assert multiple(curve, (e + r * key) * pow(s, -1, n))[0] % n == r


def check_all(ec):
    check_multiplications(ec)
    check_signing(ec)
    check_verification(
        ec, lambda point: lambda *signed: ec.verify_digest(ec.public(point), *signed)
    )


def build_table(ec, point, points):
    """The table keeps its room alive."""
    slot = 2 * ec.library.element_bytes
    room = ctypes.create_string_buffer(slot * (points + 1))
    table = ec.library.make(
        "mote_ec_table_build_with", room, len(room), ec.ops("table_build"), ec.public(point)
    )
    table.room = room
    return table


def table_verifier(ec, table):
    def verify(digest, signature):
        return ec.library.mote_ecdsa_table_verify_digest_with(
            ec.ops("table_verify"), table, digest, len(digest), signature, len(signature)
        )

    return verify


def table_encrypt(ec, table, message, seed=1, legacy=False):
    call = f"mote_ecies_{'legacy_' if legacy else ''}table_encrypt_with"
    arguments = ec.ops("table_encrypt"), table, message, len(message), None, seeded_rng(seed)
    return ec.library.output(call, *arguments)


def check_table(ec, table, key):
    """For a table that stands for this private key's point."""
    curve, message = ec.curve, b"to a table"
    ciphertext = table_encrypt(ec, table, message)
    ephemeral = ec.export(ec.public(ciphertext[: 1 + curve.field_bytes]))[1:]
    point = tuple(
        int.from_bytes(ephemeral[i:][: curve.field_bytes]) for i in (0, curve.field_bytes)
    )
    sealed = reference.ecies_seal(reference.shared_secret(curve, key, point), message)
    assert ciphertext[1 + curve.field_bytes :] == sealed
    digest, signature = signature_for(curve, key, curve.n // 3, curve.n // 5)
    assert table_verifier(ec, table)(digest, signature) == "OK"
    assert table_verifier(ec, table)(digest_of(curve, 1), signature) == "SIGNATURE"


def check_key_table(ec, points):
    check_table(ec, build_table(ec, multiple(ec.curve, 7), points), 7)
