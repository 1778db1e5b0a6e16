"""Keeps track of what stands between the boards: their sizes, and lines of text.

A crash message or `None` may stand where a board should be. But a heading or a total
comes with every board alike, so every gap must have as many lines of text as the first.
"""

import re
from collections import deque

from nqueens._notation.layouts import NO_SOLUTION
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import LIST
from nqueens._notation.reader.reading import Found, Reading
from nqueens._notation.reader.words import Words, gist
from nqueens._notation.text import Line, check_size, excerpt, fault, unreadable

_NO_SOLUTION = r"(?i)\s*+(?:there is )?no solution ?[.!]?\s*+"
_NO_BOARD_AFTER = "one number is no board like 2 4 1 3; remove it if it is a total"
_MOST_LABELLED_TEXTS = 100


class Surroundings:
    """Checks each board of one input against what stands around it."""

    def __init__(self, hints: Hints) -> None:
        self.hints, self.words = hints, Words(hints)
        self.lone_size: tuple[int, int] | None = None  # A line, and its only number.
        self.last_form: str | None = None  # That of the last board, if there is one.
        self._last: Reading | None = None
        self._last_had_a_lone_size = self._says_no_solution = False
        self._lines = 0  # The lines of text since the last board.
        # These are the latest of those that could have a label, such as `Solution 4:`.
        self._labelled_texts: deque[Line] = deque(maxlen=_MOST_LABELLED_TEXTS)
        self._first_heading = ""  # The line of text just above the first board.
        self._last_text: Line = 0, ""
        self._lines_above = 0  # Those above the first board.
        self._first_gap: tuple[int, Line] | None = None  # Its length and its last line.

    @property
    def size(self) -> int | None:
        """The size that has been given for the next board, if any."""
        given = self.lone_size or self.words.size
        return given[1] if given else None

    def add_text(self, line: int, text: str) -> Found | None:
        """Take a line of text. Return it if it is an answer that must be judged."""
        if re.fullmatch(_NO_SOLUTION, text) and not self.hints.puzzle:
            is_graded = self.hints.grades or self.hints.is_a_listing
            if is_graded or self.hints.has_a_puzzle or self.words.size:
                return self.no_solution(line)
            self._says_no_solution = True
        self._lines += 1
        self._last_text = line, text.strip()
        if ":" in text or "=" in text or ">" in text:
            self._labelled_texts.append(self._last_text)
        self.words.add_text(line, text)
        return None

    def no_solution(self, line: int) -> Found:
        """Return the answer that there is no solution, which stands as a board does."""
        form = self.hints.form or self.last_form or "columns"
        check_size(size := self.size or 0, line)
        return form, Reading.of(line, size, ())._replace(flaw=NO_SOLUTION)

    def add_lone_size(self, line: int, size: int) -> None:
        """Take a number that is alone on its line."""
        if self.lone_size:
            raise fault(self.lone_size[0], _NO_BOARD_AFTER)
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
        if self.lone_size or self.words.size or self._lines or self.words.label:
            self._check_sizes_and_words(form, reading)
        self.last_form, self._last = form, reading
        self._last_had_a_lone_size = self.lone_size is not None
        self.lone_size = self.words.size = None
        self._lines = 0

    def finish(self) -> None:
        """Check what stands below the last board."""
        # An online judge ends a series of sized boards with a size of 0.
        if self.lone_size and (self.lone_size[1] or not self._last_had_a_lone_size):
            raise fault(self.lone_size[0], _NO_BOARD_AFTER)
        self.lone_size = None
        if self._last is None or self.last_form is None:
            if self._says_no_solution:
                return
            line, text = self._last_text
            error = unreadable(line, f"{excerpt(text)}, in an input with no board,")
            raise error if line else ValueError("the input is empty")
        self._refuse_labels_alone(is_the_end=True)
        self._check_sizes_and_words(self.last_form, self._last)
        # A gap can hold one board's footer and the next one's heading. Those are as
        # many lines as stand below the last board, plus those above the first.
        if self._first_gap and self._first_gap[0] > self._lines_above + self._lines:
            raise _irregular(*self._first_gap[1])

    def _refuse_labels_alone(self, is_the_end: bool) -> None:
        """Refuse a label or a heading like those of the boards, if it has no board."""
        label = gist((self.words.label or "").partition(LIST)[0])
        while self._labelled_texts:
            line, text = self._labelled_texts.popleft()
            words = gist(text)
            has_the_label = label.endswith((":", "=", ">")) and words.startswith(label)
            has_the_label |= label[:1] == words[:1] == "{"  # It is a record of JSON.
            is_a_heading = words.endswith(":") and words == gist(self._first_heading)
            is_next_heading = is_a_heading and text != self._first_heading
            if has_the_label or (is_the_end and is_next_heading):
                cause = f"{excerpt(text)} starts as the boards do, but has no board"
                raise fault(line, f"{cause}; correct it, or remove it")

    def _check_sizes_and_words(self, form: str, reading: Reading) -> None:
        self.words.check(form, is_a_misfit=bool(reading.flaw) and not self._last)
        sizes = (self.lone_size, self.words.size) if not reading.flaw else ()
        for line, size in filter(None, sizes):
            if size != reading.n:
                cause = f"the size is {size}, but line {reading.line} starts no board"
                raise fault(line, f"{cause} of that size; correct one, or remove it")


def _irregular(line: int, text: str) -> ValueError:
    cause = f"{excerpt(text)} may stand in place of a board, since other gaps lack it"
    return fault(line, f"{cause}; remove it, or correct it")
