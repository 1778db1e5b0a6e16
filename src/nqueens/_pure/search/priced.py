"""The priced search, which finds one solution of a puzzle or proves that there is none.

It places any queen that is forced, and otherwise guesses a square with a large share.
If the guess fails, it closes that square and carries on. `_native/search/priced.pxi`
takes exactly the same steps. It explains the finder, the prover and the constants.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from itertools import compress
from operator import itemgetter, not_
from typing import NamedTuple

from nqueens._pure.search.prices import (
    COLUMN,
    FALLING,
    RISING,
    ROW,
    Factors,
    ListedSquare,
    LiveLines,
    dear_squares,
    make_round,
)
from nqueens._pure.support import members, next_random_state

ROUNDS_PER_PRICING, PRICINGS_PER_TREND = 3, 16
FINDER_FIRST_PRICINGS, PROVER_FIRST_PRICINGS = 10, 128
ROWS_PER_UNPRICED_QUEEN, MOST_UNPRICED_ROWS = 32, 12
FAILURES_PER_RUN, FREED_ROWS_PER_RUN = 100, 64
PROVER_FIRST_FAILURES, PROVER_DOUBLINGS = 500, 3
EFFORT_PER_STEP, PASSES_PER_STEP, PASSES_FOR_PRICES = 60, 3, 4
FINDER_VACANCY, PROVER_VACANCY = 1, 0.25
URGENCY_PER_FAILURE, MOST_RANDOM_URGENCY = 0.05, 0.15


class Guess(NamedTuple):
    """A guess that has not failed yet, and what is needed to take it back."""

    closed: int  # The number of closed squares, of which hers was the last.
    free: int
    factors: Factors


class PricedSearch:
    """Decides a puzzle, a little at a time. See `nqueens._interface.Deciding`."""

    def __init__(
        self,
        open_squares: Sequence[int],
        rows: Sequence[int],
        columns: Sequence[int],
        seed: int,
        proving: bool,
    ) -> None:
        self._n = self._free = n = len(open_squares)
        self._proving, self._state = proving, seed
        self._squares: list[ListedSquare] = []  # the open ones
        self._closed: list[ListedSquare] = []  # a stack, with the next to reopen on top
        self._factors: Factors = defaultdict(lambda: 1.0)
        self._earlier: Factors = {}
        self._marked: Factors = self._factors  # as at the last look at their trend
        self._guesses: list[Guess] = []
        self._queens, self._urgency = [0] * n, [0.0] * (2 * n)
        self._pricings_due = self._next_priced = 0
        self._credit = self._runs = self._failures_left = 0
        self._start_run()
        self._efforts = self._search(open_squares, rows, columns)
        self.finished = False

    def board(self) -> list[int] | None:
        return None if self._free else self._queens.copy()

    def advance(self, effort: int) -> None:
        self._credit += effort
        while self._credit > 0 and not self.finished:
            spent = next(self._efforts, None)
            self._credit -= spent or 0
            self.finished = spent is None

    def _search(
        self, open_squares: Sequence[int], rows: Sequence[int], columns: Sequence[int]
    ) -> Iterator[int]:
        """Run to the end, and yield the effort of each piece of the work."""
        n, width = self._n, 1 + max([*rows, *columns], default=0)
        for i, (row, mask) in enumerate(zip(rows, open_squares, strict=True)):
            up, down = 2 * n + row, 2 * n + 3 * width + row
            self._squares += [
                (i, n + j, up + columns[j], down - columns[j])
                for j in members(mask % 2**n)
            ]
            yield n
        while self._free:
            if not (yield from self._step()):
                if not self._guesses:
                    return
                self._fail()

    def _step(self) -> Generator[int, None, bool]:
        """Place a queen or make a pricing. Return False at a dead end."""
        size = len(self._squares)
        yield EFFORT_PER_STEP + PASSES_PER_STEP * size
        live = [self._tally(ROW), self._tally(COLUMN)]
        if min(map(len, live)) < self._free:
            return False
        line, fewest = min(
            [*live[ROW].items(), *live[COLUMN].items()], key=itemgetter(1)
        )
        if fewest == 1 or self._free <= MOST_UNPRICED_ROWS:
            index = next(i for i, square in enumerate(self._squares) if line in square)
            if fewest == 1:
                self._place(self._squares[index])
            else:
                self._guess(index)
            return True
        if self._pricings_due or self._proving:
            live += self._tally(RISING), self._tally(FALLING)
        if self._pricings_due and not (yield from self._price(live)):
            return False
        if not self._pricings_due and len(self._squares) == size:
            self._guess(self._best_square(live))
        return True

    def _tally(self, direction: int) -> Counter[int]:
        return Counter(map(itemgetter(direction), self._squares))

    def _price(self, live: LiveLines) -> Generator[int, None, bool]:
        # A guess may hold the old factors, so change a copy.
        self._factors = factors = self._factors.copy()
        vacancy = PROVER_VACANCY if self._proving else FINDER_VACANCY
        for _ in range(ROUNDS_PER_PRICING):
            yield from make_round(self._squares, live, factors, self._earlier, vacancy)
        self._pricings_due -= 1
        self._next_priced = self._free - 1 - self._free // ROWS_PER_UNPRICED_QUEEN
        if self._pricings_due and self._pricings_due % PRICINGS_PER_TREND == 0:
            marked, self._marked = self._marked, factors
            trend = {line: now / marked[line] for line, now in factors.items()}
            dear = dear_squares(self._squares, live, trend)
        else:
            dear = dear_squares(self._squares, live, factors)
        yield PASSES_FOR_PRICES * len(self._squares)
        if dear is not None:
            self._close(dear)
        return dear is not None

    def _best_square(self, live: list[Counter[int]]) -> int:
        factors, urgency, scores = self._factors, self._urgency, []
        for row, column, up, down in self._squares:
            if self._proving:
                weight: float = live[RISING][up] + live[FALLING][down]
                weight /= live[ROW][row] + live[COLUMN][column]
            else:
                weight = 1 + urgency[row] + urgency[column]
            share = factors[row] * factors[column] * factors[up] * factors[down]
            scores.append(weight * share)
        return scores.index(max(scores))

    def _guess(self, index: int) -> None:
        squares = self._squares
        squares[index], squares[-1] = squares[-1], squares[index]
        self._closed.append(squares.pop())
        self._guesses.append(Guess(len(self._closed), self._free, self._factors))
        self._place(self._closed[-1])
        self._pricings_due = 1 if self._free <= self._next_priced else 0
        self._earlier = {}

    def _place(self, queen: ListedSquare) -> None:
        self._queens[queen[ROW]] = queen[COLUMN] - self._n
        self._close(list(map(not_, map(set(queen).isdisjoint, self._squares))))
        self._free -= 1

    def _close(self, marks: list[bool]) -> None:
        self._closed += reversed(list(compress(self._squares, marks)))
        self._squares = list(compress(self._squares, map(not_, marks)))

    def _fail(self) -> None:
        """Take back the last guess, and leave its square closed."""
        self._take_back()
        for line in self._closed[-1][:RISING]:
            self._urgency[line] += URGENCY_PER_FAILURE
        if self._free > MOST_UNPRICED_ROWS:
            self._failures_left -= 1
        if not self._failures_left:
            self._start_run()

    def _take_back(self) -> None:
        closed, self._free, self._factors = self._guesses.pop()
        self._squares += reversed(self._closed[closed:])
        del self._closed[closed:]
        self._pricings_due, self._earlier = 1, {}

    def _start_run(self) -> None:
        self._runs += 1
        if self._proving:
            length = 1 << (PROVER_DOUBLINGS * (self._runs - 1))
            self._failures_left = PROVER_FIRST_FAILURES * length
            self._abandon_guesses(self._n)
            self._pricings_due = PROVER_FIRST_PRICINGS
            return
        length = self._runs & -self._runs
        self._failures_left = FAILURES_PER_RUN * length
        self._abandon_guesses(FREED_ROWS_PER_RUN * length)
        self._pricings_due = FINDER_FIRST_PRICINGS
        for line in range(2 * self._n):
            self._state = next_random_state(self._state)
            self._urgency[line] /= 2
            self._urgency[line] += MOST_RANDOM_URGENCY * self._state / (2**32 - 1)

    def _abandon_guesses(self, free: int) -> None:
        while self._guesses and self._free < free:
            self._take_back()
            self._squares.append(self._closed.pop())  # That guess has not failed.
