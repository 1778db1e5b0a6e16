"""What every form's parser works with: phrases, which it may look at before taking."""

from collections.abc import Iterator

from nqueens._notation.reader.cells import Phrase
from nqueens._notation.reader.hints import Hints, Notes
from nqueens._notation.reader.scanner import Scanner
from nqueens._notation.text import Line

END = Phrase(0, "", kind="end")


class Source:
    """The phrases of a text, and then END for ever."""

    def __init__(self, lines: Iterator[Line], hints: Hints) -> None:
        self.hints, self.notes = hints, Notes()
        self.lines = lines  # those after the last phrase that has been looked at
        self.boards = 0  # read so far
        self.last = END  # the phrase that was taken last
        self._scanner = Scanner(hints, self.notes)
        self._scanned = self._scanner.scan(lines)
        self._ahead: list[Phrase] = []  # not a deque, which is slow to index
        self._taken = 0  # of those

    def peek(self, index: int = 0, most_lines: int = -1) -> Phrase:
        """Look at a phrase that has not been taken, if it is within so many lines."""
        while len(self._ahead) <= index + self._taken:
            if not most_lines or (phrases := next(self._scanned, None)) is None:
                return END
            self._ahead += phrases
            most_lines -= not self._scanner.opened
        return self._ahead[index + self._taken]

    def take(self, phrases: int = 1) -> Phrase:
        """Move past some phrases, and return the last."""
        self.last = self.peek(phrases - 1)
        self._taken += phrases
        if 2 * self._taken >= len(self._ahead):
            del self._ahead[: self._taken]
            self._taken = 0
        return self.last
