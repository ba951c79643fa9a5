/* Each context's default target, threads and devices. */
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "runtime/context.h"
#include "runtime/pool.h"

enum {
    SETTING_SIZE = 128
};

struct vxl_targets {
    pthread_mutex_t lock;
    unsigned threads;
    char default_target[SETTING_SIZE];
    char default_isa[SETTING_SIZE];
    char bad_threads[SETTING_SIZE]; /* VXLITE_THREADS, if it is no thread count */
    struct vxl_pool *pool;

    struct {
        char selector[SETTING_SIZE];
        void *application_queue;
        struct vxl_device *device;
        struct vxl_queue *queue; /* under queue_lock */
    } places[VXL_PLACES];
    pthread_mutex_t queue_lock;

    pthread_mutex_t pending_lock;
    struct vxl_pending *_Atomic pending;
};

static void set_text(char setting[SETTING_SIZE], const char *text)
{
    snprintf(setting, SETTING_SIZE, "%s", text ? text : "");
}

static unsigned usable_cores(void)
{
    cpu_set_t cores;
    long count = sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores)
                                                                  : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)VXL_MAX(1, VXL_MIN(count, VXL_MAX_THREADS));
}

struct vxl_targets *vxl_targets_create(void)
{
    struct vxl_targets *targets = calloc(1, sizeof(*targets));
    if (!targets || !(targets->pool = vxl_pool_create())) {
        free(targets);
        return NULL;
    }
    pthread_mutex_init(&targets->lock, NULL);
    pthread_mutex_init(&targets->queue_lock, NULL);
    pthread_mutex_init(&targets->pending_lock, NULL);
    set_text(targets->default_target, getenv("VXLITE_TARGET"));
    set_text(targets->default_isa, getenv("VXLITE_ISA"));
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++)
        set_text(targets->places[place].selector, getenv(vxl_target_list[place].device_variable));

    targets->threads = usable_cores();
    const char *text = getenv("VXLITE_THREADS");
    if (text && *text) {
        char *end = NULL;
        long threads = strtol(text, &end, 10);
        if (*end == '\0' && threads >= 1 && threads <= VXL_MAX_THREADS)
            targets->threads = (unsigned)threads;
        else
            set_text(targets->bad_threads, text);
    }
    return targets;
}

void vxl_targets_destroy(struct vxl_targets *targets)
{
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++) {
        if (targets->places[place].queue)
            vxl_target_list[place].backend->close_queue(targets->places[place].queue);
        if (targets->places[place].device)
            vxl_target_list[place].close(targets->places[place].device);
    }
    vxl_pool_destroy(targets->pool);
    pthread_mutex_destroy(&targets->lock);
    pthread_mutex_destroy(&targets->queue_lock);
    pthread_mutex_destroy(&targets->pending_lock);
    free(targets);
}

unsigned vxl_targets_threads(struct vxl_targets *targets)
{
    pthread_mutex_lock(&targets->lock);
    unsigned threads = targets->threads;
    pthread_mutex_unlock(&targets->lock);
    return threads;
}

void vxl_targets_set_threads(struct vxl_targets *targets, unsigned threads)
{
    pthread_mutex_lock(&targets->lock);
    targets->threads = threads;
    targets->bad_threads[0] = '\0';
    pthread_mutex_unlock(&targets->lock);
}

struct vxl_pool *vxl_targets_pool(struct vxl_targets *targets)
{
    return targets->pool;
}

static vx_status unavailable(const char *name, const char *why)
{
    return vxl_fail(NULL, VX_ERROR_NOT_SUPPORTED, "target %s is not available: %s", name, why);
}

static const char left_out[] = "this build of vxlite was made without its headers";

static struct vxl_device_request request_for(const struct vxl_targets *targets,
                                             enum vxl_place place)
{
    const char *selector = targets->places[place].selector;
    return (struct vxl_device_request){*selector ? selector : NULL,
                                       targets->places[place].application_queue};
}

vx_status vxl_open_device(vx_context context, enum vxl_place place, struct vxl_device **device)
{
    const struct vxl_target *target = &vxl_target_list[place];
    if (!target->backend)
        return unavailable(target->name, left_out);
    struct vxl_targets *targets = context->targets;
    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&targets->lock);
    if (!targets->places[place].device) {
        const struct vxl_device_request request = request_for(targets, place);
        status = target->backend->open(&request, device);
        if (status == VX_SUCCESS)
            targets->places[place].device = *device;
    }
    *device = targets->places[place].device;
    pthread_mutex_unlock(&targets->lock);
    return status == VX_SUCCESS ? status : unavailable(target->name, vxlGetLastError());
}

