"""Estimates the size of a search's tree, from a sample of each of its levels.

A "survey" goes down the tree a level at a time, and keeps only a sample of each level's
positions: the "beam". `survey.pxi` and `survey_rows.pxi`, in `_native/search/`, explain
the methods. The results here are exactly theirs, down to the rounding. That is why
floats are added in loops: from Python 3.12 on, `sum` rounds differently.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nqueens._pure.search.tightest import Lines, lines_of, narrow, tightest_line
from nqueens._pure.support import members, next_random_state, scale_random

# A step of the tightest-line search updates each empty row. Its other work is taken to
# cost as much time as this many more rows.
SEARCH_STEP_OVERHEAD = 8
CERTAIN = 2**32  # A chance is stored as a whole number, out of this many.
# The parts of a guided survey's beam that each of its three rules shares out.
BY_PROMISE, BY_WEIGHT, BY_TRAFFIC = 5 / 8, 2 / 8, 1 / 8


def survey_rows(open_squares: Sequence[int], most: int) -> float:
    """Estimate how many queens the backtracker would place."""
    beam = [(0, 0, 0)]  # Each position is its masks `columns`, `left` and `right`.
    steps, width, random = 0.0, 1.0, 0
    for squares in open_squares:
        children = [
            (columns | 1 << c, (left | 1 << c) << 1, (right | 1 << c) >> 1)
            for columns, left, right in beam
            for c in members(squares & ~(columns | left | right))
        ]
        if not (count := len(children)):
            break
        width = width * count / len(beam)
        steps += width
        # Keep `wanted` of the children, evenly spaced from a random start.
        wanted, random = min(count, most), next_random_state(random)
        phase = scale_random(random, count)
        beam = [
            children[((i + 1) * count - phase - 1) // wanted] for i in range(wanted)
        ]
    return steps


class Parent(NamedTuple):
    """A position in the beam of the tightest-line search."""

    rows: Lines
    columns: Lines
    squares: list[tuple[int, int]]  # The squares that the next queen may take.
    weight: float  # The number of positions that this one stands for.
    promise: float  # Its weight, times a guess at the solutions that it leads to.
    traffic: float  # Its weight, times the chance that a random path reaches it.


def survey_search(
    open_squares: Sequence[int],
    most: int,
    seed: int,
    guided: bool,
    check: Callable[[], None],
) -> tuple[float, float]:
    """Estimate the tightest-line search's work, and the number of solutions."""
    n = len(open_squares)

    def parents_of(
        rows: Lines, columns: Lines, weight: float, traffic: float
    ) -> list[Parent]:
        """Return the position in a list, or no position if it is a dead end."""
        if not (rows and columns and (squares := tightest_line(rows, columns, n, 0))):
            return []
        # The top position has no rival, so any promise will do for it.
        promise = weight * _ways_to_fill(rows) if len(rows) < n else 1.0
        return [Parent(rows, columns, squares, weight, promise, traffic)]

    beam, work = parents_of(*lines_of(open_squares), weight=1.0, traffic=1.0), 0.0
    for free in range(n, 0, -1):
        width = 0.0
        for parent in beam:
            width += parent.weight * len(parent.squares)
        work += width * (free + SEARCH_STEP_OVERHEAD)
        phase = seed = next_random_state(seed)
        above, beam = beam, []
        chances = _chances(above, width, most, guided)
        for parent, chance in zip(above, chances, strict=True):
            check()
            weight = parent.weight * CERTAIN / chance
            traffic = parent.traffic / len(parent.squares) * CERTAIN / chance
            for row, column in parent.squares:
                is_kept, phase = divmod(phase + chance, CERTAIN)
                if is_kept:
                    rows = narrow(parent.rows, row, column)
                    columns = narrow(parent.columns, column, row)
                    beam += parents_of(rows, columns, weight, traffic)
    return work, width


def _chances(beam: list[Parent], width: float, most: int, guided: bool) -> list[int]:
    """Return, for each parent, the chance that one of its children is kept."""
    if sum(len(parent.squares) for parent in beam) <= most:
        return [CERTAIN] * len(beam)
    room = most * CERTAIN
    # Each rule's part of the room, for one unit of the total that it goes by.
    for_weight, for_promise, for_traffic = room / width, 0.0, 0.0
    if guided:
        all_promise = all_traffic = 0.0
        for parent in beam:
            all_promise += parent.promise
            all_traffic += parent.traffic
        for_weight *= BY_WEIGHT
        for_promise = BY_PROMISE * room / all_promise
        for_traffic = BY_TRAFFIC * room / all_traffic
    chances = []
    for parent in beam:
        # A parent's promise and its traffic are divided among its children.
        shared = for_promise * parent.promise + for_traffic * parent.traffic
        wanted = for_weight * parent.weight + shared / len(parent.squares)
        chances.append(min(int(wanted) + 1, CERTAIN))
    return chances


def _ways_to_fill(rows: Lines) -> float:
    """Raise the rows' mean number of open squares to the power of their number."""
    ways, power = 1.0, sum(map(int.bit_count, rows.values())) / len(rows)
    for bit in reversed(f"{len(rows):b}"):
        if bit == "1":
            ways *= power
        power *= power
    return ways
