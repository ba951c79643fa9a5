/* The candidates for a corner list. corner_list.c describes both stages. Each turn of these loops
 * takes 64 pixels, because the branch on how many of them count cannot be predicted. */
#include "nodes/regions/bit_rows.h"
#include "nodes/vectors.h"
#include "targets/cpu/row.h"

enum {
    RUN = 64
};

INLINE uint64_t test_run(const uint8_t *pixels, int type)
{
    if (type == PIXEL_U8)
        return bits_above(pixels, 0);
    vi32 any = splat_i32(0);
    UNROLL
    for (int i = 0; i < RUN; i += LANES_32)
        any |= load_i32(pixels + i * sizeof(float), type);
    if (!any_i32(any != 0))
        return 0;
    uint64_t bits = 0;
    UNROLL
    for (int i = 0; i < RUN; i += LANES_32) {
        vf32 strength = f32_of_bits(load_i32(pixels + i * sizeof(float), type));
        bits |= (uint64_t)lane_bits_i32(abs_f32(strength) > 0.0f) << i;
    }
    return bits;
}

/* Visits the span's pixels from `from` to before `to`. */
INLINE void find(const struct vxl_row *row, const uint8_t *line, int type, int from, int to)
{
    for (int x = from; x < to; x += RUN) {
        int start = VXL_MAX(VXL_MIN(x, row->count - RUN), 0);
        const uint8_t *pixels = line + (ptrdiff_t)start * pixel_size(type);
        uint64_t bits = test_run(pixels, type) >> (x - start) << (x - start);
        if (to - start < RUN)
            bits &= ((uint64_t)1 << (to - start)) - 1;
        if (!bits)
            continue;
        int32_t strengths[RUN];
        for (int i = 0; i < RUN && type == PIXEL_U8; i += LANES_32)
            store_ints(strengths + i, bits_of_f32(to_f32(load_i32(pixels + i, type) - 1)));
        vxl_emit(row->emitter, row->x + start, row->y, bits,
                 type == PIXEL_U8 ? strengths : (const int32_t *)pixels);
    }
}

void PER_ISA(find_strengths)(const struct vxl_row *restrict row,
                             const uint8_t *const *restrict lines)
{
    const union vxl_word *region = row->stage->args;
    if (row->y >= region[1].i && row->y < region[3].i)
        find(row, lines[0], PIXEL_F32, VXL_MAX(region[0].i - row->x, 0),
             VXL_MIN(region[2].i - row->x, row->count));
}

void PER_ISA(find_scores)(const struct vxl_row *restrict row, const uint8_t *const *restrict lines)
{
    find(row, lines[0], PIXEL_U8, 0, row->count);
}
