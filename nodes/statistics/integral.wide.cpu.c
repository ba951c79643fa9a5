#include "nodes/statistics/integral.h"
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

INLINE vu32 add_to_columns(uint32_t *columns, vi32 pixels)
{
    vu32 sums = (vu32)load_i32((const uint8_t *)columns, PIXEL_U32) + (vu32)pixels;
    store_i32((uint8_t *)columns, PIXEL_U32, (vi32)sums);
    return sums;
}

/* A row's last pixels from x on, which are fewer than the lanes, in the first lanes. */
INLINE vi32 last_pixels(const uint8_t *row, int x, int width)
{
    return gather_i32(row, PIXEL_U8, min_i32(x + iota_i32(), splat_i32(width - 1)));
}

static int band_start(const struct vxl_integral *job, int64_t band)
{
    return (int)(job->area.height * band / job->bands);
}

void PER_ISA(sum_above_bands)(const void *argument, unsigned task, unsigned)
{
    const struct vxl_integral *job = argument;
    int64_t strips = (job->area.width + INTEGRAL_STRIP - 1) / INTEGRAL_STRIP;
    int first = (int)(strips * task / job->bands) * INTEGRAL_STRIP;
    int padded_end = (int)(strips * (task + 1) / job->bands) * INTEGRAL_STRIP;
    int end = VXL_MIN(padded_end, job->area.width);
    size_t bytes = (size_t)(padded_end - first) * sizeof(uint32_t);
    uint32_t *columns = job->columns;
    memset(columns + first, 0, bytes);
    for (int band = 1; band < job->bands; band++) {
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
    for (int y = band_start(job, task), end = band_start(job, task + 1); y < end; y++) {
        const uint8_t *row = vxl_view_row(job->area.view, y);
        uint32_t *output = (uint32_t *)vxl_view_row(job->output, y);
        vu32 before = (vu32)splat_i32(0);
        int x = 0;
        for (; x + LANES_32 <= width; x += LANES_32) {
            vu32 totals = running_totals(add_to_columns(columns + x, load_i32(row + x, PIXEL_U8)));
            store_i32((uint8_t *)(output + x), PIXEL_U32, (vi32)(before + totals));
            before += last_lane(totals);
        }
        if (x < width) {
            vu32 rest =
                before + running_totals(add_to_columns(columns + x, last_pixels(row, x, width)));
            memcpy(output + x, &rest, (size_t)(width - x) * sizeof(*output));
        }
    }
}
