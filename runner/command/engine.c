/* Builds and verifies the graph for each size of image, and keeps those that were used last. */
#include "runner/command/engine.h"

#include <stdlib.h>

#include "runner/command/trace.h"
#include "runner/files/images.h"

/* Two are always kept, for a folder of portraits and landscapes. */
#define MOST_KEPT_BYTES ((size_t)256 << 20)

bool open_engine(struct engine *engine, const struct job *job, bool may_have_more)
{
    *engine =
        (struct engine){job, .constants = calloc(job->input_count + 1, sizeof *engine->constants)};
    bool ok = vxy_allocated(engine->constants);
    for (size_t i = 0; ok && i < job->input_count; i++) {
        const struct input *input = &job->inputs[i];
        if (input->kind == ONE_FILE && input->port->type == VX_TYPE_IMAGE &&
            (may_have_more || !is_clip(job, input, 0)))
            ok = load_still(job, input, 0, may_have_more, &engine->constants[i]);
    }
    return ok;
}

static void release_instance(const struct job *job, struct instance *instance)
{
    vxy_release(instance->graph);
    for (size_t i = 0; instance->objects && i < job->input_count + job->output_count; i++)
        vxy_release(instance->objects[i]);
    free(instance->objects);
}

static void keep_first(struct engine *engine, size_t count)
{
    while (engine->instance_count > count)
        release_instance(engine->job, &engine->instances[--engine->instance_count]);
}

