"""ML-DSA signatures (FIPS 204) to feed a verifier. Unlike a library's, they follow from a seed.

The signer hides nothing and has no s2, so its keys are for measuring and testing alone.
"""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Q, N, DROPPED_BITS = 8380417, 256, 13
ZETAS = [pow(1753, int(f"{index:08b}"[::-1], 2), Q) for index in range(N)]


@dataclass(frozen=True)
class Parameters:
    rows: int
    columns: int
    eta: int
    tau: int
    omega: int
    challenge_bytes: int
    gamma1: int
    gamma2: int


SETS = {
    "ml-dsa-44": Parameters(4, 4, 2, 39, 80, 32, 2**17, (Q - 1) // 88),
    "ml-dsa-65": Parameters(6, 5, 4, 49, 55, 48, 2**19, (Q - 1) // 32),
}


def ntt(poly: Sequence[int]) -> list[int]:
    out = list(poly)
    for index in range(1, N):
        half = N >> index.bit_length()
        start = 2 * half * index - N
        for at in range(start, start + half):
            product = ZETAS[index] * out[at + half]
            out[at], out[at + half] = (out[at] + product) % Q, (out[at] - product) % Q
    return out


def inverse_ntt(poly: Sequence[int]) -> list[int]:
    out = list(poly)
    for index in reversed(range(1, N)):
        half = N >> index.bit_length()
        start = 2 * N - 2 * half * (index + 1)
        for at in range(start, start + half):
            low, high = out[at], out[at + half]
            out[at], out[at + half] = low + high, ZETAS[index] * (high - low) % Q
    scale = pow(N, -1, Q)
    return [value * scale % Q for value in out]


def _entry(seed: bytes) -> list[int]:
    stream = hashlib.shake_128(seed).digest(6 * N)
    drawn = (int.from_bytes(stream[at : at + 3], "little") % 2**23 for at in range(0, 6 * N, 3))
    return [value for value in drawn if value < Q][:N]


def _challenge(seed: bytes, tau: int) -> list[int]:
    stream = hashlib.shake_256(seed).digest(4 * N)
    signs, drawn, c = int.from_bytes(stream[:8], "little"), iter(stream[8:]), [0] * N
    for count, last in enumerate(range(N - tau, N)):
        place = next(byte for byte in drawn if byte <= last)
        c[last] = c[place]
        c[place] = -1 if signs >> count & 1 else 1
    return c


def _dot(row: Iterable[list[int]], column: Iterable[list[int]]) -> list[int]:
    """Of transformed polynomials. The result is not."""
    products = (map(int.__mul__, a, b) for a, b in zip(row, column, strict=True))
    return inverse_ntt([sum(terms) for terms in zip(*products, strict=True)])


def _packed(polys: Iterable[Iterable[int]], bits: int) -> bytes:
    numbers = (sum(value << bits * at for at, value in enumerate(poly)) for poly in polys)
    return b"".join(number.to_bytes(N // 8 * bits, "little") for number in numbers)


def mldsa_signed(
    rng: random.Random,
    name: str,
    message: bytes,
    context: bytes = b"",
    fixed: Mapping[tuple[int, int], int] | None = None,
) -> tuple[bytes, bytes]:
    """A key and its signature. `fixed` sets coefficients of z, even beyond their bound."""
    p, fixed, rho = SETS[name], fixed or {}, rng.randbytes(32)
    highs, columns = (Q - 1) // (2 * p.gamma2), range(p.columns)

    def small(bound: int) -> list[int]:
        return rng.choices(range(-bound, bound + 1), k=N)

    def high_bits(poly: list[int]) -> list[int]:
        return [(value + p.gamma2 - 1) // (2 * p.gamma2) % highs for value in poly]

    a = [[_entry(rho + bytes([column, row])) for column in columns] for row in range(p.rows)]
    s1 = [ntt(small(0 if any(at == column for at, _ in fixed) else p.eta)) for column in columns]
    t1 = [[value + 4095 >> DROPPED_BITS for value in _dot(row, s1)] for row in a]
    scaled = [ntt([-value << DROPPED_BITS for value in poly]) for poly in t1]
    key = rho + _packed(t1, 10)
    tr = hashlib.shake_256(key).digest(64)
    mu = hashlib.shake_256(tr + bytes([0, len(context)]) + context + message).digest(64)
    while True:
        y = [small(p.gamma1 - 2 * p.tau * p.eta - 1) for _ in columns]
        for (column, at), value in fixed.items():
            y[column][at] = value
        y = list(map(ntt, y))
        w1 = [high_bits(_dot(row, y)) for row in a]
        committed = mu + _packed(w1, (highs - 1).bit_length())
        seed = hashlib.shake_256(committed).digest(p.challenge_bytes)
        c = ntt(_challenge(seed, p.tau))
        z = [_dot([mask, secret], [[1] * N, c]) for mask, secret in zip(y, s1, strict=True)]
        known = [*map(ntt, z), c]
        found = [high_bits(_dot([*row, t], known)) for row, t in zip(a, scaled, strict=True)]
        hints = [[at for at in range(N) if found[i][at] != w1[i][at]] for i in range(p.rows)]
        if sum(map(len, hints)) <= p.omega:
            break
    places = b"".join(map(bytes, hints)).ljust(p.omega, b"\0")
    ends = bytes(sum(map(len, hints[: row + 1])) for row in range(p.rows))
    body = _packed(([(p.gamma1 - v) % Q for v in poly] for poly in z), p.gamma1.bit_length())
    return key, seed + body + places + ends
