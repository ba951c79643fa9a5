/* Gives a scene its sizes, constants and data. */
#include <stdlib.h>

#include "conformance/harness/data.h"
#include "conformance/harness/planes.h"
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

static void draw_small(struct random *random, struct size *size)
{
    size->width = between(random, 1, one_in(random, 4) ? 6 : 40);
    size->height = between(random, 1, one_in(random, 4) ? 18 : 8);
}

static bool is_run_time_scalar(const struct object *object)
{
    return object->param && !object->likes_default && !object->param->shapes_plan &&
           count_fields(object->value.item_type) == 1;
}

static bool draw_numbers(struct scene *scene, struct random *random, int number, int most_pixels)
{
    for (struct size *size = scene->sizes; size < scene->sizes + scene->size_count; size++)
        if (size->relation == FREE && scene->is_small)
            draw_small(random, size);
        else if (size->relation == FREE)
            draw_size(random, size, size == scene->sizes ? number : below(random, 1 << 20),
                      most_pixels);
    for (struct object *object = scene->objects; object < scene->objects + scene->object_count;
         object++)
        if (is_run_time_scalar(object) && is_ranged(object->param))
            object->drawn.number = random_scalar(random, object->param);
    for (int i = 0; i < scene->node_count; i++)
        scene->nodes[i].fill_seed = random_bits(random);
    return shape_scene(scene);
}

static void place_roi(struct object *roi, struct random *random)
{
    const struct value *parent = &roi->parent->value;
    struct value *image = &roi->value;
    bool is_half = roi->is_written && roi->parent->size->relation == TWICE;
    int room = is_half ? parent->width / 2 : parent->width;
    roi->x = (is_half ? roi->half * room : 0) + between(random, 0, room - image->width);
    roi->y = between(random, 0, parent->height - image->height);
    roi->x -= roi->x % roi_step(image->format);
    roi->y -= roi->y % (int)image->format->chroma_height;
    image->pixels = pixel_address(parent, roi->x, roi->y);
    image->pitch = parent->pitch;
    image->valid = whole_region(image);
}

/* Outputs get data too, so that a pixel which is not written shows. Virtual images start as 0. */
static void draw_contents(struct object *object, struct random *random)
{
    if (object->parent || object->is_virtual)
        return;
    object->changed = true;
    /* The other scalars have their values from their shapes. */
    if (!object->param || (is_run_time_scalar(object) && !is_ranged(object->param)))
        randomize(random, &object->value);
}

/* The reference gets a copy of each object that the application does not set. */
static void let_reference_fill(struct node *node, struct random *random)
{
    if (!node->reference->fill)
        return;
    struct value copies[MAX_PARAMS] = {};
    struct call call = node->call;
    for (int i = 0; i < MAX_PARAMS; i++) {
        struct object *object = node->objects[i];
        if (!object)
            continue;
        if (object->is_written || object->is_virtual || object->is_unset || object->parent ||
            object->roi_count) {
            copies[i] = new_copy(&object->value);
            call.args[i] = &copies[i];
        } else {
            object->changed = true;
        }
    }
    node->reference->fill(&call, random);
    for (int i = 0; i < MAX_PARAMS; i++)
        free_value(&copies[i]);
}

static void draw_border_constant(struct call *call, struct random *random)
{
    const struct value *first = first_image(call);
    vx_pixel_value_t *constant = &call->border.constant_value;
    for (int i = 0; i < COUNT(constant->reserved); i++)
        constant->reserved[i] = (uint8_t)below(random, 256);
    if (first && first->format->format == VX_DF_IMAGE_U1)
        constant->U1 = vx_false_e;
    for (int c = 0; first && c < channels_of(first->format); c++)
        store_sample(constant, first->format, c, random_number(random, first->format->sample_type));
}

void fill_shaped_scene(struct scene *scene, struct random *random)
{
    for (int i = 0; i < scene->object_count; i++) {
        struct object *object = &scene->objects[i];
        if (object->parent)
            place_roi(object, random);
        else
            object->value = new_like(&object->value);
        draw_contents(object, random);
    }
    for (int i = 0; i < scene->node_count; i++) {
        draw_border_constant(&scene->nodes[i].call, random);
        let_reference_fill(&scene->nodes[i], random);
    }
}

bool fill_scene(struct scene *scene, struct random *random, int number, int most_pixels)
{
    for (int attempt = 0; !draw_numbers(scene, random, number, most_pixels); attempt++) {
        if (attempt == ATTEMPTS)
            return false;
        if (attempt >= 8)
            number = below(random, 1 << 20);
        scene->is_small &= attempt < ATTEMPTS / 8;
    }
    fill_shaped_scene(scene, random);
    return true;
}

/* Whether only scalars that are read at run time differ. */
static bool keeps_its_plan(const struct scene *scene, const struct scene *before)
{
    for (int i = 0; i < scene->object_count; i++) {
        const struct object *now = &scene->objects[i], *then = &before->objects[i];
        if (!same_shape(&now->value, &then->value) || now->is_unset != then->is_unset ||
            (now->param && now->param->shapes_plan && now->value.number != then->value.number))
            return false;
    }
    return true;
}

/* Tries new values on the scene, and keeps nothing of the trial but those, if they are legal. */
static void change_scalars(struct scene *scene, struct random *random)
{
    struct scene *kept = allocate(1, sizeof(*kept));
    *kept = *scene;
    for (int i = 0; i < scene->object_count; i++) {
        struct object *object = &scene->objects[i];
        if (object->changed && is_run_time_scalar(object) && is_ranged(object->param))
            object->drawn.number = random_scalar(random, object->param);
    }
    bool is_legal = shape_scene(scene) && keeps_its_plan(scene, kept);
    for (int i = 0; i < scene->object_count && is_legal; i++) {
        const struct object *object = &scene->objects[i];
        if (!is_run_time_scalar(object) || !is_ranged(object->param))
            continue;
        kept->objects[i].drawn.number = object->drawn.number;
        kept->objects[i].value.number = object->value.number;
        kept->objects[i].changed = true;
    }
    *scene = *kept;
    free(kept);
}

void change_scene(struct scene *scene, struct random *random)
{
    for (int i = 0; i < scene->object_count; i++) {
        scene->objects[i].changed = false;
        if (!one_in(random, 3))
            draw_contents(&scene->objects[i], random);
    }
    change_scalars(scene, random);
    for (int i = 0; i < scene->node_count; i++)
        let_reference_fill(&scene->nodes[i], random);
}

void empty_scene(struct scene *scene)
{
    for (int i = 0; i < scene->object_count; i++)
        if (!scene->objects[i].parent)
            free_value(&scene->objects[i].value);
}
