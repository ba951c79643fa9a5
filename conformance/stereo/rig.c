#include "conformance/stereo/rig.h"

#include <string.h>

#include "conformance/harness/random.h"

static vx_image import(vx_context context, const struct value *image)
{
    const vx_imagepatch_addressing_t layout = {
        image->width, image->height, (vx_int32)image->format->pixel_bytes, (vx_int32)image->pitch};
    void *const planes[] = {image->pixels};
    return vxCreateImageFromHandle(context, image->format->format, &layout, planes,
                                   VX_MEMORY_TYPE_HOST);
}

struct rig open_rig(const struct problem *problem, const char *target, vx_uint32 threads)
{
    struct rig rig = {
        .context = vxCreateContext(),
        .left = new_image(problem->format, problem->width, problem->height),
        .right = new_image(problem->format, problem->width, problem->height),
        .disparity = new_image(VX_DF_IMAGE_S16, problem->width, problem->height),
        .subpixel = new_image(VXL_DF_IMAGE_F32, problem->width, problem->height),
    };
    ASSERT_OK(vxSetContextAttribute(rig.context, VXL_CONTEXT_THREADS, &threads, sizeof(threads)));
    rig.graph = vxCreateGraph(rig.context);
    rig.node = vxlStereoBPSubpixelNode(
        rig.graph, import(rig.context, &rig.left), import(rig.context, &rig.right),
        &problem->params, import(rig.context, &rig.disparity),
        problem->has_subpixel ? import(rig.context, &rig.subpixel) : nullptr);
    ASSERT_OK(vxSetNodeTarget(rig.node, VX_TARGET_STRING, target));
    return rig;
}

void close_rig(struct rig *rig)
{
    ASSERT_OK(vxReleaseContext(&rig->context));
    free_value(&rig->left);
    free_value(&rig->right);
    free_value(&rig->disparity);
    free_value(&rig->subpixel);
}

void run_rig(const struct rig *rig)
{
    memset(rig->disparity.pixels, 0x55, rig->disparity.pitch * rig->disparity.height);
    ASSERT_OK(vxProcessGraph(rig->graph));
}

void draw_shifted_noise(const struct rig *rig, int shift)
{
    size_t bytes = row_bytes(&rig->left), skip = (size_t)shift * rig->left.format->pixel_bytes;
    for (int y = 0; y < rig->left.height; y++) {
        for (size_t i = 0; i < bytes; i++) {
            pixel_address(&rig->left, 0, y)[i] = (uint8_t)mix(y, i);
            pixel_address(&rig->right, 0, y)[i] = (uint8_t)mix(y, i + skip);
        }
    }
}

void assert_flat(const struct value *disparity, int expected, int first)
{
    for (int y = 0; y < disparity->height; y++) {
        for (int x = 0; x < disparity->width; x++) {
            bool is_frame =
                x == 0 || y == 0 || x == disparity->width - 1 || y == disparity->height - 1;
            int given = (int)sample_at(disparity, x, y, 0), wanted = is_frame ? 0 : expected;
            if (given != wanted && (is_frame || x >= first))
                ck_abort_msg("expected %d at (%d, %d), given %d", wanted, x, y, given);
        }
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("stereo");
    suite_add_tcase(suite, result_tests());
    suite_add_tcase(suite, refined_tests());
    suite_add_tcase(suite, limit_tests());
    suite_add_tcase(suite, large_tests());
    return suite;
}
