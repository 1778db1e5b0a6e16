# cython: language_level=3, wraparound=False, cdivision=True, auto_pickle=False
# cython: freethreading_compatible=True, autotestdict=False
"""The searches other than the backtracker, most of which are for puzzles.

They are parts of one module so that they can inline each other's steps.
"""

include "search/turned.pxi"  # counts the solutions that a rotation leaves unchanged
include "search/symmetric.pxi"  # does that one at a time, for checkpoints
include "search/tightest.pxi"  # fills the line with the fewest choices first
include "search/survey.pxi"  # estimates that search's work, and its result
include "search/survey_rows.pxi"  # estimates the backtracker's work
include "search/repair.pxi"  # fills many empty lines, by random moves
include "search/open_list.pxi"  # lists the open squares of a puzzle of any size
include "search/prices.pxi"  # weighs those squares, and proves that some are useless
include "search/priced.pxi"  # decides a puzzle with those weights and proofs
