/* The numeric types of samples, scalars and matrices. */
#ifndef VXL_RUNNER_COMMON_NUMBERS_H
#define VXL_RUNNER_COMMON_NUMBERS_H

#include "runner/common/error.h"

struct vxy_type {
    const char *name;
    vx_enum type;
    char kind; /* NumPy's letter: 'u', 'i' or 'f' */
    size_t size;
    double min, max;
};

/* Ends at a NULL name. */
extern const struct vxy_type vxy_types[];

/* NULL for a type that is not a number. */
const struct vxy_type *vxy_type_of(vx_enum type);

/* An integer type holds whole numbers only. A float type holds infinities and NaN too. */
bool vxy_fits(const struct vxy_type *type, double value);

/* As vxy_fits, with an error that says what would fit. */
bool vxy_check_fit(const struct vxy_type *type, double value);

/* One element of an aligned array. The stored value must fit. */
double vxy_load(const struct vxy_type *type, const void *array, size_t index);
void vxy_store(const struct vxy_type *type, void *array, size_t index, double value);

#endif
