# The tally join's probes, written so that each costs few loads.
#
# A probe must AND the bitsets of all its diagonals, and loads are what the sweep is
# short of. So each branch cuts its unpinned diagonals into a few runs, and has a
# dictionary with an entry for each subset of a run that some probe uses. A probe is
# then one entry for each run, however many queens it has.

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint16_t, uint64_t

cdef enum:
    RUN_BITS = 8  # of entropy. More would make the dictionary outgrow the cache.
    HASH_BITS = 12
    STREAMS = 4


cdef struct Page:
    # Some of a branch's probes, and how to make their dictionary. Most have just one.
    size_t start  # in Probes.words
    size_t stop
    size_t recipe  # where that starts, in Probes.recipes
    int entries  # that the recipe makes
    int runs


@cython.final
@cython.internal
cdef class Probes(Component):
    """A held side, ready to be swept. kernel.h gives the form of words and recipes."""

    cdef Branch *branches  # the tree's, but with pages from `start` to `stop`
    cdef Page *pages  # in the order of their branches
    cdef size_t page_count
    cdef uint16_t *words  # the probes
    cdef size_t word_count
    cdef uint16_t *recipes
    cdef size_t recipe_count  # in words, without those of the page being written
    # The dictionary of the page being written.
    cdef uint64_t subsets[NQ_DICTIONARY_ENTRIES]  # the diagonals of each entry
    cdef uint16_t recent[1 << HASH_BITS]  # by a subset's hash, the entry that may be it
    cdef int entries  # so far, the bitsets included
    cdef int root  # the entry for no diagonals but the pins

    cdef int write(self, Tree tree) except -1 nogil:
        cdef size_t index
        cdef Branch branch
        tree.sort(low_bits(DIAGONALS), self.settings.branch_probes, 1)
        self.page_count = self.word_count = self.recipe_count = 0
        reserve(self.memory, &self.branches, tree.branch_count)
        for index in range(tree.branch_count):
            self.branches[index] = branch = tree.branches[index]
            self.branches[index].start = self.page_count
            if branch.start < branch.stop:
                self.write_branch(
                    tree.placements + branch.start, branch.stop - branch.start,
                    branch.pins,
                )
            self.branches[index].stop = self.page_count
        return 0

    cdef int write_branch(
        self, const Held *placements, size_t size, uint64_t pins
    ) except -1 nogil:
        cdef uint64_t masks[NQ_MAX_RUNS]
        cdef int run, runs = cut_runs(placements, size, pins, masks)
        cdef int full = self.settings.page_entries - 2 * NQ_MAX_QUEENS
        cdef size_t first, source, stride = ceiling(size, STREAMS)
        cdef size_t lanes = self.kernel.lanes
        reserve(self.memory, &self.words, self.word_count + size * (runs + 1))
        cdef uint16_t *word = self.words + self.word_count
        self.open_page(pins, runs)
        # Neighbours often share a tally, and each would wait for the store of the one
        # before. So deal them out from several places in turn.
        for first in range(stride):
            source = first
            while source < size:
                if self.entries > full:
                    self.close_page(word)
                    self.open_page(pins, runs)
                for run in range(runs):
                    word[run] = lanes // 2 * self.entry(
                        placements[source].diagonals & masks[run]
                    )
                word[runs] = lanes // 8 * placements[source].group
                word += runs + 1
                source += stride
        self.close_page(word)
        return 0

    cdef int open_page(self, uint64_t pins, int runs) except -1 nogil:
        self.flag.check()
        reserve(self.memory, &self.pages, self.page_count + 1)
        reserve(
            self.memory, &self.recipes, self.recipe_count + 2 * NQ_DICTIONARY_ENTRIES
        )
        self.pages[self.page_count] = Page(
            self.word_count, 0, self.recipe_count, 0, runs
        )
        # With the pins in every entry, the page is right for unfiltered lanes too.
        self.entries, self.root = NQ_BITSETS, NQ_LIVE
        while pins:
            self.root = self.add(0, self.root, take_lowest(&pins))
        return 0

    cdef void close_page(self, const uint16_t *end) noexcept nogil:
        cdef Page *page = self.pages + self.page_count
        page.stop = self.word_count = end - self.words
        page.entries = self.entries - NQ_BITSETS
        self.recipe_count += 2 * page.entries
        self.page_count += 1

    cdef inline int entry(self, uint64_t subset) noexcept nogil:
        """Return the entry for some diagonals, making it if need be."""
        cdef int found = self.recent[hash_of(subset)]
        if self.root <= found < self.entries and self.subsets[found] == subset:
            return found
        return self.make(subset)

    cdef int make(self, uint64_t subset) noexcept nogil:
        cdef uint64_t rest = subset, lowest = take_lowest(&rest)
        cdef int made = self.root
        if subset:
            made = self.add(subset, self.entry(rest), lowest)
        self.recent[hash_of(subset)] = made
        return made

    cdef inline int add(self, uint64_t subset, int base, uint64_t bit) noexcept nogil:
        """Make an entry that is an earlier one and one more diagonal."""
        cdef uint16_t *step = self.recipes + self.recipe_count
        step += 2 * (self.entries - NQ_BITSETS)
        step[0] = base * (self.kernel.lanes // 2)
        step[1] = nq_lowest_bit(bit) * (self.kernel.lanes // 2)
        self.subsets[self.entries] = subset
        self.entries += 1
        return self.entries - 1


cdef inline size_t hash_of(uint64_t subset) noexcept nogil:
    return subset * 0x9E3779B97F4A7C15ULL >> 64 - HASH_BITS


cdef int cut_runs(
    const Held *placements, size_t size, uint64_t pins, uint64_t *masks
) noexcept nogil:
    """Cut the unpinned diagonals into runs of equal entropy. Return how many."""
    cdef uint8_t votes[DIAGONALS]
    cdef double bits[DIAGONALS]
    cdef double total = 0, before = 0
    cdef int diagonal, run, runs
    poll(placements, size, votes)
    for diagonal in range(DIAGONALS):
        # Near enough to the entropy of whether a probe uses it.
        bits[diagonal] = sqrt(votes[diagonal] * (VOTERS - votes[diagonal])) * 2 / VOTERS
        total += bits[diagonal]
    runs = min(<int>(total / RUN_BITS) + 1, <int>NQ_MAX_RUNS)
    for run in range(runs):
        masks[run] = 0
    for diagonal in range(DIAGONALS):
        run = <int>(runs * (before + bits[diagonal] / 2) / (total + 0.001))
        masks[run] |= bit_at(diagonal) & ~pins
        before += bits[diagonal]
    return runs
