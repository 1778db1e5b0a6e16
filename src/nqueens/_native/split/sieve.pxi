# The sieve: the join for a major colour in which few pairs survive.
#
# The tally join pays for every pair of groups, and pads each lane to the longest. The
# sieve packs the held placements into full leaves, whatever their group, and probes
# them with the passing ones. It counts no bits: each pair that survives is a hit, and
# adds its term's entry in the table to the total.
# Uses: kernel, support, memory, component, quarters, side, tree, table.

cimport cython
from libc.stdint cimport uint32_t, uint64_t


@cython.final
@cython.internal
cdef class Sieve(Component):
    """Multiplies the major colour's join with the table, a row set at a time."""

    cdef Node *nodes  # the tree's
    cdef nq_leaf *leaves  # leaf i has the tree's placements from i * NQ_LEAF_SLOTS
    cdef uint64_t *slots  # a layer, on its way into a leaf
    # The probes, and after them the copies filtered for each node on the way down.
    # Above what kernel.h describes, each keeps the diagonals that can be pins.
    cdef uint64_t *lists
    cdef int window  # so many central diagonals in each direction can be pins
    cdef int first_pin  # the first of those, counting in either direction
    cdef nq_sieve setup

    cdef int hold(self, Tree tree, int queens, int n) except -1 nogil:
        """Get ready to join the gathered side with probes of so many queens."""
        cdef size_t i
        self.setup.queens, self.setup.hits_seen = queens, &self.events.sieve_hits
        self.setup.entry_bits = self.settings.entry_bits
        self.window = min(28 - 4 * ceiling(max(queens, 1), 2), <size_t>n - 1)
        self.first_pin = (n - self.window) // 2
        tree.sort(
            low_bits(self.window) * (bit_at(0) | bit_at(NQ_FALLING)) << self.first_pin,
            NQ_LEAF_SLOTS, NQ_LEAF_SLOTS,
        )
        reserve(self.memory, &self.nodes, tree.node_count)
        for i in range(tree.node_count):
            self.nodes[i] = tree.nodes[i]
        reserve(self.memory, &self.setup.scratch, 1)
        reserve(self.memory, &self.slots, NQ_LAYER_SLOTS * self.kernel.lanes)
        reserve(self.memory, &self.leaves, tree.size // NQ_LEAF_SLOTS + 2)
        for i in range(ceiling(tree.size, NQ_LEAF_SLOTS)):
            self.flag.check()
            self.pack(
                tree.placements + i * NQ_LEAF_SLOTS, tree.size - i * NQ_LEAF_SLOTS,
                self.leaves + i,
            )
        return 0

    cdef void pack(self, const Held *held, size_t size, nq_leaf *leaf) noexcept nogil:
        """Make a leaf of the first placements, in the order of its bits."""
        cdef size_t lanes = self.kernel.lanes, words = lanes // 8, vector, word, bit
        cdef size_t taken = 0
        cdef Held placement
        for vector in range(NQ_LEAF_BYTES // lanes):
            for word in range(words):
                for bit in range(64):
                    placement = held[taken] if taken < size else Held(~<uint64_t>0, 0)
                    self.slots[bit % 8 * lanes + bit // 8 * words + word] = (
                        placement.diagonals
                    )
                    leaf.groups[taken] = placement.group
                    taken += 1
            self.kernel.make_bitsets(
                self.slots, &leaf.bitsets[0][vector * lanes], NQ_LEAF_BYTES
            )

    cdef int join(
        self, Lister lister, const Side *passing, int row, Table table, WideSum *total
    ) except -1 nogil:
        """Add the terms of one passing row set to the total."""
        cdef const Quarter *quarter = passing.quarter
        cdef int queen, line, column, queens = self.setup.queens
        cdef uint64_t rows = passing.rows[row], nibbles = low_bits(4 * queens)
        for queen in range(queens):
            line = nq_lowest_bit(take_lowest(&rows))
            self.setup.rising[queen] = quarter.rising + line
            self.setup.falling[queen] = quarter.falling - line
            self.setup.open[queen] = quarter.open[line]
        self.setup.entries = table.entries
        self.setup.carries = table.carries if table.carried else NULL
        self.setup.offsets = table.offsets + row * row_lanes(passing)

        cdef size_t i, size = 0
        cdef int window = self.window, first_pin = self.first_pin
        cdef bint last
        cdef Group group
        cdef uint64_t *added
        for column in range(passing.column_count):
            find_group(lister, passing, row, column, &group)
            reserve(self.memory, &self.lists, size + group.size)
            added = self.lists + size
            for i in range(group.size):
                added[i] = (
                    column
                    | (group.placements[i].columns + group.column_shift & nibbles) << 8
                    | pinnable(diagonals_in_place(group, i), window, first_pin)
                )
            size += group.size
            last = column + 1 == passing.column_count
            if size and (last or size >= self.settings.sieve_probes):
                self.events.extra_sievings += not last
                self.visit(0, 0, size, total)
                size = 0
        return 0

    cdef int visit(
        self, size_t index, size_t start, size_t size, WideSum *total
    ) except -1 nogil:
        """Sieve a node and its descendants with the list at `start`."""
        cdef Node node = self.nodes[index]
        cdef size_t above = start + 8 * ceiling(size, 8), kept, leaf
        reserve(self.memory, &self.lists, above + size)
        index += 1
        while index < node.next:
            kept = self.kernel.keep_avoiders(
                self.lists + start, size,
                pinnable(self.nodes[index].pin, self.window, self.first_pin),
                self.lists + above,
            )
            if kept:
                self.visit(index, above, kept, total)
            index = self.nodes[index].next
        # Its own leaves come last, as they do in memory: the kernel fetches ahead.
        for leaf in range(
            node.start // NQ_LEAF_SLOTS, ceiling(node.stop, NQ_LEAF_SLOTS)
        ):
            self.flag.check()
            add_wide(
                total,
                self.kernel.sieve(
                    self.leaves + leaf, &self.setup, node.pins, self.lists + start, size
                ),
            )
        return 0


cdef inline uint64_t pinnable(uint64_t diagonals, int window, int first) noexcept nogil:
    """Move the diagonals that can be pins to the top of a word, and drop the rest."""
    cdef uint64_t rising = diagonals >> first & (bit_at(window) - 1)
    cdef uint64_t falling = diagonals >> NQ_FALLING + first & (bit_at(window) - 1)
    return (rising << window | falling) << 1 << 63 - 2 * window
