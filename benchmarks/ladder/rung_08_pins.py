"""Rung 8: pins, which rule out many pairs of placements without testing them.

Rung 7 tests every probe against every target. But many probes stand on the same central
diagonal, and none of them can survive with a target that stands on it too. So set those
probes apart, and test them against only the targets that avoid the diagonal. It is then
called their *pin*. Setting some of them apart again, by a second pin, makes a tree.

This saves time only in compiled code. In Python, an AND of few bits takes about as long
as one of many, so what shows here is the fall in the pairs tested.
"""

from collections import Counter

import rung_07_bitsets
from rung_07_bitsets import Join, Side, Survivors, tally
from tools import main

FEWEST_PROBES = 100  # A node of the tree with fewer probes would not repay its set-up.


def pinned(probes: Side, targets: Side, join: Join = tally) -> Survivors:
    """Split the probes by pins, and join each share with the targets left to it."""
    while len(probes) >= 2 * FEWEST_PROBES:
        uses = Counter(diagonal for _, probe in probes for diagonal in probe)
        if not uses or max(uses.values()) < FEWEST_PROBES:
            break
        pin = max(uses, key=uses.get)
        # The targets that are left all avoid the pin, so its bitset need not be ANDed.
        users = [(number, probe - {pin}) for number, probe in probes if pin in probe]
        avoiders = [(number, target) for number, target in targets if pin not in target]
        yield from pinned(users, avoiders, join)
        probes = [(number, probe) for number, probe in probes if pin not in probe]
    yield from join(probes, targets)


def count(n: int) -> int:
    return rung_07_bitsets.count(n, pinned)


if __name__ == "__main__":
    main(count)
