/* How a fused kernel moves pixels. A work group covers a tile, and each thread a patch of it, whose
 * values stay in registers from stage to stage. A window stage gets the pixels around its patch
 * from memory or, if an earlier stage made them, from the other threads through shared memory. Each
 * such exchange spoils a frame around the tile, so tiles overlap by that halo.
 *
 * The composer defines THREADS_X, THREADS_Y, PATCH_X (4), PATCH_Y, HALO_X and HALO_Y. Radii and
 * types are constants at each call, so that the loops unroll and the arrays become registers. A
 * patch or window holds the first word of every pixel, then the second, and so on. */
#ifndef VXL_GPU_TILE_H
#define VXL_GPU_TILE_H

#include "targets/portable.h"

#define MAX_RADIUS 3
#define SPREAD_X 16
#define TILE_X (THREADS_X * PATCH_X)
#define TILE_Y (THREADS_Y * PATCH_Y)
/* Threads at the tile's edge read past it, for results that nothing uses. */
#define TILE_MARGIN (MAX_RADIUS * TILE_X + 1)
#define TILE_WORDS (TILE_X * TILE_Y + 2 * TILE_MARGIN)
#define WINDOW(rx, ry) ((PATCH_X + 2 * (rx)) * (PATCH_Y + 2 * (ry)))
#define SITES WINDOW(0, 0)

/* The same address, as one that the compiler keeps whole. It then reaches a pixel's neighbours by
 * a load's own offset, instead of a 64-bit sum for each. */
INLINE GLOBAL const uint8_t *anchor(GLOBAL const uint8_t *pixels)
{
#ifdef __CUDA_ARCH__
    asm("" : "+l"(pixels));
    __builtin_assume(__isGlobal(pixels));
#endif
    return pixels;
}

INLINE int thread_number(void)
{
    return thread_y() * THREADS_X + thread_x();
}
INLINE int tile_x(void)
{
    return group_x() * (TILE_X - 2 * HALO_X) - HALO_X;
}
INLINE int tile_y(void)
{
    return group_y() * (TILE_Y - 2 * HALO_Y) - HALO_Y;
}
INLINE int patch_x(void)
{
    return tile_x() + thread_x() * PATCH_X;
}
INLINE int patch_y(void)
{
    return tile_y() + thread_y() * PATCH_Y;
}

/* Whether that row or column of the thread's patch is in the image, and this group's to write. */
INLINE int owns_column(int column, int width)
{
    return (HALO_X == 0 || (uint32_t)(thread_x() * PATCH_X - HALO_X) < TILE_X - 2 * HALO_X) &&
           patch_x() + column < width;
}

INLINE int owns_row(int row, int height)
{
    return (HALO_Y == 0 || (uint32_t)(thread_y() * PATCH_Y + row - HALO_Y) < TILE_Y - 2 * HALO_Y) &&
           patch_y() + row < height;
}

/* For an index up to MAX_RADIUS outside, two reflections make the mirror's, with no division or
 * branch. The result is yet to be clamped. */
INLINE int fold_index(int i, int size, int edge)
{
    UNROLL
    for (int fold = 0; fold < (edge == EDGE_MIRROR ? 2 : 0); fold++) {
        i = (int)abs(i);
        i = i < size ? i : 2 * (size - 1) - i;
    }
    return i;
}

/* What fetch_word gives within MAX_RADIUS of the image. Further out, it is any pixel's. */
INLINE int near_word(const struct image *image, int x, int y, int word)
{
    struct image clamped = *image;
    clamped.edge = image->edge == EDGE_MIRROR ? EDGE_REPLICATE : image->edge;
    return fetch_word(&clamped, fold_index(x, image->width, image->edge),
                      fold_index(y, image->height, image->edge), word);
}

INLINE int near_channel(const struct image *image, int channel, int x, int y)
{
    return channel_in_word(near_word(image, x, y, word_of_channel(image->type, channel)),
                           image->type, channel);
}

