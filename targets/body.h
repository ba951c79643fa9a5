/* What a .body.c file includes. BODY(name, bits) { ... } defines a stage's arithmetic at a site p:
 * as many consecutive pixels as there are lanes of that width, in the C that every target shares.
 *
 *   in_i16, in_i32, in_f32 (p, port, type, dx, dy)   the input, that far from the site
 *   out_i16, out_i32 (p, port, type, value)          the output; the value must fit the type
 *   out_f32 (p, port, value)
 *   wanted(p, port)          whether the output is there; needed only for one of several
 *   emit(p, mask, bits)      a reduction's output: appends x, y and bits for each lane in the mask
 *   source(p, port)          a resampling stage's whole input
 *   site_x(p), site_y(p)     the first lane's position
 *   stage_radius(p), stage_constant(p, i), arg_int(p, i), arg_float(p, i)
 */
#ifndef VXL_TARGETS_BODY_H
#define VXL_TARGETS_BODY_H

#ifdef VXL_GPU
#include "targets/gpu/kernel/site.h"
#else
#include "targets/cpu/site.h"
#endif

INLINE vf32 in_f32(const struct site *p, int port, int type, int dx, int dy)
{
    vi32 value = in_i32(p, port, type, dx, dy);
    return type == PIXEL_F32 ? f32_of_bits(value) : to_f32(value);
}

INLINE void out_f32(const struct site *p, int port, vf32 value)
{
    out_i32(p, port, PIXEL_F32, bits_of_f32(value));
}

#endif
