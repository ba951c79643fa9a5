/* A context's settings and thread pool, from creation to destruction. */
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime/pool.h"
#include "runtime/settings.h"

static unsigned usable_cores(void)
{
    cpu_set_t cores;
    long count = sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores)
                                                                  : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)VXL_MAX(1, VXL_MIN(count, VXL_MAX_THREADS));
}

struct vxl_targets *vxl_targets_create(void)
{
    struct vxl_targets *targets = calloc(1, sizeof(*targets));
    if (!targets || !(targets->pool = vxl_pool_create())) {
        free(targets);
        return nullptr;
    }
    pthread_mutex_init(&targets->lock, nullptr);
    pthread_mutex_init(&targets->queue_lock, nullptr);
    pthread_mutex_init(&targets->pending_lock, nullptr);
    set_text(targets->default_target, getenv("VXLITE_TARGET"));
    set_text(targets->default_isa, getenv("VXLITE_ISA"));
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++)
        set_text(targets->places[place].selector, getenv(vxl_target_list[place].device_variable));

    targets->threads = usable_cores();
    const char *text = getenv("VXLITE_THREADS");
    if (text && *text) {
        char *end = nullptr;
        long threads = strtol(text, &end, 10);
        if (*end == '\0' && threads >= 1 && threads <= VXL_MAX_THREADS)
            targets->threads = (unsigned)threads;
        else
            set_text(targets->bad_threads, text);
    }
    vxl_pool_set_seats(targets->pool, targets->threads);
    return targets;
}

void vxl_targets_destroy(struct vxl_targets *targets)
{
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++) {
        if (targets->places[place].queue)
            vxl_target_list[place].backend->close_queue(targets->places[place].queue);
        if (targets->places[place].device)
            vxl_target_list[place].close(targets->places[place].device);
    }
    vxl_pool_destroy(targets->pool);
    pthread_mutex_destroy(&targets->lock);
    pthread_mutex_destroy(&targets->queue_lock);
    pthread_mutex_destroy(&targets->pending_lock);
    free(targets);
}

unsigned vxl_targets_threads(struct vxl_targets *targets)
{
    pthread_mutex_lock(&targets->lock);
    unsigned threads = targets->threads;
    pthread_mutex_unlock(&targets->lock);
    return threads;
}

void vxl_targets_set_threads(struct vxl_targets *targets, unsigned threads)
{
    pthread_mutex_lock(&targets->lock);
    targets->threads = threads;
    targets->bad_threads[0] = '\0';
    vxl_pool_set_seats(targets->pool, threads);
    pthread_mutex_unlock(&targets->lock);
}

struct vxl_pool *vxl_targets_pool(struct vxl_targets *targets)
{
    return targets->pool;
}
