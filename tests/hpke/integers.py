"""GHASH and Poly1305 in Python integers, with operands at their edges."""

import random

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.support.kernel_checks import runs_of_ones

ONE, ONES = 1 << 127, 2**128 - 1  # in GHASH's order of bits
PRIME = 2**130 - 5
CLAMP = 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF


def ghash_product(x, y):
    """SP 800-38D, 6.3."""
    z = 0
    for bit in reversed(range(128)):
        z ^= y * (x >> bit & 1)
        y = y >> 1 ^ (0xE1 << 120) * (y & 1)
    return z


def nonce_for(key, first_block):
    """The nonce of 16 bytes from which GCM gets this J0."""
    h = int.from_bytes(Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(bytes(16)))
    inverse = ONE
    for _ in range(127):
        h = ghash_product(h, h)
        inverse = ghash_product(inverse, h)
    return ghash_product(
        ghash_product(int.from_bytes(first_block), inverse) ^ 128, inverse
    ).to_bytes(16)


def ghash_cases():
    """H and the blocks. Those of every third or fourth bit fill the gaps of an integer product."""
    chance = random.Random(1)
    edges = [
        0,
        ONE,
        1,
        ONES,
        ONES // 15,
        ONES // 15 << 3,
        2**129 // 7,
        0xFF,
        chance.getrandbits(128),
    ]
    yield from ((h, [block]) for h in edges for block in edges)
    yield from ((edges[-1], [nibble << 4 * (nibble * 7 % 32)]) for nibble in range(16))
    for _ in range(20):
        yield runs_of_ones(chance, 16), [runs_of_ones(chance, 16) for _ in range(3)]


def poly1305_cases():
    """r, the sum before, and a block. Many are solved for a product with long carries."""
    chance = random.Random(2)
    sums = 0, ONES, PRIME - 1, PRIME, 2**130 - 1, 5 * 2**128 - 1
    for r in 0, 1, 2, CLAMP, CLAMP >> 64 << 64, CLAMP % 2**64:
        yield from ((r, before, block) for before in sums for block in (0, 1, ONES))
    for index in range(300):
        r = (runs_of_ones(chance, 16) if index % 2 else chance.getrandbits(128)) & CLAMP | 1
        aim = runs_of_ones(chance, 16) if index % 5 else chance.randrange(-6, 6)
        factor = (
            runs_of_ones(chance, 17) % 2**130,
            (aim + (chance.randrange(4) << 128)) * pow(r, -1, PRIME) % PRIME,  # the result
            aim * pow(r, -1, 2**128) % 2**128 + (chance.randrange(1, 5) << 128),  # the low half
        )[index % 3]
        block = runs_of_ones(chance, 16)
        before = factor - block - 2**128
        yield r, before if before >= 0 else before % PRIME, block
