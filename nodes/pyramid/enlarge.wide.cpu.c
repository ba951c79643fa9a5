/* Doubles a row on the CPU: each of the input's columns gives an even and an odd pixel. */
#include "nodes/pyramid/columns.h"

enum {
    SUMS,
    PAIRS
};

/* It has 14 bits, of which a pixel keeps the top 6. */
INLINE vu16 weighted_u8(const uint8_t *sums, struct taps taps)
{
    vu16 sum = splat_u16(0);
    UNROLL
    for (ptrdiff_t k = 0; k < 3; k++)
        sum += splat_u16(whole_weight(taps, (int)k)) * (vu16)load_i16(sums + 2 * k, PIXEL_S16);
    return sum;
}

INLINE vi32 quantised_s16(const uint8_t *sums, struct taps taps)
{
    vf32 sum = splat_f32(0);
    UNROLL
    for (ptrdiff_t k = 0; k < 3; k++)
        sum = fma_f32(splat_f32(0.25f * real_weight(taps, (int)k)),
                      f32_of_bits(load_i32(sums + 4 * k, PIXEL_F32)), sum);
    return 4 * trunc_i32(sum);
}

/* A pair has the size of a sum. Fewer than a vector are treated as one. */
INLINE void make_pairs(uint8_t *restrict pairs, const uint8_t *restrict sums, int count, int type)
{
    ptrdiff_t size = sum_size(type), last = VXL_MAX(count - sum_lanes(type), 0) * size;
    for (ptrdiff_t next = 0; next < count * size; next += sum_lanes(type) * size) {
        ptrdiff_t i = VXL_MIN(next, last);
        if (type == PIXEL_U8) {
            vu16 even = weighted_u8(sums + i, doubling_taps(0));
            vu16 odd = weighted_u8(sums + i, doubling_taps(1));
            store_i16(pairs + i, PIXEL_S16, (vi16)((even >> 6 & 0xfc) | (odd << 2 & 0xfc00)));
        } else {
            vu32 even = (vu32)quantised_s16(sums + i, doubling_taps(0));
            vu32 odd = (vu32)quantised_s16(sums + i, doubling_taps(1));
            store_i32(pairs + i, PIXEL_S32, (vi32)((even & 0xffff) | odd << 16));
        }
    }
}

vxl_row_f PER_ISA(enlarge);
void PER_ISA(enlarge)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    int first = row->x / 2, last = (row->x + row->count - 1) / 2, type = row->sources->type;
    uint8_t *pairs = memo_line(row, PAIRS);
    const uint8_t *sums = PER_ISA(sum_columns)(row->sources, first - 1, last + 1, row->y / 2,
                                               doubling_taps(row->y), memo_line(row, SUMS), pairs);
    bool is_whole_pairs = row->x % 2 == 0 && row->count % 2 == 0;
    uint8_t *out = is_whole_pairs ? row->out[0] : pairs;
    if (type == PIXEL_U8)
        make_pairs(out, sums, last - first + 1, PIXEL_U8);
    else
        make_pairs(out, sums, last - first + 1, PIXEL_S16);
    if (!is_whole_pairs)
        memcpy(row->out[0], pairs + row->x % 2 * pixel_size(type),
               (size_t)row->count * pixel_size(type));
}
