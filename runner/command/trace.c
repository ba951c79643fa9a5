#include "runner/command/trace.h"

#include <stdatomic.h>
#include <unistd.h>

#include "runner/files/records.h"

/* Events gather in a file without a name, so that memory stays flat and a kill leaves nothing. */
static FILE *events;
static char destination[PATH_MAX];
static double start_ms;
static unsigned process;
static atomic_uint thread_count;
static thread_local unsigned thread;

bool trace_path(const struct options *options, char path[PATH_MAX])
{
    const char *extension = strrchr(options->trace, '.');
    char part[48] = "";
    if (options->shard.count > 1)
        snprintf(part, sizeof part, ".%u-of-%u", options->shard.index, options->shard.count);
    return vxy_check_path_length(snprintf(path, PATH_MAX, "%.*s%s%s",
                                          (int)(extension - options->trace), options->trace, part,
                                          extension),
                                 options->trace);
}

/* Takes the stream's lock, and writes as far as the event's first argument. */
static void begin_event(const char *category, const char *name, double begin_ms, double end_ms)
{
    flockfile(events);
    if (!thread) {
        thread = ++thread_count;
        fprintf(events,
                ",\n{\"ph\": \"M\", \"pid\": %u, \"tid\": %u, \"name\": \"thread_name\", "
                "\"args\": {\"name\": \"worker %u\"}}",
                process, thread, thread);
    }
    fprintf(events,
            ",\n{\"ph\": \"X\", \"pid\": %u, \"tid\": %u, \"ts\": %.3f, \"dur\": %.3f, "
            "\"cat\": \"%s\", \"name\": ",
            process, thread, (begin_ms - start_ms) * 1e3, (end_ms - begin_ms) * 1e3, category);
    vxy_write_json_text(events, name);
    fputs(", \"args\": {", events);
}

static void end_event(void)
{
    fputs("}}", events);
    funlockfile(events);
}

void trace_work(const char *name, const char *file, size_t frame, double begin_ms)
{
    if (!events)
        return;
    begin_event("frame", name, begin_ms, now_ms());
    fprintf(events, "\"frame\": %zu, \"file\": ", frame);
    vxy_write_json_text(events, file);
    end_event();
}

static void VX_CALLBACK trace_span(const vxl_span_t *span, void *)
{
    bool is_step = span->kind == VXL_SPAN_STEP;
    char transfer[256];
    if (!is_step)
        snprintf(transfer, sizeof transfer, "%s %s %s", span->name,
                 span->kind == VXL_SPAN_UPLOAD ? "to" : "from", span->target);
    begin_event(is_step ? "step" : "transfer", is_step ? span->name : transfer,
                (double)span->begin / 1e6, (double)span->end / 1e6);
    fprintf(events, "\"target\": \"%s\", ", span->target);
    if (is_step) {
        fprintf(events, "\"step\": %u, \"nodes\": ", span->step);
        vxy_write_json_text(events, span->nodes);
    } else {
        fprintf(events, "\"bytes\": %zu", span->bytes);
    }
    end_event();
}

bool open_trace(const struct job *job)
{
    struct vxy_pending trial = {};
    if (!job->options->trace)
        return true;
    if (!trace_path(job->options, destination) || !vxy_begin_file(&trial, destination, true))
        return false;
    vxy_discard_file(&trial);
    events = tmpfile();
    if (!events)
        return VXY_FAIL("%s: no temporary file for the events: %s", destination, strerror(errno));
    start_ms = now_ms();
    process = (unsigned)getpid();
    fprintf(
        events,
        "{\"ph\": \"M\", \"pid\": %u, \"name\": \"process_name\", \"args\": {\"name\": ", process);
    vxy_write_json_text(events, job->graph_path);
    fputs("}}", events);
    return vxy_ok(vxlSetTraceCallback(job->context, trace_span, nullptr));
}

static bool copy_events(FILE *file)
{
    fputs("\n]}\n", events);
    if (fflush(events) != 0 || ferror(events) || fseek(events, 0, SEEK_SET) != 0)
        return VXY_FAIL("cannot write the temporary file for the events: %s", strerror(errno));
    fputs("{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n", file);
    return vxy_copy_stream(events, file);
}

bool save_trace(void)
{
    struct vxy_pending pending = {};
    return !events || (vxy_begin_file(&pending, destination, true) &&
                       vxy_finish_file(&pending, copy_events(pending.file), 0));
}

void close_trace(void)
{
    if (events)
        fclose(events);
    events = nullptr;
}
