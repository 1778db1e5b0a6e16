"""Rung 10: the sieve.

Where black has many queens, few of its pairs survive, and most products are of zero. So
never form black's counts. For each pair that does survive, a hit, add white's entry in
the table instead. That is the same as multiplying.

It pays where hits are rare, on large boards in compiled code. What shows here is that
the products give way to hits.
"""

from rung_07_bitsets import SLOT, side, tables
from rung_08_pins import pinned
from rung_09_dictionary import Dictionary, join
from tools import main, work


def sieve(held, passing):
    """Yield the held group and the passing group of each hit."""
    dictionary = Dictionary(passing)
    work["pairs tested"] += len(held) * len(passing)
    for number, probe in held:
        alive = dictionary.survivors(probe)
        while alive:
            highest = alive.bit_length() - 1
            alive ^= 1 << highest
            work["hits"] += 1
            yield number, passing[highest // SLOT][0]


def count(n: int) -> int:
    return sum(
        table[number][other]
        for held, passing, table in tables(n, join)
        for number, other in pinned(side(held), side(passing), sieve)
    )


if __name__ == "__main__":
    main(count)
