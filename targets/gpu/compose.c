#include "targets/gpu/compose.h"

#include "targets/port.h"

static bool is_window(const struct vxl_stage *stage)
{
    return stage->radius_x || stage->radius_y;
}

static bool has_border(const struct vxl_stage *stage)
{
    return is_window(stage) || vxl_reads_directly(stage);
}

static bool makes_list(const struct vxl_stage *stage)
{
    return stage->access == VXL_ACCESS_REDUCTION && !vxl_accumulates(stage);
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
    add_param(params, name, "_offset", 8, view.offset, nullptr);
    add_param(params, name, "_pitch", 8, view.pitch, nullptr);
}

static struct vxl_view view_of(const struct params *params, vx_reference object,
                               enum vxl_place place)
{
    if (!params->bind)
        return (struct vxl_view){};
    return vxl_port_view(object, place);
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
    add_param(params, "width", "", 4, step->stages->width, nullptr);
    add_param(params, "height", "", 4, step->stages->height, nullptr);
    for (unsigned s = 0; s < count; s++) {
        const struct vxl_stage *stage = &step->stages[s];
        for (int port = 0; port < VXL_PORTS; port++) {
            if (!stage->in[port])
                continue;
            const struct image image = vxl_port_image(stage, port);
            name_of(params, name, "in", s, port);
            if (!stage->producers[port].stage)
                add_view(params, name, view_of(params, stage->in[port], step->place));
            bool is_table = !vxl_is_image(stage->in[port]);
            if (stage->access == VXL_ACCESS_RESAMPLE || is_table) {
                add_param(params, name, "_width", 4, image.width, nullptr);
                add_param(params, name, "_height", 4, image.height, nullptr);
            }
            static const char *const fills[] = {"_fill0", "_fill1", "_fill2", "_fill3"};
            for (int word = 0; !is_table && has_border(stage) && word < pixel_words(image.type);
                 word++)
                add_param(params, name, fills[word], 4, image.fill[word], nullptr);
        }
        for (int port = 0; port < VXL_PORTS; port++)
            if (stage->out[port] && (all_stored || stage->stored[port]))
                add_view(params, name_of(params, name, "out", s, port),
                         view_of(params, stage->out[port], step->place));
        if (makes_list(stage) || vxl_stores_columns(stage))
            add_view(params, name_of(params, name, "scratch", s, 0), step->scratch);
        if (vxl_accumulates(stage)) {
            vx_rectangle_t valid = vxl_input(stage, 0)->valid;
            const uint32_t sides[] = {valid.start_x, valid.start_y, valid.end_x, valid.end_y};
            for (unsigned i = 0; i < VXL_COUNT(sides); i++)
                add_param(params, name_of(params, name, "valid", s, i), "", 4, sides[i], nullptr);
        }
        for (unsigned i = 0; i < stage->arg_count; i++)
            add_param(params, name_of(params, name, "arg", s, i), "", 4, stage->args[i].i, nullptr);
    }
}

bool vxl_arguments_fit(const struct vxl_step *step, unsigned count)
{
    struct params params = {};
    walk_params(&params, step, count, true);
    return params.count <= VXL_MAX_KERNEL_ARGS;
}

void vxl_bind_fused(const struct vxl_step *step, struct vxl_fused_args *args)
{
    args->count = 0;
    walk_params(&(struct params){.bind = args}, step, step->count, false);
}

/* The bytes of a pixel in the stored columns of the ports before that one. */
static int column_bytes(const struct vxl_stage *stage, int end)
{
    int bytes = 0;
    for (int port = 0; port < end && stage->column_formats[port]; port++)
        bytes += (int)vxl_round_up(pixel_size(vxl_column_type(stage, port)), 4);
    return bytes;
}

size_t vxl_fused_scratch(const struct vxl_step *step)
{
    const struct vxl_stage *first = step->stages;
    if (vxl_stores_columns(first))
        return VXL_COUNTER_BYTES + ((size_t)first->width + 2 * (size_t)first->radius_x) *
                                       first->height * column_bytes(first, VXL_PORTS);
    for (unsigned s = 0; s < step->count; s++)
        if (makes_list(&first[s]))
            return VXL_COUNTER_BYTES;
    return 0;
}

