"""The known answers for LMS and ML-DSA. tests/pqsig has other libraries verify them."""

import random
from functools import cache

from codegen.c_text import byte_rows, source
from motecrypt.lab.reference.lms import hss_signed
from motecrypt.lab.reference.mldsa import SETS, mldsa_signed

MESSAGE = b"r"


@cache
def known_signatures() -> dict[str, tuple[bytes, bytes]]:
    """A key and its signature. ML-DSA's context is the message again."""
    made = {"hss": hss_signed(random.Random(0), MESSAGE, [(5, 4)])}
    for name in SETS:
        made[name.replace("-", "")] = mldsa_signed(random.Random(0), name, MESSAGE, MESSAGE)
    return made


def generate() -> dict[str, str]:
    lines = [
        '#include "motecrypt/core/placement.h"',
        '#include "motecrypt/scheme/selftest/signature_answers_layout.h"',
    ]
    for name, (key, signature) in known_signatures().items():
        lines += [
            "",
            f"static const uint8_t {name}_bytes[] MOTE_FLASH = {{",
            *byte_rows(key + signature),
            "};",
            f"const mote_signature_answers mote_{name}_answers MOTE_FLASH = {{",
            f"    {name}_bytes, {len(key)}, {len(signature)}, {MESSAGE[0]}}};",
        ]
    return {"src/motecrypt/scheme/selftest/gen/signature_answers.c": source(__name__, lines)}
