/* Where the library's threads run, and that they rest. */
#include <sched.h>
#include <unistd.h>

#include "conformance/process.h"
#include "conformance/threads/suite.h"

/* Calls it for each thread but this one, and returns how many there are. */
static int visit_threads(void (*visit)(const char *status_path, int id, void *state), void *state)
{
    glob_t found = {};
    int count = 0;
    ck_assert_int_eq(glob("/proc/self/task/*/status", 0, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        int id = (int)status_number_in(found.gl_pathv[i], "Pid:");
        if (id != gettid()) {
            visit(found.gl_pathv[i], id, state);
            count++;
        }
    }
    globfree(&found);
    return count;
}

/* Starts the threads of the pool and of a pipeline, and leaves them with no work. */
static void run_a_frame(void)
{
    vx_reference input = REF(image_of(LARGE_WIDTH, LARGE_HEIGHT, U8));
    vx_graph own = vxCreateGraph(context);
    set_threads(3);
    vxMedian3x3Node(own, (vx_image)input, image_of(LARGE_WIDTH, LARGE_HEIGHT, U8));
    ASSERT_OK(vxSetGraphScheduleConfig(own, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 1,
                                       &(vx_graph_parameter_queue_params_t){0, 1, &input}));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(own, 0, &input, 1));
    ASSERT_OK(vxWaitGraph(own));
}

static void compare_cores(const char *, int id, void *allowed)
{
    cpu_set_t cores;
    ck_assert_int_eq(sched_getaffinity(id, sizeof cores, &cores), 0);
    ck_assert(CPU_EQUAL(&cores, (cpu_set_t *)allowed));
}

START_TEST(threads_keep_to_the_allowed_cores)
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    CPU_SET(sched_getcpu(), &allowed);
    ck_assert_int_eq(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    unsetenv("VXLITE_THREADS");
    context = vxCreateContext();
    ck_assert_uint_eq(context_count(VXL_CONTEXT_THREADS), 1);
    run_a_frame();
    ck_assert_int_ge(visit_threads(compare_cores, &allowed), 3);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

/* A thread that spins is never asleep, and one that polls is switched in and out. */
static void add_activity(const char *path, int, void *sum)
{
    static long long looks;
    char state = 0;
    FILE *status = fopen(path, "r");
    ck_assert_ptr_nonnull(status);
    for (char line[256]; !state && fgets(line, sizeof line, status);)
        state = strncmp(line, "State:\t", 7) == 0 ? line[7] : 0;
    fclose(status);
    *(long long *)sum +=
        state == 'S' ? status_number_in(path, "voluntary_ctxt_switches:") : ++looks;
}

static long long activity_of_others(void)
{
    long long sum = 0;
    ck_assert_int_ge(visit_threads(add_activity, &sum), 3);
    return sum;
}

/* It would not end if a thread spun or polled. */
START_TEST(an_idle_context_takes_no_time)
{
    run_a_frame();
    long long before = 0;
    for (int calm = 0; calm < 100; doze()) {
        long long now = activity_of_others();
        calm = now == before ? calm + 1 : 0;
        before = now;
    }
}
END_TEST

void add_resting_tests(TCase *tests)
{
    tcase_add_test(tests, threads_keep_to_the_allowed_cores);
    tcase_add_test(tests, an_idle_context_takes_no_time);
}
