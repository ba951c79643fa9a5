/* Turns a step's stages into passes and line buffers. */
#include <stdlib.h>

#include "targets/cpu/group.h"
#include "targets/port.h"

enum {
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
                           .plane = -1,
                           .lead = lead,
                           .reach = reach};
    return ring;
}

static void connect(struct pass *pass, int port, struct lines *lines)
{
    pass->in[port].lines = lines;
    lines->last_use = pass;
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
        if (border.edge == EDGE_CONSTANT && stage->radius_y) {
            pass->in[port].constant_row =
                add_ring(group, border.type, 0, stage->halo_x + stage->radius_x);
            pass->in[port].constant_row->is_constant = true;
        }
    }
    return pass;
}

static void add_outputs(struct group *group, struct pass *pass)
{
    const struct vxl_stage *stage = pass->stage;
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

static void add_stage(struct group *group, const struct vxl_stage *stage)
{
    struct pass *pass = add_reading_pass(group, stage);
    if (stage->columns) {
        struct pass *columns = pass;
        columns->function = stage->columns->row[group->step->isa];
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
    pass->function = stage->body->row[group->step->isa];
    add_outputs(group, pass);
}

/* Returns false if memory runs out. */
static bool add_stages(struct group *group)
{
    const struct vxl_step *step = group->step;
    for (const struct vxl_stage *stage = step->stages, *end = stage + step->count; stage < end;
         stage++) {
        const struct vxl_stage *test = stage;
        while (test->rising && test + 1 < end)
            test++;
        if (test == stage || test - vxl_stages_under_test(step, test) != stage) {
            add_stage(group, stage);
            continue;
        }
        struct pass *pass = add_reading_pass(group, stage);
        pass->function = stage->rising->test->row[group->step->isa];
        pass->skipped = (unsigned)(test - stage);
        pass->stage = stage = test;
        pass->test = calloc(1, sizeof(*pass->test));
        if (!pass->test)
            return false;
        add_outputs(group, pass);
    }
    return true;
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
    if (!add_stages(group))
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for a threshold");
    group->is_plain = group->pass_count == 1 &&
                      (step->stages->access == VXL_ACCESS_POINT || vxl_accumulates(step->stages)) &&
                      !step->stages->radius_x && !step->stages->radius_y;
    for (struct pass *pass = group->passes; pass < group->passes + group->pass_count; pass++)
        for (int port = 0; port < VXL_PORTS; port++)
            pass->touches_up |=
                pass->out[port] && (pass->out[port]->pad || pass->out[port]->is_mask);
    vxl_group_divide(group, step);
    return VX_SUCCESS;
}

void vxl_group_free(struct group *group)
{
    if (group) {
        for (unsigned i = 0; i < group->pass_count; i++)
            free(group->passes[i].test);
        free(group->passes);
        free(group->lines);
    }
    free(group);
}
