"""Plan 1: how an empty board's colour split is cut into units, and their costs."""

from collections.abc import Iterator
from functools import partial

from nqueens._base.box import Box
from nqueens._plans.job import Job, RowsUnit, Unit, digest_of
from nqueens._plans.stored.parts import StoredUnit, count_parts
from nqueens._plans.stored.turns import StoredTurnUnit
from nqueens._plans.strata import BoxBounds, strata_of
from nqueens._plans.turns import SYMMETRIES

NUMBER = 1
# What a colour adds to the cost of a term, by its number of queens on the even rows.
_QUARTER_COST = (1, 1, 1, 1, 2, 4, 12, 33, 90, 270, 810, 2430, 7290)
# The most even row sets in a unit, by the largest n that each figure is for. Larger
# blocks are counted more efficiently, but have more terms of weight 0.
_EVEN_BLOCKS = {16: 6, 18: 10, 20: 12, 22: 16, 30: 32}
# The most odd row sets, likewise. Larger blocks share set-up, but a kill loses more.
_ODD_BLOCKS = {24: 32, 30: 16}


class Plan:
    """The boxes whose subtotals add up to the count, for n from 1."""

    def __init__(self, n: int) -> None:
        even_block, odd_block = (
            next(size for largest, size in sizes.items() if n <= largest)
            for sizes in (_EVEN_BLOCKS, _ODD_BLOCKS)
        )
        self.n, self.strata = n, {stratum.k: stratum for stratum in strata_of(n)}
        self.all_bounds = [
            bounds
            for stratum in self.strata.values()
            for bounds in stratum.cut(even_block, odd_block)
        ]

    def box(self, bounds: BoxBounds) -> Box:
        """List a box's sets and weights, for a backend."""
        return self.strata[bounds.k].box(bounds)

    def cost(self, bounds: BoxBounds) -> int:
        """Return the figure by which a box is dealt to a shard."""
        whites_even_rows = (self.n + 1) // 2 - bounds.k
        return bounds.terms * (
            _QUARTER_COST[bounds.k] + _QUARTER_COST[whites_even_rows]
        )

    def unit(self, bounds: BoxBounds) -> Unit:
        """Return the unit that counts a box."""
        stratum = self.strata[bounds.k]
        parts = count_parts(self.n, bounds.k, *stratum.reach(bounds.even_stop))
        return StoredUnit(stratum.effort(bounds), partial(stratum.box, bounds), parts)


def job(n: int, unique: bool) -> Job:
    """Return the job that counts the n x n board by the colour split."""
    plan = Plan(n) if n else None
    if plan:
        units = [plan.unit(bounds) for bounds in plan.all_bounds]
        costs = [plan.cost(bounds) for bounds in plan.all_bounds]
    else:
        units, costs = [RowsUnit(1, ())], [1]
    divisor = SYMMETRIES if unique and n > 1 else 1
    if divisor > 1:
        # The middle column of an odd board has no unit: its queen is in the centre.
        turns = [StoredTurnUnit(n, column) for column in range(n // 2)]
        units += turns
        costs += [3**n // 500 + 1] * len(turns)

    def facts() -> Iterator[object]:
        yield NUMBER, n, unique, len(units), divisor
        if plan:
            yield from ((s.keys, s.evens, s.odds) for s in plan.strata.values())
            yield from ((*bounds[:-1], plan.cost(bounds)) for bounds in plan.all_bounds)

    return Job(
        method="split",
        units=units,
        divisor=divisor,
        digest=lambda: digest_of(facts()),
        costs=costs,
    )
