"""Reads boards and puzzles in every form of docs/input.md, in linear time.

Text goes through three stages, each a generator, so that any number of boards can
stream: `_text` decodes lines, `chunks` takes off brackets and quotes, and `forms`
recognises the boards. `param` is the one form with a grammar of its own.
"""

from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from nqueens._base.arguments import puzzle_size
from nqueens._notation.layouts import NO_SOLUTION
from nqueens._notation.reader import param
from nqueens._notation.reader.chunks import chunks
from nqueens._notation.reader.forms import Forms
from nqueens._notation.reader.reading import Reading
from nqueens._notation.text import lines

__all__ = ["Reading", "read_boards", "read_puzzle"]


def read_boards(stream: TextIO, base: int, puzzle: bool = False) -> Iterator[Reading]:
    """Yield each board. Only the text NO_SOLUTION yields none without an error."""
    numbered = lines(stream)
    first = next(numbered, None)
    if first is None:
        raise ValueError("the input is empty")
    if first.text.strip('",;') == NO_SOLUTION:
        if extra := next(numbered, None):
            raise ValueError(f"line {extra.number}: text follows {NO_SOLUTION!r}")
        return
    numbered = chain([first], numbered)
    if param.opens_a_file(first.text):
        yield param.read(numbered)
        return
    boards = Forms(chunks(numbered), base, puzzle).boards()
    board = next(boards, None)
    if board is None:
        raise ValueError("the input holds no board")
    yield board
    yield from boards


def read_puzzle(stream: TextIO, base: int) -> Reading:
    """Return the one board that the input must hold."""
    boards = read_boards(stream, base, puzzle=True)
    board = next(boards, None)
    if board is None:
        raise ValueError("the input holds no board")
    puzzle_size(board.n)
    if second := next(boards, None):
        raise ValueError(
            f"line {second.line}: a second board starts, but a puzzle is one"
        )
    return board
