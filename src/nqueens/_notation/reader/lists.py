"""Reads a list in brackets, which may be nested and may span lines.

Each innermost list is a row. So `[[2, 4, 1, 3], [3, 1, 4, 2]]` gives the same rows as
two plain lines would, and the outer brackets only show where a board must end.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from nqueens._notation.reader.cells import rows_in
from nqueens._notation.reader.data import why_not_a_row
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import END_OF_LIST, ROW, Item, Placed
from nqueens._notation.text import Line, check_length, excerpt, fault

_MAX_DEPTH = 32
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_BRACKET = r"([\[\](){}])"
# Some opening brackets, and then the text up to the next bracket.
_OPENING = r"[\[({][\[({\s]*+([^\[\](){}]*+)"
_NUMPY_WORDS = r"\b(?:np\.)?array(?=\()|\bdtype=[\w'<>]++"  # NumPy prints these.
_SEPARATORS = " \t,;"  # These may stand between two lists.
_ENDINGS = _SEPARATORS + ".*_`\"'"  # These may stand after the last one.
_END = Item(END_OF_LIST)


def find_list(text: str, hints: Hints) -> tuple[str, str] | None:
    """Cut a line where a list starts, or return None if it has no list.

    The words before a list may have brackets of their own, as in `Out[4]:`.
    """
    if not any(opener in text for opener in _CLOSERS):
        return None
    text = _without_numpy(text)
    end_of_cells = len(text.rstrip(_ENDINGS + "[](){}"))
    for opening in re.finditer(_OPENING, text):
        start, inside = opening.start(), opening[1]
        if inside and not (rows := _rows_in(inside, hints)):
            continue
        if inside and (len(rows) > 1 or rows[0].width > 1):
            return text[:start], text[start:]
        if opening.end() >= end_of_cells:
            # A sentence may end in () or (1), so a short list needs other signs.
            words = text[:start].strip()
            goes_on = not inside and opening.end() == len(text)  # on the next line
            is_a_list = goes_on or not words or words.endswith((":", "="))
            return (text[:start], text[start:]) if is_a_list else None
    return None


def read_list(
    first: Line, rest: Iterator[Line], label: str, hints: Hints
) -> Iterator[Placed]:
    """Yield the rows of the lists that start on a line, taking more lines as needed."""
    line, text = first
    brackets = _Brackets(hints)
    while True:
        # The whole line is read first, in case its end shows its rows to be no boards.
        found = brackets.read(line, text)
        if label and found:
            found[0], label = (found[0][0], found[0][1].with_label(label)), ""
        yield from found
        if not brackets.open:
            break
        if (following := next(rest, None)) is None:
            raise fault(brackets.open[-1][0], "a bracket is never closed; close it")
        line, text = following[0], _without_numpy(following[1])
    # Lists side by side are one board, which goes on only if the line ends in a comma.
    if brackets.rows > 1 and not text.rstrip().endswith(","):
        yield line, _END


class _Brackets:
    """Follows the brackets of a list from line to line."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self.rows = 0  # The rows so far.
        # For each open bracket: its line, the bracket, and the rows before it.
        self.open: list[tuple[int, str, int]] = []
        # This is the text since the last bracket, or None if that was a closing one.
        self._inside: list[str] | None = None
        self._length = 0  # The characters in `_inside`.

    def read(self, line: int, text: str) -> list[Placed]:
        """Return the rows that end on a line, and the ends of any lists of rows."""
        found: list[Placed] = []
        for piece in filter(None, re.split(_BRACKET, text)):
            if piece in _CLOSERS:
                self._open(line, piece)
            elif piece in ("]", ")", "}"):
                found += self._close(line, piece)
            elif self._inside is not None:
                self._inside.append(piece)
                self._length += len(piece) + 1
            elif words := piece.strip(_SEPARATORS if self.open else _ENDINGS):
                raise _beside(line, words)
        check_length(self._length, line)
        return found

    def _open(self, line: int, opener: str) -> None:
        if self._inside and (words := "".join(self._inside).strip(_SEPARATORS)):
            raise _beside(line, words)
        if len(self.open) == _MAX_DEPTH:
            raise fault(line, f"brackets may nest up to {_MAX_DEPTH} deep")
        self.open.append((line, opener, self.rows))
        self._inside, self._length = [], 0

    def _close(self, line: int, closer: str) -> list[Placed]:
        if not self.open:
            advice = "write the list alone, with no keys or words in its brackets"
            raise fault(line, f"{closer!r} closes no list of cells; {advice}")
        start, opener, rows_before = self.open.pop()
        if _CLOSERS[opener] != closer:
            cause = f"{closer!r} does not match the {opener!r} on line {start}"
            raise fault(line, f"{cause}; correct one of them")
        found = []
        if self._inside is not None:
            text, self._inside = " ".join(self._inside), None
            if not (rows := _rows_in(text, self._hints)):
                raise fault(start, why_not_a_row(text))
            found = [(start, row) for row in rows]
            self.rows += len(rows)
        if self.rows - rows_before > 1:
            found.append((line, _END))
        return found


def _rows_in(text: str, hints: Hints) -> list[Item]:
    """Return the row in an innermost list, or its several rows, as in [0 1; 1 0]."""
    if not text.strip():
        return [Item(ROW, "[]", enclosed=True)]
    return (_remembered_rows if len(text) < _SHORT_LIST else rows_in)(text, hints, True)


# The same squares, and the same rows of a grid, come again and again.
_remembered_rows, _SHORT_LIST = lru_cache(maxsize=4096)(rows_in), 256


def _without_numpy(text: str) -> str:
    return (
        re.sub(_NUMPY_WORDS, "", text) if "array" in text or "dtype" in text else text
    )


def _beside(line: int, words: str) -> ValueError:
    advice = "remove it, or move it to a line of its own outside the brackets"
    return fault(line, f"{excerpt(words)} stands beside a list; {advice}")
