# How long a puzzle would take by rows, or by the search.
#
# Go down the tree a level at a time, keeping at most `beam` evenly spaced positions.
# Each stands for those that were left out. It is Knuth's estimate with many dives side
# by side, which has far less scatter, and is exact for a tree no wider than the beam.
# Uses: kernel, support, memory, backtrack, tightest.

from libc.math cimport floor
from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    MAX_BEAM = 128


cdef struct Beam:
    size_t most  # positions that it keeps
    size_t size  # positions at this level
    double width  # that they stand for
    size_t children  # of those
    size_t phase  # it keeps a child whenever this passes `children`
    uint32_t state  # of the random numbers


cdef inline void descend(Beam *beam, size_t children) noexcept nogil:
    """Get ready to pick the next level's positions."""
    beam.state = beam.state * 1664525U + 1013904223U
    beam.width = beam.width * children / beam.size
    beam.children, beam.size = children, min(children, beam.most)
    beam.phase = <uint64_t>beam.state * children >> 32


cdef inline bint keeps(Beam *beam) noexcept nogil:
    beam.phase += beam.size
    cdef bint kept = beam.phase >= beam.children
    beam.phase -= beam.children * kept
    return kept


def survey_rows(open_squares, size_t most):
    cdef uint64_t open[NQ_MAX_LINES + 1]
    cdef Partial levels[2][MAX_BEAM + 1]
    cdef Partial *here
    cdef Beam beam = Beam(min(most, <size_t>MAX_BEAM), 1, 1, 0, 0, 0)
    cdef int row, n = read_open_squares(open_squares, open)
    cdef size_t i, size, children, kept
    cdef double steps = 0
    levels[0][0], open[n] = Partial(0, 0, 0, open[0], 0), 0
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
                levels[1 - row % 2][kept] = step_down(here + i, open[row + 1])
                kept += keeps(&beam)
    return steps


def survey_search(str kernel, open_squares, size_t most):
    cdef const nq_kernel *found = find_kernel(kernel)
    cdef Memory memory = Memory()
    cdef Level *levels = NULL
    reserve(memory, &levels, 2 * most)
    cdef Level *here = levels
    cdef Level *below = levels + most
    cdef Beam beam = Beam(most, 1, 1, 0, 0, 0)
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
        steps += floor(beam.width * (free + 8))  # rounded, so that no twin fuses it
        for i in range(size if free > 1 else 0):
            while here[i].untried:
                square = nq_lowest_bit(take_lowest(&here[i].untried))
                if keeps(&beam):
                    place(found, here + i, free, square, below + kept)
                    kept += 1
        here, below = below, here
    return steps, beam.width
