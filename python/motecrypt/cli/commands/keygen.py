"""motecrypt keygen"""

import click

from motecrypt.cli import bare_values, key_options
from motecrypt.cli.streams import Output
from motecrypt.curves.catalog import DEFAULT_CURVE, all_curves
from motecrypt.errors import MotecryptError
from motecrypt.keys.algorithms import C25519_PRIVATE, SCHEME_PRIVATE, PrivateKey
from motecrypt.keys.base import MIN_SECURITY_BITS
from motecrypt.keys.ec import EcPrivateKey
from motecrypt.keys.rsa import RsaPrivateKey


def _make(curve: str | None, rsa: int | None, scalar: str | None, only_hex: bool) -> PrivateKey:
    if rsa is not None:
        if curve is not None or scalar is not None:
            raise click.UsageError("--rsa goes with neither --curve nor a scalar")
        return RsaPrivateKey.generate(rsa)
    if curve is None and scalar is not None:
        raise click.UsageError(f"--from-{'hex' if only_hex else 'bytes'} needs --curve or --scheme")
    curve = bare_values.curve_named(DEFAULT_CURVE if curve is None else curve)
    if scalar is not None:
        return bare_values.read_scalar(scalar, curve, only_hex=only_hex)
    if curve in C25519_PRIVATE:
        return C25519_PRIVATE[curve].generate()
    return EcPrivateKey.generate(curve)


def _make_post_quantum(scheme: str, seed: str | None, only_hex: bool) -> PrivateKey:
    if scheme not in SCHEME_PRIVATE:
        raise MotecryptError(
            "an LMS private key has a state that must never repeat, so none is made here; "
            'docs/reference/ml-dsa-and-lms.md names tools under "Signing"'
        )
    if seed is None:
        return SCHEME_PRIVATE[scheme].generate(scheme)
    return bare_values.read_scalar(seed, scheme, only_hex=only_hex)


@click.command("keygen", epilog=f"Curves: {', '.join([*all_curves(), *C25519_PRIVATE])}.")
@click.option("--curve", metavar="NAME", help=f"[default: {DEFAULT_CURVE}]")
@click.option("--rsa", type=int, metavar="BITS", help="Make an RSA key: 1024, 2048, 3072 or 4096.")
@key_options.scheme(f"Make a post-quantum key: {', '.join(SCHEME_PRIVATE)}.")
@key_options.out("private key")
@key_options.der
@key_options.jwk
@click.option("--traditional", is_flag=True, help="Write SEC 1 or PKCS#1 instead of PKCS#8.")
@key_options.expanded
@click.option("--from-hex", metavar="FILE", help="Take the scalar or the seed from FILE, in hex.")
@click.option("--from-bytes", metavar="FILE", help="The same, from binary, hex or base64.")
@click.option("--from-key", metavar="FILE", help="Write the private key in FILE in another format.")
@key_options.passphrase_file
def command(
    curve: str | None,
    rsa: int | None,
    scheme: str | None,
    out: str,
    force: bool,
    der: bool,
    jwk: bool,
    traditional: bool,
    expanded: bool,
    from_hex: str | None,
    from_bytes: str | None,
    from_key: str | None,
    passphrase_file: str | None,
) -> None:
    """Make a private key."""
    bare_values.at_most_one(
        {"--from-hex": from_hex, "--from-bytes": from_bytes, "--from-key": from_key}
    )
    bare_values.at_most_one({"--jwk": jwk, "--der or --traditional": der or traditional})
    bare_values.at_most_one({"--from-key": from_key, "--curve or --rsa": curve or rsa})
    bare_values.at_most_one({"--scheme": scheme, "--curve": curve, "--from-key": from_key})
    bare_values.at_most_one({"--scheme": scheme, "--rsa": None if rsa is None else True})
    if passphrase_file is not None and from_key is None:
        raise click.UsageError("--passphrase-file opens --from-key; keygen does not protect a key")
    scalar = from_bytes if from_hex is None else from_hex
    output = Output(out, scalar, from_key, passphrase_file, force=force, is_key=True)
    if scheme is not None:
        key = _make_post_quantum(scheme, scalar, only_hex=from_hex is not None)
    elif from_key is None:
        key = _make(curve, rsa, scalar, only_hex=from_hex is not None)
    else:
        key = key_options.read_private_key(from_key, passphrase_file)
    encode = key.to_jwk if jwk else key.to_der if der else key.to_pem
    data = key_options.with_options(key, encode, traditional=traditional, expanded=expanded)
    output.write(data, secret=True)
    if key.security_bits < MIN_SECURITY_BITS:
        click.echo(
            f"motecrypt: warning: {key.description} is weak, with about {key.security_bits} bits "
            f"of security; use it only for existing systems, and {DEFAULT_CURVE} for new ones",
            err=True,
        )
