/* For CPU code in native lanes, of U8, U16 or 32-bit samples. */
#ifndef VXL_RANK_NATIVE_H
#define VXL_RANK_NATIVE_H

#include "targets/words.h"

INLINE ptrdiff_t vector_bytes(int type)
{
    return type == PIXEL_U8 ? LANES_8 : type == PIXEL_U16 ? 2 * LANES_16 : 4 * LANES_32;
}

INLINE vnative get(const uint8_t *from, int type)
{
    if (type == PIXEL_U16)
        return (vnative)(vu16)load_i16(from, type);
    return type == PIXEL_U8 ? (vnative)load_u8(from) : load_i32(from, type);
}

INLINE void put(uint8_t *to, int type, vnative value)
{
    if (type == PIXEL_U8)
        store_u8(to, (vu8)value);
    else if (type == PIXEL_U16)
        store_i16(to, type, (vi16)value);
    else
        store_i32(to, type, value);
}

/* As DEPTH_BODIES, from INLINE void name(row, lines, int type). */
#define TYPED_ROW(name, suffix, type)                                                              \
    vxl_row_f PER_ISA(name##_##suffix);                                                            \
    void PER_ISA(name##_##suffix)(const struct vxl_row *restrict row,                              \
                                  const uint8_t *const *restrict lines)                            \
    {                                                                                              \
        name(row, lines, type);                                                                    \
    }
#define DEPTH_ROWS(name)                                                                           \
    TYPED_ROW(name, u8, PIXEL_U8)                                                                  \
    TYPED_ROW(name, u16, PIXEL_U16)                                                                \
    TYPED_ROW(name, f32, PIXEL_F32)

#endif
