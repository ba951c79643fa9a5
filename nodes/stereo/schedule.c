/* Belief propagation on whole volumes. Floats hold the s16 values exactly. */
#include "nodes/stereo/stereo.h"
#include "targets/lanes_scalar.h"

#include "nodes/stereo/stereo.shared.h"

/* A pixel has D costs, then D values for each message that it sends: up, down, left, right. */
static size_t level_start(const struct vxl_stereo *s, int level)
{
    size_t pixels = 0;
    for (int l = 0; l < level; l++)
        pixels += (size_t)vxl_stereo_extent(s->width, l) * vxl_stereo_extent(s->height, l);
    return pixels * 5 * s->disparities;
}

size_t vxl_stereo_cpu_scratch(const struct vxl_step *step)
{
    const struct vxl_stereo s = vxl_stereo_settings(step->stages);
    return level_start(&s, s.levels) * sizeof(float);
}

static float *at(const struct vxl_step *step, const struct vxl_stereo *s, int level, int x, int y)
{
    return (float *)vxl_view_row(step->scratch, 0) + level_start(s, level) +
           ((size_t)y * vxl_stereo_extent(s->width, level) + x) * 5 * s->disparities;
}

static float belief(const float *pixel, ptrdiff_t width, int count, int d, int without)
{
    const ptrdiff_t from[] = {-5 * width + 2, 5 * width + 1, -5 + 4, 5 + 3};
    float sum = pixel[d];
    for (int side = 0; side < 4; side++)
        if (side != without)
            sum += pixel[from[side] * count + d];
    return sum;
}

static void send(const struct vxl_stereo *s, float *pixel, int width, int side)
{
    int count = s->disparities;
    float *m = pixel + (side + 1) * count, least = INFINITY, previous = INFINITY, sum = 0;
    for (int d = 0; d < count; d++) {
        m[d] = previous = min_f32(belief(pixel, width, count, d, side), previous + s->jump);
        least = min_f32(least, previous);
    }
    for (int d = count - 1; d >= 0; d--) {
        previous = min_f32(m[d], previous + s->jump);
        sum += m[d] = min_f32(previous, least + s->limit);
    }
    for (int d = 0; d < count; d++)
        m[d] = s->message_type == PIXEL_F32 ? m[d] - sum / count
                                            : truncf((count * m[d] - sum) / count);
}

void vxl_stereo_cpu_run(const struct vxl_step *step)
{
    const struct vxl_stereo s = vxl_stereo_settings(step->stages);
    struct vxl_view left = vxl_image_view(vxl_input(step->stages, 0), VXL_HOST),
                    right = vxl_image_view(vxl_input(step->stages, 1), VXL_HOST),
                    output = vxl_image_view(vxl_output(step->stages, 0), VXL_HOST);
    int count = s.disparities, type = s.pixel_type, size = pixel_size(type);
    memset(at(step, &s, 0, 0, 0), 0, step->scratch_size);
    for (int l = 0; l < s.levels; l++)
        for (int y = 1; y < vxl_stereo_extent(s.height, l) - 1; y++)
            for (int x = 1; x < vxl_stereo_extent(s.width, l) - 1; x++) {
                float *cost = at(step, &s, l, x, y);
                const float *top = l ? at(step, &s, l - 1, 2 * x, 2 * y) : cost;
                const float *bottom = l ? at(step, &s, l - 1, 2 * x, 2 * y + 1) : cost;
                for (int d = 0; d < count && l > 0; d++)
                    cost[d] = (top[d] + top[5 * count + d]) + (bottom[d] + bottom[5 * count + d]);
                for (int d = 0; d < count && l == 0; d++) {
                    cost[d] = s.cost_cap;
                    if (x - d >= 1)
                        cost[d] = stereo_cost(
                            stereo_difference(
                                load_i32(vxl_view_row(left, y) + x * size, type),
                                load_i32(vxl_view_row(right, y) + (x - d) * size, type), type),
                            s.weight, s.cost_cap);
                    if (s.message_type == PIXEL_S16)
                        cost[d] = stereo_round_cost(cost[d]);
                }
            }
    for (int l = s.levels - 1; l >= 0; l--) {
        int width = vxl_stereo_extent(s.width, l), height = vxl_stereo_extent(s.height, l);
        for (int y = 0; y < height && l + 1 < s.levels; y++)
            for (int x = 0; x < width; x++)
                memcpy(at(step, &s, l, x, y) + count, at(step, &s, l + 1, x / 2, y / 2) + count,
                       sizeof(float) * 4 * count);
        for (int t = 0; t < s.iterations; t++)
            for (int y = 1; y < height - 1; y++)
                for (int x = 2 - (y + t) % 2; x < width - 1; x += 2)
                    for (int side = 0; side < 4; side++)
                        send(&s, at(step, &s, l, x, y), width, side);
    }
    for (int y = 0; y < s.height; y++) {
        int16_t *row = (int16_t *)vxl_view_row(output, y);
        memset(row, 0, s.width * sizeof(*row));
        for (int x = 1; x < s.width - 1 && y > 0 && y < s.height - 1; x++) {
            const float *pixel = at(step, &s, 0, x, y);
            for (int d = 1; d < count; d++)
                if (belief(pixel, s.width, count, d, -1) <
                    belief(pixel, s.width, count, row[x], -1))
                    row[x] = (int16_t)d;
        }
    }
}
