/* The warps as their descriptions define them, to the last bit, with none of the library's code. */
#include <stdlib.h>

#include "conformance/warp/rig.h"

/* -1 for the constant. */
static int64_t apply_border(int64_t i, int64_t start, int64_t end, vx_enum border)
{
    if (i >= start && i < end)
        return i;
    if (border == VX_BORDER_REPLICATE)
        return i < start ? start : end - 1;
    if (border != VXL_BORDER_MIRROR)
        return -1;
    int64_t last = end - 1 - start;
    return last == 0 ? start : end - 1 - llabs(llabs(i - start) % (2 * last) - last);
}

static double pixel_at(const struct warp *warp, const struct raster *from, double x, double y)
{
    vx_rectangle_t valid =
        warp->valid ? *warp->valid : (vx_rectangle_t){0, 0, from->width, from->height};
    int constant = warp->border == VX_BORDER_CONSTANT ? warp->constant : 0;
    if (valid.start_x == valid.end_x || valid.start_y == valid.end_y)
        return constant;
    int64_t column = apply_border((int64_t)x, valid.start_x, valid.end_x, warp->border);
    int64_t row = apply_border((int64_t)y, valid.start_y, valid.end_y, warp->border);
    return column < 0 || row < 0 ? constant : *pixel_of(from, (int)column, (int)row);
}

static double clamp(float coordinate)
{
    return isnan(coordinate) ? -0x1p30 : fmin(fmax(coordinate, -0x1p30), 0x1p30);
}

static int defined_pixel(const struct warp *warp, const struct raster *from, int x, int y)
{
    float t[3];
    for (int i = 0; i < 3; i++)
        t[i] = fmaf(warp->matrix[i][0], (float)x,
                    fmaf(warp->matrix[i][1], (float)y, warp->matrix[i][2]));
    float scale = warp->perspective ? 1 / t[2] : 1;
    double u = clamp(t[0] * scale), v = clamp(t[1] * scale);
    if (!warp->bilinear)
        return (int)pixel_at(warp, from, floor(u + 0.5), floor(v + 0.5));
    u = rint(u * 2048) / 2048;
    v = rint(v * 2048) / 2048;
    double sum = 0.5;
    for (int i = 0; i < 4; i++) {
        double column = floor(u) + (i & 1), row = floor(v) + (i >> 1);
        sum += (1 - fabs(u - column)) * (1 - fabs(v - row)) * pixel_at(warp, from, column, row);
    }
    return (int)sum;
}

void assert_defined(const struct warp *warp, const struct raster *from, const struct raster *to)
{
    const float (*m)[3] = warp->matrix;
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            int expected = defined_pixel(warp, from, x, y), given = *pixel_of(to, x, y);
            if (given != expected)
                ck_abort_msg("(%d, %d) is %d, not %d: %dx%d to %dx%d, perspective %d, bilinear %d, "
                             "border %#x, matrix %.9g %.9g %.9g; %.9g %.9g %.9g; %.9g %.9g %.9g",
                             x, y, given, expected, from->width, from->height, to->width,
                             to->height, warp->perspective, warp->bilinear, warp->border, m[0][0],
                             m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], m[2][0], m[2][1],
                             m[2][2]);
        }
    }
}
