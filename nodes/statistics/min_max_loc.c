/* The values alone are a reduction. With counts or locations, each row's extremes go into a table,
 * so that only the rows that have the image's are read again. */
#include "nodes/node.h"
#include "nodes/regions/pixels.h"
#include "nodes/statistics/area.h"
#include "nodes/statistics/extremes.shared.h"
#include "runtime/valid.h"

#define BODIES "nodes/statistics/extremes.body.c"
VXL_DEPTH_BODIES(extremes, BODIES);
VXL_SAMPLE_BODY(extremes_s16, BODIES);
VXL_WIDE_VARIANTS(vxl_run_f, find_row_extremes);
VXL_WIDE_VARIANTS(vxl_run_f, list_extremes);

/* Each pair is in the order of LOWEST and HIGHEST. */
enum {
    INPUT,
    MIN_VALUE,
    MAX_VALUE,
    MIN_LOCATIONS,
    MAX_LOCATIONS,
    MIN_COUNT,
    MAX_COUNT
};

enum {
    SHORT_LIST = 16 /* too few items to be worth more threads */
};

#define LOCATIONS(key, text)                                                                       \
    VXL_PARAM(VX_OUTPUT, VX_TYPE_ARRAY, key, text), .item_type = VX_TYPE_COORDINATES2D,            \
        .optional = vx_true_e
#define COUNT(key, text)                                                                           \
    VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, key, text), .item_type = VX_TYPE_SIZE,                    \
        .optional = vx_true_e

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [MIN_VALUE] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, "min_value",
                             "The lowest pixel, in the image's sample type.")},
    [MAX_VALUE] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, "max_value", "The highest, likewise.")},
    [MIN_LOCATIONS] = {LOCATIONS("min_locations", "Where the lowest is.")},
    [MAX_LOCATIONS] = {LOCATIONS("max_locations", "Where the highest is.")},
    [MIN_COUNT] = {COUNT("min_count", "How many pixels have the lowest.")},
    [MAX_COUNT] = {COUNT("max_count", "How many have the highest.")},
};

static const vxl_signature_t signatures[] = {{{U8}}, {{S16}}, {{U16}}, {{F32}}};

static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    if (index == MIN_VALUE || index == MAX_VALUE)
        meta->item_type = vxlFindFormat(vxl_node_image(node, INPUT)->format)->sample_type;
}

static int valid_rows(vx_node node)
{
    const vx_rectangle_t valid = vxl_zero_if_empty(vxl_node_image(node, INPUT)->valid);
    return (int)(valid.end_y - valid.start_y);
}

/* The image's keys, and as much of their counts as the rows have. */
static struct row_extremes merge_rows(const struct row_extremes *rows, int height, bool counted)
{
    struct row_extremes all = {{INT32_MAX, INT32_MIN}};
    for (int y = 0; y < height; y++) {
        all.keys[LOWEST] = VXL_MIN(all.keys[LOWEST], rows[y].keys[LOWEST]);
        all.keys[HIGHEST] = VXL_MAX(all.keys[HIGHEST], rows[y].keys[HIGHEST]);
    }
    for (int y = 0; y < height && counted; y++)
        for (int side = LOWEST; side <= HIGHEST; side++)
            all.counts[side] += rows[y].counts[side] * (rows[y].keys[side] == all.keys[side]);
    return all;
}

/* Outputs 0 and 1 are the values, and 2 and 3 the counts. */
static void set_scalars(const struct vxl_stage *stage, struct row_extremes all)
{
    bool is_float = vxl_node_image(stage->node, INPUT)->format == F32;
    bool found = all.keys[LOWEST] <= all.keys[HIGHEST];
    for (int side = LOWEST; side <= HIGHEST; side++) {
        int32_t key = all.keys[side];
        double value = is_float ? (double)bits_float(ordered_bits(key)) : (double)key;
        if (stage->out[side])
            vxl_scalar_set((vx_scalar)stage->out[side], found ? value : is_float ? NAN : 0);
        if (stage->out[2 + side])
            vxl_scalar_set((vx_scalar)stage->out[2 + side], all.counts[side]);
    }
}

static void finish_totals(const struct vxl_step *step)
{
    const struct totals *totals = vxl_host_data(step->stages->in[0]);
    int type = vxl_pixel_type(vxl_node_image(step->stages->node, INPUT)->format);
    const struct row_extremes all = {{key_of_winner(total_min(totals, LOWEST), type, LOWEST),
                                      key_of_winner(total_max(totals, HIGHEST), type, HIGHEST)}};
    set_scalars(step->stages, all);
}

