"""Chooses the method for counting a puzzle, and cuts the count into units of work.

No one method suits every puzzle:

- Backtracking row by row has the cheapest steps, and is best for small puzzles.
- The search fills next whichever row or column has the fewest open squares. Its steps
  cost more, but on a heavily constrained puzzle it needs far fewer.
- The colour split counts in bulk, and is best for a large puzzle with many solutions.

The choice rests on surveys. A survey estimates the size of a search tree by following
only a few partial boards at each depth, and their number is called its width. Choosing
takes time too, so each closer look is taken only if the count seems long enough.
"""

from collections.abc import Sequence

from nqueens._backends import Backend
from nqueens._base.limits import MAX_SPLIT
from nqueens._plans.job import Job, RowsUnit, SearchUnit

# Expected times, in nanoseconds. They were fitted to AVX2, but the times in pure Python
# have much the same ratios.
_ROW_STEP = 5  # One step of the plain backtracker.
_VECTOR_ROW_STEP = 0.7  # The same with vectors, which serve up to the next size.
_LARGEST_VECTOR_BOARD = 32
_SEARCH_STEP = 4  # One unit of the work that `survey_search` estimates.
# `survey_search` counts a step as one such unit for each empty row, and this many more.
_SEARCH_STEP_OVERHEAD = 8
_SPLIT_SET_UP = 250_000  # The fixed cost of the split.
_GROUP = 180  # The split lists the partial boards on one choice of rows and columns.
# A term of a puzzle's split takes this fraction of the time of an empty board's term,
# multiplied by the fraction of the squares that are open.
_PUZZLE_TERM_FACTOR = 0.6

# Thresholds on the expected time of the count, in nanoseconds.
_WORTH_A_TRIAL = 8_000  # Above this, try a few steps of the search.
_INSTANT = 40_000  # A count this short is over before a survey could save any time.
_WORTH_A_SURVEY = 3 * _INSTANT  # Above this, survey both backtracker and search.
_WORTH_A_WIDE_SURVEY = 50 * _INSTANT  # From this, survey them again more closely.
_WORTH_A_PROOF = 500_000  # Above this, try to prove that there is no solution.
_WORTH_SPLITTING = 3 * _SPLIT_SET_UP  # Above this, consider the split.
_UNIT_EFFORT = 2_000_000  # The least work that is worth a unit of its own.

# The trial of the search takes one step for each _NS_PER_TRIAL_STEP that backtracking
# would take, up to _MOST_TRIAL_STEPS, and n steps more.
_NS_PER_TRIAL_STEP = 200
_MOST_TRIAL_STEPS = 500
_FINISHING_STEPS = 20_000  # The trial gets these too, if the search looks short.

_FIRST_WIDTH = 12  # The width of the first survey, which is of the backtracker only.
# The widths of the narrow and of the wide survey, as (backtracker's, search's).
_WIDTHS = (30, 6), (128, 48)
_GUIDED_WIDTH = 64  # The width of the survey with which `cautious_effort` checks.
# On larger boards, the backtracker may take far longer than its survey predicts.
_LARGEST_TRUSTED_BOARD = 16
_MOST_UNITS = 256
_FINISHED_EFFORT = 1  # The effort of a puzzle that the trial has already counted.


