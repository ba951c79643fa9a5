#include "bench/gpu_workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FULL_HD 1920, 1080
#define FAMILY(name, output, ...)                                                                  \
    {name, "bench/graphs/families.yaml", {__VA_ARGS__}, {output}, FULL_HD}
/* clang-format off */
#define STEREO(width, height, d, k) \
    {"stereo x" #d, "examples/stereo.yaml", {"left", "right"}, {"disparity"}, width, height, \
     {{"disparities", #d}, {"iterations", "7"}, {"data_weight", "0.1"}, {"max_data", "15"}, \
      {"max_discontinuity", #k}}}
/* clang-format on */

const struct workload workloads[] = {
    {"edges vga", "examples/edges.yaml", {"image"}, {"edges"}, 640, 480},
    {"edges odd", "examples/edges.yaml", {"image"}, {"edges"}, 1237, 911},
    {"edges", "examples/edges.yaml", {"image"}, {"edges"}, FULL_HD},
    {"edges 4k", "examples/edges.yaml", {"image"}, {"edges"}, 3840, 2160},
    {"harris score", "bench/graphs/harris_score.yaml", {"image"}, {"score"}, FULL_HD},
    {"harris corners", "bench/graphs/harris_corners.yaml", {"image"}, {"corners"}, FULL_HD},
    {"sobel 7x7", "examples/sobel.yaml", {"image"}, {"gx", "gy"}, FULL_HD, {{"size", "7"}}},
    {"affine bilinear", "bench/graphs/warp_affine.yaml", {"image"}, {"warped"}, FULL_HD},
    {"perspective bilinear", "examples/warp.yaml", {"image"}, {"warped"}, FULL_HD},
    STEREO(384, 288, 16, 2.1333),
    STEREO(450, 375, 64, 8.5333),
    STEREO(900, 750, 128, 17.0667),
    FAMILY("add", "sum", "image", "second"),
    FAMILY("u16 to f32", "floats", "deep"),
    FAMILY("rgb to gray", "luma", "color"),
    FAMILY("nv12 to rgb", "rgb", "camera"),
    FAMILY("rgb to nv12", "nv12", "color"),
    FAMILY("gaussian 0.8 rgb", "soft", "color"),
    FAMILY("gaussian 15x15", "blurred", "image"),
    FAMILY("filter2d 9x9", "filtered", "image"),
    FAMILY("bilateral 5x5", "denoised", "image"),
    FAMILY("median 3x3", "median3", "image"),
    FAMILY("median 5x5", "median5", "image"),
    FAMILY("median 9x9", "median9", "image"),
    FAMILY("dilate 5x5", "dilated5", "image"),
    FAMILY("dilate 15x15", "dilated15", "image"),
    FAMILY("bilinear to 2/3", "smaller", "image"),
    FAMILY("area to 1/4", "area", "image"),
    FAMILY("lanczos to 1/5 rgb", "thumbnail", "color"),
    FAMILY("cubic to 3/2 rgb", "larger", "color"),
    FAMILY("rectify rgb", "rectified", "color"),
    FAMILY("half scale 5x5", "half", "image"),
    FAMILY("gaussian pyramid", "coarse[3]", "image"),
    FAMILY("laplacian and back", "restored", "image"),
    FAMILY("flow with pyramids", "tracked", "image", "second"),
    FAMILY("canny", "canny", "image"),
    FAMILY("fast corners", "fast", "image"),
    FAMILY("histogram", "counts", "image"),
    FAMILY("equalize", "equalized", "image"),
    FAMILY("integral", "integral", "image"),
    FAMILY("standard deviation", "deviation", "image"),
    FAMILY("maximum", "most", "image"),
    FAMILY("lbp", "patterns", "image"),
    FAMILY("template 16x16", "matches", "image", "second"),
    {},
};

enum {
    MAX_BINDINGS = 12,
    POINT_COLUMNS = 40,
    POINT_ROWS = 25
};

void require(bool ok, const char *why)
{
    if (!ok) {
        fprintf(stderr, "gpu_bench: %s\n", why);
        exit(1);
    }
}

void check(vx_status status)
{
    require(status == VX_SUCCESS, vxlGetLastError());
}

typedef void row_f(vx_uint8 *row, size_t bytes, vx_uint32 y, void *user);

static size_t visit_image(vx_image image, vx_enum usage, row_f *row, void *user)
{
    vx_rectangle_t all = {};
    vx_size planes = 0, total = 0;
    check(vxQueryImage(image, VX_IMAGE_WIDTH, &all.end_x, sizeof(all.end_x)));
    check(vxQueryImage(image, VX_IMAGE_HEIGHT, &all.end_y, sizeof(all.end_y)));
    check(vxQueryImage(image, VX_IMAGE_PLANES, &planes, sizeof(planes)));
    for (vx_uint32 plane = 0; plane < planes; plane++) {
        vx_map_id map = 0;
        void *memory = nullptr;
        vx_imagepatch_addressing_t layout = {};
        check(vxMapImagePatch(image, &all, plane, &map, &layout, &memory, usage,
                              VX_MEMORY_TYPE_HOST, 0));
        size_t bytes = (size_t)layout.stride_x * all.end_x / layout.step_x;
        vx_uint32 rows = all.end_y / layout.step_y;
        for (vx_uint32 y = 0; y < rows && row; y++)
            row((vx_uint8 *)memory + (size_t)y * layout.stride_y, bytes, y, user);
        check(vxUnmapImagePatch(image, map));
        total += bytes * rows;
    }
    return total;
}

static size_t visit_array(vx_array array, row_f *row, void *user)
{
    vx_map_id map = 0;
    void *memory = nullptr;
    vx_size count = 0, stride = 0;
    check(vxQueryArray(array, VX_ARRAY_NUMITEMS, &count, sizeof(count)));
    if (!count)
        return 0;
    check(vxMapArrayRange(array, 0, count, &map, &stride, &memory, VX_READ_ONLY,
                          VX_MEMORY_TYPE_HOST, 0));
    if (row)
        row(memory, count * stride, 0, user);
    check(vxUnmapArrayRange(array, map));
    return count * stride;
}

/* Brings an object to the host, and returns its bytes. Only an image may be written, and row may be
 * NULL. */
static size_t visit(const struct instance *instance, const char *name, vx_enum usage, row_f *row,
                    void *user)
{
    vx_reference object = vxlGetGraphObject(instance->file, name);
    vx_enum type = 0;
    check(vxQueryReference(object, VX_REFERENCE_TYPE, &type, sizeof(type)));
    if (type == VX_TYPE_IMAGE)
        return visit_image((vx_image)object, usage, row, user);
    if (type == VX_TYPE_ARRAY)
        return visit_array((vx_array)object, row, user);
    vx_uint32 words[256] = {};
    check(type == VX_TYPE_SCALAR
              ? vxCopyScalar((vx_scalar)object, words, VX_READ_ONLY, VX_MEMORY_TYPE_HOST)
              : vxCopyDistribution((vx_distribution)object, words, VX_READ_ONLY,
                                   VX_MEMORY_TYPE_HOST));
    if (row)
        row((vx_uint8 *)words, sizeof(words), 0, user);
    return sizeof(words);
}

/* Blocks of random grey under some noise: edges, corners and texture, in a photograph's amounts. */
static vx_uint8 scene(vx_uint32 x, vx_uint32 y)
{
    vx_uint32 block = (x / 23 + y / 19 * 977) * 2654435761u, grain = (x + y * 7919) * 2246822519u;
    return (vx_uint8)((block ^ block << 11) % 224 + ((grain ^ grain >> 15) * 2654435761u >> 27));
}

static void paint_row(vx_uint8 *row, size_t bytes, vx_uint32 y, void *is_right)
{
    for (vx_uint32 x = 0; x < bytes; x++)
        row[x] = scene(x + (*(int *)is_right ? 2 + (x / 90 + y / 70) % 12 : 0), y);
}

static void hash_row(vx_uint8 *row, size_t bytes, vx_uint32, void *user)
{
    vx_uint64 hash = *(vx_uint64 *)user;
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ row[i]) * 0x100000001b3;
    *(vx_uint64 *)user = hash;
}

/* An image, or a grid of points. */
static vx_reference create_input(vx_context context, const vxl_port_info_t *port,
                                 const struct workload *workload)
{
    if (port->type == VX_TYPE_IMAGE)
        return (vx_reference)vxCreateImage(context, workload->width, workload->height,
                                           port->format_count ? port->formats[0] : VX_DF_IMAGE_U8);
    vx_array points = vxCreateArray(context, VX_TYPE_KEYPOINT, (vx_size)POINT_COLUMNS * POINT_ROWS);
    for (vx_uint32 i = 0; i < POINT_COLUMNS * POINT_ROWS; i++) {
        const vx_keypoint_t point = {
            .x = (vx_int32)((2 * (i % POINT_COLUMNS) + 1) * workload->width / (2 * POINT_COLUMNS)),
            .y = (vx_int32)((2 * (i / POINT_COLUMNS) + 1) * workload->height / (2 * POINT_ROWS)),
            .tracking_status = 1,
        };
        check(vxAddArrayItems(points, 1, &point, sizeof(point)));
    }
    return (vx_reference)points;
}

struct instance create_instance(vx_context context, const struct workload *workload,
                                const char *target)
{
    struct instance instance = {workload};
    require(vxlOpenGraphFile(workload->path, workload->params, &instance.file) == VX_SUCCESS,
            vxlGetLoadError());
    vxl_binding_t bindings[MAX_BINDINGS] = {}, *next = bindings;
    const vxl_port_info_t *port = nullptr;
    for (vx_uint32 i = 0; (port = vxlGetGraphInput(instance.file, i)); i++)
        if (!port->has_value)
            *next++ = (vxl_binding_t){port->name, create_input(context, port, workload)};
    for (int i = 0; workload->outputs[i]; i++)
        *next++ = (vxl_binding_t){workload->outputs[i]};
    check(vxlSetDefaultTarget(context, target));
    instance.graph = vxlBuildGraph(context, instance.file, bindings);
    require(instance.graph, vxlGetLoadError());
    for (vxl_binding_t *binding = bindings; binding < next; binding++)
        if (binding->object)
            check(vxReleaseReference(&binding->object));
    for (int i = 0; workload->inputs[i]; i++)
        visit(&instance, workload->inputs[i], VX_WRITE_ONLY, paint_row, &i);
    if (strcmp(target, "cuda") == 0)
        check(vxlSetGraphCudaStream(instance.graph, nullptr));
    check(vxProcessGraph(instance.graph));
    return instance;
}

void destroy_instance(struct instance *instance)
{
    vxlCloseGraphFile(&instance->file);
    check(vxReleaseGraph(&instance->graph));
}

size_t run_frame(const struct instance *instance, vx_uint64 *hash)
{
    size_t bytes = 0;
    for (const char *const *name = instance->workload->inputs; *name; name++)
        bytes += visit(instance, *name, VX_READ_AND_WRITE, nullptr, nullptr);
    check(vxProcessGraph(instance->graph));
    for (const char *const *name = instance->workload->outputs; *name; name++)
        bytes += visit(instance, *name, VX_READ_ONLY, hash ? hash_row : nullptr, hash);
    return bytes;
}
