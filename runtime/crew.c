/* The threads for work that may block. */
#include <stdlib.h>
#include <string.h>

#include "runtime/threads.h"

struct member {
    pthread_t thread;
    struct member *next;
    bool is_lost; /* in a fork */
};

struct vxl_crew {
    struct vxl_monitor monitor;
    struct vxl_errand *first, **end;
    struct member *members;
    unsigned threads, booked;
    struct vxl_fork_watch watch;
};

static thread_local bool is_crew_thread;

bool vxl_is_crew_thread(void)
{
    return is_crew_thread;
}

static void *serve(void *argument)
{
    struct vxl_crew *crew = argument;
    is_crew_thread = true;
    pthread_mutex_lock(&crew->monitor.lock);
    while (crew->first || !crew->monitor.is_closed) {
        if (!crew->first) {
            pthread_cond_wait(&crew->monitor.changed, &crew->monitor.lock);
            continue;
        }
        const struct vxl_errand errand = *crew->first;
        crew->first = errand.next;
        if (!crew->first)
            crew->end = &crew->first;
        pthread_mutex_unlock(&crew->monitor.lock);
        errand.run(errand.argument);
        pthread_mutex_lock(&crew->monitor.lock);
    }
    pthread_mutex_unlock(&crew->monitor.lock);
    return nullptr;
}

static void start_afresh(void *owner)
{
    struct vxl_crew *crew = owner;
    vxl_monitor_init(&crew->monitor);
    crew->first = nullptr;
    crew->end = &crew->first;
    crew->threads = 0;
    for (struct member *member = crew->members; member; member = member->next)
        member->is_lost = true;
}

struct vxl_crew *vxl_crew_create(void)
{
    struct vxl_crew *crew = calloc(1, sizeof *crew);
    if (!crew)
        return nullptr;
    start_afresh(crew);
    crew->watch = (struct vxl_fork_watch){start_afresh, crew};
    vxl_watch_forks(&crew->watch);
    return crew;
}

void vxl_crew_destroy(struct vxl_crew *crew)
{
    if (!crew)
        return;
    vxl_unwatch_forks(&crew->watch);
    vxl_monitor_close(&crew->monitor);
    for (struct member *member = crew->members, *next; member; member = next) {
        next = member->next;
        if (!member->is_lost)
            pthread_join(member->thread, nullptr);
        free(member);
    }
    vxl_monitor_destroy(&crew->monitor);
    free(crew);
}

static vx_status grow(struct vxl_crew *crew, unsigned threads)
{
    for (; crew->threads < threads; crew->threads++) {
        struct member *member = calloc(1, sizeof *member);
        if (!member)
            return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for another thread");
        int error = vxl_start_thread(&member->thread, serve, crew);
        if (error != 0) {
            free(member);
            return vxl_fail(nullptr, VX_ERROR_NO_RESOURCES, "cannot start a thread: %s",
                            strerror(error));
        }
        member->next = crew->members;
        crew->members = member;
    }
    return VX_SUCCESS;
}

vx_status vxl_crew_book(struct vxl_crew *crew, unsigned count)
{
    pthread_mutex_lock(&crew->monitor.lock);
    vx_status status = grow(crew, crew->booked + count);
    crew->booked += status == VX_SUCCESS ? count : 0;
    pthread_mutex_unlock(&crew->monitor.lock);
    return status;
}

void vxl_crew_unbook(struct vxl_crew *crew, unsigned count)
{
    pthread_mutex_lock(&crew->monitor.lock);
    crew->booked -= count;
    pthread_mutex_unlock(&crew->monitor.lock);
}

void vxl_crew_send(struct vxl_crew *crew, struct vxl_errand *errand)
{
    pthread_mutex_lock(&crew->monitor.lock);
    /* Threads are missing only in a forked child. */
    grow(crew, crew->booked);
    errand->next = nullptr;
    *crew->end = errand;
    crew->end = &errand->next;
    pthread_mutex_unlock(&crew->monitor.lock);
    pthread_cond_signal(&crew->monitor.changed);
}
