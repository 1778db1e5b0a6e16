"""The tally join, with big integers standing in for vector registers."""

import sys
from collections.abc import Sequence

from nqueens._pure.split.quarters import Lister, Placement


class Vector:
    """Many groups side by side in big integers, ready to be joined with another.

    Each group has a lane, and each of its placements a slot, at a depth of
    its own. A slot holds 0 or 1, but is wide enough to count a whole join in.
    """

    def __init__(
        self, groups: list[list[Placement]], n: int, most_probes: int, lister: Lister
    ) -> None:
        self._check = lister.check
        self._lanes, self._depth = len(groups), max(map(len, groups))
        largest_join = self._depth * most_probes
        self._width = next(w for w in (1, 2, 4, 8) if largest_join < 256**w)
        size = self._depth * self._lanes * self._width
        live = bytearray(size)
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
        """For each lane, count the pairs with a probe that share no diagonal."""
        survivors = 0
        for probe in probes:
            self._check()
            alive = self._live
            for diagonal in probe:
                alive &= self._avoiders[diagonal]
            survivors += alive
        # Fold the deeper half onto the other, until each lane has one slot.
        depth = self._depth
        while depth > 1:
            depth = (depth + 1) // 2
            bits = 8 * depth * self._lanes * self._width
            survivors = (survivors >> bits) + (survivors & (1 << bits) - 1)
        packed = memoryview(
            survivors.to_bytes(self._lanes * self._width, sys.byteorder)
        )
        counts: list[int] = packed.cast(_UNSIGNED[self._width]).tolist()  # type: ignore[call-overload]
        return counts if sys.byteorder == "little" else counts[::-1]


_UNSIGNED = {1: "B", 2: "H", 4: "I", 8: "Q"}
