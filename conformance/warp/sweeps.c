/* Every short cut against the definition. A graph is verified once and then run with many matrices
 * and valid regions. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/warp/rig.h"

static const vx_enum borders[] = {VX_BORDER_CONSTANT, VX_BORDER_REPLICATE, VXL_BORDER_MIRROR,
                                  VX_BORDER_UNDEFINED};

enum {
    MODES = 4 * COUNT(borders)
};

static struct warp mode(int index)
{
    return (struct warp){.bilinear = index & 1,
                         .perspective = index & 2,
                         .border = borders[index / 4],
                         .constant = 201};
}

/* A device compiles a kernel for each mode, so it gets perspective with only the first border. */
static bool is_covered(enum target target, int index)
{
    return target != ON_GPU || index < 4 || !mode(index).perspective;
}

static unsigned short seed[3];

static int below(int limit)
{
    return (int)(nrand48(seed) % limit);
}

static double within(double limit)
{
    return (2 * erand48(seed) - 1) * limit;
}

/* Takes the output's centre to about the input's. */
static void draw_matrix(float m[3][3], const struct raster *from, const struct raster *to)
{
    static const double scales[] = {1, 1, 1, -1, 0.5, 0.1, 0.99, 1.001, 1.07, 2, 4.6, 5, -3, 40};
    static const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, 5.4e9f, -1e9f, 3e7f, 1e-42f, 0};
    int kind = below(8);
    double angle = kind < 2   ? 0
                   : kind < 5 ? within(0.5)
                   : kind < 6 ? below(8) * M_PI / 4
                              : within(M_PI);
    for (int i = 0; i < 2; i++) {
        double scale = scales[below(COUNT(scales))], size = i ? from->height : from->width;
        m[i][0] = (float)(scale * (i ? sin(angle) : cos(angle)));
        m[i][1] = (float)(scale * (i ? cos(angle) : -sin(angle)));
        m[i][2] =
            (float)((size - m[i][0] * to->width - m[i][1] * to->height + within(size) * below(2)) /
                    2);
        if (below(2))
            m[i][2] = roundf(m[i][2] * 2) / 2;
    }
    double tilt = below(4) ? 0.3 : 3;
    m[2][0] = (float)within(tilt / to->width);
    m[2][1] = (float)within(tilt / to->height);
    m[2][2] = 1;
    if (below(8) == 0)
        for (int i = 0; i < 9; i++)
            m[i / 3][i % 3] *= -1;
    if (below(6) == 0)
        m[below(3)][below(3)] = wild[below(COUNT(wild))];
}

static void sweep(vx_context context, struct warp warp, const struct raster *from,
                  const struct raster *to, int runs)
{
    struct rig rig = new_rig(context, &warp, from, to);
    for (int run = 0; run < runs; run++) {
        const vx_rectangle_t part = {below(from->width / 3 + 1), below(from->height / 3 + 1),
                                     from->width - below(from->width / 3 + 1),
                                     from->height - below(from->height / 3 + 1)};
        warp.valid = below(4) ? nullptr : &part;
        draw_matrix(warp.matrix, from, to);
        run_rig(&rig, &warp);
        assert_defined(&warp, from, to);
    }
    free_rig(&rig);
}

struct shape {
    int from[2], to[2];
    int runs;
};

static void sweep_modes(vx_context context, enum target target, struct shape shape,
                        enum layout layout)
{
    struct raster from = new_raster(shape.from[0], shape.from[1], layout);
    struct raster to = new_raster(shape.to[0], shape.to[1], layout);
    for (int i = 0; i < MODES; i++)
        if (is_covered(target, i))
            sweep(context, mode(i), &from, &to, shape.runs);
    free_raster(&from);
    free_raster(&to);
}

START_TEST(angles_and_scales)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    const struct shape shapes[] = {
        {{150, 90}, {131, 12}, 40},
        {{64, 48}, {64, 48}, 10},
        {{2300, 9}, {2135, 2}, 10},
        {{40, 300}, {33, 20}, 20},
    };
    for (int i = 0; i < COUNT(shapes) * LAYOUTS; i++)
        sweep_modes(context, _i, shapes[i / LAYOUTS], i % LAYOUTS);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

