#include "nodes/tensor/items.shared.h"
#include "targets/body.h"

/* A float comes and goes as its bits. */
INLINE vi32 in_item(const struct site *p, int size)
{
    int item = stage_constant(p, FROM_ITEM);
    if (size == 4)
        return in_i32(p, 0, PIXEL_S32, 0, 0);
    if (size == 2)
        return in_i32(p, 0, PIXEL_S16, 0, 0) & (item == ITEM_U16 ? 0xffff : -1);
    int sign = item == ITEM_S8 ? 128 : 0;
    return (in_i32(p, 0, PIXEL_U8, 0, 0) ^ sign) - sign;
}

INLINE int all_bits(int size)
{
    return size == 2 ? 0xffff : 255;
}

/* The value fits. */
INLINE void out_unsigned(const struct site *p, int size, vi32 value)
{
    if (size == 2)
        out_i32(p, 0, PIXEL_U16, value);
    else
        out_i32(p, 0, PIXEL_U8, value);
}

/* Toward zero, with the low 16 bits right. Each step is exact; an infinity or NaN gives 0. */
INLINE vi32 truncate_wrapping(vf32 value)
{
    vf32 size = abs_f32(value), rest = size - floor_f32(size * 0x1p-16f) * 0x1p16f;
    vi32 sign = bits_of_f32(value) >> 31;
    return (trunc_i32(max_f32(rest, splat_f32(0.0f))) ^ sign) - sign;
}

/* The bits of an item of that size. NaN gives 0. */
INLINE vi32 truncate_saturating(const struct site *p, vf32 value, int size)
{
    vi32 whole = trunc_i32(clamp_f32(value, arg_float(p, ITEM_LOWEST), arg_float(p, ITEM_HIGHEST)));
    if (!arg_int(p, ITEM_LOWEST))
        return whole;
    return whole & ones_i32(abs_f32(value) >= 1.0f) & all_bits(size);
}

/* Between items of those sizes. */
INLINE void convert_item(const struct site *p, int from, int to, int wraps)
{
    vi32 item = in_item(p, from);
    vf32 value = from == 4 ? f32_of_bits(item) : to_f32(item);
    /* The unit is a power of two, so the product is exact. */
    value =
        fma_f32(value, splat_f32(arg_float(p, FROM_UNIT)), splat_f32(-arg_float(p, ITEM_OFFSET)));
    if (arg_int(p, ITEM_NORM) != float_bits(1.0f))
        value = divide_f32(value, splat_f32(arg_float(p, ITEM_NORM)));
    value = value * arg_float(p, TO_UNITS);
    if (to == 4)
        out_i32(p, 0, PIXEL_S32, bits_of_f32(value));
    else if (wraps)
        out_unsigned(p, to, truncate_wrapping(value) & all_bits(to));
    else
        out_unsigned(p, to, truncate_saturating(p, value, to));
}

#define CONVERSION(from, to)                                                                       \
    BODY(convert_item_##from##_##to, 32)                                                           \
    {                                                                                              \
        convert_item(p, from, to, 0);                                                              \
    }
EVERY_CONVERSION(CONVERSION)

INLINE int item_size(const struct site *p, int which)
{
    return 1 << stage_constant(p, which) / 2;
}

BODY(wrap_item, 32)
{
    convert_item(p, item_size(p, FROM_ITEM), item_size(p, TO_ITEM) == 1 ? 1 : 2, 1);
}

/* Argument 0 is the index of the entry for 0. */
BODY(look_up_item, 32)
{
    vi32 index = in_item(p, item_size(p, FROM_ITEM) == 1 ? 1 : 2) + arg_int(p, 0);
    if (stage_constant(p, TO_ITEM) == ITEM_U8)
        out_i32(p, 0, PIXEL_U8, table_i32(p, 1, PIXEL_U8, index));
    else
        out_i32(p, 0, PIXEL_S16, table_i32(p, 1, PIXEL_S16, index));
}
