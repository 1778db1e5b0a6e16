"""What every form's reader works with: the next scraps, and what the user has said."""

from collections.abc import Iterator
from typing import NamedTuple

from nqueens._base.arguments import in_range, one_of
from nqueens._notation.layouts import FORMS
from nqueens._notation.reader.brackets import scraps
from nqueens._notation.reader.cells import PUNCTUATION, Scrap
from nqueens._notation.text import Line, to_ascii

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
        if not (len(symbols) == len(set(symbols) - set(PUNCTUATION)) == 3):
            raise ValueError(
                "a legend is three different symbols, for a queen, an empty square and "
                f"a blocked one, and none of them punctuation; not {legend!r}"
            )
        if form not in (None, "grid"):
            raise ValueError(f"a legend applies only to a grid, not to {form}")
        return cls(base, "grid", symbols)


class Source:
    """Scraps that can be looked at before they are taken."""

    def __init__(self, lines: Iterator[Line], hints: Hints) -> None:
        self.hints = hints
        self.lines = lines  # those after the last scrap that has been looked at
        self.boards = 0  # read so far
        self._scraps = scraps(lines, hints.legend, self.skip)
        # Not a deque, which is slow to index far from its ends.
        self._ahead: list[Scrap] = []
        self._taken = 0  # of those
        self._notes: dict[str, str] = {}
        self._skipped: list[int] = []  # the first few lines
        self._last_skipped = self._skipped_count = 0

    def peek(self, index: int = 0) -> Scrap | None:
        """Look at a scrap that has not been taken."""
        index += self._taken
        while len(self._ahead) <= index:
            if (scrap := next(self._scraps, None)) is None:
                return None
            self._ahead.append(scrap)
        return self._ahead[index]

    def ahead(self, start: int) -> Iterator[Scrap]:
        """Look at each scrap from `start` in turn."""
        while scrap := self.peek(start):
            yield scrap
            start += 1

    def take(self, count: int = 1) -> None:
        """Move past scraps that have been looked at."""
        self._taken += count
        if 2 * self._taken >= len(self._ahead):
            del self._ahead[: self._taken]
            self._taken = 0

    def skip(self, line: int) -> None:
        """Remember that some words were left out."""
        if line != self._last_skipped:
            self._last_skipped, self._skipped_count = line, self._skipped_count + 1
            if len(self._skipped) < _LINES_NAMED:
                self._skipped.append(line)

    def note(self, line: int, doubt: str) -> None:
        """Remember a doubt about a reading, unless an earlier board raised it."""
        self._notes.setdefault(doubt, f"line {line}: {doubt}")

    def notes(self) -> list[str]:
        """Return all that the user should be told, a line each."""
        if not self._skipped:
            return list(self._notes.values())
        more = self._skipped_count - len(self._skipped)
        return [
            f"skipped the words on line{'s' * (self._skipped_count > 1)} "
            + ", ".join(map(str, sorted(self._skipped)))
            + f" and {more:,} more" * bool(more),
            *self._notes.values(),
        ]
