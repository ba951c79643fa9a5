/* Two pixels give each other the same weight, so each pair is weighed once, from its upper or left
 * pixel. The other pixel's sums slide along the lanes to meet each of its pairs, and then wait in
 * the memo for their row. */
#include "nodes/filter/bilateral.h"
#include "nodes/filter/coming.h"
#include "targets/cpu/channels.h"
#include "targets/cpu/shuffles.h"

/* The memo's header: the row that the rest is ready for, but for the window's last line. */
struct next_row {
    int x, y, count;
};

enum {
    MAX_RADIUS = MAX_BILATERAL_SIZE / 2
};

/* The centre's row and those below it. Places count from a radius left of the span. */
struct window {
    float *lines[MAX_RADIUS + 1]; /* a plane for each channel */
    float *above[MAX_RADIUS + 1]; /* blends of the rows above each, a radius further right */
    int reaches[MAX_RADIUS + 1];
    float *carries; /* for each pair, the sliding blend of the last block's last vector */
    const uint8_t *coming;
    ptrdiff_t pitch;
    int radius;
    float values, distances[MAX_RADIUS + 1][MAX_BILATERAL_SIZE];
};

/* How many go in step, as far as the registers allow. */
INLINE int vectors_for(int type)
{
    return pixel_channels(type) == 1 ? 3 : 2;
}

INLINE vf32 load_vector(const float *floats)
{
    return f32_of_bits(load_i32((const uint8_t *)floats, PIXEL_F32));
}

INLINE void store_vector(float *floats, vf32 value)
{
    store_i32((uint8_t *)floats, PIXEL_F32, bits_of_f32(value));
}

INLINE void unpack_line(const uint8_t *pixels, ptrdiff_t count, float *line, ptrdiff_t pitch,
                        int type)
{
    for (ptrdiff_t i = 0; i < count; i += LANES_32) {
        ptrdiff_t at = VXL_MIN(i, count - LANES_32);
        UNROLL
        for (int c = 0; c < pixel_channels(type); c++) {
            vi32 samples = load_channel_i32(pixels + at * pixel_size(type), type, c);
            store_vector(line + c * pitch + at, sample_to_f32(samples, type));
        }
    }
}

INLINE void load_floats(const float *line, ptrdiff_t pitch, int type, vf32 *pixel)
{
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        pixel[c] = load_vector(line + c * pitch);
}

INLINE struct blend load_blend(const float *planes, ptrdiff_t pitch, int type)
{
    struct blend blend = empty_blend();
    blend.weight = load_vector(planes);
    load_floats(planes + pitch, pitch, type, blend.differences);
    return blend;
}

INLINE void store_blend(float *planes, ptrdiff_t pitch, const struct blend *blend, int type)
{
    store_vector(planes, blend->weight);
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        store_vector(planes + (c + 1) * pitch, blend->differences[c]);
}

/* Adds a row whose differences were taken from the other side. */
INLINE void add_opposite(struct blend *blend, const struct blend *row, int type)
{
    blend->weight += row->weight;
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        blend->differences[c] -= row->differences[c];
}

/* Moves a block's blends one lane to the right. Returns the next carry. */
INLINE float *slide_blends(struct blend *blends, float *carry, int type)
{
    struct blend before = load_blend(carry, LANES_32, type);
    store_blend(carry, LANES_32, &blends[vectors_for(type) - 1], type);
    UNROLL
    for (int v = vectors_for(type) - 1; v >= 0; v--) {
        const struct blend *low = v ? &blends[v - 1] : &before;
        blends[v].weight = slide_f32(low->weight, blends[v].weight, -1);
        UNROLL
        for (int c = 0; c < pixel_channels(type); c++)
            blends[v].differences[c] = slide_f32(low->differences[c], blends[v].differences[c], -1);
    }
    return carry + (ptrdiff_t)(pixel_channels(type) + 1) * LANES_32;
}

/* One row of the window. A lane of `theirs` is for the neighbour that its centre met last. */
struct meeting {
    vf32 centres[MOST_PAIRS][4];
    struct blend ours[MOST_PAIRS], theirs[MOST_PAIRS];
};

INLINE void meet(const struct window *window, ptrdiff_t at, int dx, int dy, struct meeting *row,
                 int type)
{
    struct blend pairs[MOST_PAIRS];
    UNROLL
    for (ptrdiff_t v = 0; v < vectors_for(type); v++) {
        vf32 neighbour[4];
        load_floats(window->lines[dy] + at + dx + v * LANES_32, window->pitch, type, neighbour);
        pairs[v] = compare(neighbour, row->centres[v], window->distances[dy][MAX_RADIUS + dx],
                           window->values, type);
    }
    weigh(pairs, vectors_for(type), type);
    UNROLL
    for (int v = 0; v < vectors_for(type); v++) {
        add_pair(&row->ours[v], &pairs[v], type);
        add_pair(&row->theirs[v], &pairs[v], type);
    }
}

