/* Times the benchmark's graphs on the cuda target, beside a device copy of the same bytes, and
 * checks each result against the CPU's. Run it from the repository's root. */
#include <cuda.h>
#include <dlfcn.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench/gpu_workloads.h"

static const char usage[] = "Usage: gpu_bench [--size WxH] [--check TARGET] [WORKLOAD]...\n"
                            "       gpu_bench --list\n"
                            "--check only compares that target's bytes with the CPU's.";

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
    struct instance cpu = create_instance(context, workload, "cpu");
    struct instance copies[MAX_COPIES];
    copies[0] = create_instance(context, workload, "cuda");
    vx_uint64 expected = 0, hash = 0;
    size_t bytes = run_frame(&cpu, &expected);
    run_frame(&copies[0], &hash);
    double on_cpu = time_frames(&cpu, true);
    double with_transfers = time_frames(&copies[0], true), alone = time_frames(&copies[0], false);

    size_t count = 1, runs = alone > 200 ? 4 : 256;
    while (count < MAX_COPIES && count < runs && count * bytes < ROTATION_BYTES)
        copies[count++] = create_instance(context, workload, "cuda");
    printf("%-21s %4ux%-4u %9.1f %9.1f %9.1f %9.1f %9.1f  %s\n", workload->name, workload->width,
           workload->height, time_queued(copies, count, runs, bytes),
           time_queued(nullptr, count, 256, bytes), alone, with_transfers, on_cpu,
           hash == expected ? "same" : "DIFFERENT");
    fflush(stdout);
    destroy_instance(&cpu);
    for (size_t i = 0; i < count; i++)
        destroy_instance(&copies[i]);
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

static void start_timing(vx_context context)
{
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
}

static bool compare(vx_context context, const struct workload *workload, const char *target)
{
    vx_uint64 hashes[2] = {};
    for (int i = 0; i < 2; i++) {
        struct instance instance = create_instance(context, workload, i ? target : "cpu");
        run_frame(&instance, &hashes[i]);
        destroy_instance(&instance);
    }
    printf("%s at %ux%u on %s: %s\n", workload->name, workload->width, workload->height, target,
           hashes[0] == hashes[1] ? "same" : "DIFFERENT");
    return hashes[0] == hashes[1];
}

static const struct workload *find_workload(const char *name)
{
    const struct workload *workload = workloads;
    while (workload->name && strcmp(workload->name, name) != 0)
        workload++;
    require(workload->name, "no workload has that name; see --list");
    return workload;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"size", required_argument, nullptr, 's'},
                                            {"check", required_argument, nullptr, 'c'},
                                            {"list", no_argument, nullptr, 'l'},
                                            {}};
    const char *checked = nullptr;
    vx_uint32 width = 0, height = 0;
    for (int option; (option = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
        require(option != '?', usage);
        if (option == 'l') {
            for (const struct workload *workload = workloads; workload->name; workload++)
                puts(workload->name);
            return 0;
        }
        if (option == 'c') {
            checked = optarg;
            continue;
        }
        char *end = nullptr;
        width = (vx_uint32)strtoul(optarg, &end, 10);
        height = *end == 'x' ? (vx_uint32)strtoul(end + 1, &end, 10) : 0;
        require(width && height && !*end, usage);
    }

    vx_context context = vxCreateContext();
    if (!checked)
        start_timing(context);
    bool same = true, all = optind == argc;
    for (int i = 0; all ? workloads[i].name != nullptr : optind + i < argc; i++) {
        struct workload workload = all ? workloads[i] : *find_workload(argv[optind + i]);
        if (width) {
            workload.width = width;
            workload.height = height;
        }
        same &= checked ? compare(context, &workload, checked) : measure(context, &workload);
    }
    check(vxReleaseContext(&context));
    return same ? 0 : 1;
}
