# The tightest-line search, for the last few lines of a large board.
#
# Those lines are not next to each other, so a queen's diagonals are no longer shifts of
# her column. Instead each square is linked to the next open one on each of them.
# Uses: kernel, support.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef struct Gaps:
    uint64_t lines[2][NQ_MAX_LINES]  # the open squares along each row, and each column
    uint64_t unfilled[2]  # the rows, and the columns, that have no queen
    uint64_t untried  # along the line that this level branches on
    int line
    bint by_column


@cython.final
cdef class GapSearch:
    """The ways to fill some free lines, one at a call. Lines are numbered from 0."""

    cdef int count  # of the rows, and of the columns
    cdef int depth  # the queens placed so far
    cdef uint32_t state  # of the random numbers, which choose among a line's squares
    cdef uint16_t links[2][NQ_MAX_LINES * NQ_MAX_LINES]  # 64 * row + column, in rings
    cdef Gaps levels[NQ_MAX_LINES]  # the search's place at each depth
    cdef uint8_t board[NQ_MAX_LINES]  # the column of each row that has a queen
    cdef readonly bint finished

    def __init__(self, open_squares, diagonals, uint32_t seed):
        cdef Gaps *top = self.levels
        cdef int i, j, direction
        cdef uint16_t square, last
        self.count, self.state = read_open_squares(open_squares, top.lines[0]), seed
        for i in range(self.count):
            for j in range(self.count):
                top.lines[1][j] |= (top.lines[0][i] >> j & 1) << i
        for direction in range(2):
            for square in range(NQ_MAX_LINES * NQ_MAX_LINES):
                self.links[direction][square] = square
            for ring in diagonals[direction]:
                last = ring[len(ring) - 1]
                for square in ring:
                    self.links[direction][last % 4096], last = square % 4096, square
        top.unfilled[0] = top.unfilled[1] = low_bits(self.count)
        choose_line(top)

    def advance(self, Py_ssize_t steps):
        cdef bint found
        with nogil:
            found = self.search(steps)
        return self.board[:self.count if found else 0]

    cdef bint search(self, Py_ssize_t steps) noexcept nogil:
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
            self.state = self.state * 1664525U + 1013904223U
            ahead = level.untried & ~low_bits(<uint64_t>self.state * self.count >> 32)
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
        cdef int i, direction, square
        level.unfilled[0] ^= bit_at(row)
        level.unfilled[1] ^= bit_at(column)
        for i in range(self.count):
            level.lines[0][i] &= ~bit_at(column)
            level.lines[1][i] &= ~bit_at(row)
        for direction in range(2):
            square = self.links[direction][64 * row + column]
            while square != 64 * row + column:
                level.lines[0][square // 64] &= ~bit_at(square % 64)
                level.lines[1][square % 64] &= ~bit_at(square // 64)
                square = self.links[direction][square]


cdef void choose_line(Gaps *level) noexcept nogil:
    """Branch on the first of the lines with the fewest open squares."""
    cdef int by_column, line, size, fewest = NQ_MAX_LINES + 1
    cdef uint64_t unfilled
    for by_column in range(2):
        unfilled = level.unfilled[by_column]
        while unfilled:
            line = nq_lowest_bit(take_lowest(&unfilled))
            size = nq_count_bits(level.lines[by_column][line])
            if size < fewest:
                fewest, level.line, level.by_column = size, line, by_column
                level.untried = level.lines[by_column][line]
