# cython: language_level=3, wraparound=False, cdivision=True, auto_pickle=False
# cython: freethreading_compatible=True, autotestdict=False
# The bitmask backtracker, which counts solutions by placing one queen in each row.
#
# THE IDEA
#
# A set of columns is an integer, with bit c standing for column c. Three such masks
# say which squares of the next row are attacked by the queens above it. This example
# has column 0 on the right, as it is in a binary number:
#
#     row 0     . . . Q . .
#     row 1     . Q . . . .
#     row 2     x x x x . x
#
#     columns   0 1 0 1 0 0   the squares of row 2 that are attacked straight down
#     left      1 1 0 0 0 0   those attacked down and to the left
#     right     0 0 1 0 0 1   those attacked down and to the right
#     untried   0 0 0 0 1 0   those not attacked at all
#
# Each step down a row moves a diagonal attack one column along, which is one shift.
#
# THE PLAIN VERSION
#
# This is the whole algorithm in Cython. `open[row]` is a mask of the squares where a
# queen is allowed, so on an empty board it has all n bits set. The number of solutions
# is count_from(open, n, 0, 0, 0, 0).
#
#     cdef uint64_t count_from(
#         const uint64_t *open, int n, int row,
#         uint64_t columns, uint64_t left, uint64_t right,
#     ) noexcept nogil:
#         if row == n:
#             return 1
#         cdef uint64_t queen, total = 0
#         cdef uint64_t untried = open[row] & ~(columns | left | right)
#         while untried:
#             queen = untried & (0 - untried)  # the lowest set bit
#             untried ^= queen
#             total += count_from(
#                 open, n, row + 1,
#                 columns | queen, (left | queen) << 1, (right | queen) >> 1,
#             )
#         return total
#
# Three things make that as fast as C. Every variable has a C type, so there are no
# Python integers. `cdef` makes each call a C call. `noexcept` spares the caller a check
# for an exception. In addition, `nogil` allows it to run while other threads do.
#
# WHY THE REAL VERSION DIFFERS
#
# The plain version spends most of its time on mispredicted branches. The CPU has to
# guess whether `while untried` will go round again, and that is close to a coin toss.
# Each wrong guess costs more time than all the arithmetic for a queen.
#
# So the code below visits the same partial boards, but in an order that needs no such
# guess. Each row has a stack of partial boards, each of which has a square left to try
# in that row. `step_chunk` takes up to 128 boards from one stack, and places one queen
# on each. It always stores the result on the next row's stack, but moves the top of
# that stack past it only if it is not a dead end. That takes an addition, not a branch.
#
# The price is that the solutions are found out of order. A count does not mind, and
# the listing has them sorted.
#
# Read `step_down` and `step_chunk` first, and then `Backtracker.drain`. The entry
# points are `count_by_rows`, and `RowWalk` for the listing.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy

from nqueens._native.kernel cimport NQ_MAX_LINES, nq_lowest_bit
from nqueens._native.bits cimport (
    WideSum, add_wide, low_bits, read_open_squares, take_lowest, wide_to_int,
)
from nqueens._native.support cimport Flag, Memory, reserve

# An anonymous enum is how Cython declares integer constants that C can size arrays by.
cdef enum:
    # The most boards that `step_chunk` takes at once. The end of its loop may be
    # mispredicted, but that cost is then shared among all these boards.
    CHUNK_BOARDS = 128
    # The bits that hold one queen's column, from 0 to 63, in `Partial.path`.
    PATH_BITS = 6


# A board that has queens in its top rows. The first four fields are the masks that are
# drawn at the head of this file, for its first empty row.
#
# `path` holds the columns of the last ten queens, with the latest in the lowest bits.
# If it starts at 0 and gains at most ten queens, the top four bits stay 0. Sorting such
# paths as numbers then puts their boards in lexicographic order.
#
#      63  60 59      54       17      12 11       6 5        0
#     +------+----------+-----+----------+----------+----------+
#     |      | 10 rows  | ... |  3 rows  |  2 rows  | the row  |
#     |      |    up    |     |    up    |    up    |  above   |
#     +------+----------+-----+----------+----------+----------+
cdef struct Partial:
    uint64_t columns  # the squares attacked straight down
    uint64_t left  # the squares attacked by diagonals that move to higher bits
    uint64_t right  # the squares attacked by diagonals that move to lower bits
    uint64_t untried  # the safe squares where a queen has not been tried yet
    uint64_t path


