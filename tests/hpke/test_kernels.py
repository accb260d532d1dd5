"""Each kernel of the two AEADs and its C twin, against Python's integers and RFC 8439."""

import struct

import pytest

from tests.hpke.integers import PRIME, ghash_cases, ghash_product, poly1305_cases
from tests.support.marks import long_but
from tests.support.mote import Buffer, link
from tests.support.vectors import vector_json

KERNELS = {
    ("micaz", "ghash_block"): "mote_avr_ghash_block",
    ("micaz", "poly1305_block"): "mote_avr_poly1305_block",
    ("micaz", "chacha20_rounds"): "mote_avr_chacha20_rounds",
    ("nrf52840", "poly1305_block"): "mote_arm_poly1305_block",
}
# The last three take GHASH's three carry-less products.
BOARDS = "micaz", "nrf52840", "microbit", "telosb", "rv32imc", "due", "imote2"
each_board = pytest.mark.parametrize("board", long_but(BOARDS, "micaz", "nrf52840"))


def twins(board, routine, *more):
    """An AVR's run under interrupts."""
    names = [f"mote_{routine}_portable", *filter(None, [KERNELS.get((board, routine))])]
    return link(board, *names, *more, preset="fast", timer=97 * (board == "micaz")), names


@pytest.mark.parametrize("board", long_but(BOARDS, "micaz", "nrf52840"))
def test_ghash(board):
    mote, names = twins(board, "ghash_block", "mote_ghash_start")
    for key, blocks in ghash_cases():
        expected = 0
        for block in blocks:
            expected = ghash_product(expected ^ block, key)
        for name in names:
            state = mote.out(272)
            mote.run("mote_ghash_start", state, key.to_bytes(16))
            for block in blocks:
                mote.run(name, state, block.to_bytes(16))
            words = struct.unpack_from("<4I", state.data)
            assert struct.pack(">4I", *words) == expected.to_bytes(16), (name, key, blocks)


@each_board
def test_poly1305(board):
    mote, names = twins(board, "poly1305_block", "mote_poly1305_finish")
    size = 16 + mote.core.limb_bytes
    for r, before, block in poly1305_cases():
        expected = (before + block + 2**128) * r % PRIME
        for name in names:
            parts = r.to_bytes(16, "little"), before.to_bytes(size, "little"), b"\xee" * (size + 16)
            state, tag = Buffer(b"".join(parts) + b"\xff" * 16), mote.out(16)
            mote.run(name, state, block.to_bytes(16, "little"))
            after = int.from_bytes(state.data[16 : 16 + size], "little")
            assert (after % PRIME, after < 5 * 2**128) == (expected, True), (name, r, before, block)
            mote.run("mote_poly1305_finish", state, tag)
            assert tag.value == (expected - 1) % 2**128


@each_board
def test_the_vectors_of_poly1305_that_have_whole_blocks(board):
    mote, names = twins(board, "poly1305_block", "mote_poly1305_start", "mote_poly1305_finish")
    cases = vector_json("chacha20poly1305/rfc8439.json")["poly1305"]
    cases = [case for case in cases if len(case["message"]) % 32 == 0]
    assert len(cases) == 8
    for case in cases:
        state, tag, message = mote.out(96), mote.out(16), bytes.fromhex(case["message"])
        mote.run("mote_poly1305_start", state, bytes.fromhex(case["key"]))
        for at in range(0, len(message), 16):
            mote.run(names[-1], state, message[at : at + 16])
        mote.run("mote_poly1305_finish", state, tag)
        assert tag.data.hex() == case["tag"]


@each_board
def test_chacha20(board):
    mote, names = twins(board, "chacha20_rounds")
    for case in vector_json("chacha20poly1305/rfc8439.json")["block"]:
        key, nonce, stream = (bytes.fromhex(case[name]) for name in ("key", "nonce", "keystream"))
        first = b"expand 32-byte k" + key + case["counter"].to_bytes(4, "little") + nonce
        for name in names:
            state = Buffer(first)
            mote.run(name, state)
            pairs = zip(
                struct.unpack("<16I", first), struct.unpack("<16I", state.data), strict=True
            )
            assert struct.pack("<16I", *((a + b) % 2**32 for a, b in pairs)) == stream, name
