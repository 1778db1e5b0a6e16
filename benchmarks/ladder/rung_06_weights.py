"""Rung 6: weights, which save up to seven terms in eight.

Rung 5 adds up a term for every choice of the rows and columns that black takes. But
reflecting or turning the board changes a term into another, its *image*, which has the
same value. So there is no need to compute both.

For each of three symmetries we pick a comparison that the symmetry reverses, and then:

    the term wins     keep it, and count it twice: for itself and for its image
    the term loses    drop it, because its image wins and counts for both
    it is a tie       keep it, and count it once, because its image is kept too

A kept term's *weight* is the product of its three factors, each of which is 2 or 1.
Sets of lines are compared as Python compares tuples: (0, 2) < (0, 4) < (2, 4).
docs/algorithm.md shows the three comparisons on a 5 x 5 board and on a 6 x 6 one.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from rung_05_formula import Lines, choices, group, term
from tools import main

Mirrors = dict[Lines, Lines]  # the mirror image of each set of lines


class Box(NamedTuple):
    """The kept terms in which black has one given set of even rows.

    There is a term for every way to take one set from each of the three lists.
    """

    even_rows: Lines
    odd_row_sets: list[Lines]
    even_column_sets: list[Lines]
    odd_column_sets: list[Lines]
    # Returns a term's weight, given its odd rows, even columns and odd columns.
    weight: Callable[[Lines, Lines, Lines], int]


def count(n: int) -> int:
    group.cache_clear()  # A timed count must not profit from the one before.
    total = 0
    for box in boxes(n):
        for odd_rows, even_columns, odd_columns in product(
            box.odd_row_sets, box.even_column_sets, box.odd_column_sets
        ):
            value = term(n, box.even_rows, odd_rows, even_columns, odd_columns)
            total += box.weight(odd_rows, even_columns, odd_columns) * value
    return total


def boxes(n: int) -> Iterator[Box]:
    """Yield all the terms that are kept, a box at a time."""
    for k, even_sets, odd_sets in choices(n):
        mirror = {
            lines: tuple(sorted(n - 1 - line for line in lines))
            for lines in even_sets + odd_sets
        }
        if n % 2:
            yield from odd_board_boxes(even_sets, odd_sets, mirror)
        else:
            yield from even_board_boxes(n, k, even_sets, odd_sets, mirror)


def factor(one: object, other: object) -> int:
    """Return how many times a kept term counts, given the two things it compared."""
    return 1 if one == other else 2


# On a board of odd size, the mirror image of an even line is an even line.


def odd_board_boxes(
    even_sets: list[Lines], odd_sets: list[Lines], mirror: Mirrors
) -> Iterator[Box]:
    """Yield the terms that win or tie all three comparisons of `odd_board_weight`."""
    kept_sets = [lines for lines in even_sets if lines <= mirror[lines]]
    for even_rows in kept_sets:
        yield Box(
            even_rows=even_rows,
            odd_row_sets=odd_sets,
            even_column_sets=[lines for lines in kept_sets if lines <= even_rows],
            odd_column_sets=odd_sets,
            weight=partial(odd_board_weight, mirror, even_rows),
        )


def odd_board_weight(
    mirror: Mirrors,
    even_rows: Lines,
    odd_rows: Lines,
    even_columns: Lines,
    odd_columns: Lines,
) -> int:
    """Return a kept term's weight. The odd lines play no part in it."""
    # Flipping the board top to bottom exchanges the even rows with their mirror image.
    for_row_flip = factor(even_rows, mirror[even_rows])
    # Flipping it left to right does the same to the even columns.
    for_column_flip = factor(even_columns, mirror[even_columns])
    # Transposing it exchanges the even rows with the even columns.
    for_transposing = factor(even_columns, even_rows)
    return for_row_flip * for_column_flip * for_transposing


# On a board of even size, the mirror image of an odd line is an even line. So a set of
# odd lines can be compared with a set of even lines, by way of its mirror image.


def even_board_boxes(
    n: int, k: int, even_sets: list[Lines], odd_sets: list[Lines], mirror: Mirrors
) -> Iterator[Box]:
    """Yield the terms that win or tie all three comparisons of `even_board_weight`.

    In those, k is at least n / 2 - k, and the even rows are the greatest of the sets.
    """
    if k < n // 2 - k:
        return
    for even_rows in even_sets:
        kept_odd_sets = [lines for lines in odd_sets if mirror[lines] <= even_rows]
        yield Box(
            even_rows=even_rows,
            odd_row_sets=kept_odd_sets,
            even_column_sets=[lines for lines in even_sets if lines <= even_rows],
            odd_column_sets=kept_odd_sets,
            weight=partial(even_board_weight, n, k, mirror, even_rows),
        )


def even_board_weight(
    n: int,
    k: int,
    mirror: Mirrors,
    even_rows: Lines,
    odd_rows: Lines,
    even_columns: Lines,
    odd_columns: Lines,
) -> int:
    """Return a kept term's weight."""
    # Flipping the board exchanges the colours, and so exchanges k with n / 2 - k.
    for_flip = factor(k, n // 2 - k)
    # Transposing it exchanges the greater row set with the greater column set.
    for_transposing = factor(even_rows, max(even_columns, mirror[odd_columns]))
    # A half turn exchanges the even rows with the mirror image of the odd rows.
    for_half_turn = factor(even_rows, mirror[odd_rows])
    return for_flip * for_transposing * for_half_turn


if __name__ == "__main__":
    main(count)
