"""motecrypt decapsulate"""

import click

from motecrypt import values
from motecrypt.cli import bare_values, key_options
from motecrypt.cli.streams import check_inputs, write_stdout


@click.command("decapsulate")
@click.argument("ciphertext")
@key_options.key("private")
@key_options.ciphertext_text
def command(
    ciphertext: str, key: str, passphrase_file: str | None, as_hex: bool, as_base64: bool
) -> None:
    """Print the secret in an ML-KEM ciphertext.

    It is in hex. A ciphertext that is altered, or for another key, gives another secret and no
    error.
    """
    encoding = bare_values.chosen_encoding(as_hex, as_base64)
    check_inputs(ciphertext, key, passphrase_file)
    private = key_options.read_private_key(key, passphrase_file)
    decapsulate = key_options.operation(private, key, "decapsulate", "decapsulate")
    with bare_values.reading(ciphertext, "a ciphertext") as file:
        secret = decapsulate(values.decode(file.data, encoding))
    write_stdout(values.encode(secret, "hex"))
