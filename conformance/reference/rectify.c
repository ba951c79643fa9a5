#include <float.h>
#include <math.h>

#include "conformance/reference/sampling.h"

static void multiply(const double matrix[3][3], double vector[3])
{
    const double old[] = {vector[0], vector[1], vector[2]};
    for (int row = 0; row < 3; row++)
        vector[row] = matrix[row][0] * old[0] + matrix[row][1] * old[1] + matrix[row][2] * old[2];
}

/* By elimination. The matrices of `fill` need no pivoting. */
static void divide_by(const struct value *matrix, double vector[3])
{
    double rows[3][4];
    for (int i = 0; i < 12; i++)
        rows[i / 4][i % 4] = i % 4 < 3 ? entry_at(matrix, i / 4, i % 4) : vector[i / 4];
    for (int pivot = 0; pivot < 3; pivot++) {
        for (int row = 0; row < 3; row++) {
            double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (int column = 0; column < 4; column++)
                rows[row][column] -= factor * rows[pivot][column];
        }
    }
    for (int row = 0; row < 3; row++)
        vector[row] = rows[row][3] / rows[row][row];
}

static void tilt_sensor(double tau_x, double tau_y, double point[3])
{
    const double about_x[3][3] = {
        {1, 0, 0}, {0, cos(tau_x), sin(tau_x)}, {0, -sin(tau_x), cos(tau_x)}};
    const double about_y[3][3] = {
        {cos(tau_y), 0, -sin(tau_y)}, {0, 1, 0}, {sin(tau_y), 0, cos(tau_y)}};
    double axis[] = {0, 0, 1};
    multiply(about_x, axis);
    multiply(about_y, axis);
    multiply(about_x, point);
    multiply(about_y, point);
    for (int i = 0; i < 2; i++)
        point[i] = point[i] / point[2] * axis[2] - axis[i];
    point[2] = 1;
}

static void distort(const struct call *call, double point[3])
{
    const struct value *given = argument(call, "distortion");
    double k[14] = {}, x = point[0] / point[2], y = point[1] / point[2], r = hypot(x, y);
    for (size_t i = 0; given && i < given->count; i++)
        k[i] = item_at(given, i);
    point[2] = 1;
    if (argument(call, "model")->number == VXL_LENS_EQUIDISTANT) {
        double angle = atan(r), bent = angle;
        for (int i = 0; i < 4; i++)
            bent += k[i] * pow(angle, 2 * i + 3);
        point[0] = bent * cos(atan2(y, x));
        point[1] = bent * sin(atan2(y, x));
        return;
    }
    double r2 = pow(r, 2), r4 = pow(r, 4), r6 = pow(r, 6);
    double radial =
        (1 + k[0] * r2 + k[1] * r4 + k[4] * r6) / (1 + k[5] * r2 + k[6] * r4 + k[7] * r6);
    point[0] = x * radial + 2 * k[2] * x * y + k[3] * (r2 + 2 * x * x) + k[8] * r2 + k[9] * r4;
    point[1] = y * radial + k[2] * (r2 + 2 * y * y) + 2 * k[3] * x * y + k[10] * r2 + k[11] * r4;
    tilt_sensor(k[12], k[13], point);
}

static struct span through_camera(const struct value *camera, int row, const double point[3])
{
    double exact = 0;
    for (int i = 0; i < 3; i++)
        exact += entry_at(camera, row, i) * point[i];
    double error = FLT_EPSILON * fabs(exact) + 1e-8;
    return (struct span){exact, exact - error, exact + error};
}

static struct allowed rectify(const struct call *call, struct place at)
{
    const struct value *camera = argument(call, "camera_matrix"),
                       *projection = argument(call, "projection");
    double point[] = {at.x, at.y, 1};
    divide_by(projection ? projection : camera, point);
    if (argument(call, "rotation"))
        divide_by(argument(call, "rotation"), point);
    if (point[2] <= 0)
        return sample_input(call, (struct span){NAN, NAN, NAN}, (struct span){NAN, NAN, NAN},
                            at.channel);
    distort(call, point);
    return sample_input(call, through_camera(camera, 0, point), through_camera(camera, 1, point),
                        at.channel);
}

static double rectify_cost(const struct call *call)
{
    return 3 * sampling_cost(call);
}

static bool shape(const struct call *call, struct random *random)
{
    static const int counts[] = {4, 5, 8, 12, 14};
    struct value *distortion = argument(call, "distortion"),
                 *projection = argument(call, "projection");
    if (distortion) {
        bool is_fisheye = argument(call, "model")->number == VXL_LENS_EQUIDISTANT;
        int count = counts[is_fisheye ? 0 : below(random, COUNT(counts))];
        distortion->rows = one_in(random, 2) ? 1 : count;
        distortion->columns = count / distortion->rows;
    }
    if (projection) {
        projection->rows = 3;
        projection->columns = between(random, 3, 4);
    }
    return true;
}

static void draw_camera(struct value *matrix, const struct value *image, struct random *random)
{
    double focal = uniform(random, 0.4, 1.5) * (image->width + image->height);
    double rows[3][4] = {{focal, 0, 0, -0.1 * focal}, {}, {0, 0, 1}};
    rows[0][1] = one_in(random, 2) ? 0 : uniform(random, -0.02, 0.02) * focal;
    rows[0][2] = uniform(random, 0.3, 0.7) * image->width;
    rows[1][1] = uniform(random, 0.9, 1.1) * focal;
    rows[1][2] = uniform(random, 0.3, 0.7) * image->height;
    for (int i = 0; i < 3 * matrix->columns; i++)
        set_item(matrix, i, rows[i / matrix->columns][i % matrix->columns]);
}

static void fill(const struct call *call, struct random *random)
{
    struct value *distortion = argument(call, "distortion"), *rotation = argument(call, "rotation");
    draw_camera(argument(call, "camera_matrix"), argument(call, "input"), random);
    if (argument(call, "projection"))
        draw_camera(argument(call, "projection"), argument(call, "output"), random);
    for (size_t i = 0; distortion && i < distortion->count; i++)
        set_item(distortion, i, uniform(random, -1, 1) * (i < 2 ? 0.3 : 0.05));
    for (int i = 0; rotation && i < 9; i++)
        set_item(rotation, i, (i % 4 == 0) + uniform(random, -0.1, 0.1));
}

NODE_ENTRY(enter_rectify, vxlRectifyNode, object_of("input"), object_of("camera_matrix"),
           object_of("distortion"), object_of("rotation"), object_of("projection"), int_of("model"),
           int_of("interpolation"), object_of("output"))

const struct reference rectify_references[] = {
    {"rectify", rectify, .cost = rectify_cost, .shape = shape, .fill = fill, .alone = true,
     .enter = enter_rectify},
    {},
};
