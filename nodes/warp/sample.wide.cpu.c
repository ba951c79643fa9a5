/* Sampling in any format. Near the edge, the runs of nodes/warp/runs.h are first put together in a
 * buffer. */
#include "nodes/warp/sample.h"

#include "nodes/warp/blocks.h"
#include "nodes/warp/runs.h"

/* ---- The border rule ---- */

/* At least a vector of the constant. */
INLINE void write_fill(const struct image *image, int type, int count, uint8_t *out)
{
    vi32 channels[4];
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        channels[c] = splat_i32(channel_in_word(image->fill[word_of_channel(type, c)], type, c));
    for (ptrdiff_t i = 0; i < count; i += LANES_32)
        store_channels_i32(out + i * pixel_size(type), type, channels);
}

/* Copies each lane's pixel, `stride` apart. */
INLINE void copy_pixels(const struct image *image, int type, const uint8_t *fill, vi32 x, vi32 y,
                        uint8_t *to, ptrdiff_t stride)
{
    const union lanes columns = {fold_index(x, image->width, image->edge)},
                      rows = {fold_index(y, image->height, image->edge)};
    uint32_t outside =
        image->edge == EDGE_CONSTANT ? lane_bits_i32((columns.all != x) | (rows.all != y)) : 0;
    const uint8_t *pixels = image->pixels;
    ptrdiff_t size = pixel_size(type), pitch = image->pitch;
    _Pragma("GCC unroll 2") for (int i = 0; i < LANES_32; i++)
    {
        const uint8_t *pixel = pixels + rows.lane[i] * pitch + columns.lane[i] * size;
        memcpy(to + i * stride, outside >> i & 1 ? fill : pixel, (size_t)size);
    }
}

/* The U8 pixels at x and x + 1 in row y, as a pair. Under any border rule they stay neighbours, so
 * one word holds both. */
INLINE vi32 fetch_bytes(const struct image *image, vi32 x, vi32 y, int taps)
{
    vi32 columns[2] = {fold_index(x, image->width, image->edge),
                       fold_index(x + taps - 1, image->width, image->edge)};
    vi32 row = fold_index(y, image->height, image->edge);
    vi32 start = min_i32(min_i32(columns[0], columns[1]), splat_i32(image->width - WORD_PIXELS));
    const union lanes offsets = {row * (int)image->pitch + start};
    vi32 words = gather_words(image->pixels, &offsets), run = splat_i32(0);
    UNROLL
    for (int dx = 0; dx < 2; dx++) {
        if (dx == taps)
            break;
        vi32 pixel = words >> (columns[dx] - start) * 8 & 0xff;
        if (image->edge == EDGE_CONSTANT)
            pixel =
                select_i32((columns[dx] == x + dx) & (row == y), pixel, splat_i32(image->fill[0]));
        run |= pixel << 16 * dx;
    }
    return run;
}

INLINE void sample_edge(const struct region *region, int type, int bilinear, bool gathers,
                        const uint8_t *fill, struct point at, uint8_t *out)
{
    const struct image *image = &region->image;
    struct position x = position_of(at.x, type, bilinear), y = position_of(at.y, type, bilinear);
    x.index -= region->left;
    y.index -= region->top;
    const struct location location = {{iota_i32() * RUN_BYTES}, {x.fraction}, {y.fraction}};
    if (type == PIXEL_U8 && gathers && bilinear) {
        vi32 upper = fetch_bytes(image, x.index, y.index, 2),
             lower = fetch_bytes(image, x.index, y.index + 1, 2);
        blend_runs(&upper, &lower, type, &location, out);
    } else if (type == PIXEL_U8 && gathers) {
        store_i32(out, PIXEL_U8, fetch_bytes(image, x.index, y.index, 1));
    } else if (bilinear) {
        uint8_t runs[2][LANES_32 * RUN_BYTES] = {};
        _Pragma("GCC unroll 1") for (int i = 0; i < 4; i++)
            copy_pixels(image, type, fill, x.index + i % 2, y.index + i / 2,
                        &runs[i / 2][i % 2 * pixel_size(type)], RUN_BYTES);
        read_located(runs[0], runs[1], type, 1, &location, out);
    } else {
        copy_pixels(image, type, fill, x.index, y.index, out, pixel_size(type));
    }
}

