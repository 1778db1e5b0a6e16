# cython: language_level=3, wraparound=False, cdivision=True, auto_pickle=False
# cython: freethreading_compatible=True, autotestdict=False
# The bitmask backtracker, which counts solutions by placing one queen in each row.
#
# `nqueens.count` calls `count_board`, below, for boards up to n = 12. On larger boards
# it uses the colour split, in _native/colour_split.pyx, which counts solutions without
# visiting them. This file then serves method="backtrack", many puzzles, and listing.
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
# in that row. `step_chunk` takes up to 256 boards from one stack, and places one queen
# on each. It always stores the result on the next row's stack, but moves the top of
# that stack past it only if it is not a dead end. That takes an addition, not a branch.
#
# With no branches left, the step suits vector instructions. If the CPU has them, and n
# is at most 32, a C function does it to 4, 8 or 16 boards at once.
#
# The price is that the solutions are found out of order. A count does not mind, and the
# listing, at the end of this file, sorts them.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from nqueens._native.kernel cimport (
    NQ_CHUNK, NQ_LARGEST_PAIRED, NQ_LARGEST_STEPPED, NQ_MAX_LINES, NQ_PATH_BITS,
    nq_kernel, nq_lowest_bit, nq_stack, nq_step,
)
from nqueens._native.bits cimport (
    WideSum, add_wide, bit_at, low_bits, read_open_squares, take_lowest, wide_to_int,
)
from nqueens._native.support cimport Flag, Memory, find_kernel, reserve


# A board that has queens in its top rows. The first four fields are the masks that are
# drawn at the head of this file, for its first empty row.
#
# `path` holds the columns of the last ten queens, six bits each, with the latest in the
# lowest bits. If it starts at 0 and gains at most ten queens, the top four bits stay 0.
# Sorting such paths as numbers then puts their boards in lexicographic order.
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
    Partial boards[2 * NQ_CHUNK]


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
    below.path = (here.path << NQ_PATH_BITS) | <uint64_t>nq_lowest_bit(queen)
    return below


cdef inline void step_chunk(
    Stack *stacks, size_t *sizes, uint64_t open_below
) noexcept nogil:
    """Try one more square on each board in the top chunk of `stacks[0]`.

    A board stays on that stack if it has other squares to try. The board with the new
    queen goes on `stacks[1]`, the next row's, if it has a safe square in that row.
    """
    cdef Partial *end = stacks[0].boards + sizes[0]
    cdef Partial *source = end - min(sizes[0], <size_t>NQ_CHUNK)
    cdef Partial *kept = source  # where the next board that stays is written
    cdef Partial *moved = stacks[1].boards + sizes[1]  # and the next new one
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
    sizes[0], sizes[1] = kept - stacks[0].boards, moved - stacks[1].boards


@cython.internal  # This keeps the class out of the module's Python namespace.
cdef class Backtracker:
    """Finds every way to complete a partial board.

    It counts the completions, and records their paths too if `keeps_paths` is true. A
    path leaves out the last row's queen, who has only one column to go to.

    Its methods run without the GIL, but can still raise: InterruptedError if the count
    is stopped, for example. That is why they are declared `except -1`. They return 0
    normally, and Cython makes them return -1 to pass an exception to the caller.
    """

    cdef Flag flag  # lets the count be stopped
    cdef Memory memory  # owns the stacks and `paths`, and frees them with this object
    cdef int n  # the size of the board
    cdef uint64_t open[NQ_MAX_LINES + 1]  # the open squares of each row, and then 0
    cdef Stack *stacks  # for each row, the boards that need a queen there next
    cdef size_t sizes[NQ_MAX_LINES]  # the number of boards on each stack
    cdef bint keeps_paths  # whether to fill in `paths`
    cdef WideSum found  # the number of completions that `complete` last found
    cdef uint64_t *paths  # the path of each of those completions, in no order

    def __init__(self, open_squares, Flag flag, bint keeps_paths):
        self.n = read_open_squares(open_squares, self.open, most=NQ_MAX_LINES)
        self.flag, self.keeps_paths, self.memory = flag, keeps_paths, Memory()

    cdef int complete(self, Partial board, int first_row) except -1 nogil:
        """Find every way to fill a board's rows, from `first_row` down.

        The results are left in `found` and `paths`, and every stack is left empty.
        """
        cdef int row
        self.found = WideSum(low=0, high=0)
        self.start(board, first_row)
        self.sizes[first_row] = 1 if board.untried else 0
        # Emptying one row's stack can leave less than a chunk on each stack below it.
        # So empty them all, from the top down.
        for row in range(first_row, self.n):
            self.drain(row, least=1)
        return 0

    cdef int drain(self, int row, size_t least) except -1 nogil:
        """Work on a row's stack until it holds fewer than `least` boards.

        This is the recursion. It goes down a row only when a whole chunk of boards is
        waiting there, so that each step nearly always has a full chunk to work on.
        """
        if row + 1 == self.n:
            return self.collect(row)
        while self.sizes[row] >= least:
            self.flag.spend(NQ_CHUNK)  # This raises if the count has been stopped.
            self.step(row)
            assert self.sizes[row + 1] < 2 * NQ_CHUNK
            if self.sizes[row + 1] >= NQ_CHUNK:
                self.drain(row + 1, least=NQ_CHUNK)
        return 0

    cdef int collect(self, int last_row) except -1 nogil:
        """Count the boards on the last row's stack as solutions, and empty it.

        Each of those boards has a safe square, and only one column is still free. So
        each has exactly one completion.
        """
        cdef size_t count = self.sizes[last_row], before = self.found.low
        if self.keeps_paths:
            reserve(self.memory, &self.paths, before + count, sizeof(uint64_t))
            self.copy_paths(last_row, self.paths + before)
        add_wide(&self.found, count)
        self.sizes[last_row] = 0
        return 0

    # Only the next three methods know how the boards are stored.

    cdef int start(self, Partial board, int row) except -1 nogil:
        """Put a board at the bottom of a row's stack."""
        reserve(self.memory, &self.stacks, self.n, sizeof(Stack))
        self.stacks[row].boards[0] = board
        return 0

    cdef void step(self, int row) noexcept nogil:
        """Try one more square on the top chunk of a row's stack."""
        step_chunk(self.stacks + row, self.sizes + row, self.open[row + 1])

    cdef void copy_paths(self, int row, uint64_t *paths) noexcept nogil:
        """Write out the path of each board on a row's stack."""
        cdef size_t i
        for i in range(self.sizes[row]):
            paths[i] = self.stacks[row].boards[i].path


