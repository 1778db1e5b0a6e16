"""The interface that both implementations of a backend have.

Only type checkers need it, so it is not imported at start-up.

Many methods here take `open_squares`, the squares where a queen may stand. It is a
bitmask for each row, in which bit c stands for column c. A "line" is a row or a column,
and the "tightest" line is the one with the fewest open squares.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Protocol

from nqueens._base.box import Box
from nqueens._base.squares import Square


class Counter(Protocol):
    """Counts solutions for one thread, and reuses its working memory between calls."""

    def stop(self) -> None:
        """Make the call in progress, and all later ones, raise InterruptedError."""

    def watch(self, watcher: Callable[[], object]) -> None:
        """Call `watcher` often during all later calls. It ends one by raising an error.

        This is for a count that has no other thread to `stop` it.
        """

    def check(self) -> None:
        """Raise InterruptedError if `stop` has been called, and call any watcher."""

    def memory_bytes(self) -> int:
        """Return roughly the most memory that this counter has used."""

    def count_box(self, box: Box) -> int:
        """Return the weighted count of the solutions in a box, by the colour split.

        A box is some terms of the split's sum. `Box` defines it and its weights.
        """

    def rehearse(self, box: Box) -> Iterator[float]:
        """Do a small sample of the work of `count_box`, so that it can be timed.

        Each stage of the work is done once, for the sets at the front of the box's
        lists. After each stage, yield the fraction of the box that it covered. The
        stage's time divided by that fraction predicts its time for the whole box.
        """

    def count_by_rows(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, by backtracking row by row."""

    def count_by_search(self, open_squares: Sequence[int]) -> int:
        """Count the solutions on the open squares, filling the tightest line first."""

    def count_turned(self, n: int, orbit: int, start: Sequence[tuple[int, int]]) -> int:
        """Count, in bulk, an empty board's solutions that a rotation leaves unchanged.

        `orbit` is 2 for the half turn, or 4 for the quarter turn. Each (i, j) in
        `start` matches the i-th pair of rows from the centre with the j-th pair of
        columns. For the quarter turn, `start` must then have (j, i) too.
        """

    def count_symmetric(self, open_squares: Sequence[int], orbit: int) -> int:
        """Count such solutions one at a time, on the open squares, up to n = 32."""

    def survey_search(
        self, open_squares: Sequence[int], most: int, seed: int, guided: bool
    ) -> tuple[float, float]:
        """Estimate the work of `count_by_search`, and the number of solutions.

        The estimate follows about `most` partial boards at each depth of the search
        tree. They are picked at random by the 32-bit seed, in such a way that both
        results are right on average. The number of solutions varies less if `guided` is
        set, and the work varies less if it is not.

        A step of this search updates every row that is still empty, so its work is that
        number of rows, plus 8 for its fixed cost.
        """


class Walk(Protocol):
    """A search that produces solutions, and that runs a few steps at a time."""

    @property
    def finished(self) -> bool:
        """Whether every solution has been returned."""

    def advance(self, steps: int) -> bytes:
        """Search for about `steps` steps, and return the solutions that were found.

        They come as one batch: the boards end to end, with a byte for each row that
        holds the column of its queen. The batch may be empty.
        """


class Deciding(Protocol):
    """A search for one solution, or for a proof that there is none."""

    @property
    def finished(self) -> bool:
        """Whether it has the answer."""

    def advance(self, effort: int) -> None:
        """Do about as much work as takes a compiled backend `effort` nanoseconds.

        Every backend finishes after the same total effort, however that is divided.
        """

    def board(self) -> list[int] | None:
        """Return the answer: the bit of each mask that has a queen, or else None."""


