/* Sums some lanes of a tile, as moments.shared.h describes. */
#ifndef VXL_NODES_STATISTICS_FLOAT_SUMS_SHARED_H
#define VXL_NODES_STATISTICS_FLOAT_SUMS_SHARED_H

#include "nodes/statistics/moments.shared.h"
#include "targets/words.h"

/* Two vectors at a time hide each other's latency. */
enum {
    MOMENT_CHAINS = LANES_32 > 1 ? 2 : 1
};

struct lane_sums {
    vf32 first, scale, pivot, sum, sum_error, squares, squares_error;
    vi32 largest; /* the bits of a magnitude */
};

/* The pixels from x on, and the filler beyond the row's end. */
INLINE vf32 pixels_or(GLOBAL const uint8_t *row, int x, int width, vf32 filler)
{
    if (x + LANES_32 <= width)
        return f32_of_bits(load_i32(row + (int64_t)x * 4, PIXEL_F32));
    if (x >= width)
        return filler;
    vi32 columns = x + iota_i32();
    vi32 bits = gather_i32(row, PIXEL_F32, min_i32(columns, splat_i32(width - 1)));
    return select_f32(columns < width, f32_of_bits(bits), filler);
}

INLINE void start_sums(struct lane_sums *lanes, vf32 first, vf32 scale)
{
    lanes->first = first;
    lanes->scale = scale;
    lanes->pivot = first * scale;
    lanes->sum = lanes->sum_error = lanes->squares = lanes->squares_error = splat_f32(0.0f);
    lanes->largest = splat_i32(0);
}

INLINE void add_pixels(struct lane_sums *lanes, vf32 pixels, int scaled)
{
    vf32 distance = (scaled ? pixels * lanes->scale : pixels) - lanes->pivot;
    vf32 sum = lanes->sum + distance, squares = fma_f32(distance, distance, lanes->squares);
    lanes->sum_error += distance - (sum - lanes->sum);
    lanes->squares_error += fma_f32(distance, distance, lanes->squares - squares);
    lanes->sum = sum;
    lanes->squares = squares;
    lanes->largest = max_i32(lanes->largest, bits_of_f32(pixels) & 0x7fffffff);
}

INLINE void add_tile(struct lane_sums *chains, const struct image *tile, int lane, int scaled)
{
    for (int y = 0; y < tile->height; y++) {
        GLOBAL const uint8_t *row = tile->pixels + y * tile->pitch;
        int64_t x = lane;
        for (; x + (int64_t)MOMENT_CHAINS * LANES_32 <= tile->width; x += MOMENT_LANES) {
#ifdef VXL_AVX2 /* Memory would be idle during the pass for the other half of the lanes. */
            __builtin_prefetch(row + tile->height * tile->pitch + x * 4, 0, 2);
#endif
            UNROLL
            for (int64_t i = 0; i < MOMENT_CHAINS; i++)
                add_pixels(&chains[i],
                           f32_of_bits(load_i32(row + (x + i * LANES_32) * 4, PIXEL_F32)), scaled);
        }
        /* A lane's first pixel adds nothing. */
        UNROLL
        for (int i = 0; i < MOMENT_CHAINS; i++)
            if (x < tile->width)
                add_pixels(&chains[i],
                           pixels_or(row, (int)x + i * LANES_32, tile->width, chains[i].first),
                           scaled);
    }
}

/* Starts again, with a scale at which squares neither overflow nor vanish. A lane with an infinity
 * gets the pivot 0, so that its sum has that sign. Returns whether any lane needs this. */
INLINE int rescale(const struct lane_sums *tried, struct lane_sums *next)
{
    const int32_t infinity = 0x7f800000;
    vi32 largest = tried->largest;
    vi32 huge = ones_i32(largest > (127 + 50) << 23) & ones_i32(largest <= infinity);
    vi32 tiny = ones_i32(largest < (127 - 30) << 23) & ones_i32(largest > 0);
    vi32 exponent = 127 + (huge & -78) + (tiny & 80);
    start_sums(next, select_f32(largest == infinity, splat_f32(0.0f), tried->first),
               f32_of_bits(exponent << 23));
    return any_i32(huge | tiny);
}

INLINE void store_floats(GLOBAL float *to, vf32 values)
{
    store_i32((GLOBAL uint8_t *)to, PIXEL_F32, bits_of_f32(values));
}

INLINE void store_sums(GLOBAL struct moment_tile *result, int lane, const struct lane_sums *chains)
{
    UNROLL
    for (int i = 0; i < MOMENT_CHAINS; i++, lane += LANES_32) {
        store_floats(result->scale + lane, chains[i].scale);
        store_floats(result->pivot + lane, chains[i].pivot);
        store_floats(result->sum + lane, chains[i].sum);
        store_floats(result->sum_error + lane, chains[i].sum_error);
        store_floats(result->squares + lane, chains[i].squares);
        store_floats(result->squares_error + lane, chains[i].squares_error);
    }
}

/* MOMENT_CHAINS vectors of lanes, from that one on. */
INLINE void sum_lanes(const struct image *tile, int lane, GLOBAL struct moment_tile *result)
{
    struct lane_sums plain[MOMENT_CHAINS], scaled[MOMENT_CHAINS];
    UNROLL
    for (int i = 0; i < MOMENT_CHAINS; i++)
        start_sums(&plain[i],
                   pixels_or(tile->pixels, lane + i * LANES_32, tile->width, splat_f32(0.0f)),
                   splat_f32(1.0f));
    add_tile(plain, tile, lane, 0);
    store_sums(result, lane, plain);
    int again = 0;
    UNROLL
    for (int i = 0; i < MOMENT_CHAINS; i++)
        again |= rescale(&plain[i], &scaled[i]);
    if (again) {
        add_tile(scaled, tile, lane, 1);
        store_sums(result, lane, scaled);
    }
}

#endif
