#include "nodes/arithmetic/lanes.shared.h"

/* How many whole halves the scale's fraction makes of a product of that size. */
INLINE vu32 count_halves(const struct site *p, vu32 size)
{
    vu32 fraction = (vu32)splat_i32(arg_int(p, SCALE_FRACTION));
    return multiply_high_u32(size + size, fraction) >> arg_int(p, SCALE_SHIFT);
}

/* The high half of the product. The factor is below 2^31. */
INLINE vi32 multiply_high_i32(vi32 value, uint32_t factor)
{
    vi32 factors = splat_i32((int)factor);
#ifdef VXL_AVX2
    vint evens = _mm256_mul_epi32((vint)value, (vint)factors);
    vint odds = _mm256_mul_epi32(_mm256_shuffle_epi32((vint)value, 0xf5), (vint)factors);
    return (vi32)_mm256_blend_epi32(_mm256_shuffle_epi32(evens, 0xf5), odds, 0xaa);
#else
    return (vi32)multiply_high_u32((vu32)value, (vu32)factors) - (value >> 31 & factors);
#endif
}

/* A scale that has no ties is below 2^-8, and rounds both signs alike to nearest. */
INLINE vi32 apply_small_scale(const struct site *p, vi32 product)
{
    if (stage_constant(p, ROUNDS_TO_NEAREST)) {
        int shift = arg_int(p, SCALE_SHIFT) - 1;
        vi32 high = multiply_high_i32(product, (uint32_t)arg_int(p, SCALE_FRACTION) >> 1);
        return (high + (1 << shift >> 1)) >> shift;
    }
    vi32 result = (vi32)count_halves(p, (vu32)abs_i32(product)) >> 1;
    return (result ^ product >> 31) - (product >> 31);
}

/* Exact for any scale, as far as the low 16 bits or the saturated result show. */
INLINE vi32 apply_any_scale(const struct site *p, vi32 product)
{
    vu32 sign = (vu32)(product >> 31), size = ((vu32)product ^ sign) - sign;
    vu32 halves = count_halves(p, size);
    vu32 held = stage_constant(p, RESULT_WRAPS) ? size : min_u32(size, (vu32)splat_i32(32768));
    vu32 result = halves >> 1;
    if (arg_int(p, SCALE_WHOLE))
        result += held * (vu32)splat_i32(arg_int(p, SCALE_WHOLE));
    if (stage_constant(p, ROUNDS_TO_NEAREST)) {
        vu32 beyond_half = size & (vu32)splat_i32(arg_int(p, SCALE_TIE_BITS));
        result += halves & (min_u32(beyond_half, (vu32)splat_i32(1)) | result) & 1;
    }
    return (vi32)((result ^ sign) - sign);
}

/* Adding 1.5 * 2^23 rounds the exact product once, and leaves it in the low bits. */
INLINE vi32 apply_float_scale(const struct site *p, vi32 product)
{
    const float zero = 12582912.0f;
    vf32 value = to_f32(product), scale = splat_f32(arg_float(p, SCALE_FLOAT));
    vf32 sum = fma_f32(value, scale, splat_f32(zero));
    vi32 result = bits_of_f32(max_f32(sum, splat_f32(0.0f))) - float_bits(zero);
    if (stage_constant(p, ROUNDS_TO_NEAREST))
        return result;
    vi32 went_out = ones_i32(fma_f32(value, scale, zero - sum) * value < 0.0f);
    return result - (went_out & (product >> 31 | 1));
}

INLINE vi32 apply_shift(const struct site *p, vi32 product, int shift)
{
    if (!shift)
        return product;
    int mask = (1 << shift) - 1;
    if (stage_constant(p, ROUNDS_TO_NEAREST))
        return (product + (mask >> 1) + (product >> shift & 1)) >> shift;
    return (product + (product >> 31 & mask)) >> shift;
}

