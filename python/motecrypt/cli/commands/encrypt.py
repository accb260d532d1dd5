"""motecrypt encrypt"""

from functools import partial

import click

from motecrypt import limits, values
from motecrypt.cli import bare_values, hpke_options, key_options
from motecrypt.cli.streams import Output, read_whole
from motecrypt.keys.hpke import hpke_seal

_MOST_TEXT_BYTES = limits.SMALL_FILE_BYTES // 4  # so that `decrypt` takes its text


@click.command("encrypt")
@click.argument("file")
@key_options.key("recipient's public")
@key_options.out("ciphertext")
@key_options.encryption_options
@click.option("--uncompressed", is_flag=True, help="ECIES: spare the reader a square root.")
@hpke_options.declare("private")
def command(
    file: str,
    key: str,
    passphrase_file: str | None,
    out: str,
    force: bool,
    as_hex: bool,
    as_base64: bool,
    **options: object,
) -> None:
    """Encrypt a file to a public key."""
    encoding = bare_values.chosen_encoding(as_hex, as_base64)
    hpke = hpke_options.take(options)
    sender = hpke.pop("sender", None) if hpke else None
    output = Output(out, file, key, sender, passphrase_file, force=force)
    public = key_options.read_public_key(key, passphrase_file)
    if hpke is None:
        method = key_options.operation(public, key, "encrypt", hpke_options.job(public, "encrypt"))
        encrypt = partial(key_options.with_options, public, method, **options)
    else:
        own = None if sender is None else key_options.read_private_key(sender, passphrase_file)
        encrypt = partial(hpke_seal, public, sender=own, **hpke)
    if encoding == "binary":
        message = read_whole(file, "encryption")
    else:
        message = read_whole(file, f"encryption to {encoding}", _MOST_TEXT_BYTES)
    output.write(values.encode(encrypt(message), encoding))
