#include "nodes/algorithm.h"
#include "nodes/flow/track.h"
#include "nodes/node.h"
#include "runtime/valid.h"
#include "targets/port.h"

static_assert(MAX_WINDOW == VXL_MAX_FLOW_WINDOW, "the context promises this window");
static_assert(sizeof(struct keypoint) == sizeof(vx_keypoint_t), "they are the same items");
static_assert(sizeof(struct motion) == sizeof(vx_coordinates3d_t), "motions are kept in a list");

enum {
    OLD_IMAGES,
    NEW_IMAGES,
    OLD_POINTS,
    ESTIMATES,
    NEW_POINTS,
    TERMINATION,
    EPSILON,
    ITERATIONS,
    USES_ESTIMATES,
    WINDOW
};

/* A stage's inputs after OLD and NEW, and its constant. */
enum {
    POINTS = 2,
    GUESSES,
    LEVEL = 0
};

enum {
    MAX_STEPS = 100
};

static const vxl_choice_t terminations[] = {
    {"iterations", VX_TERM_CRITERIA_ITERATIONS},
    {"epsilon", VX_TERM_CRITERIA_EPSILON},
    {"both", VX_TERM_CRITERIA_BOTH},
    {},
};

#define KEYPOINTS(way, key, text)                                                                  \
    VXL_PARAM(way, VX_TYPE_ARRAY, key, text), .item_type = VX_TYPE_KEYPOINT

static const vxl_param_info_t params[] = {
    [OLD_IMAGES] = {VXL_PARAM(VX_INPUT, VX_TYPE_PYRAMID, "old_images", "The earlier frame.")},
    [NEW_IMAGES] = {VXL_PARAM(VX_INPUT, VX_TYPE_PYRAMID, "new_images",
                              "The later frame, with the same levels and scale.")},
    [OLD_POINTS] = {KEYPOINTS(VX_INPUT, "old_points", "The points in the earlier frame.")},
    [ESTIMATES] = {KEYPOINTS(VX_INPUT, "new_points_estimates",
                             "Where to start looking. A point without one starts where it was."),
                   .optional = vx_true_e},
    [NEW_POINTS] = {KEYPOINTS(VX_OUTPUT, "new_points",
                              "The points in the later frame. It has room for all the old ones.")},
    [TERMINATION] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "termination", "What ends the steps on a level.",
                                   VX_TERM_CRITERIA_BOTH),
                     .choices = terminations},
    [EPSILON] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "epsilon",
                               "A step no longer than this, in pixels, is the last.", 0.01),
                 .min = 0, .max = FLT_MAX},
    [ITERATIONS] = {VXL_SCALAR_IN(VX_TYPE_UINT32, "num_iterations", "The most steps on a level.",
                                  30),
                    .min = 0, .max = UINT32_MAX},
    [USES_ESTIMATES] = {VXL_SCALAR_IN(VX_TYPE_BOOL, "use_initial_estimate",
                                      "Whether the estimates are used.", 0),
                        .min = 0, .max = 1},
    [WINDOW] = {VXL_SCALAR_IN(VX_TYPE_SIZE, "window_dimension", "The side of the window.", 21),
                .min = 2, .max = MAX_WINDOW},
};

static const vxl_signature_t signatures[] = {{{U8, U8}}};

static size_t capacity_of(vx_node node, unsigned index)
{
    return ((vx_array)node->params[index])->capacity;
}

static void shape(vx_node node, unsigned, struct vxl_meta *meta)
{
    meta->count = capacity_of(node, OLD_POINTS);
}

static vx_status check(vx_node node)
{
    if (capacity_of(node, NEW_POINTS) < capacity_of(node, OLD_POINTS))
        return vxl_refuse(node, NEW_POINTS, VX_ERROR_INVALID_DIMENSION,
                          "expected a capacity of at least %zu, that of \"old_points\", given %zu",
                          capacity_of(node, OLD_POINTS), capacity_of(node, NEW_POINTS));
    const struct vxl_meta old = vxl_meta_of(node->params[OLD_IMAGES]);
    return vxl_check_meta(node, NEW_IMAGES, &old);
}

