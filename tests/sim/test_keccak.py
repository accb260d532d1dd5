"""Each core's Keccak beside its C twin, and SHA-3 through it."""

import hashlib
import itertools
import random
from functools import cache

import pytest

from tests.matrix.builds import ALL, QUICK
from tests.matrix.test_stack import check_both_rounds_leave_the_same
from tests.sim.test_link_maps import linked, matching
from tests.support.marks import long_but, sweep
from tests.support.mote import Buffer, link
from tests.support.vectors import read_cases

STEPS = "add", "permute", "read"
TWINS = [f"mote_keccak_{step}_portable" for step in STEPS]
CALLS = "mote_sha3", "mote_shake128", "mote_shake128_start", "mote_shake_update", "mote_shake_read"

# The kernel, and the most that a permutation may take: cycles, and bytes of stack.
KERNELS = {
    ("micaz", "fast"): ("mote_avr_keccak_unrolled", 83_000, 60),
    ("micaz", "small"): ("mote_avr_keccak_compact", 190_000, 49),
    ("mega2560", "small"): ("mote_avr_keccak_compact", 192_000, 51),
    ("telosb", "fast"): ("mote_msp430_keccak_permute", 60_000, 58),
    ("microbit", "fast"): ("mote_arm_keccak_permute", 15_900, 252),
    ("microbit", "small"): ("mote_arm_keccak_permute", 46_000, 80),
    ("due", "fast"): ("mote_arm_keccak_permute", 11_100, 244),
    ("nrf52840", "fast"): ("mote_arm_keccak_permute", 11_100, 244),
    ("nrf52840", "small"): ("mote_arm_keccak_permute", 46_000, 72),
}
OTHERS = ("rv32imc", "fast"), ("rv32imc", "small"), ("imote2", "fast"), ("nrf5340", "fast")
USUAL = [
    *((board, "fast") for board in ("micaz", "telosb", "microbit", "nrf52840")),
    *((board, "small") for board in ("micaz", "microbit")),
]
WITH_KERNELS = pytest.mark.parametrize(("board", "preset"), long_but(KERNELS, *USUAL))
EVERYWHERE = pytest.mark.parametrize(
    ("board", "preset"), long_but([*KERNELS, *OTHERS], *USUAL, OTHERS[0])
)


def routines(board, preset):
    kernel = KERNELS.get((board, preset), TWINS[1:])[0]
    if "arm" in kernel and preset == "fast":
        return [f"mote_arm_keccak_{step}" for step in STEPS]
    return [TWINS[0], kernel, TWINS[2]]


@cache
def loaded(board, preset, **options):
    return link(board, *CALLS, *TWINS, *routines(board, preset), preset=preset, **options)


def check_beside_the_twin(mote, ours):
    """The second permutation shows the lanes that cannot be read."""
    for block in bytes(168), b"\xff" * 168, random.Random(1600).randbytes(168):
        found = []
        for add, permute, read in ours, TWINS:
            state, out = Buffer(bytes(200)), mote.out(168)
            for _ in range(2):
                mote.run(add, state, 0, block, 168)
                mote.run(permute, state)
            mote.run(read, state, 0, out, 168)
            found.append(out.data)
        assert found[0] == found[1] != block


@WITH_KERNELS
def test_a_kernel_agrees_with_its_twin(board, preset):
    check_beside_the_twin(loaded(board, preset), routines(board, preset))


@sweep
@pytest.mark.parametrize(
    ("board", "preset", "options"),
    [
        *((b, p, {"timer": 211}) for b, p in KERNELS if b in ("micaz", "telosb")),
        *((b, p, {"compiler": "clang"}) for b, p in USUAL if b != "telosb"),
        ("micaz", "fast", {"far_flash": 1}),
        ("mega2560", "small", {"far_flash": 1}),
        ("nrf52840", "fast", {"flags": ("-mno-unaligned-access",)}),
    ],
    ids=str,
)
def test_it_does_so_under_interrupts_and_in_other_builds(board, preset, options):
    mote = loaded(board, preset, **options)
    check_beside_the_twin(mote, routines(board, preset))
    assert "timer" not in options or mote.interrupts > 1000


@WITH_KERNELS
def test_a_permutation_keeps_to_its_cycles_and_stack(board, preset):
    kernel, cycles, stack = KERNELS[board, preset]
    states = bytes(200), random.Random(0).randbytes(200)
    first, second = (loaded(board, preset).run(kernel, state) for state in states)
    assert (first.cycles, first.trace_hash) == (second.cycles, second.trace_hash)
    assert first.cycles <= cycles
    assert first.stack_bytes <= stack


@EVERYWHERE
def test_published_vectors(board, preset):
    mote = loaded(board, preset)
    for case in read_cases("sha3/SHA3-512.txt", "MD")[::9]:
        data, out = case.bytes("Msg")[: int(case["Len"]) // 8], mote.out(64)
        assert mote.run("mote_sha3", out, 64, 0, 3, data.ljust(1), len(data)).value % 256 == 0
        assert out.data == case.bytes("MD")
    for case in read_cases("sha3/SHAKE128.txt", "Squeezed")[::19]:
        data, out = case.bytes("Msg")[: int(case["Len"]) // 8], mote.out(512)
        assert mote.run("mote_shake128", out, 512, data.ljust(1), len(data)).value % 256 == 0
        assert out.data == case.bytes("Squeezed")


@EVERYWHERE
def test_pieces_of_any_length_at_any_alignment(board, preset):
    """The first piece puts the others at each place in a lane."""
    mote, chance = loaded(board, preset), random.Random(board)
    for first in range(8):
        data = chance.randbytes(400)
        ends = [0, first, first + 1, first + 9, 32 + first, 65, 96, 160 + first, 168, 337, 400]
        pieces = list(itertools.pairwise(ends))
        with mote.scratch():
            stream, source = mote.put(208), mote.put(bytes(first) + data) + first
            out = mote.put(408) + first
            mote.call("mote_shake128_start", stream)
            for start, end in pieces:
                mote.call("mote_shake_update", stream, source + start, end - start)
            for start, end in pieces:
                assert not mote.call("mote_shake_read", stream, out + start, end - start).clobbered
                assert mote.read(out + end, 1) == b"\0"
            assert mote.read(out, 400) == hashlib.shake_128(data).digest(400)


@pytest.mark.parametrize("build", long_but([b for b in ALL if b.runs], QUICK[0]), ids=str)
def test_no_secret_stays_on_the_stack(build):
    _, notes = build.tour("sha3")
    assert notes
    assert [note for note in notes if note.status != 0 or note.depth > note.limit] == []
    check_both_rounds_leave_the_same(build, notes)


def test_sha3_and_the_curves_link_nothing_of_each_other():
    assert not matching(linked("keygen", "ecdh", "sign", "verify"), "keccak", "sponge", "sha3")
    alone = linked("sha3-256")
    assert matching(alone, "keccak_unrolled")
    assert not matching(alone, "shake", "sha256", "sha512", "permute_portable", "keccak_cycle")
    assert alone.image.static_ram_bytes == 0
