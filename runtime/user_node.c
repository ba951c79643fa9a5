/* The calls to a user kernel's functions. */
#include <stdlib.h>

#include "runtime/kernel.h"
#include "runtime/plan.h"

static vx_status blame(vx_node node, const char *function, vx_status status)
{
    char label[128];
    return status == VX_SUCCESS
               ? status
               : vxl_fail(node->state->principal, status, "%s: the kernel's %s returned %d",
                          vxl_node_label(node, label), function, status);
}

static vx_status provide_data(vx_node node)
{
    struct vxl_node_state *state = node->state;
    if (state->user.data || !state->user.size)
        return VX_SUCCESS;
    char label[128];
    state->user.data = state->user.size <= PTRDIFF_MAX ? calloc(1, state->user.size) : nullptr;
    state->user.owns_data = state->user.data != nullptr;
    return state->user.data
               ? VX_SUCCESS
               : vxl_fail(node, VX_ERROR_NO_MEMORY, "%s: out of memory: its data needs %zu bytes",
                          vxl_node_label(node, label), state->user.size);
}

void vxl_free_user_data(vx_node node)
{
    struct vxl_node_state *state = node->state;
    if (state->user.owns_data)
        free(state->user.data);
    vxl_free_stocks(node);
    free(state->user.rectangles);
    free(state->user.pointers);
    state->user.rectangles = nullptr;
    state->user.pointers = nullptr;
    state->user.data = nullptr;
    state->user.size = 0;
    state->user.owns_data = false;
}

/* What a virtual object still lacks, or NULL. */
static const char *what_is_missing(vx_reference object)
{
    if (object->type == VX_TYPE_OBJECT_ARRAY)
        return what_is_missing(object->parts[0]);
    const struct vxl_meta meta = vxl_meta_of(object);
    if (vxl_base_image(object))
        return !meta.width || !meta.height ? "size" : !meta.format ? "format" : nullptr;
    if (meta.type == VX_TYPE_ARRAY)
        return !meta.item_type ? "item type" : !meta.count ? "capacity" : nullptr;
    if (meta.type == VX_TYPE_TENSOR)
        return !meta.item_type                                                    ? "data type"
               : !meta.dim_count || !vxl_count_from(((vx_tensor)object)->dims, 0) ? "dimensions"
                                                                                  : nullptr;
    return nullptr;
}

static vx_status check_output(vx_node node, unsigned index, vx_meta_format format)
{
    vx_reference object = node->params[index];
    struct vxl_meta expected = format->meta;
    vx_status status = VX_SUCCESS;
    if (vxl_is_own(node->graph, object))
        status = format->exemplar ? vxl_infer_like(object, format->exemplar)
                                  : vxl_infer(object, &expected);
    if (status != VX_SUCCESS)
        return vxl_refuse(node, index, status, "%s", vxlGetLastError());
    if (object->type == VX_TYPE_ARRAY && ((vx_array)object)->capacity > expected.count)
        expected.count = 0;
    status = vxl_check_meta(node, index, &expected);
    if (status != VX_SUCCESS || !what_is_missing(object))
        return status;
    return vxl_refuse(node, index, VX_ERROR_INVALID_PARAMETERS,
                      "expected the validator to describe the virtual %s, given no %s",
                      vxl_type_name(object->type), what_is_missing(object));
}

vx_status vxl_validate_user_node(vx_node node)
{
    const struct vxl_user_kernel *kernel = node->kernel->user;
    unsigned count = node->op->info.param_count;
    vx_meta_format metas[VXL_MAX_KERNEL_PARAMETERS] = {};
    node->state->user.size = kernel->local_size;
    vx_status status = provide_data(node);
    for (unsigned i = 0; i < count && status == VX_SUCCESS; i++) {
        if (!vxl_is_output(node, i))
            continue;
        vx_enum type = node->params[i] ? node->params[i]->type : node->op->params[i].type;
        metas[i] = vxl_hide(vxl_meta_format_create(node->op->info.name, node->base.context, type));
        status = metas[i] ? VX_SUCCESS : VX_ERROR_NO_MEMORY;
    }
    if (status == VX_SUCCESS && kernel->validate)
        status = blame(node, "validator", kernel->validate(node, node->params, count, metas));
    for (unsigned i = 0; i < count; i++) {
        if (status == VX_SUCCESS && metas[i] && node->params[i])
            status = check_output(node, i, metas[i]);
        node->state->slots[i].valid_rectangle = metas[i] ? metas[i]->valid_rectangle : nullptr;
        vxl_drop(metas[i]);
    }
    return status;
}

/* The stage only gives the node its place in the plan, and vxl_run_user_node does the work. */
void vxl_expand_user_node(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm on_the_host = {.serial = true};
    vxl_add_stage(plan, node,
                  &(const struct vxl_stage){.access = VXL_ACCESS_WHOLE, .algorithm = &on_the_host});
}

static void lend(vx_reference object, bool is_lent)
{
    vxl_root(object)->lent += is_lent ? 1 : -1;
    for (unsigned i = 0; i < object->part_count; i++)
        lend(object->parts[i], is_lent);
}

