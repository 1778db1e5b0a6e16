# Trimming: leaving out the terms of weight 0, on a board of odd size.
#
# Swapping a board's rows with its columns does not change a term's value. So only one
# of each two such terms is counted. The even row sets and the even column sets are the
# same sets in the same order, and row set i has weight only with column sets 0 to i:
#
#                          even column sets
#                          x . . . .
#          even row sets   x x . . .        x  has weight
#                          x x x . .        .  has weight 0
#                          x x x x .
#
# A box is a rectangle, so it includes terms of weight 0. Thin boxes would include few,
# but every box must list and sort its held placements afresh. So the boxes are large,
# and each band of a few row sets stops at its last column set with weight (band.pxi).
#
# One colour lists those columns' placements as it goes, so it just lists fewer. But the
# other colour holds them in memory, where they lie all over its tree. Those placements
# have been rewritten as "probes", and cut into "pages" (dictionary.pxi). So this file
# sorts each page by column set, and a band then uses only the start of each page. It
# works in octets, which are eight column sets each.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from nqueens._native.kernel cimport NQ_GROUP_STEP
from nqueens._native.bits cimport ceiling
from nqueens._native.support cimport reserve


@cython.final
@cython.internal
cdef class Trimmer(Component):
    """Sorts each page's probes by octet, and then shortens the pages for each band."""

    cdef size_t octet_count  # in the whole held side
    cdef uint8_t *octets  # for each value of a probe's last word, its group's octet
    # For each page and octet, the number of the page's words up to that octet's end.
    cdef uint32_t *ends
    cdef uint16_t *unsorted  # a copy of the page that is being sorted

    cdef int sort(self, Probes probes, const Side *held) except -1 nogil:
        """Sort every page of the probes that have been written for a held side."""
        cdef size_t page, octet
        # A probe's last word is its group's number times NQ_GROUP_STEP. The groups of
        # one octet are numbered together, so each octet has one range of such words.
        cdef size_t range_size = 8 * held.row_count * NQ_GROUP_STEP
        self.octet_count = ceiling(held.column_count, 8)
        reserve(
            self.memory, &self.octets, self.octet_count * range_size,
            sizeof(self.octets[0]),
        )
        for octet in range(self.octet_count):
            memset(self.octets + octet * range_size, octet, range_size)
        reserve(
            self.memory, &self.ends, probes.page_count * self.octet_count,
            sizeof(self.ends[0]),
        )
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
        reserve(self.memory, &self.unsorted, size, sizeof(self.unsorted[0]))
        cdef uint16_t *unsorted = self.unsorted
        cdef const uint8_t *octets = self.octets
        words += page.start
        memcpy(unsorted, words, size * sizeof(uint16_t))

        # A probe's last word tells its group, and so its octet.
        memset(ends, 0, self.octet_count * sizeof(uint32_t))
        for probe in range(size // width):
            ends[octets[unsorted[probe * width + page.spans]]] += width
        # Replace each octet's length with the position at which the octet starts. The
        # last loop moves that position on for each probe, and so leaves it at the end.
        for octet in range(self.octet_count):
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
