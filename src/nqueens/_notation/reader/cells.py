"""Splits a text into cells, and says what kind of row they could be."""

import re
from array import array
from collections.abc import Sequence

from nqueens._notation.reader.hints import PUNCTUATION, Hints
from nqueens._notation.reader.items import ROW, Item

SMALLEST_BOARD = 4  # Above 1 x 1, no smaller board has a solution.
TOO_LARGE = 2**31 - 1  # This stands for every number from here up.
# Some countries' spreadsheets write 2.0 as 2,0.
NUMBER = r"-?[0-9]++(?:\.[0-9]*+|,0++)?(?:[eE][-+]?[0-9]++)?"
EMPTY_SYMBOLS = frozenset(".-_ ")
_FAMILIAR_SYMBOLS = EMPTY_SYMBOLS | frozenset("Qq#xX*")
_ZEROS_AND_ONES, _OTHER_DIGITS = frozenset("01 "), frozenset("23456789")
_KINDS_OF_SQUARE = 3  # A square is a queen's, or empty, or blocked.
_BOOLEANS = {"true": "1", "false": "0"}
_LONG_LINE = 2**20  # In characters. A longer line is not split all at once.


class _Numbers(dict[str, int]):
    """Converts text to an int. For a small board's columns it is faster than `int`."""

    __missing__ = staticmethod(int)


_int = _Numbers({str(number): number for number in range(100)}).__getitem__


def delimiter_of(text: str) -> str:
    """Return the character that separates the cells. A space stands for any spacing."""
    unquoted = "".join(text.split('"')[::2])
    for delimiter in "|;,":
        if delimiter in unquoted:
            return delimiter
    return "\t" if unquoted.count("\t") > 1 else " "  # One tab may just be an indent.


def split(text: str, delimiter: str) -> list[str]:
    """Return the cells, without their quotes or the spaces around them."""
    if delimiter in " |":
        text = text.replace("\t", " ").strip()
    if delimiter == "|" and text.startswith("|") and text.endswith("|"):
        text = text[1:-1]  # The outer bars are a border.
    if '"' not in text:
        cells = text.split() if delimiter == " " else text.split(delimiter)
    else:
        import csv

        try:
            [cells] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
        except csv.Error:  # A quoted cell is too long.
            return [text]
    return list(map(str.strip, cells))


def rows_in(text: str, hints: Hints, enclosed: bool = False) -> list[Item]:
    """Return the rows that a text consists of, or none if it is anything else.

    There are several if each cell is a row itself, as in `1,2; 2,4` or `.Q.. ...Q`.
    """
    if row := plain_row(text, hints, enclosed):
        return [row]
    cells = _cells(text)
    if row := row_of(text, cells, hints, enclosed):
        return [row]
    rows = []
    for cell in filter(None, cells):
        if not (row := row_of(cell, _cells(cell), hints, enclosed)):
            return []
        rows.append(row)
    # Only a size, in first place, may be a single cell. But 0100 among four is a row.
    others = rows[1:] if rows and len(rows[0].numbers) == 1 else rows
    is_wide = [row.width > 1 or len(row.symbols) == len(rows) for row in others]
    return rows if all(is_wide) else []


def _cells(text: str) -> list[str]:
    if text.isascii() and PUNCTUATION.isdisjoint(text):
        return [text]
    text = text.replace("'", '"')
    if text.startswith("\t") and not _OTHER_DIGITS.isdisjoint(text):
        text = text.lstrip()  # This is no row of a grid, so the tabs are an indent.
    return split(text, delimiter_of(text))


def plain_row(text: str, hints: Hints, enclosed: bool = False) -> Item | None:
    """Quickly read the usual row, of digits between commas or spaces.

    Return None for any other text, and for digits that could be a row of a matrix.
    """
    if not text.isascii() or text.encode().translate(None, b"0123456789, "):
        return None
    if hints.form == "grid" or not text.lstrip("01, "):
        return None
    delimiter = "," if "," in text else None
    try:
        if len(text) > _LONG_LINE:
            numbers = _long_row(text, delimiter)
        else:
            numbers = array("i", list(map(_int, text.split(delimiter))))
    except (ValueError, OverflowError):
        return None
    return Item(ROW, text, "", numbers, "", enclosed)


