"""Count, list and solve N-Queens boards.

A solution puts n queens on an n x n board so that no two attack each other. A board is
a tuple that gives the column of each row's queen, and a square is a (row, column) pair.
Rows and columns count from 0.

>>> import nqueens
>>> nqueens.count(8)
92
>>> next(nqueens.solutions(8))
(0, 4, 7, 5, 2, 6, 1, 3)

To count solutions: count, approximate
To find solutions:  solutions, solution_array, sample, solve
To check a board:   valid, conflict, conflicts
To show a board:    render, draw
To watch a search:  steps, animate

To fix some queens or to block some squares, pass a `Puzzle` in place of n.
"""

from nqueens._api.animate import animate
from nqueens._api.approximate import Approximation, approximate
from nqueens._api.arrays import solution_array
from nqueens._api.conflict import conflict, conflicts
from nqueens._api.count import count
from nqueens._api.merge import merge
from nqueens._api.render import draw, render
from nqueens._api.sample import sample
from nqueens._api.solutions import solutions
from nqueens._api.solve import solve
from nqueens._api.steps import steps
from nqueens._api.valid import valid
from nqueens._backends import backends
from nqueens._base.arguments import BackendName, Form, Format, Method, Symmetry
from nqueens._base.errors import IncompleteError
from nqueens._base.squares import Board, Square
from nqueens._puzzle import Puzzle

__version__ = "0.6.0"

__all__ = [
    "Approximation",
    "BackendName",
    "Board",
    "Form",
    "Format",
    "IncompleteError",
    "Method",
    "Puzzle",
    "Square",
    "Symmetry",
    "animate",
    "approximate",
    "backends",
    "conflict",
    "conflicts",
    "count",
    "draw",
    "merge",
    "render",
    "sample",
    "solution_array",
    "solutions",
    "solve",
    "steps",
    "valid",
]
