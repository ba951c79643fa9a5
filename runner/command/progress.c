#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "runner/command/batch.h"

enum {
    BAR_WIDTH = 24,
    BAR_INTERVAL_MS = 100,
    LINE_INTERVAL_MS = 5000,
};

double now_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* They may be pictures in a format that vxlite does not read. */
static void note_left_out(const struct job *job)
{
    for (const struct input *input = job->inputs; input < job->inputs + job->input_count; input++) {
        if (input->left_out > 0)
            fprintf(stderr, "note: %s=%s leaves out %zu file%s of another kind, such as %s\n",
                    input->port->name, input->spec, input->left_out, plural(input->left_out),
                    input->first_left_out);
    }
}

void start_progress(struct progress *progress, const struct job *job, size_t total)
{
    struct shard shard = job->options->shard;
    const char *terminal = getenv("TERM");
    *progress = (struct progress){
        .is_shown = !job->options->quiet && has_many_frames(job),
        /* Shards may share a terminal. */
        .is_terminal = isatty(STDERR_FILENO) && shard.count <= 1 &&
                       !(terminal && strcmp(terminal, "dumb") == 0),
        .counts_frames = job->has_clips,
        .total = total,
        .start_ms = now_ms(),
        .shown_ms = now_ms(),
    };
    if (progress->is_shown && shard.index == 0)
        note_left_out(job);
    if (shard.count > 0)
        snprintf(progress->label, sizeof progress->label, "shard %u/%u: ", shard.index,
                 shard.count);
}

static void describe(const struct progress *progress, char *text, size_t size)
{
    int used = snprintf(text, size, "%s%zu of %zu done", progress->label,
                        progress->kept + progress->done, progress->total);
    if (progress->kept)
        used += snprintf(text + used, size - used, " (%zu from an earlier run)", progress->kept);
    if (progress->failed)
        used += snprintf(text + used, size - used, ", %zu failed", progress->failed);
    if (progress->counts_frames)
        snprintf(text + used, size - used, ", %zu frame%s", progress->frames,
                 plural(progress->frames));
}

static void draw_bar(struct progress *progress, double share, const char *line)
{
    char bar[BAR_WIDTH + 1] = "";
    char text[512];
    struct winsize window = {};
    memset(bar, '#', (size_t)(share * BAR_WIDTH));
    snprintf(text, sizeof text, "[%-*s] %s", BAR_WIDTH, bar, line);
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, text);
    progress->has_bar = true;
}

void show_progress(struct progress *progress)
{
    double now = now_ms();
    if (!progress->is_shown ||
        now - progress->shown_ms < (progress->is_terminal ? BAR_INTERVAL_MS : LINE_INTERVAL_MS))
        return;
    progress->shown_ms = now;
    double seconds = (now - progress->start_ms) / 1000;
    double worked = (double)(progress->done + progress->failed) + progress->share;
    double left = fmax(0, (double)(progress->total - progress->kept) - worked);
    char state[256];
    char estimate[48] = "";
    char line[384];
    describe(progress, state, sizeof state);
    if (worked > 0)
        snprintf(estimate, sizeof estimate, ", %.0f s left", ceil(left * seconds / worked));
    snprintf(line, sizeof line, "%s, %.1f a second%s", state, (double)progress->frames / seconds,
             estimate);
    if (progress->is_terminal)
        draw_bar(progress, 1 - left / (double)progress->total, line);
    else
        print_line(progress, line);
}

void print_line(struct progress *progress, const char *text)
{
    fprintf(stderr, "%s%s\n", progress->has_bar ? "\r\033[K" : "", text);
    progress->has_bar = false;
}

void end_progress(struct progress *progress, size_t verifications)
{
    char state[256];
    char line[384];
    describe(progress, state, sizeof state);
    snprintf(line, sizeof line, "%s, in %.2f s; the graph was verified %zu time%s", state,
             (now_ms() - progress->start_ms) / 1000, verifications, plural(verifications));
    if (progress->is_shown)
        print_line(progress, line);
}
