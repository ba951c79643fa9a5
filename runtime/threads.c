#include "runtime/threads.h"

#include <errno.h>
#include <signal.h>
#include <time.h>

/* The application's signals should reach its own threads; a fault stays with its cause. */
int vxl_start_thread(pthread_t *thread, void *(*main_function)(void *), void *argument)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t blocked, previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < VXL_COUNT(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    int error = pthread_create(thread, nullptr, main_function, argument);
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    return error;
}

void vxl_monitor_init(struct vxl_monitor *monitor)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    *monitor = (struct vxl_monitor){.waiters = 0};
    pthread_mutex_init(&monitor->lock, nullptr);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
}

void vxl_monitor_close(struct vxl_monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
    monitor->is_closed = true;
    pthread_cond_broadcast(&monitor->changed);
    while (monitor->waiters)
        pthread_cond_wait(&monitor->changed, &monitor->lock);
    pthread_mutex_unlock(&monitor->lock);
}

void vxl_monitor_destroy(struct vxl_monitor *monitor)
{
    vxl_monitor_close(monitor);
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

static struct timespec deadline_after(vx_uint32 milliseconds)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t nanoseconds = time.tv_nsec + (int64_t)milliseconds * 1000000;
    time.tv_sec += nanoseconds / 1000000000;
    time.tv_nsec = nanoseconds % 1000000000;
    return time;
}

vx_status vxl_monitor_await(const char *function, struct vxl_monitor *monitor,
                            bool (*is_ready)(const void *subject), const void *subject,
                            vx_uint32 milliseconds)
{
    const struct timespec deadline = deadline_after(milliseconds);
    int error = 0;
    monitor->waiters++;
    while (!is_ready(subject) && !monitor->is_closed && error != ETIMEDOUT)
        error = milliseconds == VX_TIMEOUT_WAIT_FOREVER
                    ? pthread_cond_wait(&monitor->changed, &monitor->lock)
                    : pthread_cond_timedwait(&monitor->changed, &monitor->lock, &deadline);
    monitor->waiters--;
    if (monitor->is_closed)
        pthread_cond_broadcast(&monitor->changed);
    if (is_ready(subject))
        return VX_SUCCESS;
    return monitor->is_closed
               ? vxl_fail(nullptr, VX_FAILURE, "%s: the graph or context was released", function)
               : vxl_fail(nullptr, VX_ERROR_TIMEOUT, "%s: still waiting after the timeout of %u ms",
                          function, milliseconds);
}
