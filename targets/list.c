#include "targets/cpu/cpu.h"
#include "targets/gpu/gpu.h"
#include "targets/gpu/program.h"

#ifdef VXL_HAVE_OPENCL
#include "targets/opencl/opencl.h"
#define OPENCL_BACKEND (&vxl_opencl_backend)
#else
#define OPENCL_BACKEND nullptr
#endif

#ifdef VXL_HAVE_CUDA
#include "targets/cuda/cuda_backend.h"
#define CUDA_BACKEND (&vxl_cuda_backend)
#else
#define CUDA_BACKEND nullptr
#endif

const struct vxl_target vxl_target_list[VXL_PLACES] = {
    [VXL_HOST] = {"cpu", vxl_cpu_fits, vxl_cpu_prepare, vxl_cpu_run, vxl_cpu_discard},
    [VXL_OPENCL] = {"opencl", vxl_gpu_fits, vxl_gpu_prepare, vxl_gpu_run, vxl_gpu_discard,
                    OPENCL_BACKEND, "VXLITE_OPENCL_DEVICE", vxl_gpu_close},
    [VXL_CUDA] = {"cuda", vxl_gpu_fits, vxl_gpu_prepare, vxl_gpu_run, vxl_gpu_discard, CUDA_BACKEND,
                  "VXLITE_CUDA_DEVICE", vxl_gpu_close},
};
