"""The units that count the solutions that a turn leaves unchanged. FROZEN.

They also give the count up to rotation and reflection. By Burnside's lemma, that is
the mean number of solutions that each of the eight symmetries leaves unchanged. No
reflection leaves one so once n > 1.
"""

from nqueens._backends import Counter
from nqueens._plans.job import Unit

SYMMETRIES = 8
_LARGEST_UNCUT_BOARD = 22


class TurnUnit(Unit):
    """Those with the first queen in a given column. A part places the second too."""

    def __init__(self, n: int, column: int, orbits: tuple[int, ...]) -> None:
        self.effort, self.parts = 3**n // 500 + 1, n if n > _LARGEST_UNCUT_BOARD else 1
        self.n, self.column, self.orbits = n, column, orbits

    def run(self, counter: Counter, part: int | None = None) -> int:
        squares = [1 << self.column] + [(1 << self.n) - 1] * (self.n - 1)
        if part is not None and self.parts > 1:
            squares[1] = 1 << part
        counts = {o: counter.count_symmetric(squares, o) for o in set(self.orbits)}
        # A mirror image is as symmetric, and the middle column is the centre queen's.
        return 2 * sum(counts[orbit] for orbit in self.orbits)


def turn_units(n: int, orbits: tuple[int, ...] = (4, 2, 4)) -> list[Unit]:
    """Add up what each turn leaves unchanged: by default one, two and three quarters.

    A turn is known by its orbit, the number of squares that it takes a queen through.
    """
    return [TurnUnit(n, column, orbits) for column in range(n // 2)]