def _long_row(text: str, delimiter: str | None) -> "array[int]":
    """Convert a line in slices, since ten million strings at once would take 700 MB."""
    numbers, start = array("i"), 0
    while (stop := text.find(delimiter or " ", start + _LONG_LINE)) > 0:
        numbers.fromlist(list(map(int, text[start:stop].split(delimiter))))
        start = stop + 1
    numbers.fromlist(list(map(int, text[start:].split(delimiter))))
    return numbers


def row_of(
    text: str, cells: list[str], hints: Hints, enclosed: bool = False
) -> Item | None:
    """Return the row that these cells make, or None if they make none."""
    filled = list(filter(None, cells))
    if len(filled) > 2 and all(_is_matrix_row(cell, len(filled)) for cell in filled):
        return None
    # Blank cells may follow the numbers, but not stand among them.
    numbers = _numbers(cells[: len(filled)])
    if numbers and hints.form not in (None, "grid"):
        symbols = ""
    elif len(filled) == 1 and _could_be_packed(filled[0]):
        symbols = filled[0] if _is_drawn(filled[0], hints, packed=True) else ""
    else:
        symbols = _symbols(cells, hints)
    return (
        Item(ROW, text, symbols, numbers, "", enclosed) if symbols or numbers else None
    )


def whole_number(cell: str) -> int | None:
    """Return the value of a cell such as 2, 2.0 or 2e+00, or None for any other."""
    if (cell.isascii() and cell.isdigit()) or _is_a_number(cell):
        value = min(float(cell.replace(",", ".")), float(TOO_LARGE))
        if value >= 0 and value.is_integer():
            return int(value)
    return None


def _is_a_number(cell: str) -> bool:
    return cell.removeprefix("-")[:1].isdigit() and bool(re.fullmatch(NUMBER, cell))


def _numbers(cells: list[str]) -> Sequence[int]:
    numbers = array("i")
    for cell in cells:
        if (number := whole_number(cell)) is None:
            return ()
        numbers.append(number)
    return numbers


def _is_matrix_row(cell: str, n: int) -> bool:
    """Say whether a cell, such as 0100, is a whole row of an n x n matrix."""
    return len(cell) == n and not cell.strip("01")


def _could_be_packed(cell: str) -> bool:
    """Say whether a cell could be a whole row, with nothing between its squares."""
    if len(cell) == 1 or cell.lower() in _BOOLEANS or not PUNCTUATION.isdisjoint(cell):
        return False
    return cell.isdigit() or not _is_a_number(cell)


def _symbols(cells: list[str], hints: Hints) -> str:
    """Return a character for each cell, or "" if the cells are no row of a grid."""
    symbols = "".join([cell if len(cell) == 1 else _symbol(cell) for cell in cells])
    if len(symbols) != len(cells) or not _is_drawn(symbols, hints, packed=False):
        return ""
    # If the empty squares are drawn, a blank cell at either end is a spare separator.
    drawn = symbols.strip()
    empty_symbols = ".-_0" + hints.legend[1] if hints.legend else ".-_0"
    # A row of a board to check has one queen, so several marks must include empty ones.
    has_many_marks = len(drawn) >= SMALLEST_BOARD and not hints.puzzle
    draws_empty_squares = has_many_marks or any(map(drawn.__contains__, empty_symbols))
    return drawn if draws_empty_squares and " " not in drawn else symbols


def _symbol(cell: str) -> str:
    """Return the symbol for a blank cell, a Boolean or a number such as 1.0."""
    if not cell:
        return " "
    value = whole_number(cell)
    return str(value) if value in range(10) else _BOOLEANS.get(cell.lower(), "")


def _is_drawn(symbols: str, hints: Hints, packed: bool) -> bool:
    """Tell a row of a grid from a word, or from a title that is spaced out."""
    used = set(symbols)
    if (
        used <= _FAMILIAR_SYMBOLS
        or used <= _ZEROS_AND_ONES
        or used <= {" ", *hints.legend}
    ):
        return True
    # U+FFFD stands for bytes that were not valid in the text's encoding.
    if len(symbols) < SMALLEST_BOARD or "\ufffd" in used or not symbols.isprintable():
        return False
    if hints.form != "grid" and not _OTHER_DIGITS.isdisjoint(used):
        return False
    if packed:
        # A row is mostly empty squares, but the letters of "noon" are equally common.
        is_a_tie = 2 * symbols.count(symbols[0]) == len(symbols)
        return len(used) <= 2 and not is_a_tie
    marks = used - {" "}
    return len(marks) <= _KINDS_OF_SQUARE and PUNCTUATION.isdisjoint(marks)
