"""The types of a square and of a board, and some checks on them."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import add, sub

Square = tuple[int, int]  # A row and a column.
Board = tuple[int, ...]  # The column of each row's queen.
PartialBoard = tuple[int | None, ...]  # The same, with None for a row that has none.
_LARGEST_FOR_SETS = 10_000  # Sets are quick, but a larger board's take much memory.


def on_board(kind: str, square: Square, n: int, base: int) -> Square:
    """Check that a square is on the board, and renumber it from `base` to 0.

    `kind` is what the error message calls the square, such as "queen".
    """
    row, column = square
    if not (base <= row < n + base and base <= column < n + base):
        raise ValueError(
            f"the {kind} at ({row}, {column}) is off the {n} x {n} board, "
            f"whose rows and columns run from {base} to {n + base - 1}"
        )
    return row - base, column - base


def queens_of(board: Iterable[int | None]) -> Iterator[Square]:
    """Yield the squares of a partial board's queens, in row order."""
    if isinstance(board, array):  # It cannot hold None, and this way is quicker.
        return enumerate(board)
    return ((row, column) for row, column in enumerate(board) if column is not None)


def is_a_solution(numbers: Sequence[int]) -> bool:
    """Say whether some columns are a solution, counting either from 0 or from 1."""
    n, base = len(numbers), min(numbers, default=0)
    if base not in (0, 1) or max(numbers, default=-1) != n - 1 + base:
        return False
    if n > _LARGEST_FOR_SETS:
        # A board with a spare column holds the queens in either base.
        return not first_attack(n + 1, lambda: enumerate(numbers))
    rising, falling = map(add, numbers, range(n)), map(sub, numbers, range(n))
    return len(set(numbers)) == len(set(rising)) == len(set(falling)) == n


def first_attack(
    n: int, queens: Callable[[], Iterable[Square]]
) -> tuple[Square, Square] | None:
    """Return two queens that attack each other, or None if no two do.

    The second of the pair is the first queen that any earlier queen attacks. The first
    of the pair is the earliest of her attackers.

    `queens` is a function that gives the squares in row order. It may be called twice,
    which avoids storing them: ten million squares would take a gigabyte.
    """
    columns, rising, falling = bytearray(n), bytearray(2 * n), bytearray(2 * n)
    last_row = -1
    for row, column in queens():
        up, down = row + column, n + row - column
        if columns[column] or rising[up] or falling[down] or row == last_row:
            attacker = next(
                (r, c)
                for r, c in queens()
                if r == row or c == column or abs(r - row) == abs(c - column)
            )
            return attacker, (row, column)
        columns[column] = rising[up] = falling[down] = 1
        last_row = row
    return None
