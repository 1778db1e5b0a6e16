"""Lists solutions where a plain search would be lost among boards that lead nowhere.

On a large empty board, the first few queens in lexicographic order crowd into a corner.
Most such starts have no completion, but a backtracker can take years to find that out.
A puzzle that has a shape can trap the tightest-line search in the same way.

So the top rows are filled here, and a queen stays only if a solver finds a completion
below her. That completion, the "witness", also vouches for its queens in later rows.
The last rows go to a plain search, which is far quicker where solutions are common.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from nqueens._backends import Backend
from nqueens._base.deadlines import check_deadline
from nqueens._base.masks import place_queen
from nqueens._base.matching import can_match
from nqueens._drivers.solving import SEARCH_STEP_EFFORT, solve_small
from nqueens._plans.proofs import Pricing, Turns, discount_for, is_tight

if TYPE_CHECKING:
    from nqueens._interface import Walk

_PLAIN_ROWS = 18  # A plain search of this many rows takes as long as a few pricings.
# In lexicographic order, nearly all the time goes on starts that have no completion.
_TURNS_IN_ORDER = Turns(finder=1, prover=15)
# A puzzle's plain search takes this many steps between the priced search's turns, and
# is thought to be lost if it has found nothing in this many turns.
_STEPS_PER_TURN, _PATIENT_TURNS = 2_000, 50

Squares = Sequence[int]  # A mask of each row's open squares.


def board_batches(
    n: int, backend: Backend, unique: bool, deadline: float
) -> Iterator[bytes]:
    """Yield batches of an empty board's solutions, in lexicographic order."""

    def complete(squares: Squares) -> Sequence[int] | None:
        check_deadline(deadline)
        return Pricing(squares, backend, deadline, turns=_TURNS_IN_ORDER).decide()

    def finish(squares: Squares) -> Iterator[bytes]:
        walk = backend.module.RowWalk(backend.name, squares, unique)
        return backend.batches(walk, deadline)

    return _descend([(1 << n) - 1] * n, 0, None, complete, finish, in_order=True)


def puzzle_batches(
    search: "Walk", open_squares: Squares, backend: Backend, deadline: float
) -> Iterator[bytes]:
    """Yield batches of a puzzle's solutions, given a search that has found none yet."""

    def finish(squares: Squares) -> Iterator[bytes]:
        walk = backend.module.LineSearch(backend.name, squares, 0)
        return backend.batches(walk, deadline)

    if not can_match(open_squares):
        return
    pricing, turns = Pricing(open_squares, backend, deadline), 0
    effort = _STEPS_PER_TURN * SEARCH_STEP_EFFORT // discount_for(open_squares)
    # On a tight puzzle, no other way of listing would be any quicker.
    may_be_lost = not is_tight(open_squares)
    while not (boards := search.advance(_STEPS_PER_TURN)):
        if search.finished or (pricing.advance(effort) and pricing.board is None):
            return
        check_deadline(deadline)
        turns += 1
        if may_be_lost and pricing.board and turns >= _PATIENT_TURNS:
            complete = partial(solve_small, backend=backend, seed=0, deadline=deadline)
            yield from _descend(
                open_squares, 0, pricing.board, complete, finish, in_order=False
            )
            return
    yield boards
    yield from backend.batches(search, deadline)


def _descend(
    squares: Squares,
    row: int,
    witness: Sequence[int] | None,
    complete: Callable[[Squares], Sequence[int] | None],
    finish: Callable[[Squares], Iterator[bytes]],
    in_order: bool,
) -> Iterator[bytes]:
    """Yield the solutions, given that the rows above `row` are already filled.

    `complete` finds one solution, and `finish` lists them all. Unless the solutions
    must be `in_order`, the witness's column is tried first, since it needs no search.
    """
    n = len(squares)
    if n - row <= _PLAIN_ROWS:
        yield from finish(squares)
        return
    columns = [column for column in range(n) if squares[row] >> column & 1]
    vouched = witness[row] if witness else None
    if not in_order:
        columns.sort(key=lambda column: column != vouched)
    for column in columns:
        below = place_queen(squares, row, column)
        found = witness if column == vouched else complete(below)
        if found:
            yield from _descend(below, row + 1, found, complete, finish, in_order)
