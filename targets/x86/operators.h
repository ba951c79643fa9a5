/* The words that are the same at both vector widths. Each lanes header includes this last. */
#ifndef VXL_X86_OPERATORS_H
#define VXL_X86_OPERATORS_H

/* Written with operators, which the compiler simplifies when one side is a constant. */
INLINE vi16 select_i16(vi16 mask, vi16 yes, vi16 no)
{
    return (mask & yes) | (~mask & no);
}

INLINE vi32 select_i32(vi32 mask, vi32 yes, vi32 no)
{
    return (mask & yes) | (~mask & no);
}

INLINE vf32 select_f32(vi32 mask, vf32 yes, vf32 no)
{
    return (vf32)select_i32(mask, (vi32)yes, (vi32)no);
}

INLINE int any_i32(vi32 mask)
{
    return lane_bits_i32(mask) != 0;
}

INLINE vf32 divide_f32(vf32 a, vf32 b)
{
    return a / b;
}

INLINE vi32 bits_of_f32(vf32 value)
{
    return (vi32)value;
}

INLINE vf32 f32_of_bits(vi32 bits)
{
    return (vf32)bits;
}

#endif
