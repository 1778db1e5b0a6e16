/* The primitive `narrow`, which is the inner step of ../../search/tightest.pxi.
 *
 * After each queen, the search must remove the squares that she attacks from every empty
 * line, and find the line that has the fewest left. These loops use masks in place of
 * branches, so that the compiler can vectorise them. ../kernel.h gives the contract, and
 * draws a line's tag and its tightness. */

static NQ_TARGET int narrow(const nq_lines *__restrict before, int count, int line, int square,
                            nq_lines *__restrict after) {
    const uint64_t bit = UINT64_C(1) << square, last_open = before->open[count - 1];
    const int64_t last_tag = before->tag[count - 1];
    /* The loop covers count - 1 lines, rounded up to a multiple of eight so that it is all
     * whole vectors. What it writes for the extra lines is never used. */
    for (int i = 0; i < ((count + 6) & ~7); i++) {
        /* `filled` is all ones for the queen's own line, and 0 for the others. Her line is
         * replaced by the last one, which keeps the list free of gaps. */
        int64_t tag = before->tag[i], filled = -(int64_t)((tag & NQ_LINE_MASK) == line);
        uint64_t open = before->open[i] ^ ((before->open[i] ^ last_open) & filled);
        tag ^= (tag ^ last_tag) & filled;
        /* She attacks one square straight across, and one `distance` to each side of it. */
        int64_t offset = (tag & NQ_LINE_MASK) - line, distance = offset < 0 ? -offset : offset;
        after->open[i] = open & ~(bit | (bit << distance) | (bit >> distance));
        after->tag[i] = tag;
    }
    int tightest = INT32_MAX;
    for (int i = 0; i < count - 1; i++) {
        int tightness = nq_tightness(count_bits(after->open[i]), after->tag[i], i);
        tightest = tightness < tightest ? tightness : tightest;
    }
    return tightest;
}
