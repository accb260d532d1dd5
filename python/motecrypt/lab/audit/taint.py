"""A simulated board that follows each secret bit through its registers, flags and memory."""

import ctypes
from dataclasses import dataclass

from motecrypt.lab.audit.lines import is_helper
from motecrypt.lab.audit.marks import Mark, marks_in
from motecrypt.lab.boards import Board
from motecrypt.lab.builds.image import Image
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.devices.simulator import Run, Simulator, Stop
from motecrypt.lab.errors import SimulationError

_KINDS = ("operand", "address", "branch")  # leak_kind, before those that end an audit
_FAILURES = (
    "the audit cannot follow secrets through the instruction at {}",
    "the mark at {}, names bytes that are not all in RAM, or all in flash",
)
_MARKED, _HELPER = 1, 2
_Word = ctypes.c_uint32


class _Memory(ctypes.Structure):
    _fields_ = (("start", _Word), ("size", _Word), ("secret", ctypes.c_void_p))


class _State(ctypes.Structure):
    """sim_taint, which firmware/simulators/taint/state.h explains."""

    _fields_ = (
        ("registers", _Word * 72),
        ("memories", _Memory * 3),
        ("code", ctypes.c_void_p),
        ("marks", ctypes.POINTER(Mark)),
        *((name, _Word) for name in ("mark_count", "has_cache", "marked_bytes")),
        *((name, _Word) for name in ("instruction", "caller", "is_steady", "leak_count")),
        ("leaks", _Word * 3 * 256),
    )


@dataclass(frozen=True)
class Leak:
    kind: str  # a key of findings.MEANINGS
    instruction: int
    before: tuple[int, ...]  # in a compiler's helper, the last instruction outside it


def _address_of(data: bytearray) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(data)) if data else 0


class Taint:
    """The secret bits of a simulator's registers and memories. A run takes `address`."""

    def __init__(self, simulator: Simulator, has_cache: bool) -> None:
        self.state = state = _State(has_cache=has_cache)
        self.address = ctypes.addressof(state)
        self._memories = [(span, bytearray(len(span))) for span in simulator.memories()]
        for memory, (span, secret) in zip(state.memories, self._memories, strict=False):
            memory.start, memory.size, memory.secret = span.start, len(span), _address_of(secret)
        self._flash, self._code = simulator.flash, bytearray(len(simulator.flash) // 2 + 1)
        state.code = _address_of(self._code)

    def learn(self, image: Image, marks: list[Mark]) -> None:
        self.state.marks, self.state.mark_count = (Mark * len(marks))(*marks), len(marks)
        functions = [s for s in image.symbols if s.address in self._flash]
        ends = (*(symbol.address for symbol in functions[1:]), self._flash.stop)
        for symbol, end in zip(functions, ends, strict=True):
            if is_helper(symbol):
                start, stop = ((at - self._flash.start) // 2 for at in (symbol.address, end))
                self._code[start:stop] = bytes([_HELPER]) * (stop - start)
        for mark in marks:
            if mark.address in self._flash:
                self._code[(mark.address - self._flash.start) // 2] |= _MARKED

    def of(self, address: int, size: int) -> memoryview:
        """A mask for each of those bytes, to read or to write."""
        span, secret = next(memory for memory in self._memories if address in memory[0])
        return memoryview(secret)[address - span.start :][:size]

    def forget_registers(self) -> None:
        ctypes.memset(self.state.registers, 0, ctypes.sizeof(self.state.registers))

    def take_leaks(self) -> list[tuple[int, int, int]]:
        """The kind, instruction and caller of each since the last call."""
        count, self.state.leak_count = self.state.leak_count, 0
        return [(leak[0], leak[1], leak[2]) for leak in self.state.leaks[:count]]


class TaintedMachine(Machine):
    """Follows from reset on, so that a firmware may mark a secret before `main`."""

    def __init__(self, board: Board, image: Image) -> None:
        self._taint: Taint | None = None
        super().__init__(board, image)

    @property
    def taint(self) -> Taint:
        if self._taint is None:
            self._taint = Taint(self.simulator, self.core.has_data_cache(self.board))
            self._taint.learn(self.image, list(marks_in(self.image, self.simulator)))
        return self._taint

    def _run_stretch(self, run: Run, instructions: int = 5_000_000) -> Stop:
        run.taint = self.taint.address
        return super()._run_stretch(run, instructions)

    def take_leaks(self) -> list[Leak]:
        """Those since the last call, in the order in which they first happened."""
        leaks = []
        for kind, instruction, caller in self.taint.take_leaks():
            if kind >= len(_KINDS):
                place = f"{instruction:#x}, in {self.image.symbol_at(instruction).name}"
                raise SimulationError(_FAILURES[kind - len(_KINDS)].format(place))
            leaks.append(Leak(_KINDS[kind], instruction, (caller,) * (caller != instruction)))
        return leaks
