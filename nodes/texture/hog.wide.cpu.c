#include "nodes/texture/hog.h"

#include "nodes/vectors.h"

/* Row y with its edge pixels repeated, in a ring of three. */
static const uint8_t *copy_line(const struct vxl_cells *cells, int y, uint8_t *lines)
{
    uint8_t *line = lines + (ptrdiff_t)((y + 1) % 3) * (cells->width + VXL_HOG_SLACK) + 1;
    memcpy(line, vxl_view_row(cells->input, edge_index(y, cells->height, EDGE_REPLICATE)),
           cells->width);
    line[-1] = line[0];
    line[cells->width] = line[cells->width - 1];
    return line;
}

/* The place on the diamond grows with the angle, and is exact at multiples of 45 degrees. */
INLINE vi32 bin_of(const struct vxl_cells *cells, vi32 gx, vi32 gy)
{
    vf32 along = divide_f32(to_f32(gx), to_f32(abs_i32(gx) + abs_i32(gy)));
    vf32 place = select_f32(gy < 0, 3.0f + along, 1.0f - along);
    vi32 bin = splat_i32(0);
    for (int i = 1; i < cells->bin_count; i++)
        bin -= ones_i32(place >= cells->starts[i]);
    return bin;
}

INLINE void vote_in_line(const struct vxl_cells *cells, const uint8_t *above, const uint8_t *line,
                         const uint8_t *below, int16_t *bins)
{
    const int end = cells->width - cells->width % cells->cell_width;
    const float area = (float)cells->cell_width * (float)cells->cell_height;
    for (int x = 0; x < end; x += LANES_32) {
        vi32 gx = load_i32(line + x + 1, PIXEL_U8) - load_i32(line + x - 1, PIXEL_U8);
        vi32 gy = load_i32(below + x, PIXEL_U8) - load_i32(above + x, PIXEL_U8);
        vf32 square = to_f32(gx * gx + gy * gy);
        uint32_t voters = lane_bits_i32((square >= area * area) & (x + iota_i32() < end));
        if (!voters)
            continue;
        int32_t votes[LANES_32], places[LANES_32];
        vi32 firsts = load_ints(cells->firsts + x);
        store_ints(places, firsts + bin_of(cells, gx, gy));
        store_ints(votes, trunc_i32(divide_f32(sqrt_f32(square), splat_f32(area))));
        for (; voters; voters &= voters - 1) {
            int lane = __builtin_ctz(voters);
            bins[places[lane]] = (int16_t)(bins[places[lane]] + votes[lane]);
        }
    }
}

void PER_ISA(vote_in_cells)(const struct vxl_cells *cells, int row, uint8_t *lines, int16_t *bins)
{
    int first = row * cells->cell_height;
    const uint8_t *above = copy_line(cells, first - 1, lines),
                  *line = copy_line(cells, first, lines);
    for (int y = first; y < first + cells->cell_height; y++) {
        const uint8_t *below = copy_line(cells, y + 1, lines);
        vote_in_line(cells, above, line, below, bins);
        above = line;
        line = below;
    }
}

/* The squares' halves are summed apart, in runs that cannot overflow. */
INLINE float length_of(const int16_t *values, size_t count)
{
    /* For 32 lanes of ones, and then 32 of zeros. */
    static const int64_t masks[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    int64_t sum = 0;
    for (size_t i = 0; i < count;) {
        vi32 low = splat_i32(0), high = low;
        for (size_t end = VXL_MIN(count, i + 16384); i < end; i += LANES_16) {
            int16_t mask[LANES_16];
            memcpy(mask, (const uint8_t *)masks + sizeof(*mask) * (32 - VXL_MIN(count - i, 32)),
                   sizeof(mask));
            vi16 value = load_i16((const uint8_t *)(values + i), PIXEL_S16) &
                         load_i16((const uint8_t *)mask, PIXEL_S16);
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
