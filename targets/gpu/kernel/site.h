/* A body's site on a GPU: one pixel of a thread's patch. targets/body.h lists the words. */
#ifndef VXL_GPU_SITE_H
#define VXL_GPU_SITE_H

#include "targets/gpu/kernel/tile.h"
#include "targets/lanes_scalar.h"

struct site {
    const int *in[4]; /* windows around the patch */
    int *out[4];
    int outputs; /* bit per port */
    const struct image *sources[4];
    int direct; /* the inputs are in sources */
    int column, row;
    int in_index, in_pitch, out_index;
    int radius;
    const int *constants, *args;
    GLOBAL uint32_t *list, *list_count;
    int width, height;
};

INLINE struct site new_site(int radius, const int *constants, const int *args, int direct)
{
    struct site p;
    p.outputs = 0;
    p.direct = direct;
    p.radius = radius;
    p.constants = constants;
    p.args = args;
    return p;
}

INLINE void set_output(struct site *p, int port, int *values)
{
    p->out[port] = values;
    p->outputs |= 1 << port;
}

INLINE void set_list(struct site *p, GLOBAL uint8_t *list, GLOBAL uint8_t *count, int width,
                     int height)
{
    p->list = (GLOBAL uint32_t *)list;
    p->list_count = (GLOBAL uint32_t *)count;
    p->width = width;
    p->height = height;
}

/* Moves to output i of a patch widened by `wider` columns a side, whose inputs reach rx and ry
 * beyond that. */
INLINE void move_site(struct site *p, int i, int wider, int rx, int ry)
{
    int columns = PATCH_X + 2 * wider;
    p->column = i % columns - wider;
    p->row = i / columns;
    p->in_pitch = columns + 2 * rx;
    p->in_index = (p->row + ry) * p->in_pitch + i % columns + rx;
    p->out_index = i;
}

/* The same for a resampling stage, whose sites are SPREAD_X apart within each run of PATCH_X. */
#define APPLY_SPREAD(body)                                                                         \
    UNROLL                                                                                         \
    for (int i = 0; i < WINDOW(0, 0); i++) {                                                       \
        p.column = spread_column(i) - thread_x() * PATCH_X;                                        \
        p.row = spread_row(i) - thread_y() * PATCH_Y;                                              \
        p.out_index = i;                                                                           \
        body(&p);                                                                                  \
    }

#define APPLY(body, wider, rx, ry)                                                                 \
    UNROLL                                                                                         \
    for (int i = 0; i < WINDOW(wider, 0); i++) {                                                   \
        move_site(&p, i, wider, rx, ry);                                                           \
        body(&p);                                                                                  \
    }

#define BODY(name, bits) INLINE void name(const struct site *p)

INLINE int wanted(const struct site *p, int port)
{
    return p->outputs >> port & 1;
}
INLINE const struct image *source(const struct site *p, int port)
{
    return p->sources[port];
}
INLINE int site_x(const struct site *p)
{
    return patch_x() + p->column;
}
INLINE int site_y(const struct site *p)
{
    return patch_y() + p->row;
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

INLINE vi32 in_i32(const struct site *p, int port, int type, int dx, int dy)
{
    if (p->direct)
        return fetch_pixel(p->sources[port], site_x(p) + dx, site_y(p) + dy);
    return p->in[port][p->in_index + dy * p->in_pitch + dx];
}

INLINE void out_i32(const struct site *p, int port, int type, vi32 value)
{
    p->out[port][p->out_index] = value;
}

#define in_i16 in_i32
#define out_i16 out_i32

INLINE void emit(const struct site *p, vi32 mask, vi32 bits)
{
    if (mask && owns_column(p->column, p->width) && owns_row(p->row, p->height)) {
        GLOBAL uint32_t *item = p->list + 3 * (uint64_t)fetch_add(p->list_count, 1u);
        item[0] = site_x(p);
        item[1] = site_y(p);
        item[2] = bits;
    }
}

#endif
