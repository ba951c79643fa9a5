/* Finds the parameters whose objects change from frame to frame, and makes the spares. */
#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/versions.h"

enum {
    /* A longer delay overlaps its frames only part of the time. */
    MAX_SPARED_SLOTS = 16
};

struct survey {
    struct vxl_runner *runner;
    struct vxl_versions *versions;
    struct vxl_table indices; /* of the cells, by their objects */
    bool has_callback;
};

static bool is_aged(vx_graph graph, vx_reference object)
{
    for (unsigned i = 0; object->type == VX_TYPE_DELAY && i < graph->aged_count; i++)
        if (graph->aged[i] == vxl_real_delay((vx_delay)object))
            return true;
    return false;
}

static struct vxl_cell *cell_for(const struct survey *survey, vx_reference object)
{
    struct vxl_versions *versions = survey->versions;
    size_t index = *vxl_table_enter(&survey->indices, object, versions->cell_count);
    struct vxl_cell *cell = &versions->cells[index];
    if (index == versions->cell_count) {
        versions->cell_count++;
        cell->object = object;
        cell->is_aged = is_aged(survey->runner->graph, object);
    }
    return cell;
}

/* The queued objects become the delay's slots, so a history outlasts a new plan. */
static vx_status feed_delay(struct vxl_feed *feed, vx_reference delay, vx_reference object)
{
    if (object != vxl_part(delay, 0))
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected all of slot 0 for a queue into a delay, given another object");
    for (unsigned i = 0; i < delay->part_count; i++)
        if (!vxl_is_listed(feed, vxl_fed_ref(feed, delay->parts[i])))
            return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                            "expected every slot of the delay in the list, given one without some");
    if (feed->history_count == delay->part_count)
        return VX_SUCCESS;
    vx_reference *history =
        realloc(feed->history, (delay->part_count + (size_t)1) * sizeof(vx_reference));
    if (!history)
        return vxl_plan_out_of_memory();
    feed->history = history;
    feed->history_count = delay->part_count;
    for (unsigned i = 0; i < delay->part_count; i++)
        history[i] = vxl_part(delay, i);
    return VX_SUCCESS;
}

static vx_status add_feed(const struct survey *survey, struct vxl_feed *feed)
{
    vx_graph graph = survey->runner->graph;
    const struct vxl_graph_parameter parameter = vxl_graph_parameter(graph, feed->index);
    vx_reference object = parameter.node->graph ? parameter.node->params[parameter.index] : nullptr;
    if (!object || object->scope)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a node with a real object there, given %s",
                        object ? "a virtual one" : "none");
    vx_reference whole = parameter.node->state->slots[parameter.index].whole;
    object = whole ? whole : object;
    feed->is_by_part = whole && feed->refs[0]->type != whole->type;
    feed->is_output = false;
    for (vx_uint32 i = 0; i < feed->ref_count; i++) {
        vx_status status = vxl_check_queued(feed, object, feed->refs[i]);
        if (status != VX_SUCCESS)
            return vxl_fail(nullptr, status, "reference %u: %s", i, vxlGetLastError());
    }
    vx_delay delay = vxl_delay_of(object);
    bool is_delayed = delay && is_aged(graph, (vx_reference)delay);
    struct vxl_cell *cell = cell_for(survey, is_delayed ? (vx_reference)delay : object);
    if (cell->feed)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected an object of its own, given that of parameter %u",
                        cell->feed->index);
    cell->feed = feed;
    if (is_delayed)
        return feed_delay(feed, cell->object, object);
    feed->history_count = 0;
    return VX_SUCCESS;
}

/* The queue's cell that the object is or is a part of; else that of its delay or outermost owner.
 */
static struct vxl_cell *find_cell(const struct survey *survey, vx_reference object)
{
    for (;; object = object->owner) {
        const size_t *index = vxl_table_find(&survey->indices, object);
        if (!object->owner || (index && survey->versions->cells[*index].feed))
            return cell_for(survey, object);
    }
}

static vx_status follow(const struct survey *survey, vx_node node, unsigned index)
{
    struct vxl_versions *versions = survey->versions;
    vx_reference object = node->params[index];
    struct vxl_cell *cell = find_cell(survey, object);
    for (const struct vxl_cell *other = versions->cells;
         other < versions->cells + survey->runner->feed_count; other++)
        if ((other != cell || object->type == VX_TYPE_DELAY) &&
            vxl_share_bytes(object, other->object))
            return vxl_refuse(node, index, VX_ERROR_INVALID_PARAMETERS,
                              "expected the object of the queued parameter %u or a part of it, "
                              "given an ROI or another object that only shares its memory",
                              other->feed->index);
    for (size_t i = 0; i < vxl_count_leaves(object); i++) {
        vx_reference leaf = vxl_leaf(object, i);
        if (vxl_root(leaf) != leaf)
            find_cell(survey, vxl_root(leaf))->is_viewed = cell->is_viewed = true;
        cell->is_viewed |= leaf->buffer && leaf->buffer->imported;
    }
    if (object->type == VX_TYPE_DELAY)
        return VX_SUCCESS;

    struct vxl_follower *follower = &versions->followers[versions->follower_count++];
    *follower = (struct vxl_follower){node->state->position, index, cell};
    for (vx_reference part = object; part != cell->object; part = part->owner) {
        unsigned position = vxl_part_index(part), count = part->owner->part_count;
        if (part->owner->type == VX_TYPE_DELAY)
            follower->slot = (position + count - vxl_home_of(cell, 0, 0)) % count;
        else
            follower->path[follower->path_length++] = position;
    }
    bool writes = node->op->params[index].direction == VX_OUTPUT;
    cell->is_read |= !writes;
    cell->written_leaves += writes && follower->slot == 0 ? vxl_count_leaves(object) : 0;
    if (cell->feed)
        cell->feed->is_output |= writes;
    return VX_SUCCESS;
}

