# Lists the ways to put queens on given rows and columns of one quarter of the board.
#
# A quarter is the squares whose row is even (or odd) and whose column is even (or odd).
# It is a small chessboard of its own: its line i is line 2i or 2i + 1 of the board.
# A placement puts one queen on each of some rows and columns of a quarter, with no two
# on a diagonal. A group is all the placements for one set of rows and one of columns.
#
# A count asks for millions of groups, so backtracking for each one would take most of
# the time. But a group depends only on its shape, which is the gaps between its lines.
# So each shape is listed once, as if it lay in the top left corner, and is cached. To
# move a cached placement to where it is wanted, its diagonals are shifted.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from nqueens._native.kernel cimport NQ_FALLING, nq_count_bits, nq_lowest_bit
from nqueens._native.bits cimport bit_at, low_bits, take_lowest
from nqueens._native.support cimport reserve

cdef enum:
    MAX_WIDTH = 15  # lines in a quarter of the largest board
    DIAGONALS = 58  # bits in a diagonal mask: NQ_FALLING for each direction
    # In a cached placement, the falling diagonal of the top left square has this bit.
    CORNER_FALLING = NQ_FALLING + MAX_WIDTH - 1
    COLUMN_BITS = 4  # for each queen, in Placement.columns
    # The cache starts with room for this many placements, which is 2 MB. Pages that are
    # never touched cost nothing. And once glibc has freed so large a block, it starts
    # to keep freed memory for reuse, which spares later calls their page faults.
    FIRST_PLACEMENTS = 1 << 17
    CACHE_KEY_BITS = 18  # The hash table has at most 2**18 slots.
    # A shape with more queens than this is listed by backtracking. Building it from
    # shorter lists would fill the cache with those lists.
    MOST_BUILT_QUEENS = 7


# Adding this to Placement.columns moves each of up to 12 queens one column right.
cdef uint64_t ONE_COLUMN_RIGHT = 0x111111111111ULL


cdef struct Placement:
    # The diagonals that its queens stand on, as a mask (drawn in kernels/kernel.h). In
    # the cache, a queen on (row, column) has the rising bit row + column, and the
    # falling bit CORNER_FALLING + column - row.
    uint64_t diagonals
    # The column of each queen, with the top row's queen in the lowest bits:
    #
    #     bits   ... 11-8    7-4     3-0
    #            ... third   second  first
    uint64_t columns


cdef struct Quarter:
    # The bits of a diagonal mask that belong to the quarter's top left square. Only the
    # diagonals of its own colour are numbered, so neighbours differ by 1.
    int rising
    int falling
    int height  # its number of rows
    uint32_t open[MAX_WIDTH]  # for each row, a mask of the squares that allow a queen
    uint32_t rows_with_gaps  # a mask of the rows in which some square does not


cdef struct Group:
    # A group's cached placements, and the shifts that move them to its position.
    const Placement *placements
    size_t size
    int rising_shift
    int falling_shift
    uint64_t column_shift  # to be added to Placement.columns


cdef struct CacheSlot:
    uint32_t shape  # its rows and columns, as `look_up` encodes them; 0 if unused
    uint32_t start  # the index of its first placement in Lister.placements
    uint32_t size  # its number of placements


