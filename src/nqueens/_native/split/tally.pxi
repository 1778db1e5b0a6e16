# The tally join: for each held group and each passing one, how many pairs of their
# placements share no diagonal.
#
# The held placements are the probes, visited one at a time. Each passing group has a
# lane of a vector, eight placements to a layer. A probe adds the survivors in each
# lane to a vector of tallies, which belongs to the probe's group.
# Uses: kernel, support, memory, component, quarters, side, tree, dictionary, trim.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset


@cython.final
@cython.internal
cdef class Tallier(Component):
    """Joins a held side with a passing one, a vector of groups at a time.

    The result is in `tallies` and `spills` together. No byte can overflow: a vector
    is spilled within four steps of having a tally of 128, and each adds at most 32.
    """

    cdef Probes probes
    cdef Trimmer trimmer
    cdef bint trims  # whether a band may need only the first held column sets
    cdef size_t groups  # the held groups that are in use
    cdef uint8_t *tallies  # a vector for each of those
    cdef uint8_t *spills  # vectors taken out of `tallies`, to make room
    cdef uint16_t *spill_groups  # where each came from
    cdef size_t spill_count
    # The lanes' placements, with their lane's slot above the diagonals. The copies
    # filtered for each node on the way down follow the whole list.
    cdef uint64_t *lists
    cdef uint64_t *slots  # one list, dealt out lane by lane. All ones between uses.
    cdef uint8_t *dictionary  # for up to NQ_PASS_LAYERS layers

    def __init__(self, Component whole):
        Component.__init__(self, whole)
        self.probes, self.trimmer = Probes(whole), Trimmer(whole)

    cdef int hold(self, Tree tree, const Side *held, bint trims) except -1 nogil:
        """Get ready to join the side that `tree` has gathered."""
        cdef size_t lanes = self.kernel.lanes
        self.groups = group_count(held)
        reserve(self.memory, &self.tallies, self.groups * lanes)
        reserve(
            self.memory, &self.dictionary,
            NQ_PASS_LAYERS * NQ_DICTIONARY_ENTRIES * lanes,
        )
        self.probes.write(tree)
        self.trims = trims
        if trims:
            self.trimmer.sort(self.probes, held)
        return 0

    cdef void begin_band(self, const Side *needed) noexcept nogil:
        """Leave out of the next joins any held groups that their band has trimmed."""
        if self.trims:
            self.groups = group_count(needed)
            self.trimmer.trim(self.probes, needed)

    cdef int join(
        self, Lister lister, const Side *passing, size_t vector
    ) except -1 nogil:
        """Join one vector of the side's groups."""
        cdef size_t lanes = self.kernel.lanes, size = 0, longest = 0, i, lane
        cdef int width = row_lanes(passing)
        cdef int row = vector * lanes // width, column = vector * lanes % width
        cdef Group group
        cdef uint64_t slot
        cdef uint64_t *added
        for lane in range(lanes):
            if row < passing.row_count and column < passing.column_count:
                find_group(lister, passing, row, column, &group)
                reserve(self.memory, &self.lists, size + group.size)
                added, slot = self.lists + size, nq_slot(lane, lanes)
                for i in range(group.size):
                    added[i] = diagonals_in_place(group, i) | slot << DIAGONALS
                size, longest = size + group.size, max(longest, group.size)
            column += 1
            if column == width:
                row, column = row + 1, 0

        cdef size_t slots = ceiling(longest, NQ_LAYER_SLOTS) * NQ_LAYER_SLOTS * lanes
        reserve(self.memory, &self.slots, slots)
        memset(self.slots, 0xFF, slots * sizeof(uint64_t))
        memset(self.tallies, 0, self.groups * lanes)
        self.spill_count = 0
        return self.visit(0, 0, size) if size else 0

    cdef int visit(self, size_t index, size_t start, size_t size) except -1 nogil:
        """Join a node and its descendants with the list at `start`."""
        cdef const Node *nodes = self.probes.nodes
        cdef size_t last = nodes[index].next - 1, layers = self.deal(start, size)
        if layers == 1:  # no filter could make that cheaper
            return self.sweep(nodes[index].start, nodes[last].stop, 1)
        self.sweep(nodes[index].start, nodes[index].stop, layers)

        cdef size_t above = start + 8 * ceiling(size, 8), kept
        reserve(self.memory, &self.lists, above + size)
        index += 1
        while index <= last:
            kept = self.kernel.keep_avoiders(
                self.lists + start, size, nodes[index].pin, self.lists + above
            )
            if kept:
                self.visit(index, above, kept)
            index = nodes[index].next
        return 0

    cdef size_t deal(self, size_t start, size_t size) noexcept nogil:
        """Put a list's placements in their lanes. Return the layers that they fill."""
        cdef size_t lanes = self.kernel.lanes, slot, previous = lanes
        cdef size_t depth = 0, deepest = 0  # times the lanes
        cdef const uint64_t *placements = self.lists + start
        cdef uint64_t *slots = self.slots
        cdef uint64_t placement
        for placement in placements[:size]:
            slot = placement >> DIAGONALS
            depth = (depth + lanes) & (0 - <size_t>(slot == previous))  # not a branch
            slots[depth + slot] = placement & low_bits(DIAGONALS)
            previous, deepest = slot, max(deepest, depth)
        return deepest // (lanes * NQ_LAYER_SLOTS) + 1

    cdef int sweep(self, size_t first, size_t stop, size_t layers) except -1 nogil:
        """Run some pages of probes past the slots, a few layers at a time."""
        cdef size_t lanes = self.kernel.lanes, page, layer, some, entry_bytes
        cdef uint64_t *slots = self.slots
        while layers:
            some = min(layers, <size_t>NQ_PASS_LAYERS)
            entry_bytes = nq_entry_vectors(some) * lanes
            for layer in range(some):
                self.kernel.make_bitsets(
                    slots, self.dictionary + layer * lanes, entry_bytes
                )
                slots += NQ_LAYER_SLOTS * lanes
            for page in range(first, stop):
                self.sweep_page(self.probes.pages + page, some)
            layers -= some
        return 0

    cdef int sweep_page(self, const Page *page, int layers) except -1 nogil:
        cdef const uint16_t *probe = self.probes.words + page.start
        cdef const uint16_t *end = self.probes.words + page.stop
        cdef const uint16_t *first
        cdef uint8_t alarm = 256 - self.settings.spill_at
        cdef int i, lanes = self.kernel.lanes
        self.flag.check()
        self.kernel.compile(
            self.probes.recipes + page.recipe, page.entries, self.dictionary, layers
        )
        while probe != end:
            first, probe = probe, self.kernel.sweep(
                probe, end, page.spans, self.dictionary, layers, self.tallies, alarm
            )
            for i in range(min(<int>NQ_STRIDE, (probe - first) // (page.spans + 1))):
                self.spill(probe[-1 - i * (page.spans + 1)] * 8 // lanes, alarm)
        return 0

    cdef int spill(self, size_t group, uint8_t alarm) except -1 nogil:
        """Empty a group's tallies, if any is full."""
        cdef size_t lanes = self.kernel.lanes, count = self.spill_count, lane
        cdef uint8_t *tallies = self.tallies + group * lanes
        cdef uint8_t seen = 0
        for lane in range(lanes):
            seen |= tallies[lane]
        if not seen & alarm:
            return 0
        reserve(self.memory, &self.spills, (count + 1) * lanes)
        reserve(self.memory, &self.spill_groups, count + 1)
        memcpy(self.spills + count * lanes, tallies, lanes)
        memset(tallies, 0, lanes)
        self.spill_groups[count] = group
        self.spill_count += 1
        self.events.spills += 1
        return 0
