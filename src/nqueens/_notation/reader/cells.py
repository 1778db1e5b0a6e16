"""From some text to its cells, and what they could be taken for."""

import csv
import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from nqueens._base.limits import MAX_BOARD

PUNCTUATION = " \t\n,;|\"'[](){}"
SYMBOLS = "Qq.-_*#xX"  # those that a grid may use with no legend
BLANK = " "  # the symbol for a blank cell

_PADDING = " \t\n,;\"'"
_SPACED = str.maketrans(dict.fromkeys(_PADDING, " "))
_PLAIN_NUMBERS = re.compile(
    r"""[0-9 \n]*|[0-9 \n\t"',]*|[0-9 \n\t"';]*|[0-9 \n\t"']*"""
)
_GAPS = {mark: re.compile(f"""{mark}[\\s"']*{mark}""") for mark in ",;\t"}
_PLAIN_SYMBOLS = re.compile(r"[-.*#QqXx_]+|(?:[-.*#QqXx_] ){1,99}[-.*#QqXx_] ?")
_PLAIN_FEN = re.compile("[0-9Q]*/[0-9Q/]*")
_PAST_ONE = re.compile("[2-9]")
_WHOLE = re.compile(r"\+?[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,3})?")
_FEN_FIELDS = re.compile(r"\s[wb]\s+[-KQkq]{1,4}\s+(?:-|[a-h][1-8])(?:\s+\d+\s+\d+)?")
_TRUTH = {"True": "1", "TRUE": "1", "true": "1"} | dict.fromkeys(
    ["False", "FALSE", "false"], "0"
)
_SLICE = 1 << 16  # characters split at a time, to keep few small strings alive


class Scrap(NamedTuple):
    """A line, or the text in a pair of brackets. It may be a row or a whole board."""

    line: int
    text: str
    numbers: Sequence[int] | None = None  # if each cell is one, but for blank margins
    symbols: str | None = None  # if each cell is one character, or blank
    fen: bool = False
    brackets: int = 0  # a serial number for the pair that it stands in, if any
    outer: int = 0  # and for the pair around that


def split(
    text: str, line: int, legend: str, brackets: int = 0, outer: int = 0
) -> list[Scrap]:
    """Return a text's scrap, or several if each cell is a whole row or board."""
    if not legend:  # what programs print takes these short cuts
        if (numbers := _plain_numbers(text, line)) is not None:
            return [Scrap(line, text, numbers, None, False, brackets, outer)]
        if _PLAIN_SYMBOLS.fullmatch(text):
            symbols = text.replace(" ", "")
            return [Scrap(line, text, None, symbols, False, brackets, outer)]
        if _PLAIN_FEN.fullmatch(text):
            return [Scrap(line, text, None, None, True, brackets, outer)]

    bare, fields = _FEN_FIELDS.subn("", text)
    cells = cells_of(bare)
    filled = [cell for cell in cells if cell]
    words = " ".join(filled).split()
    if words and all(fields or is_fen(word) for word in words):
        parts = words
    elif len(cells) > 1 and all(len(cell) < 2 for cell in cells):
        parts = []
    elif len(words) > 1 and all(len(word) == len(words) for word in words):
        parts = words if _are_drawn(words, legend) else []  # a grid on one line
    else:
        parts = []
    quoted = '"' in bare or "'" in bare
    if not parts and len(filled) > 1 and _are_rows(filled, legend, quoted):
        parts = filled
    if not parts:
        scrap = _scrap(cells, line)
        return [scrap._replace(text=text, brackets=brackets, outer=outer)]

    found, at = [], 0
    for part in parts:
        start = max(text.find(part, at), at)
        line, at = line + text.count("\n", at, start), start
        scrap = Scrap(line, part, fen=True)
        if not (fields or is_fen(part)):
            scrap = _scrap(cells_of(part), line)._replace(text=part)
        found.append(scrap._replace(brackets=brackets or -1, outer=brackets or outer))
    return found


def cells_of(text: str) -> list[str]:
    """Cut a text at the separator that it uses, keeping the blank cells."""
    text = re.sub(r"([,;|])\t+", r"\1 ", text).replace("'", '"').replace("\n", " ")
    if (barred := text.strip()).startswith("|") and barred.endswith("|"):
        text = barred[1:-1]
    # One that only pads the ends is second best: "2 4 1 3,," has one cell that counts.
    inner = text.strip(_PADDING)
    used = [mark for mark in "|;\t," if mark in inner]
    used += [mark for mark in "|;,\t" if mark in text]
    separator = used[0] if used else ","
    limit = csv.field_size_limit()
    try:
        csv.field_size_limit(max(limit, len(text)))
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    finally:
        csv.field_size_limit(limit)
    cells[-1:] = [cell.rstrip(_PADDING) for cell in cells[-1:]]
    return [cell.strip(' \t"') for cell in cells]


