# A side: all of a box's groups on one quarter, in the form that a join reads them.
#
# A join compares the placements on a colour's two quarters, and treats the two sides
# differently. One kind of row, even or odd, is "held": its placements are listed and
# sorted once, and kept for many joins. The other kind is "passing": its placements are
# listed a few row sets at a time, joined, and thrown away.
#
# The kind of column, even or odd, that the major colour has on the held rows is called
# "own", and the other kind "cross". The minor colour has them the other way round:
#
#                held rows           passing rows
#     major      own columns         cross columns
#     minor      cross columns       own columns

from libc.stdint cimport uint8_t, uint32_t

from nqueens._native.bits cimport ceiling


cdef struct Side:
    # There is one group for each pair of a row set and a column set. In this file,
    # `row` and `column` are positions in these two lists, and not lines of the board.
    const Quarter *quarter
    const uint32_t *rows
    const uint32_t *columns
    int row_count
    int column_count
    # wanted[row * wanted_stride + column] is 0 if all the terms that would use the
    # group have weight 0.
    const uint8_t *wanted
    size_t wanted_stride


cdef inline int find_group(
    Lister lister, const Side *side, int row, int column, Group *group
) except -1 nogil:
    """Point `group` at one of a side's groups, or make it empty if it is not wanted."""
    if not side.wanted[row * side.wanted_stride + column]:
        group[0] = Group(
            placements=NULL, size=0, rising_shift=0, falling_shift=0, column_shift=0
        )
        return 0
    return lister.find(side.quarter, side.rows[row], side.columns[column], group)


# Column sets are handled in eights, called octets, because the kernel transposes
# blocks of 8 x 8 bytes. A list's last octet is padded if need be.

cdef inline size_t group_number(const Side *held, int row, int column) noexcept nogil:
    """Number a held side's groups. Their counts are stored in this order.

    One octet is numbered with every row set before the next octet starts. So when the
    last column sets are trimmed away, the rest keep the first numbers. With two row
    sets and two octets, the numbers are:

        row set 0:   0  1 ...  7    16 17 ... 23
        row set 1:   8  9 ... 15    24 25 ... 31
    """
    return (<size_t>column // 8 * held.row_count + row) * 8 + <size_t>column % 8


cdef inline int row_of_group(const Side *held, size_t number) noexcept nogil:
    """Return the `row` for which `group_number` gave this number."""
    return number // 8 % held.row_count


cdef inline int column_of_group(const Side *held, size_t number) noexcept nogil:
    """Return the `column` for which `group_number` gave this number."""
    return number // 8 // held.row_count * 8 + number % 8


cdef inline size_t row_lanes(const Side *side) noexcept nogil:
    """Return the number of column sets, padded to whole octets.

    On a passing side, each group gets one byte of a vector, called a lane. So this is
    the number of lanes that one row set takes.
    """
    return 8 * ceiling(side.column_count, 8)


cdef inline size_t group_count(const Side *side) noexcept nogil:
    """Return the number of groups, with the padding of each row set's last octet."""
    return side.row_count * row_lanes(side)
