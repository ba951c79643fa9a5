#include "targets/body.h"

#include "nodes/warp/sample.shared.h"

INLINE vf32 transform(const struct site *p, int row)
{
    float rest = fmaf(arg_float(p, 5 + 3 * row), (float)site_y(p), arg_float(p, 6 + 3 * row));
    return fma_f32(splat_f32(arg_float(p, 4 + 3 * row)), to_f32(iota_i32() + site_x(p)),
                   splat_f32(rest));
}

/* The arguments are the valid region and the matrix. The constants say whether the warp is
 * perspective, and whether it is bilinear. */
BODY(warp, 32)
{
    struct region region =
        region_of(source(p, 0), arg_int(p, 0), arg_int(p, 1), arg_int(p, 2), arg_int(p, 3));
    struct point at = {transform(p, 0), transform(p, 1)};
    if (stage_constant(p, 0)) {
        vf32 scale = divide_f32(splat_f32(1.0f), transform(p, 2));
        at.x *= scale;
        at.y *= scale;
    }
    out_i32(p, 0, PIXEL_U8, sample_anywhere(&region, at, stage_constant(p, 1)));
}
