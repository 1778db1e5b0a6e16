# Estimates the number of a puzzle's solutions, and the work that the tightest-line
# search (tightest.pxi) would need to count them. Such an estimate is called a "survey".
#
# Knuth's estimate follows one random path down the search's tree, and multiplies the
# numbers of choices along it. That is right on average, but it varies wildly.
#
# A survey follows many paths side by side, which varies far less. It goes down the tree
# a level at a time, and keeps only a sample of each level's positions: the "beam". Each
# position in the beam has a "weight", which is the number of positions that it stands
# for. A child that had one chance in five of being kept gets five times its parent's
# weight. So the last level's weights add up, on average, to the number of solutions.
#
# That holds whatever the chances are, provided that none is 0. But the result varies
# least if better chances go to the positions that lead to more solutions. A "guided"
# survey guesses which those are. Any one guess can starve the branch of the tree that
# holds most of the solutions, and then nearly every survey is far too low. So a guided
# survey divides the beam between three rules, and each rule shares out its own part:
#
# - By promise, which favours a position that has many open squares. This is usually the
#   best guess. On the 64 x 64 board, weight alone has six times the variance.
# - By weight alone, as if all the positions of a level were equally good. This protects
#   a branch that has many positions, however poor they look.
# - By "traffic", which is the chance that a random path from the top passes through a
#   position, multiplied by its weight. This protects a small branch that leaves the
#   tree near its top, from a neighbour that has vastly more positions.
#
# An unguided survey goes by weight alone. It is better at estimating the work, because
# much of the work is in dead ends.
#
# The pure-Python backend must get the same result, down to the rounding. So it does the
# same floating-point operations, in the same order.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from nqueens._native.kernel cimport nq_count_bits, nq_kernel, nq_lowest_bit
from nqueens._native.bits cimport bit_at, next_random_state
from nqueens._native.support cimport Flag, Memory, find_kernel, reserve

cdef enum:
    # A step of the tightest-line search updates each empty row. Its other work is
    # taken to cost as much time as this many more rows.
    SEARCH_STEP_OVERHEAD = 8
    # A chance is stored as a whole number of steps of 2 ** -CHANCE_BITS.
    CHANCE_BITS = 32
    # Rounding the chances up can keep one child too many. There must also be room for
    # one more, because a child is stored before it is known to be kept.
    SPARE_ROOM = 2

# The parts of a guided survey's beam that the three rules share out. Larger parts for
# the last two would be safer still, but would make an empty board's estimate slower.
cdef double BY_PROMISE = 5 / 8.0, BY_WEIGHT = 2 / 8.0, BY_TRAFFIC = 1 / 8.0


# What the beam knows about one of its positions.
cdef struct Parent:
    double weight  # the number of positions that this one stands for
    double promise  # its weight, times a guess at the solutions that it leads to
    double traffic  # its weight, times the chance that a random path reaches it
    int children  # the number of squares that the next queen may take


# A child that has been picked for the next level.
cdef struct Pick:
    size_t parent  # its parent's index in the beam
    uint64_t squares  # The lowest set bit is the square of its new queen.
    double weight
    double traffic


