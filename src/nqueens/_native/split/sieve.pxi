# The sieve: a join for the major colour, when hardly any of its pairs survive.
#
# A pair of a held placement and a passing one (see side.pxi) survives if the two share
# no diagonal. When one colour has most of the queens, its groups are long, and most of
# its terms have no surviving pair at all. The tally join would then spend its time on
# counting zeros, in lanes that are padded to the length of the longest group.
#
# The sieve counts nothing. It packs the held placements 512 at a time into "leaves",
# whatever their groups, so that no bit is padding. Every node of the tree
# (tree.pxi) has leaves of its own. A "probe" is one placement that is tested against
# many at once. In the tally join the held placements are the probes, but here it is the
# passing ones, and each is tested against a whole leaf.
#
# Each pair that survives is a "hit". For each hit, the sieve adds the minor colour's
# count for that term (table.pxi) to the total. Adding that count once for each of the
# major colour's pairs multiplies the two.

cimport cython
from libc.stdint cimport uint64_t

from nqueens._native.kernel cimport (
    NQ_FALLING, NQ_LAYER_SLOTS, NQ_LEAF_BYTES, NQ_LEAF_SLOTS, nq_leaf, nq_lowest_bit,
    nq_sieve,
)
from nqueens._native.bits cimport (
    WideSum, add_wide, bit_at, ceiling, low_bits, take_lowest,
)
from nqueens._native.support cimport reserve

cdef enum:
    GROUP_BITS = 8  # at the low end of a probe, which kernels/kernel.h draws


