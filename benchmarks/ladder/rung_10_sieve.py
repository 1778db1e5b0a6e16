"""Rung 10: the sieve, which spends no time on multiplying by zero.

A term's value is black's count times white's. Where black has many queens, hardly any
of its pairs of placements survive, so most of its counts are zero. The sieve never
forms those counts. It finds each black pair that does survive, called a *hit*, and adds
white's count for that term to the total. Three hits add it three times, which is the
same as multiplying.

This saves time where hits are rare, on large boards in compiled code. What shows here
is that the products are replaced by a smaller number of hits.
"""

from rung_05_formula import group
from rung_06_weights import boxes
from rung_07_bitsets import (
    SLOT_BITS,
    Side,
    Survivors,
    as_side,
    black_groups,
    white_table,
)
from rung_08_pins import pinned
from rung_09_dictionary import Dictionary, join
from tools import main, work


def sieve(probes: Side, targets: Side) -> Survivors:
    """Yield each pair that survives on its own, with a count of 1."""
    dictionary = Dictionary(targets)
    work["pairs tested"] += len(probes) * len(targets)
    for probe_group, probe in probes:
        alive = dictionary.survivors(probe)
        while alive:
            highest_bit = alive.bit_length() - 1
            alive ^= 1 << highest_bit
            target_group, _ = targets[highest_bit // SLOT_BITS]
            work["hits"] += 1
            yield probe_group, target_group, 1


def count(n: int) -> int:
    group.cache_clear()  # A timed count must not profit from the one before.
    total = 0
    for box in boxes(n):
        white = white_table(n, box, join)
        on_d, on_a = black_groups(box)
        for probe_group, target_group, _ in pinned(as_side(on_d), as_side(on_a), sieve):
            total += white[probe_group][target_group]
    return total


if __name__ == "__main__":
    main(count)
