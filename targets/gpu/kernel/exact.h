/* Correctly rounded division and square root. */
#ifndef VXL_GPU_EXACT_H
#define VXL_GPU_EXACT_H

#define divide(a, b) ((a) / (b))
#define square_root(x) sqrtf(x)

#endif
