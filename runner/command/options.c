/* The commands and their options. */
#include <math.h>
#include <stdlib.h>

#include "runner/command/command.h"

/* Reads the digits at *next, and moves past them. */
static bool take_number(const char **next, unsigned least, unsigned most, unsigned *number)
{
    size_t digits = strspn(*next, "0123456789");
    unsigned long long value = strtoull(*next, nullptr, 10);
    *next += digits;
    *number = (unsigned)value;
    return digits > 0 && value >= least && value <= most;
}

static bool is_number(const char *text, unsigned least, unsigned most, unsigned *number)
{
    return take_number(&text, least, most, number) && !*text;
}

static bool parse_count(const char *text, unsigned most, unsigned *count)
{
    return is_number(text, 1, most, count) ||
           VXY_FAIL("expected a whole number from 1 to %u, given '%s'", most, text);
}

static bool parse_threads(char *text, void *member)
{
    return parse_count(text, 256, member);
}

static bool parse_runs(char *text, void *member)
{
    return parse_count(text, 1000000, member);
}

static bool parse_text(char *text, void *member)
{
    *(const char **)member = text;
    return true;
}

static bool parse_target(char *text, void *member)
{
    return vxy_find("target", text, vxy_target_names()) >= 0 && parse_text(text, member);
}

static bool parse_path(char *text, const char *extensions, void *member)
{
    return (vxy_has_extension_in(text, extensions) && parse_text(text, member)) ||
           VXY_FAIL("expected a name that ends in %s%s, given '%s'",
                    strchr(extensions, ' ') ? "one of " : "", extensions, text);
}

static bool parse_drawing(char *text, void *member)
{
    return strcmp(text, "-") == 0 ? parse_text(text, member)
                                  : parse_path(text, ".svg .png .pdf " DOT_EXTENSIONS, member);
}

static bool parse_trace(char *text, void *member)
{
    return parse_path(text, ".json", member);
}

static bool parse_setting(char *text, void *member)
{
    vxl_setting_t *setting = *(vxl_setting_t **)member;
    char *equals = strchr(text, '=');
    if (!equals || !equals[1])
        return VXY_FAIL("expected KEY=VALUE, given '%s'", text);
    *equals = '\0';
    while (setting->name && strcmp(setting->name, text) != 0)
        setting++;
    *setting = (vxl_setting_t){text, equals + 1};
    return true;
}

static bool parse_dump(char *text, void *member)
{
    struct dumps *dumps = member;
    char *equals = strchr(text, '=');
    if (!equals || !equals[1])
        return VXY_FAIL("expected NAME=FILE, given '%s'", text);
    *equals = '\0';
    dumps->names[dumps->count] = text;
    dumps->files[dumps->count++] = equals + 1;
    return true;
}

static bool parse_view(char *text, void *member)
{
    struct view *view = *(struct view **)member;
    char *equals = strchr(text, '=');
    while (view->name)
        view++;
    *view = (struct view){text, equals != nullptr};
    if (!equals)
        return true;
    char *colon;
    char *end = equals;
    view->range[0] = strtod(equals + 1, &colon);
    if (*colon == ':' && colon > equals + 1 && colon[1])
        view->range[1] = strtod(colon + 1, &end);
    if (*end || !isnormal(view->range[1] - view->range[0]))
        return VXY_FAIL("expected NAME, or NAME=BLACK:WHITE with two different numbers, given '%s'",
                        text);
    *equals = '\0';
    return true;
}

/* The launchers come before Slurm, whose variables they inherit in an allocation. */
static bool find_rank(struct shard *shard)
{
    static const char *const variables[][2] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
        {"SLURM_PROCID", "SLURM_NTASKS"},
    };
    for (size_t i = 0; i < VXY_COUNT(variables); i++) {
        const char *rank = getenv(variables[i][0]);
        const char *size = getenv(variables[i][1]);
        if (rank && size)
            return (is_number(size, 1, INT_MAX, &shard->count) &&
                    is_number(rank, 0, shard->count - 1, &shard->index)) ||
                   VXY_FAIL("expected %s to be a rank below %s, given '%s' and '%s'",
                            variables[i][0], variables[i][1], rank, size);
    }
    return VXY_FAIL("auto found no rank from Open MPI, MPICH or Slurm; start vxlite with mpirun or "
                    "srun, or give I/N");
}

static bool parse_shard(char *text, void *member)
{
    struct shard *shard = member;
    const char *next = text;
    shard->is_launched = strcmp(text, "auto") == 0;
    if (shard->is_launched)
        return find_rank(shard);
    return (take_number(&next, 0, INT_MAX, &shard->index) && *next == '/' &&
            is_number(next + 1, shard->index + 1, INT_MAX, &shard->count)) ||
           VXY_FAIL("expected auto, or I/N with I from 0 to N - 1, given '%s'", text);
}