/* ---- Whole batches ---- */

/* The vectors that need the border rule, with a bit for each. */
INLINE void sample_edges(const struct region *given, int type, int bilinear,
                         const struct point *points, uint32_t mask, uint8_t *out)
{
    struct region region = *given;
    region.image.type = type;
    bool gathers = can_gather(&region);
    alignas(4) uint8_t fill[LANES_32 * RUN_BYTES / 2];
    write_fill(&region.image, type, LANES_32, fill);
    size_t bytes = (size_t)LANES_32 * pixel_size(type);
    for (; mask; mask &= mask - 1) {
        int i = __builtin_ctz(mask);
        if (region.image.width == 0 ||
            (region.image.edge == EDGE_CONSTANT && all_i32(misses(&region, box_of(points[i])))))
            memcpy(out + i * bytes, fill, bytes);
        else
            sample_edge(&region, type, bilinear, gathers, fill, points[i], out + i * bytes);
    }
}

INLINE void sample_inside(const struct region *region, int type, int bilinear,
                          const struct location *at, int count, ptrdiff_t ahead, uint8_t *out)
{
    const int size = pixel_size(type);
    const uint8_t *upper = input_origin(region), *lower = upper + region->image.pitch;
    /* Hides that the rows are related, or GCC spends an addition on each load. */
    __asm__("" : "+r"(lower));
    const uint8_t *coming = upper + ahead;
    const struct block_bounds bounds = block_bounds_of(region);
    for (const struct location *end = at + count; at < end; at++, out += LANES_32 * size) {
        prefetch_lanes(coming, &at->offsets, type);
        vi32 runs[2] = {};
        if (type != PIXEL_U8 || !shuffle_runs(&bounds, bilinear, at, runs))
            read_located(upper, lower, type, bilinear, at, out);
        else if (bilinear)
            store_i32(out, PIXEL_U8, blend_pairs(runs[0], runs[1], at));
        else
            store_i32(out, PIXEL_U8, runs[0]);
    }
}

/* Indexed by whether they are bilinear. */
struct sampler {
    void (*edges[2])(const struct region *, const struct point *, uint32_t, uint8_t *);
    void (*inside[2])(const struct region *, const struct location *, int, ptrdiff_t, uint8_t *);
    void (*fill)(const struct image *, int, uint8_t *);
};

#define SAMPLINGS(name, type, bilinear)                                                            \
    static void edges_##name(const struct region *region, const struct point *points,              \
                             uint32_t mask, uint8_t *out)                                          \
    {                                                                                              \
        sample_edges(region, type, bilinear, points, mask, out);                                   \
    }                                                                                              \
    static void inside_##name(const struct region *region, const struct location *locations,       \
                              int count, ptrdiff_t ahead, uint8_t *out)                            \
    {                                                                                              \
        sample_inside(region, type, bilinear, locations, count, ahead, out);                       \
    }
