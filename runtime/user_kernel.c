/* Kernels that the application adds. Each gets a descriptor, as the built-in ones have. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/kernel.h"
#include "runtime/runner.h"

enum {
    KERNEL_IDS = 4096,
    LIBRARY_IDS = 255
};

static vx_status allocate_id(const char *function, vx_context context, vx_uint32 *used,
                             vx_uint32 most, vx_enum first, vx_enum *id)
{
    if (!id) {
        vxl_refuse_null(function, context, "the result");
        return VX_ERROR_INVALID_PARAMETERS;
    }
    pthread_mutex_lock(&context->lock);
    bool is_left = *used < most;
    if (is_left)
        *id = first + (vx_enum)(*used)++;
    pthread_mutex_unlock(&context->lock);
    return is_left ? VX_SUCCESS
                   : vxl_fail(context, VX_ERROR_NO_RESOURCES,
                              "%s: all %u of the context's ids are taken", function, most);
}

vx_status vxAllocateUserKernelId(vx_context context, vx_enum *id)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    return allocate_id(__func__, context, &context->user_kernel_ids, KERNEL_IDS,
                       VX_KERNEL_BASE(VX_ID_USER, 0), id);
}

vx_status vxAllocateUserKernelLibraryId(vx_context context, vx_enum *id)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    return allocate_id(__func__, context, &context->user_library_ids, LIBRARY_IDS, 1, id);
}

static void destroy_kernel(vx_reference self)
{
    free(((vx_kernel)self)->user);
}

static vx_status check_definition(const char *function, vx_context context, const char *name,
                                  vx_kernel_f run, vx_uint32 count)
{
    if (!name || !run) {
        vxl_refuse_null(function, context, name ? "the kernel's function" : "name");
        return VX_ERROR_INVALID_PARAMETERS;
    }
    if (!*name || strlen(name) >= VX_MAX_KERNEL_NAME)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a name of 1 to %d bytes, given %zu", function,
                        VX_MAX_KERNEL_NAME - 1, strlen(name));
    if (count > VXL_MAX_KERNEL_PARAMETERS)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected at most %d parameters, given %u", function,
                        VXL_MAX_KERNEL_PARAMETERS, count);
    return VX_SUCCESS;
}

vx_kernel vxAddUserKernel(vx_context context, const vx_char *name, vx_enum enumeration,
                          vx_kernel_f run, vx_uint32 count, vx_kernel_validate_f validate,
                          vx_kernel_initialize_f initialise, vx_kernel_deinitialize_f deinitialise)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    vx_status status = check_definition(__func__, context, name, run, count);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_kernel kernel =
        vxl_create(__func__, context, VX_TYPE_KERNEL, sizeof *kernel, destroy_kernel);
    if (!kernel)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    struct vxl_user_kernel *user = calloc(1, sizeof *user + count * sizeof *user->params);
    if (!user)
        return vxl_abandon(kernel,
                           vxl_fail(context, VX_ERROR_NO_MEMORY, "%s: out of memory", __func__));
    snprintf(user->name, sizeof user->name, "%s", name);
    user->op = (struct vxl_op){
        .info = {.name = user->name,
                 .kernel_name = user->name,
                 .kernel = enumeration,
                 .access = VXL_ACCESS_WHOLE,
                 .param_count = count},
        .params = user->params,
        .expand = vxl_expand_user_node,
    };
    user->input_depth = user->output_depth = 1;
    user->run = run;
    user->validate = validate;
    user->initialise = initialise;
    user->deinitialise = deinitialise;
    kernel->user = user;
    kernel->op = &user->op;
    return kernel;
}

/* Sets the error text but does not log it. */
static vx_status check_open(vx_kernel kernel)
{
    if (kernel->user && !kernel->user->is_final)
        return VX_SUCCESS;
    return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                    "expected a user kernel that is not yet finalised, given %s, which is %s",
                    kernel->op->info.kernel_name, kernel->user ? "finalised" : "built in");
}

bool vxl_is_data_type(vx_enum type)
{
    static const vx_enum types[] = {
        VX_TYPE_IMAGE,        VX_TYPE_SCALAR,
        VX_TYPE_ARRAY,        VX_TYPE_PYRAMID,
        VX_TYPE_MATRIX,       VX_TYPE_CONVOLUTION,
        VX_TYPE_THRESHOLD,    VX_TYPE_LUT,
        VX_TYPE_DISTRIBUTION, VX_TYPE_REMAP,
        VX_TYPE_DELAY,        VX_TYPE_OBJECT_ARRAY,
        VX_TYPE_TENSOR,       VX_TYPE_USER_DATA_OBJECT,
    };
    for (size_t i = 0; i < VXL_COUNT(types); i++)
        if (types[i] == type)
            return true;
    return false;
}