@cython.final
@cython.internal
cdef class VectorBacktracker(Backtracker):
    """Takes its steps with a kernel's vector instructions.

    _native/kernels/primitives/backtrack.h has that step, and kernel.h its stacks.
    """

    cdef const nq_kernel *kernel  # the C code for this CPU
    cdef nq_stack *vector_stacks  # These take the place of `stacks`.

    cdef int start(self, Partial board, int row) except -1 nogil:
        reserve(self.memory, &self.vector_stacks, self.n, sizeof(nq_stack))
        cdef nq_stack *stack = self.vector_stacks + row
        stack.untried[0], stack.right[0] = board.untried, board.right
        stack.columns[0], stack.left[0] = board.columns, board.left
        stack.path_low[0] = stack.path_high[0] = 0
        if self.n <= NQ_LARGEST_PAIRED:
            stack.untried[0] |= stack.columns[0] << 16
            stack.right[0] |= stack.left[0] << 16
        return 0

    cdef void step(self, int row) noexcept nogil:
        cdef nq_step step = nq_step(
            open_below=self.open[row + 1],
            open_after=self.open[row + 2],
            paired=self.n <= NQ_LARGEST_PAIRED,
            with_paths=self.keeps_paths,
        )
        self.kernel.step_chunk(self.vector_stacks + row, self.sizes + row, &step)

    cdef void copy_paths(self, int row, uint64_t *paths) noexcept nogil:
        cdef const nq_stack *stack = self.vector_stacks + row
        cdef size_t i
        for i in range(self.sizes[row]):
            paths[i] = (<uint64_t>stack.path_high[i] << 32) | stack.path_low[i]


cdef Backtracker new_backtracker(str kernel, open_squares, Flag flag, bint keeps_paths):
    """Return a backtracker that uses vectors, if the kernel and the board allow."""
    cdef const nq_kernel *vector_code = find_kernel(kernel)
    if vector_code.step_chunk == NULL or len(open_squares) > NQ_LARGEST_STEPPED:
        return Backtracker(open_squares, flag, keeps_paths)
    cdef VectorBacktracker backtracker = VectorBacktracker(
        open_squares, flag, keeps_paths
    )
    backtracker.kernel = vector_code
    return backtracker


