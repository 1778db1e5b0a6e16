"""The form that draws every square. This finds its rows, and `legend` their meaning."""

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader import words
from nqueens._notation.reader.cells import BLANK, SYMBOLS, Scrap
from nqueens._notation.reader.columns import is_lone
from nqueens._notation.reader.legend import translate
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source

_KNOWN = frozenset(SYMBOLS + BLANK)
_BINARY = frozenset("01" + BLANK)
_DIGITS = frozenset("0123456789")


def read_grid(source: Source) -> Reading | None:
    """Read as many rows as the first is wide, with or without the size above them."""
    first = source.peek()
    if not first or (first.symbols is None and not is_lone(first)):
        return None
    size = first.numbers[0] if first.numbers and is_lone(first) else None
    # 10 is a size if a row of ten follows, but 0000000010 is a row.
    is_size = size and size == len(_symbols(source.peek(1))) > len(_symbols(first))
    if first.symbols and not is_size and (reading := _read_rows(source, 0, None)):
        return reading
    if size is None or not (reading := _read_rows(source, 1, size)):
        return None
    if (last := source.peek()) and is_lone(last) and last.text.strip(' \t",;') == "0":
        source.take()  # online judges end their input so
    return reading._replace(line=first.line)


def _symbols(scrap: Scrap | None) -> str:
    """Return a scrap's symbols, or nothing if it cannot be a row."""
    return (scrap and scrap.symbols) or ""


def _read_rows(source: Source, start: int, size: int | None) -> Reading | None:
    """Read the rows from scrap `start`, if they are a grid, and take them."""
    first = source.peek(start)
    while (
        size and first and words.is_decoration(first) and len(_symbols(first)) != size
    ):
        first = source.peek(start := start + 1)
    if not first or not first.symbols:
        return None
    n = len(first.symbols) if size is None else size
    if first.symbols.isspace() and not _starts_a_sheet(source, start, n):
        if size is None:
            return None
        return _read_rows(source, start + 1, size) if start < 20 else None
    sure = _is_surely_a_row(source, first, size is not None)
    if n > MAX_PICTURE:
        if sure:
            raise ValueError(
                f"line {first.line}: a grid may have up to {MAX_PICTURE:,} rows"
            )
        return None
    rows, stop = _look_at_rows(source, start, n)
    complete = len(rows) == n and len(first.symbols) == n
    if size is None and words.is_decoration(first) and _is_a_rule(source, rows, stop):
        return None
    if not sure and not (complete and _are_a_grid(source, rows)):
        is_binary = len(first.numbers or ()) > 3 and set(first.symbols) == {"0", "1"}
        if is_binary and size is None:
            doubt = "this was read as columns, since no whole 0/1 matrix starts here"
            source.note(first.line, doubt)
        return None
    if not complete:
        raise _why_short(source, first, n, len(rows), source.peek(stop))
    source.take(stop)
    if n == 1:
        _doubt_one_square(source, first)
    return Reading.drawn(first.line, translate(rows, source), source.hints.puzzle)


def _look_at_rows(source: Source, start: int, most: int) -> tuple[list[Scrap], int]:
    """Return the first row and those as wide, up to `most`, and where they stop."""
    rows: list[Scrap] = []
    width, drawn, stop = 0, False, start
    while len(rows) < max(most, 1) and (scrap := source.peek(stop)):
        symbols = _symbols(scrap)
        if not rows:
            width, drawn = len(symbols), not set(symbols).isdisjoint(".-_0")
        if len(symbols) == width and not (drawn and symbols.isspace()):
            rows.append(scrap)
        else:  # only blank cells and long rules may stand between rows
            is_short = symbols.strip() and len(symbols) < 2 * width - 1
            if is_short or not words.is_decoration(scrap):
                break
        stop += 1
    return rows, stop


def _is_surely_a_row(source: Source, first: Scrap, after_size: bool) -> bool:
    """Say whether the scrap can be nothing else, so that any fault is the grid's."""
    symbols, width, hints = set(_symbols(first)), len(_symbols(first)), source.hints
    if hints.legend:
        return symbols - {BLANK} <= set(hints.legend)
    if symbols <= _KNOWN:
        return True
    if symbols & _DIGITS:
        spaced = len(first.numbers or "") == width > 2
        cannot_be_columns = "0" in symbols and hints.base == 1 and not after_size
        return symbols <= _BINARY and bool(hints.form or (spaced and cannot_be_columns))
    return len(symbols) == 2 and width > 3 and not words.is_decoration(first)


