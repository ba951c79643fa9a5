/* A body's site on the CPU, and the loop that moves it. targets/body.h lists the words. */
#ifndef VXL_CPU_SITE_H
#define VXL_CPU_SITE_H

#include "targets/cpu/channels.h"
#include "targets/cpu/row.h"
#include "targets/cpu/totals.h"

/* Holds copies, which the compiler can keep in registers across the body's stores. */
struct site {
    const uint8_t *const *lines;
    const struct vxl_row *row;
    const uint8_t *near[(2 * VXL_NEAR_ROWS + 1) * VXL_PORTS];
    int near_rows;
    uint8_t *out[VXL_PORTS];
    ptrdiff_t in_pitch, out_pitch;
    struct {
        const uint8_t *pixels;
        int64_t pitch;
        int width, height, edge;
    } sources[VXL_PORTS];
    int x, y, radius_x, radius_y;
    int channels; /* the lanes that one pixel takes */
    int constants[VXL_CONSTANTS];
    int32_t args[VXL_ARGS];
    ptrdiff_t index; /* of the first lane, in the span */
    uint64_t fresh;  /* bit per lane: inside the span, and not visited before */
    struct running *running;
};

INLINE struct site far_site(const struct site *p)
{
    struct site far = *p;
    far.near_rows = -1;
    return far;
}

INLINE const uint8_t *in_address(const struct site *p, int port, int type, int dx, int dy)
{
    const uint8_t *line = dy >= -p->near_rows && dy <= p->near_rows
                              ? p->near[(dy + VXL_NEAR_ROWS) * VXL_PORTS + port]
                              : p->lines[dy * VXL_PORTS + port];
    return line + p->index * pixel_size(type) + (ptrdiff_t)dx * p->channels * pixel_size(type);
}

INLINE uint8_t *out_address(const struct site *p, int port, int type)
{
    return p->out[port] + p->index * pixel_size(type);
}

INLINE void prefetch_input(const struct site *p, int type)
{
    const struct site far = far_site(p);
    if (LANES_8 > 1)
        __builtin_prefetch(in_address(&far, 0, type, 0, p->radius_y) + p->in_pitch, 0, 2);
}
INLINE void prefetch_output(const struct site *p, int type)
{
    if (LANES_8 > 1)
        __builtin_prefetch(out_address(p, 0, type) + p->out_pitch, 0, 2);
}

INLINE vu8 in_u8(const struct site *p, int port, int dx, int dy)
{
    return load_u8(in_address(p, port, PIXEL_U8, dx, dy));
}
INLINE vi16 in_i16(const struct site *p, int port, int type, int dx, int dy)
{
    return load_i16(in_address(p, port, type, dx, dy), type);
}
INLINE vi32 in_i32(const struct site *p, int port, int type, int dx, int dy)
{
    return load_i32(in_address(p, port, type, dx, dy), word_type(type));
}

INLINE void out_u8(const struct site *p, int port, vu8 value)
{
    store_u8(out_address(p, port, PIXEL_U8), value);
}
INLINE void out_i16(const struct site *p, int port, int type, vi16 value)
{
    store_i16(out_address(p, port, type), type, value);
}
INLINE void out_i32(const struct site *p, int port, int type, vi32 value)
{
    store_i32(out_address(p, port, type), word_type(type), value);
}

/* The row of a resampling stage's input, if `count` pixels from x are inside it; else NULL. */
INLINE const uint8_t *source_span(const struct site *p, int port, int type, int x, int count, int y)
{
    y = edge_index(y, p->sources[port].height, p->sources[port].edge);
    if (__builtin_expect(y < 0 || x < 0 || x + count > p->sources[port].width, 0))
        return nullptr;
    return p->sources[port].pixels + y * p->sources[port].pitch + (ptrdiff_t)x * pixel_size(type);
}

#define DEFINE_CHANNEL_WORDS(lane)                                                                 \
    INLINE v##lane in_channel_##lane(const struct site *p, int port, int type, int channel,        \
                                     int dx, int dy)                                               \
    {                                                                                              \
        return load_channel_##lane(in_address(p, port, type, dx, dy), type, channel);              \
    }                                                                                              \
    INLINE void out_pixel_##lane(const struct site *p, int port, int type,                         \
                                 const v##lane *channels)                                          \
    {                                                                                              \
        store_channels_##lane(out_address(p, port, type), type, channels);                         \
    }

DEFINE_CHANNEL_WORDS(u8)
DEFINE_CHANNEL_WORDS(i16)
DEFINE_CHANNEL_WORDS(i32)

