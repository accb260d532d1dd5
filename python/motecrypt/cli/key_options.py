"""The options and inputs that the key commands share."""

import getpass
import inspect
import os
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import click
from click.core import ParameterSource

from motecrypt import hashes
from motecrypt.cli import bare_values
from motecrypt.cli.streams import blaming, force_option, read_small
from motecrypt.cli.terminal import escaped
from motecrypt.errors import InvalidKeyError, MotecryptError, PassphraseError
from motecrypt.hashes import SignatureHash
from motecrypt.hex_text import parse_hex
from motecrypt.keys.algorithms import SCHEME_PUBLIC, PrivateKey, PublicKey
from motecrypt.keys.base import Key
from motecrypt.keys.ec_native import POINT_FORMATS
from motecrypt.keys.ecdsa import SIGNATURE_FORMATS
from motecrypt.keys.post_quantum import scheme_named
from motecrypt.keys.rsa_native import PADDINGS, SaltLength
from motecrypt.keys.verifying import MessageVerifyingKey, VerifyingKey
from motecrypt.text import decode_text

PASSPHRASE_VARIABLE = "MOTECRYPT_PASSPHRASE"

_Key = TypeVar("_Key", bound=Key)
_Result = TypeVar("_Result")
_Command = TypeVar("_Command", bound=Callable[..., object])

POINT_FORMAT = click.Choice(POINT_FORMATS)

der = click.option("--der", is_flag=True, help="Write DER instead of PEM.")
jwk = click.option("--jwk", is_flag=True, help="Write a JSON Web Key instead of PEM.")
padded = click.option("--padded", is_flag=True, help="ECDSA: ignore the bytes behind the DER.")
passphrase_file = click.option(
    "--passphrase-file",
    metavar="FILE",
    help=f"Its first line opens a protected key. Else ${PASSPHRASE_VARIABLE} does, or a prompt.",
)


