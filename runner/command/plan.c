/* vxlite plan: as text, as DOT, or as a picture from Graphviz's dot. */
#include <ctype.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/command/engine.h"

static bool spawn_dot(char *format, FILE *source, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    char *arguments[] = {"dot", format, nullptr};
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return vxy_allocated(nullptr);
    error = posix_spawn_file_actions_adddup2(&actions, fileno(source), STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error)
        error = posix_spawnp(child, "dot", &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !error ||
           VXY_FAIL("cannot run Graphviz's dot: %s; install graphviz, or draw to a .dot file",
                    strerror(error));
}

/* The picture comes through a pipe, since dot does not report a write that fails. */
static bool run_dot(char *format, FILE *source, FILE *picture)
{
    int ends[2];
    pid_t child = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return VXY_FAIL("%s", strerror(errno));
    FILE *output = fdopen(ends[0], "rb");
    bool is_started = vxy_allocated(output) && spawn_dot(format, source, ends[1], &child);
    close(ends[1]);
    bool ok = is_started && vxy_copy_stream(output, picture);
    if (output)
        fclose(output);
    else
        close(ends[0]);
    int status = 0;
    bool has_ended = is_started && waitpid(child, &status, 0) == child;
    return ok && ((has_ended && WIFEXITED(status) && WEXITSTATUS(status) == 0) ||
                  VXY_FAIL("Graphviz's dot failed"));
}

static bool write_drawing(const char *path, const char *dot, FILE *file)
{
    if (vxy_has_extension_in(path, DOT_EXTENSIONS)) {
        fputs(dot, file);
        return true;
    }
    char format[16];
    snprintf(format, sizeof format, "-T%s", strrchr(path, '.') + 1);
    for (char *letter = format + 2; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    FILE *source = tmpfile();
    bool ok = (source && fputs(dot, source) >= 0 && fseek(source, 0, SEEK_SET) == 0) ||
              VXY_FAIL("no temporary file for dot to read: %s", strerror(errno));
    ok = ok && run_dot(format, source, file);
    if (source)
        fclose(source);
    return ok;
}

static bool save_drawing(const struct job *job, const char *path, const char *dot)
{
    struct ledger ledger;
    struct vxy_pending pending = {};
    vxy_hold_signals();
    bool ok = open_ledger(&ledger, job) && check_not_read(&ledger, path) &&
              vxy_begin_file(&pending, path, true) &&
              vxy_finish_file(&pending, write_drawing(path, dot, pending.file), 0);
    close_ledger(&ledger);
    vxy_release_signals();
    return ok;
}

static bool show_plan(const struct job *job, const struct instance *instance)
{
    const char *path = job->options->draw;
    const vx_char *text = path ? "digraph plan { label=\"There is nothing to compute.\" }\n"
                               : "There is nothing to compute.\n";
    if (instance->node_count > 0 &&
        !vxy_ok(vxQueryGraph(instance->graph, path ? VXL_GRAPH_PLAN_DOT : VXL_GRAPH_PLAN, &text,
                             sizeof text)))
        return false;
    if (path && strcmp(path, "-") != 0)
        return save_drawing(job, path, text);
    fputs(text, stdout);
    return true;
}

enum status command_plan(const struct options *options)
{
    struct single single;
    enum status status = open_single(&single, options);
    if (status == STATUS_OK && !show_plan(&single.job, &single.engine.instances[0]))
        status = STATUS_FAILED;
    close_single(&single);
    return status;
}
