/* A point body over elements on the CPU. Long packed runs go straight to the body's row function,
 * and anything else through a buffer. */
#include "nodes/tensor/sweep.h"

#include "runtime/pool.h"
#include "targets/cpu/row.h"

enum {
    SPAN_BYTES = 8192,
    LONGEST_SPAN = 1 << 20,
    SHORT_RUN = 32,
    LONGEST_PERIOD = 256,
    BUFFER_BYTES = SPAN_BYTES + 4 * LONGEST_PERIOD,
};

struct job {
    const struct vxl_step *step;
    const struct vxl_sweep *sweep;
    unsigned tasks;
};

INLINE void copy_run(uint8_t *to, int64_t to_step, const uint8_t *from, int64_t from_step,
                     int64_t count, int size)
{
    if (count >= SHORT_RUN && to_step == size && from_step == size) {
        memcpy(to, from, count * size);
    } else if (count >= SHORT_RUN && from_step == 0 && size == 1) {
        memset(to, *from, count);
    } else if (count >= SHORT_RUN && from_step == 0) {
        memcpy(to, from, size);
        vxl_repeat_bytes(to, size, count * size);
    } else {
        for (int64_t i = 0; i < count; i++)
            memcpy(to + i * to_step, from + i * from_step, size);
    }
}

/* Between a port's elements from `index` on, and a buffer. */
INLINE void move_sized(const struct vxl_sweep *sweep, int port, int64_t index, int64_t count,
                       uint8_t *buffer, bool to_buffer, int size)
{
    const struct walk walk = sweep->shape.walks[port];
    int64_t length = walk.dims[0], column = index % length;
    for (int64_t line = index / length; count > 0;) {
        uint8_t *run = vxl_view_row(sweep->views[port], 0) + walk_offset(&walk, line * length);
        int64_t lines = walk.dims[1] - line % walk.dims[1];
        for (line += lines; lines > 0 && count > 0; lines--, column = 0, run += walk.strides[1]) {
            int64_t moved = VXL_MIN(length - column, count);
            uint8_t *elements = run + column * walk.strides[0];
            if (to_buffer)
                copy_run(buffer, size, elements, walk.strides[0], moved, size);
            else
                copy_run(elements, walk.strides[0], buffer, size, moved, size);
            if (to_buffer && walk.strides[1] == 0 && moved == length) {
                moved = VXL_MIN(lines * length, count);
                vxl_repeat_bytes(buffer, length * size, moved * size);
                lines = 1;
            }
            buffer += moved * size;
            count -= moved;
        }
    }
}

static void move(const struct vxl_sweep *sweep, int port, int64_t index, int64_t count,
                 uint8_t *buffer, bool to_buffer)
{
    if (sweep->sizes[port] == 1)
        move_sized(sweep, port, index, count, buffer, to_buffer, 1);
    else if (sweep->sizes[port] == 2)
        move_sized(sweep, port, index, count, buffer, to_buffer, 2);
    else
        move_sized(sweep, port, index, count, buffer, to_buffer, 4);
}

static bool has_long_runs(const struct vxl_sweep *sweep, int port)
{
    const struct walk *walk = &sweep->shape.walks[port];
    return walk->dims[0] >= VXL_MAX_LANES && walk->strides[0] == sweep->sizes[port] &&
           !sweep->shape.kept_bits;
}

/* For an input that is one short run over and over, such as a colour: that run's length. It needs
 * to be put into its buffer only once. */
static int64_t period_of(const struct vxl_sweep *sweep, int port)
{
    const struct walk *walk = &sweep->shape.walks[port];
    if (port == SWEEP_OUTPUT || sweep->shape.kept_bits || walk->dims[2] > 1 ||
        (walk->dims[1] > 1 && walk->strides[1]))
        return 0;
    return !walk->strides[0]                                      ? 1
           : walk->dims[0] <= LONGEST_PERIOD && walk->dims[1] > 1 ? walk->dims[0]
                                                                  : 0;
}

