"""Reads FEN, the notation of chess programs, such as `1Q2/3Q/Q3/2Q1`.

Slashes separate the rows, and a number stands for that many empty squares.
"""

from functools import lru_cache

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.causes import blame
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_size, excerpt, fault

# A count of empty squares, or else any one character.
_TOKEN = pattern(r"(?s)([0-9]{1,4})(?![0-9])|.", example="12")
_SQUARES = {"Q": "Q", "q": "Q", "#": "#", "X": "#", "x": "#", ".": "."}


def read_fen(source: Source) -> Reading:
    """Read one position."""
    if (phrase := source.take()).kind == "fault":
        raise blame(phrase, "fen")
    line, written = phrase.line, phrase.text.strip(' \t",;').split("/")
    check_size(n := len(written), line, MAX_PICTURE)
    rows: list[str] = []
    try:
        rows.extend(_expand(text, n) for text in written)
    except ValueError as error:
        if n <= 3 and "".join(written).isdecimal():
            cause = f"{excerpt(phrase.text)} is not a board"
            advice = "remove it if it is a date or a count, or write a square as (1, 2)"
            raise fault(line, f"{cause}; {advice}") from None
        raise ValueError(f"line {line}, row {len(rows) + 1}: {error}") from None
    return Reading.drawn(line, rows, source.hints.puzzle)


@lru_cache  # All the solutions of one size have only n different rows between them.
def _expand(text: str, n: int) -> str:
    """Return a row with one symbol for each square, so that `1Q2` gives `.Q..`."""
    row = ""
    for match in _TOKEN.finditer(text):
        if not match[1] and match[0] not in _SQUARES:
            advice = "use only Q, numbers, and # for a blocked square"
            raise ValueError(f"{match[0]!r} is not a queen or a number; {advice}")
        row += _SQUARES.get(match[0]) or "." * int(match[1])
        if len(row) > n:
            break
    if len(row) != n:
        cause = f"the FEN has {n} rows, but {excerpt(text)} is not {n} squares wide"
        raise ValueError(f"{cause}; correct that row, or the number of rows")
    return row
