"""The forms that give each row's column: alone, or after the size."""

from array import array
from collections.abc import Sequence
from itertools import filterfalse

from nqueens._notation.reader import words
from nqueens._notation.reader.cells import PUNCTUATION, Scrap, check_size
from nqueens._notation.reader.reading import NO_QUEEN, Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_length


def read_columns(source: Source) -> Reading | None:
    """Read a scrap of numbers, or one number a line."""
    scrap = source.peek()
    if not scrap or scrap.numbers is None or not (scrap.numbers or scrap.brackets):
        return None
    numbers = _take_column(source) if is_lone(scrap) else _take(source)
    if scrap.text.lstrip(" \"'").startswith((",", ";")):
        if max(numbers, default=0) >= len(numbers) + source.hints.base:
            raise ValueError(f"line {scrap.line}: the first cell is empty")
        source.note(scrap.line, "the empty cells before the columns were left out")
    may_be_sized = is_lone(scrap) and not source.hints.form
    if may_be_sized and list(numbers[:3]) in ([1, 0], [1, 1]):
        return _sized(source, numbers, scrap.line)  # the 1 x 1 board, below its size
    if source.hints.form or scrap.brackets:
        return _columns(numbers, scrap.line, source.hints.base)
    if not source.boards:
        _refuse_serial_numbers(source, numbers, scrap.line)
    return _either_way(source, numbers, scrap.line)


def read_sized(source: Source) -> Reading | None:
    """Read a size, and then its columns on as many lines as they take."""
    scrap, named = source.peek(), source.hints.form
    if not scrap or not scrap.numbers:
        return None
    n, line = scrap.numbers[0], scrap.line
    # With no form named, one number a line is for `read_columns` to decide.
    if not named and not (is_lone(scrap) and n > source.hints.base):
        return None
    if not named and is_lone(next(filterfalse(_is_blank, source.ahead(1)), None)):
        return None
    check_size(n, line)
    numbers = array("i", _take(source))
    while len(numbers) <= n and (scrap := source.peek()):
        if scrap.numbers is None and not _is_blank(scrap):
            if words.are_words(scrap):
                break
            raise words.blame(scrap, "sized")
        numbers.extend(_take(source))
    if len(numbers) != n + 1:
        raise ValueError(
            f"line {line}: the size is {n}, "
            f"but the number of columns after it is {len(numbers) - 1}"
        )
    return _sized(source, numbers, line)


def skip_header(source: Source) -> bool:
    """Skip a data frame's header, which only numbers its columns, if there is one."""
    scrap = source.peek()
    if not scrap or not scrap.numbers or scrap.brackets or len(scrap.numbers) < 4:
        return False
    first, n = scrap.numbers[0], len(scrap.numbers)
    if first > 1 or any(a != b for a, b in enumerate(scrap.numbers, first)):
        return False
    following = source.peek(1)
    if not following or len(following.numbers or following.symbols or "") < n:
        return False
    is_grid = following.numbers is None or max(following.numbers) < 2
    if first < source.hints.base or is_grid or scrap.text.lstrip(' "')[0] in ",;":
        source.skip(scrap.line)
        source.take()
        return True
    if any(mark in scrap.text for mark in ",;\t"):
        source.note(scrap.line, "this was read as a board, but may be a header")
    return False


def is_lone(scrap: Scrap | None) -> bool:
    """Say whether a scrap is one number on a line of its own."""
    return bool(
        scrap and scrap.numbers and len(scrap.numbers) == 1 and not scrap.brackets
    )


def _take(source: Source) -> Sequence[int]:
    scrap = source.peek()
    source.take()
    return scrap.numbers or () if scrap else ()


def _take_column(source: Source) -> Sequence[int]:
    """Take one number a line. A bad cell must not cut them into two boards."""
    numbers, length, first_line = array("i"), 0, 0
    while (scrap := source.peek()) and (is_lone(scrap) or _is_blank(scrap)):
        first_line, length = first_line or scrap.line, length + len(scrap.text) + 1
        check_length(length, first_line)
        check_size(len(numbers) - 1, first_line)
        numbers.extend(_take(source))
    if scrap and scrap.numbers is None and len(scrap.text.split()) == 1:
        can_be_skipped = words.is_decoration(scrap) or words.are_words(scrap)
        is_a_slip = len(scrap.text) < 4 and not can_be_skipped
        if not scrap.fen and (is_a_slip or is_lone(source.peek(1))):
            raise words.blame(scrap, "columns")
    return numbers