/* Declares image<port>. */
static void write_image(FILE *out, const struct vxl_stage *stage, unsigned s, int port)
{
    const struct image image = vxl_port_image(stage, port);
    bool is_table = !vxl_is_image(stage->in[port]), bordered = !is_table && has_border(stage);
    char in[32];
    snprintf(in, sizeof(in), "in%u_%d", s, port);
    fprintf(out, "        const struct image image%d = {", port);
    if (stage->producers[port].stage)
        fputs("0, 0", out);
    else
        fprintf(out, "%s + %s_offset, %s_pitch", in, in, in);
    if (stage->access == VXL_ACCESS_RESAMPLE || is_table)
        fprintf(out, ", %s_width, %s_height", in, in);
    else
        fputs(", width, height", out);
    fprintf(out, ", %d, %d, {", image.type, bordered ? image.edge : EDGE_REPLICATE);
    for (int word = 0; bordered && word < pixel_words(image.type); word++)
        fprintf(out, "%s_fill%d, ", in, word);
    /* Clang zeroes omitted words in a loop, which keeps the whole image out of registers. NVRTC
     * spills if they are spelt out. */
    int words = stage->target.place == VXL_OPENCL ? (int)VXL_COUNT(image.fill) : 1;
    for (int word = bordered ? pixel_words(image.type) : 0; word < words; word++)
        fputs(word + 1 < words ? "0, " : "0", out);
    fputs("}};\n", out);
}

static void write_input(FILE *out, const struct vxl_step *step, unsigned s, int port)
{
    const struct vxl_stage *stage = &step->stages[s], *producer = stage->producers[port].stage;
    char patch[32] = "";
    if (producer)
        snprintf(patch, sizeof(patch), "patch%td_%d", producer - step->stages,
                 stage->producers[port].port);
    if (producer && !is_window(stage)) {
        fprintf(out, "        p.in[%d] = %s;\n", port, patch);
        return;
    }
    write_image(out, stage, s, port);
    if (!vxl_is_image(stage->in[port]) || vxl_reads_directly(stage)) {
        fprintf(out, "        p.%s[%d] = &image%d;\n",
                vxl_is_image(stage->in[port]) ? "sources" : "tables", port, port);
        return;
    }
    int rx = stage->radius_x, ry = stage->radius_y,
        words = pixel_words(vxl_port_image(stage, port).type);
    fprintf(out, "        int window%d[%d * WINDOW(%d, %d)];\n", port, words, rx, ry);
    for (int word = 0; word < words; word++) {
        fprintf(out, "        %s_window(window%d + %d * WINDOW(%d, %d), &image%d, %d, %d, %d",
                producer ? "share" : "read", port, word, rx, ry, port, word, rx, ry);
        if (producer)
            fprintf(out, ", %s + %d * WINDOW(0, 0), tile", patch, word);
        fputs(");\n", out);
    }
    fprintf(out, "        p.in[%d] = window%d;\n", port, port);
}

/* Declares the site p, with the stage's numbers and inputs. */
static void write_site(FILE *out, const struct vxl_step *step, unsigned s)
{
    const struct vxl_stage *stage = &step->stages[s];
    fputs("        const int constants[] = {", out);
    for (int i = 0; i < VXL_CONSTANTS; i++)
        fprintf(out, "%d, ", stage->constants[i]);
    fputs("};\n        const int args[] = {", out);
    for (unsigned i = 0; i < stage->arg_count; i++)
        fprintf(out, "arg%u_%u, ", s, i);
    fprintf(out,
            "0};\n        struct site p = new_site(%d, %d, %d, constants, args, %d);\n"
            "        p.width = width;\n        p.height = height;\n",
            stage->radius_x, stage->radius_y, vxl_sample_channels(stage),
            vxl_reads_directly(stage));
    for (int port = 0; port < VXL_PORTS; port++)
        if (stage->in[port])
            write_input(out, step, s, port);
}

