/* Draws the nodes of a scene and their connections, from the descriptors alone. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/harness/data.h"
#include "conformance/harness/scene.h"

enum {
    /* A number with more values than this is drawn at random. */
    MAX_CROSSED_VALUES = 4,
    ATTEMPTS = 200
};

/* What stands for VX_TYPE_REFERENCE. */
static const vx_enum DATA_TYPES[] = {
    VX_TYPE_IMAGE,  VX_TYPE_SCALAR,      VX_TYPE_ARRAY,     VX_TYPE_PYRAMID,
    VX_TYPE_MATRIX, VX_TYPE_CONVOLUTION, VX_TYPE_THRESHOLD, VX_TYPE_DISTRIBUTION,
    VX_TYPE_LUT,    VX_TYPE_REMAP,       VX_TYPE_TENSOR,
};

struct builder {
    struct scene *scene;
    struct random *random;
    bool connects; /* a random graph, and not one node */
    bool fusible;
    int digits; /* what is left of the structure's number */

    /* Of the node that is being added. */
    int end;           /* objects from here on are its own */
    struct size *size; /* NULL until its first image or tensor settles it */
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

/* How many values of a scalar are part of the cross. */
static int count_settings(const vxl_param_info_t *param)
{
    if (param->type != VX_TYPE_SCALAR || !param->shapes_plan || !is_ranged(param))
        return 0;
    if (param->choices)
        return count_choices(param);
    double steps = (param->max - param->min) / (param->odd ? 2 : 1);
    return !is_real(param->item_type) && steps < MAX_CROSSED_VALUES ? (int)steps + 1 : 0;
}

static double setting_of(const vxl_param_info_t *param, int index)
{
    return param->choices ? param->choices[index].value : param->min + index * (param->odd ? 2 : 1);
}

static int border_digits(const vxl_op_info_t *op)
{
    return op->uses_border ? BORDER_MODES : 1;
}

static bool takes_any_type(const vxl_op_info_t *op)
{
    for (vx_uint32 i = 0; i < op->param_count; i++)
        if (vxlGetOpParam(op, i)->type == VX_TYPE_REFERENCE)
            return true;
    return false;
}

static int count_formats(void)
{
    int count = 0;
    while (vxlGetFormat(count))
        count++;
    return count;
}

/* Any data object is an image of some format, or of one of the other types. */
static int signature_digits(const vxl_op_info_t *op)
{
    if (op->signature_count)
        return (int)op->signature_count;
    return takes_any_type(op) ? count_formats() + COUNT(DATA_TYPES) - 1 : 1;
}

int count_structures(const vxl_op_info_t *op)
{
    int count = border_digits(op) * signature_digits(op);
    for (vx_uint32 i = 0; i < op->param_count; i++) {
        const vxl_param_info_t *param = vxlGetOpParam(op, i);
        count *= param->optional ? 2 : 1;
        count *= param->type == VX_TYPE_THRESHOLD ? 2 : 1;
        count *= count_settings(param) ? count_settings(param) : 1;
    }
    return count;
}

static struct size *add_size(struct scene *scene, enum relation relation, struct size *base)
{
    for (int i = 0; i < scene->size_count && relation > SAME; i++)
        if (scene->sizes[i].relation == relation && scene->sizes[i].base == base)
            return &scene->sizes[i];
    scene->sizes[scene->size_count] = (struct size){relation, base};
    return &scene->sizes[scene->size_count++];
}

static struct object *add_object(struct scene *scene, vx_enum type, vx_df_image format,
                                 struct size *size)
{
    struct object *object = &scene->objects[scene->object_count++];
    const struct value value = {type, .format = vxlFindFormat(format)};
    *object = (struct object){value, value, size, scene->node_count - 1};
    return object;
}

static struct object *add_roi(struct scene *scene, struct object *parent, struct size *size)
{
    struct object *roi = add_object(scene, VX_TYPE_IMAGE, parent->value.format->format, size);
    roi->parent = parent;
    roi->is_virtual = parent->is_virtual;
    roi->half = parent->roi_count++ % 2;
    return roi;
}

/* An earlier object, more likely a recent one. A format or item type of 0, or no size, matches any.
 * Of what is not an image, only a result is shared, since the rest is made to suit its node. */
static struct object *pick(struct builder *builder, vx_enum type, vx_df_image format,
                           vx_enum item_type, struct size *size)
{
    struct object *found = nullptr, *objects = builder->scene->objects;
    for (struct object *object = objects; object < objects + builder->end; object++)
        if (object->value.type == type && (type == VX_TYPE_IMAGE || object->is_written) &&
            (!format || object->value.format->format == format) &&
            (!item_type || object->value.item_type == item_type) &&
            (!size || origin_of(object->size) == origin_of(size)) &&
            (!found || !one_in(builder->random, 3)))
            found = object;
    return found;
}

static struct object *input_image(struct builder *builder, const vxl_param_info_t *param,
                                  vx_enum type, vx_df_image format)
{
    struct scene *scene = builder->scene;
    struct size *size = builder->size;
    if (size && param->any_size)
        return add_object(scene, type, format, add_size(scene, FREE, nullptr));
    /* A second pyramid is made like the first. */
    struct object *image =
        size && type == VX_TYPE_PYRAMID ? nullptr : pick(builder, type, format, 0, size);
    if (!image || one_in(builder->random, 12))
        return add_object(scene, type, format, size ? size : scene->sizes);
    /* An ROI of a virtual image that is written in parts could miss them all. */
    bool in_parts = image->is_virtual && !image->is_written;
    if (size || type != VX_TYPE_IMAGE || image->parent || in_parts || builder->fusible ||
        !one_in(builder->random, 5))
        return image;
    image->is_read = true;
    return add_roi(scene, image, add_size(scene, SMALLER, image->size));
}

static struct object *output_image(struct builder *builder, vx_enum type, vx_df_image format,
                                   struct size *size)
{
    struct scene *scene = builder->scene;
    bool is_image = type == VX_TYPE_IMAGE;
    for (struct object *parent = scene->objects; parent < scene->objects + builder->end; parent++)
        if (is_image && parent->value.type == type && parent->value.format->format == format &&
            parent->size->relation == TWICE && parent->size->base == size &&
            parent->roi_count == 1 && !parent->is_read)
            return add_roi(scene, parent, size);
    bool through_roi =
        is_image && builder->connects && !builder->fusible && one_in(builder->random, 4);
    /* Two U1 images side by side would share a byte. */
    enum relation relation =
        through_roi && format != VX_DF_IMAGE_U1 && one_in(builder->random, 2) ? TWICE : LARGER;
    struct object *image =
        add_object(scene, type, format, through_roi ? add_size(scene, relation, size) : size);
    image->is_virtual = builder->connects && !one_in(builder->random, 3);
    return through_roi ? add_roi(scene, image, size) : image;
}

static struct object *add_image(struct builder *builder, const struct node *node,
                                const vxl_param_info_t *param, vx_enum type, vx_df_image format)
{
    struct scene *scene = builder->scene;
    if (param->direction == VX_INPUT)
        return input_image(builder, param, type, format);
    bool may_differ = param->any_size || node->call.op->access == VXL_ACCESS_RESAMPLE;
    struct size *size = builder->size ? builder->size : scene->sizes;
    if (may_differ && one_in(builder->random, 2))
        size = add_size(scene, FREE, nullptr);
    else if (node->reference->shape)
        size = add_size(scene, SAME, size);
    struct object *image = output_image(builder, type, format, size);
    image->needs_size = may_differ;
    return image;
}

static void set_up_scalar(struct builder *builder, struct object *scalar,
                          const vxl_param_info_t *param)
{
    scalar->param = param;
    if (!is_ranged(param))
        return;
    int count = count_settings(param);
    scalar->drawn.number = count                ? setting_of(param, choose(builder, count))
                           : param->shapes_plan ? random_scalar(builder->random, param)
                                                : default_of(param);
    scalar->likes_default = param->has_default && scalar->drawn.number == default_of(param) &&
                            one_in(builder->random, param->shapes_plan ? 2 : 6);
}

/* Whether the parameter may be another node's result. Later ones of its type are made like it. */
static bool may_be_shared(const struct node *node, int index, const vxl_param_info_t *param)
{
    for (int i = 0; i < index; i++)
        if (node->objects[i] && node->objects[i]->value.type == param->type)
            return false;
    bool is_unbounded = param->item_type == VX_TYPE_BOOL && !param->shapes_plan;
    return param->direction == VX_INPUT &&
           (param->type == VX_TYPE_ARRAY || param->type == VX_TYPE_TENSOR ||
            (param->type == VX_TYPE_SCALAR && (is_unbounded || !param->item_type)));
}

/* Anything without pixels. It gets its size once the node has one. */
static struct object *add_other(struct builder *builder, const struct node *node, int index,
                                vx_enum type)
{
    const vxl_param_info_t *param = vxlGetOpParam(node->call.op, index);
    struct object *object = may_be_shared(node, index, param)
                                ? pick(builder, type, 0, param->item_type, nullptr)
                                : nullptr;
    if (object && !one_in(builder->random, 6))
        return object;
    object = add_object(builder->scene, type, 0, nullptr);
    if (type == VX_TYPE_THRESHOLD) {
        bool is_range = choose(builder, 2);
        object->drawn.is_range =
            param->item_type ? param->item_type == VX_THRESHOLD_TYPE_RANGE : is_range;
    } else {
        object->drawn.item_type = param->item_type;
    }
    if (type == VX_TYPE_SCALAR && param->direction == VX_INPUT)
        set_up_scalar(builder, object, param);
    object->is_virtual = (type == VX_TYPE_ARRAY || type == VX_TYPE_TENSOR) && builder->connects &&
                         param->direction == VX_OUTPUT && one_in(builder->random, 3);
    return object;
}

static bool holds(const struct node *node, const vxl_signature_t *signature)
{
    const struct object *when =
        signature->when_param ? node->objects[signature->when_param] : nullptr;
    return !when ||
           (when->drawn.number >= signature->when_min && when->drawn.number <= signature->when_max);
}

static bool fits_inputs(const struct node *node, const vxl_signature_t *signature)
{
    for (int i = 0, column = 0; i < (int)node->call.op->param_count; i++) {
        if (!has_pixels(vxlGetOpParam(node->call.op, i)->type))
            continue;
        vx_df_image format = signature->formats[column++];
        const struct value *image = node->call.args[i];
        if (image && goes(&node->call, i, VX_INPUT) && image->format->format != format)
            return false;
    }
    return holds(node, signature);
}

/* Returns whether the node is legal so far. */
static bool finish_node(struct builder *builder, struct node *node, int row)
{
    const vxl_op_info_t *op = node->call.op;
    bool is_first_fit = true;
    for (int i = 0; i < row && op->signature_count; i++)
        is_first_fit &= !fits_inputs(node, vxlGetOpSignature(op, i));
    int outputs = 0;
    for (int i = 0; i < MAX_PARAMS; i++) {
        struct object *object = node->objects[i];
        if (object && !object->size)
            object->size = builder->size ? builder->size : builder->scene->sizes;
        if (object && goes(&node->call, i, VX_OUTPUT)) {
            object->needs_format = !is_first_fit;
            outputs++;
        }
    }
    return outputs > 0 && (!op->signature_count || holds(node, vxlGetOpSignature(op, row)));
}

static bool add_node(struct builder *builder, const vxl_op_info_t *op)
{
    static const vx_enum borders[BORDER_MODES] = {VX_BORDER_UNDEFINED, VX_BORDER_CONSTANT,
                                                  VX_BORDER_REPLICATE, VXL_BORDER_MIRROR,
                                                  VXL_BORDER_AUTO};
    struct scene *scene = builder->scene;
    struct node *node = &scene->nodes[scene->node_count++];
    *node = (struct node){{op}, find_reference(op->name), .target = below(builder->random, 60)};
    node->structure_seed = random_bits(builder->random);
    node->call.border.mode = borders[choose(builder, border_digits(op))];
    int row = choose(builder, signature_digits(op)), column = 0;
    const vxl_signature_t *signature = vxlGetOpSignature(op, row);
    const vxl_format_info_t *any_format = vxlGetFormat(row);
    builder->end = scene->object_count;
    builder->size = nullptr;
    for (int i = 0; i < (int)op->param_count; i++) {
        const vxl_param_info_t *param = vxlGetOpParam(op, i);
        vx_enum type = param->type;
        vx_df_image format = VX_DF_IMAGE_U8;
        if (type == VX_TYPE_REFERENCE) {
            type = DATA_TYPES[any_format ? 0 : row - count_formats() + 1];
            format = any_format ? any_format->format : format;
        } else if (has_pixels(type) && signature) {
            format = signature->formats[column++];
        }
        /* A signature may leave an optional image out. */
        if ((param->optional && choose(builder, builder->connects ? 4 : 2) == 1) ||
            !vxlFindFormat(format))
            continue;
        struct object *object = has_pixels(type) ? add_image(builder, node, param, type, format)
                                                 : add_other(builder, node, i, type);
        if (!builder->size && (has_pixels(type) || type == VX_TYPE_TENSOR))
            builder->size = object->size;
        object->is_written |= param->direction == VX_OUTPUT;
        object->is_read |= param->direction == VX_INPUT;
        node->objects[i] = object;
        node->call.args[i] = &object->value;
    }
    return finish_node(builder, node, row);
}

static void start_scene(struct scene *scene)
{
    scene->node_count = scene->object_count = scene->size_count = 0;
    add_size(scene, FREE, nullptr);
}

bool draw_one_node(struct scene *scene, struct random *random, const vxl_op_info_t *op, int number)
{
    static const int sides[] = {1, 5, 33, 64};
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        start_scene(scene);
        if (!add_node(&(struct builder){scene, random, .digits = number}, op))
            return false;
        for (int i = 0; i < COUNT(sides); i++)
            if (scene_fits(scene, sides[i], sides[i]))
                return true;
    }
    return false;
}

