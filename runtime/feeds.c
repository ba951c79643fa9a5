/* Which graph parameters have queues, and the references that each may take. */
#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/counts.h"
#include "runtime/kernel.h"
#include "runtime/runner.h"

struct vxl_feed *vxl_find_feed(const struct vxl_runner *runner, vx_uint32 index)
{
    for (unsigned i = 0; i < runner->feed_count; i++)
        if (runner->feeds[i].index == index)
            return &runner->feeds[i];
    return nullptr;
}

bool vxl_is_listed(const struct vxl_feed *feed, vx_reference ref)
{
    for (vx_uint32 i = 0; i < feed->ref_count; i++)
        if (feed->refs[i] == ref)
            return true;
    return false;
}

bool vxl_is_fed(vx_node node, unsigned index)
{
    const struct vxl_runner *runner = node->graph ? node->graph->runner : nullptr;
    for (unsigned i = 0; runner && i < runner->feed_count; i++) {
        struct vxl_graph_parameter parameter =
            vxl_graph_parameter(node->graph, runner->feeds[i].index);
        if (parameter.node == node && parameter.index == index)
            return true;
    }
    return false;
}

/* The whole that a reference may stand for. That is never a delay, which a view may join later. */
static vx_reference list_of(vx_reference ref)
{
    return ref->owner && ref->owner->type != VX_TYPE_DELAY ? ref->owner : nullptr;
}

static void forget(vx_reference ref)
{
    vx_reference owner = list_of(ref);
    vxl_drop(ref);
    vxl_drop(owner);
}

void vxl_free_feeds(struct vxl_feed *feeds, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        struct vxl_feed *feed = &feeds[i];
        for (uint64_t n = feed->dequeued; n < feed->enqueued; n++)
            vxl_count_out(feed->entries[n % feed->capacity].ref);
        for (unsigned slot = 1; slot < feed->history_count; slot++)
            vxl_count_out(vxl_fed_ref(feed, feed->history[slot]));
        for (vx_uint32 r = 0; r < feed->ref_count; r++)
            forget(feed->refs[r]);
        free(feed->refs);
        free(feed->entries);
        free(feed->history);
    }
    free(feeds);
}

static vx_status check_reference(vx_graph graph, vx_reference ref)
{
    if (!vxl_is(ref, VX_TYPE_REFERENCE))
        return vxl_fail(nullptr, VX_ERROR_INVALID_REFERENCE, "expected a data object, given %s",
                        vxl_describe(ref));
    if (!vxl_is_data_type(ref->type) || ref->type == VX_TYPE_DELAY)
        return vxl_fail(nullptr, VX_ERROR_INVALID_TYPE,
                        "expected a data object other than a delay, given %s", vxl_describe(ref));
    if (ref->context != graph->base.context || ref->scope)
        return vxl_fail(nullptr, VX_ERROR_INVALID_SCOPE,
                        "expected a real object of the graph's context, given %s",
                        ref->scope ? "a virtual one" : "one of another context");
    return VX_SUCCESS;
}

vx_status vxl_check_queued(const struct vxl_feed *feed, vx_reference model, vx_reference ref)
{
    if (feed->is_by_part && !(ref->owner && ref->owner->parts[0] == ref))
        return vxl_fail(nullptr, VX_ERROR_INVALID_TYPE,
                        "expected the first part of %s, as the node is replicated, given %s that "
                        "is none",
                        vxl_type_phrase(model->type), vxl_type_phrase(ref->type));
    vx_reference object = vxl_fed_object(feed, ref);
    const struct vxl_meta expected = vxl_meta_of(model), given = vxl_meta_of(object);
    vx_status status = vxl_compare_meta(&expected, &given);
    if (status != VX_SUCCESS || vxl_is_interchangeable(model, object))
        return status;
    return vxl_fail(nullptr, VX_ERROR_INVALID_TYPE,
                    "expected %s just like the node's, given one that differs in its parts, its "
                    "colour space, its strides or in being read-only",
                    vxl_type_phrase(model->type));
}

static vx_status list_references(struct vxl_feed *feed, const vx_reference *refs, vx_uint32 count)
{
    size_t total = (size_t)feed->ref_count + count;
    vx_reference *list = realloc(feed->refs, (total + 1) * sizeof(vx_reference));
    if (list)
        feed->refs = list;
    if (!list || !vxl_reserve_entries(feed, total))
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for %zu references", total);
    for (vx_uint32 i = 0; i < count; i++) {
        vxl_hold(refs[i]);
        vxl_hold(list_of(refs[i]));
        list[feed->ref_count++] = refs[i];
    }
    return VX_SUCCESS;
}

static bool has_object(struct vxl_graph_parameter parameter, vx_reference object)
{
    return parameter.node && parameter.node->graph &&
           (vxl_current_param(parameter.node, parameter.index) == object ||
            parameter.node->state->slots[parameter.index].whole == object);
}

