# Cuts a box's list of column sets into tiles.
#
# A box lists the sets of rows and of columns that each colour may take (terms.pxi). For
# each row set and column set, a colour has a group of ways to place its queens. Those
# on one kind of row, even or odd, are "held" in memory. Those on the other kind "pass"
# by, and are compared with the held ones in a "join" (side.pxi). A tile is as many of
# the column sets as can have their groups held at once.
#
# On an empty board of even size, this file also pairs up about half of the column sets,
# so that each pair needs only one join. That saves about a quarter of the joins.
# Suppose that a colour's passing columns are the odd ones, and that it does not use the
# last column, n - 1. Then we can reflect just the columns 0 to n - 2. Every square
# keeps its colour, so the colour's count is unchanged. For n = 8:
#
#     columns        0 1 2 3 4 5 6 7
#     before         h p . p h . . .        h  a held column
#     after          . . h p . p h .        p  a passing column
#
# The held set turns into its mirror image among the even columns. The passing set turns
# into another set, which we call its partner:
#
#     join(held, passing) = join(mirror of held, partner of passing)
#
# So if a tile has the mirror image of each of its sets, then only one of two partners
# needs to pass. Passing even columns work alike, with column 0 as the unused one. The
# box has two lists of column sets, even and odd. Each list is held by one colour and
# passes for the other, so each tile needs both its mirror images and its partners.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from nqueens._native.kernel cimport NQ_MAX_HELD_GROUPS
from nqueens._native.bits cimport bit_at, ceiling, low_bits
from nqueens._native.support cimport reserve

cdef enum:
    MAX_TILE = 256  # the most sets in a tile
    # A row of a tile's weights is padded with zeros to this length, so that looking
    # where a set's partner would be is safe even if it has none.
    TILE_REACH = 2 * MAX_TILE
    ABSENT = 0xFFFF  # the position of a set that is not in the box's list


cdef struct Pick:
    # A set that has been picked for the next tile, before the tile is put in order.
    uint32_t members  # the columns that the passing colour takes
    int source  # its position in the box's list, or ABSENT for an added mirror image
    int mirror  # the index of the pick that is its mirror image
    int partner  # the index of a later pick that is its partner, or else 0
    bint follows  # whether it is the partner of an earlier pick


