#include "conformance/reference/value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        perror("calloc");
        abort();
    }
    return memory;
}

struct value new_image(vx_df_image format, int width, int height)
{
    return new_like(&(struct value){
        .type = VX_TYPE_IMAGE, .format = vxlFindFormat(format), .width = width, .height = height});
}

int level_size(int first, double scale, int level)
{
    return (int)ceil(first *
                     (scale == VX_SCALE_PYRAMID_ORB ? exp2(-level / 4.0) : pow(scale, level)));
}

size_t item_room(const struct value *value)
{
    size_t room = value->type == VX_TYPE_ARRAY ? value->capacity : value->rank ? 1 : value->count;
    for (int i = 0; i < value->rank; i++)
        room *= value->dims[i];
    return room;
}

struct value new_like(const struct value *value)
{
    struct value like = *value;
    if (like.type == VX_TYPE_IMAGE) {
        like.pitch = row_bytes(&like);
        like.pixels = allocate(like.height, like.pitch);
        like.valid = whole_region(&like);
    } else if (like.type == VX_TYPE_PYRAMID) {
        like.levels = allocate(like.level_count, sizeof(*like.levels));
        for (int i = 0; i < like.level_count; i++)
            like.levels[i] = new_image(like.format->format, level_size(like.width, like.scale, i),
                                       level_size(like.height, like.scale, i));
    } else if (like.type != VX_TYPE_SCALAR && like.type != VX_TYPE_THRESHOLD) {
        like.items = allocate(item_room(&like), type_size(like.item_type));
        like.count = like.type == VX_TYPE_ARRAY ? 0 : item_room(&like);
    }
    return like;
}

void copy_value(struct value *to, const struct value *from)
{
    const struct value memory = *to;
    *to = *from;
    to->pixels = memory.pixels;
    to->pitch = memory.pitch;
    to->levels = memory.levels;
    to->items = memory.items;
    for (int y = 0; y < to->height && to->pixels; y++)
        memcpy(pixel_address(to, 0, y), pixel_address(from, 0, y), row_bytes(to));
    for (int i = 0; i < to->level_count; i++)
        copy_value(&to->levels[i], &from->levels[i]);
    if (to->items)
        memcpy(to->items, from->items, to->count * type_size(to->item_type));
}

struct value new_copy(const struct value *value)
{
    struct value copy = new_like(value);
    copy_value(&copy, value);
    return copy;
}

void free_value(struct value *value)
{
    for (int i = 0; i < value->level_count && value->levels; i++)
        free_value(&value->levels[i]);
    free(value->levels);
    free(value->pixels);
    free(value->items);
    value->levels = nullptr;
    value->pixels = nullptr;
    value->items = nullptr;
}

static vx_enum unpacked_type(const vxl_format_info_t *format)
{
    return format->sample_type == VX_TYPE_BOOL ? VX_TYPE_UINT8 : format->sample_type;
}

double load_sample(const void *pixel, const vxl_format_info_t *format, int channel)
{
    return load_number(pixel, unpacked_type(format), channel);
}

void store_sample(void *pixel, const vxl_format_info_t *format, int channel, double number)
{
    store_number(pixel, unpacked_type(format), channel, number);
}

static uint8_t *pixel_with(const struct value *image, int x, int y, int channel)
{
    if (channel && image->format->chroma_width > 1)
        return pixel_address(image, x - x % 2, y - y % (int)image->format->chroma_height);
    return pixel_address(image, x, y);
}

double sample_at(const struct value *image, int x, int y, int channel)
{
    return load_sample(pixel_with(image, x, y, channel), image->format, channel);
}

void set_sample(struct value *image, int x, int y, int channel, double number)
{
    store_sample(pixel_with(image, x, y, channel), image->format, channel, number);
}

static int inside(int64_t index, int size, vx_enum mode)
{
    if (index >= 0 && index < size)
        return (int)index;
    if (mode != VXL_BORDER_MIRROR || size == 1)
        return index < 0 ? 0 : size - 1;
    int64_t period = 2 * ((int64_t)size - 1), phase = llabs(index) % period;
    return (int)(phase < size ? phase : period - phase);
}

double bordered_channel_at(const struct value *image, const vx_border_t *border, int64_t x,
                           int64_t y, int channel)
{
    bool outside = x < 0 || y < 0 || x >= image->width || y >= image->height;
    if (outside && border->mode == VX_BORDER_CONSTANT)
        return load_sample(&border->constant_value, image->format, channel);
    return sample_at(image, inside(x, image->width, border->mode),
                     inside(y, image->height, border->mode), channel);
}

vx_rectangle_t whole_region(const struct value *image)
{
    return (vx_rectangle_t){0, 0, image->width, image->height};
}

bool is_empty(vx_rectangle_t rectangle)
{
    return rectangle.start_x >= rectangle.end_x || rectangle.start_y >= rectangle.end_y;
}

bool same_region(vx_rectangle_t a, vx_rectangle_t b)
{
    return (is_empty(a) && is_empty(b)) || memcmp(&a, &b, sizeof(a)) == 0;
}

size_t index_of(const struct value *tensor, const int coordinates[MAX_RANK])
{
    size_t index = 0;
    for (int i = tensor->rank; i-- > 0;)
        index = index * tensor->dims[i] + coordinates[i];
    return index;
}

void coordinates_of(const struct value *tensor, size_t index, int coordinates[MAX_RANK])
{
    for (int i = 0; i < MAX_RANK; i++) {
        size_t size = i < tensor->rank ? (size_t)tensor->dims[i] : 1;
        coordinates[i] = (int)(index % size);
        index /= size;
    }
}

struct extent extent_of(const struct value *value)
{
    if (value->type == VX_TYPE_IMAGE)
        return (struct extent){value->width, value->height, channels_of(value->format)};
    if (value->type == VX_TYPE_THRESHOLD)
        return (struct extent){1, 1, 4};
    return (struct extent){value->type == VX_TYPE_SCALAR ? 1 : (int)value->count, 1,
                           count_fields(value->item_type)};
}

struct cell {
    const void *numbers;
    vx_enum type;
    size_t index;
};

static struct cell cell_at(const struct value *value, int x, int y, int channel)
{
    if (value->type == VX_TYPE_IMAGE)
        return (struct cell){pixel_with(value, x, y, channel), unpacked_type(value->format),
                             channel};
    if (value->type == VX_TYPE_THRESHOLD) {
        const double *const fields[] = {&value->lower, &value->upper, &value->when_true,
                                        &value->when_false};
        return (struct cell){fields[channel], VX_TYPE_FLOAT64};
    }
    int fields = count_fields(value->item_type);
    if (value->type == VX_TYPE_SCALAR && fields == 1)
        return (struct cell){&value->number, VX_TYPE_FLOAT64};
    return (struct cell){value->type == VX_TYPE_SCALAR ? &value->record : value->items,
                         field_type(value->item_type, channel), (size_t)x * fields + channel};
}

double number_at(const struct value *value, int x, int y, int channel)
{
    struct cell cell = cell_at(value, x, y, channel);
    return load_number(cell.numbers, cell.type, cell.index);
}

void set_number(struct value *value, int x, int y, int channel, double number)
{
    struct cell cell = cell_at(value, x, y, channel);
    store_number((void *)cell.numbers, cell.type, cell.index, number);
}

int count_parts(const struct value *value)
{
    return value->type == VX_TYPE_PYRAMID ? value->level_count : 1;
}

struct value *part_of(const struct value *value, int index)
{
    return value->type == VX_TYPE_PYRAMID ? &value->levels[index] : (struct value *)value;
}
