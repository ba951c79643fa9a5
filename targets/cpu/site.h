/* A body's site on the CPU, and the loop that moves it. targets/body.h lists the words. */
#ifndef VXL_CPU_SITE_H
#define VXL_CPU_SITE_H

#include "targets/cpu/lanes.h"
#include "targets/cpu/row.h"

/* Holds copies, which the compiler can keep in registers across the body's stores. */
struct site {
    const uint8_t *const *lines;
    const struct vxl_row *row;
    uint8_t *out[VXL_PORTS];
    const struct vxl_stage *stage;
    ptrdiff_t index; /* of the first lane, in the span */
    uint32_t fresh;  /* bit per lane: inside the span, and not visited before */
};

INLINE const uint8_t *in_address(const struct site *p, int port, int type, int dx, int dy)
{
    return p->lines[dy * VXL_PORTS + port] + (p->index + dx) * pixel_size(type);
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
    return p->row->x + (int)p->index;
}
INLINE int site_y(const struct site *p)
{
    return p->row->y;
}
INLINE int stage_radius(const struct site *p)
{
    return p->stage->radius_y;
}
INLINE int stage_constant(const struct site *p, int i)
{
    return p->stage->constants[i];
}
INLINE int arg_int(const struct site *p, int i)
{
    return p->stage->args[i].i;
}
INLINE float arg_float(const struct site *p, int i)
{
    return p->stage->args[i].f;
}

INLINE void emit(const struct site *p, vi32 mask, vi32 bits)
{
    struct vxl_emitter *emitter = p->row->emitter;
    for (uint32_t rest = lane_bits_i32(mask) & p->fresh; rest; rest &= rest - 1) {
        uint32_t values[LANES_32];
        memcpy(values, &bits, sizeof(values));
        int lane = __builtin_ctz(rest);
        emitter->items[emitter->count++] =
            (vx_coordinates3d_t){(uint32_t)(site_x(p) + lane), (uint32_t)site_y(p), values[lane]};
        if (emitter->count == VXL_COUNT(emitter->items))
            vxl_flush_emitter(emitter);
    }
}

#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

/* The last vector overlaps the one before it, so that it ends where the span does. */
INLINE void sweep(void (*body)(const struct site *), int lanes, const struct vxl_row *restrict row,
                  const uint8_t *const *restrict lines, const struct vxl_stage *restrict stage)
{
    struct site p = {.lines = lines, .row = row, .stage = stage, .fresh = ~0u};
    UNROLL
    for (int port = 0; port < VXL_PORTS; port++)
        p.out[port] = row->out[port];
    ptrdiff_t count = row->count, whole = count - count % lanes;
    INDEPENDENT
    for (p.index = 0; p.index < whole; p.index += lanes)
        body(&p);
    if (whole < count) {
        p.index = whole ? count - lanes : 0;
        p.fresh = ((1u << (count - whole)) - 1) << (whole - p.index);
        body(&p);
    }
}

#define BODY(name, bits)                                                                           \
    INLINE void name(const struct site *p);                                                        \
    vxl_row_f PER_ISA(name);                                                                       \
    void PER_ISA(name)(const struct vxl_row *restrict row, const uint8_t *const *restrict lines)   \
    {                                                                                              \
        sweep(name, LANES_##bits, row, lines, row->stage);                                         \
    }                                                                                              \
    INLINE void name(const struct site *p)

#endif
