"""The form that lists the queens' squares, as (row, column) pairs."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from nqueens._notation.reader.cells import Phrase
from nqueens._notation.reader.reading import Reading, placed
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_size, fault


def read_squares(source: Source) -> Reading:
    """Read pairs, a phrase each or all in one, with or without the size before them."""
    if len((first := source.peek()).numbers) < 1 + first.bracketed:
        raise first.blame("squares")
    size = source.take().numbers[0] if first.is_lone else None
    if len(flat := source.peek().numbers) > 2:
        if len(flat) % 2 and size is not None:
            raise fault(source.peek().line, "the last square has no column")
        size, line = flat[0] if len(flat) % 2 else size, source.take().line
        squares = ((line, flat[i : i + 2]) for i in range(len(flat) % 2, len(flat), 2))
        many = len(flat) // 2
    else:
        many = _count_unsized(source) if size is None else len(list(pairs(source, 0)))
        squares = ((p.line, p.numbers) for p in (source.take() for _ in range(many)))
    check_size(n := many if size is None else size, first.line)
    advice = "; for a larger board, put its size on a line above" * (size is None)
    queens = placed("queen", squares, n, source.hints.base, advice)
    return Reading.of(first.line, n, queens)


def pairs(source: Source, start: int) -> Iterator[Sequence[int]]:
    """Look at the pairs from `start` that are written alike."""
    style = _style(first := source.peek(start))
    for index in count(start):
        phrase = source.peek(index)
        if len(phrase.numbers) != 2 or _style(phrase) != style:
            return
        check_size(index - start, first.line)
        yield phrase.numbers


def _style(phrase: Phrase) -> object:
    return phrase.bracketed, phrase.nest, ". " in phrase.text  # which follows a number


def _count_unsized(source: Source) -> int:
    """Count the pairs of the first board. With no size, it has one for each row."""
    first, rows, many, reach = source.peek(), set[int](), 0, 0
    for row, column in pairs(source, 0):
        is_full = many == reach == len(rows) > 2 and not first.nest and row in rows
        if is_full and len(list(islice(pairs(source, many), many))) == many:
            return many  # every row has its queen, and a whole board more follows
        rows.add(row)
        many, reach = many + 1, max(reach, max(row, column) + 1 - source.hints.base)
    if many > reach + 1 and not first.nest:
        advice = "put each board in brackets, or its size above it"
        raise fault(first.line, f"two readings, one board or several; {advice}")
    return many
