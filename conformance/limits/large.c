/* Large images and long lists. */
#include "conformance/limits/suite.h"

enum {
    PATCH = 96 /* the side of the noise in an image's last corner; the rest is 0 */
};

/* An op, from an image to one of the same size. */
typedef void add_f(vx_graph to, vx_image input, vx_image output);

static vx_image between_nodes(vx_graph to)
{
    return vxCreateVirtualImage(to, 0, 0, U8);
}

static void add_fused_chain(vx_graph to, vx_image input, vx_image output)
{
    add_edges(to, input, 60, output);
}

static void add_separable(vx_graph to, vx_image input, vx_image output)
{
    vxlGaussianNode(to, input, 15, 0, output);
}

static void add_large_dilation(vx_graph to, vx_image input, vx_image output)
{
    vx_image stored = between_nodes(to);
    vxNotNode(to, input, stored);
    vxlDilateNode(to, stored, 1, 9, output);
}

static void add_warp(vx_graph to, vx_image input, vx_image output)
{
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, 2, 3);
    REQUIRE(vxCopyMatrix(matrix, (float[]){1, 0, 0, 1, 2.5F, 0.25F}, VX_WRITE_ONLY,
                         VX_MEMORY_TYPE_HOST));
    vxWarpAffineNode(to, input, matrix, VX_INTERPOLATION_BILINEAR, output);
}

static void add_pyramid_and_resize(vx_graph to, vx_image input, vx_image output)
{
    vx_pyramid pyramid = vxCreateVirtualPyramid(to, 2, VX_SCALE_PYRAMID_HALF, 0, 0, U8);
    vxGaussianPyramidNode(to, input, pyramid);
    vxScaleImageNode(to, vxGetPyramidLevel(pyramid, 1), output, VX_INTERPOLATION_NEAREST_NEIGHBOR);
}

static add_f *const ops[] = {add_fused_chain, add_separable, add_large_dilation, add_warp,
                             add_pyramid_and_resize};

struct pair {
    vx_image input, output, corner;
    int width, height;
};

static struct pair make_pair(int width, int height)
{
    struct pair pair = {image_of(width, height, U8), image_of(width, height, U8), nullptr, width,
                        height};
    struct value noise = contents_of(noise_of(PATCH, PATCH, U8, 1));
    set_contents(roi_of(pair.input, width - PATCH, height - PATCH, PATCH, PATCH), &noise);
    free_value(&noise);
    pair.corner = roi_of(pair.output, width - 2 * PATCH, height - 2 * PATCH, 2 * PATCH, 2 * PATCH);
    return pair;
}

/* Returns the memory of its plan. */
static vx_size run_op(add_f *add, const struct pair *pair)
{
    vx_graph own = vxCreateGraph(context);
    vx_size bytes = 0;
    add(own, pair->input, pair->output);
    ASSERT_OK(vxProcessGraph(own));
    ASSERT_OK(vxQueryGraph(own, VXL_GRAPH_HOST_MEMORY, &bytes, sizeof bytes));
    ASSERT_OK(vxReleaseGraph(&own));
    return bytes;
}

struct statistics {
    vx_uint32 bins[256];
    vx_size zeros;
    vx_coordinates2d_t brightest;
    float mean;
};

