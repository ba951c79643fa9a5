/* All that a graph needs to run in the background, with queues, as a stream, or with events. */
#ifndef VXL_RUNTIME_RUNNER_H
#define VXL_RUNTIME_RUNNER_H

#include "runtime/attribute.h"
#include "runtime/graph_state.h"
#include "runtime/threads.h"

enum {
    /* Of a pipeline, and of a kernel's pipe-up. */
    VXL_MAX_DEPTH = 32
};

/* A graph parameter's queue. */
struct vxl_feed {
    vx_uint32 index;
    vx_reference *refs; /* that may be enqueued; held, and so are their owners */
    vx_uint32 ref_count;
    /* Entry n is at n % capacity. The counts only grow, and none is ahead of the next. */
    struct vxl_feed_entry {
        vx_reference ref;
        bool is_consumed;
    } *entries;
    size_t capacity;
    uint64_t dequeued, done, started, enqueued;

    /* Set by verification. */
    bool is_output;
    bool is_by_part; /* a reference stands for its owner, which the node is replicated over */
    /* If it feeds a delay: the objects that are now that delay's slots, from slot 0. */
    vx_reference *history;
    unsigned history_count;
};

struct vxl_runner {
    vx_graph graph;
    struct vxl_events *events;
    _Atomic vx_uint32 timeout;
    atomic_bool is_pipelined; /* it has queues or streams, and so runs in lanes */

    /* Changed under the graph's lock, while nothing runs. */
    struct vxl_watch *watches; /* the registered events */
    unsigned watch_count;
    vx_node trigger; /* held */
    _Atomic vx_uint32 wanted_depth, depth;
    struct vxl_errand errand; /* for the runs of a graph that is not pipelined */
    bool is_booked;

    /* Guards the rest, and is taken after the graph's lock. No callback runs under it. */
    struct vxl_monitor monitor;
    vx_enum mode;
    struct vxl_feed *feeds;
    unsigned feed_count;
    struct vxl_pipeline *pipeline;
    atomic_uint runs; /* scheduled and not finished; for a pipeline, the frames in flight */
    size_t credits;   /* frames that were scheduled, and wait for a lane */
    bool is_paused;   /* the graph's lock is held, so no frame starts by itself */
    bool may_stream, is_started, is_streaming; /* a failure clears only the last */
    bool was_scheduled;
    atomic_bool is_halted; /* for good: the graph is being released */
    /* Of the first run to fail since the last wait; or else success. */
    vx_status status;
    bool is_reported;
    char error[VX_MAX_LOG_MESSAGE_LEN];
};

static inline bool vxl_is_pipelined(vx_graph graph)
{
    const struct vxl_runner *runner = graph->runner;
    return runner && runner->is_pipelined;
}

/* ---- runner.c ---- */

/* Makes one on first use. NULL, with the error text set, if memory ran out. */
struct vxl_runner *vxl_runner_of(vx_graph graph);
/* For an entry point: checks the handle too, and logs a failure. */
vx_status vxl_expect_runner(const char *function, vx_graph graph, struct vxl_runner **runner);
/* Takes the lock of a graph that is not yet verified, and gives it a runner. Logs a failure. */
vx_status vxl_begin_setup(const char *function, vx_graph graph);

bool vxl_is_scheduled(vx_graph graph);
/* Waits for the scheduled runs. False at once for a stream, which has no end. */
bool vxl_await_runs(vx_graph graph);
/* Just after a graph's lock is taken: waits for the frames in flight, and lets no more start until
 * the second call. False for a stream. */
bool vxl_pause_frames(struct vxl_runner *runner);
void vxl_resume_frames(struct vxl_runner *runner);
/* Starts no more frames, and sends away the threads that wait for the graph. */
void vxl_halt(vx_graph graph);
void vxl_free_runner(vx_graph graph);

/* Under the monitor: a run has been asked for; and one has ended with that status and text. */
void vxl_note_request(struct vxl_runner *runner);
void vxl_note_result(struct vxl_runner *runner, vx_status status, const char *error);

