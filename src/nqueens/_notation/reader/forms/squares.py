"""Reads the form that lists the queens' squares as (row, column) pairs."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from nqueens._notation.reader.around import tokens_of
from nqueens._notation.reader.causes import blame
from nqueens._notation.reader.phrase import SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.reader.reading import Reading, WrittenSquare, placed
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_size, fault

_LONGEST_LEAD_IN = 2  # A pair with more words than this beside it may be a remark.
_HAS_INDEX = (
    "the rows count from 0 but the columns from 1, so if the first number of each "
    "pair is an index, as pandas prints, remove it"
)


def read_squares(source: Source) -> Reading:
    """Read pairs, with or without the size before them.

    Each pair may be a phrase of its own, or all of them may be in one phrase.
    """
    first, base = source.peek(), source.hints.base
    if not first.numbers or (first.bracketed and len(first.numbers) == 1):
        raise blame(first, "squares")
    size = source.take().numbers[0] if first.is_lone else None
    squares: Iterator[WrittenSquare]
    if len(flat := source.peek().numbers) > 2:
        line, start = source.take().line, len(flat) % 2
        if start and size is not None:
            raise fault(line, "the last square has no column; add it")
        size = flat[0] if start else size
        many = len(flat) // 2
        squares = ((line, flat[i : i + 2]) for i in range(start, len(flat), 2))
    else:
        many = _count_unsized(source) if size is None else len(list(pairs(source, 0)))
        taken = (source.take() for _ in range(many))
        squares = ((phrase.line, phrase.numbers) for phrase in taken)
    check_size(n := many if size is None else size, first.line)

    def advice(square: Sequence[int]) -> str:
        if size is None and first.numbers[0] == 0:
            # Row 0 and column n cannot both be on the board, whatever the base is.
            rest = (column for _, column in pairs(source, 0))
            if square[1] == n or n in rest:
                return _HAS_INDEX
        return _advice_off_board(square, first, n, base, is_sized=size is not None)

    return Reading.of(first.line, n, placed("queen", squares, n, base, advice))


def _advice_off_board(
    square: Sequence[int], first: Phrase, n: int, base: int, *, is_sized: bool
) -> str:
    """Suggest why a square is off the board whose first phrase is `first`."""
    may_be_size = not is_sized and square is first.numbers and square[0] > 1
    if may_be_size and square[1] in (n - 1, n - 2):
        return (
            "if this line gives the size and the number of squares, leave only the "
            "size on it, and say --from squares"
        )
    if min(square) < base:
        return "say --base 0 to count from 0"
    if is_sized:
        advice = f"if {n} only counts the queens, write the board's size in its place"
    else:
        advice = "for a larger board, put its size alone on a line above"
    if base == 0 and max(square) == n:
        return f"say --base 1 to count from 1, or {advice}"
    return advice


def pairs(source: Source, start: int) -> Iterator[Sequence[int]]:
    """Look at the pairs from the index `start`, for as long as they are one list."""
    first = previous = source.peek(start)
    style = _style(first)
    for index in count(start):
        phrase = source.peek(index)
        if len(phrase.numbers) != 2 or _style(phrase) != style:
            return
        starts_remark = phrase.words and _is_remark(phrase) and not _is_remark(previous)
        if starts_remark and previous.line < phrase.line != source.peek(index + 1).line:
            return  # A sentence below the list happens to mention one square.
        check_size(index - start, first.line)
        yield phrase.numbers
        previous = phrase


def are_written_alike(one: Phrase, other: Phrase) -> bool:
    """Say whether two phrases could be pairs in the same list of squares."""
    return len(one.numbers) == len(other.numbers) == 2 and _style(one) == _style(other)


def _style(phrase: Phrase) -> tuple[bool, int, bool]:
    """Return what the pairs of one list have in common."""
    # A line such as `1. 4` is a pair only among others like it. Above plain pairs, it
    # is more likely the first item of a numbered list.
    return phrase.bracketed, phrase.group, ". " in phrase.text


def _is_remark(phrase: Phrase) -> bool:
    """Say whether a pair stands in a sentence of several words."""
    return phrase.in_sentence and len(tokens_of(phrase.words)) > _LONGEST_LEAD_IN


def _count_unsized(source: Source) -> int:
    """Count the pairs of the next board. With no size, it has one pair for each row."""
    first, rows = source.peek(), set[int]()
    many = 0  # The number of pairs so far.
    size = 0  # The smallest board that those pairs fit on.
    for row, column in pairs(source, 0):
        is_full = many == size == len(rows) > 2 and not first.group
        repeats_row = is_full and row in rows
        if repeats_row and _is_another_board(source, many):
            return many  # Every row has its queen, and another whole board follows.
        rows.add(row)
        many += 1
        size = max(size, max(row, column) + 1 - source.hints.base)
    if many > size + 1 and not first.group:
        cause = (
            f"two readings, because these {many} squares may be one board or several"
        )
        advice = "put each board in brackets, or its size above it"
        raise fault(first.line, f"{cause}; {advice}")
    return many


def _is_another_board(source: Source, start: int) -> bool:
    """Say whether a whole board's pairs follow the `start` pairs of the next board."""
    following = list(islice(pairs(source, start), start))
    if len(following) == start:
        return True
    # A smaller board must have a queen in each of its rows.
    base, n = source.hints.base, len(following)
    has_each_row = sorted(row for row, _ in following) == list(range(base, base + n))
    return (
        n >= SMALLEST_USUAL_BOARD
        and has_each_row
        and max(map(max, following)) < base + n
    )
