"""Squares, and the queens that stand on them."""

from collections.abc import Callable, Iterable

Square = tuple[int, int]  # a row and a column
Board = tuple[int, ...]  # each row's column


def on_board(kind: str, square: Square, n: int, base: int) -> Square:
    """Check a square that counts from `base`, and return it counting from 0."""
    row, column = square
    if not (base <= row < n + base and base <= column < n + base):
        raise ValueError(
            f"the {kind} at ({row}, {column}) is off the {n} x {n} board, "
            f"whose rows and columns run from {base} to {n + base - 1}"
        )
    return row - base, column - base


def first_attack(
    n: int, queens: Callable[[], Iterable[Square]]
) -> tuple[Square, Square] | None:
    """Find the first queen whom an earlier one attacks, and the first who does.

    `queens` gives the squares in row order. It is called again rather than stored,
    because ten million squares would take a gigabyte.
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
