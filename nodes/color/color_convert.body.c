/* Between RGB and YUV. Sums are in 64ths of a sample, in 16-bit lanes. */
#include "nodes/color/chroma.shared.h"

/* As interleave_u8, of the nearest values that fit. */
INLINE vu8 saturating_interleave_u8(vi16 evens, vi16 odds)
{
#if defined(VXL_AVX2) || defined(VXL_AVX512)
    vint order = (vint)((iota_u8() & 15) >> 1 | (iota_u8() & 1) << 3);
#endif
#if defined(VXL_AVX2)
    return (vu8)_mm256_shuffle_epi8(_mm256_packus_epi16((vint)evens, (vint)odds), order);
#elif defined(VXL_AVX512)
    return (vu8)_mm512_shuffle_epi8(_mm512_packus_epi16((vint)evens, (vint)odds), order);
#else
    return interleave_u8(clamp_i16(evens, 0, 255), clamp_i16(odds, 0, 255));
#endif
}

INLINE vi16 weighted(const struct site *p, vi16 value, int weight)
{
    return multiply_q15_i16(value, splat_i16(arg_int(p, weight)));
}

/* What U and V add to Y for each of R, G and B. The arguments are the weights of V in R, U and V in
 * G, and U in B. */
INLINE void find_offsets(const struct site *p, vi16 u, vi16 v, vi16 *offsets)
{
    u = (vi16)(u - 128);
    v = (vi16)(v - 128);
    offsets[0] = weighted(p, (vi16)(v * 4), 0);
    offsets[1] =
        (vi16)((weighted(p, (vi16)(u * 256), 1) + weighted(p, (vi16)(v * 256), 2) + 32) >> 6);
    offsets[2] = weighted(p, (vi16)(u * 4), 3);
}

/* With the offsets of the even and the odd lanes. */
INLINE void out_rgb(const struct site *p, vu8 luma, const vi16 *evens, const vi16 *odds)
{
    vu8 rgbx[4];
    UNROLL
    for (int c = 0; c < 3; c++)
        rgbx[c] = saturating_interleave_u8((vi16)(alternate_u8(luma, 0) + evens[c]),
                                           (vi16)(alternate_u8(luma, 1) + odds[c]));
    rgbx[3] = splat_u8(255);
    if (stage_constant(p, OUTPUT_BYTES) == 3)
        out_pixel_u8(p, 0, PIXEL_RGB, rgbx);
    else
        out_pixel_u8(p, 0, PIXEL_RGBX, rgbx);
}

INLINE void to_rgb(const struct site *p, vu8 luma, const vu8 *uv)
{
    vi16 evens[3], odds[3];
    find_offsets(p, alternate_u8(uv[0], 0), alternate_u8(uv[1], 0), evens);
    find_offsets(p, alternate_u8(uv[0], 1), alternate_u8(uv[1], 1), odds);
    out_rgb(p, luma, evens, odds);
}

/* Each even lane and the next share a U and a V. */
INLINE void pairs_to_rgb(const struct site *p, vu8 luma, vi16 u, vi16 v)
{
    vi16 offsets[3];
    find_offsets(p, u, v, offsets);
    out_rgb(p, luma, offsets, offsets);
}

/* Whether each even lane and the next share their U and V. */
INLINE int starts_a_pair(const struct site *p)
{
    return LANES_8 > 1 && site_x(p) % 2 == 0;
}

INLINE void rgb_of_halved(const struct site *p, int type)
{
#ifdef VXL_VECTORS
    /* One test does for all the planes, whose rows are then the same from site to site. */
    ptrdiff_t x = site_x(p);
    if (__builtin_expect(starts_a_pair(p) && x >= 0 && x + LANES_8 <= table_bytes(p, 0), 1)) {
        int y = scaled_index(site_y(p), 0, stage_constant(p, CHROMA_ROWS));
        int paired = type == PIXEL_U8X2, swapped = stage_constant(p, CHROMA_SWAPPED);
        ptrdiff_t at = paired ? x : x >> 1;
        vi16 u = load_channel_i16(table_row(p, 1, y) + at, type, 0);
        vi16 v = load_channel_i16(table_row(p, paired ? 1 : 2, y) + at, type, paired);
        pairs_to_rgb(p, load_u8(table_row(p, 0, site_y(p)) + x), swapped ? v : u, swapped ? u : v);
        return;
    }
#endif
    vu8 uv[2];
    in_chroma(p, type, HALF_SIZE, uv);
    to_rgb(p, in_luma(p), uv);
}

TYPED_BODY(BODY, rgb_of_halved, planes, 8, PIXEL_U8)
TYPED_BODY(BODY, rgb_of_halved, pairs, 8, PIXEL_U8X2)

BODY(rgb_of_planes, 8)
{
    const vu8 uv[2] = {in_u8(p, 1, 0, 0), in_u8(p, 2, 0, 0)};
    to_rgb(p, in_u8(p, 0, 0, 0), uv);
}

INLINE vu8 packed_byte(const struct site *p, int byte, int dx)
{
    return byte ? in_channel_u8(p, 0, PIXEL_U8X2, 1, dx, 0)
                : in_channel_u8(p, 0, PIXEL_U8X2, 0, dx, 0);
}

/* A pixel has one of U and V, and a neighbour has the other. */
BODY(rgb_of_packed, 8)
{
    int luma = stage_constant(p, LUMA_BYTE);
    vu8 own = packed_byte(p, !luma, 0);
    if (starts_a_pair(p)) {
        pairs_to_rgb(p, packed_byte(p, luma, 0), alternate_u8(own, 0), alternate_u8(own, 1));
        return;
    }
    const vu8 uv[2] = {select_u8(odd_columns(p), packed_byte(p, !luma, -1), own),
                       select_u8(odd_columns(p), own, packed_byte(p, !luma, 1))};
    to_rgb(p, packed_byte(p, luma, 0), uv);
}

