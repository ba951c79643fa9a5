/* Builds and verifies the graph for one combination of images, and gives it each source's values.
 */
#include <stdlib.h>

#include <vxlite/VX/vxu.h>

#include "runner/command/engine.h"
#include "runner/files/images.h"

void release_instance(const struct job *job, struct instance *instance)
{
    vxy_release(instance->graph);
    for (size_t i = 0; instance->objects && i < job->input_count + job->output_count; i++)
        vxy_release(instance->objects[i]);
    free(instance->objects);
}

/* Where a refusal speaks of a size or a format, says which files have it. */
static void append_images(const struct job *job, const vxl_binding_t *bindings, size_t source)
{
    char refusal[1024];
    snprintf(refusal, sizeof refusal, "%s", vxy_error_text());
    for (size_t i = 0; i < job->input_count; i++) {
        if (!bindings[i].object)
            continue;
        struct vxy_shape shape = vxy_shape_of((vx_image)bindings[i].object);
        const vxl_format_info_t *format = vxlFindFormat(shape.format);
        char size[32];
        snprintf(size, sizeof size, "%ux%u", shape.width, shape.height);
        if (strstr(refusal, size) || strstr(refusal, format->name))
            vxy_set_error("%s\nnote: %s=%s was read as %s %s (%s)", vxy_error_text(),
                          bindings[i].name, input_path(&job->inputs[i], source), size, format->name,
                          format->channels == 1 ? "grey" : "colour");
    }
}

/* On the instance's images, with the source's values. */
static vx_graph build_graph(const struct engine *engine, const struct instance *instance,
                            size_t source)
{
    const struct job *job = engine->job;
    vxl_binding_t *bindings = calloc(job->input_count + job->output_count + 1, sizeof *bindings);
    if (!vxy_allocated(bindings))
        return nullptr;
    for (size_t i = 0; i < job->input_count; i++) {
        const struct input *input = &job->inputs[i];
        bindings[i].name = input->port->name;
        if (input->port->type == VX_TYPE_IMAGE)
            bindings[i].object = instance->objects[i];
        else
            bindings[i].path = input_path(input, source);
    }
    for (size_t i = 0; i < job->output_count; i++)
        bindings[job->input_count + i].name = job->outputs[i].port->name;
    vx_graph graph = vxlBuildGraph(engine->job->context, job->file, bindings);
    if (!graph)
        append_images(job, bindings, source);
    free(bindings);
    return graph;
}

static bool make_images(const struct engine *engine, const struct task *task,
                        struct instance *instance)
{
    for (size_t i = 0; i < engine->job->input_count; i++) {
        const struct vxy_frame *constant = &engine->constants[i];
        const struct vxy_frame *frame = constant->bytes ? constant : &task->inputs[i];
        if (!frame->bytes)
            continue;
        vx_image image = vxCreateImage(engine->job->context, frame->shape.width,
                                       frame->shape.height, frame->shape.format);
        if (!vxy_created(image))
            return false;
        instance->objects[i] = (vx_reference)image;
        instance->bytes += vxy_frame_size(frame->shape);
        if (constant->bytes && !vxy_frame_copy(constant, image, VX_WRITE_ONLY))
            return false;
    }
    return true;
}

static bool hold_objects(const struct job *job, struct instance *instance)
{
    for (size_t i = 0; i < job->input_count + job->output_count; i++) {
        const vxl_port_info_t *port =
            i < job->input_count ? job->inputs[i].port : job->outputs[i - job->input_count].port;
        if (instance->objects[i] || port->type == VXL_PORT_CALIBRATION)
            continue;
        vx_reference object = vxlGetGraphObject(job->file, port->name);
        if (!object || !vxy_ok(vxRetainReference(object)))
            return false;
        instance->objects[i] = object;
        if (port->type == VX_TYPE_IMAGE)
            instance->bytes += vxy_frame_size(vxy_shape_of((vx_image)object));
    }
    return true;
}

/* Refuses an output that its file cannot hold before it is computed. */
static bool check_shapes(const struct job *job, const struct instance *instance, size_t source)
{
    char path[PATH_MAX];
    for (const struct sink *sink = job->sinks; sink < job->sinks + job->sink_count; sink++) {
        const struct output *output = &job->outputs[sink->first];
        vx_image image = (vx_image)instance->objects[job->input_count + sink->first];
        if (sink->is_image && !output->view &&
            expand_template(job, sink->template, source, 0, path) &&
            vxy_has_extension_in(path, VXY_IMAGE_EXTENSIONS) &&
            !vxy_check_shape(path, output->port->name, vxy_shape_of(image)))
            return VXY_FAIL_IN(path);
    }
    return true;
}

