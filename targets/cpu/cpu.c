#include "targets/cpu/cpu.h"

#include "runtime/pool.h"
#include "targets/cpu/group.h"

/* Past this, computing the halo again for each piece costs more than storing the image. */
enum {
    MAX_HALO = 24
};

const char *vxl_isa_name(enum vxl_isa isa)
{
#ifdef __aarch64__
    static const char *const names[] = {"generic", "neon"};
#else
    static const char *const names[] = {"generic", "avx2", "avx512"};
#endif
    return names[isa];
}

const char *vxl_isa_missing(enum vxl_isa isa)
{
#ifdef __x86_64__
    if (isa >= VXL_ISA_VECTOR && !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")))
        return "this processor lacks AVX2 or FMA";
    if (isa > VXL_ISA_VECTOR &&
        !(__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
          __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi")))
        return "this processor lacks AVX-512 BW, DQ, VL or VBMI";
#else
    (void)isa;
#endif
    return nullptr;
}

bool vxl_cpu_fits(const struct vxl_step *step, unsigned count)
{
    for (unsigned s = 0; s < count; s++)
        if (step->stages[s].halo_x > MAX_HALO || step->stages[s].halo_y > MAX_HALO)
            return false;
    return true;
}

vx_status vxl_cpu_prepare(struct vxl_step *step)
{
    const struct vxl_algorithm *algorithm = step->stages->algorithm;
    vx_status status = algorithm ? VX_SUCCESS : vxl_group_prepare(step);
    if (algorithm && algorithm->serial)
        step->threads = 1;
    if (algorithm && algorithm->cpu_scratch)
        step->scratch_size = algorithm->cpu_scratch(step);
    return status == VX_SUCCESS ? vxl_pool_reserve(step->pool, step->threads) : status;
}

vx_status vxl_cpu_run(struct vxl_step *step)
{
    if (step->stages->algorithm)
        step->stages->algorithm->cpu_run(step);
    else
        vxl_group_run(step->state);
    return VX_SUCCESS;
}

void vxl_cpu_discard(struct vxl_step *step)
{
    vxl_group_free(step->state);
}
