"""Keys as C headers, in the format of src/motecrypt/scheme/key_header_v1.h."""

import hashlib
import re
from collections.abc import Iterable, Sequence

from motecrypt.curves.catalog import DEFAULT_CURVE, Curve, find_curve
from motecrypt.curves.table import SUPPORT_HEADER, table_lines
from motecrypt.errors import MotecryptError

DEFAULT_NAME = "key"
MAX_NAME_LENGTH = 40

_BYTES_IN_A_LINE = 16


def check_name(name: str) -> None:
    """Every identifier is the name and a suffix, so none can be a keyword."""
    if len(name) > MAX_NAME_LENGTH:
        raise MotecryptError(f"a key's name in C has at most {MAX_NAME_LENGTH} characters")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name):
        raise MotecryptError(
            f"{name!r} cannot name a key in C: start with a letter, "
            "and use letters and digits with single _ between them"
        )
    if name.lower().split("_")[0] in ("mote", "motecrypt"):
        raise MotecryptError(f"{name!r} cannot name a key in C: the library reserves that prefix")


def byte_lines(data: bytes) -> list[str]:
    """The inside of an array's initialiser."""
    rows = (data[at : at + _BYTES_IN_A_LINE] for at in range(0, len(data), _BYTES_IN_A_LINE))
    return ["    0x" + row.hex(" ").replace(" ", ", 0x") + "," for row in rows]


def _loader(name: str, kind: str, half: str, data: bytes, body: Iterable[str]) -> list[str]:
    return [
        "",
        f"MOTE_V1_BYTES({name}_{half}) = {{",
        *byte_lines(data),
        "};",
        f"MOTE_CHECKED static inline mote_status {name}_load_{half}(mote_{kind}_{half} *key) {{",
        *(f"    {line}" for line in body),
        "}",
    ]


def _curve_loader(name: str, kind: str, half: str, data: bytes, call: str) -> list[str]:
    """`call` imports, and takes a curve if the kind of key has several."""
    curve = f"&{name}_curve, " if kind == "ec" else ""
    body = [
        f"uint8_t bytes[{len(data)}];",
        "mote_status status;",  # nesC takes no declaration behind a statement
        f"mote_v1_fetch(bytes, MOTE_V1_SPAN({name}_{half}));",
        f"status = {call}(key, {curve}bytes, sizeof bytes);",
        *(["mote_wipe(bytes, sizeof bytes);"] if half == "secret" else []),
        "return status;",
    ]
    return _loader(name, kind, half, data, body)


def _file(name: str, description: str, fingerprint: str, secret: bool, body: Sequence[str]) -> str:
    check_name(name)
    # With the contents in the guard, two keys of one name clash, where one would hide the other.
    guard = f"MOTE_KEY_{name}_{hashlib.sha256(repr(body).encode()).hexdigest()[:8]}"
    what = "PRIVATE key. Keep this file secret" if secret else "public key"
    lines = [
        "/* Written by `motecrypt header`, in format 1. Do not edit.",
        f" * {description} {what}.",
        f" * Fingerprint: {fingerprint} */",
        f"#ifndef {guard}",
        f"#define {guard}",
        "",
        '#include "motecrypt.h"',
        f'#include "{SUPPORT_HEADER}"',
        "",
        *body,
        "",
        "#endif",
    ]
    return "\n".join(lines) + "\n"


def _width_check(curve: Curve) -> list[str]:
    """Only for a curve that a default build leaves out."""
    if curve.bits <= find_curve(DEFAULT_CURVE).bits:
        return []
    advice = f"{curve.name} needs MOTE_MAX_BITS={curve.bits}, for the library and for its callers"
    return [f"#if MOTE_MAX_BITS < {curve.bits}", f'#error "{advice}"', "#endif", ""]


def ec_header(
    name: str, fingerprint: str, curve: Curve, raw: bytes, scalar: bytes | None, points: int | None
) -> str:
    """`raw` is x and y. `points` is the size of the table, if there is to be one."""
    body = [*_width_check(curve), f"#define {name}_curve mote_{curve.name}"]
    body += _curve_loader(name, "ec", "public", raw, "mote_ec_public_import_raw")
    if scalar is not None:
        body += _curve_loader(name, "ec", "secret", scalar, "mote_ec_secret_import")
    if points is not None:
        point = int.from_bytes(raw[: curve.field_bytes]), int.from_bytes(raw[curve.field_bytes :])
        body += ["", *table_lines(curve, point, f"{name}_table", points, "static const")]
    return _file(name, curve.name, fingerprint, scalar is not None, body)


def c25519_header(
    name: str, description: str, fingerprint: str, public: bytes, secret: bytes | None
) -> str:
    kind = description.lower()
    body = _curve_loader(name, kind, "public", public, f"mote_{kind}_public_import")
    if secret is not None:
        body += _curve_loader(name, kind, "secret", secret, f"mote_{kind}_secret_import")
    return _file(name, description, fingerprint, secret is not None, body[1:])


def post_quantum_header(
    name: str, description: str, fingerprint: str, macro: str, public: bytes, secret: bytes | None
) -> str:
    """These keys are read where they lie, so they have arrays and no loaders."""
    body = [f"#define {name}_{macro}"]
    for half, data in {"public": public, "secret": secret}.items():
        if data is not None:
            start = f"static const uint8_t {name}_{half}[] MOTE_FLASH = {{"
            body += ["", start, *byte_lines(data), "};"]
    return _file(name, description, fingerprint, secret is not None, body)


def rsa_header(
    name: str, description: str, fingerprint: str, n: int, e: int, pkcs1: bytes | None
) -> str:
    """The public key is its bare modulus, which spares a verifier the DER parser."""
    bits = n.bit_length()
    body = [f"#define {name}_bits {bits}"]
    call = f"mote_rsa_public_import(key, MOTE_V1_SPAN({name}_public), MOTE_IN_FLASH, {e}UL)"
    body += _loader(name, "rsa", "public", n.to_bytes((bits + 7) // 8), [f"return {call};"])
    if pkcs1 is not None:
        call = f"mote_rsa_secret_import_der(key, MOTE_V1_SPAN({name}_secret), MOTE_IN_FLASH)"
        body += _loader(name, "rsa", "secret", pkcs1, [f"return {call};"])
    return _file(name, description, fingerprint, pkcs1 is not None, body)
