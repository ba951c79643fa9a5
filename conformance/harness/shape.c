/* The shapes of a scene's objects: the usual ones, as each node's reference amends them. */
#include <math.h>

#include "conformance/harness/data.h"
#include "conformance/harness/scene.h"

/* Whether the scene's widths and heights must be even. */
struct evenness {
    bool across, down;
};

static struct evenness evenness_of(const struct scene *scene)
{
    struct evenness even = {false, false};
    for (int i = 0; i < scene->object_count; i++) {
        const vxl_format_info_t *format = scene->objects[i].drawn.format;
        even.across |= format && format->chroma_width > 1;
        even.down |= format && format->chroma_height > 1;
    }
    return even;
}

struct size *origin_of(struct size *size)
{
    return size->relation == SAME && !size->is_reshaped ? origin_of(size->base) : size;
}

static void measure(struct size *size, struct evenness even)
{
    if (size->is_settled)
        return;
    if (size->relation != FREE) {
        measure(size->base, even);
        int width = size->base->width, height = size->base->height;
        const int widths[] = {[SAME] = width, width > 3 ? width - 3 : 1, width + 5, 2 * width + 4};
        const int heights[] = {
            [SAME] = height, height > 2 ? height - 2 : 1, height + 2, height + 2};
        size->width = widths[size->relation];
        size->height = heights[size->relation];
    }
    if (size->relation != SAME) {
        size->width += even.across ? size->width % 2 : 0;
        size->height += even.down ? size->height % 2 : 0;
    }
}

static void apply_size(struct value *value, struct size *size, struct evenness even)
{
    measure(size, even);
    value->width = size->width;
    value->height = size->height;
}

/* An earlier input of the same type, which a parameter is like unless something says otherwise. */
static const struct value *model_for(const struct call *call, int index)
{
    const vxl_param_info_t *param = vxlGetOpParam(call->op, index);
    for (int i = 0; i < index; i++) {
        const vxl_param_info_t *other = vxlGetOpParam(call->op, i);
        if (goes(call, i, VX_INPUT) && other->type == param->type &&
            other->item_type == param->item_type && other->rows == param->rows &&
            other->columns == param->columns &&
            (param->type != VX_TYPE_SCALAR || !param->item_type))
            return call->args[i];
    }
    return nullptr;
}

static void shape_like(struct value *value, const struct value *model)
{
    const struct value own = *value;
    *value = *model;
    value->number = own.number;
    value->transposed = own.transposed;
    if (has_pixels(own.type)) {
        value->format = own.format;
        value->width = own.width;
        value->height = own.height;
    }
}

/* The first output image, or failing that the value itself. */
static const struct value *result_of(const struct call *call, const struct value *value)
{
    for (int i = 0; i < MAX_PARAMS; i++)
        if (goes(call, i, VX_OUTPUT) && call->args[i]->type == VX_TYPE_IMAGE)
            return call->args[i];
    return value;
}

static void set_dimensions(struct value *value, vx_enum item_type, int columns, int rows)
{
    value->item_type = item_type;
    value->rank = 2;
    value->columns = columns;
    value->rows = rows;
}

static void shape_window(struct value *value, vx_enum item_type, int least, struct random *random)
{
    int columns = 2 * between(random, least / 2, 4) + 1;
    set_dimensions(value, item_type, columns,
                   one_in(random, 2) ? columns : 2 * between(random, least / 2, 4) + 1);
}

static void shape_distribution(struct value *value, struct random *random)
{
    int span = value->format->sample_type == VX_TYPE_UINT8 ? 256 : 65536;
    value->item_type = VX_TYPE_UINT32;
    value->range = one_in(random, 2) ? span : between(random, 1, span);
    value->offset = between(random, 0, span - value->range);
    int most = value->range < 1024 ? value->range : 1024;
    value->count = one_in(random, 3) ? most : between(random, 1, most);
}

static void shape_tensor(struct value *value, struct random *random)
{
    static const vx_enum types[] = {VX_TYPE_INT16, VX_TYPE_UINT8, VX_TYPE_INT8};
    vx_enum type = types[below(random, COUNT(types))];
    set_dimensions(value, value->item_type ? value->item_type : type, value->width, value->height);
    value->fraction_bits = value->item_type == VX_TYPE_INT16 ? 8 : 0;
    value->rank = between(random, 1, 4);
    for (int i = 2; i < value->rank; i++)
        value->dims[i] = between(random, 1, 3);
}

