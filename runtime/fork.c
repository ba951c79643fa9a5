/* What a forked child keeps. It has only the thread that forked, so it gives up each context that
 * another one was using, or that has a device, whose driver has threads too. A call there could
 * wait for such a thread for ever. */
#include "runtime/locks.h"
#include "runtime/registry.h"
#include "runtime/runner.h"
#include "runtime/settings.h"

static struct vxl_fork_watch *watches;

static bool is_taken(pthread_mutex_t *lock)
{
    if (pthread_mutex_trylock(lock) != 0)
        return true;
    pthread_mutex_unlock(lock);
    return false;
}

static bool has_users(struct vxl_monitor *monitor)
{
    return is_taken(&monitor->lock) || monitor->waiters > 0;
}

static bool has_device(const struct vxl_targets *targets)
{
    for (enum vxl_place place = 0; place < VXL_PLACES; place++) {
        if (targets->places[place].device)
            return true;
    }
    return false;
}

static bool is_context_busy(vx_context context)
{
    struct vxl_targets *targets = context->targets;
    bool is_complete = targets && context->events;
    return !is_complete || has_device(targets) || is_taken(&context->lock) ||
           is_taken(&context->log_lock) || is_taken(&targets->lock) ||
           has_users(vxl_events_monitor(context->events));
}

static bool is_graph_busy(vx_graph graph)
{
    struct vxl_runner *runner = graph->runner;
    return is_taken(&graph->lock) || (runner && (runner->runs > 0 || has_users(&runner->monitor) ||
                                                 has_users(vxl_events_monitor(runner->events))));
}

static bool is_busy(vx_reference object)
{
    if (object->type == VX_TYPE_CONTEXT)
        return is_context_busy((vx_context)object);
    if (object->type == VX_TYPE_GRAPH)
        return is_graph_busy((vx_graph)object);
    return object->buffer && is_taken(&object->buffer->lock);
}

static void go_on_in_child(void)
{
    vxl_reset_locks();
    for (const struct vxl_fork_watch *watch = watches; watch; watch = watch->next)
        watch->reset(watch->owner);
    vxl_disown_contexts(is_busy);
}

/* On loading, since even a call without a context takes a lock. */
[[gnu::constructor]] static void install_handlers(void)
{
    pthread_atfork(vxl_lock_all, vxl_unlock_all, go_on_in_child);
}

void vxl_watch_forks(struct vxl_fork_watch *watch)
{
    vxl_lock(VXL_FORK_WATCHES_LOCK);
    watch->next = watches;
    watches = watch;
    vxl_unlock(VXL_FORK_WATCHES_LOCK);
}

void vxl_unwatch_forks(struct vxl_fork_watch *watch)
{
    vxl_lock(VXL_FORK_WATCHES_LOCK);
    struct vxl_fork_watch **link = &watches;
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
    vxl_unlock(VXL_FORK_WATCHES_LOCK);
}
