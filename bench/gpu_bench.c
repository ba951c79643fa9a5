/* Times the benchmark's graphs on the cuda target, beside a device copy of the same bytes, and
 * checks each result against the CPU's. Run it from the repository's root. */
#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <vxlite/vxlite_yaml.h>

#define STEREO(d, k)                                                                               \
    {                                                                                              \
        {"disparities", #d}, {"iterations", "7"}, {"data_weight", "0.1"}, {"max_data", "15"},      \
        {                                                                                          \
            "max_discontinuity", #k                                                                \
        }                                                                                          \
    }

static const struct workload {
    const char *name, *path;
    vx_uint32 width, height;
    const char *inputs[2], *outputs[2];
    vxl_setting_t params[6];
} workloads[] = {
    {"edges", "examples/edges.yaml", 640, 480, {"image"}, {"edges"}},
    {"edges", "examples/edges.yaml", 1237, 911, {"image"}, {"edges"}},
    {"edges", "examples/edges.yaml", 1920, 1080, {"image"}, {"edges"}},
    {"edges", "examples/edges.yaml", 3840, 2160, {"image"}, {"edges"}},
    {"harris score", "bench/graphs/harris_score.yaml", 1920, 1080, {"image"}, {"score"}},
    {"harris corners", "bench/graphs/harris_corners.yaml", 1920, 1080, {"image"}, {"corners"}},
    {"sobel 7x7", "examples/sobel.yaml", 1920, 1080, {"image"}, {"gx", "gy"}, {{"size", "7"}}},
    {"affine bilinear", "bench/graphs/warp_affine.yaml", 1920, 1080, {"image"}, {"warped"}},
    {"perspective bilinear", "examples/warp.yaml", 1920, 1080, {"image"}, {"warped"}},
    {"stereo x16",
     "examples/stereo.yaml",
     384,
     288,
     {"left", "right"},
     {"disparity"},
     STEREO(16, 2.1333)},
    {"stereo x64",
     "examples/stereo.yaml",
     450,
     375,
     {"left", "right"},
     {"disparity"},
     STEREO(64, 8.5333)},
    {"stereo x128",
     "examples/stereo.yaml",
     900,
     750,
     {"left", "right"},
     {"disparity"},
     STEREO(128, 17.0667)},
};

enum {
    SAMPLES = 15,
    /* Copies of a graph take turns until they fill this, so that no cache holds their data. */
    ROTATION_BYTES = 128 << 20,
    MAX_COPIES = 64,
};

#define QUOTE(name) #name
#define LOOK_UP(library, name) (*(void **)&cuda.name = dlsym(library, QUOTE(name)))

static struct {
    typeof(cuDevicePrimaryCtxRetain) *cuDevicePrimaryCtxRetain;
    typeof(cuCtxSetCurrent) *cuCtxSetCurrent;
    typeof(cuCtxSynchronize) *cuCtxSynchronize;
    typeof(cuMemAlloc) *cuMemAlloc;
    typeof(cuMemFree) *cuMemFree;
    typeof(cuMemcpyDtoDAsync) *cuMemcpyDtoDAsync;
} cuda;

struct instance {
    const struct workload *workload;
    vx_graph graph;
    vxl_graph_file file;
};

static void require(bool ok, const char *why)
{
    if (!ok) {
        fprintf(stderr, "gpu_bench: %s\n", why);
        exit(1);
    }
}

static void check(vx_status status)
{
    require(status == VX_SUCCESS, vxlGetLastError());
}

static void check_cuda(CUresult result)
{
    require(result == CUDA_SUCCESS, "a CUDA call failed");
}

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double samples[SAMPLES])
{
    qsort(samples, SAMPLES, sizeof(double), ascending);
    return samples[SAMPLES / 2];
}

/* Blocks of random grey under some noise: edges, corners and texture, in a photograph's amounts. */
static vx_uint8 scene(vx_uint32 x, vx_uint32 y)
{
    vx_uint32 block = (x / 23 + y / 19 * 977) * 2654435761u, grain = (x + y * 7919) * 2246822519u;
    return (vx_uint8)((block ^ block << 11) % 224 + ((grain ^ grain >> 15) * 2654435761u >> 27));
}

typedef void row_f(vx_uint8 *row, size_t bytes, vx_uint32 y, void *user);

