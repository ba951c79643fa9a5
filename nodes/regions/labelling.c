/* Threads find each band's parts, one thread makes blobs of those, and threads write the labels. */
#include "nodes/regions/components.h"
#include "runtime/valid.h"
#include "targets/port.h"

static uint32_t band_count(uint32_t height)
{
    return (height + BAND_ROWS - 1) / BAND_ROWS;
}

static void *take(uint8_t *scratch, size_t *used, size_t size)
{
    size_t offset = *used;
    *used += vxl_round_up(size, 64);
    return scratch ? scratch + offset : nullptr;
}

/* There is room for a checkerboard, but only the pages that are used cost anything. */
static size_t lay_out(const struct vxl_step *step, uint8_t *scratch, struct components *job)
{
    const struct vxl_stage *stage = step->stages;
    size_t used = 0, runs = (size_t)most_runs(stage->width) * stage->height;
    job->bits = take(scratch, &used, row_words(stage->width) * stage->height * sizeof(uint64_t));
    job->bands = take(scratch, &used, band_count(stage->height) * sizeof(struct band));
    job->bounds = take(scratch, &used,
                       threads_for_bits(step) * bounds_pitch(stage->width) * sizeof(uint32_t));
    job->runs = take(scratch, &used, runs * sizeof(uint32_t));
    job->sets = take(scratch, &used, runs * sizeof(uint32_t));
    job->parts = take(scratch, &used, runs * sizeof(struct part));
    return used;
}

static size_t scratch_size(const struct vxl_step *step)
{
    struct components job;
    return lay_out(step, nullptr, &job);
}

/* The part is not above the whole. */
static void absorb(struct part *whole, const struct part *part)
{
    whole->area += part->area;
    whole->left = VXL_MIN(whole->left, part->left);
    whole->right = VXL_MAX(whole->right, part->right);
    whole->bottom = VXL_MAX(whole->bottom, part->bottom);
    whole->twice_x += part->twice_x;
    whole->y += part->y;
    whole->value += part->value;
}

/* Leaves each part's parent a root, and each root with the measures of its whole component. */
static void gather_parts(const struct components *job)
{
    for (uint32_t band = 0; band < band_count(job->height); band++) {
        for (uint32_t i = band_base(job, band); i < job->bands[band].parts_end; i++) {
            if (job->sets[i] == i)
                continue;
            job->sets[i] = job->sets[job->sets[i]];
            absorb(&job->parts[job->sets[i]], &job->parts[i]);
        }
    }
}

static vxl_blob_t blob_of(const struct part *whole, uint32_t label)
{
    double area = whole->area;
    return (vxl_blob_t){
        .label = label,
        .area = whole->area,
        .x = whole->left,
        .y = whole->top,
        .width = whole->right - whole->left,
        .height = whole->bottom - whole->top,
        .centroid_x = (float)((double)(int64_t)whole->twice_x / (2 * area)),
        .centroid_y = (float)((double)(int64_t)whole->y / area),
        .mean = (float)(whole->value / area),
    };
}

/* Replaces each part's parent with its label, and returns how many labels there are. */
static uint32_t number_blobs(const struct components *job, uint32_t min_area, vx_array blobs)
{
    vxl_blob_t *items = blobs ? vxl_host_data(&blobs->base) : nullptr;
    size_t room = blobs ? blobs->capacity : 0;
    uint32_t count = 0;
    for (uint32_t band = 0; band < band_count(job->height); band++) {
        for (uint32_t i = band_base(job, band), end = job->bands[band].parts_end; i < end; i++) {
            if (job->sets[i] != i) {
                job->sets[i] = job->sets[job->sets[i]];
            } else if (min_area > 1 && job->parts[i].area < min_area) {
                job->sets[i] = 0;
            } else {
                job->sets[i] = ++count;
                if (count <= room)
                    items[count - 1] = blob_of(&job->parts[i], count);
            }
        }
    }
    if (blobs)
        vxl_array_set_count(blobs, VXL_MIN(count, room));
    return count;
}

static vx_rectangle_t common_region(vx_rectangle_t a, vx_rectangle_t b)
{
    const vx_rectangle_t both = {VXL_MAX(a.start_x, b.start_x), VXL_MAX(a.start_y, b.start_y),
                                 VXL_MIN(a.end_x, b.end_x), VXL_MIN(a.end_y, b.end_y)};
    return vxl_zero_if_empty(both);
}

static void label(const struct vxl_step *step)
{
    static vxl_task_f *const find_parts[] = VXL_WIDE_BY_ISA(find_parts);
    static vxl_task_f *const join_parts[] = VXL_WIDE_BY_ISA(join_parts);
    static vxl_task_f *const write_labels[] = VXL_WIDE_BY_ISA(write_labels);
    const struct vxl_stage *stage = step->stages;
    vx_image values = vxl_input(stage, 1), labels = vxl_output(stage, 0);
    vx_array blobs = (vx_array)stage->out[1];
    uint32_t min_area = (uint32_t)stage->args[1].i, bands = band_count(stage->height);
    struct components job = {
        .mask = mask_of(vxl_input(stage, 0)),
        .height = stage->height,
        .diagonals = stage->args[0].i == 8,
        .measures = blobs || min_area > 1,
    };
    lay_out(step, vxl_view_row(step->scratch, 0), &job);
    if (values)
        job.mask.region = common_region(job.mask.region, values->valid);
    if (values && blobs) {
        job.values = vxl_image_view(values, VXL_HOST);
        job.value_type = vxl_pixel_type(values->format);
    }

    vxl_pool_run(step->pool, threads_for_bits(step), bands, find_parts[step->isa], &job);
    for (uint32_t band = 1; band < bands; band++)
        join_parts[step->isa](&job, band, 0);
    if (job.measures)
        gather_parts(&job);
    uint32_t count = number_blobs(&job, min_area, blobs);
    if (stage->out[2])
        vxl_scalar_set((vx_scalar)stage->out[2], count);
    if (!labels)
        return;
    job.labels = vxl_image_view(labels, VXL_HOST);
    vxl_pool_run(step->pool, threads_for_bits(step), bands, write_labels[step->isa], &job);
}

const struct vxl_algorithm vxl_labelling = {.cpu_scratch = scratch_size, .cpu_run = label};
