# The C primitives. kernels/kernel.h says what each one does.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "_native/kernels/compiler.h" nogil:
    const char *NQ_COMPILER
    int nq_lowest_bit(uint64_t bits)
    int nq_count_bits(uint64_t bits)
    void nq_raise_flag(int *flag)
    bint nq_flag_is_up(const int *flag)

cdef extern from "_native/kernels/kernel.h" nogil:
    enum:
        NQ_MAX_LANES
        NQ_LAYER_SLOTS
        NQ_PASS_LAYERS
        NQ_SQUARES
        NQ_MAX_LINES

    ctypedef struct nq_lines:
        uint64_t open[NQ_MAX_LINES]
        int64_t tag[NQ_MAX_LINES]

    ctypedef struct nq_kernel:
        const char *name
        int lanes
        void (*tabulate)(
            const uint64_t *, const uint8_t *, int, uint8_t *
        ) noexcept nogil
        size_t (*sweep)(
            const uint16_t *, size_t, int, const uint8_t *, int, uint8_t *, uint8_t
        ) noexcept nogil
        void (*weigh)(
            const uint8_t *, int, int, const uint8_t *, const uint8_t *, uint32_t *,
            size_t,
        ) noexcept nogil
        uint64_t (*dot)(
            const uint8_t *, int, int, const uint32_t *, size_t
        ) noexcept nogil
        int (*narrow)(const nq_lines *, int, int, int, nq_lines *) noexcept nogil

    const nq_kernel *nq_runnable_kernel(int rank)
    int nq_rank(int open_squares, int64_t tag, int position)
    int nq_slot(int lane, int lanes)


# Filled once, at import: CPUID takes microseconds under a hypervisor.
cdef const nq_kernel *runnable[8]


cdef tuple detect_kernels():
    cdef int rank = 0
    names = []
    while True:
        runnable[rank] = nq_runnable_kernel(rank)
        if runnable[rank] == NULL:
            return tuple(names)
        names.append(runnable[rank].name.decode("ascii"))
        rank += 1


cdef tuple kernel_names = detect_kernels()
KERNELS = kernel_names
COMPILER = NQ_COMPILER.decode("ascii")


cdef const nq_kernel *find_kernel(str name) except NULL:
    if name not in kernel_names:
        raise ValueError(f"the {name} kernel cannot run here")
    return runnable[kernel_names.index(name)]
