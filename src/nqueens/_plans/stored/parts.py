"""Cuts a stored plan's unit into parts, each of which takes minutes at most."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from nqueens._base.box import Box
from nqueens._plans.job import BoxUnit
from nqueens._plans.lines import blocks, count_blocks

if TYPE_CHECKING:
    from nqueens._interface import Counter

# The most column sets of each kind in a part, by the queens on the fullest quarter.
_WIDTHS = {7: 512, 8: 256, 9: 128, 10: 32, 11: 8, 12: 4}
_WIDEST = 2048  # This is for fewer queens than those.


class StoredUnit(BoxUnit):
    """A box that can also be counted a part at a time."""

    def __init__(self, effort: int, box: Callable[[], Box], parts: int) -> None:
        self.effort, self.box, self.parts = effort, box, parts

    def run(self, counter: "Counter", part: int | None = None) -> int:
        box = self.box()
        return counter.count_box(box if part is None else part_of(box, part))


def _width(n: int, k: int) -> int:
    whites_even_rows = (n + 1) // 2 - k
    return _WIDTHS.get(max(k, whites_even_rows), _WIDEST)


def count_parts(n: int, k: int, even_cols: int, odd_cols: int) -> int:
    """Return the number of parts of a box that has so many column sets."""
    width = _width(n, k)
    return count_blocks(even_cols, width) * count_blocks(odd_cols, width)


def part_of(box: Box, part: int) -> Box:
    """Return one part: all the row sets, with a block of each kind of column set."""
    width = _width(n=len(box.open_squares), k=box.even_rows[0].bit_count())
    evens = list(blocks(len(box.even_cols), width))
    odds = list(blocks(len(box.odd_cols), width))
    even, odd = divmod(part, len(odds))
    return box.sliced(slice(None), slice(*evens[even]), slice(*odds[odd]))