def count_board(str kernel, int n):
    """Return the number of solutions of a small, empty n x n board.

    Only one of each pair of mirror images is visited, and it is counted twice. So the
    top row's queen is kept to one half of the row. If n is odd she may also stand in
    the middle, and then the second row's queen is kept to one half.
    """
    open_squares = [low_bits(n)] * n
    if n < 2:  # Such a board is its own mirror image.
        return count_by_rows(kernel, open_squares)
    cdef Backtracker backtracker = new_backtracker(kernel, open_squares, Flag(), False)
    cdef uint64_t half = low_bits(n // 2), total
    cdef Partial in_the_middle = empty_partial(bit_at(n // 2))
    with nogil:
        backtracker.complete(empty_partial(half), first_row=0)
        total = backtracker.found.low
        if n % 2:
            backtracker.complete(step_down(&in_the_middle, half), first_row=1)
            total += backtracker.found.low
    return 2 * total


def count_by_rows(str kernel, open_squares, Flag flag=None):
    """Return the number of solutions, given a mask of the open squares of each row."""
    if not open_squares:
        return 1  # The 0 x 0 board has one solution, with no queens.
    flag = flag or Flag()
    cdef Backtracker backtracker = new_backtracker(kernel, open_squares, flag, False)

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
# A plain depth-first search finds the solutions in order, but is slowed by mispredicted
# branches. The backtracker above avoids those, but finds them out of order. So the
# listing uses both. It fills the top rows depth first, one board at a time. The
# backtracker completes the last eleven rows, where nearly all the work is, and each
# board's few completions are then sorted.

cdef enum:
    # The most rows that the backtracker completes: ten in the path, and the last one.
    MOST_LAST_ROWS = 11
    # It completes this many rows at first, and one more after each call of `advance`.
    # That way the first solution does not wait for hundreds of others.
    FIRST_LAST_ROWS = 9
    # `advance` does not count the backtracker's steps. It charges this many for each
    # call of the backtracker, and as many again for each solution that the call finds.
    STEPS_A_COMPLETION = 100
    # A board has eight images under rotation and reflection. Each is numbered by the
    # sum of the moves that make it, so image 0 is the board itself.
    IMAGE_FLIPS_COLUMNS = 1
    IMAGE_FLIPS_ROWS = 2
    IMAGE_TRANSPOSES = 4
    BOARD_IMAGES = 8


cdef uint64_t *sort(uint64_t *items, uint64_t *spare, size_t count) noexcept nogil:
    """Merge sort, with a spare array. Return whichever array has the result.

    C's `qsort` mispredicts half of its branches, and would take longer than the search.
    """
    cdef size_t run = 1, start, middle, stop, first, second
    cdef bint takes_second
    while run < count:
        start = 0
        while start < count:
            middle, stop = min(start + run, count), min(start + 2 * run, count)
            first, second = start, middle
            while first < middle and second < stop:
                # This is a hot loop, so it adds truth values to avoid a branch.
                takes_second = items[second] < items[first]
                spare[start] = min(items[first], items[second])
                first += 1 - takes_second
                second += takes_second
                start += 1
            first = first if first < middle else second
            while start < stop:
                spare[start] = items[first]
                start, first = start + 1, first + 1
        items, spare, run = spare, items, 2 * run
    return items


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
    cdef int last_rows  # how many rows that is
    cdef Memory memory  # owns `batch` and `spare_paths`
    cdef uint64_t *spare_paths  # working memory for the sort
    cdef int n  # the size of the board
    cdef bint unique  # whether to keep only the least board of each symmetry class
    cdef Partial top[NQ_MAX_LINES]  # the search's stack: a board for each row so far
    cdef int row  # the row that gets the next queen, and so the top of that stack
    cdef uint8_t board[NQ_MAX_LINES]  # the columns of the queens in those rows
    cdef uint8_t *batch  # the boards found by this call of `advance`, n bytes each
    cdef size_t batch_size  # the bytes of `batch` that are in use
    cdef readonly bint finished  # whether every solution has been returned

    def __init__(self, str kernel, open_squares, bint unique):
        self.backtracker = new_backtracker(kernel, open_squares, Flag(), True)
        self.last_rows = FIRST_LAST_ROWS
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
        self.last_rows = min(self.last_rows + 1, <int>MOST_LAST_ROWS)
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
            elif self.n - self.row > self.last_rows:
                # Place one queen, and go down a row.
                here[1] = step_down(here, self.backtracker.open[self.row + 1])
                self.board[self.row] = here[1].path & low_bits(NQ_PATH_BITS)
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
        """Add the backtracker's `count` latest completions to the batch, in order."""
        cdef int row, n = self.n, first_row = self.row
        cdef size_t room = self.batch_size + count * n + NQ_MAX_LINES
        reserve(self.memory, &self.batch, room, sizeof(uint8_t))
        reserve(self.memory, &self.spare_paths, count, sizeof(uint64_t))
        cdef uint64_t *paths = sort(self.backtracker.paths, self.spare_paths, count)
        cdef uint8_t *board = self.batch + self.batch_size
        cdef uint64_t path
        # The columns of a solution add up to a known total, which gives the last one.
        cdef int last_column, rest_of_total = n * (n - 1) // 2
        for row in range(first_row):
            rest_of_total -= self.board[row]
        for path in paths[:count]:
            # A copy of a constant size is far quicker. The rest is overwritten.
            memcpy(board, self.board, NQ_MAX_LINES)
            last_column = rest_of_total
            for row in range(n - 2, first_row - 1, -1):
                board[row] = path & low_bits(NQ_PATH_BITS)
                last_column -= board[row]
                path >>= NQ_PATH_BITS
            board[n - 1] = last_column
            if not self.unique or is_least_of_class(board, n):
                board += n
        self.batch_size = board - self.batch
        return 0
