"""Collects rows of symbols, and cuts them into square grids."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader import coordinates, doubts
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import SMALLEST_BOARD, Item, Kind, Placed, Source
from nqueens._notation.text import check_size, excerpt, fault, unreadable

Grid = list[Placed]  # The rows of one grid.
# Grids with no blank line between them could lack a row, so they are held until that
# is known. But they are let go after this many rows, so that the input can stream.
_MOST_HELD_ROWS = 8 * MAX_PICTURE
_BLOCKED_OR_EMPTY = "-_*#"  # A puzzle may have a whole row of one of these.


def starts_a_grid(source: Source, has_a_size: bool, hints: Hints) -> bool:
    """Say whether the row in view, which has symbols, is the first row of a grid.

    If it has numbers too, it could be a size, a square, or the columns after a size.
    """
    row = source.item
    if len(row.numbers) == 1:  # 1000 starts a matrix only if the next row is as wide.
        is_wide = 1 < len(row.symbols) == len(source.following().symbols)
        return is_wide or (hints.form == "grid" and not source.following().width)
    if not row.numbers or hints.form == "grid":
        return True
    # `0 1` is a square. `1 0 0 0` below a size, or `4 0 1 0 0`, may be sized columns.
    is_sure = not has_a_size and len(row.numbers) == len(row.symbols)
    return len(row.symbols) != 2 and (is_sure or len(source.following().symbols) > 1)


def read_grids(source: Source, hints: Hints, among_numbers: bool) -> Iterator[Grid]:
    """Yield the grids that start at the row in view, and pass all their rows.

    There are none if the rows prove to be dividing lines or padding. `among_numbers`
    says that the last board was one of numbers.
    """
    rows: list[Placed] = []
    while _collect(source, rows, hints):
        rows = _without_dividers(rows, hints)
        if (blanks := _leading_blanks(rows[::-1])) > MAX_PICTURE:
            if not among_numbers:
                raise fault(rows[-blanks][0], "too many rows are blank; remove them")
            del rows[-blanks:]
        n = len(rows[-1][1].symbols) if rows else 1
        check_size(n, source.line, MAX_PICTURE)
        # Drop any blank rows at the top that would shift where each grid starts.
        rows = rows[_leading_blanks(rows) % n :]
        whole = len(rows) - len(rows) % n
        yield from _cut(rows[:whole], source)
        rows = rows[whole:]
    # This short cut takes the usual case: one grid, whose rows are all different.
    n, different = len(rows), {item.symbols for _, item in rows}
    is_square = n == len(different) > 2 and set(map(len, different)) == {n}
    if is_square and not (rows[0][1].is_a_run or rows[-1][1].is_a_run):
        yield rows
        return
    rows = _without_dividers(rows, hints)
    widths = {len(item.symbols) for _, item in rows if " " not in item.symbols}
    if hints.grades and len(rows) == hints.size and hints.size in widths:
        yield rows  # If a row is too short or too long, the grid is just invalid.
    elif _leading_blanks(rows) < len(rows) or _is_empty(rows, source, among_numbers):
        yield from _cut(_without_padding(rows, hints), source)


def _collect(source: Source, rows: list[Placed], hints: Hints) -> bool:
    """Add rows up to the end of a grid, or return True on reaching _MOST_HELD_ROWS."""
    n = len(rows[-1][1].symbols) if rows else 0  # The width of the last row.
    while len(rows) < _MOST_HELD_ROWS:
        item = source.item
        if symbols := item.symbols:
            # A lone 0 or 10 is the next size, unless it is as wide as the grid.
            if n != len(symbols) and n and len(item.numbers) == 1:
                return False
            rows.append((source.line, item))
            n = len(symbols)
        elif item.kind == Kind.BLANK:
            # A blank line ends a grid only if that has all of its n rows.
            is_whole = not n or (len(rows) >= n and len(rows[-n][1].symbols) == n)
            if is_whole or len(rows) == hints.size:
                return False
        elif item.kind != Kind.DIVIDER:
            return False
        source.advance()
    return True


def _without_dividers(rows: list[Placed], hints: Hints) -> list[Placed]:
    """Remove any run such as -----, or blank row, that cannot be part of the grid."""
    rows = coordinates.with_the_same_margins(rows, hints)
    marked = [item for _, item in rows if not (item.is_blank or item.is_a_run)]
    if not marked:
        # Runs alone are a grid only if they make a square. Blank rows are judged later.
        blank_rows = [row for row in rows if row[1].is_blank]
        is_square = all(len(item.symbols) == len(rows) for _, item in rows)
        return rows if is_square and not blank_rows else blank_rows
    widths = {len(item.symbols) for item in marked}
    # A run can be a row only if packed rows, such as `-Q--`, use its symbol.
    packed = "".join(item.symbols for item in marked if item.symbols in item.text)
    symbols = set(packed + hints.legend)
    symbols.update(_BLOCKED_OR_EMPTY if hints.puzzle and packed else "")

    def is_a_row(item: Item) -> bool:
        if item.is_a_run:
            return len(item.symbols) in widths and item.symbols[0] in symbols
        return len(item.symbols) in widths or not item.is_blank

    return [row for row in rows if is_a_row(row[1])]


def _leading_blanks(rows: list[Placed]) -> int:
    marked = (index for index, (_, item) in enumerate(rows) if not item.is_blank)
    return next(marked, len(rows))


def _without_padding(rows: list[Placed], hints: Hints) -> list[Placed]:
    """Remove a sheet's blank rows around its grids, if they cannot be rows of them."""
    n = len(rows[0][1].symbols)
    if len(rows) % n == 0:
        doubts.blank_rows(rows[0][0], [item.is_blank for _, item in rows], n, hints)
        return rows
    marked = rows[_leading_blanks(rows) : len(rows) - _leading_blanks(rows[::-1])]
    return marked if len(marked) % n == 0 else rows


