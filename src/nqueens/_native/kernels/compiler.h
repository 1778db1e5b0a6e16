/* Everything that GCC, Clang and MSVC spell differently. */
#ifndef NQ_COMPILER_H
#define NQ_COMPILER_H

#include <stdint.h>

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define NQ_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define NQ_ARM 1
#endif

#define NQ_QUOTE(text) #text
#define NQ_TEXT(macro) NQ_QUOTE(macro)
#if defined(__clang__)
#define NQ_COMPILER "Clang " __clang_version__
#elif defined(__GNUC__)
#define NQ_COMPILER "GCC " __VERSION__
#else
#define NQ_COMPILER "MSVC " NQ_TEXT(_MSC_VER)
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(NQ_AS_MSVC) /* set by a check */

#define NQ_GNU 1
#define NQ_INLINE static inline __attribute__((always_inline))
#define NQ_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NQ_UNROLL _Pragma("GCC unroll 8")
#define NQ_PREFETCH(address) __builtin_prefetch(address, 0, 2)
#ifndef NQ_ENABLE /* an emulated build enables nothing */
#define NQ_ENABLE(features) __attribute__((target(features)))
#endif
NQ_INLINE int nq_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }

#else

#include <intrin.h>
#define NQ_INLINE static __forceinline
#define NQ_UNLIKELY(condition) (condition)
#define NQ_UNROLL
#if defined(_M_X64) && !defined(_M_ARM64EC)
#define NQ_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T1)
#else
#define NQ_PREFETCH(address) (void)(address)
#endif
#define NQ_ENABLE(features) /* MSVC has none: setup.py gives a kernel's file its /arch */
NQ_INLINE int nq_lowest_bit(uint64_t bits) {
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits)) return (int)index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return (int)index + 32;
}

#endif

/* A flag that one thread raises and another polls. It guards no other data. */
#ifdef NQ_GNU
NQ_INLINE void nq_raise_flag(int *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELAXED); }
NQ_INLINE int nq_flag_is_up(const int *flag) { return __atomic_load_n(flag, __ATOMIC_RELAXED); }
#else
NQ_INLINE void nq_raise_flag(int *flag) { *(volatile int *)flag = 1; }
NQ_INLINE int nq_flag_is_up(const int *flag) { return *(const volatile int *)flag; }
#endif

/* For targets with no instruction, where the builtin would be a library call. */
NQ_INLINE int nq_count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(bits * UINT64_C(0x0101010101010101) >> 56);
}

#endif