/* The arguments are the weights of R - G and B - G in each of Y, U and V, so that grey is exact.
 * The differences are in 128ths. The result may be beyond a sample's range. */
INLINE vi16 yuv_channel(const struct site *p, int channel, vi16 base, vi16 red, vi16 blue)
{
    return (vi16)((base * 64 + 32 + weighted(p, red, 2 * channel) +
                   weighted(p, blue, 2 * channel + 1)) >>
                  6);
}

INLINE vi16 yuv_of_alternate(const struct site *p, const vu8 *rgb, int channel, int odd)
{
    vi16 green = alternate_u8(rgb[1], odd);
    return yuv_channel(p, channel, channel ? splat_i16(128) : green,
                       (vi16)((alternate_u8(rgb[0], odd) - green) * 128),
                       (vi16)((alternate_u8(rgb[2], odd) - green) * 128));
}

INLINE vu8 yuv_of(const struct site *p, const vu8 *rgb, int channel)
{
    return saturating_interleave_u8(yuv_of_alternate(p, rgb, channel, 0),
                                    yuv_of_alternate(p, rgb, channel, 1));
}

INLINE void in_rgb(const struct site *p, int type, int dx, vu8 *rgb)
{
    UNROLL
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = in_channel_u8(p, 0, type, channel, dx, 0);
}

INLINE void planes_of(const struct site *p, int type)
{
    vu8 rgb[3];
    in_rgb(p, type, 0, rgb);
    UNROLL
    for (int channel = 0; channel < 3; channel++)
        if (wanted(p, channel))
            out_u8(p, channel, yuv_of(p, rgb, channel));
}

TYPED_BODY(BODY, planes_of, rgb, 8, PIXEL_RGB)
TYPED_BODY(BODY, planes_of, rgbx, 8, PIXEL_RGBX)

/* From the sums of four pixels. */
INLINE vi16 shared_chroma(const struct site *p, const vi16 *sums, int channel)
{
    return yuv_channel(p, channel, splat_i16(128), (vi16)((sums[0] - sums[1]) * 32),
                       (vi16)((sums[2] - sums[1]) * 32));
}

INLINE void chroma_of(const struct site *p, int type)
{
    vi16 sums[4];
    in_block_sums(p, 0, type, sums);
    out_wide_chroma(p, clamp_i16(shared_chroma(p, sums, 1), 0, 255),
                    clamp_i16(shared_chroma(p, sums, 2), 0, 255));
}

TYPED_BODY(BODY, chroma_of, rgb, 16, PIXEL_RGB)
TYPED_BODY(BODY, chroma_of, rgbx, 16, PIXEL_RGBX)

/* U at an even column and V at an odd one, for the even or the odd lanes. */
INLINE vi16 packed_chroma(const struct site *p, int type, const vu8 *rgb, int odd)
{
    int is_second = (site_x(p) + odd) & 1;
    vu8 before[3], after[3];
    vi16 sums[3];
    in_rgb(p, type, -1, before);
    in_rgb(p, type, 1, after);
    UNROLL
    for (int c = 0; c < 3; c++)
        sums[c] = (vi16)(2 * (alternate_u8(rgb[c], odd) +
                              alternate_u8(is_second ? before[c] : after[c], odd)));
    return is_second ? shared_chroma(p, sums, 2) : shared_chroma(p, sums, 1);
}

INLINE void packed_of(const struct site *p, int type)
{
    vu8 rgb[3], chroma;
    in_rgb(p, type, 0, rgb);
    if (starts_a_pair(p)) {
        vi16 sums[3];
        UNROLL
        for (int c = 0; c < 3; c++)
            sums[c] = (vi16)(2 * (alternate_u8(rgb[c], 0) + alternate_u8(rgb[c], 1)));
        chroma = saturating_interleave_u8(shared_chroma(p, sums, 1), shared_chroma(p, sums, 2));
    } else {
        chroma = saturating_interleave_u8(packed_chroma(p, type, rgb, 0),
                                          packed_chroma(p, type, rgb, 1));
    }
    out_packed(p, yuv_of(p, rgb, 0), chroma);
}

TYPED_BODY(BODY, packed_of, rgb, 8, PIXEL_RGB)
TYPED_BODY(BODY, packed_of, rgbx, 8, PIXEL_RGBX)

BODY(add_alpha, 32)
{
    out_i32(p, 0, PIXEL_RGBX, in_i32(p, 0, PIXEL_RGB, 0, 0) | -0x1000000);
}
BODY(drop_alpha, 32)
{
    out_i32(p, 0, PIXEL_RGB, in_i32(p, 0, PIXEL_RGBX, 0, 0));
}

/* Port 1 is a table from a sample to linear light, port 2 the way back, and the arguments are the
 * matrix in between. */
BODY(change_primaries, 32)
{
    vf32 light[3];
    vi32 samples[4];
    UNROLL
    for (int from = 0; from < 3; from++)
        light[from] = table_f32(p, 1, in_channel_i32(p, 0, PIXEL_RGBX, from, 0, 0));
    UNROLL
    for (int to = 0; to < 3; to++) {
        vf32 sum = light[0] * arg_float(p, 3 * to) + light[1] * arg_float(p, 3 * to + 1) +
                   light[2] * arg_float(p, 3 * to + 2);
        samples[to] =
            table_i32(p, 2, PIXEL_U8, round_i32(clamp_f32(sum, 0.0f, 1.0f) * (float)LIGHT_STEPS));
    }
    samples[3] = in_channel_i32(p, 0, PIXEL_RGBX, 3, 0, 0);
    out_pixel_i32(p, 0, PIXEL_RGBX, samples);
}
