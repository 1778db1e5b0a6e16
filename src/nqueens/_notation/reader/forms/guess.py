"""Chooses the form of the next board, in the order that docs/input.md gives."""

from collections.abc import Callable, Sequence
from itertools import count, islice
from math import isqrt
from typing import NamedTuple

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.forms import columns, fen, grid, param, squares
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import fault

Parser = Callable[[Source], Reading]

_MORE_THAN_TWO_BY_TWO = 5  # No 2 x 2 board has this many squares.
_MAY_BE_SIZED = "these were read as columns; for a size first, say --from sized"
_MAY_BE_SQUARES = "these were read as columns; for squares, say --from squares"
_READ_AS_SIZED = (
    "the first number was read as the size; for a column, say --from columns"
)

# A number on a line of its own, above a line of several.
_NUMBER_ABOVE_OTHERS = pattern(
    r"\A\s*+\d++[ \t,;]*+\n\s*+\d++[ \t,;]++\d", example="4\n2 4 1 3"
)
# Two lists of four or more numbers with commas, and only spaces between the lists.
_LISTS_SIDE_BY_SIDE = pattern(
    r"\A\s*+\d++(?:,\d++){3,}+ ++\d++(?:,\d++){3}", example="2,4,1,3 3,1,4,2"
)


def settle_list_number(source: Source, first: Phrase) -> Phrase:
    """Decide whether the `2.` of `2. 4 1 3` numbers a list item, or is a column.

    The scanner has taken it off. Put it back if the board needs it, and return the
    board's first phrase as it then stands.
    """
    index = 1 if first.is_lone else 0  # A number alone may be the board's size.
    item = source.peek(index)
    if item.list_number is None or not item.numbers:
        return first
    whole, base = grid.with_list_number(item), source.hints.base
    below = source.peek(index + 1)
    if first.is_lone:
        is_column = first.numbers[0] == len(whole.numbers)
    elif item.symbols and max(item.numbers) <= 1:  # It is a row of a matrix.
        is_column = below.list_number is None and len(below.symbols) == len(
            whole.numbers
        )
    elif len(item.numbers) == len(below.numbers) == 2:
        is_column = False  # It is the first of a list of squares.
    elif not columns.fit(whole.numbers, base):
        is_column = False
    else:
        is_in_list = (
            below.list_number is not None or source.last.list_number is not None
        )
        if is_in_list:
            is_column = len(item.numbers) > 2 and not columns.fit(item.numbers, base)
        else:
            uses_each_column = len(set(whole.numbers)) == len(whole.numbers)
            is_column = uses_each_column or not columns.fit(item.numbers, base)
        if is_column:
            message = (
                f"'{item.list_number}.' was read as the first column; "
                "if it only numbers the board, remove it"
            )
            source.notes.doubt(item.line, message, subject="list number")
    if is_column:
        source.replace(index, [whole])
    return source.peek()


def _is_squares(source: Source, first: Phrase) -> bool:
    """Say whether pairs come next that are squares, and not the columns of a board."""
    if not first.is_lone:
        # Each pair could be a 2 x 2 board, unless a number is too large for one.
        found = list(islice(squares.pairs(source, 0), _MORE_THAN_TWO_BY_TWO))
        return len(found) > 1 and max(map(max, found)) >= 2 + source.hints.base
    n = first.numbers[0]
    found = list(islice(squares.pairs(source, 1), n + 1))
    if not found or n <= 2:
        return False
    if len(found) == n or source.peek(1).bracketed:
        return True
    if 2 * len(found) == n:  # They are also just enough to be the columns.
        if not columns.are_solution([column for pair in found for column in pair], 1):
            source.notes.doubt(first.line, _MAY_BE_SQUARES)
    elif len(found) > n or not source.peek(1 + len(found)).numbers:
        many = f"more than {n}" if len(found) > n else len(found)
        raise fault(
            first.line,
            f"two readings, because the size is {n} but {many} pairs follow; if they "
            "are the queens' squares, say --from squares, or for columns, --from sized",
        )
    return False


def _is_sized(source: Source, first: Phrase) -> bool:
    """Say whether a number alone is a size, and not the first of one column a line."""
    if not first.is_lone or first.numbers[0] <= source.hints.base:
        return False
    below = (phrase for phrase in map(source.peek, count(1)) if not phrase.is_blank)
    return not next(below).is_lone


def _read_numbers(source: Source) -> Reading:
    """Read numbers as columns, unless another reading of them is at least as likely."""
    first, base = source.peek(), source.hints.base
    line, numbers = first.line, columns.take_numbers(source)
    n = len(numbers)
    if n > SMALLEST_USUAL_BOARD and n < MAX_PICTURE:
        if not source.boards and not first.bracketed:
            _refuse_serial_numbers(source, numbers, line)
            _note_possible_squares(source, numbers, line)
            if _LISTS_SIDE_BY_SIDE.match(first.text) and len(set(numbers)) < n:
                advice = "if they are several, put each on a line of its own"
                source.notes.doubt(line, f"these were read as one board; {advice}")
        if first.symbols or first.is_lone:
            _note_possible_matrix_or_total(source, numbers, first)
    if first.is_lone and list(numbers[:3]) in ([1, 0], [1, 1]):
        return columns.from_sized(line, numbers, source)  # It is 1 x 1, below its size.
    if n < 2 or not numbers[0] == n - 1 == max(numbers):
        return columns.from_columns(line, numbers, base)
    if not first.bracketed:
        return _read_columns_or_sized(source, numbers, line)
    if _NUMBER_ABOVE_OTHERS.match(first.text) and not columns.are_solution(
        numbers, base
    ):
        source.notes.doubt(line, _READ_AS_SIZED)
        return columns.from_sized(line, numbers, source)
    return columns.from_columns(line, numbers, base)


