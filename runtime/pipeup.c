/* User kernels that keep objects between calls, as a camera's or a display's driver does. Such a
 * kernel works on objects of its own, which no frame uses, and data is copied to or from the one
 * that it leaves in its list of parameters. */
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/kernel.h"
#include "runtime/runner.h"

struct vxl_stock {
    vx_reference objects[VXL_MAX_DEPTH]; /* held */
    unsigned count;                      /* 0 if the kernel gets the node's own object */
    unsigned given;                      /* so far, for the first time */
    vx_reference returned;
};

vx_status vxl_provide_stocks(vx_node node)
{
    const struct vxl_user_kernel *kernel = node->kernel->user;
    if (kernel->input_depth == 1 && kernel->output_depth == 1)
        return VX_SUCCESS;
    struct vxl_stock *stocks = calloc(node->op->info.param_count + 1, sizeof *stocks);
    if (!stocks)
        return vxl_fail(node, VX_ERROR_NO_MEMORY, "out of memory for a node's pipe-up");
    node->state->user.stocks = stocks;
    node->state->user.primings = node->state->user.frames = 0;
    node->state->user.is_piping_up = true;
    for (unsigned i = 0; i < node->op->info.param_count; i++) {
        vx_reference model = node->params[i];
        unsigned depth = vxl_is_output(node, i) ? kernel->output_depth : kernel->input_depth;
        while (model && model->type != VX_TYPE_DELAY && depth > 1 && stocks[i].count < depth) {
            vx_reference object = vxl_create_like("pipe-up", node->base.context, 0, model);
            if (vxl_error_status(object) != VX_SUCCESS)
                return vxl_error_status(object);
            stocks[i].objects[stocks[i].count++] = vxl_hide(object);
        }
    }
    return VX_SUCCESS;
}

void vxl_free_stocks(vx_node node)
{
    struct vxl_stock *stocks = node->state->user.stocks;
    for (unsigned i = 0; stocks && i < node->op->info.param_count; i++)
        for (unsigned k = 0; k < stocks[i].count; k++)
            vxl_drop(stocks[i].objects[k]);
    free(stocks);
    node->state->user.stocks = nullptr;
    node->state->user.is_piping_up = false;
}

static vx_reference take(struct vxl_stock *stock)
{
    if (stock->given < stock->count)
        stock->returned = stock->objects[stock->given++];
    return stock->returned;
}

/* Sets the inputs' or the outputs' places in the list. */
static vx_status hand_out(vx_node node, vx_reference *params, bool outputs)
{
    struct vxl_stock *stocks = node->state->principal->state->user.stocks;
    for (unsigned i = 0; i < node->op->info.param_count; i++) {
        if (vxl_is_output(node, i) != outputs)
            continue;
        params[i] = stocks[i].count ? take(&stocks[i]) : node->params[i];
        vx_status status = stocks[i].count && !outputs
                               ? vxl_copy_contents(params[i], node->params[i])
                               : VX_SUCCESS;
        if (status != VX_SUCCESS)
            return vxl_refuse(node, i, status, "%s", vxlGetLastError());
    }
    return VX_SUCCESS;
}

static vx_status take_back(vx_node node, unsigned index, vx_reference object)
{
    struct vxl_stock *stock = &node->state->principal->state->user.stocks[index];
    unsigned k = 0;
    while (k < stock->given && stock->objects[k] != object)
        k++;
    if (k == stock->given)
        return vxl_refuse(
            node, index, VX_ERROR_INVALID_REFERENCE,
            "expected the kernel to leave an object that it was given, given another");
    stock->returned = object;
    vx_status status =
        vxl_is_output(node, index) ? vxl_copy_contents(node->params[index], object) : VX_SUCCESS;
    return status == VX_SUCCESS ? status : vxl_refuse(node, index, status, "%s", vxlGetLastError());
}

vx_status vxl_run_with_stocks(vx_node node)
{
    const struct vxl_user_kernel *kernel = node->kernel->user;
    struct vxl_node_state *state = node->state->principal->state;
    vx_reference params[VXL_MAX_KERNEL_PARAMETERS] = {};
    vx_status status = hand_out(node, params, false);
    /* A source gets all its outputs before its first frame, and a sink one input in each. */
    for (bool is_priming = true; is_priming && status == VX_SUCCESS;) {
        is_priming = state->user.primings + 1 < kernel->output_depth;
        state->user.is_piping_up = is_priming || state->user.frames + 1 < kernel->input_depth;
        if (is_priming)
            state->user.primings++;
        else if (state->user.is_piping_up)
            state->user.frames++;
        hand_out(node, params, true);
        status = vxl_call_kernel(node, params);
    }
    for (unsigned i = 0; i < node->op->info.param_count && status == VX_SUCCESS; i++)
        if (state->user.stocks[i].count)
            status = take_back(node, i, params[i]);
    return status;
}
