"""Keeps track of what stands between the boards: their sizes, and lines of text.

A crash message or `None` may stand where a board should be. But a heading or a total
comes with every board alike, so every gap must have as many lines of text as the first.
"""

import re
from collections import deque

from nqueens._notation.layouts import NO_SOLUTION
from nqueens._notation.reader import doubts
from nqueens._notation.reader.cells import TOO_LARGE
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import Found, Reading
from nqueens._notation.text import Line, excerpt, fault

_STATED_SIZE = r"\b[nN] ?= ?([0-9]{1,9})(?![0-9]|\.[0-9])"
# These are the only words that cannot change what a puzzle's numbers mean.
_HARMLESS_WORDS = r"(?i)\bn ?= ?[0-9]++|\bqueens ?[=:]"
_MOST_LABELLED_TEXTS = 100
Size = tuple[int, int]  # A line's number, and the size that the line gives.


class Surroundings:
    """Checks each board of one input against what stands around it."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        # Either of these gives the size of the next board.
        self.lone_size: Size | None = None  # A number that is alone on its line.
        self._stated_size: Size | None = None  # Words such as `n = 8`.
        self._last: Found | None = None
        self._last_had_a_lone_size = False
        self._says_no_solution = False
        self._first_words: Line | None = None  # The first that are not harmless.
        self._lines = 0  # The lines of text since the last board.
        # These are the latest of those that could have a label, such as `Solution 4:`.
        self._labelled_texts: deque[Line] = deque(maxlen=_MOST_LABELLED_TEXTS)
        self._label = ""  # The latest label of a row.
        self._first_heading = ""  # The line of text just above the first board.
        self._last_text: Line = 0, ""
        self._lines_above = 0  # Those above the first board.
        self._first_gap: tuple[int, Line] | None = None  # Its length and its last line.

    @property
    def size(self) -> int | None:
        """The size that has been given for the next board, if any."""
        given = self.lone_size or self._stated_size
        return given[1] if given else None

    def add_text(self, line: int, text: str) -> None:
        """Take a line of text."""
        self._lines += 1
        self._last_text = line, text.strip()
        self._says_no_solution |= text.strip() == NO_SOLUTION
        if ":" in text or "=" in text:
            self._labelled_texts.append(self._last_text)
        self._add_words(line, text)

    def add_label(self, line: int, label: str) -> None:
        """Take the words before a row."""
        self._label = label
        self._add_words(line, label)

    def _add_words(self, line: int, words: str) -> None:
        if "=" in words and (size := re.search(_STATED_SIZE, words)):
            self._stated_size = line, int(size[1])
        is_wanted = self._hints.puzzle and not self._first_words
        if is_wanted and any(map(str.isalnum, re.sub(_HARMLESS_WORDS, "", words))):
            self._first_words = line, words.strip()

    def add_lone_size(self, line: int, size: int) -> None:
        """Take a number that is alone on its line."""
        if self.lone_size:
            raise _no_board_after(*self.lone_size)
        self.lone_size = line, size

    def add_board(self, form: str, reading: Reading) -> None:
        """Check a board against its size, and the gap above it against the first."""
        if self._last is None:
            self._lines_above, self._first_heading = self._lines, self._last_text[1]
        elif self._first_gap is None:
            self._first_gap = self._lines, self._last_text
        elif self._lines != self._first_gap[0]:
            is_longer = self._lines > self._first_gap[0]
            raise _irregular(*(self._last_text if is_longer else self._first_gap[1]))
        if self._labelled_texts:
            self._refuse_labels_alone(is_the_end=False)
        if self.lone_size or self._stated_size or self._first_words:
            self._check_sizes_and_words(form, reading)
        self._last, self._last_had_a_lone_size = (form, reading), bool(self.lone_size)
        self.lone_size = self._stated_size = None
        self._lines = 0

    def finish(self) -> None:
        """Check what stands below the last board."""
        # An online judge ends a series of sized boards with a size of 0.
        if self.lone_size and not (
            self.lone_size[1] == 0 and self._last_had_a_lone_size
        ):
            raise _no_board_after(*self.lone_size)
        self.lone_size = None
        if self._last is None:
            if self._hints.puzzle or not self._says_no_solution:
                raise _no_board(*self._last_text)
            return
        self._refuse_labels_alone(is_the_end=True)
        if self._stated_size and self._stated_size[1] != self._last[1].n:
            line, size = self._stated_size
            cause = f"the size is {size} here, but no board of that size is beside it"
            raise fault(line, f"{cause}; move the line above its board, or remove it")
        self._check_sizes_and_words(*self._last)
        # A gap can hold one board's footer and the next one's heading. Those are as
        # many lines as stand below the last board, plus those above the first.
        if self._first_gap and self._first_gap[0] > self._lines_above + self._lines:
            raise _irregular(*self._first_gap[1])

    def _refuse_labels_alone(self, is_the_end: bool) -> None:
        """Refuse a label or a heading like those of the boards, if it has no board."""
        label, heading = (
            _without_digits(self._label),
            _without_digits(self._first_heading),
        )
        while self._labelled_texts:
            line, text = self._labelled_texts.popleft()
            words = _without_digits(text)
            has_the_label = label.endswith((":", "=")) and words.startswith(label)
            is_next_heading = words == heading and text != self._first_heading
            if has_the_label or (
                is_the_end and is_next_heading and words.endswith(":")
            ):
                cause = f"{excerpt(text)} starts as the boards do, but has no board"
                raise fault(line, f"{cause}; correct it, or remove it")

    def _check_sizes_and_words(self, form: str, reading: Reading) -> None:
        if self._first_words:
            doubts.words_in_puzzle(*self._first_words, form, self._hints)
        for line, size in filter(None, (self.lone_size, self._stated_size)):
            if size != reading.n:
                raise fault(
                    line,
                    f"the size is {size}, but the board on line {reading.line} is "
                    f"{reading.n} x {reading.n}; correct one, or remove the size",
                )


def _without_digits(text: str) -> str:
    return re.sub(r"[0-9\s]", "", text)


def _no_board(line: int, text: str) -> ValueError:
    if not line:
        return ValueError("the input is empty")
    cause = f"{excerpt(text)} is text, and the input has no board"
    return fault(line, f"{cause}; write one as 2 4 1 3, or say {NO_SOLUTION!r}")


def _no_board_after(line: int, size: int) -> ValueError:
    number = "this number" if size == TOO_LARGE else size
    return fault(
        line,
        f"{number} stands alone, as a size would, but no board follows; remove it if "
        "it is a total, or put spaces between its digits if they are columns",
    )


def _irregular(line: int, text: str) -> ValueError:
    return fault(
        line,
        f"{excerpt(text)} may stand in place of a board, because some boards have less "
        "text beside them; remove it, or correct it",
    )
