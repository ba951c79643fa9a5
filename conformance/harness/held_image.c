#include "conformance/harness/held_image.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "conformance/harness/report.h"

enum {
    SENTINEL = 0xA5
};

const char *const MEMORY_NAMES[MEMORIES] = {
    "its own memory",          "a handle before a guard page", "a handle after a guard page",
    "a padded handle",         "an upside-down handle",        "an ROI of a handle",
    "an ROI of another image",
};

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void map_plane(struct mapped *plane, enum memory memory)
{
    const vx_imagepatch_addressing_t *layout = &plane->layout;
    size_t page = page_size(), last_row = (size_t)abs(layout->stride_y) * (layout->dim_y - 1);
    size_t size = last_row + plane->row_bytes, room = (size + page - 1) / page * page;
    plane->size = room + 2 * page;
    plane->mapping = mmap(nullptr, plane->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (plane->mapping == MAP_FAILED ||
        mprotect(plane->mapping + page, room, PROT_READ | PROT_WRITE))
        fail_case("cannot map %zu bytes", plane->size);
    memset(plane->mapping + page, SENTINEL, room);
    plane->first_row = plane->mapping + page + (memory == AFTER_GUARD ? 0 : room - size) +
                       (layout->stride_y < 0 ? last_row : 0);
}

static void unmap_planes(const struct held *held)
{
    for (int i = 0; i < MAX_PLANES && held->planes[i].mapping; i++)
        munmap(held->planes[i].mapping, held->planes[i].size);
}

static uint8_t *mapped_row(const struct held *held, const struct value *image, int plane, int y)
{
    const vx_imagepatch_addressing_t before = tight_layout(image->format, plane, held->x, held->y);
    return held->planes[plane].first_row +
           (ptrdiff_t)(before.dim_y + y) * held->planes[plane].layout.stride_y + before.stride_y;
}

static void copy_outer(const struct held *held, vx_enum usage)
{
    const vx_rectangle_t all = {0, 0, held->width, held->height};
    for (int i = 0; i < MAX_PLANES && held->planes[i].mapping; i++)
        REQUIRE(vxCopyImagePatch(held->outer, &all, i, &held->planes[i].layout,
                                 held->planes[i].first_row, usage, VX_MEMORY_TYPE_HOST));
}

static void surround(struct held *held, const vxl_format_info_t *format, struct random *random)
{
    int across = (int)format->chroma_width, down = (int)format->chroma_height;
    held->x = below(random, 6) * roi_step(format);
    held->y = below(random, 4) * down;
    held->width += held->x + below(random, 18) * across;
    held->height += held->y + below(random, 3) * down;
    /* The library's own image has no bits beyond its last pixel that could be checked. */
    if (held->memory == OWN_ROI)
        held->width += -held->width & (roi_step(format) - 1);
}

static void lay_out(struct held *held, const vxl_format_info_t *format, int index,
                    struct random *random)
{
    struct mapped *plane = &held->planes[index];
    vx_imagepatch_addressing_t *layout = &plane->layout;
    *layout = tight_layout(format, index, held->width, held->height);
    plane->row_bytes = layout->stride_y;
    int unit =
        is_yuv(format) ? layout->stride_x : (int)unpacked_bytes(format) / channels_of(format);
    if (held->memory == PADDED || (held->memory == UPSIDE_DOWN && one_in(random, 2)))
        layout->stride_y += between(random, 1, 40) * unit;
    if (held->memory == UPSIDE_DOWN)
        layout->stride_y = -layout->stride_y;
    map_plane(plane, held->memory);
}

struct held hold_image(vx_context context, const struct value *image, enum memory memory,
                       struct random *random)
{
    vx_df_image format = image->format->format;
    struct held held = {.memory = memory, .width = image->width, .height = image->height};
    if (memory == OWN) {
        held.reference = require_object(vxCreateImage(context, held.width, held.height, format));
        return held;
    }
    bool is_roi = memory == HANDLE_ROI || memory == OWN_ROI;
    if (is_roi)
        surround(&held, image->format, random);
    vx_imagepatch_addressing_t layouts[MAX_PLANES];
    void *planes[MAX_PLANES];
    for (int i = 0; i < (int)image->format->planes; i++) {
        lay_out(&held, image->format, i, random);
        layouts[i] = held.planes[i].layout;
        planes[i] = held.planes[i].first_row;
    }
    held.outer =
        require_object(memory == OWN_ROI ? vxCreateImage(context, held.width, held.height, format)
                                         : vxCreateImageFromHandle(context, format, layouts, planes,
                                                                   VX_MEMORY_TYPE_HOST));
    if (memory == OWN_ROI)
        copy_outer(&held, VX_WRITE_ONLY);
    const vx_rectangle_t part = {held.x, held.y, held.x + image->width, held.y + image->height};
    held.reference = require_object(is_roi ? vxCreateImageFromROI(held.outer, &part) : held.outer);
    if (!is_roi)
        REQUIRE(vxRetainReference(held.reference));
    return held;
}

void let_go(struct held *held)
{
    if (held->reference)
        REQUIRE(vxReleaseReference(&held->reference));
    if (held->outer)
        REQUIRE(vxReleaseImage(&held->outer));
    unmap_planes(held);
}

static void copy_plane(const struct held *held, const struct value *image, int plane, vx_enum usage)
{
    const vx_rectangle_t all = whole_region(image);
    vx_imagepatch_addressing_t layout =
        tight_layout(image->format, plane, image->width, image->height);
    bool is_packed = is_yuv(image->format) || image->format->format == VX_DF_IMAGE_U1;
    uint8_t *packed = is_packed ? allocate(layout.dim_y, layout.stride_y) : nullptr;
    if (!is_packed)
        layout.stride_y = (vx_int32)image->pitch;
    for (int y = 0; y < (int)layout.dim_y && is_packed && usage == VX_WRITE_ONLY; y++)
        pack_row(image, plane, y, packed + (size_t)y * layout.stride_y);
    REQUIRE(vxCopyImagePatch((vx_image)held->reference, &all, plane, &layout,
                             is_packed ? packed : image->pixels, usage, VX_MEMORY_TYPE_HOST));
    for (int y = 0; y < (int)layout.dim_y && is_packed && usage == VX_READ_ONLY; y++)
        unpack_row((struct value *)image, plane, y, packed + (size_t)y * layout.stride_y);
    free(packed);
}

void write_image(const struct held *held, const struct value *image)
{
    for (int i = 0; i < (int)image->format->planes; i++)
        copy_plane(held, image, i, VX_WRITE_ONLY);
    REQUIRE(vxSetImageValidRectangle((vx_image)held->reference, &image->valid));
}

void swap_held(struct held *held, const struct value *value)
{
    if (!held->outer || held->memory == OWN_ROI) {
        write_held(held, value);
        return;
    }
    const struct held before = *held;
    void *planes[MAX_PLANES];
    for (int i = 0; i < (int)value->format->planes; i++) {
        map_plane(&held->planes[i], held->memory);
        planes[i] = held->planes[i].first_row;
        int rows = (int)tight_layout(value->format, i, value->width, value->height).dim_y;
        for (int y = 0; y < rows; y++)
            pack_row(value, i, y, mapped_row(held, value, i, y));
    }
    REQUIRE(vxSwapImageHandle(held->outer, planes, nullptr, value->format->planes));
    unmap_planes(&before);
    REQUIRE(vxSetImageValidRectangle((vx_image)held->reference, &value->valid));
}

static bool holds_sentinels(const uint8_t *from, const uint8_t *to)
{
    return from == to || (*from == SENTINEL && memcmp(from, from + 1, to - from - 1) == 0);
}

static void read_plane(const struct held *held, struct value *image, int index)
{
    const struct mapped *plane = &held->planes[index];
    const vx_imagepatch_addressing_t own =
        tight_layout(image->format, index, image->width, image->height);
    int rows = (int)own.dim_y;
    int used_bits = own.stride_x_bits && image->width % 8 ? image->width % 8 : 8;
    const uint8_t *checked = plane->mapping + page_size();
    for (int i = 0; i < rows; i++) {
        int y = plane->layout.stride_y < 0 ? rows - 1 - i : i;
        const uint8_t *row = mapped_row(held, image, index, y), *end = row + own.stride_y;
        if (!holds_sentinels(checked, row) || (end[-1] ^ SENTINEL) >> used_bits ||
            (i == rows - 1 && !holds_sentinels(end, plane->mapping + plane->size - page_size())))
            fail_case("%s with rows %d bytes apart was written outside the image, next to row %d "
                      "of plane %d",
                      MEMORY_NAMES[held->memory], plane->layout.stride_y, y, index);
        unpack_row(image, index, y, row);
        checked = end;
    }
}

void read_image(const struct held *held, struct value *image)
{
    REQUIRE(vxGetValidRegionImage((vx_image)held->reference, &image->valid));
    if (held->memory == OWN_ROI)
        copy_outer(held, VX_READ_ONLY);
    for (int i = 0; i < (int)image->format->planes; i++) {
        if (held->memory == OWN)
            copy_plane(held, image, i, VX_READ_ONLY);
        else
            read_plane(held, image, i);
    }
}

static struct value rows_of(const struct value *tensor)
{
    size_t bytes = tensor->dims[0] * type_size(tensor->item_type);
    return (struct value){
        VX_TYPE_IMAGE,           .format = vxlFindFormat(VX_DF_IMAGE_U8),
        .width = (int)bytes,     .height = (int)(item_room(tensor) / tensor->dims[0]),
        .pixels = tensor->items, .pitch = bytes};
}

struct held hold_tensor(vx_context context, const struct value *tensor, enum memory memory,
                        struct random *random)
{
    const struct value rows = rows_of(tensor);
    struct held held = {.memory = memory};
    struct mapped *plane = held.planes;
    vx_size dims[MAX_RANK], strides[MAX_RANK] = {type_size(tensor->item_type)};
    strides[1] = rows.pitch + (memory == PADDED ? between(random, 1, 40) * strides[0] : 0);
    for (int i = 0; i < tensor->rank; i++) {
        dims[i] = tensor->dims[i];
        strides[i] = i < 2 ? strides[i] : strides[i - 1] * dims[i - 1];
    }
    plane->layout = (vx_imagepatch_addressing_t){rows.width, rows.height, 1, (vx_int32)strides[1]};
    plane->row_bytes = rows.pitch;
    map_plane(plane, memory);
    held.reference = require_object(vxCreateTensorFromHandle(
        context, tensor->rank, dims, tensor->item_type, (vx_int8)tensor->fraction_bits, strides,
        plane->first_row, VX_MEMORY_TYPE_HOST));
    return held;
}

void read_tensor_handle(const struct held *held, struct value *tensor)
{
    struct value rows = rows_of(tensor);
    read_plane(held, &rows, 0);
}
