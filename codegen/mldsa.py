"""The roots of unity of ML-DSA's transform."""

from codegen.c_text import byte_rows, source
from motecrypt.lab.reference.mldsa import ZETAS, Q


def generate() -> dict[str, str]:
    table = b"".join((zeta * 2**24 % Q).to_bytes(3, "little") for zeta in ZETAS[1:])
    lines = [
        '#include "motecrypt/core/placement.h"',
        '#include "motecrypt/lattice/mldsa_poly.h"',
        "",
        "const uint8_t mote_mldsa_zetas[] MOTE_FLASH = {",
        *byte_rows(table),
        "};",
    ]
    return {"src/motecrypt/lattice/gen/mldsa_zetas.c": source(__name__, lines)}
