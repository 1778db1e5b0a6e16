/* The primitive `make_bitsets`, and the transposition that it shares with `weigh`.
 *
 * A placement arrives as a word with a bit for each diagonal. A join wants the opposite: a
 * bitset for each diagonal, with a bit for each placement (../kernel.h draws both). Moving
 * the bits one at a time would take 4,096 steps for 64 placements. Instead, each step here
 * swaps whole blocks of a matrix, in every word of a vector at once. */

/* Swap the bits of `high` that are in `mask` with the bits of `low` that are `distance`
 * places further up. */
NQ_INLINE NQ_TARGET void exchange(vec *low, vec *high, int distance, uint64_t mask) {
    vec moved = both(differ(shift_down(*low, distance), *high), splat(mask));
    *high = differ(*high, moved);
    *low = differ(*low, shift_up(moved, distance));
}

/* Transpose many 8 x 8 matrices at once. Vector i holds row i of each of them.
 *
 * A cell is `width` bits wide. With a width of 1 a row is a byte, and with a width of 8 it
 * is a 64-bit word. The first loop swaps the two 4 x 4 blocks that are off the diagonal.
 * The second does the same within each 4 x 4 block, and the third within each 2 x 2. */
NQ_INLINE NQ_TARGET void transpose(vec *rows, int width) {
    /* These masks pick cells 0 to 3 of a row; cells 0, 1, 4 and 5; and the even cells. */
    const uint64_t halves = width == 1 ? 0x0f0f0f0f0f0f0f0f : 0x00000000ffffffff;
    const uint64_t pairs = halves ^ (halves << (2 * width)), cells = pairs ^ (pairs << width);
    for (int i = 0; i < 4; i++) exchange(&rows[i], &rows[i + 4], 4 * width, halves);
    for (int i = 0; i < 4; i++) {
        int row = i + (i & 2); /* 0, 1, 4 and 5 */
        exchange(&rows[row], &rows[row + 2], 2 * width, pairs);
    }
    for (int i = 0; i < 8; i += 2) exchange(&rows[i], &rows[i + 1], width, cells);
}

static NQ_TARGET void make_bitsets(uint64_t *slots, uint8_t *bitsets, size_t stride) {
    /* Each word position in the vectors holds a matrix of 64 x 64 bits. The first loop
     * transposes the bits within each 8 x 8 block, and the second transposes the blocks.
     * The second also inverts the bits, because a bitset says who avoids a diagonal. */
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
