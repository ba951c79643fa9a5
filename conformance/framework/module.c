/* A library for vxLoadKernels. */
#include <VX/vx.h>

#define EXPORTED __attribute__((visibility("default")))

static vx_status VX_CALLBACK run(vx_node, const vx_reference *, vx_uint32)
{
    return VX_ERROR_NOT_IMPLEMENTED;
}

EXPORTED vx_status VX_API_CALL vxPublishKernels(vx_context context)
{
    vx_kernel kernel = vxAddUserKernel(context, "test.module", VX_KERNEL_BASE(VX_ID_USER, 9), run,
                                       0, nullptr, nullptr, nullptr);
    vx_status status = vxFinalizeKernel(kernel);
    vxReleaseKernel(&kernel);
    return status;
}

EXPORTED vx_status VX_API_CALL vxUnpublishKernels(vx_context context)
{
    vx_kernel kernel = vxGetKernelByName(context, "test.module");
    vx_status status = vxRemoveKernel(kernel);
    if (status != VX_SUCCESS)
        vxReleaseKernel(&kernel);
    return status;
}
