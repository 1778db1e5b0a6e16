# What the parts of the colour split share: their settings, and their event counters.
#
# Each thread has one `Split` object (loops.pxi), which is built from several smaller
# objects, one for each job: listing placements, sorting them, joining them and so on.
# All of these are subclasses of `Component`. docs/internals.md follows one count
# through them, and explains words such as tally, sieve, tile and band.

cimport cython
from libc.stdint cimport uint64_t

from nqueens._native.kernel cimport NQ_DICTIONARY_ENTRIES, nq_kernel
from nqueens._native.support cimport Flag, Memory

cdef enum Join:
    # Which of the two ways to join is used for the colour that has more queens.
    CHEAPER_JOIN = 0  # whichever is expected to be faster, box by box
    TALLY = 1
    SIEVE = 2
    DEARER_JOIN = 3  # whichever is expected to be slower, to verify a count


cdef enum Rows:
    # Which rows have their placements held in memory, while the others pass by.
    CHEAPER_ROWS = 0  # whichever are expected to be faster, box by box
    EVEN_ROWS = 1
    ODD_ROWS = 2


cdef struct Settings:
    # No setting changes a count. The tests change them so that a small board takes
    # paths that only a large one would need.
    Join join
    Rows held_rows
    # A tally is emptied once it reaches this value, a power of two up to 128.
    int spill_at
    # When an emptied tally is added to a table entry, the entry keeps this many bits,
    # at most 14. The rest is carried to a second table.
    int entry_bits
    # The fewest placements for which the tally join makes a node in its tree.
    int node_probes
    # The most entries in one dictionary, from 128 to NQ_DICTIONARY_ENTRIES.
    int page_entries
    # The most column sets in a tile, from 2 to MAX_TILE.
    int tile_sets
    # The most placements that are held at once for one colour.
    size_t tile_placements
    # The cache of placements is emptied once it has more than this many.
    size_t cache_placements
    # The sieve takes its probes down the tree once it has collected this many.
    size_t sieve_probes
    # A box's total starts at this value, which is subtracted again at the end.
    uint64_t sum_from
    # A box is trimmed (trim.pxi) if the share of its terms with weight is below this.
    double trim_below
    # Partners (tile.pxi) are used if they cut the work to less than this share.
    double reflect_below


cdef dict DEFAULT_SETTINGS = {
    "join": CHEAPER_JOIN,
    "held_rows": CHEAPER_ROWS,
    "spill_at": 128,
    "entry_bits": 14,
    "node_probes": 1000,
    "page_entries": NQ_DICTIONARY_ENTRIES,
    "tile_sets": 256,
    "tile_placements": 2**24,
    "cache_placements": 2**21,  # which take 32 MB
    "sieve_probes": 2**21,
    "sum_from": 0,
    "trim_below": 0.95,
    "reflect_below": 0.92,
}
# `nqueens verify` uses these, to share as little as it can with an ordinary count.
cdef dict CHECKING_SETTINGS = {"join": DEARER_JOIN, "trim_below": 0, "reflect_below": 0}


cdef struct Events:
    # How often each rare path has run. A test reads these to see that it reached one.
    size_t odd_rows_held  # boxes in which the odd rows were held
    size_t extra_tiles  # tiles after the first of a box
    size_t shrunken_tiles  # tiles that had too many placements, and were made again
    size_t partners  # pairs of column sets that shared one join
    size_t row_partners  # pairs of row sets that shared one join
    size_t trimmed_boxes  # boxes whose bands left out column sets of weight 0
    size_t trimmed_sweeps  # bands that also left out some held placements
    size_t pins  # nodes of a tree, other than its root
    size_t extra_pages  # dictionaries after the first of a node
    size_t spills  # vectors of tallies that were emptied before they could overflow
    size_t carries  # table entries that carried into the second table
    size_t sieve_hits  # surviving pairs that the sieve found
    size_t extra_sievings  # trips down the tree after the first for one row set
    size_t emptied_caches  # times that the cache of placements was full
    size_t wide_totals  # boxes whose total needed more than 64 bits


@cython.internal
cdef class Component:
    """One part of a thread's `Split`. It copies these fields from its owner."""

    cdef const nq_kernel *kernel  # the vector code for this CPU
    cdef Settings settings
    cdef Events *events  # points to the counters in the `Split`
    cdef Flag flag  # Check it at least ten times a second, so that a count can stop.
    cdef Memory memory  # owns the arrays of all the components

    def __init__(self, Component owner):
        self.kernel, self.settings = owner.kernel, owner.settings
        self.flag, self.memory = owner.flag, owner.memory
        self.events = owner.events
