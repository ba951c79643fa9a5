#ifndef VXL_RESIZE_GPU_H
#define VXL_RESIZE_GPU_H

#include "nodes/resize/resize.shared.h"
#include "targets/body.h"

/* One output sample's taps along an axis. */
struct run {
    GLOBAL const float *weights;
    int64_t pitch;
    int first, count; /* in pixels */
};

/* A tile's sites may lie beyond the image. */
INLINE struct run run_of(const struct site *p, int axis, int entry, int channels, int channel)
{
    int entries = arg_int(p, RESIZE_ENTRIES_X + axis);
    const struct taps taps =
        taps_of(table_row(p, RESIZE_COLUMNS + axis, 0), entries,
                stage_constant(p, RESIZE_TWO_TAPS) ? 2 : arg_int(p, RESIZE_TAPS_X + axis));
    entry = edge_index(entry - channel, entries - channels + 1, EDGE_REPLICATE);
    struct run run = {taps.weights + entry, taps.pitch, taps.starts[entry] / channels, taps.count};
    return run;
}

INLINE void weigh_four(const struct site *p)
{
    const struct image *image = source(p, RESIZE_INPUT);
    const struct run columns = run_of(p, 0, site_x(p), stage_channels(p), p->channel);
    const struct run rows = run_of(p, 1, site_y(p), 1, 0);
    float total = EMPTY_SUM;
    UNROLL
    for (int column = 0; column < 2; column++) {
        int x = columns.first + column;
        float sum = EMPTY_SUM;
        UNROLL
        for (int row = 0; row < 2; row++) {
            int32_t sample = near_channel(image, p->channel, x, rows.first + row);
            sum = add_tap(sum, sample_to_f32(sample, image->type), rows.weights[row * rows.pitch],
                          image->type);
        }
        if (image->edge == EDGE_CONSTANT && (uint32_t)x >= (uint32_t)image->width)
            sum = fill_sample(image, image->type, p->channel);
        total = add_tap(total, sum, columns.weights[column * columns.pitch], image->type);
    }
    out_rounded(p, 0, stage_constant(p, RESIZE_TYPE), total);
}

/* Adds a tap along the stage's one axis to the sum of each channel. */
INLINE void add_taps(const struct site *p, const struct run *run, int tap, float *sums)
{
    const struct image *image = source(p, RESIZE_INPUT);
    int down = stage_constant(p, RESIZE_DOWN), type = image->type;
    int x = down ? patch_x() + p->column : run->first + tap;
    int y = down ? run->first + tap : site_y(p);
    /* A mirror's branches would keep the compiler from sharing this among the channels. */
    struct image clamped = *image;
    if (image->edge == EDGE_MIRROR) {
        clamped.edge = EDGE_REPLICATE;
        x = down ? x : edge_index(x, image->width, EDGE_MIRROR);
        y = down ? edge_index(y, image->height, EDGE_MIRROR) : y;
    }
    UNROLL
    for (int channel = 0; channel < stage_channels(p); channel++)
        sums[channel] = add_tap(sums[channel],
                                sample_to_f32(fetch_channel(&clamped, type, channel, x, y), type),
                                run->weights[tap * run->pitch], type);
}

/* Every channel of PATCH_X sites, so that their loads are in flight together. */
INLINE void weigh_along_axis(const struct site *p)
{
    const int channels = stage_channels(p), samples = PATCH_X * channels;
    struct run runs[PATCH_X];
    struct sum sums[PATCH_X * 4];
    UNROLL
    for (int i = 0; i < samples; i++) {
        const struct site site = later_site(p, i / channels);
        runs[i / channels] = stage_constant(p, RESIZE_DOWN)
                                 ? run_of(p, 1, site_y(p), 1, 0)
                                 : run_of(p, 0, site_x(&site), channels, 0);
        sums[i].total = EMPTY_SUM;
        sums[i].error = 0.0f;
    }
    const int count = runs[0].count;
    ROLLED
    for (int first = 0; first < count; first += BLOCK_TAPS) {
        float blocks[PATCH_X * 4];
        UNROLL
        for (int i = 0; i < samples; i++)
            blocks[i] = EMPTY_SUM;
        ROLLED
        for (int tap = first; tap < block_end(first, count); tap++) {
            UNROLL
            for (int i = 0; i < PATCH_X; i++) {
                const struct site site = later_site(p, i);
                add_taps(&site, &runs[i], tap, blocks + i * channels);
            }
        }
        UNROLL
        for (int i = 0; i < samples; i++)
            sums[i] = add_block(sums[i], blocks[i]);
    }
    UNROLL
    for (int i = 0; i < samples; i++) {
        struct site site = later_site(p, i / channels);
        site.channel = i % channels;
        out_rounded(&site, 0, stage_constant(p, RESIZE_TYPE),
                    count > BLOCK_TAPS ? finish_sum(sums[i]) : sums[i].total);
    }
}

SAMPLE_BODY(resize_weighted, 32)
{
    if (stage_constant(p, RESIZE_TWO_TAPS))
        weigh_four(p);
    else if (p->channel == 0 && p->out_index % PATCH_X == 0)
        weigh_along_axis(p);
}

SAMPLE_BODY(resize_nearest, 32)
{
    const struct image *image = source(p, RESIZE_INPUT);
    int x = run_of(p, 0, site_x(p), stage_channels(p), p->channel).first;
    out_i32(p, 0, stage_constant(p, RESIZE_TYPE),
            near_channel(image, p->channel, x, run_of(p, 1, site_y(p), 1, 0).first));
}

#endif
