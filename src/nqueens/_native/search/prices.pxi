# Shares and prices, by which the priced search sees the whole board at once.
#
# Each line has a "factor", and an open square's "share" of a queen is the product of
# its four lines' factors. The factors are scaled, one direction at a time, until each
# row's and each column's shares add up to 1, and no diagonal's add up to more. This is
# Sinkhorn's matrix scaling. A share then estimates how often solutions use the square.
#
# A line's "price" is minus the logarithm of its factor. A queen pays for her column and
# her two diagonals. A solution uses each column once, and each diagonal at most once,
# so if no diagonal's price is negative it pays at most the sum of all those prices. But
# it pays at least the sum of each row's cheapest square. The first sum minus the second
# is the "slack". If that is negative, there is no solution. And a square is of no use
# if it exceeds its row's cheapest by more than the slack.
#
# That argument holds for any such prices, and it is checked in integers. So rounding
# in the floating-point code can waste time, but cannot give a wrong answer. That code
# uses only the operations that every platform rounds alike, and _pure/search/prices.py
# does them in the same order, so that a seed gives the same board everywhere.

cimport cython
from libc.math cimport frexp
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from nqueens._native.support cimport Memory, reserve

# Factors stay in this range, which is wide because a narrow proof needs large prices.
# Only a row's or a column's may be above 1, so no product of them can overflow.
cdef double LEAST_FACTOR = 1e-150
cdef double GREATEST_FACTOR = 1e150
# The most by which momentum may multiply a factor. More would make the scaling swing.
cdef double MOST_MOMENTUM = 2
# A price is a whole number of these parts of 1. It is then within 2**30 of 0, because
# the logarithm of any double is within 2**10. The largest puzzle has under 2**23 lines,
# and the slack has at most three prices for each, so it is far inside 64 bits.
cdef double PRICE_PARTS = 1 << 20
cdef double ROOT_OF_A_HALF = 0.7071067811865476
cdef double LOG_OF_TWO = 0.6931471805599453


cdef struct SavedFactor:
    uint32_t line
    double factor


cdef inline int64_t price_of(double factor) noexcept nogil:
    """Return minus the logarithm of a factor, to within about one part.

    C's `log` rounds differently on different platforms, so this sums a series instead.
    """
    cdef int exponent
    cdef double mantissa = frexp(factor, &exponent)
    cdef double z = (mantissa - ROOT_OF_A_HALF) / (mantissa + ROOT_OF_A_HALF)
    cdef double series = z * (2 + z * z * (2.0 / 3.0 + z * z * 0.4))
    return <int64_t>(-PRICE_PARTS * ((exponent - 0.5) * LOG_OF_TWO + series))


