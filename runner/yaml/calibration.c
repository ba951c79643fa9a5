/* Camera calibration files, as OpenCV's FileStorage and ROS write them. Given at a parameter, such
 * a file supplies the entry that the parameter's name stands for. */
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "runner/yaml/model.h"

enum entry {
    CAMERA_MATRIX,
    DISTORTION,
    ROTATION,
    PROJECTION,
    MODEL,
    FOCAL_LENGTH,
    BASELINE,
    OFFSET,
};

static const char *const params[] = {"camera_matrix", "distortion", "rotation",
                                     "projection",    "model",      "focal_length",
                                     "baseline",      "offset",     nullptr};

/* Letter case is ignored. In a stereo rig's file, the camera's number follows. */
static const char *const names[][7] = {
    [CAMERA_MATRIX] = {"camera_matrix", "cameraMatrix", "K", "M", "mtx"},
    [DISTORTION] = {"distortion_coefficients", "distCoeffs", "dist_coeffs", "distortion", "D",
                    "dist"},
    [ROTATION] = {"rectification_matrix", "rotation", "R"},
    [PROJECTION] = {"projection_matrix", "projection", "P"},
    [MODEL] = {"distortion_model", "model"},
};

struct calibration {
    const struct vxy_data *data;
    const struct vxy_value *root;
    char number[16]; /* "" in the file of a single camera */
};

static const struct vxy_value *find_key(const struct vxy_value *root, const char *const *keys,
                                        const char *suffix)
{
    for (; *keys; keys++) {
        size_t length = strlen(*keys);
        for (size_t i = 0; i < root->count; i++) {
            const char *key = root->entries[i].key->text;
            if (strncasecmp(key, *keys, length) == 0 && strcmp(key + length, suffix) == 0)
                return root->entries[i].value;
        }
    }
    return nullptr;
}

/* 0 by 0 if the file has none. */
static bool read_size(const struct vxy_value *root, struct vxy_shape *size)
{
    const struct vxy_value *width =
        find_key(root, (const char *[]){"image_width", "width", nullptr}, "");
    const struct vxy_value *height =
        find_key(root, (const char *[]){"image_height", "height", nullptr}, "");
    const struct vxy_value *both = find_key(
        root, (const char *[]){"image_size", "imageSize", "resolution", "size", nullptr}, "");
    *size = (struct vxy_shape){};
    if (width && height)
        return vxy_whole_number(width, 1, VXL_MAX_DIMENSION, &size->width) &&
               vxy_whole_number(height, 1, VXL_MAX_DIMENSION, &size->height);
    /* OpenCV's Python module writes a pair as a matrix. */
    if (vxy_get(both, "data"))
        both = vxy_get(both, "data");
    return !both || vxy_pair(both, "[width, height]", 1, &size->width, &size->height);
}

static bool check_size(const struct vxy_use *use, struct vxy_shape size, const struct vxy_value *at)
{
    const struct vxy_shape *image = &use->image;
    return !size.width || !image->width ||
           (size.width == image->width && size.height == image->height) ||
           VXY_FAIL_AT(at, "the calibration is for images of %ux%u, given one of %ux%u", size.width,
                       size.height, image->width, image->height);
}

bool vxy_check_calibrated_size(const struct vxy_use *use, const struct vxy_value *root)
{
    struct vxy_shape size;
    return read_size(root, &size) && check_size(use, size, root);
}

/* Where nothing gives the size, the principal point is all that shows it. */
static bool check_camera(const struct vxy_use *use, const struct calibration *calibration,
                         const struct vxy_grid *matrix)
{
    const struct vxy_data *data = calibration->data;
    const struct vxy_shape declared = {data->port.width, data->port.height};
    const double *numbers = matrix->items;
    struct vxy_shape size;
    if (!read_size(calibration->root, &size) || !check_size(use, size, calibration->root) ||
        !check_size(use, declared, data->key))
        return false;
    if (size.width || declared.width || !use->image.width || !numbers ||
        vxy_grid_count(matrix) != 9 ||
        (fabs(numbers[2] / use->image.width - 0.5) <= 0.125 &&
         fabs(numbers[5] / use->image.height - 0.5) <= 0.125))
        return true;
    return VXY_FAIL_AT(calibration->root,
                       "the principal point (%.1f, %.1f) is far from the centre of a %ux%u image; "
                       "if the calibration is for that size, add image_width and image_height",
                       numbers[2], numbers[5], use->image.width, use->image.height);
}

