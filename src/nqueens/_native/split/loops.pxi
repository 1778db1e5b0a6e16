# The colour split, on one box.
#
# The held placements must fit in memory, so the column sets are cut into tiles. Within
# a tile, each band of passing row sets has its minor colour counted into the table, and
# then its major colour multiplied with that, by the tally join or by the sieve.
#
# Nothing overflows, at any n up to 30:
#   * A tally is a byte that is emptied before it can pass 255 (see Tallier).
#   * A weight is at most 8, and a table entry serves at most four terms. So `weigh`
#     adds under 2**13 to an entry in all.
#   * A spill leaves under 2**14 in an entry, and carries the rest. So an entry is
#     always below 2**15.
#   * The minor colour has at most 7 queens on a quarter, so an entry and its carry
#     stand for at most 2 * 8 * 7! * 7!. That is below 2**29, and the carry below 2**15.
#     An entry serves four terms only up to n = 26, where that is 4 * 8 * 6! * 7!.
#   * A dot product adds at most 2**19 products, each below 2**8 * 2**29.
#   * A leaf adds at most 2**9 entries for each probe, and meets at most 2**21 probes
#     and one more group at a time. A group of q queens has at most q! placements, and
#     the larger q is, the smaller the entries. Both sums fit 64 bits.
#   * Those sums are added in 128 bits, and Python adds the boxes.
# Uses: kernel, support, memory, component, quarters, terms, side, tile, band, tree,
# tally, table, sieve, choice.

cimport cython

cdef enum:
    REHEARSAL_PLACEMENTS = 100_000  # passing ones, for each row set


@cython.final
@cython.internal
cdef class Split(Component):
    """Counts boxes, reusing its lists and arrays from one to the next."""

    cdef Lister lister
    cdef Tile own, cross
    cdef Band band
    cdef Tree tree
    cdef Tallier minor_join, major_join
    cdef Sieve sieve
    cdef Table table
    cdef Terms terms  # the box in hand
    cdef Choice choice  # of how to count it
    cdef WideSum total  # of the box so far
    cdef Events seen  # by all the components, in all the boxes

    def __init__(self, str kernel, Settings settings, Flag flag, Memory memory):
        self.kernel, self.settings = find_kernel(kernel), settings
        self.flag, self.memory, self.events = flag, memory, &self.seen
        self.lister, self.tree, self.sieve = Lister(self), Tree(self), Sieve(self)
        self.own, self.cross, self.band = Tile(self), Tile(self), Band(self)
        self.minor_join, self.major_join = Tallier(self), Tallier(self)
        self.table = Table(self, self.own, self.cross, self.band)

    cdef object count(self, box):
        try:
            self.begin(box)
            with nogil:
                self.count_tiles()
        except BaseException:
            self.memory.abandoned = True
            raise
        self.events.wide_totals += self.total.high > 0
        return wide_to_int(self.total) - self.settings.sum_from

    def rehearse(self, box):
        """Do the first pass of each loop in `count_tiles`, yielding its share."""
        cdef double share = 1
        self.begin(box)
        yield share
        with nogil:
            self.hold_major()
        share *= <double>self.own.real / self.own.source.count
        yield share
        with nogil:
            self.hold_minor()
        share *= <double>self.cross.real / self.cross.source.count
        yield share
        with nogil:
            self.count_minor()
        cdef Side passing = self.band.passing[MAJOR]
        share *= <double>self.band.real / self.band.source.count
        yield share
        # On the largest boards a band takes minutes, so leave some of its groups out.
        cdef size_t some = <size_t>(REHEARSAL_PLACEMENTS / (self.choice.size + 1)) + 1
        if not self.choice.sieve:
            some = self.kernel.lanes * ceiling(some, self.kernel.lanes)
        if some < <size_t>passing.column_count:
            share *= <double>some / passing.column_count
            passing.column_count = some
        with nogil:
            self.count_major(&passing)
        yield share

    cdef int begin(self, box) except -1:
        self.terms, self.total = Terms(box), WideSum(self.settings.sum_from, 0)
        self.lister.start((self.terms.n + 1) // 2)
        with nogil:
            choose(self.lister, self.terms, &self.choice)
        cdef bint odd_rows_pass = not self.choice.odd_rows_held
        self.events.odd_rows_held += self.choice.odd_rows_held
        self.own.begin(self.terms, MINOR, odd_rows_pass)
        self.cross.begin(self.terms, MAJOR, odd_rows_pass)
        cdef bint reflects = self.terms.all_open and self.terms.n % 2 == 0
        reflects &= self.settings.reflect_below > 0
        self.band.begin(self.terms, not odd_rows_pass, reflects)
        if self.choice.trims:
            self.events.trimmed_boxes += 1
            self.band.start_trimming(self.choice.sieve)
        if reflects and (
            self.own.work_with_partners() + self.cross.work_with_partners()
            < 2 * self.settings.reflect_below
        ):
            self.own.reflect()
            self.cross.reflect()
        return 0

    cdef int count_tiles(self) except -1 nogil:
        while self.own.left:
            self.hold_major()
            self.events.extra_tiles += self.own.left > 0
            if not self.tree.size:
                continue
            self.cross.restart()
            while self.cross.left:
                self.hold_minor()
                while self.tree.size and self.band.left:
                    self.count_minor()
                    self.count_major(&self.band.passing[MAJOR])
        return 0

    cdef int hold_major(self) except -1 nogil:
        cdef Side held
        self.gather(self.own, MAJOR, &held)
        if not self.choice.sieve:
            return self.major_join.hold(self.tree, &held, self.band.trims_held[MAJOR])
        cdef Side passing = self.cross.side(
            self.terms, MAJOR, not self.choice.odd_rows_held
        )
        return self.sieve.hold(self.tree, nq_count_bits(passing.rows[0]), self.terms.n)

    cdef int hold_minor(self) except -1 nogil:
        cdef Side held
        self.gather(self.cross, MINOR, &held)
        self.band.restart()
        return self.minor_join.hold(self.tree, &held, self.band.trims_held[MINOR])

    cdef int gather(self, Tile tile, int colour, Side *held) except -1 nogil:
        """Take the next tile, and list its held groups into the tree."""
        tile.next()
        while True:
            held[0] = tile.side(self.terms, colour, self.choice.odd_rows_held)
            if self.tree.gather(self.lister, held):
                return 0
            tile.shrink(<int>(0.9 * self.tree.listed * tile.count))

    cdef int count_minor(self) except -1 nogil:
        """Take the next band, and fill its table."""
        self.band.next(self.own, self.cross)
        self.table.clear()
        self.minor_join.begin_band(&self.band.held[MINOR])
        cdef const Side *passing = &self.band.passing[MINOR]
        cdef size_t vector
        for vector in range(ceiling(lane_count(passing), self.kernel.lanes)):
            self.minor_join.join(self.lister, passing, vector)
            self.table.write(self.minor_join, vector)
        return 0

    cdef int count_major(self, const Side *passing) except -1 nogil:
        """Add the band's terms to the total."""
        cdef size_t vector
        cdef int row
        if self.choice.sieve:
            for row in range(passing.row_count):
                self.sieve.join(self.lister, passing, row, self.table, &self.total)
        else:
            self.major_join.begin_band(&self.band.held[MAJOR])
            for vector in range(ceiling(lane_count(passing), self.kernel.lanes)):
                self.major_join.join(self.lister, passing, vector)
                self.table.multiply(self.major_join, vector, &self.total)
        return 0
