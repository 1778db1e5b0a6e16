"""Rung 7: the bitset join.

Give each placement on one quarter a bit, and keep a bitset for each diagonal, of those
that avoid it. A placement on the other quarter, a probe, ANDs the bitsets of its own
diagonals. The bits that are left are the pairs that survive: hundreds at a step.
"""

from itertools import product
from operator import mul
from struct import unpack

from rung_05_formula import group, rest
from rung_06_weights import boxes
from tools import main, work

SLOT = 16  # the bits are this far apart, so that adding bitsets counts in each slot


class Bitsets:
    def __init__(self, passing):
        self.size, self.users = len(passing), {}
        self.all = sum(1 << SLOT * slot for slot in range(self.size))
        for slot, (_, placement) in enumerate(passing):
            for diagonal in placement:
                self.users[diagonal] = self.users.get(diagonal, 0) | 1 << SLOT * slot
        self.avoid = {
            diagonal: self.all ^ bits for diagonal, bits in self.users.items()
        }

    def survivors(self, probe):
        alive = self.all
        for diagonal in probe:
            alive &= self.avoid.get(diagonal, self.all)
        work["bits ANDed"] += len(probe) * self.size
        return alive


def tally(held, passing, kind=Bitsets):
    """Yield (held group, passing group, survivors). A side lists (group, placement)."""
    bitsets, tallies = kind(passing), {}
    work["pairs tested"] += len(held) * len(passing)
    for number, probe in held:
        tallies[number] = tallies.get(number, 0) + bitsets.survivors(probe)
    for number, packed in tallies.items():
        slots = unpack(f"<{len(passing)}H", packed.to_bytes(2 * len(passing), "little"))
        for (other, _), survivors in zip(passing, slots, strict=True):
            if survivors:
                yield number, other, survivors


def side(groups):
    return [(number, each) for number, found in enumerate(groups) for each in found]


def joins(held, passing, join):
    """Return the survivors of every held group with every passing one."""
    counts = [[0] * len(passing) for _ in held]
    for number, other, survivors in join(side(held), side(passing)):
        counts[number][other] += survivors
    return counts


def tables(n, join):
    """For each box, yield black's two sides, and white's counts times the weights."""
    group.cache_clear()
    for a, bs, cs, ds, weight in boxes(n):
        held = [group(rest(n, 1, b), rest(n, 0, c)) for b, c in product(bs, cs)]
        white = joins(held, [group(rest(n, 0, a), rest(n, 1, d)) for d in ds], join)
        table = [
            [weight(b, c, d) * white[i * len(cs) + j][k] for j, c in enumerate(cs)]
            for (i, b), (k, d) in product(enumerate(bs), enumerate(ds))
        ]
        yield (
            [group(b, d) for b, d in product(bs, ds)],
            [group(a, c) for c in cs],
            table,
        )


def count(n: int, join=tally) -> int:
    total = 0
    for held, passing, table in tables(n, join):
        for black, white in zip(joins(held, passing, join), table, strict=True):
            total += sum(map(mul, black, white))
        work["products"] += len(held) * len(passing)
    return total


if __name__ == "__main__":
    main(count)
