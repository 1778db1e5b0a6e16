# The table: the minor colour's counts for one band, each times its term's weight.
#
# It is laid out like the major colour's tallies, so that multiplying the two colours
# is one dot product: [vector of passing groups][held group][lane].
# Uses: kernel, support, memory, component, terms, side, tile, band, tally.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset


@cython.final
@cython.internal
cdef class Table(Component):
    """Holds 16-bit entries. Large boards need more, and get a second table for it."""

    cdef Tile own, cross
    cdef Band band
    cdef size_t size  # in entries
    cdef uint16_t *entries
    cdef bint carried  # whether `carries` is in use
    cdef uint16_t *carries  # what each entry has given up, in units of 2**entry_bits
    cdef uint32_t *offsets  # for each lane of the major colour's passing groups
    # The octets of the minor colour's vector that are being written.
    cdef nq_octet octets[8]  # as many as the widest vector has
    cdef Link octet_links[8]  # where each one's terms go
    cdef int octet_sets[8]  # and its first own set

    def __init__(self, Component whole, Tile own, Tile cross, Band band):
        Component.__init__(self, whole)
        self.own, self.cross, self.band = own, cross, band

    cdef int clear(self) except -1 nogil:
        """Lay the table out for a band."""
        cdef size_t lanes = self.kernel.lanes, vector, lane
        cdef size_t vectors = ceiling(lane_count(&self.band.passing[MAJOR]), lanes)
        cdef size_t stride = group_count(&self.band.held[MAJOR]) * lanes
        self.size, self.carried = vectors * stride, False
        reserve(self.memory, &self.entries, self.size)
        memset(self.entries, 0, self.size * sizeof(uint16_t))
        reserve(self.memory, &self.offsets, vectors * lanes)
        for vector in range(vectors):
            for lane in range(lanes):
                self.offsets[vector * lanes + lane] = vector * stride + lane
        return 0

    cdef int write(self, Tallier minor, size_t vector) except -1 nogil:
        """Add in the minor colour's join, for one of its vectors.

        Partners make eight kinds of term. A tally also serves the partner of its own
        set, with the mirror of its cross set. A cross set that does not pass adds to
        the entry of the one that does, with the mirror of its own set. And a
        row set's partner does one or the other, with the mirror of the held row set.
        """
        cdef int kind
        for kind in range(8):
            if self.find_octets(vector, kind & 1, kind & 2 != 0, kind & 4 != 0):
                self.write_octets(minor, kind & 1, kind & 2 != 0, kind & 4 != 0)
        return 0

    cdef bint find_octets(
        self, size_t vector, bint own_partners, bint cross_partners, bint row_partners
    ) noexcept nogil:
        """Work out where a vector's terms of one kind go. Say whether it has any."""
        cdef const Side *passing = self.band.passing
        cdef int lanes = self.kernel.lanes, width = row_lanes(passing + MINOR)
        cdef int row = vector * lanes // width, lane = vector * lanes % width
        cdef int octet, i, own, column
        cdef bint found = False
        cdef Link link
        if cross_partners and self.cross.real == self.cross.passing:
            return False
        for octet in range(lanes // 8):
            own, link = lane + own_partners * self.own.passing, Link(-1, 0)
            if row < passing[MINOR].row_count and own < self.own.real:
                link = self.band.links[row_partners][row]
            self.octet_links[octet], self.octet_sets[octet] = link, 0
            if link.table_row >= 0:
                self.octet_sets[octet], found = own, True
                self.octets[octet].offsets = (
                    self.offsets + link.table_row * row_lanes(passing + MAJOR)
                )
                for i in range(8):
                    column = self.own.image(own + i, cross_partners)
                    self.octets[octet].rows[i] = lanes * group_number(
                        &self.band.held[MAJOR], 0, column
                    )
            lane += 8
            if lane == width:
                row, lane = row + 1, 0
        return found

    cdef int write_octets(
        self, Tallier minor, bint own_partners, bint cross_partners, bint row_partners
    ) except -1 nogil:
        cdef const Side *held = self.band.held
        cdef int first = cross_partners * self.cross.passing, lane, row
        cdef int passing = self.band.passing[MAJOR].column_count
        cdef int count = min(self.cross.real - first, passing)
        cdef uint16_t groups[MAX_TILE]  # whose tallies each cross lane takes
        cdef size_t starts[MAX_HELD_ROWS]  # of each held row set's entries
        cdef size_t spill, lanes = self.kernel.lanes
        for lane in range(<int>(8 * ceiling(count, 8))):
            groups[lane] = group_number(
                held + MINOR, 0, self.cross.image(first + lane, own_partners)
            )
        for row in range(held.row_count):
            starts[row] = lanes * group_number(
                held + MAJOR, self.band.mirrors[row] if row_partners else row, 0
            )
            if self.aim(row, first):
                self.kernel.weigh(
                    minor.tallies + group_number(held + MINOR, row, 0) * lanes,
                    groups, count, self.octets, self.entries + starts[row],
                )
        for spill in range(minor.spill_count):
            row = row_of_group(held + MINOR, minor.spill_groups[spill])
            lane = column_of_group(held + MINOR, minor.spill_groups[spill])
            lane = self.cross.image(lane, own_partners) - first
            if 0 <= lane < count and self.aim(row, first):
                self.weigh_spill(minor.spills + spill * lanes, lane, starts[row])
        return 0

    cdef inline bint aim(self, int row, int cross) noexcept nogil:
        """Give the octets a held row set's weights. Say whether any is above 0."""
        cdef const uint8_t *weights = self.band.terms.odd_rows.weights
        cdef int i, even, odd, scales = 0, odds = self.band.terms.odd_rows.count
        for i in range(self.kernel.lanes // 8):
            even, odd = row, self.octet_links[i].source
            if self.band.odd_rows_held:
                even, odd = odd, even
            self.octets[i].scale = weights[even * odds + odd]
            self.octets[i].scale *= self.octet_links[i].table_row >= 0
            self.octets[i].own_weights = self.own.weights_for(even) + self.octet_sets[i]
            self.octets[i].cross_weights = self.cross.weights_for(even) + cross
            scales |= self.octets[i].scale
        return scales

    cdef int weigh_spill(
        self, const uint8_t *tallies, int cross, size_t start
    ) except -1 nogil:
        """Do as the kernel's `weigh` does for one vector, and carry any excess."""
        cdef const nq_octet *octet
        cdef int bits = self.settings.entry_bits
        cdef uint32_t weight, entry
        cdef size_t i, at
        for octet in self.octets[:self.kernel.lanes // 8]:
            for i in range(8 if octet.scale else 0):
                weight = min(octet.own_weights[i], octet.cross_weights[cross])
                at = start + octet.rows[i] + octet.offsets[cross]
                entry = self.entries[at] + octet.scale * weight * tallies[i]
                self.entries[at] = entry & (bit_at(bits) - 1)
                if entry >> bits:
                    self.carry(at, entry >> bits)
            tallies += 8
        return 0

    cdef int carry(self, size_t at, uint32_t amount) except -1 nogil:
        if not self.carried:
            reserve(self.memory, &self.carries, self.size)
            memset(self.carries, 0, self.size * sizeof(uint16_t))
            self.carried = True
        self.carries[at] += amount
        self.events.carries += 1
        return 0

    cdef void multiply(self, Tallier major, size_t vector, WideSum *sum) noexcept nogil:
        """Add up the products with the major colour's join, for one of its vectors."""
        cdef size_t lanes = self.kernel.lanes, i, at
        cdef size_t start = vector * major.groups * lanes
        add_wide(sum, self.dot(major.tallies, start, major.groups))
        for i in range(major.spill_count):
            at = start + major.spill_groups[i] * lanes
            add_wide(sum, self.dot(major.spills + i * lanes, at, 1))

    cdef inline uint64_t dot(
        self, const uint8_t *tallies, size_t start, size_t vectors
    ) noexcept nogil:
        cdef uint64_t high = 0
        if self.carried:
            high = self.kernel.dot(tallies, self.carries + start, vectors)
        return (high << self.settings.entry_bits) + self.kernel.dot(
            tallies, self.entries + start, vectors
        )
