"""`solutions` and `solve`: the boards themselves."""

from collections.abc import Iterator
from itertools import chain, count
from time import monotonic
from typing import SupportsIndex

from nqueens._backends import Backend, Walk, choose
from nqueens._base.arguments import as_seconds, in_range, refuse_for_puzzles
from nqueens._base.limits import MAX_BOARD, MAX_SEARCH
from nqueens._base.squares import Board
from nqueens._puzzle import Puzzle


def solutions(
    n: SupportsIndex | Puzzle, *, backend: str | None = None, unique: bool = False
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
        size = n.n
    else:
        size = in_range("n", n, 0, MAX_SEARCH, "to list")
    if size == 0:
        return 0, iter(())
    if isinstance(n, Puzzle):
        return size, backend.batches(_search(n, backend, seed=0))
    return size, backend.batches(backend.twin.RowWalk(size, bool(unique)))


def solve(
    n: SupportsIndex | Puzzle,
    *,
    backend: str | None = None,
    timeout: float | None = None,
) -> Board | None:
    """Return one solution, or None if there is none.

    Raise TimeoutError if a puzzle is still undecided after `timeout` seconds. An
    empty board needs no search, so it never times out.
    """
    seconds = float("inf") if timeout is None else as_seconds("timeout", timeout)
    deadline = monotonic() + seconds
    chosen = choose(backend)
    if not isinstance(n, Puzzle):
        return _construct(in_range("n", n, 0, MAX_BOARD, "to solve"))
    return _solve_puzzle(n, chosen, deadline) if n.n else ()


def _search(puzzle: Puzzle, backend: Backend, seed: int) -> Walk:
    return backend.twin.LineSearch(backend.name, puzzle._open_squares, seed)


def _solve_puzzle(puzzle: Puzzle, backend: Backend, deadline: float) -> Board | None:
    """Run one search to its end, with short fresh ones in between.

    On a loose board most searches need barely n steps, but a few go wrong early and
    need millions. The fresh ones cut off that tail. Their share of the time shrinks,
    because on a tight board only the long search can finish.
    """
    n = puzzle.n
    long_search = _search(puzzle, backend, seed=0)
    for seed in count(1):
        slices = [long_search] * min(1 + seed // 4, 64)
        for search in [*slices, _search(puzzle, backend, seed)]:
            if boards := search.advance(8 * n):
                return tuple(boards[:n])
            if search.finished:
                return None
            if monotonic() >= deadline:
                raise TimeoutError("the time ran out with the puzzle still undecided")
    raise AssertionError("unreachable")


def _construct(n: int) -> Board | None:
    """Write down a solution: knight's steps through the odd columns, then the even.

    The two staircases share a diagonal only when n is 2 or 3 modulo 6, and moving
    a few queens to the ends of their staircases mends that.
    """
    if n in (2, 3):
        return None
    if n % 6 == 2:
        return tuple(chain(range(1, n, 2), (2, 0), range(6, n, 2), (4,)))
    if n % 6 == 3:
        return tuple(chain(range(3, n, 2), (1,), range(4, n, 2), (0, 2)))
    return tuple(chain(range(1, n, 2), range(0, n, 2)))
