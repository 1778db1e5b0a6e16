"""A board with fixed queens and blocked squares."""

from collections.abc import Iterable
from typing import NoReturn, SupportsIndex

from nqueens._backends import fastest_twin
from nqueens._base.arguments import Form, as_integer, puzzle_size
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.squares import Square, on_board


class Puzzle:
    """An n x n board with fixed queens and blocked squares. It is immutable.

    Squares are (row, column), from 0. A blocked square holds no queen, but does
    not stop attacks. Fixed queens that attack each other leave no solution.
    """

    __slots__ = ("blocked", "n", "queens")
    n: int
    queens: tuple[Square, ...]
    blocked: tuple[Square, ...]

    def __init__(
        self,
        n: SupportsIndex,
        queens: Iterable[Iterable[SupportsIndex]] = (),
        blocked: Iterable[Iterable[SupportsIndex]] = (),
    ) -> None:
        size = puzzle_size(n)
        fixed = _squares("queen", queens, size)
        closed = _squares("blocked square", blocked, size)
        object.__setattr__(self, "n", size)
        object.__setattr__(self, "queens", fixed)
        object.__setattr__(self, "blocked", closed)

    @property
    def _open_squares(self) -> tuple[int, ...]:
        """A mask for each row, for a caller who has checked that a row fits a word."""
        return fastest_twin().open_squares_of(self.n, self.queens, self.blocked)

    def _repr_svg_(self) -> str | None:
        """Show itself in a notebook, if it is small enough to make out."""
        from nqueens._notation.svg import Diagram, draw

        return (
            draw([Diagram(self.n, (), self.queens, self.blocked)], 0)
            if self.n <= 200
            else None
        )

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        base: int = 0,
        form: Form | None = None,
        legend: str | None = None,
    ) -> "Puzzle":
        """Read a puzzle in any of the forms of docs/input.md.

        base:   the first row and column's number, in columns and in squares
        form:   "columns", "sized", "squares", "grid", "fen" or "param"
        legend: a grid's symbols for a queen, an empty square and a blocked one

        Words that were skipped, and a reading that looks unmeant, give a UserWarning.
        """
        from warnings import warn

        from nqueens._notation.reader import Hints, read_puzzle
        from nqueens._notation.text import open_text

        hints = Hints.checked(base, form, legend)
        if text == "" and form in ("columns", "grid", "fen"):
            return cls(0)  # as `render` writes it
        notes: list[str] = []
        reading = read_puzzle(open_text(text), hints, notes)
        for note in notes:
            warn(note, stacklevel=2)
        return cls(reading.n, reading.queens(), reading.blocked)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Puzzle is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Puzzle is immutable")

    def _arguments(self) -> tuple[int, tuple[Square, ...], tuple[Square, ...]]:
        return self.n, self.queens, self.blocked

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._arguments()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __repr__(self) -> str:
        n, queens, blocked = self._arguments()
        return f"Puzzle({n}, queens={list(queens)}, blocked={list(blocked)})"


def _squares(
    kind: str, squares: Iterable[Iterable[SupportsIndex]], n: int
) -> tuple[Square, ...]:
    if n <= MAX_SEARCH:
        squares = list(squares)
        if (plain := fastest_twin().sort_squares(squares, n)) is not None:
            return plain
    found = []
    for square in squares:
        try:
            row, column = square
        except (TypeError, ValueError):
            message = f"a {kind} must be a (row, column) pair, not {square!r}"
            raise TypeError(message) from None
        if not (type(row) is type(column) is int and 0 <= row < n and 0 <= column < n):
            place = as_integer("a row", row), as_integer("a column", column)
            row, column = on_board(kind, place, n, base=0)
        found.append(row * n + column)  # a million of these sort faster than pairs
    return tuple(divmod(square, n) for square in sorted(set(found)))