/* The parameter that a list is for. The node is NULL if there is none. */
static struct vxl_graph_parameter find_parameter(vx_graph graph,
                                                 const vx_graph_parameter_queue_params_t *list)
{
    const struct vxl_graph_parameter present =
        vxl_graph_parameter(graph, list->graph_parameter_index);
    if (has_object(present, list->refs_list[0]))
        return present;
    for (unsigned n = 0; n < graph->node_count; n++) {
        struct vxl_graph_parameter candidate = {graph->nodes[n]};
        for (; candidate.index < candidate.node->op->info.param_count; candidate.index++)
            if (has_object(candidate, list->refs_list[0]))
                return candidate;
    }
    return present;
}

/* Checks one list against the graph and the lists before it. */
static vx_status check_list(vx_graph graph, const vx_graph_parameter_queue_params_t *lists,
                            const vx_graph_parameter_queue_params_t *list, vx_uint32 limit)
{
    const vx_status refusal = VX_ERROR_INVALID_PARAMETERS;
    if (list->graph_parameter_index >= limit)
        return vxl_fail(nullptr, refusal, "expected a parameter index below %u, given %u", limit,
                        list->graph_parameter_index);
    if (!list->refs_list || !list->refs_list_size)
        return vxl_fail(nullptr, refusal, "expected references, given none");
    for (vx_uint32 i = 0; i < list->refs_list_size; i++)
        if (check_reference(graph, list->refs_list[i]) != VX_SUCCESS)
            return refusal;
    for (; lists < list; lists++) {
        if (lists->graph_parameter_index == list->graph_parameter_index)
            return vxl_fail(nullptr, refusal, "expected each parameter once, given index %u again",
                            list->graph_parameter_index);
        if (lists->refs_list[0] == list->refs_list[0])
            return vxl_fail(nullptr, refusal,
                            "expected a first reference of its own, given that of parameter %u",
                            lists->graph_parameter_index);
    }
    return find_parameter(graph, list).node
               ? VX_SUCCESS
               : vxl_fail(
                     nullptr, refusal,
                     "expected a first reference that a node of the graph uses, given another");
}

/* Sets the error text but does not log it. A failure changes nothing. */
static vx_status configure(vx_graph graph, vx_enum mode, vx_uint32 count,
                           const vx_graph_parameter_queue_params_t *lists)
{
    /* The new parameters follow the present ones without a gap. */
    vx_uint32 limit = graph->parameter_count;
    for (vx_uint32 i = 0; i < count; i++)
        limit += lists[i].graph_parameter_index >= graph->parameter_count;
    struct vxl_feed *feeds = calloc((size_t)count + 1, sizeof *feeds);
    if (!feeds)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for %u queues", count);
    vx_status status = VX_SUCCESS;
    for (vx_uint32 i = 0; i < count && status == VX_SUCCESS; i++) {
        feeds[i].index = lists[i].graph_parameter_index;
        status = check_list(graph, lists, &lists[i], limit);
        if (status == VX_SUCCESS)
            status = list_references(&feeds[i], lists[i].refs_list, lists[i].refs_list_size);
        if (status != VX_SUCCESS)
            vxl_fail(nullptr, status, "list %u: %s", i, vxlGetLastError());
    }
    if (status == VX_SUCCESS)
        status = vxl_extend_parameters(graph, limit);
    if (status != VX_SUCCESS) {
        vxl_free_feeds(feeds, count);
        return status;
    }
    for (vx_uint32 i = 0; i < count; i++)
        vxl_define_parameter(graph, feeds[i].index, find_parameter(graph, &lists[i]));

    struct vxl_runner *runner = graph->runner;
    struct vxl_feed *previous = runner->feeds;
    unsigned previous_count = runner->feed_count;
    pthread_mutex_lock(&runner->monitor.lock);
    runner->mode = mode;
    runner->feeds = feeds;
    runner->feed_count = count;
    runner->is_paused = count > 0 || runner->may_stream;
    runner->is_pipelined = runner->is_paused;
    pthread_mutex_unlock(&runner->monitor.lock);
    vxl_free_feeds(previous, previous_count);
    return VX_SUCCESS;
}

vx_status vxSetGraphScheduleConfig(vx_graph graph, vx_enum mode, vx_uint32 count,
                                   const vx_graph_parameter_queue_params_t lists[])
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    if (mode < VX_GRAPH_SCHEDULE_MODE_NORMAL || mode > VX_GRAPH_SCHEDULE_MODE_QUEUE_MANUAL)
        return vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a vx_graph_schedule_mode_type_e, given %#x", __func__, mode);
    if (mode == VX_GRAPH_SCHEDULE_MODE_NORMAL ? count || lists : !count || !lists)
        return vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS, "%s: expected %s", __func__,
                        mode == VX_GRAPH_SCHEDULE_MODE_NORMAL
                            ? "no lists in the normal mode, given some"
                            : "lists for a mode with queues, given none");
    if (count > VXL_MAX_QUEUES)
        return vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected at most %d lists, given %u", __func__, VXL_MAX_QUEUES, count);
    vx_status status = vxl_begin_setup(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    status = configure(graph, mode, count, lists);
    vxl_graph_unlock(graph);
    return vxl_report(__func__, graph, status);
}

