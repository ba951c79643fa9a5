#include "runtime/trace.h"

#include <string.h>

enum {
    LONGEST_LIST = 512
};

vx_status VX_API_CALL vxlSetTraceCallback(vx_context context, vxl_trace_f callback, void *user)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    context->trace = callback;
    context->trace_user = user;
    return VX_SUCCESS;
}

/* A device's work is only queued so far, and the span is to hold the work itself. */
static vx_status report(vx_context context, vxl_span_t span, struct vxl_queue *queue,
                        vx_status status)
{
    if (status == VX_SUCCESS && queue)
        status = queue->device->backend->wait(queue);
    span.end = vxl_nanoseconds();
    if (status == VX_SUCCESS && context->trace)
        context->trace(&span, context->trace_user);
    return status;
}

static void append(char list[static LONGEST_LIST], const char *joint, const char *word)
{
    size_t length = strlen(list);
    if (word && *word)
        snprintf(list + length, LONGEST_LIST - length, "%s%s", length ? joint : "", word);
}

vx_status vxl_trace_step(const struct vxl_plan *plan, const struct vxl_step *step, uint64_t begin,
                         vx_status status)
{
    if (!begin)
        return status;
    char ops[LONGEST_LIST] = "";
    char nodes[LONGEST_LIST] = "";
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count;
         stage++) {
        if (stage == step->stages || stage->node != stage[-1].node) {
            append(ops, " + ", stage->node->op->info.name);
            append(nodes, ", ", stage->node->state->original->base.name);
        }
        append(ops, " ", stage->name);
    }
    vxl_span_t span = {VXL_SPAN_STEP,
                       ops,
                       vxl_target_list[step->place].name,
                       .graph = plan->graph->principal->base.name,
                       .nodes = nodes,
                       .step = (vx_uint32)(step - plan->steps + 1),
                       .begin = begin};
    return report(plan->graph->base.context, span, step->place == VXL_HOST ? nullptr : step->queue,
                  status);
}

vx_status vxl_trace_transfer(vx_reference object, enum vxl_place place, struct vxl_queue *queue,
                             bool to_device, size_t bytes, uint64_t begin, vx_status status)
{
    if (!begin || bytes == 0)
        return status;
    vx_reference named = object;
    while (!*named->name && named->owner)
        named = named->owner;
    vxl_span_t span = {to_device ? VXL_SPAN_UPLOAD : VXL_SPAN_DOWNLOAD,
                       *named->name ? named->name : vxl_type_name(object->type),
                       vxl_target_list[place].name,
                       .graph = "",
                       .nodes = "",
                       .bytes = bytes,
                       .begin = begin};
    return report(object->context, span, queue, status);
}
