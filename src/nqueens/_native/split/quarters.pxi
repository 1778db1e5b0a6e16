# Lists of the placements on one quarter, made by the bitmask backtracker.
#
# A quarter is a small chessboard: its line i is line 2i + parity of the board.
# A group is all the placements on exactly one set of its rows and columns.
# Uses: kernel, support, memory, component.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

cdef enum:
    MAX_WIDTH = 15
    DIAGONALS = 58  # the bits of a mask: NQ_FALLING in each direction
    # The cache's first room (2 MB), which takes nothing until used. Once glibc frees so
    # much at once it keeps a small count's memory, and the next has no page faults.
    FIRST_PLACEMENTS = 1 << 17
    CACHE_KEY_BITS = 18
    MOST_BUILT_QUEENS = 7  # with more, the shorter lists would crowd out the rest


cdef uint64_t EACH_NIBBLE = 0x111111111111ULL  # of 12 queens


cdef struct Placement:
    uint64_t diagonals  # a mask
    uint64_t columns  # four bits a queen, from the top row


cdef struct Quarter:
    int rising  # the diagonals of its top left square, within its colour
    int falling
    int height
    uint32_t open[MAX_WIDTH]  # a mask for each row
    uint32_t blocked_rows  # those with a square that is not open


cdef struct Group:
    # A view of cached placements, and the move that takes them to their place.
    const Placement *placements
    size_t size
    int rising_shift
    int falling_shift
    uint64_t column_shift


cdef struct CacheSlot:
    uint32_t shape  # or 0 if unused
    uint32_t start  # of its placements
    uint32_t size


