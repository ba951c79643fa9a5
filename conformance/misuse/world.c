#include <stdlib.h>

#include <VX/vx_compatibility.h>

#include "conformance/misuse/misuse.h"

enum {
    U8 = VX_DF_IMAGE_U8,
    HOST = VX_MEMORY_TYPE_HOST
};

const char *const GRAPH_FILE = VXL_SOURCE_DIR "/conformance/misuse/graph.yaml";

static const vx_rectangle_t ALL = {0, 0, SIDE, SIDE};

vx_status VX_CALLBACK idle(vx_node, const vx_reference *, vx_uint32)
{
    return VX_SUCCESS;
}

vx_status VX_API_CALL publish(vx_context)
{
    return VX_SUCCESS;
}

static void create_data(struct world *w)
{
    vx_context context = w->context;
    w->planes[0] = w->pixels;
    w->image = vxCreateImageFromHandle(
        context, U8, &(vx_imagepatch_addressing_t){SIDE, SIDE, 1, SIDE}, w->planes, HOST);
    w->scalar = vxCreateScalar(context, VX_TYPE_FLOAT32, nullptr);
    w->array = vxCreateArray(context, VX_TYPE_UINT32, 4 * SIDE);
    w->matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 3);
    w->threshold = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, U8, U8);
    w->convolution = vxCreateConvolution(context, 3, 3);
    w->lut = vxCreateLUT(context, VX_TYPE_UINT8, 256);
    w->distribution = vxCreateDistribution(context, 4, 0, 256);
    w->remap = vxCreateRemap(context, SIDE, SIDE, SIDE, SIDE);
    w->pyramid = vxCreatePyramid(context, 2, VX_SCALE_PYRAMID_HALF, SIDE, SIDE, U8);
    w->object_array = vxCreateObjectArray(context, (vx_reference)w->image, 2);
    w->delay = vxCreateDelay(context, (vx_reference)w->image, 2);
    w->tensor = vxCreateTensor(context, 3, (vx_size[]){SIDE, SIDE, 3}, VX_TYPE_UINT8, 0);
    w->user_data_object = vxCreateUserDataObject(context, "own", SIDE, nullptr);
    w->user_struct = vxRegisterUserStructWithName(context, 4, "own");
    REQUIRE(vxAddArrayItems(w->array, SIDE, w->pixels, 4));
}

static void create_graph(struct world *w)
{
    w->graph = vxCreateGraph(w->context);
    w->kernel = vxGetKernelByEnum(w->context, VX_KERNEL_NOT);
    w->node = vxNotNode(w->graph, w->image, vxCreateImage(w->context, SIDE, SIDE, U8));
    w->parameter = vxGetParameterByIndex(w->node, 0);
    w->slots[MAX_ARGUMENTS - 1] = w->image;
    w->list =
        (vx_graph_parameter_queue_params_t){0, 1, (vx_reference *)&w->slots[MAX_ARGUMENTS - 1]};
    REQUIRE(vxAddParameterToGraph(w->graph, w->parameter));
    REQUIRE(vxQueryParameter(w->parameter, VX_PARAMETER_META_FORMAT, &w->meta_format,
                             sizeof w->meta_format));
    REQUIRE(vxRegisterKernelLibrary(w->context, "own", publish, publish));
}

static void open_map(struct world *w, const char *function)
{
    const vx_enum usage = VX_READ_ONLY;
    vx_imagepatch_addressing_t layout;
    vx_size strides[3];
    vx_map_id *id = &w->map_id;
    void *at;
    if (matches("*Image*", function))
        REQUIRE(vxMapImagePatch(w->image, &ALL, 0, id, &layout, &at, usage, HOST, 0));
    if (matches("*Array*", function))
        REQUIRE(vxMapArrayRange(w->array, 0, 2, id, strides, &at, usage, HOST, 0));
    if (matches("*LUT", function))
        REQUIRE(vxMapLUT(w->lut, id, &at, usage, HOST, 0));
    if (matches("*Distribution", function))
        REQUIRE(vxMapDistribution(w->distribution, id, &at, usage, HOST, 0));
    if (matches("*Remap*", function))
        REQUIRE(
            vxMapRemapPatch(w->remap, &ALL, id, strides, &at, VX_TYPE_COORDINATES2DF, usage, HOST));
    if (matches("*Tensor*", function))
        REQUIRE(vxMapTensorPatch(w->tensor, 3, nullptr, nullptr, id, strides, &at, usage, HOST));
    if (matches("*UserData*", function))
        REQUIRE(vxMapUserDataObject(w->user_data_object, 0, 4, id, &at, usage, HOST, 0));
}

