"""The phrase, which is the unit of text that the rest of the reader works with.

A phrase is one line, or the text inside one pair of brackets. It usually holds a
whole board (`2 4 1 3`), one row of a grid (`. Q . .`) or one square (`1, 2`).
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

PUNCTUATION = " \t\n,;|\"'[](){}"
PADDING = " \t\n,;\"'"  # These characters mean nothing at either end of a phrase.
SYMBOLS = "Qq.-_*#xX"  # A grid may use these symbols without a legend.
EMPTIES = frozenset(".-_0")  # These symbols stand for an empty square.
BLANK = " "  # In `Phrase.symbols`, this stands for a cell with nothing in it.

# Sizes 2 and 3 have no solution, so a board below this size is seldom really meant.
SMALLEST_USUAL_BOARD = 4

Kind = Literal[
    "data",  # Numbers, a grid's symbols, or text that no other kind describes.
    "fen",  # A position as chess programs write it, such as 1Q2/3Q/Q3/2Q1.
    "param",  # The first line of a .param file.
    "words",  # A title, a prompt or some other line of ordinary text.
    "divider",  # A line such as ----- or ,,,, which may yet prove to be a row.
    "fault",  # Text that could not be scanned. `Phrase.text` is the error message.
    "end",  # The end of the input.
]


class Phrase(NamedTuple):
    """A piece of the input, with the ways in which it could be understood.

    A phrase can have both numbers and symbols. For example, `0 1 0 0` may be four
    columns or one row of a grid, and only the lines around it can tell which.
    """

    line: int  # The number of the line on which the phrase starts.
    text: str
    numbers: Sequence[int] = ()  # The cells' values, if every cell is a whole number.
    symbols: str = ""  # The cells joined together, if each is at most one character.
    kind: Kind = "data"
    bracketed: bool = False  # Whether brackets or quotes set it apart on its line.
    group: int = 0  # Phrases in the same outer brackets share a number other than 0.
    words: str = ""  # The label or the sentence that stood beside it.
    whole_line: str = ""  # If there were such words, the line as it was written.
    list_number: int | None = None  # The 2 of `2. 4 1 3`, which is not in `numbers`.

    @property
    def is_lone(self) -> bool:
        """Whether the phrase is a single number that is not in brackets."""
        return len(self.numbers) == 1 and not self.bracketed

    @property
    def is_blank(self) -> bool:
        """Whether the phrase is a line of nothing but blank cells."""
        return self.kind == "divider" and not self.text.strip(PUNCTUATION)

    @property
    def is_only_text(self) -> bool:
        """Whether it is words or a divider, but not a row such as `- * - -`."""
        if self.kind == "divider":
            return not ("*" in self.symbols and "-" in self.symbols)
        return self.kind == "words"

    @property
    def in_sentence(self) -> bool:
        """Whether it has words beside it that are not a label such as `q =`."""
        return bool(self.words) and not self.words.rstrip(" \t*\"'").endswith(
            (":", "=")
        )


END = Phrase(0, "", kind="end")
