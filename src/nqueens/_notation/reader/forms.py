"""From chunks to boards: decides which form each run of chunks is in."""

from array import array
from collections.abc import Iterator

from nqueens._base.limits import MAX_BOARD
from nqueens._base.squares import first_attack
from nqueens._notation.reader.chunks import Chunk, Kind
from nqueens._notation.reader.grids import read_fen, read_grid
from nqueens._notation.reader.reading import NO_QUEEN, Reading
from nqueens._notation.text import check_length

_SLICE = 1 << 16  # characters split at a time, to keep few small strings alive


class Forms:
    """A parser that looks one chunk ahead."""

    def __init__(self, chunks: Iterator[Chunk], base: int, puzzle: bool) -> None:
        self._chunks, self._base, self._puzzle = chunks, base, puzzle
        self._ahead: list[Chunk | None] = []

    def _peek(self) -> Chunk | None:
        if not self._ahead:
            self._ahead.append(next(self._chunks, None))
        return self._ahead[0]

    def _take(self, *kinds: Kind) -> Chunk | None:
        """Take the next chunk if it is of one of these kinds."""
        chunk = self._peek()
        return self._ahead.pop() if chunk and chunk.kind in kinds else None

    def boards(self) -> Iterator[Reading]:
        """Yield the boards."""
        while chunk := self._take(*Kind):
            if chunk.kind is Kind.FEN:
                yield read_fen(chunk)
            elif chunk.kind is Kind.ROW:
                yield self._grid(chunk, chunk.line, len(chunk.text))
            elif chunk.kind is Kind.LIST:
                yield _columns(_numbers(chunk), chunk.line, self._base)
            elif len(numbers := _numbers(chunk)) > 1:
                yield self._either_way(numbers, chunk.line)
            else:
                yield self._after_lone_number(numbers, chunk.line)

    def _grid(self, first: Chunk, line: int, n: int) -> Reading:
        rows = iter(lambda: self._take(Kind.ROW), None)
        return read_grid(first, rows, n, line)

    def _after_lone_number(self, numbers: "array[int]", line: int) -> Reading:
        """Read a size and its board, or else one column to a line."""
        n = numbers[0]
        if row := self._take(Kind.ROW):
            board = self._grid(row, line, n)
            last = self._peek()
            if last and last.kind is Kind.NUMBERS and last.text.strip() == "0":
                self._take(Kind.NUMBERS)  # online judges end their input so
            return board

        length = 0
        while _is_lone(self._peek()) and (chunk := self._take(Kind.NUMBERS)):
            numbers += _numbers(chunk)
            length += len(chunk.text) + 1
            check_length(length, line)
            _check_size(len(numbers) - 1, line)
        if len(numbers) == 2 and n == 1:
            return _sized(numbers, line)
        if len(numbers) > 1 or n <= self._base:
            return self._either_way(numbers, line)

        _check_size(n, line)
        while len(numbers) <= n and (chunk := self._take(Kind.NUMBERS, Kind.LIST)):
            numbers += _numbers(chunk)
        if len(numbers) != n + 1:
            raise ValueError(
                f"line {line}: the size is {n}, "
                f"but the number of columns after it is {len(numbers) - 1}"
            )
        return _sized(numbers, line)

    def _either_way(self, numbers: "array[int]", line: int) -> Reading:
        """Read bare numbers: all columns, or a size and then its columns."""
        n, base = len(numbers), self._base
        if numbers[0] != n - 1 or max(numbers) > n - 1 or n == 1:
            return _columns(numbers, line, base)
        if min(numbers) < base:
            return _sized(numbers, line)

        # Both readings are on their boards. It matters only if the sized one
        # could be what was meant.
        plain, sized = _columns(numbers, line, base), _sized(numbers, line)
        if NO_QUEEN not in sized.columns:
            if n < 5 or first_attack(sized.n, sized.queens):
                return plain
        elif not self._puzzle:
            return plain
        elif first_attack(plain.n, plain.queens):
            return sized
        raise ValueError(
            f"line {line} has two readings: {n} columns, or the size {n - 1} and its "
            "columns; put the columns in brackets, or on one line below the size"
        )


def _is_lone(chunk: Chunk | None) -> bool:
    return (
        chunk is not None
        and chunk.kind is Kind.NUMBERS
        and " " not in chunk.text.strip()
    )


def _check_size(n: int, line: int) -> None:
    if n > MAX_BOARD:
        raise ValueError(f"line {line}: a board may have up to {MAX_BOARD:,} rows")


def _numbers(chunk: Chunk) -> "array[int]":
    numbers, text, start = array("i"), chunk.text.replace("\n", " "), 0
    while start < len(text):
        stop = text.find(" ", start + _SLICE) % (len(text) + 1)
        words = text[start:stop].split()
        if max(map(len, words), default=0) > 9:
            raise ValueError(f"line {chunk.line}: a number is too large for any board")
        numbers.extend(map(int, words))
        _check_size(len(numbers) - 1, chunk.line)
        start = stop
    return numbers


def _columns(numbers: "array[int]", line: int, base: int) -> Reading:
    """Read one column for each row."""
    n = len(numbers)
    _check_size(n, line)
    _check_columns(numbers, line, base, n - 1 + base, base)
    return Reading(line, array("i", map((-1).__add__, numbers)) if base else numbers)


def _sized(numbers: "array[int]", line: int) -> Reading:
    """Read a size, and then columns from 1, with 0 for an empty row."""
    columns = numbers[1:]
    _check_columns(columns, line, 0, len(columns), 1)
    return Reading(line, array("i", map((-1).__add__, columns)))


def _check_columns(
    columns: "array[int]", line: int, low: int, high: int, base: int
) -> None:
    if columns and (min(columns) < low or max(columns) > high):
        row = next(r for r, column in enumerate(columns) if not low <= column <= high)
        raise ValueError(
            f"line {line}: column {columns[row]}, in row {row + base}, is off the "
            f"board, whose columns run from {base} to {high}"
        )