/* Each writes back from the first buffer. */
static void open_accesses(struct world *w)
{
    void *at = w->buffers[0];
    REQUIRE(vxAccessImagePatch(
        w->image, &ALL, 0, &(vx_imagepatch_addressing_t){SIDE, SIDE, 1, SIDE}, &at, VX_WRITE_ONLY));
    REQUIRE(vxAccessArrayRange(w->array, 0, 2, &(vx_size){4}, &at, VX_WRITE_ONLY));
    REQUIRE(vxAccessLUT(w->lut, &at, VX_WRITE_ONLY));
    REQUIRE(vxAccessDistribution(w->distribution, &at, VX_WRITE_ONLY));
}

static void prepare_graph(struct world *w, const char *function)
{
    if (matches("vxWaitGraph", function))
        REQUIRE(vxScheduleGraph(w->graph));
    if (matches("vxIsGraphVerified", function))
        REQUIRE(vxVerifyGraph(w->graph));
    if (matches("vx@(GraphParameter|GetGraphParameter[CR]|AddReferences)*", function)) {
        REQUIRE(vxSetGraphScheduleConfig(w->graph, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 1, &w->list));
        REQUIRE(vxGraphParameterEnqueueReadyRef(w->graph, 0, w->list.refs_list, 1));
    }
    if (matches("vx@(Start|Stop)GraphStreaming", function))
        REQUIRE(vxEnableGraphStreaming(w->graph, nullptr));
    if (matches("vxStopGraphStreaming", function))
        REQUIRE(vxStartGraphStreaming(w->graph));
    if (matches("vxWait*Event", function))
        REQUIRE(vxSendUserEvent(w->context, 0, nullptr) |
                vxSendUserGraphEvent(w->graph, 0, nullptr));
}

static void prepare_others(struct world *w, const char *function)
{
    if (matches("vxUnmap*", function))
        open_map(w, function);
    if (matches("vxCommit*", function))
        open_accesses(w);
    if (matches("vxUnloadKernels", function))
        REQUIRE(vxLoadKernels(w->context, "own"));
    if (matches("vxCreateImageFromChannel", function))
        w->image = vxCreateImage(w->context, SIDE, SIDE, VX_DF_IMAGE_NV12);
    if (matches("vxCopyThresholdRange", function))
        w->threshold = vxCreateThresholdForImage(w->context, VX_THRESHOLD_TYPE_RANGE, U8, U8);
    if (matches("vx@(AddParameterTo|Finalize|Remove|Set)Kernel*", function)) {
        w->kernel = vxAddUserKernel(w->context, "own", VX_KERNEL_BASE(VX_ID_USER, 0), idle, 1,
                                    nullptr, nullptr, nullptr);
        REQUIRE(vxAddParameterToKernel(w->kernel, 0, VX_INPUT, VX_TYPE_IMAGE,
                                       VX_PARAMETER_STATE_REQUIRED));
    }
#if HAS_LOADER
    if (matches("vxl@(Build|Get|Close|)Graph*", function)) {
        ck_assert_int_eq(vxlOpenGraphFile(GRAPH_FILE, nullptr, &w->file), VX_SUCCESS);
        require_object(vxlBuildGraph(w->context, w->file, nullptr));
    }
#endif
}

void open_world(struct world *world, const char *function)
{
    *world = (struct world){require_object(vxCreateContext())};
    create_data(world);
    create_graph(world);
    prepare_graph(world, function);
    prepare_others(world, function);
}

void close_world(struct world *world)
{
#if HAS_LOADER
    vxlCloseGraphFile(&world->file);
#endif
    /* The call under test may have retained it, or released it. */
    while (vxReleaseContext(&(vx_context){world->context}) == VX_SUCCESS)
        continue;
}

void *handle_of(const struct world *world, const char *type)
{
#define ROW(member)                                                                                \
    {                                                                                              \
        "?(const )vx_" #member "?( \\*)", world->member                                            \
    }
    const struct {
        const char *type;
        void *handle;
    } rows[] = {
        ROW(context),
        ROW(graph),
        ROW(node),
        ROW(kernel),
        ROW(parameter),
        ROW(meta_format),
        ROW(image),
        ROW(scalar),
        ROW(array),
        ROW(matrix),
        ROW(threshold),
        ROW(convolution),
        ROW(lut),
        ROW(distribution),
        ROW(remap),
        ROW(pyramid),
        ROW(object_array),
        ROW(delay),
        ROW(tensor),
        ROW(user_data_object),
        {"?(const )vx_reference?( \\*)", world->image},
    };
    for (int i = 0; i < COUNT(rows); i++)
        if (matches(rows[i].type, type))
            return rows[i].handle;
    return nullptr;
}