static bool report_missing(const struct calibration *calibration, enum entry entry)
{
    vxy_set_error("the calibration has no %s; expected one of", params[entry]);
    for (const char *const *name = names[entry]; *name; name++)
        vxy_set_error("%s %s%s", vxy_error_text(), *name, calibration->number);
    return VXY_LOCATE(calibration->root);
}

/* A ROS message has its matrices of three rows as plain lists. */
static bool read_matrix(const struct calibration *calibration, enum entry entry,
                        const struct vxy_value **value, struct vxy_grid *grid)
{
    *value = find_key(calibration->root, names[entry], calibration->number);
    if (!*value)
        return report_missing(calibration, entry);
    if (!vxy_read_numbers(*value, grid))
        return false;
    size_t count = vxy_grid_count(grid);
    if (entry == DISTORTION)
        *grid = (struct vxy_grid){grid->item, 2, {1, count}, grid->items};
    else if (grid->rank == 1 && count % 3 == 0)
        *grid = (struct vxy_grid){grid->item, 2, {3, count / 3}, grid->items};
    return true;
}

/* OpenCV's stereo sample keeps the camera matrices in one file, and the rectification in another.
 */
static bool is_rig(const struct vxy_value *root)
{
    return find_key(root, names[CAMERA_MATRIX], "1") || find_key(root, names[PROJECTION], "1");
}

static bool open_calibration(struct vxy_pool *pool, const struct vxy_data *data,
                             struct calibration *calibration)
{
    const char *path = vxy_path_of(data);
    if (!path && !data->value) {
        vxy_report_incomplete(data, "a file");
        return false;
    }
    if (path && vxy_has_extension(path, ".xml"))
        return VXY_FAIL("%s: expected a calibration in YAML or JSON; OpenCV writes those to a name "
                        "that ends in .yaml or .json",
                        path);
    const struct vxy_value *root = path ? vxy_parse_file(pool, path) : data->value;
    if (!root)
        return false;
    if (root->kind != VXY_MAPPING)
        return VXY_EXPECTED(root, "a calibration, as OpenCV or ROS writes it in YAML or JSON");
    *calibration = (struct calibration){data, root};
    if (data->count && is_rig(root))
        snprintf(calibration->number, sizeof calibration->number, "%u", data->count);
    return true;
}

/* The rig's own first camera, or else the one that the graph declares. */
static bool open_left_camera(struct vxy_pool *pool, vxl_graph_file file,
                             const struct calibration *right, struct calibration *left)
{
    *left = (struct calibration){right->data, right->root, "1"};
    if (*right->number)
        return true;
    const struct vxy_data *found = nullptr;
    size_t count = 0;
    for (size_t i = 0; i < file->data_count; i++) {
        if (file->data[i]->port.type == VXL_PORT_CALIBRATION && file->data[i]->count == 1) {
            found = file->data[i];
            count++;
        }
    }
    return count == 1
               ? open_calibration(pool, found, left)
               : VXY_FAIL_AT(right->data->key,
                             "the offset needs the left camera too: expected one calibration "
                             "with 'camera: 1', given %zu",
                             count);
}

static bool subtract_left_centre(const struct vxy_use *use, const struct calibration *right,
                                 double *x)
{
    struct vxy_pool pool = {};
    struct calibration left;
    struct vxy_grid projection = {};
    const struct vxy_value *value = nullptr;
    bool ok = open_left_camera(&pool, use->file, right, &left) &&
              read_matrix(&left, PROJECTION, &value, &projection) &&
              (vxy_grid_count(&projection) == 12 || VXY_EXPECTED(value, "a 3 by 4 projection"));
    if (ok)
        *x -= ((const double *)projection.items)[2];
    free(projection.items);
    vxy_free_pool(&pool);
    return ok;
}

