# Lists of the placements on one quarter, made by the bitmask backtracker.
#
# A quarter is a small chessboard: its line i is line 2i + parity of the board.
# A group is all the placements on exactly one set of its rows and columns.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

cdef enum:
    MAX_SIDE = 15
    MAX_QUEENS = 12  # on one quarter; more would crowd its colour, up to n = 30
    GROUP_SHIFT = 4 * MAX_QUEENS
    FALLING = 32  # the first falling diagonal in a mask; the rising ones start at 0
    # The cache is emptied when it passes this many placements (32 MB), so it
    # never holds more than that and one group.
    CACHE_PLACEMENTS = 1 << 21
    CACHE_KEY_BITS = 18


cdef struct Placement:
    uint64_t diagonals
    uint64_t columns  # four bits a queen, from the top row; a join adds the group


cdef struct Quarter:
    int height
    int width
    int rising  # the diagonals of its top left square, within its colour
    int falling
    uint32_t open[MAX_SIDE]
    uint32_t blocked_rows  # those with a square that is not open


cdef struct Group:
    # A view of cached placements, and the move that takes them to their place.
    const Placement *placements
    size_t size
    int rising_shift
    int falling_shift
    uint64_t column_shift


cdef struct CacheEntry:
    uint32_t key  # 0 if unused
    uint32_t start
    uint32_t size


cdef Quarter cut_quarter(
    const uint64_t *masks, int n, int row_parity, int column_parity
) noexcept nogil:
    cdef Quarter quarter
    cdef int i, j
    quarter.height = (n + 1 - row_parity) // 2
    quarter.width = (n + 1 - column_parity) // 2
    quarter.rising = (row_parity + column_parity) // 2
    quarter.falling = FALLING + (n - 1 + column_parity - row_parity) // 2
    quarter.blocked_rows = 0
    for i in range(quarter.height):
        quarter.open[i] = 0
        for j in range(quarter.width):
            if masks[2 * i + row_parity] & bit_at(2 * j + column_parity):
                quarter.open[i] |= 1 << j
            else:
                quarter.blocked_rows |= 1 << i
    return quarter


cdef inline uint64_t diagonals_in_place(const Group *group, size_t i) noexcept nogil:
    cdef uint64_t cached = group.placements[i].diagonals
    return (
        (cached & low_bits(FALLING)) << group.rising_shift
        | cached >> FALLING << group.falling_shift
    )


@cython.final
@cython.internal
cdef class Lister:
    """Lists groups, and remembers them by shape.

    Sliding a group's rows or columns along changes nothing but its position, and
    nor does moving it to another quarter. So one list, made in the top left
    corner, serves about sixteen groups.
    """

    cdef Buffer placements, entries
    cdef size_t used, entry_count
    cdef int side
    cdef uint32_t open[MAX_SIDE]

    def __init__(self):
        self.placements, self.entries = Buffer(), Buffer()

    cdef int start(self, int side) except -1 nogil:
        """Get ready for quarters of up to `side` lines."""
        cdef size_t count = bit_at(min(2 * side - 2, <int>CACHE_KEY_BITS))
        if side != self.side:
            self.entries.reserve(count * sizeof(CacheEntry))
            self.side, self.entry_count = side, count
            self.forget()
        return 0

    cdef void forget(self) noexcept nogil:
        memset(self.entries.data, 0, self.entry_count * sizeof(CacheEntry))
        self.used = 0

    cdef int find(
        self, const Quarter *quarter, uint32_t rows, uint32_t columns, Group *group
    ) except -1 nogil:
        """Point `group` at its placements. They stay valid until the next call."""
        cdef int top = nq_lowest_bit(rows) if rows else 0
        cdef int left = nq_lowest_bit(columns) if columns else 0
        cdef uint32_t closed = 0, rest = rows & quarter.blocked_rows
        cdef int row
        while rest:
            closed |= columns & ~quarter.open[nq_lowest_bit(rest)]
            rest &= rest - 1
        rows, columns = rows >> top, columns >> left

        # A shape always has its first row and column, so the slot omits them.
        cdef uint32_t key = 1 + (rows << MAX_SIDE | columns)
        cdef size_t slot = (rows >> 1 << (self.side - 1)) | columns >> 1
        cdef CacheEntry *entry = <CacheEntry *>self.entries.data
        entry += (slot ^ slot >> CACHE_KEY_BITS) & (self.entry_count - 1)
        cdef CacheEntry found = entry[0]
        if closed or found.key != key:
            if self.used > CACHE_PLACEMENTS:
                self.forget()
            for row in range(top, quarter.height):
                self.open[row - top] = quarter.open[row] >> left
            found = CacheEntry(key, <uint32_t>self.used, 0)
            self.extend(rows, columns, 0, 0, 0)
            found.size = <uint32_t>self.used - found.start
            if closed:
                self.used = found.start  # a blocked square makes the list one of a kind
            else:
                entry[0] = found

        group.placements = <Placement *>self.placements.data
        if found.size:
            group.placements += found.start
        group.size = found.size
        group.rising_shift = quarter.rising + top + left
        group.falling_shift = quarter.falling + left - top - (MAX_SIDE - 1)
        group.column_shift = left * 0x111111111111ULL
        return 0

    cdef int extend(
        self, uint32_t rows, uint32_t free, uint64_t diagonals, uint64_t columns,
        int shift,
    ) except -1 nogil:
        """Append each way to put a queen in all of `rows`, on the `free` columns."""
        if not rows:
            self.placements.reserve((self.used + 1) * sizeof(Placement))
            (<Placement *>self.placements.data)[self.used] = Placement(
                diagonals, columns
            )
            self.used += 1
            return 0
        cdef int row = nq_lowest_bit(rows), falling = FALLING + MAX_SIDE - 1 - row
        cdef uint64_t queen, untried = free & self.open[row]
        untried &= ~(diagonals >> row | diagonals >> falling)
        while untried:
            queen = take_lowest(&untried)
            self.extend(
                rows & (rows - 1),
                free ^ <uint32_t>queen,
                diagonals | queen << row | queen << falling,
                columns | <uint64_t>nq_lowest_bit(queen) << shift,
                shift + 4,
            )
        return 0
