/* The step that goes in input order: files are put in place, and frames and rows are appended. */
#include "runner/command/batch.h"

static const struct vxy_rate usual_rate = {30, 1};

/* Every later source would fail in the same way. */
static bool is_out_of_room(void)
{
    static const int errors[] = {ENOSPC, EDQUOT, EROFS};
    for (size_t i = 0; i < VXY_COUNT(errors); i++) {
        if (strstr(vxy_error_text(), strerror(errors[i])))
            return true;
    }
    return false;
}

static bool or_stop(struct batch *batch, bool ok)
{
    if (!ok)
        batch->is_stopped = true;
    return ok;
}

static bool open_outlet(struct batch *batch, const struct sink *sink, const struct task *task)
{
    const struct job *job = batch->job;
    struct outlet *outlet = &batch->outlets[sink - job->sinks];
    char path[PATH_MAX];
    if (outlet->stream.file)
        return true;
    outlet->stamp = stamp_for(job, sink, task->stamp, 0);
    return expand_template(job, sink->template, task->source, 0, path) &&
           make_way(job, sink, path) && vxy_open_stream(&outlet->stream, path);
}

static bool add_to_stream(struct batch *batch, size_t index, const struct task *task,
                          struct vxy_rate rate)
{
    const struct sink *sink = &batch->job->sinks[index];
    struct vxy_stream *stream = &batch->outlets[index].stream;
    struct text rows = task->rows[index];
    if (batch->job->options->rate.frames)
        rate = batch->job->options->rate;
    if (!open_outlet(batch, sink, task))
        return false;
    if (sink->is_image)
        return vxy_add_frame(stream, &task->images[sink->first], rate.frames ? rate : usual_rate,
                             task->has_stored_yuv);
    return vxy_add_text(stream, rows.bytes, rows.size,
                        vxy_has_extension(stream->pending.name, ".csv"));
}

static bool deliver_frame(struct batch *batch, struct task *task, struct vxy_rate rate)
{
    const struct job *job = batch->job;
    bool ok = true;
    for (size_t i = 0; ok && i < job->sink_count; i++)
        ok = !job->sinks[i].is_image ||
             vxy_check_stream_frame(&batch->outlets[i].stream,
                                    task->images[job->sinks[i].first].shape, task->has_stored_yuv);
    ok = ok && vxy_commit_files(task->files, job->sink_count);
    for (size_t i = 0; ok && i < job->sink_count; i++) {
        const struct sink *sink = &job->sinks[i];
        if (sink->kind == SINK_FILES || batch->outlets[i].is_kept)
            continue;
        ok = sink->kind == SINK_TABLE ? add_rows(&batch->journal, i, task->rows[i])
                                      : add_to_stream(batch, i, task, rate);
        if (!sink->fields)
            or_stop(batch, ok);
    }
    batch->progress.frames += ok;
    return ok;
}

static bool finish_source(struct batch *batch, size_t source, size_t frames)
{
    for (size_t i = 0; i < batch->job->sink_count; i++) {
        struct outlet *outlet = &batch->outlets[i];
        if (batch->job->sinks[i].fields && !vxy_commit_stream(&outlet->stream, outlet->stamp))
            return false;
    }
    if (!or_stop(batch, finish_entry(&batch->journal, entry_stamp(batch, source), frames,
                                     &batch->sources[source].entry)))
        return false;
    batch->progress.done++;
    return true;
}

static void fail_source(struct batch *batch, const struct task *task)
{
    const struct job *job = batch->job;
    size_t source = task->source;
    const char *path = source_path(job, source);
    batch->is_graph_wrong = task->is_graph_wrong;
    if (task->is_graph_wrong || is_out_of_room())
        batch->is_stopped = true;
    if (!task->is_graph_wrong && has_many_frames(job) &&
        strncmp(vxy_error_text(), path, strlen(path)) != 0)
        (void)VXY_FAIL_IN(path);
    print_line(&batch->progress, vxy_error_text());
    batch->progress.failed++;
    batch->failed_source = source;
    drop_entry(&batch->journal);
    for (size_t i = 0; i < job->sink_count; i++) {
        if (job->sinks[i].fields)
            vxy_discard_stream(&batch->outlets[i].stream);
    }
}

void deliver_task(struct batch *batch, struct task *task, struct ticket ticket, bool ok)
{
    if (batch->is_stopped || batch->failed_source == task->source || vxy_is_interrupted())
        return;
    ok =
        ok && (!ticket.has_frame || deliver_frame(batch, task, ticket.rate)) &&
        (!ticket.ends_source || finish_source(batch, task->source, task->frame + ticket.has_frame));
    if (!ok && !vxy_is_interrupted())
        fail_source(batch, task);
    batch->progress.share =
        ok && task->frame < ticket.expected ? (double)task->frame / (double)ticket.expected : 0;
    show_progress(&batch->progress);
}

static bool write_table(struct batch *batch, size_t index, uint64_t stamp)
{
    struct vxy_stream *table = &batch->outlets[index].stream;
    char path[PATH_MAX];
    bool ok = own_path(batch, &batch->job->sinks[index], path) && vxy_open_stream(table, path);
    for (size_t source = batch->first; ok && source < batch->end; source++)
        ok = copy_rows(&batch->journal, batch->sources[source].entry, index, table);
    return ok && vxy_commit_stream(table, stamp);
}

bool finish_outlets(struct batch *batch)
{
    const struct job *job = batch->job;
    const struct progress *progress = &batch->progress;
    bool is_shard = job->options->shard.count > 1;
    /* With nothing to show, a failed run leaves every file as it was. */
    if (progress->done + progress->kept == 0 && !is_shard)
        return true;
    for (size_t i = 0; i < job->sink_count; i++) {
        const struct sink *sink = &job->sinks[i];
        uint64_t stamp = progress->failed ? 0 : stamp_for(job, sink, batch->ledger->stamp, 0);
        if (sink->kind == SINK_STREAM && !vxy_commit_stream(&batch->outlets[i].stream, stamp))
            return false;
        if (sink->kind != SINK_TABLE)
            continue;
        if ((!batch->outlets[i].is_kept && !write_table(batch, i, stamp)) ||
            (is_shard && !merge_if_complete(batch, sink)))
            return false;
    }
    return true;
}
