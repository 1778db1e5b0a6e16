"""What the user has said about the input, with options or with arguments."""

from typing import NamedTuple

from nqueens._base.arguments import in_range, one_of
from nqueens._base.limits import MAX_BOARD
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
    largest_size: int = MAX_BOARD  # The most rows that a board of numbers may have.
    size: int | None = None  # The size that the user gave, apart from the text.
    is_a_listing: bool = False  # Whether the boards must be every solution.
    has_a_puzzle: bool = False  # Whether the text is a puzzle, or must solve one.
    puzzle_base: int | None = None  # That puzzle's base, if it was given in numbers.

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
    def grades(self) -> bool:
        """Whether a board that does not fit the size is invalid, and not refused."""
        return self.size is not None and not self.puzzle
