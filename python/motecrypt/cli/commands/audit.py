"""motecrypt audit"""

import json
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from motecrypt.cli.audit_output import print_audit, print_faults, print_firmware_audit
from motecrypt.cli.lab_options import build_options, parse_board, parse_build, refuse_build_options
from motecrypt.cli.lab_output import progress_bar
from motecrypt.errors import MotecryptError
from motecrypt.lab.audit.auditor import USUAL_SECRETS, audit
from motecrypt.lab.audit.firmware import FirmwareReport, audit_firmware
from motecrypt.lab.audit.report import AuditReport
from motecrypt.lab.faults.auditor import USUAL_REPEATS, audit_faults
from motecrypt.lab.faults.report import FaultReport

MOST_SECRETS = 10_000
MOST_REPEATS = 1_000_000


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
@click.option(
    "--faults",
    is_flag=True,
    help="Instead, skip one instruction at a time in verification and signing.",
)
@click.option(
    "--repeats",
    type=click.IntRange(0, MOST_REPEATS),
    default=USUAL_REPEATS,
    show_default=True,
    help="With --faults: how many further runs of instructions to skip, for each operation.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
def command(
    secrets: int, elf: Path | None, faults: bool, repeats: int, as_json: bool, **options: Any
) -> int:
    """Check on a simulated board that a build keeps its secrets, or withstands a glitch.

    Without --op, every operation that handles a secret is run, and with --faults every one on
    signatures. Exits 1 on a finding.
    """
    if _was_given("repeats") and not faults:
        raise MotecryptError("--repeats needs --faults")
    if faults and (elf or _was_given("secrets")):
        raise MotecryptError(
            "--faults takes a build of the library, and neither --elf nor --secrets"
        )
    report: FirmwareReport | FaultReport | AuditReport
    with progress_bar() as progress:
        if elf is not None:
            refuse_build_options({**options, "secrets": _was_given("secrets")})
            progress("running", 0, 1)
            report, what = audit_firmware(parse_board(options), elf), str(elf)
        else:
            request = parse_build(options)
            build, what = (request.target, request.subject, request.operations), request.title
            if faults:
                report = audit_faults(*build, repeats=repeats, progress=progress)
            else:
                report = audit(*build, secrets=secrets, progress=progress)
    if as_json:
        click.echo(json.dumps(report.to_json(), indent=2))
    elif isinstance(report, FirmwareReport):
        print_firmware_audit(report, what)
    elif isinstance(report, FaultReport):
        print_faults(report, what)
    else:
        print_audit(report, what)
    return int(not report.passed)
