"""What the user has said about the input, with options or with arguments."""

from typing import NamedTuple

from nqueens._base.arguments import in_range, one_of
from nqueens._base.limits import MAX_BOARD, MAX_PUZZLE
from nqueens._notation.layouts import FORMS
from nqueens._notation.text import to_ascii

# These separate or enclose the cells, so none of them can be a square.
PUNCTUATION = frozenset(" \t,;|\"'[](){}")


class Hints(NamedTuple):
    """The user's choices that affect how the input is read."""

    # The number of the first row and column: 0, 1, or None to take it from the boards.
    base: int | None
    form: str | None = None  # The form that the user named, or None to recognise it.
    legend: str = ""  # A grid's symbols for a queen, an empty and a blocked square.
    puzzle: bool = False  # True for one puzzle, and False for boards to check.

    @classmethod
    def checked(cls, base: int | None, form: str | None, legend: str | None) -> "Hints":
        """Make the hints, and raise an error if the user's choices are not valid."""
        if base is not None:
            base = in_range("base", base, 0, 1)
        if form is not None:
            one_of("form", form, FORMS)
        if legend is None:
            return cls(base, form)
        if not isinstance(legend, str):
            raise TypeError(f"legend must be a string, not {type(legend).__name__}")
        symbols = to_ascii(legend)
        if not len(symbols) == len(set(symbols) - PUNCTUATION) == 3:
            rule = "three different symbols, and none of them punctuation"
            raise ValueError(f"a legend is {rule}; not {legend!r}")
        if form not in (None, "grid"):
            raise ValueError(f"a legend applies only to a grid, not to {form}")
        return cls(base, "grid", symbols)

    @property
    def largest_size(self) -> int:
        """The most rows that a board of numbers may have."""
        return MAX_PUZZLE if self.puzzle else MAX_BOARD