class Repairing(Protocol):
    """A large board that is being completed by placing and moving queens at random.

    Its queens never attack each other. A row or column with no queen is called free.
    """

    @property
    def free(self) -> int:
        """The number of rows that have no queen."""

    @property
    def impossible(self) -> bool:
        """Whether a fixed queen is attacked, or stands on a blocked square."""

    def free_lines(self) -> tuple[list[int], list[int]]:
        """List the rows, and the columns, that have no queen."""

    def is_open(self, row: int, column: int) -> bool:
        """Say whether a square is neither blocked nor on a queen's diagonal."""

    def open_along(self, row: int) -> int:
        """Return a mask of a row's open squares, with a bit for each free column."""

    def advance(self, steps: int) -> None:
        """Try `steps` random moves, but stop early if every row has a queen."""

    def board(self) -> list[int]:
        """List the column of each row's queen. Ignore the entries of free rows."""


class BackendModule(Protocol):
    """The classes and functions that the modules `_compiled` and `_pure` both provide.

    mypy checks both modules against this protocol, in `_backends.py`.
    The classes are declared as properties that return their constructors.
    """

    @property
    def Counter(self) -> Callable[[str, bool], Counter]:
        """Makes a counter from (backend_name, checking). See `Backend.checking`."""

    @property
    def RowWalk(self) -> Callable[[str, Sequence[int], bool], Walk]:
        """Makes a row-by-row search from (backend_name, open_squares, unique).

        It lists the solutions in lexicographic order. With `unique`, it skips a board
        that is a rotation or a reflection of an earlier one.
        """

    @property
    def LineSearch(self) -> Callable[[str, Sequence[int], int], Walk]:
        """Makes a tightest-line-first search from (backend_name, open_squares, seed).

        The seed changes the order in which the solutions are found.
        """

    @property
    def PricedSearch(
        self,
    ) -> Callable[[Sequence[int], Sequence[int], Sequence[int], int, bool], Deciding]:
        """Makes a priced search from (open_squares, rows, columns, seed, proving).

        `rows` and `columns` are the lines that need a queen, on a board of any size.
        There is a mask for each of those rows, in which bit j stands for `columns[j]`.
        With `proving`, the search is tuned to show that there is no solution. Without
        it, the search is tuned to find one, which depends on the 32-bit seed.
        """

    @property
    def Repair(
        self,
    ) -> Callable[[int, Sequence[Square], Sequence[Square], int], Repairing]:
        """Makes a repair from (n, queens, blocked, seed). `blocked` must be sorted."""

    def count_board(self, kernel: str, n: int) -> int:
        """Count an empty board's solutions by backtracking, in the caller's thread."""

    def count_by_rows(self, kernel: str, open_squares: Sequence[int]) -> int:
        """Do the same for the solutions on some open squares."""

    def survey_rows(self, open_squares: Sequence[int], most: int) -> float:
        """Estimate how many steps `count_by_rows` would take.

        The estimate follows at most `most` partial boards at each depth of the search
        tree. `most` may be up to 128.
        """

    def sort_squares(
        self, squares: Collection[Any], n: int
    ) -> tuple[Square, ...] | None:
        """Return the squares in order, without repeats.

        Return None unless every square is a pair of plain ints on the n x n board.
        """

    def open_squares_of(
        self, n: int, queens: Sequence[Square], blocked: Sequence[Square]
    ) -> tuple[int, ...]:
        """Return the squares that a puzzle leaves open. n may be up to 64."""

    def check_boards(
        self, boards: memoryview, open_squares: Sequence[int] | None = None
    ) -> bytes:
        """Return a byte for each board: 1 if it is a solution, and 0 if it is not.

        `boards` is either one board, or a 2-D array with a board in each row. With
        `open_squares`, a solution must also keep to those.
        """

    def format_boards(
        self,
        boards: bytes,
        cells: Sequence[bytes],
        opening: bytes,
        separator: bytes,
        closing: bytes,
    ) -> bytes:
        """Return the text of a batch of boards.

        `cells[c]` is the text of a row whose queen is in column c. Each board is
        written as opening + separator.join(the cells of its rows) + closing.
        """
