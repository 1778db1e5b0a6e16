# Typed arrays that can grow without the GIL, and are freed with their owner.
#
# Python's containers need the GIL, and a bare malloc would leak when a count is stopped
# by an exception. So an array here is a plain C pointer that starts as NULL. Calling
# `reserve(memory, &pointer, count)` makes room in it, and the `Memory` object frees all
# its arrays when it is itself freed.
#
# Each array lies in its own block from realloc, aligned for the widest vector:
#
#     +---------+--------+---------------------------------+--------+
#     | padding | Header | the items: `capacity` bytes     | unused |
#     +---------+--------+---------------------------------+--------+
#     ^                  ^
#     the block          the array, at a multiple of NQ_MAX_LANES
#
# Uses: kernel, backtrack, tightest, quarters, tree, dictionary.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memmove

cdef enum:
    # The bytes that a block needs beyond its items, for the header and the alignment.
    BLOCK_OVERHEAD = 2 * NQ_MAX_LANES
    STARTS_AT_ONCE = 64  # The list of blocks grows by this many at a time.


# The types that an array can hold. A fused type is Cython's form of a template: it
# compiles one version of `reserve` for each. To store a new type, add it to this list.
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


# What is recorded about an array, just before its first item.
cdef struct Header:
    size_t capacity  # the room for items, in bytes
    size_t index  # the position of its block in `Memory.starts`


cdef inline Header *header_of(void *array) noexcept nogil:
    """Return the header that lies just before an array."""
    return <Header *>array - 1


cdef inline char *array_in(char *block) noexcept nogil:
    """Return where a block's items start: aligned, and with room for a header."""
    return block + <size_t>BLOCK_OVERHEAD - <size_t>block % NQ_MAX_LANES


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

    cdef char **starts  # the block that holds each array, as realloc returned it
    cdef size_t count  # the number of arrays
    cdef size_t size  # the total capacity of the arrays, in bytes
    # Whether a count was cut short, so that its pages should go back to the system.
    # After a whole count they stay with malloc, which makes the next count faster.
    cdef bint abandoned

    def __dealloc__(self):
        cdef size_t i
        cdef char *array
        if self.abandoned:
            # Arrays that moved as they grew have left freed blocks behind them.
            nq_discard_freed_pages()
        for i in range(self.count):
            if self.abandoned and self.starts[i] != NULL:
                array = array_in(self.starts[i])
                nq_discard_pages(array, header_of(array).capacity)
            free(self.starts[i])
        free(self.starts)

    cdef char *grow(self, char *array, size_t needed) except NULL nogil:
        """Return an array with the same contents, and room for `needed` bytes.

        If `array` is NULL, make a new one. Otherwise the old pointer becomes invalid.
        """
        cdef Header old
        cdef size_t old_offset  # from the start of the block to the first item
        if array == NULL:
            old, old_offset = Header(capacity=0, index=self.count), 0
            if self.count % STARTS_AT_ONCE == 0:
                self.starts = <char **>resize(
                    self.starts, (self.count + STARTS_AT_ONCE) * sizeof(array)
                )
            self.starts[old.index] = NULL
            self.count += 1
        else:
            old = header_of(array)[0]
            old_offset = array - self.starts[old.index]

        # Take a quarter more than is needed, so that a growing array seldom moves.
        cdef size_t capacity = needed + needed // 4
        cdef char *start = <char *>resize(
            self.starts[old.index], capacity + BLOCK_OVERHEAD
        )
        # realloc keeps the items at their old offset, which may no longer be aligned.
        array = array_in(start)
        if array != start + old_offset:
            memmove(array, start + old_offset, old.capacity)
        header_of(array)[0] = Header(capacity=capacity, index=old.index)
        self.starts[old.index] = start
        self.size += capacity - old.capacity
        return array


cdef inline int reserve(Memory memory, Item **array, size_t count) except -1 nogil:
    """Make sure that an array has room for `count` items.

    `array` is the address of the caller's pointer, which must be NULL at first. The
    array may move, which invalidates any other pointer into it. Its old items are kept,
    and new ones are not initialised.
    """
    if array[0] == NULL or count * sizeof(Item) > header_of(array[0]).capacity:
        array[0] = <Item *>memory.grow(<char *>array[0], count * sizeof(Item))
    return 0