cdef Quarter cut_quarter(
    const uint64_t *masks, int n, int row_parity, int column_parity
) noexcept nogil:
    """Return one quarter of a board, given the open squares of each of its rows."""
    cdef Quarter quarter
    cdef int i, j
    quarter.height = (n + 1 - row_parity) // 2
    quarter.rising = (row_parity + column_parity) // 2
    quarter.falling = NQ_FALLING + (n - 1 + column_parity - row_parity) // 2
    quarter.rows_with_gaps = 0
    for i in range(quarter.height):
        quarter.open[i] = 0
        for j in range((n + 1 - column_parity) // 2):
            if masks[2 * i + row_parity] & bit_at(2 * j + column_parity):
                quarter.open[i] |= 1 << j
            else:
                quarter.rows_with_gaps |= 1 << i
    return quarter


cdef inline uint64_t diagonals_in_place(Group group, size_t i) noexcept nogil:
    """Return the diagonals of a group's placement i, at the group's real position.

    At n = 30, the mask has no bit for the diagonal of one corner, and that bit is cut
    off. This is harmless, because no other square is on that diagonal.
    """
    cdef uint64_t cached = group.placements[i].diagonals
    cdef uint64_t rising = (cached << group.rising_shift) & low_bits(NQ_FALLING)
    cdef uint64_t falling = (cached >> NQ_FALLING) << group.falling_shift
    return rising | (falling & low_bits(DIAGONALS))


cdef inline uint64_t diagonals_of(uint64_t column_bit, int row) noexcept nogil:
    """Return the two diagonals of one queen of a cached placement."""
    return (column_bit << row) | (column_bit << (CORNER_FALLING - row))


cdef inline bint has_closed_square(
    const Quarter *quarter, uint32_t rows, uint32_t columns
) noexcept nogil:
    """Say whether any square on these rows and columns does not allow a queen."""
    cdef uint64_t rest = rows & quarter.rows_with_gaps
    while rest:
        if columns & ~quarter.open[nq_lowest_bit(take_lowest(&rest))]:
            return True
    return False


@cython.final
@cython.internal
cdef class Lister(Component):
    """Lists groups, and caches them by shape. One shape serves about sixteen groups."""

    cdef Placement *placements  # those of all the cached shapes, end to end
    cdef size_t used  # how many placements there are
    cdef CacheSlot *slots  # a hash table. On a collision, the new shape evicts the old.
    cdef size_t slot_count  # a power of two
    cdef int width  # the lines in the board's largest quarter; the hash depends on it
    cdef uint32_t open[MAX_WIDTH]  # the open squares of the shape that is being listed

    cdef int start(self, int width) except -1 nogil:
        """Get ready for quarters of up to `width` lines."""
        cdef size_t count = bit_at(min(2 * width - 2, <int>CACHE_KEY_BITS))
        if width != self.width:
            reserve(
                self.memory, &self.placements, FIRST_PLACEMENTS,
                sizeof(self.placements[0]),
            )
            reserve(self.memory, &self.slots, count, sizeof(self.slots[0]))
            self.width, self.slot_count = width, count
            self.forget()
        return 0

    cdef void forget(self) noexcept nogil:
        """Empty the cache."""
        memset(self.slots, 0, self.slot_count * sizeof(CacheSlot))
        self.used = 0

    cdef inline int find(
        self, const Quarter *quarter, uint32_t rows, uint32_t columns, Group *group
    ) except -1 nogil:
        """Point `group` at the placements for two masks of a quarter's lines.

        The placements stay valid only until the next call.
        """
        cdef int top = nq_lowest_bit(rows) if rows else 0
        cdef int left = nq_lowest_bit(columns) if columns else 0
        cdef CacheSlot found
        if self.used > self.settings.cache_placements:
            self.events.emptied_caches += 1
            self.forget()
        if has_closed_square(quarter, rows, columns):
            self.list_closed(quarter, rows, columns, top, left, &found)
        else:
            self.look_up(rows >> top, columns >> left, &found)
        group.placements, group.size = self.placements + found.start, found.size
        group.rising_shift = quarter.rising + top + left
        group.falling_shift = quarter.falling + left - top - (MAX_WIDTH - 1)
        group.column_shift = left * ONE_COLUMN_RIGHT
        return 0

    cdef inline int look_up(
        self, uint32_t rows, uint32_t columns, CacheSlot *found
    ) except -1 nogil:
        """Find the list for a shape in the top left corner. Make it if it is new."""
        cdef uint32_t shape = 1 + ((rows << MAX_WIDTH) | columns)
        # Every shape has row 0 and column 0, so the hash leaves those two bits out.
        cdef size_t hash = ((rows >> 1) << (self.width - 1)) | (columns >> 1)
        cdef CacheSlot *slot = self.slots
        slot += (hash ^ (hash >> CACHE_KEY_BITS)) & (self.slot_count - 1)
        if slot.shape != shape:
            self.list_shape(rows, columns, found)
            slot[0] = CacheSlot(shape=shape, start=found.start, size=found.size)
        found[0] = slot[0]
        return 0

    cdef int list_shape(
        self, uint32_t rows, uint32_t columns, CacheSlot *made
    ) except -1 nogil:
        """Append the placements of a new shape to the cache.

        For each column that the last row's queen could take, the other queens form a
        smaller shape, which is usually cached. Adding the last queen to those lists is
        faster than backtracking, because it has no branch that is hard to predict.
        """
        cdef int queens = nq_count_bits(rows), last_row = 0, i, left
        cdef CacheSlot shorter[MOST_BUILT_QUEENS]  # one for each column left out
        cdef uint64_t queen, others, added_diagonals, added_columns
        cdef uint64_t untried = columns, room = 0
        cdef Placement moved
        self.flag.check()
        if not 2 <= queens <= MOST_BUILT_QUEENS:
            memset(self.open, 0xFF, sizeof(self.open))
            return self.backtrack(rows, columns, made)
        while (rows >> last_row) > 1:
            last_row += 1
        for i in range(queens):
            others = columns ^ take_lowest(&untried)
            self.look_up(
                rows ^ (1 << last_row), others >> nq_lowest_bit(others), shorter + i
            )
            room += shorter[i].size
        reserve(
            self.memory, &self.placements, self.used + room, sizeof(self.placements[0])
        )

        cdef Placement *end = self.placements + self.used
        cdef int last_shift = COLUMN_BITS * (queens - 1)
        untried = columns
        for i in range(queens):
            queen = take_lowest(&untried)
            # The shorter list is cached against the left edge, so move it back.
            left = nq_lowest_bit(columns ^ queen)
            added_diagonals = diagonals_of(queen, last_row)
            added_columns = (left * ONE_COLUMN_RIGHT) & low_bits(last_shift)
            added_columns |= <uint64_t>nq_lowest_bit(queen) << last_shift
            for moved in (self.placements + shorter[i].start)[:shorter[i].size]:
                moved.diagonals <<= left
                end.diagonals = moved.diagonals | added_diagonals
                end.columns = moved.columns + added_columns
                # To avoid a branch, always store, but keep it only if it is legal.
                end += not (moved.diagonals & added_diagonals)
        made.start, made.size = self.used, end - self.placements - self.used
        self.used += made.size
        return 0

    cdef int list_closed(
        self, const Quarter *quarter, uint32_t rows, uint32_t columns, int top,
        int left, CacheSlot *made,
    ) except -1 nogil:
        """List a puzzle's group in which some square does not allow a queen.

        No other group has the same placements, so the list is not cached.
        """
        cdef int row
        self.flag.check()
        for row in range(top, quarter.height):
            self.open[row - top] = quarter.open[row] >> left
        self.backtrack(rows >> top, columns >> left, made)
        self.used = made.start  # The next list will overwrite this one.
        return 0

    cdef int backtrack(
        self, uint32_t rows, uint32_t columns, CacheSlot *made
    ) except -1 nogil:
        """Append every placement on these lines that keeps to `self.open`."""
        made.start = self.used
        self.extend(rows, columns, 0, 0, 0)
        made.size = self.used - made.start
        return 0

    cdef int extend(
        self, uint32_t rows, uint32_t free, uint64_t diagonals, uint64_t columns,
        int shift,
    ) except -1 nogil:
        """Append each way to fill the remaining `rows`, using the `free` columns.

        `diagonals` and `columns` describe the queens so far, as in a Placement. The
        next queen's column goes into `columns` at bit `shift`.
        """
        if not rows:
            return self.append(diagonals, columns)
        cdef int row = nq_lowest_bit(rows), next_shift = shift + COLUMN_BITS
        cdef uint32_t below = rows & (rows - 1)
        cdef bint one_row_is_left = below != 0 and (below & (below - 1)) == 0
        cdef uint64_t queen, taken, placed, untried = free & self.open[row]
        untried &= ~((diagonals >> row) | (diagonals >> (CORNER_FALLING - row)))
        while untried:
            queen = take_lowest(&untried)
            taken = diagonals | diagonals_of(queen, row)
            placed = columns | (<uint64_t>nq_lowest_bit(queen) << shift)
            if one_row_is_left:
                self.finish(below, free ^ queen, taken, placed, next_shift)
            else:
                self.extend(below, free ^ queen, taken, placed, next_shift)
        return 0

    cdef inline int finish(
        self, uint32_t rows, uint64_t queen, uint64_t diagonals, uint64_t columns,
        int shift,
    ) except -1 nogil:
        """Do as `extend` does, when only one row and one column are left."""
        cdef int row = nq_lowest_bit(rows)
        cdef uint64_t added = diagonals_of(queen, row)
        columns |= <uint64_t>nq_lowest_bit(queen) << shift
        # To avoid a branch, always append, and take it back if it is not legal.
        self.append(diagonals | added, columns)
        self.used -= ((diagonals & added) | (queen & ~self.open[row])) != 0
        return 0

    cdef inline int append(self, uint64_t diagonals, uint64_t columns) except -1 nogil:
        reserve(
            self.memory, &self.placements, self.used + 1, sizeof(self.placements[0])
        )
        self.placements[self.used] = Placement(diagonals, columns)
        self.used += 1
        return 0
