#include "targets/gpu/compose.h"

#include "targets/port.h"

static bool is_window(const struct vxl_stage *stage)
{
    return stage->radius_x || stage->radius_y;
}

/* One walk over the kernel's parameters serves to count them, to declare them and to bind them. */
struct params {
    unsigned count;
    FILE *declare;
    struct vxl_fused_args *bind;
};

static void add_param(struct params *params, const char *name, const char *suffix, size_t size,
                      int64_t number, void *memory)
{
    const char *type = size == 0 ? "GLOBAL uint8_t *" : size == 4 ? "int " : "int64_t ";
    if (params->declare)
        fprintf(params->declare, "%s\n    %s%s%s", params->count ? "," : "", type, name, suffix);
    if (params->bind) {
        struct vxl_fused_args *args = params->bind;
        if (size == 4)
            args->values[args->count].word = (int32_t)number;
        else
            args->values[args->count].wide = number;
        args->list[args->count] =
            (struct vxl_kernel_arg){size ? (void *)&args->values[args->count] : memory, size};
        args->count++;
    }
    params->count++;
}

static void add_view(struct params *params, const char *name, struct vxl_view view)
{
    add_param(params, name, "", 0, 0, view.memory);
    add_param(params, name, "_offset", 8, view.offset, NULL);
    add_param(params, name, "_pitch", 8, view.pitch, NULL);
}

static struct vxl_view view_of(const struct params *params, vx_reference object,
                               enum vxl_place place)
{
    if (!params->bind)
        return (struct vxl_view){0};
    return object->type == VX_TYPE_IMAGE ? vxl_image_view((vx_image)object, place)
                                         : ((vx_array)object)->buffer.at[place];
}

static const char *name_of(const struct params *params, char name[static 32], const char *kind,
                           unsigned stage, unsigned index)
{
    if (params->declare)
        snprintf(name, 32, "%s%u_%u", kind, stage, index);
    return name;
}

/* While stages are still joining, any output may turn out to be stored. */
static void walk_params(struct params *params, const struct vxl_step *step, unsigned count,
                        bool all_stored)
{
    char name[32] = "";
    add_param(params, "width", "", 4, step->stages->width, NULL);
    add_param(params, "height", "", 4, step->stages->height, NULL);
    for (unsigned s = 0; s < count; s++) {
        const struct vxl_stage *stage = &step->stages[s];
        for (int port = 0; port < VXL_PORTS; port++) {
            if (!stage->in[port])
                continue;
            const struct image image = vxl_port_image(stage, port);
            name_of(params, name, "in", s, port);
            if (!stage->producers[port].stage)
                add_view(params, name, view_of(params, stage->in[port], step->place));
            if (stage->access == VXL_ACCESS_RESAMPLE) {
                add_param(params, name, "_width", 4, image.width, NULL);
                add_param(params, name, "_height", 4, image.height, NULL);
            }
            if (is_window(stage) || vxl_reads_directly(stage))
                add_param(params, name, "_constant", 4, image.fill, NULL);
        }
        for (int port = 0; port < VXL_PORTS; port++)
            if (stage->out[port] && (all_stored || stage->stored[port]))
                add_view(params, name_of(params, name, "out", s, port),
                         view_of(params, stage->out[port], step->place));
        if (stage->access == VXL_ACCESS_REDUCTION)
            add_view(params, name_of(params, name, "counters", s, 0), step->scratch);
        for (unsigned i = 0; i < stage->arg_count; i++)
            add_param(params, name_of(params, name, "arg", s, i), "", 4, stage->args[i].i, NULL);
    }
}

bool vxl_arguments_fit(const struct vxl_step *step, unsigned count)
{
    struct params params = {0};
    walk_params(&params, step, count, true);
    return params.count <= VXL_MAX_KERNEL_ARGS;
}

void vxl_bind_fused(const struct vxl_step *step, struct vxl_fused_args *args)
{
    args->count = 0;
    walk_params(&(struct params){.bind = args}, step, step->count, false);
}

static void write_input(FILE *out, const struct vxl_step *step, unsigned s, int port)
{
    const struct vxl_stage *stage = &step->stages[s], *producer = stage->producers[port].stage;
    const struct image image = vxl_port_image(stage, port);
    char in[32], patch[32] = "";
    snprintf(in, sizeof(in), "in%u_%d", s, port);
    if (producer)
        snprintf(patch, sizeof(patch), "patch%td_%d", producer - step->stages,
                 stage->producers[port].port);
    if (producer && !is_window(stage)) {
        fprintf(out, "        p.in[%d] = %s;\n", port, patch);
        return;
    }
    fprintf(out, "        const struct image image%d = {", port);
    if (producer)
        fputs("0, 0", out);
    else
        fprintf(out, "%s + %s_offset, %s_pitch", in, in, in);
    if (stage->access == VXL_ACCESS_RESAMPLE)
        fprintf(out, ", %s_width, %s_height", in, in);
    else
        fputs(", width, height", out);
    if (is_window(stage) || vxl_reads_directly(stage))
        fprintf(out, ", %d, %d, %s_constant};\n", image.type, image.edge, in);
    else
        fprintf(out, ", %d, EDGE_REPLICATE, 0};\n", image.type);

    int rx = stage->radius_x, ry = stage->radius_y;
    if (vxl_reads_directly(stage)) {
        fprintf(out, "        p.sources[%d] = &image%d;\n", port, port);
        return;
    }
    fprintf(out, "        int window%d[WINDOW(%d, %d)];\n", port, rx, ry);
    if (producer)
        fprintf(out, "        share_window(window%d, &image%d, %d, %d, %s, tile);\n", port, port,
                rx, ry, patch);
    else
        fprintf(out, "        read_window(window%d, &image%d, %d, %d);\n", port, port, rx, ry);
    fprintf(out, "        p.in[%d] = window%d;\n", port, port);
}

