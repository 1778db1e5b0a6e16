"""A quick proof that some puzzles have no solution.

Every solution gives each row a column of its own. If 20 rows have open squares in only
19 columns, that cannot be done, but a search would try for years before it found out.
Ignoring the diagonals, this is bipartite matching, which takes little time.
"""

from collections.abc import Sequence


def can_match(open_squares: Sequence[int]) -> bool:
    """Say whether each row can have an open square in a different column.

    `open_squares` is a bitmask of each row's open columns, for a square board.
    """
    owners = [0] * len(open_squares)  # owners[column] is the row that holds it.
    spare = (1 << len(open_squares)) - 1  # The columns that no row has yet.
    for row, squares in enumerate(open_squares):
        if choices := squares & spare:
            column = choices.bit_length() - 1
            owners[column] = row
        elif (last_spare := _make_room(row, open_squares, owners, spare)) is not None:
            column = last_spare
        else:
            return False
        spare ^= 1 << column
    return True


def _make_room(
    newcomer: int, open_squares: Sequence[int], owners: list[int], spare: int
) -> int | None:
    """Give a row one of the others' columns, by moving a chain of rows along.

    Each row in the chain takes the column of the next, and the last takes a spare one.
    Return that spare column, or None if there is no such chain.
    """
    # For each row that could be moved: the row that wants its column, and that column.
    displaced_by: dict[int, tuple[int, int]] = {}
    rows, seen = [newcomer], 0
    for row in rows:  # The list grows, so this is a breadth-first search.
        if choices := open_squares[row] & spare:
            last_column = choices.bit_length() - 1
            owners[last_column] = row
            while row != newcomer:
                row, column = displaced_by[row]
                owners[column] = row
            return last_column
        wanted = open_squares[row] & ~seen
        seen |= wanted
        while wanted:
            column = wanted.bit_length() - 1
            wanted ^= 1 << column
            displaced_by[owners[column]] = row, column
            rows.append(owners[column])
    return None
