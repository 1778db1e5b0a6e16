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

    Args:
        board: The column of each row's queen, counting from 0, or a `Puzzle`. The
            board need not be a solution.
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
            not take a puzzle. Only "svg" can show a queen on a blocked square.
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
    columns = as_board(board)
    layouts.check_size(len(columns), format)
    if format == "svg":
        return picture([columns], None, base)
    return layouts.render_valid(columns, format, base)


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
    if not isinstance(puzzle, Puzzle | None):
        raise TypeError(f"puzzle must be a Puzzle, not {type(puzzle).__name__}")
    if isinstance(board, Puzzle):
        return picture([board], puzzle, 0)
    items = _rows_of(board)
    is_gallery = any(isinstance(item, Puzzle | Collection) for item in items)
    return picture(items if is_gallery else [items], puzzle, 0)


def picture(boards: Sequence[Any], puzzle: Puzzle | None, base: int) -> str:
    """Check some boards or puzzles, and draw them with edges numbered from `base`."""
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
    """List the items, but stop one past the size limit, in case they never end."""
    check_board_type(board)
    return list(islice(board, MAX_PICTURE + 1))
