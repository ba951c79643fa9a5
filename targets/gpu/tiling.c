#include "targets/gpu/tiling.h"

#include "targets/port.h"

enum {
    MAX_TILED_RADIUS = 3, /* as in tile.h */
    MAX_STAGES = 12,
    MAX_GROUPS_Y = 65535,
    HEAVY_VALUES = 64,
    MAX_WINDOW_VALUES = 140, /* of one input, in the lowest patch */
    MAX_STAGED_BYTES = 44 << 10,
    SPARE_SHARED_BYTES = 256, /* a compiler may use a few itself */
};

/* A taller patch reads fewer rows twice, but takes more registers. The first shape whose values
 * fit is used. The tallest, the one for edges, was 12% faster on an H100 than the next. */
static const struct shape {
    int patch_y, threads_y;
    int most_values;
} shapes[] = {{8, 4, 64}, {4, 8, 150}, {3, 8, 190}, {2, 8, 200}, {1, 8, 220}};

/* The values that each pixel of an image takes; 0 for anything else. */
static int words_of(vx_reference object)
{
    return vxl_is_image(object) ? pixel_words(vxl_pixel_type(((vx_image)object)->format)) : 0;
}

static bool packs_channels(vx_reference object)
{
    int type = vxl_is_image(object) ? vxl_pixel_type(((vx_image)object)->format) : PIXEL_U8;
    return type == PIXEL_RGB || type == PIXEL_RGBX;
}

bool vxl_reads_directly(const struct vxl_stage *stage)
{
    return stage->access == VXL_ACCESS_RESAMPLE || stage->radius_x > MAX_TILED_RADIUS ||
           stage->radius_y > MAX_TILED_RADIUS ||
           words_of(stage->in[0]) * (VXL_PATCH_X + 2 * stage->radius_x) *
                   (1 + 2 * stage->radius_y) >
               MAX_WINDOW_VALUES;
}

bool vxl_stores_columns(const struct vxl_stage *stage)
{
    return stage->columns && vxl_reads_directly(stage);
}

static bool is_staged(const struct vxl_stage *stage)
{
    return stage->access == VXL_ACCESS_WINDOW && !stage->columns && vxl_reads_directly(stage);
}

struct vxl_staging vxl_staging_of(const struct vxl_step *step, const struct vxl_stage *stage,
                                  const struct vxl_tiling *tiling)
{
    if (!is_staged(stage))
        return (struct vxl_staging){};
    int type = vxl_pixel_type(vxl_input(stage, 0)->format);
    /* The two rows that neighbouring threads read then start 16 banks apart. */
    struct vxl_staging staging = {
        .pitch = VXL_THREADS_X * VXL_PATCH_X + (int)vxl_round_up(2 * stage->radius_x + 16, 32) - 16,
        .cell_bytes = type == PIXEL_RGB ? 4 : pixel_size(word_type(type)),
    };
    staging.bytes = (size_t)staging.pitch * staging.cell_bytes * pixel_words(type) *
                    (tiling->threads_y * tiling->patch_y + 2 * stage->radius_y);
    if (staging.bytes + SPARE_SHARED_BYTES > step->queue->device->shared_bytes ||
        staging.bytes > MAX_STAGED_BYTES)
        return (struct vxl_staging){};
    return staging;
}

/* Outputs of the stages before `stage` that a stage after it reads. */
static int values_kept_across(const struct vxl_stage *stage, const struct vxl_stage *end)
{
    int kept = 0;
    for (const struct vxl_stage *later = stage + 1; later < end; later++)
        for (int port = 0; port < VXL_PORTS; port++)
            if (later->producers[port].stage && later->producers[port].stage < stage)
                kept += words_of(later->in[port]);
    return kept;
}

/* The most values that a thread holds at once: a stage's windows, and the patches kept for later.
 */
