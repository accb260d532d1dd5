"""NIST's vectors, and round trips with two other implementations, for any Kem."""

import random
from hashlib import sha3_512, shake_128

import pytest
from cryptography.hazmat.primitives.asymmetric import mlkem
from kyber_py import ml_kem

from motecrypt.lab.reference.mlkem import Q, decode
from tests.support.hostlib import CallError
from tests.support.vectors import read_cases

_OPENSSL = {768: "MLKEM768PrivateKey", 1024: "MLKEM1024PrivateKey"}


def cases(name, last, level):
    found = [c for c in read_cases(f"mlkem/{name}.txt", last) if c.section == f"ML-KEM-{level}"]
    assert len(found) > 1
    return found


def check_vectors(kem, most=None):
    for case in cases("keyGen", "dk", kem.level)[:most]:
        assert kem.keygen(case.bytes("d") + case.bytes("z")) == (case.bytes("ek"), case.bytes("dk"))
    for case in cases("encapsulation", "k", kem.level)[:most]:
        made = kem.encapsulate(case.bytes("ek"), case.bytes("m"))
        assert made == (case.bytes("k"), case.bytes("c"))
    for case in cases("decapsulation", "k", kem.level)[:most]:
        assert kem.decapsulate(case.bytes("dk"), case.bytes("c")) == case.bytes("k")


def check_with_kyber_py(kem, seed):
    theirs, chance = getattr(ml_kem, f"ML_KEM_{kem.level}"), random.Random(seed)
    seed = chance.randbytes(64)
    public, expanded = theirs.key_derive(seed)
    shared, ciphertext = kem.encapsulate(public, chance.randbytes(32))
    assert theirs.decaps(expanded, ciphertext) == shared
    shared, ciphertext = theirs.encaps(public)
    assert kem.decapsulate(seed, ciphertext) == shared
    wrong = flipped(ciphertext, chance.randrange(8 * len(ciphertext)))
    assert kem.decapsulate(seed, wrong) == theirs.decaps(expanded, wrong) != shared


def check_with_cryptography(kem, seed):
    """It has no ML-KEM-512."""
    chance = random.Random(seed)
    seed = chance.randbytes(64)
    theirs = getattr(mlkem, _OPENSSL[kem.level]).from_seed_bytes(seed)
    public, expanded = kem.keygen(seed)
    assert public == theirs.public_key().public_bytes_raw()
    shared, ciphertext = kem.encapsulate(public, chance.randbytes(32))
    assert theirs.decapsulate(ciphertext) == shared
    shared, ciphertext = theirs.public_key().encapsulate()
    assert kem.decapsulate(expanded, ciphertext) == shared


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def with_coefficient(public, index, value):
    number = int.from_bytes(public, "little") & ~(0xFFF << 12 * index) | value << 12 * index
    return number.to_bytes(len(public), "little")


def refused(status):
    return pytest.raises(CallError, match=f"^{status}$")


def seed_with_a_long_entry(rank, chance):
    """Three blocks of SHAKE128 do not give all of its matrix's first entry."""
    while True:
        seed = chance.randbytes(64)
        rho = sha3_512(seed[:32] + bytes([rank])).digest()[:32]
        if sum(x < Q for x in decode(shake_128(rho + bytes(2)).digest(504), 12)) < 256:
            return seed
