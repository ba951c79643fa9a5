/* A machine with neither runtime. The build puts empty files where this program looks for them. */
#include <stdlib.h>
#include <string.h>

#include "conformance/suite.h"

static const struct {
    const char *target, *reason;
} cases[] = {
#ifdef VXL_HAVE_OPENCL
    {"opencl", "the OpenCL loader is missing"},
#endif
#ifdef VXL_HAVE_CUDA
    {"cuda", "the NVIDIA driver is missing"},
#endif
};

static void expect_reason(const vxl_device_info_t *device, void *index)
{
    if (strcmp(device->target, cases[*(int *)index].target) != 0)
        return;
    ck_assert(!device->available && !device->selected);
    ck_assert_ptr_nonnull(strstr(device->text, cases[*(int *)index].reason));
}

START_TEST(a_missing_runtime_is_explained_and_auto_does_without)
{
    vx_context context = vxCreateContext();
    ASSERT_OK(vxlListDevices(context, expect_reason, &_i));
    vx_graph graph = vxCreateGraph(context);
    vx_node node = vxGaussian3x3Node(graph, vxCreateImage(context, 8, 8, VX_DF_IMAGE_U8),
                                     vxCreateImage(context, 8, 8, VX_DF_IMAGE_U8));
    ck_assert_int_eq(vxSetNodeTarget(node, VX_TARGET_STRING, cases[_i].target),
                     VX_ERROR_NOT_SUPPORTED);
    ck_assert_ptr_nonnull(strstr(vxlGetLastError(), cases[_i].reason));
    ASSERT_OK(vxSetNodeTarget(node, VX_TARGET_STRING, "auto"));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("backends_missing");
    TCase *tests = tcase_create("missing");
    tcase_add_loop_test(tests, a_missing_runtime_is_explained_and_auto_does_without, 0,
                        sizeof cases / sizeof *cases);
    suite_add_tcase(suite, tests);
    return suite;
}
