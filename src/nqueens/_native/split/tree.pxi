# Sorts the held placements of a join into a tree, by the diagonals that they use.
#
# A placement is some queens on one quarter of the board. A join takes two quarters, and
# looks for the pairs of placements that share no diagonal. One quarter's placements are
# "held" in memory, while the other's are "passing" by a few at a time (see side.pxi).
#
# Testing every pair is wasteful: about half of all placements use any one central
# diagonal, and two that both use it can never be such a pair. So the held placements
# that use one popular diagonal are put together in a node, and that diagonal is called
# the node's pin. The node needs to meet only the passing placements that avoid its pin.
# Its placements are divided again by other pins, and each pin about halves the work.
#
# The placements stay in one array. A node's range starts with the placements of its
# children, and ends with those that are in no child:
#
#     | uses x and y | uses x, not y | uses z, not x | uses neither |
#     |  node "x, y" |
#     |           node "x"           |    node "z"   |
#     |                         the root                            |

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from nqueens._native.kernel cimport NQ_MAX_LANES, nq_lowest_bit
from nqueens._native.bits cimport ceiling, take_lowest
from nqueens._native.support cimport reserve

cdef enum:
    VOTERS = 64  # how many placements are sampled to find the popular diagonals


cdef struct Held:
    uint64_t diagonals  # the placement's mask
    size_t group  # which group it is in, as `group_number` counts them


cdef struct Node:
    # The nodes are stored depth first, so a node's descendants come right after it.
    uint64_t pin  # the bit of the diagonal that it adds to its parent's; 0 for the root
    uint64_t pins  # that bit and those of all its ancestors
    # The range of its own placements, which are those that are in none of its children.
    size_t start
    size_t stop
    size_t next  # the index of the first later node that does not descend from it


@cython.final
@cython.internal
cdef class Tree(Component):
    """Lists and sorts a held side. A join then copies out what it needs."""

    cdef Held *placements
    cdef size_t size  # how many placements there are
    cdef double share_listed  # of the side's groups, when `gather` has given up
    cdef Node *nodes
    cdef size_t node_count
    cdef size_t smallest_node  # the fewest placements that are worth a node
    cdef size_t granule  # Every node but the root has a multiple of this many.

    cdef bint gather(self, Lister lister, const Side *side) except -1 nogil:
        """List the placements of all the side's groups, and return true.

        If they are too many, give up and return false, so that the caller can try fewer
        column sets. Two is the fewest, because a set goes with its mirror image.
        """
        cdef Group group
        cdef Held *added
        cdef size_t i, number, size = 0
        cdef int row, column
        for row in range(side.row_count):
            self.flag.check()
            for column in range(side.column_count):
                find_group(lister, side, row, column, &group)
                reserve(
                    self.memory, &self.placements, size + group.size,
                    sizeof(self.placements[0]),
                )
                added, number = self.placements + size, group_number(side, row, column)
                for i in range(group.size):
                    added[i] = Held(diagonals_in_place(group, i), number)
                size += group.size
                if size > self.settings.tile_placements and side.column_count > 2:
                    self.share_listed = row + <double>(column + 1) / side.column_count
                    self.share_listed /= side.row_count
                    return False
        self.size = size
        return True

    cdef int sort(
        self, uint64_t candidates, size_t smallest_node, size_t granule
    ) except -1 nogil:
        """Build the tree. Only the diagonals in the mask `candidates` may be pins."""
        self.node_count = 0
        self.smallest_node, self.granule = smallest_node, granule
        self.grow(0, 0, candidates, 0, self.size)
        self.events.pins += self.node_count - 1
        return 0

    cdef Py_ssize_t grow(
        self, uint64_t pin, uint64_t pins, uint64_t candidates, size_t start,
        size_t stop,
    ) except -1 nogil:
        """Make a node, and its descendants, of the placements from `start` to `stop`.

        Return the node's end, which is `stop` rounded down so that its size is a
        multiple of `granule`. Any placements after that are left to its parent.
        """
        cdef size_t index = self.node_count, users
        cdef uint64_t child_pin
        self.node_count += 1
        reserve(self.memory, &self.nodes, self.node_count, sizeof(self.nodes[0]))
        # A diagonal seldom has over two thirds of the placements. So a child needs at
        # least 1.5 times `smallest_node` to choose from.
        while stop - start >= self.smallest_node + self.smallest_node // 2:
            self.flag.check()
            child_pin = most_used(
                self.placements + start, stop - start, candidates & ~pins
            )
            users = move_users_first(self.placements + start, stop - start, child_pin)
            if users < self.smallest_node:
                break
            start = self.grow(
                child_pin, pins | child_pin, candidates, start, start + users
            )
        if pin:  # The root has no parent, so it must keep all that is left.
            stop -= (stop - start) % self.granule
        self.nodes[index] = Node(
            pin=pin, pins=pins, start=start, stop=stop, next=self.node_count
        )
        return stop


cdef inline size_t aligned_words(size_t count) noexcept nogil:
    """Round a number of 64-bit words up to a whole number of the widest vectors.

    tally.pxi and sieve.pxi keep a list for each level of the tree, end to end in one
    array. They use this to start each list at an address that a vector can load.
    """
    cdef size_t in_a_vector = NQ_MAX_LANES // sizeof(uint64_t)
    return in_a_vector * ceiling(count, in_a_vector)


cdef void poll(const Held *placements, size_t size, uint8_t *votes) noexcept nogil:
    """Sample VOTERS evenly spaced placements, and count how many use each diagonal."""
    # Each word holds eight one-byte counters: byte b of sums[i] is for diagonal 8b + i.
    cdef uint64_t sums[8]
    cdef uint64_t diagonals, lowest_bit_of_each_byte = 0x0101010101010101ULL
    cdef size_t i, voter
    for i in range(8):
        sums[i] = 0
    for voter in range(VOTERS):
        diagonals = placements[voter * size // VOTERS].diagonals
        for i in range(8):
            sums[i] += (diagonals >> i) & lowest_bit_of_each_byte
    for i in range(DIAGONALS):
        votes[i] = <uint8_t>(sums[i % 8] >> (i // 8 * 8))


cdef uint64_t most_used(
    const Held *placements, size_t size, uint64_t candidates
) noexcept nogil:
    """Return the bit of the most popular candidate diagonal, or 0 if none is used."""
    cdef uint8_t votes[DIAGONALS]
    cdef uint8_t most = 1
    cdef uint64_t candidate, best = 0
    poll(placements, size, votes)
    while candidates:
        candidate = take_lowest(&candidates)
        if votes[nq_lowest_bit(candidate)] >= most:
            most, best = votes[nq_lowest_bit(candidate)], candidate
    return best


cdef size_t move_users_first(
    Held *placements, size_t size, uint64_t pin
) noexcept nogil:
    """Move the placements that use a diagonal to the front, and return how many do."""
    cdef Held moved
    cdef size_t i, users = 0
    for i in range(size):
        # The CPU could not predict a branch here. So always swap, and then move the
        # boundary on only if this placement belongs in front of it.
        moved = placements[i]
        placements[i] = placements[users]
        placements[users] = moved
        users += (moved.diagonals & pin) != 0
    return users
