/* Row functions for each depth. */
#ifndef VXL_RANK_DEPTH_ROWS_H
#define VXL_RANK_DEPTH_ROWS_H

#include "targets/cpu/row.h"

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
