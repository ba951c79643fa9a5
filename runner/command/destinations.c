/* Checks every output's name before anything is computed. Each shard checks the whole batch. */
#include <stdlib.h>

#include "runner/command/trace.h"

struct destination {
    char *path; /* resolved */
    size_t source;
    const struct sink *sink;
};

struct destinations {
    const struct job *job;
    struct destination *all;
    size_t count;
};

/* Two are enough to show that a name which is the same for every source collides. */
static size_t sources_to_check(const struct job *job, const struct sink *sink)
{
    if (sink->fields & FIELD_SOURCE)
        return job->source_count;
    return sink->kind == SINK_FILES && job->source_count > 1 ? 2 : 1;
}

static bool add_sink(struct destinations *list, const struct sink *sink,
                     const struct ledger *ledger)
{
    const struct job *job = list->job;
    char path[PATH_MAX];
    char resolved[PATH_MAX] = "-";
    for (size_t source = 0; source < sources_to_check(job, sink); source++) {
        if (!expand_template(job, sink->template, source, 0, path) ||
            !check_extension(job, sink, path))
            return false;
        if (!check_not_read(ledger, path) ||
            (!is_standard_output(sink) && !vxy_resolve_path(path, resolved)))
            return false;
        list->all[list->count] = (struct destination){strdup(resolved), source, sink};
        if (!vxy_allocated(list->all[list->count++].path))
            return false;
    }
    return true;
}

static int compare_destinations(const void *a, const void *b)
{
    const struct destination *first = a;
    const struct destination *second = b;
    int order = strcmp(first->path, second->path);
    if (order == 0 && first->sink != second->sink)
        return first->sink < second->sink ? -1 : 1;
    return order ? order : (first->source > second->source) - (first->source < second->source);
}

static bool check_distinct(const struct destinations *list)
{
    const struct job *job = list->job;
    qsort(list->all, list->count, sizeof *list->all, compare_destinations);
    for (size_t i = 1; i < list->count; i++) {
        const struct destination *first = &list->all[i - 1];
        const struct destination *second = &list->all[i];
        if (strcmp(first->path, second->path) != 0)
            continue;
        const char *name = job->outputs[first->sink->first].port->name;
        if (first->sink != second->sink)
            return VXY_FAIL("%s: the outputs '%s' and '%s' would go to the same file", first->path,
                            name, job->outputs[second->sink->first].port->name);
        return VXY_FAIL(
            "%s: '%s' would go to the same file for %s and for %s; put %s in its name%s",
            first->path, name, source_path(job, first->source), source_path(job, second->source),
            first->sink->fields & FIELD_SOURCE ? "{name} and {ext}" : "{name}",
            first->sink->is_image ? "" : ", or use .csv or .jsonl for one table");
    }
    return true;
}

/* Otherwise a resumed run, or a shard that starts late, would have more sources than this one. */
static bool check_not_listed(const struct destinations *list, const struct input *input)
{
    char given[PATH_MAX];
    char folder[PATH_MAX];
    snprintf(given, sizeof given, "%.*s", (int)input->folder_length, input->files[0].path);
    if (!vxy_resolve_path(given, folder))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        if (would_list(input, folder, list->all[i].path))
            return VXY_FAIL("%s: this output would become an input of %s=%s; write to another "
                            "folder, or give a pattern that leaves it out",
                            list->all[i].path, input->port->name, input->spec);
    }
    return true;
}

static bool add_trace(struct destinations *list, const struct ledger *ledger)
{
    char path[PATH_MAX];
    char resolved[PATH_MAX];
    if (!trace_path(list->job->options, path) || !check_not_read(ledger, path) ||
        !vxy_resolve_path(path, resolved))
        return false;
    for (const struct destination *other = list->all; other < list->all + list->count; other++) {
        if (strcmp(other->path, resolved) == 0)
            return VXY_FAIL("%s: the output '%s' and the trace would go to the same file", path,
                            list->job->outputs[other->sink->first].port->name);
    }
    list->all[list->count] = (struct destination){strdup(resolved)};
    return vxy_allocated(list->all[list->count++].path);
}

bool check_destinations(const struct job *job, const struct ledger *ledger)
{
    struct destinations list = {job,
                                calloc(job->source_count * job->sink_count + 1, sizeof *list.all)};
    bool ok = vxy_allocated(list.all);
    for (size_t i = 0; ok && i < job->sink_count; i++)
        ok = add_sink(&list, &job->sinks[i], ledger);
    ok = ok && check_distinct(&list) && (!job->options->trace || add_trace(&list, ledger));
    for (size_t i = 0; ok && i < job->input_count; i++)
        ok = job->inputs[i].kind == ONE_FILE || check_not_listed(&list, &job->inputs[i]);
    for (size_t i = 0; i < list.count; i++)
        free(list.all[i].path);
    free(list.all);
    return ok;
}

bool make_way(const struct job *job, const struct sink *sink, const char *path)
{
    return !(sink->fields || has_many_frames(job)) || vxy_make_folders(path);
}

/* Only creating a file shows for certain that the folder takes one. */
bool try_destinations(const struct job *job, size_t source)
{
    char path[PATH_MAX];
    struct vxy_pending pending = {};
    for (const struct sink *sink = job->sinks; sink < job->sinks + job->sink_count; sink++) {
        if (is_standard_output(sink))
            continue;
        if (!expand_template(job, sink->template, source, 0, path) || !make_way(job, sink, path) ||
            !vxy_begin_file(&pending, path, true))
            return false;
        vxy_discard_file(&pending);
    }
    return true;
}
