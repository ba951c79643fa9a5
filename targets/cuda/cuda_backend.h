/* The CUDA back end, on the driver API and NVRTC. Device memory is a CUdeviceptr. */
#ifndef VXL_CUDA_BACKEND_H
#define VXL_CUDA_BACKEND_H

#include "runtime/device.h"

extern const struct vxl_backend vxl_cuda_backend;

#endif
