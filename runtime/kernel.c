/* Kernels, and the descriptions of the ops behind them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <VX/vx_khr_pipelining.h>

#include "runtime/attribute.h"
#include "runtime/kernel.h"

static unsigned count_ops(void)
{
    unsigned count = 0;
    while (vxl_op_list[count])
        count++;
    return count;
}

const vxl_op_info_t *vxlGetOp(vx_uint32 index)
{
    return index < count_ops() ? &vxl_op_list[index]->info : nullptr;
}

/* NULL for a description that is not one of ours, such as a copy. */
static const struct vxl_op *find_op(const vxl_op_info_t *info)
{
    /* Callers mostly go through one op's parameters. */
    static thread_local const struct vxl_op *latest;
    if (latest && &latest->info == info)
        return latest;
    const struct vxl_op *const *op = vxl_op_list;
    while (*op && &(*op)->info != info)
        op++;
    return latest = *op;
}

const vxl_param_info_t *vxlGetOpParam(const vxl_op_info_t *op, vx_uint32 index)
{
    const struct vxl_op *found = find_op(op);
    return found && index < found->info.param_count ? &found->params[index] : nullptr;
}

const vxl_signature_t *vxlGetOpSignature(const vxl_op_info_t *op, vx_uint32 index)
{
    const struct vxl_op *found = find_op(op);
    return found && index < found->info.signature_count ? &found->signatures[index] : nullptr;
}

bool vxl_add_builtin_kernels(vx_context context)
{
    context->kernels = calloc(count_ops() + 1, sizeof *context->kernels);
    if (!context->kernels)
        return false;
    for (const struct vxl_op *const *op = vxl_op_list; *op; op++) {
        vx_kernel kernel = vxl_create(__func__, context, VX_TYPE_KERNEL, sizeof *kernel, nullptr);
        if (!kernel)
            return false;
        kernel->op = *op;
        context->kernels[context->kernel_count++] = vxl_hide(kernel);
    }
    return true;
}

/* By name, or without one by number. The caller has the context's lock. */
static vx_kernel *find_kernel(vx_context context, const char *name, vx_enum code)
{
    for (unsigned i = 0; i < context->kernel_count; i++) {
        const vxl_op_info_t *info = &context->kernels[i]->op->info;
        if (name ? strcmp(info->kernel_name, name) == 0 : info->kernel == code)
            return &context->kernels[i];
    }
    return nullptr;
}

static vx_status append_kernel(vx_context context, vx_kernel kernel)
{
    const vxl_op_info_t *info = &kernel->op->info;
    const vx_kernel *namesake = find_kernel(context, info->kernel_name, 0);
    const vx_kernel *other = namesake ? namesake : find_kernel(context, nullptr, info->kernel);
    if (other)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a kernel with a %s of its own, given that of %s",
                        namesake ? "name" : "number", (*other)->op->info.kernel_name);
    vx_kernel *kernels = realloc(context->kernels, (context->kernel_count + 1) * sizeof *kernels);
    if (!kernels)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for another kernel");
    vxl_hold(kernel);
    kernel->user->is_final = true;
    context->kernels = kernels;
    kernels[context->kernel_count++] = kernel;
    return VX_SUCCESS;
}

vx_status vxl_list_kernel(vx_kernel kernel)
{
    vx_context context = kernel->base.context;
    pthread_mutex_lock(&context->lock);
    vx_status status = append_kernel(context, kernel);
    pthread_mutex_unlock(&context->lock);
    return status;
}

void vxl_unlist_kernel(vx_kernel kernel)
{
    vx_context context = kernel->base.context;
    pthread_mutex_lock(&context->lock);
    vx_kernel *entry =
        kernel->user->is_final ? find_kernel(context, kernel->user->name, 0) : nullptr;
    if (entry)
        memmove(entry, entry + 1,
                (size_t)(context->kernels + --context->kernel_count - entry) * sizeof *entry);
    kernel->user->is_final = false;
    pthread_mutex_unlock(&context->lock);
    vxl_drop(entry ? kernel : nullptr);
}

/* The size that this thread's query of the table was checked against. */
static thread_local size_t counted;

size_t vxl_count_kernels(void *object)
{
    vx_context context = object;
    pthread_mutex_lock(&context->lock);
    counted = context->kernel_count;
    pthread_mutex_unlock(&context->lock);
    return counted;
}

vx_status vxl_get_kernel_table(void *object, void *value)
{
    vx_context context = object;
    vx_kernel_info_t *table = memset(value, 0, counted * sizeof *table);
    pthread_mutex_lock(&context->lock);
    for (unsigned i = 0; i < VXL_MIN(context->kernel_count, counted); i++) {
        const vxl_op_info_t *info = &context->kernels[i]->op->info;
        table[i].enumeration = info->kernel;
        snprintf(table[i].name, sizeof table[i].name, "%s", info->kernel_name);
    }
    pthread_mutex_unlock(&context->lock);
    return VX_SUCCESS;
}

