/* The steps before and after the graph: reading a frame's stills, and encoding its outputs. */
#include <stdlib.h>

#include "runner/command/engine.h"
#include "runner/command/trace.h"
#include "runner/files/images.h"

bool open_task(struct task *task, const struct job *job)
{
    *task = (struct task){
        job,
        .inputs = calloc(job->input_count + 1, sizeof *task->inputs),
        .images = calloc(job->output_count + 1, sizeof *task->images),
        .records = calloc(job->output_count + 1, sizeof *task->records),
        .files = calloc(job->sink_count + 1, sizeof *task->files),
        .rows = calloc(job->sink_count + 1, sizeof *task->rows),
    };
    if (task->inputs && task->images && task->records && task->files && task->rows)
        return true;
    task->job = nullptr;
    return vxy_allocated(nullptr);
}

void clear_task(struct task *task)
{
    const struct job *job = task->job;
    task->is_graph_wrong = false;
    for (size_t i = 0; i < job->input_count; i++)
        vxy_frame_free(&task->inputs[i]);
    for (size_t i = 0; i < job->output_count; i++) {
        vxy_frame_free(&task->images[i]);
        free(task->records[i].grid.items);
        task->records[i].grid.items = nullptr;
    }
    for (size_t i = 0; i < job->sink_count; i++) {
        vxy_discard_file(&task->files[i]);
        free(task->rows[i].bytes);
        task->rows[i] = (struct text){};
    }
}

void close_task(struct task *task)
{
    if (task->job)
        clear_task(task);
    free(task->inputs);
    free(task->images);
    free(task->records);
    free(task->files);
    free(task->rows);
}

static bool load_first_frame(const struct job *job, const struct input *input, const char *path,
                             bool may_have_more, struct vxy_frame *frame)
{
    struct vxy_clip clip;
    struct vxy_frame second = {};
    bool ok = vxy_open_clip(&clip, path, input->port, job->options->raw) &&
              vxy_read_clip(&clip, frame) && (may_have_more || vxy_read_clip(&clip, &second));
    if (ok && second.bytes)
        ok = VXY_FAIL("%s: it has more than one frame; put {frame} in the outputs' names", path);
    vxy_frame_free(&second);
    vxy_close_clip(&clip);
    return ok;
}

bool load_still(const struct job *job, const struct input *input, size_t source, bool may_have_more,
                struct vxy_frame *frame)
{
    const char *path = input_path(input, source);
    double begin_ms = now_ms();
    bool ok = holds_frames(job, input, source)
                  ? load_first_frame(job, input, path, may_have_more, frame)
                  : vxy_load_frame(path, input->port, frame);
    trace_work("decode", path, 0, begin_ms);
    return ok;
}

bool load_stills(struct task *task, bool may_have_more)
{
    const struct job *job = task->job;
    for (size_t i = 0; i < job->input_count; i++) {
        const struct input *input = &job->inputs[i];
        if (input->kind != ONE_FILE && input->port->type == VX_TYPE_IMAGE &&
            !task->inputs[i].bytes &&
            !load_still(job, input, task->source, may_have_more, &task->inputs[i]))
            return false;
    }
    return true;
}

static bool write_records(const struct task *task, const struct sink *sink, const char *path,
                          FILE *file)
{
    const struct vxy_key own = {source_path(task->job, task->source), task->frame};
    const struct vxy_key *key = has_keys(sink) ? &own : nullptr;
    const struct vxy_records *records = &task->records[sink->first];
    if (vxy_has_extension(path, ".npy"))
        return vxy_write_npy_records(file, records);
    return (vxy_has_extension(path, ".csv") ? vxy_write_csv : vxy_write_json)(file, key, records,
                                                                              sink->count);
}

static bool write_sink(const struct task *task, const struct sink *sink, const char *path,
                       FILE *file)
{
    struct vxy_frame *image = &task->images[sink->first];
    if (!sink->is_image)
        return write_records(task, sink, path, file);
    if (!vxy_is_raw(path))
        return vxy_write_frame(path, task->job->outputs[sink->first].port->name, image, file);
    fwrite(image->bytes, 1, vxy_frame_size(image->shape), file);
    return true;
}

/* open_memstream would drop the bytes that it has no memory for, and not mark the stream. */
static ssize_t append_text(void *cookie, const char *bytes, size_t size)
{
    struct text *text = cookie;
    char *grown = realloc(text->bytes, text->size + size);
    if (!grown)
        return 0;
    memcpy(grown + text->size, bytes, size);
    *text = (struct text){grown, text->size + size};
    return (ssize_t)size;
}

static bool make_rows(const struct task *task, const struct sink *sink, const char *path,
                      struct text *rows)
{
    FILE *file = fopencookie(rows, "w", (cookie_io_functions_t){.write = append_text});
    if (!vxy_allocated(file))
        return false;
    bool ok = write_records(task, sink, path, file) || VXY_FAIL_IN(path);
    bool is_whole = !ferror(file);
    is_whole = fclose(file) == 0 && is_whole;
    return ok && (is_whole || vxy_allocated(nullptr));
}

static bool encode_sink(struct task *task, size_t index, const struct ledger *ledger, bool wait)
{
    const struct job *job = task->job;
    const struct sink *sink = &job->sinks[index];
    const struct output *output = &job->outputs[sink->first];
    const struct view *view = output->view;
    struct vxy_frame *image = &task->images[sink->first];
    struct vxy_pending *pending = &task->files[index];
    uint64_t stamp = stamp_for(job, sink, task->stamp, task->frame);
    char path[PATH_MAX];
    if (!expand_template(job, sink->template, task->source, task->frame, path))
        return false;
    if (sink->kind == SINK_FILES && job->options->resume &&
        vxy_freshness_of(path, stamp) == VXY_FRESH) {
        vxy_clear_leftover(path);
        return true;
    }
    if (sink->is_image &&
        ((view && !vxy_make_viewable(image, view->has_range ? view->range : nullptr)) ||
         !vxy_fit_for_stream(path, output->port->name, image)))
        return false;
    if (sink->kind != SINK_FILES)
        return sink->is_image || make_rows(task, sink, path, &task->rows[index]);
    return check_not_read(ledger, path) && make_way(job, sink, path) &&
           vxy_begin_file(pending, path, wait) &&
           vxy_end_file(pending, write_sink(task, sink, path, pending->file), stamp);
}

bool encode_task(struct task *task, const struct ledger *ledger, bool wait)
{
    double begin_ms = now_ms();
    bool ok = true;
    for (size_t i = 0; ok && i < task->job->sink_count; i++)
        ok = encode_sink(task, i, ledger, wait) && !vxy_is_interrupted();
    trace_work("encode", source_path(task->job, task->source), task->frame, begin_ms);
    return ok;
}
