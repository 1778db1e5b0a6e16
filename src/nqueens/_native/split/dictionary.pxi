# The tally join's probes, written so that each takes few loads.
#
# A probe must AND the bitsets of all its diagonals, and loads are what the sweep is
# short of. So each node cuts its unpinned diagonals into a few spans, and has a
# dictionary with an entry for each subset of a span that some probe uses. A probe is
# then one entry for each span, however many queens it has.
# Uses: kernel, support, memory, component, quarters, tree.

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint16_t, uint64_t

cdef enum:
    SPAN_BITS = 8  # of entropy. More would make the dictionary outgrow the cache.
    HASH_BITS = 12
    STREAMS = 4


cdef struct Page:
    # Some of a node's probes, and how to make their dictionary. Most have just one.
    size_t start  # in Probes.words
    size_t stop
    size_t recipe  # where that starts, in Probes.recipes
    int entries  # that the recipe makes
    int spans


@cython.final
@cython.internal
cdef class Probes(Component):
    """A held side, ready to be swept. kernel.h gives the form of words and recipes."""

    cdef Node *nodes  # the tree's, but with pages from `start` to `stop`
    cdef Page *pages  # in the order of their nodes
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
        cdef Node node
        tree.sort(low_bits(DIAGONALS), self.settings.node_probes, 1)
        self.page_count = self.word_count = self.recipe_count = 0
        reserve(self.memory, &self.nodes, tree.node_count)
        for index in range(tree.node_count):
            self.nodes[index] = node = tree.nodes[index]
            self.nodes[index].start = self.page_count
            if node.start < node.stop:
                self.write_node(
                    tree.placements + node.start, node.stop - node.start,
                    node.pins,
                )
            self.nodes[index].stop = self.page_count
        return 0

    cdef int write_node(
        self, const Held *placements, size_t size, uint64_t pins
    ) except -1 nogil:
        cdef uint64_t masks[NQ_MAX_SPANS]
        cdef int span, spans = cut_spans(placements, size, pins, masks)
        cdef int full = self.settings.page_entries - 2 * NQ_MAX_QUEENS
        cdef size_t first, source, stride = ceiling(size, STREAMS)
        cdef size_t lanes = self.kernel.lanes
        reserve(self.memory, &self.words, self.word_count + size * (spans + 1))
        cdef uint16_t *word = self.words + self.word_count
        self.open_page(pins, spans)
        # Neighbours often share a tally, and each would wait for the store of the one
        # before. So deal them out from several places in turn.
        for first in range(stride):
            source = first
            while source < size:
                if self.entries > full:
                    self.events.extra_pages += 1
                    self.close_page(word)
                    self.open_page(pins, spans)
                for span in range(spans):
                    word[span] = lanes // 2 * self.entry(
                        placements[source].diagonals & masks[span]
                    )
                word[spans] = lanes // 8 * placements[source].group
                word += spans + 1
                source += stride
        self.close_page(word)
        return 0

    cdef int open_page(self, uint64_t pins, int spans) except -1 nogil:
        self.flag.check()
        reserve(self.memory, &self.pages, self.page_count + 1)
        reserve(
            self.memory, &self.recipes, self.recipe_count + 2 * NQ_DICTIONARY_ENTRIES
        )
        self.pages[self.page_count] = Page(
            self.word_count, 0, self.recipe_count, 0, spans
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


cdef int cut_spans(
    const Held *placements, size_t size, uint64_t pins, uint64_t *masks
) noexcept nogil:
    """Cut the unpinned diagonals into spans of equal entropy. Return how many."""
    cdef uint8_t votes[DIAGONALS]
    cdef double bits[DIAGONALS]
    cdef double total = 0, before = 0
    cdef int diagonal, span, spans
    poll(placements, size, votes)
    for diagonal in range(DIAGONALS):
        # Near enough to the entropy of whether a probe uses it.
        bits[diagonal] = sqrt(votes[diagonal] * (VOTERS - votes[diagonal])) * 2 / VOTERS
        total += bits[diagonal]
    spans = min(<int>(total / SPAN_BITS) + 1, <int>NQ_MAX_SPANS)
    for span in range(spans):
        masks[span] = 0
    for diagonal in range(DIAGONALS):
        span = <int>(spans * (before + bits[diagonal] / 2) / (total + 0.001))
        masks[span] |= bit_at(diagonal) & ~pins
        before += bits[diagonal]
    return spans
