"""A saved run: pytest-benchmark's JSON for each pass, pooled into tables."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

FILE_NAME = "results.json"


@dataclass
class Cell:
    """Every round of one benchmark."""

    rounds: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    @property
    def seconds(self) -> float:
        return median(self.rounds)

    @property
    def spread(self) -> float:
        """The interquartile range as a share of the median."""
        if len(self.rounds) < 2:
            return 0.0
        low, _, high = quantiles(self.rounds, method="inclusive")
        return (high - low) / self.seconds


Table = dict[int | str, dict[str, Cell]]  # by row, then by column


@dataclass
class Run:
    """What was measured, and on what."""

    setting: dict[str, str]
    tables: dict[str, Table]

    @classmethod
    def load(cls, path: Path) -> "Run":
        """Read a report's folder, or its JSON file."""
        path = path / FILE_NAME if path.is_dir() else path
        tables = defaultdict(lambda: defaultdict(lambda: defaultdict(Cell)))
        try:
            saved = json.loads(path.read_bytes())
            for one_pass in saved["passes"]:
                for result in one_pass["benchmarks"]:
                    label = result["extra_info"]
                    cell = tables[label["table"]][label["row"]][label["column"]]
                    cell.rounds += result["stats"]["data"]
                    cell.peak_bytes = label.get("peak_bytes", 0)
            return cls(saved["setting"], dict(tables))
        except (KeyError, TypeError, ValueError):
            raise ValueError(f"{path} is not a saved run") from None