static bool verify(struct engine *engine, struct instance *instance)
{
    vx_size bytes = 0;
    vxQueryGraph(instance->graph, VX_GRAPH_NUMNODES, &instance->node_count,
                 sizeof instance->node_count);
    engine->verifications++;
    if (instance->node_count == 0)
        return true;
    if (!vxy_ok(vxVerifyGraph(instance->graph)))
        return VXY_FAIL_IN(engine->job->graph_path);
    vxQueryGraph(instance->graph, VXL_GRAPH_HOST_MEMORY, &bytes, sizeof bytes);
    instance->bytes += bytes;
    return true;
}

bool make_instance(struct engine *engine, const struct task *task, struct instance *made)
{
    const struct job *job = engine->job;
    *made = (struct instance){
        .objects = calloc(job->input_count + job->output_count + 1, sizeof *made->objects),
        .source = task->source,
        .first_source = task->source,
    };
    if (vxy_allocated(made->objects) && make_images(engine, task, made))
        made->graph = build_graph(engine, made, task->source);
    bool ok = made->graph && hold_objects(job, made) && check_shapes(job, made, task->source) &&
              verify(engine, made);
    if (!ok)
        release_instance(job, made);
    return ok;
}

static bool has_own_value(const struct input *input)
{
    return input->kind != ONE_FILE && input->port->type != VX_TYPE_IMAGE;
}

/* Whether another source could escape the refusal by its values or by its images' formats. */
static bool may_depend_on_contents(const struct task *task, const char *refusal)
{
    bool names_format = false;
    for (vx_uint32 i = 0; vxlGetFormat(i); i++)
        names_format |= strstr(refusal, vxlGetFormat(i)->name) != nullptr;
    for (size_t i = 0; i < task->job->input_count; i++) {
        const struct input *input = &task->job->inputs[i];
        if (has_own_value(input) ||
            (names_format && task->inputs[i].bytes && input->port->format_count != 1))
            return true;
    }
    return false;
}

/* The notes on how the files were read do not count. */
static bool is_same_refusal(const char *first, const char *second)
{
    const char *notes = strstr(first, "\nnote: ");
    return notes ? strncmp(first, second, notes + 1 - first) == 0 : strcmp(first, second) == 0;
}

/* A refusal that images of another size get word for word is the graph's own. */
bool is_graph_at_fault(struct engine *engine, const struct task *task)
{
    const struct job *job = engine->job;
    char *refusal = strdup(vxy_error_text());
    struct task probe = *task;
    probe.inputs = calloc(job->input_count + 1, sizeof *probe.inputs);
    bool is_at_fault = refusal && probe.inputs && !may_depend_on_contents(task, refusal);
    for (size_t i = 0; is_at_fault && i < job->input_count; i++) {
        const vxl_port_info_t *port = job->inputs[i].port;
        struct vxy_shape *shape = &probe.inputs[i].shape;
        /* Only the shapes are read. */
        probe.inputs[i] = task->inputs[i];
        shape->width = port->width ? port->width : shape->width == 1280 ? 1920 : 1280;
        shape->height = port->height ? port->height : shape->height == 720 ? 1080 : 720;
    }
    struct instance made;
    bool is_made = is_at_fault && make_instance(engine, &probe, &made);
    if (is_made)
        release_instance(job, &made);
    is_at_fault = is_at_fault && !is_made && is_same_refusal(refusal, vxy_error_text());
    if (refusal)
        vxy_set_error("%s", refusal);
    free(probe.inputs);
    free(refusal);
    return is_at_fault;
}

/* The two may differ in capacity, which vxuCopy does not allow. */
static bool copy_array(vx_reference from, vx_reference to)
{
    struct vxy_grid items = vxy_layout_of(from);
    bool ok = items.item == vxy_layout_of(to).item && vxy_grid_allocate(&items) &&
              vxy_grid_copy(&items, from, VX_READ_ONLY) && vxy_grid_copy(&items, to, VX_WRITE_ONLY);
    free(items.items);
    return ok;
}

static bool copy_value(vx_reference from, vx_reference to)
{
    if (!from || !to)
        return false;
    return vxy_object_type(from) == VX_TYPE_ARRAY
               ? copy_array(from, to)
               : vxuCopy(vxGetContext(from), from, to) == VX_SUCCESS;
}

/* The loader reads the source's values into a graph that is never verified, and they are copied
 * from there. */
bool update_values(const struct engine *engine, struct instance *instance, size_t source,
                   bool *is_held)
{
    const struct job *job = engine->job;
    vx_graph donor = nullptr;
    for (size_t i = 0; *is_held && instance->source != source && i < job->input_count; i++) {
        const char *name = job->inputs[i].port->name;
        if (!has_own_value(&job->inputs[i]))
            continue;
        donor = donor ? donor : build_graph(engine, instance, source);
        if (!donor)
            return false;
        *is_held = copy_value(vxlGetGraphObject(job->file, name), instance->objects[i]) ||
                   VXY_FAIL("'%s' has another size, or more items than its capacity", name);
    }
    instance->source = *is_held ? source : SIZE_MAX;
    vxy_release(donor);
    return true;
}
