/* What a .body.c file includes. BODY(name, bits) { ... } defines a stage's arithmetic at a site p:
 * as many consecutive pixels as there are lanes of that width (8, 16 or 32), in the C that every
 * target shares. The site of a SAMPLE_BODY is consecutive samples instead, whatever their channels:
 * it names sample types, and dx still counts whole pixels. targets/words.h has the arithmetic.
 *
 * A word ends in the lanes that it takes or gives, which must be the body's width. Ports, types,
 * channels and slots are constants. A U1 image is PIXEL_U8: 0 or 255 in, and 0 or not out.
 *
 * Images, that far from the site. An output's value must fit its type.
 *   in_u8(p, port, dx, dy)                         out_u8(p, port, value)
 *   in_u16(p, port, dx, dy)                        out_u16(p, port, value)
 *   in_i16(p, port, type, dx, dy)                  out_i16(p, port, type, value)    U8, S16
 *   in_i32(p, port, type, dx, dy)                  out_i32(p, port, type, value)    one word each
 *   in_f32(p, port, type, dx, dy)                  out_f32(p, port, value)
 *                                                  out_rounded(p, port, type, floats)
 *   in_native(p, port, type, dx, dy)               out_native(p, port, type, value)
 *   out_parts_i32(p, port, type, part0, part1)   32-bit pixels from 16-bit lanes; see join_i16
 *   wanted(p, port)   whether the output is there; needed only for one of several
 *   prefetch_input(p, type), prefetch_output(p, type)   port 0's next row, on the CPU
 *   far_site(p)       a copy of the site that is faster where dy is not a constant
 *
 * One channel of whole pixels, in a BODY, for u8, i16 and i32; and in_channel_f32, which converts:
 *   in_channel_*(p, port, type, channel, dx, dy)   out_pixel_*(p, port, type, channels[])
 *
 * A resampling stage's inputs, with their borders:
 *   in_scaled_u8(p, port, type, channel, scale_x, scale_y, dx, dy)   in a BODY; see HALF_SIZE
 *   in_pairs_i16(p, port, type, scale_y, dy, evens[], odds[])   all the 8-bit channels at 2x, 2x+1
 *   source(p, port)   the whole image, for fetch_pixel and fetch_channel
 *
 * Tables. An entry has that type, and all but the last two read the first row.
 *   table_int(p, port, type, index)   one entry, which must exist
 *   table_i32(p, port, type, indices), table_f32(p, port, indices)   the last for any outside
 *   table_u8(p, port, indices)   of 256 bytes
 *   table_row(p, port, row), table_bytes(p, port)   a row's address and length
 *
 * Reductions. Totals cover the first input's valid region. A site uses a slot at most once, and
 * always with the same word and type.
 *   sum_u8, sum_u16 (p, slot, value)                   exact, in 64 bits; 6 slots
 *   sum_squares_u8, sum_squares_i16 (p, slot, value)   likewise
 *   keep_min, keep_max (p, slot, type, native)   U8, U16, S16, S32; see ordered_bits; 4 slots
 *   count_u8(p, bins)     with exactly 256 bins
 *   count_i32(p, bins)    a bin that does not exist counts nothing
 *   emit(p, mask, bits)   to a list instead: x, y and bits for each 32-bit lane in the mask
 *
 * The stage:
 *   site_x(p), site_y(p)   the first lane's place, in samples for a SAMPLE_BODY. On a GPU it may be
 *                          outside the image, and on the CPU the later lanes may be.
 *   stage_radius_x(p), stage_radius_y(p), stage_radius(p), stage_channels(p), stage_constant(p, i)
 *   arg_int(p, i), arg_float(p, i)
 */
#ifndef VXL_TARGETS_BODY_H
#define VXL_TARGETS_BODY_H

#ifdef VXL_GPU
#include "targets/gpu/kernel/site.h"
#else
#include "targets/cpu/site.h"
#endif

/* Each of these makes bodies from INLINE void name(const struct site *p, int type), for the macro
 * of nodes/stages.h with the same name after VXL_. */
