/* Kernels, and the descriptions of the ops behind them. */
#include <stdlib.h>
#include <string.h>

#include "runtime/attribute.h"
#include "runtime/context.h"
#include "runtime/op.h"

static unsigned count_ops(void)
{
    unsigned count = 0;
    while (vxl_op_list[count])
        count++;
    return count;
}

const vxl_op_info_t *vxlGetOp(vx_uint32 index)
{
    return index < count_ops() ? &vxl_op_list[index]->info : NULL;
}

/* NULL for a description that is not one of ours, such as a copy. */
static const struct vxl_op *find_op(const vxl_op_info_t *info)
{
    const struct vxl_op *const *op = vxl_op_list;
    while (*op && &(*op)->info != info)
        op++;
    return *op;
}

const vxl_param_info_t *vxlGetOpParam(const vxl_op_info_t *op, vx_uint32 index)
{
    const struct vxl_op *found = find_op(op);
    return found && index < found->info.param_count ? &found->params[index] : NULL;
}

const vxl_signature_t *vxlGetOpSignature(const vxl_op_info_t *op, vx_uint32 index)
{
    const struct vxl_op *found = find_op(op);
    return found && index < found->info.signature_count ? &found->signatures[index] : NULL;
}

bool vxl_add_builtin_kernels(vx_context context)
{
    context->kernels = calloc(count_ops() + 1, sizeof *context->kernels);
    if (!context->kernels)
        return false;
    for (const struct vxl_op *const *op = vxl_op_list; *op; op++) {
        vx_kernel kernel = vxl_create(__func__, context, VX_TYPE_KERNEL, sizeof *kernel, NULL);
        if (!kernel)
            return false;
        kernel->op = *op;
        context->kernels[context->kernel_count++] = vxl_hide(kernel);
    }
    return true;
}

vx_kernel vxGetKernelByName(vx_context context, const vx_char *name)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (!name)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                                         "%s: expected a name, given NULL", __func__));
    for (unsigned i = 0; i < context->kernel_count; i++) {
        if (strcmp(context->kernels[i]->op->info.kernel_name, name) == 0)
            return vxl_retain(context->kernels[i]);
    }
    return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                                     "%s: expected a kernel that vxlGetOp lists, given \"%s\"",
                                     __func__, name));
}

vx_kernel vxGetKernelByEnum(vx_context context, vx_enum code)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    for (unsigned i = 0; i < context->kernel_count; i++) {
        if (context->kernels[i]->op->info.kernel == code)
            return vxl_retain(context->kernels[i]);
    }
    return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                                     "%s: expected a kernel that vxlGetOp lists, given %#x",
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

static const struct vxl_attribute attributes[] = {
    {VXL_COMPUTED(VX_KERNEL_PARAMETERS, vx_uint32, get_parameters)},
    {VXL_TEXT(VX_KERNEL_NAME, VX_MAX_KERNEL_NAME, get_name)},
    {VXL_COMPUTED(VX_KERNEL_ENUM, vx_enum, get_enum)},
    {VXL_CONSTANT(VX_KERNEL_LOCAL_DATA_SIZE, vx_size, 0)},
    {0},
};

vx_status vxQueryKernel(vx_kernel kernel, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, kernel, VX_TYPE_KERNEL, attributes, attribute, ptr, size);
}
