/* The vxu functions. Each runs a hidden graph of one node, which the context keeps for later calls
 * with objects of the same description. Between calls, such a graph has none of the application's
 * objects. */
#include <stdlib.h>
#include <string.h>

#include "runtime/plan.h"
#include "runtime/views.h"

enum {
    MAX_SHORTCUTS = 32,
    /* Of memory in all places. The latest shortcut stays even if it alone has more. */
    MAX_BYTES = 256 << 20,
};

/* What a plan depends on, apart from the node's parameters. */
struct settings {
    const struct vxl_op *op;
    vx_border_t border;
    struct vxl_choice target;
    unsigned version;
};

struct vxl_shortcut {
    struct vxl_shortcut *next;
    struct settings settings;
    vx_graph graph; /* held */
    size_t bytes;
};

static bool same_settings(const struct settings *a, const struct settings *b)
{
    return a->op == b->op && a->version == b->version && a->target.kind == b->target.kind &&
           a->target.place == b->target.place && a->target.isa == b->target.isa &&
           a->border.mode == b->border.mode &&
           (a->border.mode != VX_BORDER_CONSTANT ||
            memcmp(a->border.constant_value.reserved, b->border.constant_value.reserved,
                   sizeof a->border.constant_value.reserved) == 0);
}

static void drop_list(struct vxl_shortcut *list)
{
    for (struct vxl_shortcut *next; list; list = next) {
        next = list->next;
        vxl_drop(list->graph);
        free(list);
    }
}

void vxl_drop_shortcuts(vx_context context)
{
    pthread_mutex_lock(&context->lock);
    struct vxl_shortcut *list = context->shortcuts;
    context->shortcuts = nullptr;
    pthread_mutex_unlock(&context->lock);
    drop_list(list);
}

static void withdraw_arguments(vx_node node)
{
    for (unsigned i = 0; i < node->op->info.param_count; i++)
        if (!node->state->slots[i].is_number)
            node->params[i] = nullptr;
}

/* The caller holds the objects for as long as the call lasts, so the node need not. */
static bool try_arguments(vx_graph graph, const struct vxl_argument *args)
{
    vx_node node = graph->nodes[0];
    bool fits = true;
    for (unsigned i = 0; i < node->op->info.param_count && fits; i++) {
        fits = args[i].is_number == node->state->slots[i].is_number;
        if (fits && args[i].is_number)
            vxl_store_argument((vx_scalar)node->params[i], args[i]);
        else if (fits)
            node->params[i] = args[i].object;
    }
    fits = fits && vxl_keeps_shape(node) && vxl_plan_accepts(graph->plan);
    if (!fits)
        withdraw_arguments(node);
    return fits;
}

/* A shortcut is out of the list while a call uses it. */
static struct vxl_shortcut *take(vx_context context, const struct settings *settings,
                                 const struct vxl_argument *args)
{
    pthread_mutex_lock(&context->lock);
    struct vxl_shortcut **link = &context->shortcuts;
    while (*link &&
           !(same_settings(&(*link)->settings, settings) && try_arguments((*link)->graph, args)))
        link = &(*link)->next;
    struct vxl_shortcut *shortcut = *link;
    if (shortcut)
        *link = shortcut->next;
    pthread_mutex_unlock(&context->lock);
    return shortcut;
}

static void put(vx_context context, struct vxl_shortcut *shortcut, bool is_new)
{
    struct vxl_shortcut *excess = nullptr;
    pthread_mutex_lock(&context->lock);
    shortcut->next = context->shortcuts;
    context->shortcuts = shortcut;
    size_t bytes = shortcut->bytes;
    for (unsigned count = 1; is_new && shortcut->next; count++, shortcut = shortcut->next) {
        bytes += shortcut->next->bytes;
        if (count == MAX_SHORTCUTS || bytes > MAX_BYTES) {
            excess = shortcut->next;
            shortcut->next = nullptr;
            break;
        }
    }
    pthread_mutex_unlock(&context->lock);
    drop_list(excess);
}

static vx_status run_again(vx_context context, struct vxl_shortcut *shortcut)
{
    vx_graph graph = shortcut->graph;
    vxl_graph_seize(graph);
    vx_status status = vxl_plan_rebind(graph->plan);
    status = status == VX_SUCCESS ? vxl_plan_run(graph->plan, true, false)
                                  : vxl_fail(graph, status, "%s", vxlGetLastError());
    withdraw_arguments(graph->nodes[0]);
    vxl_graph_unlock(graph);
    put(context, shortcut, false);
    return status;
}

