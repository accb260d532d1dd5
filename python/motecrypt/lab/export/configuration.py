"""Reading a configuration from a user's file, and writing it into a copy of the library."""

import json
import re
from collections.abc import Iterator

from motecrypt.errors import MotecryptError, unknown_name
from motecrypt.lab.target import Target
from motecrypt.lab.tune.header import comment_lines
from motecrypt.switches.schema import Value, load_schema, macro_name

BUILT_IN = "motecrypt/core/built_in.h"
UNSAFE = (
    "UNSAFE: this configuration sets MOTE_UNSAFE_VARTIME, so its timing leaks private keys. "
    "It is for reproducing measurements, never for real keys."
)

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|//[^\n]*", re.DOTALL)
_DEFINE = re.compile(r"#\s*+define\s++(MOTE_\w+)\s++\(?\s*+(\w+)\s*+\)?")
_GUARD = re.compile(
    r"#\s*(ifndef\s+(MOTE_\w+|\w+_H_*)|define\s+\w+_H_*(\s+1)?|endif|pragma\s+once)"
)
_FLAG = re.compile(r"-([DU])(MOTE_\w+)(?:=(.*))?", re.ASCII | re.DOTALL)
_WORD = re.compile(r"\w+", re.ASCII)
_PART_MACROS = {"nrf51822": "NRF51", "nrf52840": "NRF52840_XXAA"}  # as Nordic's headers need them


def _header_settings(text: str) -> Iterator[tuple[str, str]]:
    text = "\n".join(text.splitlines())
    code = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), text)
    for number, line in enumerate(map(str.strip, code.splitlines()), start=1):
        if not line or _GUARD.fullmatch(line):
            continue
        define = _DEFINE.fullmatch(line)
        if define is None:
            raise MotecryptError(f"line {number} is not a switch's #define: {line[:60]!r}")
        yield define[1], define[2]


def _report_settings(text: str) -> Iterator[tuple[str, str]]:
    try:
        report = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MotecryptError(f"this is not valid JSON: {error}") from None
    if report.get("fits") is False:
        raise MotecryptError("this search found nothing that fits its limits")
    if not isinstance(report.get("switches"), dict):
        raise MotecryptError('it has no "switches", as the reports of bench and tune do')
    yield from ((name, str(value)) for name, value in report["switches"].items())


def parse_configuration(text: str) -> tuple[str | None, dict[str, Value]]:
    """The preset and switches of a header for MOTE_CONFIG_FILE, or of a report in JSON."""
    is_report = text.lstrip().startswith("{")
    settings: dict[str, str] = {}
    for name, value in (_report_settings if is_report else _header_settings)(text):
        if settings.setdefault(name, value) != value:
            raise MotecryptError(f"{name} is defined twice")
    if not settings:
        raise MotecryptError("it sets no switch")
    schema, preset = load_schema(), settings.pop("MOTE_PRESET", None)
    presets = {macro_name("preset", name): name for name in schema.presets}
    chosen = schema.parse_settings(f"{name}={value}" for name, value in settings.items())
    if preset is None:
        return None, chosen
    if preset not in presets:
        raise unknown_name("preset", preset, presets)
    # As in C, a file must itself say that it accepts variable time.
    return presets[preset], {"unsafe_vartime": 0, **chosen}


def _flag_macros(target: Target) -> dict[str, str]:
    """What --cflag defines besides the switches, such as MOTE_DATA_CACHE."""
    switches = {switch.macro for switch in load_schema().switches.values()}
    macros: dict[str, str] = {}
    for flag in filter(None, map(_FLAG.fullmatch, target.flags)):
        action, name, value = flag.groups("1")
        if name in (*switches, "MOTE_PRESET", "MOTE_CONFIG_FILE") or not _WORD.fullmatch(value):
            raise MotecryptError(f"{flag[0]!r} cannot be built in; use --preset, --set or --config")
        macros.pop(name, None)
        if action == "D":
            macros[name] = value
    return macros


def cacheless_part(target: Target) -> str | None:
    """The macro by which a copy knows that it is on the board's own chip, which has no cache.

    The compiler names only the core, and other chips with that core have one.
    """
    is_settled = any(flag[2:].startswith("MOTE_DATA_CACHE") for flag in target.flags)
    return None if is_settled else _PART_MACROS.get(target.board.mcu)


def built_in_header(target: Target, title: str) -> str:
    """A definition from elsewhere is an error, since it might reach only some of the files."""
    schema = load_schema()
    values = schema.defines(target.switches) | _flag_macros(target)
    fixed = dict.fromkeys(["MOTE_CONFIG_FILE", "MOTE_PRESET"])
    fixed |= dict.fromkeys([*(switch.macro for switch in schema.switches.values()), *values])
    remarks = [f"Written by motecrypt export: {title}."]
    lines = comment_lines([*remarks, UNSAFE] if target.switches["unsafe_vartime"] else remarks)
    for macro in fixed:
        lines += [f"#ifdef {macro}", f'#error "{macro} is built in; export again to change it"']
        lines += ["#endif"]
    lines += ["", *(f"#define {macro} {value}" for macro, value in values.items())]
    if part := cacheless_part(target):
        lines += ["", f"#if defined({part}) && !defined(MOTE_DATA_CACHE)"]
        lines += ["#define MOTE_DATA_CACHE 0", "#endif"]
    return "\n".join(lines) + "\n"
