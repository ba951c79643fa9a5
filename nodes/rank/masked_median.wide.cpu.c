/* The median under any mask. */
#include "nodes/rank/masked.h"
#include "targets/cpu/row.h"
#include "targets/words.h"

enum {
    BLOCK = 4 /* sums that advance together */
};

/* AVX2 compares only signed bytes in one step, so there a value has its top bit flipped. */
INLINE vu8 comparable(vu8 value)
{
#ifdef VXL_AVX2
    return value ^ 128;
#else
    return value;
#endif
}

/* The bound is a plain value, and not 0. */
INLINE vu8 reaches(vu8 value, vu8 bound)
{
#ifdef VXL_AVX2
    return (vu8)_mm256_cmpgt_epi8((vint)value, (vint)comparable(bound - 1));
#else
    return at_least_u8(value, bound);
#endif
}

/* Bit by bit, the highest value that at least half of them reach. Zeros follow them, up to a whole
 * block. */
INLINE vu8 median_of(const vu8 *values, int count, int lowest_bit)
{
    vu8 median = splat_u8(0);
    for (int bit = 128; bit >= lowest_bit; bit >>= 1) {
        vu8 trial = median | splat_u8(bit), reached[BLOCK] = {};
        for (int first = 0; first < count; first += BLOCK) {
            UNROLL
            for (int i = 0; i < BLOCK; i++)
                reached[i] -= reaches(values[first + i], trial);
        }
        vu8 all = reached[0] + reached[1] + reached[2] + reached[3];
        median = select_u8(at_least_u8(all, splat_u8(count - count / 2)), trial, median);
    }
    return median;
}

void PER_ISA(masked_median)(const struct vxl_row *restrict row,
                            const uint8_t *const *restrict lines)
{
    const struct vxl_mask *mask = (const struct vxl_mask *)row->sources[1].pixels;
    const int count = row->stage->args[MASK_COUNT].i;
    const uint8_t *taps[VXL_MASK_CELLS];
    vu8 values[VXL_MASK_CELLS + BLOCK];
    for (int i = 0; i < count; i++)
        taps[i] = lines[(ptrdiff_t)mask->taps[i][1] * VXL_PORTS] +
                  (ptrdiff_t)mask->taps[i][0] * row->channels;
    for (int i = 0; i < BLOCK; i++)
        values[count + i] = comparable(splat_u8(0));
    ptrdiff_t length = VXL_MAX((ptrdiff_t)row->count * row->channels, LANES_8);
    for (ptrdiff_t next = 0; next < length; next += LANES_8) {
        ptrdiff_t x = VXL_MIN(next, length - LANES_8);
        for (int i = 0; i < count; i++)
            values[i] = comparable(load_u8(taps[i] + x));
        store_u8(row->out[0] + x, median_of(values, count, row->stage->constants[MASK_SETTING]));
    }
}
