/* Belief propagation on a device: lays out the pyramid, and launches a kernel for each iteration.
 */
#include "nodes/stereo/pyramid.shared.h"
#include "nodes/stereo/stereo.h"

enum {
    MOST_THREADS = 128,
    /* Bytes of shared memory for each thread, rounded up. */
    SHARED_S16 = 48,
    SHARED_F32 = 288,
    ALIGNMENT = 256,
    MOST_SITES = UINT32_MAX / DIRECTIONS, /* kernels number the edges with 32 bits */
};

struct layout {
    struct vxl_stereo stereo;
    unsigned threads, chunks, message_size;
    struct pyramid_level levels[VXL_STEREO_MAX_LEVELS + 1];
    size_t size;
};

static unsigned value_size(const struct vxl_stereo *stereo, double largest)
{
    return stereo->message_type == PIXEL_F32 ? 4 : largest > UINT8_MAX ? 2 : 1;
}

static unsigned group_threads(const struct vxl_device *device, const struct vxl_stereo *stereo)
{
    size_t shared = stereo->message_type == PIXEL_F32 ? SHARED_F32 : SHARED_S16;
    unsigned threads = MOST_THREADS;
    while (threads > 1 &&
           (threads > device->max_threads || threads * shared > device->shared_bytes))
        threads /= 2;
    return threads;
}

static size_t count_sites(const struct pyramid_level *level)
{
    return ((size_t)level->stride * level->height + 1) / 2;
}

static struct layout lay_out(const struct vxl_step *step)
{
    const struct vxl_stereo stereo = vxl_stereo_settings(step->stages);
    struct layout layout = {
        .stereo = stereo,
        .threads = group_threads(step->queue->device, &stereo),
        .chunks = ((unsigned)stereo.disparities + CHUNK - 1) / CHUNK,
        .message_size = value_size(&stereo, stereo.limit),
    };
    /* A level's messages are needed only until the first iteration below has read them, so the
     * even levels share one area and the odd levels another. */
    size_t areas[2] = {0, 0}, message_sizes[VXL_STEREO_MAX_LEVELS];
    for (int i = 0; i < stereo.levels; i++) {
        struct pyramid_level *level = &layout.levels[i];
        level->width = (uint32_t)vxl_stereo_extent(stereo.width, i);
        level->height = (uint32_t)vxl_stereo_extent(stereo.height, i);
        level->stride = level->width | 1;
        level->sites = (uint32_t)count_sites(level);
        level->cost_size = value_size(&stereo, ldexp(rintf(stereo.cost_cap), 2 * i));
        level->costs = step->scratch.offset + (int64_t)layout.size;
        size_t values = vxl_round_up(count_sites(level) * layout.chunks * CHUNK, ALIGNMENT);
        layout.size += 2 * values * level->cost_size;
        message_sizes[i] = DIRECTIONS * values * layout.message_size;
        areas[i % 2] = VXL_MAX(areas[i % 2], (i ? 2 : 1) * message_sizes[i]);
    }
    /* The level below starts from the messages of both colours, so those of the last iteration go
     * beside the others. */
    for (int i = 0; i < stereo.levels; i++) {
        int64_t first = step->scratch.offset + (int64_t)(layout.size + i % 2 * areas[0]);
        int64_t last = first + (int64_t)(i ? message_sizes[i] : 0);
        layout.levels[i].even_messages = stereo.iterations % 2 ? last : first;
        layout.levels[i].odd_messages = stereo.iterations % 2 ? first : last;
    }
    layout.levels[stereo.levels] = (struct pyramid_level){.width = 2, .height = 2};
    layout.size += areas[0] + areas[1];
    return layout;
}

size_t vxl_stereo_gpu_prepare(const struct vxl_step *step, FILE *defines)
{
    const struct layout layout = lay_out(step);
    fprintf(defines, "#define THREADS %u\n#define MESSAGE_SIZE %u\n#define PIXEL_TYPE %d\n",
            layout.threads, layout.message_size, layout.stereo.pixel_type);
    return layout.size;
}

/* The launches of one run. After a failure, the rest do nothing. */
struct run {
    const struct vxl_step *step;
    struct layout layout;
    struct pyramid_pass pass;
    vx_status status;
};

