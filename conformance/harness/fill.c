/* Gives a scene its sizes, constants and data. */
#include <math.h>

#include "conformance/harness/data.h"
#include "conformance/harness/scene.h"

enum {
    ATTEMPTS = 400,
    SWEPT_WIDTHS = 33
};

/* Next to the sizes of vectors, cache lines and GPU tiles. */
static int awkward_width(struct random *random)
{
    static const int edges[] = {32, 48, 64, 112, 120, 128, 224, 240, 256};
    if (one_in(random, 4))
        return between(random, 1, 140);
    int edge = edges[below(random, COUNT(edges))];
    return edge + between(random, -2, 3);
}

static int awkward_height(struct random *random)
{
    static const int ranges[][2] = {{1, 3}, {1, 9}, {4, 17}, {17, 25}, {25, 34}, {51, 66}};
    const int *range = ranges[below(random, COUNT(ranges))];
    return between(random, range[0], range[1]);
}

/* Enough for several threads and bands, and if it is wide, for several strips. */
static void draw_large(struct random *random, struct size *size, int most_pixels)
{
    static const int widths[][2] = {{3, 40},     {200, 700},    {200, 700},
                                    {700, 4000}, {4000, 30000}, {30000, 120000}};
    const int *range = widths[below(random, COUNT(widths))];
    size->width = between(random, range[0], range[1]);
    size->height = 1 + between(random, most_pixels / 4, most_pixels) / size->width;
}

static void draw_size(struct random *random, struct size *size, int number, int most_pixels)
{
    size->width = number % 2 ? awkward_width(random) : 1 + number / 2 % SWEPT_WIDTHS;
    size->height = number % (2 * SWEPT_WIDTHS) == 0 ? 1 : awkward_height(random);
    if (most_pixels && number % 16 == 7)
        draw_large(random, size, most_pixels);
}

static void derive_size(struct size *size)
{
    int width = size->base->width, height = size->base->height;
    size->width = size->relation == SMALLER  ? (int)fmax(1, width - 3)
                  : size->relation == LARGER ? width + 5
                                             : 2 * width + 2;
    size->height = size->relation == SMALLER ? (int)fmax(1, height - 2) : height + 2;
}

static bool is_affordable(const struct scene *scene)
{
    double steps = 0;
    for (const struct node *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        double pixels = 0;
        for (int i = 0; i < MAX_PARAMS; i++)
            if (node->objects[i])
                pixels = fmax(pixels, (double)node->objects[i]->size->width *
                                          node->objects[i]->size->height);
        steps += pixels * call_cost(&node->call);
    }
    return steps <= scene->most_steps;
}

static void apply_sizes(struct scene *scene)
{
    for (struct size *size = scene->sizes; size < scene->sizes + scene->size_count; size++)
        if (size->relation != FREE)
            derive_size(size);
    for (int i = 0; i < scene->object_count; i++) {
        struct object *object = &scene->objects[i];
        object->value.width = object->size->width;
        object->value.height = object->size->height;
    }
}

bool scene_fits(struct scene *scene, int width, int height)
{
    for (struct size *size = scene->sizes; size < scene->sizes + scene->size_count; size++) {
        size->width = width;
        size->height = height;
    }
    apply_sizes(scene);
    return is_affordable(scene);
}

static bool is_run_time_scalar(const struct object *object)
{
    return object->param && !object->is_written && !object->is_unset && !object->param->shapes_plan;
}

static bool draw_numbers(struct scene *scene, struct random *random, int number, int most_pixels)
{
    for (struct size *size = scene->sizes; size < scene->sizes + scene->size_count; size++)
        if (size->relation == FREE)
            draw_size(random, size, size == scene->sizes ? number : below(random, 1 << 20),
                      most_pixels);
    apply_sizes(scene);
    for (int i = 0; i < scene->object_count; i++) {
        struct object *object = &scene->objects[i];
        struct value *value = &object->value;
        if (is_run_time_scalar(object))
            value->number = random_scalar(random, object->param);
        if (value->type != VX_TYPE_ARRAY)
            continue;
        bool ample = object->is_virtual || (object->is_written && one_in(random, 2));
        value->capacity = ample ? (size_t)value->width * value->height
                                : (size_t)between(random, 1, one_in(random, 2) ? 5 : 300);
    }
    return is_affordable(scene);
}

static void place_roi(struct object *roi, struct random *random)
{
    const struct value *parent = &roi->parent->value;
    struct value *image = &roi->value;
    bool is_half = roi->is_written && roi->parent->size->relation == TWICE;
    int room = is_half ? parent->width / 2 : parent->width;
    roi->x = (is_half ? roi->half * room : 0) + between(random, 0, room - image->width);
    roi->y = between(random, 0, parent->height - image->height);
    image->pixels = pixel_address(parent, roi->x, roi->y);
    image->pitch = parent->pitch;
    image->valid = (vx_rectangle_t){0, 0, image->width, image->height};
}

/* Outputs get data too, so that a pixel which is not written shows. Virtual images start as 0. */
static void draw_contents(struct object *object, struct random *random)
{
    struct value *value = &object->value;
    if (object->parent || object->is_virtual)
        return;
    object->changed = true;
    randomize(random, value);
    if (value->type == VX_TYPE_IMAGE)
        value->valid = random_region(random, value);
}

static void draw_border_constant(struct call *call, struct random *random)
{
    const vxl_format_info_t *format = call->args[0]->format;
    vx_pixel_value_t *constant = &call->border.constant_value;
    for (int i = 0; i < COUNT(constant->reserved); i++)
        constant->reserved[i] = (uint8_t)below(random, 256);
    for (int c = 0; c < (int)format->channels; c++)
        store_sample(constant, format, c, random_sample(random, format));
}

bool fill_scene(struct scene *scene, struct random *random, int number, int most_pixels)
{
    for (int attempt = 0; !draw_numbers(scene, random, number, most_pixels); attempt++) {
        if (attempt == ATTEMPTS)
            return false;
        if (attempt >= 8)
            number = below(random, 1 << 20);
    }
    for (int i = 0; i < scene->object_count; i++) {
        struct object *object = &scene->objects[i];
        if (object->parent)
            place_roi(object, random);
        else
            object->value = new_like(&object->value);
        draw_contents(object, random);
    }
    for (int i = 0; i < scene->node_count; i++)
        draw_border_constant(&scene->nodes[i].call, random);
    return true;
}

void change_scene(struct scene *scene, struct random *random)
{
    for (int i = 0; i < scene->object_count; i++) {
        struct object *object = &scene->objects[i];
        object->changed = false;
        if (one_in(random, 3))
            continue;
        draw_contents(object, random);
        if (is_run_time_scalar(object)) {
            double before = object->value.number;
            object->value.number = random_scalar(random, object->param);
            if (!is_affordable(scene))
                object->value.number = before;
        }
    }
}

void empty_scene(struct scene *scene)
{
    for (int i = 0; i < scene->object_count; i++)
        if (!scene->objects[i].parent)
            free_value(&scene->objects[i].value);
}
