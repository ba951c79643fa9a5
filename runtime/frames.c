/* A frame's way through a pipeline. Frames start and retire in order. In between, a step waits only
 * where it and an earlier frame use the same object and one of them writes it, or where the
 * application can tell in which order a node sees its frames. */
#include <semaphore.h>
#include <stdio.h>
#include <string.h>

#include "runtime/pipeline.h"

/* Meaningful once the lane is prepared. */
static size_t claim_on(const struct vxl_table *claims, const void *key)
{
    const size_t *until = vxl_table_find(claims, key);
    return until ? *until : 0;
}

/* NULL if that frame is not in flight. */
static struct vxl_lane *lane_of(struct vxl_pipeline *pipeline, uint64_t frame)
{
    for (unsigned i = 0; i < pipeline->lane_count && frame; i++)
        if (pipeline->lanes[i].frame == frame)
            return &pipeline->lanes[i];
    return nullptr;
}

static bool is_triggered(struct vxl_pipeline *pipeline)
{
    const struct vxl_lane *latest = lane_of(pipeline, pipeline->started);
    return !latest || !pipeline->trigger ||
           (latest->is_prepared && latest->progress >= claim_on(&latest->uses, pipeline->trigger));
}

static bool is_frame_due(const struct vxl_runner *runner)
{
    if (runner->credits)
        return true;
    if (runner->is_paused || vxl_count_ready(runner) == 0)
        return false;
    return runner->may_stream ? runner->is_streaming && is_triggered(runner->pipeline)
                              : runner->mode == VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO;
}

void vxl_start_frames(struct vxl_runner *runner)
{
    struct vxl_pipeline *pipeline = runner->pipeline;
    while (pipeline && !runner->is_halted && runner->runs < pipeline->lane_count &&
           is_frame_due(runner)) {
        /* The first free one, whose memory is the warmest. */
        struct vxl_lane *lane = pipeline->lanes;
        while (lane->frame)
            lane++;
        lane->frame = ++pipeline->started;
        lane->is_prepared = false;
        lane->progress = 0;
        vxl_deal_versions(lane);
        vxl_note_request(runner);
        runner->credits -= runner->credits > 0;
        runner->runs++;
        runner->graph->state = VX_GRAPH_STATE_RUNNING;
        vxl_crew_send(runner->graph->base.context->crew, &lane->errand);
    }
}

/* A lane's visit to the things that one step shares with other frames. */
struct visit {
    struct vxl_lane *lane;
    size_t until;
    bool is_found;
};

static const void *shared_key(const struct vxl_lane *lane, vx_reference used)
{
    if (used->type != VX_TYPE_NODE)
        return vxl_is_own(lane->graph, used) ? nullptr : vxl_root(used);
    vx_node node = (vx_node)used, principal = node->state->principal;
    return node->kernel || vxl_is_observed(node) || principal == lane->pipeline->trigger ? principal
                                                                                         : nullptr;
}

static void claim(void *state, vx_reference used, bool writes)
{
    const struct visit *visit = state;
    const void *key = shared_key(visit->lane, used);
    if (!key)
        return;
    /* A run ends by handing the application's device memory back. */
    size_t until = used->buffer && used->buffer->home != VXL_HOST ? VXL_FRAME_END : visit->until;
    *vxl_table_enter(&visit->lane->uses, key, 0) = until;
    if (writes)
        *vxl_table_enter(&visit->lane->writes, key, 0) = until;
}

static void list_claims(struct vxl_lane *lane)
{
    const struct vxl_plan *plan = lane->graph->plan;
    for (unsigned i = 0; i < plan->step_count; i++) {
        lane->is_done[i] = false;
        vxl_visit_step(plan, &plan->steps[i], claim, &(struct visit){lane, i + 1});
    }
    for (unsigned f = 0; f < lane->pipeline->runner->feed_count; f++) {
        struct vxl_turn *turn = &lane->turns[f];
        /* What leaves a delay was another slot to the frames before. */
        turn->until = lane->pipeline->runner->feeds[f].history_count ? VXL_FRAME_END : 1;
        for (size_t i = 0; i < vxl_count_leaves(turn->out); i++) {
            size_t until = claim_on(&lane->uses, vxl_root(vxl_leaf(turn->out, i)));
            turn->until = VXL_MAX(turn->until, until);
        }
    }
}

