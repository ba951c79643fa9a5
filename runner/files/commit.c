#include "runner/files/commit.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_length(int length, const char *path)
{
    return length < PATH_MAX || VXY_FAIL("%.200s: %s", path, strerror(ENAMETOOLONG));
}

bool vxy_resolve_path(const char *path, char resolved[PATH_MAX])
{
    char known[PATH_MAX];
    if (!check_length(snprintf(known, sizeof known, "%s", path), path))
        return false;
    size_t length = strlen(known);
    while (!realpath(length ? known : ".", resolved)) {
        if (errno != ENOENT || length == 0)
            return VXY_FAIL_ERRNO(path);
        for (length--; length > 0 && known[length - 1] != '/';)
            length--;
        known[length] = '\0';
    }
    for (const char *rest = path + length; *(rest += strspn(rest, "/")); rest += length) {
        size_t end = strcmp(resolved, "/") == 0 ? 0 : strlen(resolved);
        length = strcspn(rest, "/");
        if (length == 2 && strncmp(rest, "..", 2) == 0) {
            char *slash = strrchr(resolved, '/');
            slash[slash == resolved] = '\0';
        } else if ((length > 1 || *rest != '.') &&
                   !check_length((int)end + snprintf(resolved + end, PATH_MAX - end, "/%.*s",
                                                     (int)length, rest),
                                 path)) {
            return false;
        }
    }
    return true;
}

bool vxy_make_folders(const char *path)
{
    char folder[PATH_MAX];
    if (!check_length(snprintf(folder, sizeof folder, "%s", path), path))
        return false;
    char *last = strrchr(folder, '/');
    if (!last || last == folder)
        return true;
    *last = '\0';
    return access(folder, F_OK) == 0 ||
           (vxy_make_folders(folder) &&
            (mkdir(folder, 0777) == 0 || errno == EEXIST ||
             VXY_FAIL("cannot create the folder %s: %s", folder, strerror(errno))));
}

/* False if the file's last holder has renamed or removed it meanwhile. */
static bool is_still_at(int descriptor, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && lstat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static int open_locked(const char *path, int flags, bool wait)
{
    for (;;) {
        int descriptor = open(path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
        if (descriptor < 0)
            return -1;
        /* Some file systems have no locks, and then there is nobody to wait for. */
        bool is_taken = flock(descriptor, LOCK_EX | (wait ? 0 : LOCK_NB)) != 0 &&
                        (errno == EWOULDBLOCK || errno == EINTR);
        if (!is_taken && is_still_at(descriptor, path))
            return descriptor;
        close(descriptor);
        errno = EWOULDBLOCK;
        if (is_taken)
            return -1;
    }
}

int vxy_open_locked(const char *path, bool wait)
{
    return open_locked(path, O_RDWR | O_CREAT, wait);
}

void vxy_await_lock(const char *path)
{
    int descriptor = open_locked(path, O_RDWR, true);
    if (descriptor >= 0)
        close(descriptor);
}

static bool remove_leftover(const char *temporary, bool wait)
{
    int descriptor = open_locked(temporary, O_RDONLY, wait);
    if (descriptor < 0)
        return errno == ENOENT;
    bool ok = unlink(temporary) == 0;
    close(descriptor);
    return ok;
}

static bool name_temporary(struct vxy_pending *to, const char *path)
{
    if (!vxy_resolve_path(path, to->path))
        return false;
    snprintf(to->name, sizeof to->name, "%s", path);
    const char *name = strrchr(to->path, '/') + 1;
    return check_length(snprintf(to->temporary, PATH_MAX, "%.*s.vxlite-%016" PRIx64 ".part",
                                 (int)(name - to->path), to->path,
                                 vxy_mix_text(VXY_FIRST_STAMP, name)),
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
        to->lock = open_locked(to->temporary, O_RDWR | O_CREAT | O_EXCL, wait);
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

void vxy_discard_file(struct vxy_pending *pending)
{
    finish(pending, false);
}
