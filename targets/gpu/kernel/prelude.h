/* The start of every GPU program: makes one source both OpenCL C 1.2 and CUDA. The back end's
 * dialect text comes first, and defines VXL_OPENCL_C or VXL_CUDA_C. */
#ifndef VXL_GPU_PRELUDE_H
#define VXL_GPU_PRELUDE_H

#define VXL_GPU 1
#define ROLLED _Pragma("unroll 1")
/* For a compiler whose time matters more than its code's, as in the tests on PoCL. */
#ifdef VXL_KEEP_LOOPS
#define UNROLL ROLLED
#else
#define UNROLL _Pragma("unroll")
#endif

#ifdef VXL_OPENCL_C

#pragma OPENCL FP_CONTRACT OFF

typedef long int64_t;
typedef ulong uint64_t;

#define KERNEL(x, y) __kernel __attribute__((reqd_work_group_size(x, y, 1))) void
#define UNSPILLED_KERNEL KERNEL
#define INLINE static inline __attribute__((always_inline))
#define GLOBAL __global /* qualifies a pointer to device memory */
#define LOCAL __local   /* qualifies a pointer to a work group's memory */
#define SHARED __local  /* declares a work group's memory, at the top of a kernel */

#define thread_x() ((int)get_local_id(0))
#define thread_y() ((int)get_local_id(1))
#define group_x() ((int)get_group_id(0))
#define group_y() ((int)get_group_id(1))
#define sync_threads() barrier(CLK_LOCAL_MEM_FENCE)
#define fetch_add(counter, n) atomic_add(counter, n)
#define fetch_max(word, n) atomic_max(word, n)
#define fetch_min(word, n) atomic_min(word, n)
#define float_bits(f) as_int(f)
#define bits_float(i) as_float(i)
#define fmaf fma
#define floorf floor
#define rintf rint
#define fabsf fabs
#define make_int2(x, y) ((int2)(x, y))
#define make_int4(x, y, z, w) ((int4)(x, y, z, w))
/* Within a few units in the last place, and different from one device to the next. */
#define rough_sqrt(x) sqrt(x)

#else

typedef long long int64_t;
typedef unsigned long long uint64_t;

/* Left to itself, the compiler may spill a few registers to fit one more block on a processor. */
#define KERNEL(x, y) extern "C" __global__ void __launch_bounds__((x) * (y))
#define UNSPILLED_KERNEL(x, y) extern "C" __global__ void __launch_bounds__((x) * (y), 1)
#define INLINE static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define SHARED __shared__
#define restrict __restrict__

#define thread_x() ((int)threadIdx.x)
#define thread_y() ((int)threadIdx.y)
#define group_x() ((int)blockIdx.x)
#define group_y() ((int)blockIdx.y)
#define sync_threads() __syncthreads()
#define fetch_add(counter, n) atomicAdd(counter, n)
#define fetch_max(word, n) atomicMax(word, n)
#define fetch_min(word, n) atomicMin(word, n)
#define float_bits(f) __float_as_int(f)
#define bits_float(i) __int_as_float(i)

#ifdef __CUDA_ARCH__
INLINE float rough_sqrt(float x)
{
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
#else
#define rough_sqrt(x) sqrtf(x)
#endif

#endif

typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;

/* The three parameters that VXL_ARG_VIEW fills, and a row of that view. */
#define VIEW_PARAMS(name) GLOBAL uint8_t *name, int64_t name##_offset, int64_t name##_pitch
#define VIEW_ROW(name, y) (name + name##_offset + (y) * name##_pitch)

/* divide() and square_root(), correctly rounded on every device. */
#include "targets/gpu/kernel/exact.h"

#endif
