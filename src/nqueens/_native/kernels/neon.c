/* The NEON kernel, which every 64-bit Arm CPU can run.
 * This file defines the vector operations. primitives.h says what each must do. */
#include "compiler.h"

#ifdef NQ_ARM
#include <arm_neon.h>

#define NQ_TARGET
#define OP NQ_INLINE
#define LANES 16
typedef uint8x16_t vec;

OP vec load(const void *from) { return vld1q_u8((const uint8_t *)from); }
OP void store(void *to, vec v) { vst1q_u8((uint8_t *)to, v); }
OP vec splat(uint64_t word) { return vreinterpretq_u8_u64(vdupq_n_u64(word)); }
OP vec both(vec a, vec b) { return vandq_u8(a, b); }
OP vec either(vec a, vec b) { return vorrq_u8(a, b); }
OP vec differ(vec a, vec b) { return veorq_u8(a, b); }
OP vec shift_up(vec v, int bits) {
    return vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(v), vdupq_n_s64(bits)));
}
OP vec shift_down(vec v, int bits) { return shift_up(v, -bits); }
OP vec add_bytes(vec a, vec b) { return vaddq_u8(a, b); }
OP vec count_byte_bits(vec v) { return vcntq_u8(v); }
OP int overlap(vec a, vec b) { return vmaxvq_u32(vreinterpretq_u32_u8(both(a, b))) != 0; }
OP unsigned zero_words(vec v) {
    const uint64x2_t bits = vcombine_u64(vcreate_u64(1), vcreate_u64(2));
    return (unsigned)vaddvq_u64(vandq_u64(vceqzq_u64(vreinterpretq_u64_u8(v)), bits));
}
OP int count_bits(uint64_t word) { return vaddv_u8(vcnt_u8(vcreate_u8(word))); }

#include "primitives.h"
const nq_kernel nq_neon = NQ_KERNEL("neon");
#endif