static vx_enum any_item_type(struct random *random, bool takes_structs)
{
    static const vx_enum types[] = {
        VX_TYPE_UINT8,   VX_TYPE_INT8,      VX_TYPE_UINT16,        VX_TYPE_INT16,
        VX_TYPE_UINT32,  VX_TYPE_INT32,     VX_TYPE_FLOAT32,       VX_TYPE_SIZE,
        VX_TYPE_BOOL,    VX_TYPE_KEYPOINT,  VX_TYPE_COORDINATES2D, VX_TYPE_COORDINATES2DF,
        VX_TYPE_LINE_2D, VX_TYPE_RECTANGLE, VX_TYPE_COORDINATES3D,
    };
    int count = COUNT(types);
    while (!takes_structs && count_fields(types[count - 1]) > 1)
        count--;
    return types[below(random, count)];
}

static void shape_scalar(struct value *value, bool follows_image, struct random *random)
{
    if (!value->item_type)
        value->item_type =
            follows_image ? value->format->sample_type : any_item_type(random, false);
    int fields = count_fields(value->item_type);
    for (int field = 0; field < fields && fields > 1; field++)
        set_number(value, 0, 0, field,
                   field_type(value->item_type, field) == VX_TYPE_BOOL ? below(random, 2)
                                                                       : between(random, 1, 9));
}

static void shape_as_usual(const struct call *call, int index, bool is_virtual,
                           struct random *random, struct random *of_fill)
{
    const vxl_param_info_t *param = vxlGetOpParam(call->op, index);
    struct value *value = call->args[index];
    const struct value *first = first_image(call), *model = model_for(call, index);
    if (!value->format)
        value->format = first ? first->format : vxlFindFormat(VX_DF_IMAGE_U8);
    const struct value *result = result_of(call, value);
    bool is_output = param->direction == VX_OUTPUT;
    if (model && value->type != VX_TYPE_IMAGE) {
        shape_like(value, model);
        return;
    }
    switch (value->type) {
    case VX_TYPE_SCALAR:
        shape_scalar(value, first != nullptr, random);
        break;
    case VX_TYPE_ARRAY:
        value->item_type = value->item_type ? value->item_type : any_item_type(random, true);
        value->capacity = is_virtual || (is_output && one_in(of_fill, 2))
                              ? (size_t)value->width * value->height
                              : (size_t)between(of_fill, 1, one_in(of_fill, 2) ? 5 : 300);
        break;
    case VX_TYPE_MATRIX:
        value->transposed = param->transposed;
        value->item_type = value->item_type ? value->item_type : VX_TYPE_FLOAT32;
        if (param->rows)
            set_dimensions(value, value->item_type, (int)param->columns, (int)param->rows);
        else
            shape_window(value, value->item_type, 1, random);
        break;
    case VX_TYPE_CONVOLUTION:
        shape_window(value, VX_TYPE_INT16, 3, random);
        break;
    case VX_TYPE_THRESHOLD:
        value->output_format =
            result->format->format == VX_DF_IMAGE_U1 ? VX_DF_IMAGE_U1 : VX_DF_IMAGE_U8;
        break;
    case VX_TYPE_LUT:
        value->item_type = value->item_type ? value->item_type : value->format->sample_type;
        value->count = type_size(value->item_type) == 1 ? 256 : 65536;
        break;
    case VX_TYPE_DISTRIBUTION:
        shape_distribution(value, random);
        break;
    case VX_TYPE_REMAP:
        set_dimensions(value, VX_TYPE_COORDINATES2DF, result->width, result->height);
        break;
    case VX_TYPE_PYRAMID:
        value->level_count = between(random, 1, 5);
        value->scale = one_in(random, 3) ? VX_SCALE_PYRAMID_ORB : VX_SCALE_PYRAMID_HALF;
        break;
    case VX_TYPE_TENSOR:
        shape_tensor(value, random);
        break;
    default:
        break;
    }
}

static bool is_own(const struct scene *scene, const struct node *node, int index)
{
    return node->objects[index]->maker == node - scene->nodes;
}

/* Whether the images that the structure took to be of one size are. */
static bool sizes_agree(const struct node *node, const struct value values[MAX_PARAMS])
{
    for (int i = 0; i < MAX_PARAMS; i++) {
        if (!node->objects[i] || !has_pixels(values[i].type))
            continue;
        const struct size *origin = origin_of(node->objects[i]->size);
        if (values[i].width != origin->width || values[i].height != origin->height)
            return false;
    }
    return true;
}

/* Whether each earlier image that the node reads still has the size of its first input. One that
 * was picked for that size can lose it when the sizes are drawn again. */
static bool shared_inputs_agree(const struct scene *scene, const struct node *node,
                                const struct value values[MAX_PARAMS])
{
    const struct value *first = nullptr;
    for (int i = 0; i < MAX_PARAMS; i++) {
        if (!node->objects[i] || !has_pixels(values[i].type))
            continue;
        const vxl_param_info_t *param = vxlGetOpParam(node->call.op, i);
        if (param->direction != VX_INPUT || param->any_size)
            continue;
        if (!first)
            first = &values[i];
        else if (!is_own(scene, node, i) &&
                 (values[i].width != first->width || values[i].height != first->height))
            return false;
    }
    return true;
}

