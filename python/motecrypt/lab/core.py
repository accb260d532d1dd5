"""What the lab needs of a processor family: a toolchain and a simulator."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from motecrypt.errors import unknown_name
from motecrypt.lab.boards import Board
from motecrypt.lab.devices.simulator import Simulator
from motecrypt.lab.plugins import collect
from motecrypt.lab.tools import Tool
from motecrypt.switches.schema import Value


@dataclass(frozen=True)
class Toolchain:
    compiler: Tool
    flags: tuple[str, ...]  # the target and the optimisation, for users to copy; -flto is GCC's
    linker: Tool
    link_flags: tuple[str, ...]  # the lab adds the map, the roots and --gc-sections
    link_prefix: str = "-Wl,"  # empty where `linker` is not a compiler driver
    libraries: tuple[str, ...] = ()
    startup: tuple[Path, ...] = ()  # sources that lead from reset to main; not charged
    startup_members: str = "(?!)"  # matches the toolchain's own start-up files in a link map
    runtime: tuple[Path, ...] = ()  # sources of memcpy and compiler helpers; charged
    packages: Mapping[str, str] = field(default_factory=dict)  # of files that may be missing


class Core(ABC):
    """A module of motecrypt.lab.cores lists its instances in CORES."""

    name: str  # as board files give it
    arch: str  # its folder under src/motecrypt/arch
    elf_machine: str  # as pyelftools names it
    limb_bytes: int
    pointer_bytes: int
    timing: str | None  # "simulated", "modelled", or None where it counts only instructions
    skips: bool = False  # whether its simulator has `save`, `restore` and `no_operation`
    timer: Path | None = None  # defines what firmware/timer.h declares

    @abstractmethod
    def toolchain(
        self, board: Board, switches: Mapping[str, Value], compiler: str | None, plain: bool
    ) -> Toolchain:
        """`compiler` is "gcc", "clang", or None for the core's usual one.

        A `plain` build has -Os and no other tuning, and its memcpy and memset go by bytes.
        """

    def has_data_cache(self, board: Board) -> bool:
        """Whether the time of a load or store may depend on its address."""
        return False

    @abstractmethod
    def simulator(self, board: Board) -> Simulator:
        """A processor with empty memory."""


@cache
def all_cores() -> dict[str, Core]:
    return {core.name: core for core in collect("motecrypt.lab.cores", "CORES")}


def find_core(name: str) -> Core:
    if name not in all_cores():
        raise unknown_name("core", name, all_cores())
    return all_cores()[name]
