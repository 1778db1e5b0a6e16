"""Large boxes for an empty board of odd size. No file stores them, so they may change.

Three choices make up the board's eight symmetries, and each halves the terms:

1. Flipping the rows. Only the lesser of an even row set and its mirror image is kept.
2. Flipping the columns, which does the same for the even column sets.
3. Swapping the rows with the columns. An even row set meets only the even column sets
   that come no later in the list. `_native/split/trim.pxi` skips the others.

`strata.py`, which the checkpoints use, makes the same choices. But there, the
first choice saves nothing for an even row set that is its own mirror image. Here, such
a set is combined with only the lesser of each odd row set and its mirror image. These
symmetric even sets come last in the list, so that they are seldom needed as columns.
"""

from collections.abc import Iterator
from functools import partial

from nqueens._base.box import Box
from nqueens._plans.effort import term_effort
from nqueens._plans.lines import Subsets, blocks
from nqueens._plans.strata import NO_LIMIT, DivisibleBox, values_of_k

# The most odd row sets in a box. The core holds these, and more of them make a deeper
# tree, but also tallies that no longer fit the CPU's cache.
_MOST_ODD_ROWS = 84


def boxes(n: int, most_even_rows: int) -> Iterator[DivisibleBox]:
    """Yield boxes whose subtotals add up to Q(n)."""
    evens, odds = Subsets(n // 2 + 1), Subsets(n // 2)
    for k in values_of_k(n):
        yield from _OddStratum(n, k, evens, odds).boxes(most_even_rows)


class _OddStratum:
    """The terms that have k queens on the even rows and even columns."""

    def __init__(self, n: int, k: int, evens: Subsets, odds: Subsets) -> None:
        self._n, self._k, self._odd_mirror = n, k, odds.mirror
        by_key = sorted(evens.by_size[k], key=evens.key)
        # A lopsided set differs from its mirror image, and a symmetric one does not.
        self._lopsided = [s for s in by_key if s < evens.mirror[s]]
        self._evens = self._lopsided + [s for s in by_key if s == evens.mirror[s]]
        self._odds = sorted(odds.by_size[k - 1], key=odds.key)

    def boxes(self, most_even_rows: int) -> Iterator[DivisibleBox]:
        """Cut the terms up. A symmetric even row set needs only the lesser odd ones."""
        lesser = [s for s in self._odds if s <= self._odd_mirror[s]]
        greater = [s for s in self._odds if s > self._odd_mirror[s]]
        pairings = [(lesser, self._evens), (greater, self._lopsided)]
        # If all the odd row sets fit in one box, keeping them together is faster. The
        # greater ones then get weight 0 with a symmetric even row set.
        if len(self._odds) <= _MOST_ODD_ROWS:
            pairings = [(self._odds, self._evens)]
        for odd_rows, even_rows in pairings:
            for even_start, even_stop in blocks(len(even_rows), most_even_rows):
                places = range(even_start, even_stop)
                for start, stop in blocks(len(odd_rows), _MOST_ODD_ROWS):
                    yield DivisibleBox(
                        effort=self._effort(places, stop - start),
                        odd_rows=stop - start,
                        box=partial(self._box, places, odd_rows[start:stop]),
                    )

    def _effort(self, places: range, odd_rows: int) -> int:
        """Return the expected nanoseconds for the terms that have weight."""
        terms = sum(place + 1 for place in places) * odd_rows * len(self._odds)
        share_before = ((places.start + places.stop) / 2 / len(self._evens)) ** 2
        return round(terms * term_effort(self._n, self._k, share_before))

    def _box(self, places: range, odd_rows: list[int], start: int, stop: int) -> Box:
        """Return the box for the even row sets at `places`, and some odd row sets."""
        odd_rows, even_cols = odd_rows[start:stop], self._evens[: places.stop]
        # Each weight is the number of images that a set stands for, under one choice.
        flips = bytes(2 if i < len(self._lopsided) else 1 for i in range(places.stop))
        flips_and_swaps = bytes(2 * flip for flip in flips)
        odd_flips = bytes(map(self._images_of_odd_rows, odd_rows))
        for_odd_cols = bytes([NO_LIMIT]) * len(self._odds)
        weights = []
        for place in places:
            is_lopsided = place < len(self._lopsided)
            for_rows = bytes([2]) * len(odd_rows) if is_lopsided else odd_flips
            for_even_cols = flips_and_swaps[:place] + flips[place : place + 1]
            weights.append(
                (for_rows, for_even_cols.ljust(len(even_cols), b"\0"), for_odd_cols)
            )
        return Box(
            open_squares=[(1 << self._n) - 1] * self._n,
            even_rows=even_cols[places.start :],
            odd_rows=odd_rows,
            even_cols=even_cols,
            odd_cols=self._odds,
            weights=weights,
        )

    def _images_of_odd_rows(self, rows: int) -> int:
        """Return an odd row set's weight, when the even rows are their own mirror."""
        if rows == self._odd_mirror[rows]:
            return 1
        return 2 if rows < self._odd_mirror[rows] else 0
