# The tally join. For each held group and each passing group (see side.pxi), it counts
# the pairs of placements, one from each group, that share no diagonal.
#
# Testing the pairs one at a time would take a step for each. Instead, each passing
# group gets one byte of a vector, called its lane, and each of its placements gets one
# bit of that lane. A group of more than eight placements continues in further vectors,
# called layers. kernels/kernel.h draws all this.
#
# The held placements, called probes, are then taken one at a time. A few ANDs leave the
# bits of the passing placements that share no diagonal with the probe. Counting the
# bits in each byte gives a count for every passing group at once. Those are added to a
# vector of one-byte counters, the tallies, which belongs to the probe's own group.
#
# Two things make that faster. The probes are sorted into a tree, in which all those of
# a node use one diagonal, its pin. So a node can ignore the passing placements that use
# the pin too (tree.pxi). And the ANDs that many probes share are done just once, and
# kept in a dictionary. A page is the probes that share one (dictionary.pxi).

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from nqueens._native.kernel cimport (
    NQ_DICTIONARY_ENTRIES, NQ_GROUP_STEP, NQ_LAYER_SLOTS, NQ_PASS_LAYERS, NQ_STRIDE,
    nq_entry_vectors, nq_slot,
)
from nqueens._native.bits cimport ceiling, low_bits
from nqueens._native.support cimport reserve


