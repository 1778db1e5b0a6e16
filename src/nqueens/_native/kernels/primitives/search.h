/* The primitive of the puzzle search. See ../primitives.h. */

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
        int tightness = nq_tightness(count_bits(after->open[i]), after->tag[i], i);
        tightest = tightness < tightest ? tightness : tightest;
    }
    return tightest;
}
