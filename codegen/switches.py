"""The configuration header, from the schema."""

from codegen.c_text import header
from motecrypt.switches.schema import DEFAULT_PRESET, Schema, Value, load_schema, macro_name

_NO_PART_OF_A_PRESET = ("max_bits", "hash_max_bytes", "far_flash", "harden", "unsafe_vartime")


def _default(macro: str, value: str) -> list[str]:
    return [f"#ifndef {macro}", f"#define {macro} {value}", "#endif"]


def _names(schema: Schema) -> list[str]:
    """No two switches share a number, so a value meant for another one is refused."""
    groups: dict[str, list[Value]] = {"preset": list(schema.presets)}
    groups |= {name: list(switch.values) for name, switch in schema.switches.items()}
    return [
        f"#define {macro_name(name, value)} {100 * (group + 10) + index}"
        for group, (name, values) in enumerate(groups.items())
        for index, value in enumerate(values)
        if isinstance(value, str)
    ]


def _presets(schema: Schema) -> list[str]:
    lines = _default("MOTE_PRESET", macro_name("preset", DEFAULT_PRESET))
    for index, (name, preset) in enumerate(schema.presets.items()):
        lines.append(f"#{'el' if index else ''}if MOTE_PRESET == {macro_name('preset', name)}")
        # In C, only the user's own word lets variable-time code reach secrets.
        values = {name: value for name, value in preset.values.items() if name != "unsafe_vartime"}
        for macro, value in schema.defines(values).items():
            lines += _default(macro, value)
    choices = ", ".join(macro_name("preset", name) for name in schema.presets)
    return [*lines, "#else", f'#error "MOTE_PRESET must be one of {choices}"', "#endif"]


def _one_of(schema: Schema, name: str, values: list[Value]) -> str:
    switch = schema.switches[name]
    return "(" + " || ".join(f"{switch.macro} == {switch.c_value(v)}" for v in values) + ")"


def _defaults_and_checks(schema: Schema) -> list[str]:
    lines = []
    for name, switch in schema.switches.items():
        default = switch.c_default if switch.default is None else switch.c_value(switch.default)
        choices = ", ".join(map(switch.c_value, switch.values))
        lines += ["", f"/* {switch.help} */", *_default(switch.macro, str(default))]
        lines += [f"#if !{_one_of(schema, name, list(switch.values))}"]
        lines += [f'#error "{switch.macro} must be one of {choices}"', "#endif"]
    for rule in schema.rules:
        matches = " && ".join(_one_of(schema, name, values) for name, values in rule.when.items())
        lines += ["", f"#if {matches}", f'#error "{rule.message}"', "#endif"]
    return lines


def _layout_tag(schema: Schema) -> list[str]:
    macros = [switch.macro for switch in schema.switches.values() if switch.layout]
    parameters = [f"v{index}" for index in range(len(macros))]
    listed = ", ".join(["name", *parameters])  # GCC's -Wpedantic refuses `...` in assembly
    return [
        "/* Descriptors carry the switches that size the public types in their link names, so a",
        " * caller and a library that disagree on one fail to link. */",
        f"#define MOTE_LAYOUT_JOIN({listed}) " + "##_##".join(["name##_layout", *parameters]),
        f"#define MOTE_LAYOUT_EXPAND({listed}) MOTE_LAYOUT_JOIN({listed})",
        "#ifdef MOTE_VERIFY /* which enlarges the machine */",
        f"#define MOTE_LAYOUT_NAME(name) MOTE_LAYOUT_EXPAND(name##_layout_0, {', '.join(macros)})",
        "#else",
        f"#define MOTE_LAYOUT_NAME(name) MOTE_LAYOUT_EXPAND(name, {', '.join(macros)})",
        "#endif",
    ]


def _preset_in_force(schema: Schema) -> list[str]:
    """An export or a tuned header gives each switch, so MOTE_PRESET does not tell."""
    lines = []
    for index, name in enumerate(schema.presets):
        values = {s: v for s, v in schema.resolve(name).items() if s not in _NO_PART_OF_A_PRESET}
        matches = " && ".join(f"{macro} == {v}" for macro, v in schema.defines(values).items())
        lines.append(f"#{'el' if index else ''}if {matches}")
        lines += [f"#define MOTE_PRESET_IN_FORCE {macro_name('preset', name)}"]
        lines += [f'#define MOTE_PRESET_NAME "{name}"']
    custom = "#define MOTE_PRESET_IN_FORCE MOTE_PRESET_CUSTOM", '#define MOTE_PRESET_NAME "custom"'
    return [*lines, "#else", *custom, "#endif"]


def generate() -> dict[str, str]:
    schema = load_schema()
    lines = [*_names(schema), "", *_presets(schema), *_defaults_and_checks(schema)]
    lines += ["", *_layout_tag(schema)]
    in_force = header(__name__, "MOTE_PRESET_IN_FORCE_H", _preset_in_force(schema))
    return {
        "src/motecrypt/core/gen/switches.h": header(__name__, "MOTE_SWITCHES_H", lines),
        "src/motecrypt/core/gen/preset_in_force.h": in_force,
    }
