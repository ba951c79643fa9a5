#ifndef VXL_FILTER_CORRELATE_GPU_H
#define VXL_FILTER_CORRELATE_GPU_H

#include "nodes/filter/correlate.shared.h"
#include "targets/body.h"

INLINE void add_window_step(const struct site *p, struct row_sum *sum, int dx, int dy, int whole)
{
    int type = stage_constant(p, CORRELATE_INPUT), rx = stage_radius_x(p), ry = stage_radius_y(p);
    vi32 operand = step_operand(in_i32(p, 0, type, dx, dy),
                                in_i32(p, 0, type, min_i32(dx + 1, rx), dy), type, whole);
    int index = (dx + rx) / columns_per_step(whole) * weight_pitch(ry) + dy + ry;
    add_step(sum, operand, ((GLOBAL const int32_t *)table_row(p, 1, 0))[index], whole);
}

#define SUM_WINDOW(LOOP)                                                                           \
    LOOP for (int dy = -stage_radius_y(p); dy <= stage_radius_y(p); dy++)                          \
    {                                                                                              \
        struct row_sum rows[SITES];                                                                \
        UNROLL                                                                                     \
        for (int i = 0; i < count; i++) {                                                          \
            rows[i].whole = 0;                                                                     \
            rows[i].real = 0.0f;                                                                   \
        }                                                                                          \
        LOOP for (int dx = -stage_radius_x(p); dx <= stage_radius_x(p);                            \
                  dx += columns_per_step(whole))                                                   \
        {                                                                                          \
            UNROLL                                                                                 \
            for (int i = 0; i < count; i++) {                                                      \
                const struct site site = later_site(p, i);                                         \
                add_window_step(&site, &rows[i], dx, dy, whole);                                   \
            }                                                                                      \
        }                                                                                          \
        UNROLL                                                                                     \
        for (int i = 0; i < count; i++) {                                                          \
            totals[i] = add_row(totals[i], row_bits(&rows[i], whole), whole);                      \
        }                                                                                          \
    }

/* The results of that many sites, from this one on. */
INLINE void correlate_sites(const struct site *p, int count, int whole, vi32 *totals)
{
    UNROLL
    for (int i = 0; i < count; i++)
        totals[i] = whole ? 0 : float_bits(-0.0f); /* which adds nothing, even to -0 */
    if (p->direct) {
        SUM_WINDOW(ROLLED)
    } else {
        SUM_WINDOW(UNROLL)
    }
    UNROLL
    for (int i = 0; i < count; i++)
        totals[i] = total_to_sample(totals[i], stage_constant(p, CORRELATE_OUTPUT), whole,
                                    arg_int(p, CORRELATE_BIAS), arg_int(p, CORRELATE_SHIFT));
}

/* Under a large window the first site makes them all, so that each weight is loaded once. */
SAMPLE_BODY(correlate, 32)
{
    const int count = p->direct ? SITES : 1;
    if (p->out_index % count != 0)
        return;
    vi32 samples[SITES];
    if (stage_constant(p, CORRELATE_ALWAYS_WHOLE) ||
        (stage_constant(p, CORRELATE_INPUT) == PIXEL_U8 && arg_int(p, CORRELATE_WHOLE)))
        correlate_sites(p, count, 1, samples);
    else
        correlate_sites(p, count, 0, samples);
    UNROLL
    for (int i = 0; i < count; i++) {
        const struct site site = later_site(p, i);
        out_i32(&site, 0, stage_constant(p, CORRELATE_OUTPUT), samples[i]);
    }
}

#endif
