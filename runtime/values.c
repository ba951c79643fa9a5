/* Finds the objects that a plan's stages use, and drops the work whose results nothing reads. */
#include <stdlib.h>

#include "runtime/plan.h"

bool vxl_walk_on(struct vxl_walk *walk)
{
    const struct vxl_stage *stage = walk->stage;
    vx_node user = stage->node->kernel ? stage->node : nullptr;
    unsigned count = user ? user->op->info.param_count : 2 * VXL_PORTS;
    for (; walk->index < count; walk->index++, walk->leaf = 0) {
        walk->port = (int)(walk->index % VXL_PORTS);
        walk->writes =
            user ? user->op->params[walk->index].direction == VX_OUTPUT : walk->index >= VXL_PORTS;
        vx_reference whole =
            user ? user->params[walk->index] : (walk->writes ? stage->out : stage->in)[walk->port];
        while (whole && walk->leaf < vxl_count_leaves(whole)) {
            walk->object = vxl_leaf(whole, walk->leaf++);
            if (walk->object->buffer)
                return true;
        }
    }
    return false;
}

struct vxl_value *vxl_plan_value(const struct vxl_plan *plan, vx_reference object)
{
    const size_t *index = object ? vxl_table_find(&plan->roots, vxl_root(object)) : nullptr;
    return index ? &plan->values[*index] : nullptr;
}

vx_node vxl_completed_node(const struct vxl_plan *plan, const struct vxl_stage *stage)
{
    vx_node node = stage->node->state->original;
    return plan->stages + node->state->last_stage == stage ? node : nullptr;
}

void vxl_visit_step(const struct vxl_plan *plan, const struct vxl_step *step, vxl_use_f *visit,
                    void *state)
{
    const struct vxl_stage *last = plan->stages + plan->stage_count - 1;
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count;
         stage++) {
        vx_node node = stage->node;
        visit(state, &node->state->original->base, true);
        if (stage != plan->stages && stage != last && stage[-1].node == node &&
            stage[1].node == node)
            continue;
        for (unsigned i = 0; i < node->op->info.param_count; i++)
            for (size_t k = 0; k < vxl_count_leaves(node->params[i]); k++)
                visit(state, vxl_leaf(node->params[i], k),
                      node->op->params[i].direction == VX_OUTPUT);
    }
}

static void add_value(struct vxl_plan *plan, const struct vxl_walk *at)
{
    vx_reference root = vxl_root(at->object);
    size_t index = *vxl_table_enter(&plan->roots, root, plan->value_count);
    struct vxl_value *value = &plan->values[index];
    plan->value_count += index == plan->value_count;
    value->root = root;
    value->buffer = at->object->buffer;
    value->is_virtual = vxl_is_own(plan->graph, root);
    value->is_planned = value->is_virtual && vxl_is_planned(root);
    value->aliased |= root != at->object;
    value->is_users |= at->writes && at->stage->node->kernel;
    /* A node with a callback or an event is never dropped. */
    value->needed |=
        !value->is_virtual || (at->writes && vxl_is_observed(at->stage->node->state->original));
}

/* An object without a buffer, such as a scalar, always is. */
static bool is_needed(const struct vxl_plan *plan, vx_reference output)
{
    for (size_t i = 0; i < vxl_count_leaves(output); i++) {
        const struct vxl_value *value = vxl_plan_value(plan, vxl_leaf(output, i));
        if (!value || value->needed)
            return true;
    }
    return false;
}

/* Clears the outputs that nothing reads, and returns whether the stage is still of use. */
static bool prune_stage(const struct vxl_plan *plan, struct vxl_stage *stage)
{
    bool useful = stage->node->kernel != nullptr;
    for (int port = 0; port < VXL_PORTS; port++) {
        if (!is_needed(plan, stage->out[port]))
            stage->out[port] = nullptr;
        useful |= stage->out[port] != nullptr;
    }
    for (struct vxl_walk at = {stage}; useful && vxl_walk_on(&at);) {
        struct vxl_value *value = vxl_plan_value(plan, at.object);
        value->written |= at.writes;
        value->needed |= !at.writes;
    }
    return useful;
}

static void drop_unread(struct vxl_plan *plan)
{
    for (unsigned s = plan->stage_count; s-- > 0;)
        if (!prune_stage(plan, &plan->stages[s]))
            plan->stages[s].node = nullptr;
    unsigned kept = 0;
    for (unsigned s = 0; s < plan->stage_count; s++) {
        if (!plan->stages[s].node)
            continue;
        for (struct vxl_walk at = {&plan->stages[s]}; vxl_walk_on(&at);)
            vxl_plan_value(plan, at.object)->last_stage = kept;
        plan->stages[s].node->state->original->state->last_stage = kept;
        if (kept++ != s)
            plan->stages[kept - 1] = plan->stages[s];
    }
    plan->stage_count = kept;
    for (unsigned s = kept; s-- > 0;)
        plan->stages[s].node->state->original->state->first_stage = s;
}

vx_status vxl_plan_values(struct vxl_plan *plan)
{
    for (unsigned s = 0; s < plan->stage_count; s++)
        for (struct vxl_walk at = {&plan->stages[s]}; vxl_walk_on(&at);)
            plan->use_count++;
    plan->values = calloc(plan->use_count + 1, sizeof *plan->values);
    if (!plan->values || !vxl_table_init(&plan->roots, plan->use_count))
        return vxl_plan_out_of_memory();
    for (unsigned s = 0; s < plan->stage_count; s++)
        for (struct vxl_walk at = {&plan->stages[s]}; vxl_walk_on(&at);)
            add_value(plan, &at);
    drop_unread(plan);
    return VX_SUCCESS;
}
