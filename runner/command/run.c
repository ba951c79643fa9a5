/* vxlite run and vxlite plan. */
#include "runner/command/command.h"

enum status command_run(const struct options *options)
{
    struct job job;
    enum status status = open_job(&job, options, true);
    if (status == STATUS_OK &&
        (!process_job(&job) || !vxy_save_outputs(job.outputs, job.output_count)))
        status = STATUS_FAILED;
    close_job(&job);
    return status;
}

enum status command_plan(const struct options *options)
{
    struct job job;
    const vx_char *plan = "There is nothing to compute.\n";
    enum status status = open_job(&job, options, false);
    if (status == STATUS_OK && job.node_count > 0 &&
        !vxy_ok(vxQueryGraph(job.graph, VXL_GRAPH_PLAN, &plan, sizeof plan)))
        status = STATUS_FAILED;
    if (status == STATUS_OK)
        fputs(plan, stdout);
    close_job(&job);
    return status;
}
