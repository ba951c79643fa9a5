/* Doubles a row on the CPU: each of the input's columns gives an even and an odd pixel. */
#include "nodes/pyramid/columns.h"

enum {
    SUMS,
    PAIRS
};

INLINE vi16 quantised_u8(const uint8_t *sums, struct taps taps)
{
    vi16 sum = splat_i16(0);
    UNROLL
    for (ptrdiff_t k = 0; k < 3; k++)
        sum += splat_i16(whole_weight(taps, (int)k)) * load_i16(sums + 2 * k, PIXEL_S16);
    return sum >> 8 << 2;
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

/* A pair has the size of a sum. It writes whole vectors. */
INLINE void make_pairs(uint8_t *restrict pairs, const uint8_t *restrict sums, int count, int type)
{
    ptrdiff_t size = sum_size(type);
    for (ptrdiff_t i = 0; i < count * size; i += sum_lanes(type) * size) {
        if (type == PIXEL_U8) {
            vu16 even = (vu16)quantised_u8(sums + i, doubling_taps(0));
            vu16 odd = (vu16)quantised_u8(sums + i, doubling_taps(1));
            store_i16(pairs + i, PIXEL_S16, (vi16)(even | odd << 8));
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
    if (type == PIXEL_U8)
        make_pairs(pairs, sums, last - first + 1, PIXEL_U8);
    else
        make_pairs(pairs, sums, last - first + 1, PIXEL_S16);
    memcpy(row->out[0], pairs + row->x % 2 * pixel_size(type),
           (size_t)row->count * pixel_size(type));
}
