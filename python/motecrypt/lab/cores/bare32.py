"""ARM and RISC-V with no operating system or C library: GCC or clang, on Unicorn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from motecrypt.lab.boards import Board
from motecrypt.lab.core import Core, Toolchain, find_core
from motecrypt.lab.devices.simulator import Argument, Simulator, load_driver
from motecrypt.lab.errors import SimulationError
from motecrypt.lab.tools import Tool
from motecrypt.paths import firmware_dir
from motecrypt.switches.schema import Value

_CLANG = Tool("clang-19", "clang-19")
_WORD = 4
_WITHOUT_DATA_CACHE = ("nrf51822", "nrf52840")  # the compiler cannot tell


class UnicornSimulator(Simulator):
    pc_register, _WATCH_OPERANDS, _WATCH_ACCESSES = range(32, 35)
    register_bytes = _WORD
    link_register: int
    argument_registers: range
    aligns_pairs: bool  # a 64-bit argument starts at an even register

    def __init__(self, board: Board) -> None:
        driver = load_driver("unicorn.c", ["-lunicorn"], {"unicorn/": "libunicorn-dev"})
        super().__init__(driver, board.core, *board.memory())
        self._has_cache = find_core(board.core).has_data_cache(board)

    def watch_operands(self) -> None:
        """From now on, `trace_hash` also covers whatever multiplies and divides take time by."""
        self.set(self._WATCH_OPERANDS, 1)

    def watch_data(self) -> None:
        self.watch_operands()
        self.set(self._WATCH_ACCESSES, self._has_cache)
        if not (self.get(self._WATCH_OPERANDS) and self.get(self._WATCH_ACCESSES)):
            raise SimulationError("Unicorn cannot watch operands and addresses")

    def reset(self, entry: int) -> None:
        self.set(self.sp_register, self.ram.stop)
        self.set(self.pc_register, entry)

    def enter(self, function: int, arguments: Sequence[Argument], back: int) -> int:
        data, in_registers = b"", _WORD * len(self.argument_registers)
        for argument in arguments:
            if argument.size > _WORD and (self.aligns_pairs or len(data) >= in_registers):
                data += bytes(-len(data) % 8)
            data += argument.to_bytes(_WORD)
        for index, register in enumerate(self.argument_registers):
            self.set(register, int.from_bytes(data[_WORD * index :][:_WORD], "little"))
        spilled = data[in_registers:]
        self.push(spilled + bytes(-len(spilled) % (8 if self.aligns_pairs else 16)))
        self.set(self.link_register, back)
        self.set(self.pc_register, function)
        return self.get(self.sp_register)

    def result(self, size: int) -> int:
        low, high = (self.get(register) for register in self.argument_registers[:2])
        return (high << 32 | low) & ((1 << 8 * size) - 1)


class ArmSimulator(UnicornSimulator):
    sp_register, link_register = 13, 14
    argument_registers, aligns_pairs = range(4), True
    saved_registers: Mapping[str, int] = {f"r{i}": i for i in range(4, 12)}
    register_names = (*Simulator.register_names, *[""] * 9, "sb", "sl", "fp", "ip", "sp", "lr")

    def no_operation(self, address: int) -> bytes:
        """In Thumb. ARMv6-M has no wide NOP, but a barrier is as good."""
        if self.read(address, 2)[1] < 0xE8:
            return b"\x00\xbf"
        return b"\xbf\xf3\x5f\x8f"


class RiscvSimulator(UnicornSimulator):
    sp_register, link_register = 2, 1
    argument_registers, aligns_pairs = range(10, 18), False
    saved_registers: Mapping[str, int] = {f"x{i}": i for i in (3, 4, 8, 9, *range(18, 28))}
    register_names = (
        *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
        *(f"a{i}" for i in range(8)),
        *(f"s{i}" for i in range(2, 12)),
        *(f"t{i}" for i in range(3, 7)),
    )


@dataclass(frozen=True)
class Family:
    arch: str
    elf_machine: str
    gcc: Tool
    clang_flags: tuple[str, ...]
    runtime: tuple[str, ...]
    simulator: type[UnicornSimulator]
    timing: str | None


_ARM = Family(
    arch="arm",
    elf_machine="EM_ARM",
    gcc=Tool("arm-none-eabi-gcc", "gcc-arm-none-eabi"),
    clang_flags=("--target=arm-none-eabi", "-fshort-enums"),
    runtime=("memory.c", "aeabi_memory.S"),
    simulator=ArmSimulator,
    timing="modelled",
)
_RISCV = Family(
    arch="riscv",
    elf_machine="EM_RISCV",
    gcc=Tool("riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf"),
    clang_flags=("--target=riscv32-unknown-elf",),
    runtime=("memory.c",),
    simulator=RiscvSimulator,
    timing=None,
)


class Bare32(Core):
    limb_bytes = pointer_bytes = _WORD

    def __init__(self, name: str, family: Family, *machine: str) -> None:
        self.name, self._family, self._machine = name, family, machine
        self.arch, self.elf_machine, self.timing = family.arch, family.elf_machine, family.timing
        self.skips = name.startswith("cortex-m")

    def toolchain(
        self, board: Board, switches: Mapping[str, Value], compiler: str | None, plain: bool
    ) -> Toolchain:
        family, folder = self._family, firmware_dir() / "bare32"
        flash, ram = board.memory()
        places = {
            "flash_start": flash.start,
            "flash_bytes": len(flash),
            "ram_start": ram.start,
            "ram_bytes": len(ram),
        }
        is_small = switches["unroll"] == 0
        tuning = ("-Os",) if plain else ("-fbuiltin", "-Os" if is_small else "-O2")
        flags = (*self._machine, "-ffreestanding", *tuning)
        if not (plain or self.has_data_cache(board)):
            flags = (*flags, "-DMOTE_DATA_CACHE=0")
        if compiler == "clang":
            flags = (*family.clang_flags, *flags)
        elif is_small and not plain:
            flags = (*flags, "-fno-partial-inlining", "-fno-if-conversion", "-flto")
        return Toolchain(
            compiler=_CLANG if compiler == "clang" else family.gcc,
            flags=flags,
            linker=family.gcc,
            link_flags=(
                *self._machine,
                "-nostdlib",
                "-Wl,-z,noexecstack",
                *(f"-Wl,--defsym={name}={value}" for name, value in places.items()),
                f"-T{folder / 'memory.ld'}",
            ),
            libraries=("-lgcc",),
            startup=(folder / "start.S",),
            runtime=tuple(folder / name for name in family.runtime),
        )

    def has_data_cache(self, board: Board) -> bool:
        return board.mcu not in _WITHOUT_DATA_CACHE

    def simulator(self, board: Board) -> Simulator:
        return self._family.simulator(board)


CORES = (
    *(Bare32(f"cortex-m{n}", _ARM, f"-mcpu=cortex-m{n}", "-mthumb") for n in (0, "0plus", 3, 4)),
    Bare32("cortex-m33", replace(_ARM, timing=None), "-mcpu=cortex-m33", "-mthumb"),
    Bare32("xscale", _ARM, "-mcpu=xscale", "-marm"),
    Bare32("rv32imc", _RISCV, "-march=rv32imc", "-mabi=ilp32"),
)
