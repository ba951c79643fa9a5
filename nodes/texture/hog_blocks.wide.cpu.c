/* Normalises blocks of cells. */
#include "nodes/texture/hog.h"
#include "nodes/vectors.h"

/* The squares' halves are summed apart, in runs that cannot overflow. */
INLINE float length_of(const int16_t *values, size_t count)
{
    int64_t sum = 0;
    for (size_t i = 0; i < count;) {
        vi32 low = splat_i32(0), high = low;
        for (size_t end = VXL_MIN(count, i + 16384); i < end; i += LANES_16) {
            vi16 value =
                load_i16((const uint8_t *)(values + i), PIXEL_S16) & first_lanes_i16(count - i);
            vu32 squares = (vu32)add_products_i16(splat_i32(0), value, value);
            low += (vi32)(squares & 0xffff);
            high += (vi32)(squares >> 16);
        }
        sum += total_i32(low) + 65536 * (int64_t)total_i32(high);
    }
    return sqrtf((float)sum);
}

/* min(value / divisor, most) in Q7.8, toward zero. The last vector overruns. */
INLINE void divide_all(int16_t *to, const int16_t *values, size_t count, float divisor, float most)
{
    vf32 divisors = splat_f32(divisor == 0 ? 1e-7f : divisor);
    float highest = VXL_MIN(most * 256.0f, (float)INT16_MAX);
    for (size_t i = 0; i < count; i += LANES_32) {
        vf32 ratio =
            divide_f32(to_f32(load_i32((const uint8_t *)(values + i), PIXEL_S16)), divisors);
        store_i32((uint8_t *)(to + i), PIXEL_S16,
                  trunc_i32(clamp_f32(ratio * 256.0f, INT16_MIN, highest)));
    }
}

/* By the length of each block's own part of `measured`. The lengths go first, since each is one
 * long chain. */
static void divide_blocks(const struct vxl_blocks *blocks, int16_t *to, const int16_t *values,
                          const int16_t *measured, size_t measured_items, float most)
{
    size_t items = blocks->cells * blocks->bin_count;
    float lengths[VXL_HOG_BATCH];
    for (size_t i = 0; i < blocks->count; i++)
        lengths[i] = length_of(measured + i * measured_items, measured_items);
    for (size_t i = 0; i < blocks->count; i++)
        divide_all(to + i * items, values + i * items, items, lengths[i], most);
}

const int16_t *PER_ISA(normalize_blocks)(const struct vxl_blocks *blocks, float threshold)
{
    int16_t *bins = blocks->bins, *spare = blocks->spare;
    const int16_t *magnitudes = blocks->magnitudes;
    size_t bin_count = blocks->bin_count, items = blocks->cells * bin_count;
    if (threshold > 0) {
        divide_blocks(blocks, spare, bins, magnitudes ? magnitudes : bins,
                      magnitudes ? blocks->cells : items, threshold);
        divide_blocks(blocks, bins, spare, spare, items, INFINITY);
        return bins;
    }
    if (!magnitudes)
        return bins;
    for (size_t cell = 0; cell < blocks->count * blocks->cells; cell++)
        divide_all(spare + cell * bin_count, bins + cell * bin_count, bin_count, magnitudes[cell],
                   INFINITY);
    return spare;
}
