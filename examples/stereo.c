/* A disparity map in colour, with vxlite's own nodes: example_stereo left.png right.png out.png */
#include <stdio.h>
#include <stdlib.h>

#include <vxlite/vxlite.h>

#include "png_file.h"

static bool save_disparity(vx_context context, vx_image left, vx_image right, const char *path)
{
    vx_uint32 width = 0;
    vx_uint32 height = 0;
    vxQueryImage(left, VX_IMAGE_WIDTH, &width, sizeof width);
    vxQueryImage(left, VX_IMAGE_HEIGHT, &height, sizeof height);

    vxl_stereo_params_t params = vxlStereoDefaults();
    params.iterations = 7;

    vx_graph graph = vxCreateGraph(context);
    vx_image disparity = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_image picture = vxCreateImage(context, width, height, VX_DF_IMAGE_RGB);
    vxlStereoBPNode(graph, left, right, &params, disparity);
    vxlColorDisparityNode(graph, disparity, params.disparities, picture);
    if (vxVerifyGraph(graph) != VX_SUCCESS || vxProcessGraph(graph) != VX_SUCCESS) {
        fprintf(stderr, "%s\n", vxlGetLastError());
        return false;
    }
    return write_png(picture, path);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "Usage: %s LEFT.png RIGHT.png OUTPUT.png\n", argv[0]);
        return 2;
    }
    vx_context context = vxCreateContext();
    vx_image left = read_png(context, argv[1], VX_DF_IMAGE_RGB);
    vx_image right = read_png(context, argv[2], VX_DF_IMAGE_RGB);
    bool ok = left && right && save_disparity(context, left, right, argv[3]);
    /* This releases every object made in the context too. */
    vxReleaseContext(&context);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
