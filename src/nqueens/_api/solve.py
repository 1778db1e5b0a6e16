"""`solve`: one board."""

from itertools import chain
from typing import SupportsIndex

from nqueens._backends import choose
from nqueens._base.arguments import BackendName, as_seed, deadline_after, in_range
from nqueens._base.limits import MAX_BOARD, MAX_SEARCH
from nqueens._base.squares import Board
from nqueens._puzzle import Puzzle


def solve(
    n: SupportsIndex | Puzzle,
    *,
    backend: BackendName | None = None,
    timeout: float | None = None,
    seed: SupportsIndex | None = None,
) -> Board | None:
    """Return one solution, or None if it is proved that there is none.

    Raise TimeoutError if the board is still undecided after `timeout` seconds. Each
    `seed` gives a board of its own, though not a uniformly random one. With no seed an
    empty board needs no search, so it never times out.
    """
    deadline = float("inf") if timeout is None else deadline_after(timeout)
    chosen, stirred = choose(backend), 0
    if seed is not None:
        from random import Random

        stirred = Random(as_seed(seed)).getrandbits(64)
    if not isinstance(n, Puzzle):
        size = in_range("n", n, 0, MAX_BOARD, "to solve")
        if seed is None:
            return _construct(size)

    from nqueens._drivers.solving import solve_large, solve_small

    size, queens, blocked = n._arguments() if isinstance(n, Puzzle) else (size, (), ())
    if size > MAX_SEARCH:
        return solve_large(size, queens, blocked, chosen, stirred, deadline)
    puzzle = n if isinstance(n, Puzzle) else Puzzle(size)
    return solve_small(puzzle._open_squares, chosen, stirred, deadline)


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
