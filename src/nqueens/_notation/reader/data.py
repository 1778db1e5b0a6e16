"""Finds data in a line of text, which is then refused, lest it hide a damaged board."""

import re
from functools import lru_cache

from nqueens._notation.reader.cells import NUMBER, whole_number
from nqueens._notation.text import excerpt, fault, shape_of, unreadable

FOR_NO_QUEEN = "for a row with no queen, write 0, count from 1, and put the size above"
_LONGEST_TEXT = 1_000_000  # In characters. A search for data needs 30 bytes for each.
_SEPARATOR = r"""->|[\s,;|"'()\[\]{}<>→]++"""
# A program may print one of these where it has no number.
_PLACEHOLDER = r"(?i:nan|none|null|n/a|\?)"
_CHESS_SQUARE = r"Q?[a-z][0-9]++"
# In a search for data, these count as cells. The last is a pair such as 1-2 or 1:2.
_CELL = rf"(?:{NUMBER}|{_PLACEHOLDER}|{_CHESS_SQUARE}|[0-9]++[-:=][0-9]++)[.?!]?"
_SYMBOLS = frozenset("Qq.-_*#xX")
_CELLS_IN_A_ROW = 3  # This many cells, one after another, are data.
_BRACKETED_PAIR = r"[\[(]\s*+-?[0-9]++[,\s]++-?[0-9]++\s*+[\])]"
_KEYED_NUMBERS = r"""[0-9]["']?: [0-9]++, ["']?[0-9]++["']?: [0-9]"""
_JOINED_NUMBERS = r"[0-9]++(?:[-/][0-9]++){3}[-/0-9]*+"
_PACKED_ROW = r"(?=.*[Qq*])(?=.*[-._])[-Qq._*#xX?\ufffd]{4,}"
_FEN = r"[0-9KQRBNPkqrbnp#xX]++(?:/[0-9KQRBNPkqrbnp#xX]++){3}\S*+"
# Two or three dots follow a number or a list, and are not the start of a grid's row.
_CUT_SHORT = r"[0-9\])}][\s,;|\[(]*+\.\.\.?+(?![^\s,;|\])}<])"


def refuse_data(line: int, text: str) -> None:
    """Raise an error if some text, or a label, holds what could be part of a board."""
    if text.lstrip().lower().startswith("letting ") and re.search(r"=|\bbe\b", text):
        advice = "put a $ before the lines above it, and leave out --from"
        raise fault(line, f"a .param file must start with this statement; {advice}")
    if holds_data(shape_of(text)):
        raise not_a_row(line, text)


def refuse_cut_short(line: int, text: str) -> None:
    """Raise an error if dots stand for some of a list, as in `[2, 4, 1, 3|...]`."""
    if ".." in text and re.search(_CUT_SHORT, text):
        raise fault(line, "the list is cut short by dots; print all of it")


def _tokens(text: str) -> list[str]:
    return [token for token in re.split(_SEPARATOR, text[:_LONGEST_TEXT]) if token]


@lru_cache(maxsize=16)
def holds_data(text: str) -> bool:
    """Say whether a text has anything in it that could be part of a board."""
    if len(text := text.strip()) > _LONGEST_TEXT:
        return True
    tokens = _tokens(text)
    is_cell = [bool(re.fullmatch(_CELL, token)) for token in tokens]
    for start, stop in enumerate(range(_CELLS_IN_A_ROW, len(tokens) + 1)):
        symbols = set(tokens[start:stop])
        # One symbol repeated, as in * * *, is only a decoration.
        if all(is_cell[start:stop]) or (len(symbols) > 1 and symbols <= _SYMBOLS):
            return True
    if sum(is_cell) >= max(len(tokens) - 1, _CELLS_IN_A_ROW):
        return True  # It is a row with one bad cell.
    if all(is_cell) and any(re.fullmatch(_PLACEHOLDER, token) for token in tokens):
        return True
    packed = f"{_JOINED_NUMBERS}|{_PACKED_ROW}|{_FEN}"
    is_packed = any(re.fullmatch(packed, token) for token in tokens)
    return is_packed or bool(re.search(f"{_BRACKETED_PAIR}|{_KEYED_NUMBERS}", text))


def not_a_row(line: int, text: str) -> ValueError:
    """Make the error for a text that holds data, but cannot be read."""
    refuse_cut_short(line, text)
    tokens, quoted = _tokens(text), excerpt(text.strip())
    others = [token for token in tokens if whole_number(token) is None]
    if not others and re.search(r"(?:^|[,;|\t]) *+[,;|\t]", text.strip("| ") + ","):
        return fault(line, f"{quoted} has a blank cell; fill it in, or remove it")
    holes = [token for token in others if re.fullmatch(_PLACEHOLDER, token)]
    if holes or len(others) == 1 < len(tokens):
        cause = f"{excerpt((holes or others)[0])} is not a whole number"
        return fault(line, f"{cause}; {FOR_NO_QUEEN if holes else 'correct it'}")
    return unreadable(line, quoted)
