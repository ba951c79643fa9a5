#include "conformance/harness/data.h"

#include <float.h>
#include <math.h>
#include <string.h>

static double any_sample(struct random *random, const vxl_format_info_t *format)
{
    uint32_t bits = (uint32_t)random_bits(random);
    vx_pixel_value_t pixel = {.U32 = bits};
    float number;
    memcpy(&number, &bits, sizeof(number));
    return format->sample_type == VX_TYPE_FLOAT32 ? number : load_sample(&pixel, format, 0);
}

static double extreme_sample(struct random *random, const vxl_format_info_t *format)
{
    static const float floats[] = {0,  -0.0F,   NAN,      INFINITY, -INFINITY,    1,
                                   -1, FLT_MAX, -FLT_MAX, FLT_MIN,  FLT_TRUE_MIN, -FLT_TRUE_MIN};
    if (format->sample_type == VX_TYPE_FLOAT32)
        return floats[below(random, COUNT(floats))];
    bool is_signed = format->sample_type == VX_TYPE_INT16 || format->sample_type == VX_TYPE_INT32;
    double count = (double)(1ULL << 8 * format->pixel_bytes / format->channels);
    double low = is_signed ? -count / 2 : 0, high = low + count - 1, middle = low + count / 2;
    const double ends[] = {low, low, low, high, high, high, low + 1, high - 1, middle, middle - 1};
    return ends[below(random, COUNT(ends))];
}

/* Of the size that one node hands to the next. */
static double modest_sample(struct random *random, const vxl_format_info_t *format)
{
    if (format->sample_type == VX_TYPE_FLOAT32)
        return uniform(random, -1, 1);
    bool is_signed = format->sample_type == VX_TYPE_INT16 || format->sample_type == VX_TYPE_INT32;
    return is_signed ? between(random, -300, 1100) : between(random, 100, 120);
}

double random_sample(struct random *random, const vxl_format_info_t *format)
{
    int kind = below(random, 3);
    return kind == 0   ? any_sample(random, format)
           : kind == 1 ? extreme_sample(random, format)
                       : modest_sample(random, format);
}

enum texture {
    NOISE,
    EXTREMES,
    MODEST,
    MIXED,
    TIES,
    SPARSE,
    CHECKERS,
    TEXTURES
};

static void randomize_image(struct random *random, struct value *image)
{
    const vxl_format_info_t *format = image->format;
    enum texture texture = below(random, TEXTURES);
    int square = between(random, 1, 9), rarity = 2 << below(random, 7);
    double palette[3];
    for (int i = 0; i < COUNT(palette); i++)
        palette[i] = random_sample(random, format);
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = pixel_address(image, 0, y);
        for (int i = 0; i < image->width * (int)format->channels; i++) {
            double sample = 0;
            if (texture == NOISE)
                sample = any_sample(random, format);
            else if (texture == EXTREMES)
                sample = extreme_sample(random, format);
            else if (texture == MODEST)
                sample = modest_sample(random, format);
            else if (texture == TIES)
                sample = palette[below(random, COUNT(palette))];
            else if (texture == CHECKERS)
                sample = palette[(i / square + y / square) % 2];
            else if (texture == MIXED || one_in(random, rarity))
                sample = random_sample(random, format);
            store_sample(row, format, i, sample);
        }
    }
}

static int32_t random_coordinate(struct random *random, int size)
{
    static const int32_t wild[] = {INT32_MIN, INT32_MIN + 1, -65536, INT32_MAX - 1, INT32_MAX};
    return one_in(random, 16) ? wild[below(random, COUNT(wild))] : between(random, -6, size + 5);
}

static void randomize_array(struct random *random, struct value *array)
{
    array->count =
        one_in(random, 3) ? array->capacity : (size_t)below(random, (int)array->capacity);
    for (vx_keypoint_t *point = array->points; point < array->points + array->count; point++) {
        *point = (vx_keypoint_t){.strength = (float)uniform(random, 0, 1)};
        point->x = random_coordinate(random, array->width);
        point->y = random_coordinate(random, array->height);
    }
}

