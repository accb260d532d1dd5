"""ML-DSA on the host."""

import hashlib
import random
from functools import cache

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa
from dilithium_py import ml_dsa

from codegen.selftest_signatures import MESSAGE as KNOWN_MESSAGE
from codegen.selftest_signatures import known_signatures
from motecrypt.lab.reference.mldsa import SETS, Q, mldsa_signed
from tests.pqsig.calls import Storage, flipped, mldsa_set, mldsa_verdict, source
from tests.support.exact import exact
from tests.support.marks import long
from tests.support.vectors import read_cases

MESSAGE = b"an update"
each_set = pytest.mark.parametrize("name", SETS)


def openssl_accepts(name, key, message, signature, context=b""):
    try:
        public = getattr(mldsa, f"MLDSA{name[-2:]}PublicKey").from_public_bytes(key)
        public.verify(signature, message, context)
    except InvalidSignature:
        return False
    return True


def dilithium_py(name):
    return getattr(ml_dsa, f"ML_DSA_{name[-2:]}")


@cache
def sample(name):
    return mldsa_signed(random.Random(1), name, MESSAGE)


def test_nists_vectors(each_library):
    cases = [c for c in read_cases("mldsa/sigVer.txt", "testPassed") if c.section.lower() in SETS]
    assert len(cases) == 16
    for case in cases:
        key, message, signature, context = map(
            case.bytes, ("pk", "message", "signature", "context")
        )
        for place in (bytes, Storage):
            inputs = place(key), message, place(signature), context
            status = mldsa_verdict(each_library, case.section, *inputs)
            assert status in (["OK"] if case["testPassed"] == "true" else ["SIGNATURE", "FORMAT"])


@each_set
@pytest.mark.parametrize("count", [40, long(1000)])
def test_what_cryptography_signs(library, chance, name, count):
    """Contexts and messages end on each side of a block."""
    for index in range(count):
        signer = getattr(mldsa, f"MLDSA{name[-2:]}PrivateKey").from_seed_bytes(chance.randbytes(32))
        context = chance.randbytes((0, 69, 70, 71, 126, 127, 206, 255)[index % 8])
        key, message = signer.public_key().public_bytes_raw(), chance.randbytes(index * 7 % 300)
        signature = signer.sign(message, context)
        assert mldsa_verdict(library, name, key, message, signature, context) == "OK"
    assert mldsa_verdict(library, name, key, context + message, signature) == "SIGNATURE"


@each_set
@pytest.mark.parametrize("count", [1, long(20)])
def test_what_dilithium_py_signs(library, chance, name, count):
    for _ in range(count):
        key, secret = dilithium_py(name).key_derive(chance.randbytes(32))
        signature = dilithium_py(name).sign(secret, MESSAGE, b"boot", deterministic=True)
        assert mldsa_verdict(library, name, key, MESSAGE, signature, b"boot") == "OK"
        assert mldsa_verdict(library, name, key, MESSAGE, signature, b"boo") == "SIGNATURE"


@each_set
def test_z_at_its_bounds(library, chance, name):
    """Nothing else is wrong with these signatures."""
    p = SETS[name]
    most, last = p.gamma1 - p.tau * p.eta - 1, p.columns - 1
    for fixed, is_good in (
        ({(0, 0): most, (0, 1): -most, (last, 254): most, (last, 255): -most}, True),
        ({(0, 0): most + 1}, False),
        ({(last, 255): -most - 1}, False),
        ({(1, 2): p.gamma1}, False),
        ({(2, 129): 1 - p.gamma1}, False),
    ):
        key, signature = mldsa_signed(chance, name, MESSAGE, fixed=fixed)
        assert openssl_accepts(name, key, MESSAGE, signature) == is_good
        assert dilithium_py(name).verify(key, MESSAGE, signature) == is_good
        expected = "OK" if is_good else "SIGNATURE"
        assert mldsa_verdict(library, name, key, MESSAGE, signature) == expected


