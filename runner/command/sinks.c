/* Works out from an output's name how its frames are kept. */
#include <stdlib.h>
#include <sys/stat.h>

#include "runner/command/job.h"
#include "runner/files/images.h"
#include "runner/files/records.h"

bool is_standard_output(const struct sink *sink)
{
    return strcmp(sink->template, "-") == 0;
}

bool has_keys(const struct sink *sink)
{
    return !sink->is_image &&
           (sink->kind != SINK_FILES || vxy_has_extension(sink->template, ".jsonl"));
}

static enum sink_kind kind_of(const struct job *job, const struct sink *sink, const char *path)
{
    if (is_standard_output(sink) || vxy_is_video(path))
        return SINK_STREAM;
    if (sink->fields & FIELD_FRAME)
        return SINK_FILES;
    if (sink->is_image)
        return vxy_is_raw(path) ? SINK_STREAM : SINK_FILES;
    if (vxy_has_extension_in(path, ".json .npy"))
        return SINK_FILES;
    if (sink->fields)
        return job->has_clips ? SINK_STREAM : SINK_FILES;
    return has_many_frames(job) || vxy_has_extension(path, ".jsonl") ? SINK_TABLE : SINK_FILES;
}

static bool refuse_extension(const vxl_port_info_t *port, const char *path, const char *extensions)
{
    const char *type = vxy_choice_name(vxy_object_types, port->type);
    vxy_set_error("%s: expected the %s '%s' to go to a file that ends in ", path,
                  type ? type : "output", port->name);
    for (const char *next = extensions; *next; next += strspn(next, " ")) {
        int length = (int)strcspn(next, " ");
        const char *separator = next == extensions ? "" : next[length] ? ", " : " or ";
        vxy_set_error("%s%s%.*s", vxy_error_text(), separator, length, next);
        next += length;
    }
    return VXY_FAIL("%s; a folder ends in /", vxy_error_text());
}

bool check_extension(const struct job *job, const struct sink *sink, const char *path)
{
    const vxl_port_info_t *port = job->outputs[sink->first].port;
    const char *extensions = sink->is_image ? VXY_IMAGE_EXTENSIONS " " VXY_VIDEO_OUTPUT_EXTENSIONS
                                                                   " .raw .yuv"
                                            : VXY_RECORD_EXTENSIONS;
    if (is_standard_output(sink))
        return true;
    if (!vxy_has_extension_in(path, extensions) && !(sink->is_image && vxy_is_raw(path)))
        return refuse_extension(port, path, extensions);
    if (vxy_is_video(path) && !vxy_video())
        return VXY_FAIL_IN(path);
    return kind_of(job, sink, path) == sink->kind ||
           VXY_FAIL("%s: '%s' cannot go to both clips and stills", path, port->name);
}

/* A folder stands for a template inside it. */
static char *template_for(const struct job *job, const char *spec, bool is_image)
{
    struct stat info;
    bool has_slash = spec[strlen(spec) - 1] == '/';
    char *template = nullptr;
    if (!has_slash && (strcmp(spec, "-") == 0 || stat(spec, &info) != 0 || !S_ISDIR(info.st_mode)))
        return strdup(spec);
    return asprintf(&template, "%s%s{name}%s%s", spec, has_slash ? "" : "/",
                    job->has_clips ? "_{frame}" : "", is_image ? ".png" : ".json") < 0
               ? nullptr
               : template;
}

