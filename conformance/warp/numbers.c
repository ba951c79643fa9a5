#include <stdlib.h>

#include "conformance/warp/rig.h"

/* Copies between the image and numbers, in the direction of `usage`. */
static void transfer(vx_image image, vx_enum usage, float **numbers)
{
    vx_rectangle_t whole = {};
    vx_df_image code = 0;
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_WIDTH, &whole.end_x, sizeof(whole.end_x)));
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_HEIGHT, &whole.end_y, sizeof(whole.end_y)));
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_FORMAT, &code, sizeof(code)));
    const vxl_format_info_t *format = vxlFindFormat(code);
    size_t samples = (size_t)whole.end_x * format->channels,
           size = format->pixel_bytes / format->channels;
    if (usage == VX_READ_ONLY)
        *numbers = calloc(samples * whole.end_y, sizeof(float));
    ck_assert_ptr_nonnull(*numbers);

    vx_imagepatch_addressing_t layout;
    vx_map_id id;
    void *pixels;
    ASSERT_OK(
        vxMapImagePatch(image, &whole, 0, &id, &layout, &pixels, usage, VX_MEMORY_TYPE_HOST, 0));
    for (size_t i = 0; i < samples * whole.end_y; i++) {
        void *row = (uint8_t *)pixels + (ptrdiff_t)(i / samples) * layout.stride_y;
        size_t x = i % samples;
        uint8_t *bytes = row;
        float *number = &(*numbers)[i];
        if (usage == VX_READ_ONLY)
            *number = size == 4   ? ((float *)row)[x]
                      : size == 2 ? (float)((uint16_t *)row)[x]
                      : size == 1 ? (float)bytes[x]
                                  : (float)(bytes[x / 8] >> x % 8 & 1);
        else if (size == 4)
            ((float *)row)[x] = *number;
        else if (size == 2)
            ((uint16_t *)row)[x] = (uint16_t)*number;
        else if (size == 1)
            bytes[x] = (uint8_t)*number;
        else
            bytes[x / 8] = (uint8_t)((bytes[x / 8] & ~(1 << x % 8)) | (*number != 0) << x % 8);
    }
    ASSERT_OK(vxUnmapImagePatch(image, id));
}

vx_image image_of(vx_context context, vx_df_image format, int width, int height,
                  const float *numbers)
{
    vx_image image = vxCreateImage(context, width, height, format);
    ASSERT_OK(vxGetStatus((vx_reference)image));
    float *source = (float *)numbers;
    if (source)
        transfer(image, VX_READ_AND_WRITE, &source);
    return image;
}

float *read_numbers(vx_image image)
{
    float *numbers = nullptr;
    transfer(image, VX_READ_ONLY, &numbers);
    return numbers;
}

void run_once(vx_graph graph, vx_node node, vx_enum border)
{
    const vx_border_t mode = {border, {}};
    ASSERT_OK(vxSetNodeAttribute(node, VX_NODE_BORDER, &mode, sizeof(mode)));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxReleaseNode(&node));
    ASSERT_OK(vxReleaseGraph(&graph));
}
