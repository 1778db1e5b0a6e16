/* Giving memory back to the operating system.
 *
 * After `free` alone, glibc keeps up to 64 MB for each thread that has run, in case it
 * is wanted again. With other C libraries, these functions do nothing. */
#ifndef NQ_PAGES_H
#define NQ_PAGES_H

#include <stdint.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/* Give back the whole pages inside a block that is about to be freed. `before` is the
 * number of bytes from the start of the block to the first page boundary. */
static inline void nq_discard_pages(void *block, size_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t before = (page - (uintptr_t)block % page) % page;
    if (size >= before + page)
        madvise((char *)block + before, (size - before) / page * page, MADV_DONTNEED);
}

/* Give back the pages of blocks that have already been freed. In a thread's own heap, this
 * reaches only the blocks that lie below one that is still in use. */
static inline void nq_discard_freed_pages(void) { malloc_trim(0); }
#else
static inline void nq_discard_pages(void *block, size_t size) { (void)block, (void)size; }
static inline void nq_discard_freed_pages(void) {}
#endif

#endif
