# Typed arrays that can grow without the GIL, and are freed with their owner.
# Uses: kernel, backtrack, tightest, quarters, tree, dictionary.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memmove

cdef enum:
    MAX_ARRAYS = 40


ctypedef fused Item:
    char
    uint8_t
    uint16_t
    uint32_t
    uint64_t
    Node
    CacheSlot
    Held
    Level
    Page
    Placement
    Stack
    nq_leaf
    nq_scratch


cdef struct Header:
    # It lies just before an array's first item.
    size_t capacity  # in bytes
    size_t index  # in Memory.starts


cdef inline Header *header_of(void *array) noexcept nogil:
    return <Header *>array - 1


@cython.final
@cython.internal
cdef class Memory:
    """Owns some arrays, each aligned for the widest vector. See `reserve`."""

    cdef char *starts[MAX_ARRAYS]  # as realloc gave them
    cdef size_t count  # of the arrays
    cdef size_t size  # the bytes in all of them

    def __dealloc__(self):
        cdef size_t i
        for i in range(self.count):
            free(self.starts[i])

    cdef char *grow(self, char *array, size_t needed) except NULL nogil:
        """Return a larger array with the same contents, or a new one for NULL."""
        cdef Header old = header_of(array)[0] if array else Header(0, self.count)
        cdef size_t capacity = needed + needed // 4
        cdef size_t was = array - self.starts[old.index] if array else 0
        cdef char *start = NULL
        if old.index < MAX_ARRAYS:
            start = <char *>realloc(self.starts[old.index], capacity + 2 * NQ_MAX_LANES)
        if start == NULL:
            with gil:
                raise MemoryError(f"could not allocate {capacity} bytes")
        array = start + 2 * NQ_MAX_LANES - <size_t>start % NQ_MAX_LANES
        if array != start + was:
            memmove(array, start + was, old.capacity)
        header_of(array)[0] = Header(capacity, old.index)
        self.starts[old.index], self.count = start, max(self.count, old.index + 1)
        self.size += capacity - old.capacity
        return array


cdef inline int reserve(Memory memory, Item **array, size_t count) except -1 nogil:
    """Make room for `count` items in an array, which starts as NULL and may move."""
    if array[0] == NULL or count * sizeof(Item) > header_of(array[0]).capacity:
        array[0] = <Item *>memory.grow(<char *>array[0], count * sizeof(Item))
    return 0
