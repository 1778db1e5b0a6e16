"""Reads boards and puzzles from text. docs/input.md is the manual.

Every input is either read in silence or refused, with the line, the cause and what to
do. The reader never takes a likely reading. It works in two steps:

1. `scanner.py` turns the lines into items: rows of cells, text, blank lines and so on.
   It uses `lines.py` and `cells.py`, `lists.py` for brackets and `tables.py` for
   headers. `data.py` refuses text that holds part of a board.
2. `boards.py` groups the rows into boards, and their shape gives the form. It uses
   `grids.py` with `symbols.py`, `numbers.py` with `numbering.py`, and `fen.py`.
   `surroundings.py` checks the sizes and the text between the boards.

Both steps call `doubts.py`, which refuses what has two readings.

A .param file has a grammar of its own, and goes to `param.py` instead.
"""

from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from nqueens._notation.reader.boards import Boards
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import NO_QUEEN, Reading
from nqueens._notation.text import Line, fault, lines

__all__ = ["NO_QUEEN", "Hints", "Reading", "read_boards", "read_puzzle"]

_OPENING_WORDS = 80  # This many characters show whether a line starts a .param file.


def read_boards(text: TextIO, hints: Hints) -> Iterator[Reading]:
    """Return the boards in a text, which is read only as far as they are asked for.

    There are none only if the text says that there is no solution.
    """
    rest = lines(text)
    opening = _opening(rest)
    first = opening[-1][1] if opening else ""
    every = chain(opening, rest)
    if hints.form == "param" or (hints.form is None and _starts_a_param_file(first)):
        from nqueens._notation.reader.param import read_param

        return iter([read_param(every)])
    return Boards(every, hints).read()


def read_puzzle(text: TextIO, hints: Hints) -> Reading:
    """Return the one puzzle in a text."""
    readings = read_boards(text, hints._replace(puzzle=True))
    puzzle = next(readings)
    if second := next(readings, None):
        raise fault(
            second.line, "a second board starts here; give one puzzle at a time"
        )
    return puzzle


def _opening(rest: Iterator[Line]) -> list[Line]:
    """Take lines up to the first that could not be a comment in a .param file."""
    opening: list[Line] = []
    for number, text in rest:
        if text.strip(" ") or (opening and opening[-1][1].strip(" ")):
            opening.append((number, text))  # One blank line means as much as many.
        if text.strip() and not text.lstrip().startswith("$"):
            break
    return opening


def _starts_a_param_file(text: str) -> bool:
    words = text.lstrip()[:_OPENING_WORDS].lower().replace("=", " = ").split()
    first, second, third = [*words, "", "", ""][:3]
    if first == "language":
        return second.startswith("essence")
    return first == "letting" and third in ("=", "be", "")
