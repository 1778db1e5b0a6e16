/* The boundary between Cython and C: the primitives for each instruction set. */
#ifndef NQ_KERNEL_H
#define NQ_KERNEL_H

#include <stddef.h>
#include <stdint.h>

enum {
    NQ_MAX_LANES = 64,  /* bytes in the widest vector, and the alignment of all */
    NQ_LAYER_SLOTS = 8, /* placements that one lane holds in one layer */
    NQ_PASS_LAYERS = 4, /* layers that one sweep takes */
    NQ_STRIDE = 4,      /* probes that it takes between two looks at their tallies */
    NQ_BITSETS = 64,    /* one for each bit of a diagonal mask */
    NQ_FALLING = 29,    /* the first bit for a falling diagonal; the rising ones start at 0 */
    NQ_LIVE = 63,       /* no diagonal: only an empty slot, which is all ones, has this bit */
    NQ_DICTIONARY_ENTRIES = 1024, /* the bitsets are the first of them */
    NQ_MAX_SPANS = 6,
    NQ_MAX_QUEENS = 12, /* on one quarter; more would crowd its colour, up to n = 30 */
    NQ_LEAF_BYTES = 64,
    NQ_LEAF_SLOTS = 8 * NQ_LEAF_BYTES,
    NQ_SIFT_PROBES = 128, /* probes whose survivors are kept at once */
    NQ_HITS = 8 * NQ_SIFT_PROBES,
    NQ_MAX_LINES = 64
};

/* Eight lanes of the minor colour's tallies: their weights, and their place in the table. */
typedef struct {
    uint64_t scale;               /* the weight of the two row sets; 0 to leave these out */
    const uint8_t *own_weights;   /* one for each lane */
    const uint8_t *cross_weights; /* one for each group */
    uint32_t rows[8];             /* lane i of group g goes to entries[rows[i] + offsets[g]] */
    const uint32_t *offsets;      /* consecutive within each eight groups */
} nq_octet;

/* Placements that the sieve tests at once. */
typedef struct {
    uint8_t bitsets[NQ_BITSETS][NQ_LEAF_BYTES];
    uint16_t groups[NQ_LEAF_SLOTS]; /* by bit, counting through the 64-bit words of a bitset */
} nq_leaf;

/* The sieve's working memory, which is too large for a thread's stack. */
typedef struct {
    uint8_t dictionary[NQ_MAX_QUEENS / 2][256][NQ_LEAF_BYTES];
    uint64_t survivors[8 * NQ_SIFT_PROBES];
    uint16_t queue[8 * NQ_SIFT_PROBES]; /* the words of survivors that are not 0 */
    uint32_t hits[NQ_HITS];             /* entries of the table, on their way to the cache */
    uint8_t empty[NQ_SIFT_PROBES];      /* a bit for each word of survivors */
} nq_scratch;

/* What the sieve needs to know about the probes of one row set. */
typedef struct {
    int queens;
    int rising[NQ_MAX_QUEENS], falling[NQ_MAX_QUEENS]; /* of the first square in each one's row */
    uint32_t open[NQ_MAX_QUEENS];                      /* that row's open squares */
    const uint16_t *entries, *carries; /* the table: entry + (carry << entry_bits), if not NULL */
    int entry_bits;
    const uint32_t *offsets; /* into the table, for each of the probes' groups */
    nq_scratch *scratch;
    size_t *hits_seen; /* a running count */
} nq_sieve;

/* The rows, or the columns, that have no queen yet, in any order. */
typedef struct {
    uint64_t open[NQ_MAX_LINES]; /* the open squares along each line */
    int64_t tag[NQ_MAX_LINES];   /* 64 * (distance from the centre) + the line's number */
} nq_lines;

typedef struct {
    const char *name;
    int lanes; /* bytes in a vector */

    /* Turn one layer of placements into a bitset for each diagonal, and empty the slots.
     *
     * slots[i * lanes + nq_slot(lane)] is the diagonal mask of a lane's i-th placement.
     * Bit i of bitsets[d * stride + lane] is set if that placement avoids diagonal d. */
    void (*make_bitsets)(uint64_t *slots, uint8_t *bitsets, size_t stride);

    /* Copy the words that lack the bit `pin`, in order, and return how many there are.
     * `words` must be aligned, and `kept` needs room for all of them. */
    size_t (*keep_avoiders)(const uint64_t *words, size_t count, uint64_t pin, uint64_t *kept);

    /* Add `count` entries to a dictionary, after its bitsets. Each is the AND of the two
     * earlier ones that `recipe` names next. An entry's name is its index * lanes / 2. */
    void (*compile)(const uint16_t *recipe, size_t count, uint8_t *dictionary, int layers);

    /* Join probes with the layers of a dictionary.
     *
     * A probe is the names of `spans` entries, and then the offset, in 8-byte words, of
     * its vector in `tallies`, which gains each lane's survivors.
     * It stops at `end`, or soon after a bit of `alarm` is set in a tally, and returns the
     * next probe. The caller must empty any such vector of the last NQ_STRIDE probes. */
    const uint16_t *(*sweep)(const uint16_t *probes, const uint16_t *end, int spans,
                             const uint8_t *dictionary, int layers, uint8_t *tallies,
                             uint8_t alarm);

    /* Add up table[the placement's group * lanes + offsets[the probe's group]], over the
     * pairs of a placement in the leaf and a probe that share no diagonal.
     *
     * A probe's lowest byte is its group, and then come its queens' columns, four bits
     * each. No probe may stand on a diagonal in `pins`. */
    uint64_t (*sieve)(const nq_leaf *leaf, const nq_sieve *setup, uint64_t pins,
                      const uint64_t *probes, size_t count);

    /* Add tally * scale * min(own weight, cross weight) to the entries, for each octet of
     * `count` groups, rounded up to eights. Group g's vector is at groups[g] * lanes. */
    void (*weigh)(const uint8_t *tallies, const uint16_t *groups, size_t count,
                  const nq_octet *octets, uint16_t *entries);

    /* Return the sum of tallies[i] * entries[i]. Entries must be below 2^15. */
    uint64_t (*dot)(const uint8_t *tallies, const uint16_t *entries, size_t vectors);

    /* Put a queen on line `line`, `square` squares along, and write the other
     * count - 1 lines to `after`. Returns the least nq_tightness among them. */
    int (*narrow)(const nq_lines *before, int count, int line, int square, nq_lines *after);
} nq_kernel;

/* The kernels that this CPU can run, best first. NULL follows the last. */
const nq_kernel *nq_runnable_kernel(int index);

/* Orders lines by their open squares, and then central ones first: their queens
 * attack the most, which saves a third of the search on tight boards. */
static inline int nq_tightness(int open_squares, int64_t tag, int position) {
    return open_squares << 18 | (int)tag << 6 | position;
}

/* The size of a dictionary's entry. Its layers lie side by side, because two loads from
 * one cache line cost little more than one. A power of two makes addressing free. */
static inline size_t nq_entry_vectors(int layers) { return layers == 3 ? 4 : (size_t)layers; }

/* Convert between a byte's address and its significance, within a 64-bit word. */
static inline int nq_byte(int index) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one ? index : 7 - index;
}

/* Where a lane stands in a row of slots, so that make_bitsets needs no shuffles. */
static inline int nq_slot(int lane, int lanes) {
    return nq_byte(lane % 8) * (lanes / 8) + lane / 8;
}

#endif
