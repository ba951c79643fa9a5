/* Coordinates and sizes that broke other libraries' warps, resizes and stereo, on each target. */
#include <math.h>

#include "conformance/graph/graph.h"
#include "conformance/switch.h"

static const vx_enum INTERPOLATIONS[] = {VX_INTERPOLATION_NEAREST_NEIGHBOR,
                                         VX_INTERPOLATION_BILINEAR};

/* A 1x1 image of 9, moved by each offset along x, along y, and along both. */
static void assert_far_shifts_give(vx_enum mode, int expected)
{
    static const float offsets[] = {5.4e9F, 1e9F, NAN, INFINITY, -INFINITY};
    const vx_border_t border = {mode, {.U8 = 7}};
    vx_image input = image_of(1, 1, U8), outputs[COUNT(INTERPOLATIONS)];
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, 2, 3);
    fill_image(input, 9);
    for (int i = 0; i < COUNT(outputs); i++) {
        outputs[i] = image_of(8, 8, U8);
        vx_node node = vxWarpAffineNode(graph, input, matrix, INTERPOLATIONS[i], outputs[i]);
        ASSERT_OK(vxSetNodeAttribute(node, VX_NODE_BORDER, &border, sizeof border));
    }
    for (int k = 0; k < 3 * COUNT(offsets); k++) {
        float x = k % 3 == 1 ? 0 : offsets[k / 3], y = k % 3 == 0 ? 0 : offsets[k / 3];
        ASSERT_OK(
            vxCopyMatrix(matrix, (float[]){1, 0, 0, 1, x, y}, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
        ASSERT_OK(vxProcessGraph(graph));
        for (int i = 0; i < COUNT(outputs); i++) {
            assert_filled(outputs[i], expected);
            fill_image(outputs[i], 0);
        }
    }
}

static void wild_coordinates(void)
{
    assert_far_shifts_give(VX_BORDER_CONSTANT, 7);
}

static void mirror_on_a_tiny_image(void)
{
    assert_far_shifts_give(VXL_BORDER_MIRROR, 9);
}

static void vanishing_line(void)
{
    vx_image input = noise_of(64, 64, U8, 1);
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 3);
    ASSERT_OK(vxCopyMatrix(matrix, (float[]){1, 0, 0, 0, 1, -1.0F / 32, 0, 0, 1}, VX_WRITE_ONLY,
                           VX_MEMORY_TYPE_HOST));
    for (int i = 0; i < COUNT(INTERPOLATIONS); i++) {
        vx_image expected = noise_of(64, 64, U8, 2), given = noise_of(64, 64, U8, 3);
        ASSERT_OK(vxSetImmediateModeTarget(context, VX_TARGET_STRING, "generic"));
        ASSERT_OK(vxuWarpPerspective(context, input, matrix, INTERPOLATIONS[i], expected));
        ASSERT_OK(vxSetImmediateModeTarget(context, VX_TARGET_STRING, campaign.target));
        ASSERT_OK(vxuWarpPerspective(context, input, matrix, INTERPOLATIONS[i], given));
        assert_same_images(expected, given);
    }
}

static vx_image row_of(int width, const uint8_t *pixels)
{
    struct value contents = new_image(U8, width, 1);
    memcpy(contents.pixels, pixels, width);
    vx_image image = image_of(width, 1, U8);
    set_contents(image, &contents);
    free_value(&contents);
    return image;
}

static void pixel_centres(void)
{
    vx_image nearest = image_of(3, 1, U8), linear = image_of(2, 1, U8);
    require_object(vxlResizeNode(graph, row_of(5, (uint8_t[]){0, 1, 2, 3, 4}),
                                 VX_INTERPOLATION_NEAREST_NEIGHBOR, VXL_ANTIALIAS_OFF, nearest));
    require_object(vxlResizeNode(graph, row_of(4, (uint8_t[]){0, 100, 200, 40}),
                                 VX_INTERPOLATION_BILINEAR, VXL_ANTIALIAS_OFF, linear));
    ASSERT_OK(vxProcessGraph(graph));
    assert_same_images(row_of(3, (uint8_t[]){0, 2, 4}), nearest);
    assert_same_images(row_of(2, (uint8_t[]){50, 120}), linear);
}

/* Over noise with right(x, y) = left(x + 4, y). Returns the disparities. */
static vx_image add_stereo(int width, int height, vxl_stereo_params_t params)
{
    vx_image noise = noise_of(width + 4, height, U8, 1), disparity = image_of(width, height, S16);
    require_object(vxlStereoBPNode(graph, roi_of(noise, 0, 0, width, height),
                                   roi_of(noise, 4, 0, width, height), &params, disparity));
    return disparity;
}

static void odd_pyramid_sizes(void)
{
    vxl_stereo_params_t params = vxlStereoDefaults();
    params.disparities = 16;
    params.levels = 4;
    vx_image disparity = add_stereo(65, 49, params);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(roi_of(disparity, 1, 1, 63, 47), 4);
}

/* The test `stereo` runs this size on the CPU. A simulated GPU takes minutes and gigabytes. */
static void sizes_past_32_bits(void)
{
    vxl_stereo_params_t params = vxlStereoDefaults();
    params.disparities = 256;
    params.iterations = 2;
    vx_image disparity = add_stereo(1920, 1200, params);
    bool is_full = is_on("VXLITE_TEST_FULL");
    vx_status status = is_full ? vxProcessGraph(graph) : vxVerifyGraph(graph);
    if (status != VX_SUCCESS)
        ck_assert_msg(status == VX_ERROR_NO_MEMORY && strstr(vxlGetLastError(), " bytes"), "%s",
                      vxlGetLastError());
    else if (is_full)
        assert_filled(roi_of(disparity, 10, 1, 1909, 1198), 4);
}

static const struct target_case cases[] = {
    {"wild coordinates", wild_coordinates},   {"mirror on a tiny image", mirror_on_a_tiny_image},
    {"vanishing line", vanishing_line},       {"pixel centres", pixel_centres},
    {"odd pyramid sizes", odd_pyramid_sizes}, {"sizes past 32 bits", sizes_past_32_bits},
};

START_TEST(geometry_on_a_target)
{
    run_target_case(cases, COUNT(cases), _i);
}
END_TEST

void add_geometry_tests(TCase *tests, int target)
{
    tcase_add_loop_test(tests, geometry_on_a_target, target * COUNT(cases),
                        (target + 1) * COUNT(cases));
}
