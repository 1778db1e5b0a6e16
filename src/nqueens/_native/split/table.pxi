# The table: the minor colour's count for each term of a band, times the term's weight.
#
# A term's value is the minor colour's count times the major colour's. But the two joins
# give their counts in different orders, because the kind of column that one colour
# holds is the kind that passes for the other (see side.pxi). Looking up each term's two
# counts separately would be slow. So the minor colour's counts are transposed in bulk,
# into a table that has the same order as the major colour's counts:
#
#     entries[vector of passing groups][held group][lane]
#
# Multiplying the two colours is then a dot product.
#
# With partners (tile.pxi and band.pxi), one join serves several terms. A count of the
# minor colour may then be written to several entries, and an entry may be the sum for
# several terms that have the same major count.
# Uses: kernel, support, memory, component, terms, side, tile, band, tally.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

cdef enum:
    MOST_OCTETS = 8  # An octet is eight lanes, and the widest vector has 64.


cdef struct Kind:
    # A kind of term. Each field says whether one of its sets is a partner, and so
    # borrows a join from that set's leader.
    #
    # The minor count is that of the own set's leader and the cross set's mirror.
    bint own_partners
    # The major count is that of the cross set's leader and the own set's mirror.
    bint cross_partners
    # One count is that of the passing rows' leader and the held rows' mirror.
    bint row_partners


