"""The 16-bit MSP430: clang and lld, on a simulator of our own."""

from collections.abc import Mapping, Sequence

from motecrypt.errors import MotecryptError
from motecrypt.lab.boards import Board
from motecrypt.lab.core import Core, Toolchain
from motecrypt.lab.devices.simulator import Argument, Simulator, load_driver
from motecrypt.lab.tools import Tool
from motecrypt.paths import firmware_dir
from motecrypt.switches.schema import Value

_FOLDER = firmware_dir() / "msp430"
_BY_BYTES = firmware_dir() / "bare32/memory.c"
_ARGUMENT_REGISTERS = (12, 13, 14, 15)
_STATUS, _INTERRUPTS_ENABLED = 2, 8


class Msp430Simulator(Simulator):
    pc_register, sp_register = 0, 1
    saved_registers: Mapping[str, int] = {f"r{i}": i for i in range(4, 11)}
    register_names = (*Simulator.register_names, "pc", "sp")
    register_bytes = call_bytes = 2

    def __init__(self, board: Board) -> None:
        super().__init__(load_driver("msp430.c"), board.mcu, *board.memory())
        self._interrupts = 0

    def memories(self) -> tuple[range, ...]:
        return range(self.ram.stop), self.flash

    def reset(self, entry: int) -> None:
        self.set(self.sp_register, self.ram.stop)
        self.set(self.pc_register, entry)

    def enter(self, function: int, arguments: Sequence[Argument], back: int) -> int:
        free, spilled = list(_ARGUMENT_REGISTERS), b""
        for argument in arguments:
            data = argument.to_bytes(2)
            # The first 32-bit value that meets the last register is split between it and the stack.
            if len(data) <= 2 * len(free) or (len(data) == 4 and not spilled):
                while data and free:
                    self.set(free.pop(0), int.from_bytes(data[:2], "little"))
                    data = data[2:]
            spilled += data
        self.push(spilled)
        top = self.get(self.sp_register)
        self.push(back.to_bytes(2, "little"))
        self.set(self.pc_register, function)
        self._interrupts = self.get(_STATUS) & _INTERRUPTS_ENABLED
        return top

    def result(self, size: int) -> int:
        value = sum(self.get(number) << 16 * i for i, number in enumerate(_ARGUMENT_REGISTERS))
        return value & ((1 << 8 * size) - 1)

    def broken_conventions(self) -> tuple[str, ...]:
        return () if self.get(_STATUS) & _INTERRUPTS_ENABLED == self._interrupts else ("GIE",)


class Msp430(Core):
    name = arch = "msp430"
    elf_machine = "EM_MSP430"
    limb_bytes = pointer_bytes = 2
    timing = "simulated"
    timer = _FOLDER / "timer.S"

    def toolchain(
        self, board: Board, switches: Mapping[str, Value], compiler: str | None, plain: bool
    ) -> Toolchain:
        if compiler == "gcc":
            raise MotecryptError("the lab builds for the MSP430 with clang only")
        flash, ram = board.memory()
        memory = {"flash_start": flash.start, "flash_size": len(flash)}
        memory |= {"ram_start": ram.start, "ram_size": len(ram)}
        return Toolchain(
            compiler=Tool("clang-19", "clang-19"),
            flags=(
                "--target=msp430",
                f"-mmcu={board.mcu}",
                "-Os",
                "-ffreestanding",
                "-nostdlibinc",
            ),
            linker=Tool("ld.lld-19", "lld-19"),
            link_flags=(
                *(f"--defsym=__{name}={value}" for name, value in memory.items()),
                f"--script={_FOLDER / 'memory.ld'}",
                "--nmagic",
            ),
            link_prefix="",
            startup=(_FOLDER / "startup.S",),
            runtime=(_FOLDER / "runtime.S", _BY_BYTES if plain else _FOLDER / "memory.S"),
        )

    def simulator(self, board: Board) -> Simulator:
        return Msp430Simulator(board)


CORES = (Msp430(),)
