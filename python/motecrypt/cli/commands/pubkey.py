"""motecrypt pubkey"""

import click

from motecrypt.cli import bare_values, key_options
from motecrypt.cli.streams import Output
from motecrypt.keys.algorithms import SCHEME_PUBLIC
from motecrypt.keys.base import PublicKey
from motecrypt.keys.c25519 import C25519PublicKey
from motecrypt.keys.ec import EcPublicKey
from motecrypt.keys.ec_native import PointFormat
from motecrypt.keys.post_quantum import PostQuantumPublicKey


@click.command("pubkey")
@click.argument("key")
@key_options.out("public key", required=False)
@key_options.passphrase_file
@key_options.der
@key_options.jwk
@click.option("--compressed", is_flag=True, help="Compress the point.")
@click.option("--traditional", is_flag=True, help="RSA: write PKCS#1, which a mote reads as DER.")
@click.option("--to-hex", type=key_options.POINT_FORMAT, help="Write the bare point in hex.")
@click.option("--from-hex", type=key_options.POINT_FORMAT, help="KEY is a bare point in hex.")
@click.option(
    "--from-bytes",
    type=key_options.POINT_FORMAT,
    help="KEY is a bare point in binary, hex or base64.",
)
@click.option("--curve", metavar="NAME", help="The curve of a bare point.")
@key_options.scheme(f"The scheme of a bare key, whose format is raw: {', '.join(SCHEME_PUBLIC)}.")
def command(
    key: str,
    out: str,
    force: bool,
    passphrase_file: str | None,
    der: bool,
    jwk: bool,
    compressed: bool,
    traditional: bool,
    to_hex: PointFormat | None,
    from_hex: PointFormat | None,
    from_bytes: PointFormat | None,
    curve: str | None,
    scheme: str | None,
) -> None:
    """Write the public key of a key or a certificate."""
    bare_values.at_most_one({"--from-hex": from_hex, "--from-bytes": from_bytes})
    for name, given in {
        "--der": der,
        "--compressed": compressed,
        "--traditional": traditional,
    }.items():
        bare_values.at_most_one({"--to-hex": to_hex, "--jwk": jwk, name: given})
    point_format = from_hex or from_bytes
    bare_values.at_most_one({"--curve": curve, "--scheme": scheme})
    if (point_format is None) != (curve is None and scheme is None):
        raise click.UsageError("--scheme or --curve goes together with --from-hex or --from-bytes")
    output = Output(out, key, passphrase_file, force=force, is_key=True)
    public: PublicKey
    if point_format:
        kind = scheme or bare_values.curve_named(curve or "")
        public = bare_values.read_point(key, kind, point_format, only_hex=bool(from_hex))
    else:
        public = key_options.read_public_key(key, passphrase_file)
    if to_hex is None:
        encode = public.to_jwk if jwk else public.to_der if der else public.to_pem
        options = {"compressed": compressed, "traditional": traditional}
        output.write(key_options.with_options(public, encode, **options))
    elif isinstance(public, EcPublicKey):
        output.write(f"{public.to_bytes(to_hex).hex()}\n".encode())
    elif isinstance(public, C25519PublicKey | PostQuantumPublicKey):
        kind = public.curve if isinstance(public, C25519PublicKey) else public.scheme
        bare_values.check_format(kind, to_hex)
        output.write(f"{public.to_bytes().hex()}\n".encode())
    else:
        raise key_options.inapplicable("to-hex", public)
    key_options.warn_of(public)
