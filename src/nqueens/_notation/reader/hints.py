"""What the user has said about a text, and what they should be told of it."""

from typing import NamedTuple

from nqueens._base.arguments import in_range, one_of
from nqueens._notation.layouts import FORMS
from nqueens._notation.reader.cells import PUNCTUATION
from nqueens._notation.text import to_ascii

_LINES_NAMED = 10


class Hints(NamedTuple):
    """What the user has said about the text."""

    base: int
    form: str | None = None
    legend: str = ""  # a grid's queen, empty square and blocked square
    puzzle: bool = False  # whether it is one puzzle, or boards to check

    @classmethod
    def checked(cls, base: int, form: str | None, legend: str | None) -> "Hints":
        """Check the user's words."""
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


class Notes:
    """The words that were skipped, and the doubts about readings."""

    def __init__(self) -> None:
        self._doubts: dict[str, str] = {}
        self._skipped: list[int] = []  # the first few lines, and then the last
        self._more = 0  # than the first few

    def skip(self, line: int) -> None:
        """Remember that some words were left out."""
        if [line] != self._skipped[-1:]:
            self._more += len(self._skipped) >= _LINES_NAMED
            self._skipped[_LINES_NAMED:] = [line]

    def doubt(self, line: int, doubt: str) -> None:
        """Remember a doubt about a reading, unless an earlier board raised it."""
        self._doubts.setdefault(doubt, f"line {line}: {doubt}")

    def written(self) -> list[str]:
        """Return them all, a line each."""
        named = sorted(self._skipped[:_LINES_NAMED])
        note = f"skipped the words on line{'s' * (len(named) > 1)} {str(named)[1:-1]}"
        note += f" and {self._more:,} more" * bool(self._more)
        return [note] * bool(named) + list(self._doubts.values())
