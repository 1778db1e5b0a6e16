"""`render`: boards as text, and as a picture."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, SupportsIndex

from nqueens._arguments import MAX_PICTURE, as_board, in_range, one_of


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
FORMATS = (*LAYOUTS, "svg")
_SLICE = 4096
NO_SOLUTION = "There is no solution!"


def render(
    board: Iterable[SupportsIndex], format: str = "grid", *, base: int = 0
) -> str:
    """Return a board as text, with no final newline.

    The formats are grid, dots, columns, json, fen and svg. `base` is the number
    that columns and json give the first column: 0 or 1.
    """
    one_of("format", format, FORMATS)
    base = in_range("base", base, 0, 1)
    if isinstance(board, Sequence):
        check_size(len(board), format)  # at once, before reading ten million columns
    columns = as_board(board)
    check_size(len(columns), format)
    return render_valid(columns, format, base)


def check_size(n: int, format: str) -> None:
    """Refuse a board too large for a format that draws every square."""
    if format not in ("columns", "json"):
        in_range("n", n, 0, MAX_PICTURE, f"for the {format} format")


def render_valid(columns: Sequence[int], format: str, base: int) -> str:
    """Render a board that needs no checking."""
    if format == "svg":
        return _svg(columns)
    layout, n = LAYOUTS[format], len(columns)
    # In slices, because ten million short strings at once would take 700 MB.
    slices = (
        layout.separator.join(layout.cells(n, columns[start : start + _SLICE], base))
        for start in range(0, n, _SLICE)
    )
    return layout.opening + layout.separator.join(slices) + layout.closing


# A crown on a 20 x 20 square: five points with a ball on each, and a base.
_CROWN = "M5 14 3 6.5 6.6 11 6.4 4.8 8.9 10.4 10 4l1.1 6.4 2.5-5.6-.2 6.2L17 6.5 15 14z"
_BALLS = ((3, 6.2), (6.4, 4.5), (10, 3.7), (13.6, 4.5), (17, 6.2))


def _svg(columns: Sequence[int]) -> str:
    """Draw the squares with one pattern, so that the size is linear in n."""
    side = 20 * len(columns)
    pixels = min(2 * side, 2000)
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg"'
            ' xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' width="{pixels}" height="{pixels}" viewBox="0 0 {side} {side}">',
            f"<title>{len(columns)}-queens board</title>",
            "<defs>",
            '<pattern id="board" width="40" height="40" patternUnits="userSpaceOnUse">',
            '<path fill="#eee3cd" d="M0 0h40v40H0z"/>',
            '<path fill="#a98b68" d="M20 0h20v20H20zM0 20h20v20H0z"/>',
            "</pattern>",
            '<g id="queen" fill="#1e1e24">',
            f'<path d="{_CROWN}"/>',
            '<rect x="4.5" y="14.8" width="11" height="2.2" rx=".7"/>',
            *(f'<circle cx="{x}" cy="{y}" r="1.1"/>' for x, y in _BALLS),
            "</g>",
            "</defs>",
            f'<rect width="{side}" height="{side}" fill="url(#board)"/>',
            *(
                f'<use xlink:href="#queen" x="{20 * column}" y="{20 * row}"/>'
                for row, column in enumerate(columns)
            ),
            "</svg>",
        ]
    )
