/* Inputs that broke other libraries, and what else must hold on each target. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "conformance/child.h"
#include "conformance/graph/graph.h"
#include "conformance/process.h"

static void set_immediate(const char *target, vx_enum mode)
{
    const vx_border_t border = {mode};
    ASSERT_OK(vxSetImmediateModeTarget(context, VX_TARGET_STRING, target));
    ASSERT_OK(vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof(border)));
}

static void edges_is_one_step(void)
{
    add_edges(graph, image_of(640, 480, U8), 60, image_of(640, 480, U8));
    ASSERT_OK(vxVerifyGraph(graph));
    assert_plan_has(1, "step ");
    bool on_gpu = strcmp(campaign.target, "cpu") != 0;
    assert_plan_has(1, on_gpu ? "5 stages fused in one kernel" : "5 stages fused");
    assert_plan_has(on_gpu ? 2 : 0, "transfer:");
}

static void vector_tails(void)
{
    vx_node (*const filters[])(vx_graph, vx_image, vx_image) = {
        vxGaussian3x3Node, vxBox3x3Node, vxMedian3x3Node, vxDilate3x3Node, vxErode3x3Node};
    vx_image input = image_of(16, 16, U8), outputs[COUNT(filters)];
    fill_image(input, 100);
    for (int i = 0; i < COUNT(filters); i++) {
        outputs[i] = image_of(16, 16, U8);
        with_border(filters[i](graph, input, outputs[i]), VX_BORDER_REPLICATE);
    }
    ASSERT_OK(vxProcessGraph(graph));
    for (int i = 0; i < COUNT(filters); i++)
        assert_filled(outputs[i], 100);
}

static void reads_past_a_row(void)
{
    struct random random = {1};
    for (int width = 1; width <= 33; width++) {
        vx_image plain = noise_of(width, 5, U8, width), smooth = image_of(width, 5, U8);
        set_immediate("generic", VX_BORDER_REPLICATE);
        ASSERT_OK(vxuGaussian3x3(context, plain, smooth));
        set_immediate(campaign.target, VX_BORDER_REPLICATE);
        struct value contents = contents_of(plain), result = new_like(&contents);
        for (enum memory memory = BEFORE_GUARD; memory <= PADDED; memory++) {
            struct held input = hold(context, &contents, memory, &random);
            struct held output = hold(context, &contents, memory, &random);
            write_held(&input, &contents);
            ASSERT_OK(
                vxuGaussian3x3(context, (vx_image)input.reference, (vx_image)output.reference));
            read_held(&output, &result);
            assert_same_images(smooth, (vx_image)output.reference);
            let_go(&input);
            let_go(&output);
        }
        free_value(&contents);
        free_value(&result);
    }
}

static void alignment(void)
{
    vx_image parent = noise_of(32, 8, U8, 1);
    for (int i = 0; i < 4 * 6; i++) {
        int width = 16 + i % 4, x = i / 4;
        vx_image input = roi_of(parent, x, 1, width, 6), smooth = image_of(width, 6, U8);
        vx_image expected = noise_of(32, 8, U8, 2), given = noise_of(32, 8, U8, 2);
        set_immediate("generic", VX_BORDER_REPLICATE);
        ASSERT_OK(vxuGaussian3x3(context, input, smooth));
        struct value contents = contents_of(smooth);
        set_contents(roi_of(expected, 5 - x, 1, width, 6), &contents);
        free_value(&contents);
        set_immediate(campaign.target, VX_BORDER_REPLICATE);
        ASSERT_OK(vxuGaussian3x3(context, input, roi_of(given, 5 - x, 1, width, 6)));
        assert_same_images(expected, given);
    }
}

static void roi_borders(void)
{
    vx_image parent = image_of(5, 5, U8), centre = roi_of(parent, 1, 1, 3, 3);
    vx_image gx = noise_of(3, 3, S16, 1), gy = noise_of(3, 3, S16, 2);
    fill_image(parent, 5);
    fill_image(centre, 0);
    with_border(vxSobel3x3Node(graph, centre, gx, gy), VX_BORDER_REPLICATE);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(gx, 0);
    assert_filled(gy, 0);
}

static void narrow_accumulators(void)
{
    static const int across[] = {16320, 81600, 163200, 163200, 81600, 16320};
    vx_image input = image_of(64, 9, U8), gx = image_of(64, 9, S32);
    fill_image(roi_of(input, 0, 0, 32, 9), 0);
    fill_image(roi_of(input, 32, 0, 32, 9), 255);
    with_border(vxlSobelNode(graph, input, 7, gx, nullptr), VX_BORDER_REPLICATE);
    ASSERT_OK(vxProcessGraph(graph));
    for (int x = 0; x < 64; x++)
        assert_filled(roi_of(gx, x, 0, 1, 9), x >= 29 && x < 35 ? across[x - 29] : 0);
}

/* Every x against y near 0, near the limits, and where x² + y² is next to a rounding boundary. */
static void magnitude_sweep(void)
{
    enum {
        WIDTH = 65536,
        HEIGHT = 40
    };
    static const int fixed[] = {0, 1, -1, 2, 181, 255, 4096, 23170, 32767, -32768};
    struct value xs = new_image(S16, WIDTH, HEIGHT), ys = new_like(&xs);
    struct random random = {1};
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            double x = column + INT16_MIN, boundary = fabs(x) + (row - COUNT(fixed)) / 2 % 8 + 0.5;
            double y = row < COUNT(fixed) ? fixed[row]
                       : row < 26         ? floor(sqrt(boundary * boundary - x * x)) + row % 2
                                          : between(&random, INT16_MIN, INT16_MAX) >> row % 4;
            store_sample(pixel_address(&xs, column, row), xs.format, 0, x);
            store_sample(pixel_address(&ys, column, row), ys.format, 0, y);
        }
    }
    vx_image gx = image_of(WIDTH, HEIGHT, S16), gy = image_of(WIDTH, HEIGHT, S16);
    vx_image expected = image_of(WIDTH, HEIGHT, S16), given = image_of(WIDTH, HEIGHT, S16);
    set_contents(gx, &xs);
    set_contents(gy, &ys);
    struct value lengths = new_like(&xs);
    const struct call call = {.args = {&xs, &ys}};
    const struct reference *reference = find_reference("magnitude");
    for (struct place at = {}; at.y < HEIGHT; at.y++)
        for (at.x = 0; at.x < WIDTH; at.x++)
            store_sample(pixel_address(&lengths, at.x, at.y), lengths.format, 0,
                         reference->sample(&call, at).ranges[0].low);
    set_contents(expected, &lengths);
    const char *const targets[] = {"generic", campaign.target};
    for (int i = 0; i < COUNT(targets); i++) {
        fill_image(given, -1);
        set_immediate(targets[i], VX_BORDER_UNDEFINED);
        ASSERT_OK(vxuMagnitude(context, gx, gy, given));
        assert_same_images(expected, given);
    }
    free_value(&xs);
    free_value(&ys);
    free_value(&lengths);
}

