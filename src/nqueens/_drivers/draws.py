"""Holds a sample's random ranks, and the board that has been found for each.

Nothing can interrupt a sort, or the growing of a dict, and for millions of ranks either
would take seconds. So the ranks are divided into ranges, which are kept apart.
"""

from collections.abc import Iterable
from itertools import islice, repeat
from random import Random

from nqueens._base.deadlines import check_deadline
from nqueens._base.squares import Board

# The ranks that are handled between checks of the deadline. A range has about as many.
_RANKS_AT_ONCE = 100_000


class Draws:
    """k independent random numbers from 0 to `total` - 1, which are called ranks.

    k and `total` must be above 0. Call `distinct` and then `boards`, once each, because
    they free the memory as they go.
    """

    def __init__(self, total: int, k: int, random: Random, deadline: float) -> None:
        self._deadline = deadline
        # Shifting a rank right by this many bits gives the number of its range.
        self._shift = shift = (total * _RANKS_AT_ONCE // k).bit_length()
        # For each range, the distinct ranks in it.
        self._ranges: list[set[int]] = [set() for _ in range((total >> shift) + 1)]
        # The ranks in the order of drawing. Lists would slow the garbage collector.
        self._batches: list[tuple[int, ...]] = []
        # Dropping the numbers that are too large leaves the others equally likely.
        numbers = map(random.getrandbits, repeat(total.bit_length()))
        ranks = islice(filter(total.__gt__, numbers), k)
        while batch := tuple(islice(ranks, _RANKS_AT_ONCE)):
            check_deadline(deadline)
            self._batches.append(batch)
            for rank in set(batch):
                self._ranges[rank >> shift].add(rank)

    def distinct(self) -> list[int]:
        """Return the ranks in rising order, without repeats."""
        ranks = []
        for in_range in self._ranges:
            check_deadline(self._deadline)
            ranks += sorted(in_range)
            in_range.clear()
        return ranks

    def boards(self, found: Iterable[tuple[int, Board]]) -> list[Board]:
        """Return the k boards as they were drawn, given each distinct rank's board."""
        ranges: list[dict[int, Board]] = [{} for _ in self._ranges]
        shift, boards = self._shift, []
        for rank, board in found:
            ranges[rank >> shift][rank] = board
        while self._batches:
            check_deadline(self._deadline)
            boards += [ranges[rank >> shift][rank] for rank in self._batches.pop(0)]
        return boards
