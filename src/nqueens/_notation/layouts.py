"""Writes boards and puzzles in the text formats."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, get_args

from nqueens._base.arguments import Form, Format, in_range
from nqueens._base.limits import MAX_GALLERY, MAX_PICTURE
from nqueens._base.squares import Square, queens_of


class Layout(NamedTuple):
    """A text format, which writes a board as opening + separator.join(cells) + closing.

    A cell is the text of one row.
    """

    # Returns a row's text, given (n, column). With None, it is the column's number.
    cell: Callable[[int, int], str] | None
    separator: str
    opening: str = ""
    closing: str = ""
    ending: str = "\n"  # The command line prints this after each board.

    def cells(self, n: int, columns: Iterable[int], base: int) -> Iterable[str]:
        """Return the text of each row."""
        if self.cell is None:
            return map(str, map(base.__add__, columns))
        return [self.cell(n, column) for column in columns]


LAYOUTS = {
    "grid": Layout(
        cell=lambda n, c: "- " * c + "* " + "- " * (n - 1 - c),
        separator="\n",
        ending="\n\n",
    ),
    "dots": Layout(
        cell=lambda n, c: "." * c + "Q" + "." * (n - 1 - c),
        separator="\n",
        ending="\n\n",
    ),
    "columns": Layout(cell=None, separator=" "),
    "json": Layout(cell=None, separator=", ", opening="[", closing="]"),
    "fen": Layout(cell=lambda n, c: f"{c or ''}Q{n - 1 - c or ''}", separator="/"),
}
FORMATS, FORMS = get_args(Format), get_args(Form)
_SLICE = 4096  # The number of rows that `render_valid` converts at a time.
NO_SOLUTION = "There is no solution!"


def check_size(n: int, format: str) -> None:
    """Refuse a board too large for a format that draws every square."""
    if format not in ("columns", "json"):
        in_range("n", n, 0, MAX_PICTURE, f"for the {format} format")


def check_gallery(boards: int, advice: str = "") -> None:
    """Refuse more boards than one picture may have."""
    if boards > MAX_GALLERY:
        raise ValueError(f"a gallery may have up to {MAX_GALLERY} boards{advice}")


def render_valid(columns: Sequence[int], format: str, base: int) -> str:
    """Write a board in one of the LAYOUTS. Its columns must already be in range."""
    layout, n = LAYOUTS[format], len(columns)
    # Work in slices, because ten million short strings at once would take 700 MB.
    slices = (
        layout.separator.join(layout.cells(n, columns[start : start + _SLICE], base))
        for start in range(0, n, _SLICE)
    )
    return layout.opening + layout.separator.join(slices) + layout.closing


def render_partial(columns: Sequence[int | None], format: str, base: int) -> str:
    """Do as `render_valid` does, but allow None for a row that has no queen."""
    if isinstance(columns, array):  # `as_partial_board` found the board whole.
        return render_valid(columns, format, base)
    if format == "columns":
        raise ValueError(
            "the columns format cannot show a row with no queen; use any other"
        )
    if format == "json":
        return f"[{', '.join('null' if c is None else str(c + base) for c in columns)}]"
    return render_squares(len(columns), list(queens_of(columns)), (), format)


def render_squares(
    n: int, queens: Sequence[Square], blocked: Sequence[Square], format: str
) -> str:
    """Write queens and blocked squares as text that `Puzzle.parse` can read back."""
    if format not in ("grid", "dots", "fen"):
        raise ValueError(
            f"the {format} format cannot hold a puzzle; use dots, grid, fen or svg"
        )
    if not set(queens).isdisjoint(blocked):
        raise ValueError("text cannot show a queen on a blocked square; use svg")
    rows = [["."] * n for _ in range(n)]
    for symbol, squares in ("Q", queens), ("#", blocked):
        for row, column in squares:
            rows[row][column] = symbol
    # The 0 x 0 board is written as "[]", because empty text would read as no input.
    text = "\n".join(map("".join, rows)) or "[]"
    if format == "grid" and n:
        return text.translate({ord("Q"): "* ", ord("."): "- ", ord("#"): "# "})
    # The empty 1 x 1 board stays as ".", because its FEN, "1", would read as a column.
    if format == "fen" and n > 1:
        import re

        return re.sub(r"\.+", lambda dots: str(len(dots[0])), text).replace("\n", "/")
    return text
