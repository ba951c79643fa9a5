#include "nodes/warp/sampling.h"
#include "nodes/warp/transform.shared.h"

VXL_BODY(follow_map, "nodes/warp/warp.gpu.h");

enum {
    INPUT,
    TABLE,
    INTERPOLATION,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image, of the table's source size.")},
    [TABLE] = {VXL_PARAM(VX_INPUT, VX_TYPE_REMAP, "table",
                         "For each pixel of the output, a position in the input.")},
    [INTERPOLATION] = {VXL_SAMPLING_PARAM},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The remapped image, of the table's destination size.")},
};

static const vxl_signature_t signatures[] = {VXL_PHOTO_SIGNATURES};

static void shape(vx_node node, unsigned, struct vxl_meta *meta)
{
    meta->width = ((vx_remap)node->params[TABLE])->width;
    meta->height = ((vx_remap)node->params[TABLE])->height;
}

static vx_status check(vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT);
    vx_remap table = (vx_remap)node->params[TABLE];
    if (input->width == table->source_width && input->height == table->source_height)
        return VX_SUCCESS;
    return vxl_refuse(node, INPUT, VX_ERROR_INVALID_DIMENSION,
                      "expected %ux%u, the source size of \"table\", given %ux%u",
                      table->source_width, table->source_height, input->width, input->height);
}

struct vxl_stage vxl_remap_stage(vx_reference input, vx_reference table, vx_enum interpolation,
                                 vx_reference output)
{
    return (struct vxl_stage){
        .access = VXL_ACCESS_RESAMPLE,
        .in = {input, table},
        .out = {output},
        .body = &follow_map,
        .constants = {[WARP_BILINEAR] = interpolation == VX_INTERPOLATION_BILINEAR},
        .load = vxl_load_sampled_region,
        .arg_count = WARP_MATRIX,
    };
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage =
        vxl_remap_stage(node->params[INPUT], node->params[TABLE],
                        (vx_enum)vxl_node_number(node, INTERPOLATION), node->params[OUTPUT]);
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_remap_op = {
    .info.name = "remap",
    .info.kernel_name = "org.khronos.openvx.remap",
    .info.kernel = VX_KERNEL_REMAP,
    .info.summary = "Takes each pixel from the position that a table gives.",
    .info.details = VXL_SAMPLING_DETAILS,
    .info.access = VXL_ACCESS_RESAMPLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    VXL_TABLES(params, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

#define REMAP_ARGUMENTS                                                                            \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(remap), VXL_NUMBER(policy), VXL_OBJECT(output))

vx_node VX_API_CALL vxRemapNode(vx_graph graph, vx_image input, vx_remap remap, vx_enum policy,
                                vx_image output)
{
    return vxl_make_node(graph, &vxl_remap_op, REMAP_ARGUMENTS);
}

vx_status VX_API_CALL vxuRemap(vx_context context, vx_image input, vx_remap remap, vx_enum policy,
                               vx_image output)
{
    return vxl_run_now(context, &vxl_remap_op, REMAP_ARGUMENTS);
}
