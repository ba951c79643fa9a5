/* What the tests of the GPU back ends share. They count on Check's process for each test, since a
 * runtime starts once in a process. */
#ifndef VXL_CONFORMANCE_BACKENDS_HARNESS_H
#define VXL_CONFORMANCE_BACKENDS_HARNESS_H

#include <string.h>

#include "conformance/standin/standin.h"
#include "conformance/suite.h"
#include "targets/gpu/program.h"

/* Stands for an application that has data and a queue of its own on the device. */
struct application {
    struct vxl_device *device;
    struct vxl_queue *queue;
    void *stream; /* the queue's CUstream or cl_command_queue */
};

struct target {
    const char *name;
    const struct vxl_backend *backend;
    bool required; /* the build insists on it, so its tests are never skipped */
    vx_enum memory_type;
    void (*start_application)(struct application *application, vx_context context);
    void (*use_stream)(const struct application *application, vx_graph graph);
    void (*add_tests)(TCase *tests); /* those for this target alone */
};

extern const struct target opencl_target, cuda_target;

/* Set for each test. */
extern const struct target *target;

void add_device_tests(TCase *tests);
void add_transfer_tests(TCase *tests);
void add_kernel_tests(TCase *tests);
void add_cache_tests(TCase *tests);
void add_graph_tests(TCase *tests);
void add_zero_copy_tests(TCase *tests);
/* These need no device. */
void add_cache_policy_tests(TCase *tests);
/* These need the stand-in's controls. */
void add_standin_tests(TCase *tests);

#define ASSERT_FAILS(call, status, text)                                                           \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(vxlGetLastError(), text), "expected \"%s\" in \"%s\"", text,          \
                      vxlGetLastError());                                                          \
    } while (0)

/* The default device, and a queue on it. Closing closes both. */
struct vxl_queue *open_gpu(void);
void close_gpu(struct vxl_queue *queue);

void *allocate(struct vxl_queue *queue, size_t size);
void upload(struct vxl_queue *queue, void *memory, const void *bytes, size_t size);
void download(struct vxl_queue *queue, void *memory, void *bytes, size_t size);

/* Launches the kernel "test" of a program, whose one argument is memory, as one row of groups. */
void launch(struct vxl_queue *queue, struct vxl_program *program, void *memory, unsigned groups,
            unsigned threads);

/* Builds text and launches it on a copy of data, which it then reads back. */
void run_kernel(struct vxl_queue *queue, const char *text, void *data, size_t size, unsigned groups,
                unsigned threads);

/* From malloc. */
uint8_t *noise(size_t size, uint32_t seed);

/* Whether the cuda target runs on the stand-in. Its counters are zeros otherwise. */
bool on_standin(void);
struct standin_counters counters(void);

/* What vxlListDevices or a back end lists for the target. */
struct listing {
    const char *target;
    unsigned count, available;
    char selected[8]; /* the id */
    char text[512];   /* of the last one */
};

void note_device(const vxl_device_info_t *device, void *listing);

/* images.c: U8 images, and a Gaussian with a replicated border. */
vx_image noise_image(vx_context context, vx_uint32 width, vx_uint32 height, uint32_t seed);
void write_noise(vx_image image, uint32_t seed);
vx_graph blur_graph(const char *where, vx_image input, vx_image output);
vx_node add_blur(vx_graph graph, const char *where, vx_image input, vx_image output);
/* The image's rows without padding, from malloc. */
uint8_t *read_pixels(vx_image image);
/* Asserts that pixels is the noise of that seed, blurred that many times. */
void assert_blurred(const uint8_t *pixels, vx_uint32 width, vx_uint32 height, uint32_t seed,
                    int times);
void assert_image(vx_image image, uint32_t seed, int times);

#endif
