"""Rung 8: pins.

Many of the held placements use one central diagonal. Those need meet only the passing
placements that avoid it, and need not AND its bitset. Pinning again makes a tree.

This pays only in compiled code. In Python, an AND of many bits takes about as long as
one of few, so what shows here is the fall in the pairs tested.
"""

from collections import Counter

import rung_07_bitsets
from rung_07_bitsets import tally
from tools import main

FEWEST_PROBES = 100  # that are worth a node of their own


def pinned(held, passing, visit=tally):
    """Visit each node of the tree, with the two sides that are left there."""
    while len(held) >= 2 * FEWEST_PROBES:
        votes = Counter(diagonal for _, placement in held for diagonal in placement)
        if not votes or max(votes.values()) < FEWEST_PROBES:
            break
        pin = max(votes, key=votes.get)
        users = [(number, each - {pin}) for number, each in held if pin in each]
        avoiders = [(number, each) for number, each in passing if pin not in each]
        yield from pinned(users, avoiders, visit)
        held = [(number, each) for number, each in held if pin not in each]
    yield from visit(held, passing)


def count(n: int) -> int:
    return rung_07_bitsets.count(n, pinned)


if __name__ == "__main__":
    main(count)
