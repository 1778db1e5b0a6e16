"""From lines to chunks: the runs of numbers, grid rows and FENs that make boards."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from nqueens._notation.text import Line, check_length, excerpt


class Kind(Enum):
    """What a chunk holds."""

    NUMBERS = "a line of numbers, with spaces between"
    LIST = "the numbers in one pair of brackets, likewise"
    ROW = "one row of a grid, a character to a square"
    FEN = "a whole board"


class Chunk(NamedTuple):
    """Some text with its brackets, quotes and commas taken off."""

    kind: Kind
    line: int
    text: str


_BRACKET = re.compile(r"[][(){}]")
_PIECE = re.compile(r"""[^,;"'\n]+""")
_QUOTED = re.compile(r"""["']([^"']*)["']""")
_EMPTY_CELL = re.compile(r"""[,;][ \t"']*[,;]""")
_PUNCTUATION = str.maketrans(dict.fromkeys(",;\"'\t\f\v", " "))
_NOT_NUMBERS = re.compile(r"[^0-9 \n]")
_NOT_SQUARES = re.compile(r"[^-.*#QqXx \n]")
_UNKNOWN = re.compile(r"[^-.*#QqXx0-9 \n]")
_FEN_FIELDS = re.compile(r" [wb] +[-KQkq]{1,4} +(?:-|[a-h][1-8])(?: +\d+ +\d+)? *$")


def chunks(lines: Iterable[Line]) -> Iterator[Chunk]:
    """Yield the chunks. A line ends one, unless it is inside brackets."""
    opened: list[int] = []  # the line of each bracket that is still open
    held: list[str] = []  # the text since the last bracket, while inside any
    length = held_from = last_line = 0
    innermost = False  # whether the last bracket was an opening one
    for number, text in lines:
        if opened:
            held.append("\n" * (number - last_line))
        last_line, position = number, 0
        for bracket in _BRACKET.finditer(text):
            held.append(text[position : bracket.start()])
            closing = bracket[0] in "])}"
            if closing and not opened:
                raise ValueError(f"line {number}: {bracket[0]!r} closes nothing")
            start = held_from if opened else number
            yield from _classify("".join(held), start, closing and innermost)
            if closing:
                opened.pop()
            else:
                opened.append(number)
            held, length, held_from = [], 0, number
            innermost, position = not closing, bracket.end()
        if opened:
            held.append(text[position:])
            length += len(text) - position + 1
            check_length(length, held_from)
        else:
            yield from _classify(text[position:], number, False)
    if opened:
        raise ValueError(f"line {opened[-1]}: a bracket is never closed")


def _classify(text: str, line: int, bracketed: bool) -> Iterator[Chunk]:
    plain = text.translate(_PUNCTUATION)
    if not _NOT_NUMBERS.search(plain):
        # Closing the gap up would shift every later queen to another row.
        if _EMPTY_CELL.search(text.strip(",;\"' \t\n")):
            raise ValueError(f"line {line}: a cell between two numbers is empty")
        if bracketed and _quotes_whole_boards(text):
            for quoted in _QUOTED.finditer(text):
                yield Chunk(Kind.LIST, line, quoted[1].translate(_PUNCTUATION))
        elif bracketed or plain.strip():
            yield Chunk(Kind.LIST if bracketed else Kind.NUMBERS, line, plain)
    elif "/" in plain or (plain.rstrip()[-1].isdigit() and _FEN_FIELDS.search(plain)):
        for offset, part in enumerate(text.split("\n")):
            for piece in _PIECE.findall(part):
                for fen in _FEN_FIELDS.sub("", piece.replace("\t", " ")).split():
                    yield Chunk(Kind.FEN, line + offset, fen)
    elif _NOT_SQUARES.search(plain):
        raise _unreadable(plain, line)
    else:
        yield from _rows(text, plain, line)


def _quotes_whole_boards(text: str) -> bool:
    """Tell ["2 4 1 3", "3 1 4 2"] from ["2", "4", "1", "3"]."""
    first = _QUOTED.search(text)
    if not first or len(first[1].translate(_PUNCTUATION).split(maxsplit=1)) < 2:
        return False
    return not _QUOTED.sub("", text).translate(_PUNCTUATION).strip()


def _rows(text: str, plain: str, line: int) -> Iterator[Chunk]:
    """Lone characters are the squares of one row, and longer words are rows."""
    if max(map(len, map(str.strip, _PIECE.findall(text)))) == 1:
        yield Chunk(Kind.ROW, line, "".join(plain.split()))
        return
    for offset, part in enumerate(text.split("\n")):
        for piece in _PIECE.findall(part):
            words = piece.split()
            if len(set(map(len, words))) > 1 or len(words) != len("".join(words[:1])):
                words = ["".join(words)]  # only a whole square grid is several rows
            yield from (Chunk(Kind.ROW, line + offset, row) for row in words if row)


def _unreadable(plain: str, line: int) -> ValueError:
    """Blame an unknown character, or else the first that is unlike those before it."""
    numeric = plain.lstrip("- \n")[:1].isdigit()
    found = _UNKNOWN.search(plain) or (
        _NOT_NUMBERS if numeric else _NOT_SQUARES
    ).search(plain)
    at = found.start() if found else 0
    line_start = plain.rfind("\n", 0, at) + 1
    word_start = max(line_start, plain.rfind(" ", 0, at) + 1)
    word = plain[word_start : word_start + 21].split("\n")[0].split(" ")[0]
    line += plain.count("\n", 0, at)
    wanted = "a whole number" if numeric else "a square or a column number"
    return ValueError(
        f"line {line}, character {at - line_start + 1}: "
        f"{plain[at]!r} in {excerpt(word)} is not part of {wanted}"
    )
