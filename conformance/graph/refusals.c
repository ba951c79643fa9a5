/* Each mistake in a graph gets its status, and a text that names the node and the parameter, what
 * was expected and what was given. */
#include <math.h>
#include <stdio.h>

#include "conformance/graph/graph.h"

static vx_image gray(void)
{
    return image_of(16, 12, U8);
}

static vx_image gradient(void)
{
    return image_of(16, 12, S16);
}

static vx_array keypoints(void)
{
    return vxCreateArray(context, VX_TYPE_KEYPOINT, 10);
}

/* Each builds a graph with one mistake, and returns the node to blame. */

static vx_node missing_input(void)
{
    return vxMagnitudeNode(graph, gradient(), nullptr, gradient());
}

static vx_node missing_first_input(void)
{
    return vxGaussian3x3Node(graph, nullptr, virtual_image());
}

static vx_node missing_output(void)
{
    return vxGaussian3x3Node(graph, gray(), nullptr);
}

static vx_node input_format(void)
{
    return vxlGrayNode(graph, gradient(), gray());
}

static vx_node output_format(void)
{
    return vxGaussian3x3Node(graph, gray(), gradient());
}

static vx_node format_for_another_size(void)
{
    return vxlSobelNode(graph, gray(), 7, gradient(), nullptr);
}

static vx_node inferred_format(void)
{
    vx_image gx = virtual_image();
    vxSobel3x3Node(graph, gray(), gx, nullptr);
    return vxGaussian3x3Node(graph, gx, gray());
}

static vx_node input_size(void)
{
    return vxMagnitudeNode(graph, gradient(), image_of(16, 13, S16), gradient());
}

static vx_node output_size(void)
{
    return vxGaussian3x3Node(graph, gray(), image_of(15, 12, U8));
}

static vx_node declared_size(void)
{
    return vxGaussian3x3Node(graph, gray(), vxCreateVirtualImage(graph, 20, 0, U8));
}

static vx_node even_window(void)
{
    return vxlSobelNode(graph, gray(), 4, gradient(), nullptr);
}

static vx_node large_shift(void)
{
    return vxConvertDepthNode(graph, gray(), gradient(), VX_CONVERT_POLICY_WRAP, int_scalar(8));
}

static vx_node negative_distance(void)
{
    return vxlCornerListNode(graph, image_of(4, 4, F32), float_scalar(-1), keypoints(), nullptr);
}

static vx_node nan_threshold(void)
{
    return vxHarrisCornersNode(graph, gray(), float_scalar(NAN), nullptr, nullptr, 3, 3,
                               keypoints(), nullptr);
}

static vx_node unknown_choice(void)
{
    return vxConvertDepthNode(graph, gray(), gradient(), 0x1234, int_scalar(0));
}

static vx_node scalar_type(void)
{
    return vxConvertDepthNode(graph, gray(), gradient(), VX_CONVERT_POLICY_WRAP, float_scalar(1));
}

static vx_node array_type(void)
{
    return vxlDrawCornersNode(graph, gray(), vxCreateArray(context, VX_TYPE_INT32, 4), 3,
                              image_of(16, 12, VX_DF_IMAGE_RGB));
}

static vx_node matrix_shape(void)
{
    return vxWarpAffineNode(graph, gray(), vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 2),
                            VX_INTERPOLATION_BILINEAR, gray());
}

static vx_node matrix_type(void)
{
    return vxWarpPerspectiveNode(graph, gray(), vxCreateMatrix(context, VX_TYPE_INT32, 3, 3),
                                 VX_INTERPOLATION_BILINEAR, gray());
}

static vx_node threshold_format(void)
{
    return vxThresholdNode(graph, gray(),
                           vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, S16, U8),
                           gray());
}

static vx_node foreign_virtual(void)
{
    return vxGaussian3x3Node(graph, gray(), vxCreateVirtualImage(vxCreateGraph(context), 0, 0, U8));
}

static vx_node unwritten_virtual(void)
{
    return vxGaussian3x3Node(graph, vxCreateVirtualImage(graph, 16, 12, U8), gray());
}

static vx_node unwritten_half(void)
{
    vx_image both = vxCreateVirtualImage(graph, 32, 12, U8);
    vxGaussian3x3Node(graph, gray(), roi_of(both, 0, 0, 16, 12));
    return vxGaussian3x3Node(graph, roi_of(both, 16, 0, 16, 12), gray());
}

