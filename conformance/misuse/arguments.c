/* The arguments with which each function succeeds. */
#include <VX/vx_compatibility.h>

#include "conformance/misuse/misuse.h"

#define AT(pointer) ((word)(uintptr_t)(pointer))

bool is_op(const struct entry *entry)
{
    return matches("vxu*", entry->name) ||
           (matches("vx_node", entry->result) && !matches("*Generic*", entry->name));
}

bool points_to_handle(const struct entry *entry, int index)
{
    return matches("vx@(Release*|RemoveNode)", entry->name) ||
           matches("const vx_reference \\*", entry->params[index].type);
}

static void VX_CALLBACK visit(const vxl_device_info_t *, void *) {}

/* The first row whose function and parameter match counts. */
struct row {
    const char *function, *parameter;
    word value;
};

static const struct row numbers[] = {
    {"*Context*", "attribute", VXL_CONTEXT_FUSION},
    {"*Reference", "attribute", VX_REFERENCE_TYPE},
    {"*Graph*", "attribute", VX_GRAPH_TIMEOUT},
    {"*Kernel*", "attribute", VX_KERNEL_LOCAL_DATA_SIZE},
    {"*MetaFormat*", "attribute", VX_IMAGE_WIDTH},
    {"*Node*", "attribute", VX_NODE_BORDER},
    {"*Parameter", "attribute", VX_PARAMETER_INDEX},
    {"*Image*", "attribute", VX_IMAGE_SPACE},
    {"*Scalar", "attribute", VX_SCALAR_TYPE},
    {"*ObjectArray", "attribute", VX_OBJECT_ARRAY_ITEMTYPE},
    {"*Array", "attribute", VX_ARRAY_ITEMTYPE},
    {"*Matrix", "attribute", VX_MATRIX_TYPE},
    {"vxQueryThreshold", "attribute", VX_THRESHOLD_TYPE},
    {"*Threshold*", "attribute", VX_THRESHOLD_TRUE_VALUE},
    {"*Convolution*", "attribute", VX_CONVOLUTION_SCALE},
    {"*LUT", "attribute", VX_LUT_TYPE},
    {"*Distribution", "attribute", VX_DISTRIBUTION_OFFSET},
    {"*Remap", "attribute", VX_REMAP_SOURCE_WIDTH},
    {"*Pyramid", "attribute", VX_PYRAMID_WIDTH},
    {"*Delay", "attribute", VX_DELAY_TYPE},
    {"*Tensor", "attribute", VX_TENSOR_DATA_TYPE},
    {"*UserData*", "attribute", VX_USER_DATA_OBJECT_VALID_SIZE},
    {"vx@(Query|Set)@(Kernel|UserData)*", "size", sizeof(vx_size)},
    {"vx@(Query|Set)Node*", "size", sizeof(vx_border_t)},
    {"*", "@(size|name_size|stride|bins|slots|levels|capacity)", 4},
    {"*", "params_size", sizeof(vx_hog_t)},

    {"*Threshold*", "type", VX_THRESHOLD_TYPE_BINARY},
    {"*Event", "type", VX_EVENT_GRAPH_COMPLETED},
    {"vxAddParameterToKernel", "type", VX_TYPE_IMAGE},
    {"*Scalar*", "type", VX_TYPE_FLOAT32},
    {"vxlGetStructField", "type", VX_TYPE_KEYPOINT},
    {"*", "@(type|data_type|item_type)", VX_TYPE_UINT8},
    {"*", "coordinate_type", VX_TYPE_COORDINATES2DF},
    {"*", "memory_type", VX_MEMORY_TYPE_HOST},
    {"*", "*format", VX_DF_IMAGE_U8},
    {"*", "usage", VX_READ_ONLY},
    {"*", "target", VX_TARGET_STRING},
    {"*", "directive", VX_DIRECTIVE_ENABLE_LOGGING},
    {"*", "hint", VX_HINT_PERFORMANCE_DEFAULT},
    {"*", "status", (word)VX_FAILURE},
    {"vxAddUserKernel", "code", VX_KERNEL_BASE(VX_ID_USER, 0)},
    {"*", "code", VX_KERNEL_NOT},
    {"*", "direction", VX_INPUT},
    {"*", "state", VX_PARAMETER_STATE_REQUIRED},
    {"*", "channel", VX_CHANNEL_Y},
    {"*", "pattern", VX_PATTERN_CROSS},
    {"*", "mode", VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO},

    {"*", "@(*width|*height|range)", SIDE},
    {"*", "@(columns|rows|dim_count)", 3},
    {"*", "stride_y", SIDE * sizeof(vx_coordinates2df_t)},
    {"*", "jump", SIDE * SIDE},
    {"vx@(*Graph*|AddUserKernel)", "*count", 1},
    {"*", "@(*count|end|array_size)", 2},
    {"*", "@(num_planes|most)", 1},
    {"*", "scale", 0x3F000000}, /* 0.5F */
    {"*", "@(index|plane|start|offset|origin_*|?(source_)[xy]|flags|app_value)", 0},
    {"*", "@(fixed_point_position|reentrant|do_not_block)", 0},
};