/* Leaves in values what the node would have its objects be. */
static bool propose(const struct scene *scene, const struct node *node, struct evenness even,
                    struct value values[MAX_PARAMS])
{
    struct random random = {node->structure_seed}, of_fill = {node->fill_seed};
    struct call call = node->call;
    for (int i = 0; i < MAX_PARAMS; i++) {
        struct object *object = node->objects[i];
        if (!object)
            continue;
        if (has_pixels(object->value.type))
            apply_size(&object->value, object->size, even);
        values[i] = is_own(scene, node, i) ? object->drawn : object->value;
        if (is_own(scene, node, i))
            apply_size(&values[i], object->size, even);
        call.args[i] = &values[i];
    }
    for (int i = 0; i < MAX_PARAMS; i++)
        if (call.args[i] && is_own(scene, node, i))
            shape_as_usual(&call, i, node->objects[i]->is_virtual, &random, &of_fill);
    return sizes_agree(node, values) && shared_inputs_agree(scene, node, values) &&
           (!node->reference->shape || node->reference->shape(&call, &random));
}

/* Passes on the sizes that a reference has changed, where they are of that relation and still
 * open. Returns whether there were any. */
static bool resize(const struct node *node, const struct value values[MAX_PARAMS],
                   enum relation relation)
{
    bool any = false;
    for (int i = 0; i < MAX_PARAMS; i++) {
        struct size *size = node->objects[i] ? node->objects[i]->size : nullptr;
        if (!size || !has_pixels(values[i].type) || size->relation != relation || size->is_settled)
            continue;
        const struct value *offered = &node->objects[i]->value;
        if (values[i].width == offered->width && values[i].height == offered->height)
            continue;
        size->width = values[i].width;
        size->height = values[i].height;
        size->is_reshaped = any = true;
    }
    return any;
}

static bool is_possible(const struct value *value)
{
    for (int i = 0; i < value->rank; i++)
        if (value->dims[i] < 1)
            return false;
    return value->width > 0 && value->height > 0 &&
           (value->type != VX_TYPE_IMAGE || (value->width % value->format->chroma_width == 0 &&
                                             value->height % value->format->chroma_height == 0));
}

static void settle(struct size *size)
{
    for (; size; size = size->base)
        size->is_settled = true;
}

static bool shape_node(const struct scene *scene, struct node *node, struct evenness even)
{
    struct value values[MAX_PARAMS];
    /* What follows from a free size must be worked out again when that changes. */
    if (!propose(scene, node, even, values) ||
        (resize(node, values, FREE) && !propose(scene, node, even, values)))
        return false;
    resize(node, values, SAME);
    for (int i = 0; i < MAX_PARAMS; i++) {
        struct object *object = node->objects[i];
        if (!object)
            continue;
        const struct value *value = &values[i];
        bool has_its_size =
            value->width == object->size->width && value->height == object->size->height;
        if (!is_possible(value) || (has_pixels(value->type) && !has_its_size) ||
            (!is_own(scene, node, i) && !same_shape(value, &object->value)))
            return false;
        settle(object->size);
        if (!is_own(scene, node, i))
            continue;
        object->value = *value;
        object->is_unset = object->likes_default && value->number == default_of(object->param);
    }
    return true;
}

static double steps_of(const struct node *node)
{
    double pixels = 1;
    for (int i = 0; i < MAX_PARAMS; i++) {
        const struct value *value = node->call.args[i];
        if (value)
            pixels =
                fmax(pixels, value->type == VX_TYPE_TENSOR ? (double)item_room(value)
                                                           : (double)value->width * value->height);
    }
    return pixels * call_cost(&node->call);
}

bool shape_scene(struct scene *scene)
{
    const struct evenness even = evenness_of(scene);
    for (int i = 0; i < scene->size_count; i++)
        scene->sizes[i].is_settled = false;
    double steps = 0;
    for (struct node *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        if (!shape_node(scene, node, even))
            return false;
        steps += steps_of(node);
    }
    for (int i = 0; i < scene->object_count; i++)
        if (scene->objects[i].roi_count)
            apply_size(&scene->objects[i].value, scene->objects[i].size, even);
    /* A reference may give a parent an odd size, which the ROI's even one does not fit in. */
    for (int i = 0; i < scene->object_count; i++) {
        const struct object *roi = &scene->objects[i];
        if (roi->parent && (roi->value.width > roi->parent->value.width ||
                            roi->value.height > roi->parent->value.height))
            return false;
    }
    return steps <= scene->most_steps;
}

bool scene_fits(struct scene *scene, int width, int height)
{
    for (struct size *size = scene->sizes; size < scene->sizes + scene->size_count; size++) {
        size->width = width;
        size->height = height;
    }
    return shape_scene(scene);
}
