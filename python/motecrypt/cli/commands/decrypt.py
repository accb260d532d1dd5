"""motecrypt decrypt"""

from contextlib import suppress
from functools import partial

import click

from motecrypt import limits, values
from motecrypt.cli import bare_values, hpke_options, key_options
from motecrypt.cli.streams import Output, blaming, read_whole
from motecrypt.errors import DecryptionError, FormatError
from motecrypt.keys.hpke import hpke_open
from motecrypt.values import Contents, Encoding

_MOST_BYTES = limits.DATA_BYTES + 2 * limits.KIB  # with the point or enc, and the tag


def _advice(data: bytes, given: Encoding) -> str:
    """From the file's look alone, so that it tells nothing of why decryption failed."""
    with suppress(FormatError):
        found = Contents(data[: limits.DER_BYTES]).recognise()[0]
        if found not in ("binary", given):
            return f"; the file looks like {found}, which takes --{found}"
    return ""


@click.command("decrypt")
@click.argument("file")
@key_options.key("private")
@key_options.out("plaintext")
@key_options.encryption_options
@click.option(
    "--expected-length",
    type=click.IntRange(0, limits.DATA_BYTES),
    metavar="BYTES",
    help="The plaintext's length, which --legacy needs.",
)
@hpke_options.declare("public")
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
    """Decrypt a file.

    If it was altered or is for another key, nothing is written and the exit status is 1.
    """
    hpke = hpke_options.take(options)
    sender = hpke.pop("sender", None) if hpke else None
    if options["legacy"] != (options["expected_length"] is not None):
        raise click.UsageError("--legacy and --expected-length go together")
    encoding = bare_values.chosen_encoding(as_hex, as_base64)
    output = Output(out, file, key, sender, passphrase_file, force=force)
    private = key_options.read_private_key(key, passphrase_file)
    if hpke is None:
        method = key_options.operation(
            private, key, "decrypt", hpke_options.job(private, "decrypt")
        )
        decrypt = partial(key_options.with_options, private, method, **options)
    else:
        peer = None if sender is None else key_options.read_public_key(sender, passphrase_file)
        decrypt = partial(hpke_open, private, sender=peer, **hpke)
    most = _MOST_BYTES if encoding == "binary" else limits.SMALL_FILE_BYTES
    data = read_whole(file, "decryption", most)
    with blaming(file):
        ciphertext = values.decode(data, encoding)
        try:
            message = decrypt(ciphertext)
        except (FormatError, DecryptionError) as error:
            raise type(error)(f"{error}{_advice(data, encoding)}") from None
    output.write(message, secret=True)
