"""Splits a text into cells, and says what kind of row they could be."""

import re
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.hints import PUNCTUATION, Hints
from nqueens._notation.reader.items import SMALLEST_BOARD, Item, Kind
from nqueens._notation.text import LONG_LINE

TOO_LARGE = 2**31 - 1  # This stands for every number from here up.
# Some countries' spreadsheets write 2.0 as 2,0.
NUMBER = r"-?[0-9]++(?:\.[0-9]*+|,0++)?(?:[eE][-+]?[0-9]++)?"
EMPTY_SYMBOLS = frozenset(".-_ ")
_FAMILIAR_SYMBOLS = EMPTY_SYMBOLS | frozenset("Qq#xX*")
_OTHER_DIGITS = frozenset("23456789")  # A matrix has none of these.
_KINDS_OF_SQUARE = 3  # A square is a queen's, or empty, or blocked.
_SYMBOL_OF = {"true": "1", "false": "0", "": " "}
_MOST_CELLS = 100_000  # Only a row of numbers may have more.
# For a small board's columns, this is faster than `int`.
_int = lru_cache(maxsize=1024)(lambda digits: min(int(digits), TOO_LARGE))
_is_a_number = re.compile(NUMBER).fullmatch


def delimiter_of(text: str) -> str:
    """Return the character that separates the cells. A space stands for any spacing."""
    unquoted = "".join(text.split('"', _MOST_CELLS)[::2])
    spacing = "\t" if unquoted.count("\t") > 1 else " "  # One tab may be an indent.
    return next(filter(unquoted.__contains__, "|;,"), spacing)


def split(text: str, delimiter: str) -> list[str]:
    """Return the cells, without their quotes or the spaces around them."""
    if delimiter in " |":
        text = text.replace("\t", " ").strip()
    if delimiter == "|" and text.startswith("|") and text.endswith("|"):
        text = text[1:-1]  # The outer bars are a border.
    if '"' not in text or text.count(delimiter) > _MOST_CELLS:
        cells = text.split(delimiter if delimiter != " " else None, _MOST_CELLS)
    else:
        import csv

        try:
            [cells] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
        except csv.Error:  # A quoted cell is too long.
            return [text]
    return list(map(str.strip, cells))


def rows_in(text: str, hints: Hints, enclosed: str = "") -> list[Item]:
    """Return the rows that a text consists of, or none if it is anything else.

    There are several if each cell is a row itself, as in `1,2; 2,4` or `.Q.. ...Q`.
    """
    if row := plain_row(text, hints, enclosed):
        return [row]
    if len(cells := _cells(text)) > _MOST_CELLS:
        return []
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


def plain_row(text: str, hints: Hints, enclosed: str = "") -> Item | None:
    """Quickly read a row of numbers that cannot be part of a matrix, or return None."""
    numbers: Sequence[int] = ()
    # A matrix's row may have its number at either end, but a pair has too few cells.
    rest = text.strip().lstrip("0123456789").lstrip("01, ")
    is_no_matrix = rest and not (rest.isdigit() and sum(map(text.count, " ,")) > 3)
    if len(text) > LONG_LINE:
        numbers = _long_row(text.rstrip(" \t,;"))
    elif is_no_matrix and hints.form != "grid":
        numbers = _plain_numbers(text, _int)
    return Item(Kind.ROW, text, "", numbers, enclosed) if numbers else None


def _plain_numbers(text: str, convert: Callable[[str], int]) -> list[int]:
    """Return the numbers if the text is just digits between commas or spaces."""
    if not text.isascii() or text.encode().translate(None, b"0123456789, "):
        return []
    try:
        return list(map(convert, text.split("," if "," in text else None)))
    except ValueError:
        return []


def _long_row(text: str) -> Sequence[int]:
    """Convert a line in slices, since ten million strings at once would take 700 MB."""
    numbers, start, delimiter = array("i"), 0, delimiter_of(text[:LONG_LINE])
    while start < len(text):
        stop = text.find(delimiter, start + LONG_LINE)
        piece = text[start : stop if stop > 0 else None]
        more = _plain_numbers(piece, int) or _numbers(split(piece, delimiter))
        if not more or max(more) > TOO_LARGE:
            return ()
        numbers.fromlist(more)
        start += len(piece) + 1
    return numbers if len(numbers) > MAX_PICTURE else ()  # Fewer may be a grid's row.


def row_of(text: str, cells: list[str], hints: Hints, ends: str = "") -> Item | None:
    """Return the row that these cells make, if any. `ends` says what encloses them."""
    filled = list(filter(None, cells))
    n = len(filled)
    if n > 2 and all(len(cell) == n and not cell.strip("01") for cell in filled):
        return None  # Each cell, such as 0100, is a whole row of a matrix.
    # Blank cells may follow the numbers, but not stand among them.
    numbers = _numbers(cells[:n])
    if numbers and hints.form not in (None, "grid"):
        symbols = ""
    elif n == 1 and _could_be_packed(filled[0]):
        symbols = filled[0] if _is_drawn(filled[0], hints, packed=True) else ""
    else:
        symbols = _symbols(cells, hints)
    return Item(Kind.ROW, text, symbols, numbers, ends) if symbols or numbers else None


def whole_number(cell: str) -> int | None:
    """Return the value of a cell such as 2, 2.0 or 2e+00, or None for any other."""
    if not (cell.isascii() and cell.isdigit()) and not _is_a_number(cell):
        return None
    value = max(-TOO_LARGE, min(float(cell.replace(",", ".")), TOO_LARGE))
    return int(value) if value == int(value) else None


def _numbers(cells: list[str]) -> list[int]:
    numbers = []
    for cell in cells:
        if (number := whole_number(cell)) is None:
            return []
        numbers.append(number)
    return numbers


def _could_be_packed(cell: str) -> bool:
    """Say whether a cell could be a whole row, with nothing between its squares."""
    is_one_symbol = len(cell) == 1 or cell.lower() in _SYMBOL_OF
    is_a_decimal = not cell.isdigit() and _is_a_number(cell)
    return not (is_one_symbol or is_a_decimal) and PUNCTUATION.isdisjoint(cell)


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
    value = whole_number(cell)
    return str(value) if value in range(10) else _SYMBOL_OF.get(cell.lower(), "")


def _is_drawn(symbols: str, hints: Hints, packed: bool) -> bool:
    """Tell a row of a grid from a word, or from a title that is spaced out."""
    used = set(symbols)
    if any(map(used.issubset, (_FAMILIAR_SYMBOLS, "01 ", hints.legend + " "))):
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
