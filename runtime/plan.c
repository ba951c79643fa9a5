/* Builds a plan: expands nodes into stages, and drives the other passes. */
#include "runtime/plan.h"

#include <stdlib.h>

#include "targets/portable.h"

vx_status vxl_plan_out_of_memory(void)
{
    return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for the graph's plan");
}

static vx_border_t effective_border(vx_node node, vxl_access_e access)
{
    if (node->border.mode != VX_BORDER_UNDEFINED && node->border.mode != VXL_BORDER_AUTO)
        return node->border;
    return (vx_border_t){access == VXL_ACCESS_RESAMPLE ? VX_BORDER_CONSTANT : VX_BORDER_REPLICATE,
                         {}};
}

struct vxl_stage *vxl_add_stage(struct vxl_plan *plan, vx_node node, const struct vxl_stage *stage)
{
    if (plan->stage_count == plan->stage_capacity) {
        unsigned capacity = 2 * plan->stage_capacity + 4;
        struct vxl_stage *stages = realloc(plan->stages, capacity * sizeof(*stages));
        if (!stages) {
            plan->status = vxl_plan_out_of_memory();
            return &plan->spare;
        }
        plan->stages = stages;
        plan->stage_capacity = capacity;
    }
    struct vxl_stage *added = &plan->stages[plan->stage_count++];
    *added = *stage;
    added->node = node;
    for (int port = 0; port < VXL_PORTS; port++)
        added->borders[port] = effective_border(node, stage->access);
    return added;
}

static vx_reference keep_hidden(struct vxl_plan *plan, void *created)
{
    vx_reference object = vxl_hide(created);
    if (object && plan->hidden_count == plan->hidden_capacity) {
        unsigned capacity = 2 * plan->hidden_capacity + 4;
        vx_reference *hidden = realloc(plan->hidden, capacity * sizeof(vx_reference));
        if (hidden) {
            plan->hidden = hidden;
            plan->hidden_capacity = capacity;
        }
    }
    if (!object || plan->hidden_count == plan->hidden_capacity) {
        vxl_drop(object);
        plan->status = vxl_plan_out_of_memory();
        return nullptr;
    }
    return plan->hidden[plan->hidden_count++] = object;
}

vx_reference vxl_add_sized_image(struct vxl_plan *plan, uint32_t width, uint32_t height,
                                 vx_df_image format)
{
    return keep_hidden(plan, vxCreateVirtualImage(plan->graph, width, height, format));
}

vx_reference vxl_add_image(struct vxl_plan *plan, vx_image like, vx_df_image format)
{
    return vxl_add_sized_image(plan, like->width, like->height, format);
}

vx_reference vxl_add_list(struct vxl_plan *plan, size_t capacity)
{
    return keep_hidden(plan, vxCreateVirtualArray(plan->graph, VX_TYPE_COORDINATES3D, capacity));
}

vx_reference vxl_add_tensor(struct vxl_plan *plan, const struct vxl_meta *like)
{
    return keep_hidden(plan, vxCreateVirtualTensor(plan->graph, like->dim_count, like->dims,
                                                   like->item_type, (vx_int8)like->fixed_point));
}

vx_reference vxl_add_totals(struct vxl_plan *plan, size_t bins)
{
    return keep_hidden(plan,
                       vxCreateVirtualArray(plan->graph, VX_TYPE_UINT32, TOTAL_BINS_WORD + bins));
}

vx_reference vxl_add_table(struct vxl_plan *plan, size_t bytes)
{
    vx_reference table =
        keep_hidden(plan, vxCreateArray(plan->graph->base.context, VX_TYPE_UINT8, bytes));
    if (!table)
        return nullptr;
    vxl_array_set_count((vx_array)table, bytes);
    if (vxl_buffer_allocate(table->buffer, VXL_HOST) == VX_SUCCESS)
        return table;
    plan->status = VX_ERROR_NO_MEMORY;
    return nullptr;
}

vx_reference vxl_add_remap(struct vxl_plan *plan, vx_image from, vx_image to)
{
    return keep_hidden(plan, vxCreateRemap(plan->graph->base.context, from->width, from->height,
                                           to->width, to->height));
}

enum vxl_place vxl_expansion_place(const struct vxl_plan *plan)
{
    return plan->place;
}

void *vxl_edit_table(vx_reference table)
{
    if (!table)
        return nullptr;
    table->buffer->current = 1u << VXL_HOST;
    return vxl_host_data(table);
}

void vxl_set_table(vx_reference table, const void *bytes, size_t size)
{
    if (table && memcmp(vxl_host_data(table), bytes, size) != 0)
        memcpy(vxl_edit_table(table), bytes, size);
}

