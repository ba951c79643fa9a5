/* All outputs or none: each is written beside its destination, and they are renamed together. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/files/files.h"

struct destination {
    char path[PATH_MAX]; /* with links resolved, so that an output goes through one */
    char temporary[PATH_MAX];
    struct stat existing;
    bool exists;
    enum {
        NOT_STARTED,
        IN_TEMPORARY,
        EXCHANGED, /* the temporary name now holds the old file */
        RENAMED
    } state;
};

static bool fail_with_errno(void)
{
    return VXY_FAIL("%s", strerror(errno));
}

/* For a path at which there is nothing yet. */
static bool resolve_new(const char *path, char resolved[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX] = ".";
    char real_folder[PATH_MAX];
    if (slash)
        snprintf(folder, sizeof folder, "%.*s", (int)(slash + 1 - path), path);
    if (!realpath(folder, real_folder))
        return VXY_FAIL("the folder %s: %s", folder, strerror(errno));
    return snprintf(resolved, PATH_MAX, "%s/%s", real_folder, slash ? slash + 1 : path) <
               PATH_MAX ||
           VXY_FAIL("%s", strerror(ENAMETOOLONG));
}

static bool resolve(const char *path, struct destination *to)
{
    to->exists = stat(path, &to->existing) == 0;
    if (!to->exists && errno != ENOENT)
        return fail_with_errno();
    if (to->exists && !S_ISREG(to->existing.st_mode))
        return VXY_FAIL("expected a file, given a %s",
                        S_ISDIR(to->existing.st_mode) ? "folder" : "device or a pipe");
    if (to->exists && (!realpath(path, to->path) || access(path, W_OK) != 0))
        return fail_with_errno();
    if (!to->exists && lstat(path, &to->existing) == 0)
        return VXY_FAIL("it is a link to a file that does not exist");
    if (!to->exists && !resolve_new(path, to->path))
        return false;
    int folder = (int)(strrchr(to->path, '/') + 1 - to->path);
    if (snprintf(to->temporary, PATH_MAX, "%.*s.vxlite-XXXXXX", folder, to->path) >= PATH_MAX)
        return VXY_FAIL("%s", strerror(ENAMETOOLONG));
    return true;
}

static bool open_temporary(struct destination *to, FILE **file)
{
    int descriptor = mkostemp(to->temporary, O_CLOEXEC);
    if (descriptor < 0)
        return VXY_FAIL("cannot create a file in its folder: %s", strerror(errno));
    to->state = IN_TEMPORARY;
    mode_t mask = umask(0);
    umask(mask);
    /* Some file systems have no modes, and the output is no worse for it. */
    (void)fchmod(descriptor, to->exists ? to->existing.st_mode & 0777 : 0666 & ~mask);
    *file = fdopen(descriptor, "wb");
    if (*file)
        return true;
    close(descriptor);
    return VXY_FAIL("out of memory");
}

/* Only creating a file shows for certain that the folder takes one. */
static bool try_folder(struct destination *to)
{
    FILE *file = NULL;
    bool ok = open_temporary(to, &file);
    if (ok)
        fclose(file);
    if (to->state == IN_TEMPORARY)
        unlink(to->temporary);
    return ok;
}

static bool check_not_read(const struct destination *to, const char *const *paths, size_t count)
{
    for (size_t i = 0; to->exists && i < count; i++) {
        struct stat info;
        if (stat(paths[i], &info) == 0 && info.st_dev == to->existing.st_dev &&
            info.st_ino == to->existing.st_ino)
            return VXY_FAIL("an output may not overwrite the input %s", paths[i]);
    }
    return true;
}

bool vxy_check_destinations(const struct vxy_output *outputs, size_t count,
                            const char *const *read_paths, size_t read_count)
{
    struct destination *all = calloc(count + 1, sizeof *all);
    if (!all)
        return VXY_FAIL("out of memory");
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = resolve(outputs[i].path, &all[i]) && check_not_read(&all[i], read_paths, read_count) &&
             try_folder(&all[i]);
        for (size_t j = 0; ok && j < i; j++) {
            if (strcmp(all[i].path, all[j].path) == 0)
                ok = VXY_FAIL("the outputs '%s' and '%s' would go to the same file",
                              outputs[j].port->name, outputs[i].port->name);
        }
        if (!ok)
            vxy_set_error("%s: %s", outputs[i].path, vxy_error_text());
    }
    free(all);
    return ok;
}

static bool write_temporary(const struct vxy_output *output, struct destination *to)
{
    FILE *file = NULL;
    if (!resolve(output->path, to) || !open_temporary(to, &file))
        return false;
    bool ok = vxy_write_output(output, file) && (!ferror(file) || fail_with_errno());
    bool closed = fclose(file) == 0;
    return ok && (closed || fail_with_errno());
}

static bool exchange(const struct destination *to)
{
    return renameat2(AT_FDCWD, to->temporary, AT_FDCWD, to->path, RENAME_EXCHANGE) == 0;
}

/* An exchange can be undone. Not every file system has it. */
static bool put_in_place(struct destination *to)
{
    if (to->exists && exchange(to))
        to->state = EXCHANGED;
    else if (rename(to->temporary, to->path) == 0)
        to->state = RENAMED;
    return to->state != IN_TEMPORARY || fail_with_errno();
}

static void finish(const struct destination *to, bool keep)
{
    if (to->state == IN_TEMPORARY || (to->state == EXCHANGED && (keep || exchange(to))))
        unlink(to->temporary);
    else if (to->state == RENAMED && !keep && !to->exists)
        unlink(to->path);
}

static volatile sig_atomic_t interruption;

static void note_signal(int number)
{
    interruption = number;
}

/* Holds back the signals that would end the process, until the temporary files are gone. */
static void defer_signals(bool defer)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
    static struct sigaction earlier[VXY_COUNT(numbers)];
    struct sigaction noting = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < VXY_COUNT(numbers); i++) {
        if (defer)
            sigaction(numbers[i], NULL, &earlier[i]);
        if (earlier[i].sa_handler != SIG_IGN)
            sigaction(numbers[i], defer ? &noting : &earlier[i], NULL);
    }
    /* A file over its size limit has been reported as a failed write. */
    if (!defer && interruption && interruption != SIGXFSZ)
        raise(interruption);
    if (!defer)
        interruption = 0;
}

static bool write_and_rename(const struct vxy_output *outputs, struct destination *all,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!write_temporary(&outputs[i], &all[i]))
            return VXY_FAIL("%s: %s", outputs[i].path, vxy_error_text());
        if (interruption)
            return VXY_FAIL("interrupted");
    }
    for (size_t i = 0; i < count; i++) {
        if (!put_in_place(&all[i]))
            return VXY_FAIL("%s: %s", outputs[i].path, vxy_error_text());
    }
    return true;
}

bool vxy_save_outputs(const struct vxy_output *outputs, size_t count)
{
    struct destination *all = calloc(count + 1, sizeof *all);
    if (!all)
        return VXY_FAIL("out of memory");
    defer_signals(true);
    bool ok = write_and_rename(outputs, all, count);
    for (size_t i = 0; i < count; i++)
        finish(&all[i], ok);
    defer_signals(false);
    free(all);
    return ok;
}