/* Declares stored<port>: the first stage's columns, with radius_x more on either side. */
static void write_stored_columns(FILE *out, const struct vxl_stage *stage)
{
    fprintf(out, "        const int span = width + %d;\n", 2 * stage->radius_x);
    for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++) {
        int type = vxl_column_type(stage, port);
        fprintf(out,
                "        const struct image stored%d = {scratch0_0 + scratch0_0_offset + %d + "
                "(int64_t)span * height * %d, span * %d, span, height, %d, EDGE_REPLICATE, {0}};\n"
                "        int columns%d[1];\n",
                port, VXL_COUNTER_BYTES, column_bytes(stage, port), pixel_size(type), type, port);
    }
}

/* A thread for each pixel of the stored columns, and for as many rows as the grid is short of. */
static void write_columns_kernel(FILE *out, const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    fputs("KERNEL(THREADS_X, THREADS_Y) columns(", out);
    walk_params(&(struct params){.declare = out}, step, step->count, false);
    fputs(")\n{\n", out);
    write_site(out, step, 0);
    write_stored_columns(out, stage);
    fprintf(out,
            "    int x = group_x() * THREADS_X + thread_x();\n"
            "    p.out_channels = 1;\n    p.out_index = 0;\n    p.column = x - %d - patch_x();\n"
            "    ROLLED\n    for (int i = 0; i < PATCH_Y; i++) {\n"
            "        int y = (group_y() * PATCH_Y + i) * THREADS_Y + thread_y();\n"
            "        if (x >= span || y >= height)\n            return;\n"
            "        p.row = y - patch_y();\n"
            "        int inside = x >= p.radius_x && x < width + p.radius_x && y >= p.radius_y &&\n"
            "                     y < height - p.radius_y;\n",
            stage->radius_x);
    for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++)
        fprintf(out, "        set_output(&p, %d, columns%d);\n", port, port);
    for (int channel = 0; channel < vxl_sample_channels(stage); channel++) {
        fprintf(out,
                "        p.channel = %d;\n"
                "        if (inside) {\n            p.inside = 1;\n            %s(&p);\n"
                "        } else {\n            p.inside = 0;\n            %s(&p);\n        }\n",
                channel, stage->columns->name, stage->columns->name);
        for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++) {
            int type = vxl_column_type(stage, port);
            fprintf(out,
                    "        store_pixel(stored%d.pixels + y * stored%d.pitch + x * %d + %d, %d, "
                    "columns%d[0]);\n",
                    port, port, pixel_size(type), channel * sample_size(type), sample_type(type),
                    port);
        }
    }
    fputs("    }\n}\n", out);
}

/* Runs the columns' body, if they are not stored, and makes them p's inputs. */
static void write_columns(FILE *out, const struct vxl_stage *stage)
{
    int rx = stage->radius_x;
    if (vxl_stores_columns(stage)) {
        write_stored_columns(out, stage);
        for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++)
            fprintf(out, "        p.sources[%d] = &stored%d;\n", port, port);
        fprintf(out, "        p.shift = %d;\n        p.inside = 1;\n", rx);
        return;
    }
    for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++)
        fprintf(out,
                "        int columns%d[WINDOW(%d, 0)];\n        set_output(&p, %d, columns%d);\n",
                port, rx, port, port);
    fprintf(out, "        p.out_channels = 1;\n        APPLY(%s, %d, 0, %d);\n",
            stage->columns->name, rx, stage->radius_y);
    fputs("        p.outputs = 0;\n        p.in_channels = 1;\n        p.out_channels = "
          "p.channels;\n",
          out);
    for (int port = 0; port < VXL_PORTS && stage->column_formats[port]; port++)
        fprintf(out, "        p.in[%d] = columns%d;\n", port, port);
}

/* The bodies for one channel, on a copy of the site. */
static void write_bodies(FILE *out, const struct vxl_stage *stage, unsigned s, int channel)
{
    fprintf(out, "      {\n        struct site p = start;\n        p.channel = %d;\n", channel);
    if (stage->columns)
        write_columns(out, stage);
    for (int port = 0; port < VXL_PORTS; port++)
        if (vxl_is_image(stage->out[port]))
            fprintf(out, "        set_output(&p, %d, patch%u_%d);\n", port, s, port);
    if (vxl_reads_directly(stage))
        fprintf(out, "        APPLY_SPREAD(%s);\n", stage->body->name);
    else
        fprintf(out, "        APPLY(%s, 0, %d, %d);\n", stage->body->name, stage->radius_x,
                stage->columns ? 0 : stage->radius_y);
    fputs("      }\n", out);
}