static void find_conflict(void *state, vx_reference used, bool writes)
{
    struct visit *visit = state;
    const struct vxl_pipeline *pipeline = visit->lane->pipeline;
    const void *key = shared_key(visit->lane, used);
    for (unsigned i = 0; key && i < pipeline->lane_count; i++) {
        const struct vxl_lane *other = &pipeline->lanes[i];
        if (other->frame && other->frame < visit->lane->frame)
            visit->is_found |=
                !other->is_prepared ||
                other->progress < claim_on(writes ? &other->uses : &other->writes, key);
    }
}

void vxl_lane_enter(struct vxl_lane *lane, const struct vxl_step *step)
{
    struct vxl_monitor *monitor = &lane->pipeline->runner->monitor;
    pthread_mutex_lock(&monitor->lock);
    for (;;) {
        struct visit visit = {lane};
        vxl_visit_step(lane->graph->plan, step, find_conflict, &visit);
        if (!visit.is_found)
            break;
        pthread_cond_wait(&lane->pipeline->advanced, &monitor->lock);
    }
    pthread_mutex_unlock(&monitor->lock);
}

struct handover {
    struct vxl_step *step;
    sem_t done;
};

static void compute_handed(void *argument)
{
    struct handover *handover = argument;
    vxl_run_on_target(handover->step);
    sem_post(&handover->done);
}

vx_status vxl_lane_compute(struct vxl_lane *lane, struct vxl_step *step)
{
    struct vxl_crew *computers = lane->pipeline->computers;
    if (!computers || step->place != VXL_HOST || step->threads == 1)
        return vxl_run_on_target(step);
    struct handover handover = {step};
    struct vxl_errand errand = {compute_handed, &handover};
    sem_init(&handover.done, 0, 0);
    vxl_crew_send(computers, &errand);
    while (sem_wait(&handover.done) != 0)
        continue;
    sem_destroy(&handover.done);
    /* A step on the host cannot fail. */
    return VX_SUCCESS;
}

static void find_shared_memory(void *state, vx_reference used, bool)
{
    struct visit *visit = state;
    visit->is_found |= used->buffer && shared_key(visit->lane, used);
}

static vx_status download(const struct vxl_plan *plan, vx_reference object)
{
    vx_status status = VX_SUCCESS;
    for (size_t i = 0; i < vxl_count_leaves(object) && status == VX_SUCCESS; i++) {
        struct vxl_buffer *buffer = vxl_leaf(object, i)->buffer;
        if (buffer && !buffer->imported)
            status = vxl_buffer_acquire(buffer, VXL_HOST, VXL_READ, plan->queues);
    }
    return status;
}

/* The application may read one ROI while a device writes another. That downloads the whole image
 * too early, and so the host's copy must stop counting as current. */
static vx_status outdate_early_copies(const struct vxl_plan *plan, const struct vxl_step *step)
{
    vx_status status = VX_SUCCESS;
    for (const struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++) {
        const struct vxl_value *value = use->value;
        if (use->intent == VXL_READ || !value->aliased || value->is_virtual)
            continue;
        if (status == VX_SUCCESS)
            status = vxl_wait_for_devices(plan);
        if (status == VX_SUCCESS)
            status = vxl_buffer_acquire(value->buffer, step->place, VXL_OVERWRITE, plan->queues);
    }
    return status;
}

vx_status vxl_lane_flush(struct vxl_lane *lane, const struct vxl_step *step)
{
    const struct vxl_plan *plan = lane->graph->plan;
    const struct vxl_runner *runner = lane->pipeline->runner;
    if (!vxl_uses_devices(plan))
        return VX_SUCCESS;
    struct visit visit = {lane};
    vxl_visit_step(plan, step, find_shared_memory, &visit);
    vx_status status = visit.is_found ? vxl_wait_for_devices(plan) : VX_SUCCESS;
    if (status == VX_SUCCESS && step->place != VXL_HOST)
        status = outdate_early_copies(plan, step);
    for (unsigned f = 0; f < runner->feed_count && status == VX_SUCCESS; f++)
        if (runner->feeds[f].is_output && lane->turns[f].until == (size_t)(step - plan->steps) + 1)
            status = download(plan, lane->turns[f].out);
    return status;
}

