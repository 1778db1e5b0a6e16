"""Refuses text that has two readings.

These tests only ever refuse, and never choose a reading. Naming the form settles each.
"""

from collections.abc import Sequence

from nqueens._base.squares import first_attack
from nqueens._notation.reader.cells import SMALLEST_BOARD
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import Item
from nqueens._notation.text import excerpt, fault

_IF_AN_ID = "remove it if it is an id or a total"
_GLANCE = 8  # This many numbers nearly always show that a row has over two values.


def first_line(line: int, text: str, hints: Hints) -> None:
    """Doubt a series such as 1 2 3 4 that has boards below it."""
    if hints.form is None:
        advice = "remove it if it is a header, and otherwise say --from columns"
        raise fault(line, f"{excerpt(text)} may be a header or a board; {advice}")


def row_below_grid(line: int, row: Item, hints: Hints) -> None:
    """Doubt a row of numbers that directly follows a grid."""
    if hints.form is None and len(row.numbers) > 1 and not (row.enclosed or row.label):
        advice = "remove it if it is the grid's footer, or put a blank line above it"
        raise fault(line, f"{excerpt(row.text)} may be a footer or a board; {advice}")


def columns(line: int, numbers: Sequence[int], enclosed: bool, hints: Hints) -> None:
    """Doubt a row of numbers that may be something other than one board's columns."""
    if hints.form is not None:
        return
    n = len(numbers)
    if n >= SMALLEST_BOARD and len(set(numbers[:_GLANCE])) <= 2:
        values = set(numbers)
        if len(values) == 2 or values <= {0, 1}:
            cause = "these numbers have so few values that they may be part of a matrix"
            raise fault(line, f"{cause}; say --from grid or --from columns")
    if enclosed or n == 1:
        return
    may_be_a_size = numbers[0] == n - 1
    # As a quick test first: a solution's numbers, from 0 or 1, have one of these sums.
    total, sums = sum(numbers), ((n - 1) * (n - 2) // 2, n * (n - 1) // 2)
    if total - numbers[0] in sums and _has_one_too_many(numbers, numbers[1:]):
        advice = "say --from sized if it is the size" if may_be_a_size else _IF_AN_ID
        cause = f"the board is a solution only without its first number, {numbers[0]}"
        raise fault(line, f"{cause}; {advice}, or else say --from columns")
    if total - numbers[-1] in sums and _has_one_too_many(numbers, numbers[:-1]):
        cause = f"the board is a solution only without its last number, {numbers[-1]}"
        raise fault(line, f"{cause}; {_IF_AN_ID}, or else say --from columns")
    if hints.puzzle and may_be_a_size:
        cause = f"the first number, {numbers[0]}, may be the size or a column"
        raise fault(line, f"{cause}; say --from sized or --from columns")


def uneven_spacing(line: int, spaced: int, numbers: int, hints: Hints) -> None:
    """Doubt one number on each line, if blank lines follow only some of them."""
    if hints.form is None and 0 < spaced < numbers - 1:
        cause = "blank lines divide these numbers, so they may be one board or several"
        raise fault(line, f"{cause}; put each board on one line, or say --from columns")


def size_above_rows(line: int, size: int, first: Sequence[int], hints: Hints) -> None:
    """Doubt a size whose columns take several lines, if the first is a board itself."""
    if hints.form is None and len(first) < size and _is_a_solution(first):
        cause = f"{size} may be the size, or the number of boards"
        raise fault(line, f"{cause}; remove it if it counts them, or say --from sized")


def pairs(
    line: int,
    numbers: Sequence[int],
    size: int | None,
    could_be_sized: bool,
    hints: Hints,
) -> None:
    """Doubt rows of two numbers that may not be squares. `numbers` has them all."""
    if hints.form is not None:
        return
    if len(numbers) == size and could_be_sized:
        other = "the columns of a board of that size", "sized"
    elif len(numbers) == 2 and size is None:
        other = "the columns of a 2 x 2 board", "columns"
    elif len(numbers) == 4 and size in (None, 2) and max(numbers) <= 1:
        other = "a 2 x 2 matrix", "grid"
    else:
        return
    advice = f"say --from {other[1]}, or --from squares"
    if size is None:
        advice = f"put the size alone on a line above, or say --from {other[1]}"
    raise fault(line, f"these numbers may be squares, or {other[0]}; {advice}")


def tiny_board(line: int, row: Item, n: int, hints: Hints) -> None:
    """Doubt a board below 4 x 4 whose spaces or blank cells may be more squares."""
    if hints.form is not None:
        return
    if n == 1 and row.symbols and " " * 2 in row.text.replace("\t", " " * 2):
        cause = "the row has one square, because spaces do not count as squares"
        raise fault(line, f"{cause}; draw the empty squares as dots")
    if row.numbers and row.text.rstrip(" ").endswith((",,", ";;", "\t\t")):
        cause = "the blank cells may be rows with no queen, or padding"
        raise fault(line, f"{cause}; remove them, or give the size and write 0 in each")


def blank_rows(line: int, runs: list[tuple[bool, int]], n: int, hints: Hints) -> None:
    """Doubt a sheet that makes whole grids both with its blank rows and without them.

    `runs` says, for each run of rows in turn, whether they are blank and how many.
    """
    are_whole = [length % n == 0 for is_blank, length in runs if not is_blank]
    has_spare = any(length % n for is_blank, length in runs if is_blank)
    if hints.form is None and has_spare and all(are_whole):
        cause = "the sheet's blank rows may be rows of the grids, or padding"
        raise fault(line, f"{cause}; remove any padding, and say --from grid")


def words_in_puzzle(line: int, words: str, form: str, hints: Hints) -> None:
    """Doubt a puzzle of numbers that comes with words, which may change its meaning."""
    if hints.puzzle and hints.form is None and form in ("columns", "sized", "squares"):
        raise fault(
            line,
            f"{excerpt(words.strip())} may mean that the numbers are not the queens; "
            f"if they are, say --from {form}; for blocked squares, draw # in a grid",
        )


def _has_one_too_many(numbers: Sequence[int], fewer: Sequence[int]) -> bool:
    return not _is_a_solution(numbers) and _is_a_solution(fewer)


def _is_a_solution(numbers: Sequence[int]) -> bool:
    """Say whether some columns are a solution, counting either from 0 or from 1."""
    n, base = len(numbers), min(numbers)
    if base > 1 or max(numbers) != n - 1 + base:
        return False
    return not first_attack(n, lambda: enumerate(number - base for number in numbers))
