# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: freethreading_compatible=True, auto_pickle=False, autotestdict=False
"""The compiled core: all the Cython in this package, as one extension module.

If you came for the Cython backtracker, open `_native/search/backtrack.pxi`. It shows
the textbook recursion, and then a faster version of it, and it can be read alone.

The rest of this file is a guide to the core. The code is in three folders:

- `_native/search/` has the searches, which place one queen at a time. They list
  solutions, solve puzzles, and make the counts that do not suit the colour split.
- `_native/split/` has the colour split, which is what makes large counts fast. It
  counts the ways to put queens on each colour of square separately, and multiplies
  them. Read docs/algorithm.md first, and then start at `_native/split/loops.pxi`.
- `_native/kernels/` has the innermost loops, in C. They are compiled once for each
  instruction set, such as AVX2 or NEON, and each such build is called a kernel.
  Start at `_native/kernels/kernel.h`, which also draws the bit layouts.

The rest of the package reaches this module through `nqueens._backends`, which documents
its interface. `nqueens._pure`, the pure-Python backend, has the same interface. Its
files have the same names as the ones here, and are often the easier place to start.

These conventions hold throughout the core:

- A board comes in as `open_squares`, which has a bitmask for each row. Bit c is set if
  a queen may stand in column c. Boards go out as bytes, with one column for each row.
- The files are included rather than cimported, so that the C compiler sees them as one
  file and can inline across them. They therefore share one namespace, and the "Uses:"
  line at the head of each says which of the others it depends on.
- Long loops release the GIL, so that threads can count in parallel. A function marked
  `noexcept nogil` cannot fail. One marked `except -1 nogil` can raise an exception: it
  takes the GIL just to do so, and returns -1 to tell its caller.
- Indexing is not checked, and integer division works as in C: the directives at the top
  of this file ask for that. So sizes are checked once, where they arrive from Python.
- Each object is used by one thread at a time, except that any thread may call
  `Counter.stop`. No global variable changes after import, so there are no locks.
"""

cimport cython

# The foundations, which the other files share.
include "_native/kernel.pxi"  # declares the C code, and finds the kernels that can run
include "_native/support.pxi"  # the stop flag, 128-bit sums and bit operations
include "_native/memory.pxi"  # typed arrays that can grow without the GIL

# The searches, which place one queen at a time.
include "_native/search/backtrack.pxi"  # the row-by-row bitmask backtracker
include "_native/search/walk.pxi"  # lists the solutions in lexicographic order
include "_native/search/symmetric.pxi"  # counts those that a rotation leaves unchanged
include "_native/search/tightest.pxi"  # fills the line with the fewest choices first
include "_native/search/survey.pxi"  # estimates how long a puzzle would take to count
include "_native/search/gaps.pxi"  # fills the few empty lines of a large board
include "_native/search/repair.pxi"  # fills many empty lines, by random moves

# Simple jobs that would be too slow in Python.
include "_native/puzzle.pxi"  # sorts a small puzzle's squares, and makes its bitmasks
include "_native/check.pxi"  # checks whether boards are solutions, in bulk
include "_native/text.pxi"  # writes boards as text, in bulk

# The colour split, from its smallest parts up to its main loops.
#
# Each colour of square is made of two "quarters" of the board, and a "placement" is
# some queens on one quarter. A "join" counts the pairs of placements, one from each of
# a colour's quarters, that share no diagonal. One side of a join is sorted and "held"
# in memory, while the other side "passes" it. A "box" is the work of one call: lists of
# ways to share the rows and columns between the colours. Each way is called a "term".
include "_native/split/component.pxi"  # the settings and state that all parts share
include "_native/split/quarters.pxi"  # lists the placements on one quarter
include "_native/split/terms.pxi"  # checks a box, and copies it into C arrays
include "_native/split/side.pxi"  # describes one side of a join
include "_native/split/tile.pxi"  # the sets of columns that are held at one time
include "_native/split/band.pxi"  # the sets of rows that pass at one time
include "_native/split/tree.pxi"  # sorts held placements by the diagonals they use
include "_native/split/dictionary.pxi"  # encodes held placements for tally.pxi
include "_native/split/trim.pxi"  # skips held placements whose terms have weight 0
include "_native/split/tally.pxi"  # the join that counts the pairs in bulk
include "_native/split/table.pxi"  # stores one colour's counts, for the other to use
include "_native/split/sieve.pxi"  # the join that finds the pairs one by one
include "_native/split/choice.pxi"  # chooses which of those two joins a box gets
include "_native/split/loops.pxi"  # the main loops, over the tiles and the bands


@cython.final
cdef class Counter:
    """Everything that one thread needs in order to count, by any method.

    It keeps its memory from one call to the next. `nqueens._backends.Counter` documents
    the methods.

    Parameters
    ----------
    kernel
        The name of the kernel to use, which must be in `KERNELS`.
    checking
        Whether to count as differently as possible from usual, so that a recount
        checks the first count. It uses the other join, and takes fewer shortcuts.
    **settings
        Replacements for the split's `DEFAULT_SETTINGS`. The tests use them to force
        rare paths.
    """

    cdef str kernel  # the name of the kernel
    cdef dict settings  # the split's settings that override the defaults
    cdef Flag flag  # lets another thread stop the count
    cdef Memory memory  # owns the split's arrays
    cdef Split split  # made on first use, because small counts never need it

    def __init__(self, str kernel, bint checking=False, **settings):
        find_kernel(kernel)  # Raise now if the kernel cannot run on this CPU.
        for name in settings:
            if name not in DEFAULT_SETTINGS:
                raise TypeError(f"there is no setting {name!r}")
        self.kernel = kernel
        self.settings = (CHECKING_SETTINGS if checking else {}) | settings
        self.flag, self.memory = Flag(), Memory()

    def stop(self):
        self.flag.stop()

    def watch(self, watcher):
        self.flag.watcher = watcher

    def check(self):
        self.flag.check()

    def memory_bytes(self):
        return self.memory.size

    def events(self):
        """Return how often the split has taken each rare path, for the tests."""
        return self.get_split().seen

    def count_box(self, box):
        return self.get_split().count(box) if box.terms() else 0

    def rehearse(self, box):
        return self.get_split().rehearse(box)

    cdef Split get_split(self):
        """Return the colour split's machinery, making it if this is its first use."""
        if self.split is None:
            settings = DEFAULT_SETTINGS | self.settings
            self.split = Split(self.kernel, settings, self.flag, self.memory)
        return self.split

    def count_by_rows(self, open_squares):
        return count_by_rows(open_squares, self.flag)

    def count_by_search(self, open_squares):
        search = LineSearch(self.kernel, open_squares, 0)  # Any seed would do.
        return search.count(self.flag)

    def count_symmetric(self, open_squares, int orbit):
        return count_symmetric(open_squares, orbit, self.flag)