/* Every kernel takes the scratch memory and the pass, and then the images that it needs. */
static void launch(struct run *run, enum vxl_stereo_kernel kernel)
{
    const struct vxl_step *step = run->step;
    const struct vxl_stereo *stereo = &run->layout.stereo;
    struct vxl_view left = vxl_image_view(vxl_input(step->stages, 0), step->place),
                    right = vxl_image_view(vxl_input(step->stages, 1), step->place),
                    output = vxl_image_view(vxl_output(step->stages, 0), step->place);
    const struct vxl_kernel_arg inputs[] = {
        {step->scratch.memory, 0}, VXL_ARG_VALUE(run->pass),      VXL_ARG_VIEW(left),
        VXL_ARG_VIEW(right),       VXL_ARG_VALUE(stereo->weight), VXL_ARG_VALUE(stereo->cost_cap),
    };
    const struct vxl_kernel_arg outputs[] = {inputs[0], inputs[1], VXL_ARG_VIEW(output)};
    static const struct {
        unsigned arg_count, colours;
    } shapes[] = {
        [VXL_STEREO_MATCH] = {VXL_COUNT(inputs), 2},
        [VXL_STEREO_COARSEN] = {2, 2},
        [VXL_STEREO_INHERIT] = {2, 1},
        [VXL_STEREO_ITERATE] = {VXL_COUNT(outputs), 1},
        [VXL_STEREO_DECIDE] = {VXL_COUNT(outputs), 1},
    };
    const struct vxl_launch launch = {
        .kernel = step->kernels[kernel],
        .groups = {(run->pass.level.sites - 1) / run->pass.group_pixels + 1,
                   shapes[kernel].colours},
        .threads = {run->layout.threads, 1},
        .args = kernel == VXL_STEREO_MATCH ? inputs : outputs,
        .arg_count = shapes[kernel].arg_count,
    };
    if (run->status == VX_SUCCESS)
        run->status = vxl_launch(step, &launch);
    run->pass.backwards = !run->pass.backwards;
}

static void find_costs(struct run *run)
{
    run->pass.level = run->layout.levels[0];
    launch(run, VXL_STEREO_MATCH);
    for (int i = 1; i < run->layout.stereo.levels; i++) {
        run->pass.source = run->pass.level;
        run->pass.level = run->layout.levels[i];
        launch(run, VXL_STEREO_COARSEN);
    }
}

static void pass_messages(struct run *run, int index)
{
    const struct pyramid_level *level = &run->layout.levels[index];
    struct pyramid_level in_place = *level;
    in_place.even_messages = in_place.odd_messages =
        VXL_MIN(level->even_messages, level->odd_messages);
    struct pyramid_pass *pass = &run->pass;
    int iterations = run->layout.stereo.iterations;

    pass->source = level[1];
    pass->inherits = true;
    if (iterations == 1 && index > 0) {
        pass->level = *level;
        pass->colour = 1;
        launch(run, VXL_STEREO_INHERIT);
    }
    for (int i = 0; i < iterations; i++) {
        bool last = i == iterations - 1;
        pass->level = last ? *level : in_place;
        pass->colour = (uint32_t)i % 2;
        pass->decides = last && index == 0;
        launch(run, VXL_STEREO_ITERATE);
        pass->source = in_place;
        pass->inherits = false;
    }
}

vx_status vxl_stereo_gpu_run(const struct vxl_step *step)
{
    struct run run = {.step = step, .layout = lay_out(step), .status = VX_SUCCESS};
    const struct vxl_stereo *stereo = &run.layout.stereo;
    if (run.layout.chunks > run.layout.threads)
        return vxl_fail(nullptr, VX_ERROR_NO_RESOURCES,
                        "expected at most %u disparities for the work groups of %s, given %d",
                        run.layout.threads * CHUNK, step->queue->device->name, stereo->disparities);
    if (count_sites(run.layout.levels) > MOST_SITES)
        return vxl_fail(nullptr, VX_ERROR_NO_RESOURCES,
                        "expected fewer than 2^31 pixels for stereo on a GPU, given %dx%d",
                        stereo->width, stereo->height);
    run.pass = (struct pyramid_pass){
        .disparities = (uint32_t)stereo->disparities,
        .chunks = run.layout.chunks,
        .group_pixels = run.layout.threads / run.layout.chunks,
        .reciprocal = INT32_MAX / (uint32_t)stereo->disparities + 1,
        .jump = stereo->jump,
        .limit = stereo->limit,
    };
    find_costs(&run);
    for (int i = stereo->levels - 1; i >= 0; i--)
        pass_messages(&run, i);
    /* The last iteration decided the pixels of its own colour. */
    run.pass.colour = !run.pass.colour;
    launch(&run, VXL_STEREO_DECIDE);
    return run.status;
}
