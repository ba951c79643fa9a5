#include <pthread.h>

#include "conformance/framework/framework.h"

static void set_border(vx_enum mode, vx_uint8 level)
{
    vx_border_t border = {mode, {.reserved = {level}}};
    ASSERT_OK(vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof border));
}

START_TEST(calls_keep_nothing_of_the_application)
{
    if (!start_anywhere(_i))
        return;
    set_border(VX_BORDER_REPLICATE, 0);
    vx_uint32 before = context_count(VX_CONTEXT_REFERENCES);
    for (int call = 0; call < 3; call++) {
        vx_image input = noise_of(WIDTH, HEIGHT, U8, call), output = flat_image(0);
        vx_image expected = box_of(input), gone = input;
        ASSERT_OK(vxuBox3x3(context, input, output));
        assert_same_images(expected, output);
        ASSERT_OK(vxReleaseImage(&input) | vxReleaseImage(&output) | vxReleaseImage(&expected));
        ck_assert_int_eq(vxGetStatus(REF(gone)), VX_ERROR_INVALID_REFERENCE);
        ck_assert_uint_eq(context_count(VX_CONTEXT_REFERENCES), before);
    }
}
END_TEST

START_TEST(each_call_has_its_own_settings_and_checks)
{
    vx_image dot = image_of(1, 1, U8), output = image_of(1, 1, U8), wide = image_of(1, 1, S16);
    fill_image(dot, 9);
    for (int round = 0; round < 6; round++) {
        set_border(VX_BORDER_CONSTANT, (vx_uint8)(round % 3 * 9));
        ASSERT_OK(vxuBox3x3(context, dot, output));
        assert_filled(output, 1 + round % 3 * 8);
        ASSERT_OK(vxuConvertDepth(context, dot, wide, VX_CONVERT_POLICY_WRAP, round));
        assert_filled(wide, 9 << round);
    }
    vx_image uniform = vxCreateUniformImage(context, 1, 1, U8, &(vx_pixel_value_t){.U8 = 1});
    ASSERT_REFUSED(vxuConvertDepth(context, dot, wide, VX_CONVERT_POLICY_WRAP, 9),
                   VX_ERROR_INVALID_VALUE, "given 9");
    ASSERT_REFUSED(vxuBox3x3(context, dot, uniform), VX_ERROR_INVALID_PARAMETERS, "read-only");
    ASSERT_REFUSED(vxuBox3x3(context, dot, nullptr), VX_ERROR_NOT_SUFFICIENT, "given nothing");
    ASSERT_REFUSED(vxuBox3x3(context, dot, (vx_image)graph), VX_ERROR_INVALID_TYPE, "a graph");
    ASSERT_REFUSED(vxuBox3x3(context, dot, vxCreateVirtualImage(graph, 1, 1, U8)),
                   VX_ERROR_INVALID_SCOPE, "virtual");
    ASSERT_OK(vxuBox3x3(context, dot, output));
}
END_TEST

START_TEST(a_call_may_work_in_place)
{
    if (!start_anywhere(_i))
        return;
    set_border(VX_BORDER_REPLICATE, 0);
    vx_image image = noise_of(WIDTH, HEIGHT, U8, 1), expected = box_of(box_of(image));
    vx_uint32 before = context_count(VX_CONTEXT_REFERENCES);
    ASSERT_OK(vxuBox3x3(context, image, image) | vxuBox3x3(context, image, image));
    ck_assert_uint_eq(context_count(VX_CONTEXT_REFERENCES), before);
    assert_same_images(expected, image);

    vx_image left = roi_of(image, 0, 0, 30, 20), right = roi_of(image, 3, 2, 30, 20);
    expected = image_of(30, 20, U8);
    ASSERT_OK(vxuBox3x3(context, left, expected) | vxuBox3x3(context, left, right));
    assert_same_images(expected, right);

    vx_pyramid pyramid = vxCreatePyramid(context, 2, VX_SCALE_PYRAMID_HALF, WIDTH, HEIGHT, U8);
    fill_image(vxGetPyramidLevel(pyramid, 0), 7);
    ASSERT_OK(vxuGaussianPyramid(context, vxGetPyramidLevel(pyramid, 0), pyramid));
    assert_filled(vxGetPyramidLevel(pyramid, 1), 7);
}
END_TEST

/* No vector's length divides the width, so the last of a row overlaps the one before. */
START_TEST(two_handles_may_share_their_memory)
{
    static vx_uint8 pixels[3][80];
    const vx_imagepatch_addressing_t layout = {77, 3, 1, 80};
    vx_image images[2];
    for (int i = 0; i < 2; i++)
        images[i] =
            vxCreateImageFromHandle(context, U8, &layout, (void *[]){pixels}, VX_MEMORY_TYPE_HOST);
    fill_image(images[0], 1);
    for (int call = 1; call < 3; call++) {
        ASSERT_OK(vxuAdd(context, images[0], images[0], VX_CONVERT_POLICY_WRAP, images[1]));
        assert_filled(images[0], 1 << call);
    }
}
END_TEST

START_TEST(the_border_policy_spares_modes_that_work)
{
    const vx_enum policy = VX_BORDER_POLICY_RETURN_ERROR;
    ASSERT_OK(
        vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER_POLICY, &policy, sizeof policy));
    set_border(VXL_BORDER_MIRROR, 0);
    ASSERT_OK(vxuBox3x3(context, flat_image(1), flat_image(0)));
    ASSERT_OK(vxuConvertDepth(context, flat_image(1), image_of(WIDTH, HEIGHT, S16),
                              VX_CONVERT_POLICY_WRAP, 0));
}
END_TEST

/* With more sizes than the context keeps plans for. */
static void *call_often(void *level)
{
    for (int call = 0; call < 200; call++) {
        int side = 1 + (call % 2 ? call / 2 % 50 : 0);
        vx_image input = image_of(side, 5, U8), output = image_of(side, 5, U8);
        fill_image(input, *(int *)level);
        REQUIRE(vxuBox3x3(context, input, output));
        assert_filled(output, *(int *)level);
        REQUIRE(vxReleaseImage(&input) | vxReleaseImage(&output));
    }
    return nullptr;
}

START_TEST(threads_share_the_plans)
{
    int levels[] = {1, 2, 3};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(pthread_create(&threads[i], nullptr, call_often, &levels[i]), 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], nullptr);
}
END_TEST

void add_immediate_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, calls_keep_nothing_of_the_application);
    tcase_add_test(cpu, each_call_has_its_own_settings_and_checks);
    add_anywhere(anywhere, a_call_may_work_in_place);
    tcase_add_test(cpu, two_handles_may_share_their_memory);
    tcase_add_test(cpu, the_border_policy_spares_modes_that_work);
    tcase_add_test(cpu, threads_share_the_plans);
}
