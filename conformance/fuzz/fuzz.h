/* What the libFuzzer targets share. */
#ifndef VXL_CONFORMANCE_FUZZ_FUZZ_H
#define VXL_CONFORMANCE_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "runner/common/raster.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

[[noreturn]] void report_broken(const char *claim);
#define REQUIRE(claim) ((claim) ? (void)0 : report_broken(#claim))

/* The code under test has fuzz_fopen for fopen. It opens the graph for GRAPH_PATH, and the data for
 * any other path. */
#define GRAPH_PATH "graph.yaml"
enum served {
    SERVED_GRAPH,
    SERVED_DATA
};

void serve(enum served which, const void *bytes, size_t size);
FILE *fuzz_fopen(const char *path, const char *mode);

/* stills.c: reads the bytes as an image of that name, for each kind of input. */
void try_still(const char *path, bool (*write)(FILE *file, const struct vxy_raster *raster),
               const uint8_t *data, size_t size);

#endif
