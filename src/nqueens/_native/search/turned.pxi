# Counts, in bulk, the solutions that a half turn or a quarter turn leaves unchanged.
#
# A half turn pairs each row with the one that is as far from the centre on the other
# side, and the columns likewise. Number those pairs from 0, starting at the centre. (If
# n is odd, the middle row and column are left out, since their queen is in the centre.)
# A solution matches each pair of rows with a pair of columns. That gives a rectangle,
# with queens on two opposite corners. For n = 6, row pair 2 and column pair 0 give:
#
#     . . Q . . .           . . . Q . .
#     . . . . . .           . . . . . .     On the left, the queens are 3 away from the
#     . . . . . .    or     . . . . . .     long rising diagonal, and 2 away from the
#     . . . . . .           . . . . . .     long falling one. On the right, those two
#     . . . . . .           . . . . . .     distances have changed places.
#     . . . Q . .           . . Q . . .
#
# We call the two distances the rectangle's "sum" and its "gap", because for row pair i
# and column pair j they are i + j + 1 + n % 2 and |i - j|. A gap of 0 would put both
# queens on one diagonal. Any other distance can be used once rising and once falling.
#
# So think of each rectangle as a link between its sum and its gap. If no distance has
# more than two links, the links form chains and loops. Choosing the corners for one
# rectangle of a chain or loop decides all the others. So the search need only find the
# matchings, and each counts for 2 to the power of its number of chains and loops.
#
# A quarter turn also takes rows i and columns j to rows j and columns i, which have the
# same sum and gap. So every loop has just two links, and there are no chains.
#
# Both searches match the innermost rows first, which meets dead ends soonest.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from nqueens._native.kernel cimport NQ_CHUNK, NQ_MAX_LINES, nq_count_bits, nq_lowest_bit
from nqueens._native.bits cimport WideSum, add_wide, bit_at, low_bits, wide_to_int
from nqueens._native.support cimport Flag, Memory, reserve

cdef enum:
    MAX_PAIRS = NQ_MAX_LINES // 2  # the most pairs of rows
    NO_GAP = MAX_PAIRS - 1  # In `Matching.gaps`, this bit stands for a gap of 0.


# Some pairs of rows that have been matched with pairs of columns.
cdef struct Matching:
    uint64_t once  # a bit for each distance that has one link
    uint64_t twice  # a bit for each distance that has two, and so is full
    # The full distances again. Distance d has the bits NO_GAP + d and NO_GAP - d, so
    # a shift by NO_GAP - i gives each j for which the distance |i - j| is full.
    uint64_t gaps
    uint32_t columns  # the pairs of columns that are free
    uint32_t untried  # those that are still to be tried for the next pair of rows
    uint8_t partners[MAX_PAIRS]  # for each pair of rows, its pair of columns


# The matchings that are waiting for one pair of rows. _core.pyx explains such stacks.
cdef struct MatchingStack:
    Matching items[2 * NQ_CHUNK]


