/* Stands in for MSVC's header, where a long has 32 bits. */
#define __forceinline inline

static inline unsigned char _BitScanForward(unsigned long *index, unsigned long bits) {
    if (!(unsigned)bits) return 0;
    *index = (unsigned long)__builtin_ctz((unsigned)bits);
    return 1;
}
