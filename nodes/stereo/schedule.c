/* Runs the CPU pipeline in rounds. The tasks of a round are independent of each other. */
#include <stdatomic.h>

#include "nodes/stereo/pipeline.h"
#include "runtime/pool.h"

/* A level's work in a round: some fronts, with a task for each strip, or some rows of costs, with
 * a task for each span. Either way, the tasks go from left to right. */
struct share {
    stereo_task_f *run;
    int level, first, end;
    unsigned tasks;
};

/* Each worker has a queue with the same columns of every level in every round, so that rows mostly
 * stay in the cache that they were written to. */
struct queue {
    alignas(64) atomic_uint taken;
};

struct round {
    const struct stereo_pipeline *pipeline;
    struct share shares[2 * VXL_STEREO_MAX_LEVELS];
    unsigned share_count;
    struct queue *queues;
};

/* False if the queue has no task left. */
static bool run_next_task(const struct round *round, unsigned queue, unsigned worker)
{
    unsigned workers = round->pipeline->workers, place = round->queues[queue].taken++;
    for (unsigned i = 0; i < round->share_count; i++) {
        const struct share *share = &round->shares[i];
        unsigned first = share->tasks * queue / workers;
        unsigned count = share->tasks * (queue + 1) / workers - first;
        if (place < count) {
            share->run(round->pipeline, share->level, (int)(first + place), share->first,
                       share->end, worker);
            return true;
        }
        place -= count;
    }
    return false;
}

/* Empties the worker's own queue, and then helps with the others. */
static void work(const void *job, unsigned, unsigned worker)
{
    const struct round *round = job;
    unsigned workers = round->pipeline->workers;
    for (unsigned i = 0; i < workers;)
        i += !run_next_task(round, (worker + i) % workers, worker);
}

static void add_share(struct round *round, int head, int l, bool is_costs, stereo_task_f *run)
{
    const struct stereo_pipeline *pipeline = round->pipeline;
    const struct stereo_level *level = &pipeline->levels[l];
    int position = head - (is_costs ? level->cost_lag : level->lag);
    /* The frame's rows need no costs. */
    int first = VXL_MAX(VXL_MAX(position, 0) >> l, is_costs ? 1 : 0);
    int last = is_costs ? level->height - 2 : level->height + pipeline->settings.iterations;
    int end = VXL_MIN(VXL_MAX(position + pipeline->advance, 0) >> l, last + 1);
    if (first >= end)
        return;
    unsigned tasks = (unsigned)(is_costs ? level->spans : level->strips);
    round->shares[round->share_count++] = (struct share){run, l, first, end, tasks};
}

size_t vxl_stereo_cpu_scratch(const struct vxl_step *step)
{
    struct stereo_pipeline pipeline;
    vxl_stereo_lay_out(&pipeline, step);
    return pipeline.size;
}

void vxl_stereo_cpu_run(const struct vxl_step *step)
{
    static stereo_task_f *const costs[VXL_ISAS] = VXL_WIDE_BY_ISA(stereo_sum_costs);
    static stereo_task_f *const strips[][VXL_ISAS] = {
        [PIXEL_U8] = VXL_WIDE_BY_ISA(stereo_strip_u8),
        [PIXEL_S16] = VXL_WIDE_BY_ISA(stereo_strip_s16),
        [PIXEL_F32] = VXL_WIDE_BY_ISA(stereo_strip_f32),
    };
    struct stereo_pipeline pipeline;
    vxl_stereo_lay_out(&pipeline, step);
    pipeline.scratch = vxl_view_row(step->scratch, 0);
    pipeline.left = vxl_image_view(vxl_input(step->stages, 0), VXL_HOST);
    pipeline.right = vxl_image_view(vxl_input(step->stages, 1), VXL_HOST);
    pipeline.output = vxl_image_view(vxl_output(step->stages, 0), VXL_HOST);

    const struct vxl_stereo *settings = &pipeline.settings;
    int last = pipeline.levels[0].lag + settings->height + settings->iterations;
    struct queue queues[MOST_WORKERS];
    for (int head = 0; head <= last; head += pipeline.advance) {
        struct round round = {.pipeline = &pipeline, .queues = queues};
        for (unsigned i = 0; i < pipeline.workers; i++)
            atomic_init(&queues[i].taken, 0);
        /* The longest tasks go first. */
        for (int l = 0; l < settings->levels; l++)
            add_share(&round, head, l, false, strips[pipeline.cell_type][step->isa]);
        for (int l = pipeline.first_stored; l < settings->levels; l++)
            add_share(&round, head, l, true, costs[step->isa]);
        if (round.share_count > 0)
            vxl_pool_run(step->pool, pipeline.workers, pipeline.workers, work, &round);
    }
}
