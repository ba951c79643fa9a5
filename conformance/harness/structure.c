/* Draws the nodes of a scene and their connections, from the descriptors alone. */
#include <stdlib.h>

#include "conformance/harness/data.h"
#include "conformance/harness/scene.h"

enum {
    /* A setting with more values than this is drawn at random. */
    MAX_CROSSED_VALUES = 4,
    ATTEMPTS = 200
};

struct builder {
    struct scene *scene;
    struct random *random;
    bool connects; /* a random graph, and not one node */
    bool fusible;
    int digits; /* what is left of the structure's number */
};

/* The next digit of the cross. */
static int choose(struct builder *builder, int count)
{
    if (builder->connects)
        return below(builder->random, count);
    int digit = builder->digits % count;
    builder->digits /= count;
    return digit;
}

/* Lists the values of a scalar that is part of the cross, and returns how many they are. */
static int crossed_values(const vxl_param_info_t *param, double values[MAX_CROSSED_VALUES])
{
    int count = 0, step = param->odd ? 2 : 1;
    if (param->type != VX_TYPE_SCALAR || !param->shapes_plan)
        return 0;
    for (; param->choices && param->choices[count].name; count++) {
        if (count == MAX_CROSSED_VALUES)
            return 0;
        values[count] = param->choices[count].value;
    }
    if (param->item_type == VX_TYPE_INT32 && param->max - param->min < step * MAX_CROSSED_VALUES)
        for (; param->min + count * step <= param->max; count++)
            values[count] = param->min + count * step;
    return count;
}

static int border_digits(const vxl_op_info_t *op)
{
    return op->uses_border ? BORDER_MODES : 1;
}

int count_structures(const vxl_op_info_t *op)
{
    int count = border_digits(op) * (int)op->signature_count;
    for (vx_uint32 i = 0; i < op->param_count; i++) {
        const vxl_param_info_t *param = vxlGetOpParam(op, i);
        double values[MAX_CROSSED_VALUES];
        int settings = crossed_values(param, values);
        count *= param->optional || param->type == VX_TYPE_THRESHOLD ? 2 : settings ? settings : 1;
    }
    return count;
}

static const struct size *add_size(struct scene *scene, enum relation relation,
                                   const struct size *base)
{
    for (int i = 0; i < scene->size_count && relation != FREE; i++)
        if (scene->sizes[i].relation == relation && scene->sizes[i].base == base)
            return &scene->sizes[i];
    scene->sizes[scene->size_count] = (struct size){relation, base};
    return &scene->sizes[scene->size_count++];
}

static struct object *add_object(struct scene *scene, vx_enum type, const struct size *size)
{
    struct object *object = &scene->objects[scene->object_count++];
    *object = (struct object){.value.type = type, .size = size};
    return object;
}

static struct object *add_image(struct scene *scene, vx_df_image format, const struct size *size)
{
    struct object *image = add_object(scene, VX_TYPE_IMAGE, size);
    image->value.format = vxlFindFormat(format);
    return image;
}

static struct object *add_roi(struct scene *scene, struct object *parent, const struct size *size)
{
    struct object *roi = add_image(scene, parent->value.format->format, size);
    roi->parent = parent;
    roi->is_virtual = parent->is_virtual;
    roi->half = parent->roi_count++ % 2;
    return roi;
}

/* An earlier object, more likely a recent one. A format of 0 or no size matches any. */
static struct object *pick(struct builder *builder, vx_enum type, vx_df_image format,
                           const struct size *size, int end)
{
    struct object *found = NULL;
    for (struct object *object = builder->scene->objects; object < builder->scene->objects + end;
         object++)
        if (object->value.type == type && (!format || object->value.format->format == format) &&
            (!size || object->size == size) && (!found || !one_in(builder->random, 3)))
            found = object;
    return found;
}