@cython.final
@cython.internal
cdef class Tile(Component):
    """Goes through one list of column sets, a tile at a time.

    The sets of a tile are in this order:

        0                               passing_count   listed_count    count
        | leaders       | loners        | partners      | added         |

    Only the leaders and the loners pass. Each leader's partner is `passing_count`
    places after it, and a loner has no partner here. The added sets are mirror images
    that the box's list lacks, and have weight 0. Without partners, all are loners.
    """

    cdef LineSets box_sets  # the box's list
    cdef int passing_colour  # the colour for which these columns pass
    cdef bint odd  # whether these are the odd columns
    cdef bint reflects  # whether mirror images and partners are in use
    cdef int even_rows  # the box's number of even row sets
    cdef uint16_t *position_of  # each possible set's position in `box_sets`, or ABSENT
    cdef uint8_t *taken  # for each set of `box_sets`, whether some tile has had it
    cdef int left  # how many sets no tile has had yet
    cdef int room  # the most sets that the next tile may have

    # The current tile.
    cdef Pick picks[MAX_TILE]
    cdef int passing_count, listed_count, count  # as drawn above
    cdef uint32_t sets[2][MAX_TILE]  # each colour's share of the columns
    cdef uint16_t mirrors[MAX_TILE]  # the position of each set's mirror image
    cdef uint8_t *weights  # see `weights_for`
    # wanted[a * MAX_TILE + i] is 0 if no term needs the group of even row set a and
    # column set i. After the last a come MAX_TILE ones, which serve any odd row set.
    cdef uint8_t *wanted

    cdef int begin(self, Terms terms, int passing_colour, bint odd_rows) except -1:
        """Start on the column sets that a colour has on the passing rows.

        `odd_rows` says whether the passing rows are the odd ones.
        """
        self.box_sets = terms.columns(passing_colour, odd_rows)
        self.odd = terms.has_odd_columns(passing_colour, odd_rows)
        self.reflects = False
        self.passing_colour, self.even_rows = passing_colour, terms.even_rows.count
        self.room = self.most_sets(held_rows=terms.rows(not odd_rows).count)
        self.make_room()
        self.index_sets()
        self.restart()
        return 0

    cdef int most_sets(self, int held_rows) noexcept nogil:
        """Return the most sets that a tile may have, with so many held row sets."""
        # The kernel can number only so many held groups, and columns come in eights.
        return min(self.settings.tile_sets, 8 * (NQ_MAX_HELD_GROUPS // held_rows // 8))

    cdef int make_room(self) except -1:
        """Size the arrays for this box, and fill the last row of `wanted` with ones."""
        cdef int rows = self.even_rows
        reserve(self.memory, &self.weights, rows * TILE_REACH, sizeof(uint8_t))
        reserve(self.memory, &self.wanted, (rows + 1) * MAX_TILE, sizeof(uint8_t))
        reserve(self.memory, &self.taken, self.box_sets.count, sizeof(uint8_t))
        memset(self.wanted + rows * MAX_TILE, 1, MAX_TILE)
        return 0

    cdef int index_sets(self) except -1:
        """Fill in `position_of`."""
        cdef size_t possible_sets = <size_t>1 << self.box_sets.lines
        reserve(self.memory, &self.position_of, possible_sets, sizeof(uint16_t))
        # Two bytes of 0xFF make ABSENT.
        memset(self.position_of, 0xFF, possible_sets * sizeof(uint16_t))
        cdef int i
        for i in range(self.box_sets.count):
            self.position_of[self.box_sets.sets[self.passing_colour][i]] = i
        return 0

    cdef double work_with_partners(self) noexcept nogil:
        """Estimate this list's work with partners, as a share of its work without.

        Partners make fewer sets pass. But any mirror images that the list lacks must be
        added, and those make more placements to hold.
        """
        cdef int i, lacking = 0, paired = 0, partner, count = self.box_sets.count
        cdef uint32_t members
        for i in range(count):
            members = self.box_sets.sets[self.passing_colour][i]
            if self.position_of[mirror_of(members, self.box_sets.lines)] == ABSENT:
                lacking += 1
            partner = self.find_partner(members)
            if partner != ABSENT and partner != i:
                paired += 1
        return (1 + <double>lacking / count) * (1 - 0.5 * paired / count)

    cdef void enable_partners(self) noexcept nogil:
        """Use mirror images and partners in this box's tiles."""
        self.reflects = True

    cdef inline bint has_partners(self) noexcept nogil:
        """Say whether any set of the current tile borrows its joins from a leader."""
        return self.listed_count > self.passing_count

    cdef void restart(self) noexcept nogil:
        """Go back to the start of the list."""
        memset(self.taken, 0, self.box_sets.count)
        self.left = self.box_sets.count

    cdef void next(self) noexcept nogil:
        """Make the next tile. The sets that are left are shared out about equally."""
        cdef int tiles_left = ceiling(self.left, self.room)
        cdef int source, share = ceiling(self.left, tiles_left)
        self.count = self.listed_count = 0
        for source in range(self.box_sets.count):
            if self.listed_count >= share:
                break
            self.pick_family(source, follows=False)
        self.left -= self.listed_count
        self.arrange()

    cdef void shrink(self, int room) noexcept nogil:
        """Replace the current tile with a smaller one, and keep later ones as small."""
        cdef int i
        for i in range(self.count):
            if self.picks[i].source != ABSENT:
                self.taken[self.picks[i].source] = False
        self.events.shrunken_tiles += 1
        self.left += self.listed_count
        self.room = max(room, 2)  # A set and its mirror image must fit.
        self.next()

    cdef bint pick_family(self, int source, bint follows) noexcept nogil:
        """Pick a set and its mirror image, and call itself for the partner of each.

        So it follows a chain: a set, its mirror, that one's partner, and so on.
        `follows` says that the set is the partner of one that is already picked.
        Return false, and pick nothing, if the set is taken or the tile has no room.
        """
        if source == ABSENT or self.taken[source] or self.count >= self.room:
            return False
        cdef uint32_t members = self.box_sets.sets[self.passing_colour][source]
        if not self.reflects:
            self.pick(members, source, self.count)
            return True

        cdef uint32_t image = mirror_of(members, self.box_sets.lines)
        cdef int first = self.count, i, next
        cdef int last = first if image == members else first + 1
        if last >= self.room:
            return False
        self.pick(members, source, last)
        if last > first:
            self.pick(image, self.position_of[image], first)
        # A set that follows cannot also lead, even if the box lists its leader twice.
        for i in range(first + 1 if follows else first, last + 1):
            next = self.count  # where the partner will be, if it can be picked
            if self.picks[i].source != ABSENT and self.pick_family(
                self.find_partner(self.picks[i].members), follows=True
            ):
                self.picks[i].partner, self.picks[next].follows = next, True
        return True

    cdef void pick(self, uint32_t members, int source, int mirror) noexcept nogil:
        """Append one pick. If an earlier tile had the set, it counts as added."""
        if source == ABSENT or self.taken[source]:
            source = ABSENT
        else:
            self.taken[source] = True
            self.listed_count += 1
        self.picks[self.count] = Pick(
            members=members, source=source, mirror=mirror, partner=0, follows=False
        )
        self.count += 1

    cdef inline int find_partner(self, uint32_t members) noexcept nogil:
        """Return the position of a set's partner in the box's list, or ABSENT."""
        cdef int edge_column = self.box_sets.lines - 1 if self.odd else 0
        if members & bit_at(edge_column):
            return ABSENT
        # Reflecting without the edge column gives the mirror image, moved by one bit
        # away from that edge.
        cdef uint32_t image = mirror_of(members, self.box_sets.lines)
        return self.position_of[image >> 1 if self.odd else image << 1]

    cdef void arrange(self) noexcept nogil:
        """Put the picks in the order that the class's docstring draws."""
        cdef int positions[MAX_TILE]  # where each pick goes
        cdef int i, pairs = 0
        for i in range(self.count):
            if self.picks[i].follows:
                pairs += 1
        self.events.partners += pairs
        self.passing_count = self.listed_count - pairs
        cdef int next_leader = 0, next_loner = pairs, next_added = self.listed_count
        for i in range(self.count):
            if self.picks[i].source == ABSENT:
                positions[i] = next_added
                next_added += 1
            elif self.picks[i].partner:
                positions[i] = next_leader
                positions[self.picks[i].partner] = self.passing_count + next_leader
                next_leader += 1
            elif not self.picks[i].follows:
                positions[i] = next_loner
                next_loner += 1

        cdef const Pick *pick
        cdef uint32_t every = low_bits(self.box_sets.lines)
        for i in range(self.count):
            pick = self.picks + i
            self.sets[self.passing_colour][positions[i]] = pick.members
            self.sets[1 - self.passing_colour][positions[i]] = pick.members ^ every
            self.mirrors[positions[i]] = positions[pick.mirror]
        self.copy_weights(positions)

    cdef void copy_weights(self, const int *positions) noexcept nogil:
        """Fill `weights` and `wanted`, given the position of each pick."""
        cdef int i, row, count = self.count, passing = self.passing_count
        cdef const uint8_t *listed
        cdef uint8_t *weights
        cdef uint8_t *wanted
        memset(self.weights, 0, self.even_rows * TILE_REACH)
        for row in range(self.even_rows):
            listed = self.box_sets.weights + row * self.box_sets.count
            weights, wanted = self.weights_for(row), self.wanted + row * MAX_TILE
            for i in range(count):
                if self.picks[i].source != ABSENT:
                    weights[positions[i]] = listed[self.picks[i].source]
            # A set's joins also serve its mirror image and, if it leads, its partner.
            for i in range(count):
                wanted[i] = weights[i] | weights[self.mirrors[i]] | weights[passing + i]

    cdef inline uint8_t *weights_for(self, int even_row) noexcept nogil:
        """Return the weight of each of the tile's sets, with one even row set."""
        return self.weights + even_row * TILE_REACH

    cdef int weighted_sets(self, int even_row) noexcept nogil:
        """Return the length of `weights_for(even_row)`, without its trailing zeros."""
        cdef int count = self.count
        while count and not self.weights_for(even_row)[count - 1]:
            count -= 1
        return count

    cdef inline int mirror_if(self, int position, bint mirrored) noexcept nogil:
        """Return `position` itself, or if `mirrored`, that of the set's mirror image.

        A position past the end is padding, with weight 0, so any valid answer will do.
        """
        if position >= self.count:
            return 0
        return self.mirrors[position] if mirrored else position

    cdef Side side(self, Terms terms, int colour, bint odd_rows) noexcept nogil:
        """Return a colour's groups for this tile, with all the odd or even row sets."""
        cdef Side side
        side.quarter = &terms.quarters[colour][odd_rows]
        side.columns = self.sets[colour]
        side.column_count = self.count
        if colour == self.passing_colour:
            side.column_count = self.passing_count
        if odd_rows:
            # A column set's weight depends on the even row set, which is on the other
            # side. So none of these groups can be ruled out.
            side.rows = terms.odd_rows.sets[colour]
            side.row_count = terms.odd_rows.count
            side.wanted = self.wanted + self.even_rows * MAX_TILE
            side.wanted_stride = 0
        else:
            side.rows, side.row_count = terms.even_rows.sets[colour], self.even_rows
            side.wanted, side.wanted_stride = self.wanted, MAX_TILE
        return side
