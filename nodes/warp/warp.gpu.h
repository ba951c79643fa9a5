#include "nodes/warp/sample.gpu.h"
#include "nodes/warp/transform.shared.h"
#include "targets/body.h"

/* The first site in each run of PATCH_X makes the whole run. */
BODY(warp, 32)
{
    if (p->out_index % PATCH_X != 0)
        return;
    const struct region region =
        region_of(source(p, 0), arg_int(p, WARP_LEFT), arg_int(p, WARP_TOP), arg_int(p, WARP_WIDTH),
                  arg_int(p, WARP_HEIGHT));
    int perspective = stage_constant(p, WARP_PERSPECTIVE);
    float matrix[9];
    UNROLL
    for (int i = 0; i < 9; i++)
        matrix[i] = i < 6 || perspective ? arg_float(p, WARP_MATRIX + i) : 0.0f;
    struct point points[PATCH_X];
    UNROLL
    for (int i = 0; i < PATCH_X; i++)
        points[i] = transform(matrix, perspective, (float)site_x(p) + (float)(i * SPREAD_X),
                              (float)site_y(p));
    sample_points(&region, stage_constant(p, WARP_BILINEAR), points, &p->out[0][p->out_index]);
}
