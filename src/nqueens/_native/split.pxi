# The colour split, on one box: see `nqueens._base.box` and docs/algorithm.md.
#
# The colour with fewer queens, the minor one, is counted into a table. The major
# colour's tallies are multiplied with that table as they come, and never stored.
# In both, the probes are on the even rows and the lanes on the odd rows:
#
#                probes                       lanes
#     major      even rows, own columns       odd rows, cross columns
#     minor      even rows, cross columns     odd rows, own columns
#
# Nothing overflows, at any n up to 30:
#   * A tally is a byte that is emptied before it can reach 160 (see Join).
#   * The minor colour has at most 14 queens, and at most 7 on a quarter. So a
#     table entry is at most 7! * 7! * MAX_WEIGHT**2, which is below 2**31.
#   * One spill sums at most 64 * 256 products of a byte and an entry: below 2**53.
#   * Those sums are added in 128 bits, and Python adds the boxes.

from time import perf_counter

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

cdef enum:
    MAX_WEIGHT = 8
    MAX_EVEN_ROW_SETS = 64
    # A tile is the column sets whose probes are held at once. Together with the
    # lister's cache, these bound the memory whatever the size of the box.
    TILE_SETS = 256
    TILE_PROBES = 1 << 24  # about 600 MB; one last column set may pass it
    TABLE_ENTRIES = 1 << 21
    TABLE_MARGIN = NQ_MAX_LANES  # the kernels overshoot a row by up to a vector
    BATCH_VECTORS = 12  # enough lanes that a part-filled last vector costs little


@cython.final
@cython.internal
cdef class LineSets:
    """Sets of the even or the odd lines, as each colour takes them."""

    cdef Buffer storage
    cdef uint32_t *major
    cdef uint32_t *minor
    cdef uint8_t *weights  # a row for each even row set
    cdef int count, black_size
    cdef int first, width  # the part in hand: a tile of columns, or a batch of rows
    cdef int stride  # the greatest width

    def __init__(self, black_sets, int lines, bint black_is_major, weights):
        cdef uint32_t black, every = low_bits(lines)
        cdef bytes row
        cdef int i
        self.count, self.black_size = len(black_sets), nq_count_bits(black_sets[0])
        self.stride = even_share(self.count, TILE_SETS)
        self.storage = Buffer()
        self.storage.reserve(self.count * (2 * sizeof(uint32_t) + len(weights)))
        self.major = <uint32_t *>self.storage.data
        self.minor = self.major + self.count
        self.weights = <uint8_t *>(self.minor + self.count)
        for i in range(self.count):
            black = black_sets[i]
            if black > every or nq_count_bits(black) != self.black_size:
                raise ValueError("a box's sets must be on the board, and of one size")
            self.major[i] = black if black_is_major else black ^ every
            self.minor[i] = self.major[i] ^ every
        for i, row in enumerate(weights):
            if len(row) != self.count:
                raise ValueError("a box needs one weight for each set")
            memcpy(self.weights + i * self.count, <const char *>row, self.count)
        for i in range(self.count * len(weights)):
            if self.weights[i] > MAX_WEIGHT:
                raise ValueError(f"a box's weights must be at most {MAX_WEIGHT}")

    cdef inline const uint8_t *weights_in_hand(self, int even_row_set) noexcept nogil:
        return self.weights + even_row_set * self.count + self.first


cdef inline int even_share(int count, int most) noexcept nogil:
    """The size of the parts when `count` is cut evenly into parts of at most `most`."""
    cdef int parts = (count + most - 1) // most
    return (count + parts - 1) // parts


cdef struct Colour:
    Quarter probed  # on the even rows
    Quarter laned  # on the odd rows