void close_engine(struct engine *engine)
{
    keep_first(engine, 0);
    for (size_t i = 0; engine->constants && i < engine->job->input_count; i++)
        vxy_frame_free(&engine->constants[i]);
    free(engine->constants);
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
    if (!bindings) {
        vxy_set_error("out of memory");
        return nullptr;
    }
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

static void move_to_front(struct engine *engine, size_t index)
{
    struct instance moved = engine->instances[index];
    memmove(engine->instances + 1, engine->instances, index * sizeof moved);
    engine->instances[0] = moved;
}

static void make_room(struct engine *engine)
{
    size_t count = 0;
    for (size_t bytes = 0; count < engine->instance_count && count + 1 < MOST_INSTANCES; count++) {
        bytes += engine->instances[count].bytes;
        if (count > 0 && bytes > MOST_KEPT_BYTES)
            break;
    }
    keep_first(engine, count);
}

static bool make_instance(struct engine *engine, const struct task *task, struct instance *made)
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

/* A refusal that images of another size get word for word is the graph's own. Keeps the text. */
static bool is_graph_at_fault(struct engine *engine, const struct task *task)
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

static bool add_instance(struct engine *engine, const struct task *task)
{
    const struct job *job = engine->job;
    struct instance made;
    double begin_ms = now_ms();
    make_room(engine);
    if (!make_instance(engine, task, &made)) {
        size_t verifications = engine->verifications;
        engine->is_graph_wrong =
            job->source_count > 1 && engine->instance_count == 0 && is_graph_at_fault(engine, task);
        engine->verifications = verifications;
        return false;
    }
    trace_work("verify", source_path(job, task->source), task->frame, begin_ms);
    engine->instances[engine->instance_count] = made;
    move_to_front(engine, engine->instance_count++);
    return true;
}

static bool suits(const struct instance *instance, const struct task *task)
{
    for (size_t i = 0; i < task->job->input_count; i++) {
        if (!task->inputs[i].bytes)
            continue;
        struct vxy_shape own = vxy_shape_of((vx_image)instance->objects[i]);
        struct vxy_shape given = task->inputs[i].shape;
        if (memcmp(&own, &given, sizeof own) != 0)
            return VXY_FAIL("expected '%s' to be %ux%u %s, given %ux%u %s",
                            task->job->inputs[i].port->name, own.width, own.height,
                            vxlFindFormat(own.format)->name, given.width, given.height,
                            vxlFindFormat(given.format)->name);
    }
    return true;
}

/* The loader reads the source's values into a graph that is never verified, and they are copied
 * from there. *is_held says whether the instance's objects can hold them. */
static bool update_values(const struct engine *engine, struct instance *instance, size_t source,
                          bool *is_held)
{
    const struct job *job = engine->job;
    vx_graph donor = nullptr;
    for (size_t i = 0; *is_held && instance->source != source && i < job->input_count; i++) {
        const char *name = job->inputs[i].port->name;
        if (!has_own_value(&job->inputs[i]))
            continue;
        if (!donor && !(donor = build_graph(engine, instance, source)))
            return false;
        *is_held = copy_value(vxlGetGraphObject(job->file, name), instance->objects[i]) ||
                   VXY_FAIL("'%s' has another size, or more items than its capacity", name);
    }
    instance->source = *is_held ? source : SIZE_MAX;
    vxy_release(donor);
    return true;
}

static void drop_instance(struct engine *engine, size_t index)
{
    release_instance(engine->job, &engine->instances[index]);
    memmove(engine->instances + index, engine->instances + index + 1,
            (--engine->instance_count - index) * sizeof *engine->instances);
}

static bool find_instance(struct engine *engine, const struct task *task)
{
    size_t index = 0;
    while (index < engine->instance_count && !suits(&engine->instances[index], task))
        index++;
    bool is_held = index < engine->instance_count;
    if (is_held && !update_values(engine, &engine->instances[index], task->source, &is_held))
        return false;
    if (is_held) {
        move_to_front(engine, index);
        return true;
    }
    if (engine->job->keeps_state && engine->instance_count > 0)
        return VXY_FAIL("the graph has a delay, so each frame must be like the first: %s",
                        vxy_error_text());
    if (index < engine->instance_count)
        drop_instance(engine, index);
    return add_instance(engine, task);
}

bool prepare_instance(struct engine *engine, const struct task *task)
{
    const struct job *job = engine->job;
    /* Each clip starts with empty delays, and so does each run of stills. */
    bool is_in_clip = source_has_clip(job, task->source);
    if (job->keeps_state && task->frame == 0 && (is_in_clip || engine->is_in_clip))
        keep_first(engine, 0);
    engine->is_in_clip = is_in_clip;
    bool ok = find_instance(engine, task);
    for (size_t i = 0; ok && i < job->input_count; i++) {
        if (task->inputs[i].bytes)
            ok = vxy_frame_copy(&task->inputs[i], (vx_image)engine->instances[0].objects[i],
                                VX_WRITE_ONLY);
    }
    return ok;
}

bool process_instance(const struct instance *instance)
{
    return instance->node_count == 0 || vxy_ok(vxProcessGraph(instance->graph));
}

/* A source's values may call for other outputs than those that the instance was built with. */
static bool run_graph(struct engine *engine, const struct task *task)
{
    if (!prepare_instance(engine, task))
        return false;
    if (process_instance(&engine->instances[0]))
        return true;
    if (engine->job->keeps_state || engine->instances[0].first_source == task->source)
        return false;
    drop_instance(engine, 0);
    return run_graph(engine, task);
}

static bool has_stored_yuv(const struct engine *engine, const struct task *task)
{
    const struct job *job = engine->job;
    for (size_t i = 0; i < job->input_count; i++) {
        const struct vxy_frame *frame =
            task->inputs[i].bytes ? &task->inputs[i] : &engine->constants[i];
        if (frame->bytes && vxy_yuv_of(frame->shape.format) &&
            holds_frames(job, &job->inputs[i], task->source) &&
            !vxy_is_video(input_path(&job->inputs[i], task->source)))
            return true;
    }
    return false;
}

bool compute_task(struct engine *engine, struct task *task)
{
    const struct job *job = engine->job;
    /* A tracker's results mean little without their status. */
    bool all_fields = job->options->all_fields || job->keeps_state;
    double begin_ms = now_ms();
    bool ok = run_graph(engine, task);
    task->is_graph_wrong = !ok && engine->is_graph_wrong;
    task->has_stored_yuv = has_stored_yuv(engine, task);
    for (size_t i = 0; i < job->input_count; i++)
        vxy_frame_free(&task->inputs[i]);
    for (size_t i = 0; ok && i < job->output_count; i++) {
        const vxl_port_info_t *port = job->outputs[i].port;
        vx_reference object = engine->instances[0].objects[job->input_count + i];
        ok = port->type == VX_TYPE_IMAGE
                 ? vxy_frame_of_image((vx_image)object, &task->images[i])
                 : vxy_read_records(object, port, all_fields, &task->records[i]);
    }
    trace_work("compute", source_path(job, task->source), task->frame, begin_ms);
    return ok;
}
