"""LMS and HSS on the host."""

import ctypes
import hashlib
from itertools import product

import pyhsslms
import pytest

from codegen.selftest_signatures import MESSAGE as KNOWN_MESSAGE
from codegen.selftest_signatures import known_signatures
from motecrypt.lab.reference.lms import hss_signed, lms_signed
from tests.pqsig.calls import Storage, flipped, lms_verdict, source
from tests.support.marks import long_but
from tests.support.vectors import read_cases

MESSAGE = b"an update"
THREE_LEVELS = [(5, 2), (10, 1), (5, 2)]
both_sizes = pytest.mark.parametrize("n", [32, 24])


def theirs(key, message, signature):
    return pyhsslms.HssPublicKey.deserialize(key).verify(message, signature)


def with_number(data, at, number):
    return data[:at] + number.to_bytes(4) + data[at + 4 :]


def test_the_rfcs_vectors(each_library):
    cases = read_cases("lms/hss_rfc8554.txt", "signature")
    found = [
        lms_verdict(each_library, *map(case.bytes, ("publicKey", "message", "signature")))
        for case in cases
    ]
    assert found == ["OK"] * 3 + ["UNSUPPORTED"] * 2


def test_nists_vectors(each_library):
    cases = read_cases("lms/sigVer.txt", "testPassed")
    assert len(cases) == 104
    for case in cases:
        key, message, signature = map(case.bytes, ("publicKey", "message", "signature"))
        status = lms_verdict(each_library, key, message, signature, "lms")
        if "SHAKE" in case.section:
            assert status == "UNSUPPORTED"
        else:
            assert (status == "OK") == (case["testPassed"] == "true"), case["tcId"]
        assert lms_verdict(each_library, b"\0\0\0\1" + key, message, bytes(4) + signature) == status


@pytest.mark.parametrize(
    ("n", "width"), long_but(product((32, 24), (1, 2, 4, 8)), (32, 2), (24, 1))
)
def test_what_pyhsslms_signs(library, n, width):
    """Its 33rd signature comes from a second tree at the bottom."""
    types = f"lms_sha256_m{n}_h5", f"lmots_sha256_n{n}_w{width}"
    signer = pyhsslms.HssPrivateKey(2, *(getattr(pyhsslms, name) for name in types))
    key = signer.publicKey().serialize()
    for length in range(0, 34 * 3, 3):
        message = bytes(range(length))
        signature = signer.sign(message)
        assert lms_verdict(library, key, message, signature) == "OK"
    assert lms_verdict(library, key, message + b"\0", signature) == "SIGNATURE"


@both_sizes
@pytest.mark.parametrize("count", [1, 2, 8])
def test_levels_of_any_heights_and_widths(library, chance, n, count):
    levels = [(5 + 5 * (level % 5), (2, 4, 1)[level % 3]) for level in range(count)]
    key, signature = hss_signed(chance, MESSAGE, levels, n)
    assert theirs(key, MESSAGE, signature)
    stored = Storage(key), Storage(signature)
    assert lms_verdict(library, stored[0], MESSAGE, stored[1]) == "OK"
    assert [set(storage.times_read()) for storage in stored] == [{1}, {1}]


def test_nine_levels_or_none_are_no_key(library, chance):
    key, signature = hss_signed(chance, MESSAGE, [(5, 2)] * 9, 24)
    assert lms_verdict(library, key, MESSAGE, signature) == "KEY"
    key, signature = hss_signed(chance, MESSAGE, [(5, 2)])
    for count in (0, 0x101, 0x1000001, 2**32 - 1):
        wrong = with_number(key, 0, count), with_number(signature, 0, (count - 1) % 2**32)
        assert lms_verdict(library, wrong[0], MESSAGE, wrong[1]) == "KEY"


def test_the_levels_share_one_hash(library, chance):
    below, bottom = lms_signed(chance, MESSAGE, 5, 2, 24)
    key, top = lms_signed(chance, below, 5, 2, 32)
    signature = b"\0\0\0\1" + top + below + bottom
    assert lms_verdict(library, b"\0\0\0\2" + key, MESSAGE, signature) == "FORMAT"


@both_sizes
def test_every_other_length(library, chance, n):
    key, signature = hss_signed(chance, MESSAGE, [(5, 4), (5, 4)], n)
    for length in {*range(len(signature) + 70), len(signature) + 2**16} - {len(signature)}:
        assert lms_verdict(library, key, MESSAGE, signature.ljust(length)[:length]) == "LENGTH"
    for length in {*range(len(key) + 10), len(key) + 2**8} - {len(key)}:
        assert lms_verdict(library, key.ljust(length)[:length], MESSAGE, signature) == "KEY"
    assert lms_verdict(library, key[4:], MESSAGE, signature[4:]) != "OK"
    assert lms_verdict(library, key, MESSAGE, signature, "lms") != "OK"


def numbers_in(levels, n):
    """Where a signature has each kind of number, as RFC 8554 and SP 800-208 lay it out."""
    chains = {32: {1: 265, 2: 133, 4: 67, 8: 34}, 24: {1: 200, 2: 101, 4: 51, 8: 26}}[n]
    at = 4
    yield "count", 0
    for level, (height, width) in enumerate(levels):
        if level:
            yield from (("signed type", at), ("signed type", at + 4))
            at += 24 + n
        yield from ((2**height, at), ("type", at + 4))
        at += 8 + n * (1 + chains[width])
        yield "type", at
        at += 4 + n * height