/* The upper half is masked, and the lower has two peaks, far apart. */
static void widest_suppression(void)
{
    vx_image input = image_of(96, 96, U8), mask = image_of(96, 96, U8);
    vx_image output = image_of(96, 96, U8);
    fill_image(input, 5);
    fill_image(roi_of(input, 0, 0, 96, 48), 200);
    fill_image(roi_of(input, 0, 48, 1, 1), 6);
    fill_image(roi_of(input, 94, 94, 1, 1), 7);
    fill_image(roi_of(mask, 0, 0, 96, 48), 1);
    with_border(vxNonMaxSuppressionNode(graph, input, mask, 2047, output), VX_BORDER_CONSTANT);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(roi_of(output, 0, 0, 96, 48), 200);
    assert_filled(roi_of(output, 0, 48, 96, 46), 0);
    assert_filled(roi_of(output, 94, 94, 1, 1), 7);
}

static struct value corners_of(vx_array array)
{
    struct value corners = {VX_TYPE_ARRAY, VX_TYPE_KEYPOINT};
    REQUIRE(vxQueryArray(array, VX_ARRAY_CAPACITY, &corners.capacity, sizeof(corners.capacity)));
    corners = new_like(&corners);
    read_held(&(struct held){(vx_reference)array}, &corners);
    return corners;
}