/* Without the memory for it, the next call only takes longer. */
static void keep(vx_graph graph, const struct settings *settings)
{
    struct vxl_shortcut *shortcut = graph->plan->is_pinned ? nullptr : malloc(sizeof *shortcut);
    if (!shortcut)
        return;
    *shortcut = (struct vxl_shortcut){.settings = *settings, .graph = graph};
    for (enum vxl_place place = 0; place < VXL_PLACES; place++)
        shortcut->bytes += vxl_plan_bytes(graph->plan, place);
    vx_node node = graph->nodes[0];
    for (unsigned i = 0; i < node->op->info.param_count; i++)
        if (!node->state->slots[i].is_number)
            vxl_bind(node, i, nullptr);
    vxl_hold(graph);
    put(graph->base.context, shortcut, true);
}

static vx_status run_first(vx_context context, const struct settings *settings,
                           const struct vxl_argument *args)
{
    vx_graph graph = vxCreateGraph(context);
    vx_status status = vxl_error_status(graph);
    if (status != VX_SUCCESS)
        return status;
    vxl_hide(graph);
    vx_node node = vxl_make_node(graph, settings->op, args);
    status = vxl_error_status(node);
    if (status == VX_SUCCESS) {
        vxl_unretain(node);
        node->border = settings->border;
        node->target = settings->target;
        status = vxProcessGraph(graph);
    }
    if (status == VX_SUCCESS)
        keep(graph, settings);
    vxl_drop(graph);
    return status;
}

/* An op that takes a border takes every mode, and one that reads no neighbours ignores it. */
static vx_status apply_border_policy(vx_context context, struct settings *settings)
{
    const vxl_op_info_t *info = &settings->op->info;
    if (info->uses_border || settings->border.mode == VX_BORDER_UNDEFINED ||
        (info->access != VXL_ACCESS_WINDOW && info->access != VXL_ACCESS_RESAMPLE))
        return VX_SUCCESS;
    if (context->immediate_border_policy == VX_BORDER_POLICY_RETURN_ERROR)
        return vxl_fail(context, VX_ERROR_NOT_SUPPORTED,
                        "%s: expected VX_BORDER_UNDEFINED as the immediate border, given %#x",
                        info->name, settings->border.mode);
    settings->border.mode = VX_BORDER_UNDEFINED;
    return VX_SUCCESS;
}

static bool are_live(vx_context context, const struct vxl_op *op, const struct vxl_argument *args)
{
    for (unsigned i = 0; i < op->info.param_count; i++) {
        vx_reference object = args[i].object;
        if (object && (!vxl_is(object, op->params[i].type) || object->context != context))
            return false;
    }
    return true;
}

/* The first input that shares memory with an output, or else the number of parameters. */
static unsigned find_overwritten(const struct vxl_op *op, const struct vxl_argument *args)
{
    unsigned count = op->info.param_count;
    for (unsigned out = 0; out < count; out++) {
        vx_reference output = op->params[out].direction == VX_OUTPUT ? args[out].object : nullptr;
        for (unsigned in = 0; output && in < count; in++) {
            vx_reference input = op->params[in].direction == VX_INPUT ? args[in].object : nullptr;
            if (input && (vxl_share_bytes(input, output) || vxl_share_handles(input, output)) &&
                !vxl_is_out_of_reach(input))
                return in;
        }
    }
    return count;
}

/* A step writes some pixels before it has read all that it needs, so it gets a copy to read. */
static vx_status run_on_copy(vx_context context, const struct vxl_op *op,
                             const struct vxl_argument *args, vx_reference input)
{
    vx_reference copy = vxl_create_like(op->info.name, context, 0, input);
    vx_status status = vxl_error_status(copy);
    if (status != VX_SUCCESS)
        return status;
    vxl_hide(copy);
    struct vxl_argument changed[VXL_MAX_PARAMS] = {};
    for (unsigned i = 0; i < op->info.param_count; i++)
        changed[i] = args[i].object == input && op->params[i].direction == VX_INPUT
                         ? VXL_OBJECT(copy)
                         : args[i];
    status = vxl_settle(context, nullptr);
    if (status == VX_SUCCESS)
        status = vxl_copy_contents(copy, input);
    status = status == VX_SUCCESS ? vxl_run_now(context, op, changed)
                                  : vxl_report(op->info.name, context, status);
    vxl_drop(copy);
    return status;
}

vx_status vxl_run_now(vx_context context, const struct vxl_op *op, const struct vxl_argument *args)
{
    if (!vxl_expect(op->info.name, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    struct settings settings = {op, context->immediate_border, context->immediate_target,
                                context->settings_version};
    vx_status status = apply_border_policy(context, &settings);
    if (status != VX_SUCCESS)
        return status;
    /* Making the node gives the refusal. */
    if (!are_live(context, op, args))
        return run_first(context, &settings, args);
    unsigned overwritten = find_overwritten(op, args);
    if (overwritten < op->info.param_count)
        return run_on_copy(context, op, args, args[overwritten].object);
    struct vxl_shortcut *shortcut = take(context, &settings, args);
    return shortcut ? run_again(context, shortcut) : run_first(context, &settings, args);
}
