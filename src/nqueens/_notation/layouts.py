"""Boards as text."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, get_args

from nqueens._base.arguments import Form, Format, in_range
from nqueens._base.limits import MAX_GALLERY, MAX_PICTURE
from nqueens._base.squares import Square


class Layout(NamedTuple):
    """A text format: opening + separator.join(a cell for each row) + closing."""

    cell: Callable[[int, int], str] | None  # of (n, column); None for the number
    separator: str
    opening: str = ""
    closing: str = ""
    ending: str = "\n"  # after each board, on the command line

    def cells(self, n: int, columns: Iterable[int], base: int) -> Iterable[str]:
        """Return the text of each row."""
        if self.cell is None:
            return map(str, map(base.__add__, columns))
        return [self.cell(n, column) for column in columns]


LAYOUTS = {
    "grid": Layout(
        lambda n, c: "- " * c + "* " + "- " * (n - 1 - c), "\n", ending="\n\n"
    ),
    "dots": Layout(lambda n, c: "." * c + "Q" + "." * (n - 1 - c), "\n", ending="\n\n"),
    "columns": Layout(None, " "),
    "json": Layout(None, ", ", "[", "]"),
    "fen": Layout(lambda n, c: f"{c or ''}Q{n - 1 - c or ''}", "/"),
}
FORMATS, FORMS = get_args(Format), get_args(Form)
_SLICE = 4096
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
    """Write a board that needs no checking in one of the LAYOUTS."""
    layout, n = LAYOUTS[format], len(columns)
    # In slices, because ten million short strings at once would take 700 MB.
    slices = (
        layout.separator.join(layout.cells(n, columns[start : start + _SLICE], base))
        for start in range(0, n, _SLICE)
    )
    return layout.opening + layout.separator.join(slices) + layout.closing


def render_squares(
    n: int, queens: Sequence[Square], blocked: Sequence[Square], format: str
) -> str:
    """Write any queens and blocked squares as text that reads back as the same."""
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
    text = "\n".join(map("".join, rows)) or "[]"  # a blank would read as no input
    if format == "grid" and n:
        return text.translate({ord("Q"): "* ", ord("."): "- ", ord("#"): "# "})
    if format == "fen" and n > 1:  # with one row, 1 would read as a column
        import re

        return re.sub(r"\.+", lambda dots: str(len(dots[0])), text).replace("\n", "/")
    return text