INLINE int window_is_inside(const struct image *image, int rx, int ry)
{
    return patch_x() >= rx && patch_x() + PATCH_X + rx <= image->width && patch_y() >= ry &&
           patch_y() + PATCH_Y + ry <= image->height;
}

/* Whether every patch's rows can be moved as whole words. */
INLINE int is_aligned(GLOBAL const uint8_t *pixels, int64_t pitch, int type)
{
    int alignment = type == PIXEL_RGB ? 4 : 4 * pixel_size(word_type(type));
    return type != PIXEL_U1 && (((int)(uint64_t)pixels | (int)pitch) & (alignment - 1)) == 0;
}

INLINE void unpack_four(int *values, int4 words)
{
    values[0] = words.x;
    values[1] = words.y;
    values[2] = words.z;
    values[3] = words.w;
}

INLINE void load_four(int *values, GLOBAL const uint8_t *pixels, int type)
{
    if (type == PIXEL_U8) {
        uint32_t word = *(GLOBAL const uint32_t *)pixels;
        UNROLL
        for (int i = 0; i < 4; i++)
            values[i] = word >> 8 * i & 0xff;
    } else if (type == PIXEL_U16 || type == PIXEL_S16) {
        int2 words = *(GLOBAL const int2 *)pixels;
        UNROLL
        for (int i = 0; i < 4; i++) {
            int sample = (i < 2 ? words.x : words.y) >> 16 * (i % 2);
            values[i] = type == PIXEL_S16 ? (int)(int16_t)sample : (int)(uint16_t)sample;
        }
    } else if (type == PIXEL_RGB) {
        GLOBAL const uint32_t *words = (GLOBAL const uint32_t *)pixels;
        values[0] = words[0];
        /* Without the masks these become funnel shifts, which Oclgrind does not have. */
        values[1] = words[0] >> 24 | (words[1] & 0xffff) << 8;
        values[2] = words[1] >> 16 | (words[2] & 0xff) << 16;
        values[3] = words[2] >> 8;
    } else {
        unpack_four(values, *(GLOBAL const int4 *)pixels);
    }
}

INLINE void store_four(GLOBAL uint8_t *pixels, int type, const int *values)
{
    uint32_t a = values[0], b = values[1], c = values[2], d = values[3];
    if (type == PIXEL_U8) {
        *(GLOBAL uint32_t *)pixels = a + (b << 8) + (c << 16) + (d << 24);
    } else if (type == PIXEL_U16 || type == PIXEL_S16) {
        *(GLOBAL int2 *)pixels = make_int2((a & 0xffff) | b << 16, (c & 0xffff) | d << 16);
    } else if (type == PIXEL_RGB) {
        GLOBAL uint32_t *words = (GLOBAL uint32_t *)pixels;
        words[0] = (a & 0xffffff) | b << 24;
        words[1] = (b >> 8 & 0xffff) | c << 16;
        words[2] = (c >> 16 & 0xff) | d << 8;
    } else {
        *(GLOBAL int4 *)pixels = make_int4(a, b, c, d);
    }
}

/* One word of each of four pixels. The compiler shares the loads among a pixel's words. */
INLINE void load_words(int *values, GLOBAL const uint8_t *pixels, int type, int word)
{
    UNROLL
    for (int i = 0; i < 4; i++) {
        int four[4], index = i * pixel_words(type) + word;
        load_four(four, pixels + index / 4 * 4 * sample_size(type), word_type(type));
        values[i] = four[index % 4];
    }
}

/* Four whole pixels of a patch. */
INLINE void store_words(GLOBAL uint8_t *pixels, int type, const int *values)
{
    int words = pixel_words(type);
    UNROLL
    for (int run = 0; run < words; run++) {
        int four[4];
        UNROLL
        for (int i = 0; i < 4; i++)
            four[i] = values[(4 * run + i) % words * WINDOW(0, 0) + (4 * run + i) / words];
        store_four(pixels + 4 * run * sample_size(type), word_type(type), four);
    }
}

