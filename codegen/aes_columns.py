"""The table of sym/cipher/aes_columns.h, from the definitions in FIPS 197."""

from codegen.c_text import source


def _doubled(byte: int) -> int:
    return byte << 1 ^ (0x11B if byte & 0x80 else 0)


def _sbox() -> list[int]:
    powers = [1]  # of 3, which generates the field
    while len(powers) < 255:
        powers.append(powers[-1] ^ _doubled(powers[-1]))
    inverses = [0] + [powers[-powers.index(byte)] for byte in range(1, 256)]
    spread = [b ^ b << 1 ^ b << 2 ^ b << 3 ^ b << 4 for b in inverses]
    return [(bits ^ bits >> 8 ^ 0x63) & 0xFF for bits in spread]


def generate() -> dict[str, str]:
    columns = [bytes([_doubled(s) ^ s, s, s, _doubled(s)]).hex() for s in _sbox()]
    rows = [" ".join(f"0x{word}," for word in columns[at : at + 8]) for at in range(0, 256, 8)]
    lines = [
        '#include "motecrypt/sym/cipher/aes_columns.h"',
        "",
        "#if MOTE_AES_COLUMNS",
        "const uint32_t mote_aes_columns[256] = {",
        *(f"    {row}" for row in rows),
        "};",
        "#endif",
    ]
    return {"src/motecrypt/sym/cipher/gen/aes_column_table.c": source(__name__, lines)}
