/* vxlite run. */
#include "runner/command/batch.h"
#include "runner/command/trace.h"

static bool prepare_single(struct single *single, bool may_have_more)
{
    return open_engine(&single->engine, &single->job, may_have_more) &&
           open_task(&single->task, &single->job) && load_stills(&single->task, may_have_more);
}

enum status open_single(struct single *single, const struct options *options)
{
    *single = (struct single){};
    enum status status = open_job(&single->job, options, false);
    if (status != STATUS_OK)
        return status;
    return prepare_single(single, true) && prepare_instance(&single->engine, &single->task)
               ? STATUS_OK
               : STATUS_FAILED;
}

void close_single(struct single *single)
{
    close_task(&single->task);
    close_engine(&single->engine);
    close_job(&single->job);
}

static bool run_single(struct single *single, const struct ledger *ledger)
{
    struct task *task = &single->task;
    if (!try_destinations(&single->job, 0) || !prepare_single(single, false) ||
        !compute_task(&single->engine, task))
        return false;
    task->stamp = ledger->stamps[0];
    vxy_hold_signals();
    bool ok = encode_task(task, ledger, true) &&
              vxy_commit_files(task->files, single->job.sink_count) && save_trace();
    clear_task(task);
    vxy_release_signals();
    return ok;
}

static bool is_batch(const struct job *job)
{
    for (size_t i = 0; i < job->sink_count; i++) {
        if (job->sinks[i].kind != SINK_FILES)
            return true;
    }
    return has_many_frames(job) || job->options->shard.count > 0;
}

enum status command_run(const struct options *options)
{
    struct single single = {};
    struct ledger ledger = {};
    const struct job *job = &single.job;
    enum status status = open_job(&single.job, options, true);
    if (status == STATUS_OK &&
        (!open_ledger(&ledger, job) || !check_destinations(job, &ledger) || !open_trace(job)))
        status = STATUS_FAILED;
    if (status == STATUS_OK && is_batch(job))
        status = run_batch(job, &ledger);
    else if (status == STATUS_OK && !run_single(&single, &ledger))
        status = STATUS_FAILED;
    close_ledger(&ledger);
    close_single(&single);
    close_trace();
    return status;
}
