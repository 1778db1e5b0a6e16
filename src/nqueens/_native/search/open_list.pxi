# The open squares of a puzzle, as a plain list. The priced search works on it.
#
# Bitmasks suit only small boards, and only rows and columns that are next to each
# other. A list serves any puzzle, in memory that is in proportion to its open squares.
#
# In this file, prices.pxi and priced.pxi, a diagonal counts as a "line" too. All lines
# are numbered together: the rows, then the columns, and then the diagonals. A line is
# "live" if it has an open square.
#
# Closing squares moves them to just behind the open ones. So to reopen all that were
# closed since some moment, it is enough to set `size` back to what it was then.

cimport cython
from libc.stdint cimport UINT32_MAX, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from nqueens._native.support cimport Memory, reserve

cdef enum:  # The directions of a line.
    ROW, COLUMN, RISING, FALLING, DIRECTIONS


cdef struct ListedSquare:
    uint32_t line[DIRECTIONS]  # the number of its line in each direction


@cython.final
@cython.internal
cdef class OpenList:
    """Lists the open squares. `PricedSearch` describes the parameters."""

    cdef Memory memory  # owns all the arrays below
    cdef size_t n  # the number of rows, and of columns
    cdef size_t lines  # the number of lines in all four directions
    cdef ListedSquare *squares  # the open squares, and then the closed ones
    cdef size_t size  # the number of open squares
    cdef ListedSquare *spare  # working memory for closing squares
    cdef uint8_t *closing  # marks the squares that `close_marked` is to close
    # `tally` brings these three up to date.
    cdef uint32_t *open_on  # the number of open squares on each line
    cdef uint32_t *live[DIRECTIONS]  # the live lines in each direction
    cdef size_t live_count[DIRECTIONS]

    def __init__(self, open_squares, rows, columns):
        cdef int direction
        self.memory, self.n = Memory(), len(open_squares)
        if not len(rows) == len(columns) == self.n:
            raise ValueError("there must be a row and a column for each mask")
        self.read_masks(open_squares)
        self.number_diagonals(rows, columns)
        reserve(self.memory, &self.spare, self.size, sizeof(ListedSquare))
        reserve(self.memory, &self.closing, self.size, sizeof(uint8_t))
        reserve(self.memory, &self.open_on, self.lines, sizeof(uint32_t))
        memset(self.open_on, 0, self.lines * sizeof(uint32_t))
        for direction in range(<int>DIRECTIONS):
            reserve(self.memory, &self.live[direction], self.lines, sizeof(uint32_t))

    cdef int read_masks(self, open_squares) except -1:
        """List the squares in reading order, with only their rows and columns set."""
        cdef size_t row, column, n = self.n
        cdef const uint8_t *bits
        reserve(self.memory, &self.squares, 0, sizeof(ListedSquare))
        for row in range(n):
            reserve(self.memory, &self.squares, self.size + n, sizeof(ListedSquare))
            mask = int.to_bytes(open_squares[row], (n + 7) // 8, "little")
            bits = mask
            for column in range(n):
                if bits[column // 8] >> (column % 8) & 1:
                    self.squares[self.size].line[<int>ROW] = row
                    self.squares[self.size].line[<int>COLUMN] = n + column
                    self.size += 1
        return 0

    cdef int number_diagonals(self, rows, columns) except -1:
        """Number only the live diagonals, which may be very few of a large board's."""
        cdef Memory scratch = Memory()
        cdef uint32_t *place = NULL  # where each row and column is on the real board
        cdef uint32_t *numbers = NULL  # each real diagonal's number, or 0 for none yet
        cdef size_t i, row, column, width = 0
        cdef uint32_t *line
        reserve(scratch, &place, 2 * self.n, sizeof(uint32_t))
        for i, real_line in enumerate([*rows, *columns]):
            place[i] = real_line
            width = max(width, <size_t>place[i] + 1)
        reserve(scratch, &numbers, 4 * width, sizeof(uint32_t))
        memset(numbers, 0, 4 * width * sizeof(uint32_t))
        self.lines = 2 * self.n
        for i in range(self.size):
            line = self.squares[i].line
            row, column = place[line[<int>ROW]], place[line[<int>COLUMN]]
            line[<int>RISING] = self.number_once(&numbers[row + column])
            line[<int>FALLING] = self.number_once(&numbers[3 * width + row - column])
        return 0

    cdef inline uint32_t number_once(self, uint32_t *number) noexcept:
        """Return a diagonal's number, having given it the next one if it had none."""
        if not number[0]:
            number[0] = self.lines
            self.lines += 1
        return number[0]

    cdef void tally(self, int direction) noexcept nogil:
        """List the live lines in one direction, and count the open squares on each."""
        cdef uint32_t *live = self.live[direction]
        cdef uint32_t *open_on = self.open_on
        cdef uint32_t line
        cdef size_t i, count = 0
        for line in live[:self.live_count[direction]]:
            open_on[line] = 0
        for i in range(self.size):
            line = self.squares[i].line[direction]
            # To avoid a branch, every line is written, but only a new one is kept.
            live[count] = line
            count += open_on[line] == 0
            open_on[line] += 1
        self.live_count[direction] = count

    cdef uint32_t tightest_line(self) noexcept nogil:
        """Return the first live row or column that has the fewest open squares."""
        cdef uint32_t line, tightest = 0, fewest = UINT32_MAX
        cdef int direction
        for direction in range(<int>RISING):
            for line in self.live[direction][:self.live_count[direction]]:
                if self.open_on[line] < fewest:
                    tightest, fewest = line, self.open_on[line]
        return tightest

    cdef size_t first_on(self, uint32_t line) noexcept nogil:
        """Return the index of the first open square on a live row or column."""
        cdef int direction = ROW if line < self.n else COLUMN
        cdef size_t index = 0
        while self.squares[index].line[direction] != line:
            index += 1
        return index

    cdef void close_lines_of(self, ListedSquare queen) noexcept nogil:
        """Close every square that shares a line with a queen, including her own."""
        cdef const ListedSquare *squares = self.squares
        cdef uint8_t *closing = self.closing
        cdef size_t i
        for i in range(self.size):
            closing[i] = (
                (squares[i].line[<int>ROW] == queen.line[<int>ROW])
                | (squares[i].line[<int>COLUMN] == queen.line[<int>COLUMN])
                | (squares[i].line[<int>RISING] == queen.line[<int>RISING])
                | (squares[i].line[<int>FALLING] == queen.line[<int>FALLING])
            )
        self.close_marked()

    cdef void close_marked(self) noexcept nogil:
        """Move the squares that `closing` marks behind the others, keeping order."""
        cdef ListedSquare *squares = self.squares
        cdef ListedSquare *spare = self.spare
        cdef const uint8_t *closing = self.closing
        cdef ListedSquare square
        cdef size_t i, closed = 0
        for i in range(self.size):
            # To avoid a branch, the square is written to both lists, and one keeps it.
            square = squares[i]
            squares[i - closed] = square
            spare[closed] = square
            closed += closing[i]
        self.size -= closed
        memcpy(squares + self.size, spare, closed * sizeof(ListedSquare))

    cdef void close_one(self, size_t index) noexcept nogil:
        """Close a square, by swapping it with the last open one."""
        cdef ListedSquare square = self.squares[index]
        self.size -= 1
        self.squares[index] = self.squares[self.size]
        self.squares[self.size] = square
