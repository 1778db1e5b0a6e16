/* Stands in for the compiler's header, with plain C for every intrinsic. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define _mm_popcnt_u64 __builtin_popcountll
