"""A saved run: pytest-benchmark's JSON for one pass or several, pooled into tables."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

FILE_NAME = "results.json"


@dataclass
class Cell:
    """Every round of one benchmark."""

    rounds: list[float] = field(default_factory=list)
    work: dict[str, int] = field(default_factory=dict)  # that one call of a rung did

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


class Fault(NamedTuple):
    """Why a user's counter was dropped."""

    n: int
    kind: str
    detail: str


TEXTBOOK = "1. Textbook"  # the first rung, which the main table shows too
Table = dict[int | str, dict[str, Cell]]  # by row, then by column


@dataclass
class Run:
    """What was measured, and on what."""

    setting: dict[str, str]
    tables: dict[str, Table]
    peaks: dict[str, int]  # the bytes that some calls need
    rivals: list[str]  # the user's own counters
    faults: dict[str, Fault]  # of those that failed

    @classmethod
    def load(cls, path: Path) -> "Run":
        """Read a report's folder or JSON, or a file that pytest-benchmark saved."""
        path = path / FILE_NAME if path.is_dir() else path
        tables = defaultdict(lambda: defaultdict(lambda: defaultdict(Cell)))
        try:
            saved = json.loads(path.read_bytes())
            if "passes" not in saved:
                saved = {"setting": describe(saved), "passes": [saved]}
            faults = {}
            for one_pass in saved["passes"]:
                faults |= {k: Fault(*v) for k, v in one_pass.get("faults", {}).items()}
                for result in one_pass["benchmarks"]:
                    label = result["extra_info"]
                    if label["table"] != "memory":  # which early reports also timed
                        cell = tables[label["table"]][label["row"]][label["column"]]
                        cell.rounds += _rounds(result["stats"])
                        cell.work = label.get("work", {})
            for n, row in tables.get("count", {}).items():
                if textbook := tables.get("ladder", {}).get(n, {}).get(TEXTBOOK):
                    row["Textbook sets"] = textbook
                for name in (name for name in faults if n >= faults[name].n):
                    row.pop(name, None)  # which an earlier pass may have got right
            peaks, rivals = saved.get("peaks", {}), saved.get("rivals", [])
            return cls(saved["setting"], dict(tables), peaks, rivals, faults)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ValueError(f"{path} is not a saved run") from None


def _rounds(stats: dict) -> list[float]:
    """An autosaved file has no rounds, so stand in five with the same quartiles."""
    return stats.get("data") or [stats[q] for q in ("q1", "q1", "median", "q3", "q3")]


def describe(one_pass: dict) -> dict[str, str]:
    """Say what pytest-benchmark recorded of the machine and the code."""
    machine, commit = one_pass["machine_info"], one_pass["commit_info"]
    cpu = machine["cpu"]
    model = f"family {cpu.get('family', '?')} model {cpu.get('model', '?')}"
    return {
        "CPU": f"{cpu.get('brand_raw', machine['machine'])} ({model})",
        "Python": f"{machine['python_version']} on {machine['system']}",
        "Commit": commit["id"][:12] + " with changes" * bool(commit["dirty"]),
    }