#define TYPED_BODY(kind, name, suffix, bits, type)                                                 \
    kind(name##_##suffix, bits)                                                                    \
    {                                                                                              \
        name(p, type);                                                                             \
    }

/* Per sample, for U8, U16 and F32, with lanes of those widths: 8, 16, 32 for native lanes. */
#define DEPTH_BODIES(name, u8_bits, u16_bits, f32_bits)                                            \
    TYPED_BODY(SAMPLE_BODY, name, u8, u8_bits, PIXEL_U8)                                           \
    TYPED_BODY(SAMPLE_BODY, name, u16, u16_bits, PIXEL_U16)                                        \
    TYPED_BODY(SAMPLE_BODY, name, f32, f32_bits, PIXEL_F32)

/* Per pixel, for those depths with 3 and 4 channels. */
#define COLOR_BODIES(name, u8_bits, u16_bits, f32_bits)                                            \
    TYPED_BODY(BODY, name, rgb, u8_bits, PIXEL_RGB)                                                \
    TYPED_BODY(BODY, name, rgbx, u8_bits, PIXEL_RGBX)                                              \
    TYPED_BODY(BODY, name, u16x3, u16_bits, PIXEL_U16X3)                                           \
    TYPED_BODY(BODY, name, u16x4, u16_bits, PIXEL_U16X4)                                           \
    TYPED_BODY(BODY, name, f32x3, f32_bits, PIXEL_F32X3)                                           \
    TYPED_BODY(BODY, name, f32x4, f32_bits, PIXEL_F32X4)

/* Of a square window. */
INLINE int stage_radius(const struct site *p)
{
    return stage_radius_y(p);
}

INLINE vu16 in_u16(const struct site *p, int port, int dx, int dy)
{
    return (vu16)in_i16(p, port, PIXEL_U16, dx, dy);
}
INLINE void out_u16(const struct site *p, int port, vu16 value)
{
    out_i16(p, port, PIXEL_U16, (vi16)value);
}

INLINE vf32 in_f32(const struct site *p, int port, int type, int dx, int dy)
{
    return sample_to_f32(in_i32(p, port, type, dx, dy), type);
}
INLINE void out_f32(const struct site *p, int port, vf32 value)
{
    out_i32(p, port, PIXEL_F32, bits_of_f32(value));
}
INLINE void out_rounded(const struct site *p, int port, int type, vf32 value)
{
    out_i32(p, port, type, f32_to_sample(value, type));
}

INLINE void out_parts_i32(const struct site *p, int port, int type, vi32 part0, vi32 part1)
{
#ifdef VXL_VECTORS
    store_parts_i32(out_address(p, port, type), part0, part1);
#else
    (void)part1;
    out_i32(p, port, type, part0);
#endif
}

INLINE vnative in_native(const struct site *p, int port, int type, int dx, int dy)
{
    if (sample_size(type) == 2)
        return type == PIXEL_U16 ? (vnative)in_u16(p, port, dx, dy)
                                 : (vnative)in_i16(p, port, type, dx, dy);
    return type == PIXEL_U8 ? (vnative)in_u8(p, port, dx, dy) : in_i32(p, port, type, dx, dy);
}
INLINE void out_native(const struct site *p, int port, int type, vnative value)
{
    if (type == PIXEL_U8)
        out_u8(p, port, (vu8)value);
    else if (sample_size(type) == 2)
        out_i16(p, port, type, (vi16)value);
    else
        out_i32(p, port, type, value);
}

INLINE vf32 in_channel_f32(const struct site *p, int port, int type, int channel, int dx, int dy)
{
    return sample_to_f32(in_channel_i32(p, port, type, channel, dx, dy), type);
}

INLINE vi32 table_i32(const struct site *p, int port, int type, vi32 indices)
{
    vu32 last = (vu32)splat_i32(table_bytes(p, port) / pixel_size(type) - 1);
    return gather_i32(table_row(p, port, 0), type, (vi32)min_u32((vu32)indices, last));
}
INLINE vf32 table_f32(const struct site *p, int port, vi32 indices)
{
    return f32_of_bits(table_i32(p, port, PIXEL_F32, indices));
}
INLINE vu8 table_u8(const struct site *p, int port, vu8 indices)
{
    return translate_u8(table_row(p, port, 0), indices);
}

INLINE void keep_min(const struct site *p, int slot, int type, vnative value)
{
    keep_extreme(p, slot, type, value, 1);
}
INLINE void keep_max(const struct site *p, int slot, int type, vnative value)
{
    keep_extreme(p, slot, type, value, 0);
}

#endif
