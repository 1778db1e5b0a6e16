"""Cuts an empty board's colour split into boxes, for a count that stays in one process.

A count with a checkpoint must use the boxes of `stored/plan_1.py`, which never change.
No file or other process sees these boxes, so they can be whatever is fastest: larger,
suited to the number of threads, and different in the next release.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from nqueens._base.box import Box
from nqueens._plans.job import BoxUnit, Job, Unit
from nqueens._plans.lines import Subsets, blocks, count_blocks
from nqueens._plans.strata import (
    BoxBounds,
    DivisibleBox,
    Stratum,
    strata_of,
    values_of_k,
)

# A larger board needs plan 1's small boxes, which fit in memory and end in minutes.
LARGEST_BOARD = 22
# Smaller boards gain nothing from the special boxes for even and for odd sizes.
_SMALLEST_PAIRED_BOARD = 14
_SMALLEST_TRIMMED_BOARD = 17
_PLAIN_BLOCKS = 12, 64  # The most even and odd row sets in a box, on those boards.
# A box is cut if it has more than 1 / 1.2 of one thread's share of the work. Smaller
# boxes would repeat more set-up, and with larger ones the threads would end unevenly.
_BOXES_A_THREAD = 1.2


def _paired_stratum(n: int, k: int, sets: Subsets) -> Stratum:
    """Return the terms with k queens on the even rows and columns, for an even board.

    Unlike in `strata_of`, a set has the same key here as its mirror image, so the two
    get the same weights and lie in one box. That lets the core share joins between row
    sets (see `_native/split/band.pxi`).
    """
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
            # The complement is the mirror image, so the two cannot both lead. A bare
            # name is less than any key, so these come first, in a small box.
            keyed.append((name, members > name, members))
    keyed.sort()
    evens = [members for _, _, members in keyed]
    return Stratum(
        n=n,
        k=k,
        evens=evens,
        keys=[key for key, _, _ in keyed],
        odds=[mirror[members] for members in evens],
        leaders=[i for i, (_, follows, _) in enumerate(keyed) if not follows],
    )


def _paired_bounds(
    stratum: Stratum, sets: Subsets, even_block: int
) -> Iterator[BoxBounds]:
    """Cut the leaders into blocks, but never between a set and its mirror image."""
    keys = [stratum.keys[leader] for leader in stratum.leaders]
    first = bisect_right(keys, sets.every)  # after those with a bare name
    # Moving a cut past a mirror image can add one set, so aim at one fewer.
    stops = [first + stop for _, stop in blocks(len(keys) - first, even_block - 1)]
    cuts = {0, first, *(bisect_right(keys, keys[stop - 1]) for stop in stops)}
    for start, stop in pairwise(sorted(cuts)):
        evens, odds = stratum.reach(stop)
        yield BoxBounds(
            k=stratum.k,
            even_start=start,
            even_stop=stop,
            odd_start=0,
            odd_stop=odds,
            terms=(stop - start) * evens * odds**2,
        )


def _family(sets: Subsets, odd_rows: int) -> int:
    """Return the lesser of an odd row set and its partner, as a name for both."""
    mirror, every = sets.mirror, sets.every
    has_last_row = odd_rows >> (sets.lines - 1)
    if has_last_row:  # Then it is white's rows that are reflected.
        partner = (mirror[odd_rows ^ every] >> 1) ^ every
    else:
        partner = mirror[odd_rows] >> 1
    return min(odd_rows, partner)


def job(n: int, threads: int, trims: bool = True) -> Job:
    """Return the job that counts the n x n board, for n from 6 to LARGEST_BOARD.

    With `trims`, an odd board gets the large boxes of `odd.py`.
    """
    boxes = list(_boxes(n, threads, trims))
    whole_effort = sum(each.effort for each in boxes)
    units: list[Unit] = []
    for effort, odd_rows, box in boxes:
        wanted = int(effort * _BOXES_A_THREAD * threads / whole_effort) + 1
        most_rows = odd_rows if threads == 1 else count_blocks(odd_rows, wanted)
        for start, stop in blocks(odd_rows, most_rows):
            share = effort * (stop - start) // odd_rows
            units.append(BoxUnit(share, partial(box, start, stop)))
    # With the longest units first, the threads end at nearly the same time.
    units.sort(key=lambda unit: -unit.effort)
    return Job("split", units)


def _boxes(n: int, threads: int, trims: bool) -> Iterator[DivisibleBox]:
    """Cut the terms into boxes.

    The sizes of the boxes were found by timing. One thread does best with large boxes,
    but many threads need many boxes to keep them all busy.
    """
    if trims and n % 2 and n >= _SMALLEST_TRIMMED_BOARD:
        from nqueens._plans import odd

        yield from odd.boxes(n, _even_rows_in_an_odd_box(n, threads))
        return
    family = None
    if n % 2 or n < _SMALLEST_PAIRED_BOARD:
        cuts = [(s, bounds) for s in strata_of(n) for bounds in s.cut(*_PLAIN_BLOCKS)]
    else:
        sets, most = Subsets(n // 2), _even_rows_in_an_even_box(n, threads)
        strata = [_paired_stratum(n, k, sets) for k in values_of_k(n)]
        cuts = [(s, bounds) for s in strata for bounds in _paired_bounds(s, sets, most)]
        family = partial(_family, sets)
    for stratum, bounds in cuts:
        yield DivisibleBox(
            effort=stratum.effort(bounds),
            odd_rows=bounds.odd_stop - bounds.odd_start,
            box=partial(_box, stratum, bounds, family),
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


def _box(
    stratum: Stratum,
    bounds: BoxBounds,
    family: Callable[[int], int] | None,
    start: int,
    stop: int,
) -> Box:
    """Return a box, with only its odd row sets from `start` to `stop`.

    They are first sorted by `family`, if it is given, to keep partners in one box.
    """
    box = stratum.box(bounds)
    if stop - start == len(box.odd_rows):
        return box
    places = list(range(len(box.odd_rows)))
    if family:
        places.sort(key=lambda place: family(box.odd_rows[place]))
    kept = places[start:stop]
    weights = [
        (bytes([for_rows[i] for i in kept]), for_even_cols, for_odd_cols)
        for for_rows, for_even_cols, for_odd_cols in box.weights
    ]
    return box._replace(odd_rows=[box.odd_rows[i] for i in kept], weights=weights)
