"""The form of chess programs: ranks such as 1Q2, where a number is empty squares."""

import re

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader import words
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source

_TOKEN = re.compile(r"[0-9]{1,4}(?![0-9])|.")
_SQUARES = {"Q": "Q", "q": "Q", "#": "#", "X": "#", "x": "#", ".": "."}


def read_fen(source: Source) -> Reading | None:
    """Read one position."""
    record = source.peek()
    if not record or not (record.fen or source.hints.form):
        return None
    if not record.fen and (words.are_words(record) or words.is_decoration(record)):
        return None
    ranks = record.text.strip(' \t",;').split("/")
    n = len(ranks)
    if n > MAX_PICTURE:
        raise ValueError(
            f"line {record.line}: a FEN may have up to {MAX_PICTURE:,} ranks"
        )
    # FEN numbers its ranks from the bottom.
    rows = [
        _row(rank, n, f"line {record.line}, rank {n - i}")
        for i, rank in enumerate(ranks)
    ]
    source.take()
    return Reading.drawn(record.line, rows, source.hints.puzzle)


def _row(rank: str, n: int, place: str) -> str:
    squares, width = [], 0
    for match in _TOKEN.finditer(rank):
        if match[0] in _SQUARES:
            squares.append(_SQUARES[match[0]])
        elif match[0].isascii() and match[0].isdigit():
            squares.append("." * int(match[0]))
        else:
            raise ValueError(f"{place}: {match[0]!r} is not a queen or a number")
        width += len(squares[-1])
        if width > n:
            raise ValueError(f"{place}: the rank has over {n} squares")
    if width < n:
        raise ValueError(
            f"{place}: the rank's width is {width}, but the board's is {n}"
        )
    return "".join(squares)
