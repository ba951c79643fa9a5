/* Builds a pipeline's lanes. */
#include <stdlib.h>
#include <string.h>

#include "runtime/pipeline.h"

enum {
    MAX_CHOSEN_DEPTH = 8
};

/* The first lane has the graph's own virtual objects, which the initialisers see. */
static vx_status copy_param(struct vxl_lane *lane, vx_reference object, vx_reference *copy)
{
    *copy = object;
    if (!object || !vxl_is_own(lane->graph, object) || lane == lane->pipeline->lanes)
        return VX_SUCCESS;
    if (!vxl_add_double(&lane->doubles, object, object->scope))
        return vxl_plan_out_of_memory();
    *copy = vxl_double_of(&lane->doubles, object);
    if (!*copy && vxl_is_repeatable(object))
        return vxl_plan_out_of_memory();
    return *copy && vxl_is_interchangeable(object, *copy) ? VX_SUCCESS : VX_ERROR_NOT_SUPPORTED;
}

static vx_status copy_node(struct vxl_lane *lane, vx_node node)
{
    vx_graph graph = lane->graph;
    vx_node copy = vxl_node_create("a pipeline", graph, node->op, node->kernel);
    if (!copy || vxl_error_status(vxl_graph_add("a pipeline", copy)) != VX_SUCCESS)
        return VX_ERROR_NO_MEMORY;
    vxl_unretain(copy);
    memcpy(copy->base.name, node->base.name, sizeof copy->base.name);
    copy->border = node->border;
    copy->target = node->target;
    copy->callback = node->callback;
    memcpy(copy->verified_values, node->verified_values, sizeof copy->verified_values);
    copy->state->principal = node;
    copy->state->is_watched = node->state->is_watched;
    /* Replicas follow their original. */
    if (node->state->original != node)
        copy->state->original = graph->nodes[graph->node_count - 1 - node->state->position];
    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < node->op->info.param_count && status == VX_SUCCESS; i++)
        status = copy_param(lane, node->params[i], &copy->params[i]);
    return status;
}

static vx_status plan_lane(struct vxl_lane *lane, bool may_choose)
{
    vx_graph graph = lane->graph;
    vxl_graph_drop_plan(graph);
    vx_status status = vxl_order_nodes(graph);
    if (status != VX_SUCCESS)
        return status;
    status = may_choose ? vxl_plan_fastest(graph, &graph->plan)
                        : vxl_plan_create(graph, lane->pipeline->automatic, &graph->plan);
    if (status == VX_SUCCESS) {
        graph->plan->lane = lane;
        free(lane->is_done);
        lane->is_done = calloc(graph->plan->step_count + 1, sizeof(bool));
        status = lane->is_done ? VX_SUCCESS : vxl_plan_out_of_memory();
    }
    if (status == VX_SUCCESS)
        return status;
    vxl_graph_drop_plan(graph);
    return vxl_fail(graph->principal, status, "%s", vxlGetLastError());
}

vx_status vxl_refresh_lane(struct vxl_lane *lane)
{
    vx_graph graph = lane->graph;
    char label[128];
    for (unsigned n = 0; n < graph->node_count; n++)
        if (!vxl_keeps_shape(graph->nodes[n]))
            return vxl_fail(graph->principal, VX_ERROR_INVALID_VALUE,
                            "%s: expected the scalars that shape the plan to keep their verified "
                            "values in a pipeline, given a new one; verify the graph again",
                            vxl_node_label(graph->nodes[n], label));
    bool fits = graph->plan && (!graph->is_rebound || (vxl_plan_accepts(graph->plan) &&
                                                       vxl_plan_rebind(graph->plan) == VX_SUCCESS));
    graph->is_rebound = false;
    return fits ? VX_SUCCESS : plan_lane(lane, false);
}

