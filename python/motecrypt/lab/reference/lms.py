"""HSS signatures (RFC 8554) to feed a verifier, with no tree behind them.

One one-time key and a made-up path give a root, so each key can sign only its one message.
"""

import hashlib
import random
from collections.abc import Sequence


def _chain_digits(digest: bytes, width: int) -> list[int]:
    def digits(number: int, count: int) -> list[int]:
        return [number >> width * place & most for place in reversed(range(count))]

    most, count = 2**width - 1, 8 * len(digest) // width
    own = digits(int.from_bytes(digest), count)
    return own + digits(most * count - sum(own), -(-(most * count).bit_length() // width))


def _hashed(name: bytes, number: int, tag: int, data: bytes, n: int) -> bytes:
    return hashlib.sha256(name + number.to_bytes(4) + tag.to_bytes(2) + data).digest()[:n]


def lms_leaf(
    name: bytes, signature: bytes, message: bytes, height: int, width: int, n: int = 32
) -> bytes:
    """The value of the leaf that the one-time part of an LMS signature leads to."""
    leaf, salt, ends = int.from_bytes(signature[:4]), signature[8:][:n], b""
    digits = _chain_digits(_hashed(name, leaf, 0x8181, salt + message, n), width)
    for chain, digit in enumerate(digits):
        value = signature[8 + n * (1 + chain) :][:n]
        for link in range(digit, 2**width - 1):
            value = _hashed(name, leaf, chain, bytes([link]) + value, n)
        ends += value
    return _hashed(name, 2**height + leaf, 0x8282, _hashed(name, leaf, 0x8080, ends, n), n)


def lms_signed(
    rng: random.Random, message: bytes, height: int, width: int, n: int = 32
) -> tuple[bytes, bytes]:
    """A key and its signature, in bare LMS."""
    name, leaf = rng.randbytes(16), rng.randrange(2**height)
    one_time = (width.bit_length() + (0 if n == 32 else 4)).to_bytes(4)
    drawn = (rng.randbytes(n) for _ in range(1 + len(_chain_digits(bytes(n), width))))
    signature = leaf.to_bytes(4) + one_time + b"".join(drawn)
    node, path = 2**height + leaf, [rng.randbytes(n) for _ in range(height)]
    value = lms_leaf(name, signature, message, height, width, n)
    for sibling in path:
        pair = sibling + value if node % 2 else value + sibling
        node //= 2
        value = _hashed(name, node, 0x8383, pair, n)
    tree = (height // 5 + (4 if n == 32 else 9)).to_bytes(4)
    return tree + one_time + name + value, signature + tree + b"".join(path)


def hss_signed(
    rng: random.Random, message: bytes, levels: Sequence[tuple[int, int]], n: int = 32
) -> tuple[bytes, bytes]:
    """The same in HSS. Each level, from the top, is a height and a width."""
    key, signature = lms_signed(rng, message, *levels[-1], n)
    for level in reversed(levels[:-1]):
        below = key
        key, above = lms_signed(rng, below, *level, n)
        signature = above + below + signature
    return len(levels).to_bytes(4) + key, (len(levels) - 1).to_bytes(4) + signature
