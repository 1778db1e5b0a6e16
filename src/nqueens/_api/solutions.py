"""`solutions`: every board, lazily."""

from collections.abc import Iterator
from typing import SupportsIndex

from nqueens._backends import Backend, choose
from nqueens._base.arguments import BackendName, in_range, refuse_for_puzzles
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.squares import Board
from nqueens._puzzle import Puzzle


def solutions(
    n: SupportsIndex | Puzzle,
    *,
    backend: BackendName | None = None,
    unique: bool = False,
) -> Iterator[Board]:
    """Return a lazy iterator over the solutions, each a tuple of columns.

    An empty board's come in lexicographic order, and with `unique` only the least
    of each symmetry class. A puzzle's order is repeatable within one release.
    """
    from struct import Struct

    size, batches = solution_batches(n, choose(backend), unique)
    if size == 0:
        return iter([()])
    unpack = Struct(f"{size}B").iter_unpack
    # A generator, not itertools.chain, so that callers can close it.
    return (board for batch in batches for board in unpack(batch))


def solution_batches(
    n: SupportsIndex | Puzzle, backend: Backend, unique: bool
) -> tuple[int, Iterator[bytes]]:
    """Return the size, and the solutions a byte to a row. Size 0 gives no bytes."""
    if isinstance(n, Puzzle):
        refuse_for_puzzles(unique=unique)
        size = in_range("n", n.n, 0, MAX_SEARCH, "to list")
    else:
        size = in_range("n", n, 0, MAX_SEARCH, "to list")
    if size == 0:
        return 0, iter(())
    if isinstance(n, Puzzle):
        return size, backend.batches(
            backend.twin.LineSearch(backend.name, n._open_squares, 0)
        )
    return size, backend.batches(
        backend.twin.RowWalk([(1 << size) - 1] * size, bool(unique))
    )
