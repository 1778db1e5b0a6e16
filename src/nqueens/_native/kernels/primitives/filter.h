/* The primitive that takes a list down a node of the tree. See ../primitives.h. */

/* Whether a word passes is a coin toss, so store each one, and move on only if it did. */
static NQ_TARGET size_t keep_avoiders(const uint64_t *words, size_t count, uint64_t pin,
                                      uint64_t *kept) {
    size_t size = 0, i = 0;
#if LANES > 16
    for (; i + WORDS <= count; i += WORDS) {
        const vec some = load(words + i);
        const unsigned avoid = zero_words(both(some, splat(pin)));
        store_words(kept + size, some, avoid);
        size += (size_t)count_bits(avoid);
    }
#endif
    for (; i < count; i++) {
        const uint64_t word = words[i];
        kept[size] = word;
        size += !(word & pin);
    }
    return size;
}
