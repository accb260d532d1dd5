"""The options that describe a build, for every command of the lab."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from motecrypt.errors import MotecryptError
from motecrypt.lab.boards import Board, board_names, find_board
from motecrypt.lab.operation import operation_names
from motecrypt.lab.subject import Subject, subject_kinds
from motecrypt.lab.subjects.curve import curve_subject
from motecrypt.lab.target import NO_BOARD, Target
from motecrypt.switches.schema import DEFAULT_PRESET, load_schema

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Request:
    target: Target
    subject: Subject
    operations: tuple[str, ...]

    @property
    def title(self) -> str:
        settings = (f"{name}={value}" for name, value in self.target.chosen.items())
        return ", ".join((self.subject.title, self.target.preset, *settings))


def build_options(command: F, needs_board: bool = True) -> F:
    """Adds the options. The command takes them as **options, and passes those to `parse_build`."""
    names = ", ".join(operation_names())
    options = [
        click.option(
            "--board",
            required=needs_board,
            metavar="NAME|FILE",
            help=f"{', '.join(board_names())}, or your own .toml file.",
        ),
        click.option("--mhz", type=float, help="The clock, on a board that has several."),
        *(
            click.option(f"--{kind.name}", metavar=kind.metavar, help=kind.help)
            for kind in subject_kinds().values()
        ),
        click.option(
            "--preset",
            metavar="NAME",
            help=f"{', '.join(load_schema().presets)}.  [default: {DEFAULT_PRESET}]",
        ),
        click.option("--set", multiple=True, metavar="NAME=VALUE", help="A switch. Repeatable."),
        click.option("--op", multiple=True, metavar="NAME", help=f"{names}. Repeatable."),
        click.option(
            "--compiler", type=click.Choice(["gcc", "clang"]), help="In place of the core's usual."
        ),
        click.option(
            "--plain",
            is_flag=True,
            help="Build as most users do: -Os alone, and a memcpy that goes by bytes.",
        ),
        click.option(
            "--cflag", multiple=True, metavar="FLAG", help="A further compiler flag. Repeatable."
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def real_build_options(command: F) -> F:
    """For a command that also serves a real board, which need not be one of the lab's."""
    return build_options(command, needs_board=False)


def require_board(options: Mapping[str, Any]) -> None:
    if options["board"] is None:
        raise MotecryptError("Missing option '--board'.")


def parse_board(options: Mapping[str, Any]) -> Board:
    if options["board"] is None:
        for name in "mhz", "compiler", "plain":
            if options[name] not in (None, False):
                raise MotecryptError(f"--{name} is for a simulated board, so it needs --board")
        return NO_BOARD
    board = find_board(options["board"])
    return board if options["mhz"] is None else board.at_clock(options["mhz"])


def refuse_build_options(options: Mapping[str, Any]) -> None:
    for name, value in options.items():
        if value and name not in ("board", "mhz"):
            raise MotecryptError(f"--{name} describes a build, and --elf is already built")


def parse_build(options: Mapping[str, Any]) -> Request:
    given = [kind for kind in subject_kinds().values() if options[kind.name] is not None]
    if len(given) > 1:
        raise MotecryptError(f"give only one of {' and '.join(f'--{k.name}' for k in given)}")
    target = Target(
        parse_board(options),
        (options["preset"] or DEFAULT_PRESET).lower(),
        load_schema().parse_settings(options["set"]),
        options["cflag"],
        options["compiler"],
        plain=options["plain"],
    )
    subject = given[0].parse(options[given[0].name]) if given else curve_subject()
    return Request(target, subject, options["op"])
