/* Groups consecutive stages into steps. */
#include <stdlib.h>

#include "runtime/plan.h"

enum {
    MAX_FUSED_STAGES = 32
};

/* Finds each input's producer in the group, and how far past a piece each stage must compute. */
static void link_stages(struct vxl_stage *stages, unsigned count)
{
    for (unsigned s = 0; s < count; s++)
        stages[s].halo_x = stages[s].halo_y = 0;
    for (unsigned s = count; s-- > 0;) {
        struct vxl_stage *reader = &stages[s];
        for (int in = 0; in < VXL_PORTS; in++) {
            reader->producers[in].stage = nullptr;
            for (unsigned k = 0; k < s * VXL_PORTS && reader->in[in]; k++) {
                struct vxl_stage *writer = &stages[k / VXL_PORTS];
                if (writer->out[k % VXL_PORTS] != reader->in[in])
                    continue;
                reader->producers[in].stage = writer;
                reader->producers[in].port = (int)(k % VXL_PORTS);
                writer->halo_x = VXL_MAX(writer->halo_x, reader->halo_x + reader->radius_x);
                writer->halo_y = VXL_MAX(writer->halo_y, reader->halo_y + reader->radius_y);
            }
        }
    }
}

/* The one rule of fusion: whether the stage that follows the step may join it. */
static bool may_join(const struct vxl_plan *plan, const struct vxl_step *step)
{
    const struct vxl_stage *first = step->stages, *next = first + step->count;
    if (!first->body || !next->body || step->count == MAX_FUSED_STAGES ||
        next->target.place != step->place || next->target.isa != step->isa ||
        next->width != first->width || next->height != first->height)
        return false;
    vx_node completed = vxl_completed_node(plan, next - 1);
    if (completed && completed->callback)
        return false;
    /* The group's own output reaches it row by row, so only as the very image that was written, and
     * not at rows of the reader's choosing. */
    for (const struct vxl_stage *writer = first; writer < next; writer++) {
        for (int k = 0; k < VXL_PORTS * VXL_PORTS; k++) {
            vx_reference out = writer->out[k / VXL_PORTS], in = next->in[k % VXL_PORTS];
            if (out && in && vxl_overlap(out, in) &&
                (out != in || in->type != VX_TYPE_IMAGE || next->access == VXL_ACCESS_RESAMPLE))
                return false;
        }
    }
    link_stages(step->stages, step->count + 1);
    return vxl_target_list[step->place].fits(step, step->count + 1);
}

static void mark_stored(const struct vxl_plan *plan, const struct vxl_step *step)
{
    unsigned end = (unsigned)(step->stages - plan->stages) + step->count;
    for (struct vxl_stage *stage = step->stages; stage < step->stages + step->count; stage++) {
        for (int port = 0; port < VXL_PORTS; port++) {
            const struct vxl_value *value = vxl_plan_value(plan, stage->out[port]);
            stage->stored[port] = value ? !value->is_virtual || value->aliased ||
                                              value->last_stage >= end || !stage->body
                                        : stage->out[port] && stage->out[port]->part_count;
        }
    }
}

vx_status vxl_plan_fuse(struct vxl_plan *plan)
{
    plan->steps = calloc(plan->stage_count + 1, sizeof(*plan->steps));
    if (!plan->steps)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for the graph's steps");
    bool fusion = plan->graph->base.context->fusion;
    for (unsigned s = 0; s < plan->stage_count;) {
        struct vxl_step *step = &plan->steps[plan->step_count++];
        struct vxl_stage *first = &plan->stages[s];
        *step = (struct vxl_step){
            .stages = first, .count = 1, .place = first->target.place, .isa = first->target.isa};
        step->queue = plan->queues[step->place];
        while (fusion && s + step->count < plan->stage_count && may_join(plan, step))
            step->count++;
        link_stages(first, step->count);
        mark_stored(plan, step);
        s += step->count;
    }
    return VX_SUCCESS;
}
