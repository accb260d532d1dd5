"""A post-quantum scheme as the subject."""

from collections.abc import Mapping
from dataclasses import dataclass

from motecrypt.errors import unknown_name
from motecrypt.lab.subject import Subject, SubjectKind
from motecrypt.switches.schema import Value

# The `kind` of the operations that work on each.
FAMILIES = {
    **dict.fromkeys(("ml-kem-512", "ml-kem-768", "ml-kem-1024"), "ml-kem"),
    **dict.fromkeys(("ml-dsa-44", "ml-dsa-65"), "ml-dsa"),
    "lms": "lms",
}


@dataclass(frozen=True)
class SchemeSubject(Subject):
    name: str

    kind = "scheme"

    @property
    def default_operations(self) -> tuple[str, ...]:  # type: ignore[override]
        is_kem = self.operation_kind == "ml-kem"
        return ("keygen", "encapsulate", "decapsulate") if is_kem else ("verify",)

    @property
    def value(self) -> str:
        return self.name

    @property
    def operation_kind(self) -> str:
        return FAMILIES[self.name]

    @property
    def title(self) -> str:
        return self.name.upper()

    def narrow(self, chosen: Mapping[str, Value]) -> dict[str, Value]:
        """No switch sizes these jobs."""
        return dict(chosen)

    def defines(self) -> dict[str, str]:
        """As in mote_mlkem768."""
        return {"BENCH_SCHEME": f"mote_{self.name.replace('-', '')}"}


def scheme_subject(name: str) -> SchemeSubject:
    if name.strip().lower() not in FAMILIES:
        raise unknown_name("scheme", name, FAMILIES)
    return SchemeSubject(name.strip().lower())


KINDS = (
    SubjectKind("scheme", "NAME", f"A post-quantum scheme: {', '.join(FAMILIES)}.", scheme_subject),
)
