"""Which switches concern a subject. A switch that is not known here concerns every subject."""

from collections.abc import Collection
from dataclasses import replace

from motecrypt.curves.prime import PrimeCurve
from motecrypt.lab.subject import Subject
from motecrypt.lab.subjects.curve import C25519Subject, CurveSubject
from motecrypt.switches.schema import Switch, Value, load_schema

# The subject, the core and the user settle these.
_NOT_TRADES = ("max_bits", "limb_bits", "hash_max_bytes", "far_flash", "harden", "unsafe_vartime")
_ONLY_FOR = {
    ("prime", "binary", "x25519", "ed25519"): ("inversion", "comb_points"),
    ("prime", "binary", "ed25519"): ("order_reduction",),
    ("prime", "x25519", "ed25519"): ("fixed_base",),
    ("prime", "ed25519"): ("double_width",),
    ("prime",): (
        *("reduction", "addition", "coordinates", "endomorphism"),
        *("fixed_width", "interleave_parts"),
        *("variable_base", "variable_width"),
        *("double_base", "shamir_width"),
    ),
}
# On X25519 and Ed25519 every other value gives the same code as the first of these.
_DISTINCT_ON_25519: dict[str, tuple[Value, ...]] = {
    "inversion": ("fermat", "divstep"),
    "fixed_base": ("comb", "variable"),
    "double_width": (3, 4, 5, 6),
}
_PREFIXES = ("binary", "rsa", "dh")


def family(subject: Subject) -> str:
    """`prime` or `binary` for a curve of SEC 2, and else the kind of its operations."""
    if isinstance(subject, CurveSubject):
        return "prime" if isinstance(subject.curve, PrimeCurve) else "binary"
    return subject.operation_kind


def _concerns(name: str, kind: str) -> bool:
    prefix = name.partition("_")[0]
    if prefix in _PREFIXES:
        return prefix == kind
    return all(kind in kinds for kinds, names in _ONLY_FOR.items() if name in names)


def _with_distinct_values(switch: Switch, subject: Subject) -> Switch:
    if isinstance(subject, C25519Subject) and (kept := _DISTINCT_ON_25519.get(switch.name)):
        return replace(switch, values={value: switch.values[value] for value in kept})
    return switch


def switches_for(subject: Subject) -> dict[str, Switch]:
    return {
        name: _with_distinct_values(switch, subject)
        for name, switch in load_schema().switches.items()
        if name not in _NOT_TRADES and _concerns(name, family(subject))
    }


def parents(switch: Switch, scope: Collection[str]) -> dict[str, list[Value]]:
    """The choices within `scope` under which the switch has an effect. With none, it always may."""
    return {name: values for name, values in switch.applies.items() if name in scope}
