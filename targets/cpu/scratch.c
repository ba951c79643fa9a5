/* Cuts a group's image into pieces, and lays out the memory in which a thread works on one. */
#include "targets/cpu/group.h"
#include "targets/port.h"

enum {
    /* Strips are narrowed until a thread's rings fit its share of this, held between the next two.
     */
    ALL_RINGS = 640 * 1024,
    MIN_RINGS = 32 * 1024,
    MAX_RINGS = 128 * 1024,
    MIN_STRIP = 256,
    WINDOW_BYTES =
        32 * 1024, /* of a prefetching stage's rows, which then stay in the first cache */
    /* Passes times pixels that make it worth waking one more thread. */
    WORK_PER_THREAD = 48 * 1024,
    BANDS_PER_THREAD = 4,
    PLAIN_WORK_PER_BAND = 1024 * 1024,
    MAX_COPIED_BINS = 1024, /* all the copies then fit the first cache */
    MAX_PLANES = 64,
    BATCH_BYTES = 48 * 1024,
    BATCH_PIXELS = 4096, /* beside which a call costs little */
};

static size_t image_bytes(vx_reference object)
{
    vx_image image = object && object->type == VX_TYPE_IMAGE ? (vx_image)object : nullptr;
    return image && !object->read_only ? vxl_row_bytes(image->format, image->width) * image->height
                                       : 0;
}

/* Of the images that the step reads from memory and writes to it. */
static size_t bytes_moved(const struct vxl_step *step)
{
    size_t bytes = 0;
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count; stage++)
        for (int port = 0; port < VXL_PORTS; port++)
            bytes += (stage->producers[port].stage ? 0 : image_bytes(stage->in[port])) +
                     (stage->stored[port] ? image_bytes(stage->out[port]) : 0);
    return bytes;
}

static uint64_t planes_of(const struct lines *ring, int first)
{
    return (((uint64_t)1 << ring->size) - 1) << first;
}

static uint64_t planes_ending_at(const struct pass *pass, const struct lines *lines)
{
    bool is_shared = lines && !lines->image && lines->plane >= 0;
    return is_shared && (!lines->last_use || lines->last_use == pass)
               ? planes_of(lines, lines->plane)
               : 0;
}

/* A ring of one row is dead once its last reader has run, so later passes reuse its memory while
 * that is in the first cache. A plane has one byte for each column. Returns how many are used. */
static int share_planes(struct group *group)
{
    uint64_t busy = 0;
    int planes = 0;
    for (struct pass *pass = group->passes; pass < group->passes + group->pass_count; pass++) {
        for (int port = 0; port < VXL_PORTS; port++) {
            struct lines *ring = pass->out[port];
            if (!ring || ring->image || ring->depth > 1)
                continue;
            int first = 0;
            while (first + ring->size <= MAX_PLANES && busy & planes_of(ring, first))
                first++;
            if (first + ring->size > MAX_PLANES)
                continue;
            ring->plane = first;
            busy |= planes_of(ring, first);
            planes = VXL_MAX(planes, first + ring->size);
        }
        for (int port = 0; port < VXL_PORTS; port++)
            busy &= ~(planes_ending_at(pass, pass->in[port].lines) |
                      planes_ending_at(pass, pass->out[port]));
    }
    return planes;
}

static void cut_into_pieces(struct group *group, struct vxl_step *step, int planes)
{
    size_t column_bytes = 1 + (size_t)planes;
    int lead = 0, halo = 0;
    for (unsigned i = 0; i < group->line_count; i++)
        if (!group->lines[i].image && group->lines[i].plane < 0)
            column_bytes += (size_t)group->lines[i].depth * pixel_size(group->lines[i].type);
    for (unsigned i = 0; i < group->pass_count; i++) {
        lead = VXL_MAX(lead, group->passes[i].lead);
        halo = VXL_MAX(halo, group->passes[i].halo);
    }
    size_t budget = VXL_MAX(MIN_RINGS, VXL_MIN(MAX_RINGS, ALL_RINGS / step->threads));
    int widest = VXL_MAX((int)(budget / column_bytes), VXL_MAX(MIN_STRIP, 16 * halo));
    for (unsigned s = 0; s < step->count; s++)
        if (vxl_accumulates(&step->stages[s]))
            widest = VXL_MIN(widest, VXL_MAX_SUMMED_SPAN);
    const struct vxl_stage *first = step->stages;
    if (first->prefetches) {
        int bytes = (2 * first->radius_y + 2) * pixel_size(vxl_port_image(first, 0).type);
        widest = VXL_MIN(widest, VXL_MAX(WINDOW_BYTES / bytes, VXL_MAX(MIN_STRIP, 16 * halo)));
    }
    int strips = (group->width + widest - 1) / widest;
    group->strip_width = (int)vxl_round_up((group->width + strips - 1) / strips, CACHE_LINE);
    /* The last strip takes a remainder that is too short to stand alone. */
    group->strips = VXL_MAX(1, (group->width - VXL_MAX_LANES) / group->strip_width + 1);

    size_t passes = group->pass_count;
    for (unsigned s = 0; s < step->count; s++)
        passes += step->stages[s].extra_work;
    /* Large pixels and shrinking take more work than the count of output pixels says. */
    size_t work = VXL_MAX((size_t)group->width * group->height * passes, bytes_moved(step) / 2);
    step->threads = (unsigned)VXL_MAX(1, VXL_MIN(step->threads, work / WORK_PER_THREAD));
    /* Each band computes its halo again, so more bands than threads must be tall. */
    int threads = (int)step->threads;
    int rounds = VXL_MIN(BANDS_PER_THREAD, group->height / (threads * (16 + 32 * lead)));
    /* With one band, a thread finds its pixels still in its cache from the step or run before. */
    if (group->is_plain)
        rounds =
            VXL_MIN(rounds, (int)VXL_MIN(work / threads / PLAIN_WORK_PER_BAND, BANDS_PER_THREAD));
    group->bands = threads == 1 ? 1 : VXL_MIN(group->height, threads * VXL_MAX(1, rounds));
}

