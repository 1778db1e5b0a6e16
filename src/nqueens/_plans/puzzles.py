"""Chooses how to count a puzzle, and plans the searches, which no file stores."""

from collections.abc import Sequence
from math import prod

from nqueens._base.limits import MAX_SPLIT
from nqueens._base.masks import transpose
from nqueens._plans.effort import term_effort
from nqueens._plans.job import Job, RowsUnit, SearchUnit
from nqueens._plans.stored import plan_2
from nqueens._plans.subdivide import Position, subdivide

_STEP_EFFORT = 50  # nanoseconds for the search to place a queen
_UNIT_EFFORT = 2_000_000  # the least work worth a unit of its own
_MOST_UNITS = 256
_DIVES = 16


def puzzle_job(open_squares: Sequence[int], method: str) -> Job:
    """Return the job that counts the solutions on the open squares."""
    n = len(open_squares)
    name = "search" if method == "auto" else method
    if method == "split":
        return plan_2.job(open_squares)
    if n == 0:
        return Job(name, [RowsUnit(1, ())], brief=True)
    if not all(open_squares) or not all(transpose(open_squares)):
        return Job(name, [], brief=True)

    brief = n <= 10 or prod(squares.bit_count() for squares in open_squares) < 10**5
    effort = 1 if brief else _STEP_EFFORT * estimate_search(open_squares)[0]
    may_split = method == "auto" and n <= MAX_SPLIT and effort > _UNIT_EFFORT
    if may_split and _split_effort(open_squares) < effort:
        return plan_2.job(open_squares)
    starts = subdivide(open_squares, min(effort // _UNIT_EFFORT + 1, _MOST_UNITS))
    kind = SearchUnit if method == "auto" else RowsUnit
    each = effort // max(len(starts), 1) + 1
    units = [kind(each, start) for start in starts]
    return Job(name, units, brief)


def estimate_search(
    open_squares: Sequence[int], dives: int = _DIVES
) -> tuple[int, int]:
    """Estimate a search's steps and solutions from random dives, by Knuth's method."""
    from random import Random

    random, steps, solutions = Random(0), 0, 0
    for _ in range(dives):
        position, width = Position(open_squares), 1
        for _ in open_squares:
            width *= len(choices := position.choices())
            if not choices:
                break
            steps += width
            position = position.after(*random.choice(choices))
        solutions += width
    return steps // dives, solutions // dives


def _split_effort(open_squares: Sequence[int]) -> int:
    """Estimate the split's time. Closed squares shorten the lists, but only so far."""
    n = len(open_squares)
    density = sum(squares.bit_count() for squares in open_squares) / n**2
    return sum(
        prod(kind.count(size) for kind, size in sized)
        * (1 + round(term_effort(n, k) * density**2))
        for k, sized in plan_2.strata(open_squares)
    )
