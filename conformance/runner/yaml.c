/* Graphs that load, through the shared library's public functions. */
#include <locale.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

#include <vxlite/vxlite_yaml.h>

#include "conformance/runner/scratch.h"

enum {
    WIDTH = 8,
    HEIGHT = 6
};

#define HEAD "vxlite: 1\ninputs: {in: u8}\n"
#define SHIFT "[[1, 0, 2], [0, 1, 1]]"

struct loaded {
    vx_image input;
    vx_graph graph;
    vxl_graph_file file;
};

static int ramp(int x, int y)
{
    return 10 * y + x + 1;
}

static void copy_pixels(vx_image image, void *pixels, vx_uint32 width, vx_uint32 height,
                        vx_enum usage)
{
    vx_rectangle_t whole = {0, 0, 0, 0};
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_WIDTH, &whole.end_x, sizeof whole.end_x));
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_HEIGHT, &whole.end_y, sizeof whole.end_y));
    ck_assert_uint_eq(whole.end_x, width);
    ck_assert_uint_eq(whole.end_y, height);
    vx_imagepatch_addressing_t layout = {width, height, 1, (vx_int32)width};
    ASSERT_OK(vxCopyImagePatch(image, &whole, 0, &layout, pixels, usage, VX_MEMORY_TYPE_HOST));
}

/* Binds "in" to the ramp, and perhaps one more name. */
static struct loaded load(const char *text, vxl_binding_t binding, const vxl_setting_t *params)
{
    uint8_t pixels[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i / WIDTH][i % WIDTH] = ramp(i % WIDTH, i / WIDTH);
    struct loaded loaded = {vxCreateImage(context, WIDTH, HEIGHT, VX_DF_IMAGE_U8)};
    copy_pixels(loaded.input, pixels, WIDTH, HEIGHT, VX_WRITE_ONLY);
    const vxl_binding_t bindings[] = {{"in", (vx_reference)loaded.input}, binding, {}};
    mkdir("graphs", 0755);
    write_text("graphs/g.yaml", text);
    loaded.graph = vxlLoadGraph(context, "graphs/g.yaml", bindings, params, &loaded.file);
    ck_assert_msg(loaded.graph, "%s", vxlGetLoadError());
    ck_assert(!vxIsGraphVerified(loaded.graph));
    ASSERT_OK(vxProcessGraph(loaded.graph));
    return loaded;
}

static struct loaded load_plain(const char *text)
{
    return load(text, (vxl_binding_t){}, nullptr);
}

static void unload(struct loaded *loaded)
{
    ASSERT_OK(vxReleaseGraph(&loaded->graph));
    vxlCloseGraphFile(&loaded->file);
    ASSERT_OK(vxReleaseImage(&loaded->input));
}

static void read_image(const struct loaded *loaded, const char *name, void *pixels, vx_uint32 width,
                       vx_uint32 height)
{
    copy_pixels((vx_image)vxlGetGraphObject(loaded->file, name), pixels, width, height,
                VX_READ_ONLY);
}

/* That "out" is the ramp under the matrix SHIFT, with a constant border of 7. */
static void check_shifted(struct loaded loaded)
{
    uint8_t out[HEIGHT][WIDTH];
    read_image(&loaded, "out", out, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            ck_assert_int_eq(out[y][x], x + 2 < WIDTH && y + 1 < HEIGHT ? ramp(x + 2, y + 1) : 7);
    }
    unload(&loaded);
}

#define WARP(matrix)                                                                               \
    "nodes: [{op: warp_affine, input: in, output: out, interpolation: nearest,\n"                  \
    "         border: {constant: 7}, matrix: " matrix "}]\noutputs: [out]\n"

