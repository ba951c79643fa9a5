/* A camera as a source node, a queue of buffers for the results, and one loop over events. The
 * camera films a square that moves, and the graph finds what has changed since the frame before. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <VX/vx_khr_pipelining.h>
#include <vxlite/vxlite.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
    SQUARE = 64,
    FRAMES = 12,
    BUFFERS = 3
};

/* The values that come back with the events. */
enum {
    RESULT_READY,
    CAMERA_STOPPED
};

static const vx_rectangle_t whole = {0, 0, WIDTH, HEIGHT};

static void require(vx_status status)
{
    if (status != VX_SUCCESS) {
        fprintf(stderr, "%s\n", vxlGetLastError());
        exit(EXIT_FAILURE);
    }
}

/* Waits as a camera would, while earlier frames compute. Failing ends the stream. */
static vx_status VX_CALLBACK capture(vx_node node, const vx_reference *params, vx_uint32)
{
    int *frame = nullptr;
    vxQueryNode(node, VX_NODE_LOCAL_DATA_PTR, &frame, sizeof frame);
    if (*frame == FRAMES)
        return VX_FAILURE;
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, nullptr);

    vx_map_id map;
    vx_imagepatch_addressing_t layout;
    void *pixels = nullptr;
    vx_status status = vxMapImagePatch((vx_image)params[0], &whole, 0, &map, &layout, &pixels,
                                       VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST, VX_NOGAP_X);
    if (status != VX_SUCCESS)
        return status;
    int left = *frame * (*frame + 1) / 2;
    for (int y = 0; y < HEIGHT; y++) {
        vx_uint8 *row = vxFormatImagePatchAddress2d(pixels, 0, y, &layout);
        memset(row, 0, WIDTH);
        if (y < SQUARE)
            memset(row + left, 255, SQUARE);
    }
    ++*frame;
    return vxUnmapImagePatch((vx_image)params[0], map);
}

static vx_node add_camera(vx_graph graph, vx_image output)
{
    vx_context context = vxGetContext((vx_reference)graph);
    vx_enum id = 0;
    const vx_size state = sizeof(int);
    require(vxAllocateUserKernelId(context, &id));
    vx_kernel kernel =
        vxAddUserKernel(context, "example.camera", id, capture, 1, nullptr, nullptr, nullptr);
    require(
        vxAddParameterToKernel(kernel, 0, VX_OUTPUT, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED));
    require(vxSetKernelAttribute(kernel, VX_KERNEL_LOCAL_DATA_SIZE, &state, sizeof state));
    require(vxFinalizeKernel(kernel));
    vx_node node = vxCreateGenericNode(graph, kernel);
    require(vxSetParameterByIndex(node, 0, (vx_reference)output));
    return node;
}

static int count_changed(vx_image motion)
{
    static vx_uint8 pixels[WIDTH * HEIGHT];
    const vx_imagepatch_addressing_t layout = {.stride_x = 1, .stride_y = WIDTH};
    require(
        vxCopyImagePatch(motion, &whole, 0, &layout, pixels, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    int changed = 0;
    for (size_t i = 0; i < sizeof pixels; i++)
        changed += pixels[i] != 0;
    return changed;
}

int main(void)
{
    vx_context context = vxCreateContext();
    vx_graph graph = vxCreateGraph(context);
    vx_reference buffers[BUFFERS];
    for (int i = 0; i < BUFFERS; i++)
        buffers[i] = (vx_reference)vxCreateImage(context, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
    vx_delay frames = vxCreateDelay(context, buffers[0], 2);
    vx_image now = (vx_image)vxGetReferenceFromDelay(frames, 0);
    vx_node camera = add_camera(graph, now);
    vx_node difference = vxAbsDiffNode(graph, now, (vx_image)vxGetReferenceFromDelay(frames, -1),
                                       (vx_image)buffers[0]);
    require(vxRegisterAutoAging(graph, frames));

    /* The first buffer, which a node uses, becomes graph parameter 0. */
    const vx_graph_parameter_queue_params_t queue = {0, BUFFERS, buffers};
    require(vxSetGraphScheduleConfig(graph, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 1, &queue));
    require(vxEnableGraphStreaming(graph, camera));
    require(vxRegisterEvent((vx_reference)difference, VX_EVENT_NODE_COMPLETED, 0, RESULT_READY));
    require(vxRegisterEvent((vx_reference)camera, VX_EVENT_NODE_ERROR, 0, CAMERA_STOPPED));
    require(vxVerifyGraph(graph));
    require(vxGraphParameterEnqueueReadyRef(graph, 0, buffers, BUFFERS));
    require(vxStartGraphStreaming(graph));

    /* Once the stream has stopped, only the events of its last frames are left. */
    vx_bool is_stopped = vx_false_e;
    vx_event_t event;
    for (int frame = 0; vxWaitEvent(context, &event, is_stopped) == VX_SUCCESS;) {
        if (event.app_value == CAMERA_STOPPED) {
            require(vxStopGraphStreaming(graph));
            is_stopped = vx_true_e;
            continue;
        }
        vx_reference result;
        vx_uint32 count;
        require(vxGraphParameterDequeueDoneRef(graph, 0, &result, 1, &count));
        printf("frame %d: %d pixels changed\n", frame++, count_changed((vx_image)result));
        require(vxGraphParameterEnqueueReadyRef(graph, 0, &result, 1));
    }
    vxReleaseContext(&context);
    return EXIT_SUCCESS;
}
