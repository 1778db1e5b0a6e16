"""Runs the priced search, which decides many puzzles that no other method finishes.

`_native/search/priced.pxi` describes that search, and its two styles: the finder and
the prover. Here they take turns. The turns are measured in effort, which is a model of
a compiled backend's nanoseconds, and never by a clock. So the same one wins, with the
same board, on every backend.
"""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from nqueens._backends import Backend
from nqueens._base.deadlines import UNDECIDED, check_deadline
from nqueens._base.matching import can_match

if TYPE_CHECKING:
    from nqueens._interface import Deciding

# A turn is far longer than the call that starts it, and too short to delay Ctrl-C.
_TURN_EFFORT = 500_000
_PYTHON_EFFORT_PER_CALL = 50_000  # Pure Python checks the deadline this often.
# If the rows that have a choice average no more open squares than this, the puzzle is
# "tight". The tightest-line search is then usually ten times as fast as the priced one.
_MOST_TIGHT_CHOICES = 9
_TIGHT_DISCOUNT = 32  # The priced search gets this many times less effort on those.
# A count first looks for a proof, for at most its expected time divided by this.
_COUNT_PARTS = 8
# It looks for at most a second or a few, because it cannot show any progress meanwhile.
_MOST_EFFORT, _MOST_PYTHON_EFFORT = 1_000_000_000, 30_000_000
_TRIAL_STEPS_PER_ROW = 8  # The tightest-line search solves most puzzles in this many.


class Turns(NamedTuple):
    """How many turns in a row each search takes."""

    finder: int
    prover: int


_EQUAL_TURNS = Turns(finder=1, prover=1)


class Pricing:
    """A finder and a prover for one puzzle. See `BackendModule.PricedSearch`.

    `lines` is the rows and the columns that the masks stand for, if they are not the
    whole board.
    """

    def __init__(
        self,
        open_squares: Sequence[int],
        backend: Backend,
        deadline: float,
        seed: int = 0,
        lines: tuple[Sequence[int], Sequence[int]] | None = None,
        turns: Turns = _EQUAL_TURNS,
    ) -> None:
        rows, columns = lines or (range(len(open_squares)),) * 2
        self._start = partial(
            backend.module.PricedSearch, open_squares, rows, columns, seed % 2**32
        )
        self._proving = cycle([False] * turns.finder + [True] * turns.prover)
        self._searches: dict[bool, Deciding] = {}  # Each is made for its first turn.
        self._per_call = _TURN_EFFORT if backend.compiled else _PYTHON_EFFORT_PER_CALL
        self._deadline, self._credit = deadline, 0
        self.finished = False
        self.board: list[int] | None = None  # This is the answer, once it is finished.

    def advance(self, effort: int) -> bool:
        """Take as many turns as this much more effort pays for. Return `finished`."""
        self._credit += effort
        while self._credit >= _TURN_EFFORT and not self.finished:
            self._credit -= _TURN_EFFORT
            self._take_turn()
        return self.finished

    def decide(self) -> list[int] | None:
        """Run to the end, and return the answer."""
        while not self.finished:
            self._take_turn()
        return self.board

    def _take_turn(self) -> None:
        if (proving := next(self._proving)) not in self._searches:
            self._searches[proving] = self._start(proving)
        search = self._searches[proving]
        for _ in range(_TURN_EFFORT // self._per_call):
            search.advance(self._per_call)
            if search.finished:
                self.finished, self.board = True, search.board()
                return
            check_deadline(self._deadline, UNDECIDED)


def is_tight(open_squares: Sequence[int]) -> bool:
    """Say whether a puzzle's rows have few choices, leaving out those with only one."""
    choices = [count for count in map(int.bit_count, open_squares) if count > 1]
    return sum(choices) <= _MOST_TIGHT_CHOICES * len(choices)


def discount_for(open_squares: Sequence[int]) -> int:
    """Return what to divide the priced search's effort by, when others run too."""
    return _TIGHT_DISCOUNT if is_tight(open_squares) else 1


def refutes(
    open_squares: Sequence[int],
    backend: Backend,
    deadline: float,
    count_effort: float | None = None,
) -> bool:
    """Try to prove that a puzzle has no solution, before it is counted.

    `count_effort` is the count's expected nanoseconds, if they are known.
    """
    if not (n := len(open_squares)):
        return False
    if not can_match(open_squares):
        return True
    trial = backend.module.LineSearch(backend.name, open_squares, 0)
    if (boards := trial.advance(_TRIAL_STEPS_PER_ROW * n)) or trial.finished:
        return not boards
    effort = _MOST_EFFORT if backend.compiled else _MOST_PYTHON_EFFORT
    if count_effort is not None:
        parts = max(_COUNT_PARTS, discount_for(open_squares))
        effort = int(min(effort, count_effort / parts))
    pricing = Pricing(open_squares, backend, deadline)
    return pricing.advance(effort) and pricing.board is None
