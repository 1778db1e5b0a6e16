/* The primitives of kernel.h, written once for every instruction set.
 *
 * The including file defines NQ_TARGET, LANES, the type `vec` and these:
 *
 *   load, store            aligned
 *   splat                  one 64-bit word in every position
 *   both, either, differ   AND, OR, XOR
 *   shift_up, shift_down   within 64-bit words
 *   add_bytes              may assume that no byte overflows
 *   count_byte_bits        the popcount of each byte
 *   overlap                whether two vectors share a bit
 *   zero_words             a bit for each 64-bit word, set if the word is 0
 *   count_bits             the popcount of one 64-bit word
 *   store_words            unaligned, of the words that a mask picks, closed up. It may
 *                          write a whole vector, and is needed only if LANES > 16.
 *
 * and then names its kernel with NQ_KERNEL.
 */
#include <string.h>

#include "kernel.h"

#define WORDS (LANES / 8)

#include "primitives/transpose.h"

#include "primitives/filter.h"
#include "primitives/search.h"
#include "primitives/sieve.h"
#include "primitives/table.h"
#include "primitives/tally.h"

#define NQ_KERNEL(name) \
    {name, LANES, make_bitsets, keep_avoiders, compile, sweep, sieve, weigh, dot, narrow}
