"""From an instruction's address to its function and source line."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import StabSection, StringTableSection

from motecrypt.lab.builds.image import Image, Symbol

DEBUG_FLAGS = ("-g", "-gdwarf-4")  # the newest that every toolchain here writes
_STAB_FUNCTION, _STAB_LINE, _STAB_SOURCE, _STAB_INCLUDED = 0x24, 0x44, 0x64, 0x84
_HELPERS = re.compile(r"__(?!vector)\w+|(mem|str)(n?c(py|mp|at|hr)|set|move|n?len)\w*|bcmp")


@dataclass(frozen=True)
class Place:
    function: str
    file: str | None = None  # the library's are relative to src/
    line: int | None = None

    def __str__(self) -> str:
        source = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{self.function} ({source})" if source else self.function


def _function(symbol: Symbol) -> str:
    """Without the suffix that a compiler gives its copies."""
    return symbol.name.partition(".")[0]


def is_helper(symbol: Symbol) -> bool:
    """Of the compiler or the C library, so that a finding there should name the caller too."""
    return _HELPERS.fullmatch(_function(symbol)) is not None


def _file_name(program: Any, index: int) -> str:
    first = 0 if program["version"] >= 5 else 1
    entry = program["file_entry"][index - first]
    has_folder = entry.dir_index >= 1
    folder = program["include_directory"][entry.dir_index - first] if has_folder else b""
    return posixpath.normpath(posixpath.join(folder, entry.name).decode(errors="replace"))


def _spans(program: Any) -> Iterator[tuple[int, int, str, int]]:
    """Each line's first address, the one after its last, its file and its number."""
    rows: list[Any] = []
    for entry in program.get_entries():
        if entry.state is not None:
            rows.append(entry.state)
        if rows and rows[-1].end_sequence:
            # The linker leaves the functions that it dropped at address 0.
            for row, after in zip(rows, rows[1:] if rows[0].address else (), strict=False):
                if row.line and row.address < after.address:
                    yield row.address, after.address, _file_name(program, row.file), row.line
            rows = []


def _stab_spans(elf: ELFFile) -> Iterator[tuple[int, int, str, int]]:
    """The same from stabs, which is what -g means to Debian's avr-gcc."""
    stabs, strings = map(elf.get_section_by_name, (".stab", ".stabstr"))
    if not isinstance(stabs, StabSection) or not isinstance(strings, StringTableSection):
        return
    file, start, rows = "", 0, list[tuple[int, str, int]]()
    for stab in stabs.iter_stabs():
        kind, value = int(stab["n_type"]), stab["n_value"]
        if kind in (_STAB_SOURCE, _STAB_INCLUDED):
            file = strings.get_string(stab["n_strx"])
        elif kind == _STAB_LINE:
            rows.append((start + value, file, stab["n_desc"]))
        elif kind == _STAB_FUNCTION and stab["n_strx"]:
            start, rows = value, []
        elif kind == _STAB_FUNCTION and start:  # its end, and its size
            ends = (*(row[0] for row in rows[1:]), start + value)
            yield from ((a, end, f, n) for (a, f, n), end in zip(rows, ends, strict=False))


class Lines:
    """`described` is `image` built with DEBUG_FLAGS. It is false if that gives no line."""

    def __init__(self, image: Image, described: Image, sources: Path | None = None) -> None:
        self.image, self._described = image, described
        self._start = f"{sources.as_posix()}/" if sources else "\0"
        with described.path.open("rb") as file:
            elf = ELFFile(file)
            dwarf = elf.get_dwarf_info()
            units = dwarf.iter_CUs() if dwarf.has_debug_info and dwarf.debug_line_sec else ()
            programs = filter(None, map(dwarf.line_program_for_CU, units))
            self._spans = sorted(chain(*map(_spans, programs), _stab_spans(elf)))

    def __bool__(self) -> bool:
        return bool(self._spans)

    def _described_address(self, address: int) -> int | None:
        """Debugging information can move a function. If it changed the size too, lines are lost."""
        symbol = self.image.symbol_at(address)
        wanted = _function(symbol), symbol.size
        twins = (s.address for s in self._described.symbols if (_function(s), s.size) == wanted)
        start = min(twins, key=lambda twin: abs(twin - symbol.address), default=None)
        return None if start is None else start + address - symbol.address

    def place(self, address: int) -> Place:
        function = _function(self.image.symbol_at(address))
        if (moved := self._described_address(address)) is not None:
            index = bisect_right(self._spans, moved, key=lambda span: span[0]) - 1
            if index >= 0 and moved < self._spans[index][1]:
                _, _, file, line = self._spans[index]
                # Link-time optimisation gives paths from where the linker ran.
                return Place(function, file.rpartition(self._start)[2], line)
        return Place(function, self.image.origin_at(address))
