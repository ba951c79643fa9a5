#include "nodes/statistics/integral.h"

#include "nodes/algorithm.h"
#include "nodes/vectors.h"
#include "targets/cpu/channels.h"

#ifdef VXL_VECTORS

INLINE vu32 plus_earlier(vu32 values, int distance)
{
    if (distance >= LANES_32)
        return values;
    return values + (vu32)shuffle_i32(splat_i32(0), (vi32)values, iota_i32() + LANES_32 - distance);
}
INLINE vu32 running_totals(vu32 values)
{
    return plus_earlier(plus_earlier(plus_earlier(plus_earlier(values, 1), 2), 4), 8);
}
INLINE vu32 last_lane(vu32 values)
{
    return (vu32)shuffle_i32((vi32)values, (vi32)values, splat_i32(LANES_32 - 1));
}

#else

INLINE vu32 running_totals(vu32 values)
{
    return values;
}
INLINE vu32 last_lane(vu32 values)
{
    return values;
}

#endif

#ifdef VXL_AVX2

enum {
    OUTPUT_AHEAD = 256 /* pixels */
};

/* Makes a row from the one above it. Each half of a vector adds up its own pixels in 16 bits. */
static void follow_row(uint32_t *output, const uint32_t *above, const uint8_t *row, ptrdiff_t width)
{
    vu32 before = {};
    ptrdiff_t x = 0;
    for (; x + LANES_16 <= width; x += LANES_16) {
        __builtin_prefetch(output + x + OUTPUT_AHEAD);
        vi16 sums = load_i16(row + x, PIXEL_U8);
        sums += (vi16)_mm256_slli_si256((__m256i)sums, 2);
        sums += (vi16)_mm256_slli_si256((__m256i)sums, 4);
        sums += (vi16)_mm256_slli_si256((__m256i)sums, 8);
        const __m128i halves[2] = {_mm256_castsi256_si128((__m256i)sums),
                                   _mm256_extracti128_si256((__m256i)sums, 1)};
        UNROLL
        for (ptrdiff_t i = 0; i < 2; i++) {
            vu32 totals = (vu32)_mm256_cvtepu16_epi32(halves[i]);
            vu32 higher = load_u32(above + x + i * LANES_32);
            store_u32(output + x + i * LANES_32, higher + before + totals);
            before += last_lane(totals);
        }
    }
    for (uint32_t total = before[0]; x < width; x++) {
        total += row[x];
        output[x] = above[x] + total;
    }
}

#endif

INLINE vu32 add_to_columns(uint32_t *columns, vi32 pixels)
{
    vu32 sums = load_u32(columns) + (vu32)pixels;
    store_u32(columns, sums);
    return sums;
}

/* A row's last pixels from x on, which are fewer than the lanes, in the first lanes. */
INLINE vi32 last_pixels(const uint8_t *row, int x, int width)
{
    return gather_i32(row, PIXEL_U8, min_i32(x + iota_i32(), splat_i32(width - 1)));
}

static int band_start(const struct vxl_integral *job, unsigned band)
{
    return (int)vxl_share_start(job->area.height, job->bands, band);
}

void PER_ISA(sum_above_bands)(const void *argument, unsigned task, unsigned)
{
    const struct vxl_integral *job = argument;
    int64_t strips = (job->area.width + INTEGRAL_STRIP - 1) / INTEGRAL_STRIP;
    int first = (int)vxl_share_start(strips, job->bands, task) * INTEGRAL_STRIP;
    int padded_end = (int)vxl_share_start(strips, job->bands, task + 1) * INTEGRAL_STRIP;
    int end = VXL_MIN(padded_end, job->area.width);
    size_t bytes = (size_t)(padded_end - first) * sizeof(uint32_t);
    uint32_t *columns = job->columns;
    memset(columns + first, 0, bytes);
    for (unsigned band = 1; band < job->bands; band++) {
        memcpy(columns + job->pitch + first, columns + first, bytes);
        columns += job->pitch;
        for (int y = band_start(job, band - 1), end_y = band_start(job, band); y < end_y; y++) {
            const uint8_t *row = vxl_view_row(job->area.view, y);
            int x = first;
            for (; x + LANES_32 <= end; x += LANES_32)
                add_to_columns(columns + x, load_i32(row + x, PIXEL_U8));
            if (x < end)
                add_to_columns(columns + x, last_pixels(row, x, end));
        }
    }
}

void PER_ISA(integrate_band)(const void *argument, unsigned task, unsigned)
{
    const struct vxl_integral *job = argument;
    uint32_t *columns = job->columns + task * job->pitch;
    int width = job->area.width;
    for (int first = band_start(job, task), y = first, end = band_start(job, task + 1); y < end;
         y++) {
        const uint8_t *row = vxl_view_row(job->area.view, y);
        uint32_t *output = (uint32_t *)vxl_view_row(job->output, y);
#ifdef VXL_AVX2
        if (y > first) {
            follow_row(output, (const uint32_t *)vxl_view_row(job->output, y - 1), row, width);
            continue;
        }
#endif
        vu32 before = (vu32)splat_i32(0);
        ptrdiff_t x = 0;
        for (; x + LANES_32 <= width; x += LANES_32) {
            vu32 totals = running_totals(add_to_columns(columns + x, load_i32(row + x, PIXEL_U8)));
            store_u32(output + x, before + totals);
            before += last_lane(totals);
        }
        if (x < width) {
            vu32 rest = before + running_totals(
                                     add_to_columns(columns + x, last_pixels(row, (int)x, width)));
            memcpy(output + x, &rest, (size_t)(width - x) * sizeof(*output));
        }
    }
}
