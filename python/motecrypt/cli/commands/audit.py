"""motecrypt audit"""

import json
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from motecrypt.cli.audit_output import print_audit, print_firmware_audit
from motecrypt.cli.lab_options import build_options, parse_board, parse_build, refuse_build_options
from motecrypt.cli.lab_output import progress_bar
from motecrypt.lab.audit.auditor import USUAL_SECRETS, audit
from motecrypt.lab.audit.firmware import audit_firmware

MOST_SECRETS = 10_000


def _was_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


@click.command("audit")
@build_options
@click.option(
    "--secrets",
    type=click.IntRange(2, MOST_SECRETS),
    default=USUAL_SECRETS,
    show_default=True,
    help="How many to compare, for each operation.",
)
@click.option(
    "--elf",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Follow the secrets that this firmware marks, in place of the library's.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
def command(secrets: int, elf: Path | None, as_json: bool, **options: Any) -> int:
    """Check on a simulated board that a build keeps its secrets.

    Without --op, every operation that handles a secret is run. Exits 1 on a leak.
    """
    report: Any
    with progress_bar() as progress:
        if elf is not None:
            refuse_build_options({**options, "secrets": _was_given("secrets")})
            progress("running", 0, 1)
            report, show, what = audit_firmware(parse_board(options), elf), print_firmware_audit, str(elf)
        else:
            request = parse_build(options)
            build = request.target, request.subject, request.operations
            report = audit(*build, secrets=secrets, progress=progress)
            show, what = print_audit, request.title
    if as_json:
        click.echo(json.dumps(report.to_json(), indent=2))
    else:
        show(report, what)
    return int(not report.passed)
