#include "conformance/threads/suite.h"

#include <time.h>

bool use_own_context(vx_uint8 level)
{
    vx_context own = vxCreateContext();
    vx_status status =
        vxSetContextAttribute(own, VXL_CONTEXT_THREADS, &(vx_uint32){3}, sizeof(vx_uint32));
    vx_graph smoothing = vxCreateGraph(own);
    vx_image output = vxCreateImage(own, LARGE_WIDTH, LARGE_HEIGHT, U8);
    vxMedian3x3Node(
        smoothing,
        vxCreateUniformImage(own, LARGE_WIDTH, LARGE_HEIGHT, U8, &(vx_pixel_value_t){.U8 = level}),
        output);
    float mean = -1;
    status |= vxRegisterUserStruct(own, 4) ? vxScheduleGraph(smoothing) : VX_FAILURE;
    status |= vxWaitGraph(smoothing);
    status |= vxuMeanStdDev(own, output, &mean, nullptr);
    status |= vxReleaseContext(&own);
    return status == VX_SUCCESS && mean == (float)level;
}

void doze(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, nullptr);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("threads");
    add_sharing_tests(add_cpu_case(suite, "sharing"));
    /* A sanitizer has threads of its own, and locks that a fork does not wait for. */
    if (!SANITIZED) {
        add_resting_tests(add_cpu_case(suite, "resting"));
        add_fork_tests(add_cpu_case(suite, "forks"));
    }
    return suite;
}
