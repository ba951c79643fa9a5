/* The OpenCL 1.2 back end. Device memory is a cl_mem. */
#ifndef VXL_OPENCL_OPENCL_H
#define VXL_OPENCL_OPENCL_H

#include "runtime/device.h"

extern const struct vxl_backend vxl_opencl_backend;

#endif
