"""Right answers that owe nothing to the package: published counts, and brute force.

The counts are those of the OEIS: A000170 (all), A002562 (classes), A032522 (fixed
by a half turn) and A033148 (fixed by a quarter turn). docs/long-counts.md gives the
sources of the last two totals.
"""

from functools import cache
from itertools import combinations, permutations

# fmt: off
TOTALS = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184,
    14772512, 95815104, 666090624, 4968057848, 39029188884, 314666222712,
    2691008701644, 24233937684440, 227514171973736, 2207893435808352,
    22317699616364044, 234907967154122528, 2564269152506723832, 28898919943828158328,
]
CLASSES = [
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955,
    11977939,
]
HALF_TURN = [
    1, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184,
    144620, 375664, 1250692, 3581240, 11675080, 34132592,
]
QUARTER_TURN = [
    1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328,
    3264, 0, 0, 32896, 43776, 0, 0, 406784, 667904, 0, 0, 5845504, 8650752,
]
# fmt: on


def attacks(first, second):
    rows, columns = abs(first[0] - second[0]), abs(first[1] - second[1])
    return rows == 0 or columns == 0 or rows == columns


def is_solution(board):
    n = len(board)
    return (
        set(board) == set(range(n))
        and len({row + column for row, column in enumerate(board)}) == n
        and len({row - column for row, column in enumerate(board)}) == n
    )


@cache
def all_solutions(n):
    """Try every permutation, in lexicographic order."""
    return [board for board in permutations(range(n)) if is_solution(board)]


def fits(board, puzzle):
    squares = set(enumerate(board))
    return squares >= set(puzzle.queens) and not squares & set(puzzle.blocked)


def images(board):
    n = len(board)
    for _ in range(4):
        board = tuple(n - 1 - board.index(row) for row in range(n))
        yield from (board, board[::-1])


def lines_of(even_set, odd_set, n):
    return [i for i in range(n) if (odd_set if i % 2 else even_set) >> i // 2 & 1]


def colour_count(rows, columns, colour):
    """Count one colour's placements on these lines, a queen at a time."""
    middle = (min(rows, default=0) + max(rows, default=0)) / 2
    rows = sorted(rows, key=lambda row: abs(row - middle))  # they prune the most

    def extend(index, free, rising, falling):
        if index == len(rows):
            return 1
        row, total = rows[index], 0
        attacked = rising >> row | falling >> 32 - row
        untried = free & ~attacked & 0x55555555 << (row + colour) % 2
        while untried:
            bit = untried & -untried
            untried ^= bit
            total += extend(
                index + 1, free ^ bit, rising | bit << row, falling | bit << 32 - row
            )
        return total

    return extend(0, sum(1 << column for column in columns), 0, 0)


def term(n, a, b, c, d):
    """Count the solutions whose black queens use the four sets."""
    rows, columns = lines_of(a, b, n), lines_of(c, d, n)
    others = [[i for i in range(n) if i not in lines] for lines in (rows, columns)]
    white = colour_count(*others, 1)
    return white and white * colour_count(rows, columns, 0)


def any_attack(squares):
    return any(attacks(*pair) for pair in combinations(squares, 2))


def black_sets(board):
    """Return the even rows, odd rows, even columns and odd columns that black takes."""
    sets = [0, 0, 0, 0]
    for row, column in enumerate(board):
        if (row + column) % 2 == 0:
            sets[row % 2] |= 1 << row // 2
            sets[2 + row % 2] |= 1 << column // 2
    return sets