/* A transform near the identity or far from it. Quarters land exactly on ties. */
static void randomize_matrix(struct random *random, struct value *matrix)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 5.4e9F, -1e9F, 1e5F, FLT_MAX, 1e-40F, 0};
    bool quarters = one_in(random, 3), far = one_in(random, 3), is_flat = one_in(random, 4);
    double spread = far ? 2 : 0.3;
    const double sizes[] = {matrix->width, matrix->height};
    for (int row = 0; row < matrix->rows; row++) {
        for (int column = 0; column < matrix->columns; column++) {
            double change = uniform(random, -spread, spread);
            if (row == 2)
                change = is_flat || column == 2 ? 0 : change / sizes[column];
            else if (column == 2)
                change *= sizes[row] + 4;
            if (quarters)
                change = row == 2 ? trunc(change * 64) / 64 : trunc(change * 4) / 4;
            matrix->entries[row][column] = (float)((row == column) + change);
        }
    }
    while (one_in(random, 6)) {
        float *row = matrix->entries[below(random, matrix->rows)];
        float entry = wild[below(random, COUNT(wild))];
        row[below(random, matrix->columns)] = entry;
    }
}

static void randomize_threshold(struct random *random, struct value *threshold)
{
    threshold->lower = random_sample(random, threshold->format);
    threshold->upper = random_sample(random, threshold->format);
    if (threshold->lower > threshold->upper && !one_in(random, 4)) {
        double lower = threshold->upper;
        threshold->upper = threshold->lower;
        threshold->lower = lower;
    }
    threshold->when_true = one_in(random, 2) ? 255 : below(random, 256);
    threshold->when_false = one_in(random, 2) ? 0 : below(random, 256);
}

void randomize(struct random *random, struct value *value)
{
    if (value->type == VX_TYPE_IMAGE)
        randomize_image(random, value);
    else if (value->type == VX_TYPE_ARRAY)
        randomize_array(random, value);
    else if (value->type == VX_TYPE_MATRIX)
        randomize_matrix(random, value);
    else if (value->type == VX_TYPE_THRESHOLD)
        randomize_threshold(random, value);
}

double random_scalar(struct random *random, const vxl_param_info_t *param)
{
    if (param->choices) {
        int count = 0;
        while (param->choices[count].name)
            count++;
        return param->choices[below(random, count)].value;
    }
    const double special[] = {param->min, param->max, param->default_value, param->default_value};
    int kind = below(random, 12);
    double share = uniform(random, 0, 1), range = param->max - param->min;
    double number = param->default_value * share * (kind % 2 ? 1 : 4);
    if (kind < COUNT(special))
        number = special[kind];
    else if (range <= 8)
        number = param->min + (range + 1) * share;
    else if (kind == 5 && range < FLT_MAX)
        number = param->min + range * share * share * share * share;
    if (param->item_type != VX_TYPE_FLOAT32 || (kind == 4 && number > 1))
        number = floor(number);
    if (param->odd && fmod(number, 2) == 0)
        number++;
    number = fmin(fmax(number, param->min), param->max);
    return param->item_type == VX_TYPE_FLOAT32 ? (float)number : number;
}

vx_rectangle_t random_region(struct random *random, const struct value *image)
{
    vx_rectangle_t region = {0, 0, image->width, image->height};
    if (one_in(random, 6)) {
        region.start_x += below(random, image->width < 4 ? image->width : 4);
        region.start_y += below(random, image->height < 4 ? image->height : 4);
        region.end_x -= below(random, (int)(region.end_x - region.start_x + 2) / 3);
        region.end_y -= below(random, (int)(region.end_y - region.start_y + 2) / 3);
    }
    return region;
}