static const char *const spellings[] = {
    HEAD WARP(SHIFT),
    HEAD "params: {m: " SHIFT "}\n" WARP("$m"),
    HEAD "params: {x: 2}\n" WARP("[[1, 0, $x], [0, 1, 1]]"),
    HEAD "data: {m: {type: matrix, value: " SHIFT "}}\n" WARP("m"),
    HEAD "params: {in: 2, nearest: 1}\n" WARP("[[1, 0, $in], [0, 1, $nearest]]"),
    HEAD WARP("[['1', \"0\", 2.0], [-0, +1, 1e0]]"),
    "\xEF\xBB\xBF---\r\nvxlite: '1'\r\ninputs:\r\n  in: U8\r\nnodes:\r\n- op: Warp_Perspective\r\n"
    "  input: in\r\n  output: out\r\n  interpolation: NEAREST\r\n  target: CPU\r\n  border:\r\n"
    "    constant: 7\r\n  matrix:\r\n  - [1, 0, 2]\r\n  - [0, 1, 1]\r\n  - [0, 0, 1]\r\n"
    "outputs:\r\n- out\r\n",
    /* Out of order, and with the node's own keys winning over merged ones. */
    HEAD "nodes:\n- &warp {op: warp_affine, input: half, output: out, border: {constant: 7},\n"
         "         matrix: [&x [1, 0, 1], [0, 1, 1]]}\n"
         "- {input: in, <<: [*warp, {op: gray}], output: half, matrix: [*x, [0, 1, 0]]}\n"
         "outputs: [out]\n",
    "{\"vxlite\":1,\"inputs\":{\"in\":\"any\"},\"outputs\":[\"out\"],\"nodes\":[{\"op\":"
    "\"warp_affine\",\"input\":\"in\",\"output\":\"out\",\"border\":{\"constant\":7},"
    "\"matrix\":" SHIFT "}]}",
};

START_TEST(spellings_give_one_result)
{
    check_shifted(load_plain(spellings[_i]));
}

START_TEST(numbers_ignore_the_locale)
{
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        printf("%s: skipped, because the locale de_DE.UTF-8 is absent\n", __func__);
        return;
    }
    struct loaded loaded = load_plain(HEAD WARP("[[1.0, 0, 0.2e1], [0, 1, 1]]"));
    setlocale(LC_NUMERIC, "C");
    check_shifted(loaded);
}

START_TEST(a_matrix_comes_from_a_setting_or_a_file)
{
    const vxl_setting_t params[] = {{"m", SHIFT}, {}};
    check_shifted(load(HEAD "params: {m: }\n" WARP("$m"), (vxl_binding_t){}, params));

    write_text("m.json", SHIFT);
    check_shifted(load_plain(HEAD "data: {m: {type: matrix, file: ../m.json}}\n" WARP("m")));

    /* Big-endian integers, column by column. */
    static const char npy[] = "\x93NUMPY\1\0\x3B\0"
                              "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n"
                              "\0\1\0\0\0\0\0\1\0\2\0\1";
    write_bytes("m.NPY", npy, sizeof npy - 1);
    check_shifted(load("vxlite: 1\ninputs: {in: u8, m: {type: matrix, value: [[9]]}}\n" WARP("m"),
                       (vxl_binding_t){"m", .path = "m.NPY"}, nullptr));
}

static const struct {
    const char *threshold;
    int lower, upper, when_true, when_false;
} thresholds[] = {
    {"23", 24, 255, 255, 0},
    {"{lower: 12, upper: 31}", 12, 31, 255, 0},
    {"{value: 23, true_value: 1, false_value: 2}", 24, 255, 1, 2},
    {"t", 41, 255, 255, 0},
};

START_TEST(thresholds_take_each_form)
{
    char text[512];
    snprintf(text, sizeof text,
             HEAD "data: {t: {type: threshold, value: 40}}\noutputs: [out]\n"
                  "nodes: [{op: threshold, input: in, output: out, threshold: %s}]",
             thresholds[_i].threshold);
    struct loaded loaded = load_plain(text);
    uint8_t out[HEIGHT * WIDTH];
    read_image(&loaded, "out", out, WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int value = ramp(i % WIDTH, i / WIDTH);
        bool inside = value >= thresholds[_i].lower && value <= thresholds[_i].upper;
        ck_assert_int_eq(out[i], inside ? thresholds[_i].when_true : thresholds[_i].when_false);
    }
    unload(&loaded);
}

