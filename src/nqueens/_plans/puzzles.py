"""Chooses how to count a puzzle, and spends on that in proportion to the job."""

from collections.abc import Sequence

from nqueens._backends import Backend
from nqueens._base.limits import MAX_SPLIT
from nqueens._plans.job import Job, RowsUnit, SearchUnit

# Nanoseconds, fitted to AVX2. Pure Python's are in much the same ratios.
_ROW_STEP = 5
_SEARCH_STEP = 4  # for each row that is left, and a few more
_SPLIT_SET_UP = 250_000
_GROUP = 180  # for the split to list one
_INSTANT = 40_000  # so short that another survey could not pay
_UNIT_EFFORT = 2_000_000  # the least work worth a unit of its own
_BRIEF = 30_000_000
_MOST_UNITS = 256
_LARGEST_TRUSTED_BOARD = 16  # past it, the rows can hide far more than a survey sees


def job(open_squares: Sequence[int], method: str, backend: Backend) -> Job:
    """Return the job that counts by "backtrack", or by whatever "auto" finds best."""
    n, twin, searches = len(open_squares), backend.twin, False
    is_large = n > _LARGEST_TRUSTED_BOARD
    effort = _ROW_STEP * twin.survey_rows(open_squares, 12) if n else 0
    if method == "auto" and (effort > 8_000 or is_large):
        # A few steps of the search settle most tight puzzles.
        attempt = twin.LineSearch(backend.name, open_squares, 0)
        steps = max(min(effort / 200, 500), 500 * is_large)
        boards = attempt.advance(n + int(steps))
        if not attempt.finished and (effort > 3 * _INSTANT or is_large):
            effort, search = _survey(open_squares, backend)
            # Unless their survey went astray, the rows take all the search's steps.
            doubtful = is_large and not _INSTANT < search < 4 * effort
            if searches := search < effort or doubtful:
                effort = search
                boards += attempt.advance(20_000 * (search < 3 * _SPLIT_SET_UP))
        if attempt.finished:
            return Job("search", [SearchUnit(1, open_squares, len(boards) // n)], True)
        may_split = n <= MAX_SPLIT and effort > 3 * _SPLIT_SET_UP
        if may_split and (split := _split_if_under(effort, open_squares)):
            return split
    name, kind = ("search", SearchUnit) if searches else ("backtrack", RowsUnit)
    if effort < 2 * _UNIT_EFFORT:
        return Job(name, [kind(int(effort) + 1, open_squares)], True)
    from nqueens._plans.subdivide import subdivide

    wanted = int(min(effort / _UNIT_EFFORT, _MOST_UNITS))
    starts = subdivide(open_squares, wanted, tightest=searches)
    units = [kind(int(effort / len(starts)), start) for start in starts]
    return Job(name, units, effort < _BRIEF)


def _survey(open_squares: Sequence[int], backend: Backend) -> tuple[float, float]:
    """Estimate the rows' time and the search's, more closely if both are long."""
    for beam in 6, 48:
        rows = _ROW_STEP * backend.twin.survey_rows(open_squares, min(5 * beam, 128))
        search, _ = backend.twin.survey_search(backend.name, open_squares, beam)
        if min(rows, _SEARCH_STEP * search) < 50 * _INSTANT:
            break
    return rows, _SEARCH_STEP * search


def _split_if_under(effort: float, open_squares: Sequence[int]) -> Job | None:
    """Return the split's job, if it is expected to take less."""
    from nqueens._plans.effort import term_effort
    from nqueens._plans.stored import plan_2

    n, expected = len(open_squares), float(_SPLIT_SET_UP)
    density = sum(map(int.bit_count, open_squares)) / n**2
    for k, sized in plan_2.strata(open_squares):
        a, b, c, d = (kind.count(size) for kind, size in sized)
        expected += _GROUP * (a + b) * (c + d)
        expected += 0.6 * density * term_effort(n, k) * a * b * c * d
    return plan_2.job(open_squares) if expected < effort else None
