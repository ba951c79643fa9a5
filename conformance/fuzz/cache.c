/* The kernel cache gives back what was written, and nothing from a file that it would not write. */
#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#include "conformance/fuzz/fuzz.h"
#include "targets/gpu/disk_cache.h"

enum {
    LIMIT = 2048
};

static const char identity[] = "device", source[] = "kernel";
static struct vxl_disk_cache cache = {"cache-XXXXXX", LIMIT};
static glob_t entry; /* the key's file */

static void remove_folder(void)
{
    unlink(entry.gl_pathv[0]);
    rmdir(cache.folder);
}

static void make_folder(void)
{
    char pattern[PATH_MAX + 2];
    REQUIRE(mkdtemp(cache.folder));
    snprintf(pattern, sizeof pattern, "%s/*", cache.folder);
    vxl_disk_cache_write(&cache, identity, source, "x", 1);
    REQUIRE(glob(pattern, 0, nullptr, &entry) == 0 && atexit(remove_folder) == 0);
}

static void put_entry(const uint8_t *bytes, size_t size)
{
    int file = open(entry.gl_pathv[0], O_WRONLY);
    REQUIRE(file >= 0 && write(file, bytes, size) == (ssize_t)size);
    REQUIRE(ftruncate(file, (off_t)size) == 0 && close(file) == 0);
}

/* Returns the size of the entry that holds the binary. */
static size_t write_entry(const void *binary, size_t size, uint8_t bytes[LIMIT])
{
    vxl_disk_cache_write(&cache, identity, source, binary, size);
    int file = open(entry.gl_pathv[0], O_RDONLY);
    REQUIRE(file >= 0);
    ssize_t count = read(file, bytes, LIMIT);
    REQUIRE(count > (ssize_t)size && close(file) == 0);
    return count;
}

static void try_as_entry(const uint8_t *data, size_t size)
{
    uint8_t written[LIMIT];
    size_t binary_size = 0;
    put_entry(data, size);
    void *binary = vxl_disk_cache_read(&cache, identity, source, &binary_size);
    REQUIRE(!binary ||
            (write_entry(binary, binary_size, written) == size && !memcmp(written, data, size)));
    free(binary);
}

/* The first bytes also say how its entry is then damaged. */
static void try_as_binary(const uint8_t *data, size_t size)
{
    uint8_t written[LIMIT];
    size_t entry_size = write_entry(data, size, written);
    size_t found_size = 0;
    void *found = vxl_disk_cache_read(&cache, identity, source, &found_size);
    REQUIRE(found && found_size == size && memcmp(found, data, size) == 0);
    free(found);
    size_t place = (data[0] + 256u * data[1]) % entry_size;
    written[place] ^= data[2];
    try_as_entry(written, data[2] ? entry_size : place);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!entry.gl_pathc)
        make_folder();
    try_as_entry(data, size);
    if (size >= 3 && size <= LIMIT / 2)
        try_as_binary(data, size);
    return 0;
}