/* The CPU's rows share their gathers. */
START_TEST(quarter_turns)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    const float steps[] = {1, -1, 0.4f, -1.9f};
    for (int layout = 0; layout < LAYOUTS; layout++) {
        struct raster from = new_raster(47, 150, layout), to = new_raster(141, 30, layout);
        struct warp warp = {.border = VX_BORDER_CONSTANT};
        struct rig rig = new_rig(context, &warp, &from, &to);
        for (int run = 0; run < 2 * COUNT(steps); run++) {
            float step = steps[run % COUNT(steps)], skew = run < COUNT(steps) ? 0 : 0.004f;
            const float matrix[3][3] = {{skew, step, step < 0 ? 46 : 0}, {1, -skew, 3}, {0, 0, 1}};
            memcpy(warp.matrix, matrix, sizeof matrix);
            run_rig(&rig, &warp);
            assert_defined(&warp, &from, &to);
        }
        free_rig(&rig);
        free_raster(&from);
        free_raster(&to);
    }
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(narrow_images)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    for (int width = 1; width <= 33; width++) {
        const struct shape shape = {{width, 1 + width % 7}, {1 + width * 11 % 40, 4}, 6};
        sweep_modes(context, _i, shape, width % LAYOUTS);
    }
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(vanishing_line)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    struct raster from = new_raster(64, 64, GUARD_AFTER), to = new_raster(64, 64, GUARD_AFTER);
    for (int i = 0; i < 2 * MODES; i++) {
        struct warp warp = mode(i / 2);
        warp.matrix[0][0] = warp.matrix[1][1] = warp.matrix[2][2] = 1;
        warp.matrix[2][i % 2] = -1.0f / 32;
        if (warp.perspective && is_covered(_i, i / 2))
            run_and_check(context, &warp, &from, &to);
    }
    free_raster(&from);
    free_raster(&to);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

/* The last pixels of the widest image are where 32 bits of subpixels run out. */
START_TEST(largest_coordinates)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    struct raster from = new_raster(VXL_MAX_DIMENSION, 3, GUARD_AFTER),
                  to = new_raster(200, 3, GUARD_AFTER);
    for (int i = 0; i < 8; i++) {
        struct warp warp = mode(i / 2);
        const float matrix[3][3] = {
            {0.9f, 0, VXL_MAX_DIMENSION - 150}, {i % 2 * 0.004f, 0.7f, 0}, {0, 0, 1}};
        memcpy(warp.matrix, matrix, sizeof(matrix));
        run_and_check(context, &warp, &from, &to);
    }
    free_raster(&from);
    free_raster(&to);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(offsets_past_32_bits)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    sweep_modes(context, _i, (struct shape){{70, 2}, {70, 2}, 20}, ROWS_FAR_APART);
    sweep_modes(context, _i, (struct shape){{70, 6}, {70, 6}, 20}, ROWS_FAR_APART);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(several_threads)
{
    vx_context context = open_target(ON_VECTORS);
    const vx_uint32 threads = 3;
    ASSERT_OK(vxSetContextAttribute(context, VXL_CONTEXT_THREADS, &threads, sizeof(threads)));
    struct raster from = new_raster(500, 400, GUARD_AFTER), to = new_raster(517, 300, GUARD_AFTER);
    for (int i = 0; i < 2; i++)
        sweep(context, mode(i), &from, &to, 16);
    free_raster(&from);
    free_raster(&to);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

/* So wide that the group is cut into strips, each with its own table of columns. */
START_TEST(head_of_a_fused_group)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    enum {
        WIDTH = 40003,
        HEIGHT = 5
    };
    struct raster from = new_raster(30000, 12, GUARD_AFTER), to[2];
    const struct warp warp = {
        {{0.7f, 0, 3.3f}, {0, 1.3f, 0.2f}}, .bilinear = true, .border = VX_BORDER_REPLICATE};
    const vx_border_t border = {VX_BORDER_REPLICATE};
    for (vx_bool fusion = 0; fusion < 2; fusion++) {
        ASSERT_OK(vxSetContextAttribute(context, VXL_CONTEXT_FUSION, &fusion, sizeof(fusion)));
        to[fusion] = new_raster(WIDTH, HEIGHT, fusion ? GUARD_AFTER : GUARD_BEFORE);
        struct rig rig = new_rig(context, &warp, &from, &to[fusion]);
        vx_image warped = vxCreateVirtualImage(rig.graph, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
        ASSERT_OK(vxSetParameterByIndex(rig.node, 3, (vx_reference)warped));
        vx_node blur = vxGaussian3x3Node(rig.graph, warped, rig.output);
        ASSERT_OK(vxSetNodeAttribute(blur, VX_NODE_BORDER, &border, sizeof(border)));
        run_rig(&rig, &warp);
        ASSERT_OK(vxReleaseNode(&blur));
        ASSERT_OK(vxReleaseImage(&warped));
        free_rig(&rig);
    }
    ck_assert_int_eq(memcmp(to[0].pixels, to[1].pixels, (size_t)WIDTH * HEIGHT), 0);
    free_raster(&from);
    free_raster(&to[0]);
    free_raster(&to[1]);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

TCase *sweeps(void)
{
    TCase *cases = tcase_create("sweeps");
    tcase_add_loop_test(cases, angles_and_scales, 0, TARGETS);
    tcase_add_loop_test(cases, quarter_turns, 0, TARGETS);
    tcase_add_loop_test(cases, narrow_images, 0, TARGETS);
    tcase_add_loop_test(cases, vanishing_line, 0, TARGETS);
    tcase_add_loop_test(cases, largest_coordinates, 0, TARGETS);
    tcase_add_loop_test(cases, offsets_past_32_bits, 0, ON_GPU);
    tcase_add_loop_test(cases, head_of_a_fused_group, 0, TARGETS);
    tcase_add_test(cases, several_threads);
    return cases;
}
