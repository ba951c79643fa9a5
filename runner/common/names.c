#include "runner/common/names.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_COMPARED = 64, /* characters of a name */
    MAX_LISTED = 24,   /* names in a message */
};

const vxl_choice_t vxy_object_types[] = {
    {"image", VX_TYPE_IMAGE},
    {"scalar", VX_TYPE_SCALAR},
    {"array", VX_TYPE_ARRAY},
    {"matrix", VX_TYPE_MATRIX},
    {"threshold", VX_TYPE_THRESHOLD},
    {"lut", VX_TYPE_LUT},
    {"pyramid", VX_TYPE_PYRAMID},
    {"delay", VX_TYPE_DELAY},
    {"convolution", VX_TYPE_CONVOLUTION},
    {"distribution", VX_TYPE_DISTRIBUTION},
    {"remap", VX_TYPE_REMAP},
    {"tensor", VX_TYPE_TENSOR},
    {"object_array", VX_TYPE_OBJECT_ARRAY},
    {"user_data_object", VX_TYPE_USER_DATA_OBJECT},
    {"calibration", VXL_PORT_CALIBRATION},
    {},
};

static const char *key_at(const void *list, size_t index)
{
    return ((const char *const *)list)[index];
}

static const char *choice_at(const void *list, size_t index)
{
    return ((const vxl_choice_t *)list)[index].name;
}

static const char *op_at(const void *, size_t index)
{
    const vxl_op_info_t *op = vxlGetOp(index);
    return op ? op->name : nullptr;
}

struct vxy_names vxy_key_names(const char *const *keys)
{
    return (struct vxy_names){key_at, keys, false};
}

struct vxy_names vxy_choice_names(const vxl_choice_t *choices)
{
    return (struct vxy_names){choice_at, choices, true};
}

struct vxy_names vxy_op_names(void)
{
    return (struct vxy_names){op_at, nullptr, true};
}

struct vxy_names vxy_target_names(void)
{
    /* Not from vxlListDevices, which would load every GPU driver to check a spelling. */
    static const char *const targets[] = {"cpu",     "opencl", "cuda",   "auto", "any",
                                          "generic", "avx2",   "avx512", "neon", nullptr};
    return (struct vxy_names){key_at, targets, true};
}

ptrdiff_t vxy_index_of(const char *name, struct vxy_names names)
{
    const char *other;
    for (ptrdiff_t i = 0; (other = names.at(names.list, i)); i++) {
        if ((names.ignore_case ? strcasecmp : strcmp)(name, other) == 0)
            return i;
    }
    return -1;
}

ptrdiff_t vxy_find(const char *what, const char *name, struct vxy_names names)
{
    ptrdiff_t index = vxy_index_of(name, names);
    if (index < 0) {
        vxy_set_error("unknown %s '%.80s'", what, name);
        vxy_suggest(name, names);
    }
    return index;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Counts insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, MAX_COMPARED);
    size_t columns = strnlen(b, MAX_COMPARED);
    uint8_t cost[MAX_COMPARED + 1][MAX_COMPARED + 1] = {{}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

void vxy_suggest(const char *name, struct vxy_names names)
{
    const char *nearest = nullptr;
    size_t least = SIZE_MAX;
    size_t length = strnlen(name, MAX_COMPARED);
    size_t count = 0;
    const char *other;
    for (size_t i = 0; (other = names.at(names.list, i)); i++) {
        if (!*other)
            continue;
        count++;
        size_t distance = edit_distance(name, other);
        bool is_near = distance <= (length + 2) / 3 || (length >= 3 && strcasestr(other, name));
        /* A short word with another first letter is another word: gpu is no slip for cpu. */
        bool is_other_word =
            length > 1 && length <= 3 && distance == 1 && strcasecmp(name + 1, other + 1) == 0;
        if (is_near && !is_other_word && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    if (nearest) {
        vxy_set_error("%s; did you mean '%s'?", vxy_error_text(), nearest);
        return;
    }
    if (count == 0)
        vxy_set_error("%s; there are none", vxy_error_text());
    for (size_t i = 0, listed = 0; listed < smaller(count, MAX_LISTED); i++) {
        if (*(other = names.at(names.list, i)))
            vxy_set_error("%s%s%s", vxy_error_text(), listed++ ? ", " : "; the choices are ",
                          other);
    }
    if (count > MAX_LISTED)
        vxy_set_error("%s and %zu more", vxy_error_text(), count - MAX_LISTED);
}

const char *vxy_choice_name(const vxl_choice_t *choices, vx_enum value)
{
    while (choices->name && choices->value != value)
        choices++;
    return choices->name;
}

bool vxy_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool vxy_has_extension_in(const char *path, const char *extensions)
{
    const char *own = strrchr(path, '.');
    for (const char *next = extensions; own && *next; next += strspn(next, " ")) {
        size_t length = strcspn(next, " ");
        if (strlen(own) == length && strncasecmp(own, next, length) == 0)
            return true;
        next += length;
    }
    return false;
}
