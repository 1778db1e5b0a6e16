/* The primitive `sieve`, which finds the pairs of a probe and one of a leaf's 512
 * placements that share no diagonal, and adds up the table's entries for those pairs.
 * Each such pair is a "hit". ../kernel.h explains these words, and draws the probe.
 *
 * The simple way would AND two bitsets for each queen of a probe, and then loop over the
 * bits that are left, reading the table for each. That takes many loads, the loop's length
 * is unpredictable, and each read of the table misses the cache. So it goes in stages:
 *
 *   compile_leaf   ANDs the bitsets in advance, so that two queens take only one lookup
 *   sift           finds the survivors of a batch of probes
 *   queue_words    lists the 64-bit words that hold any survivor
 *   take_hits      turns survivors into indices in the table, and prefetches those entries
 *   add_hits       reads the entries, once they have had time to arrive */

#define VECTORS (NQ_LEAF_BYTES / LANES) /* the vectors in one of a leaf's bitsets */
#define CACHE_LINE_BYTES 64
#define EACH_VECTOR for (int vector = 0; vector < VECTORS; vector++)

/* List in `columns` the squares that a probe's queen-th queen could stand on, and return
 * how many there are. For each, put in `safe` the leaf's placements that would survive her.
 * No probe stands on a diagonal in `pins`, which rules out many of the squares. */
NQ_INLINE NQ_TARGET int survive_row(const nq_leaf *leaf, const nq_sieve *setup, int queen,
                                    uint64_t pins, vec (*safe)[VECTORS], int *columns) {
    const int rising = setup->rising[queen], falling = setup->falling[queen];
    int count = 0;
    for (uint64_t open = setup->open[queen] & ~(pins >> rising | pins >> falling); open;
         open &= open - 1, count++) {
        const int column = columns[count] = nq_lowest_bit(open);
        /* At n = 30, the bottom right corner's rising diagonal has no bitset. No other
         * square is on it, so every placement avoids it, just as with NQ_LIVE. */
        const int up = rising + column < NQ_FALLING ? rising + column : NQ_LIVE;
        EACH_VECTOR safe[count][vector] = both(load(leaf->bitsets[up] + vector * LANES),
                                           load(leaf->bitsets[falling + column] + vector * LANES));
    }
    return count;
}

/* Fill the dictionary. For each pair of a probe's queens, and each two squares that they
 * could stand on, it holds the leaf's placements that survive both. The first pair is made
 * even for probes with no queens, because `sift` always reads it. */
NQ_INLINE NQ_TARGET void compile_leaf(const nq_leaf *leaf, const nq_sieve *setup, uint64_t pins) {
    for (int queen = 0; queen == 0 || queen < setup->queens; queen += 2) {
        vec safe[2][NQ_PROBE_COLUMNS][VECTORS];
        int columns[2][NQ_PROBE_COLUMNS], counts[2];
        for (int i = 0; i < 2; i++) {
            if (queen + i < setup->queens) {
                counts[i] = survive_row(leaf, setup, queen + i, pins, safe[i], columns[i]);
            } else { /* Fill up the pair with a dummy in column 0, who attacks nothing. */
                counts[i] = 1, columns[i][0] = 0;
                EACH_VECTOR safe[i][0][vector] = load(leaf->bitsets[NQ_LIVE] + vector * LANES);
            }
        }
        for (int b = 0; b < counts[1]; b++) {
            uint8_t(*entries)[NQ_LEAF_BYTES] =
                setup->scratch->dictionary[queen / 2] + NQ_PROBE_COLUMNS * columns[1][b];
            vec second[VECTORS];
            EACH_VECTOR second[vector] = safe[1][b][vector];
            for (int a = 0; a < counts[0]; a++) {
                uint8_t *entry = entries[columns[0][a]];
                EACH_VECTOR store(entry + vector * LANES, both(safe[0][a][vector], second[vector]));
            }
        }
    }
}

/* Test each probe against the whole leaf, with one lookup for each of its `pairs` pairs of
 * queens. Store its survivors, and note which of their words are 0. */
NQ_INLINE NQ_TARGET void sift(const int pairs, const uint64_t *probes, size_t count,
                              nq_scratch *scratch) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *probe = (const uint8_t *)(probes + i);
        unsigned empty = 0;
        vec alive[VECTORS];
        EACH_VECTOR alive[vector] = load(scratch->dictionary[0][probe[nq_byte(1)]] + vector * LANES);
        for (int pair = 1; pair < pairs; pair++) {
            const uint8_t *entry = scratch->dictionary[pair][probe[nq_byte(1 + pair)]];
            EACH_VECTOR alive[vector] = both(alive[vector], load(entry + vector * LANES));
        }
        EACH_VECTOR {
            store(scratch->survivors + NQ_LEAF_WORDS * i + vector * WORDS, alive[vector]);
            empty |= zero_words(alive[vector]) << vector * WORDS;
        }
        /* queue_words reads eight of these bytes as one word. The XOR reverses each eight
         * on a big-endian CPU, so that the first probe's byte is always the lowest. */
        scratch->empty[i ^ (size_t)nq_byte(0)] = (uint8_t)empty;
    }
}

