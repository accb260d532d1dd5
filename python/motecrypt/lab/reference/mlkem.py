"""ML-KEM in Python's integers, as FIPS 203 writes it. It checks no input, and keeps no secret."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha3_256, sha3_512, shake_128, shake_256

Q = 3329
PACKED_BYTES = 384
ROOTS = [pow(17, int(f"{i:07b}"[::-1], 2), Q) for i in range(128)]
PAIR_ROOTS = [17 * root * root % Q for root in ROOTS]

Poly = list[int]


def encode(poly: Sequence[int], bits: int) -> bytes:
    number = sum(value << bits * i for i, value in enumerate(poly))
    return number.to_bytes(len(poly) * bits // 8, "little")


def decode(data: bytes, bits: int) -> Poly:
    number = int.from_bytes(data, "little")
    return [number >> at & (1 << bits) - 1 for at in range(0, 8 * len(data), bits)]


def compress(poly: Sequence[int], bits: int) -> bytes:
    return encode([((x << bits) + Q // 2) // Q % (1 << bits) for x in poly], bits)


def decompress(data: bytes, bits: int) -> Poly:
    return [y * Q + (1 << bits - 1) >> bits for y in decode(data, bits)]


def binomial(data: bytes, eta: int) -> Poly:
    ones = [group.bit_count() for group in decode(data, eta)]
    return [x - y for x, y in zip(ones[::2], ones[1::2], strict=True)]


def transform(poly: Sequence[int]) -> Poly:
    f, roots = list(poly), iter(ROOTS[1:])
    for distance in (128, 64, 32, 16, 8, 4, 2):
        for start in range(0, 256, 2 * distance):
            root = next(roots)
            for j in range(start, start + distance):
                t = root * f[j + distance]
                f[j], f[j + distance] = (f[j] + t) % Q, (f[j] - t) % Q
    return f


def transform_back(poly: Sequence[int]) -> Poly:
    f, roots = list(poly), reversed(ROOTS)
    for distance in (2, 4, 8, 16, 32, 64, 128):
        for start in range(0, 256, 2 * distance):
            root = next(roots)
            for j in range(start, start + distance):
                a, b = f[j], f[j + distance]
                f[j], f[j + distance] = a + b, root * (b - a) % Q
    return [x * 3303 % Q for x in f]


def multiply(a: Sequence[int], b: Sequence[int]) -> Poly:
    product = []
    for i in range(0, len(a), 2):
        product += [
            a[i] * b[i] + a[i + 1] * b[i + 1] * PAIR_ROOTS[i // 2],
            a[i] * b[i + 1] + a[i + 1] * b[i],
        ]
    return product


def _add(*polys: Sequence[int]) -> Poly:
    return [sum(column) % Q for column in zip(*polys, strict=True)]


def _dot(a: Iterable[Poly], b: Iterable[Poly]) -> Poly:
    return _add(*map(multiply, a, b))


def _noise(seed: bytes, nonce: int, eta: int) -> Poly:
    return binomial(shake_256(seed + bytes([nonce])).digest(64 * eta), eta)


def _entry(rho: bytes, row: int, column: int) -> Poly:
    """Five blocks fall short with a chance below 2^-256."""
    candidates = decode(shake_128(rho + bytes([column, row])).digest(5 * 168), 12)
    return [x for x in candidates if x < Q][:256]


def _split(data: bytes, size: int, count: int) -> list[bytes]:
    return [data[i * size : (i + 1) * size] for i in range(count)]


@dataclass(frozen=True)
class MlKem:
    rank: int
    eta: int
    u_bits: int
    v_bits: int

    def keygen(self, seed: bytes, rho: bytes | None = None) -> tuple[bytes, bytes]:
        """The public key and the expanded private one. `rho` replaces the seed's own."""
        k = self.rank
        derived = sha3_512(seed[:32] + bytes([k])).digest()
        rho, sigma = rho or derived[:32], derived[32:]
        noise = [transform(_noise(sigma, nonce, self.eta)) for nonce in range(2 * k)]
        s, e = noise[:k], noise[k:]
        t = [_add(_dot((_entry(rho, i, j) for j in range(k)), s), e[i]) for i in range(k)]
        public = b"".join(encode(poly, 12) for poly in t) + rho
        vector = b"".join(encode(poly, 12) for poly in s)
        return public, vector + public + sha3_256(public).digest() + seed[32:]

    def encapsulate(self, public: bytes, message: bytes) -> tuple[bytes, bytes]:
        """The shared secret and the ciphertext."""
        k, rho = self.rank, public[-32:]
        shared, r = _split(sha3_512(message + sha3_256(public).digest()).digest(), 32, 2)
        y = [transform(_noise(r, nonce, self.eta)) for nonce in range(k)]
        rows = [[_entry(rho, j, i) for j in range(k)] for i in range(k)]
        rows.append([decode(part, 12) for part in _split(public, PACKED_BYTES, k)])
        *u, v = (
            _add(transform_back(_dot(row, y)), _noise(r, k + i, 2)) for i, row in enumerate(rows)
        )
        first = b"".join(compress(poly, self.u_bits) for poly in u)
        return shared, first + compress(_add(v, decompress(message, 1)), self.v_bits)

    @staticmethod
    def rejection(key: bytes, ciphertext: bytes) -> bytes:
        """What a seed or an expanded key gives for a wrong ciphertext."""
        return shake_256(key[-32:] + ciphertext).digest(32)


SETS = {
    "ml-kem-512": MlKem(2, 3, 10, 4),
    "ml-kem-768": MlKem(3, 2, 10, 4),
    "ml-kem-1024": MlKem(4, 2, 11, 5),
}
