# Estimates how long a puzzle would take to count, by the backtracker (_core.pyx) or by
# the tightest-line search (tightest.pxi). Such an estimate is called a "survey".
#
# The time depends on the size of the search tree, and measuring that exactly would take
# as long as the count. Knuth's estimate follows one random path down the tree, and
# multiplies the numbers of choices along it, but its result varies wildly.
#
# A survey follows many paths side by side, which varies far less. It goes down the tree
# a level at a time, and keeps only an evenly spaced sample of each level's positions:
# the "beam". If 10 positions stand for a level of 500, and have 30 children between
# them, the next level is estimated at 1,500. The result is exact if no level of the
# tree is wider than the beam.

from libc.math cimport floor
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from nqueens._native.kernel cimport (
    NQ_MAX_LINES, nq_count_bits, nq_kernel, nq_lowest_bit,
)
from nqueens._native.bits cimport (
    next_random_state, read_open_squares, scale_random, take_lowest,
)
from nqueens._native.support cimport Memory, find_kernel, reserve

cdef enum:
    # The most positions that `survey_rows` has room to keep at one level.
    MAX_BEAM = 128
    # A step of the tightest-line search updates each empty row. Its other work is
    # taken to cost as much time as this many more rows.
    SEARCH_STEP_OVERHEAD = 8


# The numbers that describe the sample at one level. The caller stores the positions.
cdef struct Beam:
    size_t most  # the most positions that may be kept at any level
    size_t size  # the number of positions that are kept at this level
    double width  # the estimated number of positions at this level of the whole tree
    size_t children  # the number of candidates that the kept positions are picked from
    size_t phase  # a running total, by which `keeps` spaces its picks evenly
    uint32_t state  # the state of the random number generator


cdef inline Beam beam_at_root(size_t most) noexcept nogil:
    """Return the beam for the top of the tree, which is a single position."""
    return Beam(most=most, size=1, width=1, children=0, phase=0, state=0)


cdef inline void descend(Beam *beam, size_t children) noexcept nogil:
    """Move down a level, given how many children the kept positions have in all.

    The caller must then call `keeps` once for each of those children.
    """
    beam.state = next_random_state(beam.state)
    beam.width = beam.width * children / beam.size
    beam.children, beam.size = children, min(children, beam.most)
    beam.phase = scale_random(beam.state, children)


cdef inline bint keeps(Beam *beam) noexcept nogil:
    """Say whether to keep the next child.

    Each child adds `size` to the phase, and is kept if that takes it to `children` or
    beyond. So exactly `size` of the children are kept, at even intervals.
    """
    beam.phase += beam.size
    cdef bint kept = beam.phase >= beam.children
    # This is in a hot loop, so multiply by the truth value in order to avoid a branch.
    beam.phase -= beam.children * kept
    return kept


# A position in the backtracker's tree: the four masks that _core.pyx draws.
cdef struct Attacks:
    uint64_t columns
    uint64_t left
    uint64_t right
    uint64_t untried


cdef inline Attacks next_child(Attacks *here, uint64_t open_below) noexcept nogil:
    """Take the lowest untried square of a position, and return the position below."""
    cdef uint64_t queen = take_lowest(&here.untried)
    cdef uint64_t columns = here.columns | queen
    cdef uint64_t left = (here.left | queen) << 1, right = (here.right | queen) >> 1
    return Attacks(columns, left, right, open_below & ~(columns | left | right))


def survey_rows(open_squares, size_t most):
    """Estimate how many queens the backtracker would place.

    The beam keeps up to `most` positions at each level, but never more than MAX_BEAM.
    """
    cdef uint64_t open[NQ_MAX_LINES + 1]  # with a closed row below the last real one
    # This level's positions and the next level's. They swap places at each row. Each
    # has a spare item, because a child is stored before it is known to be kept.
    cdef Attacks levels[2][MAX_BEAM + 1]
    cdef Attacks *here
    cdef Beam beam = beam_at_root(min(most, <size_t>MAX_BEAM))
    cdef int row, n = read_open_squares(open_squares, open, most=NQ_MAX_LINES)
    cdef size_t i, size, children, kept
    cdef double steps = 0
    levels[0][0], open[n] = Attacks(columns=0, left=0, right=0, untried=open[0]), 0
    for row in range(n):
        here, size, children, kept = levels[row % 2], beam.size, 0, 0
        for i in range(size):
            children += nq_count_bits(here[i].untried)
        if not children:
            break
        descend(&beam, children)
        steps += beam.width
        for i in range(size):
            while here[i].untried:
                levels[1 - row % 2][kept] = next_child(here + i, open[row + 1])
                kept += keeps(&beam)  # Adding the truth value avoids a branch.
    return steps


def survey_search(str kernel, open_squares, size_t most):
    """Estimate the tightest-line search's work, and the number of solutions.

    The work is a sum over the queens that the search would place. Each adds the number
    of empty rows, plus SEARCH_STEP_OVERHEAD. The beam keeps up to `most` positions.
    """
    cdef const nq_kernel *vector_code = find_kernel(kernel)
    cdef Memory memory = Memory()
    cdef Level *levels = NULL
    reserve(memory, &levels, 2 * most, sizeof(levels[0]))
    cdef Level *here = levels
    cdef Level *below = levels + most
    cdef Beam beam = beam_at_root(most)
    cdef int free, square, n = open_level(here, open_squares)
    cdef size_t i, size, children, kept
    cdef double steps = 0
    for free in range(n, 0, -1):
        size, children, kept = beam.size, 0, 0
        for i in range(size):
            children += nq_count_bits(here[i].untried)
        if not children:
            return steps, 0.0
        descend(&beam, children)
        # Rounding stops the C compiler from fusing the multiplication and the addition,
        # which could give a slightly different sum from the pure-Python backend's.
        steps += floor(beam.width * (free + SEARCH_STEP_OVERHEAD))
        if free == 1:
            break  # The children are whole solutions, and the width is their number.
        for i in range(size):
            while here[i].untried:
                square = nq_lowest_bit(take_lowest(&here[i].untried))
                if keeps(&beam):
                    place(
                        vector_code, here + i, free=free, square=square,
                        below=below + kept,
                    )
                    kept += 1
        here, below = below, here
    return steps, beam.width
