"""`solution_array` and `valid`: many boards at once. NumPy is imported on first use."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product
from types import ModuleType
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, overload

from nqueens._api.count import count
from nqueens._api.solutions import solution_batches
from nqueens._backends import Backend, Counter, choose
from nqueens._base.arguments import (
    BackendName,
    as_board,
    as_integer,
    as_threads,
    check_board_type,
    in_range,
)
from nqueens._base.limits import MAX_BOARD
from nqueens._puzzle import Puzzle
from nqueens._running.threads import run_all

if TYPE_CHECKING:
    import numpy as np

    Boards: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.uint8]]
    Verdicts: TypeAlias = np.ndarray[tuple[int], np.dtype[np.bool_]]
    OneBoard: TypeAlias = np.ndarray[tuple[int], Any]
    ManyBoards: TypeAlias = np.ndarray[tuple[int, int], Any]
else:  # At run time, the annotations must resolve even if NumPy is not installed.
    Boards = Verdicts = OneBoard = ManyBoards = Any

_QUICK_TO_COUNT = 16  # Up to this n, a count is too quick to be worth avoiding.
# If `limit` boards need fewer bytes than this, they are allocated without a count.
_TRUSTED_BYTES = 2**27
_NO_LIMIT = 2**62  # More boards than any memory holds.
_SMALLEST_MIRRORED = 8  # From this n, half of the boards are made by reflection.
# A puzzle's solutions are estimated by following this many partial boards at each
# depth.
_SURVEY_WIDTH = 64
_SURVEY_MARGIN = 100  # The estimate is divided by this, in case it is far too high.
# `valid` checks about this many columns in one call, so that Ctrl-C is not delayed.
_CHECKED_AT_ONCE = 1 << 22


def _numpy() -> ModuleType:
    try:
        import numpy
    except ImportError:
        raise ImportError(
            "arrays need NumPy: install nqueens-fast with its [numpy] extra"
        ) from None
    return numpy


def solution_array(
    n: SupportsIndex | Puzzle,
    *,
    unique: bool = False,
    limit: SupportsIndex | None = None,
    backend: BackendName | None = None,
    threads: SupportsIndex | None = None,
) -> Boards:
    """Return the solutions as a NumPy array of uint8, with one board in each row.

    The boards and their order are the same as those of `solutions`.

    Args:
        n: The size of an empty board, from 0 to 64, or a `Puzzle` of up to 64.
        unique: Of the boards that are rotations or reflections of each other, keep
            only the first. This needs an empty board.
        limit: Return at most this many boards.
        backend: A name from `backends()`, as for `count`.
        threads: The most threads to use, as for `count`. The listing uses them only
            when it is of all the solutions of an empty board.

    Raises:
        MemoryError: The array would not fit in memory. This is found out before any
            board is listed, which may take a count of the solutions.
        ImportError: NumPy is not installed.
    """
    numpy, chosen, threads = _numpy(), choose(backend), as_threads(threads)
    size, batches = solution_batches(n, chosen, unique)
    most = _NO_LIMIT if limit is None else as_integer("limit", limit)
    if most < 0:
        raise ValueError("limit must be 0 or more")

    def allocate(boards: int) -> Boards:
        needed = min(boards, most) * size
        # The system may grant more memory than it has, and kill the process later.
        if needed < _physical_memory():
            with suppress(MemoryError):
                array: Boards = numpy.empty((min(boards, most), size), numpy.uint8)
                return array
        raise MemoryError(
            f"the array needs {needed / 1e9:,.0f} GB or more; give a limit"
        )

    if size == 0:
        return allocate(1)
    # Try to allocate `limit` rows and to shrink the array afterwards. That avoids a
    # count, and the rows that are never filled use no real memory.
    if most * size < _TRUSTED_BYTES or size > _QUICK_TO_COUNT:
        try:
            array = allocate(most)
        except MemoryError:
            pass
        else:
            array.resize((len(_fill(array, batches)), size), refcheck=False)
            return array
    # If even a low estimate does not fit, fail now and not after a long count.
    allocate(_fewest_solutions(n, size, unique, chosen))
    total = count(n, backend=chosen.name, threads=threads, unique=unique)
    if isinstance(n, Puzzle) or most < total or size < _SMALLEST_MIRRORED:
        return _fill(allocate(total), batches)
    array = allocate(total)
    listed = len(_fill(array, _left_half(size, unique, chosen, threads)))
    # The remaining boards are the mirror images of the first ones, in reverse order.
    numpy.subtract(size - 1, array[: total - listed][::-1], out=array[listed:])
    return array


def _physical_memory() -> int:
    if sys.platform == "win32":
        return sys.maxsize  # Windows never grants more memory than it can supply.
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _fewest_solutions(
    n: SupportsIndex | Puzzle, size: int, unique: bool, backend: Backend
) -> int:
    """Quickly return a number that is almost certainly at most the solution count."""
    if size <= _QUICK_TO_COUNT:
        return 0
    if isinstance(n, Puzzle):
        _, solutions = backend.module.survey_search(
            backend.name, n._open_squares, _SURVEY_WIDTH
        )
        return int(solutions) // _SURVEY_MARGIN
    # In all the known counts from n = 12, the next n has over five times as many.
    boards: int = count(12, backend=backend.name) * 5 ** (size - 12)
    return boards // 8 if unique else boards  # A board has at most 8 symmetric images.


def _fill(array: Boards, batches: Iterator[bytes]) -> Boards:
    """Copy batches until they end or the array is full, and return the filled rows."""
    flat, filled = array.reshape(-1).data, 0
    while filled < len(flat) and (batch := next(batches, b"")[: len(flat) - filled]):
        flat[filled : filled + len(batch)] = batch
        filled += len(batch)
    return array[: filled // array.shape[1]]


def _left_half(
    n: int, unique: bool, backend: Backend, threads: int | None
) -> Iterator[bytes]:
    """Yield, in order, the boards whose first queen is not right of the middle.

    Each way to place the first two queens is a separate piece of work for a thread.
    """

    def walk(first: int, second: int, counter: Counter) -> list[bytes]:
        squares = backend.module.open_squares_of(n, [(0, first), (1, second)], ())
        batches = []
        for batch in backend.batches(backend.module.RowWalk(squares, unique)):
            counter.check()
            batches.append(batch)
        return batches

    starts = list(product(range((n + 1) // 2), range(n)))
    # A rough guess at the nanoseconds for each, which decides whether to use threads.
    effort = 6**n // (300 * len(starts))
    work = [(effort, partial(walk, *start)) for start in starts]
    for batches in run_all(work, backend, threads, None):
        yield from batches
        batches.clear()


@overload
def valid(boards: OneBoard) -> bool: ...
@overload
def valid(boards: ManyBoards) -> Verdicts: ...  # type: ignore[overload-overlap, unused-ignore]
@overload
def valid(boards: Iterable[SupportsIndex]) -> bool: ...
@overload
def valid(boards: Iterable[Iterable[SupportsIndex]]) -> Verdicts: ...
def valid(boards: Iterable[Any]) -> Any:
    """Say whether a board is a solution, or say so for each of many boards.

    Given one board, as a sequence of columns, return a bool. Given a 2-D array or a
    sequence of boards, return a NumPy array with a bool for each. Only the second use
    needs NumPy. A board with a column out of range is not a solution, and is not an
    error.

    Raises:
        TypeError: A column is not an integer.
        ValueError: The boards differ in length, or have over 10,000,000 rows, or
            the array has neither 1 nor 2 dimensions.
    """
    check = choose(None).module.check_boards
    check_board_type(boards)
    given: Any = boards if isinstance(boards, Collection) else _listed(boards)
    is_an_array = hasattr(given, "ndim") and getattr(given, "dtype", 0) != "object"
    if not is_an_array and not isinstance(next(iter(given), 0), Collection):
        # This is one board in plain Python, so NumPy is not needed.
        in_range("a board's size", len(given), 0, MAX_BOARD)
        try:
            return bool(check(memoryview(as_board(given)))[0])
        except ValueError:
            return False

    numpy = _numpy()
    if not hasattr(given, "ndim"):
        sizes = {len(board) if isinstance(board, Collection) else -1 for board in given}
        if len(sizes) > 1:
            raise ValueError("the boards must all be sequences of one length")
    array = numpy.asarray(given)
    if not is_an_array and array.ndim == 2 and _has_a_boolean(given):
        raise TypeError("a column must be an integer, not bool")
    if array.dtype.kind not in "iu" and array.size:
        if is_an_array or array.ndim != 2:
            raise TypeError(f"boards must be integers, not {array.dtype}")
        # NumPy found no integer type for these lists, perhaps because a number is huge.
        return numpy.array([valid(list(board)) for board in given])
    if array.ndim not in (1, 2):
        raise ValueError(f"boards must have 1 or 2 dimensions, not {array.ndim}")
    rows = numpy.atleast_2d(array)
    n = in_range("a board's size", rows.shape[1], 0, MAX_BOARD)
    verdicts = numpy.full(len(rows), n == 0)
    # If the dtype cannot hold n - 1, no board is a solution. The check is then skipped,
    # because it would mistake a negative number for a large column.
    if rows.size and n - 1 <= numpy.iinfo(rows.dtype).max:
        step = _CHECKED_AT_ONCE // n + 1
        for start in range(0, len(rows), step):
            # The check needs aligned numbers in this machine's byte order.
            some = numpy.require(rows[start : start + step], rows.dtype.name, "A")
            verdicts[start : start + step] = numpy.frombuffer(check(some.data), bool)
    return verdicts if array.ndim == 2 else bool(verdicts[0])


def _has_a_boolean(boards: Iterable[Any]) -> bool:
    """Say whether any column is a bool, which NumPy would silently make 0 or 1."""
    numpy = _numpy()
    types: set[type] = set()
    for board in boards:
        if isinstance(board, numpy.ndarray) and board.dtype != object:
            types.add(board.dtype.type)
        else:
            types.update(map(type, board))
    return bool in types or numpy.bool_ in types


def _listed(items: Iterable[object]) -> list[object]:
    """Make a list from an iterator, but raise ValueError if it is too long."""
    listed = list(islice(items, MAX_BOARD + 1))
    in_range("an iterator's length", len(listed), 0, MAX_BOARD)
    return listed
