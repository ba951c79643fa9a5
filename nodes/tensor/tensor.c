#include "nodes/tensor/tensor.h"

#include <string.h>

static_assert(WALK_DIMS == VXL_MAX_TENSOR_DIMS, "a walk has room for any tensor");

static vx_status check_type(vx_node node, unsigned index, const vx_enum *types)
{
    vx_enum given = vxl_node_tensor(node, index)->data_type;
    char names[96] = "";
    for (const vx_enum *type = types; *type; type++)
        if (*type == given)
            return VX_SUCCESS;
    for (const vx_enum *type = types; *type; type++) {
        size_t used = strlen(names);
        const char *joint = type[1] ? ", " : " or ";
        snprintf(names + used, sizeof names - used, "%s%s", used ? joint : "",
                 vxl_type_name(*type));
    }
    return vxl_refuse(node, index, VX_ERROR_INVALID_TYPE,
                      "expected a tensor of %s, given one of %s", names, vxl_type_name(given));
}

vx_status vxl_check_tensor(vx_node node, unsigned index, const vx_enum *types)
{
    vx_tensor tensor = vxl_node_tensor(node, index);
    if (!tensor->dim_count || !vxl_tensor_bytes(tensor))
        return vxl_refuse(node, index, VX_ERROR_INVALID_PARAMETERS,
                          "expected a tensor, given a virtual one that is not yet inferred");
    vx_status status = types ? check_type(node, index, types) : VX_SUCCESS;
    int bits = 8 * (int)vxl_type_size(tensor->data_type);
    if (status != VX_SUCCESS || !types || tensor->data_type == VX_TYPE_FLOAT32 ||
        (tensor->fixed_point >= 0 && tensor->fixed_point <= bits))
        return status;
    return vxl_refuse(node, index, VX_ERROR_INVALID_FORMAT,
                      "expected a fixed-point position from 0 to %d, given %d", bits,
                      tensor->fixed_point);
}

vx_status vxl_check_position(vx_node node, unsigned index)
{
    vx_tensor first = vxl_node_tensor(node, 0), given = vxl_node_tensor(node, index);
    if (given->fixed_point == first->fixed_point)
        return VX_SUCCESS;
    return vxl_refuse(node, index, VX_ERROR_INVALID_FORMAT,
                      "expected the fixed-point position %d, as in \"%s\", given %d",
                      first->fixed_point, node->op->params[0].name, given->fixed_point);
}

vx_status vxl_check_same_numbers(vx_node node)
{
    static const vx_enum types[] = {VX_TYPE_UINT8, VX_TYPE_INT8, VX_TYPE_INT16, 0};
    vx_status status = vxl_check_tensor(node, 0, types);
    for (unsigned i = 1; i < node->op->info.param_count && status == VX_SUCCESS; i++) {
        if (node->op->params[i].type != VX_TYPE_TENSOR || !node->params[i])
            continue;
        status =
            vxl_check_tensor(node, i, (const vx_enum[]){vxl_node_tensor(node, 0)->data_type, 0});
        if (status == VX_SUCCESS)
            status = vxl_check_position(node, i);
    }
    return status;
}

struct walk vxl_walk_of(const size_t dims[WALK_DIMS], const ptrdiff_t strides[WALK_DIMS])
{
    struct walk walk = {{1, 1, 1, 1, 1, 1}};
    for (int d = 0, last = 0; d < WALK_DIMS; d++) {
        if (dims[d] == 1)
            continue;
        if (walk.dims[last] > 1 && strides[d] != walk.strides[last] * walk.dims[last])
            last++;
        if (walk.dims[last] == 1)
            walk.strides[last] = strides[d];
        walk.dims[last] *= (int64_t)dims[d];
    }
    return walk;
}

unsigned vxl_count_tasks(const struct vxl_step *step, size_t bytes)
{
    const size_t least = (size_t)128 << 10, large = (size_t)4 << 20;
    /* A thread with one task finds its part still in its cache; with several it can fall behind. */
    size_t most = step->threads * VXL_MIN(4, 1 + bytes / step->threads / large);
    return (unsigned)VXL_MAX(1, VXL_MIN(most, bytes / least));
}
