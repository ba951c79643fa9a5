/* NumPy's .npy files: a Python dictionary as text, then the array. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runner/common/grid.h"
#include "runner/common/raster.h"

#define MAGIC "\x93NUMPY"

enum {
    MAGIC_BYTES = 6,
    MAX_HEADER = 10000, /* NumPy's own limit */
};

static bool read_header(FILE *file, char header[MAX_HEADER + 1])
{
    unsigned char start[MAGIC_BYTES + 2];
    unsigned char size[4] = {};
    if (fread(start, sizeof start, 1, file) != 1)
        return vxy_short_read(file);
    if (memcmp(start, MAGIC, MAGIC_BYTES) != 0)
        return VXY_FAIL("not a .npy file");
    unsigned version = start[MAGIC_BYTES];
    if (version < 1 || version > 3)
        return VXY_FAIL("expected .npy version 1, 2 or 3, given %u", version);
    if (fread(size, version == 1 ? 2 : 4, 1, file) != 1)
        return vxy_short_read(file);
    size_t length = size[0] | (size_t)size[1] << 8 | (size_t)size[2] << 16 | (size_t)size[3] << 24;
    if (length > MAX_HEADER)
        return VXY_FAIL("expected a .npy header of at most %d bytes, given %zu", MAX_HEADER,
                        length);
    if (fread(header, 1, length, file) != length)
        return vxy_short_read(file);
    header[length] = '\0';
    return true;
}

/* The text after the key and its colon, or "". */
static const char *field(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    found = found ? strchr(found, ':') : nullptr;
    return found ? found + 1 + strspn(found + 1, " ") : "";
}

/* What a header says. */
struct layout {
    struct vxy_grid grid;
    bool is_bool, is_big_endian, is_fortran;
};

/* Such as '<f4'. */
static bool parse_type(const char *text, struct layout *layout)
{
    if (strlen(text) >= 5 && text[0] == text[4] && strchr("<>|=", text[1])) {
        layout->is_bool = text[2] == 'b' && text[3] == '1';
        layout->is_big_endian = text[1] == '>';
        for (const struct vxy_type *type = vxy_types; type->name; type++) {
            layout->grid.item = type->type;
            if (type->kind == (layout->is_bool ? 'u' : text[2]) && (int)type->size == text[3] - '0')
                return true;
        }
    }
    return VXY_FAIL("expected an array of integers, float32 or float64, given the dtype %.*s",
                    (int)strcspn(text, ",}\n"), text);
}

static bool parse_shape(const char *text, struct vxy_grid *grid)
{
    const char *next = text + strspn(text, "( ");
    while (grid->rank < VXY_MAX_RANK && isdigit((unsigned char)*next)) {
        char *end;
        grid->shape[grid->rank++] = strtoull(next, &end, 10);
        next = end + strspn(end, "L, ");
    }
    return *next == ')' || VXY_FAIL("expected the shape of up to %d dimensions, given %.*s)",
                                    VXY_MAX_RANK, (int)strcspn(text, ")\n"), text);
}

static bool read_layout(FILE *file, struct layout *layout)
{
    char header[MAX_HEADER + 1] = "";
    *layout = (struct layout){{}};
    if (!read_header(file, header))
        return false;
    const char *order = field(header, "fortran_order");
    layout->is_fortran = strncmp(order, "True", 4) == 0;
    if (!layout->is_fortran && strncmp(order, "False", 5) != 0)
        return VXY_FAIL("expected a .npy header whose fortran_order is True or False");
    return parse_type(field(header, "descr"), layout) &&
           parse_shape(field(header, "shape"), &layout->grid);
}

static bool check_end(FILE *file)
{
    return vxy_check_end(file, (unsigned char)*MAGIC);
}

/* In Fortran order the first axis varies fastest. */
static bool to_c_order(struct layout *layout)
{
    if (!layout->is_fortran)
        return true;
    vxy_reverse_shape(&layout->grid);
    return vxy_grid_transpose(&layout->grid);
}

bool vxy_read_npy(FILE *file, struct vxy_raster *raster)
{
    struct layout layout;
    struct vxy_grid *grid = &layout.grid;
    if (!read_layout(file, &layout))
        return false;
    raster->channels = grid->rank == 2 ? 1 : grid->shape[2];
    if (grid->rank > 3 || raster->channels < 1 || raster->channels > 4)
        return VXY_FAIL("expected the shape (rows, columns) or (rows, columns, 1 to 4 channels), "
                        "given %s",
                        vxy_shape_text(grid).text);
    const struct vxy_type *type = raster->type = vxy_type_of(grid->item);
    raster->white = layout.is_bool ? 1 : type->kind == 'u' && type->size <= 2 ? type->max : 0;
    raster->height = grid->shape[0];
    raster->width = grid->shape[1];
    if (!vxy_raster_read(raster, file, layout.is_big_endian) || !check_end(file))
        return false;
    grid->items = raster->samples;
    bool ok = to_c_order(&layout);
    raster->samples = grid->items;
    return ok;
}

bool vxy_read_npy_grid(FILE *file, struct vxy_grid *grid)
{
    struct layout layout;
    if (!read_layout(file, &layout))
        return false;
    if (vxy_grid_bytes(&layout.grid) > vxy_file_size(file))
        return VXY_FAIL("the file is truncated: %.0f bytes cannot hold the shape %s",
                        vxy_file_size(file), vxy_shape_text(&layout.grid).text);
    bool ok = vxy_grid_allocate(&layout.grid) &&
              vxy_read_samples(file, layout.grid.items, vxy_item_size(layout.grid.item),
                               vxy_grid_count(&layout.grid), layout.is_big_endian) &&
              check_end(file) && to_c_order(&layout);
    *grid = layout.grid;
    return ok;
}

static bool write_array(FILE *file, const struct vxy_grid *grid, bool is_bool)
{
    const struct vxy_type *type = vxy_type_of(grid->item);
    char header[256];
    int used = snprintf(header, sizeof header,
                        "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': %s, }",
                        type->size == 1 ? '|' : '<', is_bool ? 'b' : type->kind, type->size,
                        vxy_shape_text(grid).text);
    /* The samples start at a multiple of 64 bytes, as the format asks. */
    int length = (MAGIC_BYTES + 4 + used + 128) / 128 * 128 - MAGIC_BYTES - 4;
    fprintf(file, MAGIC "%c%c%c%c%-*s\n", 1, 0, length % 256, length / 256, length - 1, header);
    return vxy_write_samples(file, grid->items, type->size, vxy_grid_count(grid), false);
}

bool vxy_write_npy(FILE *file, const struct vxy_raster *raster)
{
    const struct vxy_grid grid = {raster->type->type,
                                  raster->channels > 1 ? 3 : 2,
                                  {raster->height, raster->width, raster->channels},
                                  raster->samples};
    return write_array(file, &grid, raster->type->size == 1 && raster->white == 1);
}

bool vxy_write_npy_grid(FILE *file, const struct vxy_grid *grid)
{
    return write_array(file, grid, false);
}
