#include "runtime/context.h"

#include <stdlib.h>

#include "runtime/kernel.h"
#include "runtime/runner.h"

static const char extensions[] = OPENVX_KHR_PIPELINING " " OPENVX_KHR_USER_DATA_OBJECT;

static vx_status wind_down_context(const char *function, vx_reference self)
{
    vx_context context = (vx_context)self;
    vx_status status = vxl_wind_down_graphs(function, context);
    if (status == VX_SUCCESS) {
        /* A module may find its kernels still in use, which no longer matters. */
        context->base.muted = true;
        vxl_unpublish_modules(context);
    }
    return status;
}

static void destroy_context(vx_reference self)
{
    vx_context context = (vx_context)self;
    context->base.muted = true;
    vxl_drop_shortcuts(context);
    vxl_destroy_objects(context);
    vxl_crew_destroy(context->crew);
    vxl_events_destroy(context->events);
    vxl_free_modules(context);
    free(context->kernels);
    free(context->user_structs);
    /* Last, because buffers and plans release their device memory through it. */
    if (context->targets)
        vxl_targets_destroy(context->targets);
    pthread_mutex_destroy(&context->lock);
    pthread_mutex_destroy(&context->log_lock);
}

vx_context vxCreateContext(void)
{
    vx_context context =
        vxl_create(__func__, nullptr, VX_TYPE_CONTEXT, sizeof *context, destroy_context);
    if (!context)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    pthread_mutex_init(&context->lock, nullptr);
    pthread_mutex_init(&context->log_lock, nullptr);
    context->base.wind_down = wind_down_context;
    context->fusion = true;
    context->immediate_border.mode = VX_BORDER_UNDEFINED;
    context->immediate_border_policy = VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED;
    context->targets = vxl_targets_create();
    context->crew = vxl_crew_create();
    context->events = vxl_events_create();
    if (!context->targets || !context->crew || !context->events ||
        !vxl_add_builtin_kernels(context))
        return vxl_abandon(context,
                           vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "%s: out of memory", __func__));
    return context;
}

vx_status vxReleaseContext(vx_context *context)
{
    return vxl_release(__func__, context, VX_TYPE_CONTEXT);
}

vx_status vxSetImmediateModeTarget(vx_context context, vx_enum target, const char *name)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    struct vxl_choice choice;
    vx_status status = vxl_choose_target(context, target, name, &choice);
    if (status == VX_SUCCESS)
        context->immediate_target = choice;
    return vxl_report(__func__, context, status);
}

vx_status vxl_check_border(const vx_border_t *border)
{
    switch (border->mode) {
    case VX_BORDER_UNDEFINED:
    case VX_BORDER_CONSTANT:
    case VX_BORDER_REPLICATE:
    case VXL_BORDER_MIRROR:
    case VXL_BORDER_AUTO:
        return VX_SUCCESS;
    default:
        return vxl_fail(nullptr, VX_ERROR_INVALID_VALUE,
                        "expected a border mode of vx_border_e or vxl_border_e, given %#x",
                        border->mode);
    }
}

static vx_status get_references(void *context, void *value)
{
    *(vx_uint32 *)value = vxl_count_objects(context);
    return VX_SUCCESS;
}

static const char *get_implementation(void *)
{
    return "vxlite " VXL_VERSION;
}

static const char *get_extensions(void *)
{
    return extensions;
}

static vx_status get_kernel_count(void *context, void *value)
{
    *(vx_uint32 *)value = (vx_uint32)vxl_count_kernels(context);
    return VX_SUCCESS;
}

static vx_status set_border(void *context, const void *value)
{
    vx_status status = vxl_check_border(value);
    if (status == VX_SUCCESS)
        ((vx_context)context)->immediate_border = *(const vx_border_t *)value;
    return status;
}

/* Every node takes every border mode, so the policy is only kept. */
static vx_status set_border_policy(void *context, const void *value)
{
    vx_enum policy = *(const vx_enum *)value;
    if (policy != VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED && policy != VX_BORDER_POLICY_RETURN_ERROR)
        return vxl_fail(nullptr, VX_ERROR_INVALID_VALUE, "expected a vx_border_policy_e, given %#x",
                        policy);
    ((vx_context)context)->immediate_border_policy = policy;
    return VX_SUCCESS;
}

