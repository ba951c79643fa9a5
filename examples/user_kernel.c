/* A kernel of one's own between two standard nodes: example_user_kernel photo.png poster.png */
#include <stdio.h>
#include <stdlib.h>

#include <VX/vx.h>

#include "png_file.h"

enum {
    INPUT,
    LEVELS,
    OUTPUT,
    PARAMETERS
};

/* Refuses what the kernel cannot take, and describes its output. */
static vx_status VX_CALLBACK validate(vx_node node, const vx_reference params[], vx_uint32,
                                      vx_meta_format metas[])
{
    vx_df_image format = 0;
    vxQueryImage((vx_image)params[INPUT], VX_IMAGE_FORMAT, &format, sizeof format);
    if (format == VX_DF_IMAGE_U8)
        return vxSetMetaFormatFromReference(metas[OUTPUT], params[INPUT]);
    vxAddLogEntry((vx_reference)node, VX_ERROR_INVALID_FORMAT, "posterize takes only U8 images");
    return VX_ERROR_INVALID_FORMAT;
}

/* Rounds each pixel to one of a few levels. A kernel may map its virtual images like any others. */
static vx_status VX_CALLBACK posterize(vx_node, const vx_reference *params, vx_uint32)
{
    vx_image input = (vx_image)params[INPUT], output = (vx_image)params[OUTPUT];
    vx_uint32 levels = 0;
    vxCopyScalar((vx_scalar)params[LEVELS], &levels, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
    if (levels < 2 || levels > 256)
        return VX_ERROR_INVALID_VALUE;
    vx_uint8 table[256];
    for (vx_uint32 value = 0; value < 256; value++)
        table[value] = (vx_uint8)(value * levels / 256 * 255 / (levels - 1));

    vx_rectangle_t all = {};
    vxQueryImage(input, VX_IMAGE_WIDTH, &all.end_x, sizeof all.end_x);
    vxQueryImage(input, VX_IMAGE_HEIGHT, &all.end_y, sizeof all.end_y);
    vx_map_id read_map, write_map;
    vx_imagepatch_addressing_t from, to;
    void *source, *result;
    vx_status status = vxMapImagePatch(input, &all, 0, &read_map, &from, &source, VX_READ_ONLY,
                                       VX_MEMORY_TYPE_HOST, VX_NOGAP_X);
    if (status != VX_SUCCESS)
        return status;
    status = vxMapImagePatch(output, &all, 0, &write_map, &to, &result, VX_WRITE_ONLY,
                             VX_MEMORY_TYPE_HOST, VX_NOGAP_X);
    if (status == VX_SUCCESS) {
        for (vx_uint32 y = 0; y < all.end_y; y++) {
            const vx_uint8 *in = vxFormatImagePatchAddress2d(source, 0, y, &from);
            vx_uint8 *out = vxFormatImagePatchAddress2d(result, 0, y, &to);
            for (vx_uint32 x = 0; x < all.end_x; x++)
                out[x] = table[in[x]];
        }
        status = vxUnmapImagePatch(output, write_map);
    }
    vxUnmapImagePatch(input, read_map);
    return status;
}

static vx_kernel add_posterize(vx_context context)
{
    vx_enum id = 0;
    vxAllocateUserKernelId(context, &id);
    vx_kernel kernel = vxAddUserKernel(context, "org.example.posterize", id, posterize, PARAMETERS,
                                       validate, nullptr, nullptr);
    vxAddParameterToKernel(kernel, INPUT, VX_INPUT, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED);
    vxAddParameterToKernel(kernel, LEVELS, VX_INPUT, VX_TYPE_UINT32, VX_PARAMETER_STATE_REQUIRED);
    vxAddParameterToKernel(kernel, OUTPUT, VX_OUTPUT, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED);
    vxFinalizeKernel(kernel);
    return kernel;
}

static bool write_poster(vx_context context, vx_image photo, const char *path)
{
    vx_uint32 width = 0, height = 0, levels = 4;
    vxQueryImage(photo, VX_IMAGE_WIDTH, &width, sizeof width);
    vxQueryImage(photo, VX_IMAGE_HEIGHT, &height, sizeof height);
    vx_image poster = vxCreateImage(context, width, height, VX_DF_IMAGE_U8);

    vx_graph graph = vxCreateGraph(context);
    vx_image smooth = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_image banded = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vxGaussian3x3Node(graph, photo, smooth);
    vx_node node = vxCreateGenericNode(graph, add_posterize(context));
    vxSetParameterByIndex(node, INPUT, (vx_reference)smooth);
    vxSetParameterByIndex(node, LEVELS,
                          (vx_reference)vxCreateScalar(context, VX_TYPE_UINT32, &levels));
    vxSetParameterByIndex(node, OUTPUT, (vx_reference)banded);
    vxBox3x3Node(graph, banded, poster);
    return vxProcessGraph(graph) == VX_SUCCESS && write_png(poster, path);
}

static void VX_CALLBACK print_log(vx_context, vx_reference, vx_status status, const vx_char *text)
{
    fprintf(stderr, "error %d: %s\n", status, text);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "Usage: %s IMAGE.png OUTPUT.png\n", argv[0]);
        return 2;
    }
    vx_context context = vxCreateContext();
    vxRegisterLogCallback(context, print_log, vx_false_e);
    vx_image photo = read_png(context, argv[1], VX_DF_IMAGE_U8);
    bool ok = photo && write_poster(context, photo, argv[2]);
    vxReleaseContext(&context);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
