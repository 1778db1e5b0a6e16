"""Reads boards and puzzles by the rules of docs/input.md, in linear time.

Each stage is a generator, so that any number of boards can stream:

1. `text` decodes lines.
2. `brackets` cuts them at their brackets, and `cells` makes a scrap of each.
   Blank cells are kept, and nothing is decided yet.
3. Each form has a small reader, which looks at the next scraps. If they fit, it takes
   them and returns a reading. If they are plainly its own but faulty, it raises.
   Otherwise it returns None, and the next form tries.
4. What no form takes is skipped if `words` finds it to be words, and else is an error.
"""

from collections.abc import Callable, Iterator
from typing import TextIO

from nqueens._base.arguments import puzzle_size
from nqueens._notation.layouts import NO_SOLUTION
from nqueens._notation.reader import words
from nqueens._notation.reader.columns import read_columns, read_sized, skip_header
from nqueens._notation.reader.fen import read_fen
from nqueens._notation.reader.grid import read_grid
from nqueens._notation.reader.param import read_param
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Hints, Source
from nqueens._notation.reader.squares import read_squares
from nqueens._notation.text import excerpt, lines

__all__ = ["Hints", "Reading", "read_boards", "read_puzzle"]

# The more particular a form, the earlier it tries.
_READERS: dict[str, Callable[[Source], Reading | None]] = {
    "param": read_param,
    "grid": read_grid,
    "fen": read_fen,
    "squares": read_squares,
    "sized": read_sized,
    "columns": read_columns,
}


def read_boards(stream: TextIO, hints: Hints, notes: list[str]) -> Iterator[Reading]:
    """Yield each board, and at the end add to `notes` what the user should know.

    Only the text NO_SOLUTION yields no board without an error.
    """
    source = Source(lines(stream), hints)
    readers = [_READERS[hints.form]] if hints.form else list(_READERS.values())
    first_words, empty = None, True
    while scrap := source.peek():
        empty = empty and scrap.text.isspace()
        if not source.boards and skip_header(source):
            continue
        is_columns = scrap.symbols is None and len(scrap.numbers or ()) > 2
        for reader in [read_columns] if is_columns and not hints.form else readers:
            if reading := reader(source):
                source.boards += 1
                yield reading
                break
        else:
            if source.peek() is not scrap:
                continue  # a reader has dropped some padding
            if words.are_words(scrap):
                source.skip(scrap.line)
                if not first_words or NO_SOLUTION in scrap.text:
                    first_words = scrap
            elif not words.is_decoration(scrap):
                raise words.blame(scrap, hints.form)
            source.take()

    if source.boards:
        notes += source.notes()
    elif not first_words:
        raise ValueError("the input is empty" if empty else "the input holds no board")
    elif first_words.text.strip(' \t",;') == NO_SOLUTION and not hints.puzzle:
        notes.append("no boards to check: the input says that there is no solution")
    else:
        raise ValueError(
            f"line {first_words.line}: {excerpt(first_words.text.strip())} looks like "
            "words, and the input holds no board"
        )


def read_puzzle(stream: TextIO, hints: Hints, notes: list[str]) -> Reading:
    """Return the one board that the input must hold."""
    readings = read_boards(stream, hints._replace(puzzle=True), notes)
    reading = next(readings)
    try:
        puzzle_size(reading.n)
    except ValueError as error:
        raise ValueError(f"line {reading.line}: {error}") from None
    if second := next(readings, None):
        raise ValueError(
            f"line {second.line}: a second board starts, but a puzzle is one"
        )
    return reading
