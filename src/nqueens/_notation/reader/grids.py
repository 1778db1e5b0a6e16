"""The forms that draw the board: grids, and FEN."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nqueens._base.limits import MAX_PICTURE, MAX_SEARCH
from nqueens._notation.reader.chunks import Chunk
from nqueens._notation.reader.reading import NO_QUEEN, Reading

_FEN_TOKEN = re.compile(r"[0-9]{1,4}(?![0-9])|.")


def read_grid(first: Chunk, more: Iterator[Chunk], n: int, line: int) -> Reading:
    """Take an n x n grid's rows. Its width says where it ends; blank lines do not."""
    _check_size(n, line)
    rows = []
    for row in islice(chain([first], more), max(n, 1)):
        _check_width(len(row.text), n, f"line {row.line}")
        rows.append(row.text)
    if len(rows) < n:
        raise ValueError(
            f"line {line}: the grid is {n} wide, but ends after row {len(rows)}"
        )
    return _board(rows, line)


def read_fen(fen: Chunk) -> Reading:
    """Read ranks such as 1Q2, where a number stands for empty squares."""
    n = fen.text.count("/") + 1
    _check_size(n, fen.line)
    rows = []
    for number, rank in enumerate(fen.text.split("/"), 1):
        place = f"line {fen.line}, rank {number}"
        squares, width = [], 0
        for match in _FEN_TOKEN.finditer(rank):
            if match[0] in "Qq#Xx.":
                squares.append(match[0])
            elif match[0].isascii() and match[0].isdigit():
                squares.append("." * int(match[0]))
            else:
                raise ValueError(f"{place}: {match[0]!r} is not a queen or a number")
            width += len(squares[-1])
            if width > n:
                raise ValueError(f"{place}: the row has over {n} squares")
        _check_width(width, n, place)
        rows.append("".join(squares))
    return _board(rows, fen.line)


def _check_size(n: int, line: int) -> None:
    if n > MAX_PICTURE:
        raise ValueError(
            f"line {line}: a grid or FEN may have up to {MAX_PICTURE:,} rows"
        )


def _check_width(width: int, n: int, place: str) -> None:
    if width != n:
        raise ValueError(f"{place}: the row's width is {width}, but the board's is {n}")


def _board(rows: list[str], line: int) -> Reading:
    star_blocks = any("." in row for row in rows)
    symbols = str.maketrans("qxX*", "Q###" if star_blocks else "Q##Q")
    rows = [row.translate(symbols) for row in rows]
    # Only a puzzle needs every square. To fail a check, two queens in a row will do.
    whole = len(rows) <= MAX_SEARCH
    others = _squares(rows, "Q", skip=1, most=None if whole else 2)
    blocked = _squares(rows, "#", skip=0, most=None) if whole else []
    columns = [row.find("Q") if "Q" in row else NO_QUEEN for row in rows]
    return Reading(line, columns, others, blocked)


def _squares(
    rows: Iterable[str], symbol: str, skip: int, most: int | None
) -> list[tuple[int, int]]:
    return [
        (index, match.start())
        for index, row in enumerate(rows)
        if row.count(symbol) > skip
        for match in islice(re.finditer(symbol, row), skip, most)
    ]
