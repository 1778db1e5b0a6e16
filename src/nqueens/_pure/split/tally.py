"""The join, which counts the pairs of placements that share no diagonal.

A "placement" is some queens on one quarter of the board, and a "group" is a list of
them. Testing each pair in a Python loop would be far too slow. So many groups are
packed into big integers, which stand in for the compiled core's vector registers. One
AND then tests a diagonal of one placement, the "probe", against all of them at once.
"""

import sys
from collections.abc import Sequence

from nqueens._pure.split.quarters import Lister, Placement

# The widths that a slot can have, in bytes, and the `memoryview` format for each.
_UNSIGNED = {1: "B", 2: "H", 4: "I", 8: "Q"}


class Vector:
    """Many groups side by side in big integers, ready to be joined with another group.

    Each group has a "lane", and each of its placements has a "slot" in that lane, at a
    depth of its own. Here are groups A, B and C, of 3, 1 and 2 placements, starting
    from an integer's lowest bytes. A dot is a slot that is always 0.

        |  A0  B0  C0  |  A1  .   C1  |  A2  .   .   |
            depth 0        depth 1        depth 2

    A slot holds 0 or 1, but is wide enough for the count of a whole join, so that
    adding these integers never carries from one slot into the next. To choose that
    width, it needs `most_probes`: the size of the largest group that `join` will get.
    """

    def __init__(
        self, groups: list[list[Placement]], n: int, most_probes: int, lister: Lister
    ) -> None:
        self._check = lister.check
        self._lanes, self._depth = len(groups), max(map(len, groups))
        largest_join = self._depth * most_probes
        self._width = next(w for w in _UNSIGNED if largest_join < 256**w)
        size = self._depth * self._lanes * self._width
        live = bytearray(size)  # 1 in each slot that holds a placement
        # For each diagonal, 1 in each slot whose placement has a queen on it.
        users = [bytearray(size) for _ in range(4 * n)]
        for lane, group in enumerate(groups):
            for depth, placement in enumerate(group):
                self._check()
                slot = (depth * self._lanes + lane) * self._width
                live[slot] = 1
                for diagonal in placement:
                    users[diagonal][slot] = 1
        self._live = int.from_bytes(live, "little")
        self._avoiders = []  # for each diagonal, the placements that leave it free
        for bits in users:
            self._check()
            self._avoiders.append(self._live ^ int.from_bytes(bits, "little"))

    def join(self, probes: list[Placement]) -> Sequence[int]:
        """Count, for each lane, its pairs with a probe that share no diagonal."""
        # Each slot of this counts the probes that its placement is compatible with.
        survivors = 0
        for probe in probes:
            self._check()
            alive = self._live
            for diagonal in probe:
                alive &= self._avoiders[diagonal]
            survivors += alive
        # Add the deeper half of the slots to the other half, until each lane has one.
        depth = self._depth
        while depth > 1:
            depth = (depth + 1) // 2
            bits = 8 * depth * self._lanes * self._width
            survivors = (survivors >> bits) + (survivors & ((1 << bits) - 1))
        packed = memoryview(
            survivors.to_bytes(self._lanes * self._width, sys.byteorder)
        )
        counts: list[int] = packed.cast(_UNSIGNED[self._width]).tolist()  # type: ignore[call-overload]
        # On a big-endian machine, the last lane's bytes came first.
        return counts if sys.byteorder == "little" else counts[::-1]
