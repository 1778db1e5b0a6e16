"""The solutions on some open squares, in lexicographic order."""

from collections.abc import Iterator, Sequence

from nqueens._pure.support import Walk


class RowWalk(Walk):
    """The solutions on some open squares in lexicographic order, a batch at a time."""

    def __init__(self, open_squares: Sequence[int], unique: bool) -> None:
        super().__init__(_walk_rows(open_squares, unique))


def _walk_rows(open_squares: Sequence[int], unique: bool) -> Iterator[bytes]:
    n = len(open_squares)
    masks = [*open_squares, 0]
    board = bytearray(n)
    # The least board of a class starts in the left half.
    stack = [(0, 0, 0, 0, masks[0] & (1 << (n + 1) // 2) - 1 if unique else masks[0])]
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
    n = len(board)
    transposed = sorted(range(n), key=board.__getitem__)
    return all(
        board <= image and board <= [n - 1 - column for column in image]
        for image in (board, board[::-1], transposed, transposed[::-1])
    )
