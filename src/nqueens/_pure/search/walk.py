"""Lists the solutions on some open squares, in lexicographic order.

This is the search in `backtrack.py`, with a stack of its own in place of the recursion.
A recursive generator would have to pass every result up through each row above it.
"""

from collections.abc import Iterator, Sequence

from nqueens._pure.support import Walk


class RowWalk(Walk):
    """Lists the solutions on some open squares in order, a batch at a time.

    If `unique` is true, it leaves out any solution that has a rotation or a reflection
    that sorts before it, whether or not that image is on open squares.
    """

    def __init__(self, kernel: str, open_squares: Sequence[int], unique: bool) -> None:
        super().__init__(_walk_rows(open_squares, unique))


def _walk_rows(open_squares: Sequence[int], unique: bool) -> Iterator[bytes]:
    """Yield each wanted solution, and empty bytes at every other leaf of the search."""
    n = len(open_squares)
    masks = [*open_squares, 0]  # A closed row below the last one ends each descent.
    board = bytearray(n)
    top_row = masks[0]
    if unique:
        # A board whose top queen is past the middle sorts after its mirror image.
        top_row &= (1 << ((n + 1) // 2)) - 1
    # Each item is (row, columns, left, right, untried), for a row that has squares left
    # to try. They are plain tuples because this is a hot loop.
    stack = [(0, 0, 0, 0, top_row)]
    while stack:
        row, columns, left, right, untried = stack.pop()
        while untried:
            queen = untried & -untried
            board[row] = queen.bit_length() - 1
            if untried != queen:
                stack.append((row, columns, left, right, untried ^ queen))
            row, columns = row + 1, columns | queen
            left, right = (left | queen) << 1, (right | queen) >> 1
            untried = masks[row] & ~(columns | left | right)
        wanted = row == n and (not unique or _is_least_of_class(list(board)))
        yield bytes(board) if wanted else b""


def _is_least_of_class(board: list[int]) -> bool:
    """Say whether no rotation or reflection of a solution sorts before it."""
    n = len(board)
    transposed = sorted(range(n), key=board.__getitem__)
    # These four images, and the mirror image of each, are all eight.
    return all(
        board <= image and board <= [n - 1 - column for column in image]
        for image in (board, board[::-1], transposed, transposed[::-1])
    )