def _is_blank(scrap: Scrap) -> bool:
    return not scrap.brackets and not scrap.text.strip(PUNCTUATION)


def _refuse_serial_numbers(source: Source, numbers: Sequence[int], line: int) -> None:
    """Refuse lines that begin 1, 2, ..., if what follows is on a smaller board."""
    n, base = len(numbers) - 1, source.hints.base
    if n < 4 or numbers[0] > 1 or max(numbers[1:]) >= n + base:
        return
    second = (source.peek() or Scrap(0, "")).numbers or ()
    numbered = (
        len(second) == n + 1
        and second[0] == numbers[0] + 1
        and max(second[1:]) < n + base
    )
    if min(numbers[1:]) >= base and (numbered or _is_solution(numbers[1:], base)):
        raise ValueError(
            f"line {line} has two readings: {n + 1} columns, or a serial number and "
            f"{n} columns; remove the serial numbers, or say --from columns"
        )


def _either_way(source: Source, numbers: Sequence[int], line: int) -> Reading:
    """Read bare numbers: all columns, or a size and then its columns."""
    n, base = len(numbers), source.hints.base
    if numbers[0] != n - 1 or max(numbers) > n - 1 or n == 1:
        return _columns(numbers, line, base)
    if min(numbers) < base:
        return _sized(source, numbers, line)

    # Both readings are on their boards. That matters only if the sized is plausible.
    plain, sized = _columns(numbers, line, base), _from_one(numbers[1:], line)
    if NO_QUEEN not in sized.columns:
        if n < 5 or sized.has_attack():
            return plain
    elif not source.hints.puzzle:
        if n >= 5 and plain.has_attack() and _is_solution(numbers[1:], 0):
            doubt = "this was read as columns; for a size first, say --from sized"
            source.note(line, doubt)
        return plain
    elif plain.has_attack():
        return _sized(source, numbers, line)
    raise ValueError(
        f"line {line} has two readings: {n} columns, or the size {n - 1} and its "
        "columns; say --from columns or --from sized"
    )


def _columns(numbers: Sequence[int], line: int, base: int) -> Reading:
    n = len(numbers)
    check_size(n, line)
    _check_range(numbers, line, base, n - 1 + base, base)
    return Reading(line, array("i", map((-1).__add__, numbers)) if base else numbers)


def _sized(source: Source, numbers: Sequence[int], line: int) -> Reading:
    """Read a size and its columns. They count from 1, with 0 for an empty row."""
    columns = numbers[1:]
    if 0 in columns and max(columns) < len(columns):
        if source.hints.base == 0 and not source.hints.puzzle:
            return Reading(line, columns)  # a board to check has no empty row
        if len(columns) > 1 and _is_solution(columns, 0):
            source.note(
                line,
                "0 was read as an empty row; if the columns count from 0, leave out "
                "the size and say --base 0",
            )
    return _from_one(columns, line)


def _from_one(columns: Sequence[int], line: int) -> Reading:
    _check_range(columns, line, 0, len(columns), 1)
    return Reading(line, array("i", map((-1).__add__, columns)))


def _is_solution(columns: Sequence[int], base: int) -> bool:
    on_board = min(columns) >= base and max(columns) < len(columns) + base
    return on_board and not _columns(columns, 0, base).has_attack()


def _check_range(
    columns: Sequence[int], line: int, low: int, high: int, base: int
) -> None:
    if columns and (min(columns) < low or max(columns) > high):
        row = next(r for r, column in enumerate(columns) if not low <= column <= high)
        advice = ""
        if (low, min(columns), max(columns)) == (base, 1 - base, len(columns) - base):
            advice = f"; say --base {1 - base} to count from {1 - base}"
        raise ValueError(
            f"line {line}: column {columns[row]}, in row {row + base}, is off the "
            f"board, whose columns run from {base} to {high}{advice}"
        )
