"""Reads points, scalars and digests, which do not say what they are."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import click

from motecrypt import hashes
from motecrypt.cli.streams import Finite, blaming, open_input, read_small
from motecrypt.cli.suggestions import as_argument, command_line, commands_for
from motecrypt.curves import c25519
from motecrypt.curves.catalog import find_curve
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError, PassphraseError
from motecrypt.hashes import Message, SignatureHash
from motecrypt.hex_text import parse_hex
from motecrypt.keys.algorithms import (
    C25519_PRIVATE,
    C25519_PUBLIC,
    SCHEME_PRIVATE,
    SCHEME_PUBLIC,
    PrivateKey,
    PublicKey,
)
from motecrypt.keys.describe import describe
from motecrypt.keys.ec import EcPrivateKey, EcPublicKey
from motecrypt.keys.ec_native import PointFormat
from motecrypt.keys.verifying import VerifyingKey
from motecrypt.values import Contents, Encoding

# As sha256sum prints a digest, and as `openssl dgst` does. The file's name may be hex too.
_DIGEST_LINE = re.compile(r"\\?([0-9a-fA-F]{32,}) [ *].+|.+\) ?= ?(\w{32,})")


def at_most_one(options: Mapping[str, object]) -> None:
    given = [name for name, value in options.items() if value not in (None, False)]
    if len(given) > 1:
        raise click.UsageError(f"{given[0]} does not go with {given[1]}")


def chosen_encoding(as_hex: bool, as_base64: bool, prefix: str = "--") -> Encoding:
    at_most_one({f"{prefix}hex": as_hex, f"{prefix}base64": as_base64})
    return "hex" if as_hex else "base64" if as_base64 else "binary"


def _advice(name: str, file: Contents) -> str:
    with suppress(MotecryptError):
        facts: dict[str, Any] = describe(file)
        candidates = facts.get("candidates", [])
        if len(candidates) > 1:
            kinds = " or ".join(found["kind"] for found in candidates)
            command = command_line("describe", as_argument(name))
            return f"; it may be a bare {kinds}: try `{command}`"
        for found in candidates:
            command = commands_for(name, facts["encoding"], found)[0]
            return f"; it may be a bare {found['kind']} ({found['format']}): try `{command}`"
    return ""


@contextmanager
def reading(name: str, what: str) -> Iterator[Contents]:
    """If the file is refused, it adds the command that would take it."""
    file = Contents(read_small(name, what))
    with blaming(name):
        try:
            yield file
        except PassphraseError:
            raise
        except (InvalidKeyError, FormatError) as error:
            raise type(error)(f"{error}{_advice(name, file)}") from None


def _value(file: Contents, only_hex: bool) -> bytes:
    return parse_hex(file.text) if only_hex else file.bare_value()


def curve_named(name: str) -> str:
    """The usual name of any curve that has keys."""
    if name.lower() in SCHEME_PUBLIC:
        raise MotecryptError(f"{name} is no curve; name it with --scheme")
    return name.lower() if name.lower() in c25519.NAMES else find_curve(name, c25519.NAMES).name


def check_format(curve: str, format: PointFormat) -> None:
    """Here and below, a post-quantum scheme may stand for the curve."""
    if curve in c25519.NAMES and format != "raw":
        raise MotecryptError(f"the only point format of {curve} is raw, not {format}")
    if curve in SCHEME_PUBLIC and format != "raw":
        raise MotecryptError(f"the only format of a bare {curve} key is raw, not {format}")


def read_point(name: str, curve: str, format: PointFormat, *, only_hex: bool) -> PublicKey:
    check_format(curve, format)
    with reading(name, "a key") as file:
        if curve in SCHEME_PUBLIC:
            return SCHEME_PUBLIC[curve](_value(file, only_hex))
        if curve in C25519_PUBLIC:
            return C25519_PUBLIC[curve].from_bytes(_value(file, only_hex))
        return EcPublicKey.from_bytes(curve, _value(file, only_hex), format)


def read_scalar(name: str, curve: str, *, only_hex: bool) -> PrivateKey:
    with reading(name, "a key") as file:
        if curve in SCHEME_PRIVATE:
            return SCHEME_PRIVATE[curve].from_bytes(curve, _value(file, only_hex))
        if curve in C25519_PRIVATE:
            return C25519_PRIVATE[curve].from_bytes(_value(file, only_hex))
        return EcPrivateKey.from_bytes(curve, _value(file, only_hex))


def _stated_digest(file: Contents, size: int | None) -> bytes:
    text = file.text.strip()
    if len(file.data) == size and not re.fullmatch("[0-9a-fA-F]{16,}", text):
        return file.data
    if line := _DIGEST_LINE.fullmatch(text):
        return parse_hex(line[1] or line[2])
    return file.bare_value() if size else file.recognise()[1]


def _read_digest(name: str, hash: SignatureHash) -> bytes:
    data, size = read_small(name, "a digest"), None if hash == "none" else hashes.digest_size(hash)
    with blaming(name):
        digest = _stated_digest(Contents(data), size)
        if size not in (None, len(digest)):
            raise FormatError(
                f"a {hash} digest has {size} bytes, not {len(digest)}; "
                "ECDSA and Ed25519 take another length with --hash none"
            )
    return digest


@contextmanager
def open_digest(
    name: str, key: VerifyingKey, hash: SignatureHash, *, is_digest: bool
) -> Iterator[Message]:
    """Hashes the file, unless it holds the digest. Plain Ed25519 gets it open and unread."""
    if is_digest:
        yield _read_digest(name, hash)
        return
    with open_input(name) as file:
        with blaming(name):
            digest = key._digest_of(Finite(file), hash)
        yield digest
