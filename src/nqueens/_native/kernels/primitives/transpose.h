/* Turning rows of bits into columns. See ../primitives.h. */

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

static NQ_TARGET void make_bitsets(uint64_t *slots, uint8_t *bitsets, size_t stride) {
    /* Two rounds make a 64 x 64 transposition, in each word of the vectors. */
    const vec ones = splat(UINT64_MAX);
    vec rows[8];
    for (int byte = 0; byte < 8; byte++) {
        for (int i = 0; i < 8; i++) {
            rows[i] = load(slots + i * LANES + byte * WORDS);
            store(slots + i * LANES + byte * WORDS, ones);
        }
        transpose(rows, 1);
        for (int i = 0; i < 8; i++) store(bitsets + (8 * byte + i) * stride, rows[i]);
    }
    for (int bit = 0; bit < 8; bit++) {
        for (int i = 0; i < 8; i++) rows[i] = load(bitsets + (8 * i + bit) * stride);
        transpose(rows, 8);
        for (int i = 0; i < 8; i++) store(bitsets + (8 * i + bit) * stride, differ(rows[i], ones));
    }
}