static void assert_same_corners(vx_array expected, vx_array given)
{
    struct value a = corners_of(expected), b = corners_of(given);
    char why[TEXT_SIZE] = "too few corners to tell";
    if (a.count < 100 || !same_value(&a, &b, why))
        fail_case("%s", why);
    free_value(&a);
    free_value(&b);
}

static void ties(void)
{
    struct value board = new_image(U8, 256, 128);
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++)
            *pixel_address(&board, x, y) = (x / 8 + y / 8) % 2 ? 255 : 0;
    vx_image input = image_of(board.width, board.height, U8);
    set_contents(input, &board);
    free_value(&board);
    vx_graph plain = vxCreateGraph(context);
    vx_array expected = add_harris(plain, input, 10), given = add_harris(graph, input, 10);
    ASSERT_OK(vxlSetDefaultTarget(context, "generic"));
    set_threads(1);
    ASSERT_OK(vxProcessGraph(plain));
    ASSERT_OK(vxlSetDefaultTarget(context, campaign.target));
    for (int run = 0; run < 100; run++) {
        if (run % 25 == 0) {
            set_threads(1 + run / 25);
            ASSERT_OK(vxVerifyGraph(graph));
        }
        ASSERT_OK(vxTruncateArray(given, 0));
        ASSERT_OK(vxProcessGraph(graph));
        assert_same_corners(expected, given);
    }
}

static void stale_device_data(void)
{
    static uint8_t buffers[2][8][24];
    void *const planes[][1] = {{buffers[0]}, {buffers[1]}};
    const vx_imagepatch_addressing_t layout = {24, 8, 1, 24};
    vx_image handle = vxCreateImageFromHandle(context, U8, &layout, planes[0], VX_MEMORY_TYPE_HOST);
    vx_image source = image_of(24, 8, U8), output = image_of(24, 8, U8);
    vx_image shared[] = {image_of(24, 8, U8), handle, roi_of(image_of(30, 9, U8), 3, 1, 24, 8)};
    vx_graph writing = vxCreateGraph(context);
    vx_node writer = vxlGrayNode(writing, source, shared[0]);
    vx_node reader = with_border(vxGaussian3x3Node(graph, shared[0], output), VX_BORDER_REPLICATE);
    ASSERT_OK(vxSetNodeTarget(writer, VX_TARGET_STRING, "cpu"));
    for (int run = 0; run < 6 * COUNT(shared); run++) {
        vx_image image = shared[run / 3 % COUNT(shared)];
        ASSERT_OK(vxSetParameterByIndex(writer, 1, (vx_reference)image));
        ASSERT_OK(vxSetParameterByIndex(reader, 0, (vx_reference)image));
        fill_image(source, run);
        ASSERT_OK(vxProcessGraph(writing));
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, run);
        if (image == handle) {
            ASSERT_OK(vxSwapImageHandle(handle, nullptr, nullptr, 1));
            memset(buffers[run % 2], 100 + run, sizeof(buffers[0]));
            ASSERT_OK(vxSwapImageHandle(handle, planes[run % 2], nullptr, 1));
        } else {
            fill_image(image, 100 + run);
        }
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, 100 + run);
    }
}

static void stale_slot_of_a_delay(void)
{
    vx_image source = image_of(24, 8, U8), output = image_of(24, 8, U8);
    vx_delay delay = vxCreateDelay(context, (vx_reference)source, 2);
    vx_graph writing = vxCreateGraph(context);
    vx_node writer = vxlGrayNode(writing, source, (vx_image)vxGetReferenceFromDelay(delay, 0));
    ASSERT_OK(vxSetNodeTarget(writer, VX_TARGET_STRING, "cpu"));
    with_border(vxGaussian3x3Node(graph, (vx_image)vxGetReferenceFromDelay(delay, -1), output),
                VX_BORDER_REPLICATE);
    for (int run = 1; run <= 5; run++) {
        fill_image(source, run);
        ASSERT_OK(vxProcessGraph(writing));
        ASSERT_OK(vxAgeDelay(delay));
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, run);
    }
}

