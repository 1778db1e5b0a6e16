"""Puzzles for comparing a kernel's backtracker with the pure-Python one.

This file needs only the package, so that `.ci/smoke.py` can use it under an emulator.
"""

from random import Random

import nqueens
from nqueens._backends import choose

SIZES = 1, 4, 15, 16, 17, 31, 32, 33, 64
OPEN_ROWS = 11


def planted(n, seed):
    """Return open squares with a solution among them, and some rows wholly open."""
    random, every = Random(seed), 2**n - 1
    board = nqueens.solve(n, seed=seed)
    # The open rows are near the bottom, where the queens above leave few choices.
    rows = range(max(n - OPEN_ROWS - 2, 0), n)
    open_rows = random.sample(rows, min(OPEN_ROWS, n))
    return [every if row in open_rows else 1 << board[row] for row in range(n)]


def listed(name, squares, unique=False):
    backend = choose(name)
    return b"".join(backend.batches(backend.module.RowWalk(name, squares, unique)))
