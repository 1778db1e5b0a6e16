"""The form that lists the queens' squares, as (row, column) pairs."""

from collections.abc import Iterator, Sequence
from itertools import islice

from nqueens._base.squares import Square, on_board
from nqueens._notation.reader import words
from nqueens._notation.reader.cells import Scrap, cells_of, check_size
from nqueens._notation.reader.columns import is_lone
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source

_TELLING_PAIRS = 5  # no 2 x 2 board has this many squares


def read_squares(source: Source) -> Reading | None:
    """Read pairs, with or without the size above them."""
    first, named = source.peek(), source.hints.form
    if not first or not first.numbers or len(first.numbers) > 2:
        return None
    if is_lone(first):
        n = first.numbers[0]
        if not (named or _follow_a_size(source, n, first.line)):
            return None
        check_size(n, first.line)
        source.take()
        return _take(source, sum(1 for _ in _ahead(source, 0)), n, first.line)
    if len(first.numbers) < 2 or not (named or _leave_a_tiny_board(source)):
        return None
    count = _count_unsized(source, first)
    return _take(source, count, count, first.line)


def _ahead(source: Source, start: int) -> Iterator[Sequence[int]]:
    """Look at the pairs from `start` that stand in the same brackets, if any."""
    first = source.peek(start)
    for count, scrap in enumerate(source.ahead(start)):
        if not first or scrap.outer != first.outer or len(scrap.numbers or ()) != 2:
            break
        check_size(count, first.line)
        yield scrap.numbers or ()


def _leave_a_tiny_board(source: Source) -> bool:
    """Say whether some pairs cannot be what they always were: boards of two rows."""
    pairs = list(islice(_ahead(source, 0), _TELLING_PAIRS))
    base = source.hints.base
    return len(pairs) > 1 and any(max(pair) >= 2 + base for pair in pairs)


def _follow_a_size(source: Source, n: int, line: int) -> bool:
    """Say whether squares follow, rather than the size's columns, two to a line."""
    pairs = list(islice(_ahead(source, 1), n + 1))
    if not pairs or n <= 2:
        return False
    if len(pairs) == n or (source.peek(1) or Scrap(0, "")).brackets:
        return True
    if 2 * len(pairs) == n:  # as columns they fit too, and that reading stands
        columns = [column - 1 for pair in pairs for column in pair]
        if max(columns) >= n or min(columns) < 0 or Reading(line, columns).has_attack():
            source.note(
                line, "these were read as columns; for squares, say --from squares"
            )
        return False
    if (after := source.peek(1 + len(pairs))) and after.numbers and len(pairs) < n:
        return False  # the columns go on
    raise ValueError(
        f"line {line} has two readings: the size and then squares, or the size and "
        "then columns; say --from squares or --from sized"
    )


def _count_unsized(source: Source, first: Scrap) -> int:
    """Count the pairs of the first board. With no size, it has one for each row."""
    rows: set[int] = set()
    count = reach = 0
    for row, column in _ahead(source, 0):
        is_full = count == reach == len(rows) > 2 and not first.outer
        if is_full and row in rows:
            following = sum(1 for _ in islice(_ahead(source, count), count))
            if following == count:
                return count  # every row has its queen, and a whole board more follows
        rows.add(row)
        count, reach = count + 1, max(reach, max(row, column) + 1 - source.hints.base)
    if count > reach + 1 and not first.outer:
        raise ValueError(
            f"line {first.line} has two readings: one board of {count} squares, or "
            "several smaller ones; put each board in brackets, or its size above it"
        )
    return count


def _take(source: Source, count: int, n: int, line: int) -> Reading:
    after = source.peek(count)
    if after and after.numbers is None and not words.is_decoration(after):
        cells = " ".join(cells_of(after.text)).split()
        if len(cells) == 2 and not words.are_words(after):  # a pair with a bad cell
            raise words.blame(after, "squares")
    return Reading.of(line, n, _squares(source, count, n))


def _squares(source: Source, count: int, n: int) -> Iterator[Square]:
    for scrap in islice(iter(source.peek, None), count):
        row, column = scrap.numbers or ()
        try:
            yield on_board("queen", (row, column), n, source.hints.base)
        except ValueError as error:
            advice = "; for a larger board, put its size on a line above"
            unsized = n == count and min(row, column) >= source.hints.base
            raise ValueError(f"line {scrap.line}: {error}{advice * unsized}") from None
        source.take()
