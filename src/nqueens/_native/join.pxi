# The join of a colour's two quarters: for every group of one and every group of
# the other, how many pairs of their placements share no diagonal.
#
# One quarter's placements are the probes, visited one at a time. The other's
# groups are the lanes of a vector, eight placements to a layer.
#
# Pinning saves most of the work. The probes are sorted into a tree by the central
# diagonals they use, and each branch meets only the placements that avoid them.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

cdef enum:
    # A branch pays for filtering and tabulating its lanes once it has this many.
    MIN_BRANCH = 1000
    MAX_PINS = 12
    DEAD_BIT = 63  # no diagonal: only an empty slot, which is all ones, has it
    STREAMS = 4


cdef struct Branch:
    uint64_t pin  # the diagonal that its probes add to those of its parent
    size_t start  # its probes, with those of its own branches first
    size_t leftover
    size_t end
    size_t next  # the branch after all of its own


@cython.final
@cython.internal
cdef class Probes:
    """The placements of many groups on one quarter, sorted and encoded for sweeps."""

    cdef Flag flag
    cdef Buffer placements, branches, encoded
    cdef size_t size, branch_count
    cdef int queens  # table offsets in an encoded placement
    cdef int squares
    cdef uint8_t square_diagonals[2 * NQ_SQUARES]
    cdef uint64_t pins[64]  # most central first; 0 ends them

    def __init__(self, Flag flag):
        self.flag = flag
        self.placements, self.branches, self.encoded = Buffer(), Buffer(), Buffer()

    cdef int add(self, const Group *group, uint64_t index) except -1 nogil:
        self.placements.reserve((self.size + group.size) * sizeof(Placement))
        cdef Placement *added = <Placement *>self.placements.data + self.size
        cdef uint64_t columns = group.column_shift + (index << GROUP_SHIFT)
        cdef size_t i
        for i in range(group.size):
            added[i].diagonals = diagonals_in_place(group, i)
            added[i].columns = group.placements[i].columns + columns
        self.size += group.size
        return 0

    cdef int sort(self, const Quarter *other) except -1 nogil:
        """Build the tree, to face placements on the `other` quarter."""
        cdef int length[64]
        cdef int i, j, longest
        memset(length, 0, sizeof(length))
        for i in range(other.height):
            for j in range(other.width):
                length[other.rising + i + j] += 1
                length[other.falling - i + j] += 1
        for i in range(64):
            longest = 0
            for j in range(64):
                if length[j] > length[longest]:
                    longest = j
            self.pins[i] = bit_at(longest) if length[longest] else 0
            length[longest] = 0
            if not self.pins[i]:
                break
        self.branch_count = 0
        return self.branch(0, 0, self.size, self.pins, 0)

    cdef int branch(
        self, uint64_t pin, size_t start, size_t end, const uint64_t *pins, int depth
    ) except -1 nogil:
        cdef size_t index = self.branch_count, leftover = start, users
        self.branch_count += 1
        self.branches.reserve(self.branch_count * sizeof(Branch))
        while pins[0] and depth < MAX_PINS and end - leftover >= 2 * MIN_BRANCH:
            self.flag.check()
            users = move_users_first(
                <Placement *>self.placements.data + leftover, end - leftover, pins[0]
            )
            if users < MIN_BRANCH:
                break
            self.branch(pins[0], leftover, leftover + users, pins + 1, depth + 1)
            leftover += users
            pins += 1
        (<Branch *>self.branches.data)[index] = Branch(
            pin, start, leftover, end, self.branch_count
        )
        return 0

    cdef int encode(
        self, const Quarter *quarter, const uint32_t *row_sets, uint32_t per_row_set,
        int lanes,
    ) except -1 nogil:
        """Write the probes. Group g is on the rows row_sets[g // per_row_set]."""
        cdef int i, j, square = 0
        for i in range(quarter.height):
            for j in range(quarter.width):
                self.square_diagonals[2 * square] = quarter.rising + i + j
                self.square_diagonals[2 * square + 1] = quarter.falling - i + j
                square += 1
        # The empty placement probes a spare square, which every live slot survives.
        self.square_diagonals[2 * square] = DEAD_BIT
        self.square_diagonals[2 * square + 1] = DEAD_BIT
        self.squares = square + 1
        self.queens = max(1, nq_count_bits(row_sets[0]))
        self.encoded.reserve(self.size * (self.queens + 1) * sizeof(uint16_t))

        cdef const Placement *placements = <Placement *>self.placements.data
        cdef const Branch *branch
        cdef uint16_t *probe
        cdef uint64_t columns
        cdef uint32_t rows, group
        cdef size_t index, first, stride, source
        cdef int queen, queens = self.queens, width = quarter.width
        for index in range(self.branch_count):
            self.flag.check()
            branch = <Branch *>self.branches.data + index
            probe = <uint16_t *>self.encoded.data + branch.leftover * (queens + 1)
            # Neighbours mostly share a tally, and each would wait for the store
            # of the one before. So deal them out from several places in turn.
            stride = (branch.end - branch.leftover + STREAMS - 1) // STREAMS
            for first in range(branch.leftover, branch.leftover + stride):
                source = first
                while source < branch.end:
                    columns = placements[source].columns
                    group = columns >> GROUP_SHIFT
                    rows = row_sets[group // per_row_set]
                    probe[0] = square * (lanes // 8)
                    for queen in range(queens if rows else 0):
                        probe[queen] = (
                            nq_lowest_bit(rows) * width + (columns & 15)
                        ) * (lanes // 8)
                        rows &= rows - 1
                        columns >>= 4
                    probe[queens] = group
                    probe += queens + 1
                    source += stride
        return 0


cdef size_t move_users_first(
    Placement *placements, size_t size, uint64_t pin
) noexcept nogil:
    """Partition by a diagonal. The test is a coin toss, so it must not branch."""
    cdef Placement moved
    cdef size_t i, users = 0
    for i in range(size):
        moved = placements[i]
        placements[i] = placements[users]
        placements[users] = moved
        users += (moved.diagonals & pin) != 0
    return users


cdef size_t keep_avoiders(
    const uint64_t *slots, size_t depth, size_t lanes, uint64_t pin, uint64_t *kept
) noexcept nogil:
    """Copy each lane's placements that avoid `pin`. Return the longest lane's length.

    `kept` needs depth + 1 rows: every placement is stored, and then overwritten
    if it fails, which costs less than a mispredicted branch.
    """
    cdef size_t ends[4]
    cdef size_t first, lane, row, longest = 0
    cdef uint64_t diagonals
    memset(kept, 0xFF, depth * lanes * sizeof(uint64_t))
    for first in range(lanes // 4):
        for lane in range(4):
            ends[lane] = 4 * first + lane
        for row in range(depth):
            for lane in range(4):
                diagonals = slots[row * lanes + 4 * first + lane]
                kept[ends[lane]] = diagonals
                ends[lane] += lanes & (<size_t>((diagonals & pin) != 0) - 1)
        for lane in range(4):
            kept[ends[lane]] = ~<uint64_t>0
            longest = max(longest, ends[lane])
    return longest // lanes


# Takes the tallies of some consecutive groups into wider sums.
ctypedef void (*Spill)(void *context, uint32_t first_group, int groups) noexcept nogil


@cython.final
@cython.internal
cdef class Join:
    """Joins probes with one vector of groups, into a byte for each pair of groups.

    No byte can overflow. A sweep stops as soon as a tally reaches 128, for
    `spill` to take it, and one step adds at most 8 * NQ_PASS_LAYERS = 32.
    """

    cdef const nq_kernel *kernel
    cdef uint8_t alarm
    cdef Flag flag
    cdef Buffer slots, table, tallies
    cdef size_t depth  # rows of slots in use: whole layers
    cdef Spill spill
    cdef void *context
    cdef bint spilled  # whether a sweep has had to stop

    def __init__(self, Flag flag):
        self.flag = flag
        self.slots, self.table, self.tallies = Buffer(), Buffer(), Buffer()

    cdef int set_lane(self, int lane, const Group *group) except -1 nogil:
        cdef size_t i, lanes = self.kernel.lanes, depth = whole_layers(group.size)
        if depth > self.depth:
            self.slots.reserve(depth * lanes * sizeof(uint64_t))
            memset(
                <uint64_t *>self.slots.data + self.depth * lanes,
                0xFF,
                (depth - self.depth) * lanes * sizeof(uint64_t),
            )
            self.depth = depth
        cdef size_t slot = nq_slot(lane, self.kernel.lanes)
        cdef uint64_t *slots = <uint64_t *>self.slots.data
        for i in range(group.size):
            slots[i * lanes + slot] = diagonals_in_place(group, i)
        return 0

    cdef int run(self, Probes probes, size_t groups) except -1 nogil:
        """Fill `tallies`, a vector for each of the probes' groups."""
        self.table.reserve(NQ_PASS_LAYERS * NQ_SQUARES * self.kernel.lanes)
        self.tallies.reserve(groups * self.kernel.lanes)
        memset(self.tallies.data, 0, groups * self.kernel.lanes)
        return self.visit(probes, 0, 0, self.depth)

    cdef int visit(
        self, Probes probes, size_t index, size_t offset, size_t depth
    ) except -1 nogil:
        """Join a branch with the slots at `offset`. Filtered copies stack above."""
        cdef const Branch *branches = <Branch *>probes.branches.data
        cdef Branch branch = branches[index]
        if depth <= NQ_LAYER_SLOTS:  # no filter can make one layer cheaper
            return self.sweep(probes, branch.start, branch.end, offset, depth)
        self.sweep(probes, branch.leftover, branch.end, offset, depth)

        cdef size_t lanes = self.kernel.lanes, above = offset + depth * lanes, kept
        cdef uint64_t *slots
        index += 1
        while index < branch.next:
            self.flag.check()
            self.slots.reserve((above + (depth + 1) * lanes) * sizeof(uint64_t))
            slots = <uint64_t *>self.slots.data
            kept = keep_avoiders(
                slots + offset, depth, lanes, branches[index].pin, slots + above
            )
            self.visit(probes, index, above, whole_layers(kept))
            index = branches[index].next
        return 0

    cdef int sweep(
        self, Probes probes, size_t start, size_t end, size_t offset, size_t depth
    ) except -1 nogil:
        cdef const uint16_t *encoded = <uint16_t *>probes.encoded.data
        cdef uint8_t *table = <uint8_t *>self.table.data
        cdef uint8_t *tallies = <uint8_t *>self.tallies.data
        cdef uint32_t group
        cdef size_t at, lanes = self.kernel.lanes, length = probes.queens + 1
        cdef int layer, layers
        while depth and start < end:
            self.flag.check()
            layers = <int>min(depth // NQ_LAYER_SLOTS, <size_t>NQ_PASS_LAYERS)
            for layer in range(layers):
                self.kernel.tabulate(
                    <uint64_t *>self.slots.data + offset,
                    probes.square_diagonals,
                    probes.squares,
                    table + layer * NQ_SQUARES * lanes,
                )
                offset += NQ_LAYER_SLOTS * lanes
                depth -= NQ_LAYER_SLOTS
            at = start
            while at < end:
                at += self.kernel.sweep(
                    encoded + at * length, end - at, probes.queens, table, layers,
                    tallies, self.alarm,
                )
                if at < end:
                    at += 1
                    group = encoded[at * length - 1]
                    self.spill(self.context, group, 1)
                    self.spilled = True
                    memset(tallies + group * lanes, 0, lanes)
        return 0


cdef inline size_t whole_layers(size_t slots) noexcept nogil:
    return (slots + NQ_LAYER_SLOTS - 1) // NQ_LAYER_SLOTS * NQ_LAYER_SLOTS
