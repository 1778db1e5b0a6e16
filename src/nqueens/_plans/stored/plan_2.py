"""Plan 2: the units of a puzzle's colour split, and their costs. FROZEN."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import comb
from typing import NamedTuple

from nqueens._base.box import Box
from nqueens._base.masks import transpose
from nqueens._plans.effort import term_effort
from nqueens._plans.job import Job, RowsUnit, Unit
from nqueens._plans.stored.digest import digest_of
from nqueens._plans.stored.lines import blocks, is_crowded
from nqueens._plans.stored.parts import BoxUnit, count_parts

NUMBER = 2


def _block_sizes(n: int) -> tuple[int, int]:
    """Return the most even, and odd, row sets in a unit."""
    return (24, 64) if n <= 16 else (24, 32) if n <= 24 else (32, 16)


class Lines(NamedTuple):
    """The even or the odd rows or columns, by the colours still open on them."""

    black_only: int  # a set
    either: list[int]  # a bit for each

    @classmethod
    def of(cls, lines: Sequence[int], parity: int) -> "Lines":
        black = sum(1 << square for square in range(parity, len(lines), 2))
        alike = [(1 << i, line) for i, line in enumerate(lines[parity::2])]
        return cls(
            sum(bit for bit, line in alike if not line & ~black),
            [bit for bit, line in alike if line & black and line & ~black],
        )

    def count(self, size: int) -> int:
        """Count the sets of this size that black could take."""
        extra = size - self.black_only.bit_count()
        return comb(len(self.either), extra) if extra >= 0 else 0

    def sets(self, size: int) -> list[int]:
        """List them, in rising order."""
        extra = size - self.black_only.bit_count()
        return sorted(
            self.black_only + sum(s) for s in combinations(self.either, extra)
        )


def strata(
    open_squares: Sequence[int],
) -> Iterator[tuple[int, list[tuple[Lines, int]]]]:
    """Yield each possible k, with the four kinds of line and how many black takes."""
    n = len(open_squares)
    both_ways = open_squares, transpose(open_squares)
    kinds = [Lines.of(lines, parity) for lines in both_ways for parity in (0, 1)]
    for k in range(n % 2, (n + 1) // 2 + 1):
        sized = list(zip(kinds, [k, k - n % 2] * 2, strict=True))
        if not is_crowded(n, k) and all(kind.count(size) for kind, size in sized):
            yield k, sized


def job(open_squares: Sequence[int]) -> Job:
    """Return the job that counts the solutions on the open squares, by the split."""
    n = len(open_squares)
    units: list[Unit] = []
    costs = []
    facts: list[object] = [NUMBER, tuple(open_squares)]
    if n == 0:
        units, costs = [RowsUnit(1, ())], [1]
    solvable = n and all(open_squares) and all(transpose(open_squares))
    for k, sized in strata(open_squares) if solvable else ():
        lists = [kind.sets(size) for kind, size in sized]
        even_rows, odd_rows, even_cols, odd_cols = map(len, lists)
        whole = partial(_box, open_squares, lists)
        parts, effort = count_parts(n, k, even_cols, odd_cols), term_effort(n, k)
        excess = abs(2 * (2 * k - n % 2) - n)  # of one colour's queens over the other's
        for a in blocks(even_rows, _block_sizes(n)[0]):
            for b in blocks(odd_rows, _block_sizes(n)[1]):
                terms = (a[1] - a[0]) * (b[1] - b[0]) * even_cols * odd_cols
                units.append(
                    BoxUnit(round(terms * effort), partial(whole, a, b), parts)
                )
                costs.append(terms << excess**2 // 40)
        facts.append((k, lists))
    return Job("split", units, n <= 16, 1, partial(digest_of, [*facts, costs]), costs)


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