vx_status vxl_borrow_queue(vx_context context, enum vxl_place place, struct vxl_queue **queue)
{
    struct vxl_targets *targets = context->targets;
    struct vxl_device *device = NULL;
    vx_status status = vxl_open_device(context, place, &device);
    if (status != VX_SUCCESS)
        return status;
    pthread_mutex_lock(&targets->queue_lock);
    if (!targets->places[place].queue)
        status = vxl_target_list[place].backend->open_queue(device, false, NULL,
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

void vxl_leave_pending(vx_context context, struct vxl_pending *pending)
{
    struct vxl_targets *targets = context->targets;
    pthread_mutex_lock(&targets->pending_lock);
    if (!pending->listed) {
        pending->listed = true;
        pending->next = targets->pending;
        targets->pending = pending;
    }
    pthread_mutex_unlock(&targets->pending_lock);
}

static bool same_stream(const struct vxl_targets *targets, const struct vxl_pending *a,
                        const struct vxl_pending *b)
{
    return b->queue && (a == b || targets->places[a->place].application_queue ||
                        (a->adopted && b->adopted && a->stream == b->stream));
}

vx_status vxl_settle(vx_context context, const struct vxl_pending keep[VXL_PLACES])
{
    struct vxl_targets *targets = context->targets;
    if (!targets->pending)
        return VX_SUCCESS;
    vx_status status = VX_SUCCESS;
    struct vxl_pending *kept = NULL, *next = NULL;
    pthread_mutex_lock(&targets->pending_lock);
    for (struct vxl_pending *pending = targets->pending; pending; pending = next) {
        next = pending->next;
        pending->listed = keep && same_stream(targets, pending, &keep[pending->place]);
        if (pending->listed) {
            pending->next = kept;
            kept = pending;
        } else {
            vx_status waited = pending->queue->device->backend->wait(pending->queue);
            status = status == VX_SUCCESS ? waited : status;
        }
    }
    targets->pending = kept;
    pthread_mutex_unlock(&targets->pending_lock);
    return status;
}

/* VX_ERROR_INVALID_VALUE, with no text, if name is no instruction set's. */
static vx_status find_isa(const char *name, enum vxl_isa *isa)
{
    for (*isa = 0; *isa < VXL_ISAS; ++*isa)
        if (strcasecmp(name, vxl_isa_name(*isa)) == 0)
            return vxl_isa_missing(*isa) ? unavailable(name, vxl_isa_missing(*isa)) : VX_SUCCESS;
    if (strcasecmp(name, "avx2") == 0 || strcasecmp(name, "avx512") == 0 ||
        strcasecmp(name, "neon") == 0)
        return unavailable(name, "this is another kind of processor");
    return VX_ERROR_INVALID_VALUE;
}

static vx_status default_isa(const struct vxl_targets *targets, enum vxl_isa *isa)
{
    for (*isa = VXL_ISAS - 1; vxl_isa_missing(*isa);)
        --*isa;
    vx_status status = *targets->default_isa ? find_isa(targets->default_isa, isa) : VX_SUCCESS;
    if (status == VX_ERROR_INVALID_VALUE)
        return vxl_fail(NULL, status,
                        "VXLITE_ISA: expected generic, avx2, avx512 or neon, given \"%s\"",
                        targets->default_isa);
    return status == VX_SUCCESS ? status
                                : vxl_fail(NULL, status, "VXLITE_ISA: %s", vxlGetLastError());
}

static bool find_place(const char *name, enum vxl_place *place)
{
    for (*place = 0; *place < VXL_PLACES; ++*place)
        if (strcasecmp(name, vxl_target_list[*place].name) == 0)
            return true;
    *place = VXL_HOST;
    return false;
}

vx_status vxl_choose_target(vx_context context, vx_enum target_enum, const char *name,
                            struct vxl_choice *choice)
{
    if (target_enum != VX_TARGET_ANY && (target_enum != VX_TARGET_STRING || !name))
        return vxl_fail(NULL, VX_ERROR_NOT_SUPPORTED,
                        "expected VX_TARGET_ANY, or VX_TARGET_STRING and a name");
    struct vxl_choice chosen = {0};
    vx_status status = VX_SUCCESS;
    if (target_enum == VX_TARGET_STRING && strcasecmp(name, "any") != 0) {
        struct vxl_device *device = NULL;
        chosen.kind = strcasecmp(name, "auto") == 0 ? VXL_CHOICE_AUTO : VXL_CHOICE_FIXED;
        if (chosen.kind == VXL_CHOICE_AUTO || find_place(name, &chosen.place))
            status = default_isa(context->targets, &chosen.isa);
        else if ((status = find_isa(name, &chosen.isa)) == VX_ERROR_INVALID_VALUE)
            return vxl_fail(
                NULL, VX_ERROR_NOT_SUPPORTED,
                "expected the target cpu, opencl, cuda, auto, any, generic, avx2, avx512 or "
                "neon, given \"%s\"",
                name);
        if (status == VX_SUCCESS && chosen.place != VXL_HOST)
            status = vxl_open_device(context, chosen.place, &device);
    }
    if (status == VX_SUCCESS)
        *choice = chosen;
    return status;
}

vx_status vxl_resolve_target(vx_context context, struct vxl_choice *choice)
{
    struct vxl_targets *targets = context->targets;
    char name[SETTING_SIZE];
    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&targets->lock);
    memcpy(name, targets->default_target, sizeof(name));
    if (*targets->bad_threads)
        status = vxl_fail(NULL, VX_ERROR_INVALID_VALUE,
                          "VXLITE_THREADS: expected a number from 1 to %d, given \"%s\"",
                          VXL_MAX_THREADS, targets->bad_threads);
    pthread_mutex_unlock(&targets->lock);
    if (status != VX_SUCCESS || choice->kind != VXL_CHOICE_DEFAULT)
        return status;
    if (!*name || strcasecmp(name, "any") == 0)
        return vxl_choose_target(context, VX_TARGET_STRING, "cpu", choice);
    /* vxlSetDefaultTarget keeps only names that work. */
    status = vxl_choose_target(context, VX_TARGET_STRING, name, choice);
    return status == VX_SUCCESS ? status
                                : vxl_fail(NULL, status, "VXLITE_TARGET: %s", vxlGetLastError());
}

static vx_status check_context(vx_context context, const char *function)
{
    if (vxl_is(context, VX_TYPE_CONTEXT))
        return VX_SUCCESS;
    return vxl_fail(NULL, VX_ERROR_INVALID_REFERENCE, "%s: expected a live context", function);
}

vx_status VX_API_CALL vxlSetDefaultTarget(vx_context context, const vx_char *target)
{
    vx_status status = check_context(context, __func__);
    if (status != VX_SUCCESS)
        return status;
    struct vxl_choice choice;
    status = vxl_choose_target(context, VX_TARGET_STRING, target, &choice);
    if (status != VX_SUCCESS)
        return vxl_fail(context, status, "%s", vxlGetLastError());
    pthread_mutex_lock(&context->targets->lock);
    set_text(context->targets->default_target, target);
    pthread_mutex_unlock(&context->targets->lock);
    return VX_SUCCESS;
}

/* Opens the device at once, so that a bad choice is refused and changes nothing. */
static vx_status select_device(vx_context context, enum vxl_place place,
                               struct vxl_device_request request)
{
    struct vxl_targets *targets = context->targets;
    const struct vxl_target *target = &vxl_target_list[place];
    struct vxl_device *device = NULL;
    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&targets->lock);
    if (!target->backend)
        status = unavailable(target->name, left_out);
    else if (targets->places[place].device)
        status = vxl_fail(NULL, VX_ERROR_NOT_COMPATIBLE,
                          "choose the %s device before its first use: the context already has %s",
                          target->name, targets->places[place].device->name);
    else if (target->backend->open(&request, &device) != VX_SUCCESS)
        status = unavailable(target->name, vxlGetLastError());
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
    vx_status status = check_context(context, __func__);
    enum vxl_place place = VXL_HOST;
    if (status != VX_SUCCESS)
        return status;
    if (!target || !device || !find_place(target, &place) || place == VXL_HOST)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "to pick a device, expected the target opencl or cuda and an index or "
                        "name, given %s and %s",
                        target ? target : "NULL", device ? device : "NULL");
    return select_device(context, place, (struct vxl_device_request){.selector = device});
}

vx_status VX_API_CALL vxlUseOpenCLQueue(vx_context context, void *queue)
{
    vx_status status = check_context(context, __func__);
    if (status != VX_SUCCESS)
        return status;
    if (!queue)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "vxlUseOpenCLQueue: expected a cl_command_queue, given NULL");
    return select_device(context, VXL_OPENCL, (struct vxl_device_request){.queue = queue});
}

vx_status VX_API_CALL vxlListDevices(vx_context context, vxl_device_f visit, void *user)
{
    vx_status status = check_context(context, __func__);
    if (status != VX_SUCCESS)
        return status;
    if (!visit)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "vxlListDevices: expected a function, given NULL");
    enum vxl_isa selected = VXL_ISA_GENERIC;
    status = default_isa(context->targets, &selected);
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
        if (target->backend)
            target->backend->list(&request, visit, user);
        else
            visit(&(vxl_device_info_t){.target = target->name, .id = "", .text = left_out}, user);
    }
    return VX_SUCCESS;
}