static void finish_rows(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    set_scalars(stage, merge_rows(vxl_host_data(stage->in[0]), valid_rows(stage->node),
                                  stage->out[2] || stage->out[3]));
}

/* Of the value that the stage before has found. */
static int32_t found_key(vx_node node, int side)
{
    double value = vxl_scalar_get((vx_scalar)node->params[MIN_VALUE + side]);
    bool is_float = vxl_node_image(node, INPUT)->format == F32;
    return is_float ? ordered_bits(float_bits((float)value)) : (int32_t)value;
}

/* The outputs are the two sides' tables of places. */
static void place_rows(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    const struct row_extremes *rows = vxl_host_data(stage->in[0]);
    int height = valid_rows(stage->node);
    for (int side = LOWEST; side <= HIGHEST; side++) {
        if (!stage->out[side])
            continue;
        struct extreme_places *places = vxl_host_data(stage->out[side]);
        size_t room = ((vx_array)stage->node->params[MIN_LOCATIONS + side])->capacity;
        uint32_t *starts = row_starts(places), start = 0;
        int32_t key = found_key(stage->node, side), y = 0;
        for (; y < height && start < room; y++)
            starts[y + 1] = start += rows[y].keys[side] == key ? rows[y].counts[side] : 0;
        *places = (struct extreme_places){key, (uint32_t)VXL_MIN(room, start), y};
    }
}

static void survey_on_cpu(const struct vxl_step *step)
{
    static vxl_run_f *const survey[] = VXL_WIDE_BY_ISA(find_row_extremes);
    vxl_share_area(step, valid_rows(step->stages->node), survey[step->isa]);
}

static vx_status survey_on_gpu(const struct vxl_step *step)
{
    return vxl_launch_area(step, 0, valid_rows(step->stages->node),
                           &step->stages->out[0]->buffer->at[step->place], 1);
}

/* The host has just written the table, so its copy is current on any target. */
static const struct extreme_places *start_list(const struct vxl_step *step)
{
    const struct extreme_places *places = vxl_host_data(step->stages->in[1]);
    vxl_array_set_count((vx_array)step->stages->out[0], places->room);
    return places;
}

static void list_on_cpu(const struct vxl_step *step)
{
    static vxl_run_f *const list[] = VXL_WIDE_BY_ISA(list_extremes);
    const struct extreme_places *places = start_list(step);
    const struct vxl_area area = vxl_area_of(step);
    if (places->room <= SHORT_LIST)
        list[step->isa](step, &area, 0, places->rows);
    else
        vxl_share_area(step, places->rows, list[step->isa]);
}

static vx_status list_on_gpu(const struct vxl_step *step)
{
    const struct vxl_view views[] = {step->stages->in[1]->buffer->at[step->place],
                                     step->stages->out[0]->buffer->at[step->place]};
    return vxl_launch_area(step, 0, start_list(step)->rows, views, VXL_COUNT(views));
}

static const struct vxl_algorithm from_totals = {.cpu_run = finish_totals, .serial = true};
static const struct vxl_algorithm from_rows = {.cpu_run = finish_rows, .serial = true};
static const struct vxl_algorithm placing = {.cpu_run = place_rows, .serial = true};
static const struct vxl_algorithm surveying = {
    .cpu_run = survey_on_cpu,
    .gpu_file = "nodes/statistics/extremes.gpu.h",
    .gpu_kernels = {"find_row_extremes"},
    .gpu_prepare = vxl_area_defines,
    .gpu_run = survey_on_gpu,
};
static const struct vxl_algorithm listing = {
    .cpu_run = list_on_cpu,
    .gpu_file = "nodes/statistics/extremes.gpu.h",
    .gpu_kernels = {"list_extremes"},
    .gpu_prepare = vxl_area_defines,
    .gpu_run = list_on_gpu,
};

