/* Files in the forms that only other programs write. */
#ifndef VXL_CONFORMANCE_RUNNER_SAMPLES_H
#define VXL_CONFORMANCE_RUNNER_SAMPLES_H

#include "conformance/runner/rasters.h"

/* As stored. Each file's EXIF data turns it by a quarter. */
enum {
    SAMPLE_WIDTH = 40,
    SAMPLE_HEIGHT = 24
};

enum jpeg_form {
    PROGRESSIVE = 1,
    ARITHMETIC = 2,
    JPEG_FORMS = 4
};

void write_sample_jpeg(const char *path, unsigned form);
/* Interlaced, with a palette and a text. */
void write_sample_png(const char *path);

#endif