static vx_kernel retain_kernel(vx_context context, const char *name, vx_enum code)
{
    pthread_mutex_lock(&context->lock);
    const vx_kernel *entry = find_kernel(context, name, code);
    vx_kernel kernel = entry ? vxl_retain(*entry) : nullptr;
    pthread_mutex_unlock(&context->lock);
    return kernel;
}

vx_kernel vxGetKernelByName(vx_context context, const vx_char *name)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (!name)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                                         "%s: expected a name, given NULL", __func__));
    vx_kernel kernel = retain_kernel(context, name, 0);
    return kernel ? kernel
                  : vxl_error_object(vxl_fail(
                        context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a kernel that vxlGetOp lists or a user kernel, given \"%s\"",
                        __func__, name));
}

vx_kernel vxGetKernelByEnum(vx_context context, vx_enum code)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    vx_kernel kernel = retain_kernel(context, nullptr, code);
    return kernel ? kernel
                  : vxl_error_object(vxl_fail(
                        context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a kernel that vxlGetOp lists or a user kernel, given %#x",
                        __func__, code));
}

vx_status vxReleaseKernel(vx_kernel *kernel)
{
    return vxl_release(__func__, kernel, VX_TYPE_KERNEL);
}

static vx_status get_parameters(void *kernel, void *value)
{
    *(vx_uint32 *)value = ((vx_kernel)kernel)->op->info.param_count;
    return VX_SUCCESS;
}

static const char *get_name(void *kernel)
{
    return ((vx_kernel)kernel)->op->info.kernel_name;
}

static vx_status get_enum(void *kernel, void *value)
{
    *(vx_enum *)value = ((vx_kernel)kernel)->op->info.kernel;
    return VX_SUCCESS;
}

static vx_status get_local_size(void *kernel, void *value)
{
    const struct vxl_user_kernel *user = ((vx_kernel)kernel)->user;
    *(vx_size *)value = user ? user->local_size : 0;
    return VX_SUCCESS;
}

static vx_status get_input_depth(void *kernel, void *value)
{
    const struct vxl_user_kernel *user = ((vx_kernel)kernel)->user;
    *(vx_uint32 *)value = user ? user->input_depth : 1;
    return VX_SUCCESS;
}

static vx_status get_output_depth(void *kernel, void *value)
{
    const struct vxl_user_kernel *user = ((vx_kernel)kernel)->user;
    *(vx_uint32 *)value = user ? user->output_depth : 1;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_COMPUTED(VX_KERNEL_PARAMETERS, vx_uint32, get_parameters)},
    {VXL_TEXT(VX_KERNEL_NAME, VX_MAX_KERNEL_NAME, get_name)},
    {VXL_COMPUTED(VX_KERNEL_ENUM, vx_enum, get_enum)},
    {VXL_COMPUTED(VX_KERNEL_LOCAL_DATA_SIZE, vx_size, get_local_size),
     .set = vxl_set_kernel_local_size},
    {VXL_COMPUTED(VX_KERNEL_PIPEUP_INPUT_DEPTH, vx_uint32, get_input_depth),
     .set = vxl_set_kernel_input_depth},
    {VXL_COMPUTED(VX_KERNEL_PIPEUP_OUTPUT_DEPTH, vx_uint32, get_output_depth),
     .set = vxl_set_kernel_output_depth},
    {},
};

vx_status vxGetKernelParameterConfig(vx_kernel kernel, vx_uint32 count,
                                     vx_kernel_parameter_config_t configs[])
{
    if (!vxl_expect(__func__, kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    if (kernel->user && !kernel->user->is_final)
        return vxl_fail(kernel, VX_ERROR_INVALID_REFERENCE,
                        "%s: expected a kernel that is finalised and not removed, given %s",
                        __func__, kernel->user->name);
    if (!configs || count != kernel->op->info.param_count)
        return vxl_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected room for the kernel's %u parameters, given %u", __func__,
                        kernel->op->info.param_count, configs ? count : 0);
    for (vx_uint32 i = 0; i < count; i++) {
        const vxl_param_info_t *info = &kernel->op->params[i];
        configs[i] = (vx_kernel_parameter_config_t){i, info->type, info->direction,
                                                    info->optional ? VX_PARAMETER_STATE_OPTIONAL
                                                                   : VX_PARAMETER_STATE_REQUIRED};
    }
    return VX_SUCCESS;
}

vx_status vxQueryKernel(vx_kernel kernel, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, kernel, VX_TYPE_KERNEL, attributes, attribute, ptr, size);
}

vx_status vxSetKernelAttribute(vx_kernel kernel, vx_enum attribute, const void *ptr, vx_size size)
{
    return vxl_set_attribute(__func__, kernel, VX_TYPE_KERNEL, attributes, attribute, ptr, size);
}
