"""The terms of an empty board's colour split, weighted to allow for its symmetries.

A term chooses black's even rows, odd rows, even columns and odd columns. A "stratum" is
the terms in which black has k even rows. Its sets are sorted by `Subsets.key`. Of the
terms that a symmetry turns into each other, only the one whose even rows have the
greatest key is counted, with a weight that stands for the rest. Terms that tie share
that weight. A set that may be a counted term's even rows is called a "leader" here.
docs/algorithm.md works an example.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from nqueens._base.box import Box
from nqueens._plans.effort import term_effort
from nqueens._plans.lines import Subsets, blocks, is_crowded

# A term takes the lesser of its two column weights, so this one never limits it.
NO_LIMIT = 4


class BoxBounds(NamedTuple):
    """Where a box lies in its stratum: a block of leaders, and one of odd row sets."""

    k: int
    even_start: int
    even_stop: int
    odd_start: int
    odd_stop: int
    terms: int


class DivisibleBox(NamedTuple):
    """Some of the colour split, as a `Box` that can be cut into several units.

    The cuts are made in the box's list of odd row sets, to share it between threads.
    """

    effort: int  # The expected nanoseconds for the whole box.
    odd_rows: int  # The length of the box's list of odd row sets.
    box: Callable[[int, int], Box]  # box(start, stop) keeps that slice of the list.


class Stratum(NamedTuple):
    """The terms that have one value of k. Each set serves for rows and columns."""

    n: int
    k: int
    evens: list[int]  # The sets of even lines, in order of key.
    keys: list[int]  # The key of each of those.
    odds: list[int]  # The sets of odd lines. For even n, these mirror `evens`.
    leaders: Sequence[int]  # The positions in `evens` of those that are used as rows.
    # For odd n, how many sets each of `evens` stands for: itself, and its mirror image.
    images: bytes = b""

    def reach(self, even_stop: int) -> tuple[int, int]:
        """Return how many even sets and odd sets `leaders[:even_stop]` need."""
        last_key = self.keys[self.leaders[even_stop - 1]]
        evens = bisect_right(self.keys, last_key)
        return evens, len(self.odds) if self.n % 2 else evens

    def cut(self, even_block: int, odd_block: int) -> Iterator[BoxBounds]:
        """Cut the stratum into blocks of at most so many even and odd row sets."""
        for start, stop in blocks(len(self.leaders), even_block):
            evens, odds = self.reach(stop)
            for odd_start, odd_stop in blocks(odds, odd_block):
                terms = (stop - start) * (odd_stop - odd_start) * evens * odds
                yield BoxBounds(self.k, start, stop, odd_start, odd_stop, terms)

    def effort(self, bounds: BoxBounds) -> int:
        """Return a box's expected nanoseconds."""
        middle = (bounds.even_start + bounds.even_stop) / 2 / len(self.leaders)
        # The order of keys limits two of a term's sets if n is odd, and otherwise all
        # four. Each of them is then drawn from the first `middle` of its list.
        share_before = middle ** (2 if self.n % 2 else 4)
        return round(bounds.terms * term_effort(self.n, self.k, share_before))

    def box(self, bounds: BoxBounds) -> Box:
        """List a box's sets and weights, for a backend."""
        evens, odds = self.reach(bounds.even_stop)
        leaders = self.leaders[bounds.even_start : bounds.even_stop]
        odd_rows = slice(bounds.odd_start, bounds.odd_stop)
        weigh = self._odd_board_weights if self.n % 2 else self._even_board_weights
        return Box(
            open_squares=[(1 << self.n) - 1] * self.n,
            even_rows=[self.evens[leader] for leader in leaders],
            odd_rows=self.odds[odd_rows],
            even_cols=self.evens[:evens],
            odd_cols=self.odds[:odds],
            weights=[weigh(leader, odd_rows, evens) for leader in leaders],
        )

    def _ties(self, leader: int) -> tuple[int, int]:
        """Return the start and the stop of the sets that share a leader's key."""
        key = self.keys[leader]
        return bisect_left(self.keys, key), bisect_right(self.keys, key)

    def _even_board_weights(
        self, leader: int, odd_rows: slice, sets: int
    ) -> tuple[bytes, bytes, bytes]:
        """Weigh a set 2 if it is before the leader, 1 if it ties, and 0 if later."""
        start, stop = self._ties(leader)
        for_columns = (b"\2" * start).ljust(stop, b"\1").ljust(sets, b"\0")
        # These are doubled, for the terms in which the two colours are exchanged.
        for_rows = (b"\4" * start).ljust(stop, b"\2").ljust(sets, b"\0")
        return for_rows[odd_rows], for_columns, for_columns

    def _odd_board_weights(
        self, leader: int, odd_rows: slice, sets: int
    ) -> tuple[bytes, bytes, bytes]:
        """Weigh a set by its `images`: doubled before the leader, and 0 after it."""
        start, stop = self._ties(leader)
        for_even_cols = self.images[:start].translate(_DOUBLE) + self.images[start:stop]
        for_rows = bytes([self.images[leader]]) * (odd_rows.stop - odd_rows.start)
        return (
            for_rows,
            for_even_cols.ljust(sets, b"\0"),
            bytes([NO_LIMIT]) * len(self.odds),
        )


_DOUBLE = bytes.maketrans(b"\1\2", b"\2\4")


def values_of_k(n: int) -> list[int]:
    """List the values of k that must be counted, for n from 1."""
    # For even n a mirror exchanges the colours, so black can be given the most queens.
    lowest = 1 if n % 2 else (n + 3) // 4
    return [k for k in range(lowest, (n + 1) // 2 + 1) if not is_crowded(n, k)]


def strata_of(n: int) -> list[Stratum]:
    """Return the strata whose weighted terms add up to the count, for n from 1."""
    evens = Subsets((n + 1) // 2)
    if n % 2:
        odds = Subsets(n // 2)
        return [_of_odd_board(n, k, evens, odds) for k in values_of_k(n)]
    return [_of_even_board(n, k, evens) for k in values_of_k(n)]


def _of_odd_board(n: int, k: int, evens: Subsets, odds: Subsets) -> Stratum:
    """Keep only the lesser of each even set and its mirror image."""
    mirror = evens.mirror
    lesser = sorted((s for s in evens.by_size[k] if s <= mirror[s]), key=evens.key)
    return Stratum(
        n=n,
        k=k,
        evens=lesser,
        keys=list(map(evens.key, lesser)),
        odds=sorted(odds.by_size[k - 1], key=odds.key),
        leaders=range(len(lesser)),
        images=bytes(1 if s == mirror[s] else 2 for s in lesser),
    )


def _of_even_board(n: int, k: int, sets: Subsets) -> Stratum:
    """Sort the even sets. If the colours have equal queens, only half the sets lead."""
    # Exchanging equal colours keeps this k, and turns each set into its complement. So
    # those two share a key, and the first of them leads for both.
    colours_are_equal = 4 * k == n
    keyed = sorted(
        (sets.key(min(s, s ^ sets.every) if colours_are_equal else s), s)
        for s in sets.by_size[k]
    )
    evens = [members for _, members in keyed]
    return Stratum(
        n=n,
        k=k,
        evens=evens,
        keys=[key for key, _ in keyed],
        odds=[sets.mirror[members] for members in evens],
        leaders=range(0, len(evens), 2 if colours_are_equal else 1),
    )
