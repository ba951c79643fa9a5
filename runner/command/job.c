/* From a command line to a verified graph. What can be checked cheaply is checked first. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "runner/command/command.h"

/* The inputs, then the outputs. */
struct ports {
    vxl_graph_file file;
    size_t input_count, count;
    const char **paths; /* NULL where unbound */
};

static const vxl_port_info_t *port_at(const struct ports *ports, size_t index)
{
    return index < ports->input_count ? vxlGetGraphInput(ports->file, index)
                                      : vxlGetGraphOutput(ports->file, index - ports->input_count);
}

static const char *port_name_at(const void *list, size_t index)
{
    const vxl_port_info_t *port = port_at(list, index);
    return port ? port->name : NULL;
}

static void append_ports(const struct ports *ports, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        vxy_set_error("%s %s=FILE", vxy_error_text(), port_at(ports, i)->name);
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
    const char *param;
    ptrdiff_t index = vxy_find("input or output", word, (struct vxy_names){port_name_at, ports});
    for (vx_uint32 i = 0; index < 0 && (param = vxlGetGraphParamName(ports->file, i)); i++) {
        if (strcmp(param, word) == 0)
            vxy_set_error("'%s' is a param; write --set %s=%s", word, word, equals + 1);
    }
    if (index < 0)
        return false;
    if (ports->paths[index])
        return VXY_FAIL("'%s' is bound twice", word);
    ports->paths[index] = equals + 1;
    return true;
}

static bool bind_words(struct job *job, struct ports *ports, const struct options *options,
                       bool will_save)
{
    for (size_t i = 1; i < options->word_count; i++) {
        if (!bind_word(ports, options->words[i]))
            return false;
    }
    size_t bound = 0;
    for (size_t i = 0; i < ports->count; i++) {
        const vxl_port_info_t *port = port_at(ports, i);
        bool is_input = i < ports->input_count;
        if (is_input && !ports->paths[i] && !port->has_value)
            return VXY_FAIL("the input '%s' is not bound; add %s=FILE", port->name, port->name);
        if (!ports->paths[i])
            continue;
        job->bindings[bound++] =
            (vxl_binding_t){port->name, .path = is_input ? ports->paths[i] : NULL};
        if (is_input)
            job->input_count++;
        else
            job->outputs[job->output_count++] = (struct vxy_output){port, ports->paths[i]};
    }
    if (job->output_count == 0 && will_save) {
        vxy_set_error("no output is bound; add at least one of");
        append_ports(ports, ports->input_count, ports->count);
        return false;
    }
    if (job->output_count > 0)
        return true;
    for (size_t i = ports->input_count; i < ports->count; i++)
        job->outputs[job->output_count++] = (struct vxy_output){port_at(ports, i)};
    return true;
}

static bool check_extensions(const struct job *job)
{
    for (size_t i = 0; i < job->output_count; i++) {
        if (!vxy_check_extension(&job->outputs[i]))
            return false;
    }
    return true;
}

static bool check_destinations(const struct job *job, const char *graph_path)
{
    vx_uint32 data_count = 0;
    while (vxlGetGraphDataPath(job->file, data_count))
        data_count++;
    const char **paths = calloc(1 + job->input_count + data_count, sizeof *paths);
    if (!paths)
        return VXY_FAIL("out of memory");
    size_t count = 0;
    paths[count++] = graph_path;
    for (size_t i = 0; i < job->input_count; i++)
        paths[count++] = job->bindings[i].path;
    for (vx_uint32 i = 0; i < data_count; i++)
        paths[count++] = vxlGetGraphDataPath(job->file, i);
    bool ok = vxy_check_destinations(job->outputs, job->output_count, paths, count);
    free(paths);
    return ok;
}

static const char *target_of(const struct options *options)
{
    return options->target ? options->target : getenv("VXLITE_TARGET");
}

static bool check_device_option(const struct options *options)
{
    const char *target = target_of(options);
    return !options->device ||
           (target && (strcasecmp(target, "opencl") == 0 || strcasecmp(target, "cuda") == 0)) ||
           VXY_FAIL("--device needs --target opencl or --target cuda");
}

enum status open_context(const struct options *options, vx_context *context)
{
    if (!check_device_option(options))
        return STATUS_USAGE;
    vx_context made = vxCreateContext();
    if (!vxy_created(made))
        return STATUS_FAILED;
    *context = made;
    vx_uint32 threads = options->threads;
    vx_status status = VX_SUCCESS;
    if (threads)
        status = vxSetContextAttribute(made, VXL_CONTEXT_THREADS, &threads, sizeof threads);
    if (status == VX_SUCCESS && options->device)
        status = vxlSelectDevice(made, target_of(options), options->device);
    if (status == VX_SUCCESS && options->target)
        status = vxlSetDefaultTarget(made, options->target);
    return vxy_ok(status) ? STATUS_OK : STATUS_FAILED;
}

