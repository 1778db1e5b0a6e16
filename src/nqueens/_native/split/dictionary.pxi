# Rewrites the placements that a tally join holds in memory, so each is quick to test.
#
# A placement is some queens on one quarter of the board. The tally join (tally.pxi)
# tests each placement of one quarter, called a probe, against a batch of placements of
# another. It has a bitset for each diagonal, which marks those in the batch that avoid
# it. It could AND the bitsets of all the probe's diagonals. But that is two loads for
# each queen, and loads are what limits the join's speed.
#
# So the diagonals are cut into a few ranges, called spans. Within one span, the probes
# of a node of the tree (tree.pxi) use only a hundred or so different sets of diagonals.
# A dictionary has an entry for each of those sets, with its bitsets already ANDed. A
# probe then needs only one load for each span, however many queens it has.
#
# The bitsets change with each batch, so this file cannot make the entries themselves.
# It writes a recipe for them, and writes each probe as the names of its entries.
# kernels/kernel.h has a diagram of a recipe and of a probe.

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from nqueens._native.kernel cimport (
    NQ_BITSETS, NQ_DICTIONARY_ENTRIES, NQ_GROUP_STEP, NQ_LIVE, NQ_MAX_QUEENS,
    NQ_MAX_SPANS, nq_lowest_bit,
)
from nqueens._native.bits cimport bit_at, ceiling, low_bits, take_lowest
from nqueens._native.support cimport reserve

cdef enum:
    # The entropy that one span may have, in bits. With more, there would be fewer loads
    # for each probe, but the dictionary would outgrow the CPU's fastest cache.
    SPAN_BITS = 8
    HASH_BITS = 12  # for the hash table that finds an existing entry
    STREAMS = 4  # see `write_node`


cdef struct Page:
    # The probes that share one dictionary. Most nodes have only one page, but a node
    # starts another if its dictionary gets full.
    size_t start  # its probes are those from `start` to `stop` in Probes.words
    size_t stop
    size_t recipe  # where its recipe starts in Probes.recipes
    int entries  # how many entries the recipe makes
    int spans  # how many entries each probe names


