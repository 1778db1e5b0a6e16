"""Reads a list in brackets, which may be nested and may span lines.

Each innermost list is a row. So `[[2, 4, 1, 3], [3, 1, 4, 2]]` gives the same rows as
two plain lines would, and the outer brackets only show where a board must end.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, repeat
from sys import intern

from nqueens._notation.reader import cells, data
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import BRACKETS, LIST, Item, Kind, Placed
from nqueens._notation.text import Line, check_length, excerpt, fault

_MAX_DEPTH = 32
_MOST_HELD = 10_000  # This many rows wait for the end of their list, and its words.
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_PIECE = r"([\[\](){}]?)([^\[\](){}]*+)"  # A bracket, and the text up to the next.
# Some opening brackets, and then the text up to the next bracket.
_OPENING = r"[\[({][\[({\s]*+([^\[\](){}]*+)"
_SEPARATORS = " \t,;"  # These may stand between two lists.
_ENDINGS = _SEPARATORS + ".*_`\"'"  # These may stand after the last one.
# What follows a list is more of it if it is like `]`, `5 6` or `(5, ?)`.
_SPILLED = r"[\s,;]*+(?:\]|[0-9]++[\s,;]++[0-9]++\s*+$|[\[(](?:[0-9]++,|\w++, ?[0-9]))"
_ANOTHER = re.compile(f"[{_ENDINGS}]*+{_OPENING}")
_END = Item(Kind.END_OF_LIST)


def find_list(line: int, text: str, hints: Hints) -> tuple[str, str] | None:
    """Cut a line where a list starts, or return None if it has no list.

    The words before a list may have brackets of their own, as in `Out[4]:`.
    """
    if not ("[" in text or "(" in text or "{" in text):
        return None
    # This is what np.where prints, once the word `array` has been removed.
    if "(([" in text and hints.form is None and re.search(r"(?<!\w)\(\(\[", text):
        cause = "a tuple of arrays may be the rows and the columns of one board"
        raise fault(line, f"{cause}; print only the columns, or say --from columns")
    end_of_cells = len(text.rstrip(_ENDINGS + "[](){}"))
    short = None
    for opening in re.finditer(_OPENING, text):
        start, inside = opening.start(), opening[1]
        if inside and not (rows := _rows_in(inside, hints)):
            continue
        if inside and (len(rows) > 1 or rows[0].width > 1):
            return text[:start], text[start:]
        # A sentence may have () or (1) in it, so a short list needs other signs.
        if text.endswith(('":[', '": [', ">["), 0, start + 1):  # After a key or a tag.
            short = start
        if opening.end() >= end_of_cells:
            goes_on = not inside and opening.end() == len(text)  # on the next line
            if goes_on or text[:start].strip()[-1:] in ("", ":", "="):
                short = start
            break
    return None if short is None else (text[:short], text[short:])


def read_list(
    first: Line, rest: Iterator[Line], before: str, hints: Hints
) -> Iterator[Placed]:
    """Yield the rows of the lists that start on a line, with the words around them."""
    data.refuse_data(first[0], before)
    brackets = _Brackets(hints)
    found = brackets.read(first, rest)
    held = list(islice(found, _MOST_HELD))
    after = brackets.after[1]
    label = before + LIST + after if after else before
    for line, item in chain(held, found):
        yield line, item._replace(label=label) if label and item is not _END else item
    if brackets.after[1] != after:
        yield brackets.after[0], Item(Kind.TEXT, brackets.after[1])


class _Brackets:
    """Follows the brackets of a list from line to line."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._rows = 0  # The rows so far.
        # For each open bracket: its line, the bracket, and the rows before it.
        self._open: list[tuple[int, str, int]] = []
        # This is the text since the last bracket, or None if that was a closing one.
        self._inside: list[str] | None = None
        self.after: Line = 0, ""  # The words after the last list, once it has ended.

    def read(self, first: Line, rest: Iterator[Line]) -> Iterator[Placed]:
        """Yield the rows, and the ends of any lists of rows, taking lines as needed."""
        length = 0  # The characters since the last closing bracket.
        for line, text in chain([first], rest):
            data.refuse_cut_short(line, text)
            check_length(length := length + len(text) + 1, line)
            for match in re.finditer(_PIECE, text):
                bracket, words = match.groups()
                if bracket in _CLOSERS:
                    self._enter(line, bracket)
                elif bracket:
                    length = 0
                    yield from self._leave(line, bracket)
                if self._inside is not None:
                    self._inside.append(intern(words))  # Equal lines share memory.
                elif not self._open and self._has_ended(line, text, match.start(2)):
                    break
                elif self._open and words.strip(_SEPARATORS):
                    raise _beside(line, words)
            if not self._open:
                # Lists side by side are one board, which goes on only after a comma.
                if self._rows > 1 and not text.rstrip().endswith(","):
                    yield line, _END
                return
        raise fault(self._open[-1][0], "a bracket is never closed; close it")

    def _has_ended(self, line: int, text: str, start: int) -> bool:
        """Say whether no other list follows. If none does, keep the words that do."""
        another = _ANOTHER.match(text, start)
        # Brackets after a list may hold a remark, and not another list.
        if another and _rows_in(another[1], self._hints):
            return False
        if (words := text[start:]).strip(_ENDINGS):
            if re.match(_SPILLED, words) or data.holds_data(words):
                raise _beside(line, words)
            self.after = line, words.rstrip()
        return True

    def _enter(self, line: int, opener: str) -> None:
        if self._inside and (words := "".join(self._inside).strip(_SEPARATORS)):
            raise _beside(line, words)
        if len(self._open) == _MAX_DEPTH:
            raise fault(line, f"brackets may nest up to {_MAX_DEPTH} deep")
        self._open.append((line, opener, self._rows))
        self._inside = []

    def _leave(self, line: int, closer: str) -> Iterable[Placed]:
        start, opener, rows_before = self._open.pop()
        if _CLOSERS[opener] != closer:
            cause = f"{closer!r} does not match the {opener!r} on line {start}"
            raise fault(line, f"{cause}; correct one of them")
        if self._inside is None:
            is_of_rows = closer == "]" or self._rows - rows_before > 1
            return [(line, _END)] if is_of_rows else []
        text, self._inside = " ".join(self._inside), None
        if not (rows := _rows_in(text, self._hints)):
            raise data.not_a_row(start, text)
        self._rows += len(rows)
        return zip(repeat(start), rows if len(rows) == 1 else [*rows, _END])


def _rows_in(text: str, hints: Hints) -> list[Item]:
    """Return the row in an innermost list, or its several rows, as in [0 1; 1 0]."""
    if not text.strip():
        return [Item(Kind.ROW, "[]", enclosed=BRACKETS)]
    read = _remembered_rows if len(text) < _SHORT_LIST else cells.rows_in
    return read(text, hints, BRACKETS)


# The same squares, and the same rows of a grid, come again and again.
_remembered_rows, _SHORT_LIST = lru_cache(maxsize=4096)(cells.rows_in), 256


def _beside(line: int, words: str) -> ValueError:
    advice = "remove it, and write one list on each line, as in [2, 4, 1, 3]"
    return fault(line, f"{excerpt(words.strip())} stands beside a list; {advice}")
