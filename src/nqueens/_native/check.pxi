# Checking many boards at once, straight from an array's memory.
# Uses: kernel, support, memory.

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

ctypedef fused Column:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef struct Boards:
    const char *first
    size_t count
    size_t n
    Py_ssize_t board_stride  # in bytes, and perhaps negative
    Py_ssize_t row_stride
    uint8_t *taken  # room to mark the lines of a board too large for a word


def check_boards(boards):
    cdef Py_buffer view
    cdef Boards these
    cdef Memory memory = Memory()
    cdef uint8_t *verdicts = NULL
    PyObject_GetBuffer(boards, &view, PyBUF_STRIDES)
    try:
        if view.ndim not in (1, 2) or view.itemsize not in (1, 2, 4, 8):
            raise ValueError("boards must be rows of integers")
        these.first, these.taken = <const char *>view.buf, NULL
        these.count = view.shape[0] if view.ndim == 2 else 1
        these.n = view.shape[view.ndim - 1]
        these.row_stride = view.strides[view.ndim - 1]
        these.board_stride = view.strides[0]
        reserve(memory, &verdicts, these.count)
        reserve(memory, &these.taken, 5 * these.n)
        with nogil:
            if view.itemsize == 1:
                check_each[uint8_t](these, verdicts, 0)
            elif view.itemsize == 2:
                check_each[uint16_t](these, verdicts, 0)
            elif view.itemsize == 4:
                check_each[uint32_t](these, verdicts, 0)
            else:
                check_each[uint64_t](these, verdicts, 0)
        return verdicts[:these.count]
    finally:
        PyBuffer_Release(&view)


cdef void check_each(Boards boards, uint8_t *verdicts, Column zero) noexcept nogil:
    """`zero` is there for its type. Unsigned, a negative column is off the board."""
    cdef const char *board
    cdef size_t i
    for i in range(boards.count):
        board = boards.first + <Py_ssize_t>i * boards.board_stride
        if boards.n <= 32:
            verdicts[i] = fills_the_masks(board, boards.n, boards.row_stride, zero)
        else:
            verdicts[i] = shares_no_line(board, &boards, zero)


cdef inline bint fills_the_masks(
    const char *board, size_t n, Py_ssize_t stride, Column column
) noexcept nogil:
    """Say whether the queens make n bits in each mask. No branch depends on them."""
    cdef uint64_t queen, columns = 0, rising = 0, falling = 0, every_bit = 0
    for _ in range(n):
        memcpy(&column, board, sizeof(Column))
        board += stride
        every_bit |= column
        queen = bit_at(column & 63)
        columns |= queen
        rising = (rising >> 1 | rising << 63) | queen
        falling = falling << 1 | queen
    cdef size_t diagonals = nq_count_bits(rising) + nq_count_bits(falling)
    return not (every_bit >> 6 | columns ^ low_bits(n) | diagonals ^ 2 * n)


cdef inline bint shares_no_line(
    const char *board, const Boards *boards, Column column
) noexcept nogil:
    cdef size_t row, n = boards.n
    cdef uint8_t *taken = boards.taken  # the columns, and then both kinds of diagonal
    memset(taken, False, 5 * n)
    for row in range(n):
        memcpy(&column, board + <Py_ssize_t>row * boards.row_stride, sizeof(Column))
        if column >= n or (
            taken[column] | taken[n + row + column] | taken[4 * n + row - column]
        ):
            return False
        taken[column] = taken[n + row + column] = taken[4 * n + row - column] = True
    return True
