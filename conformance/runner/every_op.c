/* Every op runs from a graph file that is written from its description, and keeps its names. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <vxlite/vxlite_yaml.h>

#include "conformance/runner/scratch.h"

#define PYRAMID "{type: pyramid, levels: 2}"
#define IDENTITY "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]"
#define ONES "[[1, 1, 1], [1, 1, 1], [1, 1, 1]]"

/* What a description cannot tell: an input's value, or an output's declaration. */
static const struct {
    const char *op, *key, *text;
} hints[] = {
    {"bilateral_filter", "input", "{item: u8, shape: [32, 32], value: 1}"},
    {"gaussian_pyramid", "gaussian", PYRAMID},
    {"hog_features", "magnitudes", "{shape: [4, 4], value: 1}"},
    {"hog_features", "bins", "{shape: [9, 4, 4], value: 1}"},
    {"hog_features", "params",
     "{cell_width: 8, cell_height: 8, block_width: 16, block_height: 16, block_stride: 8, "
     "num_bins: 9, window_width: 32, window_height: 32, window_stride: 8, threshold: 0.2}"},
    {"hough_lines_p", "params",
     "{rho: 1, theta: 0.1, threshold: 5, line_length: 5, line_gap: 1, theta_max: 3, theta_min: 0}"},
    {"laplacian_pyramid", "laplacian", PYRAMID},
    {"laplacian_reconstruct", "input", "{size: [8, 8], format: u8, value: 1}"},
    {"rectify", "camera_matrix", "[[30, 0, 16], [0, 30, 16], [0, 0, 1]]"},
    {"rectify", "rotation", IDENTITY},
    {"rectify", "projection", IDENTITY},
    {"stereo_bp", "levels", "2"},
    {"rectify", "distortion", "[0.1, 0, 0, 0]"},
    {"resize", "output", "{size: [16, 16]}"},
    {"scale_image", "output", "{size: [16, 16]}"},
    {"scalar_operation", "operation", "less"},
};

/* For any other input of that type that is neither a scalar nor has pixels. */
static const vxl_choice_t usual[] = {
    {"[{x: 9, y: 9}]", VX_TYPE_ARRAY},
    {ONES, VX_TYPE_MATRIX},
    {"{value: " ONES ", scale: 8}", VX_TYPE_CONVOLUTION},
    {"{shape: [256], value: 7}", VX_TYPE_LUT},
    {"[1, 2, 3, 4]", VX_TYPE_DISTRIBUTION},
    {"{shape: [32, 32, 2], value: 3.5}", VX_TYPE_REMAP},
    {"{item: u8, shape: [4, 4], value: 1}", VX_TYPE_TENSOR},
    {"{lower: 1, upper: 2}", VX_TYPE_THRESHOLD},
    {"{type: lut, value: [1, 2]}", VX_TYPE_REFERENCE},
    {},
};

static const char *name_of(const vxl_choice_t *choices, vx_enum value)
{
    while (choices->name && choices->value != value)
        choices++;
    return choices->name;
}

static const char *hint_for(const vxl_op_info_t *op, const vxl_param_info_t *param)
{
    for (int i = 0; i < COUNT(hints); i++) {
        if (strcmp(hints[i].op, op->name) == 0 && strcmp(hints[i].key, param->name) == 0)
            return hints[i].text;
    }
    return nullptr;
}

static bool has_pixels(const vxl_param_info_t *param)
{
    return param->type == VX_TYPE_IMAGE || param->type == VX_TYPE_PYRAMID;
}

/* The default, or else the first choice, or the legal number nearest to 1. */
static void print_scalar(FILE *file, const vxl_param_info_t *param)
{
    double number = param->has_default        ? param->default_value
                    : param->min < param->max ? fmin(fmax(1, param->min), param->max)
                                              : 1;
    if (param->choices)
        fputs(param->has_default ? name_of(param->choices, (vx_enum)number) : param->choices->name,
              file);
    else if (param->item_type == VX_TYPE_BOOL)
        fputs(number != 0 ? "true" : "false", file);
    else if (vxlGetStructField(param->item_type, 0))
        fputs("{}", file);
    else
        fprintf(file, "%.9g", number);
}

static void print_value(FILE *file, const vxl_op_info_t *op, const vxl_param_info_t *param)
{
    const char *hint = hint_for(op, param);
    if (param->direction == VX_OUTPUT || (has_pixels(param) && !hint)) {
        fputs(param->name, file);
    } else if (hint) {
        fputs(hint, file);
    } else if (param->type == VX_TYPE_SCALAR) {
        print_scalar(file, param);
    } else if (param->rows) {
        fprintf(file, "{shape: [%u, %u], value: 1}", param->rows, param->columns);
    } else {
        ck_assert_msg(name_of(usual, param->type), "%s: no value for %s", op->name, param->name);
        fputs(name_of(usual, param->type), file);
    }
}