/* Maps an image or array, which brings it to the host, and returns its bytes. row may be NULL. */
static size_t visit(const struct instance *instance, const char *name, vx_enum usage, row_f *row,
                    void *user)
{
    vx_reference object = vxlGetGraphObject(instance->file, name);
    vx_enum type = 0;
    vx_map_id map = 0;
    void *memory = nullptr;
    check(vxQueryReference(object, VX_REFERENCE_TYPE, &type, sizeof(type)));
    if (type == VX_TYPE_ARRAY) {
        vx_size count = 0, stride = 0;
        check(vxQueryArray((vx_array)object, VX_ARRAY_NUMITEMS, &count, sizeof(count)));
        check(vxMapArrayRange((vx_array)object, 0, count, &map, &stride, &memory, usage,
                              VX_MEMORY_TYPE_HOST, 0));
        if (row)
            row(memory, count * stride, 0, user);
        check(vxUnmapArrayRange((vx_array)object, map));
        return count * stride;
    }
    const vx_rectangle_t all = {0, 0, instance->workload->width, instance->workload->height};
    vx_imagepatch_addressing_t layout = {};
    check(vxMapImagePatch((vx_image)object, &all, 0, &map, &layout, &memory, usage,
                          VX_MEMORY_TYPE_HOST, 0));
    size_t bytes = (size_t)layout.stride_x * all.end_x;
    for (vx_uint32 y = 0; y < all.end_y && row; y++)
        row((vx_uint8 *)memory + (size_t)y * layout.stride_y, bytes, y, user);
    check(vxUnmapImagePatch((vx_image)object, map));
    return bytes * all.end_y;
}

static void paint_row(vx_uint8 *row, size_t bytes, vx_uint32 y, void *is_right)
{
    for (vx_uint32 x = 0; x < bytes; x++)
        row[x] = scene(x + (*(int *)is_right ? 2 + (x / 90 + y / 70) % 12 : 0), y);
}

static void hash_row(vx_uint8 *row, size_t bytes, vx_uint32, void *hash)
{
    for (size_t i = 0; i < bytes; i++)
        *(vx_uint64 *)hash = (*(vx_uint64 *)hash ^ row[i]) * 0x100000001b3;
}

static struct instance create(vx_context context, const struct workload *workload,
                              const char *target)
{
    struct instance instance = {};
    vxl_binding_t bindings[5] = {{}}, *next = bindings;
    for (int i = 0; i < 2; i++) {
        if (workload->inputs[i])
            *next++ = (vxl_binding_t){
                workload->inputs[i], (vx_reference)vxCreateImage(context, workload->width,
                                                                 workload->height, VX_DF_IMAGE_U8)};
        if (workload->outputs[i])
            *next++ = (vxl_binding_t){workload->outputs[i]};
    }
    check(vxlSetDefaultTarget(context, target));
    instance.graph =
        vxlLoadGraph(context, workload->path, bindings, workload->params, &instance.file);
    require(instance.graph, vxlGetLoadError());
    instance.workload = workload;
    for (vxl_binding_t *binding = bindings; binding < next; binding++)
        if (binding->object)
            check(vxReleaseReference(&binding->object));
    for (int i = 0; i < 2 && workload->inputs[i]; i++)
        visit(&instance, workload->inputs[i], VX_WRITE_ONLY, paint_row, &i);
    check(vxlSetGraphCudaStream(instance.graph, nullptr));
    check(vxProcessGraph(instance.graph));
    return instance;
}

static void destroy(struct instance *instance)
{
    vxlCloseGraphFile(&instance->file);
    check(vxReleaseGraph(&instance->graph));
}

/* A frame from new inputs on the host to outputs on the host. Returns the bytes of both. */
static size_t run_frame(const struct instance *instance, vx_uint64 *hash)
{
    size_t bytes = 0;
    for (int i = 0; i < 2 && instance->workload->inputs[i]; i++)
        bytes +=
            visit(instance, instance->workload->inputs[i], VX_READ_AND_WRITE, nullptr, nullptr);
    check(vxProcessGraph(instance->graph));
    for (int i = 0; i < 2 && instance->workload->outputs[i]; i++)
        bytes += visit(instance, instance->workload->outputs[i], VX_READ_ONLY,
                       hash ? hash_row : nullptr, hash);
    return bytes;
}

