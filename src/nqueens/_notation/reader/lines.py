"""Says what one line is: blank, a divider, some rows, a FEN or text."""

import re

from nqueens._notation.reader import cells, fen
from nqueens._notation.reader.coordinates import without_numbers
from nqueens._notation.reader.data import refuse_cut_short, refuse_data
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import Item, Kind

# An optional `>`, and then an optional `1.` or `1)`. But in a row of decimals such as
# `2. 4. 1. 3.`, the first number is not a mark.
MARKS = re.compile(r"\A((?: *+>++ ?)?(?: *+\d++(?:\)|\.(?!\s++\d++\.(?!\S)))\s++)?)")
# A label ends in one of these. But a colon between two digits is part of a time.
_LABEL_END = r"[=?]|(?<![0-9]):|:(?![0-9])"


def spacing(text: str, hints: Hints) -> Item | None:
    """Return the item for a blank line or a divider, or None for any other line."""
    drawn = text.strip()
    if not drawn:
        # Several tabs are a row of blank cells.
        return Item(Kind.BLANK) if cells.delimiter_of(text) == " " else None
    if drawn.strip("-=+~:|` \t") or set(drawn) <= {*hints.legend, *"| \t"}:
        return None
    is_double = "=" in drawn or "~~" in drawn or "``" in drawn
    has_corners = "-" in drawn and drawn.count("+") > 1
    # A plain run of dashes could be a row of a grid, but |---|---| could not.
    is_in_pieces = ("--" in drawn or ":-" in drawn) and drawn.strip("-+")
    return Item(Kind.DIVIDER) if is_double or has_corners or is_in_pieces else None


def board_items(line: int, text: str, hints: Hints) -> list[Item]:
    """Return the FEN or the rows that a line holds, or none if it is text."""
    items = _unlabelled(line, text, hints)
    ways = [] if len(items) == 1 and items[0].symbols else without_numbers(text, hints)
    if numbered := next(filter(None, ways), None):
        # `4 0 1 0 0` keeps its numbers, since only the next line can say which it is.
        return [numbered._replace(numbers=items[0].numbers if len(items) == 1 else ())]
    if items:
        return items
    end = max((match.end() for match in re.finditer(_LABEL_END, text)), default=0)
    label = text[:end]
    # In `2 4 ? 3`, the question mark is a cell.
    if not any(map(str.isalpha if label.endswith("?") else str.isalnum, label)):
        return []
    items = _unlabelled(line, text[end:].lstrip(), hints)
    # `Total: 92` and `sep=,` are text.
    if not items or items[0].width == 1 or (items[0].symbols and items[0].is_blank):
        return []
    refuse_data(line, label)
    return [item._replace(label=label) for item in items]


def _unlabelled(line: int, text: str, hints: Hints) -> list[Item]:
    bare = text.strip(" ").removesuffix(".")
    if bare.startswith("`") and bare.endswith("`"):
        text = bare.strip("`")
    elif bare.startswith("**") and bare.endswith("**") and re.search("[2-9]", bare):
        text = bare.strip("*")  # Stars can be squares, but not beside such numbers.
    if position := fen.position_in(text, hints):
        return [Item(Kind.FEN, position)]
    rows = cells.rows_in(text, hints) if text else []
    if len(rows) > 1 and len(rows[0].numbers) > 1:
        refuse_cut_short(line, text)
    return rows
