# Completing a large board by random repair. Its Python twin is the easier read, and
# takes the very same steps.
# Uses: kernel, memory.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset


@cython.final
cdef class Repair:
    """A board whose queens never attack each other, and slowly become n."""

    cdef Memory memory
    cdef size_t n
    cdef uint64_t state  # of the random numbers
    cdef uint32_t *columns  # of each row's queen, if it has one
    cdef uint8_t *rising  # for each diagonal, whether a queen is on it
    cdef uint8_t *falling
    cdef uint64_t *blocked  # row * n + column for each such square, in rising order
    cdef uint32_t *blocked_from  # where each row's start, and then where they all end
    cdef uint32_t *rows  # those not fixed, the `free` ones with no queen first
    cdef size_t movable  # how many those are
    cdef uint32_t *spare  # the `free` columns that have no queen
    cdef readonly size_t free
    cdef readonly bint impossible  # a fixed queen is attacked, or on a blocked square

    def __init__(self, size_t n, queens, blocked, uint64_t seed):
        cdef size_t row, column, i
        self.memory, self.n, self.state = Memory(), n, seed
        reserve(self.memory, &self.columns, n)
        reserve(self.memory, &self.rows, n)
        reserve(self.memory, &self.spare, n)
        reserve(self.memory, &self.rising, 2 * n)
        reserve(self.memory, &self.falling, 2 * n)
        for i in range(n):
            self.rows[i] = self.spare[i] = True  # for now, whether each line is free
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
        for i in range(n):
            if self.rows[i]:
                self.rows[self.movable] = i
                self.movable += 1
            if self.spare[i]:
                self.spare[self.free] = i
                self.free += 1

    cdef int read_blocked(self, blocked) except -1:
        cdef size_t row, column, count = 0
        if not blocked:
            return 0
        reserve(self.memory, &self.blocked, len(blocked))
        reserve(self.memory, &self.blocked_from, self.n + 1)
        memset(self.blocked_from, 0, (self.n + 1) * sizeof(uint32_t))
        for row, column in blocked:
            if row >= self.n or column >= self.n:
                raise ValueError("a blocked square is off the board")
            self.blocked[count] = <uint64_t>row * self.n + column
            self.blocked_from[row + 1] += 1
            count += 1
        for row in range(self.n):
            self.blocked_from[row + 1] += self.blocked_from[row]
        return 0

    def free_lines(self):
        return (
            [self.rows[i] for i in range(self.free)],
            [self.spare[i] for i in range(self.free)],
        )

    def is_open(self, size_t row, size_t column):
        return row < self.n and column < self.n and self.is_safe(row, column)

    def board(self):
        return [self.columns[row] for row in range(self.n)]

    def advance(self, Py_ssize_t steps):
        with nogil:
            while steps > 0 and self.free:
                self.step()
                steps -= 1

    cdef inline void step(self) noexcept nogil:
        cdef size_t i = self.below(self.free), j = self.below(self.free), lifted
        cdef uint32_t row = self.rows[i], column = self.spare[j]
        if self.is_safe(row, column):
            self.mark(row, column, True)
            self.free -= 1
            self.rows[i], self.rows[self.free] = self.rows[self.free], row
            self.spare[j] = self.spare[self.free]
        elif self.free < self.movable:
            lifted = self.free + self.below(self.movable - self.free)
            self.move(lifted, i, j)

    cdef inline void move(self, size_t lifted, size_t i, size_t j) noexcept nogil:
        """Lift a queen, and put her in free row i, or free column j, or else back."""
        cdef uint32_t row = self.rows[lifted], column = self.columns[row]
        self.mark(row, column, False)
        if self.is_safe(self.rows[i], column):
            self.rows[i], self.rows[lifted] = row, self.rows[i]
            row = self.rows[lifted]
        elif self.is_safe(row, self.spare[j]):
            column, self.spare[j] = self.spare[j], column
        self.mark(row, column, True)

    cdef inline bint is_safe(self, size_t row, size_t column) noexcept nogil:
        if self.rising[row + column] | self.falling[self.n + row - column]:
            return False
        if self.blocked == NULL:
            return True
        cdef uint64_t square = <uint64_t>row * self.n + column
        cdef size_t low = self.blocked_from[row], high = self.blocked_from[row + 1], at
        while low < high:
            at = (low + high) // 2
            if self.blocked[at] == square:
                return False
            low, high = (at + 1, high) if self.blocked[at] < square else (low, at)
        return True

    cdef inline void mark(self, size_t row, size_t column, bint taken) noexcept nogil:
        self.rising[row + column] = self.falling[self.n + row - column] = taken
        self.columns[row] = column

    cdef inline size_t below(self, size_t limit) noexcept nogil:
        self.state = self.state * 6364136223846793005ULL + 1442695040888963407ULL
        return (self.state >> 32) * limit >> 32
