/* One node against its descriptor, and the inference of its virtual outputs. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "runtime/kernel.h"
#include "runtime/plan.h"
#include "runtime/views.h"

/* Collects "a, b or c". */
struct alternatives {
    const char *names[32];
    unsigned count;
    char text[256];
};

static void offer(struct alternatives *list, const char *name)
{
    for (unsigned i = 0; i < list->count; i++)
        if (strcmp(list->names[i], name) == 0)
            return;
    if (list->count < VXL_COUNT(list->names))
        list->names[list->count++] = name;
}

static const char *spell(struct alternatives *list)
{
    for (unsigned i = 0; i < list->count; i++) {
        size_t used = strlen(list->text);
        const char *joint = i + 1 == list->count ? " or " : ", ";
        snprintf(list->text + used, sizeof(list->text) - used, "%s%s", i ? joint : "",
                 list->names[i]);
    }
    return list->text;
}

static bool is_allowed(vx_node node, unsigned index)
{
    const vxl_param_info_t *param = &node->op->params[index];
    if (vxlGetStructField(param->item_type, 0))
        return true;
    double value = vxl_node_number(node, index);
    for (const vxl_choice_t *choice = param->choices; choice && choice->name; choice++)
        if (choice->value == value)
            return true;
    return !param->choices && value >= param->min && value <= param->max &&
           (!param->odd || (int64_t)value % 2 != 0);
}

vx_status vxl_check_scalar(vx_node node, unsigned index)
{
    if (is_allowed(node, index))
        return VX_SUCCESS;
    const vxl_param_info_t *param = &node->op->params[index];
    double value = vxl_node_number(node, index);
    if (param->choices) {
        struct alternatives list = {};
        for (const vxl_choice_t *choice = param->choices; choice->name; choice++)
            offer(&list, choice->name);
        return vxl_refuse(node, index, VX_ERROR_INVALID_VALUE, "expected %s, given the enum 0x%x",
                          spell(&list), (unsigned)(int64_t)value);
    }
    if (param->max < FLT_MAX)
        return vxl_refuse(node, index, VX_ERROR_INVALID_VALUE,
                          "expected %s number from %.9g to %.9g, given %.9g",
                          param->odd ? "an odd" : "a", param->min, param->max, value);
    if (param->min > -FLT_MAX)
        return vxl_refuse(node, index, VX_ERROR_INVALID_VALUE,
                          "expected a finite number of at least %.9g, given %g", param->min, value);
    return vxl_refuse(node, index, VX_ERROR_INVALID_VALUE, "expected a finite number, given %g",
                      value);
}

static vx_status check_matrix(vx_node node, unsigned index)
{
    const vxl_param_info_t *param = &node->op->params[index];
    vx_matrix matrix = (vx_matrix)node->params[index];
    size_t columns = param->transposed ? param->rows : param->columns;
    size_t rows = param->transposed ? param->columns : param->rows;
    if (rows && (matrix->columns != columns || matrix->rows != rows))
        return vxl_refuse(node, index, VX_ERROR_INVALID_DIMENSION,
                          "expected a vx_matrix of %zu columns and %zu rows, given %zu and %zu",
                          columns, rows, matrix->columns, matrix->rows);
    return vxl_check_param_type(node, index, matrix->data_type);
}

static bool is_written(vx_graph graph, vx_reference object)
{
    for (unsigned n = 0; n < graph->node_count; n++) {
        vx_node node = graph->nodes[n];
        for (unsigned i = 0; i < node->op->info.param_count; i++) {
            vx_reference whole = node->state->slots[i].whole;
            if (node->params[i] && node->op->params[i].direction == VX_OUTPUT &&
                vxl_share_bytes(whole ? whole : node->params[i], object))
                return true;
        }
    }
    return false;
}

static vx_status check_scalar_param(vx_node node, unsigned index)
{
    const vxl_param_info_t *param = &node->op->params[index];
    vx_scalar scalar = (vx_scalar)node->params[index];
    vx_status status = vxl_check_param_type(node, index, scalar->data_type);
    if (status != VX_SUCCESS || param->direction == VX_OUTPUT || !param->item_type)
        return status;
    /* A scalar that is virtual or a node's output has no value until a run, which checks it too. */
    if (!param->shapes_plan && (vxl_is_own(node->graph, &scalar->base) || is_allowed(node, index) ||
                                is_written(node->graph, &scalar->base)))
        return VX_SUCCESS;
    node->verified_values[index] = vxl_scalar_signature(scalar);
    return vxl_check_scalar(node, index);
}

vx_status vxl_check_scope(vx_node node, unsigned index)
{
    vx_reference object = node->params[index];
    if (vxl_is_own(node->graph, object) || !vxl_is_out_of_reach(object))
        return VX_SUCCESS;
    return vxl_refuse(node, index, VX_ERROR_INVALID_SCOPE,
                      "expected an object of this graph, given a virtual %s of another",
                      vxl_type_name(object->type));
}

