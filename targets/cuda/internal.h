/* What the files of the CUDA back end share. */
#ifndef VXL_CUDA_INTERNAL_H
#define VXL_CUDA_INTERNAL_H

#include <cuda.h>

#include "targets/gpu/backend.h"

static_assert(sizeof(CUdeviceptr) == sizeof(void *), "a device pointer travels as a void *");

/* clang-format off */
#define VXL_CU_FUNCTIONS(X) \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorName) X(cuGetErrorString) \
    X(cuDeviceGetCount) X(cuDeviceGet) X(cuDeviceGetName) X(cuDeviceGetAttribute) \
    X(cuDeviceTotalMem) X(cuDevicePrimaryCtxRetain) X(cuDevicePrimaryCtxRelease) \
    X(cuCtxPushCurrent) X(cuCtxPopCurrent) X(cuCtxSynchronize) \
    X(cuMemAlloc) X(cuMemFree) X(cuMemGetInfo) X(cuMemHostAlloc) X(cuMemFreeHost) \
    X(cuMemHostRegister) X(cuMemHostUnregister) X(cuPointerGetAttributes) \
    X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpy2DAsync) X(cuMemsetD32Async) \
    X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamGetCtx) X(cuStreamSynchronize) \
    X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventSynchronize) \
    X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction) X(cuLaunchKernel)
/* clang-format on */

extern struct vxl_cu_functions {
    VXL_CU_FUNCTIONS(VXL_FUNCTION_POINTER)
} vxl_cu;

/* Fills vxl_cu and starts the driver, once. Returns NULL, or why CUDA cannot be used. */
const char *vxl_cu_load(void);

/* The CUDA version that the loaded driver supports: 12040 is 12.4. */
int vxl_cu_driver_version(void);

struct vxl_cu_device {
    struct vxl_device base;
    CUdevice id;
    int ordinal;
    int architecture;  /* 90 is compute capability 9.0 */
    CUcontext context; /* the primary one */
    struct vxl_idle_queues idle;
};

static inline struct vxl_cu_device *vxl_cu_device(struct vxl_device *device)
{
    return (struct vxl_cu_device *)device;
}

/* VX_SUCCESS, or an error that reads "CUDA could not <action>". */
vx_status vxl_cu_check(CUresult result, const char *action);

/* Bracket calls that need the device's context, and leave the thread's own as it was. Leave only
 * after entering succeeded; it passes result through. */
CUresult vxl_cu_enter(struct vxl_device *device);
CUresult vxl_cu_leave(CUresult result);

/* queue.c */
enum {
    VXL_CU_HALF_BYTES = 1 << 20
};

struct vxl_cu_queue {
    struct vxl_queue base;
    CUstream stream; /* its own, or the application's */
    CUstream own_stream;
    /* Pinned memory in two halves. Uploads fill one, while the device may still read the other. */
    char *staging;
    CUevent done[2]; /* follows the last copy that uses a half */
    unsigned half;
    size_t filled; /* bytes of that half */
};

vx_status vxl_cu_open_queue(struct vxl_device *device, bool adopt, void *stream,
                            struct vxl_queue **opened);
void vxl_cu_close_queue(struct vxl_queue *queue);
void vxl_cu_destroy_idle_queues(struct vxl_device *device);
vx_status vxl_cu_wait(struct vxl_queue *queue);
vx_status vxl_cu_zero(struct vxl_queue *queue, void *memory, size_t offset, size_t size);
vx_status vxl_cu_launch(struct vxl_queue *queue, const struct vxl_launch *launch);

/* transfer.c */
bool vxl_cu_pin(struct vxl_device *device, void *pages, size_t size);
void vxl_cu_unpin(struct vxl_device *device, void *pages);
vx_status vxl_cu_upload(struct vxl_queue *queue, const struct vxl_transfer *transfer);
vx_status vxl_cu_download(struct vxl_queue *queue, const struct vxl_transfer *transfer);

/* nvrtc.c. The options end at NULL, and leave out the architecture. */
extern const char *const vxl_cu_options[];

/* Whether there is a compiler for the architecture. The text is its version, or why not. */
bool vxl_cu_describe_compiler(int architecture, char *text, size_t size);

/* A cubin or PTX, from malloc. */
vx_status vxl_cu_translate(const struct vxl_cu_device *device, const char *source, void **binary,
                           size_t *size);

#endif