static vx_node second_writer(void)
{
    vx_image output = gray();
    vxlGrayNode(graph, gray(), output);
    return vxGaussian3x3Node(graph, gray(), output);
}

static vx_node both_outputs_alike(void)
{
    vx_image output = gradient();
    return vxSobel3x3Node(graph, gray(), output, output);
}

static vx_node writers_of_overlapping_rois(void)
{
    vx_image parent = image_of(31, 23, U8);
    vxlGrayNode(graph, gray(), roi_of(parent, 0, 0, 16, 12));
    return vxGaussian3x3Node(graph, gray(), roi_of(roi_of(parent, 10, 10, 21, 13), 5, 1, 16, 12));
}

static vx_node writers_of_roi_and_parent(void)
{
    vx_image parent = gray();
    vxlGrayNode(graph, image_of(1, 1, U8), roi_of(parent, 15, 11, 1, 1));
    return vxGaussian3x3Node(graph, gray(), parent);
}

static vx_node second_writer_of_an_array(void)
{
    vx_array corners = add_harris(graph, gray(), 1);
    return vxlCornerListNode(graph, image_of(4, 4, F32), nullptr, corners, nullptr);
}

static vx_node in_place(void)
{
    vx_image image = gray();
    return vxGaussian3x3Node(graph, image, image);
}

static vx_node in_place_through_rois(void)
{
    vx_image parent = image_of(31, 12, U8);
    return vxGaussian3x3Node(graph, roi_of(parent, 0, 0, 16, 12), roi_of(parent, 15, 0, 16, 12));
}

static vx_node cycle(void)
{
    vx_image a = gray(), b = gray();
    vxlGrayNode(graph, a, b);
    return vxGaussian3x3Node(graph, b, a);
}

static const struct refusal {
    vx_node (*build)(void);
    vx_status status;
    const char *op, *param, *expected, *given;
} refusals[] = {
    {missing_input, VX_ERROR_NOT_SUFFICIENT, "magnitude", "grad_y", "an image", "nothing"},
    {missing_first_input, VX_ERROR_NOT_SUFFICIENT, "gaussian3x3", "input", "an image", "nothing"},
    {missing_output, VX_ERROR_NOT_SUFFICIENT, "gaussian3x3", "output", "an image", "nothing"},
    {input_format, VX_ERROR_INVALID_FORMAT, "gray", "input", "rgb, rgbx, u8", "s16"},
    {output_format, VX_ERROR_INVALID_FORMAT, "gaussian3x3", "output", "u8", "s16"},
    {format_for_another_size, VX_ERROR_INVALID_FORMAT, "sobel", "output_x", "s32", "s16"},
    {inferred_format, VX_ERROR_INVALID_FORMAT, "gaussian3x3", "input", "u8", "s16"},
    {input_size, VX_ERROR_INVALID_DIMENSION, "magnitude", "grad_y", "16x12", "16x13"},
    {output_size, VX_ERROR_INVALID_DIMENSION, "gaussian3x3", "output", "16x12", "15x12"},
    {declared_size, VX_ERROR_INVALID_DIMENSION, "gaussian3x3", "output", "16x12", "20x12"},
    {even_window, VX_ERROR_INVALID_VALUE, "sobel", "size", "an odd number from 3 to 7", "4"},
    {large_shift, VX_ERROR_INVALID_VALUE, "convert_depth", "shift", "from 0 to 7", "8"},
    {negative_distance, VX_ERROR_INVALID_VALUE, "corner_list", "min_distance", "at least 0", "-1"},
    {nan_threshold, VX_ERROR_INVALID_VALUE, "harris_corners", "threshold", "finite", "nan"},
    {unknown_choice, VX_ERROR_INVALID_VALUE, "convert_depth", "policy", "wrap or saturate", "1234"},
    {scalar_type, VX_ERROR_INVALID_TYPE, "convert_depth", "shift", "int32", "float32"},
    {array_type, VX_ERROR_INVALID_TYPE, "draw_corners", "corners", "keypoint", "int32"},
    {matrix_shape, VX_ERROR_INVALID_DIMENSION, "warp_affine", "matrix", "2 columns and 3 rows",
     "3 and 2"},
    {matrix_type, VX_ERROR_INVALID_TYPE, "warp_perspective", "matrix", "float32", "int32"},
    {threshold_format, VX_ERROR_INVALID_FORMAT, "threshold", "threshold", "u8 to u8", "s16 to u8"},
    {foreign_virtual, VX_ERROR_INVALID_SCOPE, "gaussian3x3", "output", "this graph", "another"},
    {unwritten_virtual, VX_ERROR_INVALID_GRAPH, "gaussian3x3", "input", "data", "no node writes"},
    {unwritten_half, VX_ERROR_INVALID_GRAPH, "gaussian3x3", "input", "data", "no node writes"},
    {second_writer, VX_ERROR_MULTIPLE_WRITERS, "gaussian3x3", "output", "no other writer",
     "is also \"output\" of node 1 (gray)"},
    {both_outputs_alike, VX_ERROR_MULTIPLE_WRITERS, "sobel3x3", "output_y", "no other writer",
     "is also \"output_x\""},
    {writers_of_overlapping_rois, VX_ERROR_MULTIPLE_WRITERS, "gaussian3x3", "output",
     "no other writer", "overlaps \"output\" of node 1 (gray)"},
    {writers_of_roi_and_parent, VX_ERROR_MULTIPLE_WRITERS, "gaussian3x3", "output",
     "no other writer", "overlaps \"output\" of node 1 (gray)"},
    {second_writer_of_an_array, VX_ERROR_MULTIPLE_WRITERS, "corner_list", "corners",
     "no other writer", "node 1 (harris_corners)"},
    {in_place, VX_ERROR_INVALID_GRAPH, "gaussian3x3", "input", "apart from", "cycle"},
    {in_place_through_rois, VX_ERROR_INVALID_GRAPH, "gaussian3x3", "input", "apart from", "cycle"},
    {cycle, VX_ERROR_INVALID_GRAPH, "gaussian3x3", "input", "not depend", "node 1 (gray)"},
};

