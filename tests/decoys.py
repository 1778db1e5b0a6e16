"""Puzzles that are built to mislead `approximate`, and whose counts are known.

Take every seventh row and every seventh column of the 63 x 63 board, to get a "lattice"
of 9 x 9 squares. Pair the rows that leave a remainder r with the columns that leave
2r, or else 3r. Either way no two of the seven lattices share a line or a diagonal, so
each is a small puzzle of its own, and their counts multiply.

A puzzle here opens squares on both pairings. Its "switch" is the rows of remainder 3
and 4, which have one square on each pairing. Those squares share diagonals in one long
cycle, so all 18 rows must choose the same pairing, and the columns that they take make
the other rows follow. So the count is the sum of two products, one for each branch.
"""

from collections import Counter
from functools import cache
from itertools import product
from math import prod
from pathlib import Path

from nqueens import Puzzle, solutions

STRIDE, SIDE = 7, 9
N = STRIDE * SIDE


@cache
def _boards():
    return [frozenset(enumerate(board)) for board in solutions(SIDE)]


def _count(squares):
    return sum(board <= squares for board in _boards())


@cache
def _lattice(kind):
    """Return the open squares of one kind of lattice."""
    squares = set(product(range(SIDE), repeat=2))
    if kind == "single":  # It has one solution, and no other open square.
        return _boards()[0]
    if kind == "full":
        return squares
    if kind == "lean":  # It has few open squares, but several solutions.
        squares = _boards()[0]
        while len(squares) < 36:
            wider = [squares | board for board in _boards() if not board <= squares]
            squares = max(wider, key=lambda each: _count(each) / len(each) ** 4)
        return squares
    # A decoy has many open squares, but only one solution.
    while others := [board for board in _boards()[1:] if board <= squares]:
        uses = Counter(square for board in others for square in board - _boards()[0])
        squares.remove(max(sorted(uses), key=uses.get))
    return squares


def _is_one_cycle(board):
    columns, seen = dict(board), [0]
    while (row := columns[seen[-1]]) != 0:
        seen.append(row)
    return len(seen) == SIDE


def _two_branches(first, second):
    """Return a puzzle and its count, given four kinds of lattice for each branch."""
    cycle = next(filter(_is_one_cycle, _boards()))
    transposed = {
        (column, row) for row, column in cycle
    }  # on the same rising diagonals
    open_squares, count = set(), 0
    for slope, kinds, third in (2, first, cycle), (3, second, transposed):
        # The two pairings have the lattice of remainder 0 in common.
        lattices = [_lattice("full"), *map(_lattice, kinds.split())]
        lattices[3:3] = third, cycle
        count += prod(map(_count, lattices))
        for r, lattice in enumerate(lattices):
            c = slope * r % STRIDE
            open_squares |= {(STRIDE * i + r, STRIDE * j + c) for i, j in lattice}
    return Puzzle(N, blocked=set(product(range(N), repeat=2)) - open_squares), count


@cache
def misleading_puzzles():
    """Return each puzzle and its count, named by where most of its solutions lie."""
    text = (Path(__file__).parent / "data" / "misleading_puzzle.txt").read_text()
    return {
        "below a first queen that looks poor": (Puzzle.parse(text), 11_010_048),
        "below boards with few open squares": _two_branches(
            "single lean lean lean", "decoy decoy full single"
        ),
        "below a few boards among many dead ones": _two_branches(
            "single lean single full", "decoy decoy decoy decoy"
        ),
    }