START_TEST(images_are_declared_by_others)
{
    struct loaded loaded = load_plain(
        HEAD
        "data:\n"
        "  window: {from: canvas, roi: {x: 1, y: 1, width: 3, height: 2}}\n"
        "  canvas: {like: in, value: 99}\n"
        "  small: {like: part, scale: 0.5}\n"
        "  part: {from: copy, roi: {x: 2, y: 1, width: 5, height: 4}}\n"
        "nodes:\n"
        "- {op: warp_affine, input: canvas, output: out, matrix: &same [[1, 0, 0], [0, 1, 0]]}\n"
        "- {op: warp_affine, input: small, output: window, matrix: *same}\n"
        "- {op: warp_affine, input: part, output: small, matrix: [[2, 0, 0], [0, 2, 0]]}\n"
        "- {op: warp_affine, input: in, output: copy, matrix: *same}\n"
        "outputs: [out]\n");
    uint8_t out[HEIGHT][WIDTH];
    read_image(&loaded, "out", out, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            bool inside = x >= 1 && x < 4 && y >= 1 && y < 3;
            ck_assert_int_eq(out[y][x], inside ? ramp(2 * x, 2 * y - 1) : 99);
        }
    }
    unload(&loaded);
}

#define BRANCHES                                                                                   \
    HEAD "params: {level: 30}\nnodes:\n"                                                           \
         "- {op: gaussian3x3, input: in, output: smooth, name: blur}\n"                            \
         "- {op: gaussian3x3, input: smooth, output: smoother}\n"                                  \
         "- {op: harris_corners, input: in, corners: corners, num_corners: count}\n"               \
         "- {op: threshold, input: in, threshold: $level, output: mask}\n"                         \
         "outputs: [smoother, corners, count, mask]\n"

static vx_uint32 count_nodes(vx_graph graph)
{
    vx_uint32 count = 0;
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_NUMNODES, &count, sizeof count));
    return count;
}