@each_set
def test_malformed_hints(library, name):
    """The first three would give the same hints to a verifier that did not look."""
    (key, signature), omega = sample(name), SETS[name].omega
    body, hints = signature[: -omega - SETS[name].rows], signature[-omega - SETS[name].rows :]
    places, ends = hints[:omega], hints[omega:]
    assert 1 < ends[0] < ends[1] < ends[-2] < ends[-1] - 1 < omega - 2
    wrong = [flipped(places, at) + ends for at in range(ends[-1], omega)]
    for at in (0, ends[-1] - 2):
        wrong += [places[:at] + places[at : at + 2][::-1] + places[at + 2 :] + ends]
        wrong += [places[: at + 1] + places[at:-1] + bytes(end + (end > at) for end in ends)]
    wrong += [places + ends[:-1] + bytes([end]) for end in (ends[-2] - 1, omega + 1, 255)]
    wrong += [places + bytes([omega + 1]) + ends[1:], places + ends[:1] + b"\0" + ends[2:]]
    wrong += [places + ends[:-1] + bytes([omega])]
    for hints in wrong:
        stored = Storage(body + hints)
        assert not openssl_accepts(name, key, MESSAGE, stored.data)
        assert mldsa_verdict(library, name, key, MESSAGE, stored) == "FORMAT", hints.hex()
        assert max(stored.times_read()[len(body) :]) == 1
    for hints in (bytes(len(places + ends)), bytes(range(omega)) + bytes([omega] * len(ends))):
        assert mldsa_verdict(library, name, key, MESSAGE, body + hints) == "SIGNATURE"


@each_set
def test_no_part_can_be_changed(library, name):
    key, signature = sample(name)
    for at in (*range(0, len(signature), 41), 31, 47, *range(len(signature) - 20, len(signature))):
        assert mldsa_verdict(library, name, key, MESSAGE, flipped(signature, at)) != "OK"
    for at in (*range(0, len(key), 97), len(key) - 1):
        assert mldsa_verdict(library, name, flipped(key, at), MESSAGE, signature) == "SIGNATURE"


@each_set
def test_other_lengths(library, name):
    key, signature = sample(name)
    for more in (-1, 1, 2**16):
        longer = [part.ljust(len(part) + more)[: len(part) + more] for part in (key, signature)]
        assert mldsa_verdict(library, name, longer[0], MESSAGE, signature) == "KEY"
        assert mldsa_verdict(library, name, key, MESSAGE, longer[1]) == "LENGTH"
    assert mldsa_verdict(library, name, key, MESSAGE, signature, bytes(256)) == "LENGTH"
    (other,) = set(SETS) - {name}
    assert mldsa_verdict(library, other, key, MESSAGE, signature) == "KEY"


@each_set
@pytest.mark.parametrize("part", [0, 1], ids=["key", "signature"])
def test_storage_that_lies_or_fails_in_any_read(library, name, part):
    def verdict(content=None):
        inputs = list(sample(name))
        inputs[part] = storage = Storage(data, content)
        return mldsa_verdict(library, name, inputs[0], MESSAGE, inputs[1]), storage

    data = sample(name)[part]
    status, honest = verdict()
    counts = honest.times_read()
    assert (status, set(counts)) == ("OK", {1, SETS[name].rows if part else 2})
    for start in {span.start for span in honest.reads}:
        for turn in range(counts[start]):

            def once(given, where=(start, turn)):
                return lambda *read: given if read == where else data

            assert verdict(once(None))[0] == "STORAGE"
            if counts[start] > 1:
                assert verdict(once(flipped(data, start)))[0] == "FAULT"


