/* A body's site on a GPU: one pixel of a thread's patch. targets/body.h lists the words. */
#ifndef VXL_GPU_SITE_H
#define VXL_GPU_SITE_H

#include "targets/gpu/kernel/staging.h"
#include "targets/gpu/kernel/totals.h"
#include "targets/words.h"

struct site {
    const int *in[4]; /* windows around the patch */
    int *out[4];
    int outputs; /* bit per port */
    const struct image *sources[4], *tables[4];
    int direct;             /* the inputs are in sources */
    int shift;              /* and have this many more columns on their left */
    int inside;             /* no window of a site in the image reaches beyond them */
    struct staging staging; /* of the first input */
    int column, row;
    int in_index, in_pitch, in_size, out_index;
    int radius_x, radius_y;
    /* A per-sample stage's. The values between a separable window's bodies have one channel. */
    int channel, channels, in_channels, out_channels;
    const int *constants, *args;
    GLOBAL uint32_t *list, *list_count;
    struct running *running;
    int width, height;
};

INLINE struct site new_site(int radius_x, int radius_y, int channels, const int *constants,
                            const int *args, int direct)
{
    struct site p;
    p.outputs = p.shift = p.inside = p.staging.pitch = p.channel = 0;
    p.direct = direct;
    p.radius_x = radius_x;
    p.radius_y = radius_y;
    p.channels = p.in_channels = p.out_channels = channels;
    p.constants = constants;
    p.args = args;
    return p;
}

INLINE struct site far_site(const struct site *p)
{
    return *p;
}

INLINE void set_output(struct site *p, int port, int *values)
{
    p->out[port] = values;
    p->outputs |= 1 << port;
}

INLINE void set_list(struct site *p, GLOBAL uint8_t *list, GLOBAL uint8_t *count)
{
    p->list = (GLOBAL uint32_t *)list;
    p->list_count = (GLOBAL uint32_t *)count;
}

/* Moves to output i of a patch widened by `wider` columns a side, whose inputs reach rx and ry
 * beyond that. */
INLINE void move_site(struct site *p, int i, int wider, int rx, int ry)
{
    int columns = PATCH_X + 2 * wider;
    p->column = i % columns - wider;
    p->row = i / columns;
    p->in_pitch = columns + 2 * rx;
    p->in_size = p->in_pitch * (PATCH_Y + 2 * ry);
    p->in_index = (p->row + ry) * p->in_pitch + i % columns + rx;
    p->out_index = i;
}

/* The same for a stage that reads directly, whose sites are SPREAD_X apart within each run of
 * PATCH_X. */
INLINE void spread_site(struct site *p, int i)
{
    p->column = spread_column(i) - thread_x() * PATCH_X;
    p->row = spread_row(i) - thread_y() * PATCH_Y;
    p->out_index = i;
}

/* With this, one site of such a stage can make those after it too, and they then share its loops.
 */
INLINE struct site later_site(const struct site *p, int i)
{
    struct site later = *p;
    if (i)
        spread_site(&later, p->out_index + i);
    return later;
}

#define APPLY_SPREAD(body)                                                                         \
    UNROLL                                                                                         \
    for (int i = 0; i < SITES; i++) {                                                              \
        spread_site(&p, i);                                                                        \
        body(&p);                                                                                  \
    }

#define APPLY(body, wider, rx, ry)                                                                 \
    UNROLL                                                                                         \
    for (int i = 0; i < WINDOW(wider, 0); i++) {                                                   \
        move_site(&p, i, wider, rx, ry);                                                           \
        body(&p);                                                                                  \
    }

#define BODY(name, bits) INLINE void name(const struct site *p)
#define SAMPLE_BODY BODY

INLINE int wanted(const struct site *p, int port)
{
    return p->outputs >> port & 1;
}
INLINE const struct image *source(const struct site *p, int port)
{
    return p->sources[port];
}
INLINE int site_x(const struct site *p)
{
    return (patch_x() + p->column) * p->channels + p->channel;
}
INLINE int site_y(const struct site *p)
{
    return patch_y() + p->row;
}
INLINE int stage_radius_x(const struct site *p)
{
    return p->radius_x;
}
INLINE int stage_radius_y(const struct site *p)
{
    return p->radius_y;
}
INLINE int stage_channels(const struct site *p)
{
    return p->channels;
}
INLINE int stage_constant(const struct site *p, int i)
{
    return p->constants[i];
}
INLINE int arg_int(const struct site *p, int i)
{
    return p->args[i];
}
INLINE float arg_float(const struct site *p, int i)
{
    return bits_float(p->args[i]);
}

/* A tile's sites may lie beyond the image. They move into it, once for all their taps. */
INLINE int inner_word(const struct site *p, int port, int word, int dx, int dy)
{
    const struct image *image = p->sources[port];
    int x = edge_index(patch_x() + p->column, p->width, EDGE_REPLICATE) + p->shift;
    int y = edge_index(site_y(p), p->height, EDGE_REPLICATE), size = pixel_size(image->type);
    GLOBAL const uint8_t *centre = image->pixels + y * image->pitch + x * size;
    return load_pixel(centre + dy * image->pitch + dx * size + word * sample_size(image->type),
                      word_type(image->type));
}

INLINE int staged_word(const struct site *p, int word, int dx, int dy)
{
    int x = thread_x() * PATCH_X + p->column + p->radius_x;
    int y = thread_y() * PATCH_Y + p->row + p->radius_y;
    return get_cell(&p->staging, word * p->staging.plane + (y + dy) * p->staging.pitch + x + dx);
}

