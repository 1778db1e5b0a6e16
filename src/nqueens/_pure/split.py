"""The colour split: see docs/algorithm.md, and the glossary in this package.

Black and white queens share no diagonal, so they meet only through their rows and
columns. The count is a sum, over the rows and columns that black takes, of

    (ways to place black on them) * (ways to place white on the others).

Each factor is a join of two groups. Big integers stand in for vector registers.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import factorial
from operator import mul
from typing import NamedTuple

from nqueens._box import Box
from nqueens._pure.walk import members

# These two bound the memory, whatever the size of the box.
CACHE_PLACEMENTS = 1 << 18
VECTOR_SLOTS = 1 << 17

Placement = tuple[int, ...]  # the diagonals that its queens stand on


class Quarter(NamedTuple):
    """The squares of a board whose rows and columns have these parities."""

    open_squares: tuple[int, ...]
    row_parity: int
    column_parity: int


class Lister:
    """Lists groups with the bitmask backtracker, and remembers them."""

    def __init__(self, check: Callable[[], None]) -> None:
        self.check = check
        self._groups: dict[tuple[Quarter, int, int], list[Placement]] = {}
        self._held = self._most_held = 0

    def memory_bytes(self) -> int:
        """Return roughly the most memory that the lists have held."""
        return 200 * self._most_held

    def group(self, quarter: Quarter, rows: int, columns: int) -> list[Placement]:
        """Return every placement on exactly these rows and columns of a quarter."""
        key = quarter, rows, columns
        if key not in self._groups:
            if self._held > CACHE_PLACEMENTS:
                self._groups, self._held = {}, 0
            self._groups[key] = self._list(*key)
            self._held += 1 + len(self._groups[key])
            self._most_held = max(self._most_held, self._held)
        return self._groups[key]

    def _list(self, quarter: Quarter, row_set: int, column_set: int) -> list[Placement]:
        n = len(quarter.open_squares)
        rows = [2 * i + quarter.row_parity for i in members(row_set)]
        found = []

        def extend(queen: int, free: int, taken: int, diagonals: Placement) -> None:
            if queen == len(rows):
                found.append(diagonals)
                return
            self.check()
            row = rows[queen]
            attacked = taken >> row | taken >> 3 * n - row
            untried = free & quarter.open_squares[row] & ~attacked
            while untried:
                bit = untried & -untried
                untried ^= bit
                column = bit.bit_length() - 1
                rising, falling = row + column, 3 * n - row + column
                now_taken = taken | 1 << rising | 1 << falling
                extend(queen + 1, free ^ bit, now_taken, (*diagonals, rising, falling))

        extend(
            0,
            sum(1 << 2 * j + quarter.column_parity for j in members(column_set)),
            0,
            (),
        )
        return found


class Vector:
    """Many groups side by side in big integers, ready to be joined with another.

    Each group has a lane, and each of its placements a slot: the i-th ones make up
    layer i. A slot holds 0 or 1, but is wide enough to count a whole join in.
    """

    def __init__(
        self, groups: list[list[Placement]], n: int, most_probes: int, lister: Lister
    ) -> None:
        self._check = lister.check
        self._lanes, self._layers = len(groups), max(map(len, groups))
        largest_join = self._layers * most_probes
        self._width = next(w for w in (1, 2, 4, 8) if largest_join < 256**w)
        size = self._layers * self._lanes * self._width
        live = bytearray(size)
        users = [bytearray(size) for _ in range(4 * n)]
        for lane, group in enumerate(groups):
            for layer, placement in enumerate(group):
                self._check()
                slot = (layer * self._lanes + lane) * self._width
                live[slot] = 1
                for diagonal in placement:
                    users[diagonal][slot] = 1
        self._live = int.from_bytes(live, "little")
        self._avoiders = []  # for each diagonal, the placements that leave it free
        for bits in users:
            self._check()
            self._avoiders.append(self._live ^ int.from_bytes(bits, "little"))

    def join(self, probes: list[Placement]) -> Sequence[int]:
        """For each lane, count the pairs with a probe that share no diagonal."""
        survivors = 0
        for probe in probes:
            self._check()
            alive = self._live
            for diagonal in probe:
                alive &= self._avoiders[diagonal]
            survivors += alive
        # Fold the upper layers onto the lower ones, until one is left.
        layers = self._layers
        while layers > 1:
            layers = (layers + 1) // 2
            bits = 8 * layers * self._lanes * self._width
            survivors = (survivors >> bits) + (survivors & (1 << bits) - 1)
        packed = memoryview(
            survivors.to_bytes(self._lanes * self._width, sys.byteorder)
        )
        counts: list[int] = packed.cast(_UNSIGNED[self._width]).tolist()  # type: ignore[call-overload]
        return counts if sys.byteorder == "little" else counts[::-1]


_UNSIGNED = {1: "B", 2: "H", 4: "I", 8: "Q"}


def count_box(box: Box, lister: Lister) -> int:
    """Return the weighted count of the solutions in a box."""
    return sum(_count_tile(tile, lister) for tile in _tiles(box))


def _tiles(box: Box) -> Iterator[Box]:
    """Cut a box until its vectors fit: k queens have at most k! placements."""
    if not box.terms():
        return
    k = box.even_rows[0].bit_count()
    most_queens = max(k, (len(box.open_squares) + 1) // 2 - k)
    lanes = max(1, VECTOR_SLOTS // factorial(most_queens))
    width = min(lanes, 128, max(len(box.even_cols), len(box.odd_cols)))
    height = lanes // width
    for b in range(0, len(box.odd_rows), height):
        for c in range(0, len(box.even_cols), width):
            for d in range(0, len(box.odd_cols), width):
                yield box.part(
                    slice(b, b + height), slice(c, c + width), slice(d, d + width)
                )


def _count_tile(box: Box, lister: Lister) -> int:
    """Sum black * white, over even rows a, odd rows b, even cols c and odd cols d."""
    squares = tuple(box.open_squares)
    n = len(squares)
    evens, odds = (1 << (n + 1) // 2) - 1, (1 << n // 2) - 1
    k = box.even_rows[0].bit_count()
    c_count, d_count = len(box.even_cols), len(box.odd_cols)

    black_probes, black_lanes = Quarter(squares, 0, 0), Quarter(squares, 1, 1)
    white_probes, white_lanes = Quarter(squares, 0, 1), Quarter(squares, 1, 0)
    black_groups = [
        lister.group(black_lanes, b, d) for b, d in product(box.odd_rows, box.odd_cols)
    ]
    white_groups = [
        lister.group(white_lanes, b ^ odds, c ^ evens)
        for b, c in product(box.odd_rows, box.even_cols)
    ]
    black = Vector(black_groups, n, factorial(k), lister)
    white = Vector(white_groups, n, factorial(evens.bit_count() - k), lister)

    total = 0
    for a, (b_weights, c_weights, d_weights) in zip(
        box.even_rows, box.weights, strict=True
    ):
        whites: list[int] = []  # by d, then b, then c
        for d in box.odd_cols:
            whites += white.join(lister.group(white_probes, a ^ evens, d ^ odds))
        for j, (c, c_weight) in enumerate(zip(box.even_cols, c_weights, strict=True)):
            if not c_weight:
                continue
            blacks = black.join(lister.group(black_probes, a, c))  # by b, then d
            weights = [min(c_weight, d_weight) for d_weight in d_weights]
            for i, b_weight in enumerate(b_weights):
                products = map(
                    mul,
                    blacks[i * d_count : (i + 1) * d_count],
                    whites[i * c_count + j :: len(white_groups)],
                )
                total += b_weight * sum(map(mul, products, weights))
    return total