INLINE vu8 in_scaled_u8(const struct site *p, int port, int type, int channel, int scale_x,
                        int scale_y, int dx, int dy)
{
    int x = p->x + (int)p->index, y = scaled_index(p->y, dy, scale_y);
    int odd = scale_x == HALF_SIZE ? (x + dx) & 1 : scale_x == TWICE_SIZE && (dx & 1);
    int first = scaled_index(x, dx, scale_x) - (scale_x == TWICE_SIZE && odd);
    const uint8_t *span = source_span(p, port, type, first, scaled_span(scale_x, odd), y);
    if (span)
        return load_scaled_u8(span, type, channel, scale_x, odd);
    int32_t values[LANES_8];
    vxl_fetch_lanes(values, LANES_8, &p->row->sources[port], type, channel, scale_x, x, dx, y);
    union {
        uint8_t each[LANES_8];
        vu8 all;
    } lanes;
    for (int i = 0; i < LANES_8; i++)
        lanes.each[i] = (uint8_t)values[i];
    return lanes.all;
}

INLINE void in_pairs_i16(const struct site *p, int port, int type, int scale_y, int dy, vi16 *evens,
                         vi16 *odds)
{
    int x = p->x + (int)p->index, y = scaled_index(p->y, dy, scale_y);
    const uint8_t *span = source_span(p, port, type, 2 * x, 2 * LANES_16, y);
    uint8_t fetched[2 * LANES_16 * 4];
    if (!span) {
        memset(fetched, 0, sizeof(fetched));
        for (int i = 0; i < 2 * LANES_16; i++)
            store_pixel(fetched + (ptrdiff_t)i * pixel_size(type), word_type(type),
                        fetch_pixel(&p->row->sources[port], 2 * x + i, y));
        span = fetched;
    }
    UNROLL
    for (int channel = 0; channel < pixel_channels(type); channel++) {
        vu8 both = load_channel_u8(span, type, channel);
        evens[channel] = alternate_u8(both, 0);
        odds[channel] = LANES_8 > 1 ? alternate_u8(both, 1)
                                    : load_channel_i16(span + pixel_size(type), type, channel);
    }
}

INLINE const uint8_t *table_row(const struct site *p, int port, int row)
{
    return p->sources[port].pixels + row * p->sources[port].pitch;
}
INLINE int table_bytes(const struct site *p, int port)
{
    return p->sources[port].width;
}
INLINE int32_t table_int(const struct site *p, int port, int type, int index)
{
    return load_pixel(table_row(p, port, 0) + (ptrdiff_t)index * pixel_size(type), type);
}