static vx_status expand_node(struct vxl_plan *plan, vx_node node, enum vxl_place automatic)
{
    struct vxl_choice target = node->target;
    vx_status status = vxl_resolve_target(node->base.context, &target);
    if (status != VX_SUCCESS)
        return status;
    if (target.kind == VXL_CHOICE_AUTO)
        target.place = automatic;

    unsigned first = plan->stage_count;
    plan->place = target.place;
    node->op->expand(plan, node);
    for (unsigned i = first; i < plan->stage_count && plan->status == VX_SUCCESS; i++) {
        struct vxl_stage *stage = &plan->stages[i];
        stage->target = target;
        stage->kept_on_host =
            target.place != VXL_HOST && stage->algorithm && !stage->algorithm->gpu_file;
        if (stage->kept_on_host)
            stage->target.place = VXL_HOST;
        vx_image domain = stage->body ? vxl_input(stage, 0) : vxl_first_image(node);
        if (stage->access == VXL_ACCESS_RESAMPLE)
            domain = vxl_output(stage, 0);
        stage->width = domain ? domain->width : 0;
        stage->height = domain ? domain->height : 0;
    }
    return plan->status;
}

static vx_status open_queues(struct vxl_plan *plan)
{
    vx_graph graph = plan->graph;
    unsigned places = 0;
    for (unsigned s = 0; s < plan->stage_count; s++)
        places |= 1u << plan->stages[s].target.place;
    /* Wherever the stages run, the application's device memory is read in its stream's order. */
    for (unsigned i = 0; i < plan->value_count; i++)
        places |= 1u << plan->values[i].buffer->home;
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++) {
        if (!(places & 1u << place))
            continue;
        struct vxl_device *device = nullptr;
        bool adopt = place == VXL_CUDA && graph->has_cuda_stream;
        vx_status status = vxl_open_device(graph->base.context, place, &device);
        if (status == VX_SUCCESS)
            status = device->backend->open_queue(
                device, adopt, adopt ? graph->cuda_stream : nullptr, &plan->queues[place]);
        if (status != VX_SUCCESS)
            return status;
        plan->pending[place] =
            (struct vxl_pending){plan->queues[place], place, adopt, graph->cuda_stream};
    }
    return VX_SUCCESS;
}

vx_status vxl_step_failed(const struct vxl_step *step, vx_status status)
{
    char label[128];
    return vxl_fail(nullptr, status, "%s%s on %s: %s", vxl_node_label(step->stages[0].node, label),
                    step->count > 1 ? " and the stages fused with it" : "",
                    vxl_target_list[step->place].name, vxlGetLastError());
}

static vx_status prepare_steps(struct vxl_plan *plan)
{
    struct vxl_targets *targets = plan->graph->base.context->targets;
    for (unsigned i = 0; i < plan->step_count; i++) {
        struct vxl_step *step = &plan->steps[i];
        step->pool = vxl_targets_pool(targets);
        step->threads = vxl_targets_threads(targets);
        vx_status status = vxl_target_list[step->place].prepare(step);
        if (status != VX_SUCCESS)
            return vxl_step_failed(step, status);
    }
    return VX_SUCCESS;
}

vx_status vxl_plan_create(vx_graph graph, enum vxl_place automatic, struct vxl_plan **result)
{
    struct vxl_plan *plan = calloc(1, sizeof(*plan));
    if (!plan)
        return vxl_plan_out_of_memory();
    plan->graph = graph;
    plan->automatic = automatic;
    for (enum vxl_place place = 0; place < VXL_PLACES; place++)
        vxl_buffer_init(&plan->arenas[place], graph->base.context);

    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < graph->order_count && status == VX_SUCCESS; i++)
        status = expand_node(plan, graph->order[i], automatic);
    static vx_status (*const passes[])(struct vxl_plan *) = {
        vxl_plan_values, open_queues,       vxl_plan_fuse,   vxl_plan_uses,     vxl_plan_regions,
        prepare_steps,   vxl_plan_branches, vxl_plan_memory, vxl_plan_bindings, vxl_plan_handles};
    for (size_t i = 0; i < VXL_COUNT(passes) && status == VX_SUCCESS; i++)
        status = passes[i](plan);
    if (status != VX_SUCCESS) {
        vxl_plan_destroy(plan);
        return status;
    }
    *result = plan;
    return VX_SUCCESS;
}

void vxl_plan_destroy(struct vxl_plan *plan)
{
    if (!plan)
        return;
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++)
        if (plan->queues[place])
            vxl_settle(plan->graph->base.context, nullptr);
    for (unsigned i = 0; i < plan->step_count; i++)
        vxl_target_list[plan->steps[i].place].discard(&plan->steps[i]);
    for (unsigned i = 0; i < plan->value_count; i++)
        if (plan->values[i].is_planned)
            vxl_buffer_reshape(plan->values[i].buffer, 0, 0);
    for (unsigned i = 0; i < plan->hidden_count; i++)
        vxl_drop(plan->hidden[i]);
    for (enum vxl_place place = 0; place < VXL_PLACES; place++) {
        if (plan->queues[place])
            plan->queues[place]->device->backend->close_queue(plan->queues[place]);
        vxl_buffer_destroy(&plan->arenas[place]);
    }
    vxl_free_branches(plan->branches);
    free(plan->stages);
    free(plan->hidden);
    free(plan->values);
    free(plan->steps);
    free(plan->uses);
    free(plan->roots.entries);
    free(plan->bindings);
    free(plan->patches);
    free(plan->handles);
    free(plan->bound.entries);
    free(plan->text);
    free(plan->drawing);
    free(plan);
}
