"""Plan 1: the units of an empty board's colour split, and their costs. FROZEN."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nqueens._base.box import Box
from nqueens._plans.effort import term_effort
from nqueens._plans.job import Job, RowsUnit, Unit
from nqueens._plans.stored.digest import digest_of
from nqueens._plans.stored.lines import blocks, is_crowded
from nqueens._plans.stored.parts import BoxUnit, count_parts
from nqueens._plans.stored.turns import SYMMETRIES, turn_units

NUMBER = 1

# What a colour adds to the cost of a term, by its number of queens on the even rows.
_QUARTER_COST = (1, 1, 1, 1, 2, 4, 12, 33, 90, 270, 810, 2430, 7290)


def _even_block(n: int) -> int:
    """Larger blocks pin more diagonals, but waste more lanes on zero weights."""
    return 6 if n <= 16 else 10 if n <= 18 else 12 if n <= 20 else 16 if n <= 22 else 32


def _odd_block(n: int) -> int:
    """Larger blocks share the probes' setup further, but a crash loses more."""
    return 32 if n <= 24 else 16


class Extent(NamedTuple):
    """What a unit covers: a block of even row sets and one of odd, for one k."""

    k: int
    even_start: int
    even_stop: int
    odd_start: int
    odd_stop: int
    terms: int


class Subsets:
    """Every set of `lines` lines, with its mirror image and its scatter."""

    def __init__(self, lines: int) -> None:
        self.lines = lines
        self.every = (1 << lines) - 1
        self.mirror = [0]
        sums, squares = [0], [0]
        for line in range(lines):
            self.mirror += [image | 1 << lines - 1 - line for image in self.mirror]
            sums += [total + line for total in sums]
            squares += [total + line * line for total in squares]
        self.scatter = [
            members.bit_count() * squares[members] - sums[members] ** 2
            for members in range(self.every + 1)
        ]
        self.by_size: list[list[int]] = [[] for _ in range(lines + 1)]
        for members in range(self.every + 1):
            self.by_size[members.bit_count()].append(members)

    def key(self, name: int) -> int:
        """Order sets by the scatter of the fuller colour, which sizes their lists."""
        fuller = name if 2 * name.bit_count() >= self.lines else name ^ self.every
        return self.scatter[fuller] << self.lines | name


class Stratum:
    """The terms with one value of k: their sets in order of key, and their weights."""

    def __init__(self, n: int, k: int, evens: Subsets, odds: Subsets) -> None:
        self.n, self.k = n, k
        sets, mirror, every = evens.by_size[k], evens.mirror, evens.every
        middle = 4 * k == n  # exchanging the colours keeps this k
        if n % 2:
            keyed = sorted((evens.key(s), s) for s in sets if s <= mirror[s])
        elif middle:
            keyed = sorted((evens.key(min(s, s ^ every)), s) for s in sets)
        else:
            keyed = sorted((evens.key(s), s) for s in sets)
        self.keys = [key for key, _ in keyed]
        self.evens = [members for _, members in keyed]
        # The even row sets to visit, as positions in self.evens.
        self.leaders: Sequence[int] = range(0, len(keyed), 2 if middle else 1)
        if n % 2:
            self.odds = sorted(odds.by_size[k - 1], key=odds.key)
            self._copies = bytes(1 if s == mirror[s] else 2 for s in self.evens)
            self._doubled = bytes(2 * copies for copies in self._copies)
        else:
            self.odds = [mirror[s] for s in self.evens]

    def reach(self, even_stop: int) -> tuple[int, int]:
        """Count the even and the odd sets that a block of leaders gives weight."""
        evens = bisect_right(self.keys, self.keys[self.leaders[even_stop - 1]])
        return evens, len(self.odds) if self.n % 2 else evens

    def extents(self, even_block: int, odd_block: int) -> Iterator[Extent]:
        """Cut the stratum up."""
        for start, stop in blocks(len(self.leaders), even_block):
            evens, odds = self.reach(stop)
            for odd_start, odd_stop in blocks(odds, odd_block):
                terms = (stop - start) * (odd_stop - odd_start) * evens * odds
                yield Extent(self.k, start, stop, odd_start, odd_stop, terms)

    def effort(self, extent: Extent) -> int:
        """Return an extent's expected time, which alone is not frozen."""
        middle = (extent.even_start + extent.even_stop) / 2 / len(self.leaders)
        place = middle ** (2 if self.n % 2 else 4)
        return round(extent.terms * term_effort(self.n, self.k, place))

    def box(self, extent: Extent) -> Box:
        """Spell an extent out for a backend."""
        evens, odds = self.reach(extent.even_stop)
        leaders = self.leaders[extent.even_start : extent.even_stop]
        weights = []
        for leader in leaders:
            below = bisect_left(self.keys, self.keys[leader])
            upto = bisect_right(self.keys, self.keys[leader])
            if self.n % 2:
                factors = self._doubled[:below] + self._copies[below:upto]
                rows = bytes([self._copies[leader]]) * (
                    extent.odd_stop - extent.odd_start
                )
                weights.append((rows, factors.ljust(evens, b"\0"), b"\4" * odds))
            else:
                factors = (b"\2" * below).ljust(upto, b"\1").ljust(evens, b"\0")
                rows = (b"\4" * below).ljust(upto, b"\2").ljust(odds, b"\0")
                weights.append(
                    (rows[extent.odd_start : extent.odd_stop], factors, factors)
                )
        return Box(
            [(1 << self.n) - 1] * self.n,
            [self.evens[leader] for leader in leaders],
            self.odds[extent.odd_start : extent.odd_stop],
            self.evens[:evens],
            self.odds[:odds],
            weights,
        )


