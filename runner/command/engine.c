/* Runs each frame on the instance for its images, and keeps those that were used last. */
#include "runner/command/engine.h"

#include <stdlib.h>

#include "runner/command/trace.h"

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