@cython.final
@cython.internal
cdef class Tallier(Component):
    """Joins a held side with a passing one, for one vector of passing groups at a time.

    The tallies are checked after every four probes, each of which adds at most 32. If
    one has reached 128, its vector is copied to a list and cleared, which is called a
    spill. So no tally passes 127 + 128. A join's result is `tallies` plus `spills`.
    """

    cdef Probes probes  # the held side
    cdef Trimmer trimmer
    cdef bint trims  # whether a band may need only the first held column sets
    cdef size_t groups  # how many held groups are in use
    cdef uint8_t *tallies  # a vector for each held group
    cdef uint8_t *spills  # the vectors that have been spilled
    cdef uint16_t *spill_groups  # the held group of each of those
    cdef size_t spill_count
    # A stack of lists of the passing placements. The first list has all of them. Each
    # node on the way down the tree adds a list of those that also avoid its pin. The
    # placements of one lane are always together, and each is one word:
    #
    #     bits   63-58                   57-0
    #            nq_slot() of its lane   its diagonals
    cdef uint64_t *lists
    # One list, laid out in lanes and layers for the kernel's `make_bitsets`. An empty
    # slot is all ones, and `make_bitsets` empties the slots again as it reads them.
    cdef uint64_t *slots
    cdef uint8_t *dictionary  # the entries of one page, for up to NQ_PASS_LAYERS layers

    def __init__(self, Component owner):
        Component.__init__(self, owner)
        self.probes, self.trimmer = Probes(owner), Trimmer(owner)

    cdef int hold(self, Tree tree, const Side *held, bint trims) except -1 nogil:
        """Get ready to join the held side, whose placements `tree` has gathered."""
        cdef size_t lanes = self.kernel.lanes
        self.groups = group_count(held)
        reserve(
            self.memory, &self.tallies, self.groups * lanes, sizeof(self.tallies[0])
        )
        reserve(
            self.memory, &self.dictionary,
            NQ_PASS_LAYERS * NQ_DICTIONARY_ENTRIES * lanes, sizeof(self.dictionary[0]),
        )
        self.probes.write(tree)
        self.trims = trims
        if trims:
            self.trimmer.sort(self.probes, held)
        return 0

    cdef void begin_band(self, const Side *needed) noexcept nogil:
        """Leave out of the next joins any held groups that their band does not need."""
        if self.trims:
            self.groups = group_count(needed)
            self.trimmer.trim(self.probes, needed)

    cdef int join(
        self, Lister lister, const Side *passing, size_t vector
    ) except -1 nogil:
        """Count for the passing groups that fall in vector number `vector`.

        The groups fill the vectors' lanes in order, one row set after another.
        """
        cdef size_t lanes = self.kernel.lanes, size = 0, longest = 0, i, lane
        cdef int width = row_lanes(passing)
        cdef int row = vector * lanes // width, column = vector * lanes % width
        cdef Group group
        cdef uint64_t slot
        cdef uint64_t *added
        for lane in range(lanes):
            if row < passing.row_count and column < passing.column_count:
                find_group(lister, passing, row, column, &group)
                reserve(
                    self.memory, &self.lists, size + group.size, sizeof(self.lists[0])
                )
                added, slot = self.lists + size, nq_slot(lane, lanes)
                for i in range(group.size):
                    added[i] = diagonals_in_place(group, i) | (slot << DIAGONALS)
                size, longest = size + group.size, max(longest, group.size)
            column += 1
            if column == width:
                row, column = row + 1, 0

        cdef size_t layers = ceiling(longest, NQ_LAYER_SLOTS)
        cdef size_t slot_count = layers * NQ_LAYER_SLOTS * lanes
        reserve(self.memory, &self.slots, slot_count, sizeof(self.slots[0]))
        memset(self.slots, 0xFF, slot_count * sizeof(uint64_t))
        memset(self.tallies, 0, self.groups * lanes)
        self.spill_count = 0
        if size:
            self.visit(0, 0, size)
        return 0

    cdef int visit(self, size_t index, size_t start, size_t size) except -1 nogil:
        """Join node `index` and its descendants with the list at `lists[start]`."""
        cdef const Node *nodes = self.probes.nodes
        cdef size_t last = nodes[index].next - 1  # its last descendant
        cdef size_t layers = self.deal(start, size)
        if layers == 1:
            # A shorter list would still need one layer, so filtering could not help.
            return self.sweep(nodes[index].start, nodes[last].stop, 1)
        self.sweep(nodes[index].start, nodes[index].stop, layers)

        cdef size_t above = start + aligned_words(size), kept
        reserve(self.memory, &self.lists, above + size, sizeof(self.lists[0]))
        cdef size_t child = index + 1
        while child <= last:
            kept = self.kernel.keep_avoiders(
                self.lists + start, size, nodes[child].pin, self.lists + above
            )
            if kept:
                self.visit(child, above, kept)
            child = nodes[child].next
        return 0

    cdef size_t deal(self, size_t start, size_t size) noexcept nogil:
        """Copy a list's placements into `slots`. Return how many layers they fill."""
        cdef size_t lanes = self.kernel.lanes, slot, previous = lanes
        # A lane's placement i goes to slots[i * lanes + slot]. `depth` is i * lanes.
        cdef size_t depth = 0, deepest = 0
        cdef const uint64_t *placements = self.lists + start
        cdef uint64_t *slots = self.slots
        cdef uint64_t placement
        for placement in placements[:size]:
            slot = placement >> DIAGONALS
            # Go one deeper in the same lane, or back to 0 in a new one. The mask avoids
            # a branch that the CPU could not predict.
            depth = (depth + lanes) & (0 - <size_t>(slot == previous))
            slots[depth + slot] = placement & low_bits(DIAGONALS)
            previous, deepest = slot, max(deepest, depth)
        return deepest // (lanes * NQ_LAYER_SLOTS) + 1

    cdef int sweep(self, size_t first, size_t stop, size_t layers) except -1 nogil:
        """Test the probes of a range of pages against the placements in `slots`."""
        cdef size_t lanes = self.kernel.lanes, page, layer, at_once, entry_bytes
        cdef uint64_t *slots = self.slots
        while layers:
            at_once = min(layers, <size_t>NQ_PASS_LAYERS)
            entry_bytes = nq_entry_vectors(at_once) * lanes
            for layer in range(at_once):
                self.kernel.make_bitsets(
                    slots, self.dictionary + layer * lanes, entry_bytes
                )
                slots += NQ_LAYER_SLOTS * lanes
            for page in range(first, stop):
                self.sweep_page(self.probes.pages + page, at_once)
            layers -= at_once
        return 0

    cdef int sweep_page(self, const Page *page, int layers) except -1 nogil:
        """Make one page's dictionary from the bitsets, and run its probes."""
        cdef const uint16_t *probe = self.probes.words + page.start
        cdef const uint16_t *end = self.probes.words + page.stop
        cdef const uint16_t *first
        # These are the bits of a byte that are worth `spill_at` or more.
        cdef uint8_t alarm = 256 - self.settings.spill_at
        cdef int i, done, probe_words = page.spans + 1
        self.flag.check()
        self.kernel.compile(
            self.probes.recipes + page.recipe, page.entries, self.dictionary, layers
        )
        while probe != end:
            first, probe = probe, self.kernel.sweep(
                probe, end, page.spans, self.dictionary, layers, self.tallies, alarm
            )
            # Any of the last few probes may have filled a tally. Each one's last word
            # tells its group.
            done = (probe - first) // probe_words
            for i in range(min(<int>NQ_STRIDE, done)):
                self.spill(probe[-1 - i * probe_words] // NQ_GROUP_STEP, alarm)
        return 0

    cdef int spill(self, size_t group, uint8_t alarm) except -1 nogil:
        """Move a held group's tallies to `spills`, if any has a bit of `alarm`."""
        cdef size_t lanes = self.kernel.lanes, count = self.spill_count, lane
        cdef uint8_t *tallies = self.tallies + group * lanes
        cdef uint8_t seen = 0
        for lane in range(lanes):
            seen |= tallies[lane]
        if not seen & alarm:
            return 0
        reserve(self.memory, &self.spills, (count + 1) * lanes, sizeof(self.spills[0]))
        reserve(
            self.memory, &self.spill_groups, count + 1, sizeof(self.spill_groups[0])
        )
        memcpy(self.spills + count * lanes, tallies, lanes)
        memset(tallies, 0, lanes)
        self.spill_groups[count] = group
        self.spill_count += 1
        self.events.spills += 1
        return 0
