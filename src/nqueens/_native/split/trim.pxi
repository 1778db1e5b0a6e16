# Trimming: leaving out the terms of weight 0, on a board of odd size.
#
# Swapping the rows with the columns keeps a term's value. So the plan gives an even row
# set weight only with the even column sets that come no later in the list:
#
#                          even column sets
#                          x . . . .
#          even row sets   x x . . .        x  has weight
#                          x x x . .        .  has weight 0
#                          x x x x .
#
# Cutting this triangle into thin boxes would waste few terms, but every box must sort
# its held placements into a tree again. Instead a box is large, and each band of row
# sets stops at its own last column set (see band.pxi). Where those columns pass, that
# only makes the band shorter. Where they are held, their probes lie all over the tree.
# So this file sorts each page's probes by column set, and a band sweeps only the start
# of each page.
# Uses: kernel, support, memory, component, side, dictionary.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset


@cython.final
@cython.internal
cdef class Trimmer(Component):
    """Sorts pages of probes by octet of column sets, and then shortens them at will."""

    cdef size_t octet_count  # in the whole held side
    cdef uint8_t *octets  # for each 8-byte word of the tallies, the octet that it is in
    cdef uint32_t *ends  # for each page and octet, the page's length up to its end
    cdef uint16_t *unsorted  # a copy of the page that is being sorted

    cdef int sort(self, Probes probes, const Side *held) except -1 nogil:
        """Sort every page of the probes that have been written for a held side."""
        cdef size_t page, octet
        cdef size_t words_in_octet = held.row_count * self.kernel.lanes
        self.octet_count = ceiling(held.column_count, 8)
        reserve(self.memory, &self.octets, self.octet_count * words_in_octet)
        for octet in range(self.octet_count):
            memset(self.octets + octet * words_in_octet, octet, words_in_octet)
        reserve(self.memory, &self.ends, probes.page_count * self.octet_count)
        for page in range(probes.page_count):
            self.flag.check()
            self.sort_page(
                probes.words, probes.pages[page], self.ends + page * self.octet_count
            )
        return 0

    cdef int sort_page(
        self, uint16_t *words, Page page, uint32_t *ends
    ) except -1 nogil:
        """Do a counting sort, and leave in `ends` where each octet's probes end."""
        cdef size_t size = page.stop - page.start, width = page.spans + 1
        cdef size_t probe, i, octet, length, start = 0
        reserve(self.memory, &self.unsorted, size)
        cdef uint16_t *unsorted = self.unsorted
        cdef const uint8_t *octets = self.octets
        words += page.start
        memcpy(unsorted, words, size * sizeof(uint16_t))

        # A probe's last word is the offset of its tallies, which tells its octet.
        memset(ends, 0, self.octet_count * sizeof(uint32_t))
        for probe in range(size // width):
            ends[octets[unsorted[probe * width + page.spans]]] += width
        for octet in range(self.octet_count):  # Each octet's end begins at its start.
            length, ends[octet] = ends[octet], start
            start += length
        for probe in range(size // width):
            octet = octets[unsorted[probe * width + page.spans]]
            for i in range(width):
                words[ends[octet] + i] = unsorted[probe * width + i]
            ends[octet] += width
        return 0

    cdef void trim(self, Probes probes, const Side *needed) noexcept nogil:
        """Make each page stop after the column sets that a band needs."""
        cdef size_t page, last_octet = (needed.column_count - 1) // 8
        for page in range(probes.page_count):
            probes.pages[page].stop = (
                probes.pages[page].start
                + self.ends[page * self.octet_count + last_octet]
            )
        if last_octet + 1 < self.octet_count:
            self.events.trimmed_sweeps += 1
