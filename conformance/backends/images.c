/* Images of noise, and graphs that blur them. */
#include <stdlib.h>

#include "conformance/backends/harness.h"

static vx_rectangle_t whole(vx_image image)
{
    vx_rectangle_t all = {};
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_WIDTH, &all.end_x, sizeof all.end_x));
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_HEIGHT, &all.end_y, sizeof all.end_y));
    return all;
}

static void copy_pixels(vx_image image, uint8_t *pixels, vx_enum usage)
{
    vx_rectangle_t all = whole(image);
    vx_imagepatch_addressing_t layout = {all.end_x, all.end_y, 1, (vx_int32)all.end_x};
    ASSERT_OK(vxCopyImagePatch(image, &all, 0, &layout, pixels, usage, VX_MEMORY_TYPE_HOST));
}

uint8_t *read_pixels(vx_image image)
{
    vx_rectangle_t all = whole(image);
    uint8_t *pixels = noise((size_t)all.end_x * all.end_y, 0);
    copy_pixels(image, pixels, VX_READ_ONLY);
    return pixels;
}

void write_noise(vx_image image, uint32_t seed)
{
    vx_rectangle_t all = whole(image);
    uint8_t *pixels = noise((size_t)all.end_x * all.end_y, seed);
    copy_pixels(image, pixels, VX_WRITE_ONLY);
    free(pixels);
}

vx_image noise_image(vx_context context, vx_uint32 width, vx_uint32 height, uint32_t seed)
{
    vx_image image = vxCreateImage(context, width, height, VX_DF_IMAGE_U8);
    write_noise(image, seed);
    return image;
}

vx_node add_blur(vx_graph graph, const char *where, vx_image input, vx_image output)
{
    vx_node node = vxGaussian3x3Node(graph, input, output);
    const vx_border_t border = {VX_BORDER_REPLICATE};
    ASSERT_OK(vxSetNodeAttribute(node, VX_NODE_BORDER, &border, sizeof border));
    ASSERT_OK(vxSetNodeTarget(node, VX_TARGET_STRING, where));
    return node;
}

static int clamp(int at, int size)
{
    return at < 0 ? 0 : at >= size ? size - 1 : at;
}

static uint8_t blur_at(const uint8_t *pixels, int width, int height, int x, int y)
{
    int sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += pixels[clamp(y + dy, height) * width + clamp(x + dx, width)] * (2 - abs(dx)) *
                   (2 - abs(dy));
    return (uint8_t)(sum / 16);
}

void assert_blurred(const uint8_t *pixels, vx_uint32 width, vx_uint32 height, uint32_t seed,
                    int times)
{
    int w = (int)width, h = (int)height;
    uint8_t *expected = noise((size_t)w * h, seed), *next = noise((size_t)w * h, 0);
    for (; times > 0; times--) {
        for (int i = 0; i < w * h; i++)
            next[i] = blur_at(expected, w, h, i % w, i / w);
        memcpy(expected, next, (size_t)w * h);
    }
    ck_assert_msg(memcmp(pixels, expected, (size_t)w * h) == 0, "not from seed %u", seed);
    free(expected);
    free(next);
}

void assert_image(vx_image image, uint32_t seed, int times)
{
    vx_rectangle_t all = whole(image);
    uint8_t *pixels = read_pixels(image);
    assert_blurred(pixels, all.end_x, all.end_y, seed, times);
    free(pixels);
}

vx_graph blur_graph(const char *where, vx_image input, vx_image output)
{
    vx_graph graph = vxCreateGraph(vxGetContext((vx_reference)input));
    vx_node node = add_blur(graph, where, input, output);
    ASSERT_OK(vxReleaseNode(&node));
    return graph;
}
