# A box, checked and copied to where no GIL is needed. See `nqueens._base.box`.
# Uses: kernel, support, memory, quarters.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    MAX_WEIGHT = 8  # of a term
    MAX_HELD_ROWS = 128  # the most row sets that a side can hold


cdef enum:
    MAJOR, MINOR  # the colour with more queens, and the other


cdef inline uint32_t mirror_of(uint32_t members, int lines) noexcept nogil:
    cdef uint32_t image = 0
    cdef int line
    for line in range(lines):
        image = image << 1 | members >> line & 1
    return image


@cython.final
@cython.internal
cdef class LineSets:
    """One of a box's four lists of sets."""

    cdef Memory memory
    cdef int lines  # that a set could have
    cdef int count  # of the sets
    cdef uint32_t *sets[2]  # as each colour takes them
    cdef uint8_t *weights  # `count` of them for each even row set
    cdef int heaviest  # of those
    cdef double weighted_share  # the share of those that are not 0

    def __init__(self, black_sets, int lines, int size, int black, weights):
        cdef uint32_t members, every = low_bits(lines)
        cdef size_t i
        cdef bytes row
        self.memory, self.lines, self.count = Memory(), lines, len(black_sets)
        reserve(self.memory, &self.sets[MAJOR], self.count)
        reserve(self.memory, &self.sets[MINOR], self.count)
        for i, members in enumerate(black_sets):
            if members > every or nq_count_bits(members) != size:
                raise ValueError("a box's sets must be on the board, and match in size")
            self.sets[black][i], self.sets[1 - black][i] = members, members ^ every
        reserve(self.memory, &self.weights, self.count * len(weights))
        for i, row in enumerate(weights):
            if len(row) != self.count:
                raise ValueError("a box needs one weight for each set")
            memcpy(self.weights + i * self.count, <const char *>row, self.count)
        cdef size_t weighted = 0, every_weight = <size_t>self.count * len(weights)
        for i in range(every_weight):
            self.heaviest = max(self.heaviest, self.weights[i])
            if self.weights[i]:
                weighted += 1
        self.weighted_share = <double>weighted / every_weight if every_weight else 1


@cython.final
@cython.internal
cdef class Terms:
    """A box's board and lists. `odd` picks the odd rows, or else the even ones."""

    cdef int n
    cdef int black  # MAJOR or MINOR
    cdef bint all_open  # whether every square is
    cdef Quarter quarters[2][2]  # by colour, and then by `odd`
    cdef list weights  # as the box has them
    cdef LineSets even_rows, odd_rows, even_cols, odd_cols

    def __init__(self, box):
        cdef uint64_t masks[NQ_MAX_LINES]
        cdef int n = read_open_squares(box.open_squares, masks, 2 * MAX_WIDTH)
        cdef int evens = (n + 1) // 2, odds = n // 2, colour, odd
        cdef int k = nq_count_bits(box.even_rows[0])
        if max(k, evens - k) > NQ_MAX_QUEENS:
            raise ValueError("the box is too crowded")
        if not len(box.even_rows) == len(box.weights) <= MAX_HELD_ROWS:
            raise ValueError(f"a box has at most {MAX_HELD_ROWS} even row sets")
        self.n, self.black = n, MAJOR if 2 * (2 * k - n % 2) >= n else MINOR
        self.weights = list(box.weights)
        for_rows, for_evens, for_odds = zip(*self.weights)
        self.even_rows = LineSets(box.even_rows, evens, k, self.black, ())
        self.odd_rows = LineSets(box.odd_rows, odds, k - n % 2, self.black, for_rows)
        self.even_cols = LineSets(box.even_cols, evens, k, self.black, for_evens)
        self.odd_cols = LineSets(box.odd_cols, odds, k - n % 2, self.black, for_odds)
        cdef int heaviest = max(self.even_cols.heaviest, self.odd_cols.heaviest, 1)
        if max(self.odd_rows.heaviest, 1) * heaviest > MAX_WEIGHT:
            raise ValueError(f"a box's terms may weigh at most {MAX_WEIGHT}")
        self.all_open = True
        for colour in range(2):
            for odd in range(2):
                self.quarters[colour][odd] = cut_quarter(
                    masks, n, odd, self.has_odd_columns(colour, odd)
                )
                if self.quarters[colour][odd].blocked_rows:
                    self.all_open = False

    cdef inline bint has_odd_columns(self, int colour, bint odd) noexcept nogil:
        return odd == (colour == self.black)

    cdef LineSets rows(self, bint odd):
        return self.odd_rows if odd else self.even_rows

    cdef LineSets columns(self, int colour, bint odd):
        """Return the sets of the columns that a colour's quarter is on."""
        return self.odd_cols if self.has_odd_columns(colour, odd) else self.even_cols