/* The projection's first row is [f, 0, cx, -f * baseline]. */
static bool derive(const struct vxy_use *use, const struct calibration *calibration,
                   enum entry entry, struct vxy_grid *projection, const struct vxy_value *at)
{
    double *row = projection->items;
    if (projection->rank != 2 || vxy_grid_count(projection) != 12 ||
        (entry >= BASELINE && !(row[3] / row[0] < 0)))
        return VXY_FAIL_AT(at, "expected the 3 by 4 projection of %s, which gives the %s",
                           entry >= BASELINE ? "a rig's right camera" : "a camera", params[entry]);
    if (entry >= BASELINE)
        row[0] = entry == BASELINE ? -row[3] / row[0] : row[2];
    projection->rank = 0;
    return entry != OFFSET || subtract_left_centre(use, calibration, row);
}

static bool make_numbers(const struct vxy_use *use, const struct calibration *calibration,
                         enum entry entry, const struct vxy_data *constant, vx_reference *result)
{
    /* A rig is not rectified without all of its matrices. */
    bool may_lack = entry != CAMERA_MATRIX && entry != DISTORTION && entry < MODEL &&
                    constant->param->optional && !calibration->data->count;
    if (may_lack && !find_key(calibration->root, names[entry], ""))
        return true;
    const struct vxy_value *value = nullptr;
    struct vxy_grid grid = {};
    bool ok = read_matrix(calibration, entry > MODEL ? PROJECTION : entry, &value, &grid) &&
              (entry != CAMERA_MATRIX || check_camera(use, calibration, &grid)) &&
              (entry < MODEL || derive(use, calibration, entry, &grid, value)) &&
              /* ROS gives a simulated camera no coefficients. */
              ((entry == DISTORTION && vxy_grid_count(&grid) == 0) ||
               (*result = vxy_make_table(use, constant, &grid)) || VXY_LOCATE(value));
    free(grid.items);
    return ok;
}

/* ROS names the model, and OpenCV's calibration sample has a flag. */
static bool make_model(const struct vxy_use *use, const struct calibration *calibration,
                       struct vxy_data constant, vx_reference *result)
{
    const struct vxy_value *named = find_key(calibration->root, names[MODEL], "");
    const struct vxy_value *flag = vxy_get(calibration->root, "fisheye_model");
    if (!named && (!flag || (strcmp(flag->text, "1") != 0 && strcasecmp(flag->text, "true") != 0)))
        return true;
    struct vxy_value value = named ? *named : *flag;
    value.text = named ? named->text : "equidistant";
    constant.value = &value;
    return (*result = vxy_make_constant(use, &constant)) != nullptr;
}

static bool make_entry(const struct vxy_use *use, const struct vxy_argument *argument,
                       const struct calibration *calibration, vx_reference *result)
{
    const vxl_param_info_t *param = argument->param;
    ptrdiff_t entry = vxy_index_of(param->name, vxy_key_names(params));
    if (entry < 0 || param->type != (entry < MODEL ? VX_TYPE_MATRIX : VX_TYPE_SCALAR))
        return VXY_FAIL_AT(argument->value, "a calibration has nothing for the key '%s'",
                           param->name);
    if (!argument->data->count && is_rig(calibration->root))
        return VXY_FAIL_AT(calibration->root,
                           "this is a stereo rig's file; declare 'camera: 1' or 2 for '%s'",
                           argument->data->port.name);
    const struct vxy_data constant = {
        .port = {.name = param->name, .type = param->type, .transposed = param->transposed},
        .key = argument->key,
        .param = param};
    return entry == MODEL ? make_model(use, calibration, constant, result)
                          : make_numbers(use, calibration, (enum entry)entry, &constant, result);
}

bool vxy_make_calibrated(const struct vxy_use *use, const struct vxy_argument *argument,
                         vx_reference *result)
{
    struct vxy_pool pool = {};
    struct calibration calibration;
    bool ok = open_calibration(&pool, argument->data, &calibration) &&
              make_entry(use, argument, &calibration, result);
    vxy_free_pool(&pool);
    return ok;
}
