/* A source and a sink that each wait as long as the nodes between them compute: one frame at a
 * time, and as a stream. Three equal parts that overlap fully give 3 times the throughput. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <VX/vx_khr_pipelining.h>
#include <vxlite/vxlite.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    FILTERS = 48,
    FRAMES = 60
};

static struct timespec pause_time;
static int captured;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void require(vx_status status)
{
    if (status != VX_SUCCESS) {
        fprintf(stderr, "%s\n", vxlGetLastError());
        exit(EXIT_FAILURE);
    }
}

static vx_status VX_CALLBACK show(vx_node, const vx_reference *, vx_uint32)
{
    return nanosleep(&pause_time, nullptr) == 0 ? VX_SUCCESS : VX_FAILURE;
}

static vx_status VX_CALLBACK capture(vx_node node, const vx_reference *params, vx_uint32 count)
{
    return captured++ < FRAMES ? show(node, params, count) : VX_ERROR_NO_RESOURCES;
}

static void add_end(vx_graph graph, const char *name, vx_kernel_f run, vx_enum direction,
                    vx_image image)
{
    vx_context context = vxGetContext((vx_reference)graph);
    vx_enum id = 0;
    require(vxAllocateUserKernelId(context, &id));
    vx_kernel kernel = vxAddUserKernel(context, name, id, run, 1, nullptr, nullptr, nullptr);
    require(
        vxAddParameterToKernel(kernel, 0, direction, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED));
    require(vxFinalizeKernel(kernel));
    require(vxSetParameterByIndex(vxCreateGenericNode(graph, kernel), 0, (vx_reference)image));
}

enum way {
    ONE_AT_A_TIME,
    STREAM,
    STREAM_THROUGH_REAL_IMAGES
};

static vx_image link_image(vx_graph graph, int is_real)
{
    return is_real ? vxCreateImage(vxGetContext((vx_reference)graph), WIDTH, HEIGHT, VX_DF_IMAGE_U8)
                   : vxCreateVirtualImage(graph, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
}

/* Seconds for each frame, with the pipeline's filling and draining. */
static double time_frames(enum way way)
{
    vx_context context = vxCreateContext();
    vx_graph graph = vxCreateGraph(context);
    vx_image image = link_image(graph, way == STREAM_THROUGH_REAL_IMAGES);
    add_end(graph, "bench.source", capture, VX_OUTPUT, image);
    for (int i = 1; i <= FILTERS; i++) {
        vx_image output = link_image(graph, way == STREAM_THROUGH_REAL_IMAGES && i == FILTERS);
        vxGaussian3x3Node(graph, image, output);
        image = output;
    }
    add_end(graph, "bench.sink", show, VX_INPUT, image);
    if (way != ONE_AT_A_TIME)
        require(vxEnableGraphStreaming(graph, nullptr));
    captured = 0;
    require(vxProcessGraph(graph));

    captured = 0;
    double start = now();
    for (int frame = 0; frame < FRAMES && way == ONE_AT_A_TIME; frame++)
        require(vxProcessGraph(graph));
    if (way != ONE_AT_A_TIME) {
        require(vxStartGraphStreaming(graph));
        vx_status end = vxWaitGraph(graph);
        require(end == VX_ERROR_NO_RESOURCES ? VX_SUCCESS : end);
    }
    double time = (now() - start) / FRAMES;
    vxReleaseContext(&context);
    return time;
}

int main(void)
{
    double compute = time_frames(ONE_AT_A_TIME);
    long nanoseconds = (long)(1e9 * compute);
    pause_time = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    double serial = time_frames(ONE_AT_A_TIME);
    printf("%-34s %10s %10s\n", "", "ms a frame", "throughput");
    printf("%-34s %10.2f\n", "the nodes alone", 1e3 * compute);
    printf("%-34s %10.2f %9.2fx\n", "one frame at a time", 1e3 * serial, 1.0);
    for (enum way way = STREAM; way <= STREAM_THROUGH_REAL_IMAGES; way++) {
        double time = time_frames(way);
        printf("%-34s %10.2f %9.2fx\n",
               way == STREAM ? "a stream" : "the same, through real images", 1e3 * time,
               serial / time);
    }
    return EXIT_SUCCESS;
}
