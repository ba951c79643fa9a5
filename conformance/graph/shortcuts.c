/* The CPU executor's shortcuts, which random graphs seldom reach. */
#include "conformance/graph/graph.h"

enum {
    WIDTH = 251,
    HEIGHT = 67
};

/* Noise of every size, from a few units to the extremes. */
static vx_image gradients(uint64_t seed)
{
    vx_image image = noise_of(WIDTH, HEIGHT, S16, seed);
    struct value contents = contents_of(image);
    for (int y = 0; y < HEIGHT; y++) {
        int16_t *row = (int16_t *)(contents.pixels + y * contents.pitch);
        for (int x = 0; x < WIDTH; x++)
            row[x] = (int16_t)(x == 0 ? INT16_MIN : row[x] / (1 << y % 16));
    }
    set_contents(image, &contents);
    free_value(&contents);
    return image;
}

/* Without a shift, it thresholds the magnitude itself. Real images keep each stage's result. */
static vx_image add_length_test(vx_image gx, vx_image gy, vx_scalar shift, vx_threshold threshold,
                                bool is_virtual)
{
    vx_image length = is_virtual ? virtual_image() : image_of(WIDTH, HEIGHT, S16);
    vx_image tested = length, mask = image_of(WIDTH, HEIGHT, U8);
    require_object(vxMagnitudeNode(graph, gx, gy, length));
    if (shift) {
        tested = is_virtual ? virtual_image() : image_of(WIDTH, HEIGHT, U8);
        require_object(
            vxConvertDepthNode(graph, length, tested, VX_CONVERT_POLICY_SATURATE, shift));
    }
    require_object(vxThresholdNode(graph, tested, threshold, mask));
    return mask;
}

static void compare_tests(vx_scalar shift, const int *bounds, size_t count)
{
    vx_image gx = gradients(1), gy = gradients(2);
    vx_threshold threshold =
        vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, shift ? U8 : S16, U8);
    REQUIRE(vxCopyThresholdOutput(threshold, &(vx_pixel_value_t){.U8 = 200},
                                  &(vx_pixel_value_t){.U8 = 7}, VX_WRITE_ONLY,
                                  VX_MEMORY_TYPE_HOST));
    vx_image expected = add_length_test(gx, gy, shift, threshold, false);
    vx_image given = add_length_test(gx, gy, shift, threshold, true);
    for (size_t i = 0; i < count * (shift ? 8 : 1); i++) {
        vx_pixel_value_t bound = {.S16 = (vx_int16)bounds[i % count]};
        REQUIRE(vxCopyThresholdValue(threshold, &bound, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
        if (shift)
            set_int(shift, (vx_int32)(i / count));
        ASSERT_OK(vxProcessGraph(graph));
        assert_same_images(expected, given);
    }
}

START_TEST(a_threshold_moves_before_a_magnitude)
{
    static const int bounds[] = {INT16_MIN, -2, -1, 0, 1, 5, 100, 4000, 32766, INT16_MAX};
    compare_tests(nullptr, bounds, sizeof(bounds) / sizeof(bounds[0]));
}
END_TEST

START_TEST(a_threshold_moves_before_a_saturation)
{
    static const int bounds[] = {0, 1, 64, 254, 255};
    compare_tests(int_scalar(0), bounds, sizeof(bounds) / sizeof(bounds[0]));
}
END_TEST

/* 96 MB outgrow one and a half times a cache of up to 60. The first run's rows touch, and the
 * second's start at odd addresses. */
START_TEST(an_output_beyond_the_cache_is_whole)
{
    enum {
        WIDE = 8192,
        HIGH = 6144
    };
    int inset = _i;
    vx_image input = image_of(WIDE, HIGH, U8), output = image_of(WIDE, HIGH, U8);
    const vx_rectangle_t all = {0, 0, WIDE, HIGH};
    static uint8_t row[WIDE];
    for (int x = 0; x < WIDE; x++)
        row[x] = (uint8_t)(x % 251);
    vx_imagepatch_addressing_t layout;
    vx_map_id map;
    uint8_t *pixels;
    REQUIRE(vxMapImagePatch(input, &all, 0, &map, &layout, (void **)&pixels, VX_WRITE_ONLY,
                            VX_MEMORY_TYPE_HOST, VX_NOGAP_X));
    for (ptrdiff_t y = 0; y < HIGH; y++) {
        memcpy(pixels + y * layout.stride_y, row, WIDE);
        pixels[y * layout.stride_y + WIDE / 2] = (uint8_t)y;
    }
    REQUIRE(vxUnmapImagePatch(input, map));
    require_object(vxNotNode(graph, roi_of(input, inset, 0, WIDE - 2 * inset, HIGH),
                             roi_of(output, inset, 0, WIDE - 2 * inset, HIGH)));
    ASSERT_OK(vxProcessGraph(graph));

    for (int x = 0; x < WIDE; x++)
        row[x] = x < inset || x >= WIDE - inset ? 0 : (uint8_t)~row[x];
    REQUIRE(vxMapImagePatch(output, &all, 0, &map, &layout, (void **)&pixels, VX_READ_ONLY,
                            VX_MEMORY_TYPE_HOST, VX_NOGAP_X));
    int wrong_rows = 0;
    for (ptrdiff_t y = 0; y < HIGH; y++) {
        row[WIDE / 2] = (uint8_t)~y;
        wrong_rows += memcmp(pixels + y * layout.stride_y, row, WIDE) != 0;
    }
    REQUIRE(vxUnmapImagePatch(output, map));
    ck_assert_int_eq(wrong_rows, 0);
}
END_TEST

void add_shortcut_tests(TCase *tests)
{
    tcase_add_test(tests, a_threshold_moves_before_a_magnitude);
    tcase_add_test(tests, a_threshold_moves_before_a_saturation);
    tcase_add_loop_test(tests, an_output_beyond_the_cache_is_whole, 0, 2);
}
