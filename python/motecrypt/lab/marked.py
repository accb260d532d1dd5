"""Running and measuring any firmware between the marks of firmware/mote_bench.h."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from elftools.common.exceptions import DWARFError, ELFError
from elftools.construct import ConstructError

from motecrypt.errors import MotecryptError
from motecrypt.lab.boards import Board
from motecrypt.lab.builds.build import check_fit
from motecrypt.lab.builds.image import Image
from motecrypt.lab.core import find_core
from motecrypt.lab.devices.machine import Machine, Profile, TracedCall
from motecrypt.lab.errors import SimulationError, WrongResultError
from motecrypt.lab.report import Figures, Report
from motecrypt.limits import DATA_BYTES, size_text

_MARK, _EVENT, _NAME = "mote_bench_mark_v1", "mote_bench_event", "mote_bench_name"
_NAME_BYTES = 32
_MOST_MARKS = 100_000
_MOST_INSTRUCTIONS = 2_000_000_000  # from one mark to the next
_ORDER = (
    "the marks must be pairs of MOTE_BENCH_BEGIN and MOTE_BENCH_END, not nested, "
    "and then MOTE_BENCH_DONE"
)


class _Event(IntEnum):
    BEGIN = 1
    END = 2
    FAILED = 3
    DONE = 4


@contextmanager
def readable(path: Path) -> Iterator[None]:
    """What pyelftools raises of a damaged file becomes a message."""
    lookups = ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError
    try:
        yield
    except (*lookups, ConstructError, DWARFError, ELFError, zlib.error):
        raise MotecryptError(f"{path} is not a usable ELF file: it is damaged") from None


def load_marked(board: Board, path: Path) -> Image:
    if not path.is_file() or path.stat().st_size > DATA_BYTES:
        raise MotecryptError(f"{path} must be a regular file of at most {size_text(DATA_BYTES)}")
    with readable(path):
        image = Image(path)
    if image.machine != find_core(board.core).elf_machine:
        raise MotecryptError(f"{path} is built for {image.machine}, which the {board.name} is not")
    if not all(name in image for name in ("main", _MARK, _EVENT)):
        raise MotecryptError(f"{path} has no marks: it must use mote_bench.h, and not be stripped")
    check_fit(board, image)
    return image


def _name(machine: Machine) -> str:
    pointer = machine.simulator.ram_address(machine.read_int(_NAME))
    text = b""
    while len(text) < _NAME_BYTES and (byte := machine.read(pointer + len(text), 1)) != b"\0":
        text += byte
    return text.decode(errors="replace")


def _next_event(machine: Machine) -> tuple[int, TracedCall]:
    """Runs to the next mark. The stack is counted from the frame that the last one was in."""
    simulator = machine.simulator
    frame = simulator.get(simulator.sp_register) + simulator.call_bytes
    try:
        run = machine.run_to(machine.image.address(_MARK))
    except SimulationError as error:
        raise SimulationError(f"{error}, before MOTE_BENCH_DONE") from None
    cycles = run.cycles if machine.core.timing else None
    call = TracedCall(0, cycles, frame - run.lowest_stack, (), run.instructions, run.trace_hash)
    return machine.read_int(_EVENT, 1), call


def stretches(machine: Machine, profile: bool = False) -> Iterator[tuple[str | None, TracedCall]]:
    """The run from each mark to the next, with its name if it is a stretch, up to the last mark."""
    machine.limit = _MOST_INSTRUCTIONS
    name, last = None, "the start"
    for _ in range(_MOST_MARKS):
        machine.profile = Profile() if profile and name is not None else None
        event, call = _next_event(machine)
        if event == _Event.FAILED:
            raise WrongResultError(f"a MOTE_BENCH_CHECK of the firmware failed, after {last}")
        if event not in ((_Event.BEGIN, _Event.DONE) if name is None else (_Event.END,)):
            raise MotecryptError(_ORDER)
        yield name, call
        if event == _Event.DONE:
            return
        name = _name(machine) if event == _Event.BEGIN else None
        last = name or last
    raise MotecryptError(f"the firmware passed {_MOST_MARKS:,} marks without MOTE_BENCH_DONE")


def bench_marked(board: Board, path: Path, profile: bool = False) -> Report:
    machine = Machine(board, load_marked(board, path))
    calls: dict[str, list[TracedCall]] = {}
    profiles: dict[str, list[Profile]] = {}
    for name, call in stretches(machine, profile):
        if name is not None:
            calls.setdefault(name, []).append(call)
            profiles.setdefault(name, []).extend([machine.profile] if machine.profile else [])
    if not calls:
        raise MotecryptError(_ORDER)
    ops = {name: Figures.of(calls[name], profiles[name]) for name in calls}
    return Report(board, machine.image, ops, {"elf": str(path)})
