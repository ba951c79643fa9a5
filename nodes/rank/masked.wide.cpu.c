#include "nodes/rank/masked.h"

#include "nodes/memo.h"
#include "targets/cpu/row.h"
#include "targets/words.h"

enum {
    BLOCK = 4 /* vectors that share the cost of finding a term, or sums that advance together */
};

INLINE void fold_vectors(uint8_t *to, const uint8_t *const *terms, int count, ptrdiff_t x,
                         int vectors, int is_min)
{
    vu8 best[BLOCK];
    UNROLL
    for (ptrdiff_t i = 0; i < vectors; i++)
        best[i] = splat_u8(255 * is_min);
    for (int term = 0; term < count; term++) {
        UNROLL
        for (ptrdiff_t i = 0; i < vectors; i++) {
            vu8 value = load_u8(terms[term] + x + i * LANES_8);
            best[i] = is_min ? min_u8(best[i], value) : max_u8(best[i], value);
        }
    }
    UNROLL
    for (ptrdiff_t i = 0; i < vectors; i++)
        store_u8(to + x + i * LANES_8, best[i]);
}

/* The last block, or vector, overlaps the one before. */
INLINE void fold(uint8_t *to, const uint8_t *const *terms, int count, ptrdiff_t length, int is_min)
{
    const ptrdiff_t block = (ptrdiff_t)BLOCK * LANES_8;
    if (length >= block) {
        for (ptrdiff_t x = 0; x < length; x += block)
            fold_vectors(to, terms, count, VXL_MIN(x, length - block), BLOCK, is_min);
        return;
    }
    for (ptrdiff_t x = 0; x < length; x += LANES_8)
        fold_vectors(to, terms, count, VXL_MIN(x, length - LANES_8), 1, is_min);
}

void PER_ISA(masked_extreme)(const struct vxl_row *restrict row,
                             const uint8_t *const *restrict lines)
{
    const struct vxl_mask *mask = (const struct vxl_mask *)row->sources[1].pixels;
    const int *constants = row->stage->constants;
    ptrdiff_t length = VXL_MAX(row->count, LANES_8),
              wider = length + constants[MASK_SHAPE] % 16 - 1;
    ptrdiff_t pitch = (ptrdiff_t)vxl_round_up(wider, VXL_MAX_LANES);
    uint8_t *folds = memo_contents(row);
    for (int i = 0, next = 0; i <= mask->shared; i++) {
        const uint8_t *terms[VXL_MASK_CELLS];
        int count = 0;
        for (; next < mask->ends[i]; next++) {
            const struct vxl_term term = mask->terms[next];
            terms[count++] = term.column + (term.fold >= 0 ? folds + term.fold * pitch
                                                           : lines[(ptrdiff_t)term.dy * VXL_PORTS] -
                                                                 constants[MASK_LEFT]);
        }
        bool is_last = i == mask->shared;
        uint8_t *to = is_last ? row->out[0] : folds + i * pitch;
        if (constants[MASK_SETTING])
            fold(to, terms, count, is_last ? length : wider, 1);
        else
            fold(to, terms, count, is_last ? length : wider, 0);
    }
}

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
