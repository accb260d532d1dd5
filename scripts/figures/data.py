"""The rows of the data file, and how their figures compare with the code."""

import pkgutil
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import tomlkit

ROOT = Path(__file__).resolve().parents[2]
DATA_FILE = ROOT / "scripts" / "performance.toml"
TOLERANCE = 0.02

Setup = Mapping[str, Any]
Figure = int | float | str | None


@dataclass(frozen=True)
class Row:
    table: str
    index: int
    setup: Setup  # the row's keys over its table's

    @property
    def name(self) -> str:
        """Labels repeat, so it has the row's number."""
        return f"{self.table}, row {self.index + 1} ({self.setup['label']})"

    @property
    def figures(self) -> list[str]:
        return list(self.setup.get("figures", []))

    @property
    def is_ours(self) -> bool:
        return "quoted" not in self.setup

    @property
    def is_timed(self) -> bool:
        return bool(self.setup.get("timed"))

    def measure(self) -> Sequence[Figure]:
        method = pkgutil.resolve_name(self.setup.get("method", "scripts.figures.lab:benched"))
        return list(method(self.setup))

    def complaints(self, measured: Sequence[Figure]) -> Iterator[str]:
        names = self.setup.get("inline") or self.setup["header"][1:]
        names = names[len(self.setup.get("ceilings", [])) :]
        for name, published, found in zip_longest(names, self.figures, measured):
            if not _agrees(published, found):
                yield (
                    f"{self.name}, {name}: published as {published or 'nothing'}, "
                    f"but the code gives {written(found) or 'nothing'}; "
                    f"run `.venv/bin/python scripts/performance.py {self.table}`"
                )


def _agrees(published: str | None, found: Figure) -> bool:
    if not published or not isinstance(found, int | float):
        return (published or "") == written(found)
    return abs(float(published.replace(",", "")) - found) <= TOLERANCE * abs(found)


def written(figure: Figure) -> str:
    """A fraction keeps three digits, so that rounding takes little of the tolerance."""
    if figure is None or isinstance(figure, str):
        return figure or ""
    return f"{figure:#.3g}" if isinstance(figure, float) and figure < 99.95 else f"{figure:,.0f}"


def load(path: Path = DATA_FILE) -> list[Row]:
    return [
        Row(name, index, table | row)
        for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for index, row in enumerate(table.pop("rows"))
    ]


def store(row: Row, measured: Sequence[Figure], path: Path = DATA_FILE) -> None:
    document: Any = tomlkit.parse(path.read_text(encoding="utf-8"))
    document[row.table]["rows"][row.index]["figures"] = [written(figure) for figure in measured]
    path.write_text(tomlkit.dumps(document), encoding="utf-8")
