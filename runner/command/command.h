/* The vxlite command. A function that returns a failed status has set the error text. */
#ifndef VXL_RUNNER_COMMAND_COMMAND_H
#define VXL_RUNNER_COMMAND_COMMAND_H

#include "runner/common/image.h"
#include "runner/common/names.h"
#include "runner/files/files.h"

enum status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2
};

struct options {
    char **words; /* what follows the command's name and is not an option */
    size_t word_count;
    vxl_setting_t *settings; /* ends at a NULL name */
    const char *target, *device;
    unsigned threads, runs; /* 0 if not given */
    bool json, resident, markdown;
};

/* A graph with its inputs read, verified and ready to run. */
struct job {
    vx_context context;
    vxl_graph_file file;
    vx_graph graph;
    vx_uint32 node_count;    /* 0 if the outputs are only parts of inputs */
    vxl_binding_t *bindings; /* the inputs, whose images are held, then the outputs */
    size_t input_count;
    struct vxy_output *outputs; /* ends at a NULL port */
    size_t output_count;
};

/* job.c. With will_save, outputs must be bound to files that can be written. Call close_job
 * whatever the result. */
enum status open_job(struct job *job, const struct options *options, bool will_save);
bool process_job(const struct job *job);
void close_job(struct job *job);
enum status open_context(const struct options *options, vx_context *context);

enum status command_run(const struct options *options);
enum status command_plan(const struct options *options);
enum status command_bench(const struct options *options);
enum status command_nodes(const struct options *options);
enum status command_targets(const struct options *options);

#endif
