/* The arithmetic of sampling an image at any coordinates, in lanes. */
#ifndef VXL_WARP_SAMPLE_SHARED_H
#define VXL_WARP_SAMPLE_SHARED_H

#include "targets/words.h"

/* Bilinear sampling of bytes rounds a coordinate to 1 / SUBPIXELS. A blend then fits 31 bits, so it
 * is exact in any order. */
enum {
    SUBPIXEL_BITS = 11,
    SUBPIXELS = 1 << SUBPIXEL_BITS
};

/* The float below a half. The rounding of a sum with it takes the ties up, and nothing else. */
#define ALMOST_HALF 0x1.fffffep-2f

struct point {
    vf32 x, y;
};

/* The part of an input that may be sampled, as an image of its own. It may be empty. */
struct region {
    struct image image;
    int left, top; /* where it starts in the input */
};

INLINE struct region region_of(const struct image *input, int left, int top, int width, int height)
{
    struct region region = {*input, left, top};
    region.image.pixels += top * input->pitch + left * pixel_size(input->type);
    region.image.width = width;
    region.image.height = height;
    return region;
}

INLINE GLOBAL const uint8_t *input_origin(const struct region *region)
{
    const struct image *image = &region->image;
    return image->pixels - (region->top * image->pitch + region->left * pixel_size(image->type));
}

/* NaN becomes the lower limit. */
INLINE vf32 clamp_coordinate(vf32 coordinate)
{
    return clamp_f32(coordinate, -0x1p30f, 0x1p30f);
}

/* Ties go up. Adding a half first would round 0.49999997 up too. */
INLINE vi32 nearest_index(vf32 coordinate)
{
    coordinate = clamp_coordinate(coordinate);
    vf32 below = floor_f32(coordinate);
    return trunc_i32(below) + ((coordinate - below >= 0.5f) & 1);
}

struct position {
    vi32 index;    /* of the pixel at or before it */
    vi32 fraction; /* for bytes, in [0, SUBPIXELS); for deeper samples, a float's bits */
};

INLINE struct position split_coordinate(vf32 coordinate)
{
    coordinate = clamp_coordinate(coordinate);
    vi32 whole = trunc_i32(coordinate);
    vi32 rest = round_i32((coordinate - to_f32(whole)) * (float)SUBPIXELS);
    struct position position = {whole + (rest >> SUBPIXEL_BITS), rest & (SUBPIXELS - 1)};
    return position;
}

/* A nearest sample is a blend with no fraction. */
INLINE struct position position_of(vf32 coordinate, int type, int bilinear)
{
    if (bilinear && sample_size(type) == 1)
        return split_coordinate(coordinate);
    vf32 held = clamp_coordinate(coordinate), below = floor_f32(held);
    struct position position = {bilinear ? trunc_i32(below) : nearest_index(coordinate),
                                bilinear ? bits_of_f32(held - below) : splat_i32(0)};
    return position;
}

INLINE vi32 mix_samples(vi32 first, vi32 second, vi32 fraction)
{
    return first * SUBPIXELS + (second - first) * fraction;
}

/* From two rows that are already mixed along x. */
INLINE vi32 mix_rows(vi32 upper, vi32 lower, vi32 fraction)
{
    return (mix_samples(upper, lower, fraction) + SUBPIXELS * SUBPIXELS / 2) >> 2 * SUBPIXEL_BITS;
}

/* In F32 a pixel with no weight is left out, a constant stays exact, and an infinity stays one. */
INLINE vf32 mix_floats(vf32 first, vf32 second, vf32 fraction, int type)
{
    if (sample_type(type) != PIXEL_F32)
        return fma_f32(second - first, fraction, first);
    return select_f32((fraction == 0.0f) | (first == second), first,
                      fma_f32(second, fraction, first * (1.0f - fraction)));
}

/* One channel, from its samples in the upper row and then in the lower. */
INLINE vi32 blend_samples(const vi32 samples[4], vi32 fraction_x, vi32 fraction_y, int type)
{
    if (sample_size(type) == 1)
        return mix_rows(mix_samples(samples[0], samples[1], fraction_x),
                        mix_samples(samples[2], samples[3], fraction_x), fraction_y);
    vf32 upper = mix_floats(sample_to_f32(samples[0], type), sample_to_f32(samples[1], type),
                            f32_of_bits(fraction_x), type);
    vf32 lower = mix_floats(sample_to_f32(samples[2], type), sample_to_f32(samples[3], type),
                            f32_of_bits(fraction_x), type);
    vf32 blend = mix_floats(upper, lower, f32_of_bits(fraction_y), type);
    /* It lies between its samples, so it needs no clamping. */
    return sample_type(type) == PIXEL_F32 ? bits_of_f32(blend) : trunc_i32(blend + ALMOST_HALF);
}

/* ---- Short cuts ---- */

/* Bounds on some points. With NaN for a coordinate, the tests below do not rely on it. */
struct box {
    struct point low, high;
};

INLINE struct box box_of(struct point at)
{
    struct box box = {at, at};
    return box;
}

/* Whether the points get nothing but border. */
INLINE vi32 misses(const struct region *region, struct box box)
{
    return (box.high.x <= (float)(region->left - 1)) |
           (box.low.x >= (float)(region->left + region->image.width)) |
           (box.high.y <= (float)(region->top - 1)) |
           (box.low.y >= (float)(region->top + region->image.height));
}

/* Whether the region has a block of columns x rows from each point's pixel on. */
INLINE vi32 holds(const struct region *region, struct box box, int columns, int rows)
{
    return (box.low.x >= (float)region->left) &
           (box.high.x <= (float)(region->left + region->image.width - columns)) &
           (box.low.y >= (float)region->top) &
           (box.high.y <= (float)(region->top + region->image.height - rows));
}

/* position_of for a coordinate in [0, 2^20 - 1]. A nearest sample's fraction is anything. */
INLINE struct position inner_position(vf32 coordinate, int type, int bilinear)
{
    vi32 steps = round_i32(coordinate * (float)SUBPIXELS);
    struct position position = {bilinear ? steps >> SUBPIXEL_BITS
                                         : trunc_i32(coordinate + ALMOST_HALF),
                                steps & (SUBPIXELS - 1)};
    if (bilinear && sample_size(type) > 1) {
        position.index = trunc_i32(coordinate);
        position.fraction = bits_of_f32(coordinate - to_f32(position.index));
    }
    return position;
}

#endif
