"""Rung 9: the dictionary, which is a cache of ANDs.

In rung 7, a probe ANDs a bitset for each of its diagonals. Many probes have several
diagonals in common, and so repeat each other's ANDs. So cut the diagonals into a few
ranges, called *spans*, and remember the AND for each subset of a span that some probe
uses. A probe then needs just one remembered entry for each span.

This saves time only in compiled code, which finds each probe's entries once and reuses
them for many sets of targets. What shows here is the fall in the bits ANDed.
"""

import rung_07_bitsets
from rung_05_formula import FALLING, Placement
from rung_07_bitsets import Bitsets, Side, Survivors, tally
from rung_08_pins import pinned
from tools import LARGEST_BOARD, main, work

# This rung has two spans: all the rising diagonals, and all the falling ones.
RISING_SPAN = frozenset(range(2 * LARGEST_BOARD))
FALLING_SPAN = frozenset(range(FALLING - LARGEST_BOARD, FALLING + LARGEST_BOARD))


class Dictionary(Bitsets):
    """Bitsets that remember the ANDs that have been made from them."""

    def __init__(self, targets: Side) -> None:
        super().__init__(targets)
        self.entries: dict[frozenset[int], int] = {frozenset(): self.all_targets}

    def entry(self, diagonals: frozenset[int]) -> int:
        """Return the bitset of the targets that avoid all these diagonals."""
        if diagonals not in self.entries:
            # A new entry is the entry for one diagonal fewer, ANDed with one bitset.
            last = max(diagonals)
            avoid_last = self.avoiders.get(last, self.all_targets)
            self.entries[diagonals] = self.entry(diagonals - {last}) & avoid_last
            work["bits ANDed"] += self.target_count
        return self.entries[diagonals]

    def survivors(self, probe: Placement) -> int:
        """Return the bitset of the targets that share no diagonal with the probe."""
        work["bits ANDed"] += self.target_count
        return self.entry(RISING_SPAN & probe) & self.entry(FALLING_SPAN & probe)


def tally_with_dictionary(probes: Side, targets: Side) -> Survivors:
    return tally(probes, targets, make_bitsets=Dictionary)


def join(probes: Side, targets: Side) -> Survivors:
    """Join as rung 8 does, but with a dictionary at each node of the tree of pins."""
    return pinned(probes, targets, tally_with_dictionary)


def count(n: int) -> int:
    return rung_07_bitsets.count(n, join)


if __name__ == "__main__":
    main(count)