INLINE float *meet_row(const struct window *window, ptrdiff_t at, int dy, struct meeting *row,
                       float *carry, int type)
{
    UNROLL
    for (int v = 0; v < vectors_for(type); v++)
        row->ours[v] = row->theirs[v] = empty_blend();
    int reach = window->reaches[dy];
    meet(window, at, reach, dy, row, type);
    for (int dx = reach - 1; dx >= last_step(reach, dy); dx--) {
        carry = slide_blends(row->theirs, carry, type);
        meet(window, at, dx, dy, row, type);
    }
    return carry;
}

INLINE void blend_block(const struct window *window, ptrdiff_t at, uint8_t *out, int type)
{
    int radius = window->radius, vectors = vectors_for(type);
    ptrdiff_t pitch = window->pitch;
    struct meeting row;
    struct blend blends[MOST_PAIRS];
    UNROLL
    for (ptrdiff_t v = 0; v < vectors; v++)
        load_floats(window->lines[0] + at + v * LANES_32, pitch, type, row.centres[v]);
    float *carry = meet_row(window, at, 0, &row, window->carries, type);
    carry = slide_blends(row.theirs, carry, type);
    UNROLL
    for (ptrdiff_t v = 0; v < vectors; v++) {
        blends[v] = load_blend(window->above[0] + at + radius + v * LANES_32, pitch, type);
        add_opposite(&blends[v], &row.theirs[v], type);
        add_blend(&blends[v], &row.ours[v], type);
    }
    for (int dy = 1; dy <= radius; dy++) {
        carry = meet_row(window, at, dy, &row, carry, type);
        float *above = window->above[dy] + at + radius - window->reaches[dy];
        UNROLL
        for (ptrdiff_t v = 0; v < vectors; v++, above += LANES_32) {
            add_blend(&blends[v], &row.ours[v], type);
            struct blend theirs = dy < radius ? load_blend(above, pitch, type) : empty_blend();
            add_opposite(&theirs, &row.theirs[v], type);
            store_blend(above, pitch, &theirs, type);
        }
    }
    UNROLL
    for (ptrdiff_t v = 0; v < vectors; v++) {
        vi32 samples[4];
        blend_to_samples(&blends[v], row.centres[v], type, samples);
        store_channels_i32(out + v * LANES_32 * pixel_size(type), type, samples);
    }
}

/* Pairs reach past both ends of the span. Of the blocks there, and of a row with no `out`, only the
 * pairs matter. */
INLINE void blend_blocks(const struct window *window, ptrdiff_t count, uint8_t *out, int type)
{
    ptrdiff_t block = (ptrdiff_t)vectors_for(type) * LANES_32, size = pixel_size(type);
    alignas(64) uint8_t spare[sizeof(vf32[MOST_PAIRS][4])];
    for (ptrdiff_t x = -window->radius; x < count + window->radius; x += block) {
        ptrdiff_t first = VXL_MAX(x, 0), end = VXL_MIN(x + block, count);
        bool is_whole = out && end - first == block;
        if (is_whole) {
            prefetch_bytes(window->coming + x * size, block * size);
            prefetch_bytes(out + x * size + OUTPUT_AHEAD, block * size);
        }
        blend_block(window, x + window->radius, is_whole ? out + x * size : spare, type);
        if (out && !is_whole && first < end)
            memcpy(out + first * size, spare + (first - x) * size, (end - first) * size);
    }
}

INLINE void blend_row(const struct vxl_row *row, const uint8_t *const *lines, int type)
{
    const struct vxl_stage *stage = row->stage;
    int radius = bilateral_radius(stage), channels = pixel_channels(type);
    ptrdiff_t count = VXL_MAX(row->count, LANES_32), margin = bilateral_margin(radius);
    struct next_row *next = row->memo;
    bool continues = next->x == row->x && next->y == row->y && next->count == row->count;
    *next = (struct next_row){row->x, row->y + 1, row->count};

    struct window window;
    memset(&window, 0,
           offsetof(struct window, distances) + (radius + 1) * sizeof(window.distances[0]));
    window.pitch = (ptrdiff_t)vxl_round_up(count + 2 * margin + VXL_MAX_LANES, LANES_32);
    window.radius = radius;
    window.coming = coming_row(row, lines);
    window.values = stage->args[BILATERAL_VALUES].f;
    for (int dy = 0; dy <= radius; dy++) {
        window.reaches[dy] = row_reach(radius, dy, stage->constants[BILATERAL_DISC_RADIUS]);
        for (int dx = -radius; dx <= radius; dx++)
            window.distances[dy][MAX_RADIUS + dx] =
                distance_power(dx, dy, stage->args[BILATERAL_SPACE].f);
    }
    float *ring = (float *)((uint8_t *)row->memo + VXL_MEMO_HEADER);
    ptrdiff_t slot_floats = window.pitch * (2 * channels + 1);
    window.carries = ring + (radius + 1) * slot_floats;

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
        blend_blocks(&window, count, top ? nullptr : row->out[0], type);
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
