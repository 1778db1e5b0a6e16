"""The queue of phrases that the parsers read from."""

from collections.abc import Iterator

from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.keys import Entry, Meanings
from nqueens._notation.reader.notes import Notes
from nqueens._notation.reader.phrase import END, Phrase
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.scanner import Scanner
from nqueens._notation.text import Line

_NO_LIMIT = -1


class Source:
    """The phrases of an input, followed by END for ever.

    A parser can look at any number of phrases with `peek` before it decides to `take`
    them. Lines are scanned only when they are needed, so that a long input can stream.
    """

    def __init__(self, lines: Iterator[Line], hints: Hints) -> None:
        self.hints = hints
        self.notes = Notes()
        self.lines = lines  # The lines that have not yet been scanned.
        self.last = END  # The phrase that was taken most recently.
        self.boards = 0  # How many boards have been read.
        self.last_size = 0  # The size of the board that was read most recently.
        self.last_start = END  # The first phrase of that board.
        self.last_grid: Reading | None = None  # That board, if it was a grid.
        self.key: dict[str, Entry] = {}  # What a puzzle's words say its symbols mean.
        self.meanings: Meanings = {}  # What that puzzle's symbols were read as.
        self.no_grid_until = 0  # No wide grid starts on or before this line.
        self._scanner = Scanner(hints, self.notes)
        self._scanned = self._scanner.scan(lines)
        self._ahead: list[Phrase] = []  # A deque would be slow to index in the middle.
        self._taken = 0  # How many phrases at the start of `_ahead` have been taken.

    def peek(self, index: int = 0, most_lines: int = _NO_LIMIT) -> Phrase:
        """Return a phrase without taking it. The next phrase has the index 0.

        Return END if finding it would mean reading more than `most_lines` new lines.
        All the lines of one list in brackets count as one line.
        """
        while len(self._ahead) <= index + self._taken:
            if not most_lines or (phrases := next(self._scanned, None)) is None:
                return END
            self._ahead += phrases
            if not self._scanner.open_brackets:
                most_lines -= 1
        return self._ahead[index + self._taken]

    def take(self, phrases: int = 1) -> Phrase:
        """Move past some phrases, and return the last of them."""
        self.last = self.peek(phrases - 1)
        self._taken += phrases
        # Deleting from the start of a list is slow, so wait until half of it can go.
        if 2 * self._taken >= len(self._ahead):
            del self._ahead[: self._taken]
            self._taken = 0
        return self.last

    def is_at_prompt(self) -> bool:
        """Say whether a `$` prompt was skipped just before the next phrase."""
        return self.last.line < self._scanner.last_prompt_line < self.peek().line

    def replace(self, index: int, phrases: list[Phrase]) -> None:
        """Put some phrases in place of one that `peek` has returned."""
        self._ahead[index + self._taken : index + self._taken + 1] = phrases
