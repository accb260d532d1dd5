"""What the campaigns found."""

from dataclasses import asdict, dataclass
from typing import Any

from motecrypt.lab.audit.lines import Place
from motecrypt.lab.boards import Board


@dataclass(frozen=True)
class Success:
    """The attacker's, by skipping the instruction at `address`."""

    address: int
    place: Place
    outcome: str
    scene: str  # the first in which it succeeded

    @property
    def message(self) -> str:
        return f"a skip in {self.place} {self.outcome} {self.scene}"

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": "skip",
            **asdict(self.place),
            "address": self.address,
            "input": self.scene,
            "message": self.message,
        }


@dataclass(frozen=True)
class Outcome:
    scenes: list[str]
    instructions: int  # distinct ones
    skips: int
    successes: list[Success]


@dataclass(frozen=True)
class FaultReport:
    board: Board
    build: dict[str, Any]
    ops: dict[str, Outcome]
    skipped: dict[str, str]  # the reason, for each operation that the board cannot run

    @property
    def passed(self) -> bool:
        return not any(outcome.successes for outcome in self.ops.values())

    def to_json(self) -> dict[str, Any]:
        ops = {
            name: {
                "inputs": outcome.scenes,
                "instructions": outcome.instructions,
                "skips": outcome.skips,
                "findings": [success.to_json() for success in outcome.successes],
            }
            for name, outcome in self.ops.items()
        }
        return {
            "board": self.board.name,
            **self.build,
            "passed": self.passed,
            "ops": ops,
            "skipped": self.skipped,
        }