@cython.final
@cython.internal
cdef class Split:
    """Counts boxes, reusing its lists and buffers from one to the next."""

    cdef Flag flag
    cdef Lister lister
    cdef Join join
    cdef Probes major_probes, minor_probes
    cdef Colour major, minor
    cdef LineSets even_rows, odd_rows, own, cross
    cdef Buffer table  # uint32: [odd row set][cross set][even row set][own set]
    cdef size_t table_stride  # from one cross set to the next
    cdef bint table_is_small  # every entry is one weighted tally, so below 2**14
    cdef int first_lane, lane_count  # of the vector in hand, within the batch
    cdef WideSum total
    cdef double setup_seconds

    def __init__(self, Flag flag):
        self.flag, self.lister, self.join = flag, Lister(), Join(flag)
        self.major_probes, self.minor_probes = Probes(flag), Probes(flag)
        self.table = Buffer()

    cdef void use(self, const nq_kernel *kernel, uint8_t alarm) noexcept:
        self.join.kernel, self.join.alarm = kernel, alarm

    cdef size_t memory_bytes(self) except? 0:
        cdef Buffer buffer
        cdef size_t size = 0
        for buffer in (
            self.table, self.lister.placements, self.lister.entries,
            self.join.slots, self.join.table, self.join.tallies,
            self.major_probes.placements, self.major_probes.encoded,
            self.minor_probes.placements, self.minor_probes.encoded,
        ):
            size += buffer.size
        return size

    cdef object count(self, box):
        if not (box.even_rows and box.odd_rows and box.even_cols and box.odd_cols):
            return 0
        self.read(box)
        self.total = WideSum(0, 0)
        self.count_tiles()
        return wide_to_int(self.total)

    cdef int read(self, box) except -1:
        cdef uint64_t masks[NQ_MAX_LINES]
        cdef int n = read_open_squares(box.open_squares, masks)
        cdef int evens = (n + 1) // 2, odds = n // 2
        cdef int k = nq_count_bits(box.even_rows[0])
        cdef bint black = 2 * (2 * k - n % 2) >= n  # whether black is the major colour
        if not 1 <= n <= 2 * MAX_SIDE or max(k, evens - k) > MAX_QUEENS:
            raise ValueError("the box is too large, or too crowded")
        if not len(box.even_rows) == len(box.weights) <= MAX_EVEN_ROW_SETS:
            raise ValueError(f"a box has at most {MAX_EVEN_ROW_SETS} even row sets")

        for_rows, for_even_cols, for_odd_cols = zip(*box.weights)
        cdef LineSets even_cols = LineSets(box.even_cols, evens, black, for_even_cols)
        cdef LineSets odd_cols = LineSets(box.odd_cols, odds, black, for_odd_cols)
        self.even_rows = LineSets(box.even_rows, evens, black, ())
        self.odd_rows = LineSets(box.odd_rows, odds, black, for_rows)
        if even_cols.black_size != k or not (
            self.odd_rows.black_size == odd_cols.black_size == k - n % 2
        ):
            raise ValueError("the sizes of the box's sets do not match")
        self.own, self.cross = (even_cols, odd_cols) if black else (odd_cols, even_cols)
        self.major.probed = cut_quarter(masks, n, 0, not black)
        self.major.laned = cut_quarter(masks, n, 1, black)
        self.minor.probed = cut_quarter(masks, n, 0, black)
        self.minor.laned = cut_quarter(masks, n, 1, not black)
        return self.lister.start(evens)

    cdef int count_tiles(self) except -1:
        self.own.first = 0
        while self.own.first < self.own.count:
            self.list_probes(
                self.major_probes, &self.major, self.even_rows.major, self.own,
                self.own.major,
            )
            self.cross.first = 0
            while self.major_probes.size and self.cross.first < self.cross.count:
                self.list_probes(
                    self.minor_probes, &self.minor, self.even_rows.minor, self.cross,
                    self.cross.minor,
                )
                if self.minor_probes.size:
                    with nogil:
                        self.count_tile()
                self.cross.first += self.cross.width
            self.own.first += self.own.width
        return 0

    cdef int list_probes(
        self, Probes probes, const Colour *colour, const uint32_t *row_sets,
        LineSets columns, const uint32_t *column_sets,
    ) except -1:
        started = perf_counter()
        with nogil:
            self.fill_tile(probes, colour, row_sets, columns, column_sets)
            probes.sort(&colour.laned)
            probes.encode(
                &colour.probed, row_sets, columns.stride, self.join.kernel.lanes
            )
        self.setup_seconds += perf_counter() - started
        return 0

    cdef int fill_tile(
        self, Probes probes, const Colour *colour, const uint32_t *row_sets,
        LineSets columns, const uint32_t *column_sets,
    ) except -1 nogil:
        """Take column sets into the tile, and their groups into `probes`, till full."""
        cdef int row, column, room = min(columns.stride, columns.count - columns.first)
        cdef Group group
        probes.size = 0
        for column in range(room):
            for row in range(self.even_rows.count):
                if columns.weights_in_hand(row)[column]:
                    self.flag.check()
                    self.lister.find(
                        &colour.probed, row_sets[row],
                        column_sets[columns.first + column], &group,
                    )
                    probes.add(&group, row * columns.stride + column)
            columns.width = column + 1
            if probes.size >= TILE_PROBES:
                break
        return 0

    cdef int count_tile(self) except -1 nogil:
        # An odd number of cache lines, so that a vector's rows miss each other's sets.
        self.table_stride = (self.even_rows.count * self.own.width + 15) // 16 * 16 | 16
        cdef size_t size = self.cross.width * self.table_stride
        cdef int narrower = min(self.own.width, self.cross.width)
        cdef int batch = BATCH_VECTORS * self.join.kernel.lanes // narrower + 1
        batch = max(1, min(batch, <int>(TABLE_ENTRIES // size)))
        batch = even_share(self.odd_rows.count, batch)
        cdef size_t table_bytes = (batch * size + 2 * TABLE_MARGIN) * sizeof(uint32_t)
        self.table.reserve(table_bytes)

        self.odd_rows.first = 0
        while self.odd_rows.first < self.odd_rows.count:
            self.odd_rows.width = min(batch, self.odd_rows.count - self.odd_rows.first)
            memset(self.table.data, 0, table_bytes)
            self.join.spilled = False
            self.join_colour(
                self.minor_probes, self.cross, &self.minor, self.odd_rows.minor,
                self.own, self.own.minor, add_to_table,
            )
            self.table_is_small = not self.join.spilled
            self.join_colour(
                self.major_probes, self.own, &self.major, self.odd_rows.major,
                self.cross, self.cross.major, multiply_by_table,
            )
            self.odd_rows.first += batch
        return 0

    cdef int join_colour(
        self, Probes probes, LineSets probed, const Colour *colour,
        const uint32_t *row_sets, LineSets laned, const uint32_t *column_sets,
        Spill spill,
    ) except -1 nogil:
        """Join the probes with each group of the batch, and spill all the tallies."""
        cdef int lane, row, lanes = self.odd_rows.width * laned.width
        cdef int odd_row = self.odd_rows.first, column = 0
        cdef Group group
        self.join.spill, self.join.context = spill, <void *>self
        self.first_lane = 0
        while self.first_lane < lanes:
            self.lane_count = min(self.join.kernel.lanes, lanes - self.first_lane)
            self.join.depth = 0
            for lane in range(self.lane_count):
                self.flag.check()
                self.lister.find(
                    &colour.laned, row_sets[odd_row], column_sets[laned.first + column],
                    &group,
                )
                self.join.set_lane(lane, &group)
                column += 1
                if column == laned.width:
                    odd_row, column = odd_row + 1, 0
            self.join.run(probes, self.even_rows.count * probed.stride)
            for row in range(self.even_rows.count):
                spill(<void *>self, row * probed.stride, probed.width)
            self.first_lane += self.lane_count
        return 0

    cdef void add_to_table(self, uint32_t first_group, int groups) noexcept nogil:
        """Weigh the minor colour's tallies, for groups that share an even row set."""
        cdef int row = first_group // self.cross.stride
        cdef int cross = first_group % self.cross.stride
        cdef const nq_kernel *kernel = self.join.kernel
        cdef uint8_t weights[NQ_MAX_LANES]
        cdef int odd_row, own, run, lane = 0
        # The lanes of each odd row set go to their own part of the table. The
        # other lanes go along with them, at weight 0.
        while lane < self.lane_count:
            odd_row = (self.first_lane + lane) // self.own.width
            own = (self.first_lane + lane) % self.own.width
            run = min(self.own.width - own, self.lane_count - lane)
            memset(weights, 0, sizeof(weights))
            memcpy(weights + lane, self.own.weights_in_hand(row) + own, run)
            kernel.weigh(
                <uint8_t *>self.join.tallies.data + first_group * kernel.lanes,
                groups,
                self.odd_rows.weights_in_hand(row)[odd_row],
                self.cross.weights_in_hand(row) + cross,
                weights,
                self.entry(odd_row * self.cross.width + cross, row, own - lane),
                self.table_stride,
            )
            lane += run

    cdef void multiply_by_table(self, uint32_t first_group, int groups) noexcept nogil:
        """Add in the major colour's tallies, for groups that share an even row set."""
        cdef const nq_kernel *kernel = self.join.kernel
        cdef const uint8_t *tallies = <uint8_t *>self.join.tallies.data
        cdef const uint32_t *entries = self.entry(
            self.first_lane,
            first_group // self.own.stride,
            first_group % self.own.stride,
        )
        cdef uint64_t products = 0
        cdef int lane, group
        tallies += first_group * kernel.lanes
        if self.table_is_small and groups > 1:
            products = kernel.dot(
                tallies, groups, self.lane_count, entries, self.table_stride
            )
        else:
            for lane in range(self.lane_count):
                for group in range(groups):
                    products += (
                        <uint64_t>tallies[group * kernel.lanes + lane] * entries[group]
                    )
                entries += self.table_stride
        add_wide(&self.total, products)

    cdef inline uint32_t *entry(self, size_t lane, int row, int own) noexcept nogil:
        """Find the entry for one of the major colour's lanes and one of its groups."""
        cdef uint32_t *entries = <uint32_t *>self.table.data + TABLE_MARGIN
        return entries + lane * self.table_stride + row * self.own.width + own


cdef void add_to_table(void *split, uint32_t first_group, int groups) noexcept nogil:
    (<Split>split).add_to_table(first_group, groups)


cdef void multiply_by_table(
    void *split, uint32_t first_group, int groups
) noexcept nogil:
    (<Split>split).multiply_by_table(first_group, groups)
