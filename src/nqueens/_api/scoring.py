"""Checks arrays of boards, and any kind of answer to a given problem, for `valid`."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from numbers import Number
from typing import Any, SupportsIndex

from nqueens._backends import choose
from nqueens._base.arguments import as_board, as_collection, in_range
from nqueens._base.limits import MAX_BOARD, MAX_SEARCH
from nqueens._base.optional import import_numpy
from nqueens._puzzle import Puzzle

# About this many columns are checked in one call, so that Ctrl-C is not delayed.
_CHECKED_AT_ONCE = 1 << 22


def check_array(boards: Any, puzzle: Puzzle | None = None) -> Any:
    """Return a bool for each row of a 2-D array of integers."""
    numpy, check = import_numpy(), choose(None).module.check_boards
    n = in_range("a board's size", boards.shape[1], 0, MAX_BOARD)
    verdicts = numpy.full(len(boards), n == 0)
    # If the dtype cannot hold n - 1, no board is a solution. The check is then skipped,
    # because it would mistake a negative number for a large column.
    if not boards.size or n - 1 > numpy.iinfo(boards.dtype).max:
        return verdicts
    open_squares = puzzle._open_squares if puzzle and n <= MAX_SEARCH else None
    step = _CHECKED_AT_ONCE // n + 1
    for start in range(0, len(boards), step):
        # The check needs aligned numbers in this machine's byte order.
        some = numpy.require(boards[start : start + step], boards.dtype.name, "A")
        passed = numpy.frombuffer(check(some.data, open_squares), bool)
        if puzzle and n > MAX_SEARCH:
            passed = passed & _obey(puzzle, some)
        verdicts[start : start + step] = passed
    return verdicts


def _obey(puzzle: Puzzle, boards: Any) -> Any:
    """Say which boards have all of a puzzle's queens, and none on a blocked square."""
    numpy, n = import_numpy(), puzzle.n
    squares = boards.astype("int64") + numpy.arange(0, n * n, n, dtype="int64")
    fixed, blocked = (
        numpy.isin(squares, [n * row + column for row, column in listed]).sum(axis=1)
        for listed in (puzzle.queens, puzzle.blocked)
    )
    return (fixed == len(puzzle.queens)) & (blocked == 0)


def score(answers: object, problem: SupportsIndex | Puzzle) -> Any:
    """Return a bool for one answer, or an array of them for many."""
    if isinstance(problem, Puzzle):
        puzzle, n = problem, problem.n
    else:
        puzzle, n = None, in_range("n", problem, 0, MAX_BOARD)
    if getattr(answers, "ndim", 0) > 1:
        answers = table = import_numpy().asarray(answers)
        if table.ndim != 2:
            raise ValueError(f"boards must have 1 or 2 dimensions, not {table.ndim}")
        if table.dtype.kind == "f" and table.size:
            # One NaN turns a table's good answers into floats too, and calling all of
            # them wrong would be a false score.
            raise TypeError(f"boards must be integers, not {table.dtype}")
        if table.dtype.kind in "iu" and table.shape[1] == n:
            return check_array(table, puzzle)
        return _score_each(table, n, puzzle)
    if not _is_a_sequence(answers):
        return False
    given = as_collection(answers)  # type: ignore[arg-type, var-annotated]
    # A board is made of numbers, whereas a batch holds boards, text or other rubbish.
    has_a_number = any(isinstance(item, Number) for item in given)
    has_an_answer = any(isinstance(item, str) or _is_a_sequence(item) for item in given)
    if len(given) and (has_an_answer or not has_a_number):
        return _score_each(given, n, puzzle)
    if (board := _as_board(given, n)) is None:
        return False
    if puzzle:
        lacks_a_queen = any(board[row] != column for row, column in puzzle.queens)
        if lacks_a_queen or any(board[row] == column for row, column in puzzle.blocked):
            return False
    return bool(choose(None).module.check_boards(memoryview(board))[0])


def _score_each(answers: Collection[object], n: int, puzzle: Puzzle | None) -> Any:
    """Pick out the answers that are boards of size n, and check those together."""
    numpy, places, columns = import_numpy(), [], array("i")
    for place, answer in enumerate(answers):
        if (board := _as_board(answer, n)) is not None:
            places.append(place)
            columns += board
    verdicts = numpy.zeros(len(answers), bool)
    verdicts[places] = check_array(numpy.reshape(columns, (len(places), n)), puzzle)
    return verdicts


def _is_a_sequence(item: object) -> bool:
    """Say whether an item could hold a board's columns, or some boards."""
    if type(item) is int or getattr(item, "ndim", 1) == 0:
        return False
    return isinstance(item, Iterable) and not isinstance(item, str | Mapping)


def _as_board(answer: Any, n: int) -> "array[int] | None":
    """Return an answer's columns, if it is a board of size n."""
    if isinstance(answer, Iterator):
        answer = list(islice(answer, n + 1))
    try:
        return as_board(answer) if len(answer) == n else None
    except (TypeError, ValueError):
        return None
