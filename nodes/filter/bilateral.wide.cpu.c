/* Two pixels give each other the same weight, so each pair is weighed once, from its upper or left
 * pixel. The other pixel's sums wait in the memo for their row. */
#include "nodes/filter/coming.h"
#include "nodes/memo.h"

/* Each has blend_block, for vectors_for(type) vectors in one of count_sweeps(window) sweeps. */
#ifdef VXL_AVX2
#include "nodes/filter/bilateral_stored.h"
#else
#include "nodes/filter/bilateral_sliding.h"
#endif

INLINE void unpack_line(const uint8_t *pixels, ptrdiff_t count, float *line, ptrdiff_t pitch,
                        int type)
{
    for (ptrdiff_t i = 0; i < count; i += LANES_32) {
        ptrdiff_t at = VXL_MIN(i, count - LANES_32);
        UNROLL
        for (int c = 0; c < pixel_channels(type); c++) {
            vi32 samples = load_channel_i32(pixels + at * pixel_size(type), type, c);
            store_f32(line + c * pitch + at, sample_to_f32(samples, type));
        }
    }
}

/* Pairs reach past both ends of the span. Of the blocks there, and of a row with no `out`, only the
 * pairs matter. */
INLINE void blend_blocks(const struct window *window, int sweep, uint8_t *out, int type)
{
    ptrdiff_t block = (ptrdiff_t)vectors_for(type) * LANES_32, size = pixel_size(type);
    ptrdiff_t count = window->count;
    alignas(64) uint8_t spare[sizeof(vf32[MOST_PAIRS][4])];
    for (ptrdiff_t x = -window->radius; x < count + window->radius; x += block) {
        ptrdiff_t first = VXL_MAX(x, 0), end = VXL_MIN(x + block, count);
        bool is_whole = out && end - first == block;
        if (is_whole) {
            prefetch_bytes(window->coming + x * size, block * size);
            prefetch_bytes(out + x * size + OUTPUT_AHEAD, block * size);
        }
        blend_block(window, x + window->radius, sweep, is_whole ? out + x * size : spare, type);
        if (out && !is_whole && first < end)
            memcpy(out + first * size, spare + (first - x) * size, (end - first) * size);
    }
}

INLINE void blend_row(const struct vxl_row *row, const uint8_t *const *lines, int type)
{
    const struct vxl_stage *stage = row->stage;
    int radius = bilateral_radius(stage), channels = pixel_channels(type);
    ptrdiff_t count = VXL_MAX(row->count, LANES_32), margin = bilateral_margin(radius);
    bool continues = advance_memo(row);

    struct window window;
    memset(&window, 0,
           offsetof(struct window, distances) + (radius + 1) * sizeof(window.distances[0]));
    window.pitch = (ptrdiff_t)vxl_round_up(count + 2 * margin + VXL_MAX_LANES, LANES_32);
    window.count = count;
    window.radius = radius;
    window.coming = coming_row(row, lines);
    window.values = stage->args[BILATERAL_VALUES].f;
    for (int dy = 0; dy <= radius; dy++) {
        window.reaches[dy] = row_reach(radius, dy, stage->constants[BILATERAL_DISC_RADIUS]);
        for (int dx = -radius; dx <= radius; dx++)
            window.distances[dy][MAX_RADIUS + dx] =
                distance_power(dx, dy, stage->args[BILATERAL_SPACE].f);
    }
    float *ring = memo_contents(row);
    ptrdiff_t slot_floats = window.pitch * (2 * channels + 1);
    window.pairs = ring + (radius + 1) * slot_floats;

    /* A fresh start goes through the rows above, for their pairs. */
    for (int top = continues ? 0 : -radius; top <= 0; top++) {
        for (int dy = 0; dy <= radius; dy++) {
            int slot = (row->y + radius + top + dy) % (radius + 1);
            window.lines[dy] = ring + slot * slot_floats + (margin - radius);
            window.above[dy] = window.lines[dy] + channels * window.pitch;
            if (dy == radius || top == -radius)
                unpack_line(lines[(ptrdiff_t)(top + dy) * VXL_PORTS] -
                                (ptrdiff_t)radius * pixel_size(type),
                            count + 2 * (ptrdiff_t)radius, window.lines[dy], window.pitch, type);
        }
        for (int sweep = 0, last = count_sweeps(&window) - 1; sweep <= last; sweep++)
            blend_blocks(&window, sweep, top || sweep < last ? nullptr : row->out[0], type);
    }
}

/* The nine formats of images, and what only tensors have. */
#define EVERY_TYPE(TYPE)                                                                           \
    TYPE(U8, 1)                                                                                    \
    TYPE(U8, 2)                                                                                    \
    TYPE(U8, 3)                                                                                    \
    TYPE(U8, 4)                                                                                    \
    TYPE(U16, 1)                                                                                   \
    TYPE(U16, 3)                                                                                   \
    TYPE(U16, 4)                                                                                   \
    TYPE(S16, 1)                                                                                   \
    TYPE(S16, 2)                                                                                   \
    TYPE(S16, 3)                                                                                   \
    TYPE(F32, 1)                                                                                   \
    TYPE(F32, 3)                                                                                   \
    TYPE(F32, 4)

#define DEFINE(samples, channels)                                                                  \
    static void blend_##samples##_##channels(const struct vxl_row *restrict row,                   \
                                             const uint8_t *const *restrict lines)                 \
    {                                                                                              \
        blend_row(row, lines, with_channels(PIXEL_##samples, channels));                           \
    }
#define ENTER(samples, channels) [PIXEL_##samples][channels] = blend_##samples##_##channels,

EVERY_TYPE(DEFINE)

void PER_ISA(bilateral)(const struct vxl_row *restrict row, const uint8_t *const *restrict lines)
{
    static vxl_row_f *const by_type[][5] = {EVERY_TYPE(ENTER)};
    int type = row->stage->constants[BILATERAL_TYPE];
    by_type[sample_type(type)][pixel_channels(type)](row, lines);
}
