"""8-bit AVR: avr-gcc or clang, on libsimavr."""

from collections.abc import Mapping, Sequence

from motecrypt.lab.boards import Board
from motecrypt.lab.core import Core, Toolchain
from motecrypt.lab.devices.simulator import Argument, Simulator, load_driver
from motecrypt.lab.tools import Tool
from motecrypt.paths import firmware_dir
from motecrypt.switches.schema import Value

_GCC = Tool("avr-gcc", "gcc-avr avr-libc")
_CLANG = Tool("clang-19", "clang-19")
_DATA_SPACE = 0x800000  # where ELF files put it
EEPROM = 0x810000  # read and write it there; it starts erased, and a write takes no time
_FIRST_ARGUMENT_END, _LAST_ARGUMENT = 26, 8


class AvrSimulator(Simulator):
    sp_register, pc_register, _RAM_START, _RETURN_BYTES = range(32, 36)
    saved_registers: Mapping[str, int] = {f"r{i}": i for i in (*range(2, 18), 28, 29)}
    register_bytes = 1

    def __init__(self, board: Board) -> None:
        driver = load_driver("avr.c", ["-lsimavr"], {"simavr": "libsimavr-dev libelf-dev"})
        super().__init__(driver, board.mcu, range(board.flash_bytes), range(board.ram_bytes))
        start = self.get(self._RAM_START)
        self.ram = range(start, start + board.ram_bytes)
        self.call_bytes = self.get(self._RETURN_BYTES)

    def memories(self) -> tuple[range, ...]:
        return range(_DATA_SPACE, self.ram.stop), self.flash, range(EEPROM, EEPROM + 2**16)

    def ram_address(self, pointer: int) -> int:
        return _DATA_SPACE | pointer

    def function_pointer(self, address: int) -> int:
        return address // 2

    def no_operation(self, address: int) -> bytes:
        opcode = int.from_bytes(self.read(address, 2), "little")
        is_long = opcode & 0xFE0C == 0x940C or opcode & 0xFC0F == 0x9000  # JMP, CALL, LDS, STS
        return b"\x01\xc0" if is_long else bytes(2)  # a jump over the second word

    def reset(self, entry: int) -> None:
        self.set(self.pc_register, entry)

    def enter(self, function: int, arguments: Sequence[Argument], back: int) -> int:
        register, spilled = _FIRST_ARGUMENT_END, b""
        for argument in arguments:
            register -= len(argument.to_bytes(2))
            if register >= _LAST_ARGUMENT:
                self.write(_DATA_SPACE + register, argument.to_bytes())
            else:
                spilled += argument.to_bytes()
        self.push(spilled)
        top = self.get(self.sp_register)
        self.push((back // 2).to_bytes(self.call_bytes, "big"))
        self.set(1, 0)
        self.set(self.pc_register, function)
        return top

    def result(self, size: int) -> int:
        first = _FIRST_ARGUMENT_END - max(size, 2)
        return int.from_bytes(self.read(_DATA_SPACE + first, size), "little")

    def broken_conventions(self) -> tuple[str, ...]:
        return ("r1",) if self.get(1) else ()


class Avr(Core):
    name = arch = "avr"
    elf_machine = "EM_AVR"
    limb_bytes = 1
    pointer_bytes = 2
    timing = "simulated"
    skips = True
    timer = firmware_dir() / "avr/timer.c"

    def toolchain(
        self, board: Board, switches: Mapping[str, Value], compiler: str | None, plain: bool
    ) -> Toolchain:
        mcu = f"-mmcu={board.mcu}"
        flags: tuple[str, ...]
        if compiler == "clang":
            flags = ("--target=avr", mcu, "-Os", "-mno-relax", "-Wno-avr-rtlib-linking-quirks")
        elif plain:
            flags = (mcu, "-Os")
        else:
            small = ("-mcall-prologues", "-mstrict-X", "-flto") if switches["unroll"] == 0 else ()
            flags = (mcu, "-Os", *small, "-mrelax")
        return Toolchain(
            compiler=_CLANG if compiler == "clang" else _GCC,
            flags=flags,
            linker=_GCC,
            link_flags=(mcu,) if compiler == "clang" else flags,
            startup_members=r"/crt\w+\.o$|\((_exit|_copy_data|_clear_bss)\.o\)$",
            packages=dict.fromkeys(("stdint.h", "avr/io.h", f"crt{board.mcu}.o"), "avr-libc"),
        )

    def simulator(self, board: Board) -> Simulator:
        return AvrSimulator(board)


CORES = (Avr(),)
