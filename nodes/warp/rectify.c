#include <math.h>
#include <string.h>

#include "nodes/warp/lens.h"
#include "nodes/warp/sampling.h"

enum {
    INPUT,
    CAMERA_MATRIX,
    DISTORTION,
    ROTATION,
    PROJECTION,
    MODEL,
    INTERPOLATION,
    OUTPUT
};

/* The stage's tables: the map, and the lens that it was made for. */
enum {
    MAP_PORT = 1,
    LENS_PORT
};

static const vxl_choice_t models[] = {
    {"plumb_bob", VXL_LENS_PLUMB_BOB},
    {"rational_polynomial", VXL_LENS_RATIONAL_POLYNOMIAL},
    {"equidistant", VXL_LENS_EQUIDISTANT},
    {},
};

#define MATRIX(key, text)                                                                          \
    VXL_PARAM(VX_INPUT, VX_TYPE_MATRIX, key, text), .item_type = VX_TYPE_FLOAT32

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The camera's image, of the size that was calibrated.")},
    [CAMERA_MATRIX] = {MATRIX("camera_matrix", "K: the focal lengths and the principal point."),
                       .rows = 3, .columns = 3},
    [DISTORTION] = {MATRIX("distortion", "The model's coefficients, as one row or one column. "
                                         "Without them, all are 0."),
                    .optional = vx_true_e},
    [ROTATION] = {MATRIX("rotation", "R: from the camera's frame to the rectified one."), .rows = 3,
                  .columns = 3, .optional = vx_true_e},
    [PROJECTION] = {MATRIX("projection", "P: the rectified camera, as 3x3 or 3x4. Without it, K."),
                    .optional = vx_true_e},
    [MODEL] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "model", "The lens, by ROS's names.",
                             VXL_LENS_PLUMB_BOB),
               .choices = models, .shapes_plan = vx_true_e},
    [INTERPOLATION] = {VXL_SAMPLING_PARAM},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The rectified image, of any size.")},
};

static const vxl_signature_t signatures[] = {VXL_PHOTO_SIGNATURES};

/* Its first three columns. An absent matrix leaves the entries as they are. */
static void read_matrix(vx_node node, unsigned index, float entries[3][3])
{
    vx_matrix matrix = (vx_matrix)node->params[index];
    for (size_t row = 0; matrix && row < 3; row++)
        memcpy(entries[row], (const float *)matrix->data + row * matrix->columns,
               sizeof(entries[row]));
}

static vx_status check_distortion(vx_node node)
{
    vx_matrix matrix = (vx_matrix)node->params[DISTORTION];
    if (!matrix)
        return VX_SUCCESS;
    size_t count = matrix->rows * matrix->columns;
    bool is_fisheye = vxl_node_number(node, MODEL) == VXL_LENS_EQUIDISTANT;
    bool is_known =
        count == 4 || (!is_fisheye && (count == 5 || count == 8 || count == 12 || count == 14));
    if (!is_known || (matrix->rows != 1 && matrix->columns != 1))
        return vxl_refuse(node, DISTORTION, VX_ERROR_INVALID_DIMENSION,
                          "expected one row or column of %s, given %zu rows of %zu",
                          is_fisheye ? "4 coefficients for the equidistant model"
                                     : "4, 5, 8, 12 or 14 coefficients",
                          matrix->rows, matrix->columns);
    const float *coefficients = matrix->data;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(coefficients[i]))
            return vxl_refuse(node, DISTORTION, VX_ERROR_INVALID_VALUE,
                              "expected finite coefficients, given %g", coefficients[i]);
    return VX_SUCCESS;
}

/* A matrix of zeros passes, since the application may write it after verification. */
static vx_status check_values(vx_node node, unsigned index)
{
    float entries[3][3] = {}, flat[9];
    read_matrix(node, index, entries);
    memcpy(flat, entries, sizeof(flat));
    bool is_written = false;
    for (int i = 0; i < 9; i++)
        is_written |= flat[i] != 0;
    if (is_written && !vxl_is_invertible(flat))
        return vxl_refuse(node, index, VX_ERROR_INVALID_VALUE,
                          "expected a finite matrix that has an inverse, given one that has none");
    if (index != ROTATION && (entries[2][0] != 0 || entries[2][1] != 0))
        return vxl_refuse(node, index, VX_ERROR_INVALID_VALUE,
                          "expected a last row that starts 0 0, given %g %g; is it transposed?",
                          entries[2][0], entries[2][1]);
    return VX_SUCCESS;
}