@both_sizes
def test_every_other_count_type_and_leaf(library, chance, n):
    key, signature = hss_signed(chance, MESSAGE, THREE_LEVELS, n)

    def others(data, at):
        right = int.from_bytes(data[at : at + 4])
        numbers = {*range(26), 0xFF, 2**32 - 1, *(right + 2**bit for bit in (8, 16, 24))} - {right}
        return [with_number(data, at, number) for number in numbers]

    for kind, at in numbers_in(THREE_LEVELS, n):
        if isinstance(kind, int):
            wrong = [with_number(signature, at, leaf) for leaf in (kind, 2**31, 2**32 - 1)]
        else:
            wrong = others(signature, at)
        found = {lms_verdict(library, key, MESSAGE, text) for text in wrong}
        assert "FORMAT" in found
        assert found <= ({"FORMAT", "LENGTH"} if kind == "signed type" else {"FORMAT"}), (kind, at)
    for at in (4, 8):
        found = {lms_verdict(library, text, MESSAGE, signature) for text in others(key, at)}
        assert "UNSUPPORTED" in found
        assert found <= {"UNSUPPORTED", "FORMAT", "LENGTH"}


def test_no_part_can_be_changed(library, chance):
    key, signature = hss_signed(chance, MESSAGE, [(5, 2), (5, 2)], 24)
    for at in range(0, len(signature), 7):
        assert lms_verdict(library, key, MESSAGE, flipped(signature, at, 1 << at % 8)) != "OK"
    for at in range(12, len(key)):
        assert lms_verdict(library, flipped(key, at), MESSAGE, signature) == "SIGNATURE"


def test_storage_that_lies_or_fails(library, chance):
    """A forger's own bottom tree signs the message, and the true one is shown to the top."""
    key, good = hss_signed(chance, MESSAGE, [(5, 2), (5, 2)], 24)
    below, bottom = lms_signed(chance, b"forged", 5, 2, 24)
    forged = good[: -len(below + bottom)] + below + bottom
    counted = Storage(good)
    assert lms_verdict(library, key, MESSAGE, counted) == "OK"
    for change, (first, then) in product(
        range(0, len(counted.reads), 3), [(good, forged), (forged, good)]
    ):
        liar = Storage(good)
        liar.content = lambda *_, s=liar, texts=(first, then), n=change: texts[len(s.reads) > n]
        assert lms_verdict(library, key, b"forged", liar) in ("SIGNATURE", "FORMAT")
    for span in counted.reads:
        failing = Storage(good, lambda at, _, bad=span.start: None if at == bad else good)
        assert lms_verdict(library, key, MESSAGE, failing) == "STORAGE"
        assert failing.reads[-1] == span


def test_a_message_in_pieces(each_library, chance):
    library, message = each_library, chance.randbytes(300)
    key, signature = hss_signed(chance, message, [(5, 2)])
    sources = source(key), source(signature)

    def started(*pieces):
        job = library.new_for("mote_lms_verify_update")
        library.mote_hss_verify_start(job, sources[0], library.address("mote_sha256"), sources[1])
        for piece in pieces:
            library.mote_lms_verify_update(job, piece, len(piece))
        return job

    for size in (1, 10, 63, 64, 65):
        job = started(b"", *(message[at : at + size] for at in range(0, 300, size)))
        assert library.mote_lms_verify_step(job, 2**32 - 1) == "OK"
    for budget in (1, 2**32 - 1):
        job = started(message)
        library.mote_lms_verify_step(job, budget)
        library.mote_lms_verify_update(job, b"late", 4)
        assert library.mote_lms_verify_finish(job) == "STATE"


class Engine:
    """hashlib behind a descriptor. Its call of the number `fails_at` fails."""

    def __init__(self, fails_at=None):
        self.states, self.calls, self.fails_at = {}, 0, fails_at
        pointer, status = ctypes.c_void_p, ctypes.c_uint8
        self.functions = (
            ctypes.CFUNCTYPE(status, pointer)(self.start),
            ctypes.CFUNCTYPE(status, pointer, pointer, ctypes.c_size_t)(self.update),
            ctypes.CFUNCTYPE(status, pointer, pointer)(self.finish),
        )
        addresses = (ctypes.cast(function, pointer).value for function in self.functions)
        self.descriptor = (ctypes.c_uint64 * 16)(32 | 64 << 8, *addresses)

    def status(self):
        self.calls += 1
        return 255 * (self.calls == self.fails_at)

    def start(self, state):
        self.states[state] = hashlib.sha256()
        return self.status()

    def update(self, state, data, length):
        self.states[state].update(ctypes.string_at(data, length))
        return self.status()

    def finish(self, state, out):
        ctypes.memmove(out, self.states[state].digest(), 32)
        return self.status()


def test_the_hash_may_be_an_engine_but_no_other_hash(library, chance):
    key, signature = hss_signed(chance, MESSAGE, [(5, 1)], 24)
    good = Engine()
    assert lms_verdict(library, key, MESSAGE, signature, hash=good.descriptor) == "OK"
    for call in (1, 4, 5, good.calls // 2, good.calls):
        bad = Engine(call)
        assert lms_verdict(library, key, MESSAGE, signature, hash=bad.descriptor) == "ENGINE"
    sha1 = library.address("mote_sha1")
    assert lms_verdict(library, key, MESSAGE, signature, hash=sha1) == "UNSUPPORTED"
    assert library.mote_selftest_lms(sha1) == "FAULT"


def test_the_self_test(each_library):
    key, signature = known_signatures()["hss"]
    assert theirs(key, KNOWN_MESSAGE, signature)
    assert each_library.mote_selftest_lms(each_library.address("mote_sha256")) == "OK"