def whole_number(word: str) -> int | None:
    """Read 2, 2.0, 2,0 or 2e+00. Anything too large for a board gives 10**9."""
    if not _WHOLE.fullmatch(word := _TRUTH.get(word, word)):
        return None
    if word.isdecimal() and len(word) < 10:
        return int(word)
    from decimal import Decimal

    value = Decimal(word.replace(",", "."))
    if value != value.to_integral_value():
        return None
    return int(min(value, Decimal(10**9)))


def is_fen(word: str) -> bool:
    """Say whether a word looks like a FEN, even with a slip in it."""
    return "/" in word and sum(map(word.count, "0123456789Qq/#Xx.")) >= 0.7 * len(word)


def _plain_numbers(text: str, line: int) -> "array[int] | None":
    """Read digits with one kind of separator, quickly: they may be 80 MB."""
    if not (_PLAIN_NUMBERS.fullmatch(text) and _PAST_ONE.search(text)):
        return None
    inner = text.strip(_PADDING)
    separator = "," if "," in inner else ";" if ";" in inner else "\t"
    separators = inner.count(separator)
    if separators and _GAPS[separator].search(inner):
        return None
    spaced, numbers, start = inner.translate(_SPACED), array("i"), 0
    while start < len(spaced):
        stop = spaced.find(" ", start + _SLICE) % (len(spaced) + 1)
        try:
            numbers.extend(map(int, spaced[start:stop].split()))
        except (OverflowError, ValueError):
            raise ValueError(
                f"line {line}: a number is too large for any board"
            ) from None
        check_size(len(numbers) - 1, line)
        start = stop
    return numbers if separators in (0, len(numbers) - 1) else None


def check_size(n: int, line: int) -> None:
    """Refuse a board that is past the limit."""
    if n > MAX_BOARD:
        raise ValueError(f"line {line}: a board may have up to {MAX_BOARD:,} rows")


def _scrap(cells: list[str], line: int) -> Scrap:
    filled = [index for index, cell in enumerate(cells) if cell]
    inner = cells[filled[0] : filled[-1] + 1] if filled else []
    words = " ".join(inner).split()
    values = [whole_number(word) for word in words]
    numbers = [value for value in values if value is not None]
    is_blank_row = not words and len(cells) > 1
    numeric = len(numbers) == len(words) and all(inner) and not is_blank_row

    symbols: str | None = None
    if len(cells) > 1 and all(len(cell) < 2 for cell in cells):
        # Where empty squares are drawn, blank cells can only be a sheet's margin.
        drawn = all(inner) and not set(inner).isdisjoint(".-_0")
        symbols = "".join([cell or BLANK for cell in (inner if drawn else cells)])
    elif numeric and len(words) > 1:
        symbols = "".join(map(str, numbers)) if max(numbers) < 10 else None
    elif len(words) == 1 or set(map(len, words)) <= {1} or _are_drawn(words, ""):
        symbols = "".join(words) if all(inner) else None
    return Scrap(line, "", numbers if numeric else None, symbols)


def _are_drawn(words: list[str], legend: str) -> bool:
    """Say whether some words are a grid's symbols, and not numbers or a title."""
    symbols = set("".join(words))
    if legend or symbols <= set(SYMBOLS):
        return symbols <= set(legend or SYMBOLS)
    if symbols & set("0123456789"):
        has_leading_zero = any(word[0] == "0" for word in words if word[1:])
        return symbols <= {"0", "1"} and has_leading_zero
    return len(symbols) == 2


def _are_rows(cells: list[str], legend: str, quoted: bool) -> bool:
    """Tell ["2 4 1 3", "3 1 4 2"] and [".Q..", "...Q"] from the cells of one row."""
    are_whole = all(whole_number(cell) is not None for cell in cells)
    if are_whole and not _are_drawn(cells, legend):
        return False  # 2,0 is a decimal, but 2,4 is not whole, and so is a pair
    rows = [re.split(r"[\s,]+", cell) for cell in cells]
    words = [word for row in rows for word in row]
    if min(map(len, cells)) > 1 and _are_drawn(words, legend):
        return True
    values = [whole_number(word) for word in words]
    numbers = [value for value in values if value is not None]
    if len(numbers) < len(values) or min(map(len, rows)) < 2:
        return False
    could_be_one_board = max(numbers) >= len(numbers) - 1
    return not could_be_one_board and (quoted or len(set(map(len, rows))) == 1)
