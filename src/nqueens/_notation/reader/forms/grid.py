"""Reads a board that is drawn square by square.

This file finds the rows of the grid, and `legend` decides what their symbols mean.
"""

from collections import Counter
from math import isqrt

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.causes import SPACES_ARE_NOT_SQUARES, blame
from nqueens._notation.reader.forms.legend import translate
from nqueens._notation.reader.forms.shape import too_few_rows
from nqueens._notation.reader.phrase import (
    BLANK,
    EMPTIES,
    SMALLEST_USUAL_BOARD,
    SYMBOLS,
    Phrase,
)
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_size, fault

_MOST_DIVIDERS = 20  # No more dividers than this may stand above a row of a grid.
_WIDE_GRID = 32  # Past this width, testing every line as a grid's top would be slow.
_BINARY = frozenset("01")
_HIGHER_DIGITS = frozenset("23456789")
_AS_MATRIX = "these numbers were read as one matrix; for columns, say --from columns"


def read_grid(source: Source) -> Reading:
    """Read as many rows as the first is wide, with or without the size above them."""
    top = source.peek()
    if top.numbers and (folded := _folded_rows(source, top)):
        source.take()
        return Reading.drawn(top.line, translate(folded, source), source.hints.puzzle)
    start, size = _find_top(source)
    if not _is_row(first := source.peek(start), source):
        raise blame(top if first.kind == "end" else first, "grid")
    if first.symbols.endswith(BLANK):
        first = _drop_row_endings(source, start, size)
    n = len(first.symbols) if size is None else size
    check_size(n, top.line, MAX_PICTURE)
    if len(first.symbols) != n:
        cause = f"the row's width is {len(first.symbols)}, but the board's is {n}"
        advice = f"correct the {n} on line {top.line}, or remove it if it is no size"
        raise fault(first.line, f"{cause}; {advice}")
    rows, stop = look_at_rows(source, start, n)
    if n > 1 and len(rows) > 1 and rows[1].symbols == first.symbols:
        _refuse_spaces_as_squares(rows)
    if len(rows) < n:
        if size is not None or not _end_in_separators(rows, source.peek(stop)):
            raise too_few_rows(source, rows, stop)
        rows = [row._replace(symbols=row.symbols[:-1]) for row in rows]
        advice = "if it is part of the board, add the missing row"
        source.notes.doubt(top.line, f"the blank last column was left out; {advice}")
    source.take(stop)
    if size is not None and source.peek().text.strip(' \t",;') == "0":
        source.take()  # Online judges end their input with a 0.
    return Reading.drawn(top.line, translate(rows, source), source.hints.puzzle)


def starts_here(source: Source, top: Phrase) -> bool:
    """Say whether a grid, or its size, starts at the next phrase, which is `top`."""
    (start, size), hints = _find_top(source), source.hints
    first = source.peek(start)
    if not first.symbols or _is_margin(source, start) or _is_divider(source, top):
        return False
    symbols = set(first.symbols) - {BLANK}
    if symbols <= set(hints.legend or SYMBOLS):
        return True
    if top.numbers and _folded_rows(source, top):
        source.notes.doubt(top.line, _AS_MATRIX)
        return True
    if symbols <= _BINARY and not hints.legend:
        cannot_be_columns = "0" in symbols and hints.base == 1 and size is None
        if hints.form or (cannot_be_columns and len(first.numbers) > 2):
            return True

    # Any other symbols are taken for a grid only if their rows make a square.
    width = len(first.symbols)
    could_be_row = len(symbols) <= 3 and 1 < width <= MAX_PICTURE
    if could_be_row and size in (None, width) and first.line > source.no_grid_until:
        rows, _ = look_at_rows(source, start, width)
        if len(rows) == width and _square_is_grid(source, rows):
            return True
        if width > _WIDE_GRID:
            source.no_grid_until = rows[-1].line
    if symbols == _BINARY and len(first.numbers) >= SMALLEST_USUAL_BOARD and not start:
        message = "this was read as columns, because no whole 0/1 matrix starts here"
        source.notes.doubt(first.line, f"{message}; for a matrix, say --from grid")
    return False


