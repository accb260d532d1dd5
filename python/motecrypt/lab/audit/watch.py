"""What can be seen of one run of an operation."""

import ctypes
from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from motecrypt.lab.audit.secrets import ChosenInputs, Secret
from motecrypt.lab.boards import Board
from motecrypt.lab.builds.image import Image
from motecrypt.lab.devices.machine import Machine, Profile, TracedCall
from motecrypt.lab.devices.simulator import Argument, Run, Stop
from motecrypt.lab.errors import WrongResultError
from motecrypt.lab.operation import Operation
from motecrypt.lab.subject import Subject

PAINT = b"\xa5"  # what the stack holds before a call
_LOG = "audit_decisions"  # in firmware/audit/decisions.c
_LOG_BYTES = 4
# A call runs in stretches, which start short so that short calls have many too.
_SHORTEST, LONGEST, _GROWTH = 64, 1 << 16, 32
_RECORDED = 4 * LONGEST  # two stretches, and what Unicorn may run on to the next branch


class Mark(NamedTuple):
    """A call's totals at the end of a stretch."""

    instructions: int
    cycles: int
    trace_hash: int


class Event(NamedTuple):
    """sim_event, which firmware/simulators/simulator.h explains."""

    instructions: int
    instruction: int
    kind: int
    value: int


@dataclass
class SeenCall:
    marks: list[Mark] = field(default_factory=list)
    stacks: list[int] = field(default_factory=list)  # at each mark, with the top byte lowest
    residue: bytes = b""  # the stack after the return, from its deepest byte
    top: int = 0  # the address above that
    numbers: bytes = b""  # its integer arguments


Path = tuple[tuple[Mark, ...], ...]


@dataclass(frozen=True)
class Observation:
    secret: Secret
    calls: list[SeenCall]
    jobs: dict[str, bytes]

    @property
    def path(self) -> Path:
        return tuple(tuple(call.marks) for call in self.calls)


@dataclass
class Recording:
    """Every instruction and event from one mark on."""

    trace: "array[int]" = field(default_factory=lambda: array("I", bytes(4 * _RECORDED)))
    events: list[Event] = field(default_factory=list)


class _EnoughError(Exception):
    """The rest of the run is not needed."""


class _WatchedMachine(Machine):
    def __init__(self, board: Board, image: Image) -> None:
        self.calls: list[SeenCall] = []
        self.before_stretch: Callable[[Run], None] = lambda run: None
        self.after_stretch: Callable[[Run], None] = lambda run: None
        self._seen: SeenCall | None = None
        super().__init__(board, image)
        self.simulator.watch_data()

    def call(self, function: str, *arguments: int | str | Argument, returns: int = 0) -> TracedCall:
        if not self.observing:
            return super().call(function, *arguments, returns=returns)
        stack = self.stack
        self.write(stack.start, PAINT * len(stack))
        seen = self._seen = SeenCall(top=stack.stop)
        given = (a % 2**32 for a in arguments if isinstance(a, int))
        seen.numbers = b"".join(number.to_bytes(4) for number in given)
        self.calls.append(seen)
        call = super().call(function, *arguments, returns=returns)
        seen.residue = self.read(stack.start, len(stack)).lstrip(PAINT)
        self._seen = None
        return call

    def _run_stretch(self, run: Run, instructions: int = 0) -> Stop:
        if self._seen is None:
            return super()._run_stretch(run)
        self.before_stretch(run)
        stop = super()._run_stretch(run, min(_SHORTEST + run.instructions // _GROWTH, LONGEST))
        self.after_stretch(run)
        deepest = min(max(run.lowest_stack, self.stack.start), self.stack_top)
        self._seen.marks.append(Mark(run.instructions, run.cycles, run.trace_hash))
        self._seen.stacks.append(int.from_bytes(self.read(deepest, self.stack_top - deepest)))
        return stop


@dataclass(frozen=True)
class Trial:
    """An operation in an image, to be run on any secret."""

    board: Board
    image: Image
    subject: Subject
    operation: Operation[Any]
    attack: str | None = None

    def _run(self, machine: Machine, secret: Secret) -> None:
        with suppress(_EnoughError, *(WrongResultError,) if self.attack else ()):
            self.operation.run(machine, self.subject, ChosenInputs(secret, self.attack))

    def observe(self, secret: Secret) -> Observation:
        machine = _WatchedMachine(self.board, self.image)
        self._run(machine, secret)
        sizes = {symbol.name: symbol.size for symbol in self.image.symbols}
        jobs = {name: machine.read(name, sizes[name]) for name in self.operation.wiped}
        return Observation(secret, machine.calls, jobs)

    def decisions(self, secret: Secret) -> int:
        """A digest of all that was declassified. The image must have been built to log that."""
        if _LOG not in self.image:  # nothing is
            return 0
        machine = Machine(self.board, self.image)
        self._run(machine, secret)
        return machine.read_int(_LOG, _LOG_BYTES)

    def profile(self, secret: Secret) -> Profile:
        machine = Machine(self.board, self.image)
        profile = machine.profile = Profile()
        self._run(machine, secret)
        return profile

    def record(self, secret: Secret, call: int, stretch: int) -> Recording:
        """From the start of that stretch to beyond the end of the next."""
        machine, recording = _WatchedMachine(self.board, self.image), Recording()

        def take_over(run: Run) -> None:
            if (len(machine.calls) - 1, len(machine.calls[-1].marks)) != (call, stretch):
                return
            words = len(Event._fields)
            events = (ctypes.c_uint32 * (words * 4 * _RECORDED))()
            rest = Run(limit=_RECORDED, stop=run.stop, lowest_stack=run.lowest_stack)
            rest.trace, rest.trace_slots = recording.trace.buffer_info()
            rest.events, rest.event_slots = ctypes.addressof(events), len(events) // words
            machine.simulator.run(rest)
            del recording.trace[rest.instructions :]
            starts = range(0, words * rest.event_count, words)
            recording.events = [Event(*events[start : start + words]) for start in starts]
            raise _EnoughError

        machine.before_stretch = take_over
        self._run(machine, secret)
        return recording

    def writer(self, secret: Secret, address: int, call: int) -> int:
        """The last instruction that changed this byte, up to the end of that call."""
        machine, writers = _WatchedMachine(self.board, self.image), [0]

        def aim(run: Run) -> None:
            if len(machine.calls) - 1 > call:
                raise _EnoughError
            run.spot = address

        machine.before_stretch = aim
        machine.after_stretch = lambda run: writers.append(run.spot_writer or writers[-1])
        self._run(machine, secret)
        return writers[-1]
