/* The lane vocabulary for the instruction set that this file is compiled for.
 * targets/lanes_scalar.h defines each word. */
#ifndef VXL_CPU_LANES_H
#define VXL_CPU_LANES_H

#if defined(VXL_AVX512)
#include "targets/x86/lanes512.h"
#elif defined(VXL_AVX2)
#include "targets/x86/lanes.h"
#elif defined(VXL_NEON)
#include "targets/neon/lanes.h"
#else
#include "targets/lanes_scalar.h"
#endif

#endif