static void write_numbers(FILE *out, const struct vxl_stage *stage, unsigned s)
{
    fputs("        const int constants[] = {", out);
    for (int i = 0; i < VXL_CONSTANTS; i++)
        fprintf(out, "%d, ", stage->constants[i]);
    fputs("};\n        const int args[] = {", out);
    for (unsigned i = 0; i < stage->arg_count; i++)
        fprintf(out, "arg%u_%u, ", s, i);
    fprintf(out, "0};\n        struct site p = new_site(%d, constants, args, %d);\n",
            stage->radius_y, vxl_reads_directly(stage));
}

static void write_columns(FILE *out, const struct vxl_stage *stage)
{
    int rx = stage->radius_x;
    for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++)
        fprintf(out,
                "        int columns%d[WINDOW(%d, 0)];\n        set_output(&p, %d, columns%d);\n",
                port, rx, port, port);
    fprintf(out, "        APPLY(%s, %d, 0, %d);\n", stage->columns->name, rx, stage->radius_y);
    fprintf(out, "        p = new_site(%d, constants, args, 0);\n", stage->radius_y);
    for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++)
        fprintf(out, "        p.in[%d] = columns%d;\n", port, port);
}

static void write_body(FILE *out, const struct vxl_stage *stage, unsigned s)
{
    if (stage->access != VXL_ACCESS_RESAMPLE) {
        fprintf(out, "        APPLY(%s, 0, %d, %d);\n", stage->body->name, stage->radius_x,
                stage->columns ? 0 : stage->radius_y);
        return;
    }
    fprintf(out, "        APPLY_SPREAD(%s);\n", stage->body->name);
    for (int port = 0; port < VXL_PORTS; port++)
        if (stage->out[port])
            fprintf(out, "        collect_patch(patch%u_%d, tile);\n", s, port);
}

static void write_stage(FILE *out, const struct vxl_step *step, unsigned s)
{
    const struct vxl_stage *stage = &step->stages[s];
    bool reduces = stage->access == VXL_ACCESS_REDUCTION;
    for (int port = 0; port < VXL_PORTS && !reduces; port++)
        if (stage->out[port])
            fprintf(out, "    int patch%u_%d[WINDOW(0, 0)];\n", s, port);
    fputs("    {\n", out);
    write_numbers(out, stage, s);
    for (int port = 0; port < VXL_PORTS; port++)
        if (stage->in[port])
            write_input(out, step, s, port);
    if (stage->columns)
        write_columns(out, stage);
    for (int port = 0; port < VXL_PORTS && !reduces; port++)
        if (stage->out[port])
            fprintf(out, "        set_output(&p, %d, patch%u_%d);\n", port, s, port);
    if (reduces)
        fprintf(out,
                "        set_list(&p, out%u_0 + out%u_0_offset, counters%u_0 + counters%u_0_offset"
                " + %u, width, height);\n",
                s, s, s, s, 4 * s);
    write_body(out, stage, s);
    for (int port = 0; port < VXL_PORTS && !reduces; port++)
        if (stage->stored[port])
            fprintf(
                out,
                "        write_patch(patch%u_%d, out%u_%d + out%u_%d_offset, out%u_%d_pitch, %d,"
                " width, height);\n",
                s, port, s, port, s, port, s, port,
                vxl_pixel_type(vxl_output(stage, port)->format));
    fputs("    }\n", out);
}

void vxl_compose(FILE *out, const struct vxl_step *step, const struct vxl_tiling *tiling)
{
    fprintf(out,
            "#define THREADS_X %d\n#define THREADS_Y %d\n#define PATCH_X %d\n#define PATCH_Y %d\n"
            "#define HALO_X %d\n#define HALO_Y %d\n#include \"targets/gpu/kernel/tile.h\"\n",
            VXL_THREADS_X, tiling->threads_y, VXL_PATCH_X, tiling->patch_y, tiling->halo_x,
            tiling->halo_y);
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count;
         stage++) {
        if (stage->columns)
            fprintf(out, "#include \"%s\"\n", stage->columns->file);
        fprintf(out, "#include \"%s\"\n", stage->body->file);
    }
    fprintf(out, "%s(THREADS_X, THREADS_Y) fused(", tiling->heavy ? "UNSPILLED_KERNEL" : "KERNEL");
    walk_params(&(struct params){.declare = out}, step, step->count, false);
    fputs(")\n{\n", out);
    /* A compiler drops the tile from a kernel that does not use it. */
    fputs("    SHARED int4 words[TILE_WORDS / 4 + 1];\n    LOCAL int *tile = (LOCAL int *)words;\n",
          out);
    for (unsigned s = 0; s < step->count; s++)
        write_stage(out, step, s);
    fputs("}\n", out);
}
