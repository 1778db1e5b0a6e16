/* The primitives of kernel.h, written once for every instruction set.
 *
 * The including file defines NQ_TARGET, LANES, the type `vec` and these:
 *
 *   load, store            aligned
 *   splat                  one 64-bit word in every position
 *   both, differ           AND, XOR
 *   shift_up, shift_down   within 64-bit words
 *   add_bytes              may assume that no byte overflows
 *   count_byte_bits        the popcount of each byte
 *   overlap                whether two vectors share a bit
 *   count_bits             the popcount of one 64-bit word
 */
#include "kernel.h"

/* Exchange the bits of `low` outside `mask` with those of `high` inside it. */
NQ_INLINE NQ_TARGET void exchange(vec *low, vec *high, int distance, uint64_t mask) {
    vec moved = both(differ(shift_down(*low, distance), *high), splat(mask));
    *high = differ(*high, moved);
    *low = differ(*low, shift_up(moved, distance));
}

/* Transpose 8 x 8 matrices that have a row in each of eight vectors.
 * A cell is `width` bits: 1 for a matrix in each byte, 8 for one in each word. */
NQ_INLINE NQ_TARGET void transpose(vec *rows, int width) {
    const uint64_t halves = width == 1 ? 0x0f0f0f0f0f0f0f0f : 0x00000000ffffffff;
    const uint64_t pairs = halves ^ halves << 2 * width, cells = pairs ^ pairs << width;
    for (int i = 0; i < 4; i++) exchange(&rows[i], &rows[i + 4], 4 * width, halves);
    for (int i = 0; i < 4; i++) {
        int row = i + (i & 2);
        exchange(&rows[row], &rows[row + 2], 2 * width, pairs);
    }
    for (int i = 0; i < 8; i += 2) exchange(&rows[i], &rows[i + 1], width, cells);
}

static NQ_TARGET void tabulate(const uint64_t *slots, const uint8_t *diagonals, int squares,
                               uint8_t *table) {
    /* Two rounds make a 64 x 64 transposition: masks of placements go in, and
     * out comes one bitset for each diagonal, of the placements that avoid it. */
    vec avoid[64], rows[8];
    for (int byte = 0; byte < 8; byte++) {
        for (int i = 0; i < 8; i++) rows[i] = load(slots + i * LANES + byte * (LANES / 8));
        transpose(rows, 1);
        for (int i = 0; i < 8; i++) avoid[8 * byte + i] = rows[i];
    }
    for (int bit = 0; bit < 8; bit++) {
        for (int i = 0; i < 8; i++) rows[i] = avoid[8 * i + bit];
        transpose(rows, 8);
        for (int i = 0; i < 8; i++) avoid[8 * i + bit] = differ(rows[i], splat(UINT64_MAX));
    }
    for (int s = 0; s < squares; s++)
        store(table + s * LANES, both(avoid[diagonals[2 * s]], avoid[diagonals[2 * s + 1]]));
}

/* The hot loop. Each step tests one placement against 8 * LANES * layers others. */
NQ_INLINE NQ_TARGET size_t sweep_loop(const uint16_t *probes, size_t count, const int queens,
                                      const uint8_t *table, const int layers, uint8_t *tallies,
                                      uint8_t alarm) {
    const vec alarms = splat(alarm * UINT64_C(0x0101010101010101));
    for (size_t i = 0; i < count; i++, probes += queens + 1) {
        vec alive[NQ_PASS_LAYERS];
        for (int layer = 0; layer < layers; layer++)
            alive[layer] = load(table + (size_t)probes[0] * 8 + layer * NQ_SQUARES * LANES);
        for (int queen = 1; queen < queens; queen++) {
            const uint8_t *square = table + (size_t)probes[queen] * 8;
            for (int layer = 0; layer < layers; layer++)
                alive[layer] = both(alive[layer], load(square + layer * NQ_SQUARES * LANES));
        }
        vec sum = count_byte_bits(alive[0]);
        for (int layer = 1; layer < layers; layer++)
            sum = add_bytes(sum, count_byte_bits(alive[layer]));

        uint8_t *tally = tallies + (size_t)probes[queens] * LANES;
        sum = add_bytes(sum, load(tally));
        store(tally, sum);
        if (NQ_UNLIKELY(overlap(sum, alarms))) return i;
    }
    return count;
}

