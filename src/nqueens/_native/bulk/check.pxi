# Checks whether boards are solutions, many at once.
#
# The boards are read straight from the memory of an array, such as NumPy's, through the
# buffer protocol. Making a Python integer of each column would take far longer than the
# check itself.

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from nqueens._native.kernel cimport (
    NQ_LINE_BITS, NQ_LINE_MASK, NQ_MAX_LINES, nq_count_bits,
)
from nqueens._native.bits cimport bit_at, low_bits, read_open_squares
from nqueens._native.support cimport Memory, reserve

cdef enum:
    # The largest board whose 2n - 1 diagonals in one direction fit a 64-bit word.
    LARGEST_MASKED_BOARD = 32
    # A larger board has a byte for each line: n for the columns, then 2n for the rising
    # diagonals, and then 2n for the falling ones. That is this many bytes for each row.
    MARKS_PER_ROW = 5


# The type of an array's items. Cython compiles a function that takes a Column once for
# each of these. Signed items are read as unsigned, so a negative column looks huge.
ctypedef fused Column:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


# Where some boards lie in memory. Either stride may be negative.
cdef struct Boards:
    const char *first  # the address of the first board's first item
    size_t count  # the number of boards
    size_t n  # the rows in each board
    Py_ssize_t board_stride  # the bytes from one board to the next
    Py_ssize_t row_stride  # the bytes from one row's item to the next
    const uint64_t *open  # each row's open squares, or NULL if all are open
    uint8_t *taken  # working memory for `shares_no_line`


def check_boards(boards, open_squares=None):
    """Return a byte for each board: 1 if it is a solution, and otherwise 0.

    `boards` is a buffer of integers. It has one dimension for a single board, or two
    for many. With `open_squares`, a solution must also keep to those.
    """
    cdef Py_buffer view
    cdef Boards these
    cdef Memory memory = Memory()
    cdef uint8_t *verdicts = NULL
    cdef uint64_t open[NQ_MAX_LINES]
    PyObject_GetBuffer(boards, &view, PyBUF_STRIDES)
    try:
        if view.ndim not in (1, 2) or view.itemsize not in (1, 2, 4, 8):
            raise ValueError("boards must be rows of integers")
        these.first, these.taken = <const char *>view.buf, NULL
        these.count = view.shape[0] if view.ndim == 2 else 1
        these.n = view.shape[view.ndim - 1]
        these.row_stride = view.strides[view.ndim - 1]
        these.board_stride, these.open = view.strides[0], NULL
        if open_squares:
            if read_open_squares(open_squares, open, NQ_MAX_LINES) != <int>these.n:
                raise ValueError("the boards and the open squares differ in size")
            these.open = open
        reserve(memory, &verdicts, these.count, sizeof(verdicts[0]))
        reserve(memory, &these.taken, MARKS_PER_ROW * these.n, sizeof(these.taken[0]))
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
    """Write a verdict for each board.

    Only the type of `zero` matters. Cython chooses the version of a fused function by
    its arguments, and no other argument has the type of the array's items.
    """
    cdef const char *board
    cdef size_t i
    for i in range(boards.count):
        board = boards.first + <Py_ssize_t>i * boards.board_stride
        if boards.n <= LARGEST_MASKED_BOARD:
            verdicts[i] = fills_the_masks(board, boards.n, boards.row_stride, zero)
        else:
            verdicts[i] = shares_no_line(board, &boards, zero)
        if boards.open != NULL:
            verdicts[i] &= keeps_to_open_squares(board, &boards, zero)


cdef inline uint8_t keeps_to_open_squares(
    const char *board, const Boards *boards, Column column
) noexcept nogil:
    """Return 1 if every queen is on an open square. `column`'s value is ignored."""
    cdef uint64_t squares, all_open = 1
    for squares in boards.open[:boards.n]:
        memcpy(&column, board, sizeof(Column))
        board += boards.row_stride
        all_open &= squares >> (column & NQ_LINE_MASK)
    return all_open


cdef inline bint fills_the_masks(
    const char *board, size_t n, Py_ssize_t stride, Column column
) noexcept nogil:
    """Say whether a board of up to 32 rows is a solution.

    Each queen sets a bit for her column, and one for each of her diagonals. The board
    is a solution if that makes n different bits of each kind. This is a hot loop, so no
    branch depends on where the queens are. The value passed as `column` is ignored.
    """
    cdef uint64_t queen, columns = 0, rising = 0, falling = 0, every_bit = 0
    for _ in range(n):
        memcpy(&column, board, sizeof(Column))  # The item may not be aligned.
        board += stride
        every_bit |= column
        queen = bit_at(column & NQ_LINE_MASK)
        columns |= queen
        # Move the earlier queens' diagonals down one row. `rising` is rotated, and not
        # shifted, so that a diagonal that leaves the board is still counted.
        rising = (rising >> 1) | (rising << 63) | queen
        falling = (falling << 1) | queen
    cdef size_t diagonals = nq_count_bits(rising) + nq_count_bits(falling)
    # Each of these is 0 for a solution. They are ORed in order to avoid branches.
    cdef uint64_t far_off_the_board = every_bit >> NQ_LINE_BITS
    cdef uint64_t wrong_columns = columns ^ low_bits(n)
    cdef uint64_t too_few_diagonals = diagonals ^ (2 * n)
    return not (far_off_the_board | wrong_columns | too_few_diagonals)


cdef inline bint shares_no_line(
    const char *board, const Boards *boards, Column column
) noexcept nogil:
    """Say whether a board of any size is a solution, by marking each queen's lines.

    The value passed as `column` is ignored.
    """
    cdef size_t row, n = boards.n
    # A queen's column is marked at `column`, her rising diagonal at n + row + column,
    # and her falling diagonal at 4n + row - column.
    cdef uint8_t *taken = boards.taken
    memset(taken, False, MARKS_PER_ROW * n)
    for row in range(n):
        memcpy(&column, board + <Py_ssize_t>row * boards.row_stride, sizeof(Column))
        if column >= n or (
            taken[column] | taken[n + row + column] | taken[4 * n + row - column]
        ):
            return False
        taken[column] = taken[n + row + column] = taken[4 * n + row - column] = True
    return True
