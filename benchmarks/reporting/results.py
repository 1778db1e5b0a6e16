"""The times of a run, in tables, and the speed-ups that are worked out from them.

The names of tables and columns are stored in `results.json`. `--compare` matches two
runs by them, so they never change, even where the report prints other words.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from nqueens._plans.choose import LARGEST_SMALL
from nqueens._timing import FEWEST_ROUNDS, Figure, ratios, summarise

# From this N, every backend counts by the colour split.
SMALLEST_SPLIT_BOARD = LARGEST_SMALL["avx2"][0] + 1
# Columns of the "ladder" table.
TEXTBOOK, BITMASKS = "1. Textbook", "2. Bitmasks"
PYTHON, CYTHON = "3. Mirror", "4. Cython"
KERNEL_RUNG = "11. Package, "  # This is followed by the kernel's name.
COMPILED, PURE = "Compiled core", "Pure Python"  # These are in the "fallback" table.
NUMBA = "Numba backtrack"  # This is in the "kernels" table.
LAST_IDEA = "Partners"  # In the "ideas" table, this makes the whole portable kernel.
# The two kinds of rival. The "ours" table has a column for each, in which nqueens is
# timed just as that kind of rival is.
FUNCTION, COMMAND = "function", "command"


class Place(NamedTuple):
    """Where a call's time is shown."""

    table: str
    row: int | str  # This is usually N.
    column: str


class Fault(NamedTuple):
    """Why a rival was dropped."""

    n: int
    kind: str  # A word or two for the table, such as "timed out".
    detail: str


@dataclass(eq=False)
class Cell:
    """The times of one call."""

    # The seconds for one call in each round, keyed by the number of the pass.
    passes: dict[int, list[float]] = field(default_factory=dict)
    work: dict[str, int] = field(default_factory=dict)  # The steps that a rung counted.
    by_wall_clock: bool = False
    # Whether it was timed by the wall clock while other processes held the CPUs.
    disturbed: bool = False

    @property
    def rounds(self) -> list[float]:
        return [seconds for rounds in self.passes.values() for seconds in rounds]

    @property
    def time(self) -> Figure:
        return summarise(self.rounds, self.disturbed)


Table = dict[int | str, dict[str, Cell]]  # by row, and then by column


@dataclass
class Run:
    """Everything that was measured, and the machine that it was measured on."""

    setting: dict[str, str]  # The CPU, the versions and the options.
    tables: dict[str, Table] = field(default_factory=dict)
    peaks: dict[str, int] = field(default_factory=dict)  # Some calls' bytes of memory.
    rivals: dict[str, str] = field(default_factory=dict)  # The kind of each, by name.
    faults: dict[str, Fault] = field(default_factory=dict)  # Why each failed rival did.
    puzzle_source: str = ""  # A sentence on where the timed puzzles come from.

    def table(self, name: str) -> Table:
        """Return the named table, which is empty if none of it was timed."""
        return self.tables.get(name, {})

    def column(self, table: str, name: str) -> dict[int, Cell]:
        """Return one program's cells, by N."""
        return {n: row[name] for n, row in self.table(table).items() if name in row}

    def cells_by_place(self) -> dict[Place, Cell]:
        """Return every table's cells. Several places may show the same cell."""
        return {
            Place(name, row, column): cell
            for name, table in self.tables.items()
            for row, cells in table.items()
            for column, cell in cells.items()
        }

    def cell_at(self, places: list[Place]) -> Cell:
        """Return the one cell that these places all show, making it if need be."""
        cell = Cell()
        for table, row, column in places:
            cells = self.tables.setdefault(table, {}).setdefault(row, {})
            cell = cells.setdefault(column, cell)
        return cell

    def drop(self, rival: str, fault: Fault) -> None:
        """Record a rival's failure, and forget its times from that board up."""
        self.faults[rival] = fault
        for n, row in self.table("rivals").items():
            if n >= fault.n:  # An earlier pass may have got this board right.
                row.pop(rival, None)


def ratio(slow: Cell | None, fast: Cell | None) -> Figure | None:
    """Return how many times as fast the second call is, if both were timed together."""
    if slow is None or fast is None:
        return None
    pairs = [
        each
        for number, rounds in slow.passes.items()
        for each in ratios(rounds, fast.passes.get(number, []))
    ]
    return summarise(pairs, slow.disturbed or fast.disturbed) if pairs else None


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
