/* A body's site on the CPU, and the loop that moves it. targets/body.h lists the words. */
#ifndef VXL_CPU_SITE_H
#define VXL_CPU_SITE_H

#include "targets/cpu/lanes.h"
#include "targets/cpu/row.h"

/* Holds copies, which the compiler can keep in registers across the body's stores. */
struct site {
    const uint8_t *const *lines;
    const struct vxl_row *row;
    const uint8_t *near[(2 * VXL_NEAR_ROWS + 1) * VXL_PORTS];
    uint8_t *out[VXL_PORTS];
    int x, y, radius;
    int constants[VXL_CONSTANTS];
    int32_t args[VXL_ARGS];
    ptrdiff_t index; /* of the first lane, in the span */
    uint32_t fresh;  /* bit per lane: inside the span, and not visited before */
};

INLINE const uint8_t *in_address(const struct site *p, int port, int type, int dx, int dy)
{
    const uint8_t *line = dy >= -VXL_NEAR_ROWS && dy <= VXL_NEAR_ROWS
                              ? p->near[(dy + VXL_NEAR_ROWS) * VXL_PORTS + port]
                              : p->lines[dy * VXL_PORTS + port];
    return line + p->index * pixel_size(type) + (ptrdiff_t)dx * pixel_size(type);
}

INLINE vi16 in_i16(const struct site *p, int port, int type, int dx, int dy)
{
    return load_i16(in_address(p, port, type, dx, dy), type);
}

INLINE vi32 in_i32(const struct site *p, int port, int type, int dx, int dy)
{
    return load_i32(in_address(p, port, type, dx, dy), type);
}

INLINE void out_i16(const struct site *p, int port, int type, vi16 value)
{
    store_i16(p->out[port] + p->index * pixel_size(type), type, value);
}

INLINE void out_i32(const struct site *p, int port, int type, vi32 value)
{
    store_i32(p->out[port] + p->index * pixel_size(type), type, value);
}

INLINE int wanted(const struct site *p, int port)
{
    return p->out[port] != NULL;
}
INLINE const struct image *source(const struct site *p, int port)
{
    return &p->row->sources[port];
}
INLINE int site_x(const struct site *p)
{
    return p->x + (int)p->index;
}
INLINE int site_y(const struct site *p)
{
    return p->y;
}
INLINE int stage_radius(const struct site *p)
{
    return p->radius;
}
INLINE int stage_constant(const struct site *p, int i)
{
    return p->constants[i];
}
INLINE int arg_int(const struct site *p, int i)
{
    return p->args[i];
}
INLINE float arg_float(const struct site *p, int i)
{
    return bits_float(p->args[i]);
}

INLINE void emit(const struct site *p, vi32 mask, vi32 bits)
{
    uint32_t lanes = lane_bits_i32(mask) & p->fresh;
    if (__builtin_expect(lanes != 0, 0)) {
        int32_t values[LANES_32];
        store_i32((uint8_t *)values, PIXEL_S32, bits);
        vxl_emit(p->row->emitter, site_x(p), site_y(p), lanes, values);
    }
}

/* What a body does not use is never copied. */
INLINE void start_site(struct site *p, const struct vxl_row *row, const uint8_t *const *lines)
{
    p->lines = lines;
    p->row = row;
    p->x = row->x;
    p->y = row->y;
    p->radius = row->stage->radius_y;
    p->fresh = ~0u;
    _Pragma("GCC unroll 32") for (int i = 0; i < (int)VXL_COUNT(p->near); i++)
    {
        p->near[i] = lines[i - VXL_NEAR_ROWS * VXL_PORTS];
        if (i < VXL_PORTS)
            p->out[i] = row->out[i];
        if (i < VXL_CONSTANTS)
            p->constants[i] = row->stage->constants[i];
        if (i < VXL_ARGS)
            p->args[i] = row->stage->args[i].i;
    }
}

#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 2")
#endif

/* Vectors start at multiples of their width in the image, where rows are aligned. One more at
 * either end overlaps those, so that it ends where the span does. */
INLINE void sweep(void (*body)(const struct site *), int lanes, const struct vxl_row *row,
                  const uint8_t *const *lines)
{
    struct site p;
    start_site(&p, row, lines);
    ptrdiff_t count = row->count, start = VXL_MIN(-row->x & (lanes - 1), count);
    ptrdiff_t end = count - ((count - start) & (lanes - 1));
    INDEPENDENT
    for (p.index = start; p.index < end; p.index += lanes)
        body(&p);
    for (int side = start == 0; side <= (end < count); side++) {
        ptrdiff_t from = side ? end : 0, to = side ? count : start;
        p.index = side ? VXL_MAX(count - lanes, 0) : 0;
        p.fresh = ((1u << (to - from)) - 1) << (from - p.index);
        body(&p);
    }
}

#define BODY(name, bits)                                                                           \
    INLINE void name(const struct site *p);                                                        \
    vxl_row_f PER_ISA(name);                                                                       \
    void PER_ISA(name)(const struct vxl_row *restrict row, const uint8_t *const *restrict lines)   \
    {                                                                                              \
        sweep(name, LANES_##bits, row, lines);                                                     \
    }                                                                                              \
    INLINE void name(const struct site *p)

#endif