@cython.final
@cython.internal
cdef class Sieve(Component):
    """Multiplies the major colour's counts by the table, a row set at a time."""

    cdef Node *nodes  # a copy of the tree's, since the minor colour reuses the tree
    cdef nq_leaf *leaves  # Leaf i has the tree's placements from i * NQ_LEAF_SLOTS on.
    cdef uint64_t *slots  # scratch space, for transposing placements into a leaf
    # A stack of lists of probes. The first list has all of them. Each node on the way
    # down the tree adds a list of those that also avoid its pin.
    cdef uint64_t *lists
    # A probe has room to record only some central diagonals, so only those can be pins.
    # In each direction, they are the `window` diagonals from number `first_pin` on.
    cdef int window
    cdef int first_pin
    cdef nq_sieve setup  # the arguments for the kernel's `sieve`

    cdef int hold(self, Tree tree, int queens, int n) except -1 nogil:
        """Sort the placements that `tree` has gathered, and pack them into leaves.

        `queens` is the number of queens in each probe.
        """
        cdef size_t i
        self.setup.queens, self.setup.hits_seen = queens, &self.events.sieve_hits
        self.setup.entry_bits = self.settings.entry_bits
        # A probe's columns take a byte for each two queens. The two directions of
        # diagonal share the bits that are left.
        cdef int spare_bits = 64 - GROUP_BITS - 8 * ceiling(max(queens, 1), 2)
        self.window = min(spare_bits // 2, n - 1)
        self.first_pin = (n - self.window) // 2
        cdef uint64_t central = low_bits(self.window) << self.first_pin
        tree.sort(central | (central << NQ_FALLING), NQ_LEAF_SLOTS, NQ_LEAF_SLOTS)

        reserve(self.memory, &self.nodes, tree.node_count, sizeof(self.nodes[0]))
        for i in range(tree.node_count):
            self.nodes[i] = tree.nodes[i]
        reserve(self.memory, &self.setup.scratch, 1, sizeof(self.setup.scratch[0]))
        reserve(
            self.memory, &self.slots, NQ_LAYER_SLOTS * self.kernel.lanes,
            sizeof(self.slots[0]),
        )
        # Allow for a partly filled last leaf, and one more for the kernel to prefetch.
        reserve(
            self.memory, &self.leaves, tree.size // NQ_LEAF_SLOTS + 2,
            sizeof(self.leaves[0]),
        )
        for i in range(ceiling(tree.size, NQ_LEAF_SLOTS)):
            self.flag.check()
            self.pack(
                tree.placements + i * NQ_LEAF_SLOTS, tree.size - i * NQ_LEAF_SLOTS,
                self.leaves + i,
            )
        return 0

    cdef void pack(self, const Held *held, size_t size, nq_leaf *leaf) noexcept nogil:
        """Make a leaf of the first 512 of `size` placements, or of all if fewer."""
        cdef size_t lanes = self.kernel.lanes, words = lanes // 8, vector, word, bit
        cdef size_t taken = 0, slot, byte_in_word, bit_in_byte
        cdef Held placement
        cdef Held empty = Held(diagonals=~<uint64_t>0, group=0)
        for vector in range(NQ_LEAF_BYTES // lanes):
            for word in range(words):
                for bit in range(64):
                    placement = held[taken] if taken < size else empty
                    # A byte is a lane. This is the slot for one bit of one lane, as
                    # kernel.h defines it for `make_bitsets`.
                    byte_in_word, bit_in_byte = bit // 8, bit % 8
                    slot = bit_in_byte * lanes + byte_in_word * words + word
                    self.slots[slot] = placement.diagonals
                    leaf.groups[taken] = placement.group
                    taken += 1
            self.kernel.make_bitsets(
                self.slots, &leaf.bitsets[0][vector * lanes], NQ_LEAF_BYTES
            )

    cdef int join(
        self, Lister lister, const Side *passing, int row, Table table, WideSum *total
    ) except -1 nogil:
        """Add to `total` all the terms that have the passing side's row set `row`."""
        cdef const Quarter *quarter = passing.quarter
        cdef int queen, line, column, queens = self.setup.queens
        cdef uint64_t rows = passing.rows[row]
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
        cdef uint64_t columns, column_mask = low_bits(COLUMN_BITS * queens)
        cdef bint is_last
        cdef Group group
        cdef uint64_t *added
        for column in range(passing.column_count):
            find_group(lister, passing, row, column, &group)
            reserve(self.memory, &self.lists, size + group.size, sizeof(self.lists[0]))
            added = self.lists + size
            for i in range(group.size):
                columns = group.placements[i].columns + group.column_shift
                columns &= column_mask
                added[i] = (
                    column
                    | (columns << GROUP_BITS)
                    | pinnable(diagonals_in_place(group, i), window, first_pin)
                )
            size += group.size
            is_last = column + 1 == passing.column_count
            if size and (is_last or size >= self.settings.sieve_probes):
                if not is_last:
                    self.events.extra_sievings += 1
                self.visit(0, 0, size, total)
                size = 0
        return 0

    cdef int visit(
        self, size_t index, size_t start, size_t size, WideSum *total
    ) except -1 nogil:
        """Sieve node `index` and its descendants with the list at `lists[start]`."""
        cdef Node node = self.nodes[index]
        cdef size_t above = start + aligned_words(size), kept, leaf, child = index + 1
        reserve(self.memory, &self.lists, above + size, sizeof(self.lists[0]))
        while child < node.next:
            kept = self.kernel.keep_avoiders(
                self.lists + start, size,
                pinnable(self.nodes[child].pin, self.window, self.first_pin),
                self.lists + above,
            )
            if kept:
                self.visit(child, above, kept, total)
            child = self.nodes[child].next
        # A node's own leaves lie after its children's. Taking them in that order helps,
        # because the kernel always prefetches the next leaf in memory.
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
    """Keep only the diagonals that can be pins, and move them to the top of a probe.

        bits   the top `window`   the next `window`   the rest
               rising             falling             0
    """
    cdef uint64_t in_window = bit_at(window) - 1
    cdef uint64_t rising = (diagonals >> first) & in_window
    cdef uint64_t falling = (diagonals >> (NQ_FALLING + first)) & in_window
    # The window can be 0, and C does not allow a shift by 64. So shift in two steps.
    return (((rising << window) | falling) << 1) << (63 - 2 * window)
