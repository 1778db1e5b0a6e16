"""Finds data in a line of text, which is then refused, lest it hide a damaged board."""

import re

from nqueens._notation.reader.cells import NUMBER, whole_number
from nqueens._notation.text import excerpt, fault

_COLOUR_CODE = r"\x1b\[[0-9;]*+m"
_SEPARATOR = r"""(?:[\s,;|"'()\[\]{}]|->|→|\bnp\.int[0-9]++)+"""
# A program may print one of these where it has no number.
_PLACEHOLDER = r"(?i:-[0-9]++|nan|none|null|n/a|\?)"
_CHESS_SQUARE = r"Q?[a-z][0-9]++"
# In a search for data, these count as cells. The last is a pair such as 1-2 or 1:2.
_CELL = rf"(?:{NUMBER}|{_PLACEHOLDER}|{_CHESS_SQUARE}|[0-9]++[-:=][0-9]++)[.?!]?"
_SYMBOLS = frozenset("Qq.-_*#xX")
_CELLS_IN_A_ROW = 3  # This many cells, one after another, are data.
_BRACKETED_PAIR = r"[\[(]\s*+-?[0-9]++[,\s]++-?[0-9]++\s*+[\])]"
_KEYED_NUMBERS = r"""[0-9]["']?: [0-9]++, ["']?[0-9]++["']?: [0-9]"""
_JOINED_NUMBERS = r"[0-9]++(?:[-/][0-9]++){3,}"
_PACKED_ROW = r"(?=.*[Qq*])(?=.*[-._])[-Qq._*#xX?\ufffd]{4,}"
_FEN = r"[0-9KQRBNPkqrbnp#xX]++(?:/[0-9KQRBNPkqrbnp#xX]++){3,}.?"


def refuse_data(line: int, text: str) -> None:
    """Raise an error if some text, or a label, holds what could be part of a board."""
    if "\x1b" in text and holds_data(re.sub(_COLOUR_CODE, "", text)):
        raise fault(
            line, "the board has a terminal's colour codes in it; turn them off"
        )
    if text.lstrip().lower().startswith("letting ") and re.search(r"=|\bbe\b", text):
        advice = "put a $ before the lines above it, and leave out --from"
        raise fault(line, f"a .param file must start with this statement; {advice}")
    if holds_data(text):
        raise fault(line, why_not_a_row(text))


def _tokens(text: str) -> list[str]:
    return [token for token in re.split(_SEPARATOR, text) if token]


def holds_data(text: str) -> bool:
    """Say whether a text has anything in it that could be part of a board."""
    tokens = _tokens(text)
    is_cell = [bool(re.fullmatch(_CELL, token)) for token in tokens]
    for stop in range(_CELLS_IN_A_ROW, len(tokens) + 1):
        start = stop - _CELLS_IN_A_ROW
        symbols = set(tokens[start:stop])
        # One symbol repeated, as in * * *, is only a decoration.
        if all(is_cell[start:stop]) or (len(symbols) > 1 and symbols <= _SYMBOLS):
            return True
    if sum(is_cell) >= max(len(tokens) - 1, _CELLS_IN_A_ROW):
        return True  # It is a row with one bad cell.
    if all(is_cell) and any(re.fullmatch(_PLACEHOLDER, token) for token in tokens):
        return True
    packed = f"{_JOINED_NUMBERS}|{_PACKED_ROW}|{_FEN}"
    return any(re.fullmatch(packed, token) for token in tokens) or bool(
        re.search(f"{_BRACKETED_PAIR}|{_KEYED_NUMBERS}", text)
    )


def why_not_a_row(text: str) -> str:
    """Say why a text that holds data cannot be read, and what to do."""
    tokens, quoted = _tokens(text), excerpt(text.strip())
    others = [token for token in tokens if whole_number(token) is None]
    as_columns = "write each row's column, as in 2 4 1 3"
    for token in others:
        if re.fullmatch(_PLACEHOLDER, token):
            return not_a_number(token)
    if sum(bool(re.fullmatch(_CHESS_SQUARE, token)) for token in others) > 1:
        return f"{quoted} is in chess notation, which is not read; {as_columns}"
    is_joined = any(re.fullmatch(r"[0-9]++[-/=][-/0-9]++", token) for token in others)
    if is_joined or re.search(_KEYED_NUMBERS, text):
        return f"{quoted} has numbers that are joined or have keys; {as_columns}"
    if any(re.fullmatch(_FEN, token) for token in others):
        return f"{quoted} is a FEN with other pieces or with words; remove those"
    if "np.int" in text or "][" in text:
        return f"each cell of {quoted} has brackets of its own; print the cells plainly"
    if not others and re.search(r"(?:^|[,;|\t]) *+[,;|\t]", text.strip("| ") + ","):
        return f"{quoted} has a blank cell among its numbers; fill it in, or remove it"
    if not others:
        advice = "use one separator, with all the numbers inside any brackets"
        return f"the numbers in {quoted} are not plainly separated; {advice}"
    if len(others) == 1 and (
        others[0] in tokens[1:] or re.fullmatch(NUMBER, others[0])
    ):
        return not_a_number(others[0])
    return (
        f"{quoted} mixes a board's cells with words or unknown symbols; put the words "
        "on a line of their own or before a colon, or remove the line if it is no board"
    )


def not_a_number(cell: str) -> str:
    """Say what to do about a cell that should be a whole number."""
    advice = "correct it, or remove it"
    if re.fullmatch(_PLACEHOLDER, cell):
        advice = (
            "for a row with no queen, write 0, count from 1, and put the size above"
        )
    return f"{excerpt(cell)} is not a whole number; {advice}"
