# The search for puzzles: branch on the row or column with the fewest open squares.
# Uses: kernel, support, memory.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

cdef enum:
    BATCH_BOARDS = 1024


cdef struct Level:
    nq_lines rows  # those with no queen yet
    nq_lines columns
    uint64_t untried  # along the line that this level branches on
    int line
    bint by_column  # whether that line is a column


@cython.final
cdef class LineSearch:
    """The solutions on some open squares, a batch at a time.

    The seed decides where along each line the search starts, and so the order.
    """

    cdef const nq_kernel *kernel
    cdef int n
    cdef int depth  # the queens placed so far
    cdef Memory memory
    cdef Level *levels  # the search's place at each depth
    cdef uint8_t offsets[NQ_MAX_LINES]  # where along its line each depth starts
    cdef uint8_t board[NQ_MAX_LINES]  # the column of each row that has a queen
    cdef uint8_t *batch  # the boards found by one call
    cdef readonly bint finished

    def __init__(self, str kernel, open_squares, uint32_t seed):
        cdef int i
        self.kernel, self.memory = find_kernel(kernel), Memory()
        reserve(self.memory, &self.levels, len(open_squares) + 1)
        self.n = open_level(self.levels, open_squares)
        reserve(self.memory, &self.batch, BATCH_BOARDS * self.n)
        for i in range(self.n):
            seed = seed * 1664525U + 1013904223U
            self.offsets[i] = (<uint64_t>(seed ^ seed << 13) * self.n) >> 32

    def advance(self, Py_ssize_t steps):
        """Place up to `steps` queens. Return the boards found, n bytes each."""
        cdef size_t size
        with nogil:
            size = self.fill_batch(steps)
        return self.batch[:size]

    cdef object count(self, Flag flag):
        cdef WideSum total = WideSum(0, 0)
        with nogil:
            while not self.finished:
                flag.spend(100_000)
                add_wide(&total, self.fill_batch(10000) // self.n)
        return wide_to_int(total)

    cdef size_t fill_batch(self, Py_ssize_t steps) noexcept nogil:
        cdef Level *level
        cdef uint64_t ahead
        cdef int square, free, n = self.n
        cdef size_t size = 0
        while steps > 0 and size < <size_t>(BATCH_BOARDS * n):
            level = self.levels + self.depth
            if not level.untried:
                if self.depth == 0:
                    self.finished = True
                    break
                self.depth -= 1
                continue
            steps -= 1
            ahead = level.untried & ~low_bits(self.offsets[self.depth])
            square = nq_lowest_bit(ahead if ahead else level.untried)
            level.untried ^= bit_at(square)
            if level.by_column:
                self.board[square] = level.line
            else:
                self.board[level.line] = square
            free = n - self.depth
            if free == 1:
                memcpy(self.batch + size, self.board, n)
                size += n
            elif place(self.kernel, level, free, square, level + 1):
                self.depth += 1
        return size


cdef int open_level(Level *top, open_squares) except -1:
    """Set up the search's first level, and return n."""
    memset(top, 0, sizeof(Level))
    cdef int i, j, n = read_open_squares(open_squares, top.rows.open)
    for i in range(n):
        top.rows.tag[i] = top.columns.tag[i] = 64 * abs(2 * i + 1 - n) + i
        for j in range(n):
            top.columns.open[j] |= (top.rows.open[i] >> j & 1) << i
    branch_on(top, tightest(&top.rows, n), tightest(&top.columns, n))
    return n


cdef inline bint place(
    const nq_kernel *kernel, const Level *level, int free, int square, Level *below
) noexcept nogil:
    """Put a queen on a level's line. Say whether every row still has a square."""
    cdef int row = square if level.by_column else level.line
    cdef int column = level.line if level.by_column else square
    cdef int by_row = kernel.narrow(&level.rows, free, row, column, &below.rows)
    if by_row < nq_tightness(1, 0, 0):
        below.untried = 0
        return False
    branch_on(
        below, by_row, kernel.narrow(&level.columns, free, column, row, &below.columns)
    )
    return True


cdef int tightest(const nq_lines *lines, int count) noexcept nogil:
    cdef int i, least = 1 << 30
    for i in range(count):
        least = min(least, nq_tightness(nq_count_bits(lines.open[i]), lines.tag[i], i))
    return least


cdef inline void branch_on(Level *level, int by_row, int by_column) noexcept nogil:
    """Take the tighter line. The low six bits of a tightness are its position."""
    level.by_column = by_column >> 6 < by_row >> 6
    cdef const nq_lines *lines = &level.columns if level.by_column else &level.rows
    cdef int position = (by_column if level.by_column else by_row) & 63
    level.line = lines.tag[position] & 63
    level.untried = lines.open[position]