/* In the formats of the first signature. The loader creates them, since nothing is bound. */
static void print_inputs(FILE *file, const vxl_op_info_t *op)
{
    const vxl_signature_t *signature = vxlGetOpSignature(op, 0);
    const vxl_param_info_t *param;
    fputs("inputs:\n", file);
    for (vx_uint32 i = 0, column = 0; (param = vxlGetOpParam(op, i)); i++) {
        if (!has_pixels(param))
            continue;
        const vxl_format_info_t *format =
            signature ? vxlFindFormat(signature->formats[column++]) : nullptr;
        if (param->direction == VX_INPUT)
            fprintf(file, "  %s: {format: %s, size: [32, 32]%s}\n", param->name,
                    format ? format->name : "u8",
                    param->type == VX_TYPE_PYRAMID ? ", type: pyramid, levels: 2" : "");
    }
}

static void write_graph(const vxl_op_info_t *op)
{
    const vxl_param_info_t *param;
    FILE *file = fopen("g.yaml", "w");
    ck_assert_ptr_nonnull(file);
    fputs("vxlite: 1\n", file);
    print_inputs(file, op);
    fprintf(file, "nodes:\n- op: %s\n", op->name);
    for (vx_uint32 i = 0; (param = vxlGetOpParam(op, i)); i++) {
        fprintf(file, "  %s: ", param->name);
        print_value(file, op, param);
        putc('\n', file);
    }
    fputs("data:\n", file);
    for (vx_uint32 i = 0; (param = vxlGetOpParam(op, i)); i++) {
        if (param->direction == VX_OUTPUT && hint_for(op, param))
            fprintf(file, "  %s: %s\n", param->name, hint_for(op, param));
    }
    fputs("outputs:\n", file);
    for (vx_uint32 i = 0; (param = vxlGetOpParam(op, i)); i++) {
        if (param->direction == VX_OUTPUT)
            fprintf(file, "- %s\n", param->name);
    }
    ck_assert_int_eq(fclose(file), 0);
}

START_TEST(an_op_runs_from_a_file)
{
    const vxl_op_info_t *op = vxlGetOp(_i);
    write_graph(op);
    vx_graph graph = vxlLoadGraph(context, "g.yaml", nullptr, nullptr, nullptr);
    ck_assert_msg(graph, "%s: %s", op->name, vxlGetLoadError());
    vx_uint32 count = 0;
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_NUMNODES, &count, sizeof count));
    ck_assert_uint_eq(count, 1);
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxReleaseGraph(&graph));
}

static void print_names(FILE *file, const vxl_op_info_t *op)
{
    const vxl_param_info_t *param;
    fputs(op->name, file);
    for (vx_uint32 i = 0; (param = vxlGetOpParam(op, i)); i++) {
        static const char *const reserved[] = {"op", "name", "border", "target"};
        for (int r = 0; r < COUNT(reserved); r++)
            ck_assert_str_ne(param->name, reserved[r]);
        fprintf(file, " %s%s", param->name, param->optional ? "?" : "");
        for (const vxl_choice_t *choice = param->choices; choice && choice->name; choice++)
            fprintf(file, "%s%s%s", choice == param->choices ? "(" : "|", choice->name,
                    choice[1].name ? "" : ")");
        if (param->has_default) {
            putc('=', file);
            print_scalar(file, param);
        }
    }
    putc('\n', file);
}

/* Users' graph files depend on these, so the list changes only on purpose. */
START_TEST(names_and_defaults_are_those_of_the_list)
{
    const char *list = VXL_SOURCE_DIR "/conformance/runner/names.txt";
    const char *current = getenv("VXLITE_TEST_WRITE_NAMES") ? list : VXL_BINARY_DIR "/names.txt";
    FILE *file = fopen(current, "w");
    ck_assert_ptr_nonnull(file);
    for (vx_uint32 i = 0; vxlGetOp(i); i++) {
        if (i > 0)
            ck_assert_str_lt(vxlGetOp(i - 1)->name, vxlGetOp(i)->name);
        print_names(file, vxlGetOp(i));
    }
    ck_assert_int_eq(fclose(file), 0);
    int status = run_program((const char *[]){"/usr/bin/diff", list, current, nullptr});
    ck_assert_msg(status == 0, "if this is meant, run scripts/refresh:\n%.1500s",
                  read_bytes("stdout", nullptr));
}

void add_op_tests(Suite *suite)
{
    int count = 0;
    while (vxlGetOp(count))
        count++;
    TCase *tests = add_scratch_case(suite, "ops");
    tcase_add_loop_test(tests, an_op_runs_from_a_file, 0, count);
    tcase_add_test(tests, names_and_defaults_are_those_of_the_list);
}