static struct {
    int count;
    vx_reference about;
    vx_status status;
    char text[VX_MAX_LOG_MESSAGE_LEN];
} logged;

static void VX_CALLBACK note_entry(vx_context from, vx_reference about, vx_status status,
                                   const vx_char text[])
{
    ck_assert_ptr_eq(from, context);
    logged.count++;
    logged.about = about;
    logged.status = status;
    snprintf(logged.text, sizeof(logged.text), "%s", text);
}

static void assert_text(const char *text, const struct refusal *refusal, const char *node)
{
    char start[TEXT_SIZE];
    snprintf(start, sizeof(start), "node %s (%s), parameter \"%s\": expected ", node, refusal->op,
             refusal->param);
    const char *given = strstr(text, ", given "), *expected = strstr(text, refusal->expected);
    ck_assert_msg(strncmp(text, start, strlen(start)) == 0 && given && expected &&
                      strstr(text + strlen(start), refusal->expected) < given &&
                      strstr(given, refusal->given),
                  "wanted %s...%s..., given ...%s..., but got: %s", start, refusal->expected,
                  refusal->given, text);
}

START_TEST(without_a_callback)
{
    require_object(refusals[_i].build());
    vx_uint32 count = 0;
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_NUMNODES, &count, sizeof(count)));
    char position[16];
    snprintf(position, sizeof(position), "%u", count);
    ck_assert_int_eq(vxVerifyGraph(graph), refusals[_i].status);
    assert_text(vxlGetLastError(), &refusals[_i], position);
    ck_assert(!vxIsGraphVerified(graph));
}
END_TEST

START_TEST(with_a_callback_and_a_name)
{
    vx_reference node = require_object(refusals[_i].build());
    ASSERT_OK(vxSetReferenceName(node, "culprit"));
    logged.count = 0;
    vxRegisterLogCallback(context, note_entry, vx_false_e);
    ck_assert_int_eq(vxProcessGraph(graph), refusals[_i].status);
    ck_assert_int_eq(logged.count, 1);
    ck_assert_ptr_eq(logged.about, node);
    ck_assert_int_eq(logged.status, refusals[_i].status);
    assert_text(logged.text, &refusals[_i], "\"culprit\"");
    ck_assert_str_eq(vxlGetLastError(), logged.text);
}
END_TEST

START_TEST(an_empty_graph)
{
    ck_assert_int_eq(vxVerifyGraph(graph), VX_ERROR_INVALID_GRAPH);
    ck_assert_ptr_nonnull(strstr(vxlGetLastError(), "expected a graph with nodes, given none"));
}
END_TEST

void add_refusal_tests(TCase *tests)
{
    tcase_add_loop_test(tests, without_a_callback, 0, COUNT(refusals));
    tcase_add_loop_test(tests, with_a_callback_and_a_name, 0, COUNT(refusals));
    tcase_add_test(tests, an_empty_graph);
}
