# Making a small puzzle. In Python, that would take longer than counting it.

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from nqueens._native.kernel cimport NQ_MAX_LINES, nq_lowest_bit
from nqueens._native.bits cimport bit_at, low_bits, take_lowest


def sort_squares(squares, int n):
    cdef uint64_t marks[NQ_MAX_LINES]
    cdef uint64_t row, column, size = min(n, <int>NQ_MAX_LINES)
    memset(marks, 0, sizeof(marks))
    for square in squares:
        if type(square) is not tuple and type(square) is not list or len(square) != 2:
            return None
        first, second = square
        if type(first) is not int or type(second) is not int:
            return None
        try:
            row, column = first, second
        except OverflowError:
            return None
        if row >= size or column >= size:
            return None
        marks[row] |= bit_at(column)
    cdef list found = []
    for row in range(size if len(squares) else 0):
        while marks[row]:
            found.append((row, nq_lowest_bit(take_lowest(marks + row))))
    return tuple(found)


def open_squares_of(int n, queens, blocked):
    cdef uint64_t masks[NQ_MAX_LINES]
    cdef uint64_t queen
    cdef int row, column, other
    if not 0 <= n <= NQ_MAX_LINES:
        raise ValueError("a row must fit a word")
    for row in range(n):
        masks[row] = low_bits(n)
    for row, column in blocked:
        masks[row & 63] &= ~bit_at(column & 63)
    for row, column in queens:
        row, queen = row & 63, bit_at(column & 63)
        masks[row] &= queen
        for other in range(n):
            if other != row:
                column = abs(other - row)
                masks[other] &= ~(queen | queen << column | queen >> column)
    return tuple([masks[row] for row in range(n)])