def _are_a_grid(source: Source, rows: list[Scrap]) -> bool:
    """Say whether a square of symbols is a grid, and not some numbers or words."""
    symbols = set("".join([_symbols(row) for row in rows]))
    if source.hints.legend:
        return len(rows) > 2 and not words.are_words(rows[0])
    if not symbols & _DIGITS:
        most = 2 if len(rows) < 4 else 3
        return len(rows) > 1 and len(symbols - {BLANK}) <= most and symbols != {"="}
    if not symbols <= _BINARY | {"Q"} or symbols == {"1"}:
        return False
    if all(is_lone(row) and BLANK not in _symbols(row) for row in rows):
        return len(rows) > 1 and any(_symbols(row).startswith("0") for row in rows)
    cannot_be_columns = source.hints.base == 1 and "0" in symbols
    return len(rows) > 2 or (len(rows) == 2 and cannot_be_columns)


def _starts_a_sheet(source: Source, start: int, n: int) -> bool:
    """Say whether a row of blank cells is a board's first, and not space above it."""
    rows, _ = _look_at_rows(source, start, 2 * n)
    if rows[0].brackets:
        return True
    filled = [i for i, row in enumerate(rows) if not _symbols(row).isspace()]
    if not filled:
        after = source.peek(start + n)
        alone = not after or words.are_words(after) or words.is_decoration(after)
        return alone and len(rows) == n and source.hints.puzzle and not source.boards
    top = _symbols(rows[filled[0]])
    if set(top) & set(".-_023456789") or len(rows) < n or filled[0] >= n:
        return False
    if len(rows) == n:
        return True
    if len(rows) >= filled[0] + n and filled[0] + n - 1 in filled:
        return False  # a whole board starts at the first row that has anything
    raise ValueError(
        f"line {rows[0].line} has two readings: an empty first row, or space above the "
        "board; remove the spare rows, or put dots in the empty squares"
    )


def _is_a_rule(source: Source, rows: list[Scrap], stop: int) -> bool:
    """Say whether a row of one symbol, such as -----, is only a rule on the page."""
    first, n = rows[0], len(_symbols(rows[0]))
    symbol = _symbols(first)[0]
    if set(_symbols(first)) != {symbol}:
        return not set(_symbols(first)) <= _KNOWN and not source.hints.legend
    is_separated = first.text.strip() != first.symbols and "|" not in first.text
    if symbol == BLANK or is_separated:
        return False
    if len(rows) < n and all(map(words.is_decoration, rows)):
        return True
    after = source.peek(stop)
    below = [*rows[1:], after] if after and len(_symbols(after)) == n else []
    if (
        len(below) != n
        or words.are_words(below[-1])
        or any(len(set(_symbols(row))) == 1 for row in below)
    ):
        return False
    if any(symbol in _symbols(row) for row in below):
        raise ValueError(
            f"line {first.line} has two readings: an empty first row, or a rule above "
            "the board; remove the rule, or put the size above the board"
        )
    return True


def _why_short(
    source: Source, first: Scrap, n: int, found: int, stopper: Scrap | None
) -> ValueError:
    if len(_symbols(first)) != n:
        stopper = first
    if stopper is None or words.are_words(stopper):
        return ValueError(
            f"line {first.line}: the grid is {n} wide, but ends after row {found}"
        )
    if stopper.symbols is None and stopper.numbers is None:
        return words.blame(stopper, None)
    width = len(stopper.symbols or stopper.numbers or "")
    if width == n:
        return ValueError(
            f"line {stopper.line}: these numbers are not a grid's squares"
        )
    return ValueError(
        f"line {stopper.line}: the row's width is {width}, but the board's is {n}"
    )


def _doubt_one_square(source: Source, only: Scrap) -> None:
    """Spaces look like padding, which would make each Q among them a 1 x 1 board."""
    advice = "spaces do not count as empty squares, so use dots"
    after = source.peek()
    if (
        after
        and after.symbols == only.symbols
        and not only.brackets
        and (after.line == only.line + 1 or after.text != only.text)
    ):
        raise ValueError(f"line {only.line}: the row has one square; {advice}")
    if len(only.text) > 2 and only.text.strip(" ") == only.symbols:
        source.note(only.line, f"this was read as a 1 x 1 board; {advice}")
