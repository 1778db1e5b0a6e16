# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: freethreading_compatible=True, auto_pickle=False, autotestdict=False
"""The compiled backend. `nqueens._pure` is its Python twin, and the easier read.

The files are included, not cimported, so that they make one extension module
and the C compiler can inline across them. An object here belongs to one thread,
apart from `Counter.stop`, and the module has no mutable state.
"""

cimport cython

include "_native/kernel.pxi"  # the C primitives, and which of them can run
include "_native/support.pxi"  # the stop flag, wide sums and bit tricks
include "_native/memory.pxi"  # typed arrays that grow
include "_native/search/backtrack.pxi"  # the row-by-row bitmask backtracker
include "_native/search/walk.pxi"  # the boards themselves, in orbit
include "_native/search/symmetric.pxi"  # boards that a turn leaves unchanged
include "_native/search/tightest.pxi"  # the tightest-line search, for puzzles
include "_native/search/survey.pxi"  # how long a puzzle would take
include "_native/search/gaps.pxi"  # the same, for a few free lines of a large board
include "_native/search/repair.pxi"  # random repair, for many free lines
include "_native/puzzle.pxi"  # making a small puzzle
include "_native/check.pxi"  # checking boards, in bulk
include "_native/text.pxi"  # boards to text, in bulk
# The colour split, from the bottom up.
include "_native/split/component.pxi"  # what its components share
include "_native/split/quarters.pxi"  # lists of the placements on one quarter
include "_native/split/terms.pxi"  # a box, checked and copied
include "_native/split/side.pxi"  # the groups on one quarter, held or passing
include "_native/split/tile.pxi"  # the column sets that are held at once
include "_native/split/band.pxi"  # the row sets that pass at once
include "_native/split/tree.pxi"  # pinning
include "_native/split/dictionary.pxi"  # the tally join's probes
include "_native/split/trim.pxi"  # skipping the probes whose terms have weight 0
include "_native/split/tally.pxi"  # the join that counts survivors in bulk
include "_native/split/table.pxi"  # the minor colour's weighted counts
include "_native/split/sieve.pxi"  # the join that finds survivors one by one
include "_native/split/choice.pxi"  # which join a box gets
include "_native/split/loops.pxi"  # the loops over tiles and bands


@cython.final
cdef class Counter:
    """One thread's counting machinery. `nqueens._backends` documents its methods."""

    cdef str kernel  # its name
    cdef dict settings  # those that differ from the defaults
    cdef Flag flag
    cdef Memory memory  # the split's
    cdef Split split  # made on first use: small counts never need it

    def __init__(self, str kernel, bint checking=False, **settings):
        find_kernel(kernel)
        for name in settings:
            if name not in DEFAULT_SETTINGS:
                raise TypeError(f"there is no setting {name!r}")
        self.kernel = kernel
        self.settings = (CHECKING_SETTINGS if checking else {}) | settings
        self.flag, self.memory = Flag(), Memory()

    def stop(self):
        self.flag.stop()

    def check(self):
        self.flag.check()

    def memory_bytes(self):
        return self.memory.size

    def events(self):
        """Count the rare paths that the split has taken. Only the tests ask."""
        return self.get_split().seen

    def count_box(self, box):
        return self.get_split().count(box) if box.terms() else 0

    def rehearse(self, box):
        return self.get_split().rehearse(box)

    cdef Split get_split(self):
        if self.split is None:
            settings = DEFAULT_SETTINGS | self.settings
            self.split = Split(self.kernel, settings, self.flag, self.memory)
        return self.split

    def count_by_rows(self, open_squares):
        return count_by_rows(open_squares, self.flag)

    def count_by_search(self, open_squares):
        search = LineSearch(self.kernel, open_squares, 0)
        return search.count(self.flag)

    def count_symmetric(self, open_squares, int orbit):
        return count_symmetric(open_squares, orbit, self.flag)