START_TEST(only_bound_outputs_are_computed)
{
    struct loaded loaded = load_plain(BRANCHES);
    ck_assert_uint_eq(count_nodes(loaded.graph), 4);
    vx_border_t border;
    vx_node blur = (vx_node)vxlGetGraphObject(loaded.file, "blur");
    ASSERT_OK(vxQueryNode(blur, VX_NODE_BORDER, &border, sizeof border));
    ck_assert_int_eq(border.mode, VXL_BORDER_AUTO);
    unload(&loaded);

    loaded = load(BRANCHES, (vxl_binding_t){"smoother"}, nullptr);
    ck_assert_uint_eq(count_nodes(loaded.graph), 2);
    ck_assert_ptr_null(vxlGetGraphObject(loaded.file, "mask"));
    ASSERT_HAS(vxlGetLoadError(), "no bound output needs it");
    unload(&loaded);

    vx_image mine = vxCreateImage(context, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
    loaded = load(BRANCHES, (vxl_binding_t){"mask", (vx_reference)mine}, nullptr);
    ck_assert_uint_eq(count_nodes(loaded.graph), 1);
    ck_assert_ptr_eq(vxlGetGraphObject(loaded.file, "mask"), mine);
    unload(&loaded);
    ASSERT_OK(vxReleaseImage(&mine));
}

START_TEST(a_file_describes_itself_and_builds_again)
{
    vxl_graph_file file;
    write_text("g.yaml", BRANCHES);
    const vxl_setting_t misspelt[] = {{"levle", "1"}, {}};
    ck_assert_int_eq(vxlOpenGraphFile("g.yaml", misspelt, &file), VX_ERROR_INVALID_PARAMETERS);
    ASSERT_HAS(vxlGetLoadError(), "did you mean 'level'?");

    ASSERT_OK(vxlOpenGraphFile("g.yaml", nullptr, &file));
    ck_assert_str_eq(vxlGetGraphParamName(file, 0), "level");
    ck_assert_uint_eq(vxlGetGraphInput(file, 0)->formats[0], VX_DF_IMAGE_U8);
    ck_assert_int_eq(vxlGetGraphOutput(file, 1)->type, VX_TYPE_ARRAY);
    ck_assert(!vxlGetGraphParamName(file, 1) && !vxlGetGraphInput(file, 1) &&
              !vxlGetGraphOutput(file, 4));
    for (vx_uint32 width = 20; width <= 22; width++) {
        bool is_wrong = width == 21;
        vx_image image =
            vxCreateImage(context, width, 9, is_wrong ? VX_DF_IMAGE_RGB : VX_DF_IMAGE_U8);
        const vxl_binding_t bindings[] = {{"in", (vx_reference)image}, {}};
        vx_graph graph = vxlBuildGraph(context, file, bindings);
        ASSERT_OK(vxReleaseImage(&image));
        if (is_wrong) {
            ck_assert_ptr_null(graph);
            ck_assert_str_eq(vxlGetLoadError(), "g.yaml:2:10: 'in': expected u8, given rgb");
            continue;
        }
        uint8_t mask[22 * 9];
        ASSERT_OK(vxProcessGraph(graph));
        copy_pixels((vx_image)vxlGetGraphObject(file, "mask"), mask, width, 9, VX_READ_ONLY);
        ASSERT_OK(vxReleaseGraph(&graph));
    }
    vxlCloseGraphFile(&file);
}

/* Its output comes first, and is 2 * the scalar everywhere. */
static vx_status VX_CALLBACK paint(vx_node, const vx_reference *params, vx_uint32)
{
    vx_float32 level = 0;
    ASSERT_OK(vxCopyScalar((vx_scalar)params[2], &level, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    return vxSetImagePixelValues((vx_image)params[0],
                                 &(vx_pixel_value_t){.U8 = (vx_uint8)(2 * level)});
}

static vx_status VX_CALLBACK validate(vx_node, const vx_reference params[], vx_uint32,
                                      vx_meta_format metas[])
{
    return vxSetMetaFormatFromReference(metas[0], params[1]);
}

START_TEST(a_user_kernel_is_a_node)
{
    vx_kernel kernel = vxAddUserKernel(context, "test.paint", VX_KERNEL_BASE(VX_ID_USER, 1), paint,
                                       3, validate, nullptr, nullptr);
    for (vx_uint32 i = 0; i < 3; i++)
        ASSERT_OK(vxAddParameterToKernel(kernel, i, i ? VX_INPUT : VX_OUTPUT,
                                         i < 2 ? VX_TYPE_IMAGE : VX_TYPE_FLOAT32,
                                         VX_PARAMETER_STATE_REQUIRED));
    ASSERT_OK(vxFinalizeKernel(kernel));
    struct loaded loaded =
        load_plain(HEAD "nodes:\n- {op: not, input: flat, output: out}\n"
                        "- {op: test.paint, inputs: [in, 21.0], outputs: [flat]}\noutputs: [out]");
    uint8_t out[HEIGHT][WIDTH];
    read_image(&loaded, "out", out, WIDTH, HEIGHT);
    ck_assert_int_eq(out[1][1], 255 - 42);
    unload(&loaded);
    ASSERT_OK(vxRemoveKernel(kernel));
}

START_TEST(the_longest_chain_loads_in_any_order)
{
    enum {
        NODES = 4096
    };
    static char text[NODES * 64];
    int length = sprintf(text, HEAD "outputs: [a%d]\ndata: {a0: {from: in}}\nnodes:\n", NODES);
    for (int i = NODES; i > 0; i--)
        length += sprintf(text + length, "- {op: not, input: a%d, output: a%d}\n", i - 1, i);
    struct loaded loaded = load_plain(text);
    uint8_t out[HEIGHT][WIDTH];
    read_image(&loaded, "a4096", out, WIDTH, HEIGHT);
    ck_assert_int_eq(out[2][3], ramp(3, 2));
    unload(&loaded);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("yaml");
    TCase *tests = add_scratch_case(suite, "loading");
    tcase_add_loop_test(tests, spellings_give_one_result, 0, COUNT(spellings));
    tcase_add_test(tests, numbers_ignore_the_locale);
    tcase_add_test(tests, a_matrix_comes_from_a_setting_or_a_file);
    tcase_add_loop_test(tests, thresholds_take_each_form, 0, COUNT(thresholds));
    tcase_add_test(tests, images_are_declared_by_others);
    tcase_add_test(tests, only_bound_outputs_are_computed);
    tcase_add_test(tests, a_file_describes_itself_and_builds_again);
    tcase_add_test(tests, a_user_kernel_is_a_node);
    tcase_add_test(tests, the_longest_chain_loads_in_any_order);
    add_mistake_tests(suite);
    add_limit_tests(suite);
    add_op_tests(suite);
    return suite;
}