# The partial boards that are waiting for a queen in one row. Two chunks is room enough:
# a stack gains at most one chunk at a time, and is drained as soon as it holds one.
cdef struct Stack:
    Partial boards[2 * CHUNK_BOARDS]
    size_t size  # the number of boards in use


cdef inline Partial empty_partial(uint64_t top_row) noexcept nogil:
    """Return a board with no queens, given the open squares of its top row."""
    return Partial(columns=0, left=0, right=0, untried=top_row, path=0)


cdef inline Partial step_down(Partial *here, uint64_t open_below) noexcept nogil:
    """Return the board that has one more queen, on the lowest untried square of `here`.

    That square is removed from `here.untried`. `open_below` is the open squares of the
    row below the new queen.
    """
    cdef Partial below
    cdef uint64_t queen = take_lowest(&here.untried)
    below.columns = here.columns | queen
    below.left = (here.left | queen) << 1
    below.right = (here.right | queen) >> 1
    below.untried = open_below & ~(below.columns | below.left | below.right)
    below.path = (here.path << PATH_BITS) | <uint64_t>nq_lowest_bit(queen)
    return below


cdef inline void step_chunk(Stack *stack, uint64_t open_below) noexcept nogil:
    """Try one more square on each board in the top chunk of a stack.

    A board stays on this stack if it has other squares to try. The board with the new
    queen goes on the next row's stack if it has a safe square in that row.
    """
    cdef Stack *next_stack = stack + 1  # the stacks are in one array, in order of row
    cdef Partial *end = stack.boards + stack.size
    cdef Partial *source = end - min(stack.size, <size_t>CHUNK_BOARDS)
    cdef Partial *kept = source  # where the next board that stays is written
    cdef Partial *moved = next_stack.boards + next_stack.size  # and the next new one
    cdef Partial here, below
    while source < end:
        here = source[0]  # Cython writes C's `*source` as `source[0]`.
        below = step_down(&here, open_below)
        # This is the hot loop, so it adds truth values in order to avoid two branches.
        # Both boards are stored, but one with nothing to try is overwritten next time.
        kept[0], moved[0] = here, below
        kept += here.untried != 0
        moved += below.untried != 0
        source += 1
    stack.size = kept - stack.boards
    next_stack.size = moved - next_stack.boards


cdef int compare_paths(const void *first, const void *second) noexcept nogil:
    """Return -1, 0 or 1 as the first path is less, equal or greater, for `qsort`."""
    cdef uint64_t a = (<const uint64_t *>first)[0], b = (<const uint64_t *>second)[0]
    return (a > b) - (a < b)  # This avoids a branch in the sort's inner loop.


