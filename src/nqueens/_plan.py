"""How the colour split of an empty board is cut into units, and what each weighs.

Checkpoints store subtotals by unit number, so this file is part of a stored
format. docs/long-counts.md defines it and the tests pin it. To change the sets'
order, the weights, the blocks or the costs, add a new format version beside it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nqueens._box import Box

# Nanoseconds a term at n = 20, by the number of queens on a quarter. On larger
# boards all are too low by about the same factor, so their shares still hold.
_QUARTER_COST = (1, 1, 1, 1, 2, 4, 12, 33, 90, 270, 810, 2430, 7290)


def _even_block(n: int) -> int:
    """Larger blocks pin more diagonals, but waste more lanes on zero weights."""
    return 6 if n <= 16 else 10 if n <= 18 else 12 if n <= 20 else 16 if n <= 22 else 32


def _odd_block(n: int) -> int:
    """Larger blocks share the probes' setup further, but a crash loses more."""
    return 32 if n <= 24 else 16


class Unit(NamedTuple):
    """A block of even row sets with a block of odd row sets, for one k."""

    k: int
    even_start: int
    even_stop: int
    odd_start: int
    odd_stop: int
    cost: int


def is_crowded(n: int, k: int) -> bool:
    """Say whether k queens on the (even, even) quarter overfill either colour.

    q queens of one colour need q rising and q falling diagonals, two apart. That
    takes a scatter of q**2 * (q**2 - 1) / 3 from their rows and columns together,
    and the most that q lines have is at the two edges of the board.
    """
    black = 2 * k - n % 2
    queens = max(black, n - black)
    edges = [*range(queens // 2), *range(n - (queens + 1) // 2, n)]
    scatter = queens * sum(line * line for line in edges) - sum(edges) ** 2
    return 6 * scatter < queens**2 * (queens**2 - 1)


def term_cost(n: int, k: int) -> int:
    """Return the rough time of one term of the sum, in nanoseconds."""
    return _QUARTER_COST[k] + _QUARTER_COST[(n + 1) // 2 - k]


class _Subsets:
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


class Layer:
    """The line sets for one k, in order of key, and their weights."""

    def __init__(self, n: int, k: int, evens: _Subsets, odds: _Subsets) -> None:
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
        self.leaders = range(0, len(keyed), 2 if middle else 1)
        if n % 2:
            self.odds = sorted(odds.by_size[k - 1], key=odds.key)
            self._copies = bytes(1 if s == mirror[s] else 2 for s in self.evens)
            self._doubled = bytes(2 * copies for copies in self._copies)
        else:
            self.odds = [mirror[s] for s in self.evens]

    def _reach(self, even_stop: int) -> tuple[int, int]:
        """Count the even and the odd sets that a block of leaders gives weight."""
        evens = bisect_right(self.keys, self.keys[self.leaders[even_stop - 1]])
        return evens, len(self.odds) if self.n % 2 else evens

    def units(self) -> Iterator[Unit]:
        """Yield this layer's units."""
        cost = term_cost(self.n, self.k)
        for start, stop in blocks(len(self.leaders), _even_block(self.n)):
            evens, odds = self._reach(stop)
            for odd_start, odd_stop in blocks(odds, _odd_block(self.n)):
                terms = (stop - start) * (odd_stop - odd_start) * evens * odds
                yield Unit(self.k, start, stop, odd_start, odd_stop, terms * cost)

    def box(self, unit: Unit) -> Box:
        """Spell a unit out for a backend."""
        evens, odds = self._reach(unit.even_stop)
        leaders = self.leaders[unit.even_start : unit.even_stop]
        weights = []
        for leader in leaders:
            below = bisect_left(self.keys, self.keys[leader])
            upto = bisect_right(self.keys, self.keys[leader])
            if self.n % 2:
                ranks = self._doubled[:below] + self._copies[below:upto]
                rows = bytes([self._copies[leader]]) * (unit.odd_stop - unit.odd_start)
                weights.append((rows, ranks.ljust(evens, b"\0"), b"\4" * odds))
            else:
                ranks = (b"\2" * below).ljust(upto, b"\1").ljust(evens, b"\0")
                rows = (b"\4" * below).ljust(upto, b"\2").ljust(odds, b"\0")
                weights.append((rows[unit.odd_start : unit.odd_stop], ranks, ranks))
        return Box(
            [(1 << self.n) - 1] * self.n,
            [self.evens[leader] for leader in leaders],
            self.odds[unit.odd_start : unit.odd_stop],
            self.evens[:evens],
            self.odds[:odds],
            weights,
        )


def blocks(count: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut range(count) evenly into the fewest blocks of at most `most`."""
    parts = -(-count // most)
    return pairwise(count * part // parts for part in range(parts + 1))


class Plan:
    """The units whose subtotals add up to Q(n), for n from 1."""

    def __init__(self, n: int) -> None:
        evens = _Subsets((n + 1) // 2)
        odds = _Subsets(n // 2) if n % 2 else evens
        # For even n a mirror exchanges the colours, so black can be the fuller one.
        lowest = 1 if n % 2 else -(-n // 4)
        self.layers = {
            k: Layer(n, k, evens, odds)
            for k in range(lowest, evens.lines + 1)
            if not is_crowded(n, k)
        }
        self.units = [unit for layer in self.layers.values() for unit in layer.units()]

    def box(self, unit: Unit) -> Box:
        """Spell a unit out for a backend."""
        return self.layers[unit.k].box(unit)
