"""Showing what an audit found."""

from typing import Any

import click

from motecrypt.cli.lab_output import number, print_table
from motecrypt.cli.terminal import escaped
from motecrypt.lab.audit.firmware import FirmwareReport
from motecrypt.lab.audit.report import AuditReport, by_place
from motecrypt.lab.boards import Board
from motecrypt.lab.faults.report import FaultReport

_CLEAN = "No secret reached a branch, or anything else that takes its time from the data."


def _print_heading(board: Board, document: dict[str, Any], what: str) -> None:
    cache = "with" if document["data_cache"] else "without"
    click.echo(f"{what} on the {board.title} ({board.mcu}; simulated, {cache} a data cache)\n")


def _print_build(build: dict[str, Any]) -> None:
    click.echo(f"\nbuilt  {build['compiler']}: {' '.join(build['flags'])}\n")


def print_audit(report: AuditReport, what: str) -> None:
    document = report.to_json()
    _print_heading(report.board, document, what)
    columns = "secrets", "paths", "instructions", "secret_stack_bytes", "wiped_stack_bytes"
    heads = "secrets", "paths", "instructions", "secret stack", "wiped", "attacks"
    print_table(
        ("operation", *heads, "result"),
        (
            (
                name,
                *(number(entry[key]) for key in columns),
                number(len(entry["taint"]["refused"])),
                "LEAKS" if entry["findings"] else "ok",
            )
            for name, entry in document["ops"].items()
        ),
    )
    _print_build(report.build)
    for name, reason in report.skipped.items():
        click.echo(f"{name}: not audited, since {reason}")
    for name, verdict in report.ops.items():
        for finding in by_place(verdict.compared + verdict.followed):
            click.echo(f"{name}: {finding.message}")
    if report.passed:
        click.echo(f"{_CLEAN}\nNo difference between secrets was found.")


def print_firmware_audit(report: FirmwareReport, what: str) -> None:
    _print_heading(report.board, report.to_json(), what)
    rows = ((name, "LEAKS" if found else "ok") for name, found in report.ops.items())
    print_table(("stretch", "result"), rows)
    click.echo(f"\n{report.secret_bytes:,} bytes were marked as secret.\n")
    for finding in report.outside:
        click.echo(f"outside the stretches, and not counted: {finding.message}")
    for name, found in report.ops.items():
        for finding in found:
            click.echo(escaped(f"{name}: {finding.message}"))
    if report.passed:
        click.echo(_CLEAN)
    elif not report.has_lines:
        click.echo("For source lines, build with -g.")


def print_faults(report: FaultReport, what: str) -> None:
    board = report.board
    click.echo(f"{what} on the {board.title} ({board.mcu}; simulated)\n")
    print_table(
        ("operation", "inputs", "instructions", "skips", "succeeded at", "result"),
        (
            (
                name,
                *map(number, (len(found.scenes), found.instructions, found.skips)),
                number(len(found.successes)),
                "FAILS" if found.successes else "ok",
            )
            for name, found in report.ops.items()
        ),
    )
    _print_build(report.build)
    for name, reason in report.skipped.items():
        click.echo(f"{name}: not audited, since {reason}")
    for name, found in report.ops.items():
        for message in dict.fromkeys(success.message for success in found.successes):
            click.echo(f"{name}: {message}")
    if report.passed:
        click.echo(
            "No skipped instruction made it accept a forgery, or release a telling signature."
        )
    elif not report.build["switches"]["harden"]:
        click.echo("Try again with --set harden=1.")
