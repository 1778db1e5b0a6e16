"""Puzzles whose open squares form a shape, and an exhaustive search to judge them."""

from random import Random

from nqueens import Puzzle


def masks_of(n, is_open):
    return [sum(1 << c for c in range(n) if is_open(r, c)) for r in range(n)]


def puzzle_of(masks):
    n = len(masks)
    return Puzzle(n, blocked=[[not m >> c & 1 for c in range(n)] for m in masks])


def band(n, width):
    """The queens need n falling diagonals, and this leaves 2 * width + 1 open."""
    return masks_of(n, lambda r, c: abs(r - c) <= width)


def no_saltire(n):
    """This has solutions, but the tightest-line search is very slow to find one."""
    return masks_of(n, lambda r, c: min(abs(r - c), abs(r + c - n + 1)) > n / 10)


def chequered(n, side):
    return masks_of(n, lambda r, c: (r // side + c // side) % 2 == 0)


def borderline(n, seed):
    """Return a thinned shape, which is about as likely to have a solution as not."""
    random, middle = Random(seed), (n - 1) / 2
    reach = random.uniform(0.45, 0.75) * n
    is_inside = random.choice(
        [
            lambda r, c: abs(r - c) <= reach,
            lambda r, c: abs(r - middle) + abs(c - middle) <= reach + n / 8,
            lambda r, c: r + c >= n - reach - 1,
            lambda r, c: max(abs(r - middle), abs(c - middle)) > reach / 3,
        ]
    )
    density = random.uniform(5.5, 8.5) / n
    return masks_of(n, lambda r, c: is_inside(r, c) and random.random() < density)


def every_solution(masks):
    """Yield the solutions in no order, by a search that owes nothing to the package."""

    def extend(rows, queens):
        if not rows:
            yield tuple(column for _, column in sorted(queens))
            return
        row = min(rows, key=lambda r: len(rows[r]))
        for column in rows[row]:
            rest = {
                r: [c for c in columns if abs(c - column) not in (0, abs(r - row))]
                for r, columns in rows.items()
                if r != row
            }
            if len(set().union(*rest.values())) == len(rest):
                yield from extend(rest, [*queens, (row, column)])

    n = len(masks)
    return extend({r: [c for c in range(n) if masks[r] >> c & 1] for r in range(n)}, [])


def solves(board, masks):
    return len(board) == len(masks) and all(
        mask >> column & 1 for mask, column in zip(masks, board, strict=True)
    )
