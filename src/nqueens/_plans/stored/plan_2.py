"""Plan 2: how a puzzle's colour split is cut into units, and their costs.

A puzzle need not be symmetrical, so every term has weight 1.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from nqueens._base.box import Box
from nqueens._base.masks import transpose
from nqueens._plans.effort import term_effort
from nqueens._plans.job import Job, RowsUnit, Unit, digest_of
from nqueens._plans.lines import blocks, is_crowded
from nqueens._plans.stored.parts import StoredUnit, count_parts

NUMBER = 2
# The most even and odd row sets in a unit, by the largest n that each pair is for.
_BLOCKS = {16: (24, 64), 24: (24, 32), 30: (32, 16)}


class Lines(NamedTuple):
    """The even or the odd rows, or columns, sorted by their open colours."""

    black_only: int  # The set of the lines that have no open white square.
    either: list[int]  # A bit for each line that has open squares of both colours.

    @classmethod
    def of(cls, masks: Sequence[int], parity: int) -> "Lines":
        """Sort the even lines if `parity` is 0, and the odd ones if it is 1."""
        black = sum(1 << square for square in range(parity, len(masks), 2))
        black_only, either = 0, []
        for index, squares in enumerate(masks[parity::2]):
            if not squares & ~black:
                black_only |= 1 << index
            elif squares & black:
                either.append(1 << index)
        return cls(black_only, either)

    def count(self, size: int) -> int:
        """Count the sets of this size that black could take."""
        extra = size - self.black_only.bit_count()
        return comb(len(self.either), extra) if extra >= 0 else 0

    def sets(self, size: int) -> list[int]:
        """List those sets, in rising order."""
        extra = size - self.black_only.bit_count()
        return sorted(
            self.black_only + sum(bits) for bits in combinations(self.either, extra)
        )


def strata(
    open_squares: Sequence[int],
) -> Iterator[tuple[int, list[tuple[Lines, int]]]]:
    """Yield each possible k, which is black's number of even rows.

    With it come the even rows, the odd rows, the even columns and the odd columns, each
    with the number of them that black takes.
    """
    n = len(open_squares)
    rows_and_columns = open_squares, transpose(open_squares)
    kinds = [Lines.of(masks, parity) for masks in rows_and_columns for parity in (0, 1)]
    for k in range(n % 2, (n + 1) // 2 + 1):
        odd_lines = k - n % 2
        sized = list(zip(kinds, (k, odd_lines, k, odd_lines), strict=True))
        if not is_crowded(n, k) and all(kind.count(size) for kind, size in sized):
            yield k, sized


def job(open_squares: Sequence[int]) -> Job:
    """Return the job that counts the solutions on the open squares, by the split."""
    n = len(open_squares)
    even_block, odd_block = next(
        pair for largest, pair in _BLOCKS.items() if n <= largest
    )
    units: list[Unit] = []
    costs = []
    facts: list[object] = [NUMBER, tuple(open_squares)]
    if n == 0:
        units, costs = [RowsUnit(1, ())], [1]
    every_line_is_open = n and all(open_squares) and all(transpose(open_squares))
    for k, sized in strata(open_squares) if every_line_is_open else ():
        lists = [kind.sets(size) for kind, size in sized]
        even_rows, odd_rows, even_cols, odd_cols = map(len, lists)
        parts, effort = count_parts(n, k, even_cols, odd_cols), term_effort(n, k)
        excess = abs(2 * (2 * k - n % 2) - n)  # How many more queens one colour has.
        term_cost = 2 ** (excess**2 // 40)
        for evens, odds in product(
            blocks(even_rows, even_block), blocks(odd_rows, odd_block)
        ):
            terms = len(range(*evens)) * len(range(*odds)) * even_cols * odd_cols
            box = partial(_box, open_squares, lists, evens, odds)
            units.append(StoredUnit(round(terms * effort), box, parts))
            costs.append(terms * term_cost)
        facts.append((k, lists))
    return Job(
        method="split",
        units=units,
        digest=partial(digest_of, [*facts, costs]),
        costs=costs,
    )


def _box(
    open_squares: Sequence[int],
    lists: list[list[int]],
    even_block: tuple[int, int],
    odd_block: tuple[int, int],
) -> Box:
    even_rows, odd_rows = lists[0][slice(*even_block)], lists[1][slice(*odd_block)]
    even_cols, odd_cols = lists[2:]
    ones = b"\1" * len(odd_rows), b"\1" * len(even_cols), b"\1" * len(odd_cols)
    weights = [ones] * len(even_rows)
    return Box(open_squares, even_rows, odd_rows, even_cols, odd_cols, weights)