static void swapped_out_handle(void)
{
    static uint8_t pixels[8][8];
    vx_image handle =
        vxCreateImageFromHandle(context, U8, &(vx_imagepatch_addressing_t){8, 8, 1, 8},
                                (void *[]){pixels}, VX_MEMORY_TYPE_HOST);
    vx_image output = image_of(8, 8, U8);
    require_object(vxlGrayNode(graph, image_of(8, 8, U8), output));
    require_object(vxlGrayNode(graph, handle, image_of(8, 8, U8)));
    fill_image(output, 9);
    ASSERT_OK(vxSwapImageHandle(handle, nullptr, nullptr, 1));
    ck_assert_int_eq(vxProcessGraph(graph), VX_ERROR_NO_MEMORY);
    ck_assert_str_eq(vxlGetLastError(),
                     "node 2 (gray), parameter \"input\": expected an image with "
                     "memory, given one whose handle was swapped out");
    assert_filled(output, 9);
    ASSERT_OK(vxSwapImageHandle(handle, (void *[]){pixels}, nullptr, 1));
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 0);
}

static void cycle_graphs(int count)
{
    for (int i = 0; i < count; i++) {
        vx_image input = image_of(20 + i % 50, 10 + i % 20, U8);
        vx_image output = image_of(20 + i % 50, 10 + i % 20, U8);
        vx_graph own = vxCreateGraph(context);
        add_edges(own, input, 60, output);
        vx_array corners = add_harris(own, input, 10);
        REQUIRE(vxProcessGraph(own));
        REQUIRE(vxReleaseGraph(&own));
        REQUIRE(vxReleaseArray(&corners));
        REQUIRE(vxReleaseImage(&input));
        REQUIRE(vxReleaseImage(&output));
    }
}

/* PoCL's and the stand-in's device memory is in this process too. */
static void leaks(void)
{
    cycle_graphs(200);
    long long before = status_number("VmRSS:");
    cycle_graphs(1000);
    /* The sanitizers keep freed memory aside, and report leaks themselves. */
    if (!*VXL_SANITIZE)
        ck_assert_int_lt(status_number("VmRSS:") - before, 1000);
}

struct worker {
    vx_image input, expected_edges;
    vx_array expected_corners;
    vx_uint8 level;
    float distance;
};

static void *work(void *argument)
{
    const struct worker *worker = argument;
    for (int build = 0; build < 4; build++) {
        vx_graph own = vxCreateGraph(context);
        vx_image edges = image_of(200, 120, U8);
        add_edges(own, worker->input, worker->level, edges);
        vx_array corners = add_harris(own, worker->input, worker->distance);
        for (int run = 0; run < 5; run++) {
            REQUIRE(vxProcessGraph(own));
            assert_same_images(worker->expected_edges, edges);
            assert_same_corners(worker->expected_corners, corners);
        }
        REQUIRE(vxReleaseGraph(&own));
    }
    return nullptr;
}

static void two_threads_share_a_context(void)
{
    vx_image input = noise_of(200, 120, U8, 1);
    struct worker workers[] = {{.level = 60, .distance = 3}, {.level = 130, .distance = 7}};
    pthread_t threads[COUNT(workers)];
    set_threads(3);
    for (struct worker *worker = workers; worker < workers + COUNT(workers); worker++) {
        vx_graph alone = vxCreateGraph(context);
        worker->input = input;
        worker->expected_edges = image_of(200, 120, U8);
        add_edges(alone, input, worker->level, worker->expected_edges);
        worker->expected_corners = add_harris(alone, input, worker->distance);
        ASSERT_OK(vxProcessGraph(alone));
    }
    for (int i = 0; i < COUNT(workers); i++)
        ck_assert_int_eq(pthread_create(&threads[i], nullptr, work, &workers[i]), 0);
    for (int i = 0; i < COUNT(workers); i++)
        ck_assert_int_eq(pthread_join(threads[i], nullptr), 0);
}