def _all_of(*options: Callable[[_Command], _Command]) -> Callable[[_Command], _Command]:
    def apply(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def key(which: str) -> Callable[[_Command], _Command]:
    option = click.option("--key", required=True, metavar="FILE", help=f"The {which} key.")
    return _all_of(option, passphrase_file)


def out(what: str, *, required: bool = True) -> Callable[[_Command], _Command]:
    if required:
        text = f"Where the {what} goes; - is standard output."
        return _all_of(
            click.option("--out", required=True, metavar="FILE", help=text), force_option
        )
    text = f"Where the {what} goes.  [default: standard output]"
    return _all_of(click.option("--out", default="-", metavar="FILE", help=text), force_option)


def _salt_length(_context: click.Context, _option: click.Parameter, text: str | None) -> SaltLength:
    if text is None:
        return None
    if text == "auto":
        return "auto"
    if not re.fullmatch("[0-9]{1,9}", text):
        raise click.BadParameter(f"{text!r} is neither a number of bytes nor auto")
    return int(text)


def _mgf1_hash(padding: str) -> Callable[[_Command], _Command]:
    text = f"RSA with {padding}: the hash of MGF1, where it is not that of --hash."
    return click.option("--mgf1-hash", type=click.Choice(hashes.HASH_NAMES), help=text)


def _text_options(what: str) -> Callable[[_Command], _Command]:
    return _all_of(
        click.option("--hex", "as_hex", is_flag=True, help=f"The {what} is hex text."),
        click.option("--base64", "as_base64", is_flag=True, help=f"The {what} is base64 text."),
    )


ciphertext_text = _text_options("ciphertext")
expanded = click.option(
    "--expanded", is_flag=True, help="ML-KEM: write the expanded private key instead of its seed."
)


def scheme(text: str) -> Callable[[_Command], _Command]:
    def named(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
        return None if name is None else scheme_named(name, SCHEME_PUBLIC)

    return click.option("--scheme", metavar="NAME", callback=named, help=text)


def signature_options(command: _Command) -> _Command:
    return _all_of(
        click.option(
            "--hash",
            type=click.Choice(hashes.SIGNATURE_HASHES),
            default="sha256",
            help="With none, FILE is signed as it is, or with --digest as a digest of any length. "
            "On an Ed25519 key, sha512 is Ed25519ph.  "
            "[default: sha256; for Ed25519 none, or sha512 with --digest; "
            "for ML-DSA and HSS only none]",
        ),
        hex_option("--context", "Ed25519ph and ML-DSA: the context."),
        click.option(
            "--format",
            type=click.Choice((*SIGNATURE_FORMATS, "cose")),
            help="ECDSA: DER (the default), or r and s at fixed width, big- or little-endian. "
            "cose is a COSE_Sign1 message, also for Ed25519, and to verify for HSS.",
        ),
        hex_option("--external", "COSE: data that is signed too, and not sent."),
        click.option(
            "--padding", type=click.Choice(PADDINGS), help="RSA: PKCS#1 v1.5 (the default), or PSS."
        ),
        click.option(
            "--salt-length",
            metavar="BYTES",
            callback=_salt_length,
            help="RSA with PSS: by default the digest's length. To verify, auto takes any.",
        ),
        _mgf1_hash("PSS"),
        click.option(
            "--digest", is_flag=True, help="FILE holds the digest: binary, hex or base64."
        ),
        _text_options("signature"),
    )(command)


def chosen_hash(key: VerifyingKey, hash: SignatureHash, *, is_digest: bool) -> SignatureHash:
    """That of --hash, whose default depends on the key."""
    is_given = click.get_current_context().get_parameter_source("hash") != ParameterSource.DEFAULT
    if isinstance(key, MessageVerifyingKey) and (is_digest or (is_given and hash != "none")):
        error = inapplicable("digest" if is_digest else "hash", key)
        raise MotecryptError(f"{error}, whose signatures are of the message itself")
    if is_given:
        return hash
    return key._digest_hash if is_digest else key._message_hash


def _hex_option(_context: click.Context, option: click.Parameter, text: str | None) -> bytes | None:
    with blaming(option.opts[0]):
        return parse_hex(text) if text else None


def hex_option(name: str, text: str) -> Callable[[_Command], _Command]:
    return click.option(name, metavar="HEX", callback=_hex_option, help=text)


def encryption_options(command: _Command) -> _Command:
    return _all_of(
        click.option("--legacy", is_flag=True, help="ECIES: the SHA-1 profile of TinyECC."),
        click.option("--kdf-info", metavar="HEX", callback=_hex_option, help="ECIES: SharedInfo1."),
        click.option("--mac-info", metavar="HEX", callback=_hex_option, help="ECIES: SharedInfo2."),
        click.option(
            "--hash",
            type=click.Choice(hashes.HASH_NAMES),
            help="RSA: the hash of OAEP, sha256 by default. OpenSSL's default is sha1.",
        ),
        click.option("--label", metavar="HEX", callback=_hex_option, help="RSA: OAEP's label."),
        _mgf1_hash("OAEP"),
        _text_options("ciphertext"),
    )(command)


def read_passphrase(key_name: str, file: str | None) -> str | bytes:
    if file is not None:
        data = read_small(file, "a passphrase")
        # Another guess at a code page would be another key, so only Unicode is converted.
        is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or data[:8].count(0) >= 4
        text = decode_text(data).encode()
        line = text if is_wide or text in data else data
        return re.split(rb"[\r\n]", line)[0]
    if PASSPHRASE_VARIABLE in os.environ:
        return os.environ[PASSPHRASE_VARIABLE]
    if not sys.stderr.isatty():
        raise PassphraseError(
            f"the key needs a passphrase: give --passphrase-file, or set {PASSPHRASE_VARIABLE}"
        )
    try:
        return getpass.getpass(f"Passphrase for {escaped(key_name)}: ")
    except (EOFError, UnicodeError):
        raise PassphraseError("no passphrase was read from the terminal") from None


def read_key(kind: type[_Key], name: str, passphrase_file: str | None) -> _Key:
    with bare_values.reading(name, "a key") as file:
        return kind._read(file, lambda: read_passphrase(name, passphrase_file))


def read_private_key(name: str, passphrase_file: str | None) -> PrivateKey:
    return read_key(PrivateKey, name, passphrase_file)  # type: ignore[type-abstract]


def read_public_key(name: str, passphrase_file: str | None) -> PublicKey:
    return read_key(PublicKey, name, passphrase_file)  # type: ignore[type-abstract]


def _unable(key: Key, name: str, job: str) -> NoReturn:
    with blaming(name):
        raise InvalidKeyError(f"this key ({key.description}) cannot {job}")


def operation(key: Key, name: str, method: str, job: str) -> Callable[..., Any]:
    """The method of the key in the file `name`, if its algorithm can do that job."""
    found: Callable[..., Any] = getattr(key, method, None) or _unable(key, name, job)
    return found


def verifying(key: PublicKey, name: str) -> VerifyingKey:
    return key if isinstance(key, VerifyingKey) else _unable(key, name, "verify")


def warn_of(key: Key) -> None:
    """For a command that has succeeded, since a failure prints one line."""
    if warning := key._warning():
        click.echo(f"motecrypt: warning: {warning}", err=True)


def inapplicable(option: str, key: Key) -> MotecryptError:
    return MotecryptError(f"--{option} does not apply to this key ({key.description})")


def with_options(
    key: Key, method: Callable[..., _Result], *arguments: object, **options: object
) -> _Result:
    """Calls a key's method with those options that the user gave, named as on the command line."""
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    for name in given:
        if name not in inspect.signature(method).parameters:
            raise inapplicable(name.replace("_", "-"), key)
    return method(*arguments, **given)
