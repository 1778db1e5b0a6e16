"""The form of chess programs: rows such as 1Q2, where a number is empty squares."""

import re

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader import words
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source

_TOKEN = re.compile(r"[0-9]{1,4}(?![0-9])|.")
_SQUARES = {"Q": "Q", "q": "Q", "#": "#", "X": "#", "x": "#", ".": "."}


def read_fen(source: Source) -> Reading | None:
    """Read one position."""
    scrap = source.peek()
    if not scrap or not (scrap.fen or source.hints.form):
        return None
    if not scrap.fen and (words.are_words(scrap) or words.is_decoration(scrap)):
        return None
    written = scrap.text.strip(' \t",;').split("/")
    n = len(written)
    if n > MAX_PICTURE:
        raise ValueError(
            f"line {scrap.line}: a FEN may have up to {MAX_PICTURE:,} rows"
        )
    rows = [
        _row(text, n, f"line {scrap.line}, row {i + 1}")
        for i, text in enumerate(written)
    ]
    source.take()
    return Reading.drawn(scrap.line, rows, source.hints.puzzle)


def _row(text: str, n: int, place: str) -> str:
    squares, width = [], 0
    for match in _TOKEN.finditer(text):
        if match[0] in _SQUARES:
            squares.append(_SQUARES[match[0]])
        elif match[0].isascii() and match[0].isdigit():
            squares.append("." * int(match[0]))
        else:
            raise ValueError(f"{place}: {match[0]!r} is not a queen or a number")
        width += len(squares[-1])
        if width > n:
            raise ValueError(f"{place}: the row has over {n} squares")
    if width < n:
        raise ValueError(f"{place}: the row's width is {width}, but the board's is {n}")
    return "".join(squares)
