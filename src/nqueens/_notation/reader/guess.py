"""Which form wins: the second half of the table in docs/input.md."""

from collections.abc import Callable, Sequence
from itertools import count, islice

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.cells import BLANK, SYMBOLS, Phrase
from nqueens._notation.reader.forms import columns, fen, grid, param, squares
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import fault

_AS_SQUARES = "these were read as columns; for squares, say --from squares"


def is_header(source: Source, first: Phrase) -> bool:
    """Say whether the first line only numbers a data frame's columns."""
    numbers, n, form = first.numbers, len(first.numbers), source.hints.form
    if first.bracketed or n < 4 or numbers[0] > 1:
        return False
    counts_up = all(map(int.__eq__, numbers, count(numbers[0])))
    if not counts_up or len((below := source.peek(1)).numbers or below.symbols) < n:
        return False
    is_a_row = set(below.numbers) in (set(), {0}, {0, 1})
    is_a_grid = is_a_row and len(grid.look_at_rows(source, 1, n)[0]) == n
    is_plain = is_a_grid or first.text.lstrip(' "')[0] in ",;"
    if numbers[0] < source.hints.base or (is_plain and form in (None, "grid")):
        return True
    if not form and set(first.text) & set(",;\t"):
        source.notes.doubt(first.line, "this was read as a board, but may be a header")
    return False


def _is_grid(source: Source, top: Phrase) -> bool:
    (start, size), hints = grid.find_top(source), source.hints
    first = source.peek(start)
    symbols, width = set(first.symbols) - {BLANK}, len(first.symbols)
    if not width or grid.is_space(source, start) or _is_a_rule(source, top):
        return False
    is_matrix = symbols <= {"0", "1"} and not hints.legend
    has_no_column = "0" in symbols and hints.base == 1 and size is None
    if symbols <= set(hints.legend or SYMBOLS) or (
        is_matrix and (hints.form or (has_no_column and len(first.numbers) > 2))
    ):
        return True
    # Any other symbols must show themselves to be a grid, by filling a square.
    could_be = len(symbols) < 4 and 1 < width <= MAX_PICTURE and size in (None, width)
    rows, _ = grid.look_at_rows(source, start, width if could_be else 1)
    used = set("".join([row.symbols for row in rows])) - {BLANK}
    if not could_be or len(rows) < width or used & set("23456789") - set(hints.legend):
        fills = False
    elif hints.legend or not all(row.numbers or row.kind == "rule" for row in rows):
        fills = len(used) <= 2 + (width > 3) or bool(hints.legend and not first.kind)
    elif all(row.is_lone and BLANK not in row.symbols for row in rows):
        fills = used <= {"0", "1"} and any(row.symbols[0] == "0" for row in rows)
    else:
        has_gaps = "0" in used or any(BLANK in row.symbols for row in rows)
        fills = has_gaps and (width > 2 or (hints.base == 1 and "0" in used))
    if not fills and symbols == {"0", "1"} and len(first.numbers) > 3 and not start:
        source.notes.doubt(first.line, "read as columns: no 0/1 matrix starts here")
    return fills


def _is_a_rule(source: Source, first: Phrase) -> bool:
    """Say whether a row such as ----- is only a rule across the page."""
    symbols, n = set(first.symbols), len(first.symbols)
    if first.kind != "rule" or first.symbols.isspace():
        return False
    if not symbols <= set(f"{source.hints.legend or SYMBOLS} "):
        return True
    is_spaced = first.text.strip() != first.symbols and "|" not in first.text
    if len(symbols) > 1 or is_spaced:
        return False
    _, *below = grid.look_at_rows(source, 0, min(n, MAX_PICTURE) + 1)[0]
    if len(below) < n - 1:
        return all(row.kind == "rule" for row in below)
    is_unused = all(first.symbols[0] not in row.symbols for row in below)
    return len(below) == n and is_unused and below[-1].kind != "words"


def _is_squares(source: Source, first: Phrase) -> bool:
    if not first.is_lone:  # no 2 x 2 board has five squares, or one past its edge
        found = list(islice(squares.pairs(source, 0), 5))
        return len(found) > 1 and max(map(max, found)) >= 2 + source.hints.base
    n = first.numbers[0]
    found = list(islice(squares.pairs(source, 1), n + 1))
    if not found or n <= 2 or len(found) == n or source.peek(1).bracketed:
        return bool(found) and n > 2
    if 2 * len(found) == n:  # as the size's columns they fit too, and that stands
        if not _is_solution([column for pair in found for column in pair], 1):
            source.notes.doubt(first.line, _AS_SQUARES)
    elif len(found) > n or not source.peek(1 + len(found)).numbers:
        raise _two_readings(first.line, "squares", "sized")
    return False


