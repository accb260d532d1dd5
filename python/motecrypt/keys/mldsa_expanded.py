"""Whether an expanded ML-DSA key is that of a seed, which `cryptography` cannot say.

It follows FIPS 204's key generation. No secret is divided: the sums stay below 2^60 unreduced.
"""

import hashlib
import hmac

import numpy as np
from numpy.typing import NDArray

_Q, _N, _ZETA, _DROPPED_BITS = 8380417, 256, 1753, 13
_SHAPES = {"ml-dsa-44": (4, 4, 2), "ml-dsa-65": (6, 5, 4)}  # k, l and eta
_STREAM_BYTES = 1020  # more than either sampler needs, by the standard's appendix C

_Numbers = NDArray[np.int64]


def _unpacked(data: bytes, bits: int) -> _Numbers:
    digits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return digits.reshape(-1, bits) @ (1 << np.arange(bits, dtype=np.int64))


def _entry(rho: bytes, row: int, column: int) -> _Numbers:
    stream = hashlib.shake_128(rho + bytes([column, row])).digest(_STREAM_BYTES)
    drawn = _unpacked(stream, 24) & 0x7FFFFF
    return drawn[drawn < _Q][:_N]


def _short(seed: bytes, index: int, eta: int) -> _Numbers:
    drawn = _unpacked(hashlib.shake_256(seed + bytes([index, 0])).digest(_STREAM_BYTES), 4)
    kept = drawn[drawn < (15 if eta == 2 else 9)][:_N]
    return eta - (kept - 5 * (205 * kept >> 10) if eta == 2 else kept)  # modulo 5


def _transform() -> _Numbers:
    """The NTT, as a matrix that a polynomial is multiplied by."""
    powers = np.array([pow(_ZETA, exponent, _Q) for exponent in range(2 * _N)], np.int64)
    roots = [2 * int(f"{index:08b}"[::-1], 2) + 1 for index in range(_N)]
    return powers[np.outer(range(_N), roots) % (2 * _N)]


def is_expansion(scheme: str, seed: bytes, public: bytes, expanded: bytes) -> bool:
    """`public` is the seed's, and `expanded` has the right length."""
    rows, columns, eta = _SHAPES[scheme]
    seeds = hashlib.shake_256(seed + bytes([rows, columns])).digest(128)
    rho, short_seed, signing_seed = seeds[:32], seeds[32:96], seeds[96:]
    head = rho + signing_seed + hashlib.shake_256(public).digest(64)
    t0_at = len(expanded) - rows * _N * _DROPPED_BITS // 8

    s = np.array([_short(short_seed, index, eta) for index in range(columns + rows)])
    stated = eta - _unpacked(expanded[len(head) : t0_at], (2 * eta).bit_length())
    if not hmac.compare_digest(head + s.tobytes(), expanded[: len(head)] + stated.tobytes()):
        return False

    # Only one t0 makes A s1 + s2 - t a multiple of q, and so gives a small product with 1/q.
    t0 = (1 << _DROPPED_BITS - 1) - _unpacked(expanded[t0_at:], _DROPPED_BITS)
    t = ((_unpacked(public[len(rho) :], 10) << _DROPPED_BITS) + t0).reshape(rows, _N)
    a = np.array([[_entry(rho, row, column) for column in range(columns)] for row in range(rows)])
    ntt = _transform()
    difference = (a * (s[:columns] @ ntt)).sum(axis=1) + (s[columns:] - t) @ ntt
    quotients = (difference + (_Q << 38)).astype(np.uint64) * np.uint64(pow(_Q, -1, 1 << 64))
    return bool((quotients < 1 << 39).all())
