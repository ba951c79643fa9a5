/* A context's devices: choosing, opening and listing them. */
#include <stdatomic.h>
#include <unistd.h>

#include "runtime/settings.h"

/* Why this process cannot call the back end, or NULL. A driver belongs to the process that first
 * calls it: a forked child lacks its threads, and would wait for them for ever. */
static const char *claim_driver(enum vxl_place place)
{
    static _Atomic pid_t owners[VXL_PLACES];
    pid_t owner = 0;
    if (!vxl_target_list[place].backend)
        return "this build of vxlite was made without its headers";
    return atomic_compare_exchange_strong(&owners[place], &owner, getpid()) || owner == getpid()
               ? nullptr
               : "this process was forked after its parent had started the driver; fork before "
                 "the first use of a GPU, or exec";
}

static struct vxl_device_request request_for(const struct vxl_targets *targets,
                                             enum vxl_place place)
{
    const char *selector = targets->places[place].selector;
    return (struct vxl_device_request){*selector ? selector : nullptr,
                                       targets->places[place].application_queue};
}

/* A lack of memory keeps its status, because a later try may succeed. */
static vx_status open_place(enum vxl_place place, const struct vxl_device_request *request,
                            struct vxl_device **device)
{
    const struct vxl_target *target = &vxl_target_list[place];
    const char *why = claim_driver(place);
    if (why)
        return unavailable(target->name, why);
    vx_status status = target->backend->open(request, device);
    if (status == VX_SUCCESS || status == VX_ERROR_NO_MEMORY)
        return status;
    return unavailable(target->name, vxlGetLastError());
}

vx_status vxl_open_device(vx_context context, enum vxl_place place, struct vxl_device **device)
{
    struct vxl_targets *targets = context->targets;
    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&targets->lock);
    if (!targets->places[place].device) {
        const struct vxl_device_request request = request_for(targets, place);
        status = open_place(place, &request, device);
        if (status == VX_SUCCESS)
            targets->places[place].device = *device;
    }
    *device = targets->places[place].device;
    pthread_mutex_unlock(&targets->lock);
    return status;
}

vx_status vxl_borrow_queue(vx_context context, enum vxl_place place, struct vxl_queue **queue)
{
    struct vxl_targets *targets = context->targets;
    struct vxl_device *device = nullptr;
    vx_status status = vxl_open_device(context, place, &device);
    if (status != VX_SUCCESS)
        return status;
    pthread_mutex_lock(&targets->queue_lock);
    if (!targets->places[place].queue)
        status = vxl_target_list[place].backend->open_queue(device, false, nullptr,
                                                            &targets->places[place].queue);
    *queue = targets->places[place].queue;
    if (status != VX_SUCCESS)
        pthread_mutex_unlock(&targets->queue_lock);
    return status;
}

void vxl_return_queue(vx_context context)
{
    pthread_mutex_unlock(&context->targets->queue_lock);
}

/* Opens the device at once, so that a bad choice is refused and changes nothing. */
static vx_status select_device(vx_context context, enum vxl_place place,
                               struct vxl_device_request request)
{
    struct vxl_targets *targets = context->targets;
    const struct vxl_target *target = &vxl_target_list[place];
    struct vxl_device *device = nullptr;
    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&targets->lock);
    if (targets->places[place].device)
        status = vxl_fail(nullptr, VX_ERROR_NOT_COMPATIBLE,
                          "choose the %s device before its first use: the context already has %s",
                          target->name, targets->places[place].device->name);
    else
        status = open_place(place, &request, &device);
    if (status == VX_SUCCESS) {
        targets->places[place].device = device;
        targets->places[place].application_queue = request.queue;
        set_text(targets->places[place].selector, request.selector);
    }
    pthread_mutex_unlock(&targets->lock);
    return status == VX_SUCCESS ? status : vxl_fail(context, status, "%s", vxlGetLastError());
}

vx_status VX_API_CALL vxlSelectDevice(vx_context context, const vx_char *target,
                                      const vx_char *device)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    enum vxl_place place = VXL_HOST;
    if (!target || !device || !vxl_find_place(target, &place) || place == VXL_HOST)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "to pick a device, expected the target opencl or cuda and an index or "
                        "name, given %s and %s",
                        target ? target : "NULL", device ? device : "NULL");
    return select_device(context, place, (struct vxl_device_request){.selector = device});
}

vx_status VX_API_CALL vxlUseOpenCLQueue(vx_context context, void *queue)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!queue)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "vxlUseOpenCLQueue: expected a cl_command_queue, given NULL");
    return select_device(context, VXL_OPENCL, (struct vxl_device_request){.queue = queue});
}

vx_status VX_API_CALL vxlListDevices(vx_context context, vxl_device_f visit, void *user)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!visit)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "vxlListDevices: expected a function, given NULL");
    enum vxl_isa selected = VXL_ISA_GENERIC;
    vx_status status = vxl_default_isa(context->targets, &selected);
    if (status != VX_SUCCESS)
        return vxl_fail(context, status, "%s", vxlGetLastError());
    char threads[32];
    unsigned count = vxl_targets_threads(context->targets);
    snprintf(threads, sizeof(threads), "%u thread%s", count, count == 1 ? "" : "s");
    for (enum vxl_isa isa = 0; isa < VXL_ISAS; isa++) {
        const char *why = vxl_isa_missing(isa);
        visit(&(vxl_device_info_t){"cpu", !why, isa == selected, vxl_isa_name(isa),
                                   why ? why : threads},
              user);
    }
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++) {
        const struct vxl_target *target = &vxl_target_list[place];
        const struct vxl_device_request request = request_for(context->targets, place);
        const char *why = claim_driver(place);
        if (!why)
            target->backend->list(&request, visit, user);
        else
            visit(&(vxl_device_info_t){.target = target->name, .id = "", .text = why}, user);
    }
    return VX_SUCCESS;
}
