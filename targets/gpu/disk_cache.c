/* An entry is one file: the binary, the identity, the source, and a checksum of the binary. Its
 * name is a hash, but a hit compares the identity and the source in full. */
#include "targets/gpu/disk_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

/* The digit is the version of the layout. */
#define SUFFIX ".vxl1"

enum {
    DEFAULT_MEGABYTES = 256,
    MAX_MEGABYTES = 1 << 20,
    HASH_DIGITS = 16,
    MAX_ENTRY_PATH = PATH_MAX + 64,
};

static const uint64_t HASH_START = 0xcbf29ce484222325;

/* FNV-1a. */
static uint64_t hash(uint64_t state, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        state = (state ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
    return state;
}

static const char *variable(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? value : nullptr;
}

vx_status vxl_disk_cache_configure(struct vxl_disk_cache *cache)
{
    static const struct {
        const char *variable, *below;
    } places[] = {
        {"VXLITE_CACHE_DIR", ""},
        {"XDG_CACHE_HOME", "/vxlite"},
        {"HOME", "/.cache/vxlite"},
    };
    cache->limit = 0;
    const char *text = variable("VXLITE_CACHE_MB");
    uint64_t megabytes = text ? strtoull(text, nullptr, 10) : DEFAULT_MEGABYTES;
    if (text && (text[strspn(text, "0123456789")] || megabytes > MAX_MEGABYTES))
        return vxl_fail(nullptr, VX_ERROR_INVALID_VALUE,
                        "VXLITE_CACHE_MB: expected a whole number from 0 to %d, got \"%.40s\"",
                        MAX_MEGABYTES, text);
    for (size_t i = 0; i < VXL_COUNT(places); i++) {
        const char *root = variable(places[i].variable);
        if (!root)
            continue;
        if (snprintf(cache->folder, PATH_MAX, "%s%s", root, places[i].below) < PATH_MAX)
            cache->limit = megabytes << 20;
        break;
    }
    return VX_SUCCESS;
}

static void entry_path(char path[MAX_ENTRY_PATH], const struct vxl_disk_cache *cache,
                       const char *identity, const char *source, const char *ending)
{
    uint64_t key = hash(hash(HASH_START, identity, strlen(identity) + 1), source, strlen(source));
    snprintf(path, MAX_ENTRY_PATH, "%s/%016" PRIx64 SUFFIX "%s", cache->folder, key, ending);
}

/* A binary is code, so another user's is not trusted. */
static char *read_file(int file, uint64_t limit, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        (uint64_t)status.st_size > limit || (status.st_uid != geteuid() && status.st_uid != 0))
        return nullptr;
    *size = (size_t)status.st_size;
    char *bytes = malloc(*size);
    if (bytes && read(file, bytes, *size) == status.st_size)
        return bytes;
    free(bytes);
    return nullptr;
}

/* The size of the binary in a sound entry for this key, or 0. */
static size_t check_entry(const char *entry, size_t size, const char *identity, const char *source)
{
    size_t identity_size = strlen(identity) + 1, source_size = strlen(source) + 1;
    size_t trailer_size = identity_size + source_size + sizeof(uint64_t);
    if (size <= trailer_size)
        return 0;
    size -= trailer_size;
    uint64_t checksum = hash(HASH_START, entry, size);
    const char *trailer = entry + size;
    bool sound = memcmp(trailer, identity, identity_size) == 0 &&
                 memcmp(trailer + identity_size, source, source_size) == 0 &&
                 memcmp(trailer + identity_size + source_size, &checksum, sizeof checksum) == 0;
    return sound ? size : 0;
}

void *vxl_disk_cache_read(const struct vxl_disk_cache *cache, const char *identity,
                          const char *source, size_t *size)
{
    char path[MAX_ENTRY_PATH];
    entry_path(path, cache, identity, source, "");
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return nullptr;
    char *entry = read_file(file, cache->limit, size);
    *size = entry ? check_entry(entry, *size, identity, source) : 0;
    if (*size) {
        futimens(file, nullptr); /* eviction goes by this time */
    } else {
        free(entry);
        entry = nullptr;
    }
    close(file);
    return entry;
}

static void make_folders(const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    mkdir(path, 0700);
}

struct listed_entry {
    struct timespec used;
    uint64_t size;
    const char *name;
};

/* The folder may hold other files. A temporary that a killed process left counts as an entry. */
static int is_entry(const struct dirent *file)
{
    return strspn(file->d_name, "0123456789abcdef") == HASH_DIGITS &&
           strncmp(file->d_name + HASH_DIGITS, SUFFIX, strlen(SUFFIX)) == 0;
}

static int newest_first(const void *left, const void *right)
{
    struct timespec a = ((const struct listed_entry *)left)->used;
    struct timespec b = ((const struct listed_entry *)right)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? 1 : -1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

static void evict(int folder, uint64_t limit)
{
    struct dirent **files;
    int count = scandirat(folder, ".", &files, is_entry, nullptr);
    if (count < 0)
        return;
    struct listed_entry *entries = calloc((size_t)count + 1, sizeof *entries);
    if (entries) {
        size_t listed = 0;
        for (int i = 0; i < count; i++) {
            struct stat status;
            if (fstatat(folder, files[i]->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
                entries[listed++] = (struct listed_entry){status.st_mtim, (uint64_t)status.st_size,
                                                          files[i]->d_name};
        }
        qsort(entries, listed, sizeof *entries, newest_first);
        uint64_t total = 0;
        for (size_t i = 0; i < listed; i++) {
            total += entries[i].size;
            if (total > limit)
                unlinkat(folder, entries[i].name, 0);
        }
    }
    free(entries);
    for (int i = 0; i < count; i++)
        free(files[i]);
    free(files);
}

void vxl_disk_cache_write(const struct vxl_disk_cache *cache, const char *identity,
                          const char *source, const void *binary, size_t size)
{
    uint64_t checksum = hash(HASH_START, binary, size);
    const struct iovec parts[] = {
        {(void *)binary, size},
        {(void *)identity, strlen(identity) + 1},
        {(void *)source, strlen(source) + 1},
        {&checksum, sizeof checksum},
    };
    size_t total = 0;
    for (size_t i = 0; i < VXL_COUNT(parts); i++)
        total += parts[i].iov_len;
    if (total > cache->limit)
        return;

    /* A reader sees the old entry or the new one. After a crash, the checksum does fsync's job. */
    char path[MAX_ENTRY_PATH], temporary[MAX_ENTRY_PATH];
    entry_path(path, cache, identity, source, "");
    entry_path(temporary, cache, identity, source, ".XXXXXX");
    make_folders(cache->folder);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0)
        return;
    bool written = writev(file, parts, VXL_COUNT(parts)) == (ssize_t)total;
    if (close(file) != 0 || !written || rename(temporary, path) != 0)
        unlink(temporary);

    int folder = open(cache->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        evict(folder, cache->limit);
        close(folder);
    }
}