static vx_status get_threads(void *context, void *value)
{
    *(vx_uint32 *)value = vxl_targets_threads(((vx_context)context)->targets);
    return VX_SUCCESS;
}

static vx_status set_threads(void *context, const void *value)
{
    vx_uint32 threads = *(const vx_uint32 *)value;
    if (threads < 1 || threads > VXL_MAX_THREADS)
        return vxl_fail(nullptr, VX_ERROR_INVALID_VALUE, "expected 1 to %d threads, given %u",
                        VXL_MAX_THREADS, threads);
    vxl_targets_set_threads(((vx_context)context)->targets, threads);
    ((vx_context)context)->settings_version++;
    return VX_SUCCESS;
}

static vx_status get_fusion(void *context, void *value)
{
    *(vx_bool *)value = ((vx_context)context)->fusion;
    return VX_SUCCESS;
}

static vx_status set_fusion(void *context, const void *value)
{
    ((vx_context)context)->fusion = *(const vx_bool *)value != vx_false_e;
    ((vx_context)context)->settings_version++;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_CONSTANT(VX_CONTEXT_VENDOR_ID, vx_uint16, VXL_VENDOR)},
    {VXL_CONSTANT(VX_CONTEXT_VERSION, vx_uint16, VX_VERSION)},
    {VXL_COMPUTED(VX_CONTEXT_MODULES, vx_uint32, vxl_get_module_count)},
    {VXL_COMPUTED(VX_CONTEXT_REFERENCES, vx_uint32, get_references)},
    {VXL_TEXT(VX_CONTEXT_IMPLEMENTATION, VX_MAX_IMPLEMENTATION_NAME, get_implementation)},
    {VXL_CONSTANT(VX_CONTEXT_EXTENSIONS_SIZE, vx_size, sizeof extensions)},
    {VXL_TEXT(VX_CONTEXT_EXTENSIONS, SIZE_MAX, get_extensions)},
    {VXL_COMPUTED(VX_CONTEXT_UNIQUE_KERNELS, vx_uint32, get_kernel_count)},
    {VXL_COMPUTED(VX_CONTEXT_UNIQUE_KERNEL_TABLE, vx_kernel_info_t, vxl_get_kernel_table),
     .count = vxl_count_kernels},
    {VXL_FIELD(VX_CONTEXT_IMMEDIATE_BORDER, vx_context, immediate_border), .set = set_border},
    {VXL_FIELD(VX_CONTEXT_IMMEDIATE_BORDER_POLICY, vx_context, immediate_border_policy),
     .set = set_border_policy},
    {VXL_CONSTANT(VX_CONTEXT_CONVOLUTION_MAX_DIMENSION, vx_size, VXL_MAX_CONVOLUTION)},
    {VXL_CONSTANT(VX_CONTEXT_OPTICAL_FLOW_MAX_WINDOW_DIMENSION, vx_size, VXL_MAX_FLOW_WINDOW)},
    {VXL_CONSTANT(VX_CONTEXT_NONLINEAR_MAX_DIMENSION, vx_size, VXL_MAX_NONLINEAR)},
    {VXL_CONSTANT(VX_CONTEXT_MAX_TENSOR_DIMS, vx_size, VXL_MAX_TENSOR_DIMS)},
    {VXL_COMPUTED(VX_CONTEXT_EVENT_TIMEOUT, vx_uint32, vxl_get_event_timeout),
     .set = vxl_set_event_timeout},
    {VXL_COMPUTED(VXL_CONTEXT_THREADS, vx_uint32, get_threads), .set = set_threads},
    {VXL_COMPUTED(VXL_CONTEXT_FUSION, vx_bool, get_fusion), .set = set_fusion},
    {},
};

vx_status vxQueryContext(vx_context context, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, context, VX_TYPE_CONTEXT, attributes, attribute, ptr, size);
}

vx_status vxSetContextAttribute(vx_context context, vx_enum attribute, const void *ptr,
                                vx_size size)
{
    return vxl_set_attribute(__func__, context, VX_TYPE_CONTEXT, attributes, attribute, ptr, size);
}
