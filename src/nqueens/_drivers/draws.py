"""Holds a sample's random ranks, and the board that has been found for each.

Nothing can interrupt a sort, or the growing of a dict, and for millions of ranks either
would take seconds. So the ranks are divided into ranges, each with a dict of its own.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import repeat
from random import Random

from nqueens._base.deadlines import check_deadline
from nqueens._base.squares import Board

# The ranks that are handled between checks of the deadline, and about the most that one
# range has.
_RANKS_AT_ONCE = 100_000


class Draws:
    """k independent random numbers from 0 to `total` - 1, which are called ranks."""

    def __init__(self, total: int, k: int, random: Random, deadline: float) -> None:
        self._deadline = deadline
        # Shifting a rank right by this many bits gives the number of its range.
        self._shift = shift = (total * _RANKS_AT_ONCE // k).bit_length()
        self._ranges: dict[int, dict[int, Board]] = defaultdict(dict)
        # The ranks in the order of drawing. The garbage collector skips such tuples.
        self._batches: list[tuple[int, ...]] = []
        for done in range(0, k, _RANKS_AT_ONCE):
            check_deadline(deadline)
            size = min(k - done, _RANKS_AT_ONCE)
            self._batches.append(tuple(map(random.randrange, repeat(total, size))))
            for rank in set(self._batches[-1]):
                self._ranges[rank >> shift][rank] = ()

    def distinct(self) -> list[int]:
        """Return the ranks in rising order, without repeats."""
        ranks = []
        for number in sorted(self._ranges):
            check_deadline(self._deadline)
            ranks += sorted(self._ranges[number])
        return ranks

    def boards(self, found: Iterable[tuple[int, Board]]) -> list[Board]:
        """Return the k boards as they were drawn, given each distinct rank's board."""
        ranges, shift, boards = self._ranges, self._shift, []
        for rank, board in found:
            ranges[rank >> shift][rank] = board
        while self._batches:
            check_deadline(self._deadline)
            boards += [ranges[rank >> shift][rank] for rank in self._batches.pop(0)]
        return boards
