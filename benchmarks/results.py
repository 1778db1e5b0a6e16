"""Reads saved timings into tables, and works out the figures that a report prints.

A report's `results.json` holds pytest-benchmark's JSON for each pass through the
suite. Every benchmark in it has an `extra_info` that names its table, row and column.
Files from every release must stay readable, so the stored names below never change,
even where the report now prints other words.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

FILE_NAME = "results.json"

# Columns of the "ladder" table that other tables and the charts also use.
TEXTBOOK, BITMASKS, PYTHON, CYTHON = (
    "1. Textbook",
    "2. Bitmasks",
    "3. Mirror",
    "4. Cython",
)
PACKAGE = "Cython split"  # in the "count" table: the package, on its best kernel
AFTER_ANOTHER_BOARD = "Cython, after another board"  # in the "prediction" table
NUMBA = "Numba backtrack"  # in the "kernels" table

# A figure is too noisy to trust if it has too few rounds, or too wide a spread.
FEWEST_ROUNDS = 3
WIDEST_SPREAD = 0.2


class Place(NamedTuple):
    """Where a benchmark's time is shown."""

    table: str
    row: int | str  # usually N
    column: str


class Figure(NamedTuple):
    """A time in seconds, or a ratio of two times."""

    value: float
    noisy: bool


class Fault(NamedTuple):
    """Why a rival was dropped."""

    n: int
    kind: str  # a word or two for the table, such as "timed out"
    detail: str


@dataclass(eq=False)
class Cell:
    """The times of one benchmark."""

    # The seconds for one call in each round, keyed by the number of the pass.
    passes: dict[int, list[float]] = field(default_factory=dict)
    work: dict[str, int] = field(default_factory=dict)  # the steps that a rung counted
    by_wall_clock: bool = False
    # Whether it was timed by the wall clock while other processes held the CPUs.
    disturbed: bool = False

    @property
    def rounds(self) -> list[float]:
        return [seconds for rounds in self.passes.values() for seconds in rounds]

    @property
    def time(self) -> Figure:
        return _summarise(self.rounds, self.disturbed)


Table = dict[int | str, dict[str, Cell]]  # by row, then by column


def spread(values: Sequence[float]) -> float:
    """Return the width of the middle half of the values, as a share of their median.

    Three values have no middle half, so for three or fewer it is their whole range.
    """
    if len(values) <= 3:
        low, high = min(values), max(values)
    else:
        low, _, high = quantiles(values)
    return (high - low) / median(values)


def _summarise(values: Sequence[float], disturbed: bool) -> Figure:
    noisy = disturbed or len(values) < FEWEST_ROUNDS or spread(values) > WIDEST_SPREAD
    return Figure(median(values), noisy)


def paired_ratios(slow: Cell, fast: Cell) -> list[float]:
    """Divide one call's time by another's, in each round that both took part in."""
    return [
        slow_seconds / fast_seconds
        for number, rounds in slow.passes.items()
        for slow_seconds, fast_seconds in zip(
            rounds, fast.passes.get(number, []), strict=False
        )
    ]


def ratio(slow: Cell | None, fast: Cell | None) -> Figure | None:
    """Return how many times as fast the second call is, if both were timed."""
    if slow is None or fast is None:
        return None
    if ratios := paired_ratios(slow, fast):
        return _summarise(ratios, slow.disturbed or fast.disturbed)
    return None


def best_size(table: Table, *columns: str) -> int | None:
    """Choose the N at which to compare these columns.

    It is the largest at which all have enough rounds. If there is none, it is the
    largest at which all were timed.
    """
    timed = [n for n, row in table.items() if row.keys() >= set(columns)]
    sound = [
        n
        for n in timed
        if all(len(table[n][column].rounds) >= FEWEST_ROUNDS for column in columns)
    ]
    return max(sound or timed, default=None)


