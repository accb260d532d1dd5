"""The commands and options that take a value, written so that they can be pasted into a shell."""

import os
import shlex
from collections.abc import Iterator
from typing import Any

from motecrypt.curves.catalog import DEFAULT_CURVE, find_curve
from motecrypt.keys.asn1 import SCHEME_OIDS
from motecrypt.keys.near_miss import Reading


def _quoted(word: str) -> str:
    """A character that could steer the terminal is spelt out."""
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(f"\\{byte:03o}" for byte in os.fsencode(word)) + "'"


def command_line(*words: str) -> str:
    return " ".join(map(_quoted, ("motecrypt", *words)))


def as_argument(file: str) -> str:
    return f"./{file}" if file.startswith("-") and file != "-" else file


def verify_options(reading: Reading) -> list[str]:
    words = [f"--{reading.encoding}"] * (reading.encoding != "binary") + [
        "--padded"
    ] * reading.padded
    for name, value in reading.options.items():
        words += [] if value is None else [f"--{name.replace('_', '-')}", str(value)]
    return words


def _for_signature(file: str, encoding: Any, found: dict[str, Any]) -> Iterator[list[str]]:
    format, padded = found["format"], bool(found.get("padding_bytes"))
    curve = min(
        found["fits"], key=lambda name: (find_curve(name).order_bytes, name != DEFAULT_CURVE)
    )
    source = [f"--from-{encoding}"] * (encoding != "binary") + ["--padded"] * padded
    target = "--to", "raw" if format == "der" else "der", "--to-hex"
    yield ["signature", file, *source, "--from", format, "--curve", curve, *target]
    options = verify_options(Reading(encoding, padded, {"format": format}))
    yield ["verify", "--key", "KEY", "--sig", file, *options, "MESSAGE"]


def _naming(name: str) -> list[str]:
    return ["--scheme" if name in SCHEME_OIDS else "--curve", name]


def _for_bare(file: str, encoding: Any, found: dict[str, Any]) -> Iterator[list[str]]:
    if found["kind"] == "public key":
        for name in found["fits"]:
            yield ["pubkey", file, "--from-bytes", found["format"], *_naming(name)]
    elif found["kind"] == "private key":
        out = "key.pem" if file == "-" else f"{file}.pem"
        for name in found["fits"]:
            yield ["keygen", "--from-bytes", file, *_naming(name), "--out", out]
    elif found["kind"] == "ECDSA signature":
        yield from _for_signature(file, encoding, found)
    elif found["kind"] == "ML-KEM ciphertext":
        yield ["decapsulate", "--key", "KEY", *verify_options(Reading(encoding, False, {})), file]
    else:
        options = verify_options(Reading(encoding, False, {}))
        yield ["verify", "--key", "KEY", "--sig", file, *options, "MESSAGE"]
        if found["kind"] == "RSA signature or ciphertext":
            yield ["decrypt", "--key", "KEY", *options, "--out", "PLAINTEXT", file]


def commands_for(file: str, encoding: str, candidate: dict[str, Any]) -> list[str]:
    """For one of `describe`'s candidates. Words in capitals stand for the user's other files."""
    return [command_line(*words) for words in _for_bare(as_argument(file), encoding, candidate)]
