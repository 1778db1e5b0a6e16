"""Open squares, as a mask for each row.

A checkpoint knows its puzzle by these masks, so their meaning must not change.
"""

from collections.abc import Sequence

from nqueens._base.squares import Square


def open_squares_of(
    n: int, queens: Sequence[Square], blocked: Sequence[Square]
) -> tuple[int, ...]:
    """Return the squares that a puzzle leaves open."""
    open_squares = [(1 << n) - 1] * n
    for row, column in blocked:
        open_squares[row] &= ~(1 << column)
    for row, column in queens:
        open_squares = place_queen(open_squares, row, column)
    return tuple(open_squares)


def place_queen(open_squares: Sequence[int], row: int, column: int) -> list[int]:
    """Return the squares that a queen leaves open, with her own if it was open."""
    queen = 1 << column
    after = [
        squares & ~(queen | queen << abs(other - row) | queen >> abs(other - row))
        for other, squares in enumerate(open_squares)
    ]
    after[row] = open_squares[row] & queen
    return after


def mirror_halves(n: int) -> list[Sequence[int]]:
    """Return puzzles that between them have one of each pair of mirror-image solutions.

    The first row's queen is kept to the left half. For odd n she may also be in the
    middle column, and then the second row's queen is kept to the left half.
    """
    every, left_half = (1 << n) - 1, (1 << n // 2) - 1
    halves: list[Sequence[int]] = [[left_half] + [every] * (n - 1)]
    if n % 2:
        halves.append([1 << n // 2, left_half] + [every] * (n - 2))
    return halves


def transpose(open_squares: Sequence[int]) -> list[int]:
    """Return the masks of the columns."""
    n = len(open_squares)
    digits = "".join([f"{squares:0{n}b}" for squares in reversed(open_squares)])
    return [int(digits[n - 1 - column :: n], 2) for column in range(n)]
