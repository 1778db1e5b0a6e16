# A box, checked and copied into C arrays, so that it can be counted without the GIL.
#
# A box (`nqueens._base.box`) has four lists of sets of lines: the even rows, odd rows,
# even columns and odd columns that the queens on black squares may take. A term is a
# choice of one set from each list. The queens on white squares take the other lines.
#
# The rest of the split does not speak of black and white. It calls the colour with more
# queens major, and the other minor, because that decides how each colour is counted.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from nqueens._native.kernel cimport NQ_MAX_LINES, NQ_MAX_QUEENS, nq_count_bits
from nqueens._native.bits cimport low_bits, read_open_squares
from nqueens._native.support cimport Memory, reserve

cdef enum:
    MAX_WEIGHT = 8  # A term stands for at most its eight turns and reflections.
    MAX_HELD_ROWS = 128  # the most row sets whose placements can be held at once


cdef enum:
    # These index arrays, so `1 - colour` is the other colour.
    MAJOR, MINOR


cdef inline uint32_t mirror_of(uint32_t members, int lines) noexcept nogil:
    """Return the mirror image of a set of lines, by reversing its `lines` low bits."""
    cdef uint32_t image = 0
    cdef int line
    for line in range(lines):
        image = (image << 1) | ((members >> line) & 1)
    return image


@cython.final
@cython.internal
cdef class LineSets:
    """One of a box's four lists. Each set is a mask with a bit for each line."""

    cdef Memory memory  # owns the arrays below
    cdef int lines  # how many lines of this kind the board has
    cdef int count  # how many sets the list has
    # sets[colour][i] is that colour's share of the lines, in choice i. The two colours'
    # shares are each other's complements.
    cdef uint32_t *sets[2]
    # weights[a * count + i] is the weight of set i when it goes with even row set a.
    # The list of even row sets has no weights of its own.
    cdef uint8_t *weights
    cdef int heaviest  # the greatest of the weights
    cdef double nonzero_share  # the share of the weights that are not 0

    def __init__(self, black_sets, int lines, int size, int black, weights):
        # Each of black's sets has `size` lines, and `black` is MAJOR or MINOR.
        cdef uint32_t members, every = low_bits(lines)
        cdef size_t i
        cdef bytes row
        self.memory, self.lines, self.count = Memory(), lines, len(black_sets)
        reserve(self.memory, &self.sets[MAJOR], self.count, sizeof(uint32_t))
        reserve(self.memory, &self.sets[MINOR], self.count, sizeof(uint32_t))
        for i, members in enumerate(black_sets):
            if members > every or nq_count_bits(members) != size:
                raise ValueError("a box's sets must be on the board, and match in size")
            self.sets[black][i], self.sets[1 - black][i] = members, members ^ every

        cdef size_t weight_count = <size_t>self.count * len(weights), weighted = 0
        reserve(self.memory, &self.weights, weight_count, sizeof(self.weights[0]))
        for i, row in enumerate(weights):
            if len(row) != self.count:
                raise ValueError("a box needs one weight for each set")
            memcpy(self.weights + i * self.count, <const char *>row, self.count)
        for i in range(weight_count):
            self.heaviest = max(self.heaviest, self.weights[i])
            if self.weights[i]:
                weighted += 1
        self.nonzero_share = <double>weighted / weight_count if weight_count else 1


@cython.final
@cython.internal
cdef class Terms:
    """A box's board and lists.

    Each colour has one quarter on the even rows, and one on the odd rows. Wherever a
    method takes `odd`, true picks the second of those.
    """

    cdef int n
    cdef int black  # MAJOR or MINOR, whichever black is in this box
    cdef bint all_open  # whether every square of the board allows a queen
    cdef Quarter quarters[2][2]  # indexed by colour, and then by `odd`
    cdef list weights  # the box's own, still as Python objects
    cdef LineSets even_rows, odd_rows, even_cols, odd_cols

    def __init__(self, box):
        cdef uint64_t masks[NQ_MAX_LINES]
        cdef int n = read_open_squares(box.open_squares, masks, 2 * MAX_WIDTH)
        cdef int evens = (n + 1) // 2, odds = n // 2, colour, odd
        # Black has k queens on the even rows. Since every line has one queen, black
        # has as many on the odd rows if n is even, and one fewer if n is odd.
        cdef int k = nq_count_bits(box.even_rows[0])
        cdef int odd_k = k - n % 2
        if max(k, evens - k) > NQ_MAX_QUEENS:
            raise ValueError("the box is too crowded")
        if not len(box.even_rows) == len(box.weights) <= MAX_HELD_ROWS:
            raise ValueError(f"a box has at most {MAX_HELD_ROWS} even row sets")
        self.n = n
        self.black = MAJOR if 2 * (k + odd_k) >= n else MINOR
        self.weights = list(box.weights)
        for_rows, for_evens, for_odds = zip(*self.weights)
        self.even_rows = LineSets(box.even_rows, evens, k, self.black, ())
        self.odd_rows = LineSets(box.odd_rows, odds, odd_k, self.black, for_rows)
        self.even_cols = LineSets(box.even_cols, evens, k, self.black, for_evens)
        self.odd_cols = LineSets(box.odd_cols, odds, odd_k, self.black, for_odds)
        cdef int heaviest = max(self.even_cols.heaviest, self.odd_cols.heaviest, 1)
        if max(self.odd_rows.heaviest, 1) * heaviest > MAX_WEIGHT:
            raise ValueError(f"a box's terms may weigh at most {MAX_WEIGHT}")
        self.all_open = True
        for colour in range(2):
            for odd in range(2):
                self.quarters[colour][odd] = cut_quarter(
                    masks, n, odd, self.has_odd_columns(colour, odd)
                )
                if self.quarters[colour][odd].rows_with_gaps:
                    self.all_open = False

    cdef inline bint has_odd_columns(self, int colour, bint odd) noexcept nogil:
        """Say whether a colour's quarter on these rows lies in the odd columns."""
        return odd if colour == self.black else not odd

    cdef LineSets rows(self, bint odd):
        """Return the list of odd row sets, or that of even ones."""
        return self.odd_rows if odd else self.even_rows

    cdef LineSets columns(self, int colour, bint odd):
        """Return the list of column sets for a colour's quarter on these rows."""
        return self.odd_cols if self.has_odd_columns(colour, odd) else self.even_cols
