"""Reads boards and puzzles from text. docs/input.md is the manual.

Every input is either read in silence or refused, with the line, the cause and what to
do. The reader never takes a likely reading. It works in two steps:

1. `scanner.py` turns the lines into items: rows of cells, text, blank lines and so on.
   It uses `lines.py` and `cells.py`, `lists.py` for brackets, `tables.py` for headers
   and `coordinates.py` for row numbers. `data.py` refuses text that holds a board.
2. `boards.py` groups the rows into boards, and their shape gives the form. It uses
   `grids.py` with `symbols.py`, `numbers.py` with `numbering.py`, and `fen.py`.
   `surroundings.py` and `words.py` check the sizes and the text around the boards.

Both steps call `doubts.py`, which refuses what has two readings. A .param file has a
grammar of its own, and goes to `param.py` instead.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

from nqueens._base.limits import MAX_PUZZLE
from nqueens._notation.reader.boards import Boards
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.param import read_param
from nqueens._notation.reader.reading import NO_QUEEN, Reading
from nqueens._notation.text import Line, fault, numbered_lines

__all__ = ["NO_QUEEN", "Hints", "Reading", "read_boards", "read_puzzle"]

_START_OF_PARAM = r"(?i)\s*+(?:language\s++essence|letting\b\s*+\w*+\s*+(?:=|be\b|$))"
_MOST_OPENING_LINES = 10_000  # A .param file is recognised below this many comments.


def read_boards(text: TextIO, hints: Hints) -> Iterator[Reading]:
    """Return the boards in a text, which is read only as far as they are asked for."""
    rest = numbered_lines(text)
    opening: list[Line] = []  # Up to the first line that is no .param file's comment.
    first = ""
    for number, first in islice(rest, _MOST_OPENING_LINES):
        opening.append((number, first))
        if first.strip() and not first.lstrip().startswith("$"):
            break
    every = chain(opening, rest)
    if hints.form == "param" or (not hints.form and re.match(_START_OF_PARAM, first)):
        return iter([read_param(every)])
    return Boards(every, hints).read()


def read_puzzle(text: TextIO, hints: Hints) -> Reading:
    """Return the one puzzle in a text."""
    hints = hints._replace(puzzle=True, has_a_puzzle=True, largest_size=MAX_PUZZLE)
    puzzle = next(readings := read_boards(text, hints))
    if second := next(readings, None):
        raise fault(second.line, "a second board starts here; give only one puzzle")
    return puzzle