@cython.final
@cython.internal
cdef class Table(Component):
    """Holds 16-bit entries. On a large board, they can carry into a second array."""

    cdef Tile own, cross
    cdef Band band
    cdef size_t size  # the number of entries
    cdef uint16_t *entries
    cdef bint carried  # whether `carries` is in use for this band
    cdef uint16_t *carries  # The true value is entry + (carry << entry_bits).
    # For each of the major colour's passing groups, its entry with held group 0.
    cdef uint32_t *offsets

    # These describe each octet of the minor colour's vector that is being written.
    cdef nq_octet octets[MOST_OCTETS]  # the arguments for the kernel's `weigh`
    cdef Link octet_links[MOST_OCTETS]  # which row of the table its counts go to
    cdef int octet_sets[MOST_OCTETS]  # the position of its first own column set

    def __init__(self, Component owner, Tile own, Tile cross, Band band):
        Component.__init__(self, owner)
        self.own, self.cross, self.band = own, cross, band

    cdef int clear(self) except -1 nogil:
        """Lay the table out for the current band, and fill it with zeros."""
        cdef size_t lanes = self.kernel.lanes, vector, lane
        cdef size_t vectors = ceiling(group_count(&self.band.passing[MAJOR]), lanes)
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
        """Add in the counts that the minor colour's join has made for one vector."""
        cdef int own, cross, row
        cdef Kind kind
        # Each field of a Kind is tried as false, and as true if there are such partners.
        cdef int own_kinds = 2 if self.own.real > self.own.passing else 1
        cdef int cross_kinds = 2 if self.cross.real > self.cross.passing else 1
        cdef int row_kinds = 2 if self.band.queued < self.band.source.count else 1
        for row in range(row_kinds):
            for cross in range(cross_kinds):
                for own in range(own_kinds):
                    kind = Kind(
                        own_partners=own, cross_partners=cross, row_partners=row
                    )
                    if self.find_octets(vector, kind):
                        self.write_octets(minor, kind)
        return 0

    cdef bint find_octets(self, size_t vector, Kind kind) noexcept nogil:
        """Work out where each octet's terms of one kind go. Say if there are any."""
        cdef const Side *passing = self.band.passing
        cdef int lanes = self.kernel.lanes, width = row_lanes(passing + MINOR)
        # The octet's row set, and its first column set, on the minor passing side.
        cdef int row = vector * lanes // width, column = vector * lanes % width
        cdef int octet, i, own, held_column
        cdef bint found = False
        cdef Link link
        for octet in range(lanes // 8):
            own = column + self.own.passing if kind.own_partners else column
            link = Link(table_row=NOWHERE, source=0)
            if row < passing[MINOR].row_count and own < self.own.real:
                link = self.band.links[kind.row_partners][row]
            self.octet_links[octet], self.octet_sets[octet] = link, 0
            if link.table_row != NOWHERE:
                self.octet_sets[octet], found = own, True
                self.octets[octet].offsets = (
                    self.offsets + link.table_row * row_lanes(passing + MAJOR)
                )
                for i in range(8):
                    held_column = self.own.image(own + i, kind.cross_partners)
                    self.octets[octet].rows[i] = lanes * group_number(
                        &self.band.held[MAJOR], 0, held_column
                    )
            column += 8
            if column == width:
                row, column = row + 1, 0
        return found

    cdef int write_octets(self, Tallier minor, Kind kind) except -1 nogil:
        """Weigh and add in the octets' terms of one kind, for each held row set."""
        cdef const Side *held = self.band.held
        # These terms have `count` cross column sets, from position `first` in the tile.
        cdef int first = self.cross.passing if kind.cross_partners else 0
        cdef int passing = self.band.passing[MAJOR].column_count
        cdef int count = min(self.cross.real - first, passing)
        # For each of those, the minor held group that has its counts, with row set 0.
        cdef uint16_t groups[MAX_TILE]
        cdef size_t starts[MAX_HELD_ROWS]  # each held row set's offset in the table
        cdef size_t spill, lanes = self.kernel.lanes
        cdef int cross, row, table_row
        for cross in range(<int>(8 * ceiling(count, 8))):
            groups[cross] = group_number(
                held + MINOR, 0, self.cross.image(first + cross, kind.own_partners)
            )
        for row in range(held.row_count):
            table_row = self.band.mirrors[row] if kind.row_partners else row
            starts[row] = lanes * group_number(held + MAJOR, table_row, 0)
            if self.set_weights(row, first):
                self.kernel.weigh(
                    minor.tallies + group_number(held + MINOR, row, 0) * lanes,
                    groups, count, self.octets, self.entries + starts[row],
                )

        # The counts that were spilled out of the tallies belong to the terms too.
        for spill in range(minor.spill_count):
            row = row_of_group(held + MINOR, minor.spill_groups[spill])
            cross = column_of_group(held + MINOR, minor.spill_groups[spill])
            cross = self.cross.image(cross, kind.own_partners) - first
            if 0 <= cross < count and self.set_weights(row, first):
                self.weigh_spill(minor.spills + spill * lanes, cross, starts[row])
        return 0

    cdef inline bint set_weights(self, int held_row, int first_cross) noexcept nogil:
        """Give each octet its weights with one held row set. Say if any is above 0."""
        cdef const uint8_t *row_weights = self.band.terms.odd_rows.weights
        cdef int odds = self.band.terms.odd_rows.count
        cdef int i, even, odd, scales = 0
        cdef nq_octet *octet
        for i in range(self.kernel.lanes // 8):
            if self.band.odd_rows_held:
                even, odd = self.octet_links[i].source, held_row
            else:
                even, odd = held_row, self.octet_links[i].source
            octet = self.octets + i
            if self.octet_links[i].table_row == NOWHERE:
                octet.scale = 0
            else:
                octet.scale = row_weights[even * odds + odd]
            octet.own_weights = self.own.weights_for(even) + self.octet_sets[i]
            octet.cross_weights = self.cross.weights_for(even) + first_cross
            scales |= octet.scale
        return scales != 0

    cdef int weigh_spill(
        self, const uint8_t *tallies, int cross, size_t start
    ) except -1 nogil:
        """Do as the kernel's `weigh` does, for one spilled vector of tallies.

        There is no bound on the number of spills, so each entry carries any excess.
        """
        cdef const nq_octet *octet
        cdef int bits = self.settings.entry_bits
        cdef uint32_t weight, entry
        cdef size_t i, at
        for octet in self.octets[:self.kernel.lanes // 8]:
            if octet.scale:
                for i in range(8):
                    weight = min(octet.own_weights[i], octet.cross_weights[cross])
                    at = start + octet.rows[i] + octet.offsets[cross]
                    entry = self.entries[at] + octet.scale * weight * tallies[i]
                    self.entries[at] = entry & low_bits(bits)
                    if entry >> bits:
                        self.carry(at, entry >> bits)
            tallies += 8
        return 0

    cdef int carry(self, size_t at, uint32_t amount) except -1 nogil:
        """Add to an entry's carry. The band's first carry clears the whole array."""
        if not self.carried:
            reserve(self.memory, &self.carries, self.size)
            memset(self.carries, 0, self.size * sizeof(uint16_t))
            self.carried = True
        self.carries[at] += amount
        self.events.carries += 1
        return 0

    cdef void multiply(self, Tallier major, size_t vector, WideSum *sum) noexcept nogil:
        """Add to `sum` the major colour's counts for one vector, times the table."""
        cdef size_t lanes = self.kernel.lanes, i, at
        cdef size_t start = vector * major.groups * lanes
        add_wide(sum, self.dot(major.tallies, start, major.groups))
        for i in range(major.spill_count):
            at = start + major.spill_groups[i] * lanes
            add_wide(sum, self.dot(major.spills + i * lanes, at, 1))

    cdef inline uint64_t dot(
        self, const uint8_t *tallies, size_t start, size_t vectors
    ) noexcept nogil:
        """Return the dot product of some tallies and the table from `start` on."""
        cdef uint64_t low = self.kernel.dot(tallies, self.entries + start, vectors)
        cdef uint64_t high = 0
        if self.carried:
            high = self.kernel.dot(tallies, self.carries + start, vectors)
        return low + (high << self.settings.entry_bits)