def _is_empty(rows: list[Placed], source: Source, among_numbers: bool) -> bool:
    """Tell a sheet that has only blank cells from the padding in a table of columns."""
    source.skip_spacing()
    is_in_a_table = among_numbers or len(source.item.numbers) > 1
    if rows and not is_in_a_table and len(rows) % len(rows[0][1].symbols) == 0:
        return True
    if lines := [line for line, row in rows if row.margin]:  # Padding has no id.
        raise fault(lines[0], "this row of the table has no board; fill it in")
    return False


def _cut(rows: list[Placed], source: Source) -> list[Grid]:
    """Cut rows into grids, having first checked that none would be left over."""
    groups = [list(run) for _, run in groupby(rows, lambda row: len(row[1].symbols))]
    grids = []
    for group, following in pairwise([*groups, []]):
        check_size(n := len(group[0][1].symbols), group[0][0], MAX_PICTURE)
        if len(group) % n:
            raise _not_square(group, following, source)
        grids += [group[start : start + n] for start in range(0, len(group), n)]
    return grids


def _not_square(rows: Grid, following: Grid, source: Source) -> ValueError:
    (line, first), n = rows[0], len(rows[0][1].symbols)
    if len(rows) == 1 and n < SMALLEST_BOARD:
        return unreadable(line, excerpt(first.text))
    if following:
        line, item = following[0]
        cause = f"the row's width is {len(item.symbols)}, but that above it is {n}"
        return fault(line, f"{cause}; make them equal, and draw empty squares as dots")
    if source.item.text and len(rows) < n and source.line > rows[-1][0]:
        cause = f"{excerpt(source.item.text.strip())} is not a row of the grid above it"
        return fault(source.line, f"{cause}, which lacks some; correct it, or move it")
    cause = f"the grid is {n} squares wide, but {len(rows)} high"
    return fault(line, f"{cause}; add any missing row, or remove any border or extra")
