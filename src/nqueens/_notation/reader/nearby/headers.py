"""Finds the lines of numbers that only label or sum the columns of a table.

Such a line, as `1 2 3 4` or `1,1,1,1`, could also be read as a board. It is skipped
with a note where it is likely to be a header or a footer, and gets a note where it may
be one.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from nqueens._notation.reader.forms import grid
from nqueens._notation.reader.notes import quote
from nqueens._notation.reader.phrase import SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source

_MOST_DIVIDERS = 3  # No more dividers than this may stand below a header.


def skip_header_or_footer(source: Source, first: Phrase) -> bool:
    """Skip the next phrase if it is a header or a footer, and say whether it was."""
    if len(first.numbers) < SMALLEST_USUAL_BOARD:
        return False
    if _is_header(source, first):
        source.notes.skip(first.line, source.take().text)
        return True
    if source.last_grid is not None and _is_footer(source, first, source.last_grid):
        message = (
            f"skipped {quote(source.take().text)} as the footer of the grid above it; "
            "if it is a board, put it in brackets"
        )
        source.notes.doubt(first.line, message, subject="footer")
        return True
    return False


def _is_header(source: Source, first: Phrase) -> bool:
    """Say whether a line only numbers the columns of the table below it."""
    numbers, form = first.numbers, source.hints.form
    if not _count_up(numbers):
        return False
    start = _below_dividers(source, width=len(numbers))
    below = source.peek(start)
    if len(below.numbers or below.symbols) < len(numbers):
        return False
    if first.bracketed and not (first.group and first.group == below.group):
        return False
    may_be_grid = form in (None, "grid")
    if may_be_grid and _is_grid(source, start, width=len(numbers)):
        return True
    if source.boards:
        return False
    if first.bracketed:
        # NumPy prints an array of the rows' numbers and their columns in this way.
        is_doubtful = below.line > first.line and source.peek(2).group != first.group
    else:
        has_blank_corner = first.text.lstrip(' "')[0] in ",;"
        is_markdown = start > 1 and "|" in first.text and "|" in source.peek(1).text
        if numbers[0] < source.hints.base or is_markdown:
            return True
        if has_blank_corner and may_be_grid:
            return True
        is_doubtful = start > 1 or not set(first.text).isdisjoint(",;\t|")
    if is_doubtful and not form:
        message = "this was read as a board; if it is a header, remove it"
        source.notes.doubt(first.line, message)
    return False


def _below_dividers(source: Source, width: int) -> int:
    """Return the index of the first row below the header, which is the next phrase."""
    index = 1
    while index <= _MOST_DIVIDERS and (line := source.peek(index)).kind == "divider":
        if len(line.symbols) == width:
            break  # It may be a row that has no queen.
        index += 1
    return index


def _is_grid(source: Source, start: int, width: int) -> bool:
    """Say whether a grid with this many rows starts at the index `start`."""
    top = source.peek(start)
    is_a_row = bool(top.symbols) and set(top.numbers) in (set(), {0}, {0, 1})
    return is_a_row and len(grid.look_at_rows(source, start, width)[0]) == width


def _is_footer(source: Source, first: Phrase, above: Reading) -> bool:
    """Say whether a line numbers the columns of the grid above it, or sums them."""
    numbers, n = first.numbers, above.n
    if len(numbers) != n:
        return False
    is_set_apart = first.bracketed or first.line > source.last.line + 1
    if _count_up(numbers) or _count_up(numbers[::-1]):
        if first.bracketed:
            return False
    elif sum(numbers) != n or list(numbers) != _queens_in_columns(above):
        return False
    elif first.symbols:
        rows, _ = grid.look_at_rows(source, 0, n)
        is_matrix = len(rows) == n and all(row.numbers for row in rows)
        if is_matrix and (is_set_apart or rows[1].line == first.line + 1):
            return False  # It is the first row of the next matrix.
    if is_set_apart:
        message = "this was read as a board; if it is the grid's footer, remove it"
        source.notes.doubt(first.line, message)
    return not is_set_apart


def _count_up(numbers: Sequence[int]) -> bool:
    """Say whether the numbers are 0, 1, 2 and so on, or 1, 2, 3 and so on."""
    return numbers[0] <= 1 and all(map(int.__eq__, numbers, count(numbers[0])))


def _queens_in_columns(board: Reading) -> list[int]:
    """Return the number of queens in each column."""
    queens = Counter(column for _, column in board.queens())
    return [queens[column] for column in range(board.n)]
