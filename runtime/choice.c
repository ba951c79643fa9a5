/* What the name of a target means. */
#include <string.h>
#include <strings.h>

#include "runtime/settings.h"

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

vx_status vxl_default_isa(const struct vxl_targets *targets, enum vxl_isa *isa)
{
    for (*isa = VXL_ISAS - 1; vxl_isa_missing(*isa);)
        --*isa;
    vx_status status = *targets->default_isa ? find_isa(targets->default_isa, isa) : VX_SUCCESS;
    if (status == VX_ERROR_INVALID_VALUE)
        return vxl_fail(nullptr, status,
                        "VXLITE_ISA: expected generic, avx2, avx512 or neon, given \"%s\"",
                        targets->default_isa);
    return status == VX_SUCCESS ? status
                                : vxl_fail(nullptr, status, "VXLITE_ISA: %s", vxlGetLastError());
}

bool vxl_find_place(const char *name, enum vxl_place *place)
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
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED,
                        "expected VX_TARGET_ANY, or VX_TARGET_STRING and a name");
    struct vxl_choice chosen = {};
    vx_status status = VX_SUCCESS;
    if (target_enum == VX_TARGET_STRING && strcasecmp(name, "any") != 0) {
        struct vxl_device *device = nullptr;
        chosen.kind = strcasecmp(name, "auto") == 0 ? VXL_CHOICE_AUTO : VXL_CHOICE_FIXED;
        if (chosen.kind == VXL_CHOICE_AUTO || vxl_find_place(name, &chosen.place))
            status = vxl_default_isa(context->targets, &chosen.isa);
        else if ((status = find_isa(name, &chosen.isa)) == VX_ERROR_INVALID_VALUE)
            return vxl_fail(
                nullptr, VX_ERROR_NOT_SUPPORTED,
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
        status = vxl_fail(nullptr, VX_ERROR_INVALID_VALUE,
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
                                : vxl_fail(nullptr, status, "VXLITE_TARGET: %s", vxlGetLastError());
}

vx_status VX_API_CALL vxlSetDefaultTarget(vx_context context, const vx_char *target)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    struct vxl_choice choice;
    vx_status status = vxl_choose_target(context, VX_TARGET_STRING, target, &choice);
    if (status != VX_SUCCESS)
        return vxl_fail(context, status, "%s", vxlGetLastError());
    pthread_mutex_lock(&context->targets->lock);
    set_text(context->targets->default_target, target);
    pthread_mutex_unlock(&context->targets->lock);
    context->settings_version++;
    return VX_SUCCESS;
}