/* One word of the patch and of the pixels around it, from memory. */
INLINE void read_window(int *window, const struct image *image, int word, int rx, int ry)
{
    int columns = PATCH_X + 2 * rx, size = pixel_size(image->type), type = word_type(image->type);
    int start = word * sample_size(type);
    /* Whether the pixels on either side take fewer loads as parts of the next patches. */
    int by_patches = rx > 1 || (rx == 1 && image->type == PIXEL_RGB);
    if (window_is_inside(image, by_patches ? PATCH_X : rx, ry) &&
        is_aligned(image->pixels, image->pitch, image->type)) {
        GLOBAL const uint8_t *pixels =
            image->pixels + (patch_y() - ry) * image->pitch + patch_x() * size;
        UNROLL
        for (int row = 0; row < PATCH_Y + 2 * ry; row++, pixels += image->pitch) {
            int *values = window + row * columns + rx;
            pixels = anchor(pixels);
            load_words(values, pixels, image->type, word);
            int before[PATCH_X], after[PATCH_X];
            if (by_patches) {
                load_words(before, pixels - PATCH_X * size, image->type, word);
                load_words(after, pixels + PATCH_X * size, image->type, word);
            }
            UNROLL
            for (int dx = 1; dx <= rx; dx++) {
                values[-dx] =
                    by_patches ? before[4 - dx] : load_pixel(pixels + start - dx * size, type);
                values[3 + dx] =
                    by_patches ? after[dx - 1] : load_pixel(pixels + start + (3 + dx) * size, type);
            }
        }
        return;
    }
    UNROLL
    for (int row = 0; row < PATCH_Y + 2 * ry; row++) {
        UNROLL
        for (int column = 0; column < columns; column++)
            window[row * columns + column] =
                near_word(image, patch_x() + column - rx, patch_y() + row - ry, word);
    }
}

/* A tile's row holds the first pixel of every patch, then the second, and so on, so that
 * neighbouring threads use neighbouring banks. column may be negative. */
INLINE int tile_index(int column, int row)
{
    return row * TILE_X + (column & (PATCH_X - 1)) * THREADS_X + (column >> 2);
}

/* Where the pixel that stands for index i is in a tile that starts at origin. */
INLINE int index_in_tile(int i, int size, int edge, int origin, int extent)
{
    i = edge_index(fold_index(i, size, edge), size, EDGE_REPLICATE);
    return edge_index(i - origin, extent, EDGE_REPLICATE);
}

/* The same as read_window, for an image that exists only as the threads' patches. Every thread of
 * the group must call it. */
INLINE void share_window(int *window, const struct image *image, int word, int rx, int ry,
                         const int *patch, LOCAL int *memory)
{
    int columns = PATCH_X + 2 * rx;
    LOCAL int *tile = memory + TILE_MARGIN;
    LOCAL int *mine = tile + thread_y() * PATCH_Y * TILE_X + thread_x();
    sync_threads();
    UNROLL
    for (int i = 0; i < PATCH_X * PATCH_Y; i++)
        mine[tile_index(i % PATCH_X, i / PATCH_X)] = patch[i];
    sync_threads();
    if (window_is_inside(image, rx, ry)) {
        UNROLL
        for (int i = 0; i < WINDOW(rx, ry); i++) {
            int column = i % columns - rx, row = i / columns - ry;
            int in_patch = column >= 0 && column < PATCH_X && row >= 0 && row < PATCH_Y;
            window[i] = in_patch ? patch[row * PATCH_X + column] : mine[tile_index(column, row)];
        }
        return;
    }
    UNROLL
    for (int i = 0; i < WINDOW(rx, ry); i++) {
        int x = patch_x() + i % columns - rx, y = patch_y() + i / columns - ry;
        int column = index_in_tile(x, image->width, image->edge, tile_x(), TILE_X);
        int row = index_in_tile(y, image->height, image->edge, tile_y(), TILE_Y);
        window[i] = or_fill(image, x, y, word, tile[tile_index(column, row)]);
    }
}

/* A stage that reads directly makes its pixels in another order than the patches': 32 neighbouring
 * threads take a block SPREAD_X wide, whose sources share a few cache lines at any angle. These
 * give the place in the tile of a thread's i-th pixel. TILE_Y is even. */
