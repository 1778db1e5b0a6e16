"""Explains why the rows of a grid do not make a square."""

from math import isqrt

from nqueens._notation.reader.causes import (
    NUMBERED_ROWS,
    SPACES_ARE_NOT_SQUARES,
    blame,
    spoilt_row,
)
from nqueens._notation.reader.phrase import BLANK, Phrase
from nqueens._notation.reader.source import Source
from nqueens._notation.text import excerpt, fault

_TELLING_ROWS = 3  # If this many rows start with rising numbers, they are numbered.


def too_few_rows(source: Source, rows: list[Phrase], stop: int) -> ValueError:
    """Explain why a grid has only these rows. They end at the index `stop`."""
    line, after = source.peek().line, source.peek(stop)
    first, n, found = rows[0], len(rows[0].symbols), len(rows)
    if first.numbers and _are_numbered(source, stop - found):
        return fault(line, NUMBERED_ROWS)
    if found == 1 and first.symbols[0] == BLANK and _are_numbered(source, stop):
        cause = "this is a table with a header and with numbered rows"
        return fault(line, f"{cause}; remove the header and the rows' numbers")
    if after.kind == "words" and (cause := spoilt_row(after.text, first)):
        return fault(after.line, cause)
    if _differ_only_at_edges([source.last, *rows, after]):
        cause = "a row with a blank square at each end seems to have bars for a border"
        return fault(line, f"{cause}; draw the empty squares as dots")
    if error := _left_over(source, rows):
        return error
    if found == 1 and first.symbols == "..." and len(after.symbols) not in (1, 2):
        cause = (
            f"{excerpt(first.text.strip())} seems to stand for text that is left out"
        )
        return fault(first.line, f"{cause}; remove it")
    if after.kind == "words" and len(source.peek(stop + 1).symbols) == n:
        cause = f"{excerpt(after.text)} interrupts the grid after {found} of {n} rows"
        return fault(after.line, f"{cause}; remove it, or add the missing rows above")
    is_other_list = after.group != first.group and after.kind != "fault"
    if after.kind in ("end", "words") or is_other_list:
        cause = f"the grid is {n} wide, but ends after row {found}"
        return fault(line, f"{cause}; {_advice_on_shape(rows)}")
    width = len(after.symbols)
    if len(after.numbers) == len(first.numbers) == n:
        cause = f"{excerpt(after.text.strip())} is not a row of this matrix"
        return fault(after.line, f"{cause}; write 1 for a queen and 0 for the rest")
    if width in (0, n):
        return blame(after, "grid")
    cause = f"the row's width is {width}, but the board's is {n}"
    advice = "give every row the same number of squares"
    if any("  " in row.text.strip() or row.text[:1] == " " for row in (first, after)):
        advice = f"{advice}; {SPACES_ARE_NOT_SQUARES}"
    elif BLANK in first.symbols + after.symbols or "|" in first.text:
        advice = f"{advice}, and draw the empty ones as dots"
    return fault(after.line, f"{cause}; {advice}")


def _advice_on_shape(rows: list[Phrase]) -> str:
    """Suggest why a grid is wider than it is tall."""
    n, found = len(rows[0].symbols), len(rows)
    if found == 1 and len(set(rows[0].symbols)) == 1 and "  " in rows[0].text:
        return SPACES_ARE_NOT_SQUARES
    if found == 1 and n > 9 and isqrt(n) ** 2 == n:
        return f"if this is a whole board, break it into lines of {isqrt(n)} squares"
    if found > 2 and n % found == 0:
        return "write one symbol for each square, and only one board across the page"
    first_column = {row.symbols[0] for row in rows}
    if found > 2 and len(first_column) == 1 and first_column.isdisjoint(" .0"):
        return "remove the border or the bullets from its rows"
    return "add the missing rows, or remove what is not part of a square board"


def _are_numbered(source: Source, start: int) -> bool:
    """Say whether the rows from the index `start` begin with 1, 2, 3 or the like."""
    rows = [source.peek(start + i).numbers for i in range(_TELLING_ROWS)]
    if not all(1 < len(row) == len(rows[0]) for row in rows):
        return False
    return all(row[0] == rows[0][0] + i for i, row in enumerate(rows))


def _differ_only_at_edges(rows: list[Phrase]) -> bool:
    """Say whether rows have the same number of bars, but not the same width."""
    barred = [row for row in rows if "|" in row.text and row.kind == "data"]
    bars = {row.text.count("|") for row in barred}
    widths = {len(row.symbols) for row in barred}
    return len(bars) == 1 and len(widths - {0}) > 1


def _left_over(source: Source, rows: list[Phrase]) -> ValueError | None:
    """Return the error for rows that the grid directly above left over, if they are."""
    top, n = source.last_start, len(rows[0].symbols)
    is_next_line = rows[0].line == source.last.line + 1 and source.last.kind == "data"
    if source.last_grid is None or not is_next_line or len(top.symbols) != n:
        return None
    if len(set(top.symbols)) > 1:
        return None
    cause = (
        f"{excerpt(top.text.strip())} was read as the first row, "
        f"so the grid is {n} wide but has {n + len(rows)} rows"
    )
    return fault(top.line, f"{cause}; remove the borders above and below it")
