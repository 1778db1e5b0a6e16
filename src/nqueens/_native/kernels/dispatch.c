/* Which kernels this CPU, and this operating system, can run. */
#include "compiler.h"
#include "kernel.h"

extern const nq_kernel nq_avx512, nq_avx2, nq_neon, nq_portable;

#ifdef NQ_X86
enum { EAX, EBX, ECX, EDX };

#ifdef _MSC_VER
#include <intrin.h>
static void cpuid(int leaf, uint32_t *out) { __cpuidex((int *)out, leaf, 0); }
static NQ_ENABLE("xsave") uint32_t saved_registers(void) { return (uint32_t)_xgetbv(0); }
#else
#include <cpuid.h>
static void cpuid(int leaf, uint32_t *out) {
    __cpuid_count(leaf, 0, out[EAX], out[EBX], out[ECX], out[EDX]);
}
static uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int has(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

static int add_vector_kernels(const nq_kernel **kernels) {
    enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 };           /* leaf 1, ECX */
    enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8 };                  /* leaf 7, EBX */
    enum { AVX512_BITALG = 1 << 12 };                                      /* leaf 7, ECX */
    enum { YMM_STATE = 0x6, ZMM_STATE = 0xe6 };
    uint32_t highest[4], basic[4], extended[4];
    int count = 0;

    cpuid(0, highest);
    if (highest[EAX] < 7) return 0;
    cpuid(1, basic);
    cpuid(7, extended);
    if (!has(basic[ECX], POPCNT | OSXSAVE | AVX) || !has(extended[EBX], BMI1 | AVX2 | BMI2))
        return 0;

    /* The system must also save the wide registers. macOS turns the AVX-512
     * state on only for threads that have used it, so stop at AVX2 there. */
    uint32_t saved = saved_registers();
#if !defined(__APPLE__) && !defined(NQ_WITHOUT_AVX512) /* as setup.py says, if it must */
    const uint32_t avx512 = 0xd0030000; /* leaf 7, EBX: F, DQ, CD, BW and VL, as MSVC may use */
    if (has(saved, ZMM_STATE) && has(extended[EBX], avx512) && has(extended[ECX], AVX512_BITALG))
        kernels[count++] = &nq_avx512;
#endif
#ifndef NQ_WITHOUT_AVX2
    if (has(saved, YMM_STATE)) kernels[count++] = &nq_avx2;
#endif
    return count;
}
#elif defined(NQ_ARM) && !defined(NQ_WITHOUT_NEON)
static int add_vector_kernels(const nq_kernel **kernels) {
    kernels[0] = &nq_neon;
    return 1;
}
#else
static int add_vector_kernels(const nq_kernel **kernels) {
    (void)kernels;
    return 0;
}
#endif

const nq_kernel *nq_runnable_kernel(int index) {
    const nq_kernel *kernels[3];
    int count = add_vector_kernels(kernels);
    kernels[count++] = &nq_portable;
    return index < count ? kernels[index] : NULL;
}
