"""`render` and `draw`: boards and puzzles as text, and as pictures."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex

from nqueens._base.arguments import (
    Format,
    as_partial_board,
    check_board_type,
    in_range,
    one_of,
)
from nqueens._base.limits import MAX_PICTURE
from nqueens._base.squares import queens_of
from nqueens._puzzle import Puzzle

if TYPE_CHECKING:
    from nqueens._notation.svg import Diagram

Drawable = Iterable[SupportsIndex | None] | Puzzle


def render(board: Drawable, format: Format = "grid", *, base: int = 0) -> str:
    """Return a board or a puzzle as text, with no final newline.

    Args:
        board: The column of each row's queen, counting from 0, or a `Puzzle`. The
            board need not be a solution, and None marks a row with no queen.
        format: One of these, shown for the board (1, 3, 0, 2):
            "grid"     a line for each row, such as "- * - - "
            "dots"     a line for each row, such as ".Q.."
            "columns"  "1 3 0 2"
            "json"     "[1, 3, 0, 2]"
            "fen"      "1Q2/3Q/Q3/2Q1"
            "svg"      the picture that `draw` makes
        base: The number of the first column in "columns", "json" and "svg", 0 or 1.

    Raises:
        ValueError: A column is off the board, or the format cannot show the board.
            Only "columns" and "json" take more than 2,000 rows, and those two do
            not take a puzzle, nor "columns" an empty row.
            Only "svg" can show a queen on a blocked square.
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
        # Refuse a huge board now, before spending time on checking its columns.
        layouts.check_size(len(board), format)
    columns = as_partial_board(board)
    layouts.check_size(len(columns), format)
    if format == "svg":
        return picture([columns], None, base)
    return layouts.render_partial(columns, format, base)


def draw(board: Drawable | Iterable[Drawable], puzzle: Puzzle | None = None) -> str:
    """Return a picture as SVG text. A notebook shows the result as an image.

    Queens that attack each other are marked in red.

    Args:
        board: The column of each row's queen, with None for a row that has none, or
            a `Puzzle`. An iterable of up to 200 of these is drawn as a gallery.
        puzzle: A puzzle of the same size, whose fixed queens and blocked squares
            are marked on every board.

    Raises:
        ValueError: A column is off the board, a board has over 2,000 rows or is not
            the size of `puzzle`, or there are over 200 boards.
    """
    check_puzzle(puzzle)
    if isinstance(board, Puzzle):
        return picture([board], puzzle, 0)
    items = _rows_of(board)
    is_gallery = any(isinstance(item, Puzzle | Collection) for item in items)
    return picture(items if is_gallery else [items], puzzle, 0)


def picture(boards: Sequence[Any], puzzle: Puzzle | None, base: int) -> str:
    """Check some boards or puzzles, and draw them with edges numbered from `base`."""
    from nqueens._notation import layouts, svg

    layouts.check_gallery(len(boards))
    return svg.draw([as_diagram(board, puzzle) for board in boards], base)


def check_puzzle(puzzle: object) -> None:
    """Raise TypeError unless the argument is a puzzle or None."""
    if not isinstance(puzzle, Puzzle | None):
        raise TypeError(f"puzzle must be a Puzzle, not {type(puzzle).__name__}")


def as_diagram(board: Drawable, puzzle: Puzzle | None) -> "Diagram":
    """Check a board or a puzzle, and say what to draw of it and of `puzzle`."""
    from nqueens._notation.svg import Diagram

    rows = [] if isinstance(board, Puzzle) else _rows_of(board)
    n = board.n if isinstance(board, Puzzle) else len(rows)
    if n > MAX_PICTURE:
        raise ValueError(f"a picture may have up to {MAX_PICTURE:,} rows")
    if puzzle and puzzle.n != n:
        raise ValueError(f"the board's size is {n}, but the puzzle's is {puzzle.n}")
    puzzles = [p for p in (board, puzzle) if isinstance(p, Puzzle)]
    fixed = [square for p in puzzles for square in p.queens]
    blocked = [square for p in puzzles for square in p.blocked]
    return Diagram(n, list(queens_of(as_partial_board(rows))), fixed, blocked)


def _rows_of(board: Iterable[Any]) -> list[Any]:
    """List the items, but stop one past the size limit, in case they never end."""
    check_board_type(board)
    return list(islice(board, MAX_PICTURE + 1))
