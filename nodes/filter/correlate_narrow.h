/* Correlation by small whole weights, which need only 16-bit lanes. Those that are 0 need no work
 * at all. */
#ifndef VXL_FILTER_CORRELATE_NARROW_H
#define VXL_FILTER_CORRELATE_NARROW_H

#include "nodes/filter/correlate.shared.h"
#include "targets/cpu/row.h"

enum {
    NARROW_VECTORS = LANES_16 > 16 ? 2 : 4, /* within VXL_MAX_LANES */
    NARROW_BLOCK = NARROW_VECTORS * LANES_16,
};

INLINE void correlate_narrow(const struct vxl_row *row, const uint8_t *const *lines, int out_type)
{
    const struct vxl_stage *stage = row->stage;
    struct {
        const uint8_t *samples;
        int16_t weight;
    } taps[INT16_MAX / UINT8_MAX];
    int tap_count = 0, shift = stage->args[CORRELATE_SHIFT].i;
    for (ptrdiff_t y = 0; y <= 2 * (ptrdiff_t)stage->radius_y; y++) {
        const int32_t *weights = (const int32_t *)row->sources[1].pixels + y;
        const uint8_t *line = lines[(y - stage->radius_y) * VXL_PORTS];
        for (ptrdiff_t x = 0; x <= 2 * (ptrdiff_t)stage->radius_x; x++) {
            int16_t weight =
                (int16_t)(weights[x / 2 * weight_pitch(stage->radius_y)] >> x % 2 * 16);
            if (!weight)
                continue;
            taps[tap_count].samples = line + (x - stage->radius_x) * row->channels;
            taps[tap_count++].weight = weight;
        }
    }
    vi16 bias = splat_i16(stage->args[CORRELATE_BIAS].i), fraction = splat_i16((1 << shift) - 1);
    uint8_t *out = row->out[0];
    ptrdiff_t count = VXL_MAX((ptrdiff_t)row->count * row->channels, NARROW_BLOCK);
    for (ptrdiff_t i = 0; i < count; i += NARROW_BLOCK) {
        ptrdiff_t at = VXL_MIN(i, count - NARROW_BLOCK);
        vi16 sums[NARROW_VECTORS];
        UNROLL
        for (int v = 0; v < NARROW_VECTORS; v++)
            sums[v] = bias;
        for (int t = 0; t < tap_count; t++) {
            UNROLL
            for (ptrdiff_t v = 0; v < NARROW_VECTORS; v++)
                sums[v] += load_i16(taps[t].samples + at + v * LANES_16, PIXEL_U8) *
                           splat_i16(taps[t].weight);
        }
        UNROLL
        for (ptrdiff_t v = 0; v < NARROW_VECTORS; v++)
            store_i16(out + (at + v * LANES_16) * pixel_size(out_type), out_type,
                      out_type == PIXEL_U8 ? clamp_i16(sums[v] >> shift, 0, UINT8_MAX)
                                           : (sums[v] + (sums[v] >> 15 & fraction)) >> shift);
    }
}

#endif
