"""`render` and `draw`: boards and puzzles as text, and as pictures."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Any, SupportsIndex

from nqueens._base.arguments import Format, as_board, check_board_type, in_range, one_of
from nqueens._base.limits import MAX_PICTURE
from nqueens._puzzle import Puzzle

Drawable = Iterable[SupportsIndex | None] | Puzzle


def render(
    board: Iterable[SupportsIndex] | Puzzle, format: Format = "grid", *, base: int = 0
) -> str:
    """Return a board or a puzzle as text, with no final newline.

    The formats are grid, dots, columns, json, fen and svg. `base` is the number that
    columns, json and svg give the first column: 0 or 1.
    """
    from nqueens._notation import layouts

    one_of("format", format, layouts.FORMATS)
    base = in_range("base", base, 0, 1)
    if isinstance(board, Puzzle):
        layouts.check_size(board.n, format)
        if format == "svg":
            return picture([board], None, base)
        return layouts.render_squares(board.n, board.queens, board.blocked, format)
    if isinstance(board, Sequence):
        # At once, before reading ten million columns.
        layouts.check_size(len(board), format)
    columns = as_board(board)
    layouts.check_size(len(columns), format)
    if format == "svg":
        return picture([columns], None, base)
    return layouts.render_valid(columns, format, base)


def draw(board: Drawable | Iterable[Drawable], puzzle: Puzzle | None = None) -> str:
    """Return SVG text, which a notebook shows as a picture.

    `board` is a board, with None for an empty row, or a puzzle, or up to 200 of those
    for a gallery. Attacks are marked, as are `puzzle`'s fixed and blocked squares.
    """
    if not isinstance(puzzle, Puzzle | None):
        raise TypeError(f"puzzle must be a Puzzle, not {type(puzzle).__name__}")
    if isinstance(board, Puzzle):
        return picture([board], puzzle, 0)
    items = _rows_of(board)
    is_gallery = any(isinstance(item, Puzzle | Collection) for item in items)
    return picture(items if is_gallery else [items], puzzle, 0)


def picture(boards: Sequence[Any], puzzle: Puzzle | None, base: int) -> str:
    """Check some boards and puzzles, and draw them."""
    from nqueens._notation import layouts, svg

    layouts.check_gallery(len(boards))
    diagrams = []
    for board in boards:
        rows = [] if isinstance(board, Puzzle) else _rows_of(board)
        n = board.n if isinstance(board, Puzzle) else len(rows)
        if n > MAX_PICTURE:
            raise ValueError(f"a picture may have up to {MAX_PICTURE:,} rows")
        if puzzle and puzzle.n != n:
            raise ValueError(f"the board's size is {n}, but the puzzle's is {puzzle.n}")
        columns = as_board([0 if column is None else column for column in rows])
        queens = [(row, c) for row, c in enumerate(columns) if rows[row] is not None]
        puzzles = [p for p in (board, puzzle) if isinstance(p, Puzzle)]
        fixed = [square for p in puzzles for square in p.queens]
        blocked = [square for p in puzzles for square in p.blocked]
        diagrams.append(svg.Diagram(n, queens, fixed, blocked))
    return svg.draw(diagrams, base)


def _rows_of(board: Iterable[Any]) -> list[Any]:
    check_board_type(board)
    return list(islice(board, MAX_PICTURE + 1))
