/* Finds out, at run time, which kernels this CPU and this operating system can run.
 *
 * One build holds every kernel for its architecture. This file is compiled with no special
 * instructions enabled, so that it is safe to run on any CPU. */
#include "compiler.h"
#include "kernel.h"

extern const nq_kernel nq_avx512, nq_avx2, nq_neon, nq_portable;

#ifdef NQ_X86
enum { EAX, EBX, ECX, EDX };

/* `cpuid` fills out[EAX] to out[EDX] with one page (a "leaf") of the CPU's feature bits.
 * `saved_registers` returns a bit for each kind of register that the operating system
 * saves when it switches threads. It may be called only if the CPU reports OSXSAVE. */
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

/* Whether both the CPU and the operating system support each x86 kernel. */
typedef struct {
    int avx2, avx512;
} x86_support;

static x86_support detect_x86(void) {
    enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 };           /* leaf 1, ECX */
    enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8 };                  /* leaf 7, EBX */
    enum { AVX512_BITALG = 1 << 12 };                                      /* leaf 7, ECX */
    /* The bits of saved_registers() that AVX2 needs, and those that AVX-512 needs. */
    enum { YMM_STATE = 0x6, ZMM_STATE = 0xe6 };
    uint32_t highest[4], basic[4], extended[4];
    x86_support support = {0, 0};

    cpuid(0, highest);
    if (highest[EAX] < 7) return support;
    cpuid(1, basic);
    cpuid(7, extended);
    if (!has(basic[ECX], POPCNT | OSXSAVE | AVX) || !has(extended[EBX], BMI1 | AVX2 | BMI2))
        return support;

    /* The system must also save the wide registers when it switches threads. */
    uint32_t saved = saved_registers();
    support.avx2 = has(saved, YMM_STATE);
#ifndef __APPLE__ /* macOS saves the AVX-512 state only for threads that have used it. */
    /* Leaf 7, EBX: the F, DQ, CD, BW and VL extensions. The kernel asks only for F and BW,
     * but MSVC may use any of the five. */
    const uint32_t avx512 = 0xd0030000;
    support.avx512 =
        has(saved, ZMM_STATE) && has(extended[EBX], avx512) && has(extended[ECX], AVX512_BITALG);
#endif
    return support;
}
#endif

const nq_kernel *nq_runnable_kernel(int index) {
#ifdef NQ_X86
    const x86_support x86 = detect_x86();
    (void)x86; /* It is unused in a build that has no vector kernel. */
#endif
    /* The kernels of this build, best first, with NULL for any that cannot run here.
     * setup.py defines NQ_WITHOUT_<KERNEL> if the compiler could not build one. */
    const nq_kernel *kernels[] = {
#if defined(NQ_X86) && !defined(NQ_WITHOUT_AVX512)
        x86.avx512 ? &nq_avx512 : NULL,
#endif
#if defined(NQ_X86) && !defined(NQ_WITHOUT_AVX2)
        x86.avx2 ? &nq_avx2 : NULL,
#endif
#if defined(NQ_ARM) && !defined(NQ_WITHOUT_NEON)
        &nq_neon,
#endif
        &nq_portable,
    };
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
        if (kernels[i] != NULL && index-- == 0) return kernels[i];
    return NULL;
}
