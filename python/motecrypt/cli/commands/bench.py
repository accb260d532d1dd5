"""motecrypt bench"""

import json
from pathlib import Path
from typing import Any

import click

from motecrypt.cli.lab_options import (
    parse_board,
    parse_build,
    real_build_options,
    refuse_build_options,
    require_board,
)
from motecrypt.cli.lab_output import print_profiles, print_report, progress_bar
from motecrypt.cli.real_output import print_real_report
from motecrypt.errors import MotecryptError
from motecrypt.lab.bench import bench, narrowed
from motecrypt.lab.devices.real_board import RealBoard
from motecrypt.lab.devices.serial_line import open_line
from motecrypt.lab.marked import bench_marked
from motecrypt.lab.operation import find_operations
from motecrypt.lab.program import Program
from motecrypt.lab.real_bench import bench_real
from motecrypt.paths import firmware_dir


def _print_header(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo((firmware_dir() / "mote_bench.h").read_text(encoding="utf-8"), nl=False)
        context.exit()


def _on_real_board(
    port: str, baud: int, timeout: float, as_json: bool, options: dict[str, Any]
) -> int:
    request = parse_build(options)
    target, subject = narrowed(request.target, request.subject), request.subject
    operations = find_operations(subject, request.operations)
    Program(target, subject, operations).description()  # refuses a bad build before the wait
    with progress_bar() as progress, open_line(port, baud, timeout) as line:
        progress("waiting for the board", 0, 1)
        report = bench_real(target, subject, request.operations, RealBoard(line), progress)
    if as_json:
        click.echo(json.dumps(report.to_json(), indent=2))
    else:
        print_real_report(report, request.title)
    return int(report.varied)


@click.command("bench")
@real_build_options
@click.option("--profile", is_flag=True, help="Also show cycles and flash for each function.")
@click.option(
    "--elf",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Measure this firmware between its marks, in place of the library.",
)
@click.option(
    "--marker-header",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_header,
    help="Print mote_bench.h, which has those marks, and exit.",
)
@click.option(
    "--port",
    metavar="DEVICE",
    help="Measure a real board, which runs export's measuring program. It needs no --board.",
)
@click.option(
    "--baud",
    type=click.IntRange(300, 12_000_000),
    default=115200,
    show_default=True,
    help="Of that port.",
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 86_400),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="The longest that one call on that board may take.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
def command(
    profile: bool,
    elf: Path | None,
    port: str | None,
    baud: int,
    timeout: int,
    as_json: bool,
    **options: Any,
) -> int:
    """Measure cycles, energy, flash and RAM on a simulated board, or time a real one."""
    if port is not None:
        if profile or elf:
            raise MotecryptError("--profile and --elf need a simulator, so drop them or --port")
        return _on_real_board(port, baud, timeout, as_json, options)
    require_board(options)
    with progress_bar() as progress:
        if elf is None:
            request = parse_build(options)
            target, subject = request.target, request.subject
            report = bench(target, subject, request.operations, profile=profile, progress=progress)
            what = request.title
        else:
            refuse_build_options(options)
            progress("running", 0, 1)
            report, what = bench_marked(parse_board(options), elf, profile), str(elf)
    if as_json:
        click.echo(json.dumps(report.to_json(), indent=2))
        return 0
    print_report(report, what)
    if profile:
        print_profiles(report)
    return 0
