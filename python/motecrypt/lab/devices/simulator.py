"""A simulated processor: the C interface of firmware/simulators/simulator.h, and a C ABI on top."""

import ctypes
import weakref
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from motecrypt.errors import MotecryptError
from motecrypt.lab.errors import BuildError, SimulationError
from motecrypt.lab.tools import Tool, cached, digest, folder_digest, missing
from motecrypt.paths import firmware_dir

HOST_COMPILER = Tool("gcc", "gcc libc6-dev")


class Stop(IntEnum):
    ARRIVED = 0
    LIMIT = 1
    STACK = 2
    CRASHED = 3
    HALTED = 4


class Run(ctypes.Structure):
    """sim_run_state, which simulator.h explains."""

    _fields_ = (
        ("limit", ctypes.c_uint64),
        ("cycles", ctypes.c_uint64),
        ("instructions", ctypes.c_uint64),
        ("trace_hash", ctypes.c_uint64),
        ("stop", ctypes.c_uint32),
        ("stack_floor", ctypes.c_uint32),
        ("lowest_stack", ctypes.c_uint32),
        ("profile_start", ctypes.c_uint32),
        ("profile_slots", ctypes.c_uint32),
        ("trace_slots", ctypes.c_uint32),
        ("profile", ctypes.c_void_p),
        ("trace", ctypes.c_void_p),
        ("events", ctypes.c_void_p),
        ("event_slots", ctypes.c_uint32),
        ("event_count", ctypes.c_uint32),
        ("spot", ctypes.c_uint32),
        ("spot_writer", ctypes.c_uint32),
        ("taint", ctypes.c_void_p),
    )


@dataclass(frozen=True)
class Argument:
    """An unsigned integer that is `size` bytes wide."""

    value: int
    size: int

    def to_bytes(self, padded_to: int = 1) -> bytes:
        return self.value.to_bytes(-(-self.size // padded_to) * padded_to, "little")


@cache
def _load(
    source: str, flags: tuple[str, ...], packages: tuple[tuple[str, str], ...]
) -> ctypes.CDLL:
    folder = firmware_dir() / "simulators"
    command = ["-std=gnu99", "-O2", "-shared", "-fPIC", source, *flags]
    key = digest(HOST_COMPILER.identity(), command, folder_digest(folder))
    try:
        path = cached(
            "simulators", f"{key}.so", lambda out: HOST_COMPILER.run([*command, "-o", out], folder)
        )
        library = ctypes.CDLL(str(path))
    except (BuildError, OSError) as error:
        for name, package in packages:
            if name in str(error):
                raise missing(f"the simulator ({name})", package) from error
        raise
    handle, word = ctypes.c_void_p, ctypes.c_uint32
    library.sim_open.argtypes = [ctypes.c_char_p, word, word, word, word]
    library.sim_open.restype = handle
    library.sim_close.argtypes = [handle]
    library.sim_read.argtypes = library.sim_write.argtypes = [handle, word, ctypes.c_char_p, word]
    library.sim_read.restype = library.sim_write.restype = ctypes.c_bool
    library.sim_get.argtypes, library.sim_get.restype = [handle, word], word
    library.sim_set.argtypes = [handle, word, word]
    library.sim_run.argtypes = [handle, ctypes.POINTER(Run)]
    return library


def load_driver(
    source: str, flags: Sequence[str] = (), packages: Mapping[str, str] | None = None
) -> ctypes.CDLL:
    """Compiles a file of firmware/simulators on first use.

    `packages` maps a word of the compiler's or loader's complaint to the package that is missing.
    """
    return _load(source, tuple(flags), tuple((packages or {}).items()))


class Simulator(ABC):
    """Addresses are those of the ELF file. Registers are numbered by the driver."""

    pc_register: int
    sp_register: int  # reads as the address of the last byte pushed
    saved_registers: Mapping[str, int]  # those that a call must keep
    register_names: Sequence[str] = tuple(f"r{i}" for i in range(32))  # other names follow, by 32s
    register_bytes: int
    call_bytes = 0  # what a call instruction pushes

    def __init__(self, driver: ctypes.CDLL, model: str, flash: range, ram: range) -> None:
        self.driver, self.flash, self.ram = driver, flash, ram
        self.handle = driver.sim_open(model.encode(), flash.start, len(flash), ram.start, len(ram))
        if not self.handle:
            raise MotecryptError(f"the simulator has no {model!r} with the board's memory")
        weakref.finalize(self, driver.sim_close, self.handle)

    def read(self, address: int, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        if not self.driver.sim_read(self.handle, address, data, size):
            raise SimulationError(f"the board has no {size} bytes at {address:#x}")
        return data.raw

    def write(self, address: int, data: bytes) -> None:
        if not self.driver.sim_write(self.handle, address, data, len(data)):
            raise SimulationError(f"the board has no {len(data)} bytes at {address:#x}")

    def get(self, register: int) -> int:
        return int(self.driver.sim_get(self.handle, register))

    def set(self, register: int, value: int) -> None:
        self.driver.sim_set(self.handle, register, value)

    def push(self, data: bytes) -> None:
        top = self.get(self.sp_register) - len(data)
        self.write(top, data)
        self.set(self.sp_register, top)

    def run(self, run: Run) -> Stop:
        return Stop(self.driver.sim_run(self.handle, ctypes.byref(run)))

    def save(self) -> None:
        """Keeps the registers and RAM for `restore`."""
        if not self.driver.sim_save(ctypes.c_void_p(self.handle)) & 1:
            raise MemoryError

    def restore(self) -> None:
        self.driver.sim_restore(ctypes.c_void_p(self.handle))

    def no_operation(self, address: int) -> bytes:
        """One instruction that does nothing, as long as the one at that address."""
        raise NotImplementedError

    def watch_data(self) -> None:  # noqa: B027 (on most cores no instruction's time depends on data)
        """From now on, `trace_hash` also covers the operands and addresses that take time."""

    def memories(self) -> tuple[range, ...]:
        """Where data can lie: RAM with any peripherals below it, flash, and any EEPROM."""
        return self.ram, self.flash

    def ram_address(self, pointer: int) -> int:
        """The address of what a C pointer to RAM points to."""
        return pointer

    def function_pointer(self, address: int) -> int:
        """The value of a C pointer to the function at that address."""
        return address

    @abstractmethod
    def reset(self, entry: int) -> None:
        """Does what the loaded chip does at power-on. `entry` is the ELF file's."""

    @abstractmethod
    def enter(self, function: int, arguments: Sequence[Argument], back: int) -> int:
        """Sets up a call that returns to `back`. Gives the stack pointer due at its return."""

    @abstractmethod
    def result(self, size: int) -> int:
        """The unsigned value of `size` bytes that a call has just returned."""

    def broken_conventions(self) -> tuple[str, ...]:
        """What a call has left wrong, other than saved registers and the stack pointer."""
        return ()
