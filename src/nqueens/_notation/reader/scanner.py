"""Step 1: turns the lines of the input into items.

Most lines are classified by their syntax alone. Only a list, which may span lines, and
a table's header make one line depend on another.
"""

import re
from collections.abc import Iterator
from io import StringIO

from nqueens._notation.reader import cells, doubts, fen, lines, lists, tables
from nqueens._notation.reader.data import refuse_data
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import BRACKETS, Item, Kind, Placed, is_a_series
from nqueens._notation.reader.surroundings import Surroundings
from nqueens._notation.text import PROMPT, Line, check_length, fault

_MOST_REMEMBERED = 2**18  # Roughly, in characters.


class Scanner:
    """Scans one input."""

    def __init__(self, rest: Iterator[Line], around: Surroundings) -> None:
        self._lines, self._around, self._hints = rest, around, around.hints
        # A listing of grids has only n different lines, so each is classified once.
        self._remembered: dict[str, Item] = {}
        self._candidate: tables.Header | None = None  # It waits for the line below it.
        self._header: tables.Header | None = None  # That of the table being read.

    def items(self) -> Iterator[Placed]:
        """Yield every item, and then END_OF_INPUT."""
        remembered, hints, line = self._remembered, self._hints, 0
        for line, text in self._lines:
            if self._candidate or self._header:
                yield from self._below_a_header(line, text)
            elif item := remembered.get(text) or _usual_row(text, hints):
                yield line, item
            else:
                yield from self._classify(line, text, settled=False)
        if self._candidate:
            yield from self._settle(self._candidate, below="")
        yield line, Item(Kind.END_OF_INPUT)

    def _classify(self, line: int, whole: str, settled: bool) -> Iterator[Placed]:
        """Yield the items that start on a line. If it is settled, it is no header."""
        hints = self._hints
        _, marks, text = lines.MARKS.split(whole.removeprefix(PROMPT))
        if item := lines.spacing(text, hints):
            items = [item]
        elif found := lists.find_list(line, text, hints):
            before, text = marks + found[0], found[1]
            yield from lists.read_list((line, text), self._lines, before, hints)
            return
        else:
            items = lines.board_items(line, text, hints)
        is_in_doubt = not items or is_a_series(items[0].numbers)
        if is_in_doubt and not settled and (header := tables.header_in(line, whole)):
            self._candidate, self._header = header, None
            return
        if not items:
            refuse_data(line, whole)
            items = [Item(Kind.TEXT, text)]
        elif len(items) > 1:
            items.append(Item(Kind.END_OF_LIST))
        elif marks:
            items = [items[0]._replace(margin=marks + items[0].margin)]
        elif not is_in_doubt and len(whole) * len(self._remembered) < _MOST_REMEMBERED:
            self._remembered[whole] = items[0]
        yield from ((line, item) for item in items)

    def _below_a_header(self, line: int, text: str) -> Iterator[Placed]:
        """Yield the items of a line that follows a header, or what may be one."""
        if spacing := lines.spacing(text, self._hints):
            if self._header:
                yield line, spacing
            return
        if self._candidate:
            yield from self._settle(self._candidate, below=text)
        if (header := self._header) and text != header.text:
            text = self._whole_record(line, text)
            if row := header.row(line, text, self._hints):
                yield line, row
                return
            if not header.tolerates(text, self._hints):
                header.refuse_misfit(line, text)
                self._header = None  # Text, or another header, ends the table.
        yield from self._classify(line, text, settled=False)

    def _whole_record(self, line: int, text: str) -> str:
        """Add more lines to a table's row, if a quoted remark has line breaks in it."""
        record, is_open = StringIO(), text.count('"') % 2
        while is_open and (more := next(self._lines, None)):
            record.write(" " + more[1])
            check_length(len(text) + record.tell(), line)
            is_open ^= more[1].count('"') % 2
        if is_open:
            raise fault(line, "a quote is never closed; close it, or remove it")
        return text + record.getvalue()

    def _settle(self, candidate: tables.Header, below: str) -> Iterator[Placed]:
        """Decide whether a series is a header, now that the line below it is known."""
        self._candidate, header = None, candidate.above(below)
        is_at_the_top = self._around.last_form is None
        if below and header.is_surely_one(below, is_at_the_top, self._hints):
            self._header = header
            yield header.line, Item(Kind.TEXT, header.text)
            return
        if is_at_the_top and re.match(r" *+[0-9]++ ++[^0-9]", below):  # As in `0  Q`.
            doubts.header(header.line, header.text, self._hints)
        yield from self._classify(header.line, header.text, settled=True)


def _usual_row(text: str, hints: Hints) -> Item | None:
    """Take a short cut for the usual lines of a listing: plain numbers, or a FEN."""
    if "/" in text:
        position = fen.position_in(text, hints)
        return Item(Kind.FEN, position) if position else None
    enclosed = BRACKETS if text and text[0] + text[-1] in ("[]", "()") else ""
    row = cells.plain_row(text[1:-1] if enclosed else text, hints, enclosed)
    return row if row and (enclosed or not is_a_series(row.numbers)) else None
