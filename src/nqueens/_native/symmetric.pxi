# Solutions that a half or a quarter turn leaves unchanged.
#
# Each queen brings its images with it, anywhere on the board, so the lines
# taken are kept in board coordinates rather than shifted row by row.

from libc.stdint cimport uint64_t

cdef struct Taken:
    uint64_t rows
    uint64_t columns
    uint64_t rising
    uint64_t falling


cdef inline uint64_t open_in_row(Taken *taken, int n, int row) noexcept nogil:
    return low_bits(n) & ~(
        taken.columns | taken.rising >> row | taken.falling >> (n - 1 - row)
    )


cdef inline void take_square(Taken *taken, int n, int row, int column) noexcept nogil:
    taken.rows |= bit_at(row)
    taken.columns |= bit_at(column)
    taken.rising |= bit_at(row + column)
    taken.falling |= bit_at(n - 1 - row + column)


cdef bint take_orbit(
    Taken *taken, int n, int order, int row, int column
) noexcept nogil:
    """Place a queen and its images, and say whether they all fit."""
    for _ in range(order):
        if taken.rows >> row & 1 or not open_in_row(taken, n, row) >> column & 1:
            return False
        take_square(taken, n, row, column)
        if order == 4:
            row, column = column, n - 1 - row
        else:
            row, column = n - 1 - row, n - 1 - column
    return True


cdef int count_orbits(
    Taken *taken, int n, int order, Flag flag, WideSum *total
) except -1 nogil:
    cdef Taken more
    if taken.rows == low_bits(n):
        add_wide(total, 1)
        return 0
    flag.check()
    cdef int row = nq_lowest_bit(~taken.rows)
    cdef uint64_t untried = open_in_row(taken, n, row)
    while untried:
        more = taken[0]
        if take_orbit(&more, n, order, row, nq_lowest_bit(take_lowest(&untried))):
            count_orbits(&more, n, order, flag, total)
    return 0


cdef object count_symmetric(int n, int order, int first_column, Flag flag):
    cdef Taken taken = Taken(0, 0, 0, 0)
    cdef WideSum total = WideSum(0, 0)
    if not (2 <= n <= 32 and order in (2, 4) and 0 <= first_column < n):
        raise ValueError("no such symmetric count")
    if n % 2:
        take_square(&taken, n, n // 2, n // 2)  # the centre is its own image
    if take_orbit(&taken, n, order, 0, first_column):
        with nogil:
            count_orbits(&taken, n, order, flag, &total)
    return wide_to_int(total)
