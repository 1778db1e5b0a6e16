# Solutions that a half or a quarter turn leaves unchanged.
#
# Each queen brings its images with it, anywhere on the board, so the lines
# taken are kept in board coordinates rather than shifted row by row.
# Uses: kernel, support.

from libc.stdint cimport uint64_t

cdef struct Turned:
    int n
    int orbit  # the queens in an orbit: one, and its images
    uint64_t open[NQ_MAX_LINES]  # each row's open squares


cdef struct Taken:
    uint64_t rows
    uint64_t columns
    uint64_t rising
    uint64_t falling


cdef inline uint64_t open_in_row(Turned *board, Taken *taken, int row) noexcept nogil:
    return board.open[row] & ~(
        taken.columns | taken.rising >> row | taken.falling >> (board.n - 1 - row)
    )


cdef inline bint take_square(
    Turned *board, Taken *taken, int row, int column
) noexcept nogil:
    """Place a queen, and say whether it fits."""
    if taken.rows >> row & 1 or not open_in_row(board, taken, row) >> column & 1:
        return False
    taken.rows |= bit_at(row)
    taken.columns |= bit_at(column)
    taken.rising |= bit_at(row + column)
    taken.falling |= bit_at(board.n - 1 - row + column)
    return True


cdef inline bint take_orbit(
    Turned *board, Taken *taken, int row, int column
) noexcept nogil:
    """Place a queen and its images, and say whether they all fit."""
    cdef int last = board.n - 1
    for _ in range(board.orbit):
        if not take_square(board, taken, row, column):
            return False
        if board.orbit == 4:
            row, column = column, last - row
        else:
            row, column = last - row, last - column
    return True


cdef int count_orbits(
    Turned *board, Taken *taken, Flag flag, WideSum *total
) except -1 nogil:
    cdef Taken more
    if taken.rows == low_bits(board.n):
        add_wide(total, 1)
        return 0
    flag.check()
    cdef int row = nq_lowest_bit(~taken.rows)
    cdef uint64_t untried = open_in_row(board, taken, row)
    while untried:
        more = taken[0]
        if take_orbit(board, &more, row, nq_lowest_bit(take_lowest(&untried))):
            count_orbits(board, &more, flag, total)
    return 0


cdef object count_symmetric(open_squares, int orbit, Flag flag):
    cdef Turned board
    cdef Taken taken = Taken(0, 0, 0, 0)
    cdef WideSum total = WideSum(0, 0)
    board.n = read_open_squares(open_squares, board.open, 32)  # diagonals fit a word
    board.orbit = orbit
    # The centre is its own image.
    if board.n % 2 == 0 or take_square(&board, &taken, board.n // 2, board.n // 2):
        with nogil:
            count_orbits(&board, &taken, flag, &total)
    return wide_to_int(total)
