"""LMS and ML-DSA on simulated boards: vectors, slices, kernels, link maps and targets."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from motecrypt.lab.bench import bench, build_operations
from motecrypt.lab.boards import find_board
from motecrypt.lab.operation import find_operations
from motecrypt.lab.reference.mldsa import Q, inverse_ntt, ntt
from motecrypt.lab.subjects.scheme import scheme_subject
from motecrypt.lab.target import Target
from motecrypt.paths import firmware_dir
from tests.pqsig.calls import flipped
from tests.sim.builds import ONE_OF_EACH_CORE, PRESETS
from tests.support.hostlib import status_names
from tests.support.marks import long_but, sweep
from tests.support.mote import Buffer, link
from tests.support.vectors import read_cases

SOURCES = Path(__file__).with_name("steps.c"), firmware_dir() / "bench/signed_room.c"
CALLS = [
    f"mote_{scheme}_verify_{call}" for scheme in ("lms", "mldsa") for call in ("update", "step")
]
ROOTS = "place", "start_lms", "start_mldsa", "mote_mldsa_verify_prepare", *CALLS
FAMILIES = ("micaz", "telosb", "microbit", "nrf52840", "rv32imc")
LONGEST_SLICE = 400_000

each_build = pytest.mark.parametrize(
    ("board", "preset"),
    long_but(product(ONE_OF_EACH_CORE, PRESETS), *product(FAMILIES, ["balanced"])),
)


def verdict(board, preset, scheme, key, message, signature, context=b"", by_callback=False):
    """Goes a slice at a time."""
    mote = link(board, *ROOTS, "mote_mldsa44", "mote_mldsa65", sources=SOURCES, preset=preset)
    mote.write("bench_signed_room", key + signature)
    mote.call("place", len(key), len(signature), by_callback)
    family, cycles = scheme.rstrip("0123456789"), []
    arguments = () if family == "lms" else (f"mote_{scheme}", mote.put(context), len(context))
    start = mote.call(f"start_{family}", *arguments, returns=mote.pointer_bytes)

    def through(function):
        while (call := mote.call(function, start.value, 1, returns=1)).value == 1:
            assert not call.clobbered
            cycles.append(call.cycles)
        cycles.append(call.cycles)
        return status_names()[call.value]

    if family == "mldsa":
        assert through("mote_mldsa_verify_prepare") == "OK"
    for piece in (message[at : at + 100] for at in range(0, len(message), 100)):
        mote.run(f"mote_{family}_verify_update", start.value, piece, len(piece))
    status = through(f"mote_{family}_verify_step")
    assert board != "micaz" or max(start.cycles, *cycles) <= LONGEST_SLICE
    return status


def good_cases(name, section):
    cases = read_cases(f"{name}/sigVer.txt", "testPassed")
    return [case for case in cases if case.section == section and case["testPassed"] == "true"]


def nists_lms(section):
    key, message, signature = map(
        good_cases("lms", section)[0].bytes, ("publicKey", "message", "signature")
    )
    return b"\0\0\0\1" + key, message, bytes(4) + signature


def nists_mldsa(size):
    case = min(good_cases("mldsa", f"ML-DSA-{size}"), key=lambda case: len(case["message"]))
    return [*map(case.bytes, ("pk", "message", "signature", "context"))]


@each_build
def test_a_vector_of_each(board, preset):
    assert (
        verdict(board, preset, "lms", *nists_lms("LMS_SHA256_M24_H5,LMOTS_SHA256_N24_W2")) == "OK"
    )
    assert verdict(board, preset, "mldsa44", *nists_mldsa(44), by_callback=True) == "OK"


@sweep
@pytest.mark.parametrize(
    ("board", "preset"), [*product(FAMILIES, ["fast"]), ("micaz", "small"), ("micaz", "balanced")]
)
def test_more_vectors_and_altered_ones(board, preset):
    two_levels = read_cases("lms/hss_rfc8554.txt", "signature")[0]
    assert (
        verdict(
            board,
            preset,
            "lms",
            *map(two_levels.bytes, ("publicKey", "message", "signature")),
            by_callback=True,
        )
        == "OK"
    )
    key, message, signature = nists_lms("LMS_SHA256_M32_H25,LMOTS_SHA256_N32_W4")
    assert verdict(board, preset, "lms", key, message, signature) == "OK"
    assert verdict(board, preset, "lms", key, message, flipped(signature, 999)) == "SIGNATURE"
    key, message, signature, context = nists_mldsa(65)
    assert verdict(board, preset, "mldsa65", key, message, signature, context) == "OK"
    assert (
        verdict(board, preset, "mldsa65", key, message, flipped(signature, 48), context)
        == "SIGNATURE"
    )


def packed(values):
    return Buffer(b"".join(value.to_bytes(3, "little") for value in values))


def residues(buffer):
    return [
        int.from_bytes(buffer.data[at : at + 3], "little") % Q
        for at in range(0, len(buffer.data), 3)
    ]


@pytest.mark.parametrize(
    ("board", "kernels", "options"),
    long_but(
        [
            ("micaz", "avr", ()),
            ("mega2560", "avr", (("far_flash", 1),)),
            ("nrf52840", "arm", ()),
            ("due", "arm", ()),
        ],
        ("micaz", "avr", ()),
        ("nrf52840", "arm", ()),
    ),
)
def test_the_kernels_and_their_twins_on_extreme_coefficients(board, kernels, options):
    jobs = ("forward", "inverse", "accumulate")
    families = [
        [f"mote_{kernels}_mldsa_{job}_vartime" for job in jobs],
        [f"mote_mldsa_{job}_vartime_portable" for job in jobs],
    ]
    timer = 997 if kernels == "avr" else 0
    mote = link(board, *families[0], *families[1], "mote_mldsa_zetas", timer=timer, **dict(options))
    chance, unscale = random.Random(board), pow(2**24, -1, Q)
    edges = [0, 1, 0xFF, 0xFFFF, Q - 1, Q, Q + 1, 2**23, 2 * Q - 1, 2 * Q, 2 * Q + 1, 2**24 - 1]
    polys = [[2**24 - 1] * 256, [0, 2**24 - 1] * 128, [2**24 - 1, 0] * 128]
    polys += [chance.choices(edges, k=256) for _ in range(3)]
    polys += [[chance.randrange(2**24) for _ in range(256)]]
    for (forward, inverse, accumulate), values in product(families, polys):
        mote.run(forward, poly := packed(values), "mote_mldsa_zetas")
        assert residues(poly) == ntt(values), forward
        mote.run(inverse, poly := packed(values), "mote_mldsa_zetas")
        assert residues(poly) == [256 * value % Q for value in inverse_ntt(values)], inverse
        for count in (4, 128):
            sums, a = chance.choices(edges, k=count), values[:count]
            b = [value % Q for value in chance.choices(edges + values[:12], k=count)]
            mote.run(accumulate, poly := packed(sums), packed(a), packed(b), count)
            expected = [(s + x * y * unscale) % Q for s, x, y in zip(sums, a, b, strict=True)]
            assert residues(poly) == expected, accumulate


@pytest.mark.parametrize(
    ("scheme", "own", "foreign"),
    [
        ("lms", "sha256", "keccak|sponge|mldsa|answers|mote_mp_|mote_ec_|hmac"),
        (
            "ml-dsa-44",
            "keccak",
            "sha256|lms|mldsa65|answers|mote_mp_|mote_ec_|mlkem|portable.*mldsa|mldsa.*portable",
        ),
    ],
)
def test_a_verifier_links_itself_alone(scheme, own, foreign):
    subject = scheme_subject(scheme)
    image = build_operations(
        Target(find_board("micaz"), "balanced"), subject, find_operations(subject)
    )
    names = " ".join(symbol.name for symbol in image.symbols).split()
    assert any(own in name for name in names)
    assert [name for name in names if re.search(foreign, name)] == []


@sweep
@pytest.mark.parametrize("scheme", ["lms", "ml-dsa-44", "ml-dsa-65"])
def test_the_self_tests_fit_a_micaz(scheme):
    report = bench(
        Target(find_board("micaz"), "balanced"), scheme_subject(scheme), ["selftest-verify"]
    )
    assert report.to_json()["ram_bytes"] <= 2500


@sweep
@pytest.mark.parametrize(
    ("board", "scheme", "cycles", "ram"),
    [
        ("micaz", "ml-dsa-44", 18_000_000, 2400),
        ("nrf52840", "ml-dsa-44", 2_600_000, 2700),
        ("micaz", "lms", 13_500_000, 600),
        ("nrf52840", "lms", 1_500_000, 700),
    ],
)
def test_the_targets(board, scheme, cycles, ram):
    found = bench(Target(find_board(board), "fast"), scheme_subject(scheme)).to_json()
    assert found["ops"]["verify"]["cycles"] <= cycles
    assert found["ram_bytes"] <= ram
