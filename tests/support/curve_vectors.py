"""The published vectors of the prime curves, and what a library must make of each case."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

import pytest

from motecrypt.curves.catalog import prime_curves
from tests.support.exact import sized
from tests.support.hostlib import CallError
from tests.support.vectors import read_cases
from tests.support.wide import WIDE_CURVE, usual

OUR_HASHES = ("sha1", "sha256")


def point(case, prefix="Q"):
    return case.int(f"{prefix}x"), case.int(f"{prefix}y")


def hash_name_of(text):
    return text.split(",")[-1].replace("-", "").lower()


def hash_of(case):
    return hash_name_of(case.get("Hash", case.section).removeprefix("Raw").strip("()"))


def verdict_on(ec, public, case, signature):
    """With a hash that is not ours, on hashlib's digest."""
    name, message = hash_of(case), case.bytes("Msg")
    if name in OUR_HASHES:
        return ec.verify(public, message, signature, name)
    return ec.verify_digest(public, hashlib.new(name, message).digest(), signature)


def key_pair(ec, case):
    assert ec.export(ec.public_of(case.int("d"))) == ec.encode(point(case))


def validation(ec, case):
    width = max(ec.curve.field_bytes, (max(point(case)).bit_length() + 7) // 8)
    encoded = b"\x04" + b"".join(value.to_bytes(width) for value in point(case))
    if case["Result"].startswith("P"):
        assert ec.export(ec.public(encoded)) == encoded
        return
    too_large = "RANGE" if width == ec.curve.field_bytes else "LENGTH"
    with pytest.raises(CallError, match=too_large if "range" in case["Result"] else "POINT"):
        ec.public(encoded)


def generation(ec, case):
    """No call takes a nonce, so these give k G and a signature to verify."""
    public = ec.public_of(case.int("d"))
    assert ec.export(public) == ec.encode(point(case))
    x = ec.export(ec.public_of(case.int("k")))[1 : 1 + ec.curve.field_bytes]
    assert int.from_bytes(x) % ec.curve.n == case.int("R")
    signature = ec.signature(case.int("R"), case.int("S"))
    assert verdict_on(ec, public, case, signature) == "OK"


def verification(ec, case):
    signature = ec.signature(case.int("R"), case.int("S"))
    verdict = verdict_on(ec, ec.public(point(case)), case, signature)
    assert verdict == ("OK" if case["Result"].startswith("P") else "SIGNATURE")


def agreement(ec, case):
    peer = ec.public(point(case, "QCAVS"))
    assert ec.export(ec.public_of(case.int("dIUT"))) == ec.encode(point(case, "QIUT"))
    assert ec.ecdh(case.int("dIUT"), peer, cofactor=True) == case.bytes("ZIUT")


def reduced(ec, data):
    """The scalar that the library makes of an integer of any length."""
    key = ec.library.make("mote_ec_secret_reduce", ec.descriptor, *sized(data))
    return int.from_bytes(ec.library.output("mote_ec_secret_export", key))


def fixed_base(ec, case):
    expected = ec.export(ec.public(case.bytes("P")))
    assert ec.export(ec.public_of(reduced(ec, case.bytes("k")))) == expected
    assert case.bytes("P")[1:] in expected


def variable_base(ec, case):
    shared = ec.ecdh(reduced(ec, case.bytes("k")), ec.public(case.bytes("P")))
    assert shared == case.bytes("Z")[1 : 1 + ec.curve.field_bytes]


def rfc6979(ec, case):
    """Signs where the hash is ours, and verifies all."""
    name, digest, signature = hash_of(case), case.bytes("Msg"), case.bytes("Signature")
    if not case["Hash"].startswith("Raw"):
        digest = hashlib.new(name, digest).digest()
    public = ec.public_of(case.int("X"))
    assert ec.verify_digest(public, digest, signature) == ec.good_verdict(digest)
    if name in OUR_HASHES:
        assert ec.sign_digest(case.int("X"), digest, name) == signature


@dataclass(frozen=True)
class VectorFile:
    check: Callable
    name: str
    last: str
    count: int  # of its cases on `curves`
    held: tuple[str, ...] = ()
    curves: tuple[str, ...] = tuple(usual(prime_curves()))

    def cases(self):
        """(curve, case) for each case on one of those."""
        names = {s: name for name in self.curves for s in (name, *prime_curves()[name].aliases)}
        named = [
            (case.get("Group") or case.section.split(",")[0], case)
            for case in read_cases(self.name, self.last, self.held)
        ]
        ours = [(names[curve], case) for curve, case in named if curve in names]
        assert len(ours) == self.count
        return ours


FILES = {
    file.check.__name__: file
    for file in (
        VectorFile(key_pair, "ecdsa/KeyPair.rsp", "d", 30),
        VectorFile(validation, "ecdsa/PKV.rsp", "Result", 36),
        VectorFile(generation, "ecdsa/SigGen.txt", "S", 90),
        VectorFile(verification, "ecdsa/SigVer.rsp", "Result", 72),
        VectorFile(agreement, "ecdh/KAS_ECC_CDH_PrimitiveTest.txt", "ZIUT", 60),
        VectorFile(fixed_base, "curves/ecc_base_point_mul.vec", "P", 171),
        VectorFile(variable_base, "curves/ecc_var_point_mul.vec", "Z", 308),
        VectorFile(
            rfc6979, "rfc6979/ecdsa_rfc6979.vec", "Signature", 45, ("Group", "X", "Msg", "Hash")
        ),
    )
}
WIDE_FILES = {
    kind: replace(FILES[kind], name=name, count=count, curves=(WIDE_CURVE,))
    for kind, name, count in (
        ("key_pair", "p384/KeyPair.rsp", 10),
        ("validation", "p384/PKV.rsp", 12),
        ("generation", "p384/SigGen.txt", 45),
        ("verification", "p384/SigVer.rsp", 45),
        ("agreement", "p384/KAS_ECC_CDH_PrimitiveTest.txt", 25),
        ("rfc6979", FILES["rfc6979"].name, 12),
    )
}
