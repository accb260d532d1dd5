"""HMAC-SHA256's two chaining values under an empty key, which is the salt of HPKE's first hashes.

hashlib does not give a chain out, so this has the compression of FIPS 180-4, 6.2.2.
"""

from codegen.c_text import source

_WORD = 2**32
_PRIMES = [n for n in range(2, 312) if all(n % d for d in range(2, n))]


def _fraction(prime: int, degree: int) -> int:
    """The first 32 bits behind the point, of a root."""
    return int(prime ** (1 / degree) % 1 * _WORD)


def _rotations(word: int, *counts: int) -> int:
    mixed = 0
    for count in counts:
        mixed ^= word * (_WORD + 1) >> count
    return mixed % _WORD


def _chain_after(pad: int) -> list[int]:
    w = [pad * 0x01010101] * 16
    while len(w) < 64:
        early, late = (
            _rotations(w[-15], 7, 18) ^ w[-15] >> 3,
            _rotations(w[-2], 17, 19) ^ w[-2] >> 10,
        )
        w.append((w[-16] + early + w[-7] + late) % _WORD)
    initial = state = [_fraction(prime, 2) for prime in _PRIMES[:8]]
    for word, prime in zip(w, _PRIMES, strict=True):
        a, b, c, d, e, f, g, h = state
        first = h + _rotations(e, 6, 11, 25) + (e & f ^ ~e & g) + _fraction(prime, 3) + word
        second = _rotations(a, 2, 13, 22) + (a & b ^ a & c ^ b & c)
        state = [(first + second) % _WORD, a, b, c, (d + first) % _WORD, e, f, g]
    return [(before + after) % _WORD for before, after in zip(initial, state, strict=True)]


def generate() -> dict[str, str]:
    rows = (" ".join(f"0x{word:08x}," for word in _chain_after(pad)) for pad in (0x36, 0x5C))
    lines = [
        '#include "motecrypt/scheme/hpke/hpke_kdf.h"',
        "",
        "const uint32_t mote_hpke_unsalted[2 * MOTE_MD_WORDS] MOTE_FLASH = {",
        *(f"    {row}" for row in rows),
        "};",
    ]
    return {"src/motecrypt/scheme/hpke/gen/hpke_unsalted.c": source(__name__, lines)}
