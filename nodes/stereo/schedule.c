/* Runs the CPU pipeline in rounds. The tasks of a round are independent of each other. */
#include "nodes/stereo/pipeline.h"
#include "runtime/pool.h"

/* A level's work in a round: the same fronts of each strip, or some rows of costs. */
struct share {
    int level;
    bool is_costs;
    int first, end;
    unsigned tasks;
};

struct round {
    const struct stereo_pipeline *pipeline;
    stereo_strip_f *run_strip;
    stereo_cost_row_f *cost_row;
    struct share shares[2 * VXL_STEREO_MAX_LEVELS];
    unsigned share_count, tasks;
};

static void run_task(const void *job, unsigned task, unsigned worker)
{
    const struct round *round = job;
    const struct share *share = round->shares;
    for (; task >= share->tasks; share++)
        task -= share->tasks;
    if (share->is_costs)
        round->cost_row(round->pipeline, share->level, share->first + (int)task, worker);
    else
        round->run_strip(round->pipeline, share->level, (int)task, share->first, share->end,
                         worker);
}

static void add_share(struct round *round, int head, int l, bool is_costs)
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
    unsigned tasks = (unsigned)(is_costs ? end - first : level->strips);
    round->shares[round->share_count++] = (struct share){l, is_costs, first, end, tasks};
    round->tasks += tasks;
}

size_t vxl_stereo_cpu_scratch(const struct vxl_step *step)
{
    struct stereo_pipeline pipeline;
    vxl_stereo_lay_out(&pipeline, step);
    return pipeline.size;
}

void vxl_stereo_cpu_run(const struct vxl_step *step)
{
    static stereo_cost_row_f *const cost_rows[VXL_ISAS] = VXL_WIDE_BY_ISA(stereo_cost_row);
    static stereo_strip_f *const strips[][VXL_ISAS] = {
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
    for (int head = 0; head <= last; head += pipeline.advance) {
        struct round round = {&pipeline, strips[pipeline.cell_type][step->isa],
                              cost_rows[step->isa]};
        /* The longest tasks go first. */
        for (int l = 0; l < settings->levels; l++)
            add_share(&round, head, l, false);
        for (int l = 1; l < settings->levels; l++)
            add_share(&round, head, l, true);
        vxl_pool_run(step->pool, step->threads, round.tasks, run_task, &round);
    }
}
