"""motecrypt header"""

import click

from motecrypt.cli import key_options
from motecrypt.cli.streams import Output
from motecrypt.curves.comb import SHAPES
from motecrypt.keys.c_header import DEFAULT_NAME


@click.command("header")
@click.argument("key")
@key_options.out("header", required=False)
@click.option(
    "--name", default=DEFAULT_NAME, show_default=True, help="What its C names start with."
)
@click.option("--private", is_flag=True, help="Put the private key in too.")
@key_options.expanded
@click.option(
    "--table",
    type=click.Choice([str(size) for size in SHAPES]),
    help="Add a table of so many points, for faster verification and encryption.",
)
@key_options.passphrase_file
def command(
    key: str,
    out: str,
    force: bool,
    name: str,
    private: bool,
    expanded: bool,
    table: str | None,
    passphrase_file: str | None,
) -> None:
    """Write a key as a C header, which keeps it in flash."""
    if expanded and not private:
        raise click.UsageError("--expanded needs --private")
    output = Output(out, key, passphrase_file, force=force, is_key=True)
    read = key_options.read_private_key if private else key_options.read_public_key
    found = read(key, passphrase_file)
    to_header = key_options.operation(found, key, "to_c_header", "be written as a C header")
    options = {"table": table and int(table), "expanded": expanded}
    text = key_options.with_options(found, to_header, name, **options)
    output.write(text.encode(), secret=private)