static struct statistics measure(const struct pair *pair)
{
    struct statistics found = {};
    vx_distribution histogram = vxCreateDistribution(context, 256, 0, 256);
    vx_scalar zeros = vxCreateScalar(context, VX_TYPE_SIZE, nullptr);
    vx_array places = vxCreateArray(context, VX_TYPE_COORDINATES2D, 1);
    ASSERT_OK(vxuHistogram(context, pair->input, histogram));
    ASSERT_OK(vxuMeanStdDev(context, pair->input, &found.mean, nullptr));
    ASSERT_OK(vxuMinMaxLoc(context, pair->input, vxCreateScalar(context, VX_TYPE_UINT8, nullptr),
                           vxCreateScalar(context, VX_TYPE_UINT8, nullptr), nullptr, places, zeros,
                           nullptr));
    ASSERT_OK(vxCopyDistribution(histogram, found.bins, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    ASSERT_OK(vxCopyScalar(zeros, &found.zeros, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    ASSERT_OK(vxCopyArrayRange(places, 0, 1, sizeof found.brightest, &found.brightest, VX_READ_ONLY,
                               VX_MEMORY_TYPE_HOST));
    return found;
}

static void assert_same_statistics(const struct pair *small, const struct pair *large)
{
    const struct statistics few = measure(small), many = measure(large);
    double pixels = (double)large->width * large->height;
    double fewer = (double)small->width * small->height;
    ck_assert_mem_eq(few.bins + 1, many.bins + 1, sizeof few.bins - sizeof *few.bins);
    ck_assert_double_eq(many.bins[0] - few.bins[0], pixels - fewer);
    ck_assert_uint_eq(many.zeros, many.bins[0]);
    ck_assert_uint_eq(many.brightest.x - few.brightest.x, large->width - small->width);
    ck_assert_uint_eq(many.brightest.y - few.brightest.y, large->height - small->height);
    ck_assert_double_eq_tol(many.mean * pixels / (few.mean * fewer), 1, 1e-6);
}

/* The corner must come out as that of a usual image does, in memory that grows no faster. */
static void assert_as_usual(int width, int height)
{
    const struct pair usual = make_pair(1920, 1080), large = make_pair(width, height);
    double growth = (double)width * height / (usual.width * usual.height);
    for (int i = 0; i < COUNT(ops); i++) {
        vx_size bytes = run_op(ops[i], &usual);
        ck_assert_double_le((double)run_op(ops[i], &large), 1.1 * growth * (double)bytes);
        assert_same_images(usual.corner, large.corner);
    }
    assert_same_statistics(&usual, &large);
}

START_TEST(ten_times_the_usual_size)
{
    set_threads(2);
    assert_as_usual(6080, 3420);
}
END_TEST

START_TEST(more_than_2_to_the_31_bytes)
{
    set_threads(2);
    assert_as_usual(65536, 33000);
}
END_TEST

static vx_image checkerboard(int width, int height, vx_df_image format)
{
    struct value board = new_image(format, width, height);
    for (int y = 0; y < height; y++)
        for (int x = y % 2; x < width; x += 2)
            set_sample(&board, x, y, 0, 200);
    vx_image image = image_of(width, height, format);
    set_contents(image, &board);
    free_value(&board);
    return image;
}

static vx_size size_in(vx_scalar scalar)
{
    vx_size size = 0;
    ASSERT_OK(vxCopyScalar(scalar, &size, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    return size;
}

/* Equal corners are kept in the order of their rows, so a distance of 2 leaves a square grid. */
START_TEST(every_second_pixel_is_a_corner)
{
    static const struct {
        float distance;
        vx_size count;
    } cases[] = {{0, 1920 * 540}, {2, 960 * 540}, {3000, 1}};
    vx_array corners = vxCreateArray(context, VX_TYPE_KEYPOINT, 1920 * 540);
    vx_scalar count = vxCreateScalar(context, VX_TYPE_SIZE, nullptr);
    vxlCornerListNode(graph, checkerboard(1920, 1080, F32), float_scalar(cases[_i].distance),
                      corners, count);
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_uint_eq(size_in(count), cases[_i].count);
    vx_keypoint_t last;
    ASSERT_OK(vxCopyArrayRange(corners, cases[_i].count - 1, cases[_i].count, sizeof last, &last,
                               VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    ck_assert_int_eq(last.x, _i < 2 ? 1919 - _i : 0);
    ck_assert_int_eq(last.y, _i < 2 ? 1079 - _i : 0);
}
END_TEST

START_TEST(lists_refuse_more_pixels_than_they_can_count)
{
    vx_image vast = image_of(65536, 32768, U8);
    vx_array corners = vxCreateArray(context, VX_TYPE_KEYPOINT, 10);
    vx_threshold range = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, U8, U8);
    ASSERT_REFUSED(vxuFastCorners(context, vast, nullptr, vx_true_e, corners, nullptr),
                   VX_ERROR_INVALID_DIMENSION, "pixels");
    ASSERT_REFUSED(
        vxuHarrisCorners(context, vast, nullptr, nullptr, nullptr, 3, 3, corners, nullptr),
        VX_ERROR_INVALID_DIMENSION, "pixels");
    ASSERT_REFUSED(
        vxuCannyEdgeDetector(context, vast, range, 3, VX_NORM_L1, image_of(65536, 32768, U8)),
        VX_ERROR_INVALID_DIMENSION, "pixels");
}
END_TEST

void add_large_tests(TCase *tests)
{
    tcase_add_test(tests, ten_times_the_usual_size);
    tcase_add_loop_test(tests, every_second_pixel_is_a_corner, 0, 3);
    tcase_add_test(tests, lists_refuse_more_pixels_than_they_can_count);
    /* It takes 5 GB. */
    if (is_on("VXLITE_TEST_FULL"))
        tcase_add_test(tests, more_than_2_to_the_31_bytes);
}
