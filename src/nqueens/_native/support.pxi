# What code without the GIL needs: memory, a way to be stopped, and wide sums.

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memmove


@cython.final
@cython.internal
cdef class Buffer:
    """Memory that only grows, aligned for the widest vector."""

    cdef void *block
    cdef void *data
    cdef size_t size

    def __dealloc__(self):
        free(self.block)

    cdef inline int reserve(self, size_t size) except -1 nogil:
        """Make room for `size` bytes. The contents stay, but `data` may move."""
        if size > self.size or self.block == NULL:
            self.grow(size + size // 4)
        return 0

    cdef int grow(self, size_t size) except -1 nogil:
        cdef size_t was = <size_t>self.data - <size_t>self.block
        cdef char *block = <char *>realloc(self.block, size + NQ_MAX_LANES)
        if block == NULL:
            with gil:
                raise MemoryError(f"could not allocate {size} bytes")
        cdef size_t padding = (0 - <size_t>block) % NQ_MAX_LANES
        if padding != was:
            memmove(block + padding, block + was, self.size)
        self.block, self.data, self.size = block, block + padding, size
        return 0


@cython.final
@cython.internal
cdef class Flag:
    """How another thread stops a count. It raises, so no partial count gets out."""

    cdef int stopped

    cdef inline int check(self) except -1 nogil:
        if nq_flag_is_up(&self.stopped):
            with gil:
                raise InterruptedError("the count was stopped")
        return 0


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


cdef int read_open_squares(open_squares, uint64_t *masks) except -1:
    """Copy one mask of open squares for each row, and return the board's size."""
    cdef int row, n = len(open_squares)
    if n > NQ_MAX_LINES:
        raise ValueError(f"a board has at most {NQ_MAX_LINES} rows")
    for row in range(n):
        masks[row] = <uint64_t>open_squares[row] & low_bits(n)
    return n
