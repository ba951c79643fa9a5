/* Turns a step's stages into passes and line buffers, and its image into pieces. */
#include <stdlib.h>

#include "targets/cpu/group.h"
#include "targets/port.h"

enum {
    LINE = 64,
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
    /* A stage becomes at most: a copy for each port, and two passes of its own. */
    PASSES_PER_STAGE = 2 * VXL_PORTS + 2,
    LINES_PER_STAGE = 6 * VXL_PORTS,
};

static struct lines *add_image(struct group *group, const vx_reference *port)
{
    struct lines *lines = &group->lines[group->line_count++];
    vx_df_image format = ((vx_image)*port)->format;
    *lines = (struct lines){
        .image = port, .type = vxl_pixel_type(format), .size = (int)vxl_pixel_bytes(format)};
    return lines;
}

static struct lines *add_ring(struct group *group, int type, int lead, int reach)
{
    struct lines *ring = &group->lines[group->line_count++];
    *ring = (struct lines){.type = type == PIXEL_U1 ? PIXEL_U8 : type,
                           .size = pixel_size(type),
                           .depth = 1,
                           .lead = lead,
                           .reach = reach};
    return ring;
}

static void connect(struct pass *pass, int port, struct lines *lines)
{
    pass->in[port].lines = lines;
    lines->depth = VXL_MAX(lines->depth, lines->lead - pass->lead + pass->radius_y + 1);
}

static struct pass *add_pass(struct group *group, const struct vxl_stage *stage, int halo, int lead)
{
    struct pass *pass = &group->passes[group->pass_count++];
    pass->stage = stage;
    pass->channels = stage ? vxl_sample_channels(stage) : 1;
    pass->halo = halo;
    pass->lead = lead;
    return pass;
}

static void add_copy(struct group *group, struct lines *from, struct lines *to, int halo, int lead)
{
    struct pass *pass = add_pass(group, nullptr, halo, lead);
    connect(pass, 0, from);
    pass->out[0] = to;
    static vxl_row_f *const unpack[] = VXL_WIDE_BY_ISA(unpack_bits);
    static vxl_row_f *const pack[] = VXL_WIDE_BY_ISA(pack_bits);
    if (from->type != to->type)
        pass->function = (to->type == PIXEL_U1 ? pack : unpack)[group->step->isa];
}

/* Row functions overrun a short span, which only rings allow. */
static bool is_narrow(const struct group *group)
{
    return group->width < VXL_MAX_LANES;
}

static struct lines *produced_lines(const struct group *group, const struct vxl_stage *stage,
                                    int port)
{
    const struct pass *pass = &group->passes[group->pass_count - 1];
    while (pass->stage != stage->producers[port].stage)
        pass--;
    return pass->out[stage->producers[port].port];
}

/* Copying or mirroring a column gives the same before a column pass as after it, when it is free.
 */
static bool border_follows_columns(const struct vxl_stage *stage)
{
    return stage->columns && vxl_port_image(stage, 0).edge != EDGE_CONSTANT;
}

/* An input as lines with the stage's border at their ends. An image has no room for one, and a ring
 * has room for one kind, so these may need a copy. */
static struct lines *bordered_input(struct group *group, const struct vxl_stage *stage, int port)
{
    const struct image border = vxl_port_image(stage, port);
    struct lines *lines = stage->producers[port].stage ? produced_lines(group, stage, port)
                                                       : add_image(group, &stage->in[port]);
    lines->is_mask = border.type == PIXEL_U1 && !lines->image;
    int radius = border_follows_columns(stage) ? 0 : stage->radius_x;
    bool other_border =
        lines->pad && (lines->edge != border.edge ||
                       memcmp(lines->constant, border.fill, sizeof(border.fill)) != 0);
    if (lines->image ? radius || is_narrow(group) || lines->type == PIXEL_U1
                     : radius && other_border) {
        int halo = stage->halo_x + stage->radius_x, lead = stage->halo_y + stage->radius_y;
        struct lines *ring = add_ring(group, lines->type, lead, halo);
        add_copy(group, lines, ring, halo, lead);
        lines = ring;
    }
    if (radius) {
        lines->pad = VXL_MAX(lines->pad, radius);
        lines->edge = border.edge;
        memcpy(lines->constant, border.fill, sizeof(border.fill));
    }
    return lines;
}

static struct pass *add_reading_pass(struct group *group, const struct vxl_stage *stage)
{
    struct lines *inputs[VXL_PORTS] = {};
    for (int port = 0; port < VXL_PORTS && stage->access != VXL_ACCESS_RESAMPLE; port++)
        if (vxl_is_image(stage->in[port]))
            inputs[port] = bordered_input(group, stage, port);
    struct pass *pass = add_pass(group, stage, stage->halo_x, stage->halo_y);
    pass->radius_y = stage->radius_y;
    for (int port = 0; port < VXL_PORTS; port++) {
        if (!inputs[port])
            continue;
        const struct image border = vxl_port_image(stage, port);
        connect(pass, port, inputs[port]);
        pass->in[port].edge = border.edge;
        memcpy(pass->in[port].constant, border.fill, sizeof(border.fill));
        if (border.edge == EDGE_CONSTANT && stage->radius_y)
            pass->in[port].constant_row =
                add_ring(group, border.type, 0, stage->halo_x + stage->radius_x);
    }
    return pass;
}

