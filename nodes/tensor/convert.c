/* tensor_convert_depth and tensor_table_lookup. */
#include "nodes/arithmetic/binary.h"
#include "nodes/tensor/items.shared.h"
#include "nodes/tensor/tensor.h"

#define DECLARE(from, to) VXL_BODY(convert_item_##from##_##to, "nodes/tensor/convert.body.c");
#define ENTER(from, to) [(from) / 2][(to) / 2] = &convert_item_##from##_##to,
EVERY_CONVERSION(DECLARE)
static const struct vxl_body *const conversions[3][3] = {EVERY_CONVERSION(ENTER)};

VXL_BODY(wrap_item, "nodes/tensor/convert.body.c");
VXL_BODY(look_up_item, "nodes/tensor/convert.body.c");
VXL_BODY(look_up_any_byte, "nodes/point/table_lookup.body.c");

enum {
    INPUT,
    POLICY,
    NORM,
    OFFSET,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_TENSOR_IN("input", "The tensor.")},
    [POLICY] = {VXL_OVERFLOW_PARAM},
    [NORM] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "norm", "What each value is divided by.", 1),
              .min = -FLT_MAX, .max = FLT_MAX},
    [OFFSET] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "offset", "What is subtracted before that.", 0),
                .min = -FLT_MAX, .max = FLT_MAX},
    [OUTPUT] = {VXL_TENSOR_OUT("output", "The tensor in the other type.")},
};

enum {
    LUT = 1,
    ENTRIES
};

static const vxl_param_info_t lookup_params[] = {
    [INPUT] = {VXL_TENSOR_IN("input", "The tensor.")},
    [LUT] = {VXL_PARAM(VX_INPUT, VX_TYPE_LUT, "lut", "The table, of the output's type.")},
    [ENTRIES] = {VXL_TENSOR_OUT("output", "Each element's entry.")},
};

static const vx_enum item_types[] = {
    [ITEM_U8] = VX_TYPE_UINT8,  [ITEM_S8] = VX_TYPE_INT8,     [ITEM_U16] = VX_TYPE_UINT16,
    [ITEM_S16] = VX_TYPE_INT16, [ITEM_F32] = VX_TYPE_FLOAT32, 0,
};

static int item_of(vx_node node, unsigned index)
{
    int item = 0;
    while (item_types[item] != vxl_node_tensor(node, index)->data_type)
        item++;
    return item;
}

/* An output that was given no type takes the LUT's, or else the input's. */
static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    *meta = vxl_meta_of(node->params[INPUT]);
    vx_enum declared = vxl_node_tensor(node, index)->root->declared.data_type;
    vx_enum type = index == ENTRIES ? ((vx_lut)node->params[LUT])->item_type : declared;
    if (declared || (type && type != meta->item_type)) {
        meta->item_type = type;
        meta->fixed_point = 0;
    }
}

static vx_status check(vx_node node)
{
    vx_status status = vxl_check_tensor(node, INPUT, item_types);
    return status == VX_SUCCESS ? vxl_check_tensor(node, OUTPUT, item_types) : status;
}

static vx_status check_lookup(vx_node node)
{
    static const vx_enum types[] = {VX_TYPE_UINT8, VX_TYPE_INT16, 0};
    vx_status status = vxl_check_tensor(node, INPUT, types);
    return status == VX_SUCCESS ? vxl_check_tensor(node, ENTRIES, types) : status;
}

static float units_of(vx_node node, unsigned index)
{
    vx_tensor tensor = vxl_node_tensor(node, index);
    return tensor->data_type == VX_TYPE_FLOAT32 ? 1 : (float)(1 << tensor->fixed_point);
}

