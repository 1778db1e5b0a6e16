"""Count, list and solve N-Queens boards.

>>> import nqueens
>>> nqueens.count(8)
92
>>> next(nqueens.solutions(8))
(0, 4, 7, 5, 2, 6, 1, 3)
"""

from nqueens._backends import backends
from nqueens._conflict import conflict
from nqueens._count import count, merge
from nqueens._errors import IncompleteError
from nqueens._puzzle import Puzzle
from nqueens._render import render
from nqueens._solve import solutions, solve

__version__ = "0.1.0"

__all__ = [
    "IncompleteError",
    "Puzzle",
    "backends",
    "conflict",
    "count",
    "merge",
    "render",
    "solutions",
    "solve",
]