INLINE int in_word(const struct site *p, int port, int word, int dx, int dy)
{
    if (port == 0 && p->staging.pitch)
        return staged_word(p, word, dx, dy);
    if (p->inside && p->sources[port]->type != PIXEL_U1)
        return inner_word(p, port, word, dx, dy);
    if (p->direct)
        return fetch_word(p->sources[port], patch_x() + p->column + dx, site_y(p) + dy, word);
    return p->in[port][word * p->in_size + p->in_index + dy * p->in_pitch + dx];
}

INLINE vi32 in_channel_i32(const struct site *p, int port, int type, int channel, int dx, int dy)
{
    return channel_in_word(in_word(p, port, word_of_channel(type, channel), dx, dy), type, channel);
}

INLINE vi32 in_i32(const struct site *p, int port, int type, int dx, int dy)
{
    if (p->in_channels == 1)
        return in_word(p, port, 0, dx, dy);
    return in_channel_i32(p, port, with_channels(type, p->in_channels), p->channel, dx, dy);
}

INLINE vu8 in_scaled_u8(const struct site *p, int port, int type, int channel, int scale_x,
                        int scale_y, int dx, int dy)
{
    return fetch_channel(p->sources[port], type, channel, scaled_index(site_x(p), dx, scale_x),
                         scaled_index(site_y(p), dy, scale_y));
}

INLINE void in_pairs_i16(const struct site *p, int port, int type, int scale_y, int dy, vi16 *evens,
                         vi16 *odds)
{
    UNROLL
    for (int channel = 0; channel < pixel_channels(type); channel++) {
        evens[channel] = in_scaled_u8(p, port, type, channel, TWICE_SIZE, scale_y, 0, dy);
        odds[channel] = in_scaled_u8(p, port, type, channel, TWICE_SIZE, scale_y, 1, dy);
    }
}

/* Channels that share a word come in order. */
INLINE void out_channel(const struct site *p, int port, int type, int channel, vi32 value)
{
    int *word = &p->out[port][word_of_channel(type, channel) * WINDOW(0, 0) + p->out_index];
    *word = sample_size(type) == 1 && channel
                ? (int)((uint32_t)*word | (uint32_t)value << 8 * channel)
                : value;
}

INLINE void out_i32(const struct site *p, int port, int type, vi32 value)
{
    out_channel(p, port, type, p->out_channels == 1 ? 0 : p->channel, value);
}

INLINE void out_pixel_i32(const struct site *p, int port, int type, const vi32 *channels)
{
    UNROLL
    for (int channel = 0; channel < pixel_channels(type); channel++)
        out_channel(p, port, type, channel, channels[channel]);
}

INLINE vu8 in_u8(const struct site *p, int port, int dx, int dy)
{
    return in_i32(p, port, PIXEL_U8, dx, dy);
}
INLINE void out_u8(const struct site *p, int port, vu8 value)
{
    out_i32(p, port, PIXEL_U8, value & 0xff);
}

#define prefetch_input(p, type) ((void)0)
#define prefetch_output(p, type) ((void)0)

#define in_i16 in_i32
#define out_i16 out_i32
#define in_channel_u8 in_channel_i32
#define in_channel_i16 in_channel_i32
#define out_pixel_u8 out_pixel_i32
#define out_pixel_i16 out_pixel_i32

/* A tile's sites may lie beyond the image, so what comes from their places is clamped. */
INLINE GLOBAL const uint8_t *table_row(const struct site *p, int port, int row)
{
    const struct image *table = p->tables[port];
    return table->pixels +
           (row ? edge_index(row, table->height, EDGE_REPLICATE) * table->pitch : 0);
}
INLINE int table_bytes(const struct site *p, int port)
{
    return p->tables[port]->width;
}
INLINE int32_t table_entry(const struct site *p, int port, int type, int channel, int index,
                           int row)
{
    index = min_u32(index, table_bytes(p, port) / pixel_size(type) - 1);
    return load_pixel(table_row(p, port, row) + index * pixel_size(type) +
                          channel * sample_size(type),
                      sample_type(type));
}
INLINE int32_t table_int(const struct site *p, int port, int type, int index)
{
    return table_entry(p, port, type, 0, index, 0);
}

INLINE void emit(const struct site *p, vi32 mask, vi32 bits)
{
    if (mask && owns_column(p->column, p->width) && owns_row(p->row, p->height)) {
        GLOBAL uint32_t *item = p->list + 3 * (uint64_t)fetch_add(p->list_count, 1u);
        item[0] = site_x(p);
        item[1] = site_y(p);
        item[2] = bits;
    }
}

INLINE int is_counted(const struct site *p)
{
    const struct running *running = p->running;
    return owns_column(p->column, running->right) && owns_row(p->row, running->bottom) &&
           patch_x() + p->column >= running->left && site_y(p) >= running->top;
}

INLINE void sum_u8(const struct site *p, int slot, vu8 value)
{
    p->running->sums[slot] += is_counted(p) ? value : 0;
}
#define sum_u16 sum_u8
#define sum_squares_i16 sum_squares_u8
INLINE void sum_squares_u8(const struct site *p, int slot, vu8 value)
{
    sum_u8(p, slot, value * value);
}

INLINE void keep_extreme(const struct site *p, int slot, int type, vnative value, int is_min)
{
    uint32_t key = is_counted(p) ? extreme_key(value, is_min) : 0,
             *kept = &p->running->extremes[slot];
    *kept = key > *kept ? key : *kept;
}

INLINE void count_i32(const struct site *p, vi32 bin)
{
    if (is_counted(p))
        count_in_bin(p->running, bin);
}
#define count_u8 count_i32

#endif
