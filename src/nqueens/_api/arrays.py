"""`solution_array`: all the solutions in one array. NumPy is imported on first use."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from nqueens._api.count import count
from nqueens._api.solutions import solution_batches
from nqueens._backends import Backend, choose
from nqueens._base.arguments import BackendName, as_integer, as_threads
from nqueens._base.deadlines import check_deadline, deadline_after, seconds_until
from nqueens._plans.job import Subject
from nqueens._puzzle import Puzzle
from nqueens._running.gather import run_all

if TYPE_CHECKING:
    import numpy as np

    from nqueens._interface import Counter

    Boards: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.int8]]
else:  # At run time, the annotations must resolve even if NumPy is not installed.
    Boards = Any

# If `limit` boards need fewer bytes than this, they are allocated without a count.
_TRUSTED_BYTES = 2**27
_NO_LIMIT = 2**62  # More boards than any memory holds.
_LISTING_SLOWDOWN = 3  # Listing the boards takes this many times as long as counting.
_SMALLEST_MIRRORED = 8  # From this n, half of the boards are made by reflection.
_MIRRORED_AT_ONCE = 2**14  # The boards that are reflected between checks of the time.


def solution_array(
    n: SupportsIndex | Puzzle,
    *,
    unique: bool = False,
    limit: SupportsIndex | None = None,
    backend: BackendName | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
) -> Boards:
    """Return the solutions as a NumPy array of int8, with one board in each row.

    The boards and their order are the same as those of `solutions`.

    Args:
        n: The size of an empty board, from 0 to 64, or a `Puzzle` of up to 64.
        unique: Of the boards that are rotations or reflections of each other, keep
            only the first. This needs an empty board.
        limit: Return at most this many boards.
        backend: A name from `backends()`, as for `count`.
        threads: The most threads to use, as for `count`. The listing uses them only
            when it is of all the solutions of an empty board.
        timeout: The most seconds that the call may take.

    Raises:
        MemoryError: The array would not fit in memory. This is found out before any
            board is listed, which may take a count of the solutions.
        TimeoutError: The array was unfinished after `timeout` seconds.
        ImportError: NumPy is not installed.
    """
    from nqueens._base.optional import import_numpy
    from nqueens._drivers.bounds import QUICK_TO_COUNT, fewest_solutions
    from nqueens._running.memory import fits_in_memory, require_memory

    numpy, chosen, threads = import_numpy(), choose(backend), as_threads(threads)
    deadline = deadline_after(timeout)
    size, batches = solution_batches(n, chosen, unique, deadline)
    most = _NO_LIMIT if limit is None else as_integer("limit", limit)
    if most < 0:
        raise ValueError("limit must be 0 or more")

    def require_room(boards: int) -> None:
        advice = "give a limit" if limit is None else "give a limit that is smaller"
        require_memory(min(boards, most) * size, "the array", advice)

    def allocate(boards: int) -> Boards:
        require_room(boards)
        array: Boards = numpy.empty((min(boards, most), size), numpy.int8)
        return array

    if size == 0:
        return allocate(1)
    # Try to allocate `limit` rows and to shrink the array afterwards. That avoids a
    # count, and the rows that are never filled use no real memory.
    avoids_a_count = most * size < _TRUSTED_BYTES or size > QUICK_TO_COUNT
    if avoids_a_count and fits_in_memory(most * size):
        array: Boards = numpy.empty((most, size), numpy.int8)
        array.resize((len(_fill(array, batches)), size), refcheck=False)
        return array
    # If even a low estimate does not fit, fail now and not after a long count.
    open_squares = n._open_squares if isinstance(n, Puzzle) else None
    require_room(fewest_solutions(Subject(size, unique, open_squares), chosen))
    total = count(
        n,
        backend=chosen.name,
        threads=threads,
        unique=unique,
        timeout=seconds_until(deadline),
    )
    # The threads' batches wait in memory beside the array, until they are copied to it.
    has_room = fits_in_memory(2 * total * size)
    array = allocate(total)
    is_whole_board = open_squares is None and most >= total
    if not (is_whole_board and size >= _SMALLEST_MIRRORED and has_room):
        return _fill(array, batches)
    listed = len(_fill(array, _left_half(size, unique, chosen, threads, deadline)))
    _add_mirror_images(array, listed, deadline)
    return array


def _add_mirror_images(array: Boards, listed: int, deadline: float) -> None:
    """Fill the rows from `listed` on with the first boards' mirror images, reversed."""
    total, n = array.shape
    boards = array.view(f"V{n}")  # NumPy reverses far sooner if each board is one item.
    for start in range(listed, total, _MIRRORED_AT_ONCE):
        check_deadline(deadline)
        some = slice(start, start + _MIRRORED_AT_ONCE)
        boards[some] = boards[::-1][some]
        array[some] = n - 1 - array[some]


def _fill(array: Boards, batches: Iterator[bytes]) -> Boards:
    """Copy batches until they end or the array is full, and return the filled rows."""
    flat, filled = array.reshape(-1).view("uint8").data, 0
    while filled < len(flat) and (batch := next(batches, b"")[: len(flat) - filled]):
        flat[filled : filled + len(batch)] = batch
        filled += len(batch)
    return array[: filled // array.shape[1]]


def _left_half(
    n: int, unique: bool, backend: Backend, threads: int | None, deadline: float
) -> Iterator[bytes]:
    """Yield, in order, the boards whose first queen is not right of the middle.

    Each way to place the first two queens is a separate task for a thread.
    """
    from nqueens._plans.rows import backtrack_effort

    def walk(first: int, second: int, counter: "Counter") -> list[bytes]:
        squares = backend.module.open_squares_of(n, [(0, first), (1, second)], ())
        batches = []
        for batch in backend.batches(
            backend.module.RowWalk(backend.name, squares, unique)
        ):
            counter.check()
            batches.append(batch)
        return batches

    starts = list(product(range((n + 1) // 2), range(n)))
    effort = _LISTING_SLOWDOWN * backtrack_effort(n) // len(starts)
    work = [(effort, partial(walk, *start)) for start in starts]
    for batches in run_all(work, backend, threads, progress=None, deadline=deadline):
        check_deadline(deadline)
        yield from batches
        batches.clear()
