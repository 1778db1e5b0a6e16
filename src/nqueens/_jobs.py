"""A count as numbered units of work, whatever its method.

The runner, checkpoints and clusters see only this: they choose unit numbers, and
add up the subtotals that come back.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from nqueens._backends import Counter
from nqueens._plan import Plan, Unit
from nqueens._squares import subdivide


class Work(NamedTuple):
    """One unit."""

    cost: int  # nanoseconds on a compiled backend, very roughly
    run: Callable[[Counter], int]


class Job(NamedTuple):
    """Units whose subtotals add up to `divisor` times the count."""

    method: str
    units: Sequence[Work]
    brief: bool  # no compiled unit can take long enough to hold up Ctrl-C
    divisor: int = 1
    plan: Plan | None = None  # behind the units, if they split an empty board

    def total(self, subtotals: Iterable[int]) -> int:
        """Turn the subtotals of all the units into the count."""
        count, remainder = divmod(sum(subtotals), self.divisor)
        if remainder:
            raise ArithmeticError("the subtotals are inconsistent: one must be wrong")
        return count


def empty_board_job(n: int, method: str, unique: bool) -> Job:
    """Return the job that counts an empty board by "split" or "backtrack"."""
    plan = Plan(n) if method == "split" and n > 0 else None
    if plan:
        units = [Work(unit.cost, partial(_run_unit, plan, unit)) for unit in plan.units]
    else:
        units = _mirrored_row_units(n)
    brief = n <= (18 if method == "split" else 13)
    if unique and n > 1:
        # Burnside's lemma: the classes are the mean number of boards that each of
        # the eight symmetries fixes. No reflection fixes one once n > 1.
        return Job(method, units + _symmetric_units(n), brief, divisor=8, plan=plan)
    return Job(method, units, brief, plan=plan)


def _run_unit(plan: Plan, unit: Unit, counter: Counter) -> int:
    return counter.count_box(plan.box(unit))


def _symmetric_units(n: int) -> list[Work]:
    """Count the half turn's boards once, and a quarter turn's for each direction."""

    def run(column: int, counter: Counter) -> int:
        half = counter.count_symmetric(n, 2, column)
        quarter = counter.count_symmetric(n, 4, column)
        return 2 * (half + 2 * quarter)  # doubled for the mirror images

    # Like the plan's, these units and their costs are part of the checkpoint format.
    return [Work(3**n // 500 + 1, partial(run, column)) for column in range(n // 2)]


def _mirrored_row_units(n: int) -> list[Work]:
    """Put the first queen in the left half, or failing that the second, and double."""
    every, left_half = (1 << n) - 1, (1 << n // 2) - 1
    if n < 2:
        return [Work(1, partial(run_rows, 1, [every] * n))]
    parts: list[Sequence[int]] = [[left_half] + [every] * (n - 1)]
    if n % 2:
        parts.append([1 << n // 2, left_half] + [every] * (n - 2))
    if n > 11:
        parts = [
            piece for part in parts for piece in subdivide(part, 10 if n < 15 else 100)
        ]
    cost = 6**n // (1500 * len(parts)) + 1
    return [Work(cost, partial(run_rows, 2, part)) for part in parts]


def run_rows(copies: int, open_squares: Sequence[int], counter: Counter) -> int:
    """Run a unit of the row-by-row method."""
    return copies * counter.count_by_rows(open_squares)
