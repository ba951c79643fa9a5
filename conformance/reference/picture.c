#include <math.h>

#include "conformance/reference/reference.h"

static struct allowed color_disparity(const struct call *call, struct place at)
{
    static const double centres[] = {765, 510, 255};
    double disparity = sample_at(call->args[0], at.x, at.y, 0);
    if (!(disparity >= 0))
        return exactly(0);
    double last = fmax(1, call->args[1]->number - 1);
    double t = floorf(1020 * (float)fmin(disparity, last) / (float)last);
    return exactly(fmin(fmax(383 - fabs(t - centres[at.channel]), 0), 255));
}

static void draw_ring(struct value *picture, const vx_keypoint_t *centre, int radius)
{
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int64_t x = (int64_t)centre->x + dx, y = (int64_t)centre->y + dy;
            if (x < 0 || y < 0 || x >= picture->width || y >= picture->height ||
                floor(sqrt(dx * dx + dy * dy) + 0.5) != radius)
                continue;
            for (int c = 0; c < 3; c++)
                pixel_address(picture, (int)x, (int)y)[c] = c == 0 ? 255 : 0;
        }
    }
}

static void draw_corners(const struct call *call, run_f *)
{
    const struct value *input = call->args[0], *corners = argument(call, "corners");
    struct value *output = argument(call, "output");
    for (int y = 0; y < input->height; y++)
        for (int x = 0; x < input->width; x++)
            for (int c = 0; c < 3; c++)
                pixel_address(output, x, y)[c] =
                    pixel_address(input, x, y)[input->format->channels == 1 ? 0 : c];
    int radius = (int)argument(call, "radius")->number;
    for (size_t i = 0; i < corners->count; i++)
        if (corners->points[i].tracking_status)
            draw_ring(output, &corners->points[i], radius);
}

static double draw_cost(const struct call *call)
{
    const struct value *input = call->args[0];
    double side = 2 * argument(call, "radius")->number + 1;
    return 4 +
           side * side * (double)argument(call, "corners")->capacity / input->width / input->height;
}

NODE_ENTRY(enter_color_disparity, vxlColorDisparityNode, object_of("input"), int_of("disparities"),
           object_of("output"))
NODE_ENTRY(enter_draw_corners, vxlDrawCornersNode, object_of("input"), object_of("corners"),
           int_of("radius"), object_of("output"))

const struct reference picture_references[] = {
    {"color_disparity", color_disparity, .enter = enter_color_disparity},
    {"draw_corners", .whole = draw_corners, .cost = draw_cost, .enter = enter_draw_corners},
    {},
};