def _square_is_grid(source: Source, rows: list[Phrase]) -> bool:
    """Say whether rows that make a square are a grid, and not numbers or words."""
    hints, n = source.hints, len(rows)
    used = set("".join([row.symbols for row in rows])) - {BLANK}
    if rows[0].kind == "words" and len(rows[-1].numbers) > 1 and not hints.legend:
        return False  # It is a short title, such as A1, above some numbers.
    if used & _HIGHER_DIGITS - set(hints.legend):
        return not hints.legend and _is_matrix_of_other_digits(source, rows, used)
    if hints.legend or not all(row.numbers or row.kind == "divider" for row in rows):
        most_symbols = 3 if n >= SMALLEST_USUAL_BOARD else 2
        return len(used) <= most_symbols or bool(
            hints.legend and rows[0].kind == "data"
        )
    if all(row.is_lone and BLANK not in row.symbols for row in rows):
        # Rows such as 1000 could be numbers, but a number does not start with 0.
        return used <= _BINARY and any(row.symbols[0] == "0" for row in rows)
    if hints.puzzle and n >= SMALLEST_USUAL_BOARD:
        return True  # A puzzle is one board, so its lines cannot each be a board.
    has_empty_squares = "0" in used or any(BLANK in row.symbols for row in rows)
    return has_empty_squares and (n > 2 or (hints.base == 1 and "0" in used))


def _is_matrix_of_other_digits(
    source: Source, rows: list[Phrase], digits: set[str]
) -> bool:
    """Choose between one matrix, such as of ones and twos, and a board on each line."""
    n, line = len(rows), rows[0].line
    if n < SMALLEST_USUAL_BOARD or not all(len(row.numbers) == n for row in rows):
        return False
    [(_, most_common)] = Counter("".join([row.symbols for row in rows])).most_common(1)
    other_squares = n * n - most_common
    if len(digits) == 2 and other_squares <= n + 1:
        source.notes.doubt(line, _AS_MATRIX)
        return True
    if len(digits) == 2 or other_squares == n:
        advice = "for one matrix, use two digits and say --from grid"
        source.notes.doubt(line, f"each line was read as a board; {advice}")
    return False


def _folded_rows(source: Source, phrase: Phrase) -> list[Phrase]:
    """Return the rows of a matrix that was flattened into one list, or else none."""
    symbols, n = phrase.symbols, isqrt(len(phrase.numbers))
    if n < SMALLEST_USUAL_BOARD or not len(symbols) == len(phrase.numbers) == n * n:
        return []
    counts = Counter(symbols)
    if len(counts) != 2 or min(counts.values()) != n or n > MAX_PICTURE:
        return []
    if len(look_at_rows(source, 0, n * n)[0]) == n * n and source.hints.puzzle:
        return []  # It is the first row of a much larger puzzle.
    starts = range(0, n * n, n)
    return [
        Phrase(phrase.line, phrase.text, symbols=symbols[i : i + n]) for i in starts
    ]


def _is_row(phrase: Phrase, source: Source) -> bool:
    """Say whether a phrase could be a row, and is not plainly a board's columns."""
    if not phrase.numbers:
        return bool(phrase.symbols)
    symbols = set(phrase.symbols) - {BLANK}
    if symbols <= set(source.hints.legend or _BINARY):
        return bool(phrase.symbols)
    return len(symbols) <= 2 < len(phrase.numbers)


def _find_top(source: Source) -> tuple[int, int | None]:
    """Return the index of the grid's first row, and the size if one stands above it."""
    if not (top := source.peek()).is_lone:
        return 0, None
    size, start = top.numbers[0], 1
    while start <= _MOST_DIVIDERS and (below := source.peek(start)).kind == "divider":
        if len(below.symbols) == size and not _is_margin(source, start):
            break
        start += 1
    width, digits = len(source.peek(start).symbols), len(top.symbols)
    # 10 is a size if a row of ten squares follows, but 0000000010 is itself a row.
    is_size = size == width > digits or (digits == 1 and width > 0)
    if size == 1 != width and source.hints.form:
        is_size = False  # The user has said that it is a grid, so it is a 1 x 1 matrix.
    return (start, size) if is_size or not _is_row(top, source) else (0, None)


def look_at_rows(source: Source, start: int, most: int) -> tuple[list[Phrase], int]:
    """Look at up to `most` rows from the index `start`, all as wide as the first.

    Return them, and the index of the first phrase after them.
    """
    first = source.peek(start)
    rows, stop, dividers = [first], start + 1, 0
    width, draws_empties = len(first.symbols), not EMPTIES.isdisjoint(first.symbols)
    while len(rows) < most:
        row = source.peek(stop)
        # The rows share their outer brackets, unless each row has a pair of its own.
        if row.group != first.group and len(rows) > 1 and rows[1].group == first.group:
            break
        if len(row.symbols) == width and not (draws_empties and row.symbols.isspace()):
            rows.append(row)
            dividers = 0
        elif row.list_number is not None and first.list_number is None:
            if len((whole := with_list_number(row)).symbols) != width:
                break
            rows.append(whole)
        else:
            # Only blank cells, or a line across the whole grid, may stand between rows.
            is_short = 0 < len(row.symbols.strip()) < 2 * width - 1
            dividers += 1
            if row.kind != "divider" or is_short or dividers > _MOST_DIVIDERS:
                break
        stop += 1
    return rows, stop