/* The first input settles the node's size. Objects from `end` on belong to the node itself. */
static struct object *input_image(struct builder *builder, vx_df_image format,
                                  const struct size *size, int end)
{
    struct scene *scene = builder->scene;
    struct object *image = pick(builder, VX_TYPE_IMAGE, format, size, end);
    if (!image || one_in(builder->random, 12))
        return add_image(scene, format, size ? size : scene->sizes);
    /* An ROI of a virtual image that is written in parts could miss them all. */
    bool in_parts = image->is_virtual && !image->is_written;
    if (size || image->parent || in_parts || builder->fusible || !one_in(builder->random, 5))
        return image;
    image->is_read = true;
    return add_roi(scene, image, add_size(scene, SMALLER, image->size));
}

static struct object *output_image(struct builder *builder, vx_df_image format,
                                   const struct size *size, int end)
{
    struct scene *scene = builder->scene;
    for (struct object *parent = scene->objects; parent < scene->objects + end; parent++)
        if (parent->value.type == VX_TYPE_IMAGE && parent->value.format->format == format &&
            parent->size->relation == TWICE && parent->size->base == size &&
            parent->roi_count == 1 && !parent->is_read)
            return add_roi(scene, parent, size);
    bool through_roi = builder->connects && !builder->fusible && one_in(builder->random, 4);
    enum relation relation = through_roi && one_in(builder->random, 2) ? TWICE : LARGER;
    struct object *image =
        add_image(scene, format, through_roi ? add_size(scene, relation, size) : size);
    image->is_virtual = builder->connects && !one_in(builder->random, 3);
    return through_roi ? add_roi(scene, image, size) : image;
}

static struct object *add_scalar(struct builder *builder, const vxl_param_info_t *param,
                                 const struct size *size)
{
    struct object *scalar = add_object(builder->scene, VX_TYPE_SCALAR, size);
    scalar->param = param;
    scalar->value.item_type = param->item_type;
    if (param->direction == VX_OUTPUT)
        return scalar;
    double values[MAX_CROSSED_VALUES];
    int count = crossed_values(param, values);
    double fallback =
        param->item_type == VX_TYPE_FLOAT32 ? (float)param->default_value : param->default_value;
    scalar->value.number = count                ? values[choose(builder, count)]
                           : param->shapes_plan ? random_scalar(builder->random, param)
                                                : fallback;
    scalar->is_unset = param->has_default && scalar->value.number == fallback &&
                       one_in(builder->random, param->shapes_plan ? 2 : 6);
    return scalar;
}

/* Anything but an image. */
static struct object *other_object(struct builder *builder, const vxl_param_info_t *param,
                                   const struct object *first, int end)
{
    if (param->type == VX_TYPE_SCALAR)
        return add_scalar(builder, param, first->size);
    bool reads_array = param->type == VX_TYPE_ARRAY && param->direction == VX_INPUT;
    struct object *object = reads_array ? pick(builder, param->type, 0, NULL, end) : NULL;
    if (object)
        return object;
    object = add_object(builder->scene, param->type, first->size);
    object->value.format = first->value.format;
    object->value.rows = (int)param->rows;
    object->value.columns = (int)param->columns;
    object->value.transposed = param->transposed;
    object->value.is_range = param->type == VX_TYPE_THRESHOLD && choose(builder, 2);
    object->is_virtual =
        builder->connects && param->direction == VX_OUTPUT && one_in(builder->random, 3);
    return object;
}

