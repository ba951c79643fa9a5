/* and, or, xor and not. */
#include "nodes/arithmetic/binary.h"
#include "nodes/tensor/tensor.h"

#define BODIES "nodes/arithmetic/bitwise.body.c"
VXL_BODY(bitwise_and, BODIES);
VXL_BODY(bitwise_or, BODIES);
VXL_BODY(bitwise_xor, BODIES);
VXL_BODY(bitwise_not, BODIES);

static const vxl_param_info_t unary_params[] = {
    {VXL_IMAGE_IN("input", "The image.")},
    {VXL_IMAGE_OUT("output", "The result.")},
};

static const vxl_signature_t unary_signatures[] = {{{U8, U8}}, {{U1, U1}}};
static const vxl_signature_t signatures[] = {{{U8, U8, U8}}, {{U1, U1, U1}}};

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_enum kernel = node->op->info.kernel;
    bool is_unary = kernel == VX_KERNEL_NOT;
    const struct vxl_stage stage = {
        .in = {node->params[0], is_unary ? nullptr : node->params[1]},
        .out = {node->params[is_unary ? 1 : 2]},
        .anywhere = true,
        .body = is_unary                  ? &bitwise_not
                : kernel == VX_KERNEL_AND ? &bitwise_and
                : kernel == VX_KERNEL_OR  ? &bitwise_or
                                          : &bitwise_xor,
    };
    /* Fused, a U1 pixel takes a byte. That pays only for inputs that then need not be packed. */
    bool may_fuse = stage.in[0]->scope && (is_unary || stage.in[1]->scope);
    if (vxl_node_image(node, 0)->format == U1 && !may_fuse)
        vxl_add_elementwise(plan, node, &stage);
    else
        vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_and_op = {
    .info.name = "and",
    .info.kernel_name = "org.khronos.openvx.and",
    .info.kernel = VX_KERNEL_AND,
    .info.summary = "The bitwise AND of two images.",
    .info.details = "A bit is set where it is set in both inputs.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(vxl_binary_params, signatures),
    .expand = expand,
};

const struct vxl_op vxl_or_op = {
    .info.name = "or",
    .info.kernel_name = "org.khronos.openvx.or",
    .info.kernel = VX_KERNEL_OR,
    .info.summary = "The bitwise OR of two images.",
    .info.details = "A bit is set where it is set in either input.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(vxl_binary_params, signatures),
    .expand = expand,
};

const struct vxl_op vxl_xor_op = {
    .info.name = "xor",
    .info.kernel_name = "org.khronos.openvx.xor",
    .info.kernel = VX_KERNEL_XOR,
    .info.summary = "The bitwise exclusive OR of two images.",
    .info.details = "A bit is set where the inputs' bits differ.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(vxl_binary_params, signatures),
    .expand = expand,
};

const struct vxl_op vxl_not_op = {
    .info.name = "not",
    .info.kernel_name = "org.khronos.openvx.not",
    .info.kernel = VX_KERNEL_NOT,
    .info.summary = "Inverts an image.",
    .info.details = "A bit is set where the input's is clear.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(unary_params, unary_signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxAndNode(vx_graph graph, vx_image a, vx_image b, vx_image output)
{
    return vxl_make_node(graph, &vxl_and_op,
                         VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(b), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuAnd(vx_context context, vx_image a, vx_image b, vx_image output)
{
    return vxl_run_now(context, &vxl_and_op,
                       VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(b), VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxOrNode(vx_graph graph, vx_image a, vx_image b, vx_image output)
{
    return vxl_make_node(graph, &vxl_or_op,
                         VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(b), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuOr(vx_context context, vx_image a, vx_image b, vx_image output)
{
    return vxl_run_now(context, &vxl_or_op,
                       VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(b), VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxXorNode(vx_graph graph, vx_image a, vx_image b, vx_image output)
{
    return vxl_make_node(graph, &vxl_xor_op,
                         VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(b), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuXor(vx_context context, vx_image a, vx_image b, vx_image output)
{
    return vxl_run_now(context, &vxl_xor_op,
                       VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(b), VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxNotNode(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_not_op, VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuNot(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_not_op, VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}
