"""Draws a sequence of boards as one SVG picture that plays by itself.

Each shape that any board needs, such as a queen on one square, is written just once,
with a list of the times at which it appears and disappears. So the text grows with what
changes from board to board. The times are in SVG's own `animate` element, which needs
no script, and no name that could clash with another picture on the same page.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, product
from math import ceil, log10
from typing import TypeVar

from nqueens._base.squares import Square, first_attack
from nqueens._notation import svg
from nqueens._notation.svg import CENTRE, SQUARE, Diagram, Svg

Thing = TypeVar("Thing", str, tuple[int, int, int])  # a shape, or a line

_PAUSE_SECONDS = 2  # A solution, and the last board, are shown for this much longer.
_SHADE_OPACITY, _GHOST_OPACITY = 0.3, 0.4
_SUCCESS = "#1b7f3b"
# The lines through a queen, as steps in (rows, columns).
_DIRECTIONS = (0, 1), (1, 0), (1, 1), (1, -1)
# A queen is drawn over her red disc, and that over the line of an attack.
_DEPTHS = {"<path": 0, "<circle": 1, "<use": 2}


def animate(boards: Sequence[Diagram], speed: float, base: int) -> Svg:
    """Show some boards of one puzzle, at `speed` boards a second, in a loop."""
    n, _, fixed, blocked = boards[0]
    queens = [{*board.queens, *fixed} for board in boards]
    solved = [_is_solution(n, squares, blocked) for squares in queens]
    pauses = [*solved[:-1], True]
    clock = _Clock([1 / speed + (_PAUSE_SECONDS if pause else 0) for pause in pauses])

    attacked = clock.changes_of(
        () if is_solved else _lines_of(squares)
        for squares, is_solved in zip(queens, solved, strict=True)
    )
    # The shading is faded as one group, so it is no darker where two lines cross.
    shapes = [f'<g fill="{svg.ATTACK}" opacity="{_SHADE_OPACITY}">']
    shapes += [clock.show(_shading(n, *line), at) for line, at in attacked.items()]
    shapes.append("</g>")
    pieces = clock.changes_of(map(svg.queens, boards))
    for shape in sorted(pieces, key=lambda shape: _DEPTHS[shape.partition(" ")[0]]):
        shapes.append(clock.show(shape, pieces[shape]))
    earlier = [queens[0], *queens[:-1]]  # The first board shows no change.
    marks = clock.changes_of(map(partial(_marks, n), earlier, queens, solved))
    shapes += [clock.show(shape, at) for shape, at in marks.items()]
    return svg.draw(boards[:1], base, contents=lambda _: shapes)


class _Clock:
    """Knows when each board is on show, given the seconds that each lasts."""

    def __init__(self, seconds: Sequence[float]) -> None:
        self._total = sum(seconds)
        digits = ceil(log10(self._total / min(seconds))) + 1
        starts = accumulate(seconds[:-1], initial=0.0)
        self._starts = [f"{start / self._total:.{digits}f}" for start in starts]

    def changes_of(self, things: Iterable[Iterable[Thing]]) -> dict[Thing, list[int]]:
        """Given the things on each board, list the boards where one comes or goes."""
        changes, before = defaultdict(list), set[Thing]()
        for number, now in enumerate(map(set, things)):
            for thing in sorted(now ^ before):  # Sorting makes the text repeatable.
                changes[thing].append(number)
            before = now
        return changes

    def show(self, shape: str, changes: list[int]) -> str:
        """Make a shape appear at the first change, go at the next, and so on."""
        if changes == [0]:
            return shape
        states = [("inline", "none")[i % 2] for i in range(len(changes))]
        if changes[0] != 0:
            changes, states = [0, *changes], ["none", *states]
        times = ";".join(self._starts[number] for number in changes)
        # A viewer that cannot animate shows the last state, and so the last board.
        return (
            f'<g display="{states[-1]}"><animate attributeName="display"'
            f' values="{";".join(states)}" keyTimes="{times}" calcMode="discrete"'
            f' dur="{self._total:.3f}s" repeatCount="indefinite"/>{shape}</g>'
        )


def _is_solution(n: int, queens: set[Square], blocked: Sequence[Square]) -> bool:
    is_complete = len(queens) == n and queens.isdisjoint(blocked)
    return is_complete and first_attack(n, lambda: sorted(queens)) is None


def _lines_of(queens: set[Square]) -> Iterator[tuple[int, int, int]]:
    """Yield each line that a queen attacks, as its direction and its number."""
    for down, across in _DIRECTIONS:
        for row, column in queens:
            yield down, across, across * row - down * column


def _shading(n: int, down: int, across: int, number: int) -> str:
    """Return the shape of all the squares on one of those lines."""
    every = product(range(n), repeat=2)
    on_the_line = [(r, c) for r, c in every if across * r - down * c == number]
    return f'<path d="{svg.outline(on_the_line)}"/>'


def _marks(
    n: int, before: set[Square], now: set[Square], is_solved: bool
) -> Iterator[str]:
    """Yield the shapes that show what has just happened."""
    for row, column in now - before:
        yield _ring(row, column, _SUCCESS)
    for row, column in before - now:
        yield _ring(row, column, svg.ATTACK, ' stroke-dasharray="3 2"')
        yield f'<g opacity="{_GHOST_OPACITY}">{svg.queen(row, column, svg.INK)}</g>'
    if is_solved:
        yield svg.stroke(f"M0 0H{SQUARE * n}V{SQUARE * n}H0z", _SUCCESS, max(3, n / 8))


def _ring(row: int, column: int, paint: str, more: str = "") -> str:
    centre = f'cx="{SQUARE * column + CENTRE}" cy="{SQUARE * row + CENTRE}"'
    pen = f'stroke="{paint}" stroke-width="1.6"{more}'
    return f'<circle {centre} r="9.2" fill="none" {pen}/>'
