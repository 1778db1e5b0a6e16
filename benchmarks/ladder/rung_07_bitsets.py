"""Rung 7: bitsets, which test many pairs of placements in one step.

A join counts the pairs of placements, from two quarters of the board, that share no
diagonal. Those pairs are said to *survive*. Rung 6 tests the pairs one at a time. This
rung tests exactly the same pairs, but many at once.

Call the placements on one quarter the *targets*, and give each of them one bit of a big
integer. For each diagonal, make a *bitset*: an integer in which a target's bit is 1 if
the target avoids that diagonal. Each placement on the other quarter is a *probe*. The
AND of the bitsets of a probe's diagonals has a 1 for each target that survives with it.
Here is the probe with queens on (0,0) and (4,2), against four targets of one queen:

    target              (1,1) (1,3) (3,1) (3,3)
    avoids rising 0       1     1     1     1
    avoids rising 6       1     1     1     0
    avoids falling 0      0     1     1     0
    avoids falling 2      1     1     0     1
    AND                   0     1     0     0

The more targets there are, the more pairs an AND tests. So the targets come from many
groups, and all of a colour's joins in one of rung 6's boxes are done together.
"""

from collections.abc import Callable, Iterator
from itertools import product
from operator import mul
from struct import unpack

from rung_05_formula import EVEN, ODD, Group, Placement, group, left_over
from rung_06_weights import Box, boxes
from tools import main, work

# The placements of several groups in one list, each as (its group's number, itself).
Side = list[tuple[int, Placement]]
# Each item is (a probe group's number, a target group's number, surviving pairs).
Survivors = Iterator[tuple[int, int, int]]
# A way to join probes with targets. `tally` is one, and later rungs bring others.
Join = Callable[[Side, Side], Survivors]

# The targets' bits are not adjacent. Each is the lowest bit of a slot of 16 bits:
#
#             target 2           target 1           target 0
#     ... 0000000000000001   0000000000000000   0000000000000001
#
# So adding up the results of many probes counts each target's survivors in its slot.
SLOT_BITS = 16


class Bitsets:
    """For each diagonal, the bitset of the targets that avoid it."""

    def __init__(self, targets: Side) -> None:
        self.target_count = len(targets)
        self.all_targets = 0
        users: dict[int, int] = {}  # for each diagonal, the targets that stand on it
        for slot, (_, target) in enumerate(targets):
            bit = 1 << (SLOT_BITS * slot)
            self.all_targets |= bit
            for diagonal in target:
                users[diagonal] = users.get(diagonal, 0) | bit
        # A diagonal that no target uses is left out, since all the targets avoid it.
        self.avoiders = {
            diagonal: self.all_targets ^ bits for diagonal, bits in users.items()
        }

    def survivors(self, probe: Placement) -> int:
        """Return the bitset of the targets that share no diagonal with the probe."""
        alive = self.all_targets
        for diagonal in probe:
            alive &= self.avoiders.get(diagonal, self.all_targets)
        work["bits ANDed"] += len(probe) * self.target_count
        return alive


def tally(probes: Side, targets: Side, make_bitsets: type = Bitsets) -> Survivors:
    """Test every probe against all the targets, and yield the counts of survivors.

    There is a count for each group of probes with each single target, unless it is 0.
    """
    bitsets = make_bitsets(targets)
    work["pairs tested"] += len(probes) * len(targets)
    sums: dict[int, int] = {}  # for each group of probes, the sum of their results
    for probe_group, probe in probes:
        sums[probe_group] = sums.get(probe_group, 0) + bitsets.survivors(probe)
    for probe_group, packed in sums.items():
        counts = read_slots(packed, len(targets))
        for (target_group, _), survivors in zip(targets, counts, strict=True):
            if survivors:
                yield probe_group, target_group, survivors


def read_slots(packed: int, slots: int) -> tuple[int, ...]:
    """Cut an integer into the 16-bit numbers in its slots, starting from the lowest."""
    return unpack(f"<{slots}H", packed.to_bytes(slots * SLOT_BITS // 8, "little"))


def as_side(groups: list[Group]) -> Side:
    """Put the groups' placements in one list, each with the number of its group."""
    return [
        (number, placement)
        for number, placements in enumerate(groups)
        for placement in placements
    ]


def join_all(
    probe_groups: list[Group], target_groups: list[Group], join: Join = tally
) -> list[list[int]]:
    """Return a table whose [i][j] is the join of probe group i with target group j."""
    table = [[0] * len(target_groups) for _ in probe_groups]
    probes, targets = as_side(probe_groups), as_side(target_groups)
    for probe_group, target_group, survivors in join(probes, targets):
        table[probe_group][target_group] += survivors
    return table


# The rest of the file applies `join_all` to a box. It makes a table for each colour,
# with an entry for each term of the box, and both tables have the same layout:
#
#     table[choice of odd rows and odd columns][choice of even columns]


def black_groups(box: Box) -> tuple[list[Group], list[Group]]:
    """Return a box's groups on quarter D, as probes, and on quarter A, as targets."""
    odd_lines = product(box.odd_row_sets, box.odd_column_sets)
    on_d = [group(rows, columns) for rows, columns in odd_lines]
    on_a = [group(box.even_rows, columns) for columns in box.even_column_sets]
    return on_d, on_a


def white_table(n: int, box: Box, join: Join) -> list[list[int]]:
    """Return white's count for each term of a box, times the term's weight."""
    # White has the lines that black leaves. The probes are on C, and the targets on B.
    lines_for_c = list(product(box.odd_row_sets, box.even_column_sets))
    on_c = [
        group(left_over(n, ODD, rows), left_over(n, EVEN, columns))
        for rows, columns in lines_for_c
    ]
    on_b = [
        group(left_over(n, EVEN, box.even_rows), left_over(n, ODD, columns))
        for columns in box.odd_column_sets
    ]
    # This is indexed as counts[odd rows, even columns][the number of the odd columns].
    counts = dict(zip(lines_for_c, join_all(on_c, on_b, join), strict=True))

    # Weight the counts, and rearrange them into the layout of black's table.
    return [
        [
            box.weight(odd_rows, even_columns, odd_columns)
            * counts[odd_rows, even_columns][number]
            for even_columns in box.even_column_sets
        ]
        for odd_rows in box.odd_row_sets
        for number, odd_columns in enumerate(box.odd_column_sets)
    ]


def count(n: int, join: Join = tally) -> int:
    """Multiply each box's two tables, entry by entry, and add up the products."""
    group.cache_clear()  # A timed count must not profit from the one before.
    total = 0
    for box in boxes(n):
        on_d, on_a = black_groups(box)
        black, white = join_all(on_d, on_a, join), white_table(n, box, join)
        for black_row, white_row in zip(black, white, strict=True):
            total += sum(map(mul, black_row, white_row))
        work["products"] += len(on_d) * len(on_a)
    return total


if __name__ == "__main__":
    main(count)