INLINE int wanted(const struct site *p, int port)
{
    return p->out[port] != nullptr;
}
INLINE const struct image *source(const struct site *p, int port)
{
    return &p->row->sources[port];
}
INLINE int site_x(const struct site *p)
{
    return p->x + (int)p->index;
}
INLINE int site_y(const struct site *p)
{
    return p->y;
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

INLINE void emit(const struct site *p, vi32 mask, vi32 bits)
{
    uint32_t lanes = lane_bits_i32(mask) & (uint32_t)p->fresh;
    if (__builtin_expect(lanes != 0, 0)) {
        int32_t values[LANES_32];
        store_i32((uint8_t *)values, PIXEL_S32, bits);
        vxl_emit(p->row->emitter, site_x(p), site_y(p), lanes, values);
    }
}

INLINE void sum_u8(const struct site *p, int slot, vu8 value)
{
    add_to_sum(p->running, slot, byte_sums(fresh_u8(value, p->fresh)), splat_i32(0));
}
INLINE void sum_squares_u8(const struct site *p, int slot, vu8 value)
{
    add_to_sum(p->running, slot, byte_square_sums(fresh_u8(value, p->fresh)), splat_i32(0));
}
INLINE void sum_u16(const struct site *p, int slot, vu16 value)
{
    vu32 pairs = (vu32)fresh_u16(value, p->fresh);
    add_to_sum(p->running, slot, (pairs & 0xffff) + (pairs >> 16), splat_i32(0));
}
INLINE void sum_squares_i16(const struct site *p, int slot, vi16 value)
{
    value = (vi16)fresh_u16((vu16)value, p->fresh);
    vu32 squares = (vu32)add_products_i16(splat_i32(0), value, value);
    add_to_sum(p->running, slot, squares & 0xffff, (vi32)(squares >> 16));
}

INLINE void keep_extreme(const struct site *p, int slot, int type, vnative value, int is_min)
{
    add_to_extreme(p->running, slot, type, value, is_min, p->fresh);
}

INLINE void count_lane(const struct site *p, int lane, ptrdiff_t pitch, size_t bin)
{
    uint32_t *copy = (uint32_t *)(p->row->totals + 1) + lane % VXL_BIN_COPIES * pitch;
    copy[bin] += p->fresh == ALL_FRESH || (p->fresh >> lane & 1);
}

/* The empty asm makes the lanes come back as plain loads, which cost less than extracting them. */
INLINE void count_u8(const struct site *p, vu8 bin)
{
    uint8_t each[LANES_8];
    store_u8(each, bin);
    __asm__("" : "+m"(each));
    _Pragma("GCC unroll 64") for (int lane = 0; lane < LANES_8; lane++)
        count_lane(p, lane, 256 + VXL_BIN_GAP, each[lane]);
}
INLINE void count_i32(const struct site *p, vi32 bin)
{
    uint32_t each[LANES_32];
    ptrdiff_t pitch = p->row->bin_pitch;
    store_i32((uint8_t *)each, PIXEL_S32, (vi32)min_u32((vu32)bin, (vu32)splat_i32(p->row->bins)));
    __asm__("" : "+m"(each));
    _Pragma("GCC unroll 16") for (int lane = 0; lane < LANES_32; lane++)
        count_lane(p, lane, pitch, each[lane]);
}

INLINE void move_to_row(struct site *p, const uint8_t *const *lines, uint8_t *const *out)
{
    p->lines = lines;
    p->fresh = ALL_FRESH;
    _Pragma("GCC unroll 32") for (int i = 0; i < (int)VXL_COUNT(p->near); i++)
    {
        p->near[i] = lines[i - VXL_NEAR_ROWS * VXL_PORTS];
        if (i < VXL_PORTS)
            p->out[i] = out[i];
    }
}

/* What a body does not use is never copied. */
INLINE void start_site(struct site *p, const struct vxl_row *row, const uint8_t *const *lines,
                       int channels)
{
    move_to_row(p, lines, row->out);
    p->row = row;
    p->near_rows = VXL_NEAR_ROWS;
    p->channels = channels;
    p->x = row->x * channels;
    p->y = row->y;
    p->in_pitch = row->in_pitch;
    p->out_pitch = row->out_pitch;
    p->radius_x = row->stage->radius_x;
    p->radius_y = row->stage->radius_y;
    _Pragma("GCC unroll 16") for (int i = 0; i < VXL_ARGS; i++)
    {
        if (i < VXL_PORTS) {
            p->sources[i].pixels = row->sources[i].pixels;
            p->sources[i].pitch = row->sources[i].pitch;
            p->sources[i].width = row->sources[i].width;
            p->sources[i].height = row->sources[i].height;
            p->sources[i].edge = row->sources[i].edge;
        }
        if (i < VXL_CONSTANTS)
            p->constants[i] = row->stage->constants[i];
        p->args[i] = row->stage->args[i].i;
    }
}

#ifdef __clang__
#define INDEPENDENT
#else
/* Counting in bins is not independent, but its asm keeps such a loop from the vectoriser. */
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 2")
#endif

/* The bits of `count` lanes from the first. Both are below VXL_MAX_LANES. */
INLINE uint64_t lane_run(size_t first, size_t count)
{
    return (((uint64_t)1 << count % VXL_MAX_LANES) - 1) << first % VXL_MAX_LANES;
}

/* Vectors start at multiples of their width in the image, where rows are aligned. One more at
 * either end overlaps those, so that it ends where the span does. */
INLINE void sweep(void (*body)(const struct site *), int lanes, int channels,
                  const struct vxl_row *row, const uint8_t *const *lines)
{
    struct site p;
    struct running running;
    start_site(&p, row, lines, channels);
    p.running = &running;
    ptrdiff_t count = (ptrdiff_t)row->count * channels, start = VXL_MIN(-p.x & (lanes - 1), count);
    ptrdiff_t end = count - ((count - start) & (lanes - 1));
    ptrdiff_t last = VXL_MAX(count - lanes, -(ptrdiff_t)row->before * channels);
    for (ptrdiff_t more = 0, more_rows = row->more_rows;; more++) {
        start_running(&running);
        INDEPENDENT
        for (p.index = start; p.index < end; p.index += lanes)
            body(&p);
        for (int side = start == 0; side <= (end < count); side++) {
            ptrdiff_t from = side ? end : 0, to = side ? count : start;
            p.index = side ? last : VXL_MIN(last, 0);
            p.fresh = lane_run(from - p.index, to - from);
            body(&p);
        }
        finish_running(&running, row->totals);
        if (more == more_rows)
            return;
        move_to_row(&p, p.lines + VXL_PORTS, row->more_out + more * VXL_PORTS);
        p.y++;
        *row->rows_made = (int)more + 2;
    }
}

#define BODY(name, bits) SWEPT_BODY(name, bits, 1)
#define SAMPLE_BODY(name, bits) SWEPT_BODY(name, bits, row->channels)

#define SWEPT_BODY(name, bits, channels)                                                           \
    INLINE void name(const struct site *p);                                                        \
    vxl_row_f PER_ISA(name);                                                                       \
    void PER_ISA(name)(const struct vxl_row *restrict row, const uint8_t *const *restrict lines)   \
    {                                                                                              \
        sweep(name, LANES_##bits, channels, row, lines);                                           \
    }                                                                                              \
    INLINE void name(const struct site *p)

#endif
