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
else:  # so that the annotations resolve without NumPy
    Boards = Verdicts = OneBoard = ManyBoards = Any

_QUICK_TO_COUNT = 16
_TRUSTED_BYTES = 2**27  # too little to be worth a count
_CHECKED_AT_ONCE = 1 << 22  # columns, so that Ctrl-C gets a look in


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
    """Return `solutions`, or the first `limit`, as a NumPy array of uint8: a row each.

    If they would not fit in memory, raise MemoryError before listing them.
    """
    numpy, chosen, threads = _numpy(), choose(backend), as_threads(threads)
    size, batches = solution_batches(n, chosen, unique)
    most = 2**62 if limit is None else as_integer("limit", limit)
    if most < 0:
        raise ValueError("limit must be 0 or more")

    def allocate(boards: int) -> Boards:
        needed = min(boards, most) * size
        if needed < _physical_memory():  # a lazy allocator would promise any amount
            with suppress(MemoryError):
                array: Boards = numpy.empty((min(boards, most), size), numpy.uint8)
                return array
        raise MemoryError(
            f"the array needs {needed / 1e9:,.0f} GB or more; give a limit"
        )

    if size == 0:
        return allocate(1)
    # Room for the whole limit takes no memory until it is filled, and spares a count.
    if most * size < _TRUSTED_BYTES or size > _QUICK_TO_COUNT:
        try:
            array = allocate(most)
        except MemoryError:
            pass
        else:
            array.resize((len(_fill(array, batches)), size), refcheck=False)
            return array
    allocate(_fewest_solutions(n, size, unique, chosen))
    total = count(n, backend=chosen.name, threads=threads, unique=unique)
    if isinstance(n, Puzzle) or most < total or size < 8:
        return _fill(allocate(total), batches)
    array = allocate(total)
    listed = len(_fill(array, _left_half(size, unique, chosen, threads)))
    # Mirror images come in the opposite order.
    numpy.subtract(size - 1, array[: total - listed][::-1], out=array[listed:])
    return array


def _physical_memory() -> int:
    if sys.platform == "win32":
        return sys.maxsize  # it refuses what it cannot supply
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _fewest_solutions(
    n: SupportsIndex | Puzzle, size: int, unique: bool, backend: Backend
) -> int:
    """Return, quickly, a number that the solutions are all but sure to pass."""
    if size <= _QUICK_TO_COUNT:
        return 0
    if isinstance(n, Puzzle):
        _, solutions = backend.twin.survey_search(backend.name, n._open_squares, 64)
        return int(solutions) // 100
    # From n = 12, each step up has multiplied the count by over five.
    boards: int = count(12, backend=backend.name) * 5 ** (size - 12)
    return boards // 8 if unique else boards


def _fill(array: Boards, batches: Iterator[bytes]) -> Boards:
    """Copy batches into an array until either ends. Return the rows that are filled."""
    flat, filled = array.reshape(-1).data, 0
    while filled < len(flat) and (batch := next(batches, b"")[: len(flat) - filled]):
        flat[filled : filled + len(batch)] = batch
        filled += len(batch)
    return array[: filled // array.shape[1]]


def _left_half(
    n: int, unique: bool, backend: Backend, threads: int | None
) -> Iterator[bytes]:
    """List the boards that start in the left half, sharing them out by two queens."""

    def walk(first: int, second: int, counter: Counter) -> list[bytes]:
        squares = backend.twin.open_squares_of(n, [(0, first), (1, second)], ())
        batches = []
        for batch in backend.batches(backend.twin.RowWalk(squares, unique)):
            counter.check()
            batches.append(batch)
        return batches

    starts = list(product(range((n + 1) // 2), range(n)))
    work = [(6**n // (300 * len(starts)), partial(walk, *start)) for start in starts]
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
    """Say whether a board is a solution. Given a 2-D array, say so for each row.

    That gives a bool, or a NumPy array of them. A column off the board is not valid.
    """
    check = choose(None).twin.check_boards
    check_board_type(boards)
    given: Any = boards if isinstance(boards, Collection) else _listed(boards)
    is_an_array = hasattr(given, "ndim") and getattr(given, "dtype", 0) != "object"
    if not is_an_array and not isinstance(next(iter(given), 0), Collection):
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
        return numpy.array([valid(list(board)) for board in given])  # some are huge
    if array.ndim not in (1, 2):
        raise ValueError(f"boards must have 1 or 2 dimensions, not {array.ndim}")
    rows = numpy.atleast_2d(array)
    n = in_range("a board's size", rows.shape[1], 0, MAX_BOARD)
    verdicts = numpy.full(len(rows), n == 0)
    # A type too small for the last column holds no solution, and its signs would wrap.
    if rows.size and n - 1 <= numpy.iinfo(rows.dtype).max:
        step = _CHECKED_AT_ONCE // n + 1
        for start in range(0, len(rows), step):
            some = numpy.require(rows[start : start + step], rows.dtype.name, "A")
            verdicts[start : start + step] = numpy.frombuffer(check(some.data), bool)
    return verdicts if array.ndim == 2 else bool(verdicts[0])


def _has_a_boolean(boards: Iterable[Any]) -> bool:
    """Look for what NumPy would quietly turn into a 0 or a 1 among integers."""
    numpy = _numpy()
    types: set[type] = set()
    for board in boards:
        if isinstance(board, numpy.ndarray) and board.dtype != object:
            types.add(board.dtype.type)
        else:
            types.update(map(type, board))
    return bool in types or numpy.bool_ in types


def _listed(items: Iterable[object]) -> list[object]:
    listed = list(islice(items, MAX_BOARD + 1))
    in_range("an iterator's length", len(listed), 0, MAX_BOARD)
    return listed
