#include <string.h>

#include "nodes/node.h"
#include "nodes/texture/hog.h"
#include "nodes/texture/hog_windows.h"

enum {
    INPUT,
    MAGNITUDES,
    BINS,
    PARAMS,
    FEATURES
};

static const vxl_param_info_t param_table[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image that the cells came from. Only its size counts.")},
    [MAGNITUDES] = {VXL_PARAM(VX_INPUT, VX_TYPE_TENSOR, "magnitudes", "From `hog_cells`."),
                    .item_type = VX_TYPE_INT16, .optional = vx_true_e},
    [BINS] = {VXL_PARAM(VX_INPUT, VX_TYPE_TENSOR, "bins", "From `hog_cells`."),
              .item_type = VX_TYPE_INT16},
    [PARAMS] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "params",
                          "cell_width, cell_height, block_width, block_height, block_stride, "
                          "num_bins, window_width, window_height, window_stride and threshold."),
                .item_type = VX_TYPE_HOG_PARAMS, .shapes_plan = vx_true_e},
    [FEATURES] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_TENSOR, "features",
                            "Windows across by windows down by a descriptor's length."),
                  .item_type = VX_TYPE_INT16},
};

static const vxl_signature_t signatures[] = {{{U8}}};

static struct layout layout_of(vx_node node)
{
    return vxl_hog_layout(((vx_scalar)node->params[PARAMS])->value, vxl_node_image(node, INPUT));
}

static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    const struct layout layout = layout_of(node);
    const size_t dims[] = {layout.x.windows, layout.y.windows, layout.descriptor};
    *meta = vxl_hog_shape(node->params[index], 3, dims);
    meta->fixed_point = ((vx_tensor)node->params[index])->declared.data_type ? 0 : 8;
}

static vx_status check(vx_node node)
{
    const struct layout layout = layout_of(node);
    const vx_hog_t *hog = &layout.hog;
    vx_image input = vxl_node_image(node, INPUT);
    if (!layout.descriptor)
        return vxl_refuse(
            node, PARAMS, VX_ERROR_INVALID_VALUE,
            "expected blocks within windows within the %ux%u input, sizes and strides of whole "
            "cells, 1 to %d bins and fewer than 2^31 items in a descriptor, given %dx%d cells, "
            "%dx%d blocks every %d, %dx%d windows every %d and %d bins",
            input->width, input->height, VXL_MAX_HOG_BINS, hog->cell_width, hog->cell_height,
            hog->block_width, hog->block_height, hog->block_stride, hog->window_width,
            hog->window_height, hog->window_stride, hog->num_bins);
    const size_t dims[] = {layout.x.cells, layout.y.cells, hog->num_bins};
    vx_status status = VX_SUCCESS;
    for (unsigned index = MAGNITUDES; index <= BINS && status == VX_SUCCESS; index++) {
        if (!node->params[index])
            continue;
        const struct vxl_meta meta =
            vxl_hog_shape(node->params[index], index == BINS ? 3 : 2, dims);
        status = vxl_check_meta(node, index, &meta);
    }
    return status;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[BINS], node->params[MAGNITUDES]},
        .out = {node->params[FEATURES]},
        .algorithm = &vxl_hog_windows,
    };
    memcpy(stage.args, ((vx_scalar)node->params[PARAMS])->value, sizeof(vx_hog_t));
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_hog_features_op = {
    .info.name = "hog_features",
    .info.kernel_name = "org.khronos.openvx.hog_features",
    .info.kernel = VX_KERNEL_HOG_FEATURES,
    .info.summary = "A descriptor of normalised blocks of cells, for each window of an image.",
    .info.details =
        "Sizes and strides are whole cells, and only whole windows count. A block's bins are "
        "divided by the L2 norm of its cells' magnitudes, or without `magnitudes` by their own; "
        "limited to `threshold`; and then divided by their new L2 norm. Each division is in float, "
        "takes a divisor of 0 as 10⁻⁷, and gives Q7.8, rounded toward zero and saturated. If "
        "`threshold` is not above 0, each bin is only divided by its cell's magnitude, or without "
        "`magnitudes` copied. In packed order, `features` holds the windows, a window its blocks, "
        "and a block its cells, each row by row. That order and the first norm follow the Khronos "
        "conformance suite. This node runs on the host on every target.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(param_table, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

/* The specification asks for bytes, but the Khronos suite passes a count of structs. */
static vx_status check_size(const char *function, const void *owner, vx_size size)
{
    if (size == sizeof(vx_hog_t) || size == 1)
        return VX_SUCCESS;
    return vxl_fail(owner, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected the size of a vx_hog_t, %zu, given %zu", function,
                    sizeof(vx_hog_t), size);
}

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(magnitudes), VXL_OBJECT(bins), VXL_STRUCT(params), \
                  VXL_OBJECT(features))

vx_node VX_API_CALL vxHOGFeaturesNode(vx_graph graph, vx_image input, vx_tensor magnitudes,
                                      vx_tensor bins, const vx_hog_t *params, vx_size params_size,
                                      vx_tensor features)
{
    vx_status status = vxl_expect(__func__, graph, VX_TYPE_GRAPH)
                           ? check_size(__func__, graph, params_size)
                           : VX_ERROR_INVALID_REFERENCE;
    return status == VX_SUCCESS ? vxl_make_node(graph, &vxl_hog_features_op, ARGUMENTS)
                                : vxl_error_object(status);
}

vx_status VX_API_CALL vxuHOGFeatures(vx_context context, vx_image input, vx_tensor magnitudes,
                                     vx_tensor bins, const vx_hog_t *params, vx_size params_size,
                                     vx_tensor features)
{
    vx_status status = vxl_expect(__func__, context, VX_TYPE_CONTEXT)
                           ? check_size(__func__, context, params_size)
                           : VX_ERROR_INVALID_REFERENCE;
    return status == VX_SUCCESS ? vxl_run_now(context, &vxl_hog_features_op, ARGUMENTS) : status;
}
