"""Step 1: turns the lines of the input into items.

Most lines are classified by their syntax alone. Only a list, which may span lines, and
a table's header make one line depend on another.
"""

from collections.abc import Iterator

from nqueens._notation.reader import cells, doubts, fen, lines, lists, tables
from nqueens._notation.reader.data import holds_data, refuse_data
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import (
    END_OF_INPUT,
    END_OF_LIST,
    FEN,
    TEXT,
    Item,
    Placed,
)
from nqueens._notation.text import Line, check_length, fault

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 4096, 256  # In lines, and in characters.


class Scanner:
    """Scans one input."""

    def __init__(self, numbered_lines: Iterator[Line], hints: Hints) -> None:
        self._lines, self._hints = numbered_lines, hints
        # A listing of grids has only n different lines, so each is classified once.
        self._remembered: dict[str, Item] = {}
        self._candidate: tables.Header | None = None  # It waits for the line below it.
        self._header: tables.Header | None = None  # That of the table being read.
        self._is_at_the_top = True  # Whether there has been no row yet.

    def items(self) -> Iterator[Placed]:
        """Yield every item, and then END_OF_INPUT."""
        remembered, hints, line = self._remembered, self._hints, 0
        for line, text in self._lines:
            if self._candidate or self._header:
                yield from self._below_a_header(line, text)
            elif item := remembered.get(text) or _usual_row(text, hints):
                self._is_at_the_top = self._is_at_the_top and not _is_content(item)
                yield line, item
            else:
                yield from self._classify(line, text)
        if self._candidate:
            yield from self._settle(self._candidate, below="")
        yield line, Item(END_OF_INPUT)

    def _classify(
        self, line: int, whole: str, may_be_a_header: bool = True
    ) -> Iterator[Placed]:
        """Yield the items that start on a line."""
        hints, text = self._hints, lines.without_marks(whole)
        if item := lines.spacing(text, hints):
            items = [item]
        elif found := lists.find_list(text, hints):
            label, text = found
            refuse_data(line, label)
            self._is_at_the_top = False
            yield from lists.read_list((line, text), self._lines, label, hints)
            return
        else:
            items = lines.board_items(line, text, hints)
        is_text_or_series = not items or tables.is_a_series(items[0].numbers)
        if (
            is_text_or_series
            and may_be_a_header
            and (header := tables.header_in(line, whole))
        ):
            self._candidate, self._header = header, None
            return
        if not items:
            refuse_data(line, whole)
            items = [Item(TEXT, text)]
        if _is_content(items[0]):
            self._is_at_the_top = False
        if len(items) > 1:
            items.append(Item(END_OF_LIST))
        elif not is_text_or_series and len(whole) <= _LONGEST_REMEMBERED:
            if len(self._remembered) == _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[whole] = items[0]
        for item in items:
            yield line, item

    def _below_a_header(self, line: int, text: str) -> Iterator[Placed]:
        """Yield the items of a line that follows a header, or what may be one."""
        if spacing := lines.spacing(text, self._hints):
            if self._header:
                yield line, spacing
            return
        if self._candidate:
            yield from self._settle(self._candidate, below=text)
        header = self._header
        if header is None or text == header.text:
            yield from self._classify(line, text)
            return
        text = self._whole_record(line, text)
        if row := header.row(line, text, self._hints):
            self._is_at_the_top = False
            yield line, row
            return
        if not header.tolerates(cells.rows_in(text, self._hints)):
            is_a_row = holds_data(text) or header.has_several_cells(text)
            if is_a_row and not tables.header_in(line, text):
                raise header.misfit(line)
            self._header = None  # Text, or another header, ends the table.
        yield from self._classify(line, text)

    def _whole_record(self, line: int, text: str) -> str:
        """Add more lines to a table's row, if a quoted remark has line breaks in it."""
        pieces, length, is_open = [text], len(text), text.count('"') % 2
        while is_open and (more := next(self._lines, None)):
            pieces.append(more[1])
            check_length(length := length + len(more[1]) + 1, line)
            is_open ^= more[1].count('"') % 2
        if is_open:
            raise fault(line, "a quote is never closed; close it, or remove it")
        return " ".join(pieces)

    def _settle(self, candidate: tables.Header, below: str) -> Iterator[Placed]:
        """Decide whether a series is a header, now that the line below it is known."""
        self._candidate, header = None, candidate.above(below)
        if below and header.is_surely_a_header(below, self._is_at_the_top, self._hints):
            self._header = header
            yield header.line, Item(TEXT, header.text)
            return
        has_a_row_below = below.lstrip()[:1].isdigit() or cells.rows_in(
            below, self._hints
        )
        if self._is_at_the_top and below and has_a_row_below:
            doubts.first_line(header.line, header.text, self._hints)
        yield from self._classify(header.line, header.text, may_be_a_header=False)


def _is_content(item: Item) -> bool:
    """Say whether an item is part of a board, and not a size, padding or a divider."""
    return item.width > 1 and not (item.is_blank or item.is_a_run)


def _usual_row(text: str, hints: Hints) -> Item | None:
    """Take a short cut for the usual lines of a listing: plain numbers, or a FEN."""
    if "/" in text:
        position = fen.position_in(text, hints)
        return Item(FEN, position) if position else None
    enclosed = text[:1] + text[-1:] in ("[]", "()")
    row = cells.plain_row(text[1:-1] if enclosed else text, hints, enclosed)
    return row if row and (enclosed or not tables.is_a_series(row.numbers)) else None
