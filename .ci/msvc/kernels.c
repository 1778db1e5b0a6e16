/* The portable kernel alone, in the one-word form that MSVC compiles. */
#include "_native/kernels/portable.c"

const nq_kernel *nq_runnable_kernel(int rank) { return rank == 0 ? &nq_portable : NULL; }
