/* References on their way through a graph parameter's queue. */
#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/pipeline.h"

struct vxl_feed *vxl_expect_feed(const struct vxl_runner *runner, vx_uint32 index)
{
    struct vxl_feed *feed = vxl_find_feed(runner, index);
    if (!feed)
        vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                 "expected a parameter that vxSetGraphScheduleConfig gave a queue, given index %u",
                 index);
    return feed;
}

bool vxl_reserve_entries(struct vxl_feed *feed, size_t count)
{
    if (count <= feed->capacity)
        return true;
    size_t capacity = VXL_MAX(count, 2 * feed->capacity);
    struct vxl_feed_entry *entries = calloc(capacity, sizeof *entries);
    if (!entries)
        return false;
    for (uint64_t n = feed->dequeued; n < feed->enqueued && feed->capacity; n++)
        entries[n % capacity] = feed->entries[n % feed->capacity];
    free(feed->entries);
    feed->entries = entries;
    feed->capacity = capacity;
    return true;
}

/* What a delay starts with comes out without having gone in. */
void vxl_count_out(vx_reference ref)
{
    unsigned count = ref->enqueued;
    while (count && !atomic_compare_exchange_weak(&ref->enqueued, &count, count - 1))
        continue;
}

size_t vxl_count_ready(const struct vxl_runner *runner)
{
    size_t frames = SIZE_MAX;
    for (unsigned i = 0; i < runner->feed_count; i++)
        frames = VXL_MIN(frames, runner->feeds[i].enqueued - runner->feeds[i].started);
    return frames;
}

void vxl_consume(struct vxl_runner *runner, struct vxl_feed *feed, uint64_t entry)
{
    feed->entries[entry % feed->capacity].is_consumed = true;
    while (feed->done < feed->started && feed->entries[feed->done % feed->capacity].is_consumed) {
        feed->done++;
        vxl_announce_parameter(runner, feed->index);
        pthread_cond_broadcast(&runner->monitor.changed);
    }
}

static vx_status count_in(const struct vxl_feed *feed, vx_reference ref)
{
    if (!vxl_is_listed(feed, ref))
        return vxl_fail(nullptr,
                        vxl_is(ref, VX_TYPE_REFERENCE) ? VX_ERROR_INVALID_PARAMETERS
                                                       : VX_ERROR_INVALID_REFERENCE,
                        "expected a reference in the list of parameter %u, given %s that is not",
                        feed->index, vxl_describe(ref));
    if (ref->enqueued++ == 0 || !feed->is_output)
        return VX_SUCCESS;
    ref->enqueued--;
    return vxl_fail(nullptr, VX_FAILURE,
                    "expected a free reference for the output parameter %u, given one that is "
                    "still enqueued",
                    feed->index);
}

/* Under the monitor. Sets the error text but does not log it. */
static vx_status enqueue(struct vxl_runner *runner, vx_uint32 index, const vx_reference *refs,
                         vx_uint32 count)
{
    struct vxl_feed *feed = vxl_expect_feed(runner, index);
    if (!feed)
        return VX_ERROR_INVALID_PARAMETERS;
    for (vx_uint32 i = 0; i < count; i++) {
        vx_status status = count_in(feed, refs[i]);
        if (status == VX_SUCCESS &&
            !vxl_reserve_entries(feed, feed->enqueued - feed->dequeued + i + 1)) {
            status = vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for a longer queue");
            i++;
        }
        if (status != VX_SUCCESS) {
            while (i > 0)
                vxl_count_out(refs[--i]);
            return status;
        }
    }
    for (vx_uint32 i = 0; i < count; i++)
        feed->entries[feed->enqueued++ % feed->capacity] = (struct vxl_feed_entry){refs[i]};
    vxl_start_frames(runner);
    return VX_SUCCESS;
}

/* Under the monitor, which it leaves for a while. It counts as a waiter then, so that another
 * thread's release lets it finish. */
