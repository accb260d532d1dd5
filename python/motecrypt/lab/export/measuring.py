"""The measuring program for a real board, as plain C or as a sketch. Neither needs a compiler."""

import json
import posixpath
import re
import shlex
from collections.abc import Iterable
from dataclasses import asdict

from motecrypt import __version__
from motecrypt.errors import MotecryptError
from motecrypt.lab.builds.library import core_files
from motecrypt.lab.export.configuration import UNSAFE
from motecrypt.lab.export.formats import SOURCE_LIST, Files, configured_library, text_file
from motecrypt.lab.program import Program
from motecrypt.lab.target import NO_BOARD
from motecrypt.paths import firmware_dir, shipped

PROGRAM = "measure/measure_program.c"

_MONITOR = ("mote_measure.h", "mote_measure.c", "measure_program.h")
_INCLUDE = re.compile(rb'(#\s*include ")([^"]+)"')
_SKETCH_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,62}", re.ASCII)


def bench_command(program: Program, board: str | None) -> str:
    """`board` is the option as the user gave it."""
    board_option = f"--board {shlex.quote(board)} " if board else ""
    return f"motecrypt bench {board_option}{program.description().options()} --port PORT"


def _firmware(path: str) -> bytes:
    return (firmware_dir() / path).read_bytes()


def _c_string(text: str) -> str:
    return '"' + re.sub(r'([\\"?])', r"\\\1", text) + '"'


def _program_source(program: Program) -> str:
    description = program.description()
    text = json.dumps(asdict(description), separators=(",", ":"))
    symbols = description.symbols
    return "\n".join(
        [
            "/* Written by motecrypt export. */",
            '#include "measure_program.h"\n#include "motecrypt.h"\n',
            f"const char measure_description[] MOTE_FLASH = {_c_string(text)};",
            f"uint64_t measure_room[{-(-program.room_bytes() // 8)}];",
            "const uint16_t measure_room_bytes = sizeof measure_room;\n",
            *(f"uintptr_t measure_{name}(void);" for name in symbols),
            "\nuintptr_t measure_symbol(uint16_t index) {",
            *(f"    if (index == {i}) return measure_{name}();" for i, name in enumerate(symbols)),
            "    return 0;\n}\n",
        ]
    )


def _c_name(symbol: str, library: Files) -> str:
    """A descriptor whose symbol carries the layout is known to C by a macro."""
    macro = rf"#define (\w+) MOTE_LAYOUT_NAME\({symbol}\)".encode()
    found = re.search(macro, b"".join(library.values()))
    return found[1].decode() if found else symbol


def _measuring_sources(program: Program, library: Files) -> Files:
    """The benchmarks' own files, under names that the library's do not have."""
    texts = {}
    for path in program.sources():
        name = path.name.partition("-")[0].removesuffix(".c")  # a table's has its digest
        texts[f"measure/bench_{name}.c"] = path.read_text(encoding="utf-8")
    texts[PROGRAM] = _program_source(program)
    for symbol in program.description().symbols:
        # Its address is taken where it is declared, so that no type is written twice.
        declared = re.compile(rf"^([a-z].*|[A-Z_]+\([^)]*)\b{symbol}\b", re.MULTILINE)
        home = next((name for name, text in texts.items() if declared.search(text)), PROGRAM)
        address = f"(uintptr_t)&{_c_name(symbol, library)}"
        texts[home] += f"\nuintptr_t measure_{symbol}(void) {{ return {address}; }}\n"
    files = {name: text.encode() for name, text in texts.items()}
    files |= {f"measure/{name}": _firmware(f"measure/{name}") for name in _MONITOR}
    for header in sorted(firmware_dir().glob("bench/*.h")):
        files[f"measure/{header.name}"] = header.read_bytes()
    defines = (f"#define {name} {value}" for name, value in program.subject.defines().items())
    files["measure/bench.h"] = text_file(defines) + files["measure/bench.h"]
    return files


def _sources(program: Program) -> Files:
    target = program.built_target
    root = target.source_root
    if target.board is NO_BOARD:
        paths = sorted(root.rglob("*.[chS]"))
    else:
        paths = core_files(root, target.core.arch)
    library = configured_library(target, program.subject, paths)
    return library | _measuring_sources(program, library)


def _notes(program: Program, board: str | None, steps: Iterable[str]) -> Files:
    lines = [
        f"motecrypt {__version__}: the measuring program for a real board.",
        *([UNSAFE] if program.target.switches["unsafe_vartime"] else []),
        "It lets the serial line read, write and run anything. Never leave it in a product.",
        "",
        *steps,
        "",
        f"    {bench_command(program, board)}",
    ]
    return {"README.txt": text_file(lines), "LICENSE": shipped("LICENSE").read_bytes()}


def measuring_folder(program: Program, board: str | None) -> Files:
    files = _sources(program)
    steps = [
        f"Compile the files that {SOURCE_LIST} lists, with this folder on the include path, and",
        "link with --gc-sections. Have your main call mote_measure, as measure/mote_measure.h",
        "describes. Then, with your serial port for PORT:",
    ]
    listing = text_file(name for name in files if not name.endswith(".h"))
    return files | {SOURCE_LIST: listing} | _notes(program, board, steps)


def _with_relative_includes(files: Files) -> Files:
    """Arduino puts no folder of a sketch on the include path."""

    def rewritten(name: str) -> bytes:
        def relative(found: re.Match[bytes]) -> bytes:
            path = found[2].decode()
            if not path.startswith("motecrypt"):
                return found[0]
            way = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(name)}")
            return found[1] + way.encode() + b'"'

        return _INCLUDE.sub(relative, files[name])

    return {name: rewritten(name) for name in files}


def measuring_sketch(program: Program, board: str | None, name: str) -> Files:
    """It has its own copy of the library, so an installed one makes no difference."""
    if not _SKETCH_NAME.fullmatch(name):
        raise MotecryptError(
            f"Arduino takes no sketch called {name!r}; name the folder with letters, digits and _"
        )
    files = _sources(program)
    files["measure/arduino_counter.h"] = _firmware("measure/arduino_counter.h")
    steps = [f"Upload {name}.ino. Then close the serial monitor and, with your port for PORT:"]
    return {
        f"{name}.ino": _firmware("measure/sketch.ino"),
        **{f"src/{path}": data for path, data in _with_relative_includes(files).items()},
        **_notes(program, board, steps),
    }
