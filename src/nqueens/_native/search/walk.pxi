# The solutions on some open squares, in lexicographic order.
#
# The top rows are walked one board at a time, which keeps them in order. The
# backtracker completes the last rows, faster but out of order, and its few results
# are sorted.
# Uses: kernel, support, memory, backtrack.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    LAST_ROWS = 10  # as many as a path holds
    STEPS_A_COMPLETION = 100


cdef bint is_least_of_class(const uint8_t *board, int n) noexcept nogil:
    """Whether no rotation or reflection of the board sorts before it."""
    cdef uint8_t transposed[NQ_MAX_LINES]
    cdef const uint8_t *source = board
    cdef int image, row, column
    for row in range(n):
        transposed[board[row]] = row
    for image in range(1, 8):
        if image == 4:
            source = transposed
        for row in range(n):
            column = source[n - 1 - row if image & 2 else row]
            if image & 1:
                column = n - 1 - column
            if column < board[row]:
                return False
            if column > board[row]:
                break
    return True


@cython.final
cdef class RowWalk:
    """The solutions on some open squares in lexicographic order, a batch at a time."""

    cdef Backtracker backtracker  # for the last rows
    cdef Memory memory
    cdef int n
    cdef bint unique  # whether to keep only the least board of each symmetry class
    cdef Partial top[NQ_MAX_LINES]  # the walk's place in each row down to `row`
    cdef int row
    cdef uint8_t board[NQ_MAX_LINES]  # the columns of the queens placed so far
    cdef uint8_t *batch  # the boards found by this call of `advance`
    cdef size_t batch_size  # in bytes
    cdef readonly bint finished

    def __init__(self, open_squares, bint unique):
        self.backtracker = Backtracker(open_squares, Flag(), True)
        self.n, self.unique, self.memory = self.backtracker.n, unique, Memory()
        self.top[0].untried = self.backtracker.open[0]
        if unique:  # the least board of a class starts in the left half
            self.top[0].untried &= low_bits((self.n + 1) // 2)

    def advance(self, Py_ssize_t steps):
        """Search for about `steps` steps. Return the boards found, n bytes each."""
        self.batch_size = 0
        reserve(self.memory, &self.batch, 0)
        with nogil:
            self.fill_batch(steps)
        return self.batch[:self.batch_size]

    cdef int fill_batch(self, Py_ssize_t steps) except -1 nogil:
        cdef Partial *here
        while steps > 0 and not self.finished:
            here = self.top + self.row
            if not here.untried:
                self.finished = self.row == 0
                self.row -= 1
            elif self.n - self.row > LAST_ROWS:
                here[1] = step_down(here, self.backtracker.open[self.row + 1])
                self.board[self.row] = here[1].path & low_bits(PATH_BITS)
                self.row += 1
                steps -= 1
            else:
                here.path = 0
                self.backtracker.complete(here[0], self.row)
                here.untried = 0
                self.add_completions(self.backtracker.found.low)
                steps -= STEPS_A_COMPLETION * (1 + self.backtracker.found.low)
        return 0

    cdef int add_completions(self, size_t count) except -1 nogil:
        cdef const uint64_t *paths = self.backtracker.paths
        cdef int row, n = self.n
        cdef size_t i
        reserve(self.memory, &self.batch, self.batch_size + count * n)
        for i in range(count):
            for row in range(self.row, n):
                self.board[row] = (
                    paths[i] >> PATH_BITS * (n - 1 - row) & low_bits(PATH_BITS)
                )
            if not self.unique or is_least_of_class(self.board, n):
                memcpy(self.batch + self.batch_size, self.board, n)
                self.batch_size += n
        return 0
