"""The items into which the scanner sorts the input, and the stream that holds them."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from operator import eq
from typing import NamedTuple

SMALLEST_BOARD = 4  # Above 1 x 1, no smaller board has a solution.
# Either of these can show where a row starts and ends.
BRACKETS, HEADER = "brackets", "header"
LIST = "[...]"  # In a label, this stands for the list if words follow it.


class Kind:
    """The kinds of item."""

    ROW = "row"  # Cells, from a line or from the innermost brackets of a list.
    FEN = "fen"  # A whole board in the notation of chess programs.
    TEXT = "text"
    BLANK = "blank"
    DIVIDER = "divider"  # A line such as +---+---+.
    END_OF_LIST = "end of list"  # No board continues past the end of a list of rows.
    END_OF_INPUT = "end of input"
    SPACING = BLANK, DIVIDER


class Item(NamedTuple):
    """A line, or a part of one. Equal lines can share an item."""

    kind: str
    text: str = ""  # What was written, without the label.
    # For a row that could be part of a grid, a character for each square. A blank cell
    # is a space.
    symbols: str = ""
    # For a row of whole numbers, their values. So `0 1 0 0` has both symbols and
    # numbers, and the empty list has neither.
    numbers: Sequence[int] = ()
    enclosed: str = ""  # BRACKETS, HEADER or neither.
    label: str = ""  # The words around a row or a FEN, such as "Solution 1:".
    margin: str = ""  # A mark such as `1.`, a row number, or a table's other cells.

    @property
    def width(self) -> int:
        """The number of cells in a row."""
        return len(self.numbers) or len(self.symbols)

    @property
    def is_blank(self) -> bool:
        """Whether it has no cells, or only blank ones."""
        return not (self.numbers or self.symbols.strip())

    @property
    def is_a_run(self) -> bool:
        """Whether it is a row such as -----, which may instead be a dividing line."""
        first = self.symbols[:1]
        is_a_square = first.isalnum() or first in " .?" or self.enclosed or self.margin
        return not (is_a_square or self.symbols.strip(first)) and first * 2 in self.text


def is_a_series(numbers: Sequence[int]) -> bool:
    """Say whether there are at least four numbers, and they count up from 0 or 1."""
    if len(numbers) < SMALLEST_BOARD or numbers[0] not in (0, 1):
        return False
    return all(map(eq, numbers, count(numbers[0])))


Placed = tuple[int, Item]  # A line's number, and an item that starts on that line.


class Source:
    """The items of the input, with one of them in view as `item`, on `line`."""

    def __init__(self, items: Iterator[Placed]) -> None:
        self._items = items  # The last of them is END_OF_INPUT.
        self._looked_at: deque[Placed] = deque()
        self.line, self.item = next(items)

    def advance(self) -> None:
        """Bring the next item into view. At a terminal, this waits for a line."""
        waiting = self._looked_at
        self.line, self.item = waiting.popleft() if waiting else next(self._items)

    def skip_spacing(self) -> bool:
        """Pass over any blank lines and dividers, and say whether there were some."""
        skipped = self.item.kind in Kind.SPACING
        while self.item.kind in Kind.SPACING:
            self.advance()
        return skipped

    def following(self, skip: int = 0) -> Item:
        """Return the item after the one in view, or a later one. Spacing is ignored."""
        waiting, place = self._looked_at, 0
        while True:
            if place == len(waiting):
                line, item = next(self._items)
                # More spacing after a blank line means nothing, but would fill memory.
                is_spare = waiting and waiting[-1][1].kind in (Kind.BLANK, item.kind)
                if is_spare and item.kind in Kind.SPACING:
                    continue
                waiting.append((line, item))
            if waiting[place][1].kind not in Kind.SPACING and (skip := skip - 1) < 0:
                return waiting[place][1]
            place += 1