@dataclass
class Run:
    """Everything that was measured, and the machine that it was measured on."""

    setting: dict[str, str]  # the CPU, the versions and the options
    tables: dict[str, Table]
    peaks: dict[str, int]  # the most bytes of memory that some calls used
    rivals: list[str]  # the names of the user's own programs
    commands: list[str]  # those of the rivals that are whole programs
    faults: dict[str, Fault]  # for each rival that failed
    puzzle_source: str = ""  # a sentence on where the timed puzzles come from

    def table(self, name: str) -> Table:
        """Return the named table, which is empty if none of it was timed."""
        return self.tables.get(name, {})

    @classmethod
    def load(cls, path: Path) -> "Run":
        """Read a report's folder or JSON, or a file that pytest-benchmark saved."""
        path = path / FILE_NAME if path.is_dir() else path
        try:
            saved = json.loads(path.read_bytes())
            if "passes" not in saved:
                saved = {"setting": describe(saved), "passes": [saved]}
            return cls.from_json(saved)
        except json.JSONDecodeError as error:
            raise ValueError(f"{path} is not a saved run: bad JSON: {error}") from None
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ValueError(f"{path} is not a saved run") from None

    @classmethod
    def from_json(cls, saved: dict) -> "Run":
        """Pool the passes of a parsed `results.json`."""
        tables = defaultdict(lambda: defaultdict(dict))
        faults = {}
        for number, one_pass in enumerate(saved["passes"]):
            for name, fault in one_pass.get("faults", {}).items():
                faults[name] = Fault(*fault)
            for benchmark in one_pass["benchmarks"]:
                _add_benchmark(tables, number, benchmark)
        for n, row in tables.get("rivals", {}).items():
            for name, fault in faults.items():
                if n >= fault.n:  # An earlier pass may have got this board right.
                    row.pop(name, None)
        # Release 0.3 stored the textbook program's time in the ladder alone.
        for n, row in tables.get("ladder", {}).items():
            if TEXTBOOK in row:
                tables["count"][n].setdefault("Textbook sets", row[TEXTBOOK])
        return cls(
            setting=dict(saved["setting"]),
            tables={name: dict(table) for name, table in tables.items()},
            peaks=saved.get("peaks", {}),
            rivals=saved.get("rivals", []),
            commands=saved.get("commands", []),
            faults=faults,
            puzzle_source=saved.get("puzzle_source", ""),
        )


def _add_benchmark(tables: dict[str, Table], pass_number: int, benchmark: dict) -> None:
    info = benchmark["extra_info"]
    table, row, column = info["table"], info["row"], info["column"]
    if table == "memory":  # Release 0.1 also timed its memory checks.
        return
    if table == "count" and ":" in column:  # Releases 0.2 and 0.3 kept rivals here.
        table = "rivals"
    cell = tables[table][row].setdefault(column, Cell())
    cell.passes[pass_number] = _rounds(benchmark["stats"])
    cell.work = info.get("work", {})
    # Up to release 0.3, no clock was named, because all times were wall-clock times.
    if info.get("clock", "wall") == "wall":
        cell.by_wall_clock = True
        cell.disturbed |= info.get("busy", False)
    for place in map(Place._make, info.get("also_shown", [])):
        tables[place.table][place.row][place.column] = cell


def _rounds(stats: dict) -> list[float]:
    """Return a benchmark's times, or stand-ins for them.

    `--benchmark-autosave` saves statistics but no times. The stand-ins have the same
    median and quartiles.
    """
    if stats.get("data"):
        return stats["data"]
    if stats["rounds"] < FEWEST_ROUNDS:
        return [stats["median"]]
    return [stats[name] for name in ("q1", "q1", "median", "q3", "q3")]


def describe(one_pass: dict) -> dict[str, str]:
    """Say what machine and code a file from pytest-benchmark was made with."""
    machine, commit = one_pass["machine_info"], one_pass["commit_info"]
    cpu = machine["cpu"]
    model = f"family {cpu.get('family', '?')} model {cpu.get('model', '?')}"
    setting = {
        "CPU": f"{cpu.get('brand_raw', machine['machine'])} ({model})",
        "Python": f"{machine['python_version']} on {machine['system']}",
    }
    if "setting" in one_pass:  # conftest.py adds this, but did not up to release 0.3.
        return setting | one_pass["setting"]
    changes = " with changes" if commit["dirty"] else ""
    return setting | {"Commit": commit["id"][:12] + changes}
