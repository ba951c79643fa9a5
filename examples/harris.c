/* Harris corners with nothing but the standard OpenVX API: example_harris photo.png */
#include <stdio.h>
#include <stdlib.h>

#include <VX/vx.h>

#include "png_file.h"

enum {
    KEPT = 10
};

static void VX_CALLBACK print_log(vx_context, vx_reference, vx_status status, const vx_char *text)
{
    fprintf(stderr, "error %d: %s\n", status, text);
}

static bool print_corners(vx_context context, vx_image image)
{
    vx_float32 threshold = 0.0001f;
    vx_float32 min_distance = 5;
    vx_float32 sensitivity = 0.04f;
    vx_size found = 0;

    /* A virtual image gets its size and format from the graph, and need never exist in full. */
    vx_graph graph = vxCreateGraph(context);
    vx_image smooth = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_array corners = vxCreateArray(context, VX_TYPE_KEYPOINT, KEPT);
    vx_scalar count = vxCreateScalar(context, VX_TYPE_SIZE, &found);
    vxGaussian3x3Node(graph, image, smooth);
    vxHarrisCornersNode(graph, smooth, vxCreateScalar(context, VX_TYPE_FLOAT32, &threshold),
                        vxCreateScalar(context, VX_TYPE_FLOAT32, &min_distance),
                        vxCreateScalar(context, VX_TYPE_FLOAT32, &sensitivity), 3, 3, corners,
                        count);
    if (vxVerifyGraph(graph) != VX_SUCCESS || vxProcessGraph(graph) != VX_SUCCESS)
        return false;

    /* The array keeps the strongest corners, and the count includes them all. */
    vxCopyScalar(count, &found, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
    printf("%zu corners\n", found);
    for (vx_size i = 0; i < found && i < KEPT; i++) {
        vx_keypoint_t corner;
        vxCopyArrayRange(corners, i, i + 1, sizeof corner, &corner, VX_READ_ONLY,
                         VX_MEMORY_TYPE_HOST);
        printf("(%d, %d) strength %g\n", corner.x, corner.y, corner.strength);
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: %s IMAGE.png\n", argv[0]);
        return 2;
    }
    vx_context context = vxCreateContext();
    vxRegisterLogCallback(context, print_log, vx_false_e);
    vx_image image = read_png(context, argv[1], VX_DF_IMAGE_U8);
    bool ok = image && print_corners(context, image);
    /* This releases every object made in the context too. */
    vxReleaseContext(&context);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
