# A band: as many passing row sets as are counted at once.
#
# Rows can have partners, as columns do (see tile.pxi). If a colour's passing odd rows
# leave the last row free, reflecting the other n - 1 rows keeps its join. One colour or
# the other always leaves it free. So of two partners' four joins, only three are done.
# Uses: kernel, memory, component, terms, side, tile.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

cdef enum:
    MAX_BAND = 32  # passing row sets of one colour
    TABLE_ENTRIES = 1 << 22  # a band takes no more row sets once it has half of these
    LARGEST_PAIRED_BOARD = 26  # past it, an entry that served four terms could overflow


cdef struct Link:
    # Where the minor colour's join for one passing row set goes.
    int table_row  # which is a passing row set of the major colour; -1 for nowhere
    int source  # the place in the box of the row set whose weights it takes


@cython.final
@cython.internal
cdef class Band(Component):
    """Deals a box's passing row sets out into bands."""

    cdef Terms terms
    cdef LineSets source
    cdef bint odd_rows_held
    cdef bint trims_passing  # whether a band's passing even columns are trimmed
    cdef bint trims_held[2]  # by colour, whether its held columns are trimmed too
    cdef uint8_t mirrors[MAX_HELD_ROWS]  # of each held row set, if there are partners
    cdef uint32_t *queue  # places in the source: a set's, and its partner's or its own
    cdef int queued, left  # of those pairs: all, and those that no band has had
    # The band in hand.
    cdef int real  # how many of the source's sets it serves
    cdef Side held[2]  # by colour
    cdef Side passing[2]
    cdef uint32_t sets[2][MAX_BAND]  # the passing ones
    cdef Link links[2][MAX_BAND]  # with each held row set, and then with its mirror

    cdef int begin(self, Terms terms, bint odd_rows_held, bint reflects) except -1:
        self.terms, self.odd_rows_held = terms, odd_rows_held
        self.source = terms.rows(not odd_rows_held)
        self.trims_passing = self.trims_held[MAJOR] = self.trims_held[MINOR] = False
        cdef int i, colour, lines = self.source.lines
        cdef uint32_t members
        pairs, waiting = [], [{}, {}]
        reflects &= not odd_rows_held and terms.n <= LARGEST_PAIRED_BOARD
        if reflects and self.find_mirrors():
            for i in range(self.source.count):
                colour = self.free_edge(i)
                members = self.source.sets[colour][i]
                if members in waiting[colour]:
                    pairs.append((colour, waiting[colour].pop(members), i))
                elif waiting[colour].setdefault(mirror_of(members, lines) >> 1, i) != i:
                    pairs.append((2, i, i))  # the list has this set twice
            self.events.row_partners += len(pairs)
            pairs += [(2, i, i) for alone in waiting for i in alone.values()]
            pairs.sort()  # like with like, so that both colours fill their lanes
        else:
            pairs = [(2, i, i) for i in range(self.source.count)]
        self.queued = len(pairs)
        reserve(self.memory, &self.queue, 2 * self.queued)
        for i in range(self.queued):
            _, self.queue[2 * i], self.queue[2 * i + 1] = pairs[i]
        return 0

    cdef void start_trimming(self, bint sieve) noexcept nogil:
        """Make each band leave out its last even column sets, which have weight 0.

        The odd rows must be held. Those columns then pass for black, and are held for
        white. The sieve cannot leave out any that it holds.
        """
        cdef int white = 1 - self.terms.black
        self.trims_passing = True
        self.trims_held[white] = white == MINOR or not sieve

    cdef bint find_mirrors(self) except -1:
        """Say whether each held row set has its mirror here, with the same weights."""
        cdef LineSets held = self.terms.even_rows
        cdef int i
        sets = [held.sets[MAJOR][i] for i in range(held.count)]
        weights = self.terms.weights
        for i in range(held.count):
            image = mirror_of(sets[i], held.lines)
            if sets.count(image) != 1 or weights[sets.index(image)] != weights[i]:
                return False
            self.mirrors[i] = sets.index(image)
        return True

    cdef inline int free_edge(self, int source) noexcept nogil:
        """Return the colour whose share of a passing row set lacks the last row."""
        return self.source.sets[MAJOR][source] >> (self.source.lines - 1)

    cdef void restart(self) noexcept nogil:
        self.left = self.queued

    cdef void next(self, Tile own, Tile cross) noexcept nogil:
        """Take the fewest row sets that fill the lanes, to keep the table small."""
        cdef bint odd_held = self.odd_rows_held
        cdef const uint32_t *pair = self.queue + 2 * (self.queued - self.left)
        cdef int colour, leader, partner
        self.held[MAJOR] = own.side(self.terms, MAJOR, odd_held)
        self.held[MINOR] = cross.side(self.terms, MINOR, odd_held)
        self.passing[MAJOR] = cross.side(self.terms, MAJOR, not odd_held)
        self.passing[MINOR] = own.side(self.terms, MINOR, not odd_held)
        for colour in range(2):
            self.passing[colour].wanted += pair[0] * self.passing[colour].wanted_stride
            self.passing[colour].rows = self.sets[colour]
            self.passing[colour].row_count = 0
        self.real = 0
        cdef int needed = 1  # even column sets, by the row sets taken so far
        while self.left and not self.is_full():
            leader, partner, pair = pair[0], pair[1], pair + 2
            self.left, self.real = self.left - 1, self.real + 1 + (partner != leader)
            if self.trims_passing:
                if self.terms.black == MAJOR:
                    needed = max(needed, cross.weighted_sets(leader))
                else:
                    needed = max(needed, own.weighted_sets(leader))
                self.trim(needed)
            self.add(MINOR, leader)
            self.link(False, self.add(MAJOR, leader), leader)
            if partner != leader and self.free_edge(leader) == MAJOR:
                self.add(MINOR, partner)
                self.link(True, self.passing[MAJOR].row_count - 1, partner)
            elif partner != leader:
                self.link(True, self.add(MAJOR, partner), partner)

    cdef void trim(self, int even_columns) noexcept nogil:
        """Keep only so many even column sets in this band."""
        cdef int black = self.terms.black, white = 1 - black
        self.passing[black].column_count = even_columns
        if self.trims_held[white]:
            self.held[white].column_count = even_columns

    cdef int add(self, int colour, int source) noexcept nogil:
        """Make a row set pass for one colour, and return its place among those."""
        cdef int row = self.passing[colour].row_count
        self.sets[colour][row] = self.source.sets[colour][source]
        self.passing[colour].row_count += 1
        if colour == MINOR:
            self.links[0][row] = self.links[1][row] = Link(-1, 0)
        return row

    cdef void link(self, bint mirrored, int table_row, int source) noexcept nogil:
        cdef int last = self.passing[MINOR].row_count - 1
        self.links[mirrored][last] = Link(table_row, source)

    cdef bint is_full(self) noexcept nogil:
        cdef size_t lanes = self.kernel.lanes
        cdef size_t own = lane_count(self.passing + MINOR)
        cdef size_t cross = lane_count(self.passing + MAJOR)
        return self.real and (
            self.real + 2 > MAX_BAND
            or 2 * cross * group_count(&self.held[MAJOR]) > TABLE_ENTRIES
            or 32 * ((0 - own) % lanes + (0 - cross) % lanes) <= own + cross
        )