/* How many elements from that one the body can take at once. */
static int64_t measure_span(const struct vxl_sweep *sweep, int64_t index, int64_t end)
{
    int64_t count = VXL_MIN(end - index, LONGEST_SPAN);
    for (int port = 0; port < SWEEP_PORTS; port++) {
        int64_t length = sweep->shape.walks[port].dims[0];
        if (!sweep->sizes[port])
            continue;
        bool is_direct = has_long_runs(sweep, port) && !period_of(sweep, port);
        count =
            VXL_MIN(count, is_direct ? length - index % length : SPAN_BYTES / sweep->sizes[port]);
    }
    return count;
}

/* On a whole vector, which keeps packed elements aligned. */
static int64_t task_start(const struct job *job, unsigned task)
{
    const struct sweep_shape *shape = &job->sweep->shape;
    int64_t start = vxl_share_start(shape->count, job->tasks, task);
    return task == job->tasks ? start : start - start % VXL_MAX_LANES;
}

/* Where the body finds a port's elements, or puts them. */
static uint8_t *find_span(const struct vxl_sweep *sweep, int port, int64_t index, int count,
                          uint8_t *buffer)
{
    if (!sweep->sizes[port])
        return nullptr;
    int64_t period = period_of(sweep, port);
    if (period)
        return buffer + index % period * sweep->sizes[port];
    if (has_long_runs(sweep, port) && count >= VXL_MAX_LANES)
        return vxl_view_row(sweep->views[port], 0) + walk_offset(&sweep->shape.walks[port], index);
    if (port != SWEEP_OUTPUT)
        move(sweep, port, index, count, buffer, true);
    return buffer;
}

static void run_task(const void *argument, unsigned task, unsigned)
{
    const struct job *job = argument;
    const struct vxl_sweep *sweep = job->sweep;
    const struct vxl_stage *stage = job->step->stages;
    alignas(64) uint8_t buffers[SWEEP_PORTS][BUFFER_BYTES];
    const uint8_t *table[(2 * VXL_NEAR_ROWS + 1) * VXL_PORTS] = {};
    const uint8_t **lines = &table[VXL_NEAR_ROWS * VXL_PORTS];
    struct image sources[VXL_PORTS] = {[1] = {.width = sweep->shape.table_bytes, .height = 1}};
    if (sweep->shape.table_bytes)
        sources[1].pixels = vxl_view_row(sweep->views[1], 0);
    struct vxl_row row = {.channels = 1, .stage = stage, .sources = sources};

    for (int port = 0; port < SWEEP_OUTPUT; port++) {
        int64_t period = sweep->sizes[port] ? period_of(sweep, port) : 0;
        if (period > 0) {
            move(sweep, port, 0, period, buffers[port], true);
            vxl_repeat_bytes(buffers[port], period * sweep->sizes[port], BUFFER_BYTES);
        }
    }

    for (int64_t index = task_start(job, task), end = task_start(job, task + 1); index < end;
         index += row.count) {
        row.count = (int)measure_span(sweep, index, end);
        uint8_t *spans[SWEEP_PORTS];
        for (int port = 0; port < SWEEP_PORTS; port++)
            spans[port] = find_span(sweep, port, index, row.count, buffers[port]);
        lines[0] = spans[0];
        lines[1] = spans[1];
        row.out[0] = spans[SWEEP_OUTPUT];
        stage->element_body->row[job->step->isa](&row, lines);
        if (sweep->shape.kept_bits) {
            move(sweep, SWEEP_OUTPUT, index, row.count, buffers[0], true);
            for (int i = 0; i < row.count; i++)
                buffers[SWEEP_OUTPUT][i] ^=
                    (buffers[SWEEP_OUTPUT][i] ^ buffers[0][i]) & sweep->shape.kept_bits;
        }
        if (spans[SWEEP_OUTPUT] == buffers[SWEEP_OUTPUT])
            move(sweep, SWEEP_OUTPUT, index, row.count, buffers[SWEEP_OUTPUT], false);
    }
}

vx_status vxl_sweep_on_cpu(const struct vxl_step *step, const struct vxl_sweep *sweep)
{
    size_t bytes = (size_t)sweep->shape.count *
                   (sweep->sizes[0] + sweep->sizes[1] + sweep->sizes[SWEEP_OUTPUT]);
    const struct job job = {step, sweep, vxl_count_tasks(step, bytes)};
    vxl_pool_run(step->pool, step->threads, job.tasks, run_task, &job);
    return VX_SUCCESS;
}
