"""A board with fixed queens and blocked squares."""

from collections.abc import Collection, Iterable
from itertools import compress
from typing import Any, NoReturn, SupportsIndex

from nqueens._backends import fastest_module
from nqueens._base.arguments import (
    Form,
    as_collection,
    as_integer,
    is_boolean,
    puzzle_size,
)
from nqueens._base.limits import MAX_SEARCH
from nqueens._base.squares import Square, on_board

_LARGEST_SHOWN = 200  # In a notebook, a larger puzzle's squares are too small to see.


class Puzzle:
    """An n x n board on which some queens are fixed and some squares are blocked.

    Pass it in place of n to `count`, `approximate`, `solutions`, `solution_array`,
    `sample` or `solve`. A puzzle is immutable and hashable.

    Args:
        n: The size, from 0 to 1,000,000. Only `solve` can search one above 64.
        queens: The squares that must have a queen, as (row, column) pairs that
            count from 0. If two of them attack each other, that is not an error,
            but the puzzle has no solution.
        blocked: The squares that may not have a queen. Queens still attack each
            other across a blocked square.

    Either may instead be a mask: n rows of n Booleans, as lists or as an array.

    The attributes `queens` and `blocked` are sorted tuples, without repeats.

    Raises:
        ValueError: n is out of range, a square is off the board, or a mask is not
            n x n.
        TypeError: A square is not a pair of integers.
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
        """A bitmask for each row, of the columns where its queen may stand.

        The caller must have checked that n is at most 64.
        """
        return fastest_module().open_squares_of(self.n, self.queens, self.blocked)

    def _repr_svg_(self) -> str | None:
        """Return the picture that a notebook shows, or None for a large puzzle."""
        from nqueens._notation.svg import Diagram, draw

        if self.n > _LARGEST_SHOWN:
            return None
        diagram = Diagram(self.n, queens=(), fixed=self.queens, blocked=self.blocked)
        return draw([diagram], base=0)

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        base: int = 0,
        form: Form | None = None,
        legend: str | None = None,
    ) -> "Puzzle":
        """Read a puzzle from text, such as a grid or a list of columns.

        docs/input.md describes every form that it reads.

        Args:
            text: A string, or bytes in UTF-8, UTF-16 or UTF-32.
            base: The number that the text gives its first row and column, 0 or 1.
            form: "columns", "sized", "squares", "grid", "fen" or "param". By
                default the form is recognised from the text.
            legend: The three characters that a grid uses for a queen, an empty
                square and a blocked square, such as "Q.#".

        Raises:
            ValueError: The text cannot be read as one puzzle, or has two readings.
        """
        from nqueens._notation.reader import Hints, read_puzzle
        from nqueens._notation.text import open_text, with_keywords

        hints = Hints.checked(as_integer("base", base), form, legend)
        if text == "" and form in ("columns", "grid", "fen"):
            return cls(0)  # `render` writes the 0 x 0 board as no text at all.
        try:
            reading = read_puzzle(open_text(text), hints)
        except ValueError as error:
            raise ValueError(with_keywords(str(error))) from None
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


def _squares(kind: str, given: Iterable[Any], n: int) -> tuple[Square, ...]:
    """Check some squares or a mask, and return the squares sorted and without repeats.

    `kind` is what an error message calls one of them, such as "queen".
    """
    squares = as_collection(given)
    # This fast path returns None for anything unusual, which the rest then handles.
    if (
        n <= MAX_SEARCH
        and (plain := fastest_module().sort_squares(squares, n)) is not None
    ):
        return plain
    # A mask is known by its first cell, which is a Boolean.
    first = next(iter(squares), ())
    if isinstance(first, Collection) and is_boolean(next(iter(first), None)):
        return _squares_of_mask(kind, squares, n)
    is_tuple_of_two = isinstance(squares, tuple) and len(squares) == 2
    if is_tuple_of_two and all(hasattr(item, "ndim") for item in squares):
        raise TypeError(
            f"a tuple of two arrays is ambiguous: it could be two {kind}s, or the rows "
            "and the columns that np.where gives; pass the mask itself, "
            "np.argwhere(mask), or zip(rows, columns)"
        )
    found = []
    for square in squares:
        try:
            row, column = square
        except (TypeError, ValueError):
            message = f"a {kind} must be a (row, column) pair, not {square!r:.60}"
            if isinstance(square, Collection) and len(square) == len(squares) == n:
                message += "; a mask must hold Booleans, as from mask.astype(bool)"
            raise TypeError(message) from None
        if not (type(row) is type(column) is int and 0 <= row < n and 0 <= column < n):
            place = as_integer("a row", row), as_integer("a column", column)
            row, column = on_board(kind, place, n, base=0)
        found.append(row * n + column)  # Integers sort faster than pairs.
    return tuple(divmod(square, n) for square in sorted(set(found)))


def _squares_of_mask(kind: str, mask: Collection[Any], n: int) -> tuple[Square, ...]:
    """Return the squares that are True in n rows of n Booleans."""
    if len(mask) != n or any(
        not isinstance(r, Collection) or len(r) != n for r in mask
    ):
        raise ValueError(f"a mask of {kind}s must be {n} x {n}")
    squares: list[Square] = []
    for row, cells in enumerate(mask):
        # One cell of each type is enough to check.
        if not all(map(is_boolean, {type(cell): cell for cell in cells}.values())):
            raise TypeError(f"a mask of {kind}s must hold only Booleans")
        squares += [(row, column) for column in compress(range(n), cells)]
    return tuple(squares)
