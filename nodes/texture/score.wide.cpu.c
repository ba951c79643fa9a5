/* A tile's scores. Every sum is exact in 32 unsigned bits, since a pattern has fewer than 2^16
 * pixels. */
#include "nodes/texture/match.h"

#include "nodes/vectors.h"

enum {
    NARROW_TERMS = 128, /* bytes whose sum fits a signed 16-bit lane */
};

INLINE vf32 real(vu32 sum)
{
    return sample_to_f32((vi32)sum, PIXEL_U32);
}

/* Rounded down. The estimate is within 1. */
INLINE vi32 mean(vu32 sum, int count)
{
    vi32 estimate = trunc_i32(real(sum) * (1.0f / (float)count));
    vi32 rest = (vi32)(sum - (vu32)estimate * (uint32_t)count);
    return estimate - ones_i32(rest >= count) + ones_i32(rest < 0);
}

/* ---- Differences, summed directly ---- */

INLINE vu8 mean_difference(const struct vxl_match *match, const uint8_t *window, int is_xor)
{
    vi32 wide[2][2] = {};
    vi16 narrow[2] = {};
    int room = NARROW_TERMS;
    for (int row = 0; row < match->rows; row++, window += match->tile_width) {
        const uint8_t *pattern = vxl_view_row(match->pattern, row);
        for (int column = 0; column < match->columns;) {
            int end = VXL_MIN(match->columns, column + room);
            for (room -= end - column; column < end; column++) {
                vu8 a = load_u8(window + column), b = splat_u8(pattern[column]);
                vu8 difference = is_xor ? a ^ b : distance_u8(a, b);
                narrow[0] += alternate_u8(difference, 0);
                narrow[1] += alternate_u8(difference, 1);
            }
            if (room && (row + 1 < match->rows || column < match->columns))
                continue;
            UNROLL
            for (int i = 0; i < 4; i++)
                wide[i / 2][i % 2] += alternate_i16(narrow[i / 2], i % 2);
            narrow[0] = narrow[1] = splat_i16(0);
            room = NARROW_TERMS;
        }
    }
    int count = match->columns * match->rows;
    UNROLL
    for (int i = 0; i < 2; i++)
        narrow[i] = interleave_i16(mean((vu32)wide[i][0], count), mean((vu32)wide[i][1], count));
    return interleave_u8(narrow[0], narrow[1]);
}

static void difference_row(const struct vxl_match *match, const uint8_t *pixels, int count,
                           int16_t *scores)
{
    for (int x = 0; x < count; x += LANES_8) {
        uint8_t bytes[LANES_8];
        store_u8(bytes, match->method == VX_COMPARE_HAMMING
                            ? mean_difference(match, pixels + x, 1)
                            : mean_difference(match, pixels + x, 0));
        for (int i = 0; i < LANES_8; i += LANES_16)
            store_i16((uint8_t *)(scores + x + i), PIXEL_S16, load_i16(bytes + i, PIXEL_U8));
    }
}

/* ---- The rest, from sums of products and running sums of squares ---- */

INLINE vu32 squares(const uint8_t *pixels)
{
    vi32 value = load_i32(pixels, PIXEL_U8);
    return (vu32)multiply_pairs(value, value);
}

/* Moves each column's sum of squares down to the window that starts at that row. */
static void advance_columns(const struct vxl_match *match, const uint8_t *pixels, int row,
                            uint32_t *columns)
{
    const ptrdiff_t width = match->tile_width, rows = match->rows;
    for (ptrdiff_t x = 0; x < width && row > 0; x += LANES_32)
        store_u32(columns + x, load_u32(columns + x) + squares(pixels + (rows - 1) * width + x) -
                                   squares(pixels - width + x));
    for (ptrdiff_t x = 0; x < width && row == 0; x += LANES_32) {
        vu32 sum = squares(pixels + x);
        for (ptrdiff_t y = 1; y < rows; y++)
            sum += squares(pixels + y * width + x);
        store_u32(columns + x, sum);
    }
}

/* Sums of each `side` consecutive columns: each bit of the side doubles the sums so far, and adds
 * one more column if it is set. */
static const uint32_t *sum_windows(const uint32_t *columns, int side, int count, uint32_t *sums)
{
    const uint32_t *from = columns;
    for (int bit = 30 - __builtin_clz(side); bit >= 0; bit--, from = sums) {
        int span = side >> bit, old = span / 2;
        for (int x = 0; x < count + side - span; x += LANES_32) {
            vu32 sum = load_u32(from + x) + load_u32(from + x + old);
            store_u32(sums + x, span % 2 ? sum + load_u32(columns + x + span - 1) : sum);
        }
    }
    return from;
}

INLINE vi32 score(const struct vxl_match *match, vu32 products, vu32 energy)
{
    const vx_enum method = match->method;
    bool is_distance = method == VX_COMPARE_L2 || method == VX_COMPARE_L2_NORM;
    vu32 sum = is_distance ? energy + match->energy - 2 * products : products;
    if (method == VX_COMPARE_L2 || method == VX_COMPARE_CCORR)
        return min_i32(mean(sum, match->columns * match->rows), splat_i32(INT16_MAX));
    vf32 ratio = divide_f32(real(sum), sqrt_f32(real(energy) * (float)match->energy));
    return round_i32(clamp_f32(ratio * 32768.0f, 0.0f, INT16_MAX));
}

static void product_row(const struct vxl_match *shared, const uint32_t *products,
                        const uint32_t *energies, int count, int16_t *scores)
{
    const struct vxl_match match = *shared;
    for (int x = 0; x < count; x += LANES_32)
        store_i32((uint8_t *)(scores + x), PIXEL_S16,
                  score(&match, load_u32(products + x), load_u32(energies + x)));
}

void PER_ISA(score_tile)(const struct vxl_match *match, const struct vxl_match_memory *memory,
                         int which, int x, int y)
{
    const ptrdiff_t pitch = match->tile_width;
    int across = VXL_MIN(match->tile_width, match->width - x) - match->columns + 1;
    int down = VXL_MIN(match->tile_height, match->height - y) - match->rows + 1;
    int16_t *scores = (int16_t *)memory->lines[2];
    for (int row = 0; row < down; row++) {
        const uint8_t *pixels = memory->pixels[which] + row * pitch;
        if (vxl_match_multiplies(match->method)) {
            const uint32_t *products = memory->products[which] + row * pitch, *energies = products;
            if (match->method != VX_COMPARE_CCORR) {
                advance_columns(match, pixels, row, memory->lines[0]);
                energies = sum_windows(memory->lines[0], match->columns, across, memory->lines[1]);
            }
            product_row(match, products, energies, across, scores);
        } else {
            difference_row(match, pixels, across, scores);
        }
        memcpy((int16_t *)vxl_view_row(match->output, y + row) + x, scores,
               across * sizeof(*scores));
    }
}