/* The same for the product of two bytes. The float nearest 1 / 255 rounds each as 1 / 255 does. */
INLINE vu16 apply_short_scale(const struct site *p, vu16 size, int form)
{
    int nearest = stage_constant(p, ROUNDS_TO_NEAREST);
    if (form == FORM_255TH)
        return multiply_high_u16(size + splat_u16(127 * nearest), splat_u16(0x8081)) >> 7;
    vu16 result = size >> form, mask = splat_u16((1 << form) - 1);
    if (nearest && form)
        result += ((size & mask) + (mask >> 1) + (result & 1)) >> form;
    return result;
}

/* One lane gains too little from the quick forms to pay for their code. */
INLINE int scale_form(const struct site *p)
{
    return LANES_16 == 1 ? (int)FORM_ANY : arg_int(p, SCALE_FORM);
}

INLINE vi32 scaled_part(const struct site *p, vi16 a, vi16 b, int form, int part)
{
    vi32 product = multiply_add_i16(a, b, splat_i16(0), splat_i16(0), part);
    vi32 scaled = form == FORM_FLOAT   ? apply_float_scale(p, product)
                  : form == FORM_SMALL ? apply_small_scale(p, product)
                  : form < 0           ? apply_any_scale(p, product)
                                       : apply_shift(p, product, form);
    return stage_constant(p, RESULT_WRAPS) ? (vi32)((vu32)scaled << 16) >> 16 : scaled;
}

INLINE vi16 multiply_words(const struct site *p, vi16 a, vi16 b, int form)
{
    return saturating_join_i16(scaled_part(p, a, b, form, 0), scaled_part(p, a, b, form, 1));
}

/* A result that wraps keeps 16 bits. */
INLINE vi16 multiply_bytes(const struct site *p, vi16 a, vi16 b, int low, int high)
{
    int form = scale_form(p), wraps = stage_constant(p, RESULT_WRAPS);
    vi16 result;
    if (form == FORM_FLOAT) {
        result = multiply_words(p, a, b, FORM_FLOAT);
    } else if (form == FORM_ANY) {
        result = multiply_words(p, a, b, FORM_ANY);
    } else if (low < 0) {
        vi16 sign = (a * b) >> 15;
        result = ((vi16)apply_short_scale(p, (vu16)abs_i16(a * b), form) ^ sign) - sign;
    } else {
        vu16 size = apply_short_scale(p, (vu16)a * (vu16)b, form);
        return (vi16)(wraps ? size : min_u16(size, splat_u16(high)));
    }
    return wraps ? result : clamp_i16(result, low, high);
}

INLINE vi16 byte_product(const struct site *p, int is_signed, int odd)
{
    vi16 a = alternate_u8(byte_operand(p, 0), odd), b = alternate_u8(byte_operand(p, 1), odd);
    if (is_signed)
        return multiply_bytes(p, (a ^ 128) - 128, (b ^ 128) - 128, -128, 127) & 255;
    return multiply_bytes(p, a, b, 0, 255) & 255;
}

BODY(product_u8, 8)
{
    out_u8(p, 0, interleave_u8(byte_product(p, 0, 0), byte_product(p, 0, 1)));
}
BODY(product_s8, 8)
{
    out_u8(p, 0, interleave_u8(byte_product(p, 1, 0), byte_product(p, 1, 1)));
}
BODY(product_of_bytes_s16, 16)
{
    vi16 a = in_i16(p, 0, PIXEL_U8, 0, 0), b = in_i16(p, 1, PIXEL_U8, 0, 0);
    out_i16(p, 0, PIXEL_S16, multiply_bytes(p, a, b, 0, 32767));
}
BODY(product_s16, 16)
{
    vi16 a = word_operand(p, 0), b = word_operand(p, 1);
    int form = scale_form(p);
    /* Products that fit 16 bits need no wider lanes for a shift. */
    if (form >= 0 && !stage_constant(p, ROUNDS_TO_NEAREST)) {
        vi16 low = (vi16)((vu16)a * (vu16)b), sign = low >> 15;
        if (!any_i16(multiply_high_i16(a, b) != sign)) {
            out_i16(p, 0, PIXEL_S16, (low + (sign & splat_i16((1 << form) - 1))) >> form);
            return;
        }
    }
    out_i16(p, 0, PIXEL_S16, multiply_words(p, a, b, form));
}