/* Whether the last node reads what another wrote. */
static bool carries_on(const struct scene *scene)
{
    const struct node *node = &scene->nodes[scene->node_count - 1];
    for (int i = 0; i < MAX_PARAMS; i++) {
        const struct object *input = node->objects[i];
        if (goes(&node->call, i, VX_INPUT) &&
            (input->is_written || input->parent || input->roi_count))
            return true;
    }
    return scene->node_count == 1;
}

static const vxl_op_info_t *random_op(const struct builder *builder)
{
    for (int count = count_ops();;) {
        const vxl_op_info_t *op = vxlGetOp(below(builder->random, count));
        const struct reference *reference = find_reference(op->name);
        bool suits = !builder->fusible || op->access == VXL_ACCESS_WINDOW ||
                     (op->access == VXL_ACCESS_POINT && one_in(builder->random, 2));
        if (suits && reference && !reference->alone)
            return op;
    }
}

/* Only what is in use, which is a small part. */
static void copy_scene(struct scene *to, const struct scene *from)
{
    memcpy(to->nodes, from->nodes, from->node_count * sizeof *from->nodes);
    memcpy(to->objects, from->objects, from->object_count * sizeof *from->objects);
    memcpy(to->sizes, from->sizes, from->size_count * sizeof *from->sizes);
    to->node_count = from->node_count;
    to->object_count = from->object_count;
    to->size_count = from->size_count;
}