/* The function may use the node's virtual objects as ordinary ones. */
static vx_status call_with_access(vx_node node, vx_kernel_f function, const vx_reference *params)
{
    unsigned count = node->op->info.param_count;
    for (unsigned i = 0; i < count; i++)
        if (node->params[i] && vxl_is_own(node->graph, node->params[i]))
            lend(node->params[i], true);
    vx_status status = function(node->state->principal, params, count);
    for (unsigned i = 0; i < count; i++)
        if (node->params[i] && vxl_is_own(node->graph, node->params[i]))
            lend(node->params[i], false);
    return status;
}

/* An image itself, or those in a pyramid, an object array or a delay. */
static size_t count_images(vx_reference object)
{
    if (!object || object->type == VX_TYPE_IMAGE)
        return object != nullptr;
    return object->part_count ? object->part_count * count_images(object->parts[0]) : 0;
}

static vx_image image_at(vx_reference object, size_t index)
{
    if (object->type == VX_TYPE_IMAGE)
        return (vx_image)object;
    size_t each = VXL_MAX(count_images(object->parts[0]), 1);
    return image_at(vxl_part(object, (unsigned)(index / each)), index % each);
}

static vx_status provide_rectangles(vx_node node)
{
    struct vxl_node_state *state = node->state;
    size_t count = 1;
    for (unsigned i = 0; i < node->op->info.param_count; i++)
        count += count_images(node->params[i]);
    state->user.rectangles = calloc(count, sizeof(vx_rectangle_t));
    state->user.pointers = calloc(count, sizeof(vx_rectangle_t *));
    if (!state->user.rectangles || !state->user.pointers)
        return vxl_fail(node, VX_ERROR_NO_MEMORY, "out of memory for %zu valid regions", count);
    for (size_t i = 0; i < count; i++)
        state->user.pointers[i] = &state->user.rectangles[i];
    return VX_SUCCESS;
}

vx_status vxl_initialise_user_node(vx_node node)
{
    struct vxl_node_state *state = node->state;
    vx_kernel_initialize_f initialise = node->kernel->user->initialise;
    vx_status status = provide_rectangles(node);
    if (status == VX_SUCCESS)
        status = vxl_provide_stocks(node);
    state->user.may_set_data = !state->user.owns_data;
    if (status == VX_SUCCESS && initialise)
        status = blame(node, "initialiser", call_with_access(node, initialise, node->params));
    state->user.may_set_data = false;
    if (status != VX_SUCCESS)
        return status;
    state->user.is_initialised = true;
    node->graph->has_user_state = true;
    return provide_data(node);
}

void vxl_deinitialise_node(vx_node node)
{
    if (!node->kernel)
        return;
    struct vxl_node_state *state = node->state;
    vx_kernel_deinitialize_f deinitialise = node->kernel->user->deinitialise;
    for (unsigned r = 0; r < state->replica_count; r++)
        vxl_deinitialise_node(state->replicas[r]);
    state->user.may_set_data = !state->user.owns_data;
    if (state->user.is_initialised && deinitialise)
        blame(node, "deinitialiser", deinitialise(node, node->params, node->op->info.param_count));
    state->user.may_set_data = state->user.is_initialised = false;
    vxl_free_user_data(node);
}

/* The inputs' regions come first in the list, and then those of one output at a time. */
static vx_status update_regions(vx_node node)
{
    vx_node principal = node->state->principal;
    const struct vxl_node_state *state = principal->state;
    vx_rectangle_t *list = state->user.rectangles, **pointers = state->user.pointers;
    unsigned count = node->op->info.param_count;
    size_t inputs = 0;
    for (unsigned i = 0; i < count; i++)
        for (size_t k = 0; !vxl_is_output(node, i) && k < count_images(node->params[i]); k++)
            list[inputs++] = vxl_valid_region(image_at(node->params[i], k));
    for (unsigned i = 0; i < count; i++) {
        size_t images = vxl_is_output(node, i) ? count_images(node->params[i]) : 0;
        vx_kernel_image_valid_rectangle_f callback = state->slots[i].valid_rectangle;
        for (size_t k = 0; k < images; k++) {
            vx_image image = image_at(node->params[i], k);
            list[inputs + k] = (vx_rectangle_t){0, 0, image->width, image->height};
        }
        vx_status status =
            images && callback
                ? callback(principal, i, (const vx_rectangle_t *const *)pointers, pointers + inputs)
                : VX_SUCCESS;
        if (status != VX_SUCCESS)
            return blame(node, "valid-rectangle callback", status);
        for (size_t k = 0; k < images; k++)
            vxl_set_output_region(image_at(node->params[i], k), list[inputs + k]);
    }
    return VX_SUCCESS;
}

vx_status vxl_call_kernel(vx_node node, const vx_reference *params)
{
    return blame(node, "function", call_with_access(node, node->kernel->user->run, params));
}

vx_status vxl_run_user_node(vx_node node)
{
    vx_status status = update_regions(node);
    if (status != VX_SUCCESS)
        return status;
    return node->state->principal->state->user.stocks ? vxl_run_with_stocks(node)
                                                      : vxl_call_kernel(node, node->params);
}
