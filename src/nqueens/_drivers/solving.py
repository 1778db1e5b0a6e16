"""Finds one solution of a puzzle, or proves that it has none.

No one method suits every puzzle, so they take turns, and the cheapest goes first:

- Up to n = 64, the tightest-line search. One search alone can be stuck for hours after
  a bad early choice, so short searches with other seeds run in between its steps.
- On a larger board, "repair", which places and moves queens at random. That is fast,
  but cannot prove that there is no solution.
- If those are slow, matching: can each row even have a column of its own?
- Then the priced search joins in. Its steps cost far more, but it sees the whole board.

In this file a "line" is a row or a column, and a "free" line is one that has no queen.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, repeat
from typing import TYPE_CHECKING, NamedTuple

from nqueens._backends import COMPILED_STEPS_PER_CALL, PYTHON_STEPS_PER_CALL, Backend
from nqueens._base.deadlines import NO_DEADLINE, UNDECIDED, check_deadline
from nqueens._base.matching import can_match
from nqueens._base.squares import Board, Square

if TYPE_CHECKING:
    from nqueens._interface import Repairing

SEARCH_STEP_EFFORT = 50  # The rough nanoseconds of a step of the tightest-line search.
_STEPS_PER_ROW = 8  # In one turn, that search takes this many steps for each row.
# The long search starts with one turn for each short search. It gains another turn
# after every _ATTEMPTS_PER_EXTRA_TURN short searches, up to _MOST_LONG_TURNS.
_ATTEMPTS_PER_EXTRA_TURN = 4
_MOST_LONG_TURNS = 64
_ATTEMPTS_BEFORE_PROOFS = 8  # These take far longer than the matching will.
# A repair runs in rounds of this many steps. The more rows are free, the more rounds it
# is allowed.
_REPAIR_ROUND = 100_000
_REPAIR_ROUND_EFFORT = 3_000_000
_REPAIR_STEPS_PER_ROW = 200
# With no more free rows than this, a repair either succeeds at once or is unlikely to.
# So it gets only a few steps for each square where a free row and a free column cross.
# A larger repair first gets the steps of _FEW_ROWS rows, which are usually enough.
_FEW_ROWS, _STEPS_PER_FREE_SQUARE = 64, 2
# The longer that the first method fails, the less likely it is to win. So the priced
# search starts with an equal share of effort, and gains another every few turns.
_TURNS_PER_EXTRA_SHARE, _MOST_SHARES = 8, 4
# A short proof by prices takes about this long. After that, prices join the repair.
_PRICING_EFFORT_PER_SQUARE = 100
# Matching and prices look at every free square, so they run only up to this many rows.
_MOST_PRICED_ROWS = 2_000
_FINDER_TURNS = 3  # With many free rows, the finder has this many to the prover's one.


def solve_small(
    open_squares: Sequence[int], backend: Backend, seed: int, deadline: float
) -> Board | None:
    """Solve a puzzle of up to 64 rows, given a bitmask of each row's open squares.

    On a board with many solutions, most searches need barely n steps, but a few make a
    bad early choice and need millions. A short search with a new seed then usually
    wins. The short ones get a shrinking share of the time, because on a board with few
    solutions only the long search can finish.
    """
    if not (n := len(open_squares)):
        return ()
    start = partial(backend.module.LineSearch, backend.name, open_squares)
    long_search, steps = start(seed % 2**32), _STEPS_PER_ROW * n
    for attempt in count(1):
        long_turns = min(1 + attempt // _ATTEMPTS_PER_EXTRA_TURN, _MOST_LONG_TURNS)
        short_search = start((seed + attempt) % 2**32)
        for search in [long_search] * long_turns + [short_search]:
            if batch := search.advance(steps):
                return tuple(batch[:n])  # The first board is the first n bytes.
            if search.finished:
                return None
            check_deadline(deadline, UNDECIDED)
        if attempt == _ATTEMPTS_BEFORE_PROOFS:
            from nqueens._plans.proofs import Pricing, discount_for

            if not can_match(open_squares):
                return None
            pricing = Pricing(open_squares, backend, deadline, seed)
            turn_effort = steps * SEARCH_STEP_EFFORT // discount_for(open_squares)
        if attempt >= _ATTEMPTS_BEFORE_PROOFS and pricing.advance(
            _shares(attempt) * (long_turns + 1) * turn_effort
        ):
            return None if pricing.board is None else tuple(pricing.board)
    raise AssertionError("unreachable")


def _shares(turn: int) -> int:
    """Return the priced search's effort, as a multiple of the other method's."""
    return min(1 + turn // _TURNS_PER_EXTRA_SHARE, _MOST_SHARES)


def solve_large(
    n: int,
    queens: Sequence[Square],
    blocked: Sequence[Square],
    backend: Backend,
    seed: int,
    deadline: float,
) -> Board | None:
    """Solve a puzzle of any size, given its fixed queens and its blocked squares."""
    start = partial(backend.module.Repair, n, queens, blocked)
    repair = start(seed)
    if repair.impossible:
        return None
    # Read these now if they may be needed, since starting again takes time linear in n.
    few_lines = _FreeLines.of(repair, NO_DEADLINE) if repair.free <= _FEW_ROWS else None
    repair.advance(_STEPS_PER_FREE_SQUARE * min(repair.free, _FEW_ROWS) ** 2)
    if not repair.free:
        return tuple(repair.board())
    if few_lines:
        return _price(few_lines, repair.board(), (), backend, seed, deadline)
    rounds = _repair_rounds(repair, start, backend, seed, deadline)
    free_before = repair.free
    patience = _PRICING_EFFORT_PER_SQUARE * repair.free**2 // _REPAIR_ROUND_EFFORT
    for turn, repair in enumerate(rounds):
        if not repair.free:
            return tuple(repair.board())
        if repair.free == free_before or turn >= patience:
            break
        free_before = repair.free
    # The repair has stalled or is slow, so there may be no solution.
    fixed = start(seed)
    if fixed.free <= _MOST_PRICED_ROWS:
        free_lines = _FreeLines.of(fixed, deadline)
        return _price(free_lines, fixed.board(), rounds, backend, seed, deadline)
    if _has_a_closed_line(fixed, deadline):
        return None
    return next(tuple(repair.board()) for repair in rounds if not repair.free)


def _repair_rounds(
    repair: "Repairing",
    start: Callable[[int], "Repairing"],
    backend: Backend,
    seed: int,
    deadline: float,
) -> Iterator["Repairing"]:
    """Yield a repair after each round, for ever, in calls too short to delay Ctrl-C."""
    steps = COMPILED_STEPS_PER_CALL if backend.compiled else PYTHON_STEPS_PER_CALL
    rounds = 1 + _REPAIR_STEPS_PER_ROW * repair.free // _REPAIR_ROUND
    # A repair can get stuck, so restart it with a new seed and twice as many steps.
    for attempt in count(1):
        for _ in range(rounds * 2**attempt):
            for _ in range(_REPAIR_ROUND // steps):
                repair.advance(steps)
                if not repair.free:
                    break
                check_deadline(deadline, UNDECIDED)
            yield repair
        repair = start((seed + attempt) % 2**64)


class _FreeLines(NamedTuple):
    """What the fixed queens leave of a large board, as `PricedSearch` takes it."""

    rows: list[int]
    columns: list[int]
    open_squares: list[int]

    @classmethod
    def of(cls, fixed: "Repairing", deadline: float) -> "_FreeLines":
        """Read them from a repair that has taken no steps."""
        (rows, columns), open_squares = fixed.free_lines(), []
        for row in rows:
            check_deadline(deadline, UNDECIDED)
            open_squares.append(fixed.open_along(row))
        return cls(rows, columns, open_squares)


def _price(
    free_lines: _FreeLines,
    board: list[int],
    rounds: Iterable["Repairing"],
    backend: Backend,
    seed: int,
    deadline: float,
) -> Board | None:
    """Fill in a board's free rows by the priced search, in turn with any repair."""
    from nqueens._plans.proofs import Pricing, Turns

    rows, columns, open_squares = free_lines
    if not can_match(open_squares):
        return None
    # With many rows, only a short proof is within reach, but a solution takes long.
    turns = Turns(finder=1 if len(rows) <= _FEW_ROWS else _FINDER_TURNS, prover=1)
    pricing = Pricing(open_squares, backend, deadline, seed, (rows, columns), turns)
    for turn, repair in enumerate(rounds):
        if not repair.free:
            return tuple(repair.board())
        if pricing.advance(_shares(turn) * _REPAIR_ROUND_EFFORT):
            break
    if (found := pricing.decide()) is None:
        return None
    for row, j in zip(rows, found, strict=True):
        board[row] = columns[j]
    return tuple(board)


def _has_a_closed_line(fixed: "Repairing", deadline: float) -> bool:
    """Say whether the fixed queens leave some free line with no open square."""
    from random import Random

    rows, columns = fixed.free_lines()
    # A line's safe squares may all be at one end, so look at them in a random order.
    for lines in rows, columns:
        Random(0).shuffle(lines)
    for row, column in zip(rows, columns, strict=True):
        check_deadline(deadline, UNDECIDED)
        if not any(map(fixed.is_open, repeat(row), columns)):
            return True
        if not any(map(fixed.is_open, rows, repeat(column))):
            return True
    return False
