"""The options of `encrypt` and `decrypt` for HPKE."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from motecrypt.cli import key_options
from motecrypt.keys.aead import AEAD_NAMES
from motecrypt.keys.base import Key

_Command = TypeVar("_Command", bound=Callable[..., object])
_ONLY_FOR_HPKE = ("x25519", "ml-kem-768", "x-wing")
_NAMES = ("aead", "info", "associated", "sender")


def declare(sender_key: str) -> Callable[[_Command], _Command]:
    def hex_option(name: str, text: str) -> Callable[[_Command], _Command]:
        return click.option(name, metavar="HEX", callback=key_options._hex_option, help=text)

    return key_options._all_of(
        click.option(
            "--hpke",
            is_flag=True,
            help="HPKE, on secp256r1, X25519, ML-KEM-768 or X-Wing. "
            "The file is enc, and then the ciphertext.",
        ),
        click.option(
            "--aead", type=click.Choice(AEAD_NAMES), help="HPKE: its cipher, aes128gcm by default."
        ),
        hex_option("--info", "HPKE: the info, which binds the keys to your application."),
        hex_option("--associated", "HPKE: data that is authenticated, and not sent."),
        click.option(
            "--sender",
            metavar="FILE",
            help=f"HPKE: the sender's {sender_key} key, for the authenticated mode.",
        ),
    )


def take(options: dict[str, Any]) -> dict[str, Any] | None:
    """Removes HPKE's from a command's options. Returns those that were given, if --hpke was."""
    chosen = options.pop("hpke")
    own = {name: value for name in _NAMES if (value := options.pop(name)) is not None}
    others = [name for name, value in options.items() if value is not None and value is not False]
    if own and not chosen:
        raise click.UsageError(f"--{next(iter(own))} needs --hpke")
    if others and chosen:
        raise click.UsageError(f"--{others[0].replace('_', '-')} does not apply to HPKE")
    return own if chosen else None


def job(key: Key, name: str) -> str:
    """What a key that has no scheme of its own cannot do."""
    return f"{name} without --hpke" if key.description.lower() in _ONLY_FOR_HPKE else name