/* Getters and setters of the extension's graph attributes. */
vx_status vxl_get_schedule_mode(void *graph, void *value);
vx_status vxl_get_timeout(void *graph, void *value);
vx_status vxl_set_timeout(void *graph, const void *value);
vx_status vxl_get_depth(void *object, void *value);
vx_status vxl_set_depth(void *graph, const void *value);

/* ---- schedule.c ---- */

/* vxProcessGraph, for a graph that is pipelined or has a timeout. */
vx_status vxl_process_in_background(const char *function, vx_graph graph);

/* ---- events.c and watches.c ---- */

/* NULL if memory ran out. The last two ignore NULL. */
struct vxl_events *vxl_events_create(void);
void vxl_events_close(struct vxl_events *events);
void vxl_events_destroy(struct vxl_events *events);
struct vxl_monitor *vxl_events_monitor(struct vxl_events *events);
/* Stamps the event, and adds it unless the queue is disabled. */
void vxl_events_post(struct vxl_events *events, vx_event_t event);
/* Of a context or a graph. */
vx_status vxl_get_event_timeout(void *owner, void *value);
vx_status vxl_set_event_timeout(void *owner, const void *value);

/* These post the events that were registered, for the application's graph or node. The last also
 * stands for the parameters that have no queue. */
void vxl_announce_node(vx_node node, vx_status status);
void vxl_announce_parameter(const struct vxl_runner *runner, vx_uint32 index);
void vxl_announce_frame(const struct vxl_runner *runner);
void vxl_free_watches(struct vxl_runner *runner);

/* ---- feeds.c and queues.c ---- */

/* NULL for a parameter with no queue. The caller has the monitor or the graph's lock. */
struct vxl_feed *vxl_find_feed(const struct vxl_runner *runner, vx_uint32 index);
/* The same, but it sets the error text. */
struct vxl_feed *vxl_expect_feed(const struct vxl_runner *runner, vx_uint32 index);
void vxl_free_feeds(struct vxl_feed *feeds, unsigned count);
/* Refuses a reference that is not like the model, which is a node's object or its whole. Sets the
 * error text but does not log it. */
vx_status vxl_check_queued(const struct vxl_feed *feed, vx_reference model, vx_reference ref);
bool vxl_is_listed(const struct vxl_feed *feed, vx_reference ref);
/* Whether a queue sets that parameter of the node. */
bool vxl_is_fed(vx_node node, unsigned index);

/* Makes room for that many in the queue at once. False if memory ran out. */
bool vxl_reserve_entries(struct vxl_feed *feed, size_t count);
/* Lowers VX_REFERENCE_ENQUEUE_COUNT. */
void vxl_count_out(vx_reference ref);
/* The frames for which every queue has a reference. SIZE_MAX without queues. */
size_t vxl_count_ready(const struct vxl_runner *runner);
/* Lets the application have an entry back, once it may have the earlier ones. */
void vxl_consume(struct vxl_runner *runner, struct vxl_feed *feed, uint64_t entry);

/* The object that a queued reference stands for, and the other way round. */
static inline vx_reference vxl_fed_object(const struct vxl_feed *feed, vx_reference ref)
{
    return feed->is_by_part ? ref->owner : ref;
}

static inline vx_reference vxl_fed_ref(const struct vxl_feed *feed, vx_reference object)
{
    return feed->is_by_part ? object->parts[0] : object;
}

/* ---- lanes.c and frames.c ---- */

/* A pipelined graph has these in place of a plan. The caller has the graph's lock. The first logs
 * its failures. */
vx_status vxl_build_pipeline(struct vxl_runner *runner);
void vxl_drop_pipeline(struct vxl_runner *runner);
/* The first lane's; NULL if there is none. */
struct vxl_plan *vxl_pipeline_plan(const struct vxl_runner *runner);

/* Under the monitor: starts all the frames that can start. */
void vxl_start_frames(struct vxl_runner *runner);

#endif
