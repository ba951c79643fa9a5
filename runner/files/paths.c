/* Resolving paths, making their folders, and locking their files. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/files/commit.h"

bool vxy_check_path_length(int length, const char *path)
{
    return length < PATH_MAX || VXY_FAIL("%.200s: %s", path, strerror(ENAMETOOLONG));
}

bool vxy_resolve_path(const char *path, char resolved[PATH_MAX])
{
    char known[PATH_MAX];
    if (!vxy_check_path_length(snprintf(known, sizeof known, "%s", path), path))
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
                   !vxy_check_path_length((int)end + snprintf(resolved + end, PATH_MAX - end,
                                                              "/%.*s", (int)length, rest),
                                          path)) {
            return false;
        }
    }
    return true;
}

bool vxy_make_folders(const char *path)
{
    char folder[PATH_MAX];
    if (!vxy_check_path_length(snprintf(folder, sizeof folder, "%s", path), path))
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

int vxy_open_locked(const char *path, int flags, bool wait)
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
