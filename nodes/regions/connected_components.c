#include "nodes/regions/components.h"
#include "nodes/regions/pixels.h"

enum {
    INPUT,
    VALUES,
    CONNECTIVITY,
    MIN_AREA,
    LABELS,
    BLOBS,
    NUM_BLOBS
};

static const vxl_choice_t connectivities[] = {{"4", 4}, {"8", 8}, {}};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The mask: a pixel is set if it is not 0.")},
    [VALUES] = {VXL_IMAGE_IN("values", "The image whose mean is taken over each blob."),
                .optional = vx_true_e},
    [CONNECTIVITY] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "connectivity",
                                    "With 8, pixels that meet at a corner touch too.", 8),
                      .choices = connectivities},
    [MIN_AREA] = {VXL_SCALAR_IN(VX_TYPE_INT32, "min_area",
                                "A component with fewer pixels counts as background.", 1),
                  .max = INT32_MAX},
    [LABELS] = {VXL_IMAGE_OUT("labels", "Each pixel's blob, or 0."), .optional = vx_true_e},
    [BLOBS] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_ARRAY, "blobs", "Their measures, in order of label."),
               .item_type = VXL_TYPE_BLOB, .optional = vx_true_e},
    [NUM_BLOBS] = {VXL_FOUND_COUNT("num_blobs")},
};

static const vxl_signature_t signatures[] = {
    {{U8, U8, S32}}, {{U8, U16, S32}}, {{U8, F32, S32}},
    {{U1, U8, S32}}, {{U1, U16, S32}}, {{U1, F32, S32}},
};

static void load(struct vxl_stage *stage)
{
    stage->args[0].i = (int32_t)vxl_node_number(stage->node, CONNECTIVITY);
    stage->args[1].i = (int32_t)vxl_node_number(stage->node, MIN_AREA);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT], node->params[VALUES]},
        .out = {node->params[LABELS], node->params[BLOBS], node->params[NUM_BLOBS]},
        .algorithm = &vxl_labelling,
        .load = load,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_connected_components_op = {
    .info.name = "connected_components",
    .info.kernel_name = "org.vxlite.connected_components",
    .info.kernel = VXL_KERNEL_CONNECTED_COMPONENTS,
    .info.summary = "Counts, labels and measures the blobs of a mask.",
    .info.details =
        "A blob is a largest group of set pixels that touch, among those that are valid in both "
        "inputs. Labels count from 1, in the raster order of each blob's first pixel. A blob has "
        "its `label`, its `area`, its box (`x`, `y`, `width`, `height`), its pixels' mean place "
        "(`centroid_x`, `centroid_y`), and the `mean` of its values, or 0 without those. Sums of "
        "integers are exact, and floats are summed as doubles in a fixed order; the tolerance is "
        "relative to their mean magnitude. A full array keeps the first blobs. The image has "
        "fewer than 2³¹ pixels. On a GPU target this node runs on the host.",
    .info.access = VXL_ACCESS_WHOLE,
    .info.tolerance = 2e-7,
    VXL_TABLES(params, signatures),
    .check = vxl_check_pixel_count,
    .capacity = vxl_half_pixel_count, /* a checkerboard's */
    .expand = expand,
};

vx_node VX_API_CALL vxlConnectedComponentsNode(vx_graph graph, vx_image input, vx_image values,
                                               vx_int32 connectivity, vx_int32 min_area,
                                               vx_image labels, vx_array blobs, vx_scalar num_blobs)
{
    return vxl_make_node(graph, &vxl_connected_components_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(values),
                                       VXL_NUMBER(connectivity), VXL_NUMBER(min_area),
                                       VXL_OBJECT(labels), VXL_OBJECT(blobs),
                                       VXL_OBJECT(num_blobs)));
}
