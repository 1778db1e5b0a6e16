/* The primitive `keep_avoiders`, which filters a list of placements by one diagonal.
 *
 * A join sorts one quarter's placements into a tree, so that all those in a node use some
 * diagonal, which is the node's "pin". Placements of the other quarter that also use the
 * pin cannot survive there, and this removes them. ../kernel.h gives the contract, and
 * ../primitives.h lists the vector operations. */

/* About half the words pass, so a branch on each would often be mispredicted. Instead,
 * store every word, and advance past it only if it passed. */
static NQ_TARGET size_t keep_avoiders(const uint64_t *words, size_t count, uint64_t pin,
                                      uint64_t *kept) {
    size_t size = 0, i = 0;
#if LANES > 16 /* Only the wide kernels take a whole vector at a time. */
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