static vx_status check(vx_node node)
{
    vx_matrix projection = (vx_matrix)node->params[PROJECTION];
    if (projection && (projection->rows != 3 || projection->columns < 3 || projection->columns > 4))
        return vxl_refuse(node, PROJECTION, VX_ERROR_INVALID_DIMENSION,
                          "expected 3 rows of 3 or 4, given %zu rows of %zu", projection->rows,
                          projection->columns);
    static const unsigned squares[] = {CAMERA_MATRIX, ROTATION, PROJECTION};
    vx_status status = check_distortion(node);
    for (size_t i = 0; i < VXL_COUNT(squares) && status == VX_SUCCESS; i++)
        status = check_values(node, squares[i]);
    return status;
}

static void load(struct vxl_stage *stage)
{
    vx_node node = stage->node;
    struct vxl_lens lens = {.rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                            .model = (vx_enum)vxl_node_number(node, MODEL)};
    read_matrix(node, CAMERA_MATRIX, lens.camera);
    read_matrix(node, ROTATION, lens.rotation);
    read_matrix(node, node->params[PROJECTION] ? PROJECTION : CAMERA_MATRIX, lens.projection);
    vx_matrix distortion = (vx_matrix)node->params[DISTORTION];
    if (distortion)
        memcpy(lens.distortion, distortion->data,
               distortion->rows * distortion->columns * sizeof(float));

    /* No model is 0, so the table starts as no lens at all. */
    const void *bytes = &lens;
    if (memcmp(vxl_host_data(stage->in[LENS_PORT]), bytes, sizeof(lens)) != 0) {
        vx_remap map = (vx_remap)stage->in[MAP_PORT];
        vxl_set_table(stage->in[LENS_PORT], bytes, sizeof(lens));
        vxl_edit_table(&map->base);
        vxl_map_lens(&lens, map->buffer.at[VXL_HOST], (int)map->width, (int)map->height);
    }
    vxl_load_sampled_region(stage);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_reference map =
        vxl_add_remap(plan, vxl_node_image(node, INPUT), vxl_node_image(node, OUTPUT));
    struct vxl_stage stage =
        vxl_remap_stage(node->params[INPUT], map, (vx_enum)vxl_node_number(node, INTERPOLATION),
                        node->params[OUTPUT]);
    stage.in[LENS_PORT] = vxl_add_table(plan, sizeof(struct vxl_lens));
    stage.load = load;
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_rectify_op = {
    .info.name = "rectify",
    .info.kernel_name = "org.vxlite.rectify",
    .info.kernel = VXL_KERNEL_RECTIFY,
    .info.summary = "Removes a lens's distortion, and turns the view into a rectified camera's.",
    .info.details =
        "The output's pixel (x, y) is the ray `inverse(P R) (x, y, 1)`, with P's first three "
        "columns. The model distorts it, and K takes it to a position in the input. K's skew "
        "applies, which OpenCV ignores. A ray that does not point forward has the position NaN, "
        "and so has every ray while P or R has no inverse.\n\n"
        "`plumb_bob` and `rational_polynomial` are both OpenCV's pinhole model, with the first 4, "
        "5, 8, 12 or 14 of k1 k2 p1 p2 k3 k4 k5 k6 s1 s2 s3 s4 τx τy. `equidistant` is its fisheye "
        "model, with k1 to k4.\n\n"
        "The host computes the positions in double precision and keeps them as floats, 8 bytes a "
        "pixel: in the first run, and again only when a matrix has changed. The node then runs as "
        "`remap` does.",
    .info.access = VXL_ACCESS_RESAMPLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    VXL_TABLES(params, signatures),
    .check = check,
    .expand = expand,
};

vx_node VX_API_CALL vxlRectifyNode(vx_graph graph, vx_image input, vx_matrix camera_matrix,
                                   vx_matrix distortion, vx_matrix rotation, vx_matrix projection,
                                   vx_enum model, vx_enum interpolation, vx_image output)
{
    return vxl_make_node(graph, &vxl_rectify_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(camera_matrix),
                                       VXL_OBJECT(distortion), VXL_OBJECT(rotation),
                                       VXL_OBJECT(projection), VXL_NUMBER(model),
                                       VXL_NUMBER(interpolation), VXL_OBJECT(output)));
}
