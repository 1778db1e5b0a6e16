"""`render`: a board as text."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from nqueens._base.arguments import as_board, in_range, one_of
from nqueens._notation.layouts import FORMATS, check_size, render_valid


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