static int live_values(const struct vxl_stage *first, const struct vxl_stage *end, int patch_y)
{
    int most = 0;
    for (const struct vxl_stage *stage = first; stage < end; stage++) {
        int values = values_kept_across(stage, end) * VXL_PATCH_X * patch_y;
        int window = (VXL_PATCH_X + 2 * stage->radius_x) * (patch_y + 2 * stage->radius_y);
        /* A large one from memory needs addresses too, and at the image's edge it reads the
         * channels of a word one by one. */
        int from_memory =
            window <= 64 ? window : window * (packs_channels(stage->in[0]) ? 9 : 6) / 4;
        for (int port = 0; port < VXL_PORTS; port++) {
            if (!vxl_reads_directly(stage))
                values += words_of(stage->in[port]) *
                          (stage->producers[port].stage ? window : from_memory);
            if (words_of(stage->out[port]) > 1)
                values += words_of(stage->out[port]) * VXL_PATCH_X * patch_y;
        }
        most = VXL_MAX(most, values);
    }
    return most;
}

static bool covers(const struct shape *shape, uint32_t height)
{
    return height <= (uint32_t)(shape->patch_y * shape->threads_y) * MAX_GROUPS_Y;
}

bool vxl_choose_tiling(const struct vxl_step *step, unsigned count, struct vxl_tiling *tiling)
{
    const struct vxl_stage *first = step->stages, *end = first + count;
    bool fits = count <= MAX_STAGES, direct = false, wide = false, staged = false, dense = false;
    int halo_x = 0, halo_y = 0, align_x = VXL_PATCH_X;
    for (const struct vxl_stage *stage = first; stage < end; stage++) {
        halo_x = VXL_MAX(halo_x, stage->halo_x);
        halo_y = VXL_MAX(halo_y, stage->halo_y);
        direct |= vxl_reads_directly(stage);
        staged |= is_staged(stage);
        dense |= !stage->columns && stage->radius_x > 1 && stage->radius_y > 1;
        /* What a stage holds while it reads directly is not counted, so only a light one alone,
         * with no table, is sure to leave registers spare. */
        wide |= vxl_reads_directly(stage) && (stage->access == VXL_ACCESS_WINDOW ||
                                              stage->extra_work || stage->in[1] || count > 1);
        fits &= stage == first || !vxl_stores_columns(stage);
        for (int port = 0; port < VXL_PORTS; port++) {
            fits &= !(stage->producers[port].stage && vxl_reads_directly(stage));
            if (vxl_is_image(stage->out[port]) && vxl_output(stage, port)->format == VX_DF_IMAGE_U1)
                align_x = 8;
        }
    }

    /* Only a halo repays the tallest shape, and stages that read directly need the second. */
    const struct shape *shape = &shapes[direct || halo_y == 0],
                       *last = &shapes[direct ? 1 : VXL_COUNT(shapes) - 1];
    while (shape < last && covers(shape + 1, first->height) &&
           live_values(first, end, shape->patch_y) > shape->most_values)
        shape++;
    /* Stages that wait for their loads gain from more threads, but a staged window needs some
     * height to repay the rows around it. NVRTC stops unrolling a dense window in a taller patch.
     */
    const struct shape *low = &shapes[VXL_COUNT(shapes) - 1 - (staged || !wide)];
    if ((wide || (dense && !direct)) && halo_x == 0 && halo_y == 0 && low > shape &&
        covers(low, first->height))
        shape = low;
    int most_threads_y = (int)VXL_MAX(2, step->queue->device->max_threads / VXL_THREADS_X & ~1u);
    *tiling = (struct vxl_tiling){
        .threads_y = VXL_MIN(shape->threads_y, most_threads_y),
        .patch_y = shape->patch_y,
        .halo_x = (int)vxl_round_up(halo_x, align_x),
        .halo_y = halo_y,
        .heavy = wide || live_values(first, end, shape->patch_y) > HEAVY_VALUES,
    };
    int rows = tiling->threads_y * tiling->patch_y;
    tiling->stride_x = VXL_THREADS_X * VXL_PATCH_X - 2 * tiling->halo_x;
    tiling->stride_y = rows - 2 * halo_y;
    return fits && live_values(first, end, shape->patch_y) <= shape->most_values &&
           4 * VXL_MAX(halo_x, halo_y) < rows &&
           first->height <= (uint32_t)tiling->stride_y * MAX_GROUPS_Y;
}