def _read_columns_or_sized(
    source: Source, numbers: Sequence[int], line: int
) -> Reading:
    """Read numbers such as `4 2 4 1 3`, whose first may be a column or the size."""
    base, is_puzzle = source.hints.base, source.hints.puzzle
    as_columns, rest = Reading(line, [column - base for column in numbers]), numbers[1:]
    is_usual_size = len(rest) >= SMALLEST_USUAL_BOARD
    if 0 in rest:  # After a size, that would be a row with no queen.
        if base == 1 or (is_puzzle and as_columns.has_attack()):
            if base == 0 and len(set(numbers)) == len(numbers):
                source.notes.doubt(line, _READ_AS_SIZED)
            return columns.from_sized(line, numbers, source)
        if is_puzzle:
            source.notes.doubt(line, _MAY_BE_SIZED)
    elif is_usual_size and columns.are_solution(rest, 1):
        cause = (
            f"two readings, because the first {len(rest)} may be a column or the size"
        )
        raise fault(line, f"{cause}; say --from columns or --from sized")
    if is_usual_size and columns.are_solution(rest, 0) and as_columns.has_attack():
        source.notes.doubt(line, _MAY_BE_SIZED)
    return as_columns


def _refuse_serial_numbers(source: Source, numbers: Sequence[int], line: int) -> None:
    """Refuse the first board if its first number may only count the lines."""
    base, rest = source.hints.base, numbers[1:]
    if numbers[0] > 1 or not columns.fit(rest, base):
        return
    below = source.peek().numbers
    counts_on = len(below) == len(numbers) and below[0] == numbers[0] + 1
    counts_on = counts_on and max(below[1:]) < len(rest) + base
    if numbers[0] < base and not counts_on:
        return  # The columns more likely count from 0, and their error will say so.
    if counts_on or columns.are_solution(rest, base):
        cause = "two readings, because the first number may be a serial number"
        raise fault(line, f"{cause}; remove the serial numbers, or say --from columns")


def _note_possible_squares(source: Source, numbers: Sequence[int], line: int) -> None:
    """Add a note if the numbers make more sense two at a time, as squares."""
    base, pairs = source.hints.base, len(numbers) // 2
    size, flat = (numbers[0], numbers[1:]) if len(numbers) % 2 else (pairs, numbers)
    if size != pairs and not source.hints.puzzle:
        return  # A board to check must have a queen for each row.
    flat = [number - base for number in flat]
    if (
        0 <= min(flat) <= max(flat) < size
        and SMALLEST_USUAL_BOARD <= size < MAX_PICTURE
    ):
        queens = Reading.of(line, size, zip(flat[::2], flat[1::2], strict=True))
        if not queens.has_attack() and not columns.are_solution(numbers, base):
            source.notes.doubt(line, _MAY_BE_SQUARES)


def _note_possible_matrix_or_total(
    source: Source, numbers: Sequence[int], first: Phrase
) -> None:
    """Add a note if the numbers may be a whole matrix, or may end in a total."""
    side = isqrt(len(numbers))
    if side * side == len(numbers) and side > 2 and len(set(numbers)) == 2:
        advice = f"write it as {side} lines, and say --from grid"
        message = f"these were read as columns; if they are a matrix, {advice}"
        source.notes.doubt(first.line, message, subject="flat matrix")
    elif first.is_lone and numbers[-1] == source.boards + 1:
        base = source.hints.base
        is_better_without = columns.are_solution(numbers[:-1], base)
        if is_better_without and not columns.are_solution(numbers, base):
            message = "this was read as the last column; if it is a total, remove it"
            source.notes.doubt(source.last.line, message)


class _Form(NamedTuple):
    """How to recognise one form, and how to read it."""

    starts_here: Callable[[Source, Phrase], bool]
    parse: Parser


# The first form that recognises the text reads it, and no other form is tried.
FORMS = {
    "param": _Form(lambda _, first: first.kind == "param", param.read_param),
    "grid": _Form(grid.starts_here, grid.read_grid),
    "fen": _Form(lambda _, first: first.kind == "fen", fen.read_fen),
    "squares": _Form(_is_squares, squares.read_squares),
    "sized": _Form(_is_sized, columns.read_sized),
    "columns": _Form(
        lambda _, first: first.kind not in ("words", "divider"), _read_numbers
    ),
}


def parser_for(source: Source, first: Phrase) -> Parser | None:
    """Choose the parser for the next board. Give None for words or for a divider."""
    if named := source.hints.form:
        form = FORMS[named]
        if first.kind in ("words", "divider") and not form.starts_here(source, first):
            return None
        return columns.read_columns if named == "columns" else form.parse
    # These two short cuts, for what programs print, agree with the loop below.
    if len(first.numbers) > 2 and not first.symbols:
        return _read_numbers
    if first.kind == "fen":
        return fen.read_fen
    for form in FORMS.values():
        if form.starts_here(source, first):
            return form.parse
    return None