/* Short rows go several at a time, as many as stay in the first cache from one pass to the next. */
static int choose_batch(const struct group *group, int planes)
{
    if (group->pass_count == 1)
        return TABLE_ROWS;
    size_t column_bytes = planes;
    for (unsigned i = 0; i < group->line_count; i++)
        if (group->lines[i].image || group->lines[i].plane < 0)
            column_bytes += group->lines[i].size;
    int pixels = (int)VXL_MIN(BATCH_PIXELS, BATCH_BYTES / VXL_MAX(column_bytes, 1)), batch = 1;
    while (batch < VXL_MIN(TABLE_ROWS, group->height) && 2 * batch * group->strip_width <= pixels)
        batch *= 2;
    return batch;
}

/* Streamed outputs go through the first cache, so few at a time that reading overlaps writing. */
static int staged_span(const struct pass *pass)
{
    int widest = 1;
    for (int port = 0; port < VXL_PORTS; port++)
        widest = VXL_MAX(widest, pass->out[port] ? pass->out[port]->size : 0);
    return STAGING_BYTES / VXL_MAX_LANES / widest * VXL_MAX_LANES;
}

static size_t take(size_t *used, size_t size)
{
    size_t offset = *used;
    *used += vxl_round_up(size, CACHE_LINE);
    return offset;
}

static void lay_out_reduction(struct pass *pass, size_t *used)
{
    if (!vxl_accumulates(pass->stage)) {
        pass->emitter = take(used, sizeof(struct vxl_emitter));
        return;
    }
    pass->bins = vxl_bin_count(pass->stage);
    pass->bin_pitch = pass->bins <= MAX_COPIED_BINS ? pass->bins + VXL_BIN_GAP : 0;
    pass->totals = take(used, totals_bytes(pass));
}

/* Of a row whose pixels have one byte. Its first column follows a margin of whole cache lines. */
static size_t plane_bytes(const struct group *group, size_t beyond)
{
    return vxl_round_up(beyond, CACHE_LINE) +
           vxl_round_up(group->strip_width + VXL_MAX_LANES + beyond, CACHE_LINE);
}

static void lay_out_rings(struct group *group, int planes, size_t *used)
{
    struct lines *end = group->lines + group->line_count;
    size_t furthest = 0;
    for (const struct lines *ring = group->lines; ring < end; ring++)
        furthest = VXL_MAX(furthest, (size_t)ring->reach + ring->pad);
    size_t plane = plane_bytes(group, furthest) * group->batch, shared = take(used, plane * planes);
    for (struct lines *ring = group->lines; ring < end; ring++) {
        if (ring->image)
            continue;
        if (!ring->is_constant)
            ring->depth += group->batch - 1;
        size_t pixel = ring->size, beyond = (size_t)ring->reach + ring->pad;
        size_t margin = vxl_round_up(beyond * pixel, CACHE_LINE);
        ring->pitch = margin + vxl_round_up((group->strip_width + VXL_MAX_LANES + beyond) * pixel,
                                            CACHE_LINE);
        ring->offset = margin + (ring->plane < 0 ? take(used, ring->pitch * ring->depth)
                                                 : shared + plane * ring->plane);
    }
}

static void lay_out_scratch(struct group *group, int planes)
{
    size_t used = 0, table_rows = VXL_MIN(TABLE_ROWS, group->height);
    take(&used, group->pass_count * sizeof(struct pass_state));
    for (struct pass *pass = group->passes; pass < group->passes + group->pass_count; pass++) {
        size_t entries = VXL_PORTS * sizeof(void *), rows = VXL_MAX(pass->radius_y, VXL_NEAR_ROWS);
        pass->table = take(&used, (2 * rows + table_rows) * entries) + rows * entries;
        pass->outs = take(&used, table_rows * entries);
        if (pass->stage && pass->stage->access == VXL_ACCESS_REDUCTION &&
            pass->function == pass->stage->body->row[group->step->isa])
            lay_out_reduction(pass, &used);
        size_t columns = (size_t)group->strip_width + 2 * (pass->halo + VXL_MAX_LANES);
        if (pass->stage && (pass->stage->memo_bytes || pass->stage->memo_extra))
            pass->memo = take(&used, VXL_MEMO_HEADER + columns * pass->stage->memo_bytes +
                                         pass->stage->memo_extra);
    }
    lay_out_rings(group, planes, &used);
    if (group->streams)
        group->staging = take(&used, (size_t)2 * STAGING_BYTES * VXL_PORTS);
    /* Far enough apart that one thread's prefetching does not take another's lines. */
    group->thread_bytes = vxl_round_up(used, 4096);
}

void vxl_group_divide(struct group *group, struct vxl_step *step)
{
    int planes = share_planes(group);
    cut_into_pieces(group, step, planes);
    group->batch = choose_batch(group, planes);
    group->streams = group->is_plain && step->stages->access == VXL_ACCESS_POINT &&
                     !step->stages->memo_bytes && vxl_is_worth_streaming(bytes_moved(step));
    group->span = group->streams ? staged_span(group->passes) : INT32_MAX / 2;
    lay_out_scratch(group, planes);
    step->scratch_size = group->thread_bytes * step->threads;
}
