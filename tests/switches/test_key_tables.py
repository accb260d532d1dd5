"""Key tables: built at run time, and generated as C."""

import ctypes
import hashlib

import pytest

from motecrypt.curves.catalog import all_curves, find_curve, prime_curves
from motecrypt.curves.comb import SHAPES, make_comb
from motecrypt.curves.table import table_source
from motecrypt.errors import MotecryptError
from tests.support import hostlib
from tests.support.compiler import source_file
from tests.support.ec import Ec, X
from tests.support.hostlib import CallError, new_object, seeded_rng
from tests.support.wide import usual
from tests.switches import checks
from tests.switches.builds import load_curves

KEY = 0x1234567
SECP160R1 = find_curve("secp160r1")


@pytest.fixture(scope="module")
def library():
    library = hostlib.load()
    library.element_bytes = 32
    return library


@pytest.fixture
def ec(library):
    return Ec(library, SECP160R1)


@pytest.mark.parametrize("name", usual(prime_curves()))
def test_a_table_built_at_run_time_is_the_comb(library, name):
    ec = Ec(library, name)
    point, size = checks.multiple(ec.curve, KEY), -(-ec.curve.bits // 64) * 8
    for points in SHAPES if ec.curve == SECP160R1 else [16]:
        table = checks.build_table(ec, point, points)
        entries = [*make_comb(ec.curve, point, points).points, point]
        expected = b"".join(value.to_bytes(size, "little") for entry in entries for value in entry)
        assert table.room.raw.startswith(expected)
        checks.check_table(ec, table, KEY)
        assert ec.export(library.make("mote_ec_public_from_table", table)) == ec.encode(point)


@pytest.mark.parametrize("points", [2, 32, 128])
def test_verification_through_equal_and_opposite_points(ec, points):
    checks.check_verification(
        ec, lambda point: checks.table_verifier(ec, checks.build_table(ec, point, points))
    )


@pytest.mark.parametrize("legacy", [False, True])
def test_the_ciphertext_is_that_of_the_plain_key(ec, legacy):
    point = checks.multiple(ec.curve, KEY)
    table = checks.build_table(ec, point, 8)
    for seed in range(8):
        expected = ec.encrypt(ec.public(point), b"reading", seeded_rng(seed), legacy)
        assert checks.table_encrypt(ec, table, b"reading", seed, legacy) == expected


def test_jobs(ec):
    """Through MOTE_ALL_OPS, one slice at a time."""
    library, job, ops = ec.library, new_object(), ec.ops("all")

    def slices(step):
        count = 1
        while getattr(library, step)(job, 1) == "PENDING":
            count += 1
        return count

    room, table = ctypes.create_string_buffer(64 * 17), new_object()
    library.mote_ec_table_start_with(job, room, len(room), ops, ec.public_of(KEY))
    assert slices("mote_ec_table_step") > 161
    library.check("mote_ec_table_finish", job, table)
    assert not any(job.raw)

    digest = hashlib.sha256(b"update").digest()
    signature = ec.sign_digest(KEY, digest)
    library.mote_ecdsa_table_verify_start_with(job, ops, table, digest, 32, signature, 42)
    assert slices("mote_ecdsa_verify_step") > 33
    assert library.mote_ecdsa_verify_finish(job) == "OK"
    verify = library.mote_ecdsa_table_verify_with
    assert verify(ops, table, ec.hash("sha256"), b"update", 6, signature, 42) == "OK"
    assert verify(ops, table, ec.hash("sha256"), b"updatf", 6, signature, 42) == "SIGNATURE"

    out, rng, message = ctypes.create_string_buffer(21 + 2 + 32), seeded_rng(3), b"21"
    library.mote_ecies_table_encrypt_start_with(job, out, 55, ops, table, message, 2, None, rng)
    assert slices("mote_ecies_step") > 33
    library.check("mote_ecies_finish", job, None)
    assert ec.decrypt(KEY, out.raw) == message


def test_a_build_stays_within_its_room(ec):
    for slots, used in ((3, 3), (4, 3), (16, 9), (17, 17), (200, 129)):
        room = ctypes.create_string_buffer(b"\xa5" * 64 * 201)
        arguments = room, 64 * slots + 63, ec.ops("table_build"), ec.public_of(KEY)
        table = ec.library.make("mote_ec_table_build_with", *arguments)
        assert set(room.raw[64 * used : -1]) == {0xA5}
        assert room.raw[64 * used - 1] != 0xA5
        checks.check_table(ec, table, KEY)


def test_refused_builds(ec):
    room, ops, key = ctypes.create_string_buffer(1024), ec.ops("table_build"), ec.public_of(KEY)
    x_only = ec.public(ec.export(key, X), X)
    for cause, arguments in [
        ("BUFFER", (room, 3 * 64 - 1, ops, key)),
        ("NULL", (None, 1024, ops, key)),
        ("NULL", (room, 1024, None, key)),
        ("NULL", (room, 1024, ops, None)),
        ("KEY", (room, 1024, ops, x_only)),
        ("KEY", (room, 1024, ops, Ec(ec.library, "secp160r2").public_of(KEY))),
        ("UNSUPPORTED", (room, 1024, ec.ops("sign"), key)),
    ]:
        table = ctypes.create_string_buffer(b"\xa5" * 24, 24)
        assert ec.library.mote_ec_table_build_with(table, *arguments) == cause
        assert not any(table.raw + room.raw)
    assert ec.library.mote_ec_table_build_with(None, room, 1024, ops, key) == "NULL"

    job, table = new_object(), new_object()
    ec.library.mote_ec_table_start_with(job, room, 1024, ops, key)
    assert ec.library.mote_ec_table_step(job, 5) == "PENDING"
    assert ec.library.mote_ec_table_finish(job, table) == "STATE"
    assert not any(table.raw)


def test_refused_uses(ec):
    table = checks.build_table(ec, checks.multiple(ec.curve, KEY), 4)
    signed = checks.signature_for(ec.curve, KEY, 3, 4)
    other = Ec(ec.library, "secp160r2")
    for cause, user, given in [
        ("NULL", ec, None),
        ("KEY", ec, new_object()),
        ("KEY", other, table),
    ]:
        assert checks.table_verifier(user, given)(*signed) == cause
        with pytest.raises(CallError, match=cause):
            checks.table_encrypt(user, given, b"x")
    assert ec.library.mote_ec_public_from_table(new_object(), new_object()) == "KEY"
    assert ec.library.mote_ec_public_from_table(new_object(), None) == "NULL"

    verify = ec.library.mote_ecdsa_table_verify_digest_with
    assert verify(ec.ops("verify"), table, signed[0], 21, signed[1], 42) == "UNSUPPORTED"
    for out in (table, table.room):
        arguments = ec.ops("table_encrypt"), table, b"x", 1, None, seeded_rng(0)
        assert ec.library.mote_ecies_table_encrypt_with(out, 60, None, *arguments) == "OVERLAP"
    checks.check_table(ec, table, KEY)


@pytest.mark.parametrize(
    "switches",
    [{"limb_bits": 8, "preset": "small", "max_bits": 160}, {"limb_bits": 64, "preset": "fast"}],
    ids=["limb8", "limb64"],
)
def test_generated_tables(switches):
    text = table_source(SECP160R1, checks.multiple(SECP160R1, KEY), "probe_table", 64)
    (ec,) = load_curves("secp160r1", extra_sources=(source_file(text),), **switches)
    checks.check_table(ec, ec.library.address("probe_table"), KEY)


def test_what_cannot_have_a_table():
    x, y = SECP160R1.generator
    for point in ((x, y + 1), (x + SECP160R1.p, y)):
        with pytest.raises(MotecryptError, match="not a point of secp160r1"):
            table_source(SECP160R1, point, "table", 4)
    with pytest.raises(MotecryptError, match="128 points, not 5"):
        table_source(SECP160R1, (x, y), "table", 5)

    curve = find_curve("secp128r2")
    lifted = (
        (x, pow(x**3 + curve.a * x + curve.b, (curve.p + 1) // 4, curve.p)) for x in range(99)
    )
    stray = next(p for p in lifted if curve.contains(*p) and curve.multiply(curve.n, p))
    with pytest.raises(MotecryptError, match="subgroup"):
        table_source(curve, stray, "table", 4)
    for name in all_curves().keys() - prime_curves().keys():
        with pytest.raises(MotecryptError, match="need a prime curve"):
            table_source(find_curve(name), find_curve(name).generator, "table", 4)
