"""Estimates how long a puzzle would take to count, by each of the two searches.

The time depends on the size of the search tree, and measuring that exactly would take
as long as the count. So a "survey" goes down the tree a level at a time, and keeps only
an evenly spaced sample of each level's positions: the "beam". If 10 positions stand for
a level of 500, and have 30 children between them, the next level is estimated at 1,500.

The results are exactly those of `_native/search/survey.pxi`, down to the rounding.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from nqueens._pure.search.tightest import Lines, lines_of, narrow, tightest_line
from nqueens._pure.support import members, next_random_state, scale_random

# A step of the tightest-line search updates each empty row. Its other work is taken to
# cost as much time as this many more rows.
SEARCH_STEP_OVERHEAD = 8

# A position of the backtracker: its next row, and its masks `columns`, `left`, `right`.
RowPosition = tuple[int, int, int, int]
# A position of the tightest-line search: its empty rows, and its empty columns.
LinePosition = tuple[Lines, Lines]

Position = TypeVar("Position")
Move = TypeVar("Move")


def _widths(
    top: Position,
    moves: Callable[[Position], list[Move]],
    after: Callable[[Position, Move], Position],
    most: int,
) -> Iterator[float]:
    """Yield the estimated number of positions at each level below the top.

    `moves` lists the moves from a position, and `after` makes one of them. The beam
    keeps up to `most` positions at each level.
    """
    beam, width, state = [top], 1.0, 0
    while children := [
        (position, move) for position in beam for move in moves(position)
    ]:
        count, size = len(children), min(len(children), most)
        width = width * count / len(beam)
        yield width
        # Keep `size` of the `count` children, evenly spaced from a random start.
        state = next_random_state(state)
        phase = scale_random(state, count)
        kept = (((i + 1) * count - phase - 1) // size for i in range(size))
        beam = [after(*children[i]) for i in kept]


def survey_rows(open_squares: Sequence[int], most: int) -> float:
    """Estimate how many queens the backtracker would place."""
    masks = [*open_squares, 0]  # A closed row below the last one ends the tree.

    def moves(position: RowPosition) -> list[int]:
        row, columns, left, right = position
        return [1 << c for c in members(masks[row] & ~(columns | left | right))]

    def after(position: RowPosition, queen: int) -> RowPosition:
        row, columns, left, right = position
        return row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1

    empty_board: RowPosition = (0, 0, 0, 0)
    steps = 0.0
    # From Python 3.12 on, `sum` would round differently from the compiled core.
    for width in _widths(empty_board, moves, after, most):
        steps += width
    return steps


def survey_search(
    kernel: str, open_squares: Sequence[int], most: int
) -> tuple[float, float]:
    """Estimate the tightest-line search's work, and the number of solutions.

    The work is a sum over the queens that the search would place. Each adds the number
    of empty rows, plus SEARCH_STEP_OVERHEAD.
    """
    n = len(open_squares)

    def moves(position: LinePosition) -> list[tuple[int, int]]:
        rows, columns = position
        if not rows or not columns:  # The board is full, or is a dead end.
            return []
        return tightest_line(rows, columns, n, offset=0)

    def after(position: LinePosition, square: tuple[int, int]) -> LinePosition:
        (rows, columns), (row, column) = position, square
        return narrow(rows, row, column), narrow(columns, column, row)

    widths = list(_widths(lines_of(open_squares), moves, after, most))
    steps = 0.0
    for depth, width in enumerate(widths):
        # Round down, as the compiled core does.
        steps += (width * (n - depth + SEARCH_STEP_OVERHEAD)) // 1
    solutions = widths[-1] if len(widths) == n else 0.0
    return steps, solutions