@cython.final
cdef class Surveyor:
    """Makes surveys for one thread, and reuses the beam's memory between them."""

    cdef const nq_kernel *kernel
    cdef Flag flag
    cdef Memory memory  # owns the four arrays
    cdef Level *positions  # the beam
    cdef Level *below  # room for the next level's positions
    cdef Parent *parents  # an entry for each of `positions`
    cdef Pick *picks
    cdef size_t size  # the number of positions
    cdef size_t most  # the number of children to keep, if there are more
    cdef bint guided  # whether to use all three rules
    cdef int free  # the number of rows that each position has yet to fill
    # Each field's sum over the beam. A parent's weight is added once for each child.
    cdef Parent total

    def __init__(self, str kernel, Flag flag):
        self.kernel, self.flag, self.memory = find_kernel(kernel), flag, Memory()

    def survey(self, open_squares, size_t most, uint32_t seed, bint guided):
        """Estimate the search's work, and the number of solutions.

        The work is a sum over the queens that the search would place. Each adds the
        number of empty rows, plus SEARCH_STEP_OVERHEAD. The beam keeps up to about
        `most` positions. It has fewer if some would deserve a chance above 1.
        """
        cdef size_t room = most + SPARE_ROOM
        cdef double work = 0, width  # `width` estimates the positions at one level.
        reserve(self.memory, &self.positions, room, sizeof(Level))
        reserve(self.memory, &self.below, room, sizeof(Level))
        reserve(self.memory, &self.parents, room, sizeof(Parent))
        reserve(self.memory, &self.picks, room, sizeof(Pick))
        self.free = open_level(self.positions, open_squares)
        self.size, self.most, self.guided = 0, most, guided
        # The top position has no rival, so its open squares need not be counted.
        # Pretending that there is one on each row gives it a promise of 1.
        self.admit(weight=1, traffic=1, open_total=self.free)
        with nogil:
            while True:
                self.flag.spend(self.size * ROW_STEPS_PER_SEARCH_STEP)
                self.add_up()
                width = self.total.weight
                work += width * (self.free + SEARCH_STEP_OVERHEAD)
                if self.free == 1 or width == 0:
                    break
                seed = next_random_state(seed)
                self.descend(self.pick_children(phase=seed))
        return work, width

    cdef inline void admit(
        self, double weight, double traffic, int open_total
    ) noexcept nogil:
        """Add the position that lies just after the others, unless it is a dead end."""
        cdef int children = nq_count_bits(self.positions[self.size].untried)
        cdef double promise
        if children:
            promise = weight * ways_to_fill(open_total, self.free)
            self.parents[self.size] = Parent(weight, promise, traffic, children)
            self.size += 1

    cdef void add_up(self) noexcept nogil:
        """Work out `total`. Its weight is the estimated size of the next level."""
        cdef Parent parent, total = Parent(weight=0, promise=0, traffic=0, children=0)
        for parent in self.parents[:self.size]:
            total.weight += parent.weight * parent.children
            total.promise += parent.promise
            total.traffic += parent.traffic
            total.children += parent.children
        self.total = total

    cdef size_t pick_children(self, uint64_t phase) noexcept nogil:
        """Write a sample of the children to `picks`, and return how many it has.

        Each child adds its chance to `phase`, which starts at a random fraction. The
        child is kept if that carries the phase past a whole number. So each is kept
        with exactly its own chance, and the picks are spread evenly.
        """
        cdef uint64_t certain = bit_at(CHANCE_BITS), chance, squares
        cdef double room = <double>self.most * certain
        # Each rule's part of the room, for one unit of the total that it goes by.
        cdef double for_weight = room / self.total.weight
        cdef double for_promise = 0, for_traffic = 0, shared, wanted, weight, traffic
        if self.guided:
            for_weight *= BY_WEIGHT
            for_promise = BY_PROMISE * room / self.total.promise
            for_traffic = BY_TRAFFIC * room / self.total.traffic
        cdef Parent parent
        cdef Pick *picks = self.picks
        cdef size_t i
        for i in range(self.size):
            parent, chance = self.parents[i], certain
            if <size_t>self.total.children > self.most:
                # A parent's promise and its traffic are divided among its children.
                shared = for_promise * parent.promise + for_traffic * parent.traffic
                wanted = for_weight * parent.weight + shared / parent.children
                chance = min(<uint64_t>wanted + 1, certain)
            weight = parent.weight * certain / chance
            traffic = parent.traffic / parent.children * certain / chance
            squares = self.positions[i].untried
            while squares:
                # The phase's whole part is the number kept so far. Storing every child
                # there, for the next to overwrite unless it is kept, avoids a branch.
                picks[phase >> CHANCE_BITS] = Pick(i, squares, weight, traffic)
                phase += chance
                squares &= squares - 1
        return phase >> CHANCE_BITS

    cdef void descend(self, size_t picked) noexcept nogil:
        """Replace the positions with the children in `picks`."""
        cdef const Level *above = self.positions
        cdef const Level *parent
        cdef Level *child
        cdef int square, row, column, by_row, by_column, open_total, lines = self.free
        cdef size_t i
        self.positions, self.below = self.below, self.positions
        self.size, self.free = 0, self.free - 1
        for i in range(picked):
            parent, child = above + self.picks[i].parent, self.positions + self.size
            square = nq_lowest_bit(self.picks[i].squares)
            row = square if parent.by_column else parent.line
            column = parent.line if parent.by_column else square
            by_row = self.kernel.narrow_and_count(
                &parent.rows, lines, row, column, &child.rows, &open_total
            )
            by_column = self.kernel.narrow_and_count(
                &parent.columns, lines, column, row, &child.columns, &open_total
            )
            branch_on(child, by_row, by_column)
            self.admit(self.picks[i].weight, self.picks[i].traffic, open_total)


cdef inline double ways_to_fill(double open_total, int free) noexcept nogil:
    """Return a rough guide to the number of solutions that a position leads to.

    It is the number of ways to fill the free rows, if they had equal shares of the open
    squares and no queen attacked another. The power is taken by repeated squaring,
    because one library's `pow` may round differently from another's.
    """
    cdef double ways = 1, power = open_total / free
    while free:
        if free & 1:
            ways *= power
        power *= power
        free >>= 1
    return ways