static void load(struct vxl_stage *stage)
{
    stage->args[FROM_UNIT].f = 1 / units_of(stage->node, INPUT);
    stage->args[ITEM_OFFSET].f = (float)vxl_node_number(stage->node, OFFSET);
    stage->args[ITEM_NORM].f = (float)vxl_node_number(stage->node, NORM);
    stage->args[TO_UNITS].f = units_of(stage->node, OUTPUT);
    int item = stage->constants[TO_ITEM], values = item >= ITEM_U16 ? 65536 : 256;
    int lowest = item == ITEM_S8 || item == ITEM_S16 ? -values / 2 : 0;
    stage->args[ITEM_LOWEST].f = (float)lowest;
    stage->args[ITEM_HIGHEST].f = (float)(lowest + values - 1);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    int from = item_of(node, INPUT), to = item_of(node, OUTPUT);
    bool wraps = to != ITEM_F32 && vxl_node_number(node, POLICY) == VX_CONVERT_POLICY_WRAP;
    const struct vxl_stage stage = {
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .body = wraps ? &wrap_item : conversions[from / 2][to / 2],
        .constants = {[FROM_ITEM] = from, [TO_ITEM] = to},
        .load = load,
        .arg_count = CONVERSION_ARGS,
    };
    vxl_add_elementwise(plan, node, &stage);
}

static void expand_lookup(struct vxl_plan *plan, vx_node node)
{
    vx_lut lut = (vx_lut)node->params[LUT];
    int from = item_of(node, INPUT), to = item_of(node, ENTRIES);
    bool has_any_byte = from == ITEM_U8 && to == ITEM_U8 && lut->count > UINT8_MAX;
    const struct vxl_stage stage = {
        .in = {node->params[INPUT], node->params[LUT]},
        .out = {node->params[ENTRIES]},
        .body = has_any_byte ? &look_up_any_byte : &look_up_item,
        .constants = {[FROM_ITEM] = from, [TO_ITEM] = to},
        .arg_count = 1,
        .args = {{.i = (int32_t)lut->offset}},
    };
    vxl_add_elementwise(plan, node, &stage);
}

const struct vxl_op vxl_tensor_convert_depth_op = {
    .info.name = "tensor_convert_depth",
    .info.kernel_name = "org.khronos.openvx.tensor_convert_depth",
    .info.kernel = VX_KERNEL_TENSOR_CONVERT_DEPTH,
    .info.summary = "Converts a tensor to another type or fixed-point position.",
    .info.details =
        "(input − offset) / norm, with each step rounded to a float. An integer output is then "
        "rounded toward zero and put under the policy; NaN gives 0, and so does an infinity that "
        "wraps. Either tensor is `uint8`, `int8`, `uint16`, `int16` or `float32`.",
    .info.access = VXL_ACCESS_POINT,
    .params = params,
    .info.param_count = VXL_COUNT(params),
    .check = check,
    .shape = shape,
    .expand = expand,
};

const struct vxl_op vxl_tensor_table_lookup_op = {
    .info.name = "tensor_table_lookup",
    .info.kernel_name = "org.khronos.openvx.tensor_table_lookup",
    .info.kernel = VX_KERNEL_TENSOR_TABLE_LOOKUP,
    .info.summary = "Replaces each element of a tensor by its entry in a table.",
    .info.details =
        "As `table_lookup`, on the stored integers. Either tensor is `uint8` or `int16`.",
    .info.access = VXL_ACCESS_POINT,
    .params = lookup_params,
    .info.param_count = VXL_COUNT(lookup_params),
    .check = check_lookup,
    .shape = shape,
    .expand = expand_lookup,
};

vx_node VX_API_CALL vxTensorConvertDepthNode(vx_graph graph, vx_tensor input, vx_enum policy,
                                             vx_scalar norm, vx_scalar offset, vx_tensor output)
{
    return vxl_make_node(graph, &vxl_tensor_convert_depth_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_NUMBER(policy), VXL_OBJECT(norm),
                                       VXL_OBJECT(offset), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuTensorConvertDepth(vx_context context, vx_tensor input, vx_enum policy,
                                            vx_scalar norm, vx_scalar offset, vx_tensor output)
{
    return vxl_run_now(context, &vxl_tensor_convert_depth_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_NUMBER(policy), VXL_OBJECT(norm),
                                     VXL_OBJECT(offset), VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxTensorTableLookupNode(vx_graph graph, vx_tensor input1, vx_lut lut,
                                            vx_tensor output)
{
    return vxl_make_node(graph, &vxl_tensor_table_lookup_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(lut), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuTensorTableLookup(vx_context context, vx_tensor input1, vx_lut lut,
                                           vx_tensor output)
{
    return vxl_run_now(context, &vxl_tensor_table_lookup_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(lut), VXL_OBJECT(output)));
}
