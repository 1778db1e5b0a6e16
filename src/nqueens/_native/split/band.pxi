# Cuts a box's passing row sets into bands.
#
# A box lists the sets of rows and of columns that each colour may take. The major
# colour has more queens than the minor one (terms.pxi). Placements on one kind of row,
# even or odd, are "held" in memory. Those on the other kind "pass" by, and are compared
# with the held ones in a "join" (side.pxi), one vector's worth at a time.
#
# A band is the few row sets that are counted together: first the minor colour, whose
# counts go into a table, and then the major colour, which is multiplied by that table.
# With all the row sets at once, the table would not fit the CPU's cache. With only one,
# much of the last vector would be empty. So a band takes just enough to fill vectors.
#
# On an empty board of even size, row sets have partners, as column sets do (tile.pxi).
# If a colour's odd rows pass and do not include the last row, then reflecting the other
# n - 1 rows leaves that colour's count unchanged. The last row belongs to just one of
# the colours, so the other colour can always do this. A pair of partners then needs
# three joins instead of four: two for one colour, and one for the other.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from nqueens._native.bits cimport ceiling
from nqueens._native.support cimport reserve

cdef enum:
    MAX_BAND = 32  # the most passing row sets of one colour
    FULL_TABLE = 1 << 21  # A band is full once its table has more entries than this.
    # A band is also full once at most 1/32 of its vectors' lanes would be empty.
    LANES_FOR_EACH_EMPTY_ONE = 32
    # With row partners, one table entry adds up four terms. On a board larger than
    # this, the entry could overflow. The head of loops.pxi has the bounds.
    LARGEST_PAIRED_BOARD = 26
    UNPAIRED = 2  # a sort key for sets with no partner, after those of the two colours
    NOWHERE = -1


cdef struct Link:
    # Where the minor colour's counts for one passing row set go.
    int table_row  # the index of a row set that passes for the major colour, or NOWHERE
    int row_set  # the position in the box of the row set whose weights apply


