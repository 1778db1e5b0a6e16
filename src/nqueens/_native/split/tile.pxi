# A tile: as many of a list's column sets as can be held at once.
#
# On an empty board of even size, it is chosen so that about a quarter of the passing
# groups can be left out. Say that a colour's passing columns leave the edge column
# free. Reflecting the other n - 1 columns keeps every square's colour, and so keeps the
# join. It takes the held set to its mirror, and the passing set to its partner:
#
#     join(held, passing) = join(mirror of held, partner of passing)
#
# So if a tile has every set's mirror, only one of each two partners need pass.
# Uses: kernel, support, memory, component, terms, side.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

cdef enum:
    MAX_TILE = 256
    TILE_REACH = 2 * MAX_TILE  # a passing set's partner, if it had one, is within this
    ABSENT = 0xFFFF


cdef struct Pick:
    uint32_t members  # as the passing colour takes them
    int source  # its place in the list, or ABSENT for a mirror that the list lacks
    int mirror  # among the picks
    int partner  # a later pick, or else 0
    bint follows  # whether it is the partner of an earlier pick


@cython.final
@cython.internal
cdef class Tile(Component):
    """Deals a list of column sets out into tiles.

    A tile's first `passing` sets are those that pass. Each of the rest, up to
    `real`, is the partner of the set `passing` places before it. The last are mirrors
    that the list lacks, with weight 0.
    """

    cdef LineSets source
    cdef int passing_colour
    cdef bint odd  # whether these are odd columns, whose edge column is the last
    cdef bint reflects  # whether mirrors and partners are in use
    cdef int even_rows  # the row sets that there are weights for
    cdef uint16_t *places  # in the source, by a set's members, or ABSENT
    cdef uint8_t *taken  # for each of the source's sets, whether a tile has had it
    cdef int left  # those that none has had
    cdef int room  # the most sets for the next tile
    # The tile in hand.
    cdef Pick picks[MAX_TILE]
    cdef int count
    cdef int passing
    cdef int real  # how many of its sets are the source's
    cdef uint32_t sets[2][MAX_TILE]  # by colour
    cdef uint16_t mirrors[MAX_TILE]  # each set's mirror
    # These two have a row for each even row set. `wanted` has a last row that is all 1.
    cdef uint8_t *weights  # TILE_REACH to a row, and 0 past `count`
    cdef uint8_t *wanted  # MAX_TILE to a row; see Side.wanted

    cdef int begin(self, Terms terms, int passing_colour, bint odd_rows) except -1:
        """Take the columns that this colour has on these, the passing, rows."""
        self.source = terms.columns(passing_colour, odd_rows)
        self.odd = terms.has_odd_columns(passing_colour, odd_rows)
        self.reflects = False
        self.passing_colour, self.even_rows = passing_colour, terms.even_rows.count
        # A probe has 16 bits for the offset of its tallies, counted in 8-byte words.
        cdef int most_groups = (8 << 16) // self.kernel.lanes
        cdef int most_sets = most_groups // terms.rows(not odd_rows).count // 8 * 8
        self.room = min(self.settings.tile_sets, most_sets)
        reserve(self.memory, &self.weights, self.even_rows * TILE_REACH)
        reserve(self.memory, &self.wanted, (self.even_rows + 1) * MAX_TILE)
        reserve(self.memory, &self.taken, self.source.count)
        reserve(self.memory, &self.places, bit_at(self.source.lines))
        memset(self.places, 0xFF, bit_at(self.source.lines) * sizeof(uint16_t))
        memset(self.wanted + self.even_rows * MAX_TILE, 1, MAX_TILE)
        cdef int i
        for i in range(self.source.count):
            self.places[self.source.sets[passing_colour][i]] = i
        self.restart()
        return 0

    cdef double work_with_partners(self) noexcept nogil:
        """Return the work with partners as a share of that without, for these sets.

        Partners make fewer groups pass, but mirrors that the list lacks must be held.
        """
        cdef int i, lacking = 0, paired = 0, partner, count = self.source.count
        cdef uint32_t members
        for i in range(count):
            members = self.source.sets[self.passing_colour][i]
            lacking += self.places[mirror_of(members, self.source.lines)] == ABSENT
            partner = self.find_partner(members)
            paired += partner != ABSENT and partner != i
        return (1 + <double>lacking / count) * (1 - 0.5 * paired / count)

    cdef void reflect(self) noexcept nogil:
        self.reflects = True

    cdef void restart(self) noexcept nogil:
        memset(self.taken, 0, self.source.count)
        self.left = self.source.count

    cdef void next(self) noexcept nogil:
        """Make the next tile, of an even share of the sets that are left."""
        cdef int source, share = ceiling(self.left, ceiling(self.left, self.room))
        self.count = self.real = 0
        for source in range(self.source.count):
            if self.real >= share:
                break
            self.pick_family(source)
        self.left -= self.real
        self.arrange()

    cdef void shrink(self, int room) noexcept nogil:
        """Give this tile's sets back, and make smaller tiles from now on."""
        cdef int i
        for i in range(self.count):
            if self.picks[i].source != ABSENT:
                self.taken[self.picks[i].source] = False
        self.events.shrunken_tiles += 1
        self.left, self.room = self.left + self.real, max(room, 2)
        self.next()

    cdef bint pick_family(self, int source) noexcept nogil:
        """Pick a set, its mirror, their partners, and so on. Say if it was free."""
        if source == ABSENT or self.taken[source] or self.count >= self.room:
            return False
        cdef uint32_t members = self.source.sets[self.passing_colour][source]
        cdef uint32_t image = members
        if self.reflects:
            image = mirror_of(members, self.source.lines)
        cdef int first = self.count, last = first + (image != members), i, next
        if last >= self.room:
            return False
        self.pick(members, source, last)
        if last > first:
            self.pick(image, self.places[image], first)
        for i in range(first, last + 1 if self.reflects else first):
            next = self.count
            if self.picks[i].source != ABSENT and self.pick_family(
                self.find_partner(self.picks[i].members)
            ):
                self.picks[i].partner, self.picks[next].follows = next, True
        return True

    cdef void pick(self, uint32_t members, int source, int mirror) noexcept nogil:
        if source == ABSENT or self.taken[source]:
            source = ABSENT
        else:
            self.taken[source] = True
            self.real += 1
        self.picks[self.count] = Pick(members, source, mirror, 0, False)
        self.count += 1

    cdef inline int find_partner(self, uint32_t members) noexcept nogil:
        if members >> (self.source.lines - 1 if self.odd else 0) & 1:
            return ABSENT  # it has the edge column
        members = mirror_of(members, self.source.lines)
        return self.places[members >> 1 if self.odd else members << 1]

    cdef void arrange(self) noexcept nogil:
        """Order the picks: with a later partner, with none, partners, and lacking."""
        cdef int positions[MAX_TILE]
        cdef int i, row, pairs = 0, leader = 0, loner, lacking
        for i in range(self.count):
            pairs += self.picks[i].follows
        self.events.partners += pairs
        self.passing, loner, lacking = self.real - pairs, pairs, self.real
        for i in range(self.count):
            if self.picks[i].source == ABSENT:
                positions[i] = lacking
                lacking += 1
            elif self.picks[i].partner:
                positions[i] = leader
                positions[self.picks[i].partner] = self.passing + leader
                leader += 1
            elif not self.picks[i].follows:
                positions[i] = loner
                loner += 1

        cdef const Pick *pick
        cdef uint32_t every = low_bits(self.source.lines)
        memset(self.weights, 0, self.even_rows * TILE_REACH)
        for i in range(self.count):
            pick = self.picks + i
            self.sets[self.passing_colour][positions[i]] = pick.members
            self.sets[1 - self.passing_colour][positions[i]] = pick.members ^ every
            self.mirrors[positions[i]] = positions[pick.mirror]
            for row in range(self.even_rows if pick.source != ABSENT else 0):
                self.weights_for(row)[positions[i]] = self.source.weights[
                    row * self.source.count + pick.source
                ]
        cdef const uint8_t *weights
        for row in range(self.even_rows):
            weights = self.weights_for(row)
            for i in range(self.count):
                self.wanted[row * MAX_TILE + i] = (
                    weights[i] | weights[self.mirrors[i]] | weights[self.passing + i]
                )

    cdef inline uint8_t *weights_for(self, int even_row) noexcept nogil:
        """Return the weight of each of the tile's sets, with one even row set."""
        return self.weights + even_row * TILE_REACH

    cdef int weighted_sets(self, int even_row) noexcept nogil:
        """Count the tile's sets up to the last that has weight with an even row set."""
        cdef int count = self.count
        while count and not self.weights_for(even_row)[count - 1]:
            count -= 1
        return count

    cdef inline int image(self, int position, bint mirrored) noexcept nogil:
        """Return a set's position, or its mirror's. Past the end, any will do."""
        if position >= self.count:
            return 0
        return self.mirrors[position] if mirrored else position

    cdef Side side(self, Terms terms, int colour, bint odd_rows) noexcept nogil:
        """Return the groups that these columns make with all the even, or odd, rows."""
        cdef Side side
        side.quarter = &terms.quarters[colour][odd_rows]
        side.columns, side.column_count = self.sets[colour], self.count
        if colour == self.passing_colour:
            side.column_count = self.passing
        if odd_rows:  # weights go by even row set, so these are all wanted
            side.rows = terms.odd_rows.sets[colour]
            side.row_count = terms.odd_rows.count
            side.wanted = self.wanted + self.even_rows * MAX_TILE
            side.wanted_stride = 0
        else:
            side.rows, side.row_count = terms.even_rows.sets[colour], self.even_rows
            side.wanted, side.wanted_stride = self.wanted, MAX_TILE
        return side
