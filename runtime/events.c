/* The queues of events: one for a context, and one for each graph. */
#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/plan.h"
#include "runtime/runner.h"

enum {
    FIRST_CAPACITY = 256,
    /* An application that reads none of its events must not run out of memory. */
    MAX_EVENTS = 65536
};

struct vxl_events {
    struct vxl_monitor monitor;
    vx_event_t *ring;
    size_t capacity, first, count;
    size_t lost; /* since the last one was taken */
    bool is_disabled;
    _Atomic vx_uint32 timeout;
};

struct vxl_events *vxl_events_create(void)
{
    /* With room from the start, no event that a thread waits for is lost to a lack of memory. */
    struct vxl_events *events = calloc(1, sizeof *events);
    if (!events || !(events->ring = malloc(FIRST_CAPACITY * sizeof *events->ring))) {
        free(events);
        return nullptr;
    }
    events->capacity = FIRST_CAPACITY;
    vxl_monitor_init(&events->monitor);
    events->timeout = VX_TIMEOUT_WAIT_FOREVER;
    return events;
}

struct vxl_monitor *vxl_events_monitor(struct vxl_events *events)
{
    return &events->monitor;
}

void vxl_events_close(struct vxl_events *events)
{
    if (events)
        vxl_monitor_close(&events->monitor);
}

void vxl_events_destroy(struct vxl_events *events)
{
    if (!events)
        return;
    vxl_monitor_destroy(&events->monitor);
    free(events->ring);
    free(events);
}

static bool make_room(struct vxl_events *events)
{
    if (events->count < events->capacity)
        return true;
    size_t capacity = 2 * events->capacity;
    vx_event_t *ring = capacity <= MAX_EVENTS ? malloc(capacity * sizeof *ring) : nullptr;
    if (!ring)
        return false;
    for (size_t i = 0; i < events->capacity; i++)
        ring[i] = events->ring[(events->first + i) % events->capacity];
    free(events->ring);
    events->ring = ring;
    events->capacity = capacity;
    events->first = 0;
    return true;
}

/* VX_FAILURE if the queue is disabled, and VX_ERROR_NO_RESOURCES if it is full. */
static vx_status add(struct vxl_events *events, vx_event_t event, bool counts_loss)
{
    pthread_mutex_lock(&events->monitor.lock);
    vx_status status = events->is_disabled  ? VX_FAILURE
                       : !make_room(events) ? VX_ERROR_NO_RESOURCES
                                            : VX_SUCCESS;
    if (status == VX_SUCCESS) {
        event.timestamp = vxl_nanoseconds();
        events->ring[(events->first + events->count++) % events->capacity] = event;
        pthread_cond_broadcast(&events->monitor.changed);
    }
    events->lost += counts_loss && status == VX_ERROR_NO_RESOURCES;
    pthread_mutex_unlock(&events->monitor.lock);
    return status;
}

void vxl_events_post(struct vxl_events *events, vx_event_t event)
{
    add(events, event, true);
}

/* NULL, with the error text set, if memory ran out. */
static struct vxl_events *events_of(vx_reference owner)
{
    if (owner->type == VX_TYPE_CONTEXT)
        return owner->context->events;
    const struct vxl_runner *runner = vxl_runner_of((vx_graph)owner);
    return runner ? runner->events : nullptr;
}

static vx_status expect_events(const char *function, void *owner, vx_enum type,
                               struct vxl_events **events)
{
    if (!vxl_expect(function, owner, type))
        return VX_ERROR_INVALID_REFERENCE;
    *events = events_of(owner);
    if (*events)
        return VX_SUCCESS;
    vxl_report(function, owner, VX_ERROR_NO_MEMORY);
    return VX_ERROR_NO_MEMORY;
}

vx_status vxl_get_event_timeout(void *owner, void *value)
{
    const struct vxl_events *events = events_of(owner);
    if (!events)
        return VX_ERROR_NO_MEMORY;
    *(vx_uint32 *)value = events->timeout;
    return VX_SUCCESS;
}

