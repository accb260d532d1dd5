"""A linked firmware image: its bytes, its symbols, and where its memory goes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from motecrypt.errors import MotecryptError, unknown_name

HARNESS = "harness"
_NOT_MEMORY = (".eeprom", ".fuse", ".lock", ".signature")  # AVR's other address spaces


def plain_name(symbol: str) -> str:
    """Without the suffix that the layout switches give a descriptor."""
    return re.sub(r"_layout(_\d+)+", "", symbol)


def elf_symbols(elf: ELFFile, local: bool = True) -> Iterator[Any]:
    table = elf.get_section_by_name(".symtab")
    if isinstance(table, SymbolTableSection):
        first = 0 if local else table["sh_info"]  # the local ones come first
        symbols = map(table.get_symbol, range(first, table.num_symbols()))
        yield from (symbol for symbol in symbols if symbol.name)


@dataclass(frozen=True)
class Piece:
    """One section of one object, as the linker placed it."""

    address: int
    size: int
    output: str  # the section of the image that holds it
    origin: str  # HARNESS, a path under src/, or the name of a runtime file
    is_hashing: bool


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int
    in_flash: bool


class Image:
    """`flash_bytes` and `static_ram_bytes` are net of the harness, where `pieces` tell it apart."""

    def __init__(self, path: Path, pieces: tuple[Piece, ...] = ()) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                self._read(ELFFile(file))
        except ELFError as error:
            raise MotecryptError(f"{path} is not a usable ELF file: {error}") from error
        self.pieces = sorted(
            (piece for piece in pieces if piece.output in self._flash | self._ram),
            key=lambda piece: piece.address,
        )
        self.total_flash_bytes = sum(self._flash.values())
        self.total_ram_bytes = sum(self._ram.values())
        stored = [piece for piece in self.pieces if piece.output in self._flash]
        variables = [piece for piece in self.pieces if piece.output in self._ram]
        harness_bytes = sum(piece.size for piece in stored if piece.origin == HARNESS)
        self.flash_bytes = self.total_flash_bytes - harness_bytes
        self.hash_flash_bytes = sum(piece.size for piece in stored if piece.is_hashing)
        own_ram_bytes = sum(piece.size for piece in variables if piece.origin != HARNESS)
        self.static_ram_bytes = own_ram_bytes if pieces else self.total_ram_bytes

    def _read(self, elf: ELFFile) -> None:
        self.machine: str = str(elf["e_machine"])
        self.entry: int = elf["e_entry"]
        sections = {
            index: section
            for index, section in enumerate(elf.iter_sections())
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section.name not in _NOT_MEMORY
        }
        stored = [s for s in sections.values() if s["sh_type"] != "SHT_NOBITS" and s["sh_size"]]
        variable = [s for s in sections.values() if s["sh_flags"] & SH_FLAGS.SHF_WRITE]
        self._flash: dict[str, int] = {section.name: section["sh_size"] for section in stored}
        self._ram: dict[str, int] = {section.name: section["sh_size"] for section in variable}
        self.ram_end: int = max((s["sh_addr"] + s["sh_size"] for s in variable), default=0)
        self.contents: list[tuple[int, bytes]] = [
            (segment["p_paddr"] + section["sh_offset"] - segment["p_offset"], section.data())
            for segment in elf.iter_segments("PT_LOAD")
            for section in stored
            if 0 <= section["sh_offset"] - segment["p_offset"] < segment["p_filesz"]
        ]
        self._addresses: dict[str, int] = {}
        self._symbols: list[Symbol] = []
        self.labels: list[tuple[int, str]] = []  # the audit's marks, whose names may repeat
        for entry in elf_symbols(elf):
            if entry["st_shndx"] not in sections or entry.name.startswith(("$", ".L")):
                continue
            name, address, kind = plain_name(entry.name), entry["st_value"], entry["st_info"]
            if name.startswith("mote_audit_v"):
                self.labels.append((address & ~1, name))
                continue
            self._addresses[name] = address
            if kind["type"] == "STT_FUNC":
                address &= ~1  # Thumb's mark
            is_marker = name.startswith("_") or kind["bind"] == "STB_LOCAL"
            if entry["st_size"] or not is_marker:
                in_flash = sections[entry["st_shndx"]].name in self._flash
                self._symbols.append(Symbol(name, address, entry["st_size"], in_flash))
        self._symbols.sort(key=lambda symbol: (symbol.address, symbol.size))

    def __contains__(self, name: str) -> bool:
        return name in self._addresses

    @property
    def symbols(self) -> list[Symbol]:
        """Functions and objects, by address."""
        return self._symbols

    def address(self, name: str) -> int:
        if name not in self._addresses:
            raise unknown_name("symbol", name, self._addresses)
        return self._addresses[name]

    def symbol_at(self, address: int) -> Symbol:
        """The nearest at or below the address."""
        index = bisect_right(self._symbols, address, key=lambda symbol: symbol.address)
        return self._symbols[index - 1] if index else Symbol("(start-up)", 0, 0, True)

    def origin_at(self, address: int) -> str | None:
        index = bisect_right(self.pieces, address, key=lambda piece: piece.address)
        return self.pieces[index - 1].origin if index else None