static vx_status check_presence(vx_node node, unsigned index)
{
    const vxl_param_info_t *param = &node->op->params[index];
    vx_reference object = node->params[index];
    if (!object && !param->optional && !param->has_default)
        return vxl_refuse(node, index, VX_ERROR_NOT_SUFFICIENT, "expected %s, given nothing",
                          vxl_type_phrase(param->type));
    if (object && object->read_only && param->direction == VX_OUTPUT)
        return vxl_refuse(node, index, VX_ERROR_INVALID_PARAMETERS,
                          "expected %s that may be written, given a read-only one",
                          vxl_type_phrase(object->type));
    return object ? vxl_check_scope(node, index) : VX_SUCCESS;
}

static vx_status infer(vx_node node, unsigned index, const struct vxl_meta *meta)
{
    vx_reference object = node->params[index];
    vx_status status = vxl_is_own(node->graph, object) ? vxl_infer(object, meta) : VX_SUCCESS;
    return status == VX_SUCCESS ? status : vxl_refuse(node, index, status, "%s", vxlGetLastError());
}

/* What the parameter must be, as far as the tables and the op's hooks tell. */
static struct vxl_meta expected_meta(vx_node node, unsigned index)
{
    const struct vxl_op *op = node->op;
    const vxl_param_info_t *param = &op->params[index];
    vx_image first = vxl_first_image(node);
    struct vxl_meta meta = {.item_type = param->item_type};
    if (vxl_base_image(node->params[index])) {
        meta.width = first->width;
        meta.height = first->height;
    }
    if (param->direction == VX_OUTPUT && param->type == VX_TYPE_ARRAY && op->capacity)
        meta.count = op->capacity(first->width, first->height);
    if (param->direction == VX_OUTPUT && op->shape)
        op->shape(node, index, &meta);
    return meta;
}

static const char *first_image_name(vx_node node)
{
    unsigned index = 0;
    while (!vxl_base_image(node->params[index]))
        index++;
    return node->op->params[index].name;
}

static vx_status check_image(vx_node node, unsigned index)
{
    vx_image image = vxl_base_image(node->params[index]), root = image->root;
    bool is_output = node->op->params[index].direction == VX_OUTPUT;
    if (!image->width || !image->height || (!is_output && image->format == VX_DF_IMAGE_VIRT))
        return vxl_refuse(node, index, VX_ERROR_INVALID_PARAMETERS,
                          "expected an image, given a virtual one that is not yet inferred");
    /* A virtual parent may have been inferred anew since the ROI was made. */
    if (image->x + image->width > root->width || image->y + image->height > root->height ||
        image->format != root->format)
        return vxl_refuse(node, index, VX_ERROR_INVALID_DIMENSION,
                          "expected an ROI of its %ux%u %s parent, given %ux%u %s at %u,%u",
                          root->width, root->height, vxl_format_name(root->format), image->width,
                          image->height, vxl_format_name(image->format), image->x, image->y);
    return VX_SUCCESS;
}

/* Takes the size out of expected, once it is checked. */
static vx_status check_size(vx_node node, unsigned index, struct vxl_meta *expected)
{
    const vxl_param_info_t *param = &node->op->params[index];
    vx_image image = vxl_base_image(node->params[index]);
    vx_image first = vxl_first_image(node);
    bool is_output = param->direction == VX_OUTPUT;
    uint32_t width = expected->width, height = expected->height;
    expected->width = expected->height = 0;
    if ((image->width == width && image->height == height) || param->any_size ||
        (is_output && node->op->info.access == VXL_ACCESS_RESAMPLE && !node->op->shape))
        return VX_SUCCESS;
    return vxl_refuse(node, index, VX_ERROR_INVALID_DIMENSION,
                      "expected %ux%u, %s \"%s\", given %ux%u", width, height,
                      width == first->width && height == first->height ? "the size of" : "to suit",
                      first_image_name(node), image->width, image->height);
}

static uint64_t applicable_signatures(vx_node node)
{
    uint64_t rows = 0;
    for (unsigned row = 0; row < node->op->info.signature_count; row++) {
        const vxl_signature_t *signature = &node->op->signatures[row];
        double value = signature->when_param ? vxl_node_number(node, signature->when_param) : 0;
        if (value >= signature->when_min && value <= signature->when_max)
            rows |= (uint64_t)1 << row;
    }
    return rows;
}

/* Keeps the signatures in rows that allow the image's format in that column. */
static vx_status match_format(vx_node node, unsigned index, unsigned column, uint64_t *rows)
{
    vx_df_image given = vxl_base_image(node->params[index])->format;
    struct alternatives list = {};
    uint64_t matches = 0;
    for (uint64_t rest = *rows; rest; rest &= rest - 1) {
        vx_df_image format = node->op->signatures[__builtin_ctzll(rest)].formats[column];
        if (format)
            offer(&list, vxl_format_name(format));
        if (format == vxl_format_canonical(given))
            matches |= rest & -rest;
    }
    if (!matches)
        return vxl_refuse(node, index, VX_ERROR_INVALID_FORMAT, "expected the format %s, given %s",
                          spell(&list), vxl_format_name(given));
    *rows = matches;
    return VX_SUCCESS;
}

