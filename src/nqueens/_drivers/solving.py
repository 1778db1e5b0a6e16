"""Finds one solution of a puzzle, or proves that it has none.

Up to n = 64, a backtracking search does both. One search alone can be stuck for hours
after a bad early choice, so short searches with other seeds run in between its steps.

A larger board that has at most 64 rows without a queen gets the same search, on just
those rows. Any other is completed by "repair", which places and moves queens at random.
That is fast, but cannot prove that there is no solution.

When either method is slow to finish, we try matching: can each row even have a column
of its own? That settles many impossible puzzles on which no search would ever end.

A "line" is a row or a column, and a "free" line is one that has no queen.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress, count, repeat
from typing import TYPE_CHECKING

from nqueens._backends import COMPILED_STEPS_PER_CALL, PYTHON_STEPS_PER_CALL, Backend
from nqueens._base.deadlines import check_deadline
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.matching import can_match
from nqueens._base.squares import Board, Square

if TYPE_CHECKING:
    from nqueens._interface import Repairing, Walk

_STEPS_PER_ROW = 8  # In one turn, a search takes this many steps for each row.
# The long search starts with one turn for each short search. It gains another turn
# after every _ATTEMPTS_PER_EXTRA_TURN short searches, up to _MOST_LONG_TURNS.
_ATTEMPTS_PER_EXTRA_TURN = 4
_MOST_LONG_TURNS = 64
_ATTEMPTS_BEFORE_MATCHING = 8  # These take far longer than the matching will.
# A repair runs in rounds of this many steps. The more rows are free, the more rounds it
# is allowed.
_REPAIR_ROUND = 100_000
_REPAIR_STEPS_PER_ROW = 200
# Matching looks at every square of the free lines, so it is tried only up to here.
_MOST_MATCHED_ROWS = 2_000
_UNDECIDED = "with the puzzle still undecided"


def solve_small(
    open_squares: Sequence[int], backend: Backend, seed: int, deadline: float
) -> Board | None:
    """Solve a puzzle of up to 64 rows, given a bitmask of each row's open squares."""
    start = partial(backend.module.LineSearch, backend.name, open_squares)
    return _race(start, open_squares, seed, deadline)


def _race(
    start: Callable[[int], "Walk"],
    open_squares: Sequence[int],
    seed: int,
    deadline: float,
) -> Board | None:
    """Run one long search, and short ones in between, until any has an answer.

    `start(seed)` begins a search. On a board with many solutions, most searches need
    barely n steps, but a few make a bad early choice and need millions. A short search
    with a new seed then usually wins. The short ones get a shrinking share of the time,
    because on a board with few solutions only the long search can finish.
    """
    if not (n := len(open_squares)):
        return ()
    long_search = start(seed % 2**32)
    for attempt in count(1):
        long_turns = min(1 + attempt // _ATTEMPTS_PER_EXTRA_TURN, _MOST_LONG_TURNS)
        short_search = start((seed + attempt) % 2**32)
        for search in [long_search] * long_turns + [short_search]:
            if batch := search.advance(_STEPS_PER_ROW * n):
                return tuple(batch[:n])  # The first board is the first n bytes.
            if search.finished:
                return None
            check_deadline(deadline, _UNDECIDED)
        if attempt == _ATTEMPTS_BEFORE_MATCHING and not can_match(open_squares):
            return None
    raise AssertionError("unreachable")


def solve_large(
    n: int,
    queens: Sequence[Square],
    blocked: Sequence[Square],
    backend: Backend,
    seed: int,
    deadline: float,
) -> Board | None:
    """Solve a puzzle of any size, in memory linear in n and in the squares given."""
    start = partial(backend.module.Repair, n, queens, blocked)
    repair = start(seed)
    if repair.impossible:
        return None
    if repair.free <= MAX_SEARCH:
        return _search_free_lines(repair, backend, seed, deadline)
    rounds = 1 + _REPAIR_STEPS_PER_ROW * repair.free // _REPAIR_ROUND
    tried_a_proof = False
    # A repair can get stuck, so restart it with a new seed and twice as many steps.
    for attempt in count(1):
        for _ in range(rounds * 2**attempt):
            free_before = repair.free
            _run_a_round(repair, backend, deadline)
            if not repair.free:
                return tuple(repair.board())
            if repair.free == free_before and not tried_a_proof:
                if _is_hopeless(start(seed), deadline):
                    return None
                tried_a_proof = True
        repair = start((seed + attempt) % 2**64)
    raise AssertionError("unreachable")


def _run_a_round(repair: "Repairing", backend: Backend, deadline: float) -> None:
    """Take _REPAIR_ROUND steps, in calls too short to delay Ctrl-C."""
    steps = COMPILED_STEPS_PER_CALL if backend.compiled else PYTHON_STEPS_PER_CALL
    for _ in range(_REPAIR_ROUND // steps):
        repair.advance(steps)
        if not repair.free:
            return
        check_deadline(deadline, _UNDECIDED)


def _is_hopeless(fixed: "Repairing", deadline: float) -> bool:
    """Try to prove that a board, which has only its fixed queens, has no solution."""
    from random import Random

    rows, columns = fixed.free_lines()
    # A line's safe squares may all be at one end, so look at them in a random order.
    for lines in rows, columns:
        Random(0).shuffle(lines)
    for row, column in zip(rows, columns, strict=True):
        check_deadline(deadline, _UNDECIDED)
        if not any(map(fixed.is_open, repeat(row), columns)):
            return True
        if not any(map(fixed.is_open, rows, repeat(column))):
            return True
    if len(rows) > _MOST_MATCHED_ROWS:
        return False
    bits, open_squares = [1 << j for j in range(len(columns))], []
    for row in rows:
        check_deadline(deadline, _UNDECIDED)
        open_squares.append(
            sum(compress(bits, map(fixed.is_open, repeat(row), columns)))
        )
    return not can_match(open_squares)


def _search_free_lines(
    repair: "Repairing", backend: Backend, seed: int, deadline: float
) -> Board | None:
    """Search exhaustively over the rows and columns that have no queen, at most 64.

    They are renumbered from 0 to make a small board. See `BackendModule.GapSearch`.
    """
    rows, columns = repair.free_lines()
    open_squares = [0] * len(rows)
    rising: dict[int, list[int]] = defaultdict(list)
    falling: dict[int, list[int]] = defaultdict(list)
    for i, row in enumerate(rows):
        for j, column in enumerate(columns):
            if repair.is_open(row, column):
                open_squares[i] |= 1 << j
                rising[row + column].append(64 * i + j)
                falling[row - column].append(64 * i + j)
    # A diagonal matters only if it has two or more open squares.
    shared = [
        [squares for squares in diagonals.values() if len(squares) > 1]
        for diagonals in (rising, falling)
    ]
    start = partial(backend.module.GapSearch, open_squares, shared)
    if (found := _race(start, open_squares, seed, deadline)) is None:
        return None
    board = repair.board()
    for row, j in zip(rows, found, strict=True):
        board[row] = columns[j]
    return tuple(board)