static struct flow_level level_of(const struct vxl_stage *stage)
{
    vx_node node = stage->node;
    const struct image image = vxl_port_image(stage, OLD);
    vx_enum termination = (vx_enum)vxl_node_number(node, TERMINATION);
    double steps =
        termination == VX_TERM_CRITERIA_EPSILON ? MAX_STEPS : vxl_node_number(node, ITERATIONS);
    float epsilon =
        termination == VX_TERM_CRITERIA_ITERATIONS ? 0 : (float)vxl_node_number(node, EPSILON);
    struct flow_level level = {
        .width = image.width,
        .height = image.height,
        .base_width = (int32_t)stage->width,
        .base_height = (int32_t)stage->height,
        .shrink_x = (float)image.width / (float)stage->width,
        .shrink_y = (float)image.height / (float)stage->height,
        .grow_x = (float)stage->width / (float)image.width,
        .grow_y = (float)stage->height / (float)image.height,
        .edge = image.edge,
        .fill = image.fill[0],
        .window = (int32_t)vxl_node_number(node, WINDOW),
        .steps = (int32_t)VXL_MIN(steps, MAX_STEPS),
        .least_step_squared = epsilon * epsilon,
        .is_top = (unsigned)stage->constants[LEVEL] + 1 == node->params[OLD_IMAGES]->part_count,
        .is_base = stage->constants[LEVEL] == 0,
    };
    if (node->params[ESTIMATES] && vxl_node_number(node, USES_ESTIMATES) != 0)
        level.estimates = (int64_t)((vx_array)node->params[ESTIMATES])->count;
    for (int which = OLD; which <= NEW; which++) {
        const vx_rectangle_t valid = vxl_zero_if_empty(vxl_input(stage, which)->valid);
        level.valid[which].left = (int32_t)valid.start_x;
        level.valid[which].top = (int32_t)valid.start_y;
        level.valid[which].width = (int32_t)(valid.end_x - valid.start_x);
        level.valid[which].height = (int32_t)(valid.end_y - valid.start_y);
    }
    return level;
}

/* The output gets an item for each point. */
static size_t count_points(const struct vxl_stage *stage)
{
    size_t count = ((vx_array)stage->in[POINTS])->count;
    vxl_array_set_count((vx_array)stage->out[0], count);
    return count;
}

static void track_on_cpu(const struct vxl_step *step)
{
    static vxl_task_f *const track_points[] = VXL_WIDE_BY_ISA(track_points);
    const struct vxl_stage *stage = step->stages;
    const struct flow_job job = {
        .level = level_of(stage),
        .images = {vxl_image_view(vxl_input(stage, OLD), VXL_HOST),
                   vxl_image_view(vxl_input(stage, NEW), VXL_HOST)},
        .points = vxl_host_data(stage->in[POINTS]),
        .guesses = vxl_host_data(stage->in[GUESSES]),
        .results = vxl_host_data(stage->out[0]),
        .count = count_points(stage),
    };
    vxl_pool_run(step->pool, step->threads,
                 (unsigned)((job.count + POINTS_PER_TASK - 1) / POINTS_PER_TASK),
                 track_points[step->isa], &job);
}

static vx_status track_on_gpu(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    const struct flow_level level = level_of(stage);
    struct vxl_view old = vxl_image_view(vxl_input(stage, OLD), step->place);
    struct vxl_view new = vxl_image_view(vxl_input(stage, NEW), step->place);
    const struct vxl_kernel_arg args[] = {
        VXL_ARG_VALUE(level),
        VXL_ARG_VIEW(old),
        VXL_ARG_VIEW(new),
        VXL_ARG_START(stage->in[POINTS]->buffer->at[step->place]),
        VXL_ARG_START(stage->in[GUESSES]->buffer->at[step->place]),
        VXL_ARG_START(stage->out[0]->buffer->at[step->place]),
    };
    const struct vxl_launch launch = {
        .kernel = step->kernels[0],
        .groups = {(unsigned)count_points(stage), 1},
        .threads = {FLOW_THREADS, 1},
        .args = args,
        .arg_count = VXL_COUNT(args),
    };
    return launch.groups[0] ? vxl_launch(step, &launch) : VX_SUCCESS;
}