#define SAMPLER(name, type)                                                                        \
    SAMPLINGS(nearest_##name, type, 0)                                                             \
    SAMPLINGS(bilinear_##name, type, 1)                                                            \
    static void fill_##name(const struct image *image, int count, uint8_t *out)                    \
    {                                                                                              \
        write_fill(image, type, count, out);                                                       \
    }                                                                                              \
    static const struct sampler name = {{edges_nearest_##name, edges_bilinear_##name},             \
                                        {inside_nearest_##name, inside_bilinear_##name},           \
                                        fill_##name}

SAMPLER(u8, PIXEL_U8);
SAMPLER(rgb, PIXEL_RGB);
SAMPLER(rgbx, PIXEL_RGBX);
SAMPLER(u16, PIXEL_U16);
SAMPLER(u16x3, PIXEL_U16X3);
SAMPLER(u16x4, PIXEL_U16X4);
SAMPLER(f32, PIXEL_F32);
SAMPLER(f32x3, PIXEL_F32X3);
SAMPLER(f32x4, PIXEL_F32X4);

static const struct sampler *const samplers[] = {
    [PIXEL_U8] = &u8,   [PIXEL_RGB] = &rgb,     [PIXEL_RGBX] = &rgbx,
    [PIXEL_U16] = &u16, [PIXEL_U16X3] = &u16x3, [PIXEL_U16X4] = &u16x4,
    [PIXEL_F32] = &f32, [PIXEL_F32X3] = &f32x3, [PIXEL_F32X4] = &f32x4,
};

void PER_ISA(sample_located)(const struct region *region, int bilinear,
                             const struct location *locations, int count, ptrdiff_t ahead,
                             uint8_t *out)
{
    samplers[region->image.type]->inside[bilinear](region, locations, count, ahead, out);
}

void PER_ISA(sample_constant)(const struct region *region, int count, uint8_t *out)
{
    const struct image *image = &region->image;
    if (image->type == PIXEL_U8)
        memset(out, image->fill[0], (size_t)count);
    else if (!(image->fill[0] | image->fill[1] | image->fill[2] | image->fill[3]))
        memset(out, 0, (size_t)count * pixel_size(image->type));
    else
        samplers[image->type]->fill(image, count, out);
}

/* A batch's points, from a map if there is one. */
INLINE struct point point_at(const struct batch *batch, bool has_map, ptrdiff_t vector)
{
    if (!has_map)
        return batch->points[vector];
    const ptrdiff_t bytes = 2 * sizeof(vf32);
    const uint8_t *entries = batch->map + vector * bytes;
#ifdef VXL_VECTORS
    /* The next batch's, which then arrive while this one is sampled. */
    for (ptrdiff_t line = 0; line < bytes; line += 64)
        __builtin_prefetch(entries + BATCH_VECTORS * bytes + line);
    vu8 first = load_u8(entries), second = load_u8(entries + LANES_8);
    return (struct point){(vf32)sort_halves(alternate_words(first, second, 0)),
                          (vf32)sort_halves(alternate_words(first, second, 1))};
#else
    return (struct point){bits_float(load_word(entries)), bits_float(load_word(entries + 4))};
#endif
}

/* Returns a bit for each vector that the region holds, and lists the others' points. */
INLINE uint32_t locate_batch(const struct region *given, int depth, int bilinear, bool has_map,
                             struct batch *restrict batch, struct location *restrict locations)
{
    const struct region region = *given;
    int size = pixel_size(region.image.type), columns = run_pixels(region.image.type);
    uint32_t inside = UINT32_MAX >> (BATCH_VECTORS - batch->count);
    bool gathers = can_gather(&region);
    for (int i = 0, count = batch->count; i < count; i++) {
        const struct point at = point_at(batch, has_map, i);
        if (gathers && all_i32(holds(&region, box_of(at), columns, 1 + bilinear))) {
            locate(at, depth, bilinear, (int)region.image.pitch, size, &locations[i]);
        } else {
            inside &= ~(1u << i);
            batch->points[i] = at;
        }
    }
    return inside;
}

INLINE uint32_t locate_by_mode(const struct region *region, int bilinear, bool has_map,
                               struct batch *batch, struct location *locations)
{
    if (!bilinear)
        return locate_batch(region, PIXEL_U8, 0, has_map, batch, locations);
    return sample_size(region->image.type) == 1
               ? locate_batch(region, PIXEL_U8, 1, has_map, batch, locations)
               : locate_batch(region, PIXEL_F32, 1, has_map, batch, locations);
}

void PER_ISA(sample_points)(const struct region *region, int bilinear, struct batch *batch,
                            uint8_t *out)
{
    int type = region->image.type;
    struct location locations[BATCH_VECTORS];
    uint64_t inside = batch->map ? locate_by_mode(region, bilinear, true, batch, locations)
                                 : locate_by_mode(region, bilinear, false, batch, locations);
    uint32_t rest = UINT32_MAX >> (BATCH_VECTORS - batch->count) & ~(uint32_t)inside;
    while (inside) {
        ptrdiff_t first = __builtin_ctzll(inside);
        int count = __builtin_ctzll(~(inside >> first));
        samplers[type]->inside[bilinear](region, &locations[first], count, batch->ahead,
                                         out + first * LANES_32 * pixel_size(type));
        inside &= UINT64_MAX << (first + count);
    }
    if (rest)
        samplers[type]->edges[bilinear](region, batch->points, rest, out);
}
