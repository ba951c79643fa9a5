/* The graphs that gpu_bench runs, with synthetic inputs. */
#ifndef VXL_BENCH_GPU_WORKLOADS_H
#define VXL_BENCH_GPU_WORKLOADS_H

#include <vxlite/vxlite_yaml.h>

struct workload {
    const char *name, *path;
    const char *inputs[3], *outputs[3]; /* each list ends at NULL */
    vx_uint32 width, height;
    vxl_setting_t params[6];
};

/* Ends at a NULL name. */
extern const struct workload workloads[];

struct instance {
    const struct workload *workload;
    vx_graph graph;
    vxl_graph_file file;
};

/* Both end the program with the reason. */
void require(bool ok, const char *why);
void check(vx_status status);

/* A graph that has run once. */
struct instance create_instance(vx_context context, const struct workload *workload,
                                const char *target);
void destroy_instance(struct instance *instance);

/* A frame from new inputs on the host to outputs on the host, which go into hash unless it is NULL.
 * Returns the bytes of both. */
size_t run_frame(const struct instance *instance, vx_uint64 *hash);

#endif