@cython.final
@cython.internal
cdef class Band(Component):
    """Goes through a box's passing row sets, a band at a time."""

    cdef Terms terms
    cdef LineSets box_sets  # the box's list of passing row sets
    cdef bint odd_rows_held
    cdef bint trims_passing  # see `start_trimming`
    cdef bint trims_held[2]  # for each colour
    cdef uint8_t mirrors[MAX_HELD_ROWS]  # the position of each held row set's mirror
    # Pairs of positions in `box_sets`: a leader and its partner, in the order in which
    # bands take them. A set that has no partner is paired with itself.
    cdef uint32_t *queue
    cdef int queued  # how many pairs there are
    cdef int left  # how many of them no band has had yet

    # The current band. The arrays of two are indexed by colour, except `links`.
    cdef int row_sets  # how many of the box's row sets it counts, partners included
    cdef Side held[2]
    cdef Side passing[2]
    cdef uint32_t sets[2][MAX_BAND]  # the row sets that pass
    # links[mirrored][i] is for the minor colour's passing row set i. With `mirrored`
    # true, its counts are stored under the mirror image of each held row set.
    cdef Link links[2][MAX_BAND]

    cdef int begin(self, Terms terms, bint odd_rows_held, bint reflects) except -1:
        """Start on a box. `reflects` says whether its board allows partners."""
        self.terms, self.odd_rows_held = terms, odd_rows_held
        self.box_sets = terms.rows(not odd_rows_held)
        self.trims_passing = self.trims_held[MAJOR] = self.trims_held[MINOR] = False
        cdef int i
        if odd_rows_held or terms.n > LARGEST_PAIRED_BOARD:
            reflects = False
        if reflects and self.find_mirrors():
            pairs = self.pair_up()
        else:
            pairs = [(UNPAIRED, i, i) for i in range(self.box_sets.count)]
        self.queued = len(pairs)
        reserve(self.memory, &self.queue, 2 * self.queued, sizeof(self.queue[0]))
        for i, (_, leader, partner) in enumerate(pairs):
            self.queue[2 * i], self.queue[2 * i + 1] = leader, partner
        return 0

    cdef list pair_up(self):
        """Return (the colour that shares a join, leader, partner) for each pair.

        They are sorted by that colour, so that a band's pairs are of one kind. Each
        pair then adds the same number of lanes, which helps to fill whole vectors.
        """
        cdef int i, colour
        cdef uint32_t members, partner
        pairs = []
        # For each colour, a map from a partner that has not come yet to its leader.
        waiting = [{}, {}]
        for i in range(self.box_sets.count):
            colour = self.colour_without_last_row(i)
            members = self.box_sets.sets[colour][i]
            partner = mirror_of(members, self.box_sets.lines) >> 1
            if members in waiting[colour]:
                pairs.append((colour, waiting[colour].pop(members), i))
            elif partner in waiting[colour]:  # The box lists this set twice.
                pairs.append((UNPAIRED, i, i))
            else:
                waiting[colour][partner] = i
        self.events.row_partners += len(pairs)
        for leaders in waiting:
            pairs += [(UNPAIRED, i, i) for i in leaders.values()]
        return sorted(pairs)

    cdef void start_trimming(self, bint sieve) noexcept nogil:
        """Make each band leave out its last even column sets, if their weights are 0.

        See trim.pxi. The odd rows must be held. Then the even columns pass for the
        colour that is black on the board, and are held for white. `sieve` says that the
        major colour uses the join of sieve.pxi, which cannot skip any held placements.
        """
        cdef int white = 1 - self.terms.black
        self.trims_passing = True
        self.trims_held[white] = white == MINOR or not sieve

    cdef bint find_mirrors(self) except -1:
        """Fill `mirrors`, and say whether the held row sets allow partners.

        They do if the box lists each one's mirror image once, with the same weights.
        """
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

    cdef inline int colour_without_last_row(self, int source) noexcept nogil:
        """Return the colour that does not get the last row, in one passing row set."""
        if self.box_sets.sets[MAJOR][source] >> (self.box_sets.lines - 1):
            return MINOR
        return MAJOR

    cdef inline bint has_partners(self) noexcept nogil:
        """Say whether any of the box's passing row sets have been paired up."""
        return self.queued < self.box_sets.count

    cdef void restart(self) noexcept nogil:
        """Go back to the first band."""
        self.left = self.queued

    cdef void next(self, Tile own, Tile cross) noexcept nogil:
        """Make the next band, to go with the current tile of each kind of column."""
        cdef bint odd_held = self.odd_rows_held
        cdef const uint32_t *pair = self.queue + 2 * (self.queued - self.left)
        cdef int colour, leader, partner
        self.held[MAJOR] = own.side(self.terms, MAJOR, odd_held)
        self.held[MINOR] = cross.side(self.terms, MINOR, odd_held)
        self.passing[MAJOR] = cross.side(self.terms, MAJOR, not odd_held)
        self.passing[MINOR] = own.side(self.terms, MINOR, not odd_held)
        # So far the passing sides have all the box's row sets, so empty them.
        for colour in range(2):
            # Start `wanted` at this band's first row set. Even row sets are taken in
            # the box's order. Odd ones may not be, but their stride is 0.
            self.passing[colour].wanted += pair[0] * self.passing[colour].wanted_stride
            self.passing[colour].rows = self.sets[colour]
            self.passing[colour].row_count = 0
        self.row_sets = 0

        cdef int needed = 1  # how many even column sets the row sets so far need
        while self.left and not self.is_full():
            leader, partner = pair[0], pair[1]
            pair += 2
            self.left -= 1
            self.add_pair(leader, partner)
            if self.trims_passing:
                if self.terms.black == MAJOR:
                    needed = max(needed, cross.weighted_sets(leader))
                else:
                    needed = max(needed, own.weighted_sets(leader))
                self.trim(needed)

    cdef void add_pair(self, int leader, int partner) noexcept nogil:
        """Add a row set to the band, and its partner if that is a different set."""
        cdef int table_row = self.add(MAJOR, leader)
        self.add(MINOR, leader)
        self.link(False, table_row, leader)
        self.row_sets += 1
        if partner == leader:
            return
        self.row_sets += 1
        if self.colour_without_last_row(leader) == MAJOR:
            # The major colour's join serves both, so both use its row of the table.
            self.add(MINOR, partner)
            self.link(True, table_row, partner)
        else:
            # The minor colour's join serves both, so it goes to two table rows.
            self.link(True, self.add(MAJOR, partner), partner)

    cdef int add(self, int colour, int source) noexcept nogil:
        """Make one of the box's row sets pass for a colour. Return its index there."""
        cdef int row = self.passing[colour].row_count
        self.sets[colour][row] = self.box_sets.sets[colour][source]
        self.passing[colour].row_count += 1
        if colour == MINOR:
            self.links[0][row] = self.links[1][row] = Link(table_row=NOWHERE, row_set=0)
        return row

    cdef void link(self, bint mirrored, int table_row, int source) noexcept nogil:
        """Send the counts of the minor colour's newest row set to a table row."""
        cdef int last = self.passing[MINOR].row_count - 1
        self.links[mirrored][last] = Link(table_row=table_row, row_set=source)

    cdef void trim(self, int even_columns) noexcept nogil:
        """Keep only the first `even_columns` even column sets in this band."""
        cdef int black = self.terms.black, white = 1 - black
        self.passing[black].column_count = even_columns
        if self.trims_held[white]:
            self.held[white].column_count = even_columns

    cdef bint is_full(self) noexcept nogil:
        """Say whether the band should take no more row sets."""
        if not self.row_sets:
            return False
        cdef size_t lanes = self.kernel.lanes
        cdef size_t minor = group_count(self.passing + MINOR)
        cdef size_t major = group_count(self.passing + MAJOR)
        cdef size_t vectors = ceiling(minor, lanes) + ceiling(major, lanes)
        cdef size_t empty_lanes = vectors * lanes - minor - major
        return (
            self.row_sets + 2 > MAX_BAND  # Another pair might not fit.
            or major * group_count(&self.held[MAJOR]) > FULL_TABLE
            or empty_lanes * LANES_FOR_EACH_EMPTY_ONE <= minor + major
        )
