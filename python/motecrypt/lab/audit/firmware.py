"""Following the secrets of any firmware, from where it marks them with MOTE_BENCH_SECRET."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from motecrypt.errors import MotecryptError
from motecrypt.lab.audit.findings import Difference
from motecrypt.lab.audit.lines import Lines
from motecrypt.lab.audit.report import Finding, by_place
from motecrypt.lab.audit.taint import TaintedMachine
from motecrypt.lab.boards import Board
from motecrypt.lab.core import find_core
from motecrypt.lab.marked import load_marked, readable, stretches

WHOLE = "firmware"  # the name of a run that has no stretches


@dataclass(frozen=True)
class FirmwareReport:
    board: Board
    path: Path
    secret_bytes: int
    has_lines: bool
    ops: dict[str, list[Finding]]  # of each stretch
    outside: list[Finding]  # which do not count

    @property
    def passed(self) -> bool:
        return not any(self.ops.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "board": self.board.name,
            "elf": str(self.path),
            "data_cache": find_core(self.board.core).has_data_cache(self.board),
            "passed": self.passed,
            "secret_bytes": self.secret_bytes,
            "ops": {
                name: {"findings": [finding.to_json() for finding in found]}
                for name, found in self.ops.items()
            },
            "outside": [finding.to_json() for finding in self.outside],
        }


def audit_firmware(board: Board, path: Path) -> FirmwareReport:
    image = load_marked(board, path)
    machine = TaintedMachine(board, image)
    with readable(path):
        lines = Lines(image, image)
    found: dict[str | None, list[Finding]] = {}
    for name, _ in stretches(machine):
        found.setdefault(name, []).extend(
            Finding.of(Difference(leak.kind, (), leak.instruction, leak.before), lines)
            for leak in machine.take_leaks()
        )
    if not machine.taint.state.marked_bytes:
        raise MotecryptError(
            f"{path} marks no secret: it must run MOTE_BENCH_SECRET, and keep its local symbols"
        )
    outside = by_place(found.pop(None))
    ops = {name: by_place(findings) for name, findings in found.items() if name is not None}
    return FirmwareReport(
        board,
        path,
        machine.taint.state.marked_bytes,
        bool(lines),
        ops or {WHOLE: outside},
        outside if ops else [],
    )
