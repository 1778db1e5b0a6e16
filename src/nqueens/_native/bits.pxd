# cython: cdivision=True
# Small inline functions for code that runs without the GIL: a 128-bit sum, operations
# on bits, random numbers, and the function that copies a board in from Python.

from libc.stdint cimport uint32_t, uint64_t


# A 128-bit total, whose value is high * 2**64 + low.
#
# 64 bits are too few: the 29 x 29 board is expected to have more than 2**64 solutions.
# 128 are enough. The colour split stops at n = 30, and even 30! * 2**16 is less than
# 2**128. The searches take larger boards, but count far too slowly to get that high.
cdef struct WideSum:
    uint64_t low
    uint64_t high


cdef inline void add_wide(WideSum *total, uint64_t amount) noexcept nogil:
    """Add an amount to a 128-bit total."""
    total.low += amount
    # The low word has wrapped round if it is now less than the amount. Hot loops call
    # this, so the carry is added as a truth value, which avoids a branch.
    total.high += total.low < amount


cdef inline object wide_to_int(WideSum total):
    """Return a 128-bit total as a Python integer."""
    return (<object>total.high << 64) | <object>total.low


cdef inline uint64_t bit_at(int index) noexcept nogil:
    """Return a word with only this bit set. The index must be from 0 to 63."""
    return <uint64_t>1 << index


cdef inline uint64_t take_lowest(uint64_t *bits) noexcept nogil:
    """Clear the lowest set bit of a word, and return a word with only that bit set."""
    # Negating a word keeps its lowest set bit, and inverts all the bits above that one.
    cdef uint64_t lowest = bits[0] & (0 - bits[0])
    bits[0] ^= lowest
    return lowest


cdef inline uint64_t low_bits(int count) noexcept nogil:
    """Return a word whose lowest `count` bits are set. The count is from 0 to 64."""
    # 64 is a special case, because C does not define a shift by a word's whole width.
    return ~<uint64_t>0 if count == 64 else bit_at(count) - 1


cdef inline size_t ceiling(size_t count, size_t size) noexcept nogil:
    """Return count / size, rounded up."""
    return (count + size - 1) // size


cdef inline uint32_t next_random_state(uint32_t state) noexcept nogil:
    """Return the next state of a linear congruential generator of random numbers.

    The constants are those of Numerical Recipes. The pure-Python backend has the same
    generator, so that a seed gives the same result on both backends.
    """
    return state * 1664525U + 1013904223U


cdef inline uint64_t scale_random(uint32_t random, uint64_t limit) noexcept nogil:
    """Turn 32 random bits into a number from 0 to limit - 1, without dividing."""
    return (random * limit) >> 32


cdef inline int read_open_squares(open_squares, uint64_t *masks, int most) except -1:
    """Copy each row's open squares from a Python sequence to `masks`, and return n.

    `most` is the largest n that the caller has room for. The public functions have
    already checked n, with a more helpful message, so the check here is only to make
    sure that no C array can overflow.
    """
    cdef int row, n = len(open_squares)
    if not 1 <= n <= most:
        raise ValueError(f"a box or a board must have from 1 to {most} rows")
    for row in range(n):
        masks[row] = <uint64_t>open_squares[row] & low_bits(n)
    return n