vx_status vxl_set_event_timeout(void *owner, const void *value)
{
    struct vxl_events *events = events_of(owner);
    if (!events)
        return VX_ERROR_NO_MEMORY;
    events->timeout = *(const vx_uint32 *)value;
    return VX_SUCCESS;
}

static bool has_event(const void *events)
{
    return ((const struct vxl_events *)events)->count > 0;
}

static vx_status take(const char *function, void *owner, vx_enum type, vx_event_t *event,
                      vx_bool do_not_block)
{
    struct vxl_events *events = nullptr;
    vx_status status = expect_events(function, owner, type, &events);
    if (status != VX_SUCCESS)
        return status;
    if (!event) {
        vxl_refuse_null(function, owner, "event");
        return VX_ERROR_INVALID_REFERENCE;
    }
    pthread_mutex_lock(&events->monitor.lock);
    status =
        do_not_block && !has_event(events)
            ? vxl_fail(nullptr, VX_FAILURE, "%s: no event is waiting", function)
            : vxl_monitor_await(function, &events->monitor, has_event, events, events->timeout);
    size_t lost = events->lost;
    events->lost = 0;
    if (status == VX_SUCCESS) {
        *event = events->ring[events->first];
        events->first = (events->first + 1) % events->capacity;
        events->count--;
    }
    pthread_mutex_unlock(&events->monitor.lock);
    if (lost && status == VX_SUCCESS)
        vxl_fail(owner, VX_ERROR_NO_RESOURCES, "%s: %zu events were lost to a full queue", function,
                 lost);
    return status;
}

static vx_status send(const char *function, void *owner, vx_enum type, vx_uint32 app_value,
                      const void *parameter)
{
    struct vxl_events *events = nullptr;
    vx_status status = expect_events(function, owner, type, &events);
    if (status != VX_SUCCESS)
        return status;
    const vx_event_t event = {.type = VX_EVENT_USER,
                              .app_value = app_value,
                              .event_info.user_event = {(void *)parameter}};
    status = add(events, event, false);
    if (status == VX_FAILURE)
        return vxl_fail(owner, status, "%s: expected events to be enabled, given them disabled",
                        function);
    return status == VX_SUCCESS
               ? status
               : vxl_fail(owner, status, "%s: no room for another event; a queue holds at most %d",
                          function, MAX_EVENTS);
}

static vx_status enable(const char *function, void *owner, vx_enum type, bool is_enabled)
{
    struct vxl_events *events = nullptr;
    vx_status status = expect_events(function, owner, type, &events);
    if (status != VX_SUCCESS)
        return status;
    pthread_mutex_lock(&events->monitor.lock);
    events->is_disabled = !is_enabled;
    pthread_mutex_unlock(&events->monitor.lock);
    return VX_SUCCESS;
}

vx_status vxWaitEvent(vx_context context, vx_event_t *event, vx_bool do_not_block)
{
    return take(__func__, context, VX_TYPE_CONTEXT, event, do_not_block);
}

vx_status vxWaitGraphEvent(vx_graph graph, vx_event_t *event, vx_bool do_not_block)
{
    return take(__func__, graph, VX_TYPE_GRAPH, event, do_not_block);
}

vx_status vxSendUserEvent(vx_context context, vx_uint32 app_value, const void *parameter)
{
    return send(__func__, context, VX_TYPE_CONTEXT, app_value, parameter);
}

vx_status vxSendUserGraphEvent(vx_graph graph, vx_uint32 app_value, const void *parameter)
{
    return send(__func__, graph, VX_TYPE_GRAPH, app_value, parameter);
}

vx_status vxEnableEvents(vx_context context)
{
    return enable(__func__, context, VX_TYPE_CONTEXT, true);
}

vx_status vxDisableEvents(vx_context context)
{
    return enable(__func__, context, VX_TYPE_CONTEXT, false);
}

vx_status vxEnableGraphEvents(vx_graph graph)
{
    return enable(__func__, graph, VX_TYPE_GRAPH, true);
}

vx_status vxDisableGraphEvents(vx_graph graph)
{
    return enable(__func__, graph, VX_TYPE_GRAPH, false);
}
