/* Two values from 0 to 32767 in the halves of a word. C's + and - work on both at once, as long as
 * each result stays between 0 and 65535. */
#ifndef VXL_GPU_PAIRS_H
#define VXL_GPU_PAIRS_H

typedef uint32_t pair;

INLINE pair make_pair(uint32_t low, uint32_t high)
{
    return low + (high << 16);
}
INLINE pair splat_pair(uint32_t value)
{
    return value * 0x10001U;
}
INLINE uint32_t low_half(pair p)
{
    return p & 0xffff;
}
INLINE uint32_t high_half(pair p)
{
    return p >> 16;
}

/* Each hexadecimal digit of the selector picks the byte for its place: 0 to 3 from a, and 4 to 7
 * from b. */
INLINE uint32_t pick_bytes(uint32_t a, uint32_t b, uint32_t selector)
{
#ifdef __CUDA_ARCH__
    return __byte_perm(a, b, selector);
#else
    uint32_t result = 0;
    UNROLL
    for (int i = 0; i < 4; i++) {
        uint32_t digit = selector >> 4 * i;
        result |= ((digit & 4 ? b : a) >> 8 * (digit & 3) & 0xff) << 8 * i;
    }
    return result;
#endif
}

INLINE pair swap_halves(pair p)
{
    return pick_bytes(p, 0, 0x1032);
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900

INLINE pair min_pair(pair a, pair b)
{
    return __vminu2(a, b);
}
INLINE pair max_pair(pair a, pair b)
{
    return __vmaxu2(a, b);
}
/* min(a + b, c) */
INLINE pair add_min_pair(pair a, pair b, pair c)
{
    return __viaddmin_u16x2(a, b, c);
}

#else

/* All ones in the halves where a >= b. */
INLINE uint32_t at_least_pair(pair a, pair b)
{
    uint32_t signs = a + 0x80008000U - b;
#ifdef __CUDA_ARCH__
    asm("prmt.b32 %0, %0, 0, 0xbb99;" : "+r"(signs));
    return signs;
#else
    return (signs >> 15 & 0x10001U) * 0xffff;
#endif
}

INLINE pair min_pair(pair a, pair b)
{
    return a ^ ((a ^ b) & at_least_pair(a, b));
}
INLINE pair max_pair(pair a, pair b)
{
    return b ^ ((a ^ b) & at_least_pair(a, b));
}
INLINE pair add_min_pair(pair a, pair b, pair c)
{
    return min_pair(a + b, c);
}

#endif

#endif
