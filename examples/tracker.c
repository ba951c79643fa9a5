/* Follows the first frame's corners with the standard API: example_tracker 1.png 2.png 3.png ... */
#include <stdio.h>
#include <stdlib.h>

#include <VX/vx.h>
#include <VX/vxu.h>

#include "png_file.h"

enum {
    MOST_POINTS = 500,
    LEVELS = 4,
    WINDOW = 21
};

#define SLOT(delay, index) ((void *)vxGetReferenceFromDelay(delay, index))

static void VX_CALLBACK print_log(vx_context, vx_reference, vx_status status, const vx_char *text)
{
    fprintf(stderr, "error %d: %s\n", status, text);
}

static vx_scalar make_float(vx_context context, vx_float32 value)
{
    return vxCreateScalar(context, VX_TYPE_FLOAT32, &value);
}

static void print_motion(const char *path, vx_array before, vx_array after)
{
    vx_size count = 0;
    int followed = 0;
    double dx = 0;
    double dy = 0;
    vxQueryArray(after, VX_ARRAY_NUMITEMS, &count, sizeof count);
    for (vx_size i = 0; i < count; i++) {
        vx_keypoint_t from;
        vx_keypoint_t to;
        vxCopyArrayRange(before, i, i + 1, sizeof from, &from, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
        vxCopyArrayRange(after, i, i + 1, sizeof to, &to, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
        /* A point that is lost stays where it was. */
        followed += to.tracking_status != 0;
        dx += to.x - from.x;
        dy += to.y - from.y;
    }
    printf("%s: %d of %zu points, moved by (%.1f, %.1f)\n", path, followed, count,
           followed ? dx / followed : 0, followed ? dy / followed : 0);
}

static bool track(vx_context context, vx_image frame, char **paths)
{
    vx_uint32 width = 0;
    vx_uint32 height = 0;
    vx_uint32 iterations = 30;
    vx_bool no = vx_false_e;
    vxQueryImage(frame, VX_IMAGE_WIDTH, &width, sizeof width);
    vxQueryImage(frame, VX_IMAGE_HEIGHT, &height, sizeof height);
    vx_pyramid pyramid =
        vxCreatePyramid(context, LEVELS, VX_SCALE_PYRAMID_HALF, width, height, VX_DF_IMAGE_U8);
    vx_array list = vxCreateArray(context, VX_TYPE_KEYPOINT, MOST_POINTS);
    vx_delay pyramids = vxCreateDelay(context, (vx_reference)pyramid, 2);
    vx_delay points = vxCreateDelay(context, (vx_reference)list, 2);

    /* The first frame fills the slots that the second looks back at. */
    if (vxuGaussianPyramid(context, frame, SLOT(pyramids, -1)) != VX_SUCCESS ||
        vxuHarrisCorners(context, frame, make_float(context, 0.00001f), make_float(context, 10),
                         make_float(context, 0.04f), 3, 3, SLOT(points, -1), nullptr) != VX_SUCCESS)
        return false;

    vx_graph graph = vxCreateGraph(context);
    vx_node shrink = vxGaussianPyramidNode(graph, frame, SLOT(pyramids, 0));
    vxOpticalFlowPyrLKNode(graph, SLOT(pyramids, -1), SLOT(pyramids, 0), SLOT(points, -1),
                           SLOT(points, -1), SLOT(points, 0), VX_TERM_CRITERIA_BOTH,
                           make_float(context, 0.01f),
                           vxCreateScalar(context, VX_TYPE_UINT32, &iterations),
                           vxCreateScalar(context, VX_TYPE_BOOL, &no), WINDOW);
    for (; *paths; paths++) {
        vxReleaseImage(&frame);
        frame = read_png(context, *paths, VX_DF_IMAGE_U8);
        if (!frame || vxSetParameterByIndex(shrink, 0, (vx_reference)frame) != VX_SUCCESS ||
            vxProcessGraph(graph) != VX_SUCCESS)
            return false;
        print_motion(*paths, SLOT(points, -1), SLOT(points, 0));
        vxAgeDelay(pyramids);
        vxAgeDelay(points);
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "Usage: %s FRAME.png FRAME.png...\n", argv[0]);
        return 2;
    }
    vx_context context = vxCreateContext();
    vxRegisterLogCallback(context, print_log, vx_false_e);
    vx_image first = read_png(context, argv[1], VX_DF_IMAGE_U8);
    bool ok = first && track(context, first, argv + 2);
    vxReleaseContext(&context);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
