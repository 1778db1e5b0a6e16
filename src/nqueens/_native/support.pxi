# What code without the GIL needs: a way to be stopped, wide sums, and bit tricks.
# Uses: kernel.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t


@cython.final
@cython.internal
cdef class Flag:
    """How another thread stops a count. It raises, so no partial count gets out."""

    cdef int stopped  # only ever raised, and read atomically
    cdef size_t steps  # since Python last had a look at its signals

    cdef void stop(self) noexcept nogil:
        nq_raise_flag(&self.stopped)

    cdef inline int check(self) except -1 nogil:
        if nq_flag_is_up(&self.stopped):
            with gil:
                raise InterruptedError("the count was stopped")
        return 0

    cdef inline int spend(self, size_t steps) except -1 nogil:
        """Check, and now and then let Ctrl-C in: a survey can misjudge a long count."""
        self.steps += steps
        if self.steps >> 24:
            self.steps = 0
            with gil:
                PyErr_CheckSignals()
        return self.check()


# Q(29) passes 2**64. No count here nears 2**128: even 30! * 2**16 is below it,
# and a count of a larger board, made in small steps, would outlast the Earth.
cdef struct WideSum:
    uint64_t low
    uint64_t high


cdef inline void add_wide(WideSum *total, uint64_t amount) noexcept nogil:
    total.low += amount
    total.high += total.low < amount


cdef object wide_to_int(WideSum total):
    return (<object>total.high << 64) | <object>total.low


cdef inline uint64_t bit_at(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline uint64_t take_lowest(uint64_t *bits) noexcept nogil:
    cdef uint64_t lowest = bits[0] & (0 - bits[0])
    bits[0] ^= lowest
    return lowest


cdef inline uint64_t low_bits(int count) noexcept nogil:
    return ~<uint64_t>0 if count == 64 else bit_at(count) - 1


cdef inline size_t ceiling(size_t count, size_t size) noexcept nogil:
    """How many things of this size it takes to hold `count`."""
    return (count + size - 1) // size


cdef int read_open_squares(
    open_squares, uint64_t *masks, int most=NQ_MAX_LINES
) except -1:
    """Copy each row's mask, and return n. It is the only way that n gets in.

    The API has checked n for the user. This only guards the caller's arrays.
    """
    cdef int row, n = len(open_squares)
    if not 1 <= n <= most:
        raise ValueError(f"a box or a board must have from 1 to {most} rows")
    for row in range(n):
        masks[row] = <uint64_t>open_squares[row] & low_bits(n)
    return n
