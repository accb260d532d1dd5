"""motecrypt sign"""

import click

from motecrypt import values
from motecrypt.cli import bare_values, cose, key_options
from motecrypt.cli.streams import Output
from motecrypt.hashes import SignatureHash
from motecrypt.keys.verifying import MessageVerifyingKey


@click.command("sign")
@click.argument("file")
@key_options.key("private")
@key_options.out("signature")
@key_options.signature_options
@click.option("--low-s", is_flag=True, help="ECDSA: keep s in the lower half, as some require.")
@click.option("--hedged", is_flag=True, help="ECDSA and Ed25519: mix randomness into the nonce.")
@click.option("--detached", is_flag=True, help="COSE: leave FILE out of the message.")
@key_options.hex_option("--key-id", "COSE: the key id for the unprotected header.")
def command(
    file: str,
    key: str,
    passphrase_file: str | None,
    out: str,
    force: bool,
    hash: SignatureHash,
    digest: bool,
    as_hex: bool,
    as_base64: bool,
    detached: bool,
    key_id: bytes | None,
    external: bytes | None,
    **options: object,
) -> None:
    """Sign a file."""
    encoding = bare_values.chosen_encoding(as_hex, as_base64)
    is_cose = cose.is_chosen(options)
    output = Output(out, file, key, passphrase_file, force=force)
    private = key_options.read_private_key(key, passphrase_file)
    if is_cose:
        message = cose.sign(private, file, detached, key_id, external, bool(options["hedged"]))
        output.write(values.encode(message, encoding))
        return
    takes_hash = not isinstance(private.public_key, MessageVerifyingKey)
    sign = key_options.operation(private, key, "sign_digest" if takes_hash else "sign", "sign")
    public = key_options.verifying(private.public_key, key)
    hash = key_options.chosen_hash(public, hash, is_digest=digest)
    with bare_values.open_digest(file, public, hash, is_digest=digest) as hashed:
        options["hash"] = hash if takes_hash else None
        signature = key_options.with_options(private, sign, hashed, **options)
    output.write(values.encode(signature, encoding))
