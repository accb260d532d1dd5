"""ML-KEM on the host, with one slot (`small`) and with room for the whole vector."""

import random
from collections import Counter
from hashlib import sha3_256

import pytest

from motecrypt.lab.reference.mlkem import SETS, Q
from tests.mlkem import outside
from tests.mlkem.calls import (
    CIPHERTEXT_BYTES,
    LEVELS,
    Kem,
    buffer_of,
    sink,
    sink_into,
    source,
    source_read_by,
)
from tests.mlkem.outside import cases, flipped, refused, with_coefficient
from tests.support.compiler import compile_objects, run, source_file
from tests.support.hostlib import (
    compiler_command,
    library_object,
    load,
    new_object,
    rng_from,
    seeded_rng,
)

SEED, MESSAGE = bytes(range(64)), bytes(range(32))


@pytest.fixture(params=[(p, level) for p in ("small", "balanced") for level in LEVELS], ids=str)
def kem(request):
    preset, level = request.param
    return Kem(load(preset), level)


def test_nist_vectors(kem):
    outside.check_vectors(kem)


@pytest.mark.parametrize("level", LEVELS)
def test_the_labs_reference_on_nist_vectors(level):
    reference = SETS[f"ml-kem-{level}"]
    case = cases("keyGen", "dk", level)[0]
    assert reference.keygen(case.bytes("d") + case.bytes("z"))[1] == case.bytes("dk")
    case = cases("encapsulation", "k", level)[0]
    assert reference.encapsulate(case.bytes("ek"), case.bytes("m"))[1] == case.bytes("c")


def test_nist_key_checks(kem):
    for name, key, status, use in (
        ("encapsulationKeyCheck", "ek", "LENGTH", lambda k: kem.encapsulate(k, MESSAGE)),
        (
            "decapsulationKeyCheck",
            "dk",
            "KEY",
            lambda k: kem.decapsulate(k, bytes(CIPHERTEXT_BYTES[kem.level])),
        ),
    ):
        found = cases(name, "testPassed", kem.level)
        assert {case["testPassed"] for case in found} == {"true", "false"}
        for case in found:
            if case["testPassed"] == "true":
                use(case.bytes(key))
            else:
                with refused(status):
                    use(case.bytes(key))


def test_both_ways_with_other_implementations(kem):
    for seed in range(2):
        outside.check_with_kyber_py(kem, seed)
        if kem.level != 512:
            outside.check_with_cryptography(kem, seed)


def test_an_entry_of_the_matrix_that_needs_a_fourth_block(kem):
    """About one in 120 does."""
    chance, reference = random.Random(1), SETS[f"ml-kem-{kem.level}"]
    seed = outside.seed_with_a_long_entry(reference.rank, chance)
    public, expanded = kem.keygen(seed)
    assert (public, expanded) == reference.keygen(seed)
    shared, ciphertext = kem.encapsulate(public, MESSAGE)
    assert (shared, ciphertext) == reference.encapsulate(public, MESSAGE)
    assert kem.decapsulate(seed, ciphertext) == shared


