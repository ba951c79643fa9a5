#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/command/job.h"

struct read_file {
    dev_t device;
    ino_t inode;
    const char *path;
};

static int compare_files(const void *a, const void *b)
{
    const struct read_file *first = a;
    const struct read_file *second = b;
    if (first->device != second->device)
        return first->device < second->device ? -1 : 1;
    return (first->inode > second->inode) - (first->inode < second->inode);
}

/* Notes the file, and mixes it into the stamp. */
static uint64_t add_file(struct ledger *ledger, uint64_t stamp, const char *path)
{
    struct stat info;
    bool is_standard = strcmp(path, "-") == 0;
    stamp = vxy_mix_text(stamp, path);
    if ((is_standard ? fstat(STDIN_FILENO, &info) : stat(path, &info)) != 0)
        return stamp;
    ledger->files[ledger->count++] = (struct read_file){info.st_dev, info.st_ino, path};
    const int64_t state[] = {info.st_size, info.st_mtim.tv_sec, info.st_mtim.tv_nsec};
    return S_ISREG(info.st_mode) && !is_standard ? vxy_mix(stamp, state, sizeof state) : 0;
}

/* The target and the threads are left out, since they change no result. */
static uint64_t add_shared(struct ledger *ledger, const struct job *job)
{
    const struct options *options = job->options;
    const char *path;
    uint64_t stamp = add_file(ledger, vxy_mix_text(VXY_FIRST_STAMP, VXL_VERSION), job->graph_path);
    for (vx_uint32 i = 0; (path = vxlGetGraphDataPath(job->file, i)); i++)
        stamp = add_file(ledger, stamp, path);
    if (options->module)
        stamp = add_file(ledger, stamp, options->module);
    for (const vxl_setting_t *setting = options->settings; setting->name; setting++)
        stamp = vxy_mix_text(vxy_mix_text(stamp, setting->name), setting->value);
    for (const struct input *input = job->inputs; input < job->inputs + job->input_count; input++) {
        stamp = vxy_mix_text(stamp, input->port->name);
        if (input->kind == ONE_FILE)
            stamp = add_file(ledger, stamp, input->spec);
    }
    stamp = vxy_mix(stamp, &options->raw, sizeof options->raw);
    stamp = vxy_mix(stamp, &options->rate, sizeof options->rate);
    return vxy_mix_number(stamp, options->all_fields);
}

bool open_ledger(struct ledger *ledger, const struct job *job)
{
    size_t most = 0;
    while (vxlGetGraphDataPath(job->file, most))
        most++;
    most += 2; /* the graph and the module */
    for (size_t i = 0; i < job->input_count; i++)
        most += job->inputs[i].count + 1;
    *ledger = (struct ledger){.files = calloc(most, sizeof *ledger->files),
                              .stamps = calloc(job->source_count, sizeof *ledger->stamps)};
    if (!vxy_allocated(ledger->files) || !vxy_allocated(ledger->stamps))
        return false;
    uint64_t shared = add_shared(ledger, job);
    ledger->stamp = shared;
    for (size_t source = 0; source < job->source_count; source++) {
        uint64_t stamp = shared;
        for (size_t i = 0; i < job->input_count; i++) {
            if (job->inputs[i].kind != ONE_FILE)
                stamp = add_file(ledger, stamp, input_path(&job->inputs[i], source));
        }
        ledger->stamps[source] = stamp;
        ledger->stamp = stamp ? vxy_mix_number(ledger->stamp, stamp) : 0;
    }
    qsort(ledger->files, ledger->count, sizeof *ledger->files, compare_files);
    return true;
}

void close_ledger(struct ledger *ledger)
{
    free(ledger->files);
    free(ledger->stamps);
}

bool check_not_read(const struct ledger *ledger, const char *path)
{
    struct stat info;
    char resolved[PATH_MAX];
    bool is_standard = strcmp(path, "-") == 0;
    /* A path such as new/../a.png leads to its file only once the folder has been made. */
    if (!is_standard && !vxy_resolve_path(path, resolved))
        return false;
    if ((is_standard ? fstat(STDOUT_FILENO, &info) : stat(resolved, &info)) != 0 ||
        !S_ISREG(info.st_mode))
        return true;
    const struct read_file *file =
        bsearch(&(struct read_file){info.st_dev, info.st_ino}, ledger->files, ledger->count,
                sizeof *ledger->files, compare_files);
    return !file || VXY_FAIL("%s: an output may not overwrite the input %s", path, file->path);
}

uint64_t stamp_for(const struct job *job, const struct sink *sink, uint64_t stamp, size_t frame)
{
    for (size_t i = sink->first; i < sink->first + sink->count; i++) {
        const struct view *view = job->outputs[i].view;
        stamp = vxy_mix_text(stamp, job->outputs[i].port->name);
        if (view)
            stamp = vxy_mix(stamp, view->range, sizeof view->range);
    }
    return vxy_mix_number(vxy_mix_number(stamp, sink->kind), frame);
}
