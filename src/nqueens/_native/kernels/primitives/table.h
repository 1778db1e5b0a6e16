/* The primitives that write and read the table. See ../primitives.h.
 * Their inner loops have fixed lengths, which compilers vectorise unaided. */

typedef union {
    vec rows[8];
    uint64_t words[8][WORDS];
    uint8_t bytes[8 * LANES];
} nq_square; /* eight vectors: an 8 x 8 square of bytes for each octet */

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
    for (int w = 0; w < WORDS; w++)
        for (int i = 0; i < 8; i++)
            own.words[i][w] =
                UINT64_C(0x0101010101010101) * octets[w].scale * octets[w].own_weights[nq_byte(i)];

    for (size_t first = 0; first < count; first += 8, groups += 8) {
        uint64_t changed = !first;
        for (int w = 0; w < WORDS; w++) {
            uint64_t eight;
            memcpy(&eight, octets[w].cross_weights + first, 8);
            changed |= first ? eight ^ last_cross[w] : 0;
            last_cross[w] = eight;
        }
        if (changed) { /* seldom: equal weights come in runs */
            for (int i = 0; i < 8; i++)
                for (int w = 0; w < WORDS; w++) cross.words[i][w] = last_cross[w] * octets[w].scale;
            for (int i = 0; i < 8 * LANES; i++)
                weights[i] = own.bytes[i] < cross.bytes[i] ? own.bytes[i] : cross.bytes[i];
        }

        /* The lanes run along the own sets here, and along the cross sets in the table. */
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
                add_eight(to + octets[w].rows[nq_byte(i)], weighted + i * LANES + 8 * w);
        }
    }
}

NQ_INLINE NQ_TARGET uint32_t short_dot(const uint8_t *tallies, const uint16_t *entries,
                                       const int count) {
    int32_t sum = 0; /* signed, because that is the multiply-add that CPUs have */
    for (int i = 0; i < count; i++) sum += (int16_t)tallies[i] * ((const int16_t *)entries)[i];
    return (uint32_t)sum;
}

static NQ_TARGET uint64_t dot(const uint8_t *tallies, const uint16_t *entries, size_t vectors) {
    enum { STRIP = 256 }; /* so many products, each below 2^23, fit the sum */
    uint64_t total = 0;
    size_t i = 0;
    for (; i + STRIP <= vectors * LANES; i += STRIP) total += short_dot(tallies + i, entries + i, STRIP);
    for (; i < vectors * LANES; i += LANES) total += short_dot(tallies + i, entries + i, LANES);
    return total;
}
