"""An image on a simulated board: a Device, with the counts and traces that no real one gives."""

import random
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from motecrypt.lab.boards import Board
from motecrypt.lab.builds.image import Image, Symbol
from motecrypt.lab.core import find_core
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.devices.simulator import Argument, Run, Stop
from motecrypt.lab.errors import SimulationError

INSTRUCTION_LIMIT = 20_000_000_000
_INSTRUCTIONS_AT_ONCE = 20_000_000  # so that Ctrl-C is heard


@dataclass
class Profile:
    """For each function: its own cycles (instructions on a core with no timing), and its calls."""

    cycles: Counter[Symbol] = field(default_factory=Counter)
    calls: Counter[Symbol] = field(default_factory=Counter)

    def calls_of(self, name: str) -> int:
        return sum(count for symbol, count in self.calls.items() if symbol.name == name)


@dataclass(frozen=True)
class TracedCall(Call):
    instructions: int
    trace_hash: int  # of the address of every instruction, in order


class Machine(Device):
    """While `profile` or `trace` is set, every run adds to the one and overwrites the other."""

    writes_flash = True

    def __init__(self, board: Board, image: Image) -> None:
        self.image, self.core = image, find_core(board.core)
        self.simulator = self.core.simulator(board)
        self.profile: Profile | None = None
        self.trace: array[int] | None = None  # of type "I": the first addresses that are run
        self.limit = INSTRUCTION_LIMIT
        self.observing = True
        self._noise = random.Random(0)
        ram = self.simulator.ram
        super().__init__(
            board, self.core.pointer_bytes, range(max(image.ram_end, ram.start), ram.stop)
        )
        for address, data in image.contents:
            self.simulator.write(address, data)
        self.simulator.reset(image.entry)
        self.landing = image.address("main")  # where calls return
        self.run_to(self.landing)
        # A board may offer less RAM than the start-up code finds in its chip.
        self.stack_top = min(self.simulator.get(self.simulator.sp_register), ram.stop)
        self.simulator.set(self.simulator.sp_register, self.stack_top)
        self.room = range(self.room.start, self.stack_top)  # the stack has what buffers leave

    def locate(self, name: str) -> int:
        return self.image.address(name)

    def read_bytes(self, address: int, size: int) -> bytes:
        return self.simulator.read(address, size)

    def write_bytes(self, address: int, data: bytes) -> None:
        self.simulator.write(address, data)

    def put_int(self, value: int, size: int) -> int:
        return self.put(value.to_bytes(size, "little"))

    @contextmanager
    def unobserved(self) -> Iterator[None]:
        """Keeps the calls inside out of the profile, the trace and an audit."""
        observers = self.profile, self.trace, self.observing
        self.profile, self.trace, self.observing = None, None, False
        try:
            yield
        finally:
            self.profile, self.trace, self.observing = observers

    @property
    def stack(self) -> range:
        """The RAM between the buffers and the top of the stack."""
        return self.room

    def function_pointer(self, name: str) -> int:
        return self.simulator.function_pointer(self.image.address(name))

    def call(self, function: str, *arguments: int | str | Argument, returns: int = 0) -> TracedCall:
        """An int goes as wide as a pointer, and a str as the address of that object.

        `returns` is the size of the result. The default, a native limb, suits a status too.
        """
        values = [a if isinstance(a, Argument) else self.address(a) for a in arguments]
        return self.invoke(self.locate(function), values, returns or self.core.limb_bytes)

    def invoke(
        self, function: int, words: Sequence[int | Argument], result_bytes: int
    ) -> TracedCall:
        simulator = self.simulator
        stack_pointer = self.prepare(function, words)
        kept = {name: (r, simulator.get(r)) for name, r in simulator.saved_registers.items()}
        kept["sp"] = simulator.sp_register, stack_pointer
        run = self.run_to(self.landing)
        clobbered = [name for name, (r, value) in kept.items() if simulator.get(r) != value]
        return TracedCall(
            value=simulator.result(result_bytes),
            cycles=run.cycles if self.core.timing else None,
            instructions=run.instructions,
            stack_bytes=self.stack_top - run.lowest_stack,
            clobbered=(*clobbered, *simulator.broken_conventions()),
            trace_hash=run.trace_hash,
        )

    def prepare(self, function: int, words: Sequence[int | Argument]) -> int:
        """Sets up a call that returns to `landing`. Gives the stack pointer that is due then."""
        simulator, width = self.simulator, self.pointer_bytes
        for register in simulator.saved_registers.values():
            simulator.set(register, self._noise.getrandbits(8 * simulator.register_bytes))
        values = [w if isinstance(w, Argument) else Argument(w % 256**width, width) for w in words]
        return self._enter(function, values)

    def _enter(self, function: int, arguments: Sequence[Argument]) -> int:
        self.simulator.set(self.simulator.sp_register, self.stack_top)
        return self.simulator.enter(function, arguments, self.landing)

    def call_for_address(self, function: str, *arguments: int | str) -> int:
        return self.simulator.ram_address(super().call_for_address(function, *arguments))

    def run_to(self, address: int) -> Run:
        """Runs at least one instruction, and on until the next would be the one at `address`."""
        run = Run(stop=address & ~1, stack_floor=self.room.start, lowest_stack=2**32 - 1)
        counters = array("Q")
        if self.profile is not None:
            end = max(start + len(data) for start, data in self.image.contents)
            run.profile_start = min(start for start, _ in self.image.contents)
            run.profile_slots = (end - run.profile_start) // 2
            counters.frombytes(bytes(2 * counters.itemsize * run.profile_slots))
            run.profile = counters.buffer_info()[0]
        if self.trace is not None:
            run.trace, run.trace_slots = self.trace.buffer_info()
        stop = Stop.LIMIT
        while stop == Stop.LIMIT and run.instructions < self.limit:
            stop = self._run_stretch(run)
        if stop != Stop.ARRIVED:
            raise self._failure(stop, run)
        if self.profile is not None:
            self._add_profile(self.profile, run.profile_start, counters)
        return run

    def _run_stretch(self, run: Run, instructions: int = _INSTRUCTIONS_AT_ONCE) -> Stop:
        run.limit = min(run.instructions + instructions, self.limit)
        return self.simulator.run(run)

    def _add_profile(self, profile: Profile, start: int, counters: "array[int]") -> None:
        for slot, count in enumerate(counters[1::2]):
            if count:
                symbol = self.image.symbol_at(start + 2 * slot)
                profile.cycles[symbol] += counters[2 * slot] if self.core.timing else count
                profile.calls[symbol] += count if symbol.address == start + 2 * slot else 0

    def _failure(self, stop: Stop, run: Run) -> Exception:
        if stop == Stop.STACK:
            return self._out_of_ram()
        address = self.simulator.get(self.simulator.pc_register)
        what = {Stop.LIMIT: "was still running", Stop.CRASHED: "crashed", Stop.HALTED: "halted"}
        return SimulationError(
            f"the firmware {what[stop]} at {address:#x}, in {self.image.symbol_at(address).name}, "
            f"after {run.instructions:,} instructions"
        )