/* The start of the calls that need a verified graph, and an array. */
static vx_status expect_verified(const char *function, vx_graph graph, const void *array,
                                 struct vxl_runner **runner)
{
    if (!vxIsGraphVerified(graph)) {
        if (vxl_expect(function, graph, VX_TYPE_GRAPH))
            vxl_fail(graph, VX_ERROR_INVALID_GRAPH,
                     "%s: expected a verified graph, given one that is not", function);
        return VX_ERROR_INVALID_GRAPH;
    }
    if (array)
        return vxl_expect_runner(function, graph, runner);
    vxl_refuse_null(function, graph, "the array");
    return VX_ERROR_INVALID_PARAMETERS;
}

static vx_status add_references(struct vxl_runner *runner, vx_uint32 index, vx_uint32 count,
                                const vx_reference *refs)
{
    struct vxl_feed *feed = vxl_expect_feed(runner, index);
    if (!feed)
        return VX_ERROR_INVALID_PARAMETERS;
    if (!count)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS, "expected references, given none");
    for (vx_uint32 i = 0; i < count; i++) {
        vx_status status = check_reference(runner->graph, refs[i]);
        if (status == VX_SUCCESS)
            status = vxl_check_queued(feed, vxl_fed_object(feed, feed->refs[0]), refs[i]);
        if (status != VX_SUCCESS)
            return vxl_fail(nullptr, status, "reference %u: %s", i, vxlGetLastError());
    }
    return list_references(feed, refs, count);
}

vx_status vxAddReferencesToGraphParameterList(vx_graph graph, vx_uint32 index, vx_uint32 count,
                                              const vx_reference refs[])
{
    struct vxl_runner *runner = nullptr;
    vx_status status = expect_verified(__func__, graph, refs, &runner);
    if (status != VX_SUCCESS)
        return status;
    pthread_mutex_lock(&runner->monitor.lock);
    status = add_references(runner, index, count, refs);
    pthread_mutex_unlock(&runner->monitor.lock);
    return vxl_report(__func__, graph, status);
}

/* Under the monitor. A parameter without a queue has its one object, if it is set. */
static vx_uint32 find_references(const struct vxl_runner *runner, vx_uint32 index,
                                 vx_reference *only, const vx_reference **refs)
{
    const struct vxl_feed *feed = vxl_find_feed(runner, index);
    const struct vxl_graph_parameter parameter = vxl_graph_parameter(runner->graph, index);
    pthread_mutex_lock(&runner->graph->base.context->lock);
    *only = parameter.node ? vxl_current_param(parameter.node, parameter.index) : nullptr;
    pthread_mutex_unlock(&runner->graph->base.context->lock);
    *refs = feed ? feed->refs : only;
    return feed ? feed->ref_count : *only != nullptr;
}

vx_status vxGetGraphParameterRefsList(vx_graph graph, vx_uint32 index, vx_uint32 count,
                                      vx_reference refs[])
{
    struct vxl_runner *runner = nullptr;
    vx_status status = expect_verified(__func__, graph, refs, &runner);
    if (status != VX_SUCCESS)
        return status;
    if (index >= graph->parameter_count)
        return vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected an index below the graph's %u parameters, given %u", __func__,
                        graph->parameter_count, index);
    vx_reference only;
    const vx_reference *list;
    pthread_mutex_lock(&runner->monitor.lock);
    vx_uint32 listed = find_references(runner, index, &only, &list);
    for (vx_uint32 i = 0; i < count && count == listed; i++)
        refs[i] = vxl_retain(list[i]);
    pthread_mutex_unlock(&runner->monitor.lock);
    return count == listed
               ? VX_SUCCESS
               : vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                          "%s: expected room for the parameter's %u references, given %u", __func__,
                          listed, count);
}

vx_status vxGetGraphParameterConfig(vx_graph graph, vx_uint32 count,
                                    vx_graph_parameter_config_t configs[])
{
    struct vxl_runner *runner = nullptr;
    vx_status status = expect_verified(__func__, graph, configs, &runner);
    if (status != VX_SUCCESS)
        return status;
    if (count != graph->parameter_count)
        return vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected room for the graph's %u parameters, given %u", __func__,
                        graph->parameter_count, count);
    pthread_mutex_lock(&runner->monitor.lock);
    for (vx_uint32 i = 0; i < count; i++) {
        const struct vxl_graph_parameter parameter = vxl_graph_parameter(graph, i);
        const vxl_param_info_t *info = &parameter.node->op->params[parameter.index];
        const struct vxl_feed *feed = vxl_find_feed(runner, i);
        vx_reference only;
        const vx_reference *list;
        vx_uint32 listed = find_references(runner, i, &only, &list);
        configs[i] = (vx_graph_parameter_config_t){
            i, listed ? list[0]->type : info->type,
            feed && feed->is_output ? VX_OUTPUT : info->direction,
            info->optional ? VX_PARAMETER_STATE_OPTIONAL : VX_PARAMETER_STATE_REQUIRED, listed};
    }
    pthread_mutex_unlock(&runner->monitor.lock);
    return VX_SUCCESS;
}
