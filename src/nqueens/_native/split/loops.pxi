# Counts one box of the colour split. This file has the outer loops, and the other files
# of this folder do the steps. docs/internals.md follows one count through all of them.
#
# A box is many terms, and a term's value is its weight times the counts of two colours:
# the major colour, which has more queens, and the minor. Each count is a join of two
# groups of placements. Doing those joins term by term would be slow, since each is tiny
# and each group is needed by thousands of them. So one quarter of each colour is listed
# and sorted once, and "held", while the other quarter "passes" (see side.pxi):
#
#     for each tile of the major colour's held column sets:        tile.pxi
#         list and sort the major colour's held placements         tree.pxi
#         for each tile of the minor colour's held column sets:
#             list and sort the minor colour's held placements
#             for each band of passing row sets:                   band.pxi
#                 count the minor colour, into the table           tally.pxi, table.pxi
#                 count the major colour, times the table          tally.pxi, sieve.pxi
#
# Nothing overflows, at any n up to 30. A debug build checks that in `assert_bounds`.
#
#   * A tally is a one-byte counter, and is emptied before it can pass 255. That is
#     called a spill (see Tallier).
#   * A weight is at most 8, and a table entry adds up at most four terms. So the
#     tallies that are left at the end add less than 2**13 to an entry.
#   * Adding a spill leaves less than 2**14 in an entry, and carries the rest. So an
#     entry is always below 2**15.
#   * The minor colour has at most 7 queens on a quarter, and q queens have at most q!
#     placements. So an entry with its carry is at most 2 * 8 * 7! * 7!, if two terms
#     share it. Four terms can share it only with row partners, which band.pxi allows
#     only if n <= 26. The bound there is 4 * 8 * 6! * 7!.
#     Both bounds are below 2**29, so a carry is below 2**15.
#   * One dot product adds at most 2**20 products, each below 2**8 * 2**29.
#   * One call of the sieve adds at most 2**9 entries for each probe, and takes at most
#     2**21 probes and one more group. The more queens that group has, the fewer the
#     minor colour has, and the smaller the entries are. So this sum fits 64 bits too.
#   * Those 64-bit sums are added up in 128 bits, and Python adds up the boxes.

cimport cython

from nqueens._native.kernel cimport (
    NQ_LAYER_SLOTS, NQ_LEAF_SLOTS, NQ_PASS_LAYERS, NQ_STRIDE, nq_count_bits,
)
from nqueens._native.bits cimport WideSum, ceiling, wide_to_int
from nqueens._native.support cimport Flag, Memory, find_kernel

cdef enum:
    # `rehearse` joins about this many passing placements for each row set.
    REHEARSAL_PLACEMENTS = 100_000
    # The sweep may add this much to a tally before it sees that the tally must spill.
    MOST_BETWEEN_SPILLS = NQ_STRIDE * NQ_PASS_LAYERS * NQ_LAYER_SLOTS
    MOST_MINOR_QUEENS = 7  # on one quarter


# When a tile has too many placements, the next try aims at this share of the limit.
cdef double SHRUNKEN_FILL = 0.9