@cython.final
@cython.internal
cdef class Prices:
    """The factors and the prices of a list's lines.

    The list's tallies must be up to date whenever a method here is called.
    """

    cdef Memory memory  # owns all the arrays below
    cdef OpenList open
    # A diagonal may stay empty. That is treated as one more square on it, whose share
    # is this number times the diagonal's factor.
    cdef double vacancy
    cdef double *factors
    cdef double *earlier  # each factor as the last round left it, before any momentum
    cdef double *marked  # each factor as it was at the last call of `close_by_trend`
    cdef double *sums  # working memory for `scale`, which leaves it full of zeros
    cdef int64_t *prices  # For a row, this is the cost of its cheapest square.
    cdef SavedFactor *saved  # a stack of old factors, for backtracking
    cdef size_t saved_count

    def __init__(self, OpenList open, double vacancy):
        cdef size_t line
        self.memory, self.open, self.vacancy = Memory(), open, vacancy
        reserve(self.memory, &self.factors, open.lines, sizeof(double))
        reserve(self.memory, &self.earlier, open.lines, sizeof(double))
        reserve(self.memory, &self.marked, open.lines, sizeof(double))
        reserve(self.memory, &self.sums, open.lines, sizeof(double))
        reserve(self.memory, &self.prices, open.lines, sizeof(int64_t))
        for line in range(open.lines):
            self.factors[line], self.marked[line], self.sums[line] = 1, 1, 0

    cdef inline double share(self, const ListedSquare *square) noexcept nogil:
        """Return an estimate of the share of the solutions that use a square."""
        return (
            self.factors[square.line[<int>ROW]]
            * self.factors[square.line[<int>COLUMN]]
            * self.factors[square.line[<int>RISING]]
            * self.factors[square.line[<int>FALLING]]
        )

    cdef void make_round(self, bint with_momentum) noexcept nogil:
        """Scale every direction once. The rows are last, so that they add up to 1.

        With momentum, the other lines' factors repeat their change of the last round.
        A proof that only just holds needs large prices, which then build up far sooner.
        """
        cdef int direction
        cdef uint32_t line
        cdef double factor, change
        self.scale(RISING)
        self.scale(FALLING)
        self.scale(COLUMN)
        for direction in range(<int>COLUMN, <int>DIRECTIONS):
            for line in self.open.live[direction][:self.open.live_count[direction]]:
                factor = self.factors[line]
                if with_momentum:
                    change = min(factor / self.earlier[line], MOST_MOMENTUM)
                    self.set_factor(direction, line, factor * change)
                self.earlier[line] = factor
        self.scale(ROW)

    cdef inline void scale(self, int direction) noexcept nogil:
        """Make the shares along each line of one direction add up to at most 1."""
        cdef const ListedSquare *squares = self.open.squares
        cdef const double *factors = self.factors
        cdef double *sums = self.sums
        # Rows and columns get a tiny vacancy, in case their products underflow to 0.
        cdef double vacancy = self.vacancy if direction >= RISING else LEAST_FACTOR
        cdef uint32_t line
        cdef size_t i
        for i in range(self.open.size):
            # The XORs give the three other directions.
            sums[squares[i].line[direction]] += (
                factors[squares[i].line[direction ^ 1]]
                * factors[squares[i].line[direction ^ 2]]
                * factors[squares[i].line[direction ^ 3]]
            )
        for line in self.open.live[direction][:self.open.live_count[direction]]:
            self.set_factor(direction, line, 1 / (sums[line] + vacancy))
            sums[line] = 0

    cdef inline void set_factor(
        self, int direction, uint32_t line, double factor
    ) noexcept nogil:
        """Store a factor, within its limits. A diagonal's may not be above 1."""
        cdef double greatest = 1 if direction >= RISING else GREATEST_FACTOR
        self.factors[line] = max(min(factor, greatest), LEAST_FACTOR)

    cdef bint close_by_trend(self) noexcept nogil:
        """Close squares by the prices' changes since the last call of this method.

        If a puzzle only just has no solution, its prices drift steadily. The drift is
        itself a proof, long before the prices have grown large enough to be one.
        """
        cdef size_t line
        for line in range(self.open.lines):
            self.marked[line] = self.factors[line] / self.marked[line]
        cdef bint may_be_solved = self.close_dear_squares(self.marked)
        memcpy(self.marked, self.factors, self.open.lines * sizeof(double))
        return may_be_solved

    cdef bint close_dear_squares(self, const double *factors) noexcept nogil:
        """Close the squares that cost too much. Return False if there is no solution.

        Every row and column that has no queen must be live.
        """
        cdef const ListedSquare *squares = self.open.squares
        cdef int64_t *prices = self.prices
        cdef uint8_t *closing = self.open.closing
        cdef int64_t slack = self.set_prices(factors)
        cdef bint is_dear, any_is_dear = False
        cdef size_t i
        if slack < 0:
            return False
        for i in range(self.open.size):
            is_dear = (
                cost_of(squares + i, prices) - prices[squares[i].line[<int>ROW]] > slack
            )
            closing[i] = is_dear
            any_is_dear |= is_dear
        if any_is_dear:
            self.open.close_marked()
        return True

    cdef int64_t set_prices(self, const double *factors) noexcept nogil:
        """Work out the prices of the live lines, and return the slack."""
        cdef const ListedSquare *squares = self.open.squares
        cdef int64_t *prices = self.prices
        cdef int64_t slack = 0
        cdef int direction
        cdef uint32_t line
        cdef size_t i
        for direction in range(<int>COLUMN, <int>DIRECTIONS):
            for line in self.open.live[direction][:self.open.live_count[direction]]:
                prices[line] = price_of(factors[line])
                if direction >= RISING:  # A negative price would void the proof.
                    prices[line] = max(prices[line], 0)
                slack += prices[line]
        for line in self.open.live[<int>ROW][:self.open.live_count[<int>ROW]]:
            prices[line] = INT64_MAX
        for i in range(self.open.size):
            line = squares[i].line[<int>ROW]
            prices[line] = min(prices[line], cost_of(squares + i, prices))
        for line in self.open.live[<int>ROW][:self.open.live_count[<int>ROW]]:
            slack -= prices[line]
        return slack

    cdef int save(self) except -1 nogil:
        """Push the live lines' factors on the stack. No others are about to change."""
        cdef size_t room = self.saved_count + self.open.lines
        cdef int direction
        cdef uint32_t line
        reserve(self.memory, &self.saved, room, sizeof(SavedFactor))
        for direction in range(<int>DIRECTIONS):
            for line in self.open.live[direction][:self.open.live_count[direction]]:
                self.saved[self.saved_count] = SavedFactor(line, self.factors[line])
                self.saved_count += 1
        return 0

    cdef void restore(self, size_t saved_count) noexcept nogil:
        """Put back the saved factors, until the stack has only this many left."""
        cdef SavedFactor old
        while self.saved_count > saved_count:
            self.saved_count -= 1
            old = self.saved[self.saved_count]
            self.factors[old.line] = old.factor


cdef inline int64_t cost_of(
    const ListedSquare *square, const int64_t *prices
) noexcept nogil:
    """Return what a queen on a square pays for her column and her diagonals."""
    return (
        prices[square.line[<int>COLUMN]]
        + prices[square.line[<int>RISING]]
        + prices[square.line[<int>FALLING]]
    )