static double time_frames(const struct instance *instance, bool transfers)
{
    double samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double start = microseconds();
        if (transfers)
            run_frame(instance, nullptr);
        else
            check(vxProcessGraph(instance->graph));
        samples[i] = microseconds() - start;
    }
    return median(samples);
}

/* Per run, with `runs` queued before each wait. With no instances, a run copies bytes / 2. */
static double time_queued(const struct instance *instances, size_t count, size_t runs, size_t bytes)
{
    CUdeviceptr memory = 0;
    size_t half = (bytes / 2 + 255) / 256 * 256;
    check_cuda(cuda.cuMemAlloc(&memory, 2 * half * count));
    double samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double start = microseconds();
        for (size_t run = 0; run < runs; run++) {
            CUdeviceptr from = memory + 2 * half * (run % count);
            if (instances)
                check(vxlEnqueueGraph(instances[run % count].graph));
            else
                check_cuda(cuda.cuMemcpyDtoDAsync(from + half, from, half, nullptr));
        }
        check_cuda(cuda.cuCtxSynchronize());
        samples[i] = (microseconds() - start) / (double)runs;
    }
    check_cuda(cuda.cuMemFree(memory));
    return median(samples);
}

static bool measure(vx_context context, const struct workload *workload)
{
    struct instance cpu = create(context, workload, "cpu");
    struct instance copies[MAX_COPIES];
    copies[0] = create(context, workload, "cuda");
    vx_uint64 expected = 0, hash = 0;
    size_t bytes = run_frame(&cpu, &expected);
    run_frame(&copies[0], &hash);
    double on_cpu = time_frames(&cpu, true);
    double with_transfers = time_frames(&copies[0], true), alone = time_frames(&copies[0], false);

    size_t count = 1, runs = alone > 200 ? 4 : 256;
    while (count < MAX_COPIES && count < runs && count * bytes < ROTATION_BYTES)
        copies[count++] = create(context, workload, "cuda");
    printf("%-21s %4ux%-4u %9.1f %9.1f %9.1f %9.1f %9.1f  %s\n", workload->name, workload->width,
           workload->height, time_queued(copies, count, runs, bytes),
           time_queued(nullptr, count, 256, bytes), alone, with_transfers, on_cpu,
           hash == expected ? "same" : "DIFFERENT");
    fflush(stdout);
    destroy(&cpu);
    for (size_t i = 0; i < count; i++)
        destroy(&copies[i]);
    return hash == expected;
}

static void VX_CALLBACK note_device(const vxl_device_info_t *device, void *ordinal)
{
    if (!device->selected || strcmp(device->target, "opencl") == 0)
        return;
    printf("%s %s: %s\n", device->target, device->id, device->text);
    if (strcmp(device->target, "cuda") == 0)
        *(int *)ordinal = (int)strtol(device->id, nullptr, 10);
}

int main(int argc, char **argv)
{
    vx_context context = vxCreateContext();
    int ordinal = 0;
    check(vxlSetDefaultTarget(context, "cuda"));
    check(vxlListDevices(context, note_device, &ordinal));
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    require(driver && LOOK_UP(driver, cuDevicePrimaryCtxRetain) &&
                LOOK_UP(driver, cuCtxSetCurrent) && LOOK_UP(driver, cuCtxSynchronize) &&
                LOOK_UP(driver, cuMemAlloc) && LOOK_UP(driver, cuMemFree) &&
                LOOK_UP(driver, cuMemcpyDtoDAsync),
            "the CUDA driver lacks a function");
    CUcontext primary = nullptr;
    check_cuda(cuda.cuDevicePrimaryCtxRetain(&primary, ordinal));
    check_cuda(cuda.cuCtxSetCurrent(primary));

    puts("Median microseconds a frame. queued: data on the device, frames back to back. copy: a "
         "device\n"
         "copy that moves the same bytes. alone: one vxProcessGraph. transfers: host to host.");
    printf("%-21s %-9s %9s %9s %9s %9s %9s  bytes\n", "workload", "size", "queued", "copy", "alone",
           "transfers", "cpu");
    bool same = true;
    for (size_t i = 0; i < sizeof(workloads) / sizeof(workloads[0]); i++)
        if (argc < 2 || strstr(workloads[i].name, argv[1]))
            same &= measure(context, &workloads[i]);
    check(vxReleaseContext(&context));
    return same ? 0 : 1;
}
