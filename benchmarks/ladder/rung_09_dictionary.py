"""Rung 9: the dictionary.

Many probes AND the same few bitsets. So cut the diagonals into spans, and remember what
each subset of a span comes to. A probe then takes one entry for each span.

This pays only in compiled code, which looks each probe's entries up once and reuses
them for thousands of passing groups. What shows here is the fall in the bits ANDed.
"""

from functools import partial

import rung_07_bitsets
from rung_07_bitsets import Bitsets, tally
from rung_08_pins import pinned
from tools import main, work

SPANS = frozenset(range(60)), frozenset(range(70, 130))  # the rising, and the falling


class Dictionary(Bitsets):
    def __init__(self, passing):
        super().__init__(passing)
        self.entries = {frozenset(): self.all}

    def entry(self, subset):
        """Each new entry is an earlier one, ANDed with one more bitset."""
        if subset not in self.entries:
            last = max(subset)
            earlier = self.entry(subset - {last})
            self.entries[subset] = earlier & self.avoid.get(last, self.all)
            work["bits ANDed"] += self.size
        return self.entries[subset]

    def survivors(self, probe):
        work["bits ANDed"] += self.size
        return self.entry(SPANS[0] & probe) & self.entry(SPANS[1] & probe)


join = partial(pinned, visit=partial(tally, kind=Dictionary))


def count(n: int) -> int:
    return rung_07_bitsets.count(n, join)


if __name__ == "__main__":
    main(count)
