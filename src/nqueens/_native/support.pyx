# cython: language_level=3, wraparound=False, cdivision=True, auto_pickle=False
# cython: freethreading_compatible=True, autotestdict=False
"""What the core's other modules share. support.pxd is its interface.

The C kernels are linked into this module, and the others reach them by `find_kernel`.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free, realloc
from libc.string cimport memmove

from nqueens._native.kernel cimport (
    NQ_COMPILER, NQ_MAX_LANES, nq_discard_freed_pages, nq_discard_pages, nq_flag_is_up,
    nq_raise_flag, nq_runnable_kernel,
)


cdef dict detect_kernels():
    """Map the name of each kernel that can run here to its address, best first.

    The addresses are stored as integers, because a dict cannot hold a C pointer.
    """
    cdef dict addresses = {}
    cdef const nq_kernel *kernel = nq_runnable_kernel(0)
    while kernel != NULL:
        name = kernel.name.decode("ascii")
        if name in addresses:
            raise ImportError(f"two kernels are named {name}")
        addresses[name] = <size_t>kernel
        kernel = nq_runnable_kernel(len(addresses))
    return addresses


# Ask the CPU for its features only at import, because that is slow in virtual machines.
cdef dict kernel_addresses = detect_kernels()
KERNELS = tuple(kernel_addresses)
COMPILER = NQ_COMPILER.decode("ascii")


cdef const nq_kernel *find_kernel(str name) except NULL:
    """Return the kernel with this name, or raise ValueError if it cannot run here."""
    if name not in kernel_addresses:
        raise ValueError(f"the {name} kernel cannot run here")
    return <const nq_kernel *><size_t>kernel_addresses[name]


@cython.final
cdef class Flag:
    """Lets a count be stopped: by another thread, by Ctrl-C, or by a watcher.

    A stopped count raises an exception, so that a partial total is never mistaken for
    the answer.
    """

    def stop(self):
        """Make every later check raise. Any thread may call this."""
        nq_raise_flag(&self.stopped)

    def raise_if_stopped(self):
        """Do as `check` does, for a caller in Python."""
        self.check()

    cdef int ask_python(self) except -1 with gil:
        """Take the GIL, and raise if there is any reason to stop."""
        if nq_flag_is_up(&self.stopped):
            raise InterruptedError("the count was stopped")
        PyErr_CheckSignals()
        if self.watcher is not None:
            self.watcher()
        return 0


# Python's containers need the GIL, and a bare malloc would leak when a count is stopped
# by an exception. So an array here is a plain C pointer that starts as NULL. Calling
# `reserve(memory, &pointer, count, size)` makes room in it, and the `Memory` object
# frees all its arrays when it is itself freed.
#
# Each array lies in its own block from realloc, aligned for the widest vector:
#
#     +---------+--------+---------------------------------+--------+
#     | padding | Header | the items: `capacity` bytes     | unused |
#     +---------+--------+---------------------------------+--------+
#     ^                  ^
#     the block          the array, at a multiple of NQ_MAX_LANES

cdef enum:
    # The bytes that a block needs beyond its items, for the header and the alignment.
    BLOCK_OVERHEAD = 2 * NQ_MAX_LANES
    STARTS_AT_ONCE = 64  # The list of blocks grows by this many at a time.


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
cdef class Memory:
    """Owns some arrays, each aligned for the widest vector. See `reserve`."""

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