def test_a_key_that_changes_after_it_is_hashed_forges_nothing(library):
    """With t1 = 0 and z = 0 all of w1 is 0, so anyone could sign for the true key's tr."""
    key, _ = sample("ml-dsa-44")
    mu = hashlib.shake_256(hashlib.shake_256(key).digest(64) + b"\0\0" + MESSAGE).digest(64)
    zero = sum(2**17 << 18 * at for at in range(256)).to_bytes(576, "little")
    forged = hashlib.shake_256(mu + bytes(768)).digest(32) + 4 * zero + bytes(84)
    liar = Storage(key, lambda _, turn: bytes(len(key)) if turn else key)
    assert mldsa_verdict(library, "ml-dsa-44", liar, MESSAGE, forged) == "FAULT"

    # RAM is trusted to stay as it is, which shows that nothing else stops this forgery.
    sources, job = (source(key), source(forged)), library.new_for("mote_mldsa_verify_start")
    library.mote_mldsa_verify_start(
        job, mldsa_set(library, "ml-dsa-44"), sources[0], None, 0, sources[1]
    )
    library.mote_mldsa_verify_update(job, MESSAGE, len(MESSAGE))
    sources[0].buffer.raw = bytes(len(key))
    assert library.mote_mldsa_verify_step(job, 2**32 - 1) == "OK"


def test_a_message_in_pieces_after_any_preparation(each_library, chance):
    library, name, message = each_library, "ml-dsa-44", chance.randbytes(300)
    key, signature = mldsa_signed(chance, name, message, bytes(255))
    sources = source(key), source(signature)

    def started():
        job = library.new_for("mote_mldsa_verify_start")
        library.mote_mldsa_verify_start(
            job, mldsa_set(library, name), sources[0], bytes(255), 255, sources[1]
        )
        return job

    job, slices = started(), 1
    while library.mote_mldsa_verify_prepare(job, 0) == "PENDING":
        slices += 1
    assert slices > len(key) // 128
    for budget, size in ((1, 1), (slices - 1, 7), (slices, 136), (2**32 - 1, 300)):
        job = started()
        assert library.mote_mldsa_verify_prepare(job, budget) == (
            "OK" if budget >= slices else "PENDING"
        )
        for piece in (b"", *(message[at : at + size] for at in range(0, 300, size))):
            library.mote_mldsa_verify_update(job, piece, len(piece))
        assert library.mote_mldsa_verify_step(job, 2**32 - 1) == "OK"
    for budget in (1, slices, slices + 1):
        job = started()
        library.mote_mldsa_verify_step(job, budget)
        library.mote_mldsa_verify_update(job, message, len(message))
        assert library.mote_mldsa_verify_step(job, 2**32 - 1) == "STATE"
        assert library.mote_mldsa_verify_finish(job) == "STATE"
        assert library.mote_mldsa_verify_prepare(job, 1) == "STATE"


def test_an_empty_message_needs_no_piece(library, chance):
    sources = [*map(source, mldsa_signed(chance, "ml-dsa-44", b""))]
    job = library.new_for("mote_mldsa_verify_start")
    library.mote_mldsa_verify_start(
        job, mldsa_set(library, "ml-dsa-44"), sources[0], None, 0, sources[1]
    )
    assert library.mote_mldsa_verify_step(job, 2**32 - 1) == "OK"


@each_set
def test_rounding_at_every_edge(library, chance, name):
    gamma2, unscale = SETS[name].gamma2, pow(2**16, -1, Q)
    edges = [(edge + step) % Q for edge in range(0, Q, gamma2) for step in (-1, 0, 1)]
    loose = [value * unscale % Q + more for value in edges for more in (0, Q)]
    loose += [2 * Q, 2**24 - 1, *(chance.randrange(2**24) for _ in range(-(len(loose) + 2) % 256))]
    for at in range(0, len(loose), 256):
        values, out = loose[at : at + 256], exact(256)
        poly = exact(b"".join(value.to_bytes(3, "little") for value in values), offset=0)
        library.mote_mldsa_round_vartime(out, poly, (Q - 1) // gamma2)
        assert list(out.raw) == [-(-(value * 2**16 % Q) // gamma2) for value in values]


@each_set
def test_the_self_test(each_library, name):
    short = name.replace("-", "")
    key, signature = known_signatures()[short]
    assert openssl_accepts(name, key, KNOWN_MESSAGE, signature, KNOWN_MESSAGE)
    answers = each_library.address(f"mote_{short}_answers")
    verdicts = {
        s: each_library.mote_answers_check_mldsa(answers, mldsa_set(each_library, s)) for s in SETS
    }
    assert verdicts == {other: "OK" if other == name else "FAULT" for other in SETS}
