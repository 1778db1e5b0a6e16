/* The portable kernel, which every CPU can run.
 * This file defines the vector operations. primitives.h says what each must do.
 *
 * With GCC and Clang a vector is two 64-bit words, and the compiler uses whatever vector
 * instructions the target always has. With other compilers a vector is a single word. */
#include <string.h>

#include "compiler.h"

#define NQ_TARGET
#define OP NQ_INLINE

#ifdef NQ_GNU
#define LANES 16
typedef uint64_t vec __attribute__((vector_size(LANES), may_alias));
OP vec load(const void *from) { return *(const vec *)from; }
OP vec splat(uint64_t word) { return (vec){word, word}; }
OP int overlap(vec a, vec b) { return ((a & b)[0] | (a & b)[1]) != 0; }
OP unsigned zero_words(vec v) { return (v[0] == 0) | (unsigned)(v[1] == 0) << 1; }
#else
#define LANES 8
typedef uint64_t vec;
OP vec load(const void *from) {
    vec v;
    memcpy(&v, from, LANES);
    return v;
}
OP vec splat(uint64_t word) { return word; }
OP int overlap(vec a, vec b) { return (a & b) != 0; }
OP unsigned zero_words(vec v) { return v == 0; }
#endif

OP void store(void *to, vec v) { memcpy(to, &v, LANES); }
OP vec both(vec a, vec b) { return a & b; }
OP vec either(vec a, vec b) { return a | b; }
OP vec differ(vec a, vec b) { return a ^ b; }
OP vec shift_up(vec v, int bits) { return v << bits; }
OP vec shift_down(vec v, int bits) { return v >> bits; }
/* No byte overflows, so adding whole words carries nothing from one byte to the next. */
OP vec add_bytes(vec a, vec b) { return a + b; }
OP int count_bits(uint64_t word) { return nq_count_bits(word); }

/* Count the bits in each two bits, then in each four, and then in each byte. */
OP vec count_byte_bits(vec v) {
    v -= v >> 1 & splat(0x5555555555555555);
    v = (v & splat(0x3333333333333333)) + (v >> 2 & splat(0x3333333333333333));
    return (v + (v >> 4)) & splat(0x0f0f0f0f0f0f0f0f);
}

#include "primitives.h"
const nq_kernel nq_portable = NQ_KERNEL("portable");
