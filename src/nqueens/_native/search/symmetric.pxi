# Counts, one at a time, the solutions that a half turn or a quarter turn leaves
# unchanged. turned.pxi is far faster, but cannot keep the queens to some open squares,
# as the units of a checkpoint require.
#
# Each queen is placed together with her "orbit": the two or four squares that repeating
# the turn takes her through. That makes the search a half or a quarter as deep.
#
# An orbit's queens are all over the board. So the masks here have a fixed bit for each
# diagonal, and are not shifted from row to row as they are in _core.pyx.

from libc.stdint cimport uint64_t

from nqueens._native.kernel cimport NQ_MAX_LINES, nq_lowest_bit
from nqueens._native.bits cimport (
    WideSum, add_wide, bit_at, low_bits, read_open_squares, take_lowest, wide_to_int,
)
from nqueens._native.support cimport Flag

cdef enum:
    # The largest board whose 2n - 1 diagonals in one direction fit a 64-bit word.
    LARGEST_TURNED_BOARD = 32
    # The squares in an orbit under a quarter turn. Under a half turn there are two.
    QUARTER_TURN_ORBIT = 4
    # `Flag.spend` measures work in the backtracker's steps. An orbit takes this many.
    ROW_STEPS_PER_ORBIT = 8


# The question that is being answered. It does not change during the search.
cdef struct Turned:
    int n  # the size of the board
    int orbit  # the queens in an orbit: 2 for a half turn, or 4 for a quarter turn
    uint64_t open[NQ_MAX_LINES]  # each row's open squares


# The lines that hold a queen. A queen on (row, column) sets one bit in each mask.
cdef struct Taken:
    uint64_t rows  # bit `row`
    uint64_t columns  # bit `column`
    uint64_t rising  # bit row + column
    uint64_t falling  # bit n - 1 - row + column


cdef inline uint64_t open_in_row(Turned *board, Taken *taken, int row) noexcept nogil:
    """Return a row's open squares that are on no taken column or diagonal."""
    return board.open[row] & ~(
        taken.columns | (taken.rising >> row) | (taken.falling >> (board.n - 1 - row))
    )


cdef inline bint take_square(
    Turned *board, Taken *taken, int row, int column
) noexcept nogil:
    """Place a queen if her square is open and safe, and say whether it was."""
    if (taken.rows >> row) & 1 or not (open_in_row(board, taken, row) >> column) & 1:
        return False
    taken.rows |= bit_at(row)
    taken.columns |= bit_at(column)
    taken.rising |= bit_at(row + column)
    taken.falling |= bit_at(board.n - 1 - row + column)
    return True


cdef inline bint take_orbit(
    Turned *board, Taken *taken, int row, int column
) noexcept nogil:
    """Place a queen on each square of an orbit, and say whether they all fit.

    If they do not, some may have been placed, and the caller must discard `taken`.
    """
    cdef int last = board.n - 1
    for _ in range(board.orbit):
        if not take_square(board, taken, row, column):
            return False
        if board.orbit == QUARTER_TURN_ORBIT:
            row, column = column, last - row
        else:
            row, column = last - row, last - column
    return True


cdef int count_orbits(
    Turned *board, Taken *taken, Flag flag, WideSum *total
) except -1 nogil:
    """Add to `total` the ways to fill the empty rows with whole orbits."""
    cdef Taken more
    if taken.rows == low_bits(board.n):
        add_wide(total, 1)
        return 0
    flag.spend(ROW_STEPS_PER_ORBIT)
    cdef int row = nq_lowest_bit(~taken.rows)  # the first row that has no queen
    cdef uint64_t untried = open_in_row(board, taken, row)
    while untried:
        more = taken[0]
        if take_orbit(board, &more, row, nq_lowest_bit(take_lowest(&untried))):
            count_orbits(board, &more, flag, total)
    return 0


def count_symmetric(open_squares, int orbit, Flag flag):
    """Count the solutions that a turn preserves. `orbit` is 2 or 4, as in `Turned`."""
    cdef Turned board
    cdef Taken taken = Taken(rows=0, columns=0, rising=0, falling=0)
    cdef WideSum total = WideSum(low=0, high=0)
    board.n = read_open_squares(open_squares, board.open, most=LARGEST_TURNED_BOARD)
    board.orbit = orbit
    # Orbits hold even numbers of queens, except for the centre square, which no turn
    # moves. So if n is odd, there must be a queen in the centre.
    if board.n % 2 == 0 or take_square(&board, &taken, board.n // 2, board.n // 2):
        with nogil:
            count_orbits(&board, &taken, flag, &total)
    return wide_to_int(total)
