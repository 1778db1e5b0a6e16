"""`solve`: finds one solution."""

from itertools import chain
from typing import SupportsIndex

from nqueens._backends import choose
from nqueens._base.arguments import BackendName, as_seed, in_range
from nqueens._base.deadlines import deadline_after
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

    The solution is a tuple that gives the column of each row's queen, counting from 0.

    Args:
        n: The size of an empty board, from 0 to 10,000,000, or a `Puzzle`.
        backend: A name from `backends()`, as for `count`.
        timeout: The most seconds to search for. Give one for a puzzle that may be
            hard, because some take very long to decide. An empty board with no seed
            is solved by a formula, so it never times out.
        seed: An integer that varies the result. The same seed gives the same board.
            The boards are not uniformly random; for that, use `sample`.

    Raises:
        TimeoutError: The search had no answer after `timeout` seconds.
    """
    deadline = deadline_after(timeout)
    chosen, search_seed = choose(backend), 0
    if seed is not None:
        from random import Random

        # The searches use simple generators, so make nearby seeds very different.
        search_seed = Random(as_seed(seed)).getrandbits(64)
    if not isinstance(n, Puzzle):
        size = in_range("n", n, 0, MAX_BOARD, "to solve")
        if seed is None:
            return _construct(size)

    from nqueens._drivers.solving import solve_large, solve_small

    size, queens, blocked = n._arguments() if isinstance(n, Puzzle) else (size, (), ())
    if size > MAX_SEARCH:
        return solve_large(
            n=size,
            queens=queens,
            blocked=blocked,
            backend=chosen,
            seed=search_seed,
            deadline=deadline,
        )
    puzzle = n if isinstance(n, Puzzle) else Puzzle(size)
    return solve_small(puzzle._open_squares, chosen, search_seed, deadline)


def _construct(n: int) -> Board | None:
    """Return a solution of the empty board from a formula, with no search.

    The queens go down the board by knight's moves, first through the odd columns and
    then through the even ones, which makes two staircases. For n = 6 that gives (1, 3,
    5, 0, 2, 4). The staircases share a diagonal only when n is 2 or 3 modulo 6, and
    reordering a few of the columns repairs that.
    """
    if n in (2, 3):
        return None
    if n % 6 == 2:
        return tuple(chain(range(1, n, 2), (2, 0), range(6, n, 2), (4,)))
    if n % 6 == 3:
        return tuple(chain(range(3, n, 2), (1,), range(4, n, 2), (0, 2)))
    return tuple(chain(range(1, n, 2), range(0, n, 2)))