static const char *format_at(const void *, size_t index)
{
    const vxl_format_info_t *format = vxlGetFormat(index);
    return format ? format->name : nullptr;
}

static bool parse_raw(char *text, void *member)
{
    struct vxy_shape *raw = member;
    char *colon = strchr(text, ':');
    bool has_format = colon || strspn(text, "0123456789") == 0;
    const char *size = colon ? colon + 1 : has_format ? nullptr : text;
    if (size && !(take_number(&size, 1, VXL_MAX_DIMENSION, &raw->width) && *size == 'x' &&
                  is_number(size + 1, 1, VXL_MAX_DIMENSION, &raw->height)))
        return VXY_FAIL("expected a format and a size such as nv12:1280x720, given '%s'", text);
    if (colon)
        *colon = '\0';
    ptrdiff_t index =
        has_format ? vxy_find("format", text, (struct vxy_names){format_at, nullptr, true}) : 0;
    if (has_format && index >= 0)
        raw->format = vxlGetFormat(index)->format;
    return index >= 0;
}

static bool parse_rate(char *text, void *member)
{
    char *end;
    double rate = strtod(text, &end);
    if (*end || !(rate >= 0.001 && rate <= 1000))
        return VXY_FAIL("expected a number from 0.001 to 1000, given '%s'", text);
    *(struct vxy_rate *)member = (struct vxy_rate){(int)lround(rate * 1000), 1000};
    return true;
}

#define ON_FILES "GRAPH name=FILE... [option]..."

const struct command_info command_table[] = {
    {"run", ON_FILES, "run a YAML graph on files, folders or clips", command_run},
    {"plan", ON_FILES, "show its steps, transfers and memory", command_plan},
    {"bench", ON_FILES, "time it, without file I/O", command_bench},
    {"merge", "TABLE PART...", "join the tables that shards wrote", command_merge},
    {"nodes", "[NAME] [--markdown]", "list the ops, or describe one", command_nodes, vxy_op_names},
    {"targets", "", "list the targets and devices", command_targets},
    {"completion", "SHELL", "print the completions for bash, zsh or fish", command_completion,
     shell_names},
    {"manual", "", "print the manual page", command_manual},
    {},
};

#define GRAPHS "run plan bench"
#define AT(member) .offset = offsetof(struct options, member)

const struct option_info option_table[] = {
    {"set", "KEY=VALUE", GRAPHS, "set one of the graph's params; the value is YAML", parse_setting,
     AT(settings)},
    {"target", "T", GRAPHS " targets",
     "cpu (the default), opencl, cuda, auto, or an instruction set", parse_target, AT(target),
     .choices = vxy_target_names},
    {"device", "D", GRAPHS " targets",
     "the opencl or cuda device, by its index or a part of its name", parse_text, AT(device)},
    {"threads", "N", GRAPHS, "CPU threads, 1 to 256 (default: one for each core)", parse_threads,
     AT(threads)},
    {"module", "LIBRARY", GRAPHS, "load user kernels, as vxLoadKernels does", parse_text,
     AT(module)},
    {"raw", "FORMAT:WxH", GRAPHS, "the layout of raw frames, such as nv12:1280x720", parse_raw,
     AT(raw)},
    {"resume", nullptr, "run", "keep what an earlier run of the same job finished", AT(resume)},
    {"shard", "I/N", "run", "do part I (from 0) of N; auto takes them from MPI or Slurm",
     parse_shard, AT(shard)},
    {"view", "NAME[=A:B]", "run", "save an output as an 8-bit picture, with A black and B white",
     parse_view, AT(views)},
    {"all-fields", nullptr, "run", "write every field of a keypoint", AT(all_fields)},
    {"fps", "N", "run", "a video's frames a second (default: the input's, or 30)", parse_rate,
     AT(rate)},
    {"quiet", nullptr, "run", "print errors only", AT(quiet)},
    {"dump", "NAME=FILE", "run", "save any named data, such as a virtual image", parse_dump,
     AT(dumps)},
    {"trace", "FILE", "run", "write a timeline for Perfetto, as .json", parse_trace, AT(trace)},
    {"draw", "FILE", "plan", "draw it with Graphviz, as .svg, .png, .pdf or .dot (- prints DOT)",
     parse_drawing, AT(draw)},
    {"runs", "N", "bench", "how many runs to time (default: a second's worth, at least 5)",
     parse_runs, AT(runs)},
    {"resident", nullptr, "bench", "leave the data on the GPU, so that no transfer is timed",
     AT(resident)},
    {"json", nullptr, "bench", "print the result as JSON", AT(json)},
    {"markdown", nullptr, "nodes", "print the reference as Markdown", AT(markdown)},
    {"help", nullptr, nullptr, "show this text", AT(help)},
    {"version", nullptr, nullptr, "show the version", AT(version)},
    {},
};

/* No command's name is a part of another's. */
bool takes_option(const struct command_info *command, const struct option_info *option)
{
    return !option->commands || strstr(option->commands, command->name);
}