static const struct vxl_algorithm track = {
    .cpu_run = track_on_cpu,
    .gpu_file = "nodes/flow/track.gpu.h",
    .gpu_kernels = {"track"},
    .gpu_run = track_on_gpu,
};

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_reference *given = node->params;
    vx_reference guesses = given[ESTIMATES] ? given[ESTIMATES] : given[OLD_POINTS];
    for (unsigned level = given[OLD_IMAGES]->part_count; level-- > 0;) {
        const struct vxl_stage stage = {
            .name = "track",
            .access = VXL_ACCESS_WHOLE,
            .in = {given[OLD_IMAGES]->parts[level], given[NEW_IMAGES]->parts[level],
                   given[OLD_POINTS], guesses},
            .out = {level ? vxl_add_list(plan, capacity_of(node, OLD_POINTS)) : given[NEW_POINTS]},
            .algorithm = &track,
            .constants = {[LEVEL] = (int)level},
        };
        vxl_add_stage(plan, node, &stage);
        guesses = stage.out[0];
    }
}

const struct vxl_op vxl_optical_flow_pyr_lk_op = {
    .info.name = "optical_flow_pyr_lk",
    .info.kernel_name = "org.khronos.openvx.optical_flow_pyr_lk",
    .info.kernel = VX_KERNEL_OPTICAL_FLOW_PYR_LK,
    .info.summary = "Follows points from one frame to the next, by pyramidal Lucas-Kanade.",
    .info.details =
        "Levels go from the smallest to level 0, and a point's motion scales with their sizes. On "
        "each, the old window lies around the pixel that holds the point's centre; an even one "
        "reaches further left and up. Each step solves for the motion from that window's Scharr "
        "gradients and its difference from the new level, which is read bilinearly. A step that "
        "undoes the one before to within 0.01 along both axes is halved, and is the last. A level "
        "takes at most 100 steps, whatever the termination.\n\n"
        "A level fails if the smaller eigenvalue of the gradients' matrix is below 0.0001 for "
        "each pixel of the window, with gradients divided by 1024 as in OpenCV, or if the point "
        "leaves it by more than half the window. It then passes on the motion that it was given. "
        "The border applies at the edge of each level's valid region, and an empty one fails.\n\n"
        "The output is a copy of the old points, moved by their motions rounded to nearest. A "
        "point is lost if it starts or ends outside the image, or if level 0 fails: it keeps its "
        "place, and its `tracking_status` is 0. Points that were lost before are only copied.",
    .info.access = VXL_ACCESS_WHOLE,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(old_images), VXL_OBJECT(new_images), VXL_OBJECT(old_points),          \
                  VXL_OBJECT(new_points_estimates), VXL_OBJECT(new_points),                        \
                  VXL_NUMBER(termination), VXL_OBJECT(epsilon), VXL_OBJECT(num_iterations),        \
                  VXL_OBJECT(use_initial_estimate), VXL_NUMBER(window_dimension))

vx_node VX_API_CALL vxOpticalFlowPyrLKNode(vx_graph graph, vx_pyramid old_images,
                                           vx_pyramid new_images, vx_array old_points,
                                           vx_array new_points_estimates, vx_array new_points,
                                           vx_enum termination, vx_scalar epsilon,
                                           vx_scalar num_iterations, vx_scalar use_initial_estimate,
                                           vx_size window_dimension)
{
    return vxl_make_node(graph, &vxl_optical_flow_pyr_lk_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuOpticalFlowPyrLK(vx_context context, vx_pyramid old_images,
                                          vx_pyramid new_images, vx_array old_points,
                                          vx_array new_points_estimates, vx_array new_points,
                                          vx_enum termination, vx_scalar epsilon,
                                          vx_scalar num_iterations, vx_scalar use_initial_estimate,
                                          vx_size window_dimension)
{
    return vxl_run_now(context, &vxl_optical_flow_pyr_lk_op, ARGUMENTS);
}
