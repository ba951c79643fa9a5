#include "runtime/text.h"

#include <stdlib.h>
#include <string.h>

struct sink {
    char **text;
    size_t *size, capacity;
    bool has_failed;
};

static ssize_t append(void *cookie, const char *bytes, size_t count)
{
    struct sink *sink = cookie;
    size_t size = *sink->size + count;
    if (size >= sink->capacity) {
        char *larger = realloc(*sink->text, 2 * size + 1);
        sink->has_failed |= !larger;
        if (!larger)
            return 0;
        *sink->text = larger;
        sink->capacity = 2 * size + 1;
    }
    memcpy(*sink->text + *sink->size, bytes, count);
    (*sink->text)[size] = '\0';
    *sink->size = size;
    return (ssize_t)count;
}

static int finish(void *cookie)
{
    struct sink *sink = cookie;
    append(sink, "", 0);
    int result = sink->has_failed ? EOF : 0;
    free(sink);
    return result;
}

FILE *vxl_open_text(char **text, size_t *size)
{
    *text = nullptr;
    *size = 0;
    struct sink *sink = malloc(sizeof *sink);
    if (!sink)
        return nullptr;
    *sink = (struct sink){text, size};
    FILE *file = fopencookie(sink, "w", (cookie_io_functions_t){.write = append, .close = finish});
    if (!file)
        free(sink);
    return file;
}