static bool load_images(struct job *job, const struct ports *ports)
{
    vxl_binding_t *binding = job->bindings;
    for (size_t i = 0; i < ports->input_count; i++) {
        const vxl_port_info_t *port = port_at(ports, i);
        if (ports->paths[i] && port->type == VX_TYPE_IMAGE) {
            vx_image image = vxy_load_image(job->context, ports->paths[i], port);
            if (!image)
                return false;
            *binding = (vxl_binding_t){port->name, (vx_reference)image};
        }
        binding += ports->paths[i] != NULL;
    }
    return true;
}

/* Where a refusal speaks of a size or a format, says which files have it. */
static void append_images(const struct job *job, const struct ports *ports)
{
    char refusal[1024];
    snprintf(refusal, sizeof refusal, "%s", vxy_error_text());
    for (size_t i = 0; i < job->input_count; i++) {
        const vxl_binding_t *binding = &job->bindings[i];
        if (!binding->object)
            continue;
        struct vxy_shape shape = vxy_shape_of((vx_image)binding->object);
        const vxl_format_info_t *format = vxlFindFormat(shape.format);
        char size[32];
        snprintf(size, sizeof size, "%ux%u", shape.width, shape.height);
        if (!strstr(refusal, size) && !strstr(refusal, format->name))
            continue;
        ptrdiff_t index = vxy_index_of(binding->name, (struct vxy_names){port_name_at, ports});
        vxy_set_error("%s\nnote: %s=%s was read as %s %s (%s)", vxy_error_text(), binding->name,
                      ports->paths[index], size, format->name,
                      format->channels == 1 ? "grey" : "colour");
    }
}

static bool build(struct job *job, const struct ports *ports)
{
    job->graph = vxlBuildGraph(job->context, job->file, job->bindings);
    if (!job->graph) {
        append_images(job, ports);
        return false;
    }
    for (struct vxy_output *output = job->outputs; output->port; output++)
        output->object = vxlGetGraphObject(job->file, output->port->name);
    return vxy_ok(
        vxQueryGraph(job->graph, VX_GRAPH_NUMNODES, &job->node_count, sizeof job->node_count));
}

static enum status prepare(struct job *job, struct ports *ports, const struct options *options,
                           bool will_save)
{
    const char *graph_path = options->words[0];
    if (!bind_words(job, ports, options, will_save))
        return STATUS_USAGE;
    if (will_save && (!check_extensions(job) || !check_destinations(job, graph_path)))
        return STATUS_FAILED;
    enum status status = open_context(options, &job->context);
    if (status != STATUS_OK)
        return status;
    if (!load_images(job, ports) || !build(job, ports) || (will_save && !check_extensions(job)))
        return STATUS_FAILED;
    if (job->node_count == 0 || vxy_ok(vxVerifyGraph(job->graph)))
        return STATUS_OK;
    vxy_set_error("%s: %s", graph_path, vxy_error_text());
    return STATUS_FAILED;
}

enum status open_job(struct job *job, const struct options *options, bool will_save)
{
    *job = (struct job){0};
    if (options->word_count == 0) {
        vxy_set_error("expected a graph file");
        return STATUS_USAGE;
    }
    if (strchr(options->words[0], '=') && access(options->words[0], F_OK) != 0) {
        vxy_set_error("expected a graph file first, given '%s'", options->words[0]);
        return STATUS_USAGE;
    }
    vx_status opened = vxlOpenGraphFile(options->words[0], options->settings, &job->file);
    if (opened != VX_SUCCESS)
        return opened == VX_ERROR_INVALID_PARAMETERS ? STATUS_USAGE : STATUS_FAILED;

    struct ports ports = {job->file};
    while (vxlGetGraphInput(job->file, ports.input_count))
        ports.input_count++;
    while (port_at(&ports, ports.count))
        ports.count++;
    ports.paths = calloc(ports.count + 1, sizeof *ports.paths);
    job->bindings = calloc(ports.count + 1, sizeof *job->bindings);
    job->outputs = calloc(ports.count + 1, sizeof *job->outputs);
    enum status status = STATUS_FAILED;
    if (ports.paths && job->bindings && job->outputs)
        status = prepare(job, &ports, options, will_save);
    else
        vxy_set_error("out of memory");
    free(ports.paths);
    return status;
}

bool process_job(const struct job *job)
{
    return job->node_count == 0 || vxy_ok(vxProcessGraph(job->graph));
}

void close_job(struct job *job)
{
    for (size_t i = 0; i < job->input_count; i++)
        vxy_release(job->bindings[i].object);
    vxlCloseGraphFile(&job->file);
    vxy_release(job->graph);
    if (job->context)
        vxReleaseContext(&job->context);
    free(job->bindings);
    free(job->outputs);
}