@cython.final
cdef class TurnedBoards:
    """Counts the solutions that a turn leaves unchanged, on an n x n board.

    Only those count whose matching has all the (rows, columns) in `start`. An object
    serves for one count.
    """

    cdef Flag flag
    cdef Memory memory  # owns `stacks`
    cdef int pairs  # the number of pairs of rows
    cdef int least_sum  # the sum for rows 0 and columns 0
    cdef uint64_t gap_bits[NQ_MAX_LINES]  # each distance's bits in `Matching.gaps`
    cdef Matching start
    cdef bint is_possible  # whether the rectangles of `start` fit together
    cdef int depths  # the number of pairs of rows that `start` leaves free
    cdef int rows[MAX_PAIRS]  # those pairs, in the order that they are matched
    cdef MatchingStack *stacks  # one for each of those
    cdef size_t sizes[MAX_PAIRS]  # the number of matchings on each stack
    cdef WideSum total

    def __init__(self, int n, start, Flag flag):
        cdef int i, j
        cdef bint is_matched[MAX_PAIRS]
        if not 0 <= n <= NQ_MAX_LINES:
            raise ValueError(f"a board must have from 0 to {NQ_MAX_LINES} rows")
        self.flag, self.memory, self.is_possible = flag, Memory(), True
        self.pairs, self.least_sum = n // 2, 1 + n % 2
        for i in range(MAX_PAIRS):
            self.gap_bits[i] = bit_at(NO_GAP + i) | bit_at(NO_GAP - i)
            is_matched[i] = False
        self.start.columns, self.start.gaps = low_bits(self.pairs), self.gap_bits[0]
        for i, j in start:
            if not (0 <= i < self.pairs and 0 <= j < self.pairs):
                raise ValueError("a pair of lines is off the board")
            if is_matched[i] or not (self.choices(&self.start, i) >> j) & 1:
                self.is_possible = False
                return
            self.link(&self.start, i, j)
            is_matched[i], self.start.partners[i] = True, j
        for i in range(self.pairs):
            if not is_matched[i]:
                self.rows[self.depths] = i
                self.depths += 1

    cdef inline uint32_t choices(self, const Matching *so_far, int i) noexcept nogil:
        """Return the free pairs of columns whose sum and gap with rows i have room."""
        cdef uint64_t full_sums = so_far.twice >> (i + self.least_sum)
        return so_far.columns & ~(full_sums | (so_far.gaps >> (NO_GAP - i)))

    cdef inline void link(self, Matching *so_far, int i, int j) noexcept nogil:
        """Update a matching's masks, for the rectangle of rows i and columns j."""
        cdef int sum = i + j + self.least_sum, gap = abs(i - j)
        cdef uint64_t ends = bit_at(sum) | bit_at(gap), filled = so_far.once & ends
        so_far.columns ^= bit_at(j)
        so_far.once ^= ends
        so_far.twice |= filled
        # This is in the hot loop, so it multiplies by 0 or 1 to avoid two branches.
        so_far.gaps |= self.gap_bits[sum] * ((filled >> sum) & 1)
        so_far.gaps |= self.gap_bits[gap] * ((filled >> gap) & 1)

    def count_half_turn(self):
        """Return the number of solutions that a half turn leaves unchanged."""
        cdef int depth
        if not self.is_possible:
            return 0
        if not self.depths:  # The start is a whole matching.
            return self.ways_to_place(&self.start)
        reserve(self.memory, &self.stacks, self.depths, sizeof(MatchingStack))
        self.start.untried = self.choices(&self.start, self.rows[0])
        self.stacks[0].items[0] = self.start
        self.sizes[0] = 1 if self.start.untried else 0
        with nogil:
            for depth in range(self.depths):
                self.drain(depth, least=1)
        return wide_to_int(self.total)

    cdef int drain(self, int depth, size_t least) except -1 nogil:
        """Work on one stack until it holds fewer than `least` matchings."""
        if depth + 1 == self.depths:
            self.collect(depth)
        while self.sizes[depth] >= least:
            self.flag.spend(NQ_CHUNK)
            self.step(depth)
            if self.sizes[depth + 1] >= NQ_CHUNK:
                self.drain(depth + 1, least=NQ_CHUNK)
        return 0

    cdef void step(self, int depth) noexcept nogil:
        """Try one more pair of columns on each matching in a stack's top chunk."""
        cdef Matching *bottom = self.stacks[depth].items
        cdef Matching *end = bottom + self.sizes[depth]
        cdef Matching *source = end - min(self.sizes[depth], <size_t>NQ_CHUNK)
        cdef Matching *kept = source
        cdef Matching *moved = self.stacks[depth + 1].items + self.sizes[depth + 1]
        cdef int j, i = self.rows[depth], next_rows = self.rows[depth + 1]
        cdef uint32_t untried
        while source < end:
            j, untried = nq_lowest_bit(source.untried), source.untried
            moved[0] = kept[0] = source[0]
            self.link(moved, i, j)
            moved.partners[i] = j
            moved.untried = self.choices(moved, next_rows)
            kept.untried = untried & (untried - 1)
            # As in _core.pyx, adding truth values avoids two unpredictable branches.
            kept += kept.untried != 0
            moved += moved.untried != 0
            source += 1
        self.sizes[depth] = kept - bottom
        self.sizes[depth + 1] = moved - self.stacks[depth + 1].items

    cdef void collect(self, int depth) noexcept nogil:
        """Empty the last stack, where each matching has just one way to be finished."""
        cdef Matching *last = self.stacks[depth].items
        cdef int j, i = self.rows[depth]
        for _ in range(self.sizes[depth]):
            last.partners[i] = j = nq_lowest_bit(last.untried)
            self.link(last, i, j)
            add_wide(&self.total, self.ways_to_place(last))
            last += 1
        self.sizes[depth] = 0

    cdef uint64_t ways_to_place(self, const Matching *whole) noexcept nogil:
        """Return the number of solutions that have this matching."""
        # A distance that ends a chain holds the chain's other end.
        cdef uint8_t far_end[NQ_MAX_LINES]
        cdef int i, gap, beyond_sum, beyond_gap, loops = 0
        for i in range(NQ_MAX_LINES):
            far_end[i] = i
        for i in range(self.pairs):
            gap = abs(i - whole.partners[i])
            beyond_sum = far_end[i + whole.partners[i] + self.least_sum]
            beyond_gap = far_end[gap]
            loops += beyond_sum == gap  # A branch would be unpredictable.
            far_end[beyond_sum], far_end[beyond_gap] = beyond_gap, beyond_sum
        # Each chain has two ends, which are the distances that have one link.
        return bit_at(loops + nq_count_bits(whole.once) // 2)

    def count_quarter_turn(self):
        """Return the number that a quarter turn leaves unchanged.

        If `start` has (i, j), it must have (j, i) too.
        """
        if self.is_possible:
            with nogil:
                self.add_quarter_turns(self.start)
        return wide_to_int(self.total)

    cdef int add_quarter_turns(self, Matching so_far) except -1 nogil:
        """Add to `total` the ways to finish. Its free rows are its free columns."""
        if not so_far.columns:
            add_wide(&self.total, bit_at(self.pairs // 2))  # Each loop has two links.
            return 0
        self.flag.spend(self.pairs)
        cdef int j, i = nq_lowest_bit(so_far.columns)
        cdef uint32_t untried = self.choices(&so_far, i)
        cdef Matching more
        while untried:
            j, untried, more = nq_lowest_bit(untried), untried & (untried - 1), so_far
            self.link(&more, i, j)
            self.link(&more, j, i)
            self.add_quarter_turns(more)
        return 0
