/* Lists the files of folders and patterns, and matches those of several inputs by name. */
#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "runner/command/job.h"
#include "runner/files/images.h"

#define WILDCARDS "*?["
#define VALUE_EXTENSIONS ".json .yaml .yml .npy .csv"

const char *input_path(const struct input *input, size_t source)
{
    return input->kind == ONE_FILE ? input->spec : input->files[source].path;
}

const char *source_path(const struct job *job, size_t source)
{
    return job->lead ? input_path(job->lead, source) : job->graph_path;
}

bool has_many_frames(const struct job *job)
{
    return job->has_clips || (job->lead && job->lead->kind != ONE_FILE);
}

bool holds_frames(const struct job *job, const struct input *input, size_t source)
{
    const char *path = input_path(input, source);
    bool has_layout = job->options->raw.format || job->options->raw.width;
    return input->port->type == VX_TYPE_IMAGE &&
           (vxy_is_video(path) || vxy_is_raw(path) ||
            (has_layout && !vxy_has_extension_in(path, VXY_IMAGE_EXTENSIONS)));
}

bool is_clip(const struct job *job, const struct input *input, size_t source)
{
    return job->has_clips && holds_frames(job, input, source);
}

bool source_has_clip(const struct job *job, size_t source)
{
    for (size_t i = 0; i < job->input_count; i++) {
        if (is_clip(job, &job->inputs[i], source))
            return true;
    }
    return false;
}

static bool suits(const struct input *input, const char *path)
{
    if (input->port->type != VX_TYPE_IMAGE)
        return vxy_has_extension_in(path, VALUE_EXTENSIONS);
    return vxy_has_extension_in(path, VXY_IMAGE_EXTENSIONS) || vxy_is_video(path) ||
           vxy_is_raw(path);
}

static const char *pattern_of(const struct input *input)
{
    return input->kind == FOLDER ? "*" : input->spec + input->folder_length;
}

bool would_list(const struct input *input, const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' &&
           fnmatch(pattern_of(input), path + length + 1, FNM_PATHNAME | FNM_PERIOD) == 0 &&
           (input->kind == PATTERN || suits(input, path));
}

static char *match_of(const struct input *input, const char *path)
{
    const char *pattern = pattern_of(input);
    const char *name = path + input->folder_length;
    size_t before = strcspn(pattern, WILDCARDS);
    size_t after = 0;
    for (size_t i = strlen(pattern); i > before && !strchr("*?]", pattern[i - 1]); i--)
        after++;
    size_t end = strlen(name) > after ? strlen(name) - after : 0;
    const char *dot = strrchr(name, '.');
    if (dot && !strchr(dot, '/') && (size_t)(dot - name) < end)
        end = dot - name;
    return end > before ? strndup(name + before, end - before) : strdup("");
}

/* The folder that a spec starts with is taken as it is, whatever characters it has. */
static char *glob_for(const struct input *input)
{
    size_t length = input->kind == FOLDER ? strlen(input->spec) : input->folder_length;
    while (input->kind == FOLDER && length > 0 && input->spec[length - 1] == '/')
        length--;
    const char *pattern = input->kind == FOLDER ? "/*" : pattern_of(input);
    char *text = malloc(2 * length + strlen(pattern) + 1);
    char *next = text;
    for (size_t i = 0; text && i < length; i++) {
        if (strchr(WILDCARDS "\\", input->spec[i]))
            *next++ = '\\';
        *next++ = input->spec[i];
    }
    if (text)
        memcpy(next, pattern, strlen(pattern) + 1);
    return text;
}

/* A folder that cannot be read would otherwise pass for an empty one. */
static int on_unreadable(const char *folder, int error)
{
    vxy_set_error("%s: %s", folder, strerror(error));
    return error != ENOENT && error != ENOTDIR;
}

static bool take_found(struct input *input, const glob_t *found)
{
    input->files = calloc(found->gl_pathc + 1, sizeof *input->files);
    if (!vxy_allocated(input->files))
        return false;
    for (size_t i = 0; i < found->gl_pathc; i++) {
        const char *path = found->gl_pathv[i];
        if (path[strlen(path) - 1] == '/')
            continue;
        if (input->kind == FOLDER && !suits(input, path)) {
            if (input->left_out++ == 0 && !vxy_allocated(input->first_left_out = strdup(path)))
                return false;
            continue;
        }
        if (input->kind == FOLDER)
            input->folder_length = strrchr(path, '/') + 1 - path;
        struct listed_file *file = &input->files[input->count++];
        *file = (struct listed_file){strdup(path), match_of(input, path)};
        if (!vxy_allocated(file->path) || !vxy_allocated(file->match))
            return false;
    }
    return input->count > 0 || VXY_FAIL("%s: %s", input->spec,
                                        input->kind == PATTERN ? "no file matches"
                                        : input->port->type == VX_TYPE_IMAGE
                                            ? "the folder has no images or clips"
                                            : "the folder has none of " VALUE_EXTENSIONS);
}