static void add_lists(struct vxl_plan *plan, vx_node node, vx_reference rows)
{
    size_t starts = (size_t)vxl_node_image(node, INPUT)->height + 1;
    struct vxl_stage places = {
        .name = "places", .access = VXL_ACCESS_WHOLE, .in = {rows}, .algorithm = &placing};
    for (int side = LOWEST; side <= HIGHEST; side++)
        if (node->params[MIN_LOCATIONS + side])
            places.out[side] =
                vxl_add_table(plan, sizeof(struct extreme_places) + starts * sizeof(uint32_t));
    vxl_add_stage(plan, node, &places);
    for (int side = LOWEST; side <= HIGHEST; side++) {
        const struct vxl_stage list = {
            .name = params[MIN_LOCATIONS + side].name,
            .access = VXL_ACCESS_WHOLE,
            .in = {node->params[INPUT], places.out[side]},
            .out = {node->params[MIN_LOCATIONS + side]},
            .algorithm = &listing,
        };
        if (list.out[0])
            vxl_add_stage(plan, node, &list);
    }
}

/* How many of a side's pixels the outputs can tell apart, as an unsigned number. */
static int worth_counting(vx_node node, int side)
{
    vx_array list = (vx_array)node->params[MIN_LOCATIONS + side];
    if (node->params[MIN_COUNT + side] || (list && list->capacity > INT32_MAX))
        return -1;
    return list ? (int)list->capacity : 0;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_image image = vxl_node_image(node, INPUT);
    struct vxl_stage search = {
        .name = "search",
        .in = {&image->base},
        .anywhere = true,
        .constants = {worth_counting(node, LOWEST), worth_counting(node, HIGHEST)},
    };
    if (search.constants[LOWEST] || search.constants[HIGHEST]) {
        search.access = VXL_ACCESS_WHOLE;
        search.algorithm = &surveying;
        search.out[0] = vxl_add_table(plan, image->height * sizeof(struct row_extremes));
    } else {
        search.access = VXL_ACCESS_REDUCTION;
        search.body = image->format == S16 ? &extremes_s16 : vxl_body_for(&extremes, &image->base);
        search.out[0] = vxl_add_totals(plan, 0);
    }
    const struct vxl_stage result = {
        .name = "result",
        .access = VXL_ACCESS_WHOLE,
        .in = {search.out[0]},
        .out = {node->params[MIN_VALUE], node->params[MAX_VALUE], node->params[MIN_COUNT],
                node->params[MAX_COUNT]},
        .algorithm = search.body ? &from_totals : &from_rows,
    };
    vxl_add_stage(plan, node, &search);
    vxl_add_stage(plan, node, &result);
    if (node->params[MIN_LOCATIONS] || node->params[MAX_LOCATIONS])
        add_lists(plan, node, search.out[0]);
}

const struct vxl_op vxl_min_max_loc_op = {
    .info.name = "min_max_loc",
    .info.kernel_name = "org.khronos.openvx.minmaxloc",
    .info.kernel = VX_KERNEL_MINMAXLOC,
    .info.summary = "Finds the lowest and highest pixels, where they are, and how many.",
    .info.details = "Only the valid region counts. Locations are in raster order; a full array "
                    "keeps the first, and the counts report all. NaN is passed over, and −0 is 0. "
                    "With no pixel left, the values are 0, or NaN for `f32`. On a GPU the device "
                    "searches, and the host compares the rows' results.",
    .info.access = VXL_ACCESS_REDUCTION,
    VXL_TABLES(params, signatures),
    .check = vxl_check_countable,
    .capacity = vxl_pixel_count,
    .shape = shape,
    .expand = expand,
};

vx_node VX_API_CALL vxMinMaxLocNode(vx_graph graph, vx_image input, vx_scalar min_value,
                                    vx_scalar max_value, vx_array min_locations,
                                    vx_array max_locations, vx_scalar min_count,
                                    vx_scalar max_count)
{
    return vxl_make_node(graph, &vxl_min_max_loc_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(min_value),
                                       VXL_OBJECT(max_value), VXL_OBJECT(min_locations),
                                       VXL_OBJECT(max_locations), VXL_OBJECT(min_count),
                                       VXL_OBJECT(max_count)));
}

vx_status VX_API_CALL vxuMinMaxLoc(vx_context context, vx_image input, vx_scalar min_value,
                                   vx_scalar max_value, vx_array min_locations,
                                   vx_array max_locations, vx_scalar min_count, vx_scalar max_count)
{
    return vxl_run_now(context, &vxl_min_max_loc_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(min_value),
                                     VXL_OBJECT(max_value), VXL_OBJECT(min_locations),
                                     VXL_OBJECT(max_locations), VXL_OBJECT(min_count),
                                     VXL_OBJECT(max_count)));
}
