"""Cuts an empty board's colour split into boxes, for a count that stays in one process.

A count with a checkpoint must use the boxes of `stored/plan_1.py`, which never change.
No file or other process sees these boxes, so they can be whatever is fastest: larger,
suited to the number of threads, and different in the next release.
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

# A larger board needs plan 1's small boxes, which fit in memory and end in minutes.
LARGEST_BOARD = 22
_LARGEST_BRIEF_BOARD = 18  # Up to here, no box takes long enough to hold up Ctrl-C.
# Smaller boards gain nothing from the special boxes for even and for odd sizes.
_SMALLEST_PAIRED_BOARD = 14
_SMALLEST_TRIMMED_BOARD = 17
# A box is cut if it has more than 1 / 1.2 of one thread's share of the work. Smaller
# boxes would repeat more set-up, and with larger ones the threads would end unevenly.
_BOXES_A_THREAD = 1.2


class _PairedStratum(Stratum):
    """The terms with k queens on the even rows and columns, for a board of even size.

    The weights depend on an order of the sets, which is given by their keys. Unlike in
    plan 1, a set has the same key here as its mirror image, so the two get the same
    weights and lie in one box. That lets the core share joins between row sets (see
    `_native/split/band.pxi`). Only some even row sets get boxes: the leaders.
    """

    def __init__(self, n: int, k: int, sets: Subsets) -> None:
        self.n, self.k, self._sets = n, k, sets
        mirror, every = sets.mirror, sets.every
        keyed = []  # of (key, whether it is no leader, set)
        for members in sets.by_size[k]:
            # A set and its mirror image are both named by the lesser of the two.
            name = min(members, mirror[members])
            whites_name = min(members ^ every, mirror[members ^ every])
            if 4 * k != n:
                keyed.append((sets.key(name), False, members))
            # Otherwise both colours have k even rows, and exchanging the colours is a
            # symmetry too. So only one of a set and its complement may lead.
            elif name != whites_name:
                key = max(sets.key(name), sets.key(whites_name))
                keyed.append((key, name > whites_name, members))
            else:
                # The complement is the mirror image, so the two cannot both lead. A
                # bare name is less than any key, so these come first, in a small box.
                keyed.append((name, members > name, members))
        keyed.sort()
        self.keys = [key for key, _, _ in keyed]
        self.evens = [members for _, _, members in keyed]
        self.odds = [mirror[members] for members in self.evens]
        self.leaders = [i for i, (_, follows, _) in enumerate(keyed) if not follows]

    def extents(self, even_block: int, odd_block: int = 0) -> Iterator[Extent]:
        """Cut the leaders into blocks, but never between a set and its mirror image.

        Every block gets all the odd row sets, so `odd_block` is not used.
        """
        keys = [self.keys[leader] for leader in self.leaders]
        first = bisect_right(keys, self._sets.every)  # after those with a bare name
        # Moving a cut past a mirror image can add one set, so aim at one fewer.
        stops = [first + stop for _, stop in blocks(len(keys) - first, even_block - 1)]
        cuts = {0, first, *(bisect_right(keys, keys[stop - 1]) for stop in stops)}
        for start, stop in pairwise(sorted(cuts)):
            evens, odds = self.reach(stop)
            yield Extent(
                k=self.k,
                even_start=start,
                even_stop=stop,
                odd_start=0,
                odd_stop=odds,
                terms=(stop - start) * evens * odds**2,
            )

    def family(self, odd_rows: int) -> int:
        """Return the lesser of an odd row set and its partner, as a name for both."""
        mirror, every = self._sets.mirror, self._sets.every
        has_last_row = odd_rows >> (self._sets.lines - 1)
        if has_last_row:  # Then it is white's rows that are reflected.
            partner = (mirror[odd_rows ^ every] >> 1) ^ every
        else:
            partner = mirror[odd_rows] >> 1
        return min(odd_rows, partner)


def job(n: int, unique: bool, threads: int) -> Job:
    """Return the job that counts the n x n board, for n from 6 to LARGEST_BOARD."""
    portions = list(_portions(n, threads))
    whole_effort = sum(portion.effort for portion in portions)
    units: list[Unit] = []
    for effort, odd_rows, box in portions:
        wanted = int(effort * _BOXES_A_THREAD * threads / whole_effort) + 1
        if threads == 1 or wanted == 1:
            units.append(BoxUnit(effort, partial(box, 0, odd_rows)))
            continue
        most_rows = (odd_rows + wanted - 1) // wanted
        for start, stop in blocks(odd_rows, most_rows):
            share = effort * (stop - start) // odd_rows
            units.append(BoxUnit(share, partial(box, start, stop)))
    if unique:
        units += turn_units(n)
    # With the longest units first, the threads end at nearly the same time.
    units.sort(key=lambda unit: -unit.effort)
    return Job(
        method="split",
        units=units,
        brief=n <= _LARGEST_BRIEF_BOARD,
        divisor=SYMMETRIES if unique else 1,
    )


def _portions(n: int, threads: int) -> Iterator[Portion]:
    """Cut the terms into boxes.

    The sizes of the boxes were found by timing. One thread does best with large boxes,
    but many threads need many boxes to keep them all busy.
    """
    if n % 2 and n >= _SMALLEST_TRIMMED_BOARD:
        from nqueens._plans import odd

        yield from odd.portions(n, _even_rows_in_an_odd_box(n, threads))
        return
    if n % 2 or n < _SMALLEST_PAIRED_BOARD:
        plan = Plan(n, block_sizes=(12, 64))
        extents = [(plan.strata[extent.k], extent) for extent in plan.extents]
    else:
        # A mirror image exchanges the colours, so let black have the most queens.
        sets, ks = Subsets(n // 2), range((n + 3) // 4, n // 2 + 1)
        strata = [_PairedStratum(n, k, sets) for k in ks if not is_crowded(n, k)]
        most = _even_rows_in_an_even_box(n, threads)
        extents = [(s, extent) for s in strata for extent in s.extents(most)]
    for stratum, extent in extents:
        yield Portion(
            effort=stratum.effort(extent),
            odd_rows=extent.odd_stop - extent.odd_start,
            box=partial(_box, stratum, extent),
        )


def _even_rows_in_an_even_box(n: int, threads: int) -> int:
    """Return the most even row sets for one box of an even board."""
    if threads > 4:
        return 8
    return 12 if n < 18 else 16


def _even_rows_in_an_odd_box(n: int, threads: int) -> int:
    """Return the most even row sets for one box of an odd board."""
    if threads == 1:
        return 66
    if threads <= 4:
        return 33
    if threads > 8 and n == _SMALLEST_TRIMMED_BOARD:
        return 12
    return 22


def _box(stratum: Stratum, extent: Extent, start: int, stop: int) -> Box:
    """Return an extent's box, with only its odd row sets from `start` to `stop`."""
    box = stratum.box(extent)
    if stop - start == len(box.odd_rows):
        return box
    places = list(range(len(box.odd_rows)))
    if isinstance(stratum, _PairedStratum):  # Partners should stay in one box.
        places.sort(key=lambda place: stratum.family(box.odd_rows[place]))
    kept = places[start:stop]
    weights = [
        (bytes([for_rows[i] for i in kept]), for_even_cols, for_odd_cols)
        for for_rows, for_even_cols, for_odd_cols in box.weights
    ]
    return box._replace(odd_rows=[box.odd_rows[i] for i in kept], weights=weights)