/* A callback may look at any real object, and a view or a handle at the object's own memory. */
static unsigned count_spares(const struct survey *survey, const struct vxl_cell *cell,
                             vx_reference first, unsigned depth)
{
    if (depth == 1 || survey->has_callback || cell->is_viewed || !cell->is_read || first->scope ||
        cell->written_leaves != vxl_count_leaves(first))
        return 0;
    return depth - 1 + (cell->is_aged ? VXL_MIN(cell->object->part_count, MAX_SPARED_SLOTS) : 0);
}

static vx_status add_versions(const struct survey *survey, struct vxl_cell *cell, unsigned depth)
{
    bool is_delay = cell->object->type == VX_TYPE_DELAY;
    const vx_reference *homes = is_delay ? cell->object->parts : &cell->object;
    unsigned spares = count_spares(survey, cell, homes[0], depth);
    if (cell->feed || (!spares && !is_delay))
        return VX_SUCCESS;
    cell->home_count = is_delay ? cell->object->part_count : 1;
    cell->versions = calloc(cell->home_count + spares, sizeof *cell->versions);
    if (!cell->versions)
        return vxl_report("a pipeline", cell->object, vxl_plan_out_of_memory());
    for (unsigned i = 0; i < cell->home_count; i++)
        cell->versions[i] = (struct vxl_version){homes[i], .partner = &cell->versions[i]};
    while (cell->spare_count < spares) {
        vx_reference spare = vxl_create_like("a pipeline", cell->object->context, 0, homes[0]);
        if (vxl_error_status(spare) != VX_SUCCESS)
            return vxl_error_status(spare);
        /* Such as for a matrix with a pattern: frames then take turns at the object itself. */
        if (!vxl_is_interchangeable(spare, homes[0])) {
            vxl_unretain(spare);
            break;
        }
        cell->versions[cell->home_count + cell->spare_count++].object = vxl_hide(spare);
        /* A user kernel may leave the same pixels alone in every frame. */
        vx_status status = vxl_copy_contents(spare, homes[0]);
        if (status != VX_SUCCESS)
            return vxl_report("a pipeline", cell->object, status);
    }
    return VX_SUCCESS;
}

/* lane is the first lane's graph, whose nodes still have the application's objects. */
static vx_status survey_graph(struct survey *survey, vx_graph lane)
{
    struct vxl_runner *runner = survey->runner;
    vx_status status = VX_SUCCESS;
    for (unsigned f = 0; f < runner->feed_count; f++) {
        pthread_mutex_lock(&runner->monitor.lock);
        status = add_feed(survey, &runner->feeds[f]);
        pthread_mutex_unlock(&runner->monitor.lock);
        if (status != VX_SUCCESS)
            return vxl_fail(runner->graph, status, "graph parameter %u: %s", runner->feeds[f].index,
                            vxlGetLastError());
    }
    for (unsigned n = 0; n < lane->node_count; n++) {
        vx_node node = lane->nodes[n];
        survey->has_callback |= node->callback != nullptr;
        for (unsigned i = 0; i < node->op->info.param_count && status == VX_SUCCESS; i++)
            if (node->params[i] && !vxl_is_own(lane, node->params[i]))
                status = follow(survey, node, i);
    }
    return status;
}

vx_status vxl_plan_versions(struct vxl_pipeline *pipeline)
{
    vx_graph lane = pipeline->lanes->graph;
    size_t most = pipeline->runner->feed_count + 1;
    for (unsigned n = 0; n < lane->node_count; n++)
        for (unsigned i = 0; i < lane->nodes[n]->op->info.param_count; i++)
            most += 1 + vxl_count_leaves(lane->nodes[n]->params[i]);
    struct vxl_versions *versions = pipeline->versions = calloc(1, sizeof *versions);
    struct survey survey = {pipeline->runner, versions};
    if (!versions || !(versions->cells = calloc(most, sizeof *versions->cells)) ||
        !(versions->followers = calloc(most, sizeof *versions->followers)) ||
        !vxl_table_init(&survey.indices, most))
        return vxl_report("a pipeline", lane->principal, vxl_plan_out_of_memory());
    vx_status status = survey_graph(&survey, lane);
    free(survey.indices.entries);
    for (size_t c = 0; c < versions->cell_count && status == VX_SUCCESS; c++)
        status = add_versions(&survey, &versions->cells[c], pipeline->lane_count);

    size_t kept = 0;
    for (size_t i = 0; i < versions->follower_count; i++)
        if (versions->followers[i].cell->feed || versions->followers[i].cell->versions)
            versions->followers[kept++] = versions->followers[i];
    versions->follower_count = kept;
    return status;
}

void vxl_free_versions(struct vxl_versions *versions)
{
    if (!versions)
        return;
    for (size_t c = 0; c < versions->cell_count; c++) {
        const struct vxl_cell *cell = &versions->cells[c];
        for (unsigned i = 0; i < cell->spare_count; i++)
            vxl_drop(cell->versions[cell->home_count + i].object);
        free(cell->versions);
    }
    free(versions->cells);
    free(versions->followers);
    free(versions);
}