/* Adds a node of the op, or of any. Mostly, it carries on from another's output. */
static bool grow(struct builder *builder, const vxl_op_info_t *wanted, struct scene *before)
{
    struct scene *scene = builder->scene;
    copy_scene(before, scene);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const vxl_op_info_t *op = wanted ? wanted : random_op(builder);
        /* Each parameter may add an image, an ROI of it, and two sizes. */
        if (scene->object_count + 2 * (int)op->param_count > MAX_OBJECTS ||
            scene->size_count + 2 * VXL_MAX_OP_IMAGES > MAX_SIZES)
            continue;
        if (add_node(builder, op) && (carries_on(scene) || one_in(builder->random, 24)) &&
            scene_fits(scene, 130, 40))
            return true;
        copy_scene(scene, before);
    }
    return false;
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

bool draw_graph(struct scene *scene, struct random *random, const vxl_op_info_t *op, int most_nodes,
                bool fusible)
{
    int node_count = between(random, (most_nodes + 2) / 3, most_nodes);
    int place = below(random, node_count);
    struct builder builder = {scene, random, .connects = true, .fusible = fusible};
    struct scene *before = allocate(1, sizeof(*before));
    start_scene(scene);
    bool has_op = true;
    /* A costly node can leave no room for another. */
    for (int i = 0; i < node_count && has_op; i++)
        has_op = grow(&builder, i == place ? op : nullptr, before) || i != place;
    free(before);
    if (has_op)
        expose_results(scene, random);
    return has_op;
}

uint64_t hash_structure(const struct scene *scene)
{
    uint64_t hash = 0;
    for (const struct node *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        hash = mix(mix(hash, node->call.op->kernel), node->call.border.mode);
        for (int i = 0; i < MAX_PARAMS; i++)
            hash = mix(hash, node->objects[i] ? node->objects[i] - scene->objects : -1);
    }
    for (const struct object *it = scene->objects; it < scene->objects + scene->object_count;
         it++) {
        hash = mix(hash, it->drawn.format ? it->drawn.format->format : 0);
        hash = mix(mix(hash, it->is_virtual), it->parent ? it->parent - scene->objects : -1);
        if (it->param && it->param->shapes_plan)
            hash = mix(hash, (uint64_t)lround(it->drawn.number));
    }
    return hash;
}
