"""`sign` and `verify` with --format cose."""

from collections.abc import Mapping

import click
from click.core import ParameterSource

from motecrypt import values
from motecrypt.cli.streams import blaming, read_whole
from motecrypt.errors import FormatError, MotecryptError, SignatureError
from motecrypt.keys.algorithms import PrivateKey, PublicKey
from motecrypt.keys.cose import cose_sign, cose_verify
from motecrypt.values import ENCODINGS, Encoding

_ONLY_FOR_COSE = ("detached", "key_id", "external")
_NOT_FOR_COSE = (
    *("hash", "context", "padding", "salt_length", "mgf1_hash"),
    *("digest", "low_s", "padded"),
)


def _given(names: tuple[str, ...]) -> str | None:
    """The first of these options that is on the command line."""
    source = click.get_current_context().get_parameter_source
    given = (name for name in names if source(name) == ParameterSource.COMMANDLINE)
    return next((f"--{name.replace('_', '-')}" for name in given), None)


def is_chosen(options: Mapping[str, object]) -> bool:
    """Also refuses the options that go only with the other formats, or only with this one."""
    chosen = options["format"] == "cose"
    if chosen and (option := _given(_NOT_FOR_COSE)):
        raise click.UsageError(f"{option} does not go with --format cose")
    if not chosen and (option := _given(_ONLY_FOR_COSE)):
        raise click.UsageError(f"{option} needs --format cose")
    return chosen


def sign(
    key: PrivateKey,
    file: str,
    detached: bool,
    key_id: bytes | None,
    external: bytes | None,
    hedged: bool,
) -> bytes:
    payload = read_whole(file, "a COSE payload")
    return cose_sign(
        key, payload, detached=detached, key_id=key_id, external=external or b"", hedged=hedged
    )


def verify(
    key: PublicKey, file: str, sig: str | None, encoding: Encoding, external: bytes | None
) -> bytes:
    """Returns the payload. Without `sig`, `file` is the message."""
    payload = None if sig is None else read_whole(file, "a COSE payload")
    name = file if sig is None else sig
    data = read_whole(name, "a COSE message")

    def read_as(encoding: Encoding) -> bytes:
        message = values.decode(data, encoding)
        return cose_verify(key, message, payload=payload, external=external or b"")

    with blaming(name, (FormatError, SignatureError)):
        try:
            return read_as(encoding)
        except FormatError as error:
            refusal = error
        for other in (each for each in ENCODINGS if each != encoding):
            try:
                read_as(other)
            except MotecryptError:
                continue
            option = "no decoding" if other == "binary" else f"--{other}"
            raise FormatError(f"{refusal}; it would verify with {option}")
        raise refusal
