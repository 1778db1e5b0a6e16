/* Everything that GCC, Clang and MSVC spell differently.
 *
 *   NQ_X86, NQ_ARM   defined if the target is 64-bit x86, or 64-bit Arm
 *   NQ_GNU           defined if the extensions of GCC and Clang may be used
 *   NQ_COMPILER      the compiler's name and version, as a string
 *   NQ_INLINE        declares a function that is always inlined
 *   NQ_UNLIKELY      hints that a condition is seldom true
 *   NQ_UNROLL        asks for the next loop to be unrolled
 *   NQ_PREFETCH      starts to fetch an address into the level 2 cache
 *   NQ_ENABLE        lets one function use instructions that the rest of the build may not
 *   nq_lowest_bit    the index of the lowest set bit of a word, which must not be 0 */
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

/* .ci/native defines NQ_AS_MSVC, so that it can test MSVC's branch with GCC. */
#if (defined(__GNUC__) || defined(__clang__)) && !defined(NQ_AS_MSVC)

#define NQ_GNU 1
#define NQ_INLINE static inline __attribute__((always_inline))
#define NQ_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NQ_UNROLL _Pragma("GCC unroll 8")
#define NQ_PREFETCH(address) __builtin_prefetch(address, 0, 2)
#ifndef NQ_ENABLE /* A build that emulates the instructions has defined it as nothing. */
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
/* MSVC has no such attribute. Instead, setup.py compiles each kernel with its own /arch. */
#define NQ_ENABLE(features)
NQ_INLINE int nq_lowest_bit(uint64_t bits) {
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits)) return (int)index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return (int)index + 32;
}

#endif

/* A flag that one thread raises and another polls. No other data depends on it, so the
 * accesses need to be atomic, but need no memory ordering. */
#ifdef NQ_GNU
NQ_INLINE void nq_raise_flag(int *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELAXED); }
NQ_INLINE int nq_flag_is_up(const int *flag) { return __atomic_load_n(flag, __ATOMIC_RELAXED); }
#else
NQ_INLINE void nq_raise_flag(int *flag) { *(volatile int *)flag = 1; }
NQ_INLINE int nq_flag_is_up(const int *flag) { return *(const volatile int *)flag; }
#endif

/* Count the set bits of a word. This is for code that must run on any CPU, where the
 * compiler's builtin could become a library call. It counts the bits in each two bits,
 * each four and each byte, and the multiplication then sums the bytes into the top one. */
NQ_INLINE int nq_count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(bits * UINT64_C(0x0101010101010101) >> 56);
}

#endif
