/* Stands in for the compiler's header, with plain C for every intrinsic. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define _mm_popcnt_u64 __builtin_popcountll

/* Debian 12's SIMDe lacks this one, so the compiler's own vector types do it. */
typedef int32_t sixteen_ints __attribute__((vector_size(64)));
#undef _mm512_cvtepi32_ps
#define _mm512_cvtepi32_ps(v) __builtin_convertvector((sixteen_ints)(v), simde__m512)
