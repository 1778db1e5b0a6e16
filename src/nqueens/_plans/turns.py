"""The units that count the solutions that a turn leaves unchanged.

They also give the count up to rotation and reflection. By Burnside's lemma, that is the
mean number of solutions that each of the eight symmetries leaves unchanged. For n > 1,
no reflection leaves any solution unchanged.

A turn is known by its "orbit", the number of squares that it takes a queen through.
`_native/search/turned.pxi` explains the matchings of pairs of rows and of columns.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from nqueens._plans.job import Job, Unit, digest_of

if TYPE_CHECKING:
    from nqueens._interface import Counter

SYMMETRIES = 8
HALF_TURN, QUARTER_TURN = 2, 4
# A count takes about scale * (n / base) ** (n / orbit) nanoseconds. These are the scale
# and the base, fitted to timings of up to a few seconds.
_EFFORT = {HALF_TURN: (100, 8.2), QUARTER_TURN: (560, 13.4)}
_WORTH_CUTTING = 100_000  # A count of fewer nanoseconds is one unit.


class TurnUnit(Unit):
    """The solutions that a turn keeps, and whose matching has the pairs in `start`."""

    def __init__(
        self,
        effort: int,
        n: int,
        orbit: int,
        start: Sequence[tuple[int, int]],
        copies: int,
    ) -> None:
        self.effort, self._copies, self._arguments = effort, copies, (n, orbit, start)

    def run(self, counter: "Counter", part: int | None = None) -> int:
        return self._copies * counter.count_turned(*self._arguments)


def turn_units(n: int, orbit: int, copies: int = 1) -> list[Unit]:
    """Return units that add up to `copies` times the solutions that a turn keeps."""
    if n % orbit > 1:
        return []  # The queens fall into whole orbits, apart from one in the centre.
    scale, base = _EFFORT[orbit]
    effort = int(scale * (n / base) ** (n / orbit)) + 1
    if effort < _WORTH_CUTTING:
        return [TurnUnit(effort, n, orbit, (), copies)]
    outer = range(1, n // 2)
    if orbit == HALF_TURN:
        # Transposing the board exchanges i and j, so i < j also stands for i > j.
        starts = {
            ((0, j), (i, 0)): 2 if i < j else 1
            for i, j in combinations_with_replacement(outer, 2)
        }
    else:
        starts = {((0, j), (j, 0)): 1 for j in outer}
    share = effort // len(starts)
    return [
        TurnUnit(share, n, orbit, start, copies * images)
        for start, images in starts.items()
    ]


def up_to_symmetry(job: Job, n: int) -> Job:
    """Extend the job for all solutions, so that it counts a board's images as one."""
    if n < 2:
        return job
    # Three quarters of a turn keep the same solutions as one quarter.
    turns = turn_units(n, HALF_TURN) + turn_units(n, QUARTER_TURN, copies=2)
    return Job(
        method=job.method,
        units=[*job.units, *turns],
        divisor=SYMMETRIES,
        digest=lambda: digest_of([job.digest(), *(vars(unit) for unit in turns)]),
    )
