"""The form of chess programs: rows such as 1Q2, where a number is empty squares."""

import re
from functools import lru_cache

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_size

_TOKEN = re.compile(r"([0-9]{1,4})(?![0-9])|.", re.DOTALL)
_SQUARES = {"Q": "Q", "q": "Q", "#": "#", "X": "#", "x": "#", ".": "."}


def read_fen(source: Source) -> Reading:
    """Read one position."""
    if (phrase := source.take()).kind == "fault":
        raise phrase.blame("fen")
    line, written = phrase.line, phrase.text.strip(' \t",;').split("/")
    check_size(n := len(written), line, MAX_PICTURE)
    rows: list[str] = []
    try:
        rows.extend(_row(text, n) for text in written)
    except ValueError as error:
        raise ValueError(f"line {line}, row {len(rows) + 1}: {error}") from None
    return Reading.drawn(line, rows, source.hints.puzzle)


@lru_cache  # solutions have only n different rows
def _row(text: str, n: int) -> str:
    row = ""
    for match in _TOKEN.finditer(text):
        if not match[1] and match[0] not in _SQUARES:
            raise ValueError(f"{match[0]!r} is not a queen or a number")
        row += _SQUARES.get(match[0]) or "." * int(match[1])
        if len(row) > n:
            break
    if len(row) != n:
        raise ValueError(f"the board's width is {n}, but the row's is not")
    return row
