# Completes a large board by random repair.
#
# Backtracking is hopeless when thousands of rows are empty, because it can take
# exponential time to undo one early mistake. But such a board usually has very many
# solutions, and random moves soon find one.
#
# A row or a column is "free" if it has no queen. Each step picks a free row and a free
# column, and puts a queen where they cross if that square is safe. If it is not, the
# step tries to move some other queen into one of those two lines, which frees a
# different line for later steps. This takes a few steps for each row, but can never
# prove that a board has no solution.
#
# _pure/search/repair.py takes exactly the same steps, and is shorter.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from nqueens._native.support cimport Memory, reserve


@cython.final
cdef class Repair:
    """A board whose queens never attack each other, and which gains more as it goes.

    Parameters
    ----------
    n
        The size of the board.
    queens
        The squares of the fixed queens, which never move.
    blocked
        The squares where no queen may stand. They must be sorted.
    seed
        The first state of the random number generator.
    """

    cdef Memory memory  # owns all the arrays below
    cdef size_t n  # the size of the board
    cdef uint64_t state  # the state of the random number generator
    cdef uint32_t *columns  # the column of each row's queen, if the row has one
    cdef uint8_t *rising  # whether a queen is on each diagonal, by row + column
    cdef uint8_t *falling  # whether a queen is on each diagonal, by n + row - column
    # Each blocked square as row * n + column, in rising order. It is NULL if there are
    # none. Row r's squares are those from index blocked_from[r] to blocked_from[r + 1].
    cdef uint64_t *blocked
    cdef uint32_t *blocked_from
    cdef uint32_t *rows  # the rows with no fixed queen, starting with the free ones
    cdef size_t movable  # the length of `rows`
    cdef uint32_t *spare  # the free columns
    cdef readonly size_t free  # the number of free rows, and so of free columns too
    cdef readonly bint impossible  # whether a fixed queen is attacked, or is blocked

    def __init__(self, size_t n, queens, blocked, uint64_t seed):
        cdef size_t row, column, i
        self.memory, self.n, self.state = Memory(), n, seed
        reserve(self.memory, &self.columns, n, sizeof(self.columns[0]))
        reserve(self.memory, &self.rows, n, sizeof(self.rows[0]))
        reserve(self.memory, &self.spare, n, sizeof(self.spare[0]))
        reserve(self.memory, &self.rising, 2 * n, sizeof(self.rising[0]))
        reserve(self.memory, &self.falling, 2 * n, sizeof(self.falling[0]))
        # Until the fixed queens are placed, `rows` and `spare` hold a flag for each
        # line, which says whether it is free.
        for i in range(n):
            self.rows[i] = self.spare[i] = True
        memset(self.rising, False, 2 * n)
        memset(self.falling, False, 2 * n)
        self.read_blocked(blocked)
        memset(self.columns, 0, n * sizeof(uint32_t))
        for row, column in queens:
            if row >= n or column >= n:
                raise ValueError("a queen is off the board")
            if self.rows[row] and self.spare[column] and self.is_safe(row, column):
                self.rows[row] = self.spare[column] = False
                self.mark(row, column, True)
            else:
                self.impossible = True
        # Turn those flags into lists of the free lines, in place.
        for i in range(n):
            if self.rows[i]:
                self.rows[self.movable] = i
                self.movable += 1
            if self.spare[i]:
                self.spare[self.free] = i
                self.free += 1

    cdef int read_blocked(self, blocked) except -1:
        """Fill in `blocked` and `blocked_from`, from a sorted sequence of squares."""
        cdef size_t row, column, count = 0
        if not blocked:
            return 0
        reserve(self.memory, &self.blocked, len(blocked), sizeof(self.blocked[0]))
        reserve(
            self.memory, &self.blocked_from, self.n + 1, sizeof(self.blocked_from[0])
        )
        memset(self.blocked_from, 0, (self.n + 1) * sizeof(uint32_t))
        for row, column in blocked:
            if row >= self.n or column >= self.n:
                raise ValueError("a blocked square is off the board")
            self.blocked[count] = <uint64_t>row * self.n + column
            self.blocked_from[row + 1] += 1
            count += 1
        # Turn the count for each row into a running total.
        for row in range(self.n):
            self.blocked_from[row + 1] += self.blocked_from[row]
        return 0

    def free_lines(self):
        """Return a list of the rows, and a list of the columns, that have no queen."""
        return (
            [self.rows[i] for i in range(self.free)],
            [self.spare[i] for i in range(self.free)],
        )

    def is_open(self, size_t row, size_t column):
        """Say whether a square is on the board, unblocked, and on free diagonals."""
        return row < self.n and column < self.n and self.is_safe(row, column)

    def open_along(self, size_t row):
        """Return a mask of a row's open squares, with a bit for each free column."""
        cdef bytearray mask = bytearray((self.free + 7) // 8)
        cdef uint8_t *bits = mask
        cdef size_t j
        if row >= self.n:
            raise ValueError("the row is off the board")
        for j in range(self.free):
            bits[j // 8] |= self.is_safe(row, self.spare[j]) << (j % 8)
        return int.from_bytes(mask, "little")

    def board(self):
        """List the column of each row's queen. A free row's entry means nothing."""
        return [self.columns[row] for row in range(self.n)]

    def advance(self, Py_ssize_t steps):
        """Take `steps` steps, or fewer if that completes the board."""
        with nogil:
            while steps > 0 and self.free:
                self.step()
                steps -= 1

    cdef inline void step(self) noexcept nogil:
        """Try to add a queen on a random free row and column, or else to move one."""
        cdef size_t i = self.random_below(self.free), j = self.random_below(self.free)
        cdef size_t lifted
        cdef uint32_t row = self.rows[i], column = self.spare[j]
        if self.is_safe(row, column):
            self.mark(row, column, True)
            self.free -= 1
            self.rows[i], self.rows[self.free] = self.rows[self.free], row
            self.spare[j] = self.spare[self.free]
        elif self.free < self.movable:
            lifted = self.free + self.random_below(self.movable - self.free)
            self.move(lifted, i, j)

    cdef inline void move(self, size_t lifted, size_t i, size_t j) noexcept nogil:
        """Move the queen in row `rows[lifted]`, if she has somewhere safe to go.

        First try to move her along her column, to the free row `rows[i]`. Then try to
        move her along her row, to the free column `spare[j]`. Otherwise put her back.
        """
        cdef uint32_t row = self.rows[lifted], column = self.columns[row]
        self.mark(row, column, False)
        if self.is_safe(self.rows[i], column):
            self.rows[i], self.rows[lifted] = row, self.rows[i]
            row = self.rows[lifted]
        elif self.is_safe(row, self.spare[j]):
            column, self.spare[j] = self.spare[j], column
        self.mark(row, column, True)

    cdef inline bint is_safe(self, size_t row, size_t column) noexcept nogil:
        """Say whether a square is neither blocked nor on a queen's diagonal."""
        # This is in the hot loop, where `|` takes one branch fewer than `or`.
        if self.rising[row + column] | self.falling[self.n + row - column]:
            return False
        if self.blocked == NULL:
            return True
        # Make a binary search of the blocked squares in this row.
        cdef uint64_t square = <uint64_t>row * self.n + column
        cdef size_t low = self.blocked_from[row], high = self.blocked_from[row + 1], at
        while low < high:
            at = (low + high) // 2
            if self.blocked[at] == square:
                return False
            low, high = (at + 1, high) if self.blocked[at] < square else (low, at)
        return True

    cdef inline void mark(self, size_t row, size_t column, bint taken) noexcept nogil:
        """Put a queen on a square if `taken` is true, and otherwise lift her off it."""
        self.rising[row + column] = self.falling[self.n + row - column] = taken
        self.columns[row] = column

    cdef inline size_t random_below(self, size_t limit) noexcept nogil:
        """Return a random number from 0 to limit - 1.

        This is Knuth's 64-bit linear congruential generator. Its top 32 bits, which are
        the most random, are scaled to the limit. The pure-Python backend does the same.
        """
        self.state = self.state * 6364136223846793005ULL + 1442695040888963407ULL
        return ((self.state >> 32) * limit) >> 32