def _is_sized(source: Source, first: Phrase) -> bool:
    below = (p for p in map(source.peek, count(1)) if not columns.is_blank(p))
    is_a_size = first.is_lone and first.numbers[0] > source.hints.base
    return is_a_size and not next(below).is_lone


def _read_numbers(source: Source) -> Reading:
    """Read columns, unless they are bare, and another reading of them is as likely."""
    first, base = source.peek(), source.hints.base
    line, numbers = first.line, columns.take_numbers(source)
    n = len(numbers)
    if not first.bracketed and not source.boards and 4 < n < MAX_PICTURE:
        _rule_out_serial_numbers_and_squares(source, numbers, line)
    if first.is_lone and list(numbers[:3]) in ([1, 0], [1, 1]):
        return columns.from_sized(line, numbers, source)  # 1 x 1, below its size
    if first.bracketed or n < 2 or not numbers[0] == n - 1 == max(numbers):
        return columns.from_columns(line, numbers, base)
    plain, rest = Reading(line, [i - base for i in numbers]), numbers[1:]
    has_gaps = 0 in rest
    if has_gaps and (base or (source.hints.puzzle and plain.has_attack())):
        return columns.from_sized(line, numbers, source)
    if source.hints.puzzle if has_gaps else n > 4 and _is_solution(rest, 1):
        raise _two_readings(line, "columns", "sized")
    if n > 4 and _is_solution(rest, 0) and plain.has_attack():
        source.notes.doubt(line, "read as columns; for a size first, say --from sized")
    return plain


def _rule_out_serial_numbers_and_squares(
    source: Source, numbers: Sequence[int], line: int
) -> None:
    n, base, rest = len(numbers), source.hints.base, numbers[1:]
    if numbers[0] < 2 and base <= min(rest) <= max(rest) < n - 1 + base:
        below = source.peek().numbers
        goes_on = len(below) == n and below[0] - 1 == numbers[0]
        if _is_solution(rest, base) or (goes_on and max(below[1:]) < n - 1 + base):
            advice = "remove the serial numbers, or say --from columns"
            raise fault(line, f"two readings, with a serial number or none; {advice}")
    size, flat = numbers[0] if n % 2 else n // 2, [i - base for i in numbers[n % 2 :]]
    is_enough = size == n // 2 or source.hints.puzzle
    if is_enough and 0 <= min(flat) <= max(flat) < size < MAX_PICTURE:
        queens = Reading.of(line, size, zip(flat[::2], flat[1::2], strict=True))
        if size > 3 and not queens.has_attack() and not _is_solution(numbers, base):
            source.notes.doubt(line, _AS_SQUARES)


def _is_solution(numbers: Sequence[int], base: int) -> bool:
    fits = min(numbers) >= base and max(numbers) < len(numbers) + base
    return fits and not columns.from_columns(0, numbers, base).has_attack()


def _two_readings(line: int, *forms: str) -> ValueError:
    return fault(line, "two readings; say --from {} or --from {}".format(*forms))


Parser = Callable[[Source], Reading]
# The first form whose test passes has the board, and no other is tried.
FORMS: dict[str, tuple[Callable[[Source, Phrase], object], Parser]] = {
    "param": (lambda _, first: first.kind == "param", param.read_param),
    "grid": (_is_grid, grid.read_grid),
    "fen": (lambda _, first: first.kind == "fen", fen.read_fen),
    "squares": (_is_squares, squares.read_squares),
    "sized": (_is_sized, columns.read_sized),
    "columns": (lambda _, first: first.kind not in ("words", "rule"), _read_numbers),
}


def parser_for(source: Source, first: Phrase) -> Parser | None:
    """Choose the parser for the next board, or None if words or a rule come next."""
    if form := source.hints.form:
        fits, parse = FORMS[form]
        if first.kind in ("words", "rule") and not fits(source, first):
            return None
        return columns.read_columns if form == "columns" else parse
    if len(first.numbers) > 2 and not first.symbols:  # as programs print them
        return _read_numbers
    return next((parse for fits, parse in FORMS.values() if fits(source, first)), None)
