#include "nodes/warp/lens.h"

#include <math.h>

#include "nodes/warp/angles.h"

/* OpenCV's order. The equidistant model has k1 to k4 instead. */
enum {
    K1,
    K2,
    P1,
    P2,
    K3,
    K4,
    K5,
    K6,
    S1,
    S2,
    S3,
    S4,
    TILT_X,
    TILT_Y
};

struct matrix {
    double at[3][3];
};

struct ray {
    double x, y, z;
};

static struct matrix widen(const void *floats)
{
    const float *entries = floats;
    struct matrix wide;
    for (int i = 0; i < 9; i++)
        wide.at[i / 3][i % 3] = entries[i];
    return wide;
}

static struct matrix multiply(struct matrix a, struct matrix b)
{
    struct matrix product = {};
    for (int i = 0; i < 9; i++)
        for (int k = 0; k < 3; k++)
            product.at[i / 3][i % 3] += a.at[i / 3][k] * b.at[k][i % 3];
    return product;
}

static double cofactor(const struct matrix *m, int row, int column)
{
    const double *next = m->at[(row + 1) % 3], *last = m->at[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] -
           next[(column + 2) % 3] * last[(column + 1) % 3];
}

static double determinant(const struct matrix *m)
{
    return m->at[0][0] * cofactor(m, 0, 0) + m->at[0][1] * cofactor(m, 0, 1) +
           m->at[0][2] * cofactor(m, 0, 2);
}

static struct matrix invert(struct matrix m)
{
    struct matrix inverse;
    for (int i = 0; i < 9; i++)
        inverse.at[i / 3][i % 3] = cofactor(&m, i % 3, i / 3) / determinant(&m);
    return inverse;
}

bool vxl_is_invertible(const float entries[9])
{
    const struct matrix m = widen(entries);
    return isfinite(determinant(&m)) && determinant(&m) != 0;
}

static struct ray apply(const struct matrix *m, double x, double y)
{
    return (struct ray){m->at[0][0] * x + m->at[0][1] * y + m->at[0][2],
                        m->at[1][0] * x + m->at[1][1] * y + m->at[1][2],
                        m->at[2][0] * x + m->at[2][1] * y + m->at[2][2]};
}

/* From the ideal image plane to that of a sensor turned about x and then about y. */
static struct matrix tilt(double about_x, double about_y)
{
    double sin_x = vxl_sin_pi(about_x / M_PI), cos_x = vxl_sin_pi(about_x / M_PI + 0.5);
    double sin_y = vxl_sin_pi(about_y / M_PI), cos_y = vxl_sin_pi(about_y / M_PI + 0.5);
    return (struct matrix){
        {{cos_x, 0, 0}, {-sin_x * sin_y, cos_y, 0}, {sin_y, -cos_y * sin_x, cos_y * cos_x}}};
}

/* Both move a point of the plane z = 1. */
static struct ray distort_pinhole(const float *k, double x, double y)
{
    double r2 = x * x + y * y;
    double scale = (1 + ((k[K3] * r2 + k[K2]) * r2 + k[K1]) * r2) /
                   (1 + ((k[K6] * r2 + k[K5]) * r2 + k[K4]) * r2);
    return (struct ray){
        x * scale + 2 * x * y * k[P1] + (r2 + 2 * x * x) * k[P2] + (k[S2] * r2 + k[S1]) * r2,
        y * scale + 2 * x * y * k[P2] + (r2 + 2 * y * y) * k[P1] + (k[S4] * r2 + k[S3]) * r2, 1};
}

static struct ray distort_fisheye(const float *k, double x, double y)
{
    double r = sqrt(x * x + y * y), angle = vxl_arctangent(r), a2 = angle * angle;
    double bent = angle * (1 + (((k[3] * a2 + k[2]) * a2 + k[1]) * a2 + k[0]) * a2);
    double scale = r > 0 ? bent / r : 1;
    return (struct ray){x * scale, y * scale, 1};
}

/* Sampling clamps to this anyway, and a float could not hold every double. */
static float coordinate(double value)
{
    return fabs(value) > 0x1p30 ? (float)copysign(0x1p30, value) : (float)value;
}

void vxl_map_lens(const struct vxl_lens *lens, struct vxl_view map, int width, int height)
{
    const float *k = lens->distortion;
    const struct matrix to_ray = invert(multiply(widen(lens->projection), widen(lens->rotation)));
    const struct matrix to_pixel = multiply(widen(lens->camera), tilt(k[TILT_X], k[TILT_Y]));
    for (int y = 0; y < height; y++) {
        vx_coordinates2df_t *row = (vx_coordinates2df_t *)vxl_view_row(map, y);
        for (int x = 0; x < width; x++) {
            struct ray ray = apply(&to_ray, x, y);
            double scale = ray.z > 0 ? 1 / ray.z : NAN;
            ray = lens->model == VXL_LENS_EQUIDISTANT
                      ? distort_fisheye(k, ray.x * scale, ray.y * scale)
                      : distort_pinhole(k, ray.x * scale, ray.y * scale);
            ray = apply(&to_pixel, ray.x, ray.y);
            row[x] = (vx_coordinates2df_t){coordinate(ray.x / ray.z), coordinate(ray.y / ray.z)};
        }
    }
}