static void drop_lane(struct vxl_lane *lane)
{
    vx_graph graph = lane->graph;
    if (graph) {
        vxl_graph_invalidate(graph);
        for (unsigned n = 0; n < graph->node_count; n++)
            memset(graph->nodes[n]->params, 0,
                   graph->nodes[n]->op->info.param_count * sizeof(vx_reference));
        vxl_drop(graph);
    }
    vxl_doubles_free(&lane->doubles);
    free(lane->is_done);
    free(lane->writes.entries);
    free(lane->uses.entries);
    free(lane->turns);
}

static bool equip(struct vxl_lane *lane)
{
    const struct vxl_runner *runner = lane->pipeline->runner;
    vx_graph principal = runner->graph;
    size_t params = 0, keys = principal->order_count;
    for (unsigned n = 0; n < principal->order_count; n++) {
        vx_node node = principal->order[n];
        params += node->op->info.param_count;
        for (unsigned i = 0; i < node->op->info.param_count; i++)
            if (node->params[i] && !vxl_is_own(principal, node->params[i]))
                keys += vxl_count_leaves(node->params[i]);
    }
    lane->turns = calloc(runner->feed_count + 1, sizeof *lane->turns);
    lane->graph = vxl_hide(vxCreateGraph(principal->base.context));
    if (!lane->graph)
        return false;
    lane->graph->id = principal->id;
    lane->graph->principal = principal;
    lane->graph->has_cuda_stream = principal->has_cuda_stream;
    lane->graph->cuda_stream = principal->cuda_stream;
    return lane->turns && vxl_doubles_init(&lane->doubles, params) &&
           vxl_table_init(&lane->writes, keys) && vxl_table_init(&lane->uses, keys);
}

/* Adds none, and succeeds, if some virtual object cannot be copied. */
static vx_status add_lane(struct vxl_pipeline *pipeline)
{
    vx_graph principal = pipeline->runner->graph;
    struct vxl_lane *lane = &pipeline->lanes[pipeline->lane_count];
    *lane = (struct vxl_lane){pipeline, .errand = {vxl_run_frame, lane}};
    vx_status status = equip(lane) ? VX_SUCCESS : vxl_plan_out_of_memory();
    for (unsigned n = 0; n < principal->node_count && status == VX_SUCCESS; n++) {
        const struct vxl_node_state *state = principal->nodes[n]->state;
        status = copy_node(lane, principal->nodes[n]);
        for (unsigned r = 0; r < state->replica_count && status == VX_SUCCESS; r++)
            status = copy_node(lane, state->replicas[r]);
    }
    if (status == VX_SUCCESS) {
        pipeline->lane_count++;
        return plan_lane(lane, lane == pipeline->lanes);
    }
    drop_lane(lane);
    return status == VX_ERROR_NOT_SUPPORTED ? VX_SUCCESS
                                            : vxl_fail(principal, status, "%s", vxlGetLastError());
}

/* Such a kernel finds the slots by itself, so it needs the delay to be at its own frame. */
static bool takes_whole_delay(vx_graph graph)
{
    for (unsigned n = 0; n < graph->node_count; n++)
        for (unsigned i = 0; i < graph->nodes[n]->op->info.param_count; i++)
            if (graph->nodes[n]->params[i] && graph->nodes[n]->params[i]->type == VX_TYPE_DELAY)
                return true;
    return false;
}

/* A frame for each part that can work by itself, and one to take up the slack. A device uploads,
 * computes and downloads at once. */
