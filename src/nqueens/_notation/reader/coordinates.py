"""Finds the numbers beside a grid's rows, and checks that they are in order."""

import re
from itertools import pairwise

from nqueens._notation.reader.cells import rows_in
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import SMALLEST_BOARD, Item, Kind, Placed
from nqueens._notation.text import LONG_LINE, fault

# A number at the start of a line, with one separator. A bar stays, as a border.
_NUMBER = r"[ |]*+([0-9]{1,4})(?: *+[,;\t]| *+(?=\|)| ++)"
_NUMBER_OR_LETTER = r"(?<![0-9])[0-9]{1,9}|^[a-zA-Z]$"


def without_numbers(text: str, hints: Hints) -> list[Item | None]:
    """Read a grid's row in three ways: with a number on both sides, left, or right."""
    if len(text) > LONG_LINE or hints.form not in (None, "grid"):
        return []
    left, right = re.match(_NUMBER, text), re.match(_NUMBER, text[::-1])
    start, stop = left.end() if left else 0, len(text) - (right.end() if right else 0)

    def between(start: int, stop: int) -> Item | None:
        rows = rows_in(text[start:stop], hints) if stop - start < len(text) else []
        if len(rows) != 1 or len(rows[0].symbols) < SMALLEST_BOARD:
            return None
        row = Item(Kind.ROW, text, rows[0].symbols, margin=text[:start] + text[stop:])
        return None if rows[0].is_a_run and not start else row  # `#### 1` is a title.

    is_twice = left and right and left[1] == right[1][::-1]
    both = between(start, stop) if is_twice else None
    return [both, between(start, len(text)), between(0, stop)]


def with_the_same_margins(rows: list[Placed], hints: Hints) -> list[Placed]:
    """Read `1 . . .` as a number and a row, if the other rows are numbered so."""
    is_sure = any(item.margin for _, item in rows)
    if is_sure or hints.form:  # In a form named as a grid, any digit can be a symbol.
        marked = {line: item.text for line, item in rows if not item.is_a_run}
        ways = (without_numbers(text, hints) for text in marked.values())
        for way in zip(*ways, strict=False):
            margins = {item.margin.strip() for item in way if item}
            if all(way) and (is_sure or len(margins) >= SMALLEST_BOARD):
                return list(zip(marked, way, strict=True))
    return rows


def check_order(line: int, margins: list[str], steps: tuple[int, ...]) -> None:
    """Refuse a board unless each number beside its rows goes by one of the `steps`."""
    places = [re.findall(_NUMBER_OR_LETTER, margin) for margin in margins]
    for column in zip(*filter(None, places), strict=False):
        values = [int(place) if place.isdigit() else ord(place) for place in column]
        if not any(all(b - a == step for a, b in pairwise(values)) for step in steps):
            cause = "the numbers beside this board's rows are not in order"
            raise fault(line, f"{cause}; sort the rows, or remove the numbers")
