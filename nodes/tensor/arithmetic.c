/* tensor_add, tensor_subtract and tensor_multiply, on the arithmetic of the image nodes. */
#include "nodes/arithmetic/binary.h"
#include "nodes/tensor/tensor.h"

#define OPERANDS                                                                                   \
    {VXL_TENSOR_IN("input1", "The first tensor.")},                                                \
    {                                                                                              \
        VXL_TENSOR_IN("input2", "The second tensor.")                                              \
    }

static const vxl_param_info_t sum_params[] = {
    OPERANDS,
    {VXL_OVERFLOW_PARAM},
    {VXL_TENSOR_OUT("output", "The result.")},
};

static const vxl_param_info_t product_params[] = {
    OPERANDS,
    {VXL_SCALE_PARAM},
    {VXL_OVERFLOW_PARAM},
    {VXL_ROUNDING_PARAM},
    {VXL_TENSOR_OUT("output", "The result.")},
};

static void shape(vx_node node, unsigned, struct vxl_meta *meta)
{
    vx_tensor first = vxl_node_tensor(node, 0), second = vxl_node_tensor(node, 1);
    *meta = vxl_meta_of(&first->base);
    meta->dim_count = VXL_MAX(first->dim_count, second->dim_count);
    for (size_t d = 0; d < meta->dim_count; d++)
        meta->dims[d] = first->dims[d] == 1 ? second->dims[d] : first->dims[d];
}

static vx_status check(vx_node node)
{
    vx_status status = vxl_check_same_numbers(node);
    const size_t *first = vxl_node_tensor(node, 0)->dims, *second = vxl_node_tensor(node, 1)->dims;
    for (size_t d = 0; d < VXL_MAX_TENSOR_DIMS && status == VX_SUCCESS; d++)
        if (first[d] != second[d] && first[d] != 1 && second[d] != 1)
            status =
                vxl_refuse(node, 1, VX_ERROR_INVALID_DIMENSION,
                           "expected dimension %zu to be 1, or %zu as in \"input1\", given %zu", d,
                           first[d], second[d]);
    return status;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_enum kernel = node->op->info.kernel;
    const struct vxl_stage stage = kernel == VX_KERNEL_TENSOR_ADD ? vxl_addition_stage(node)
                                   : kernel == VX_KERNEL_TENSOR_SUBTRACT
                                       ? vxl_subtraction_stage(node)
                                       : vxl_product_stage(node);
    vxl_add_elementwise(plan, node, &stage);
}

#define TYPES_AND_SIZES                                                                            \
    " All three are `uint8`, `int8` or `int16`, with one fixed-point position. Where an input "    \
    "has a dimension of 1, or none, it is repeated to the other's size."

const struct vxl_op vxl_tensor_add_op = {
    .info.name = "tensor_add",
    .info.kernel_name = "org.khronos.openvx.tensor_add",
    .info.kernel = VX_KERNEL_TENSOR_ADD,
    .info.summary = "Adds two tensors.",
    .info.details = "input1 + input2, under the policy." TYPES_AND_SIZES,
    .info.access = VXL_ACCESS_POINT,
    .params = sum_params,
    .info.param_count = VXL_COUNT(sum_params),
    .check = check,
    .shape = shape,
    .expand = expand,
};

const struct vxl_op vxl_tensor_subtract_op = {
    .info.name = "tensor_subtract",
    .info.kernel_name = "org.khronos.openvx.tensor_subtract",
    .info.kernel = VX_KERNEL_TENSOR_SUBTRACT,
    .info.summary = "Subtracts one tensor from another.",
    .info.details = "input1 − input2, under the policy." TYPES_AND_SIZES,
    .info.access = VXL_ACCESS_POINT,
    .params = sum_params,
    .info.param_count = VXL_COUNT(sum_params),
    .check = check,
    .shape = shape,
    .expand = expand,
};

const struct vxl_op vxl_tensor_multiply_op = {
    .info.name = "tensor_multiply",
    .info.kernel_name = "org.khronos.openvx.tensor_multiply",
    .info.kernel = VX_KERNEL_TENSOR_MULTIPLY,
    .info.summary = "Multiplies two tensors, element by element.",
    .info.details = "input1 · input2 · scale, exact for any scale, then rounded to the output's "
                    "precision and put under the policy." TYPES_AND_SIZES,
    .info.access = VXL_ACCESS_POINT,
    .params = product_params,
    .info.param_count = VXL_COUNT(product_params),
    .check = check,
    .shape = shape,
    .expand = expand,
};

vx_node VX_API_CALL vxTensorAddNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                    vx_enum policy, vx_tensor output)
{
    return vxl_make_node(graph, &vxl_tensor_add_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_NUMBER(policy),
                                       VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuTensorAdd(vx_context context, vx_tensor input1, vx_tensor input2,
                                   vx_enum policy, vx_tensor output)
{
    return vxl_run_now(context, &vxl_tensor_add_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_NUMBER(policy),
                                     VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxTensorSubtractNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                         vx_enum policy, vx_tensor output)
{
    return vxl_make_node(graph, &vxl_tensor_subtract_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_NUMBER(policy),
                                       VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuTensorSubtract(vx_context context, vx_tensor input1, vx_tensor input2,
                                        vx_enum policy, vx_tensor output)
{
    return vxl_run_now(context, &vxl_tensor_subtract_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_NUMBER(policy),
                                     VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxTensorMultiplyNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                         vx_scalar scale, vx_enum overflow_policy,
                                         vx_enum rounding_policy, vx_tensor output)
{
    return vxl_make_node(graph, &vxl_tensor_multiply_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_OBJECT(scale),
                                       VXL_NUMBER(overflow_policy), VXL_NUMBER(rounding_policy),
                                       VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuTensorMultiply(vx_context context, vx_tensor input1, vx_tensor input2,
                                        vx_scalar scale, vx_enum overflow_policy,
                                        vx_enum rounding_policy, vx_tensor output)
{
    return vxl_run_now(context, &vxl_tensor_multiply_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_OBJECT(scale),
                                     VXL_NUMBER(overflow_policy), VXL_NUMBER(rounding_policy),
                                     VXL_OBJECT(output)));
}
