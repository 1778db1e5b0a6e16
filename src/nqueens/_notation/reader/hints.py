"""What the user has said about the input, with options or with arguments."""

from typing import NamedTuple

from nqueens._base.arguments import in_range, one_of
from nqueens._notation.layouts import FORMS
from nqueens._notation.reader.phrase import PUNCTUATION
from nqueens._notation.text import to_ascii


class Hints(NamedTuple):
    """The user's choices that affect how the input is read."""

    base: int  # The number of the first row and column, which is 0 or 1.
    form: str | None = None  # The form that the user named, or None to recognise it.
    legend: str = ""  # A grid's symbols for a queen, an empty and a blocked square.
    puzzle: bool = False  # True for one puzzle, and False for boards to check.

    @classmethod
    def checked(cls, base: int, form: str | None, legend: str | None) -> "Hints":
        """Make the hints, and raise an error if the user's choices are not valid."""
        base = in_range("base", base, 0, 1)
        if form is not None:
            one_of("form", form, FORMS)
        if legend is None:
            return cls(base, form)
        if not isinstance(legend, str):
            raise TypeError(f"legend must be a string, not {type(legend).__name__}")
        symbols = to_ascii(legend)
        if not len(symbols) == len(set(symbols) - set(PUNCTUATION)) == 3:
            rule = "three different symbols, and none of them punctuation"
            raise ValueError(f"a legend is {rule}; not {legend!r}")
        if form not in (None, "grid"):
            raise ValueError(f"a legend applies only to a grid, not to {form}")
        return cls(base, "grid", symbols)
