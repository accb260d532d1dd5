"""motecrypt encapsulate"""

import click

from motecrypt import values
from motecrypt.cli import bare_values, key_options
from motecrypt.cli.streams import Output, force_option, write_stdout


@click.command("encapsulate")
@key_options.key("recipient's public")
@click.option("--out", required=True, metavar="FILE", help="Where the ciphertext goes.")
@force_option
@key_options.ciphertext_text
def command(
    key: str, passphrase_file: str | None, out: str, force: bool, as_hex: bool, as_base64: bool
) -> None:
    """Make a secret for the owner of an ML-KEM key.

    It prints the secret in hex, and writes the ciphertext from which the owner gets it.
    """
    encoding = bare_values.chosen_encoding(as_hex, as_base64)
    output = Output(out, key, passphrase_file, force=force)
    if output.is_stdout:
        raise click.UsageError("standard output gets the secret, so --out must lead elsewhere")
    public = key_options.read_public_key(key, passphrase_file)
    secret, ciphertext = key_options.operation(public, key, "encapsulate", "encapsulate")()
    output.write(values.encode(ciphertext, encoding))
    write_stdout(values.encode(secret, "hex"))