static bool add_output(struct job *job, size_t index)
{
    const struct output *output = &job->outputs[index];
    vx_enum type = output->port->type;
    if (type == VX_TYPE_PYRAMID || type == VX_TYPE_OBJECT_ARRAY)
        return VXY_FAIL("%s: a file holds one element of '%s'; list '%s[0]' in the graph's outputs",
                        output->spec, output->port->name, output->port->name);
    if (type != VX_TYPE_IMAGE && !vxy_has_grid(type))
        return VXY_FAIL("%s: no file holds an output such as '%s'", output->spec,
                        output->port->name);
    struct sink *sink = &job->sinks[job->sink_count];
    if (index > 0 && output[-1].spec == output->spec && type != VX_TYPE_IMAGE &&
        !sink[-1].is_image) {
        sink[-1].count++;
        return true;
    }
    job->sink_count++;
    *sink = (struct sink){template_for(job, output->spec, type == VX_TYPE_IMAGE), .first = index,
                          .count = 1, .is_image = type == VX_TYPE_IMAGE};
    return vxy_allocated(sink->template) && scan_template(sink->template, &sink->fields);
}

static bool classify(struct job *job)
{
    char path[PATH_MAX];
    for (struct sink *sink = job->sinks; sink < job->sinks + job->sink_count; sink++) {
        if (!expand_template(job, sink->template, 0, 0, path))
            return false;
        sink->kind = kind_of(job, sink, path);
    }
    return true;
}

static const struct sink *find_one_frame_sink(const struct job *job)
{
    for (const struct sink *sink = job->sinks; sink < job->sinks + job->sink_count; sink++) {
        if (sink->kind == SINK_FILES && !(sink->fields & FIELD_FRAME))
            return sink;
    }
    return nullptr;
}

static bool has_video_input(const struct job *job)
{
    for (size_t i = 0; i < job->input_count; i++) {
        for (size_t source = 0; source < job->source_count; source++) {
            if (vxy_is_video(input_path(&job->inputs[i], source)))
                return true;
        }
    }
    return false;
}

/* A raw file may hold a single frame, and then needs no {frame}. */
static bool settle_frames(struct job *job)
{
    const struct sink *sink = job->has_clips ? find_one_frame_sink(job) : nullptr;
    if (!sink)
        return true;
    if (has_video_input(job))
        return VXY_FAIL(
            "%s holds one frame, and a clip has many; put {frame} in its name, or use %s",
            sink->template, sink->is_image ? "a video such as .mp4" : ".csv or .jsonl");
    job->has_clips = false;
    job->has_stills = true;
    return classify(job);
}

static bool check_keys(const struct job *job, const struct sink *sink)
{
    for (size_t i = sink->first; has_keys(sink) && i < sink->first + sink->count; i++) {
        const char *name = job->outputs[i].port->name;
        if (strcmp(name, "source") == 0 || strcmp(name, "frame") == 0)
            return VXY_FAIL("%s: a table has a key '%s' of its own; give the output another name",
                            sink->template, name);
    }
    return true;
}

static bool check_sink(const struct job *job, const struct sink *sink)
{
    size_t lists = 0;
    for (size_t i = sink->first; i < sink->first + sink->count; i++)
        lists += job->outputs[i].port->type != VX_TYPE_SCALAR;
    if (sink->count > 1 && vxy_has_extension(sink->template, ".npy"))
        return VXY_FAIL("%s: a .npy file holds one output; give each its own, or use .json",
                        sink->template);
    if (lists > 1 && vxy_has_extension(sink->template, ".csv"))
        return VXY_FAIL("%s: a .csv file holds one list; give each its own, or use .jsonl",
                        sink->template);
    if (sink->kind == SINK_STREAM && (sink->fields & FIELD_FRAME))
        return VXY_FAIL("%s: a video holds every frame, so its name takes no {frame}",
                        sink->template);
    if (sink->kind == SINK_STREAM && !sink->fields && job->options->shard.count > 1)
        return VXY_FAIL("%s: shards cannot share it; write a file for each source, with {name}",
                        sink->template);
    return check_keys(job, sink);
}

enum status make_sinks(struct job *job)
{
    bool ok = true;
    for (size_t i = 0; ok && i < job->output_count; i++)
        ok = add_output(job, i);
    ok = ok && classify(job) && settle_frames(job);
    for (size_t i = 0; ok && i < job->sink_count; i++)
        ok = check_sink(job, &job->sinks[i]);
    return ok ? STATUS_OK : STATUS_USAGE;
}
