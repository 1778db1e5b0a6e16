"""Reads the rows under a header, which says which of a table's columns hold the board.

A header names the board's columns by a series, such as q1 to q8, 0 to 7, or a to h. The
table's other columns, such as an index or remarks, are left out.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from nqueens._notation.reader import cells
from nqueens._notation.reader.data import holds_data, not_a_number, why_not_a_row
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import Item
from nqueens._notation.text import excerpt, fault

# A prefix that starts with a letter, a number and a suffix. Or else, a bare number.
_NUMBERED_NAME = r"([^\W\d][^0-9]*+|(?=[0-9]++$))([0-9]{1,9})([^0-9]*+)"
_BARE = ("", "")  # A bare number has no prefix and no suffix.
_LETTERS = ("letters",)


class Header(NamedTuple):
    """A line that has a series of names."""

    line: int
    text: str
    delimiter: str
    names: list[str]  # The names of all the table's columns.
    places: list[int]  # The indexes of those in the series.
    is_bare: bool  # Whether the series is of bare numbers, and so could be a board.

    def above(self, text: str) -> "Header":
        """Fit the header to its first row, which may have an index with no name."""
        has_an_index = len(cells.split(text, self.delimiter)) == len(self.names) + 1
        if self.delimiter == " " and self.text[0].isspace() and has_an_index:
            places = [place + 1 for place in self.places]
            return self._replace(names=["", *self.names], places=places)
        return self

    def is_surely_a_header(self, below: str, is_at_the_top: bool, hints: Hints) -> bool:
        """Say whether the names, or the line below them, prove this to be a header."""
        if not self.is_bare:
            return True
        every = cells.split(below, self.delimiter)
        if len(every) == len(self.names) and any(map(self._is_an_id, count(), every)):
            return True
        picked = [every[place] for place in self.places if place < len(every)]
        row = cells.row_of(below, picked, hints)
        if row is None or row.is_blank:
            return False
        n, counts_from_0 = len(self.places), int(self.names[self.places[0]]) == 0
        row_counts_from_1 = hints.base == 1 or (
            n in row.numbers and 0 not in row.numbers
        )
        return bool(row.symbols) or (
            is_at_the_top and counts_from_0 and row_counts_from_1
        )

    def _is_an_id(self, place: int, cell: str) -> bool:
        """Say whether a cell of a row is an id or an index, outside the series."""
        if place == 0 and not self.names[0]:
            return bool(cell)
        name = self.names[place]
        return cell.isdigit() and bool(name) and not name.isdigit()

    def row(self, line: int, text: str, hints: Hints) -> Item | None:
        """Return the board's cells in a line, or None if it is no row of this table."""
        every = cells.split(text, self.delimiter)
        # A row may lack its last remarks, or have spare separators at its end.
        if len(every) <= self.places[-1] or any(every[len(self.names) :]):
            return None
        picked = [every[place] for place in self.places]
        joined = ",".join(picked)
        row = cells.plain_row(joined, hints, enclosed=True)
        if not row or row.width != len(picked):
            row = cells.row_of(joined, picked, hints, enclosed=True)
        if row and len(picked) in (len(row.numbers), len(row.symbols)):
            # A row of blank cells that has an id or a remark is not mere padding.
            return row if any(picked) else row.with_label("".join(every))
        if self.delimiter == " " and not holds_data(joined):
            return None  # Any sentence might happen to have this many words.
        for cell in picked:
            if len(cell) > 1 and cells.whole_number(cell) is None:
                raise fault(line, not_a_number(cell))
        raise fault(line, why_not_a_row(joined))

    def has_several_cells(self, text: str) -> bool:
        """Say whether a line is divided as the table's rows are, unlike a title."""
        return self.delimiter != " " and any(cells.split(text, self.delimiter)[1:])

    def tolerates(self, rows: list[Item]) -> bool:
        """Say whether a line is padding, a divider or a packed row such as `.Q..`."""
        if len(rows) != 1 or rows[0].numbers:
            return False
        return rows[0].is_blank or rows[0].is_a_run or rows[0].width == len(self.places)

    def misfit(self, line: int) -> ValueError:
        """Make the error for a row that is not in the header's columns."""
        return fault(
            line,
            f"the row does not have the {len(self.names)} cells that the header on "
            f"line {self.line} names; correct the row, or remove the header",
        )


def header_in(line: int, text: str) -> Header | None:
    """Return the header that a line could be, or None."""
    delimiter = cells.delimiter_of(text)
    names = cells.split(text, delimiter)
    if len(names) < cells.SMALLEST_BOARD:
        return None
    # For each family of names, such as q1 to q8: their places and their numbers.
    families: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for place, name in enumerate(names):
        if parts := re.fullmatch(_NUMBERED_NAME, name):
            families[parts[1], parts[3]].append((place, int(parts[2])))
        elif len(name) == 1 and name.isascii() and name.isalpha():
            families[_LETTERS].append((place, ord(name.lower()) - ord("a")))
    headers = []
    for family, members in families.items():
        places, numbers = map(list, zip(*members, strict=True))
        if len(numbers) < cells.SMALLEST_BOARD:
            continue
        if is_a_series(numbers):
            headers.append(
                Header(line, text, delimiter, names, places, family == _BARE)
            )
        elif _is_a_broken_series(family, numbers):
            cause = (
                f"the names in the header {excerpt(text)} skip one or are out of order"
            )
            raise fault(line, f"{cause}; put the columns in order")
    if len(headers) > 1:
        raise fault(line, "the header has two series of names; keep only the columns")
    return headers[0] if headers else None


def is_a_series(numbers: Sequence[int]) -> bool:
    """Say whether there are at least four numbers, and they count up from 0 or 1."""
    if len(numbers) < cells.SMALLEST_BOARD or numbers[0] > 1 or numbers[1] > 2:
        return False
    return all(
        number == expected for expected, number in enumerate(numbers, numbers[0])
    )


def _is_a_broken_series(family: tuple[str, ...], numbers: list[int]) -> bool:
    """Tell names in the wrong order from a board, and from words of one letter."""
    if family == _LETTERS:
        return is_a_series(sorted(numbers))
    return family != _BARE and len(set(numbers)) == len(numbers)
