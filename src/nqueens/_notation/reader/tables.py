"""Reads the rows under a header, which says which of a table's columns hold the board.

A header names the board's columns by a series, such as q1 to q8, 0 to 7, or a to h. The
table's other columns, such as an index or remarks, are left out.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from nqueens._notation.reader import cells, coordinates
from nqueens._notation.reader.data import holds_data, not_a_row
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import HEADER, SMALLEST_BOARD, Item, is_a_series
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
    family: tuple[str, ...]  # What they share. If they are _BARE, this may be a board.

    def above(self, text: str) -> "Header":
        """Fit the header to its first row, which may have an index with no name."""
        has_an_index = len(cells.split(text, self.delimiter)) == len(self.names) + 1
        if self.delimiter == " " and self.text[0].isspace() and has_an_index:
            places = [place + 1 for place in self.places]
            return self._replace(names=["", *self.names], places=places)
        return self

    def is_surely_one(self, below: str, is_at_the_top: bool, hints: Hints) -> bool:
        """Say whether the names, or the line below them, prove this to be a header."""
        if self.family != _BARE or self._is_above_coordinates(below, hints):
            return True
        every = cells.split(below, self.delimiter)
        if len(every) == len(self.names):
            # An index has no name, and an id is a number whose name is not one.
            named = zip(self.names, every, strict=True)
            ids = [cell for name, cell in named if name and not name.isdigit()]
            if (every[0] and not self.names[0]) or any(map(str.isdigit, ids)):
                return True
        picked = [every[place] for place in self.places if place < len(every)]
        row = cells.row_of(below, picked, hints)
        if row is None or row.is_blank:
            return False
        n, counts_from_0 = len(self.places), int(self.names[self.places[0]]) == 0
        is_from_1 = hints.base == 1 or (n in row.numbers and 0 not in row.numbers)
        return bool(row.symbols) or (is_at_the_top and counts_from_0 and is_from_1)

    def _is_above_coordinates(self, text: str, hints: Hints) -> bool:
        """Say whether a line is a grid's row with its number, and as wide as this."""
        rows = coordinates.without_numbers(text, hints)
        return any(row and len(row.symbols) == len(self.places) for row in rows)

    def row(self, line: int, text: str, hints: Hints) -> Item | None:
        """Return the board's cells in a line, or None if it is no row of this table."""
        every = cells.split(text, self.delimiter)
        # A row may lack its last remarks, or have spare separators at its end.
        if len(every) <= self.places[-1] or any(every[len(self.names) :]):
            return None
        picked = [every[place] for place in self.places]
        joined = ",".join(picked)
        row = cells.plain_row(joined, hints, HEADER)
        if not row or row.width != len(picked):
            row = cells.row_of(joined, picked, hints, HEADER)
        if row and (len(picked) in (row.width, len(row.symbols)) or hints.grades):
            others = every[: self.places[0]] + every[self.places[-1] + 1 :]
            return row._replace(margin=" ".join(others).strip()) if row.symbols else row
        if self.delimiter == " " and not holds_data(joined):
            return None  # Any sentence might happen to have this many words.
        raise not_a_row(line, joined)

    def tolerates(self, text: str, hints: Hints) -> bool:
        """Say whether a line is padding, a row such as `4 .Q..`, or a wrong board."""
        n, rows = len(self.places), cells.rows_in(text, hints)
        if len(rows) == 1 and rows[0].numbers and hints.grades and len(self.names) == n:
            return True
        fits = (r.is_blank or r.is_a_run or r.width == n for r in rows if not r.numbers)
        return any(fits) or self._is_above_coordinates(text, hints)

    def refuse_misfit(self, line: int, text: str) -> None:
        """Refuse a line that is no title or header, and yet is not in these columns."""
        has_cells = self.delimiter != " " and any(cells.split(text, self.delimiter)[1:])
        if (has_cells or holds_data(text)) and not header_in(line, text):
            cause = f"the row does not have the {len(self.names)} cells that the header"
            raise fault(line, f"{cause} on line {self.line} names; correct one of them")


def header_in(line: int, text: str) -> Header | None:
    """Return the header that a line could be, or None."""
    delimiter = cells.delimiter_of(text)
    names = cells.split(text, delimiter)
    if len(names) < SMALLEST_BOARD:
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
        # Shuffled bare numbers are a board, and scattered letters are just words.
        are_names = family != _BARE and SMALLEST_BOARD <= len({*numbers}) == len(places)
        if is_a_series(numbers):
            headers.append(Header(line, text, delimiter, names, places, family))
        elif is_a_series(sorted(numbers)) if family == _LETTERS else are_names:
            cause = f"the names in {excerpt(text)} skip one or are out of order"
            raise fault(line, f"{cause}; put the header's columns in order")
    if len(headers) > 1:
        raise fault(line, "the header has two series of names; keep only the columns")
    return headers[0] if headers else None
