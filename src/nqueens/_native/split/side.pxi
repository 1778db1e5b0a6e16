# The groups on one quarter, as a join sees them.
#
# One kind of row, even or odd, is held: its placements are sorted into a tree, once for
# many joins. The other kind passes by, a band of row sets at a time. The columns that
# the major colour holds are the own ones, and the rest are the cross ones:
#
#                held rows           passing rows
#     major      own columns         cross columns
#     minor      cross columns       own columns
# Uses: kernel, support, quarters.

from libc.stdint cimport uint8_t, uint32_t


cdef struct Side:
    # The groups that each of some row sets makes with each of some column sets.
    const Quarter *quarter
    const uint32_t *rows
    const uint32_t *columns
    int row_count
    int column_count
    const uint8_t *wanted  # for each group, 0 if all of its terms have weight 0
    size_t wanted_stride  # from one row set to the next


cdef inline int find_group(
    Lister lister, const Side *side, int row, int column, Group *group
) except -1 nogil:
    """Point `group` at one of a side's groups, or at nothing if it is not wanted."""
    if not side.wanted[row * side.wanted_stride + column]:
        group[0] = Group(NULL, 0, 0, 0, 0)
        return 0
    return lister.find(side.quarter, side.rows[row], side.columns[column], group)


cdef inline size_t group_number(const Side *held, int row, int column) noexcept nogil:
    """Number a held side's groups, which sets the order of their tallies.

    Eight column sets are numbered with every row set before the next eight start, so
    the first column sets always have the first numbers. With two row sets:

        row set 0:   0  1 ...  7    16 17 ... 23
        row set 1:   8  9 ... 15    24 25 ... 31
    """
    return (<size_t>column // 8 * held.row_count + row) * 8 + <size_t>column % 8


cdef inline int row_of_group(const Side *held, size_t number) noexcept nogil:
    return number // 8 % held.row_count


cdef inline int column_of_group(const Side *held, size_t number) noexcept nogil:
    return number // 8 // held.row_count * 8 + number % 8


cdef inline size_t group_count(const Side *held) noexcept nogil:
    """Return how many numbers the groups take, with the last eight columns padded."""
    return held.row_count * 8 * ceiling(held.column_count, 8)


cdef inline size_t row_lanes(const Side *passing) noexcept nogil:
    """The lanes that one row set's groups take. They come in eights, called octets."""
    return 8 * ceiling(passing.column_count, 8)


cdef inline size_t lane_count(const Side *passing) noexcept nogil:
    return passing.row_count * row_lanes(passing)
