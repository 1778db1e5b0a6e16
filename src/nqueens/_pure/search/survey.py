"""How long a puzzle would take by rows, or by the search. The core's twin explains."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from nqueens._pure.search.tightest import Lines, lines_of, narrow, tightest_line
from nqueens._pure.support import members

Position = TypeVar("Position")
Move = TypeVar("Move")


def _widths(
    top: Position,
    moves: Callable[[Position], list[Move]],
    after: Callable[[Position, Move], Position],
    most: int,
) -> Iterator[float]:
    """Yield the estimated number of positions at each level below the top."""
    beam, width, state = [top], 1.0, 0
    while children := [
        (position, move) for position in beam for move in moves(position)
    ]:
        state = (state * 1664525 + 1013904223) % 2**32
        count, size = len(children), min(len(children), most)
        yield (width := width * count / len(beam))
        phase = state * count >> 32
        kept = (((i + 1) * count - phase - 1) // size for i in range(size))
        beam = [after(*children[i]) for i in kept]


def survey_rows(open_squares: Sequence[int], most: int) -> float:
    """Estimate the backtracker's steps."""

    def moves(at: tuple[int, ...]) -> list[int]:
        return [1 << c for c in members(rows[at[0]] & ~(at[1] | at[2] | at[3]))]

    def after(at: tuple[int, ...], queen: int) -> tuple[int, ...]:
        return at[0] + 1, at[1] | queen, (at[2] | queen) << 1, (at[3] | queen) >> 1

    rows, steps = [*open_squares, 0], 0.0
    for width in _widths(tuple([0] * 4), moves, after, most):
        steps += width  # not `sum`, which rounds otherwise from Python 3.12
    return steps


def survey_search(
    kernel: str, open_squares: Sequence[int], most: int
) -> tuple[float, float]:
    """Estimate the search's work, and the solutions."""

    def moves(at: tuple[Lines, Lines]) -> list[tuple[int, int]]:
        return tightest_line(*at, n, 0) if all(at) else []

    def after(at: tuple[Lines, Lines], move: tuple[int, int]) -> tuple[Lines, Lines]:
        return narrow(at[0], *move), narrow(at[1], *move[::-1])

    n, steps = len(open_squares), 0.0
    widths = list(_widths(lines_of(open_squares), moves, after, most))
    for depth, width in enumerate(widths):
        steps += width * (n - depth + 8) // 1
    return steps, widths[-1] if len(widths) == n else 0.0
