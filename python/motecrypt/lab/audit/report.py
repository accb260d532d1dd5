"""What an audit found."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from motecrypt.lab.audit.compare import Outcome
from motecrypt.lab.audit.findings import MEANINGS, Difference
from motecrypt.lab.audit.followed import Followed
from motecrypt.lab.audit.lines import Lines, Place, is_helper
from motecrypt.lab.boards import Board
from motecrypt.lab.core import find_core


@dataclass(frozen=True)
class Finding:
    kind: str
    secrets: tuple[str, ...]
    place: Place
    caller: Place | None  # if `place` is in the compiler's or the C library's code
    detail: str
    attack: str | None

    @classmethod
    def of(cls, difference: Difference, lines: Lines) -> "Finding":
        def in_helper(address: int) -> bool:
            return is_helper(lines.image.symbol_at(address))

        callers = (at for at in reversed(difference.before) if not in_helper(at))
        caller = next(callers, None) if in_helper(difference.instruction) else None
        return cls(
            difference.kind,
            difference.secrets,
            lines.place(difference.instruction),
            None if caller is None else lines.place(caller),
            difference.detail,
            difference.attack,
        )

    @property
    def message(self) -> str:
        meaning = MEANINGS[self.kind]
        where = f" ({self.detail}), written in" if self.detail else " in"
        caller = f", called from {self.caller}" if self.caller else ""
        attack = f", given {self.attack}" if self.attack else ""
        return f"{meaning}{where} {self.place}{caller}{attack}"

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            **asdict(self.place),
            "caller": self.caller and asdict(self.caller),
            "secrets": list(self.secrets),
            "input": self.attack,
            "message": self.message,
        }


def by_place(findings: Iterable[Finding]) -> list[Finding]:
    """The first of each kind on a line."""
    first: dict[tuple[str, Place], Finding] = {}
    for finding in findings:
        first.setdefault((finding.kind, finding.caller or finding.place), finding)
    return list(first.values())


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    compared: list[Finding]
    taint: Followed
    followed: list[Finding]

    @property
    def findings(self) -> list[Finding]:
        """Those of the comparison, which stops at its first difference, or else taint's first."""
        return self.compared or self.followed[:1]


@dataclass(frozen=True)
class AuditReport:
    board: Board
    build: dict[str, Any]
    ops: dict[str, Verdict]
    skipped: dict[str, str]  # the reason, for each operation that the board cannot run

    @property
    def passed(self) -> bool:
        return not any(verdict.findings for verdict in self.ops.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "board": self.board.name,
            **self.build,
            "data_cache": find_core(self.board.core).has_data_cache(self.board),
            "passed": self.passed,
            "ops": {name: self._operation(verdict) for name, verdict in self.ops.items()},
            "skipped": self.skipped,
        }

    def _operation(self, verdict: Verdict) -> dict[str, Any]:
        outcome = verdict.outcome
        return {
            "secrets": outcome.secrets,
            "runs": outcome.runs,
            "paths": outcome.paths,
            "cycles": outcome.cycles if find_core(self.board.core).timing else None,
            "instructions": outcome.instructions,
            "secret_stack_bytes": outcome.secret_stack_bytes,
            "wiped_stack_bytes": outcome.wiped_stack_bytes,
            "findings": [finding.to_json() for finding in verdict.findings],
            "taint": {
                "secret_bytes": verdict.taint.secret_bytes,
                "refused": verdict.taint.inputs,
                "findings": [finding.to_json() for finding in verdict.followed],
            },
        }
