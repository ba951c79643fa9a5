#include <math.h>

#include "conformance/features/features.h"

static const vx_hough_lines_p_t USUAL = {1, (float)(M_PI / 180), 70, 30, 3, (float)M_PI, 0};

enum {
    LONG,
    UPRIGHT,
    RISING,
    LEFT_OF_GAP,
    RIGHT_OF_GAP,
    ACROSS_GAP, /* is not drawn: 4 pixels are missing */
    SEGMENTS
};

static const vx_line2d_t segments[] = {
    [LONG] = {10, 10, 389, 10},
    [UPRIGHT] = {20, 30, 20, 179},
    [RISING] = {100, 170, 220, 50},
    [LEFT_OF_GAP] = {40, 190, 139, 190},
    [RIGHT_OF_GAP] = {144, 190, 243, 190},
    [ACROSS_GAP] = {40, 190, 243, 190},
};

static vx_image drawing(void)
{
    struct value picture = new_image(U8, 400, 200);
    for (const vx_line2d_t *line = segments; line < segments + ACROSS_GAP; line++) {
        int dx = (int)(line->end_x - line->start_x), dy = (int)(line->end_y - line->start_y);
        for (int steps = dx ? dx : dy, i = 0; i <= steps; i++)
            paint(&picture, (int)line->start_x + i * dx / steps,
                  (int)line->start_y + i * dy / steps, 1, 1, 1);
    }
    return image_from(picture);
}

/* Bit i stands for segments[i]. Any other line fails the test. */
static unsigned segments_in(vx_array lines)
{
    vx_line2d_t found[SEGMENTS] = {{}};
    size_t count = read_items(lines, found, SEGMENTS);
    ck_assert_uint_lt(count, SEGMENTS);
    unsigned bits = 0;
    for (const vx_line2d_t *line = found; line < found + count; line++) {
        int i = 0;
        while (i < SEGMENTS &&
               (line->start_x != segments[i].start_x || line->start_y != segments[i].start_y ||
                line->end_x != segments[i].end_x || line->end_y != segments[i].end_y))
            i++;
        ck_assert_msg(i < SEGMENTS, "nothing was drawn from %g,%g to %g,%g", line->start_x,
                      line->start_y, line->end_x, line->end_y);
        bits |= 1u << i;
    }
    return bits;
}

/* One graph and the vxu function see each change of the parameters. */
START_TEST(drawn_segments_are_found)
{
    const float degree = USUAL.theta, pi = USUAL.theta_max;
    const struct {
        vx_hough_lines_p_t params;
        unsigned expected;
    } cases[] = {
        {USUAL, (1 << ACROSS_GAP) - 1},
        {{1, degree, 70, 30, 4}, 1 << LONG | 1 << UPRIGHT | 1 << RISING | 1 << ACROSS_GAP},
        {{1, degree, 70, 150, 3, pi}, 1 << LONG | 1 << UPRIGHT},
        {{1, degree, 70, 151, 3, pi}, 1 << LONG},
        {{0.5F, degree / 2, 380, 30, 3, pi}, 1 << LONG},
        {{1, degree, 390, 30, 3, pi}, 0},
        {{1, degree, 70, 30, 3, pi / 4, pi / 4}, 1 << RISING},
        {{1, degree, 70, 30, 3, 0, -10 * degree}, 1 << UPRIGHT},
    };
    vx_image input = drawing();
    vx_array lines = vxCreateArray(context, VX_TYPE_LINE_2D, 100);
    vx_scalar params = vxCreateScalar(context, VX_TYPE_HOUGH_LINES_PARAMS, &USUAL);
    vx_node node = vxHoughLinesPNode(graph, input, &USUAL, lines, nullptr);
    ASSERT_OK(vxSetParameterByIndex(node, 1, (vx_reference)params));
    for (int i = 0; i < COUNT(cases); i++) {
        vx_hough_lines_p_t given = cases[i].params;
        ASSERT_OK(vxCopyScalar(params, &given, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
        ASSERT_OK(vxProcessGraph(graph));
        ck_assert_msg(segments_in(lines) == cases[i].expected, "case %d gave %#x", i,
                      segments_in(lines));
        ASSERT_OK(vxTruncateArray(lines, 0));
        ASSERT_OK(vxuHoughLinesP(context, input, &given, lines, nullptr));
        ck_assert_uint_eq(segments_in(lines), cases[i].expected);
    }
}

START_TEST(bad_parameters_are_refused)
{
    const struct {
        vx_hough_lines_p_t params;
        const char *text;
    } cases[] = {
        {{0, 1, 1}, "a rho from 0.001 to 2097152, given 0"},
        {{1, NAN, 1}, "a theta from"},
        {{1, 1, 0}, "a threshold from 1 to 2147483647, given 0"},
        {{1, 1, 1, -1}, "a line_length from 0"},
        {{1, 1, 1, 0, -1}, "a line_gap from 0"},
        {{1, 1, 1, 0, 0, 1, 2}, "a theta_max from 2 to"},
        {{1, 1, 1, 0, 0, 1, -INFINITY}, "a theta_min from"},
        {{0.01F, 1e-4F, 1}, "at most 268435456 counters, given 31416 angles"},
    };
    vx_image input = drawing();
    vx_array lines = vxCreateArray(context, VX_TYPE_LINE_2D, 100);
    for (int i = 0; i < COUNT(cases); i++) {
        ck_assert_int_eq(vxuHoughLinesP(context, input, &cases[i].params, lines, nullptr),
                         VX_ERROR_INVALID_VALUE);
        ck_assert_msg(strstr(vxlGetLastError(), cases[i].text), "%s", vxlGetLastError());
    }
    ck_assert_int_eq(vxuHoughLinesP(context, input, nullptr, lines, nullptr),
                     VX_ERROR_NOT_SUFFICIENT);
}

void add_line_tests(TCase *tests)
{
    tcase_add_test(tests, drawn_segments_are_found);
    tcase_add_test(tests, bad_parameters_are_refused);
}