static unsigned choose_depth(const struct vxl_runner *runner, const struct vxl_plan *plan)
{
    if (takes_whole_delay(runner->graph))
        return 1;
    if (runner->wanted_depth)
        return runner->wanted_depth;
    unsigned depth = 1;
    for (const struct vxl_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        if (step == plan->steps || step->stages->node->kernel || step[-1].stages->node->kernel ||
            step->place != step[-1].place)
            depth += step->place == VXL_HOST ? 1 : 3;
    return VXL_MIN(depth, MAX_CHOSEN_DEPTH);
}

static vx_node choose_trigger(const struct vxl_runner *runner)
{
    vx_graph graph = runner->graph;
    if (runner->trigger && runner->trigger->graph)
        return runner->trigger;
    for (unsigned n = 0; n < graph->order_count; n++)
        if (graph->order[n]->kernel)
            return graph->order[n]->state->original;
    return nullptr;
}

static void destroy(struct vxl_pipeline *pipeline)
{
    vxl_crew_destroy(pipeline->computers);
    for (unsigned i = 0; i < pipeline->lane_count; i++)
        drop_lane(&pipeline->lanes[i]);
    vxl_free_versions(pipeline->versions);
    vxl_crew_unbook(pipeline->runner->graph->base.context->crew, pipeline->booked);
    pthread_cond_destroy(&pipeline->advanced);
    free(pipeline);
}

/* Linux lets a thread that wakes take a busy core at once only if it has not been computing itself.
 * So the threads that wait for a camera leave the large steps to others. */
static vx_status add_computers(struct vxl_pipeline *pipeline, const struct vxl_plan *plan)
{
    bool has_user_node = false, has_large_step = false;
    for (const struct vxl_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        has_user_node |= step->stages->node->kernel != nullptr;
        has_large_step |= step->place == VXL_HOST && step->threads > 1;
    }
    if (!has_user_node || !has_large_step || pipeline->lane_count == 1)
        return VX_SUCCESS;
    pipeline->computers = vxl_crew_create();
    return pipeline->computers ? vxl_crew_book(pipeline->computers, pipeline->lane_count)
                               : vxl_plan_out_of_memory();
}

static vx_status fill(struct vxl_pipeline *pipeline)
{
    vx_graph graph = pipeline->runner->graph;
    vx_status status = add_lane(pipeline);
    if (status != VX_SUCCESS)
        return status;
    const struct vxl_plan *plan = pipeline->lanes->graph->plan;
    pipeline->automatic = plan->automatic;
    unsigned depth = choose_depth(pipeline->runner, plan);
    for (unsigned i = 1; i < depth && i == pipeline->lane_count && status == VX_SUCCESS; i++)
        status = add_lane(pipeline);
    if (status == VX_SUCCESS)
        status = vxl_plan_versions(pipeline);
    if (status != VX_SUCCESS)
        return status;
    status = vxl_crew_book(graph->base.context->crew, pipeline->lane_count);
    pipeline->booked = status == VX_SUCCESS ? pipeline->lane_count : 0;
    if (status == VX_SUCCESS)
        status = add_computers(pipeline, plan);
    return vxl_report("a pipeline", graph, status);
}

vx_status vxl_build_pipeline(struct vxl_runner *runner)
{
    struct vxl_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline)
        return vxl_report("a pipeline", runner->graph, vxl_plan_out_of_memory());
    pipeline->runner = runner;
    pipeline->trigger = choose_trigger(runner);
    pthread_cond_init(&pipeline->advanced, nullptr);
    vx_status status = fill(pipeline);
    if (status != VX_SUCCESS) {
        destroy(pipeline);
        return status;
    }
    pthread_mutex_lock(&runner->monitor.lock);
    runner->pipeline = pipeline;
    runner->depth = pipeline->lane_count;
    pthread_mutex_unlock(&runner->monitor.lock);
    return VX_SUCCESS;
}

void vxl_drop_pipeline(struct vxl_runner *runner)
{
    struct vxl_pipeline *pipeline = runner->pipeline;
    if (!pipeline)
        return;
    pthread_mutex_lock(&runner->monitor.lock);
    runner->pipeline = nullptr;
    pthread_mutex_unlock(&runner->monitor.lock);
    destroy(pipeline);
}

struct vxl_plan *vxl_pipeline_plan(const struct vxl_runner *runner)
{
    return runner->pipeline ? runner->pipeline->lanes->graph->plan : nullptr;
}
