/* The primitives `compile` and `sweep`, which are the heart of the tally join.
 *
 * The join counts the pairs of placements that share no diagonal. Testing the pairs one by
 * one would take an AND and a branch for each. Here, a few loads and ANDs test one
 * placement (the "probe") against eight others in each byte of a vector, and no branch
 * depends on a single pair. ../kernel.h draws the lanes and layers, the dictionary, its
 * recipe and the probe.
 *
 * Each primitive is an inline loop, and a function that calls it with constant numbers of
 * layers and spans. The constants let the compiler unroll the inner loops completely. */

/* Call `call` with the value of the variable `layers` as a constant first argument. */
#define BY_LAYERS(call, ...)                                                       \
    (layers == 1 ? call(1, __VA_ARGS__) : layers == 2 ? call(2, __VA_ARGS__)       \
     : layers == 3 ? call(3, __VA_ARGS__) : call(4, __VA_ARGS__))

/* Make `count` entries of the dictionary, each the AND of the two that the recipe names. */
NQ_INLINE NQ_TARGET void compile_loop(const int layers, const uint16_t *recipe, size_t count,
                                      uint8_t *dictionary) {
    const size_t scale = nq_entry_vectors(layers) * 2; /* turns a name into a byte offset */
    uint8_t *entry = dictionary + NQ_BITSETS * nq_entry_vectors(layers) * LANES;
    for (; count; count--, recipe += 2, entry += nq_entry_vectors(layers) * LANES) {
        const uint8_t *a = dictionary + recipe[0] * scale;
        const uint8_t *b = dictionary + recipe[1] * scale;
        for (int at = 0; at < layers * LANES; at += LANES)
            store(entry + at, both(load(a + at), load(b + at)));
    }
}

static NQ_TARGET void compile(const uint16_t *recipe, size_t count, uint8_t *dictionary,
                              int layers) {
    BY_LAYERS(compile_loop, recipe, count, dictionary);
}

/* Test one probe against 8 * LANES * layers placements. Add each lane's survivors to the
 * tallies of the probe's group, and return that vector of tallies. */
NQ_INLINE NQ_TARGET vec sweep_step(const int layers, const int spans, const uint16_t *probe,
                                   const uint8_t *dictionary, uint8_t *tallies) {
    const size_t scale = nq_entry_vectors(layers) * 2; /* turns a name into a byte offset */
    uint8_t *tally = tallies + (size_t)probe[spans] * (LANES / NQ_GROUP_STEP);
    vec sum = load(tally);
    for (int layer = 0; layer < layers; layer++) {
        vec alive = load(dictionary + layer * LANES + probe[0] * scale);
        for (int span = 1; span < spans; span++)
            alive = both(alive, load(dictionary + layer * LANES + probe[span] * scale));
        sum = add_bytes(sum, count_byte_bits(alive));
    }
    store(tally, sum);
    return sum;
}

/* The hot loop. Checking for a nearly full tally after each probe would add about a seventh
 * to its time. So OR together the tallies of NQ_STRIDE probes, and check them once. */
NQ_INLINE NQ_TARGET const uint16_t *sweep_loop(const int layers, const int spans,
                                               const uint16_t *probe, const uint16_t *end,
                                               const uint8_t *dictionary, uint8_t *tallies,
                                               uint8_t alarm) {
    const vec alarms = splat(alarm * EACH_BYTE);
    for (size_t left = (size_t)(end - probe) / (spans + 1) / NQ_STRIDE; left; left--) {
        vec seen = splat(0);
        NQ_UNROLL
        for (int i = 0; i < NQ_STRIDE; i++, probe += spans + 1)
            seen = either(seen, sweep_step(layers, spans, probe, dictionary, tallies));
        if (NQ_UNLIKELY(overlap(seen, alarms))) return probe;
    }
    /* Fewer than NQ_STRIDE probes are left, and the caller checks their tallies. */
    for (; probe != end; probe += spans + 1) sweep_step(layers, spans, probe, dictionary, tallies);
    return end;
}

#define SWEEP(spans) BY_LAYERS(sweep_loop, spans, probes, end, dictionary, tallies, alarm)

static NQ_TARGET const uint16_t *sweep(const uint16_t *probes, const uint16_t *end, int spans,
                                       const uint8_t *dictionary, int layers, uint8_t *tallies,
                                       uint8_t alarm) {
    switch (spans) {
    case 1: return SWEEP(1);
    case 2: return SWEEP(2);
    case 3: return SWEEP(3);
    case 4: return SWEEP(4);
    case 5: return SWEEP(5);
    default: return SWEEP(NQ_MAX_SPANS);
    }
}
