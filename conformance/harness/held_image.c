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

static void map_memory(struct held *held)
{
    const vx_imagepatch_addressing_t *layout = &held->layout;
    size_t page = page_size(), last_row = (size_t)abs(layout->stride_y) * (layout->dim_y - 1);
    size_t size = last_row + (size_t)layout->dim_x * layout->stride_x;
    size_t room = (size + page - 1) / page * page;
    held->mapped = room + 2 * page;
    held->mapping = mmap(NULL, held->mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (held->mapping == MAP_FAILED || mprotect(held->mapping + page, room, PROT_READ | PROT_WRITE))
        fail_case("cannot map %zu bytes", held->mapped);
    memset(held->mapping + page, SENTINEL, room);
    held->first_row = held->mapping + page + (held->memory == AFTER_GUARD ? 0 : room - size) +
                      (layout->stride_y < 0 ? last_row : 0);
}

static uint8_t *mapped_row(const struct held *held, int y)
{
    return held->first_row + (ptrdiff_t)(held->y + y) * held->layout.stride_y +
           (ptrdiff_t)held->x * held->layout.stride_x;
}

static void copy_outer(const struct held *held, vx_enum usage)
{
    const vx_rectangle_t all = {0, 0, held->layout.dim_x, held->layout.dim_y};
    REQUIRE(vxCopyImagePatch(held->outer, &all, 0, &held->layout, held->first_row, usage,
                             VX_MEMORY_TYPE_HOST));
}

struct held hold_image(vx_context context, const struct value *image, enum memory memory,
                       struct random *random)
{
    vx_df_image format = image->format->format;
    struct held held = {.memory = memory};
    if (memory == OWN) {
        held.reference =
            require_object(vxCreateImage(context, image->width, image->height, format));
        return held;
    }
    vx_imagepatch_addressing_t *layout = &held.layout;
    *layout = (vx_imagepatch_addressing_t){image->width, image->height,
                                           (vx_int32)image->format->pixel_bytes};
    bool is_roi = memory == HANDLE_ROI || memory == OWN_ROI;
    if (is_roi) {
        held.x = below(random, 6);
        held.y = below(random, 4);
        layout->dim_x += held.x + below(random, 18);
        layout->dim_y += held.y + below(random, 3);
    }
    layout->stride_y = (vx_int32)layout->dim_x * layout->stride_x;
    if (memory == PADDED || (memory == UPSIDE_DOWN && one_in(random, 2)))
        layout->stride_y +=
            between(random, 1, 40) * layout->stride_x / (int)image->format->channels;
    if (memory == UPSIDE_DOWN)
        layout->stride_y = -layout->stride_y;
    map_memory(&held);

    void *const planes[] = {held.first_row};
    held.outer = require_object(
        memory == OWN_ROI
            ? vxCreateImage(context, layout->dim_x, layout->dim_y, format)
            : vxCreateImageFromHandle(context, format, layout, planes, VX_MEMORY_TYPE_HOST));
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
    if (held->outer) {
        REQUIRE(vxReleaseImage(&held->outer));
        munmap(held->mapping, held->mapped);
    }
}

void copy_image(const struct held *held, const struct value *image, vx_enum usage)
{
    const vx_rectangle_t all = {0, 0, image->width, image->height};
    const vx_imagepatch_addressing_t layout = {
        image->width, image->height, (vx_int32)image->format->pixel_bytes, (vx_int32)image->pitch};
    REQUIRE(vxCopyImagePatch((vx_image)held->reference, &all, 0, &layout, image->pixels, usage,
                             VX_MEMORY_TYPE_HOST));
}

void swap_held(struct held *held, const struct value *value)
{
    if (held->memory == OWN || held->memory == OWN_ROI) {
        write_held(held, value);
        return;
    }
    const struct held before = *held;
    map_memory(held);
    for (int y = 0; y < value->height; y++)
        memcpy(mapped_row(held, y), pixel_address(value, 0, y), row_bytes(value));
    void *const planes[] = {held->first_row};
    REQUIRE(vxSwapImageHandle(held->outer, planes, NULL, 1));
    munmap(before.mapping, before.mapped);
    REQUIRE(vxSetImageValidRectangle((vx_image)held->reference, &value->valid));
}

static void check_sentinels(const struct held *held, const uint8_t *from, const uint8_t *to)
{
    for (; from < to; from++)
        if (*from != SENTINEL)
            fail_case("%s with rows %d bytes apart was written outside the image, at byte %td",
                      MEMORY_NAMES[held->memory], held->layout.stride_y,
                      from - mapped_row(held, 0));
}

void read_image(const struct held *held, struct value *image)
{
    REQUIRE(vxGetValidRegionImage((vx_image)held->reference, &image->valid));
    if (held->memory == OWN) {
        copy_image(held, image, VX_READ_ONLY);
        return;
    }
    if (held->memory == OWN_ROI)
        copy_outer(held, VX_READ_ONLY);
    const uint8_t *checked = held->mapping + page_size();
    for (int i = 0; i < image->height; i++) {
        int y = held->layout.stride_y < 0 ? image->height - 1 - i : i;
        check_sentinels(held, checked, mapped_row(held, y));
        memcpy(pixel_address(image, 0, y), mapped_row(held, y), row_bytes(image));
        checked = mapped_row(held, y) + row_bytes(image);
    }
    check_sentinels(held, checked, held->mapping + held->mapped - page_size());
}