def with_list_number(item: Phrase) -> Phrase:
    """Return a phrase such as `2. 4 1 3` with the 2 as the first of its numbers."""
    if item.list_number is None or not item.numbers:
        return item
    return Phrase(
        line=item.line,
        text=f"{item.list_number}. {item.text}",
        numbers=[item.list_number, *item.numbers],
        symbols=f"{item.list_number}{item.symbols}" if item.symbols else "",
    )


def _is_divider(source: Source, first: Phrase) -> bool:
    """Say whether a line such as ----- only divides the page, and is not a row."""
    if first.kind != "divider" or first.symbols.isspace():
        return False
    symbols, n = set(first.symbols), len(first.symbols)
    if not symbols <= set(source.hints.legend or SYMBOLS) | {BLANK}:
        return True
    has_separators = first.text.strip() != first.symbols and "|" not in first.text
    if len(symbols) > 1 or has_separators:
        return False
    _, *below = look_at_rows(source, 0, min(n, MAX_PICTURE) + 1)[0]
    if below and below[0].numbers:
        return True
    if len(below) < n - 1:
        return all(row.kind == "divider" for row in below)
    # It is a divider if a whole grid that never uses its symbol stands below it.
    return (
        len(below) == n
        and below[-1].kind != "words"
        and all(first.symbols[0] not in row.symbols for row in below)
    )


def _is_margin(source: Source, start: int) -> bool:
    """Say whether a row of blank cells stands above a board, and is not part of it."""
    if not (first := source.peek(start)).symbols.isspace() or first.bracketed:
        return False
    n = len(first.symbols)
    rows, _ = look_at_rows(source, start, 2 * n)
    filled = [index for index, row in enumerate(rows) if not row.symbols.isspace()]
    if not filled:  # A square of blank cells can only be an empty puzzle.
        is_alone = source.peek(start + n).kind in ("end", "words", "divider")
        wants_puzzle = source.hints.puzzle and not source.boards
        return not (is_alone and len(rows) == n and wants_puzzle)
    if rows[filled[0]].bracketed:
        return True  # Either every row of a grid is in brackets, or none is.
    # A grid that has a symbol for its empty squares has no blank rows.
    top_symbols = set(rows[filled[0]].symbols)
    if top_symbols & (EMPTIES | _HIGHER_DIGITS) or not filled[0] < n <= len(rows):
        return True
    if len(rows) == n:
        return False
    if filled[0] + n - 1 in filled:
        return True  # A whole board starts at the first row that is not blank.
    advice = "remove the spare rows, or put dots in the empty squares"
    raise fault(first.line, f"two readings, an empty first row or a margin; {advice}")


def _refuse_spaces_as_squares(rows: list[Phrase]) -> None:
    """Refuse rows such as `#Q   #` and `# Q  #`, which differ only in their spaces."""
    first = rows[0]
    if first.numbers or len(set(first.symbols)) < 2:
        return
    if all(row.symbols == first.symbols for row in rows):
        texts = {row.text.strip(" ") for row in rows}
        if len(texts) > 1 and any("  " in text or "\t" in text for text in texts):
            cause = "the rows differ only in their spaces"
            raise fault(first.line, f"{cause}; {SPACES_ARE_NOT_SQUARES}")


def _drop_row_endings(source: Source, start: int, size: int | None) -> Phrase:
    """Take the blank last cell off rows such as `x,Q,x,x,`, and return the first row.

    That cell is no square if all the others are filled, and if the size or a last row
    without it shows that the grid is narrower.
    """
    first = source.peek(start)
    n = len(first.symbols) - 1
    if not SMALLEST_USUAL_BOARD <= n <= MAX_PICTURE or size not in (None, n):
        return first
    rows = []
    for row in map(source.peek, range(start, start + n)):
        squares = row.symbols.removesuffix(BLANK)
        if len(squares) != n or BLANK in squares:
            return first
        rows.append(row._replace(symbols=squares))
    if size is None and source.peek(start + n - 1).symbols.endswith(BLANK):
        return first
    for index, row in enumerate(rows, start):
        source.replace(index, [row])
    return rows[0]


def _end_in_separators(rows: list[Phrase], after: Phrase) -> bool:
    """Say whether the rows are one cell too wide only because each ends in a comma."""
    is_one_too_wide = len(rows[0].symbols) - 1 == len(rows) >= SMALLEST_USUAL_BOARD
    is_last_blank = all(row.symbols[-1] == BLANK for row in rows)
    return is_one_too_wide and is_last_blank and after.kind == "end"