/* Constant bounds let the compiler unroll both inner loops into registers. */
#define SWEEP(queens, layers) sweep_loop(probes, count, queens, table, layers, tallies, alarm)
#define SWEEP_LAYERS(queens)          \
    (layers == 1   ? SWEEP(queens, 1) \
     : layers == 2 ? SWEEP(queens, 2) \
     : layers == 3 ? SWEEP(queens, 3) \
                   : SWEEP(queens, 4))

static NQ_TARGET size_t sweep(const uint16_t *probes, size_t count, int queens,
                              const uint8_t *table, int layers, uint8_t *tallies, uint8_t alarm) {
    switch (queens) {
    case 2: return SWEEP_LAYERS(2);
    case 3: return SWEEP_LAYERS(3);
    case 4: return SWEEP_LAYERS(4);
    case 5: return SWEEP_LAYERS(5);
    case 6: return SWEEP_LAYERS(6);
    case 7: return SWEEP_LAYERS(7);
    case 8: return SWEEP_LAYERS(8);
    default: return SWEEP_LAYERS(queens);
    }
}

/* The loops below have fixed lengths, which compilers vectorise unaided. */

static NQ_TARGET void weigh(const uint8_t *__restrict tallies, int groups, int scale,
                            const uint8_t *group_weights, const uint8_t *lane_weights,
                            uint32_t *__restrict entries, size_t stride) {
    uint16_t weights[LANES] = {0};
    int cap = 0;
    for (int g = 0; g < groups; g++, tallies += LANES, entries += stride) {
        if (group_weights[g] != cap) { /* seldom: equal weights come in runs */
            cap = group_weights[g];
            for (int i = 0; i < LANES; i++)
                weights[i] = (uint16_t)(scale * (lane_weights[i] < cap ? lane_weights[i] : cap));
        }
        for (int i = 0; i < LANES; i++) entries[i] += (uint16_t)(tallies[i] * weights[i]);
    }
}

static NQ_TARGET uint64_t dot(const uint8_t *tallies, int groups, int lanes,
                              const uint32_t *entries, size_t stride) {
    enum { STRIP = 32 };
    uint32_t sums[STRIP] = {0}; /* each of at most 8 * 64 products, below 2^22 */
    uint64_t total = 0;
    for (int first = 0; first < groups; first += STRIP) {
        /* Turn a strip of tallies on its side, to run the same way as the entries. */
        uint64_t strip[LANES][STRIP / 8];
        for (int part = 0; part < STRIP / 8; part++) {
            union { vec rows[8]; uint64_t words[8][LANES / 8]; } block;
            for (int i = 0; i < 8; i++) {
                int g = first + 8 * part + nq_byte(i);
                block.rows[i] = g < groups ? load(tallies + g * LANES) : splat(0);
            }
            transpose(block.rows, 8);
            for (int i = 0; i < 8; i++)
                for (int word = 0; word < LANES / 8; word++)
                    strip[8 * word + nq_byte(i)][part] = block.words[i][word];
        }
        for (int lane = 0; lane < lanes; lane++) {
            const uint8_t *column = (const uint8_t *)strip[lane];
            const uint32_t *row = entries + lane * stride + first;
            for (int i = 0; i < STRIP; i++) sums[i] += row[i] * column[i];
        }
    }
    for (int i = 0; i < STRIP; i++) total += sums[i];
    return total;
}

static NQ_TARGET int narrow(const nq_lines *__restrict before, int count, int line, int square,
                            nq_lines *__restrict after) {
    const uint64_t bit = UINT64_C(1) << square, last_open = before->open[count - 1];
    const int64_t last_tag = before->tag[count - 1];
    /* The last line takes the filled one's place. Rounding up leaves no scalar tail. */
    for (int i = 0; i < ((count + 6) & ~7); i++) {
        int64_t tag = before->tag[i], filled = -(int64_t)((tag & 63) == line);
        uint64_t open = before->open[i] ^ ((before->open[i] ^ last_open) & filled);
        tag ^= (tag ^ last_tag) & filled;
        int64_t offset = (tag & 63) - line, distance = offset < 0 ? -offset : offset;
        after->open[i] = open & ~(bit | bit << distance | bit >> distance);
        after->tag[i] = tag;
    }
    int tightest = INT32_MAX;
    for (int i = 0; i < count - 1; i++) {
        int rank = nq_rank(count_bits(after->open[i]), after->tag[i], i);
        tightest = rank < tightest ? rank : tightest;
    }
    return tightest;
}
