"""Shares and prices, by which the priced search sees the whole board at once.

`_native/search/prices.pxi` explains them, and gives the reasons for the constants. The
floating-point operations here are the same, and in the same order, so that a seed gives
the same board on both backends.
"""

from collections.abc import Collection, Iterator, Sequence
from math import frexp

ROW, COLUMN, RISING, FALLING = DIRECTIONS = range(4)
# The number of a square's line in each direction. No two lines have the same number.
ListedSquare = tuple[int, int, int, int]
Factors = dict[int, float]  # by line
LiveLines = Sequence[Collection[int]]  # by direction, the lines that have open squares

LEAST_FACTOR, GREATEST_FACTOR = 1e-150, 1e150
MOST_MOMENTUM = 2
PRICE_PARTS = 2**20
ROOT_OF_A_HALF, LOG_OF_TWO = 0.7071067811865476, 0.6931471805599453


def make_round(
    squares: list[ListedSquare],
    live: LiveLines,
    factors: Factors,
    earlier: Factors,
    vacancy: float,
) -> Iterator[int]:
    """Scale every direction once, and yield the effort of each.

    `earlier` has the factors that the last round left, or is empty for no momentum.
    """
    for direction in RISING, FALLING, COLUMN, ROW:
        if direction == ROW:
            _add_momentum(live, factors, earlier)
        sums = dict.fromkeys(live[direction], 0.0)
        a, b, c = direction ^ 1, direction ^ 2, direction ^ 3  # the other directions
        for square in squares:
            sums[square[direction]] += (
                factors[square[a]] * factors[square[b]] * factors[square[c]]
            )
        empty = vacancy if direction >= RISING else LEAST_FACTOR
        for line, total in sums.items():
            factors[line] = _within_limits(direction, 1 / (total + empty))
        yield len(squares)


def _add_momentum(live: LiveLines, factors: Factors, earlier: Factors) -> None:
    """Make each factor's change since the last round a second time."""
    for direction in COLUMN, RISING, FALLING:
        for line in live[direction]:
            factor = factors[line]
            change = min(factor / earlier.get(line, factor), MOST_MOMENTUM)
            factors[line] = _within_limits(direction, factor * change)
            earlier[line] = factor


def _within_limits(direction: int, factor: float) -> float:
    return max(
        min(factor, 1.0 if direction >= RISING else GREATEST_FACTOR), LEAST_FACTOR
    )


def price_of(factor: float) -> int:
    """Return minus the logarithm of a factor, by a series that always rounds alike."""
    mantissa, exponent = frexp(factor)
    z = (mantissa - ROOT_OF_A_HALF) / (mantissa + ROOT_OF_A_HALF)
    series = z * (2 + z * z * (2 / 3 + z * z * 0.4))
    return int(-PRICE_PARTS * ((exponent - 0.5) * LOG_OF_TWO + series))


def dear_squares(
    squares: list[ListedSquare], live: LiveLines, factors: Factors
) -> list[bool] | None:
    """Say whether each square costs too much, or return None if there is no solution.

    Every row and column that has no queen must be live.
    """
    prices = {line: price_of(factors[line]) for line in live[COLUMN]}
    for line in (*live[RISING], *live[FALLING]):
        prices[line] = max(price_of(factors[line]), 0)
    costs = [
        prices[column] + prices[up] + prices[down] for _, column, up, down in squares
    ]
    rows = [square[ROW] for square in squares]
    cheapest = dict(zip(rows, costs, strict=True))
    for row, cost in zip(rows, costs, strict=True):
        if cost < cheapest[row]:
            cheapest[row] = cost
    slack = sum(prices.values()) - sum(cheapest.values())
    if slack < 0:
        return None
    return [cost - cheapest[row] > slack for row, cost in zip(rows, costs, strict=True)]