cdef Quarter cut_quarter(
    const uint64_t *masks, int n, int row_parity, int column_parity
) noexcept nogil:
    cdef Quarter quarter
    cdef int i, j
    quarter.height = (n + 1 - row_parity) // 2
    quarter.rising = (row_parity + column_parity) // 2
    quarter.falling = NQ_FALLING + (n - 1 + column_parity - row_parity) // 2
    quarter.blocked_rows = 0
    for i in range(quarter.height):
        quarter.open[i] = 0
        for j in range((n + 1 - column_parity) // 2):
            if masks[2 * i + row_parity] & bit_at(2 * j + column_parity):
                quarter.open[i] |= 1 << j
            else:
                quarter.blocked_rows |= 1 << i
    return quarter


cdef inline uint64_t diagonals_in_place(Group group, size_t i) noexcept nogil:
    """Move a cached placement's diagonals to where its group is.

    At n = 30 a mask has no room for one corner's diagonal. No other square is on it.
    """
    cdef uint64_t cached = group.placements[i].diagonals
    return (
        cached << group.rising_shift & low_bits(NQ_FALLING)
        | cached >> NQ_FALLING << group.falling_shift & low_bits(DIAGONALS)
    )


cdef inline bint has_closed_square(
    const Quarter *quarter, uint32_t rows, uint32_t columns
) noexcept nogil:
    cdef uint64_t rest = rows & quarter.blocked_rows
    while rest:
        if columns & ~quarter.open[nq_lowest_bit(take_lowest(&rest))]:
            return True
    return False


@cython.final
@cython.internal
cdef class Lister(Component):
    """Lists groups, and remembers them by shape.

    Sliding a group's rows or columns along changes nothing but its position, and
    nor does moving it to another quarter. So one list, made in the top left
    corner, serves about sixteen groups.
    """

    cdef Placement *placements  # of all the cached shapes, end to end
    cdef size_t used  # of the placements
    cdef CacheSlot *slots  # a hash table, in which a new shape replaces an old one
    cdef size_t slot_count  # a power of two
    cdef int width  # of the largest quarter, which the hash depends on
    cdef uint32_t open[MAX_WIDTH]  # the open squares of the shape being listed

    cdef int start(self, int width) except -1 nogil:
        """Get ready for quarters of up to `width` lines."""
        cdef size_t count = bit_at(min(2 * width - 2, <int>CACHE_KEY_BITS))
        if width != self.width:
            reserve(self.memory, &self.placements, FIRST_PLACEMENTS)
            reserve(self.memory, &self.slots, count)
            self.width, self.slot_count = width, count
            self.forget()
        return 0

    cdef void forget(self) noexcept nogil:
        memset(self.slots, 0, self.slot_count * sizeof(CacheSlot))
        self.used = 0

    cdef inline int find(
        self, const Quarter *quarter, uint32_t rows, uint32_t columns, Group *group
    ) except -1 nogil:
        """Point `group` at its placements. They stay valid until the next call."""
        cdef int top = nq_lowest_bit(rows) if rows else 0
        cdef int left = nq_lowest_bit(columns) if columns else 0
        cdef CacheSlot found
        if self.used > self.settings.cache_placements:
            self.events.emptied_caches += 1
            self.forget()
        if rows & quarter.blocked_rows and has_closed_square(quarter, rows, columns):
            self.list_closed(quarter, rows, columns, top, left, &found)
        else:
            self.look_up(rows >> top, columns >> left, &found)
        group.placements, group.size = self.placements + found.start, found.size
        group.rising_shift = quarter.rising + top + left
        group.falling_shift = quarter.falling + left - top - (MAX_WIDTH - 1)
        group.column_shift = left * EACH_NIBBLE
        return 0

    cdef inline int look_up(
        self, uint32_t rows, uint32_t columns, CacheSlot *found
    ) except -1 nogil:
        """Find a shape's list, making it if need be."""
        cdef uint32_t shape = 1 + (rows << MAX_WIDTH | columns)
        # A shape always has its first row and column, so the hash omits them.
        cdef size_t hash = (rows >> 1 << (self.width - 1)) | columns >> 1
        cdef CacheSlot *slot = self.slots
        slot += (hash ^ hash >> CACHE_KEY_BITS) & (self.slot_count - 1)
        if slot.shape != shape:
            self.list_shape(rows, columns, found)
            slot[0] = CacheSlot(shape, found.start, found.size)
        found[0] = slot[0]
        return 0

    cdef int list_shape(
        self, uint32_t rows, uint32_t columns, CacheSlot *made
    ) except -1 nogil:
        """Add a last queen to the cached lists of the others, which takes no branch."""
        cdef int queens = nq_count_bits(rows), row = 0, i, left
        cdef CacheSlot shorter[MOST_BUILT_QUEENS]  # with each column left out
        cdef uint64_t queen, hers, nibbles, rest = columns, room = 0
        cdef Placement moved
        self.flag.check()
        if not 2 <= queens <= MOST_BUILT_QUEENS:
            memset(self.open, 0xFF, sizeof(self.open))
            return self.backtrack(rows, columns, made)
        while rows >> row > 1:
            row += 1
        for i in range(queens):
            queen = columns ^ take_lowest(&rest)
            self.look_up(rows ^ 1 << row, queen >> nq_lowest_bit(queen), shorter + i)
            room += shorter[i].size
        reserve(self.memory, &self.placements, self.used + room)
        cdef Placement *end = self.placements + self.used
        rest = columns
        for i in range(queens):
            queen = take_lowest(&rest)
            left = nq_lowest_bit(columns ^ queen)
            hers = queen << row | queen << NQ_FALLING + MAX_WIDTH - 1 - row
            nibbles = left * EACH_NIBBLE & low_bits(4 * queens - 4)
            nibbles |= <uint64_t>nq_lowest_bit(queen) << 4 * queens - 4
            for moved in (self.placements + shorter[i].start)[:shorter[i].size]:
                moved.diagonals <<= left
                end[0] = Placement(moved.diagonals | hers, moved.columns + nibbles)
                end += not moved.diagonals & hers
        made[0] = CacheSlot(0, self.used, end - self.placements - self.used)
        self.used += made.size
        return 0

    cdef int list_closed(
        self, const Quarter *quarter, uint32_t rows, uint32_t columns, int top,
        int left, CacheSlot *made,
    ) except -1 nogil:
        """List a group that has a closed square, and so is one of a kind."""
        cdef int row
        self.flag.check()
        for row in range(top, quarter.height):
            self.open[row - top] = quarter.open[row] >> left
        self.backtrack(rows >> top, columns >> left, made)
        self.used = made.start
        return 0

    cdef int backtrack(
        self, uint32_t rows, uint32_t columns, CacheSlot *made
    ) except -1 nogil:
        made.start = self.used
        self.extend(rows, columns, 0, 0, 0)
        made.size = self.used - made.start
        return 0

    cdef int extend(
        self, uint32_t rows, uint32_t free, uint64_t diagonals, uint64_t columns,
        int shift,
    ) except -1 nogil:
        """Append each way to put a queen in all of `rows`, on the `free` columns."""
        if not rows:
            return self.append(diagonals, columns)
        cdef int row = nq_lowest_bit(rows), falling = NQ_FALLING + MAX_WIDTH - 1 - row
        cdef uint32_t below = rows & (rows - 1)
        cdef uint64_t queen, taken, placed, untried = free & self.open[row]
        untried &= ~(diagonals >> row | diagonals >> falling)
        while untried:
            queen = take_lowest(&untried)
            taken = diagonals | queen << row | queen << falling
            placed = columns | <uint64_t>nq_lowest_bit(queen) << shift
            if below & (below - 1) or not below:
                self.extend(below, free ^ queen, taken, placed, shift + 4)
            else:
                self.finish(below, free ^ queen, taken, placed, shift + 4)
        return 0

    cdef inline int finish(
        self, uint32_t rows, uint64_t queen, uint64_t diagonals, uint64_t columns,
        int shift,
    ) except -1 nogil:
        """Put the last queen on the one square left, if it is safe, with no branch."""
        cdef int row = nq_lowest_bit(rows)
        cdef uint64_t hers = queen << row | queen << NQ_FALLING + MAX_WIDTH - 1 - row
        self.append(diagonals | hers, columns | <uint64_t>nq_lowest_bit(queen) << shift)
        self.used -= (diagonals & hers | queen & ~self.open[row]) != 0
        return 0

    cdef inline int append(self, uint64_t diagonals, uint64_t columns) except -1 nogil:
        reserve(self.memory, &self.placements, self.used + 1)
        self.placements[self.used] = Placement(diagonals, columns)
        self.used += 1
        return 0
