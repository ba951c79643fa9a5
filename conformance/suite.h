/* Each test program defines one suite, and main.c runs it. */
#ifndef VXL_CONFORMANCE_SUITE_H
#define VXL_CONFORMANCE_SUITE_H

#include <check.h>

#include <vxlite/vxlite.h>

/* Public test data. A test that needs it says that it is skipped where the folder is absent. */
#define TEST_DATA_DIR VXL_SOURCE_DIR "/../shared/data"

#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        vx_status status_ = (call);                                                                \
        ck_assert_msg(status_ == VX_SUCCESS, "%s gave %d: %s", #call, status_, vxlGetLastError()); \
    } while (0)

Suite *test_suite(void);

#endif