static void add_stage(struct group *group, const struct vxl_stage *stage)
{
    enum vxl_isa isa = group->step->isa;
    struct pass *pass = add_reading_pass(group, stage);
    if (stage->columns) {
        struct pass *columns = pass;
        columns->function = stage->columns->row[isa];
        columns->halo += stage->radius_x;
        columns->overhang = border_follows_columns(stage) ? 0 : stage->radius_x;
        pass = add_pass(group, stage, stage->halo_x, stage->halo_y);
        for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++) {
            columns->out[port] =
                add_ring(group, vxl_column_type(stage, port), columns->lead, columns->halo);
            columns->out[port]->pad = stage->radius_x - columns->overhang;
            columns->out[port]->edge = columns->in[0].edge;
            connect(pass, port, columns->out[port]);
        }
    }
    pass->function = stage->body->row[isa];

    /* A halo belongs to other pieces, so only a pass without one may write straight to memory. */
    bool whole_vectors = !stage->halo_x && !stage->halo_y && !is_narrow(group);
    for (int port = 0; port < VXL_PORTS && stage->access != VXL_ACCESS_REDUCTION; port++) {
        if (!stage->out[port])
            continue;
        vx_image image = vxl_output(stage, port);
        bool direct = whole_vectors && image->format != VX_DF_IMAGE_U1;
        struct lines *memory = stage->stored[port] ? add_image(group, &stage->out[port]) : nullptr;
        pass->out[port] = memory && direct ? memory
                                           : add_ring(group, vxl_pixel_type(image->format),
                                                      pass->lead, pass->halo);
        if (memory && !direct)
            add_copy(group, pass->out[port], memory, 0, 0);
    }
}

static size_t image_bytes(vx_reference object)
{
    vx_image image = object && object->type == VX_TYPE_IMAGE ? (vx_image)object : nullptr;
    return image ? vxl_row_bytes(image->format, image->width) * image->height : 0;
}

/* Large pixels and shrinking take more work than the count of output pixels says. */
static size_t bytes_moved(const struct vxl_step *step)
{
    size_t bytes = 0;
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count; stage++)
        for (int port = 0; port < VXL_PORTS; port++)
            bytes += (stage->producers[port].stage ? 0 : image_bytes(stage->in[port])) +
                     (stage->stored[port] ? image_bytes(stage->out[port]) : 0);
    return bytes;
}

static void cut_into_pieces(struct group *group, struct vxl_step *step)
{
    size_t column_bytes = 1;
    int lead = 0, halo = 0;
    for (unsigned i = 0; i < group->line_count; i++)
        if (!group->lines[i].image)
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
    group->strip_width = (int)vxl_round_up((group->width + strips - 1) / strips, LINE);
    /* The last strip takes a remainder that is too short to stand alone. */
    group->strips = VXL_MAX(1, (group->width - VXL_MAX_LANES) / group->strip_width + 1);

    size_t passes = group->pass_count;
    for (unsigned s = 0; s < step->count; s++)
        passes += step->stages[s].extra_work;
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

static size_t take(size_t *used, size_t size)
{
    size_t offset = *used;
    *used += vxl_round_up(size, LINE);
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

static void lay_out_scratch(struct group *group)
{
    size_t used = 0;
    take(&used, group->pass_count * sizeof(struct pass_state));
    for (struct pass *pass = group->passes; pass < group->passes + group->pass_count; pass++) {
        size_t entries = VXL_PORTS * sizeof(void *), rows = VXL_MAX(pass->radius_y, VXL_NEAR_ROWS);
        pass->table = take(&used, (2 * rows + 1) * entries) + rows * entries;
        if (pass->stage && pass->stage->access == VXL_ACCESS_REDUCTION &&
            pass->function == pass->stage->body->row[group->step->isa])
            lay_out_reduction(pass, &used);
        size_t columns = (size_t)group->strip_width + 2 * (pass->halo + VXL_MAX_LANES);
        if (pass->stage && (pass->stage->memo_bytes || pass->stage->memo_extra))
            pass->memo = take(&used, VXL_MEMO_HEADER + columns * pass->stage->memo_bytes +
                                         pass->stage->memo_extra);
    }
    for (struct lines *ring = group->lines; ring < group->lines + group->line_count; ring++) {
        if (ring->image)
            continue;
        size_t pixel = pixel_size(ring->type), beyond = (size_t)ring->reach + ring->pad;
        size_t margin = vxl_round_up(beyond * pixel, LINE);
        ring->pitch =
            margin + vxl_round_up((group->strip_width + VXL_MAX_LANES + beyond) * pixel, LINE);
        ring->offset = take(&used, ring->pitch * ring->depth) + margin;
    }
    /* Far enough apart that one thread's prefetching does not take another's lines. */
    group->thread_bytes = vxl_round_up(used, 4096);
}

vx_status vxl_group_prepare(struct vxl_step *step)
{
    struct group *group = calloc(1, sizeof(*group));
    step->state = group;
    if (group) {
        group->passes = calloc(step->count, PASSES_PER_STAGE * sizeof(struct pass));
        group->lines = calloc(step->count, LINES_PER_STAGE * sizeof(struct lines));
    }
    if (!group || !group->passes || !group->lines)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for %u stages", step->count);
    group->step = step;
    group->width = (int)step->stages->width;
    group->height = (int)step->stages->height;
    for (unsigned s = 0; s < step->count; s++)
        add_stage(group, &step->stages[s]);
    group->is_plain = group->pass_count == 1 &&
                      (step->stages->access == VXL_ACCESS_POINT || vxl_accumulates(step->stages)) &&
                      !step->stages->radius_x && !step->stages->radius_y;
    cut_into_pieces(group, step);
    lay_out_scratch(group);
    step->scratch_size = group->thread_bytes * step->threads;
    return VX_SUCCESS;
}

void vxl_group_free(struct group *group)
{
    if (group) {
        free(group->passes);
        free(group->lines);
    }
    free(group);
}