static vx_status prepare(const char *function, struct vxl_runner *runner)
{
    runner->monitor.waiters++;
    pthread_mutex_unlock(&runner->monitor.lock);
    vx_status status = vxl_graph_lock(function, runner->graph);
    if (status == VX_SUCCESS) {
        status = vxl_graph_refresh(runner->graph);
        vxl_graph_unlock(runner->graph);
    }
    pthread_mutex_lock(&runner->monitor.lock);
    runner->monitor.waiters--;
    pthread_cond_broadcast(&runner->monitor.changed);
    return status;
}

vx_status vxGraphParameterEnqueueReadyRef(vx_graph graph, vx_uint32 index, const vx_reference *refs,
                                          vx_uint32 count)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(__func__, graph, &runner);
    if (status != VX_SUCCESS)
        return status;
    if (!refs) {
        vxl_refuse_null(__func__, graph, "refs");
        return VX_ERROR_INVALID_PARAMETERS;
    }
    pthread_mutex_lock(&runner->monitor.lock);
    while (!runner->pipeline && vxl_find_feed(runner, index)) {
        status = prepare(__func__, runner);
        if (status != VX_SUCCESS) {
            pthread_mutex_unlock(&runner->monitor.lock);
            return status;
        }
    }
    status = enqueue(runner, index, refs, count);
    pthread_mutex_unlock(&runner->monitor.lock);
    return vxl_report(__func__, graph, status);
}

/* The queues may be configured anew while a thread waits, so it keeps only the index. */
struct wish {
    const struct vxl_runner *runner;
    vx_uint32 index;
};

static bool is_settled(const void *subject)
{
    const struct wish *wish = subject;
    const struct vxl_feed *feed = vxl_find_feed(wish->runner, wish->index);
    return !feed || feed->done > feed->dequeued;
}

static bool needs_attention(const void *subject)
{
    const struct vxl_runner *runner = ((const struct wish *)subject)->runner;
    return is_settled(subject) || (!runner->is_paused && vxl_has_stranded_frames(runner));
}

/* Under the monitor. */
static vx_status await_reference(const char *function, struct vxl_runner *runner, vx_uint32 index)
{
    const struct wish wish = {runner, index};
    for (;;) {
        vx_status status =
            vxl_monitor_await(function, &runner->monitor, needs_attention, &wish, runner->timeout);
        if (status != VX_SUCCESS || is_settled(&wish))
            return status;
        status = prepare(function, runner);
        if (status != VX_SUCCESS)
            return status;
    }
}

vx_status vxGraphParameterDequeueDoneRef(vx_graph graph, vx_uint32 index, vx_reference *refs,
                                         vx_uint32 most, vx_uint32 *count)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(__func__, graph, &runner);
    if (status != VX_SUCCESS)
        return status;
    if (!refs || !count || !most)
        return vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected room for a reference and a count, given none", __func__);
    *count = 0;
    pthread_mutex_lock(&runner->monitor.lock);
    status = await_reference(__func__, runner, index);
    struct vxl_feed *feed = vxl_expect_feed(runner, index);
    while (feed && *count < most && feed->dequeued < feed->done) {
        refs[*count] = feed->entries[feed->dequeued++ % feed->capacity].ref;
        vxl_count_out(refs[(*count)++]);
    }
    pthread_mutex_unlock(&runner->monitor.lock);
    return feed ? status : vxl_report(__func__, graph, VX_ERROR_INVALID_PARAMETERS);
}

vx_status vxGraphParameterCheckDoneRef(vx_graph graph, vx_uint32 index, vx_uint32 *count)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(__func__, graph, &runner);
    if (status != VX_SUCCESS)
        return status;
    if (!count) {
        vxl_refuse_null(__func__, graph, "count");
        return VX_ERROR_INVALID_PARAMETERS;
    }
    pthread_mutex_lock(&runner->monitor.lock);
    const struct vxl_feed *feed = vxl_expect_feed(runner, index);
    *count = feed ? (vx_uint32)(feed->done - feed->dequeued) : 0;
    pthread_mutex_unlock(&runner->monitor.lock);
    return vxl_report(__func__, graph, feed ? VX_SUCCESS : VX_ERROR_INVALID_PARAMETERS);
}