static bool add_node(struct builder *builder, const vxl_op_info_t *op)
{
    static const vx_enum borders[BORDER_MODES] = {VX_BORDER_UNDEFINED, VX_BORDER_CONSTANT,
                                                  VX_BORDER_REPLICATE, VXL_BORDER_MIRROR,
                                                  VXL_BORDER_AUTO};
    struct scene *scene = builder->scene;
    struct node *node = &scene->nodes[scene->node_count++];
    *node = (struct node){.call.op = op, .target = below(builder->random, 60)};
    node->call.border.mode = borders[choose(builder, border_digits(op))];
    const vxl_signature_t *signature =
        vxlGetOpSignature(op, choose(builder, (int)op->signature_count));
    int end = scene->object_count, column = 0, outputs = 0;
    for (vx_uint32 i = 0; i < op->param_count; i++) {
        const vxl_param_info_t *param = vxlGetOpParam(op, i);
        vx_df_image format = param->type == VX_TYPE_IMAGE ? signature->formats[column++] : 0;
        if (i > 0 && param->optional && choose(builder, builder->connects ? 4 : 2) == 1)
            continue;
        const struct size *size = i > 0 ? node->objects[0]->size : NULL;
        struct object *object;
        if (i == 0 || (format && param->direction == VX_INPUT)) {
            object = input_image(builder, format, size, end);
        } else if (format) {
            if (op->access == VXL_ACCESS_RESAMPLE && one_in(builder->random, 2))
                size = add_size(scene, FREE, NULL);
            object = output_image(builder, format, size, end);
        } else {
            object = other_object(builder, param, node->objects[0], end);
        }
        outputs += param->direction == VX_OUTPUT;
        object->is_written |= param->direction == VX_OUTPUT;
        object->is_read |= param->direction == VX_INPUT;
        node->objects[i] = object;
        node->call.args[i] = &object->value;
    }
    const struct value *when =
        signature->when_param ? node->call.args[signature->when_param] : NULL;
    return outputs > 0 &&
           (!when || (when->number >= signature->when_min && when->number <= signature->when_max));
}

static void start_scene(struct scene *scene)
{
    scene->node_count = scene->object_count = scene->size_count = 0;
    add_size(scene, FREE, NULL);
}

bool draw_one_node(struct scene *scene, struct random *random, const vxl_op_info_t *op, int number)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        start_scene(scene);
        if (!add_node(&(struct builder){scene, random, .digits = number}, op))
            return false;
        if (scene_fits(scene, 1, 1) || scene_fits(scene, 5, 5) || scene_fits(scene, 33, 33))
            return true;
    }
    return false;
}

/* Mostly, a node that carries on from another's output. */
static bool try_node(struct builder *builder)
{
    struct scene *scene = builder->scene;
    const vxl_op_info_t *op = vxlGetOp(below(builder->random, count_ops()));
    bool suits = !builder->fusible || op->access == VXL_ACCESS_WINDOW ||
                 (op->access == VXL_ACCESS_POINT && one_in(builder->random, 2));
    /* Each parameter may add an image, an ROI of it, and two sizes. */
    bool has_room = scene->object_count + 2 * (int)op->param_count <= MAX_OBJECTS &&
                    scene->size_count + 2 * VXL_MAX_OP_IMAGES <= MAX_SIZES;
    if (!suits || !has_room || !add_node(builder, op))
        return false;
    const struct object *first = scene->nodes[scene->node_count - 1].objects[0];
    bool carries_on = first->is_written || first->parent || first->roi_count;
    return (scene->node_count == 1 || carries_on || one_in(builder->random, 6)) &&
           scene_fits(scene, 130, 40);
}

/* Most results that no node reads are for the application, as are all of the last node's. */
static void expose_results(struct scene *scene, struct random *random)
{
    const struct node *last = &scene->nodes[scene->node_count - 1];
    for (const struct node *node = scene->nodes; node <= last; node++) {
        for (int i = 0; i < MAX_PARAMS; i++) {
            struct object *object = node->objects[i];
            if (!object || !object->is_written || object->is_read)
                continue;
            struct object *root = object->parent ? object->parent : object;
            if (!root->is_read && (node == last || !one_in(random, 5)))
                root->is_virtual = false;
        }
    }
    for (struct object *roi = scene->objects; roi < scene->objects + scene->object_count; roi++)
        if (roi->parent)
            roi->is_virtual = roi->parent->is_virtual;
}

void draw_graph(struct scene *scene, struct random *random, int most_nodes, bool fusible)
{
    int node_count = between(random, (most_nodes + 2) / 3, most_nodes);

    struct builder builder = {scene, random, .connects = true, .fusible = fusible};
    struct scene *before = allocate(1, sizeof(*before));
    start_scene(scene);
    /* A costly node can leave no room for another. */
    for (int attempt = 0; scene->node_count < node_count && attempt < ATTEMPTS * node_count;
         attempt++) {
        *before = *scene;
        if (!try_node(&builder))
            *scene = *before;
    }
    free(before);
    expose_results(scene, random);
}