/* Return the sum of the table's values at the first `count` indices in scratch->hits. */
NQ_INLINE NQ_TARGET uint64_t add_hits(const nq_sieve *setup, size_t count) {
    const uint32_t *hits = setup->scratch->hits;
    uint64_t low = 0, high = 0;
    for (size_t i = 0; i < count; i++) low += setup->entries[hits[i]];
    if (setup->carries)
        for (size_t i = 0; i < count; i++) high += setup->carries[hits[i]];
    *setup->hits_seen += count;
    return low + (high << setup->entry_bits);
}

/* Put in the queue the index of each word of survivors that is not 0. Return how many. */
NQ_INLINE NQ_TARGET size_t queue_words(nq_scratch *scratch, size_t probes) {
    size_t queued = 0;
    /* Probes are taken eight at a time, so pad the last eight with empty ones. */
    for (size_t i = probes; i % 8; i++) scratch->empty[i ^ (size_t)nq_byte(0)] = 0xff;
    for (size_t first = 0; first < probes; first += 8) {
        uint64_t empty;
        memcpy(&empty, scratch->empty + first, 8);
        for (uint64_t occupied = ~empty; occupied; occupied &= occupied - 1)
            scratch->queue[queued++] = (uint16_t)(NQ_LEAF_WORDS * first + (size_t)nq_lowest_bit(occupied));
    }
    return queued;
}

/* Take one hit from each queued word, and write its index in the table to `hits`. Keep in
 * the queue the words that have more hits, and return how many those are.
 *
 * Taking just one from each word means that no branch depends on how many a word has. The
 * table is too large for the cache, so each entry is only prefetched here. */
NQ_INLINE NQ_TARGET size_t take_hits(const nq_leaf *leaf, const nq_sieve *setup,
                                     const uint64_t *probes, size_t queued, uint32_t *hits) {
    nq_scratch *scratch = setup->scratch;
    const uint16_t *entries = setup->entries;
    const uint32_t *offsets = setup->offsets;
    size_t left = 0;
    for (size_t i = 0; i < queued; i++) {
        const size_t at = scratch->queue[i];
        uint64_t word = scratch->survivors[at];
        const uint32_t held = leaf->groups[at % NQ_LEAF_WORDS * 64 + (size_t)nq_lowest_bit(word)];
        const uint32_t hit = held * LANES + offsets[(uint8_t)probes[at / NQ_LEAF_WORDS]];
        NQ_PREFETCH(entries + hit);
        hits[i] = hit;
        scratch->survivors[at] = word &= word - 1;
        scratch->queue[left] = (uint16_t)at;
        left += word != 0; /* Adding the truth value avoids a branch. */
    }
    return left;
}

static NQ_TARGET uint64_t sieve(const nq_leaf *leaf, const nq_sieve *setup, uint64_t pins,
                                const uint64_t *probes, size_t count) {
    uint64_t sum = 0;
    size_t hits = 0;
    compile_leaf(leaf, setup, pins);
    /* The caller visits the leaves in the order that they lie in memory: fetch the next. */
    for (size_t at = 0; at < sizeof *leaf; at += CACHE_LINE_BYTES)
        NQ_PREFETCH((const char *)(leaf + 1) + at);
    while (count) {
        const size_t some = count < NQ_SIFT_PROBES ? count : NQ_SIFT_PROBES;
        /* Passing the number of pairs as a constant lets the compiler unroll sift's loop. */
        switch ((setup->queens + 1) / 2) {
        case 2: sift(2, probes, some, setup->scratch); break;
        case 3: sift(3, probes, some, setup->scratch); break;
        case 4: sift(4, probes, some, setup->scratch); break;
        case 5: sift(5, probes, some, setup->scratch); break;
        default: sift((setup->queens + 1) / 2, probes, some, setup->scratch);
        }
        for (size_t left, queued = queue_words(setup->scratch, some); queued; queued = left) {
            if (hits + queued > NQ_HITS) {
                sum += add_hits(setup, hits);
                hits = 0;
            }
            left = take_hits(leaf, setup, probes, queued, setup->scratch->hits + hits);
            hits += queued;
        }
        probes += some, count -= some;
    }
    return sum + add_hits(setup, hits);
}