static vx_status add_parameter(vx_kernel kernel, vx_uint32 index, vx_enum direction, vx_enum type,
                               vx_enum state)
{
    const vx_status refusal = VX_ERROR_INVALID_PARAMETERS;
    struct vxl_user_kernel *user = kernel->user;
    bool is_object = vxl_is_data_type(type) || type == VX_TYPE_REFERENCE;
    if (index >= user->op.info.param_count)
        return vxl_fail(nullptr, refusal,
                        "expected an index below the kernel's %u parameters, given %u",
                        user->op.info.param_count, index);
    if (direction != VX_INPUT && direction != VX_OUTPUT)
        return vxl_fail(nullptr, refusal, "expected VX_INPUT or VX_OUTPUT, given %#x", direction);
    if (state != VX_PARAMETER_STATE_REQUIRED && state != VX_PARAMETER_STATE_OPTIONAL)
        return vxl_fail(nullptr, refusal, "expected a vx_parameter_state_e, given %#x", state);
    if (!is_object && !vxl_item_size(kernel->base.context, type))
        return vxl_fail(nullptr, refusal,
                        "expected the type of a data object or of a scalar's value, given %#x",
                        type);
    if (type == VX_TYPE_DELAY && direction == VX_OUTPUT)
        return vxl_fail(nullptr, refusal, "expected a delay only as an input, given an output");
    snprintf(user->labels[index], sizeof user->labels[index], "%u", (uint8_t)index);
    user->params[index] = (vxl_param_info_t){
        .name = user->labels[index],
        .direction = direction,
        .type = is_object ? type : VX_TYPE_SCALAR,
        .item_type = is_object ? 0 : type,
        .optional = state == VX_PARAMETER_STATE_OPTIONAL,
    };
    return VX_SUCCESS;
}

vx_status vxAddParameterToKernel(vx_kernel kernel, vx_uint32 index, vx_enum direction, vx_enum type,
                                 vx_enum state)
{
    if (!vxl_expect(__func__, kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = check_open(kernel);
    if (status == VX_SUCCESS)
        status = add_parameter(kernel, index, direction, type, state);
    return vxl_report(__func__, kernel, status);
}

vx_status vxl_set_kernel_local_size(void *kernel, const void *value)
{
    if (check_open(kernel) != VX_SUCCESS)
        return VX_ERROR_NOT_SUPPORTED;
    ((vx_kernel)kernel)->user->local_size = *(const vx_size *)value;
    return VX_SUCCESS;
}

static vx_status set_depth(vx_kernel kernel, const void *value, bool of_outputs)
{
    vx_uint32 depth = *(const vx_uint32 *)value;
    if (check_open(kernel) != VX_SUCCESS)
        return VX_ERROR_NOT_SUPPORTED;
    if (depth < 1 || depth > VXL_MAX_DEPTH)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a pipe-up depth from 1 to %d, given %u", VXL_MAX_DEPTH, depth);
    *(of_outputs ? &kernel->user->output_depth : &kernel->user->input_depth) = depth;
    return VX_SUCCESS;
}

vx_status vxl_set_kernel_input_depth(void *kernel, const void *value)
{
    return set_depth(kernel, value, false);
}

vx_status vxl_set_kernel_output_depth(void *kernel, const void *value)
{
    return set_depth(kernel, value, true);
}

vx_status vxFinalizeKernel(vx_kernel kernel)
{
    if (!vxl_expect(__func__, kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = check_open(kernel);
    unsigned count = kernel->op->info.param_count;
    for (unsigned i = 0; i < count && status == VX_SUCCESS; i++)
        if (!kernel->op->params[i].type)
            status = vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                              "expected all %u parameters of %s, given none for index %u", count,
                              kernel->op->info.name, i);
    if (status == VX_SUCCESS)
        status = vxl_list_kernel(kernel);
    return vxl_report(__func__, kernel, status);
}

vx_status vxRemoveKernel(vx_kernel kernel)
{
    if (!vxl_expect(__func__, kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    const char *name = kernel->op->info.kernel_name;
    if (!kernel->user)
        return vxl_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a user kernel, given %s, which is built in", __func__, name);
    unsigned nodes = kernel->user->nodes, references = vxl_retained(kernel);
    if (nodes > 0 || references > 1)
        return vxl_fail(kernel, VX_FAILURE,
                        "%s: expected a kernel with no node and at most one reference, given %s, "
                        "with %u and %u",
                        __func__, name, nodes, references);
    vxl_hold(kernel);
    vxl_unlist_kernel(kernel);
    vxl_unretain(kernel);
    vxl_drop(kernel);
    return VX_SUCCESS;
}
