# The search for puzzles, which always fills the "tightest" line next: the row or the
# column that has the fewest open squares.
#
# A puzzle's fixed queens and blocked squares leave some lines with very few choices. A
# row-by-row search may fill most of the board before it finds that such a line has no
# square left, and then find that out again for each way to fill the rows above. This
# search keeps the open squares of every empty line up to date, so it sees a dead end at
# once. Each step costs more time, but there can be vastly fewer steps.
#
# The search keeps its own stack, and does not recurse, so that it can pause and resume.
# ../kernels/kernel.h draws a line's "tag" and its "tightness" (see nq_tightness).

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs, free
from libc.string cimport memcpy, memset

from nqueens._native.kernel cimport (
    NQ_LINE_BITS, NQ_LINE_MASK, NQ_MAX_LINES, nq_count_bits, nq_kernel, nq_lines,
    nq_lowest_bit, nq_tightness,
)
from nqueens._native.bits cimport (
    WideSum, add_wide, bit_at, low_bits, next_random_state, read_open_squares,
    scale_random, wide_to_int,
)
from nqueens._native.support cimport Flag, Memory, find_kernel, reserve

cdef enum:
    # The most boards that one call of `advance` returns.
    BATCH_BOARDS = 1024
    # The queens that a count places between two checks of the stop flag.
    SEARCH_SLICE_STEPS = 10_000
    # `Flag.spend` measures work in the backtracker's steps. A step here counts as this
    # many of those.
    ROW_STEPS_PER_SEARCH_STEP = 10
    # A tightness that is greater than that of any real line.
    LOOSER_THAN_ANY_LINE = 1 << 30


# The state of the search after some queens have been placed.
cdef struct Level:
    nq_lines rows  # the rows that have no queen yet, and their open squares
    nq_lines columns  # the columns that have no queen yet, and their open squares
    uint64_t untried  # the squares along `line` that are still to be tried
    int line  # the number of the row or column that gets the next queen
    bint by_column  # whether that line is a column


@cython.final
cdef class LineSearch:
    """Finds the solutions on some open squares, a batch at a time.

    The seed decides where along each line the search starts, and so the order in which
    the solutions are found.
    """

    cdef const nq_kernel *kernel  # supplies `narrow`, which is the inner loop
    cdef int n  # the size of the board
    cdef int depth  # the number of queens placed so far
    cdef Memory memory  # owns `levels` and `batch`
    cdef Level *levels  # the search's stack, with its state at each depth
    cdef uint8_t offsets[NQ_MAX_LINES]  # for each depth, the first square to try
    cdef uint8_t board[NQ_MAX_LINES]  # the column of each row that has a queen
    cdef uint8_t *batch  # the boards found by one call of `fill_batch`, n bytes each
    cdef readonly bint finished  # whether every solution has been found

    def __init__(self, str kernel, open_squares, uint32_t seed):
        cdef int i
        self.kernel, self.memory = find_kernel(kernel), Memory()
        reserve(
            self.memory, &self.levels, len(open_squares) + 1, sizeof(self.levels[0])
        )
        self.n = open_level(self.levels, open_squares)
        reserve(self.memory, &self.batch, BATCH_BOARDS * self.n, sizeof(self.batch[0]))
        for i in range(self.n):
            seed = next_random_state(seed)
            # The XOR mixes lower bits into the top ones, which decide the offset.
            self.offsets[i] = scale_random(seed ^ (seed << 13), self.n)

    def advance(self, Py_ssize_t steps):
        """Place up to `steps` queens. Return the boards found, n bytes each."""
        cdef size_t size
        with nogil:
            size = self.fill_batch(steps)
        return self.batch[:size]

    def count(self, Flag flag):
        """Run the search to its end, and return the number of solutions."""
        cdef WideSum total = WideSum(low=0, high=0)
        with nogil:
            while not self.finished:
                flag.spend(SEARCH_SLICE_STEPS * ROW_STEPS_PER_SEARCH_STEP)
                add_wide(&total, self.fill_batch(SEARCH_SLICE_STEPS) // self.n)
        return wide_to_int(total)

    cdef size_t fill_batch(self, Py_ssize_t steps) noexcept nogil:
        """Place up to `steps` queens, and write the solutions found to `batch`.

        Stop early if the batch is full. Return the number of bytes written.
        """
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
            # Try the squares from this depth's offset upwards, and then those below it.
            ahead = level.untried & ~low_bits(self.offsets[self.depth])
            square = nq_lowest_bit(ahead if ahead else level.untried)
            level.untried ^= bit_at(square)
            if level.by_column:
                self.board[square] = level.line
            else:
                self.board[level.line] = square
            free = n - self.depth  # the empty rows, including the one just chosen
            if free == 1:
                memcpy(self.batch + size, self.board, n)
                size += n
            elif place(self.kernel, level, free=free, square=square, below=level + 1):
                self.depth += 1
        return size


cdef int open_level(Level *top, open_squares) except -1:
    """Set up the level for a board with no queens placed, and return n."""
    memset(top, 0, sizeof(Level))
    cdef int i, j, n = read_open_squares(open_squares, top.rows.open, most=NQ_MAX_LINES)
    cdef int distance  # from the centre of the board, in half squares
    for i in range(n):
        distance = abs(2 * i + 1 - n)
        top.rows.tag[i] = top.columns.tag[i] = (distance << NQ_LINE_BITS) + i
        for j in range(n):  # The columns' masks are the transpose of the rows' masks.
            top.columns.open[j] |= ((top.rows.open[i] >> j) & 1) << i
    branch_on(top, tightest(&top.rows, n), tightest(&top.columns, n))
    return n


cdef inline bint place(
    const nq_kernel *kernel, const Level *level, int free, int square, Level *below
) noexcept nogil:
    """Put a queen on one square of a level's line, and write the next level to `below`.

    `free` is the number of empty rows before she is placed. Return False if she leaves
    some row with no open square. If she leaves a column with none, that column becomes
    the next level's line, and so that level has nothing to try.
    """
    cdef int row = square if level.by_column else level.line
    cdef int column = level.line if level.by_column else square
    cdef int by_row = kernel.narrow(&level.rows, free, row, column, &below.rows)
    # Any line that has an open square is at least this loose.
    if by_row < nq_tightness(open_squares=1, tag=0, position=0):
        below.untried = 0
        return False
    branch_on(
        below, by_row, kernel.narrow(&level.columns, free, column, row, &below.columns)
    )
    return True


cdef int tightest(const nq_lines *lines, int count) noexcept nogil:
    """Return the least tightness among the first `count` lines."""
    cdef int i, least = LOOSER_THAN_ANY_LINE
    for i in range(count):
        least = min(least, nq_tightness(nq_count_bits(lines.open[i]), lines.tag[i], i))
    return least


cdef inline void branch_on(Level *level, int by_row, int by_column) noexcept nogil:
    """Choose a level's line, given the least tightness of its rows and of its columns.

    The lowest bits of a tightness are the line's position in its list. They are left
    out of the comparison, and the row wins a tie.
    """
    level.by_column = (by_column >> NQ_LINE_BITS) < (by_row >> NQ_LINE_BITS)
    cdef const nq_lines *lines = &level.columns if level.by_column else &level.rows
    cdef int position = (by_column if level.by_column else by_row) & NQ_LINE_MASK
    level.line = lines.tag[position] & NQ_LINE_MASK
    level.untried = lines.open[position]
