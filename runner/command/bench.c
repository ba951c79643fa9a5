/* vxlite bench: the time of a run in the steady state. */
#include <stdlib.h>

#include "runner/command/engine.h"

enum {
    LEAST_RUNS = 5,
    MOST_RUNS = 100000,
    WARM_UP_MS = 100,
    MEASURE_MS = 1000,
};

/* Mapping moves data from a device and marks it as changed, and on the CPU it copies nothing. */
static bool touch(vx_reference object, vx_enum usage)
{
    struct vxy_mapping mapping;
    vx_enum type = object ? vxy_object_type(object) : VX_TYPE_INVALID;
    if (type == VX_TYPE_IMAGE)
        return vxy_map_image((vx_image)object, usage, &mapping) &&
               vxy_ok(vxUnmapImagePatch((vx_image)object, mapping.id));
    vx_array array = (vx_array)object;
    vx_size count = 0;
    vx_size stride;
    if (type == VX_TYPE_ARRAY)
        vxQueryArray(array, VX_ARRAY_NUMITEMS, &count, sizeof count);
    return count == 0 || (vxy_ok(vxMapArrayRange(array, 0, count, &mapping.id, &stride,
                                                 &mapping.pixels, usage, VX_MEMORY_TYPE_HOST, 0)) &&
                          vxy_ok(vxUnmapArrayRange(array, mapping.id)));
}

static bool run_once(const struct engine *engine, bool with_transfers)
{
    const struct job *job = engine->job;
    const struct instance *instance = &engine->instances[0];
    bool ok = true;
    for (size_t i = 0; ok && with_transfers && i < job->input_count; i++) {
        if (job->inputs[i].port->type == VX_TYPE_IMAGE)
            ok = touch(instance->objects[i], VX_READ_AND_WRITE);
    }
    ok = ok && process_instance(instance);
    for (size_t i = 0; ok && with_transfers && i < job->output_count; i++)
        ok = touch(instance->objects[job->input_count + i], VX_READ_ONLY);
    return ok;
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static void report(const struct job *job, const struct options *options, double *times, size_t runs)
{
    vx_uint32 threads = 0;
    vxQueryContext(job->context, VXL_CONTEXT_THREADS, &threads, sizeof threads);
    qsort(times, runs, sizeof *times, compare_times);
    double median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
    if (options->json)
        printf("{\"median_ms\": %.6f, \"min_ms\": %.6f, \"max_ms\": %.6f, \"runs\": %zu, "
               "\"threads\": %u, \"includes_transfers\": %s}\n",
               median, times[0], times[runs - 1], runs, threads,
               options->resident ? "false" : "true");
    else
        printf("median %.3f ms (min %.3f, max %.3f; %zu runs, %u CPU thread%s, %s)\n", median,
               times[0], times[runs - 1], runs, threads, threads == 1 ? "" : "s",
               options->resident ? "inputs and outputs left on the device"
                                 : "any GPU transfers included");
}

static bool measure(const struct engine *engine, const struct options *options)
{
    size_t most = options->runs ? options->runs : MOST_RUNS;
    size_t least = options->runs ? options->runs : LEAST_RUNS;
    double *times = calloc(most, sizeof *times);
    if (!vxy_allocated(times))
        return false;
    bool ok = true;
    for (double end = now_ms() + WARM_UP_MS; (ok = run_once(engine, !options->resident));) {
        if (now_ms() >= end)
            break;
    }
    size_t runs = 0;
    for (double end = now_ms() + MEASURE_MS; ok && runs < most && (runs < least || now_ms() < end);
         runs++) {
        double start = now_ms();
        ok = run_once(engine, !options->resident);
        times[runs] = now_ms() - start;
    }
    if (ok)
        report(engine->job, options, times, runs);
    free(times);
    return ok;
}

enum status command_bench(const struct options *options)
{
    struct single single;
    enum status status = open_single(&single, options);
    if (status == STATUS_OK && !measure(&single.engine, options))
        status = STATUS_FAILED;
    close_single(&single);
    return status;
}