class Plan:
    """The boxes whose subtotals add up to Q(n), for n from 1."""

    def __init__(self, n: int, block_sizes: tuple[int, int] | None = None) -> None:
        """With other block sizes it is not plan 1, and must not be stored."""
        self.n = n
        block_sizes = block_sizes or (_even_block(n), _odd_block(n))
        evens = Subsets((n + 1) // 2)
        odds = Subsets(n // 2) if n % 2 else evens
        # For even n a mirror exchanges the colours, so black can be the fuller one.
        lowest = 1 if n % 2 else -(-n // 4)
        self.strata = {
            k: Stratum(n, k, evens, odds)
            for k in range(lowest, evens.lines + 1)
            if not is_crowded(n, k)
        }
        self.extents = [
            e for stratum in self.strata.values() for e in stratum.extents(*block_sizes)
        ]

    def box(self, extent: Extent) -> Box:
        """Spell an extent out for a backend."""
        return self.strata[extent.k].box(extent)

    def cost(self, extent: Extent) -> int:
        """Return the figure by which an extent is dealt to a shard."""
        white = (self.n + 1) // 2 - extent.k
        return extent.terms * (_QUARTER_COST[extent.k] + _QUARTER_COST[white])

    def unit(self, extent: Extent) -> Unit:
        """Return the unit that counts an extent."""
        stratum = self.strata[extent.k]
        effort, columns = stratum.effort(extent), stratum.reach(extent.even_stop)
        parts = count_parts(self.n, extent.k, *columns)
        return BoxUnit(effort, partial(Plan.box, self, extent), parts)


def job(n: int, unique: bool) -> Job:
    """Return the job that counts the n x n board by the colour split."""
    plan = Plan(n) if n else None
    if plan:
        units = [plan.unit(extent) for extent in plan.extents]
        costs = [plan.cost(extent) for extent in plan.extents]
    else:
        units, costs = [RowsUnit(1, ())], [1]
    divisor = SYMMETRIES if unique and n > 1 else 1
    if divisor > 1:
        units += turn_units(n)
        costs += [3**n // 500 + 1] * (n // 2)

    def facts() -> Iterator[object]:
        yield NUMBER, n, unique, len(units), divisor
        if plan:
            yield from ((s.keys, s.evens, s.odds) for s in plan.strata.values())
            yield from ((*e[:-1], plan.cost(e)) for e in plan.extents)

    return Job("split", units, n <= 18, divisor, lambda: digest_of(facts()), costs)