# `final` forbids subclasses, so that calls of the cdef methods are direct and can be
# inlined. `internal` keeps the class out of the module's Python namespace.
@cython.final
@cython.internal
cdef class Backtracker:
    """Finds every way to complete a partial board.

    It counts the completions, and records their paths too if `keeps_paths` is true.

    Its methods run without the GIL, but can still raise: InterruptedError if the count
    is stopped, for example. That is why they are declared `except -1`. They return 0
    normally, and Cython makes them return -1 to pass an exception to the caller.
    """

    cdef Flag flag  # lets another thread stop the count
    cdef Memory memory  # owns `stacks` and `paths`, and frees them with this object
    cdef int n  # the size of the board
    cdef uint64_t open[NQ_MAX_LINES]  # the open squares of each row
    cdef Stack *stacks  # for each row, the boards that need a queen there next
    cdef bint keeps_paths  # whether to fill in `paths`
    cdef WideSum found  # the number of completions that `complete` last found
    cdef uint64_t *paths  # the path of each of those completions, in rising order

    def __init__(self, open_squares, Flag flag, bint keeps_paths):
        self.n = read_open_squares(open_squares, self.open, most=NQ_MAX_LINES)
        self.flag, self.keeps_paths, self.memory = flag, keeps_paths, Memory()
        reserve(self.memory, &self.stacks, self.n, sizeof(self.stacks[0]))
        cdef int row
        for row in range(self.n):
            self.stacks[row].size = 0

    cdef int complete(self, Partial board, int first_row) except -1 nogil:
        """Find every way to fill a board's rows, from `first_row` down.

        The results are left in `found` and `paths`, and every stack is left empty.
        """
        cdef int row
        self.found = WideSum(low=0, high=0)
        self.stacks[first_row].boards[0] = board
        self.stacks[first_row].size = 1 if board.untried else 0
        # Emptying one row's stack can leave less than a chunk on each stack below it.
        # So empty them all, from the top down.
        for row in range(first_row, self.n):
            self.drain(row, least=1)
        if self.keeps_paths and self.found.low:
            qsort(self.paths, self.found.low, sizeof(uint64_t), compare_paths)
        return 0

    cdef int drain(self, int row, size_t least) except -1 nogil:
        """Work on a row's stack until it holds fewer than `least` boards.

        This is the recursion. It goes down a row only when a whole chunk of boards is
        waiting there, so that `step_chunk` nearly always has a full chunk to work on.
        """
        cdef Stack *stack = self.stacks + row
        cdef Stack *next_stack = stack + 1
        while stack.size >= least:
            if row + 1 == self.n:
                return self.collect(stack)
            self.flag.spend(CHUNK_BOARDS)  # This raises if the count has been stopped.
            step_chunk(stack, self.open[row + 1])
            if next_stack.size >= CHUNK_BOARDS:
                self.drain(row + 1, least=CHUNK_BOARDS)
        return 0

    cdef int collect(self, Stack *last) except -1 nogil:
        """Count the boards on the last row's stack as solutions, and empty it.

        Each of those boards has a safe square, and only one column is still free. So
        each has exactly one completion.
        """
        cdef size_t i
        if self.keeps_paths:
            reserve(
                self.memory, &self.paths, self.found.low + last.size,
                sizeof(self.paths[0]),
            )
            for i in range(last.size):
                self.paths[self.found.low + i] = step_down(last.boards + i, 0).path
        add_wide(&self.found, last.size)
        last.size = 0
        return 0


def count_by_rows(open_squares, Flag flag):
    """Return the number of solutions, given a mask of the open squares of each row."""
    if not open_squares:
        return 1  # The 0 x 0 board has one solution, with no queens.
    cdef Backtracker backtracker = Backtracker(open_squares, flag, False)

    # If a row or a column has no open square, there is no solution. Look for that now,
    # because the search might not find it out until it reached the last row.
    cdef uint64_t squares, open_columns = 0
    for squares in backtracker.open[:backtracker.n]:
        if not squares:
            return 0
        open_columns |= squares
    if open_columns != low_bits(backtracker.n):
        return 0

    # The search creates no Python object, so let other threads run meanwhile.
    with nogil:
        backtracker.complete(empty_partial(backtracker.open[0]), first_row=0)
    return wide_to_int(backtracker.found)


# THE LISTING
#
# A plain depth-first search finds them in order, but is slowed by mispredicted
# branches. The backtracker above avoids those, but finds the solutions out of order.
# So the listing uses both. It fills the top rows depth first, one board at a
# time. The backtracker completes the last ten rows, where nearly all the work is, and
# sorts the few completions of each board.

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
        reserve(self.memory, &self.batch, 0, sizeof(self.batch[0]))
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
        reserve(
            self.memory, &self.batch, self.batch_size + count * n, sizeof(self.batch[0])
        )
        for i in range(count):
            for row in range(self.row, n):
                self.board[row] = (
                    (paths[i] >> (PATH_BITS * (n - 1 - row))) & low_bits(PATH_BITS)
                )
            if not self.unique or is_least_of_class(self.board, n):
                memcpy(self.batch + self.batch_size, self.board, n)
                self.batch_size += n
        return 0