@cython.final
@cython.internal
cdef class Probes(Component):
    """The placements of a held side, in the form that the kernel's `sweep` takes."""

    # A copy of the tree's nodes, in which `start` and `stop` are a range of pages.
    cdef Node *nodes
    cdef Page *pages  # in the order of their nodes
    cdef size_t page_count
    cdef uint16_t *words  # the probes of all the pages, end to end
    cdef size_t word_count
    cdef uint16_t *recipes  # the recipes of all the pages, end to end
    cdef size_t recipe_words  # the words in `recipes`, for the pages that are closed

    # The dictionary of the page that is being written.
    cdef uint64_t subsets[NQ_DICTIONARY_ENTRIES]  # the diagonals of each entry
    # A hash table from a set of diagonals to its entry. It is never cleared, so `entry`
    # checks each answer against `subsets`.
    cdef uint16_t recent[1 << HASH_BITS]
    cdef int next_entry  # the index of the next one. The bitsets are the first entries.
    cdef int pins_entry  # the entry that has only the node's pins

    cdef int write(self, Tree tree) except -1 nogil:
        """Sort the placements that a tree has gathered, and write them as probes."""
        cdef size_t index
        cdef Node node
        tree.sort(
            candidates=low_bits(DIAGONALS),
            smallest_node=self.settings.node_probes,
            granule=1,
        )
        self.page_count = self.word_count = self.recipe_words = 0
        reserve(self.memory, &self.nodes, tree.node_count, sizeof(self.nodes[0]))
        for index in range(tree.node_count):
            self.nodes[index] = node = tree.nodes[index]
            self.nodes[index].start = self.page_count
            if node.start < node.stop:
                self.write_node(
                    tree.placements + node.start, node.stop - node.start, node.pins
                )
            self.nodes[index].stop = self.page_count
        return 0

    cdef int write_node(
        self, const Held *placements, size_t size, uint64_t pins
    ) except -1 nogil:
        """Write the pages for one node's own placements."""
        cdef uint64_t masks[NQ_MAX_SPANS]
        cdef int span, spans = cut_spans(placements, size, pins, masks)
        # One probe can add an entry for each of its diagonals, so leave room for that.
        cdef int entry_limit = self.settings.page_entries - 2 * NQ_MAX_QUEENS
        cdef size_t first, source, stride = ceiling(size, STREAMS)
        reserve(
            self.memory, &self.words, self.word_count + size * (spans + 1),
            sizeof(self.words[0]),
        )
        cdef uint16_t *word = self.words + self.word_count
        self.open_page(pins, spans)
        # Neighbouring placements often belong to one group, and so add to the same
        # counters, and each addition to a counter must wait for the one before it.
        # So take them in turn from several distant parts of the list.
        for first in range(stride):
            source = first
            while source < size:
                if self.next_entry > entry_limit:
                    self.events.extra_pages += 1
                    self.close_page(word)
                    self.open_page(pins, spans)
                for span in range(spans):
                    word[span] = self.name_of(
                        self.entry(placements[source].diagonals & masks[span])
                    )
                word[spans] = NQ_GROUP_STEP * placements[source].group
                word += spans + 1
                source += stride
        self.close_page(word)
        return 0

    cdef int open_page(self, uint64_t pins, int spans) except -1 nogil:
        """Start a page, whose dictionary has only the entries for the node's pins."""
        self.flag.check()
        reserve(self.memory, &self.pages, self.page_count + 1, sizeof(self.pages[0]))
        reserve(
            self.memory, &self.recipes, self.recipe_words + 2 * NQ_DICTIONARY_ENTRIES,
            sizeof(self.recipes[0]),
        )
        self.pages[self.page_count] = Page(
            start=self.word_count,
            stop=0,
            recipe=self.recipe_words,
            entries=0,
            spans=spans,
        )
        # Every later entry is built on the pins. So the page gives the right counts
        # even if the passing placements that use a pin have not been filtered out.
        self.next_entry = NQ_BITSETS
        self.pins_entry = NQ_LIVE  # the bitset that marks every placement of the batch
        while pins:
            # `subsets` leaves the pins out, so these entries' subset is empty.
            self.pins_entry = self.add(0, self.pins_entry, take_lowest(&pins))
        return 0

    cdef void close_page(self, const uint16_t *end) noexcept nogil:
        """Finish the page, whose last probe ends at `end`."""
        cdef Page *page = self.pages + self.page_count
        page.stop = self.word_count = end - self.words
        page.entries = self.next_entry - NQ_BITSETS
        self.recipe_words += 2 * page.entries
        self.page_count += 1

    cdef inline int entry(self, uint64_t subset) noexcept nogil:
        """Return the index of the entry for some diagonals. Make it if it is new."""
        cdef int found = self.recent[hash_of(subset)]
        if self.pins_entry <= found < self.next_entry and self.subsets[found] == subset:
            return found
        return self.make(subset)

    cdef int make(self, uint64_t subset) noexcept nogil:
        """Make the entry for some diagonals, from the entry for all but the lowest."""
        cdef uint64_t rest = subset, lowest = take_lowest(&rest)
        cdef int made = self.pins_entry
        if subset:
            made = self.add(subset, self.entry(rest), lowest)
        self.recent[hash_of(subset)] = made
        return made

    cdef inline int add(self, uint64_t subset, int base, uint64_t bit) noexcept nogil:
        """Add an entry to the recipe: entry `base` AND one diagonal's bitset."""
        cdef uint16_t *step = self.recipes + self.recipe_words
        step += 2 * (self.next_entry - NQ_BITSETS)
        step[0], step[1] = self.name_of(base), self.name_of(nq_lowest_bit(bit))
        self.subsets[self.next_entry] = subset
        self.next_entry += 1
        return self.next_entry - 1

    cdef inline uint16_t name_of(self, int entry) noexcept nogil:
        """Return the number by which a probe or a recipe refers to an entry.

        It is the entry's offset in 2-byte units, if each entry is one vector long.
        """
        return entry * (self.kernel.lanes // 2)


cdef inline size_t hash_of(uint64_t subset) noexcept nogil:
    """Multiply by 2**64 over the golden ratio, and keep the top bits."""
    return (subset * 0x9E3779B97F4A7C15ULL) >> (64 - HASH_BITS)


cdef int cut_spans(
    const Held *placements, size_t size, uint64_t pins, uint64_t *masks
) noexcept nogil:
    """Write a mask of the unpinned diagonals in each span, and return how many spans.

    The spans get equal entropy, so that each needs about as many dictionary entries.
    """
    cdef uint8_t votes[DIAGONALS]
    cdef double entropy[DIAGONALS]  # in bits, for each diagonal
    cdef double total = 0, before = 0, middle
    cdef int diagonal, users, span, spans
    poll(placements, size, votes)
    for diagonal in range(DIAGONALS):
        # If a share p of the probes use it, 2 * sqrt(p * (1 - p)) is near the entropy.
        users = votes[diagonal]
        entropy[diagonal] = sqrt(users * (VOTERS - users)) * 2 / VOTERS
        total += entropy[diagonal]
    spans = min(<int>(total / SPAN_BITS) + 1, <int>NQ_MAX_SPANS)
    total += 0.001  # This keeps `span` below `spans`, and avoids a division by 0.
    for span in range(spans):
        masks[span] = 0
    for diagonal in range(DIAGONALS):
        middle = before + entropy[diagonal] / 2
        span = <int>(spans * middle / total)
        masks[span] |= bit_at(diagonal) & ~pins
        before += entropy[diagonal]
    return spans
