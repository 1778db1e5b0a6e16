"""`animate`: a sequence of boards, as one picture that plays by itself."""

from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex

from nqueens._api.render import as_diagram, check_puzzle
from nqueens._base.arguments import as_number, check_board_type, in_range
from nqueens._base.limits import MAX_FRAMES, MAX_SEARCH
from nqueens._puzzle import Puzzle

DEFAULT_SPEED = 4
_SLOWEST, _FASTEST = 0.01, 1000


def animate(
    boards: Iterable[Iterable[SupportsIndex | None]],
    puzzle: Puzzle | None = None,
    *,
    speed: float = DEFAULT_SPEED,
    base: int = 0,
) -> str:
    """Return SVG text that shows the boards one after another, in a loop.

    It plays in a browser or a notebook. Attacked squares are shaded, a queen that has
    just come or gone has a ring round her, and a solution is shown for longer.

    Args:
        boards: From 1 to 5,000 boards of one size, up to 64, such as `steps` yields.
            Each gives the column of each row's queen, or None if the row has none. An
            iterator may yield the same list each time, changing it in between.
        puzzle: A puzzle of that size, whose fixed queens and blocked squares are shown.
        speed: The boards that are shown in a second, from 0.01 to 1,000.
        base: The number of the first row and column, 0 or 1.

    Raises:
        ValueError: A column is off its board, or one of those limits is broken.
    """
    from nqueens._notation import animation

    check_puzzle(puzzle)
    base, speed = in_range("base", base, 0, 1), as_number("speed", speed)
    if not _SLOWEST <= speed <= _FASTEST:
        raise ValueError(
            f"speed must be from {_SLOWEST} to {_FASTEST:,}, not {speed:g}"
        )
    if isinstance(boards, int | Puzzle):
        raise TypeError("animate takes many boards, such as those of steps(n)")
    copies = []
    for board in islice(boards, MAX_FRAMES + 1):
        check_board_type(board)
        copies.append(tuple(islice(board, MAX_SEARCH + 1)))
        if len(copies[-1]) > MAX_SEARCH:
            raise ValueError(f"an animated board may have up to {MAX_SEARCH} rows")
        if len(copies[-1]) != len(copies[0]):
            raise ValueError(
                f"board {len(copies)} has {len(copies[-1])} rows, but the first has "
                f"{len(copies[0])}; put None in each row that has no queen"
            )
    if not 0 < len(copies) <= MAX_FRAMES:
        raise ValueError(
            f"an animation must have from 1 to {MAX_FRAMES:,} boards; "
            "itertools.islice takes the start of a long search"
        )
    return animation.animate([as_diagram(each, puzzle) for each in copies], speed, base)
