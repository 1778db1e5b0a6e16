/* The boundary between Cython and C: the primitives for each instruction set. */
#ifndef NQ_KERNEL_H
#define NQ_KERNEL_H

#include <stddef.h>
#include <stdint.h>

enum {
    NQ_MAX_LANES = 64,        /* bytes in the widest vector, and the alignment of all */
    NQ_LAYER_SLOTS = 8,       /* placements that one byte lane holds */
    NQ_PASS_LAYERS = 4,       /* layers that one sweep takes */
    NQ_SQUARES = 15 * 15 + 1, /* table entries a layer: the largest quarter, and a spare */
    NQ_MAX_LINES = 64
};

/* The rows, or the columns, that have no queen yet, in any order. */
typedef struct {
    uint64_t open[NQ_MAX_LINES]; /* the open squares along each line */
    int64_t tag[NQ_MAX_LINES];   /* 64 * (distance from the centre) + the line's number */
} nq_lines;

typedef struct {
    const char *name;
    int lanes; /* bytes in a vector */

    /* Turn one layer of placements into a table of survivors.
     *
     * slots[i * lanes + nq_slot(lane)] is the diagonal mask of a lane's i-th
     * placement. Bit i of that lane in table[s] is set if the placement leaves
     * free both diagonals of square s: diagonals[2s] and diagonals[2s + 1]. */
    void (*tabulate)(const uint64_t *slots, const uint8_t *diagonals, int squares,
                     uint8_t *table);

    /* Join `count` placements with the tabulated layers.
     *
     * A placement is `queens` table offsets, in 8-byte words, and then the index
     * of its vector in `tallies`, which gains each lane's survivors. Returns
     * `count`, or else the index of the first placement that left a bit of
     * `alarm` set in a tally: the caller must empty that vector and go on. */
    size_t (*sweep)(const uint16_t *probes, size_t count, int queens, const uint8_t *table,
                    int layers, uint8_t *tallies, uint8_t alarm);

    /* For each of `groups` vectors g and each lane, add
     *     tallies[g][lane] * scale * min(group_weights[g], lane_weights[lane])
     * to entries[g * stride + lane]. The product must fit 16 bits. */
    void (*weigh)(const uint8_t *tallies, int groups, int scale, const uint8_t *group_weights,
                  const uint8_t *lane_weights, uint32_t *entries, size_t stride);

    /* Return the sum of tallies[g][lane] * entries[lane * stride + g], over
     * `groups` vectors and the first `lanes` lanes. It adds in 32 bits, so
     * it needs groups <= 256 and entries below 2^14. Reads up to NQ_MAX_LANES
     * entries past the end of each row. */
    uint64_t (*dot)(const uint8_t *tallies, int groups, int lanes, const uint32_t *entries,
                    size_t stride);

    /* Put a queen on line `line`, `square` squares along, and write the other
     * count - 1 lines to `after`. Returns the least nq_rank among them. */
    int (*narrow)(const nq_lines *before, int count, int line, int square, nq_lines *after);
} nq_kernel;

/* The kernels that this CPU can run, best first. NULL follows the last. */
const nq_kernel *nq_runnable_kernel(int rank);

/* Orders lines by their open squares, and then central ones first: their queens
 * attack the most, which saves a third of the search on tight boards. */
static inline int nq_rank(int open_squares, int64_t tag, int position) {
    return open_squares << 18 | (int)tag << 6 | position;
}

/* Convert between a byte's address and its significance, within a 64-bit word. */
static inline int nq_byte(int index) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one ? index : 7 - index;
}

/* Where a lane stands in a row of slots, so that tabulate needs no shuffles. */
static inline int nq_slot(int lane, int lanes) {
    return nq_byte(lane % 8) * (lanes / 8) + lane / 8;
}

#endif
