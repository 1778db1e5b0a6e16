# Typed arrays that can grow without the GIL, and are freed with their owner.
# Uses: kernel, backtrack, tightest, quarters, tree, dictionary.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memmove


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


cdef inline char *array_in(char *block) noexcept nogil:
    """Return where a block's items start: aligned, and with room for a header."""
    return block + 2 * NQ_MAX_LANES - <size_t>block % NQ_MAX_LANES


cdef void *resize(void *block, size_t size) except NULL nogil:
    """Call realloc. If it fails, raise MemoryError and leave the block as it was."""
    block = realloc(block, size)
    if block == NULL:
        with gil:
            raise MemoryError(f"could not allocate {size} bytes")
    return block


@cython.final
@cython.internal
cdef class Memory:
    """Owns some arrays, each aligned for the widest vector. See `reserve`."""

    cdef char **starts  # of the arrays, as realloc gave them
    cdef size_t count  # of the arrays
    cdef size_t size  # the bytes in all of them
    # Whether a count was cut short, so that its pages should go back to the system.
    # After a whole count they stay with malloc, which makes the next count faster.
    cdef bint abandoned

    def __dealloc__(self):
        cdef size_t i
        cdef char *array
        if self.abandoned:
            nq_discard_freed_pages()  # Growing arrays have left these behind.
        for i in range(self.count):
            if self.abandoned and self.starts[i] != NULL:
                array = array_in(self.starts[i])
                nq_discard_pages(array, header_of(array).capacity)
            free(self.starts[i])
        free(self.starts)

    cdef char *grow(self, char *array, size_t needed) except NULL nogil:
        """Return a larger array with the same contents, or a new one for NULL."""
        cdef Header old = header_of(array)[0] if array else Header(0, self.count)
        if array == NULL:
            self.starts = <char **>resize(self.starts, (old.index + 1) * sizeof(array))
            self.starts[old.index] = NULL
            self.count += 1
        cdef size_t capacity = needed + needed // 4
        cdef size_t was = array - self.starts[old.index] if array else 0
        cdef char *start = <char *>resize(
            self.starts[old.index], capacity + 2 * NQ_MAX_LANES
        )
        array = array_in(start)
        if array != start + was:
            memmove(array, start + was, old.capacity)
        header_of(array)[0] = Header(capacity, old.index)
        self.starts[old.index] = start
        self.size += capacity - old.capacity
        return array


cdef inline int reserve(Memory memory, Item **array, size_t count) except -1 nogil:
    """Make room for `count` items in an array, which starts as NULL and may move."""
    if array[0] == NULL or count * sizeof(Item) > header_of(array[0]).capacity:
        array[0] = <Item *>memory.grow(<char *>array[0], count * sizeof(Item))
    return 0
