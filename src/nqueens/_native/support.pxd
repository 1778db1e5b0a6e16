# What the other modules share: a flag that stops a count, arrays that can grow without
# the GIL, and the kernels. support.pyx has the code that is not inline.

cimport cython
from libc.string cimport memcpy

from nqueens._native.kernel cimport nq_flag_is_up, nq_kernel

cdef enum:
    # How many of the backtracker's steps pass between two checks for Ctrl-C. Each check
    # has to take the GIL, so they should be rare.
    STEPS_BETWEEN_SIGNAL_CHECKS = 1 << 24


cdef const nq_kernel *find_kernel(str name) except NULL


@cython.final
cdef class Flag:
    cdef int stopped  # set once and never cleared; it is read and written atomically
    cdef size_t steps  # the work done since the last check for Ctrl-C
    cdef public object watcher  # None, or a function that raises if the count must stop

    cdef int ask_python(self) except -1 with gil

    cdef inline int check(self) except -1 nogil:
        """Raise if the count must stop. Call this between large pieces of work."""
        if nq_flag_is_up(&self.stopped) or self.watcher is not None:
            self.ask_python()
        return 0

    cdef inline int spend(self, size_t steps) except -1 nogil:
        """Record a small piece of work, and now and then raise if the count must stop.

        A count that is expected to be short runs on the caller's own thread, with no
        other thread to stop it. The estimate can be wrong, so Ctrl-C must still work.
        """
        self.steps += steps
        if nq_flag_is_up(&self.stopped) or self.steps >= STEPS_BETWEEN_SIGNAL_CHECKS:
            self.steps = 0
            self.ask_python()
        return 0


@cython.final
cdef class Memory:
    cdef char **starts  # the block that holds each array, as realloc returned it
    cdef size_t count  # the number of arrays
    cdef size_t size  # the total capacity of the arrays, in bytes
    # Whether a count was cut short, so that its pages should go back to the system.
    # After a whole count they stay with malloc, which makes the next count faster.
    cdef bint abandoned

    cdef char *grow(self, char *array, size_t needed) except NULL nogil


# What is recorded about an array, just before its first item.
cdef struct Header:
    size_t capacity  # the room for items, in bytes
    size_t index  # the position of its block in `Memory.starts`


cdef inline Header *header_of(void *array) noexcept nogil:
    """Return the header that lies just before an array."""
    return <Header *>array - 1


cdef inline int reserve(
    Memory memory, void *pointer, size_t count, size_t item_size
) except -1 nogil:
    """Make sure that an array has room for `count` items.

    `pointer` is the address of the caller's own pointer, of any type, which must be
    NULL at first. The array may move, which invalidates any other pointer into it. Its
    old items are kept, and new ones are not initialised.
    """
    cdef char *array
    memcpy(&array, pointer, sizeof(array))  # A cast would break C's rules on aliasing.
    if array == NULL or count * item_size > header_of(array).capacity:
        array = memory.grow(array, count * item_size)
        memcpy(pointer, &array, sizeof(array))
    return 0
