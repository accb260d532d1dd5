"""SHA-3 and SHAKE, against the Keccak team's vectors and hashlib."""

import hashlib

import pytest

from tests.host.test_streams import finished, started
from tests.support.exact import exact, filled, is_zero, sized
from tests.support.vectors import read_cases

KINDS = {224: 0, 256: 1, 384: 2, 512: 3}


def digest(library, bits, data):
    return filled(library, "mote_sha3", bits // 8, None, KINDS[bits], *sized(data))


def cut(chance, length):
    first, second = sorted(chance.randrange(length + 1) for _ in range(2))
    return slice(first), slice(first, second), slice(second, length)


@pytest.mark.parametrize("bits", [256, 512])
def test_published_digests(library, bits):
    cases = read_cases(f"sha3/SHA3-{bits}.txt", "MD")
    for case in cases:
        assert digest(library, bits, case.bytes("Msg")[: int(case["Len"]) // 8]) == case.bytes("MD")
    assert len(cases) == 40


@pytest.mark.parametrize("bits", [128, 256])
def test_published_outputs_of_shake(library, bits):
    cases = read_cases(f"sha3/SHAKE{bits}.txt", "Squeezed")
    for case in cases:
        data, expected = case.bytes("Msg")[: int(case["Len"]) // 8], case.bytes("Squeezed")
        assert filled(library, f"mote_shake{bits}", len(expected), *sized(data)) == expected
    assert len(cases) == 40


@pytest.mark.parametrize("bits", KINDS)
def test_every_length_of_two_blocks_whole_and_in_pieces(library, chance, bits):
    for length in range(2 * (200 - bits // 4) + 10):
        data = chance.randbytes(length)
        expected = hashlib.new(f"sha3_{bits}", data).digest()
        assert digest(library, bits, data) == expected
        stream = started(library, "sha3", KINDS[bits])
        for piece in cut(chance, length):
            library.mote_sha3_update(stream, *sized(data[piece]))
        assert finished(library, "sha3", stream, bits // 8) == expected


@pytest.mark.parametrize("bits", [128, 256])
def test_shake_takes_and_gives_every_length_in_pieces(library, chance, bits):
    lengths = range(2 * (200 - bits // 4) + 10)
    for length, size in [*zip(lengths, reversed(lengths), strict=True), (2**16 + 1, 2**16 + 1)]:
        data = chance.randbytes(length)
        expected = hashlib.new(f"shake_{bits}", data).digest(size)
        stream = started(library, f"shake{bits}")
        for piece in cut(chance, length):
            library.mote_shake_update(stream, *sized(data[piece]))
        for piece in cut(chance, size):
            out = exact(len(expected[piece]))
            library.check("mote_shake_read", stream, *sized(out))
            assert out.raw == expected[piece]


def test_a_stream_that_went_wrong_gives_no_digest(library):
    used, broken, cramped, unknown = (started(library, "sha3", kind) for kind in (3, 3, 3, 4))
    finished(library, "sha3", used, 64)
    library.mote_sha3_update(broken, None, 1)
    for stream in used, broken, cramped, unknown:
        library.mote_sha3_update(stream, b"more", 4)
        size, status = (63, "BUFFER") if stream is cramped else (64, "STATE")
        out = exact(size)
        assert library.mote_sha3_finish(stream, out, size, None) == status
        assert is_zero(out)
        assert is_zero(stream)
    assert library.mote_sha3(exact(64), 64, None, 4, b"", 0) == "UNSUPPORTED"


def test_shake_takes_no_input_after_a_read(library):
    stream, out = started(library, "shake128"), exact(8)
    library.check("mote_shake_read", stream, out, 8)
    library.mote_shake_update(stream, b"late", 4)
    assert is_zero(stream)
    assert library.mote_shake_read(stream, out, 8) == "STATE"
    assert is_zero(out)


def test_a_refused_read_leaves_the_stream_as_it_was(library):
    stream, out = started(library, "shake256"), exact(8)
    assert library.mote_shake_read(stream, None, 8) == "NULL"
    library.mote_shake_update(stream, b"abc", 3)
    library.check("mote_shake_read", stream, out, 8)
    assert out.raw == hashlib.shake_256(b"abc").digest(8)
