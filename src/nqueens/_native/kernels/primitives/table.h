/* The primitives `weigh` and `dot`, which write and read the table.
 *
 * The colour split multiplies the two colours' counts for each choice of rows and columns.
 * `weigh` stores one colour's counts (its "tallies"), times their weights, in a table that
 * is laid out like the other colour's tallies. `dot` then multiplies the two in bulk.
 *
 * The two layouts are transposes of each other, so writing one tally at a time would take
 * a scattered store for each. `weigh` therefore transposes 8 x 8 tallies in registers, and
 * writes eight entries at once. The inner loops have fixed lengths, so compilers vectorise
 * them without help. ../kernel.h gives the contracts, and describes an octet. */

/* Eight vectors. Word w of all eight makes an 8 x 8 square of bytes, for octet w. */
typedef union {
    vec rows[8];
    uint64_t words[8][WORDS];
    uint8_t bytes[8 * LANES];
} nq_square;

/* Add eight consecutive values to eight consecutive entries of the table. */
NQ_INLINE NQ_TARGET void add_eight(uint16_t *__restrict to, const uint16_t *__restrict from) {
    uint16_t sums[8];
    for (int i = 0; i < 8; i++) sums[i] = (uint16_t)(to[i] + from[i]);
    memcpy(to, sums, sizeof sums);
}

static NQ_TARGET void weigh(const uint8_t *tallies, const uint16_t *groups, size_t count,
                            const nq_octet *octets, uint16_t *entries) {
    nq_square own, cross, counts;
    uint64_t last_cross[WORDS];
    uint8_t weights[8 * LANES];
    /* In each square, a row will belong to one lane and a column to one group. So each
     * lane's own weight, times the scale, is repeated along its row. */
    for (int w = 0; w < WORDS; w++)
        for (int i = 0; i < 8; i++)
            own.words[i][w] = EACH_BYTE * octets[w].scale * octets[w].own_weights[nq_byte(i)];

    for (size_t first = 0; first < count; first += 8, groups += 8) {
        /* Work the weights out again only if these eight groups' cross weights differ from
         * the previous eight's. They seldom do, because equal weights come in runs. The
         * differences are ORed together, to avoid a branch for each octet. */
        uint64_t changed = !first;
        for (int w = 0; w < WORDS; w++) {
            uint64_t eight;
            memcpy(&eight, octets[w].cross_weights + first, 8);
            changed |= first ? eight ^ last_cross[w] : 0;
            last_cross[w] = eight;
        }
        if (changed) {
            for (int i = 0; i < 8; i++)
                for (int w = 0; w < WORDS; w++) cross.words[i][w] = last_cross[w] * octets[w].scale;
            for (int i = 0; i < 8 * LANES; i++)
                weights[i] = own.bytes[i] < cross.bytes[i] ? own.bytes[i] : cross.bytes[i];
        }

        /* A vector of tallies runs along the own column sets, but consecutive entries of
         * the table run along the cross column sets. So transpose, and then multiply. */
        vec rows[8];
        uint16_t weighted[8 * LANES];
        for (int i = 0; i < 8; i++) rows[i] = load(tallies + (size_t)groups[nq_byte(i)] * LANES);
        transpose(rows, 8);
        for (int i = 0; i < 8; i++) counts.rows[i] = rows[i];
        for (int i = 0; i < 8 * LANES; i++) weighted[i] = (uint16_t)(counts.bytes[i] * weights[i]);

        for (size_t w = 0; w < WORDS; w++) {
            if (!octets[w].scale) continue;
            uint16_t *to = entries + octets[w].offsets[first];
            NQ_UNROLL
            for (int i = 0; i < 8; i++)
                add_eight(to + octets[w].lane_starts[nq_byte(i)], weighted + i * LANES + 8 * w);
        }
    }
}

/* Return the dot product of `count` tallies and entries, which must be below 2^31. */
NQ_INLINE NQ_TARGET uint32_t short_dot(const uint8_t *tallies, const uint16_t *entries,
                                       const int count) {
    int32_t sum = 0; /* It is signed because x86's 16-bit multiply-add is signed. */
    for (int i = 0; i < count; i++) sum += (int16_t)tallies[i] * ((const int16_t *)entries)[i];
    return (uint32_t)sum;
}

static NQ_TARGET uint64_t dot(const uint8_t *tallies, const uint16_t *entries, size_t vectors) {
    /* Each product is below 2^23, so the sum of this many fits short_dot's 31 bits. */
    enum { STRIP = 256 };
    uint64_t total = 0;
    size_t i = 0;
    for (; i + STRIP <= vectors * LANES; i += STRIP) total += short_dot(tallies + i, entries + i, STRIP);
    for (; i < vectors * LANES; i += LANES) total += short_dot(tallies + i, entries + i, LANES);
    return total;
}
