#include "conformance/framework/framework.h"

START_TEST(a_library_is_loaded_once_and_unloaded_when_unused)
{
    ASSERT_OK(vxLoadKernels(context, VXL_TEST_MODULE));
    ASSERT_OK(vxLoadKernels(context, VXL_TEST_MODULE));
    ck_assert_uint_eq(context_count(VX_CONTEXT_MODULES), 1);
    vx_kernel kernel = require_object(vxGetKernelByName(context, "test.module"));
    vx_node node = vxCreateGenericNode(graph, kernel);
    ASSERT_OK(vxReleaseKernel(&kernel));
    ASSERT_REFUSED(vxUnloadKernels(context, VXL_TEST_MODULE), VX_FAILURE, "removing the kernels");
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_NOT_IMPLEMENTED, "node 1 (test.module)");
    ASSERT_OK(vxRemoveNode(&node));
    ASSERT_OK(vxUnloadKernels(context, VXL_TEST_MODULE));
    ck_assert_uint_eq(context_count(VX_CONTEXT_MODULES), 0);
    ck_assert_int_ne(vxGetStatus(REF(vxGetKernelByName(context, "test.module"))), VX_SUCCESS);
    ASSERT_OK(vxLoadKernels(context, VXL_TEST_MODULE));
}
END_TEST

static vx_status VX_API_CALL publish(vx_context to)
{
    calls.initialisations++;
    return vxLoadKernels(to, VXL_TEST_MODULE);
}

static vx_status VX_API_CALL unpublish(vx_context from)
{
    calls.deinitialisations += vxGetStatus(REF(from)) == VX_SUCCESS;
    return VX_SUCCESS;
}

START_TEST(a_registered_module_may_load_another_and_goes_with_its_context)
{
    vx_context own = vxCreateContext();
    ASSERT_OK(vxRegisterKernelLibrary(own, "registered", publish, unpublish));
    ck_assert_int_eq(calls.initialisations, 0);
    ASSERT_OK(vxLoadKernels(own, "registered"));
    require_object(vxGetKernelByName(own, "test.module"));
    ASSERT_OK(vxReleaseContext(&own));
    ck_assert(calls.initialisations == 1 && calls.deinitialisations == 1);
}
END_TEST

START_TEST(bad_modules_are_refused)
{
    const vx_status bad = VX_ERROR_INVALID_PARAMETERS;
    ASSERT_REFUSED(vxLoadKernels(context, "vxlite-absent"), bad, "libvxlite-absent.so");
    ASSERT_REFUSED(vxLoadKernels(context, VXL_LIBRARY), VX_ERROR_INVALID_MODULE,
                   "vxPublishKernels");
    ASSERT_REFUSED(vxLoadKernels(context, nullptr), bad, "given NULL");
    ASSERT_REFUSED(vxUnloadKernels(context, "other"), bad, "a loaded module");
    ASSERT_REFUSED(vxRegisterKernelLibrary(context, "other", nullptr, unpublish), bad, "publish");
}
END_TEST

void add_module_tests(TCase *, TCase *cpu)
{
    tcase_add_test(cpu, a_library_is_loaded_once_and_unloaded_when_unused);
    tcase_add_test(cpu, a_registered_module_may_load_another_and_goes_with_its_context);
    tcase_add_test(cpu, bad_modules_are_refused);
}
