/* From a command line's words to a job. */
#include "runner/command/job.h"

#include <stdlib.h>
#include <unistd.h>

/* The inputs, then the outputs. */
struct ports {
    vxl_graph_file file;
    size_t input_count, count;
    char **specs; /* NULL where unbound */
};

static const vxl_port_info_t *port_at(const struct ports *ports, size_t index)
{
    return index < ports->input_count ? vxlGetGraphInput(ports->file, index)
                                      : vxlGetGraphOutput(ports->file, index - ports->input_count);
}

static const char *port_name_at(const void *list, size_t index)
{
    const vxl_port_info_t *port = port_at(list, index);
    return port ? port->name : nullptr;
}

static void append_ports(const struct ports *ports, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        vxy_set_error("%s %s=FILE", vxy_error_text(), port_at(ports, i)->name);
}

/* A shell leaves the ~ of a quoted pattern, and zsh and dash leave any after name=. */
static char *expand_home(const char *spec)
{
    const char *home = strncmp(spec, "~/", 2) == 0 ? getenv("HOME") : nullptr;
    char *expanded = nullptr;
    return asprintf(&expanded, "%s%s", home ? home : "", home ? spec + 1 : spec) < 0 ? nullptr
                                                                                     : expanded;
}

static bool bind_name(struct ports *ports, const char *name, const char *spec)
{
    const char *param;
    ptrdiff_t index = vxy_find("input or output", name, (struct vxy_names){port_name_at, ports});
    for (vx_uint32 i = 0; index < 0 && (param = vxlGetGraphParamName(ports->file, i)); i++) {
        if (strcmp(param, name) == 0)
            vxy_set_error("'%s' is a param; write --set %s=%s", name, name, spec);
    }
    if (index < 0)
        return false;
    if (ports->specs[index])
        return VXY_FAIL("'%s' is bound twice; for many files, give a folder or a quoted pattern",
                        name);
    return vxy_allocated(ports->specs[index] = expand_home(spec));
}

static bool bind_word(struct ports *ports, char *word)
{
    char *equals = strchr(word, '=');
    if (!equals || !equals[1]) {
        vxy_set_error("expected name=FILE, given '%s'; this graph takes", word);
        append_ports(ports, 0, ports->count);
        return false;
    }
    *equals = '\0';
    return bind_name(ports, word, equals + 1);
}

static bool take_inputs(struct job *job, const struct ports *ports)
{
    for (size_t i = 0; i < ports->input_count; i++) {
        const vxl_port_info_t *port = port_at(ports, i);
        if (ports->specs[i])
            job->inputs[job->input_count++] = (struct input){port, ports->specs[i]};
        else if (!port->has_value)
            return VXY_FAIL("the input '%s' is not bound; add %s=FILE", port->name, port->name);
    }
    return true;
}

/* Outputs that share a name on the command line come next to each other. */
static bool take_outputs(struct job *job, struct ports *ports, bool will_save)
{
    for (size_t i = ports->input_count; i < ports->count; i++) {
        const char *spec = ports->specs[i];
        for (size_t j = i; spec && j < ports->count; j++) {
            if (!ports->specs[j] || strcmp(ports->specs[j], spec) != 0)
                continue;
            job->outputs[job->output_count++] = (struct output){port_at(ports, j), spec};
            if (j > i) {
                free(ports->specs[j]);
                ports->specs[j] = nullptr;
            }
        }
    }
    if (job->output_count > 0)
        return true;
    if (will_save) {
        vxy_set_error("no output is bound; add at least one of");
        append_ports(ports, ports->input_count, ports->count);
        return false;
    }
    for (size_t i = ports->input_count; i < ports->count; i++)
        job->outputs[job->output_count++] = (struct output){port_at(ports, i)};
    return true;
}

static const char *output_name_at(const void *list, size_t index)
{
    const struct job *job = list;
    return index < job->output_count ? job->outputs[index].port->name : nullptr;
}

static bool take_views(struct job *job)
{
    for (const struct view *view = job->options->views; view->name; view++) {
        ptrdiff_t index =
            vxy_find("bound output", view->name, (struct vxy_names){output_name_at, job});
        if (index < 0)
            return VXY_FAIL_IN("--view");
        if (job->outputs[index].port->type != VX_TYPE_IMAGE)
            return VXY_FAIL("--view: '%s' is not an image", view->name);
        job->outputs[index].view = view;
    }
    return true;
}

static enum status bind_words(struct job *job, struct ports *ports, bool will_save)
{
    for (size_t i = 1; i < job->options->word_count; i++) {
        if (!bind_word(ports, job->options->words[i]))
            return STATUS_USAGE;
    }
    const struct dumps *dumps = &job->options->dumps;
    for (size_t i = 0; i < dumps->count; i++) {
        if (!bind_name(ports, dumps->names[i], dumps->files[i]))
            return STATUS_USAGE;
    }
    if (!take_inputs(job, ports) || !take_outputs(job, ports, will_save) || !take_views(job))
        return STATUS_USAGE;
    if (!list_sources(job))
        return STATUS_FAILED;
    return will_save ? make_sinks(job) : STATUS_OK;
}

enum status open_job(struct job *job, const struct options *options, bool will_save)
{
    *job = (struct job){options};
    if (options->word_count == 0) {
        vxy_set_error("expected a graph file");
        return STATUS_USAGE;
    }
    job->graph_path = options->words[0];
    if (strchr(job->graph_path, '=') && access(job->graph_path, F_OK) != 0) {
        vxy_set_error("expected a graph file first, given '%s'", job->graph_path);
        return STATUS_USAGE;
    }
    vx_status opened = vxlOpenGraphFileWithOutputs(job->graph_path, options->settings,
                                                   options->dumps.names, &job->file);
    if (opened != VX_SUCCESS)
        return opened == VX_ERROR_INVALID_PARAMETERS ? STATUS_USAGE : STATUS_FAILED;
    job->keeps_state = vxlGraphFileKeepsState(job->file);

    struct ports ports = {job->file};
    while (vxlGetGraphInput(job->file, ports.input_count))
        ports.input_count++;
    while (port_at(&ports, ports.count))
        ports.count++;
    job->specs = ports.specs = calloc(ports.count + 1, sizeof *ports.specs);
    job->spec_count = ports.specs ? ports.count : 0;
    job->inputs = calloc(ports.count + 1, sizeof *job->inputs);
    job->outputs = calloc(ports.count + 1, sizeof *job->outputs);
    job->sinks = calloc(ports.count + 1, sizeof *job->sinks);
    enum status status = STATUS_FAILED;
    if (vxy_allocated(ports.specs) && vxy_allocated(job->inputs) && vxy_allocated(job->outputs) &&
        vxy_allocated(job->sinks))
        status = bind_words(job, &ports, will_save);
    return status != STATUS_OK || open_context(options, &job->context) ? status : STATUS_FAILED;
}

void close_job(struct job *job)
{
    for (size_t i = 0; i < job->input_count; i++)
        free_listing(&job->inputs[i]);
    for (size_t i = 0; i < job->sink_count; i++)
        free(job->sinks[i].template);
    vxlCloseGraphFile(&job->file);
    if (job->context)
        vxReleaseContext(&job->context);
    for (size_t i = 0; i < job->spec_count; i++)
        free(job->specs[i]);
    free(job->specs);
    free(job->inputs);
    free(job->outputs);
    free(job->sinks);
}
