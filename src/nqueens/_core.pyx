# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: freethreading_compatible=True, auto_pickle=False, autotestdict=False
"""The compiled backend. `nqueens._pure` is its Python twin, and the easier read.

The parts are included, not cimported, so that they make one extension module
and the C compiler can inline across them. An object here belongs to one thread,
apart from `Counter.stop`, and the module has no mutable state.
"""

cimport cython
from libc.stdint cimport uint8_t

include "_native/kernel.pxi"  # the C primitives, and which of them can run
include "_native/support.pxi"  # buffers, the stop flag and wide sums
include "_native/backtrack.pxi"  # the row-by-row bitmask backtracker
include "_native/walk.pxi"  # the boards themselves, in order
include "_native/symmetric.pxi"  # boards that a turn leaves unchanged
include "_native/quarters.pxi"  # lists of the placements on one quarter
include "_native/join.pxi"  # the bitset join of two quarters
include "_native/split.pxi"  # the colour split, on one box
include "_native/search.pxi"  # the tightest-line search, for puzzles
include "_native/text.pxi"  # boards to text, in bulk


@cython.final
cdef class Counter:
    """One thread's counting machinery. It keeps its lists between calls."""

    cdef const nq_kernel *kernel
    cdef Flag flag
    cdef Split split
    cdef uint8_t alarm

    def __init__(self, str kernel, int spill_at=128):
        # Tests lower `spill_at`, to force the widening on a small board.
        if spill_at not in (1, 2, 4, 8, 16, 32, 64, 128):
            raise ValueError("spill_at must be a power of two, up to 128")
        self.kernel = find_kernel(kernel)
        self.flag = Flag()
        self.alarm = 256 - spill_at

    def stop(self):
        """Make the call in progress, and all later ones, raise InterruptedError."""
        nq_raise_flag(&self.flag.stopped)

    def memory_bytes(self):
        """Return the size of the buffers that this counter holds."""
        return 0 if self.split is None else self.split.memory_bytes()

    def count_box(self, box):
        """Return the weighted count of the solutions in a box, by the colour split."""
        if self.split is None:
            self.split = Split(self.flag)
            self.split.use(self.kernel, self.alarm)
        return self.split.count(box)

    def rehearse(self, box):
        """Count the box's first few terms, and yield their share of it."""
        first = box.sliced(slice(1), slice(64), slice(64))
        self.count_box(first)
        yield first.terms() / box.terms()

    def count_by_rows(self, open_squares):
        """Count the solutions on the open squares, row by row."""
        return count_by_rows(open_squares, self.flag)

    def count_by_search(self, open_squares):
        """Count the solutions on the open squares, tightest line first."""
        search = LineSearch(self.kernel.name.decode("ascii"), open_squares, 0)
        return search.count(self.flag)

    def count_symmetric(self, int n, int order, int first_column):
        """Count the solutions that 1/order of a turn fixes, given the first queen."""
        return count_symmetric(n, order, first_column, self.flag)
