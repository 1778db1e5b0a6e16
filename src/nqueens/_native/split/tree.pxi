# Pinning: sorting the held placements into a tree by the diagonals that they use.
#
# All the placements in a node use its pins, so it need meet only those passing
# placements that avoid them. Each pin rules out about half.
# Uses: kernel, support, memory, component, quarters, side.

cimport cython
from libc.stdint cimport uint8_t, uint64_t

cdef enum:
    VOTERS = 64  # placements polled, to learn which diagonals many use


cdef struct Held:
    uint64_t diagonals
    size_t group  # see group_number


cdef struct Node:
    # Nodes are stored depth first, so its children follow it.
    uint64_t pin  # the diagonal that it adds to those of its parent
    uint64_t pins  # all of them
    size_t start  # the placements that are in none of its children
    size_t stop
    size_t next  # the first node that does not descend from it


@cython.final
@cython.internal
cdef class Tree(Component):
    """Lists and sorts a held side. A join copies out what it needs."""

    cdef Held *placements  # each node's are together
    cdef size_t size  # of placements
    cdef double listed  # the share of the groups that fitted, when not all did
    cdef Node *nodes
    cdef size_t node_count
    cdef size_t least  # the fewest placements worth a node
    cdef size_t granule  # every node but the root has a multiple of so many

    cdef bint gather(self, Lister lister, const Side *side) except -1 nogil:
        """List the side's groups. Give up if they are too many, and could be fewer."""
        cdef Group group
        cdef Held *added
        cdef size_t i, number, size = 0
        cdef int row, column
        for row in range(side.row_count):
            self.flag.check()
            for column in range(side.column_count):
                find_group(lister, side, row, column, &group)
                reserve(self.memory, &self.placements, size + group.size)
                added, number = self.placements + size, group_number(side, row, column)
                for i in range(group.size):
                    added[i] = Held(diagonals_in_place(group, i), number)
                size += group.size
                if size > self.settings.tile_placements and side.column_count > 2:
                    self.listed = row + <double>(column + 1) / side.column_count
                    self.listed /= side.row_count
                    return False
        self.size = size
        return True

    cdef int sort(
        self, uint64_t candidates, size_t least, size_t granule
    ) except -1 nogil:
        """Build the tree, with pins from among the candidates."""
        self.node_count, self.least, self.granule = 0, least, granule
        self.grow(0, 0, candidates, 0, self.size)
        self.events.pins += self.node_count - 1
        return 0

    cdef Py_ssize_t grow(
        self, uint64_t pin, uint64_t pins, uint64_t candidates, size_t start,
        size_t stop,
    ) except -1 nogil:
        """Make a node. Return where it stops: an odd remainder is its parent's."""
        cdef size_t index = self.node_count, users
        cdef uint64_t child
        self.node_count += 1
        reserve(self.memory, &self.nodes, self.node_count)
        while stop - start >= self.least + self.least // 2:
            self.flag.check()
            child = most_used(self.placements + start, stop - start, candidates & ~pins)
            users = move_users_first(self.placements + start, stop - start, child)
            if users < self.least:
                break
            start = self.grow(child, pins | child, candidates, start, start + users)
        if pin:
            stop -= (stop - start) % self.granule
        self.nodes[index] = Node(pin, pins, start, stop, self.node_count)
        return stop


cdef void poll(const Held *placements, size_t size, uint8_t *votes) noexcept nogil:
    """Count each diagonal's users among VOTERS placements, evenly spaced."""
    cdef uint64_t sums[8]  # byte b of sums[i] is for diagonal 8 b + i
    cdef size_t i, voter
    for i in range(8):
        sums[i] = 0
    for voter in range(VOTERS):
        for i in range(8):
            sums[i] += (
                placements[voter * size // VOTERS].diagonals >> i
                & 0x0101010101010101ULL
            )
    for i in range(DIAGONALS):
        votes[i] = sums[i % 8] >> i // 8 * 8 & 255


cdef uint64_t most_used(
    const Held *placements, size_t size, uint64_t candidates
) noexcept nogil:
    cdef uint8_t votes[DIAGONALS]
    cdef int diagonal, best = 0
    poll(placements, size, votes)
    while candidates:
        diagonal = nq_lowest_bit(take_lowest(&candidates))
        best = max(best, votes[diagonal] << 8 | diagonal)
    return bit_at(best & 255) if best >> 8 else 0


cdef size_t move_users_first(
    Held *placements, size_t size, uint64_t pin
) noexcept nogil:
    """Partition by a diagonal. The test is a coin toss, so it must not branch."""
    cdef Held moved
    cdef size_t i, users = 0
    for i in range(size):
        moved = placements[i]
        placements[i] = placements[users]
        placements[users] = moved
        users += (moved.diagonals & pin) != 0
    return users
