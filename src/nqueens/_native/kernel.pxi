# The C primitives. kernels/kernel.h says what each one does.
# Uses: no other file.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "_native/kernels/compiler.h" nogil:
    const char *NQ_COMPILER
    int nq_lowest_bit(uint64_t bits)
    int nq_count_bits(uint64_t bits)
    void nq_raise_flag(int *flag)
    bint nq_flag_is_up(const int *flag)

cdef extern from "_native/kernels/pages.h" nogil:
    void nq_discard_pages(void *block, size_t size)
    void nq_discard_freed_pages()

cdef extern from "_native/kernels/kernel.h" nogil:
    enum:
        NQ_MAX_LANES
        NQ_LAYER_SLOTS
        NQ_PASS_LAYERS
        NQ_STRIDE
        NQ_BITSETS
        NQ_FALLING
        NQ_LIVE
        NQ_DICTIONARY_ENTRIES
        NQ_MAX_SPANS
        NQ_MAX_QUEENS
        NQ_LEAF_BYTES
        NQ_LEAF_SLOTS
        NQ_MAX_LINES

    ctypedef struct nq_octet:
        uint64_t scale
        const uint8_t *own_weights
        const uint8_t *cross_weights
        uint32_t rows[8]
        const uint32_t *offsets

    ctypedef struct nq_leaf:
        uint8_t bitsets[NQ_BITSETS][NQ_LEAF_BYTES]
        uint16_t groups[NQ_LEAF_SLOTS]

    ctypedef struct nq_scratch:
        pass

    ctypedef struct nq_sieve:
        int queens
        int rising[NQ_MAX_QUEENS]
        int falling[NQ_MAX_QUEENS]
        uint32_t open[NQ_MAX_QUEENS]
        const uint16_t *entries
        const uint16_t *carries
        int entry_bits
        const uint32_t *offsets
        nq_scratch *scratch
        size_t *hits_seen

    ctypedef struct nq_lines:
        uint64_t open[NQ_MAX_LINES]
        int64_t tag[NQ_MAX_LINES]

    ctypedef struct nq_kernel:
        const char *name
        int lanes
        void (*make_bitsets)(uint64_t *, uint8_t *, size_t) noexcept nogil
        size_t (*keep_avoiders)(
            const uint64_t *, size_t, uint64_t, uint64_t *
        ) noexcept nogil
        void (*compile)(const uint16_t *, size_t, uint8_t *, int) noexcept nogil
        const uint16_t *(*sweep)(
            const uint16_t *, const uint16_t *, int, const uint8_t *, int, uint8_t *,
            uint8_t,
        ) noexcept nogil
        uint64_t (*sieve)(
            const nq_leaf *, const nq_sieve *, uint64_t, const uint64_t *, size_t
        ) noexcept nogil
        void (*weigh)(
            const uint8_t *, const uint16_t *, size_t, const nq_octet *, uint16_t *
        ) noexcept nogil
        uint64_t (*dot)(const uint8_t *, const uint16_t *, size_t) noexcept nogil
        int (*narrow)(const nq_lines *, int, int, int, nq_lines *) noexcept nogil

    const nq_kernel *nq_runnable_kernel(int index)
    int nq_tightness(int open_squares, int64_t tag, int position)
    size_t nq_entry_vectors(int layers)
    int nq_slot(int lane, int lanes)


cdef dict detect_kernels():
    """Return the address of each kernel that can run here, by name and best first."""
    cdef dict addresses = {}
    cdef const nq_kernel *kernel = nq_runnable_kernel(0)
    while kernel != NULL:
        name = kernel.name.decode("ascii")
        if name in addresses:
            raise ImportError(f"two kernels are named {name}")
        addresses[name] = <size_t>kernel
        kernel = nq_runnable_kernel(len(addresses))
    return addresses


# The CPU is asked once, at import, because asking is slow in a virtual machine.
cdef dict kernel_addresses = detect_kernels()
KERNELS = tuple(kernel_addresses)
COMPILER = NQ_COMPILER.decode("ascii")


cdef const nq_kernel *find_kernel(str name) except NULL:
    if name not in kernel_addresses:
        raise ValueError(f"the {name} kernel cannot run here")
    return <const nq_kernel *><size_t>kernel_addresses[name]
