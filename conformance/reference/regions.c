#include "conformance/reference/regions.h"

#include <math.h>
#include <stdlib.h>

size_t take_component(struct value *mask, int x, int y, bool diagonals, struct pixel *pixels)
{
    size_t count = 0;
    *pixel_address(mask, x, y) = 0;
    pixels[count++] = (struct pixel){x, y};
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < 9; k++) {
            const struct pixel next = {pixels[i].x + k % 3 - 1, pixels[i].y + k / 3 - 1};
            if ((k % 2 == 0 && !diagonals) || !holds_pixel(whole_region(mask), next.x, next.y) ||
                !*pixel_address(mask, next.x, next.y))
                continue;
            *pixel_address(mask, next.x, next.y) = 0;
            pixels[count++] = next;
        }
    }
    return count;
}

static vxl_blob_t measure(const struct pixel *pixels, size_t count, const struct value *values)
{
    double left = INFINITY, top = INFINITY, right = 0, bottom = 0, x = 0, y = 0, sum = 0;
    for (const struct pixel *at = pixels; at < pixels + count; at++) {
        left = fmin(left, at->x);
        top = fmin(top, at->y);
        right = fmax(right, at->x);
        bottom = fmax(bottom, at->y);
        x += at->x;
        y += at->y;
        sum += values ? sample_at(values, at->x, at->y, 0) : 0;
    }
    double area = (double)count;
    return (vxl_blob_t){
        .area = (vx_uint32)count,
        .x = (vx_uint32)left,
        .y = (vx_uint32)top,
        .width = (vx_uint32)(right - left + 1),
        .height = (vx_uint32)(bottom - top + 1),
        .centroid_x = (float)(x / area),
        .centroid_y = (float)(y / area),
        .mean = (float)(sum / area),
    };
}

/* The rounding of a float sum depends on its order. Within the tolerance, either answer stands. */
static void forgive_mean(const struct call *call, const struct pixel *pixels, vxl_blob_t *blob)
{
    const struct value *values = argument(call, "values"), *given = argument(call->judged, "blobs");
    if (!values || !is_real(values->format->sample_type) || blob->label > given->count)
        return;
    double magnitude = 0;
    for (size_t i = 0; i < blob->area; i++)
        magnitude += fabs(sample_at(values, pixels[i].x, pixels[i].y, 0)) / blob->area;
    float mean = ((const vxl_blob_t *)given->items)[blob->label - 1].mean;
    if (isfinite(magnitude) && fabs((double)mean - blob->mean) <= call->op->tolerance * magnitude)
        blob->mean = mean;
}

static void connected_components(const struct call *call, run_f *)
{
    const struct value *input = call->args[0];
    struct value *labels = argument(call, "labels"), *blobs = argument(call, "blobs");
    struct value mask = new_image(VX_DF_IMAGE_U8, input->width, input->height);
    const vx_rectangle_t valid = window_region(call, 0);
    for (int y = 0; y < input->height; y++)
        for (int x = 0; x < input->width; x++)
            *pixel_address(&mask, x, y) =
                holds_pixel(valid, x, y) && sample_at(input, x, y, 0) != 0;

    struct pixel *pixels = allocate((size_t)input->width * input->height, sizeof(*pixels));
    bool diagonals = argument(call, "connectivity")->number == 8;
    double min_area = argument(call, "min_area")->number;
    vx_uint32 label = 0;
    for (int i = 0; i < input->width * input->height; i++) {
        int x = i % input->width, y = i / input->width;
        size_t area =
            *pixel_address(&mask, x, y) ? take_component(&mask, x, y, diagonals, pixels) : 0;
        if (area == 0 || (double)area < min_area)
            continue;
        label++;
        for (size_t k = 0; k < area && labels; k++)
            set_sample(labels, pixels[k].x, pixels[k].y, 0, label);
        if (!blobs || blobs->count == blobs->capacity)
            continue;
        vxl_blob_t *blob = (vxl_blob_t *)blobs->items + blobs->count++;
        *blob = measure(pixels, area, argument(call, "values"));
        blob->label = label;
        forgive_mean(call, pixels, blob);
    }
    if (argument(call, "num_blobs"))
        argument(call, "num_blobs")->number = label;
    free(pixels);
    free_value(&mask);
}

/* Often a mask near the density at which blobs sprawl, and seldom an area that leaves none. */
static void fill_components(const struct call *call, struct random *random)
{
    struct value *input = call->args[0];
    if (!one_in(random, 8))
        argument(call, "min_area")->number = one_in(random, 2) ? 1 : between(random, 0, 12);
    int percent = one_in(random, 2) ? between(random, 35, 65) : 0;
    for (int y = 0; y < input->height && percent; y++)
        for (int x = 0; x < input->width; x++)
            *pixel_address(input, x, y) = below(random, 100) < percent;
}

static double components_cost(const struct call *)
{
    return 30;
}

NODE_ENTRY(enter_connected_components, vxlConnectedComponentsNode, object_of("input"),
           object_of("values"), int_of("connectivity"), int_of("min_area"), object_of("labels"),
           object_of("blobs"), object_of("num_blobs"))

const struct reference region_references[] = {
    {"connected_components", .whole = connected_components, .enter = enter_connected_components,
     .cost = components_cost, .fill = fill_components},
    {},
};
