"""`solutions`: a lazy iterator over every solution."""

from collections.abc import Iterator
from typing import SupportsIndex

from nqueens._backends import Backend, choose
from nqueens._base.arguments import BackendName, in_range, refuse_for_puzzles
from nqueens._base.deadlines import NO_DEADLINE
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.squares import Board
from nqueens._puzzle import Puzzle

# Most puzzles give their first solution in one of three calls, with this many steps.
_FIRST_CALLS = 100, 200, 400
# From this size, the backtracker alone is slow to reach an empty board's solutions.
SMALLEST_PRICED_BOARD = 28


def solutions(
    n: SupportsIndex | Puzzle,
    *,
    backend: BackendName | None = None,
    unique: bool = False,
) -> Iterator[Board]:
    """Return a lazy iterator over the solutions, which uses constant memory.

    Each solution is a tuple that gives the column of each row's queen, counting from 0.
    The solutions of an empty board come in lexicographic order. Those of a puzzle come
    in an order that is the same on every run and every backend, but that may change
    between releases.

    Args:
        n: The size of an empty board, from 0 to 64, or a `Puzzle` of up to 64. From
            about n = 40, an empty board's first solution can take very long, so use
            `solve` if any solution will do.
        backend: A name from `backends()`, as for `count`.
        unique: Of the boards that are rotations or reflections of each other, keep
            only the first. This needs an empty board.
    """
    return boards_in(*solution_batches(n, choose(backend), unique))


def boards_in(size: int, batches: Iterator[bytes]) -> Iterator[Board]:
    """Return an iterator over the boards, given what `solution_batches` returns."""
    from struct import Struct

    if size == 0:
        return iter([()])
    unpack = Struct(f"{size}B").iter_unpack
    # A generator, not itertools.chain, so that callers can close it.
    return (board for batch in batches for board in unpack(batch))


def solution_batches(
    n: SupportsIndex | Puzzle,
    backend: Backend,
    unique: bool,
    deadline: float = NO_DEADLINE,
) -> tuple[int, Iterator[bytes]]:
    """Return the board's size, and an iterator over batches of its solutions.

    A batch holds boards end to end, with a byte for each row. The one solution of size
    0 has no bytes, so it is in no batch, and the caller must supply it.
    """
    if isinstance(n, Puzzle):
        refuse_for_puzzles(unique=unique)
        size = in_range("n", n.n, 0, MAX_SEARCH, "to list")
    else:
        size = in_range("n", n, 0, MAX_SEARCH, "to list")
    if size == 0:
        return 0, iter(())
    if isinstance(n, Puzzle):
        return size, _puzzle_batches(n._open_squares, backend, deadline)
    if size >= SMALLEST_PRICED_BOARD:
        from nqueens._drivers.listing import board_batches

        return size, board_batches(size, backend, bool(unique), deadline)
    walk = backend.module.RowWalk(backend.name, [(1 << size) - 1] * size, bool(unique))
    return size, backend.batches(walk, deadline)


def _puzzle_batches(
    open_squares: tuple[int, ...], backend: Backend, deadline: float
) -> Iterator[bytes]:
    """Yield a puzzle's solutions. Only a slow start needs more than one search."""
    search = backend.module.LineSearch(backend.name, open_squares, 0)
    for steps in _FIRST_CALLS:
        if (boards := search.advance(steps)) or search.finished:
            break
    if boards:
        yield boards
        yield from backend.batches(search, deadline)
    elif not search.finished:
        from nqueens._drivers.listing import puzzle_batches

        yield from puzzle_batches(search, open_squares, backend, deadline)
