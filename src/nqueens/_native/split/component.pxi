# What all the components of one thread's colour split have in common.
# Uses: kernel, support, memory.

cimport cython
from libc.stdint cimport uint64_t

cdef enum Join:
    CHEAPER_JOIN = 0
    TALLY = 1
    SIEVE = 2
    DEARER_JOIN = 3


cdef enum Rows:
    CHEAPER_ROWS = 0
    EVEN_ROWS = 1
    ODD_ROWS = 2


cdef struct Settings:
    # None of these changes a subtotal. Tests set them to make a small board take the
    # paths of a large one.
    Join join  # for the major colour
    Rows held_rows
    int spill_at  # a tally is emptied when it reaches this power of two, up to 128
    int entry_bits  # a spill leaves no more in a table entry, up to 14
    int node_probes  # the fewest that pay for a node of the tally join's tree
    int page_entries  # the most in a dictionary, from 128 to NQ_DICTIONARY_ENTRIES
    int tile_sets  # the most column sets in a tile, from 2 to MAX_TILE
    size_t tile_placements  # the most that are held for one colour
    size_t cache_placements  # past so many (32 MB), the cache of lists is emptied
    size_t sieve_probes  # taken down the tree at once, and then one more group
    uint64_t sum_from  # where a total starts. It is taken off again at the end.
    double trim_below  # bands are trimmed if a smaller share of the terms has weight
    double reflect_below  # the share of the work that partners must come under


cdef dict DEFAULT_SETTINGS = {
    "join": CHEAPER_JOIN,
    "held_rows": CHEAPER_ROWS,
    "spill_at": 128,
    "entry_bits": 14,
    "node_probes": 1000,
    "page_entries": NQ_DICTIONARY_ENTRIES,
    "tile_sets": 256,
    "tile_placements": 2**24,
    "cache_placements": 2**21,
    "sieve_probes": 2**21,
    "sum_from": 0,
    "trim_below": 0.95,
    "reflect_below": 0.92,
}
# As unlike an ordinary count as they can be.
cdef dict CHECKING_SETTINGS = {"join": DEARER_JOIN, "trim_below": 0, "reflect_below": 0}


cdef struct Events:
    # How often each rare path has run, so that a test can see that its detour did.
    size_t odd_rows_held  # boxes
    size_t extra_tiles  # after a box's first
    size_t shrunken_tiles
    size_t partners  # of column sets
    size_t row_partners
    size_t trimmed_boxes  # whose bands left out column sets of weight 0
    size_t trimmed_sweeps  # bands that left out some held probes too
    size_t pins
    size_t extra_pages  # after a node's first
    size_t spills
    size_t carries
    size_t sieve_hits
    size_t extra_sievings  # of one row set
    size_t emptied_caches
    size_t wide_totals  # past 64 bits


@cython.internal
cdef class Component:
    """A component of one thread's machinery."""

    cdef const nq_kernel *kernel
    cdef Settings settings
    cdef Events *events  # the whole's
    cdef Flag flag  # checked at least every tenth of a second
    cdef Memory memory  # owns the arrays of all the components

    def __init__(self, Component whole):
        self.kernel, self.settings = whole.kernel, whole.settings
        self.flag, self.memory = whole.flag, whole.memory
        self.events = whole.events