static vx_status check_formats(vx_node node)
{
    uint64_t rows = applicable_signatures(node);
    /* The images with a format narrow the choice; then the others take what is left. */
    for (int inferring = 0; inferring <= 1; inferring++) {
        for (unsigned i = 0, columns = 0; i < node->op->info.param_count; i++) {
            vx_enum type = node->op->params[i].type;
            if (type != VX_TYPE_IMAGE && type != VX_TYPE_PYRAMID)
                continue;
            vx_image image = vxl_base_image(node->params[i]);
            unsigned column = columns++;
            if (!image || (image->format == VX_DF_IMAGE_VIRT) != inferring)
                continue;
            const struct vxl_meta meta = {
                .width = image->width,
                .height = image->height,
                .format = node->op->signatures[__builtin_ctzll(rows)].formats[column]};
            vx_status status = inferring ? infer(node, i, &meta) : VX_SUCCESS;
            if (status == VX_SUCCESS)
                status = match_format(node, i, column, &rows);
            if (status != VX_SUCCESS)
                return status;
        }
    }
    return VX_SUCCESS;
}

/* Nodes that write the parts of a virtual whole one by one may have inferred each differently, but
 * an op takes the first to stand for all. */
static vx_status check_parts(vx_node node, unsigned index, vx_reference whole)
{
    bool is_pyramid = whole->type == VX_TYPE_PYRAMID;
    if (!is_pyramid && whole->type != VX_TYPE_OBJECT_ARRAY)
        return VX_SUCCESS;
    const struct vxl_meta first = vxl_meta_of(whole->parts[0]);
    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < whole->part_count && status == VX_SUCCESS; i++) {
        struct vxl_meta expected = first;
        const struct vxl_meta given = vxl_meta_of(whole->parts[i]);
        if (is_pyramid) {
            expected.width = vxl_level_size(first.width, ((vx_pyramid)whole)->scale, i);
            expected.height = vxl_level_size(first.height, ((vx_pyramid)whole)->scale, i);
        }
        status = vxl_compare_meta(&expected, &given);
        status = status == VX_SUCCESS
                     ? check_parts(node, index, whole->parts[i])
                     : vxl_refuse(node, index, status, "%s %u: %s", is_pyramid ? "level" : "item",
                                  i, vxlGetLastError());
    }
    return status;
}

static vx_status check_param(vx_node node, unsigned index)
{
    vx_reference object = node->params[index];
    struct vxl_meta expected = expected_meta(node, index);
    vx_status status = VX_SUCCESS;
    if (node->op->params[index].direction == VX_OUTPUT)
        status = infer(node, index, &expected);
    else if (object->scope)
        status = check_parts(node, index, object);
    if (status == VX_SUCCESS && vxl_base_image(object))
        status = check_image(node, index);
    if (status == VX_SUCCESS && vxl_base_image(object))
        status = check_size(node, index, &expected);
    if (status == VX_SUCCESS && object->type == VX_TYPE_MATRIX)
        status = check_matrix(node, index);
    if (status == VX_SUCCESS && object->type == VX_TYPE_SCALAR)
        status = check_scalar_param(node, index);
    if (object->type == VX_TYPE_SCALAR && node->op->params[index].item_type)
        expected.item_type = 0; /* checked above */
    if (object->type == VX_TYPE_ARRAY)
        expected.count = 0;
    return status == VX_SUCCESS ? vxl_check_meta(node, index, &expected) : status;
}

static vx_status check_user_node(vx_node node)
{
    vx_status status = vxl_validate_user_node(node);
    for (unsigned i = 0; i < node->op->info.param_count && status == VX_SUCCESS; i++)
        if (vxl_base_image(node->params[i]))
            status = check_image(node, i);
    return status;
}

vx_status vxl_check_node(vx_node node)
{
    const struct vxl_op *op = node->op;
    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < op->info.param_count && status == VX_SUCCESS; i++)
        status = check_presence(node, i);
    if (node->kernel)
        return status == VX_SUCCESS ? check_user_node(node) : status;
    /* The outputs follow from the inputs. */
    for (int outputs = 0; outputs <= 1; outputs++)
        for (unsigned i = 0; i < op->info.param_count && status == VX_SUCCESS; i++)
            if (node->params[i] && (op->params[i].direction == VX_OUTPUT) == outputs)
                status = check_param(node, i);
    if (status == VX_SUCCESS && op->info.signature_count)
        status = check_formats(node);
    if (status == VX_SUCCESS && op->check)
        status = op->check(node);
    return status;
}
