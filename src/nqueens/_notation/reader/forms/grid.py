"""The form that draws every square. This finds its rows, and `legend` their meaning."""

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.cells import EMPTIES, Phrase
from nqueens._notation.reader.forms.legend import translate
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_size, fault


def read_grid(source: Source) -> Reading:
    """Read as many rows as the first is wide, with or without the size above them."""
    line, (start, size) = source.peek().line, find_top(source)
    if not _is_a_row(first := source.peek(start), source):
        raise (source.peek() if first.kind == "end" else first).blame("grid")
    check_size(n := len(first.symbols) if size is None else size, line, MAX_PICTURE)
    rows, stop = look_at_rows(source, start, n)
    if len(rows) < n or len(first.symbols) != n:
        odd = source.peek(stop) if len(first.symbols) == n else first
        if odd.kind in ("end", "words") or odd.nest != first.nest:
            raise fault(line, f"the grid is {n} wide, but ends after row {len(rows)}")
        if (width := len(odd.symbols)) in (0, n):
            raise odd.blame("grid")
        raise fault(odd.line, f"the row's width is {width}, but the board's is {n}")
    source.take(stop)
    if size is not None and source.peek().text.strip(' \t",;') == "0":
        source.take()  # online judges end their input so
    return Reading.drawn(line, translate(rows, source), source.hints.puzzle)


def _is_a_row(phrase: Phrase, source: Source) -> bool:
    strangers = set(phrase.symbols) - set(f"{source.hints.legend or '01'} ")
    return bool(phrase.symbols) and not (phrase.numbers and strangers)


def find_top(source: Source) -> tuple[int, int | None]:
    """Return how many phrases come before the first row, and the size among them."""
    if not (top := source.peek()).is_lone:
        return 0, None
    size, start = top.numbers[0], 1
    while start <= 20 and (below := source.peek(start)).kind == "rule":
        if len(below.symbols) == size and not is_space(source, start):
            break
        start += 1
    width, digits = len(source.peek(start).symbols), len(top.symbols)
    # 10 is a size if a row of ten follows, but 0000000010 is a row.
    is_size = size == width > digits or (digits == 1 and width)
    return (start, size) if is_size or not _is_a_row(top, source) else (0, None)


def look_at_rows(source: Source, start: int, most: int) -> tuple[list[Phrase], int]:
    """Return the first row and those as wide, up to `most`, and where they stop."""
    rows, stop = [first := source.peek(start)], start + 1
    width, drawn = len(first.symbols), not EMPTIES.isdisjoint(first.symbols)
    while len(rows) < most and (row := source.peek(stop)).nest == first.nest:
        if len(row.symbols) == width and not (drawn and row.symbols.isspace()):
            rows.append(row)
        elif row.kind != "rule" or 0 < len(row.symbols.strip()) < 2 * width - 1:
            break  # only blank cells and long rules may stand between rows
        stop += 1
    return rows, stop


def is_space(source: Source, start: int) -> bool:
    """Say whether a row is blank cells above a board, rather than in it."""
    if not (first := source.peek(start)).symbols.isspace() or first.bracketed:
        return False
    rows, _ = look_at_rows(source, start, 2 * (n := len(first.symbols)))
    if not (filled := [i for i, row in enumerate(rows) if row.symbols.strip()]):
        is_alone = source.peek(start + n).kind in ("end", "words", "rule")
        return not (is_alone and len(rows) == n and source.hints.puzzle > source.boards)
    is_drawn = set(rows[filled[0]].symbols) & set(".-_023456789")
    if is_drawn or not filled[0] < n <= len(rows):
        return True
    if len(rows) == n or filled[0] + n - 1 in filled:
        return len(rows) > n  # and so a whole board starts at the first that is filled
    advice = "remove the spare rows, or put dots in the empty squares"
    raise fault(first.line, f"two readings, an empty first row or a margin; {advice}")
