# The search for puzzles: branch on the row or column with the fewest open squares.
# Uses: kernel, support.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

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
    cdef Level levels[NQ_MAX_LINES]  # the search's place at each depth
    cdef uint8_t offsets[NQ_MAX_LINES]  # where along its line each depth starts
    cdef uint8_t board[NQ_MAX_LINES]  # the column of each row that has a queen
    cdef uint8_t batch[BATCH_BOARDS * NQ_MAX_LINES]  # the boards found by one call
    cdef readonly bint finished

    def __init__(self, str kernel, open_squares, uint32_t seed):
        cdef Level *top = self.levels
        cdef int i, j
        self.kernel = find_kernel(kernel)
        self.n = read_open_squares(open_squares, top.rows.open)
        for i in range(self.n):
            top.rows.tag[i] = top.columns.tag[i] = 64 * abs(2 * i + 1 - self.n) + i
            for j in range(self.n):
                top.columns.open[j] |= (top.rows.open[i] >> j & 1) << i
            seed = seed * 1664525U + 1013904223U
            self.offsets[i] = (<uint64_t>(seed ^ seed << 13) * self.n) >> 32
        branch_on(top, tightest(&top.rows, self.n), tightest(&top.columns, self.n))

    def advance(self, Py_ssize_t steps):
        """Place up to `steps` queens. Return the boards found, n bytes each."""
        cdef size_t size
        with nogil:
            size = self.fill_batch(steps)
        return (<char *>self.batch)[:size]

    cdef object count(self, Flag flag):
        cdef WideSum total = WideSum(0, 0)
        with nogil:
            while not self.finished:
                flag.check()
                add_wide(&total, self.fill_batch(10000) // self.n)
        return wide_to_int(total)

    cdef size_t fill_batch(self, Py_ssize_t steps) noexcept nogil:
        cdef Level *level
        cdef uint64_t ahead
        cdef int square, row, column, free, by_row, by_column, n = self.n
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
            row = square if level.by_column else level.line
            column = level.line if level.by_column else square
            self.board[row] = column

            free = n - self.depth
            if free == 1:
                memcpy(self.batch + size, self.board, n)
                size += n
                continue
            by_row = self.kernel.narrow(&level.rows, free, row, column, &level[1].rows)
            if by_row < nq_tightness(1, 0, 0):  # a row has no square left
                continue
            by_column = self.kernel.narrow(
                &level.columns, free, column, row, &level[1].columns
            )
            branch_on(level + 1, by_row, by_column)
            self.depth += 1
        return size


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
