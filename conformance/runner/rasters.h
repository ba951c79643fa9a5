/* Image files as the tests compare them. */
#ifndef VXL_CONFORMANCE_RUNNER_RASTERS_H
#define VXL_CONFORMANCE_RUNNER_RASTERS_H

#include "conformance/runner/scratch.h"
#include "runner/files/convert.h"
#include "runner/files/images.h"

/* The caller frees the samples. */
struct vxy_raster read_raster(const char *path);

/* Of two files of one size, each taken as RGB. */
double mean_difference(const char *path, const char *other_path);

/* That the file is refused when it is cut anywhere. */
void check_truncations(const char *path);
void assert_refused(const char *path, const char *cause);

void add_tiff_tests(Suite *suite);
void add_damage_tests(Suite *suite);

#endif
