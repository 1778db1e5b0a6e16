"""The plans that count a puzzle, and the choice between them. No file stores them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from nqueens._backends import Counter
from nqueens._base.arguments import in_range
from nqueens._base.box import Box
from nqueens._base.limits import MAX_COUNT
from nqueens._base.lines import blocks, is_crowded
from nqueens._base.masks import Position, subdivide, transpose
from nqueens._plans.effort import term_effort
from nqueens._plans.job import Job, Unit
from nqueens._plans.rows import count_rows

_STEP_EFFORT = 50  # nanoseconds for the search to place a queen
_UNIT_EFFORT = 2_000_000  # the least work worth a unit of its own
_MOST_UNITS = 256
_DIVES = 16


def puzzle_job(open_squares: Sequence[int], method: str) -> Job:
    """Return the job that counts the solutions on the open squares."""
    n = len(open_squares)
    name = "search" if method == "auto" else method
    if method == "split":
        in_range("n", n, 0, MAX_COUNT, "for the split")
    if n == 0:
        return Job(name, [Unit(1, partial(count_rows, 1, ()))], brief=True)
    if not all(open_squares) or not all(transpose(open_squares)):
        return Job(name, [], brief=True)
    if method == "split":
        return _split_job(open_squares)

    brief = n <= 10 or prod(squares.bit_count() for squares in open_squares) < 10**5
    effort = 1 if brief else _STEP_EFFORT * _search_steps(open_squares)
    may_split = method == "auto" and n <= MAX_COUNT and effort > _UNIT_EFFORT
    if may_split and _split_effort(open_squares) < effort:
        return _split_job(open_squares)
    starts = subdivide(open_squares, min(effort // _UNIT_EFFORT + 1, _MOST_UNITS))
    run = _run_search if method == "auto" else partial(count_rows, 1)
    units = [Unit(effort // len(starts) + 1, partial(run, start)) for start in starts]
    return Job(name, units, brief)


def _run_search(open_squares: Sequence[int], counter: Counter) -> int:
    return counter.count_by_search(open_squares)


def _search_steps(open_squares: Sequence[int]) -> int:
    """Estimate the search tree's size from a few random dives, by Knuth's method."""
    from random import Random

    random, steps = Random(0), 0
    for _ in range(_DIVES):
        position, width = Position(open_squares), 1
        for _ in open_squares:
            if not (choices := position.choices()):
                break
            width *= len(choices)
            steps += width
            position = position.after(*random.choice(choices))
    return steps // _DIVES


class _Lines(NamedTuple):
    """The even or the odd rows or columns, by the colours still open on them."""

    black_only: int  # a set
    either: list[int]  # a bit for each

    @classmethod
    def of(cls, lines: Sequence[int], parity: int) -> "_Lines":
        black = sum(1 << square for square in range(parity, len(lines), 2))
        own = [(1 << i, line) for i, line in enumerate(lines[parity::2])]
        return cls(
            sum(bit for bit, line in own if not line & ~black),
            [bit for bit, line in own if line & black and line & ~black],
        )

    def count(self, size: int) -> int:
        """Count the sets of this size that black could take."""
        extra = size - self.black_only.bit_count()
        return comb(len(self.either), extra) if extra >= 0 else 0

    def sets(self, size: int) -> list[int]:
        """List them."""
        extra = size - self.black_only.bit_count()
        return [
            self.black_only + sum(bits) for bits in combinations(self.either, extra)
        ]


def _strata(
    open_squares: Sequence[int],
) -> Iterator[tuple[int, list[tuple[_Lines, int]]]]:
    """Yield each possible k, with the four kinds of line and how many black takes."""
    n = len(open_squares)
    both_ways = open_squares, transpose(open_squares)
    kinds = [_Lines.of(lines, parity) for lines in both_ways for parity in (0, 1)]
    for k in range(n % 2, (n + 1) // 2 + 1):
        sized = list(zip(kinds, [k, k - n % 2] * 2, strict=True))
        if not is_crowded(n, k) and all(kind.count(size) for kind, size in sized):
            yield k, sized


def _split_effort(open_squares: Sequence[int]) -> int:
    """Estimate the split's time. Closed squares shorten the lists, but only so far."""
    n = len(open_squares)
    density = sum(squares.bit_count() for squares in open_squares) / n**2
    return sum(
        prod(kind.count(size) for kind, size in sized)
        * (1 + round(term_effort(n, k) * density**2))
        for k, sized in _strata(open_squares)
    )


def _split_job(open_squares: Sequence[int]) -> Job:
    """Plan the colour split with no symmetry: every weight is 1."""
    n = len(open_squares)
    units = []
    for k, sized in _strata(open_squares):
        even_rows, odd_rows, *columns = (kind.sets(size) for kind, size in sized)
        ones = b"\1" * len(columns[0]), b"\1" * len(columns[1])
        # At most eight blocks of odd rows, to keep the plan small on a large board.
        for low, high in blocks(len(odd_rows), max(64, len(odd_rows) // 8 + 1)):
            odd_block, weights = odd_rows[low:high], (b"\1" * (high - low), *ones)
            for start, stop in blocks(len(even_rows), 24):
                box = Box(
                    open_squares,
                    even_rows[start:stop],
                    odd_block,
                    columns[0],
                    columns[1],
                    [weights] * (stop - start),
                )
                units.append(
                    Unit(round(box.terms() * term_effort(n, k)), partial(_run_box, box))
                )
    return Job("split", units, brief=n <= 16)


def _run_box(box: Box, counter: Counter) -> int:
    return counter.count_box(box)