static const struct row *find_row(const struct row *rows, int count, const char *function,
                                  const char *parameter)
{
    for (const struct row *row = rows; row < rows + count; row++)
        if (matches(row->parameter, parameter) && matches(row->function, function))
            return row;
    return nullptr;
}

/* Any other pointer gets zeroed memory. */
static word good_pointer(struct world *world, const struct entry *entry, int index)
{
    static const vx_rectangle_t all = {0, 0, SIDE, SIDE};
    static const vx_size dims[] = {SIDE, SIDE, 3}, strides[] = {1, SIDE, SIDE * SIDE};
    static const vx_imagepatch_addressing_t layout = {SIDE, SIDE,           1,
                                                      SIDE, VX_SCALE_UNITY, VX_SCALE_UNITY};
    static vx_border_t border = {VX_BORDER_REPLICATE};
    static vx_enum space = VX_COLOR_SPACE_BT709, one = 1;
    const struct row rows[] = {
        {"vxSetNodeAttribute", "ptr", AT(&border)},
        {"vxSetImageAttribute", "ptr", AT(&space)},
        {"vxSetConvolutionAttribute", "ptr", AT(&one)},
        {"vxCommit*", "ptr", AT(world->buffers[0])},
        {"vx@(Copy|Create|Commit|Format)*", "addr?(s)", AT(&layout)},
        {"vx@(Copy|Create)*", "strides", AT(strides)},
        {"*Target", "@(name|target)", AT("cpu")},
        {"vxlSelectDevice", "target", AT("opencl")},
        {"vxGetKernelByName", "name", AT("org.khronos.openvx.not")},
        {"!(vxGetUserStructNameByEnum)", "@(name|module|format|device)", AT("own")},
        {"*", "path", AT(GRAPH_FILE)},
        {"*", "rect", AT(matches("vxGet*", entry->name) ? (void *)world->buffers[index] : &all)},
        {"*Tensor*", "@(dims|end)", AT(dims)},
        {"*", "?(new_)ptrs", AT(world->planes)},
        {"*", "lists", AT(&world->list)},
        {"*", "op", AT(vxlGetOp(0))},
        {"*", "run", AT(idle)},
        {"*", "?(un)publish", AT(publish)},
        {"*", "visit", AT(visit)},
        {"*", "@(callback|validate|init|deinit|stream)", 0},
        {"vxl@(Open|Load)*", "file", AT(&world->file)},
        {"vxlClose*", "file", AT(&world->file)},
        {"*", "file", AT(world->file)},
    };
    const struct row *row = find_row(rows, COUNT(rows), entry->name, entry->params[index].name);
    return row ? row->value : AT(world->buffers[index]);
}

static void *good_handle(const struct world *world, const struct entry *entry, int index)
{
    const struct parameter *param = &entry->params[index];
    if (matches("vxRegister*Event", entry->name))
        return world->graph;
    return matches("scope", param->name) ? (void *)world->context : handle_of(world, param->type);
}

word good_argument(struct world *world, const struct entry *entry, int index)
{
    const struct parameter *param = &entry->params[index];
    if (points_to_handle(entry, index)) {
        world->slots[index] = handle_of(world, param->type);
        return AT(&world->slots[index]);
    }
    if (matches("@(*\\*|*_f|vxl_graph_file)", param->type))
        return good_pointer(world, entry, index);
    if (handle_of(world, param->type))
        return AT(good_handle(world, entry, index));
    if (matches("map_id", param->name))
        return world->map_id;
    if (matches("vxGetUserStructNameByEnum", entry->name) && matches("type", param->name))
        return (word)world->user_struct;
    const struct row *row = find_row(numbers, COUNT(numbers), entry->name, param->name);
    if (!row && !is_op(entry))
        fail_case("arguments.c has no value for \"%s\" of %s", param->name, entry->name);
    return row ? row->value : 0;
}