static void end_turns(struct vxl_lane *lane, size_t progress)
{
    struct vxl_runner *runner = lane->pipeline->runner;
    for (unsigned f = 0; f < runner->feed_count; f++) {
        struct vxl_turn *turn = &lane->turns[f];
        if (!turn->is_over && turn->until <= progress) {
            turn->is_over = true;
            vxl_consume(runner, &runner->feeds[f], turn->entry);
        }
    }
}

/* Also unlocks the monitor. */
static void publish_progress(struct vxl_pipeline *pipeline)
{
    vxl_start_frames(pipeline->runner);
    pthread_cond_broadcast(&pipeline->advanced);
    pthread_mutex_unlock(&pipeline->runner->monitor.lock);
}

void vxl_lane_leave(struct vxl_lane *lane, const struct vxl_step *step, vx_status status)
{
    const struct vxl_plan *plan = lane->graph->plan;
    struct vxl_runner *runner = lane->pipeline->runner;
    pthread_mutex_lock(&runner->monitor.lock);
    runner->is_streaming &= status == VX_SUCCESS || status == VX_ERROR_GRAPH_ABANDONED;
    lane->is_done[step - plan->steps] = status == VX_SUCCESS;
    while (lane->progress < plan->step_count && lane->is_done[lane->progress])
        lane->progress++;
    /* With the last references, the application expects its other objects to be final too. */
    if (lane->progress < plan->step_count || !lane->has_afterwork)
        end_turns(lane, lane->progress);
    vxl_announce_step(plan, step, status);
    publish_progress(lane->pipeline);
}

static void retire(struct vxl_lane *lane)
{
    struct vxl_pipeline *pipeline = lane->pipeline;
    struct vxl_runner *runner = pipeline->runner;
    vxl_note_result(runner, lane->status, lane->error);
    vxl_age_delays(runner->graph);
    pipeline->retired++;
    if (runner->runs == 1) {
        if (runner->is_halted || !is_frame_due(runner)) {
            vx_status status = vxl_restore_versions(pipeline->versions);
            vxl_note_result(runner, status, vxlGetLastError());
        }
        vxl_graph_conclude(runner->graph, lane->status);
    }
    end_turns(lane, VXL_FRAME_END);
    vxl_announce_frame(runner);
    lane->frame = 0;
    if (--runner->runs == 0)
        pthread_cond_broadcast(&runner->monitor.changed);
}

void vxl_run_frame(void *argument)
{
    struct vxl_lane *lane = argument;
    struct vxl_pipeline *pipeline = lane->pipeline;
    struct vxl_runner *runner = pipeline->runner;
    const struct vxl_entry outer = {runner->graph}, entry = {lane->graph, &outer};
    vxl_set_entries(&entry);
    vxl_table_clear(&lane->writes);
    vxl_table_clear(&lane->uses);
    vx_status status = vxl_refresh_lane(lane);
    if (status == VX_SUCCESS) {
        list_claims(lane);
        pthread_mutex_lock(&runner->monitor.lock);
        lane->is_prepared = true;
        publish_progress(pipeline);
        status = vxl_plan_run(lane->graph->plan, true, true);
    }
    vxl_set_entries(nullptr);

    pthread_mutex_lock(&runner->monitor.lock);
    lane->is_prepared = true;
    lane->progress = VXL_FRAME_END;
    lane->status = status;
    if (status != VX_SUCCESS)
        snprintf(lane->error, sizeof lane->error, "%s", vxlGetLastError());
    runner->is_streaming &= status == VX_SUCCESS || status == VX_ERROR_GRAPH_ABANDONED;
    while ((lane = lane_of(pipeline, pipeline->retired + 1)) && lane->progress == VXL_FRAME_END)
        retire(lane);
    publish_progress(pipeline);
}
