/* The thread pool by itself. A test that needs threads to meet hangs if they do not. */
#include "runtime/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "conformance/suite.h"

enum {
    SEATS = 4,
    CALLERS = 7,
    TASKS = 24
};

static struct vxl_pool *pool;
static atomic_int present, faults;

static void start(void)
{
    present = faults = 0;
    pool = vxl_pool_create();
    vxl_pool_set_seats(pool, SEATS);
    ASSERT_OK(vxl_pool_reserve(pool, SEATS));
}

static void stop(void)
{
    vxl_pool_destroy(pool);
    ck_assert_int_eq(faults, 0);
}

static void on_threads(int count, void *(*function)(void *))
{
    pthread_t threads[CALLERS];
    for (int i = 0; i < count; i++)
        ck_assert_int_eq(pthread_create(&threads[i], nullptr, function, nullptr), 0);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], nullptr);
}

struct tally {
    unsigned threads;
    int runs[TASKS];
    atomic_bool is_busy[SEATS];
};

static void count_task(const void *job, unsigned task, unsigned worker)
{
    struct tally *tally = (struct tally *)job;
    faults += worker >= tally->threads || atomic_exchange(&tally->is_busy[worker], true);
    tally->runs[task]++;
    for (volatile int i = 0; i < 300; i++)
        continue;
    tally->is_busy[worker] = false;
}

static void *run_many(void *unused)
{
    for (unsigned round = 0; round < 200; round++) {
        struct tally tally = {round % SEATS + 1};
        vxl_pool_sit(pool, tally.threads);
        faults += ++present > SEATS;
        vxl_pool_run(pool, tally.threads, TASKS, count_task, &tally);
        present--;
        vxl_pool_rise(pool);
        for (int task = 0; task < TASKS; task++)
            faults += tally.runs[task] != 1;
    }
    return unused;
}

START_TEST(callers_take_turns_and_each_task_runs_once)
{
    on_threads(_i ? CALLERS : 2, run_many);
}
END_TEST

static void meet(const void *, unsigned, unsigned)
{
    for (present++; present < SEATS;)
        sched_yield();
}

static void *run_pair(void *unused)
{
    vxl_pool_run(pool, 2, 2, meet, nullptr);
    return unused;
}

START_TEST(a_second_caller_gets_help_too)
{
    on_threads(2, run_pair);
}
END_TEST

static void expect_caller(const void *, unsigned, unsigned worker)
{
    faults += worker != 0;
    nanosleep(&(struct timespec){.tv_nsec = 100000}, nullptr);
}

static pthread_barrier_t barrier;

static void *run_among_others(void *unused)
{
    vxl_pool_sit(pool, 1);
    pthread_barrier_wait(&barrier);
    vxl_pool_run(pool, SEATS, TASKS, expect_caller, nullptr);
    pthread_barrier_wait(&barrier);
    vxl_pool_rise(pool);
    return unused;
}

START_TEST(the_pools_threads_give_their_seats_to_callers)
{
    pthread_barrier_init(&barrier, nullptr, SEATS);
    on_threads(SEATS, run_among_others);
    pthread_barrier_destroy(&barrier);
}
END_TEST

/* Threads that spun would never let the process's clock stand nearly still. */
START_TEST(an_idle_pool_sleeps)
{
    vxl_pool_run(pool, SEATS, SEATS, meet, nullptr);
    clock_t before;
    do {
        before = clock();
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, nullptr);
    } while (clock() - before > CLOCKS_PER_SEC / 500);
    ck_assert_int_eq(present, SEATS);
}
END_TEST

static vx_status run_both_ways(vx_graph graph)
{
    return vxProcessGraph(graph) | vxScheduleGraph(graph) | vxWaitGraph(graph);
}

START_TEST(a_forked_child_gets_threads_of_its_own)
{
    vx_context context = vxCreateContext();
    ASSERT_OK(vxSetContextAttribute(context, VXL_CONTEXT_THREADS, &(vx_uint32){SEATS},
                                    sizeof(vx_uint32)));
    vx_graph graph = vxCreateGraph(context);
    vxBox3x3Node(graph, vxCreateImage(context, 1024, 1024, VX_DF_IMAGE_U8),
                 vxCreateImage(context, 1024, 1024, VX_DF_IMAGE_U8));
    ASSERT_OK(run_both_ways(graph));
    pid_t child = fork();
    if (child == 0) {
        vxl_pool_run(pool, SEATS, SEATS, meet, nullptr);
        _exit(run_both_ways(graph) != VX_SUCCESS || vxReleaseContext(&context) != VX_SUCCESS);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    ASSERT_OK(run_both_ways(graph));
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("pool");
    TCase *tests = tcase_create("pool");
    suite_add_tcase(suite, tests);
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_loop_test(tests, callers_take_turns_and_each_task_runs_once, 0, 2);
    tcase_add_test(tests, a_second_caller_gets_help_too);
    tcase_add_test(tests, the_pools_threads_give_their_seats_to_callers);
    tcase_add_test(tests, an_idle_pool_sleeps);
#ifdef __x86_64__
    bool can_fork = strlen(VXL_SANITIZE) == 0;
#else
    bool can_fork = false;
#endif
    if (can_fork)
        tcase_add_test(tests, a_forked_child_gets_threads_of_its_own);
    else
        puts("Skipped: threads after a fork, which sanitizers and emulators do not survive");
    return suite;
}
