/* The AVX-512 kernel alone, for any CPU. */
#define NQ_ENABLE(features)
#include "_native/kernels/avx512.c"

const nq_kernel *nq_runnable_kernel(int index) { return index == 0 ? &nq_avx512 : NULL; }
