"""The same, for a user who has NumPy."""

from typing import assert_type

import numpy as np

import nqueens

Verdicts = np.ndarray[tuple[int], np.dtype[np.bool_]]
boards = nqueens.solution_array(8)
assert_type(boards, np.ndarray[tuple[int, int], np.dtype[np.int8]])
assert_type(nqueens.valid(boards), Verdicts)
assert_type(nqueens.valid([(0,), (1,)]), Verdicts)
assert_type(nqueens.valid([None, "no", [0]], 1), Verdicts)
assert_type(nqueens.valid(np.zeros(4, int)), bool)