def job(
    open_squares: Sequence[int],
    method: str,
    backend: Backend,
    with_vectors: bool,
    deadline: float,
) -> Job:
    """Return the job that counts a puzzle.

    `method` is "backtrack" or "auto". `with_vectors` says to expect the backtracker's
    vector step, and is the only way in which the backend affects the units of a puzzle
    that has a solution.
    """
    n, module, searches, boards = len(open_squares), backend.module, False, b""
    is_large = n > _LARGEST_TRUSTED_BOARD
    row_step = (
        _VECTOR_ROW_STEP if with_vectors and n <= _LARGEST_VECTOR_BOARD else _ROW_STEP
    )
    # `effort` is the expected nanoseconds of the best method that is known so far.
    effort = row_step * module.survey_rows(open_squares, _FIRST_WIDTH) if n else 0
    if method == "auto" and (effort > _WORTH_A_TRIAL or is_large):
        # A short trial of the search finishes most heavily constrained puzzles.
        trial = module.LineSearch(backend.name, open_squares, 0)
        steps = _MOST_TRIAL_STEPS
        if not is_large:
            steps = min(int(effort / _NS_PER_TRIAL_STEP), steps)
        boards = trial.advance(n + steps)
        if not trial.finished and (effort > _WORTH_A_SURVEY or is_large):
            effort, search_effort = _survey(open_squares, backend, row_step)
            # The backtracker takes at least as many steps as the search. So on a large
            # board, its estimate is not believed if the plain step's would be under a
            # quarter of the search's. The search is also safer if it looks instant.
            plain_effort = effort * _ROW_STEP / row_step
            doubtful = is_large and not _INSTANT < search_effort < 4 * plain_effort
            searches = search_effort < effort or doubtful
            if searches:
                effort = search_effort
                if search_effort < _WORTH_SPLITTING:
                    boards += trial.advance(_FINISHING_STEPS)
        if trial.finished:
            total = len(boards) // n
            return Job("search", [SearchUnit(_FINISHED_EFFORT, open_squares, total)])
    name, kind = ("search", SearchUnit) if searches else ("backtrack", RowsUnit)
    if (effort > _WORTH_A_PROOF or is_large) and not boards:
        from nqueens._plans.proofs import refutes

        if refutes(open_squares, backend, deadline, effort):
            return Job(name, units=[])
    may_split = method == "auto" and n <= MAX_SPLIT and effort > _WORTH_SPLITTING
    if may_split and (split := _split_if_under(effort, open_squares)):
        return split
    if effort < 2 * _UNIT_EFFORT:
        return Job(name, [kind(int(effort) + 1, open_squares)])
    from nqueens._plans.subdivide import subdivide

    wanted = int(min(effort / _UNIT_EFFORT, _MOST_UNITS))
    starts = subdivide(open_squares, wanted, tightest=searches)
    units = [kind(int(effort / len(starts)), start) for start in starts]
    return Job(name, units)


def cautious_effort(squares: Sequence[int], backend: Backend, deadline: float) -> int:
    """Return the expected nanoseconds of a count, erring on the long side.

    The planner's surveys can miss a large branch that lies among many dead ones, and
    then a count of hours looks instant. A guided survey is likely to find that branch.
    """
    planned = job(squares, "auto", backend, with_vectors=True, deadline=deadline)
    effort = sum(unit.effort for unit in planned.units)
    if planned.method == "search" and effort > _FINISHED_EFFORT:
        survey = backend.counter().survey_search
        work, _ = survey(squares, _GUIDED_WIDTH, seed=0, guided=True)
        return max(effort, int(_SEARCH_STEP * work))
    return effort


def survey_effort(n: int, width: int) -> int:
    """Return the expected nanoseconds of one survey of the search, with a full beam."""
    work_of_a_path = n * (n + 1) // 2 + n * _SEARCH_STEP_OVERHEAD
    return _SEARCH_STEP * work_of_a_path * width


def _survey(
    open_squares: Sequence[int], backend: Backend, row_step: float
) -> tuple[float, float]:
    """Return the expected nanoseconds of the backtracker, and of the search.

    A narrow survey comes first. A wide one follows only if both methods look slow.
    """
    for rows_width, search_width in _WIDTHS:
        rows = row_step * backend.module.survey_rows(open_squares, rows_width)
        search, _ = backend.counter().survey_search(
            open_squares, search_width, seed=0, guided=False
        )
        if min(rows, _SEARCH_STEP * search) < _WORTH_A_WIDE_SURVEY:
            break
    return rows, _SEARCH_STEP * search


def _split_if_under(effort: float, open_squares: Sequence[int]) -> Job | None:
    """Return the split's job if it should take under `effort` nanoseconds, or None."""
    from nqueens._plans.effort import term_effort
    from nqueens._plans.stored import plan_2

    n, expected = len(open_squares), float(_SPLIT_SET_UP)
    density = sum(map(int.bit_count, open_squares)) / n**2
    for k, sized in plan_2.strata(open_squares):
        # These are the numbers of ways to choose the even rows, the odd rows, the even
        # columns and the odd columns whose queens stand on black squares.
        a, b, c, d = (kind.count(size) for kind, size in sized)
        expected += _GROUP * (a + b) * (c + d)
        expected += _PUZZLE_TERM_FACTOR * density * term_effort(n, k) * a * b * c * d
    return plan_2.job(open_squares) if expected < effort else None
