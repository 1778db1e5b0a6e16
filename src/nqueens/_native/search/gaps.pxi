# Fills in the empty lines of a large board, when at most 64 rows have no queen.
#
# Random repair (repair.pxi) could fill them too, but could never prove that there is no
# solution. This search can. Like tightest.pxi, it always fills the row or column that
# has the fewest open squares. The whole board is too large for bitmasks, so it works on
# a small board that is made of only the empty rows and columns, renumbered from 0.
#
# Those lines are not next to each other on the real board, so a queen's diagonals
# cannot be found by shifting her bit. Instead, the open squares on each real diagonal
# are linked into a "ring", which is a circular list. In a ring, a square of the small
# board is numbered 64 * row + column.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from nqueens._native.kernel cimport NQ_MAX_LINES, nq_count_bits, nq_lowest_bit
from nqueens._native.bits cimport (
    bit_at, low_bits, next_random_state, read_open_squares, scale_random, take_lowest,
)

cdef enum:
    # The squares of the largest small board.
    GAP_SQUARES = NQ_MAX_LINES * NQ_MAX_LINES
    # The indices of the rows and of the columns, in the arrays of a `Gaps`.
    GAP_ROWS = 0
    GAP_COLUMNS = 1


# The state of the search after some queens have been placed.
cdef struct Gaps:
    uint64_t lines[2][NQ_MAX_LINES]  # the open squares along each row, and each column
    uint64_t unfilled[2]  # a mask of the rows, and one of the columns, with no queen
    uint64_t untried  # the squares along `line` that are still to be tried
    int line  # the number of the row or column that gets the next queen
    bint by_column  # whether that line is a column


@cython.final
cdef class GapSearch:
    """Finds the ways to fill the empty lines of a large board, one way at each call.

    Parameters
    ----------
    open_squares
        A mask for each row of the small board.
    diagonals
        A list of the rising diagonals, and a list of the falling ones. Each diagonal
        is a list of its open squares. One with a single square may be left out.
    seed
        Decides the order in which each line's squares are tried.
    """

    cdef int count  # the number of rows of the small board, and so of its columns too
    cdef int depth  # the number of queens placed so far
    cdef uint32_t state  # the state of the random number generator
    cdef uint16_t links[2][GAP_SQUARES]  # by direction, the next square in each ring
    cdef Gaps levels[NQ_MAX_LINES]  # the search's stack, with its state at each depth
    cdef uint8_t board[NQ_MAX_LINES]  # the column of each row that has a queen
    cdef readonly bint finished  # whether every way has been returned

    def __init__(self, open_squares, diagonals, uint32_t seed):
        cdef Gaps *top = self.levels
        cdef int i, j, direction
        cdef uint16_t square, last
        self.count = read_open_squares(open_squares, top.lines[GAP_ROWS], NQ_MAX_LINES)
        self.state = seed
        for i in range(self.count):  # Transpose the rows' masks, to get the columns'.
            for j in range(self.count):
                top.lines[GAP_COLUMNS][j] |= ((top.lines[GAP_ROWS][i] >> j) & 1) << i
        for direction in range(2):
            for square in range(GAP_SQUARES):  # Each square starts in its own ring.
                self.links[direction][square] = square
            for ring in diagonals[direction]:
                last = ring[len(ring) - 1]
                for square in ring:
                    # The remainders keep a bad number from indexing outside the array.
                    self.links[direction][last % GAP_SQUARES] = square % GAP_SQUARES
                    last = square
        top.unfilled[GAP_ROWS] = top.unfilled[GAP_COLUMNS] = low_bits(self.count)
        choose_line(top)

    def advance(self, Py_ssize_t steps):
        """Place up to `steps` queens. Return the next solution, or b"" if none came."""
        cdef bint found
        with nogil:
            found = self.search(steps)
        return self.board[:self.count if found else 0]

    cdef bint search(self, Py_ssize_t steps) noexcept nogil:
        """Place up to `steps` queens. Stop and return True if `board` is complete."""
        cdef Gaps *level
        cdef uint64_t ahead
        cdef int square, row, column
        while steps > 0:
            level = self.levels + self.depth
            if not level.untried:
                self.finished = self.depth == 0
                if self.finished:
                    break
                self.depth -= 1
                continue
            steps -= 1
            # Take the first untried square at or after a random one, wrapping round.
            self.state = next_random_state(self.state)
            ahead = level.untried & ~low_bits(scale_random(self.state, self.count))
            square = nq_lowest_bit(ahead if ahead else level.untried)
            level.untried ^= bit_at(square)
            row = square if level.by_column else level.line
            column = level.line if level.by_column else square
            self.board[row] = column
            if self.depth + 1 == self.count:
                return True
            level[1] = level[0]
            self.place(level + 1, row, column)
            choose_line(level + 1)
            self.depth += 1
        return False

    cdef void place(self, Gaps *level, int row, int column) noexcept nogil:
        """Mark a queen's lines as filled, and close the squares that she attacks."""
        cdef int i, direction, square, other_row, other_column
        cdef int queen_square = NQ_MAX_LINES * row + column
        level.unfilled[GAP_ROWS] ^= bit_at(row)
        level.unfilled[GAP_COLUMNS] ^= bit_at(column)
        for i in range(self.count):
            level.lines[GAP_ROWS][i] &= ~bit_at(column)
            level.lines[GAP_COLUMNS][i] &= ~bit_at(row)
        for direction in range(2):
            square = self.links[direction][queen_square]
            while square != queen_square:
                other_row, other_column = square // NQ_MAX_LINES, square % NQ_MAX_LINES
                level.lines[GAP_ROWS][other_row] &= ~bit_at(other_column)
                level.lines[GAP_COLUMNS][other_column] &= ~bit_at(other_row)
                square = self.links[direction][square]


cdef void choose_line(Gaps *level) noexcept nogil:
    """Choose the empty line with the fewest open squares. The first one wins a tie."""
    cdef int by_column, line, size, fewest = NQ_MAX_LINES + 1
    cdef uint64_t unfilled
    for by_column in range(2):  # GAP_ROWS, and then GAP_COLUMNS
        unfilled = level.unfilled[by_column]
        while unfilled:
            line = nq_lowest_bit(take_lowest(&unfilled))
            size = nq_count_bits(level.lines[by_column][line])
            if size < fewest:
                fewest, level.line, level.by_column = size, line, by_column
                level.untried = level.lines[by_column][line]
