# The bitmask backtracker, row by row.
#
# Three masks hold the columns of the next row that earlier queens attack:
# straight down, and along each diagonal. Moving down a row shifts the last two.
#
# Written as plain recursion, it spends most of its time on mispredicted branches:
# whether a row has an open square is a coin toss. So each row keeps a stack of
# partial boards, and steps a whole chunk of them at once. Every result is stored,
# and the stack grows past it only if it is alive.
# Uses: kernel, support, memory.

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport qsort

cdef enum:
    CHUNK_BOARDS = 128
    PATH_BITS = 6


cdef struct Partial:
    uint64_t columns  # the three masks
    uint64_t left
    uint64_t right
    uint64_t untried  # the open squares of its next row that are still to visit
    uint64_t path  # the columns of its last ten queens, the latest lowest


cdef struct Stack:
    # It is drained whenever it holds a chunk, and gains at most a chunk at a time.
    Partial boards[2 * CHUNK_BOARDS]
    size_t size


cdef inline Partial step_down(Partial *here, uint64_t open_below) noexcept nogil:
    """Take the lowest untried square, and put a queen on it."""
    cdef Partial below
    cdef uint64_t queen = take_lowest(&here.untried)
    below.columns = here.columns | queen
    below.left = (here.left | queen) << 1
    below.right = (here.right | queen) >> 1
    below.untried = open_below & ~(below.columns | below.left | below.right)
    below.path = here.path << PATH_BITS | <uint64_t>nq_lowest_bit(queen)
    return below


cdef inline void step_chunk(Stack *stack, uint64_t open_below) noexcept nogil:
    """Move one queen of each of the top boards down to the next row's stack."""
    cdef Partial *end = stack.boards + stack.size
    cdef Partial *source = end - min(stack.size, <size_t>CHUNK_BOARDS)
    cdef Partial *kept = source
    cdef Partial *moved = stack[1].boards + stack[1].size
    cdef Partial here, below
    while source < end:
        here = source[0]
        below = step_down(&here, open_below)
        kept[0], moved[0] = here, below
        kept += here.untried != 0
        moved += below.untried != 0
        source += 1
    stack.size, stack[1].size = kept - stack.boards, moved - stack[1].boards


cdef int compare_paths(const void *first, const void *second) noexcept nogil:
    cdef uint64_t a = (<const uint64_t *>first)[0], b = (<const uint64_t *>second)[0]
    return (a > b) - (a < b)


@cython.final
@cython.internal
cdef class Backtracker:
    """Completes partial boards. It counts them, and can keep their paths too."""

    cdef Flag flag
    cdef Memory memory
    cdef int n
    cdef uint64_t open[NQ_MAX_LINES]  # the open squares of each row
    cdef Stack *stacks  # for each row, the boards that are filled down to it
    cdef bint keeps_paths
    cdef WideSum found  # by the last call of `complete`
    cdef uint64_t *paths  # of those, if they are kept

    def __init__(self, open_squares, Flag flag, bint keeps_paths):
        self.n = read_open_squares(open_squares, self.open)
        self.flag, self.keeps_paths, self.memory = flag, keeps_paths, Memory()
        reserve(self.memory, &self.stacks, self.n)
        cdef int row
        for row in range(self.n):
            self.stacks[row].size = 0

    cdef int complete(self, Partial board, int row) except -1 nogil:
        """Find every way to fill the rows from `row` down, and sort their paths."""
        self.found = WideSum(0, 0)
        self.stacks[row].boards[0], self.stacks[row].size = board, board.untried != 0
        for row in range(row, self.n):
            self.drain(row, 1)
        if self.keeps_paths and self.found.low:
            qsort(self.paths, self.found.low, sizeof(uint64_t), compare_paths)
        return 0

    cdef int drain(self, int row, size_t least) except -1 nogil:
        """Step a row's stack until it holds fewer than `least` boards."""
        cdef Stack *stack = self.stacks + row
        while stack.size >= least:
            if row + 1 == self.n:
                return self.collect(stack)
            self.flag.spend(CHUNK_BOARDS)
            step_chunk(stack, self.open[row + 1])
            if stack[1].size >= CHUNK_BOARDS:
                self.drain(row + 1, CHUNK_BOARDS)
        return 0

    cdef int collect(self, Stack *last) except -1 nogil:
        """Empty the last row's stack. Each board there has just one square left."""
        cdef size_t i
        if self.keeps_paths:
            reserve(self.memory, &self.paths, self.found.low + last.size)
            for i in range(last.size):
                self.paths[self.found.low + i] = step_down(last.boards + i, 0).path
        add_wide(&self.found, last.size)
        last.size = 0
        return 0


cdef object count_by_rows(open_squares, Flag flag):
    if not open_squares:
        return 1
    cdef Backtracker backtracker = Backtracker(open_squares, flag, False)
    cdef uint64_t squares, columns = 0
    for squares in backtracker.open[:backtracker.n]:
        if not squares:
            return 0
        columns |= squares
    if columns != low_bits(backtracker.n):  # only the last row would find that out
        return 0
    with nogil:
        backtracker.complete(Partial(0, 0, 0, backtracker.open[0], 0), 0)
    return wide_to_int(backtracker.found)
