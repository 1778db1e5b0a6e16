# Lists the solutions on some open squares, in lexicographic order.
#
# A plain depth-first search finds them in order, but is slowed by mispredicted
# branches. The backtracker in backtrack.pxi avoids those, but finds the solutions out
# of order. So this file uses both. It fills the top rows depth first, one board at a
# time. The backtracker completes the last ten rows, where nearly all the work is, and
# sorts the few completions of each board.
#
# Uses: kernel, support, memory, backtrack.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    # The rows that the backtracker completes: as many as `Partial.path` can record.
    LAST_ROWS = 10
    # `advance` does not count the backtracker's steps. It charges this many for each
    # call of the backtracker, and as many again for each solution that the call finds.
    STEPS_A_COMPLETION = 100
    # A board has eight images under rotation and reflection. Each is numbered by the
    # sum of the moves that make it, so image 0 is the board itself.
    IMAGE_FLIPS_COLUMNS = 1
    IMAGE_FLIPS_ROWS = 2
    IMAGE_TRANSPOSES = 4
    BOARD_IMAGES = 8


cdef bint is_least_of_class(const uint8_t *board, int n) noexcept nogil:
    """Say whether no rotation or reflection of a solution sorts before it.

    A solution and its images make a "class", and exactly one of them passes this test.
    """
    cdef uint8_t transposed[NQ_MAX_LINES]
    cdef const uint8_t *source = board
    cdef int image, row, column
    for row in range(n):
        transposed[board[row]] = row
    for image in range(1, <int>BOARD_IMAGES):
        if image == IMAGE_TRANSPOSES:  # This image and all the later ones transpose.
            source = transposed
        for row in range(n):
            column = source[n - 1 - row if image & IMAGE_FLIPS_ROWS else row]
            if image & IMAGE_FLIPS_COLUMNS:
                column = n - 1 - column
            if column < board[row]:
                return False
            if column > board[row]:
                break
    return True


@cython.final
cdef class RowWalk:
    """Lists the solutions on some open squares in order, a batch at a time.

    If `unique` is true, it leaves out any solution that has a rotation or a reflection
    that sorts before it, whether or not that image is on open squares.
    """

    cdef Backtracker backtracker  # completes the last rows
    cdef Memory memory  # owns `batch`
    cdef int n  # the size of the board
    cdef bint unique  # whether to keep only the least board of each symmetry class
    cdef Partial top[NQ_MAX_LINES]  # the search's stack: a board for each row so far
    cdef int row  # the row that gets the next queen, and so the top of that stack
    cdef uint8_t board[NQ_MAX_LINES]  # the columns of the queens placed so far
    cdef uint8_t *batch  # the boards found by this call of `advance`, n bytes each
    cdef size_t batch_size  # the bytes of `batch` that are in use
    cdef readonly bint finished  # whether every solution has been returned

    def __init__(self, open_squares, bint unique):
        self.backtracker = Backtracker(open_squares, Flag(), True)
        self.n, self.unique, self.memory = self.backtracker.n, unique, Memory()
        self.top[0].untried = self.backtracker.open[0]
        if unique:
            # A board whose top queen is past the middle sorts after its mirror image.
            self.top[0].untried &= low_bits((self.n + 1) // 2)

    def advance(self, Py_ssize_t steps):
        """Search for about `steps` steps. Return the boards found, n bytes each."""
        self.batch_size = 0
        reserve(self.memory, &self.batch, 0)  # Even an empty batch must not be NULL.
        with nogil:
            self.fill_batch(steps)
        return self.batch[:self.batch_size]

    cdef int fill_batch(self, Py_ssize_t steps) except -1 nogil:
        """Carry on with the search for about `steps` steps, adding to the batch."""
        cdef Partial *here
        while steps > 0 and not self.finished:
            here = self.top + self.row
            if not here.untried:
                # This row has nothing left to try, so go back up.
                self.finished = self.row == 0
                self.row -= 1
            elif self.n - self.row > LAST_ROWS:
                # Place one queen, and go down a row.
                here[1] = step_down(here, self.backtracker.open[self.row + 1])
                self.board[self.row] = here[1].path & low_bits(PATH_BITS)
                self.row += 1
                steps -= 1
            else:
                # Hand the rest of this board to the backtracker.
                here.path = 0
                self.backtracker.complete(here[0], self.row)
                here.untried = 0
                self.add_completions(self.backtracker.found.low)
                steps -= STEPS_A_COMPLETION * (1 + self.backtracker.found.low)
        return 0

    cdef int add_completions(self, size_t count) except -1 nogil:
        """Add the backtracker's `count` latest completions to the batch."""
        cdef const uint64_t *paths = self.backtracker.paths
        cdef int row, n = self.n
        cdef size_t i
        reserve(self.memory, &self.batch, self.batch_size + count * n)
        for i in range(count):
            for row in range(self.row, n):
                self.board[row] = (
                    (paths[i] >> (PATH_BITS * (n - 1 - row))) & low_bits(PATH_BITS)
                )
            if not self.unique or is_least_of_class(self.board, n):
                memcpy(self.batch + self.batch_size, self.board, n)
                self.batch_size += n
        return 0
