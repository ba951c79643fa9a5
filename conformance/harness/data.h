/* Seeded contents for values, biased to extremes. */
#ifndef VXL_CONFORMANCE_DATA_H
#define VXL_CONFORMANCE_DATA_H

#include "conformance/harness/random.h"
#include "conformance/reference/value.h"

double random_sample(struct random *random, const vxl_format_info_t *format);

/* Within the parameter's range: its default, an end, or something near the default. */
double random_scalar(struct random *random, const vxl_param_info_t *param);

/* Fills anything but a scalar. Points and matrices suit an image of the value's width and height.
 */
void randomize(struct random *random, struct value *value);

/* Usually the whole image. */
vx_rectangle_t random_region(struct random *random, const struct value *image);

#endif
