/* The portable kernel alone, in the one-word form that MSVC compiles. */
#include "_native/kernels/portable.c"

const nq_kernel *nq_runnable_kernel(int index) { return index == 0 ? &nq_portable : NULL; }
