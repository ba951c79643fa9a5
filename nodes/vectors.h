/* For CPU algorithms: whole vectors to and from arrays, at any alignment. */
#ifndef VXL_NODES_VECTORS_H
#define VXL_NODES_VECTORS_H

#include "targets/words.h"

INLINE vi32 load_ints(const int32_t *from)
{
    return load_i32((const uint8_t *)from, PIXEL_S32);
}

INLINE void store_ints(int32_t *to, vi32 value)
{
    store_i32((uint8_t *)to, PIXEL_S32, value);
}

INLINE vu32 load_u32(const uint32_t *from)
{
    return (vu32)load_ints((const int32_t *)from);
}

INLINE void store_u32(uint32_t *to, vu32 value)
{
    store_ints((int32_t *)to, (vi32)value);
}

INLINE vf32 load_f32(const float *from)
{
    return f32_of_bits(load_i32((const uint8_t *)from, PIXEL_F32));
}

INLINE void store_f32(float *to, vf32 value)
{
    store_i32((uint8_t *)to, PIXEL_F32, bits_of_f32(value));
}

/* All ones in that many 16-bit lanes, and 0 in the others. */
INLINE vi16 first_lanes_i16(size_t count)
{
    /* 32 lanes of ones, and then 32 of zeros. */
    static const int64_t masks[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    int16_t mask[LANES_16];
    memcpy(mask, (const uint8_t *)masks + sizeof(*mask) * (count < 32 ? 32 - count : 0),
           sizeof(mask));
    return load_i16((const uint8_t *)mask, PIXEL_S16);
}

/* The rest are for native lanes, whose types targets/words.h lists. */
INLINE int native_lanes(int type)
{
    return type == PIXEL_U8 ? LANES_8 : sample_size(type) == 2 ? LANES_16 : LANES_32;
}

INLINE ptrdiff_t vector_bytes(int type)
{
    return (ptrdiff_t)native_lanes(type) * sample_size(type);
}

INLINE vnative load_native(const uint8_t *from, int type)
{
    if (sample_size(type) == 2)
        return type == PIXEL_U16 ? (vnative)(vu16)load_i16(from, type)
                                 : (vnative)load_i16(from, type);
    return type == PIXEL_U8 ? (vnative)load_u8(from) : load_i32(from, type);
}

INLINE void store_native(uint8_t *to, int type, vnative value)
{
    if (type == PIXEL_U8)
        store_u8(to, (vu8)value);
    else if (sample_size(type) == 2)
        store_i16(to, type, (vi16)value);
    else
        store_i32(to, type, value);
}

#endif
