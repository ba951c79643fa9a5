/* Clips are decoded here, since their frames come one after another. Stills are left to the worker.
 */
#include "runner/command/batch.h"
#include "runner/command/trace.h"

void close_clips(struct batch *batch)
{
    for (size_t i = 0; batch->feed.clips && i < batch->job->input_count; i++)
        vxy_close_clip(&batch->feed.clips[i]);
}

static bool read_clips(struct batch *batch, struct task *task, struct ticket *ticket)
{
    const struct job *job = batch->job;
    const struct vxy_clip *ended = nullptr;
    const struct vxy_clip *going = nullptr;
    for (size_t i = 0; i < job->input_count; i++) {
        const struct input *input = &job->inputs[i];
        struct vxy_clip *clip = &batch->feed.clips[i];
        if (!is_clip(job, input, task->source))
            continue;
        double begin_ms = now_ms();
        if ((task->frame == 0 && !vxy_open_clip(clip, input_path(input, task->source), input->port,
                                                job->options->raw)) ||
            !vxy_read_clip(clip, &task->inputs[i]))
            return false;
        trace_work("decode", input_path(input, task->source), task->frame, begin_ms);
        if (!task->inputs[i].bytes)
            ended = clip;
        else if (!going)
            going = clip;
    }
    if (ended && going)
        return VXY_FAIL("%s: it ends after %zu frames, and %s goes on", ended->path, task->frame,
                        going->path);
    if (going)
        *ticket = (struct ticket){ticket->number, true, false, going->expected, going->rate};
    return true;
}

static bool take_next(struct batch *batch, struct task *task, struct ticket *ticket, bool *ok)
{
    struct feed *feed = &batch->feed;
    while (feed->source < batch->end && batch->sources[feed->source].is_kept)
        feed->source++;
    if (feed->source == batch->end || batch->is_stopped || vxy_is_interrupted())
        return false;
    task->source = feed->source;
    task->frame = feed->frame++;
    task->stamp = batch->ledger->stamps[task->source];
    bool has_clip = source_has_clip(batch->job, task->source);
    *ticket = (struct ticket){feed->number++, .has_frame = !has_clip, .ends_source = true};
    *ok = !has_clip || batch->failed_source == task->source || read_clips(batch, task, ticket);
    if (ticket->ends_source) {
        close_clips(batch);
        feed->source++;
        feed->frame = 0;
    }
    return true;
}

bool next_task(struct batch *batch, struct task *task, struct ticket *ticket, bool *ok)
{
    pthread_mutex_lock(&batch->feed_lock);
    bool has_task = take_next(batch, task, ticket, ok);
    pthread_mutex_unlock(&batch->feed_lock);
    return has_task;
}