static void write_output(FILE *out, const struct vxl_stage *stage, unsigned s, int port)
{
    int type = vxl_pixel_type(vxl_output(stage, port)->format);
    char id[32];
    snprintf(id, sizeof(id), "%u_%d", s, port);
    for (int word = 0; vxl_reads_directly(stage) && word < pixel_words(type); word++)
        fprintf(out, "        collect_patch(patch%s + %d * WINDOW(0, 0), tile);\n", id, word);
    if (type == PIXEL_U1)
        fprintf(out, "        saturate_mask(patch%s);\n", id);
    if (!stage->stored[port])
        return;
    fprintf(out, "        write_%s(patch%s, out%s + out%s_offset, out%s_pitch, ",
            type == PIXEL_U1 ? "bits" : "patch", id, id, id, id);
    if (type == PIXEL_U1)
        fputs("width, height, tile);\n", out);
    else
        fprintf(out, "%d, width, height);\n", type);
}

static void write_stage(FILE *out, const struct vxl_step *step, unsigned s,
                        struct vxl_staging staging)
{
    const struct vxl_stage *stage = &step->stages[s];
    for (int port = 0; port < VXL_PORTS; port++)
        if (vxl_is_image(stage->out[port]))
            fprintf(out, "    int patch%u_%d[%d * WINDOW(0, 0)];\n", s, port,
                    pixel_words(vxl_pixel_type(vxl_output(stage, port)->format)));
    fputs("    {\n", out);
    write_site(out, step, s);
    if (staging.bytes)
        fprintf(out, "        p.staging = stage_window(&image0, %d, %d, %d, %d, tile);\n",
                stage->radius_x, stage->radius_y, staging.pitch, staging.cell_bytes);
    if (makes_list(stage))
        fprintf(out,
                "        set_list(&p, out%u_0 + out%u_0_offset, scratch%u_0 + scratch%u_0_offset + "
                "%u);\n",
                s, s, s, s, 4 * s);
    if (vxl_accumulates(stage))
        fprintf(out,
                "        struct running running = {{0}, {0}, valid%u_0, valid%u_1, valid%u_2, "
                "valid%u_3};\n        p.running = &running;\n"
                "        start_running(&running, out%u_0 + out%u_0_offset, %d, tile);\n",
                s, s, s, s, s, s, vxl_bin_count(stage));
    fputs("        const struct site start = p;\n", out);
    for (int channel = 0; channel < vxl_sample_channels(stage); channel++)
        write_bodies(out, stage, s, channel);
    if (vxl_accumulates(stage))
        fputs("        finish_running(&running);\n", out);
    for (int port = 0; port < VXL_PORTS; port++)
        if (vxl_is_image(stage->out[port]))
            write_output(out, stage, s, port);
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
    if (vxl_stores_columns(step->stages))
        write_columns_kernel(out, step);
    fprintf(out, "%s(THREADS_X, THREADS_Y) fused(", tiling->heavy ? "UNSPILLED_KERNEL" : "KERNEL");
    walk_params(&(struct params){.declare = out}, step, step->count, false);
    fputs(")\n{\n", out);
    size_t staged = 0;
    for (unsigned s = 0; s < step->count; s++)
        staged = VXL_MAX(staged, vxl_staging_of(step, &step->stages[s], tiling).bytes / 4);
    /* A compiler drops the tile from a kernel that does not use it. */
    fprintf(out,
            "    SHARED int4 words[(TILE_WORDS > %zu ? TILE_WORDS : %zu) / 4 + 1];\n"
            "    LOCAL int *tile = (LOCAL int *)words;\n",
            staged, staged);
    for (unsigned s = 0; s < step->count; s++)
        write_stage(out, step, s, vxl_staging_of(step, &step->stages[s], tiling));
    fputs("}\n", out);
}
