"""Refuses text that has two readings.

These tests only ever refuse, and never choose a reading. Naming the form settles most.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from nqueens._base.squares import is_a_solution
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import BRACKETS, SMALLEST_BOARD, Item, is_a_series
from nqueens._notation.reader.reading import Reading
from nqueens._notation.text import excerpt, fault, unreadable


def may_be_no_board(first: Reading, row: Item) -> bool:
    """Say whether a second board may cast doubt on the first, given its top row."""
    may_be_a_header = row.text.startswith(" ") or is_a_series(row.numbers)
    return first.n < SMALLEST_BOARD or may_be_a_header or bool(row.label)


def header(line: int, text: str, hints: Hints) -> None:
    """Doubt a first row that may just number the rows or the columns below it."""
    if hints.form is None:
        cause = f"{excerpt(text)} may be a header or a board"
        raise fault(line, f"{cause}; remove it, or else say --from columns")


def first_board(first: Reading, row: Item, second_row: Item, hints: Hints) -> None:
    """Doubt the first board, which starts with `row`, now that there is a second."""
    tiny_board(first, row, hints, is_alone=False)
    is_bare = row.numbers and not (row.label or row.enclosed or row.symbols)
    counts_up = is_a_series(row.numbers) and (is_bare or row.enclosed == BRACKETS)
    is_above_a_grid = is_bare and second_row.margin and second_row.symbols
    if is_above_a_grid or (counts_up and hints.size in (None, len(row.numbers))):
        header(first.line, row.text, hints)


def tiny_board(board: Reading, row: Item, hints: Hints, is_alone: bool) -> None:
    """Doubt a board below 4 x 4, which may be just a piece of something else."""
    n = len(board.columns)
    if n >= SMALLEST_BOARD or n == hints.size or board.flaw or (hints.size and n > 1):
        return
    blanks = r"  |\t" if len(row.symbols) == 1 else r"[0-9](?:,,|;;|\t\t)[\s,;]*+$"
    may_be_wider = hints.form is None and re.search(blanks, row.text)
    if not is_alone or may_be_wider or hints.size or (row.label and n <= 1):
        raise unreadable(board.line, excerpt(row.label + row.text))


def row_below_grid(line: int, row: Item, hints: Hints) -> None:
    """Doubt a row of numbers that directly follows a grid."""
    if hints.form is None and len(row.numbers) > 1 and not (row.enclosed or row.label):
        advice = "remove it if it is the grid's footer, or put a blank line above it"
        raise fault(line, f"{excerpt(row.text)} may be a footer or a board; {advice}")


def has_few_values(numbers: Sequence[int]) -> bool:
    """Say whether some numbers could be a row of a matrix, or a square, or a size."""
    if len(numbers) > 2 and numbers[0] != numbers[1] != numbers[2] != numbers[0]:
        return False  # This is the usual case, and needs no set.
    return 0 < len(set(numbers)) <= 2


def matrix_row(line: int, numbers: Sequence[int], hints: Hints) -> None:
    """Doubt a row of few values, which may be a row of a grid."""
    may_be = len(set(numbers)) == 2 or numbers[0] <= 1
    if may_be and hints.form is None and len(numbers) >= SMALLEST_BOARD:
        cause = "these numbers have so few values that they may be part of a matrix"
        raise fault(line, f"{cause}; say --from grid or --from columns")


def extra_number(line: int, numbers: Sequence[int], bare: bool, hints: Hints) -> None:
    """Doubt columns that may come with a size or an id, or if bare, with a total."""
    n, first, last = len(numbers), numbers[0], numbers[-1]
    if hints.form is not None or n == 1:
        return
    # As a quick test first: a solution's numbers, from 0 or 1, have one of these sums.
    total, sums = sum(numbers), ((n - 1) * (n - 2) // 2, n * (n - 1) // 2)
    is_near = total - first in sums or (bare and total - last in sums)
    is_wrong = is_near and not is_a_solution(numbers)
    if is_wrong and is_a_solution(numbers[1:]):
        cause = f"the board is a solution only without its first number, {first}"
        advice = "say --from sized if it is the size" if first == n - 1 else "remove it"
        raise fault(line, f"{cause}; {advice}, or else say --from columns")
    if is_wrong and bare and is_a_solution(numbers[:-1]):
        cause = f"the board is a solution only without its last number, {last}"
        raise fault(line, f"{cause}; remove it, or else say --from columns")
    if bare and hints.puzzle and first == n - 1:
        cause = f"the first number, {first}, may be the size or a column"
        raise fault(line, f"{cause}; say --from sized or --from columns")


def uneven_spacing(line: int, spaced: int, numbers: int, hints: Hints) -> None:
    """Doubt one number on each line, if blank lines follow only some of them."""
    if hints.form is None and 0 < spaced < numbers - 1:
        cause = "blank lines divide these numbers, so they may be one board or several"
        raise fault(line, f"{cause}; put each board on one line, or say --from columns")


def size_above_rows(line: int, size: int, first: Sequence[int], hints: Hints) -> None:
    """Doubt a size if the row below is a smaller solution, even after one number."""
    may_be_cases = len(first) == size != hints.size and not hints.puzzle
    has_an_id = may_be_cases and is_a_solution(first[1:]) and not is_a_solution(first)
    if not hints.form and (has_an_id or (len(first) < size and is_a_solution(first))):
        cause = f"{size} may be the size, or the number of boards"
        raise fault(line, f"{cause}; remove it if it counts them, or say --from sized")


def pairs(
    line: int, numbers: Sequence[int], size: int | None, is_sized: bool, hints: Hints
) -> None:
    """Doubt rows of two numbers that may not be squares. `numbers` has them all."""
    if len(numbers) == size and is_sized:
        other = "the size's columns; say --from sized, or --from squares"
    elif len(numbers) == 2 and size is None:
        other = "two columns; put the size on a line above, or say --from columns"
    elif len(numbers) == 4 and size in (None, 2) and max(numbers) <= 1:
        other = "a matrix; put the size on a line above, or say --from grid"
    else:
        return
    if hints.form is None:
        raise fault(line, f"these numbers may be squares, or {other}")


def blank_rows(line: int, are_blank: list[bool], n: int, hints: Hints) -> None:
    """Doubt a sheet that makes whole grids with its blank rows, and without them."""
    runs = [(is_blank, len(list(run))) for is_blank, run in groupby(are_blank)]
    are_whole = [length % n == 0 for is_blank, length in runs if not is_blank]
    has_spare = any(length % n for is_blank, length in runs if is_blank)
    if hints.form is None and has_spare and all(are_whole):
        cause = "the sheet's blank rows may be rows of the grids, or padding"
        raise fault(line, f"{cause}; remove any padding, and say --from grid")
