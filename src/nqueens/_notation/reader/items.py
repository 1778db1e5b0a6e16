"""The items into which the scanner sorts the input, and the stream that holds them."""

from collections import deque
from collections.abc import Iterator, Sequence

# These are the kinds of item.
ROW = "row"  # Cells, from a line or from the innermost brackets of a list.
FEN = "fen"  # A whole board in the notation of chess programs.
TEXT = "text"
BLANK = "blank"
DIVIDER = "divider"  # A line such as +---+---+.
END_OF_LIST = "end of list"  # No board continues past the end of a list of rows.
END_OF_INPUT = "end of input"
SPACING = BLANK, DIVIDER


class Item:
    """A line, or a part of one. It never changes, so equal lines can share an item.

    Attributes:
        kind: One of the constants above.
        text: What was written, without the label.
        symbols: For a row that could be part of a grid, a character for each square. A
            blank cell is a space.
        numbers: For a row of whole numbers, their values. So `0 1 0 0` has both
            symbols and numbers, and the empty list has neither.
        label: The words before a row or a FEN, such as "Solution 1:".
        enclosed: Whether brackets or a header show where the row starts and ends.
    """

    # A NamedTuple would take twice as long to make, and there may be millions.
    __slots__ = ("enclosed", "kind", "label", "numbers", "symbols", "text")

    def __init__(
        self,
        kind: str,
        text: str = "",
        symbols: str = "",
        numbers: Sequence[int] = (),
        label: str = "",
        enclosed: bool = False,
    ) -> None:
        self.kind, self.text, self.symbols = kind, text, symbols
        self.numbers, self.label, self.enclosed = numbers, label, enclosed

    @property
    def width(self) -> int:
        """The number of cells in a row."""
        return len(self.numbers) or len(self.symbols)

    @property
    def is_blank(self) -> bool:
        """Whether it has no cells, or only blank ones."""
        return not (self.numbers or self.symbols.strip())

    @property
    def is_packed(self) -> bool:
        """Whether its symbols were written with nothing between them."""
        return self.symbols in self.text

    @property
    def is_a_run(self) -> bool:
        """Whether it is a row such as -----, which may instead be a dividing line."""
        first = self.symbols[:1]
        return (
            len(self.symbols) > 1
            and not (first.isalnum() or first in " .?" or self.enclosed)
            and not self.symbols.strip(first)
            and self.is_packed
        )

    def with_label(self, label: str) -> "Item":
        """Return the same item after some words."""
        return Item(
            self.kind, self.text, self.symbols, self.numbers, label, self.enclosed
        )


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
        skipped = self.item.kind in SPACING
        while self.item.kind in SPACING:
            self.advance()
        return skipped

    def is_spacing_next(self) -> bool:
        """Say whether a blank line or a divider comes after the item in view."""
        self.following()
        return self._looked_at[0][1].kind in SPACING

    def following(self) -> Item:
        """Return the item after the one in view, ignoring any spacing between them."""
        waiting = self._looked_at
        while not waiting or waiting[-1][1].kind in SPACING:
            waiting.append(next(self._items))
        return waiting[-1][1]
