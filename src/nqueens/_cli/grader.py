"""Judges the boards for `check`, one by one and as a whole listing."""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache

import nqueens
from nqueens._api.solutions import solution_batches
from nqueens._backends import choose, fastest_module
from nqueens._base.deadlines import deadline_after, seconds_until
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.squares import Board, Square, first_attack
from nqueens._notation.layouts import NO_SOLUTION, render_valid
from nqueens._notation.reader import NO_QUEEN, Reading
from nqueens._puzzle import Puzzle

_LARGEST_COUNTED = 14  # Up to this n, a count is quicker than reading its solutions.
_SIZES_WITH_NO_SOLUTION = 2, 3
# The seeds of the first tries to find a missing solution. They are ones that no user is
# likely to have made a listing with.
_SEEDS = range(2**61, 2**61 + 8)
_solve_once = lru_cache(maxsize=1)(nqueens.solve)


class Grader:
    """Knows what the boards must be, and which solutions there have been.

    Args:
        size: The size that every board must have, if any.
        puzzle: The puzzle that every board must solve, if any. If its size is not
            known, this is a function that makes it from the first board's.
        wants_all: Whether the boards must be every solution, once each. Without a
            size, the first board then sets it.
        base: The number of the first row and column, until a board shows its own.
        timeout: The most seconds to search, to judge the answer that there is no
            solution.
    """

    def __init__(
        self,
        size: int | None,
        puzzle: Puzzle | Callable[[int], Puzzle] | None,
        wants_all: bool,
        base: int,
        timeout: float,
    ) -> None:
        self._size, self._wants_all, self._base = size, wants_all, base
        self._timeout = timeout
        self._make_puzzle = puzzle if callable(puzzle) else None
        self._puzzle: Puzzle | None = None
        self._blocked: frozenset[Square] = frozenset()
        if isinstance(puzzle, Puzzle):
            self._set_puzzle(puzzle)
        self._check_boards = fastest_module().check_boards
        self._first_lines: dict[bytes, int] = {}  # The line of each solution so far.

    def _set_puzzle(self, puzzle: Puzzle) -> None:
        self._puzzle, self._size = puzzle, puzzle.n
        self._blocked = frozenset(puzzle.blocked)

    def fault(self, reading: Reading) -> str | None:
        """Say what is wrong with a board, or return None if nothing is."""
        columns, n = reading.columns, len(reading.columns)
        if reading.flaw:
            if reading.flaw != NO_SOLUTION:
                return reading.flaw
            return "there is a solution" if self._has_a_solution(reading) else None
        if reading.base is not None:
            self._base = reading.base
        if self._size is None:
            if self._make_puzzle:
                self._set_puzzle(self._make_puzzle(n))
            elif self._wants_all:
                self._size = n
        elif self._size != n:
            return f"the board is {n} x {n}, not {self._size} x {self._size}"
        if reading.other_queens or not self._check_boards(memoryview(columns))[0]:
            if pair := first_attack(n, reading.queens):
                first, second = map(self._show, pair)
                return f"the queens at {first} and {second} attack each other"
            return f"row {columns.index(NO_QUEEN) + self._base} has no queen"
        if (reading.blocked or self._puzzle) and (fault := self._breach(reading)):
            return fault
        if self._wants_all:
            if (key := columns.tobytes()) in self._first_lines:
                return f"it repeats the board on line {self._first_lines[key]}"
            self._first_lines[key] = reading.line
        return None

    def _has_a_solution(self, claim: Reading) -> bool:
        """Judge the claim that there is none. It has a size if the text states one."""
        if self._size is None and not claim.n:
            raise ValueError(
                f"line {claim.line}: to judge {NO_SOLUTION!r}, give --size"
            )
        if self._size is None and self._make_puzzle:
            self._set_puzzle(self._make_puzzle(claim.n))
        if self._puzzle is None:
            size = claim.n if self._size is None else self._size
            return size not in _SIZES_WITH_NO_SOLUTION
        try:
            return _solve_once(self._puzzle, timeout=self._timeout) is not None
        except TimeoutError:
            raise _out_of_time("there is a solution") from None

    def _breach(self, reading: Reading) -> str | None:
        """Check a solution against the puzzle, and against its own blocked squares."""
        own = set(reading.blocked)
        for square in enumerate(reading.columns):
            if square in self._blocked or square in own:
                return f"the queen at {self._show(square)} is on a blocked square"
        for row, column in self._puzzle.queens if self._puzzle else ():
            if reading.columns[row] != column:
                return f"the fixed queen at {self._show((row, column))} is missing"
        return None

    def _show(self, square: Square) -> str:
        return f"({square[0] + self._base}, {square[1] + self._base})"

    def what_is_missing(self, timeout: float) -> str | None:
        """Name a solution that there has not been, or return None if there is none."""
        if self._size is None:
            raise ValueError("the input has no board, so --all needs --size")
        subject, found = self._puzzle or self._size, len(self._first_lines)
        how_many = "not every solution is here"
        if self._size <= _LARGEST_COUNTED:
            if (total := nqueens.count(subject)) == found:
                return None
            how_many = f"{found:,} of the {total:,} solutions are here"
        try:
            for board in _solutions(subject, self._size, deadline_after(timeout)):
                if array("i", board).tobytes() not in self._first_lines:
                    columns = render_valid(board, "columns", self._base)
                    return f"{how_many}; {columns} is missing"
        except TimeoutError:
            raise _out_of_time("a solution is missing") from None
        return None


def _out_of_time(question: str) -> TimeoutError:
    cause = f"the time ran out before it was known whether {question}"
    return TimeoutError(f"{cause}; allow more with --timeout")


def _solutions(subject: int | Puzzle, n: int, deadline: float) -> Iterator[Board]:
    """Yield a few solutions that are quick to find, and then all of them.

    If the input has k solutions, any k + 1 include a missing one. So the caller never
    needs many more than it has read.
    """
    for seed in _SEEDS:
        board = nqueens.solve(subject, seed=seed, timeout=seconds_until(deadline))
        if board is None:
            return
        yield board
    if n > MAX_SEARCH:
        raise ValueError(
            f"--all can show that none is missing only up to N = {MAX_SEARCH}"
        )
    for batch in solution_batches(subject, choose(None), False, deadline)[1]:
        for start in range(0, len(batch), n):
            yield tuple(batch[start : start + n])
