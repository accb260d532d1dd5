"""motecrypt verify"""

import click

from motecrypt.cli import bare_values, cose, key_options
from motecrypt.cli.streams import (
    Output,
    blaming,
    check_inputs,
    force_option,
    read_small,
    write_stdout,
)
from motecrypt.cli.suggestions import verify_options
from motecrypt.errors import FormatError, SignatureError
from motecrypt.hashes import SignatureHash
from motecrypt.keys import near_miss
from motecrypt.keys.ec import EcPublicKey

_GOOD = b"The signature is good.\n"


@click.command("verify")
@click.argument("file")
@key_options.key("public")
@click.option(
    "--sig",
    metavar="FILE",
    help="The signature. With --format cose, leave it out if FILE is the message itself.",
)
@key_options.signature_options
@key_options.padded
@click.option("--out", metavar="FILE", help="COSE: where a good message's payload goes.")
@force_option
def command(
    file: str,
    key: str,
    passphrase_file: str | None,
    sig: str | None,
    hash: SignatureHash,
    digest: bool,
    as_hex: bool,
    as_base64: bool,
    padded: bool,
    external: bytes | None,
    out: str | None,
    force: bool,
    **options: object,
) -> None:
    """Check a file's signature.

    The exit status is 0 for a good signature, 1 for a wrong one, and 2 for a malformed one.
    """
    given = near_miss.Reading(bare_values.chosen_encoding(as_hex, as_base64), padded, options)
    check_inputs(file, key, passphrase_file, sig)
    if cose.is_chosen(options):
        output = None if out is None else Output(out, file, key, passphrase_file, sig, force=force)
        signer = key_options.read_public_key(key, passphrase_file)
        payload = cose.verify(signer, file, sig, given.encoding, external)
        if output is None:
            write_stdout(_GOOD)
        else:
            output.write(payload)
        key_options.warn_of(signer)
        return
    if sig is None or out is not None:
        raise click.UsageError(
            "Missing option '--sig'." if sig is None else "--out needs --format cose"
        )
    public = key_options.verifying(key_options.read_public_key(key, passphrase_file), key)
    if padded and not isinstance(public, EcPublicKey):
        raise key_options.inapplicable("padded", public)
    data = read_small(sig, "a signature")
    hash = key_options.chosen_hash(public, hash, is_digest=digest)

    def check(signature: bytes, **form: object) -> None:
        key_options.with_options(public, public._check, signature, hashed, hash=hash, **form)

    with (
        bare_values.open_digest(file, public, hash, is_digest=digest) as hashed,
        blaming(sig, (FormatError, SignatureError)),
    ):
        near_miss.verify(
            check, data, given, public._signature_forms, lambda each: " ".join(verify_options(each))
        )
    write_stdout(_GOOD)
    key_options.warn_of(public)
