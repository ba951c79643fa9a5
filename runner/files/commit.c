#include "runner/files/commit.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static bool remove_leftover(const char *temporary, bool wait)
{
    /* NFS locks only a file that is open for writing, which another user's cannot be. */
    int descriptor = vxy_open_locked(temporary, O_RDWR, wait);
    if (descriptor < 0 && errno == EACCES)
        descriptor = vxy_open_locked(temporary, O_RDONLY, wait);
    if (descriptor < 0)
        return errno == ENOENT;
    int error = unlink(temporary) == 0 ? 0 : errno;
    close(descriptor);
    errno = error;
    return error == 0;
}

static bool name_temporary(struct vxy_pending *to, const char *path)
{
    if (!vxy_resolve_path(path, to->path))
        return false;
    snprintf(to->name, sizeof to->name, "%s", path);
    const char *name = strrchr(to->path, '/') + 1;
    return vxy_check_path_length(snprintf(to->temporary, PATH_MAX,
                                          "%.*s.vxlite-%016" PRIx64 ".part", (int)(name - to->path),
                                          to->path, vxy_mix_text(VXY_FIRST_STAMP, name)),
                                 path);
}

void vxy_clear_leftover(const char *path)
{
    struct vxy_pending pending;
    if (name_temporary(&pending, path))
        remove_leftover(pending.temporary, false);
}

static bool check_destination(const char *path, struct stat *existing, bool *exists)
{
    *exists = stat(path, existing) == 0;
    if (!*exists && errno != ENOENT)
        return VXY_FAIL_ERRNO(path);
    if (!*exists)
        return lstat(path, existing) != 0 ||
               VXY_FAIL("%s: it is a link to a file that does not exist", path);
    if (!S_ISREG(existing->st_mode))
        return VXY_FAIL("%s: expected a file, given a %s", path,
                        S_ISDIR(existing->st_mode) ? "folder" : "device or a pipe");
    return access(path, W_OK) == 0 || VXY_FAIL_ERRNO(path);
}

static bool create_temporary(struct vxy_pending *to, bool wait)
{
    do
        to->lock = vxy_open_locked(to->temporary, O_RDWR | O_CREAT | O_EXCL, wait);
    while (to->lock < 0 && errno == EEXIST && remove_leftover(to->temporary, wait));
    if (to->lock >= 0)
        return true;
    if (errno == EWOULDBLOCK)
        return VXY_FAIL("%s: something else is being written to it", to->name);
    const char *slash = strrchr(to->name, '/');
    return VXY_FAIL("%s: cannot create a file in the folder %.*s: %s", to->name,
                    slash ? (int)(slash + 1 - to->name) : 1, slash ? to->name : ".",
                    strerror(errno));
}

bool vxy_begin_file(struct vxy_pending *pending, const char *path, bool wait)
{
    struct stat existing;
    if (!check_destination(path, &existing, &pending->exists) || !name_temporary(pending, path) ||
        !create_temporary(pending, wait))
        return false;
    pending->state = VXY_IN_TEMPORARY;
    /* Some file systems have no modes, and the output is no worse for it. */
    if (pending->exists)
        (void)fchmod(pending->lock, existing.st_mode & 0777);
    /* The stream is closed first, which is when a network file system reports errors. */
    int descriptor = fcntl(pending->lock, F_DUPFD_CLOEXEC, 0);
    pending->file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    if (pending->file)
        return true;
    (void)VXY_FAIL_ERRNO(path);
    if (descriptor >= 0)
        close(descriptor);
    vxy_discard_file(pending);
    return false;
}

bool vxy_end_file(struct vxy_pending *pending, bool written, uint64_t stamp)
{
    bool ok = ferror(pending->file) ? VXY_FAIL_ERRNO(pending->name)
                                    : written || VXY_FAIL_IN(pending->name);
    bool closed = fclose(pending->file) == 0;
    pending->file = nullptr;
    if (!ok || !closed)
        return ok && VXY_FAIL_ERRNO(pending->name);
    vxy_set_stamp(pending->lock, stamp);
    return true;
}

static bool exchange(const struct vxy_pending *to)
{
    return renameat2(AT_FDCWD, to->temporary, AT_FDCWD, to->path, RENAME_EXCHANGE) == 0;
}

/* An exchange can be undone. Not every file system has it. */
static bool put_in_place(struct vxy_pending *to)
{
    if (to->exists && exchange(to))
        to->state = VXY_EXCHANGED;
    else if (rename(to->temporary, to->path) == 0)
        to->state = VXY_RENAMED;
    return to->state != VXY_IN_TEMPORARY || VXY_FAIL_ERRNO(to->name);
}

static void finish(struct vxy_pending *to, bool keep)
{
    if (to->state == VXY_NOT_STARTED)
        return;
    if (to->file)
        fclose(to->file);
    if (to->state == VXY_IN_TEMPORARY || (to->state == VXY_EXCHANGED && (keep || exchange(to))))
        unlink(to->temporary);
    else if (to->state == VXY_RENAMED && !keep && !to->exists)
        unlink(to->path);
    close(to->lock);
    to->file = nullptr;
    to->state = VXY_NOT_STARTED;
}

bool vxy_commit_files(struct vxy_pending *all, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = all[i].state == VXY_NOT_STARTED || put_in_place(&all[i]);
    for (size_t i = 0; i < count; i++)
        finish(&all[i], ok);
    return ok;
}

bool vxy_finish_file(struct vxy_pending *pending, bool written, uint64_t stamp)
{
    bool ok = vxy_end_file(pending, written, stamp) && vxy_commit_files(pending, 1);
    vxy_discard_file(pending);
    return ok;
}

bool vxy_copy_stream(FILE *from, FILE *to)
{
    char block[1 << 16];
    while (!feof(from) && !ferror(from) && !ferror(to))
        fwrite(block, 1, fread(block, 1, sizeof block, from), to);
    return (!ferror(from) && !ferror(to)) || VXY_FAIL("%s", strerror(errno));
}

void vxy_discard_file(struct vxy_pending *pending)
{
    finish(pending, false);
}
