"""The split of an empty board, for a count that no file or other process sees.

It is plan 1's sum in other boxes, which depend on the threads and may change.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from nqueens._base.box import Box
from nqueens._plans.job import Job, Portion, Unit
from nqueens._plans.stored.lines import blocks, is_crowded
from nqueens._plans.stored.parts import BoxUnit
from nqueens._plans.stored.plan_1 import Extent, Plan, Stratum, Subsets
from nqueens._plans.stored.turns import SYMMETRIES, turn_units

LARGEST_BOARD = 22  # past it, a box must be small to fit memory and to end in minutes
_SMALLEST_PAIRED_BOARD = 14
_SMALLEST_TRIMMED_BOARD = 17
_BOXES_A_THREAD = 1.2  # more would repeat more of the set-up, and fewer end unevenly


class _PairedStratum(Stratum):
    """For even n. A set ties with its mirror, so a box can give its rows partners."""

    def __init__(self, n: int, k: int, sets: Subsets) -> None:
        self.n, self.k, self._sets = n, k, sets
        mirror, every, keyed = sets.mirror, sets.every, []
        for s in sets.by_size[k]:
            name, other = min(s, mirror[s]), min(s ^ every, mirror[s ^ every])
            if 4 * k != n:
                keyed.append((sets.key(name), False, s))
            elif name == other:  # its mirror cannot lead too, so give it small boxes
                keyed.append((name, s > name, s))
            else:  # exchanging the colours keeps this k, so one set of two leads
                keyed.append((max(sets.key(name), sets.key(other)), name > other, s))
        keyed.sort()
        self.keys = [key for key, _, _ in keyed]
        self.evens = [s for _, _, s in keyed]
        self.odds = [mirror[s] for s in self.evens]
        self.leaders = [i for i, (_, follows, _) in enumerate(keyed) if not follows]

    def extents(self, even_block: int, odd_block: int = 0) -> Iterator[Extent]:
        """Cut only the leaders, and never between a set and its mirror."""
        keys = [self.keys[leader] for leader in self.leaders]
        first = bisect_right(keys, self._sets.every)
        stops = [first + stop for _, stop in blocks(len(keys) - first, even_block - 1)]
        cuts = {0, first, *(bisect_right(keys, keys[stop - 1]) for stop in stops)}
        for start, stop in pairwise(sorted(cuts)):
            evens, odds = self.reach(stop)
            yield Extent(self.k, start, stop, 0, odds, (stop - start) * evens * odds**2)

    def family(self, odd_rows: int) -> int:
        """Return a name that a row set shares with its partner."""
        flip = self._sets.every * (odd_rows >> self._sets.lines - 1)
        return min(odd_rows, self._sets.mirror[odd_rows ^ flip] >> 1 ^ flip)


def job(n: int, unique: bool, threads: int) -> Job:
    """Return the job that counts the n x n board, for n from 6 to LARGEST_BOARD."""
    portions = list(_portions(n, threads))
    whole_effort = sum(portion.effort for portion in portions)
    units: list[Unit] = []
    for effort, odd_rows, box in portions:
        wanted = 1
        if threads > 1:
            wanted += int(effort * _BOXES_A_THREAD * threads / whole_effort)
        for start, stop in blocks(odd_rows, -(-odd_rows // wanted)):
            share = effort * (stop - start) // odd_rows
            units.append(BoxUnit(share, partial(box, start, stop)))
    units += turn_units(n) if unique else []
    units.sort(key=lambda unit: -unit.effort)  # so that the threads end together
    return Job("split", units, n <= 18, SYMMETRIES if unique else 1)


def _portions(n: int, threads: int) -> Iterator[Portion]:
    """Cut the terms into boxes. The sizes are those that were measured to be best."""
    if n % 2 and n >= _SMALLEST_TRIMMED_BOARD:
        from nqueens._plans import odd

        yield from odd.portions(n, _even_rows_in_an_odd_box(n, threads))
        return
    if n % 2 or n < _SMALLEST_PAIRED_BOARD:
        plan = Plan(n, block_sizes=(12, 64))
        extents = [(plan.strata[extent.k], extent) for extent in plan.extents]
    else:
        sets, ks = Subsets(n // 2), range(-(-n // 4), n // 2 + 1)
        strata = [_PairedStratum(n, k, sets) for k in ks if not is_crowded(n, k)]
        most = 8 if threads > 4 else 12 if n < 18 else 16
        extents = [(s, extent) for s in strata for extent in s.extents(most)]
    for stratum, extent in extents:
        yield Portion(
            effort=stratum.effort(extent),
            odd_rows=extent.odd_stop - extent.odd_start,
            box=partial(_box, stratum, extent),
        )


def _even_rows_in_an_odd_box(n: int, threads: int) -> int:
    """One thread does best with large boxes, but many threads need many boxes."""
    if threads == 1:
        return 66
    if threads <= 4:
        return 33
    if threads > 8 and n == _SMALLEST_TRIMMED_BOARD:
        return 12
    return 22


def _box(stratum: Stratum, extent: Extent, start: int, stop: int) -> Box:
    """Spell out an extent, with only some of its odd row sets."""
    box = stratum.box(extent)
    places = list(range(len(box.odd_rows)))
    if stop - start == len(places):
        return box
    if isinstance(stratum, _PairedStratum):
        places.sort(key=lambda place: stratum.family(box.odd_rows[place]))
    kept = places[start:stop]
    weights = [(bytes([b[i] for i in kept]), c, d) for b, c, d in box.weights]
    return box._replace(odd_rows=[box.odd_rows[i] for i in kept], weights=weights)