static bool is_folder(const char *path, size_t length)
{
    char start[PATH_MAX];
    struct stat info;
    snprintf(start, sizeof start, "%.*s", (int)length, path);
    return stat(start, &info) == 0 && S_ISDIR(info.st_mode);
}

static bool list_files(struct input *input)
{
    const char *spec = input->spec;
    struct stat info;
    if (strcmp(spec, "-") == 0)
        return true;
    if (lstat(spec, &info) == 0 || !strpbrk(spec, WILDCARDS))
        input->kind = is_folder(spec, strlen(spec)) ? FOLDER : ONE_FILE;
    else
        input->kind = PATTERN;
    if (input->kind == ONE_FILE)
        return true;
    for (const char *slash = spec; input->kind == PATTERN && (slash = strchr(slash, '/'));) {
        if (is_folder(spec, ++slash - spec))
            input->folder_length = slash - spec;
    }
    if (input->kind == PATTERN && strstr(pattern_of(input), "**"))
        return VXY_FAIL("%s: ** is not supported; write */ for each level of folders", spec);
    char *pattern = glob_for(input);
    if (!vxy_allocated(pattern))
        return false;
    glob_t found = {};
    int result = glob(pattern, GLOB_MARK | GLOB_NOSORT, on_unreadable, &found);
    bool ok = result != GLOB_ABORTED && (result != GLOB_NOSPACE || vxy_allocated(nullptr)) &&
              take_found(input, &found);
    globfree(&found);
    free(pattern);
    return ok;
}

void free_listing(struct input *input)
{
    for (size_t i = 0; i < input->count; i++) {
        free(input->files[i].path);
        free(input->files[i].match);
    }
    free(input->files);
    free(input->first_left_out);
}

/* Numbers count by their values, so that frame2 comes before frame10. */
static int compare_files(const void *a, const void *b)
{
    const struct listed_file *first = a;
    const struct listed_file *second = b;
    int order = strverscmp(first->match, second->match);
    return order ? order : strcmp(first->path, second->path);
}

static bool check_distinct(const struct input *input)
{
    for (size_t i = 1; i < input->count; i++) {
        const struct listed_file *file = &input->files[i];
        if (strcmp(file[-1].match, file->match) == 0)
            return VXY_FAIL(
                "%s and %s both go by the name '%s', so '%s' cannot be matched with the "
                "other inputs; give it a pattern that takes only one",
                file[-1].path, file->path, file->match, input->port->name);
    }
    return true;
}

static bool check_matched(const struct input *first, const struct input *second)
{
    size_t i = 0;
    while (i < first->count && i < second->count &&
           strcmp(first->files[i].match, second->files[i].match) == 0)
        i++;
    if (i == first->count && i == second->count)
        return true;
    bool first_is_odd =
        i == second->count ||
        (i < first->count && compare_files(&first->files[i], &second->files[i]) < 0);
    const struct listed_file *odd = &(first_is_odd ? first : second)->files[i];
    const struct input *other = first_is_odd ? second : first;
    return VXY_FAIL("%s: %s=%s has no file to match the name '%s'", odd->path, other->port->name,
                    other->spec, odd->match);
}

static bool match_inputs(struct job *job)
{
    for (size_t i = 0; i < job->input_count; i++) {
        struct input *input = &job->inputs[i];
        if (input->kind == ONE_FILE)
            continue;
        qsort(input->files, input->count, sizeof *input->files, compare_files);
        if (!job->lead)
            job->lead = input;
        else if (!check_distinct(job->lead) || !check_distinct(input) ||
                 !check_matched(job->lead, input))
            return false;
    }
    job->source_count = job->lead ? job->lead->count : 1;
    return true;
}

static bool check_standard_input(const struct job *job)
{
    size_t readers = 0;
    for (size_t i = 0; i < job->input_count; i++)
        readers += strcmp(job->inputs[i].spec, "-") == 0 ? job->source_count : 0;
    return readers <= 1 ||
           VXY_FAIL("standard input can be read only once: by one input, and not in a batch");
}

/* Without a folder or a pattern: a clip, or else an image, or else any. */
static void choose_lead(struct job *job)
{
    int best = -1;
    for (size_t i = 0; i < job->input_count; i++) {
        const struct input *input = &job->inputs[i];
        int rank = holds_frames(job, input, 0) + (input->port->type == VX_TYPE_IMAGE);
        if (rank > best) {
            best = rank;
            job->lead = input;
        }
    }
}

bool list_sources(struct job *job)
{
    for (size_t i = 0; i < job->input_count; i++) {
        if (!list_files(&job->inputs[i]))
            return false;
    }
    if (!match_inputs(job) || !check_standard_input(job))
        return false;
    if (!job->lead)
        choose_lead(job);
    size_t clips = 0;
    job->has_clips = true;
    for (size_t source = 0; source < job->source_count; source++)
        clips += source_has_clip(job, source);
    job->has_clips = clips > 0;
    job->has_stills = clips < job->source_count;
    return true;
}