#define SPREAD_PITCH (TILE_X + SPREAD_X % THREADS_X)
#define SPREAD_BLOCKS (TILE_X / SPREAD_X)

INLINE int spread_column(int i)
{
    int first = (int)((uint32_t)thread_y() * SITES % SPREAD_BLOCKS);
    return (first + i % SPREAD_BLOCKS) * SPREAD_X + thread_x() % SPREAD_X;
}

INLINE int spread_row(int i)
{
    int first = (int)((uint32_t)thread_y() * SITES / SPREAD_BLOCKS);
    return (first + i / SPREAD_BLOCKS) * (THREADS_X / SPREAD_X) + thread_x() / SPREAD_X;
}

/* Trades pixels in that order for the thread's own patch. Every thread of the group must call it.
 */
INLINE void collect_patch(int *patch, LOCAL int *tile)
{
    sync_threads();
    UNROLL
    for (int i = 0; i < PATCH_X * PATCH_Y; i++)
        tile[spread_row(i) * SPREAD_PITCH + spread_column(i)] = patch[i];
    sync_threads();
    UNROLL
    for (int row = 0; row < PATCH_Y; row++) {
        int4 words =
            ((LOCAL const int4 *)(tile + (thread_y() * PATCH_Y + row) * SPREAD_PITCH))[thread_x()];
        unpack_four(patch + row * PATCH_X, words);
    }
}

INLINE void write_patch(const int *patch, GLOBAL uint8_t *pixels, int64_t pitch, int type,
                        int width, int height)
{
    if (!owns_column(0, width))
        return;
    int size = pixel_size(type);
    int whole = patch_x() + PATCH_X <= width && is_aligned(pixels, pitch, type);
    pixels += patch_y() * pitch + patch_x() * size;
    if (whole) {
        UNROLL
        for (int row = 0; row < PATCH_Y; row++)
            if (owns_row(row, height))
                store_words(pixels + row * pitch, type, patch + row * PATCH_X);
        return;
    }
    UNROLL
    for (int k = 0; k < pixel_words(type) * WINDOW(0, 0); k++) {
        int i = k % WINDOW(0, 0), start = k / WINDOW(0, 0) * sample_size(type);
        if (owns_row(i / PATCH_X, height) && patch_x() + i % PATCH_X < width)
            store_pixel(pixels + i / PATCH_X * pitch + i % PATCH_X * size + start, word_type(type),
                        patch[k]);
    }
}

INLINE void saturate_mask(int *patch)
{
    UNROLL
    for (int i = 0; i < WINDOW(0, 0); i++)
        patch[i] = patch[i] ? 255 : 0;
}

/* Two patches make a byte of a U1 image, so HALO_X is a multiple of 8. Every thread of the group
 * must call it. */
INLINE void write_bits(const int *patch, GLOBAL uint8_t *pixels, int64_t pitch, int width,
                       int height, LOCAL int *tile)
{
    uint32_t bits = 0;
    UNROLL
    for (int i = 0; i < WINDOW(0, 0); i++)
        bits |= (uint32_t)(patch[i] & 1) << i;
    LOCAL int *mine = tile + thread_y() * THREADS_X + thread_x();
    sync_threads();
    *mine = (int)bits;
    sync_threads();
    if (thread_x() % 2 || !owns_column(0, width))
        return;
    uint32_t next = (uint32_t)mine[1],
             kept = width - patch_x() < 8 ? 0xff << (width - patch_x()) : 0;
    UNROLL
    for (int row = 0; row < PATCH_Y; row++) {
        if (!owns_row(row, height))
            continue;
        GLOBAL uint8_t *byte = pixels + (patch_y() + row) * pitch + patch_x() / 8;
        uint32_t value = (bits >> 4 * row & 15) | (next >> 4 * row & 15) << 4;
        *byte = (uint8_t)(kept ? (*byte & kept) | (value & ~kept) : value);
    }
}

#endif