def test_the_modulus_check_at_every_coefficient(kem):
    public, pieces = kem.keygen(SEED)[0], []
    for index in range(kem.level):
        with refused("RANGE"):
            bad = with_coefficient(public, index, Q if index // 2 % 2 else 4095)
            kem.encapsulate_into(sink_into(pieces), bad, MESSAGE)
    assert pieces == []
    highest = with_coefficient(with_coefficient(public, 0, Q - 1), kem.level - 1, Q - 1)
    expected = SETS[f"ml-kem-{kem.level}"].encapsulate(highest, MESSAGE)
    assert kem.encapsulate(highest, MESSAGE) == expected


def test_a_public_key_that_turns_bad_for_its_second_reading(kem):
    public = kem.keygen(SEED)[0]
    for index in (0, 255, 256, kem.level - 1):
        keys, ciphertext = [public], buffer_of(b"\xee" * 1600)

        def read(offset, size, keys=keys, index=index):
            piece = keys[-1][offset : offset + size]
            if offset + size == len(public):
                keys.append(with_coefficient(public, index, Q))
            return piece

        with refused("RANGE"):
            kem.encapsulate_into(sink(ciphertext), source_read_by(read, len(public)), MESSAGE)
        assert not any(ciphertext.raw)


def test_the_hash_check_covers_each_part_of_the_public_key(kem):
    public, expanded = kem.keygen(SEED)
    ciphertext, start = kem.encapsulate(public, MESSAGE)[1], len(public) - 32
    for offset in (*range(start, len(expanded) - 32, 47), 2 * start - 1, len(expanded) - 33):
        with refused("KEY"):
            kem.decapsulate(flipped(expanded, 8 * offset), ciphertext)


def test_an_expanded_key_is_taken_modulo_q(kem):
    """FIPS 203 gives it no modulus check."""
    public, expanded = kem.keygen(SEED)
    shared, ciphertext = kem.encapsulate(public, MESSAGE)
    values = [int.from_bytes(expanded, "little") >> 12 * i & 0xFFF for i in range(kem.level)]
    for index, value in enumerate(values):
        if value + Q < 4096:
            expanded = with_coefficient(expanded, index, value + Q)
    assert sha3_256(expanded).digest() != sha3_256(kem.keygen(SEED)[1]).digest()
    assert kem.decapsulate(expanded, ciphertext) == shared


def test_implicit_rejection_all_along_the_ciphertext(kem):
    public, expanded = kem.keygen(SEED)
    ciphertext = kem.encapsulate(public, MESSAGE)[1]
    for key, stride in ((expanded, 331), (SEED, 2003)):
        for bit in (*range(0, 8 * len(ciphertext), stride), 8 * len(ciphertext) - 1):
            wrong = flipped(ciphertext, bit)
            assert kem.decapsulate(key, wrong) == SETS["ml-kem-512"].rejection(key, wrong)


def test_decapsulation_reads_each_byte_once(kem):
    public, expanded = kem.keygen(SEED)
    shared, ciphertext = kem.encapsulate(public, MESSAGE)

    def watched(content, seen):
        def read(offset, size):
            seen.extend(range(offset, offset + size) if 0 < size <= 128 else [None])
            return content[offset : offset + size]

        return source_read_by(read, len(content))

    for key in (SEED, expanded):
        of_key, of_ciphertext = [], []
        assert kem.decapsulate(watched(key, of_key), watched(ciphertext, of_ciphertext)) == shared
        assert Counter(of_key) == Counter(range(len(key)))
        assert of_ciphertext == list(range(len(ciphertext)))


def test_a_ciphertext_that_is_mended_between_steps_is_still_rejected(kem):
    """Accepting it would tell that the first decrypts to the second's message."""
    public, expanded = kem.keygen(SEED)
    ciphertext = kem.encapsulate(public, MESSAGE)[1]
    wrong, job, library = flipped(ciphertext, 0), new_object(), kem.library
    held = buffer_of(wrong)
    sources = source(expanded), source(held)
    library.mote_mlkem_decapsulate_start(job, kem.set, *sources)
    assert library.mote_mlkem_decapsulate_step(job, 4) == "PENDING"
    held.raw = ciphertext
    library.check("mote_mlkem_decapsulate_step", job, 2**32 - 1)
    out = buffer_of(bytes(32))
    library.check("mote_mlkem_decapsulate_finish", job, out, 32, None)
    assert out.raw == SETS["ml-kem-512"].rejection(expanded, wrong)


def joined(pieces):
    whole = b""
    for offset, piece in pieces:
        assert (offset, 0 < len(piece) <= 128) == (len(whole), True)
        whole += piece
    return whole


def test_streams_get_each_byte_in_order(kem):
    public, expanded = kem.keygen(SEED)
    for wants_expanded in (True, False):
        first, second = [], []
        sinks = sink_into(first), sink_into(second) if wants_expanded else None
        seed = kem.library.output("mote_mlkem_keygen", *sinks, kem.set, rng_from(lambda _: SEED))
        assert (seed, joined(first), joined(second)) == (SEED, public, expanded * wants_expanded)
    pieces = []
    shared = kem.encapsulate_into(sink_into(pieces), public, MESSAGE)
    assert (shared, joined(pieces)) == kem.encapsulate(public, MESSAGE)


def test_wrong_sizes_and_blank_seeds(kem):
    public, expanded = kem.keygen(SEED)
    ciphertext = kem.encapsulate(public, MESSAGE)[1]
    for key, sent in ((expanded[1:], ciphertext), (SEED[1:], ciphertext), (SEED, ciphertext[1:])):
        with refused("LENGTH"):
            kem.decapsulate(key, sent)
    with refused("LENGTH"):
        kem.keygen(SEED + b"\0")
    for blank in (bytes(64), b"\xff" * 64):
        with refused("RANGE"):
            kem.keygen(blank)
        with refused("RANGE"):
            kem.decapsulate(blank, ciphertext)
    with refused("RNG"):
        kem.encapsulate(public, bytes(32))
    short = buffer_of(b"\xee" * (len(ciphertext) - 1))
    with refused("BUFFER"):
        kem.encapsulate_into(sink(short), public, MESSAGE)
    assert not any(short.raw)
    for sizes in ((len(public) - 1, len(expanded)), (len(public), len(expanded) - 1)):
        buffers = [buffer_of(b"\xee" * size) for size in sizes]
        with refused("BUFFER"):
            kem.library.output("mote_mlkem_keygen", *map(sink, buffers), kem.set, seeded_rng(1))
        assert not any(b"".join(buffer.raw for buffer in buffers))


def test_overlaps_are_refused(kem):
    public = kem.keygen(SEED)[0]
    key, room, library = buffer_of(public), buffer_of(bytes(3200)), kem.library
    with refused("OVERLAP"):
        kem.encapsulate_into(sink(key), key, MESSAGE)
    assert key.raw == public
    rest = kem.set, seeded_rng(1)
    assert library.mote_mlkem_keygen(room, 64, None, sink(room), None, *rest) == "OVERLAP"
    assert library.mote_mlkem_keygen(key, 64, None, sink(room), sink(room), *rest) == "OVERLAP"
    arguments = sink(room), kem.set, source(public), seeded_rng(1)
    assert library.mote_mlkem_encapsulate(room, 32, None, *arguments) == "OVERLAP"


@pytest.mark.parametrize(
    "call",
    [
        "keygen_start(0, 0, 0, 0, 0)",
        "keygen_start_from_seed(0, 0, 0, 0, 0, 0)",
        "encapsulate_start(0, 0, 0, 0, 0)",
        "decapsulate_start(0, 0, 0, 0)",
    ],
)
def test_a_caller_with_smaller_jobs_fails_to_link(call, tmp_path):
    caller = source_file(f'#include "motecrypt.h"\nint main(void) {{ mote_mlkem_{call}; }}\n')
    objects = compile_objects(compiler_command(unroll=0), [caller])
    with pytest.raises(AssertionError, match=r"undefined reference to .mote_mlkem_\w+_layout_1"):
        run("gcc", library_object(compiler_command()), *objects, "-o", tmp_path / "out")
