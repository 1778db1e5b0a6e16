# cython: language_level=3, wraparound=False, cdivision=True, auto_pickle=False
# cython: freethreading_compatible=True, autotestdict=False
"""Simple jobs that would be too slow in Python."""

include "bulk/puzzle.pxi"  # sorts a small puzzle's squares, and makes its bitmasks
include "bulk/check.pxi"  # checks whether boards are solutions, in bulk
include "bulk/text.pxi"  # writes boards as text, in bulk
