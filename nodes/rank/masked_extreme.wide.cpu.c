/* The minimum or maximum under any mask, by the folds of masked.h. */
#include "nodes/memo.h"
#include "nodes/rank/masked.h"
#include "targets/words.h"

enum {
    BLOCK = 4 /* vectors that share the cost of finding a term */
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