static bool keeps_to_the_cpu(void)
{
    vx_context own = vxCreateContext();
    vx_image input = vxCreateImage(own, 8, 8, U8), output = vxCreateImage(own, 8, 8, U8);
    vx_graph copying = vxCreateGraph(own);
    vx_node node = vxlGrayNode(copying, input, output);
    return vxProcessGraph(graph) == VX_ERROR_INVALID_REFERENCE &&
           vxSetNodeTarget(node, VX_TARGET_STRING, campaign.target) == VX_ERROR_NOT_SUPPORTED &&
           strstr(vxlGetLastError(), "forked") &&
           vxSetNodeTarget(node, VX_TARGET_STRING, "auto") == VX_SUCCESS &&
           vxProcessGraph(copying) == VX_SUCCESS;
}

/* A sanitizer has locks that a fork does not wait for. */
static void a_child_leaves_the_driver_alone(void)
{
    if (strcmp(campaign.target, "cpu") == 0 || strlen(VXL_SANITIZE) > 0)
        return;
    require_object(vxlGrayNode(graph, image_of(8, 8, U8), image_of(8, 8, U8)));
    ASSERT_OK(vxProcessGraph(graph));
    assert_in_child(keeps_to_the_cpu);
    ASSERT_OK(vxProcessGraph(graph));
}

static void fixed_point_wrap(void)
{
    static const int sizes[] = {9, 31, 33, 151};
    for (int deep = 0; deep <= 1; deep++) {
        vx_df_image format = deep ? VX_DF_IMAGE_U16 : U8;
        double white = deep ? UINT16_MAX : UINT8_MAX;
        vx_image input = image_of(70, 9, format);
        fill_image(input, white);
        /* Each size is a kernel of its own on a GPU. */
        bool is_cpu = strcmp(campaign.target, "cpu") == 0;
        for (int i = 0; i < (is_cpu ? 72 : COUNT(sizes)); i++) {
            vx_graph smoothing = vxCreateGraph(context);
            vx_image output = image_of(70, 9, format);
            with_border(vxlGaussianNode(smoothing, input, is_cpu ? 9 + 2 * i : sizes[i], 0, output),
                        VX_BORDER_REPLICATE);
            ASSERT_OK(vxProcessGraph(smoothing));
            assert_filled(output, white);
        }
    }
}

static void table_overrun(void)
{
    static const double row[] = {100, 120, 180, 200};
    vx_image input = image_of(COUNT(row), 1, F32), output = image_of(COUNT(row), 1, F32);
    struct value contents = contents_of(input);
    for (int x = 0; x < COUNT(row); x++)
        set_sample(&contents, x, 0, 0, row[x]);
    set_contents(input, &contents);
    free_value(&contents);
    with_border(vxlBilateralNode(graph, input, 3, 10, 2.7f, output), VX_BORDER_CONSTANT);
    ASSERT_OK(vxProcessGraph(graph));
    contents = contents_of(output);
    for (int x = 0; x < COUNT(row); x++)
        ck_assert_double_eq_tol(sample_at(&contents, x, 0, 0), row[x], 0.01);
    free_value(&contents);
}

static const struct target_case cases[] = {
    {"edges is one step", edges_is_one_step},
    {"vector tails", vector_tails},
    {"reads past a row", reads_past_a_row},
    {"alignment", alignment},
    {"ROI borders", roi_borders},
    {"narrow accumulators", narrow_accumulators},
    {"fixed-point wrap", fixed_point_wrap},
    {"table overrun", table_overrun},
    {"magnitude sweep", magnitude_sweep},
    {"widest suppression", widest_suppression},
    {"ties", ties},
    {"stale device data", stale_device_data},
    {"stale slot of a delay", stale_slot_of_a_delay},
    {"swapped-out handle", swapped_out_handle},
    {"leaks", leaks},
    {"two threads share a context", two_threads_share_a_context},
    {"a child leaves the driver alone", a_child_leaves_the_driver_alone},
};

START_TEST(on_a_target)
{
    run_target_case(cases, COUNT(cases), _i);
}
END_TEST

void add_case_tests(TCase *tests, int target)
{
    tcase_add_loop_test(tests, on_a_target, target * COUNT(cases), (target + 1) * COUNT(cases));
}