@cython.final
cdef class Split(Component):
    """Counts boxes on one thread, and keeps its caches and arrays between them.

    Parameters
    ----------
    kernel
        The name of the kernel to use.
    flag
        Lets the count be stopped.
    checking
        Whether to count as differently as possible from usual, so that a recount
        checks the first count. It uses the other join, and takes fewer shortcuts.
    **settings
        Replacements for DEFAULT_SETTINGS. The tests use them to force rare paths.
    """

    cdef Lister lister
    cdef Tile own  # the column sets that the major colour holds
    cdef Tile cross  # the column sets that the minor colour holds
    cdef Band band
    cdef Tree tree  # used by both colours in turn
    cdef Tallier minor_join, major_join
    cdef Sieve sieve  # used in place of `major_join` for some boxes
    cdef Table table
    cdef Terms terms  # the current box
    cdef Choice choice  # how the current box is counted
    cdef WideSum total  # the current box's count so far
    cdef Events seen  # the event counters that all the components add to

    def __init__(self, str kernel, Flag flag, bint checking=False, **settings):
        for name in settings:
            if name not in DEFAULT_SETTINGS:
                raise TypeError(f"there is no setting {name!r}")
        usual = DEFAULT_SETTINGS | CHECKING_SETTINGS if checking else DEFAULT_SETTINGS
        self.kernel, self.settings = find_kernel(kernel), usual | settings
        self.flag, self.memory, self.events = flag, Memory(), &self.seen
        self.lister, self.tree, self.sieve = Lister(self), Tree(self), Sieve(self)
        self.own, self.cross, self.band = Tile(self), Tile(self), Band(self)
        self.minor_join, self.major_join = Tallier(self), Tallier(self)
        self.table = Table(self, self.own, self.cross, self.band)

    def memory_bytes(self):
        """Return the size of all the arrays."""
        return self.memory.size

    def events_seen(self):
        """Return how often each rare path has been taken, for the tests."""
        return self.seen

    def count(self, box):
        """Return the sum of the values of a box's terms."""
        if not box.terms():
            return 0
        try:
            self.begin(box)
            with nogil:
                self.count_tiles()
        except BaseException:
            self.memory.abandoned = True
            raise
        if self.total.high:
            self.events.wide_totals += 1
        # `sum_from` is 0, unless a test has started the total near an overflow.
        return wide_to_int(self.total) - self.settings.sum_from

    def rehearse(self, box):
        """Do just the first pass of each loop in `count_tiles`, for an estimate.

        After each step, yield the share of the box that the step has served. The caller
        times each step, and divides by its share to predict the whole box's time.
        """
        cdef double share = 1
        self.begin(box)
        yield share
        with nogil:
            self.hold_major()
        share *= <double>self.own.listed_count / self.own.box_sets.count
        yield share
        with nogil:
            self.hold_minor()
        share *= <double>self.cross.listed_count / self.cross.box_sets.count
        yield share
        with nogil:
            self.count_minor()
        cdef Side passing = self.band.passing[MAJOR]
        share *= <double>self.band.row_sets / self.band.box_sets.count
        yield share
        # On the largest boards a band takes minutes, so keep only some column sets.
        cdef size_t kept = <size_t>(REHEARSAL_PLACEMENTS / (self.choice.size + 1)) + 1
        if not self.choice.sieve:  # The tally join is efficient only with full vectors.
            kept = self.kernel.lanes * ceiling(kept, self.kernel.lanes)
        if kept < <size_t>passing.column_count:
            share *= <double>kept / passing.column_count
            passing.column_count = kept
        with nogil:
            self.count_major(&passing)
        yield share

    cdef int begin(self, box) except -1:
        """Copy a box, choose how to count it, and set the components up for that."""
        self.terms = Terms(box)
        self.total = WideSum(low=self.settings.sum_from, high=0)
        self.lister.start((self.terms.n + 1) // 2)
        with nogil:
            choose(self.lister, self.terms, &self.choice)
        cdef bint odd_rows_held = self.choice.odd_rows_held
        if odd_rows_held:
            self.events.odd_rows_held += 1
        # The columns that one colour holds are those that pass for the other.
        self.own.begin(self.terms, passing_colour=MINOR, odd_rows=not odd_rows_held)
        self.cross.begin(self.terms, passing_colour=MAJOR, odd_rows=not odd_rows_held)

        # On an empty board of even size, reflections let two sets, called partners,
        # share one join. For columns that has a cost too, so it is done only if the
        # work falls below the share `reflect_below`. A share of 0 turns it all off.
        cdef bint reflects = (
            self.terms.all_open
            and self.terms.n % 2 == 0
            and self.settings.reflect_below > 0
        )
        self.band.begin(self.terms, odd_rows_held, reflects)
        cdef double work
        if reflects:
            work = (self.own.work_with_partners() + self.cross.work_with_partners()) / 2
            if work < self.settings.reflect_below:
                self.own.enable_partners()
                self.cross.enable_partners()
        if self.choice.trims:
            self.events.trimmed_boxes += 1
            self.band.start_trimming(self.choice.sieve)
        return 0

    cdef int count_tiles(self) except -1 nogil:
        """Run the loops that the head of this file shows."""
        while self.own.left:
            self.hold_major()
            if self.own.left:
                self.events.extra_tiles += 1
            if not self.tree.size:  # With no held placements, every term is 0.
                continue
            self.cross.restart()
            while self.cross.left:
                self.hold_minor()
                while self.tree.size and self.band.left:
                    self.count_minor()
                    self.count_major(&self.band.passing[MAJOR])
        return 0

    cdef int hold_major(self) except -1 nogil:
        """Take the next tile of own columns, and prepare the major colour's join."""
        cdef Side held
        self.gather(self.own, MAJOR, &held)
        if not self.choice.sieve:
            return self.major_join.hold(self.tree, &held, self.band.trims_held[MAJOR])
        cdef Side passing = self.cross.side(
            self.terms, MAJOR, not self.choice.odd_rows_held
        )
        cdef int passing_queens = nq_count_bits(passing.rows[0])
        return self.sieve.hold(self.tree, passing_queens, self.terms.n)

    cdef int hold_minor(self) except -1 nogil:
        """Take the next tile of cross columns, and prepare the minor colour's join."""
        cdef Side held
        self.gather(self.cross, MINOR, &held)
        self.band.restart()
        return self.minor_join.hold(self.tree, &held, self.band.trims_held[MINOR])

    cdef int gather(self, Tile tile, int colour, Side *held) except -1 nogil:
        """Take the next tile, and list a colour's held placements for it in the tree.

        If they are too many to hold, shrink the tile and try again.
        """
        tile.next()
        while True:
            held[0] = tile.side(self.terms, colour, self.choice.odd_rows_held)
            if self.tree.gather(self.lister, held):
                return 0
            tile.shrink(<int>(SHRUNKEN_FILL * self.tree.share_listed * tile.count))

    cdef int count_minor(self) except -1 nogil:
        """Take the next band, and fill the table with the minor colour's counts."""
        self.band.next(self.own, self.cross)
        self.table.clear()
        self.minor_join.begin_band(&self.band.held[MINOR])
        cdef const Side *passing = &self.band.passing[MINOR]
        cdef size_t vector
        for vector in range(ceiling(group_count(passing), self.kernel.lanes)):
            self.minor_join.join(self.lister, passing, vector)
            self.table.write(self.minor_join, vector)
        return self.assert_bounds()

    cdef int assert_bounds(self) except -1 nogil:
        """Check the bounds at the head of this file, once the table is filled."""
        assert self.settings.spill_at + MOST_BETWEEN_SPILLS <= 2**8
        assert nq_count_bits(self.band.held[MINOR].rows[0]) <= MOST_MINOR_QUEENS
        assert nq_count_bits(self.band.passing[MINOR].rows[0]) <= MOST_MINOR_QUEENS
        assert self.table.largest(self.table.entries) < 2**15
        assert not self.table.carried or self.table.largest(self.table.carries) < 2**15
        assert self.table.largest_value() < 2**29
        assert self.choice.sieve or self.major_join.groups * self.kernel.lanes <= 2**20
        assert not self.choice.sieve or (
            NQ_LEAF_SLOTS * self.most_probes() * self.table.largest_value() < 2.0**64
        )
        return 0

    cdef double most_probes(self) noexcept nogil:
        """Return a bound on the probes in one call of the sieve."""
        cdef double placements = 1
        cdef int queens
        for queens in range(nq_count_bits(self.band.passing[MAJOR].rows[0])):
            placements *= queens + 1
        return self.settings.sieve_probes + placements

    cdef int count_major(self, const Side *passing) except -1 nogil:
        """Multiply the major colour's counts by the table, and add to the total."""
        cdef size_t vector
        cdef int row
        if self.choice.sieve:
            for row in range(passing.row_count):
                self.sieve.join(self.lister, passing, row, self.table, &self.total)
        else:
            self.major_join.begin_band(&self.band.held[MAJOR])
            for vector in range(ceiling(group_count(passing), self.kernel.lanes)):
                self.major_join.join(self.lister, passing, vector)
                self.table.multiply(self.major_join, vector, &self.total)
        return 0
