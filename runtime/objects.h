/* The data objects, as nodes, the verifier and the targets see them. */
#ifndef VXL_RUNTIME_OBJECTS_H
#define VXL_RUNTIME_OBJECTS_H

#include "runtime/buffer.h"

struct _vx_image {
    struct _vx_reference base;
    /* A virtual image has 0 and VX_DF_IMAGE_VIRT for what is neither declared nor inferred. */
    uint32_t width, height;
    vx_df_image format;
    struct {
        uint32_t width, height;
        vx_df_image format;
    } declared;
    vx_rectangle_t valid;
    /* The image that owns the pixels (itself, unless this is an ROI, which holds it), and this
     * image's origin there. An ROI of a virtual image has that image's scope. */
    vx_image root;
    uint32_t x, y;
    struct vxl_buffer buffer; /* of a root. The planner provides a virtual image's memory. */
    vx_enum space;            /* 0 for the format's default */
    /* Of a root: the application's memory. The type is VX_MEMORY_TYPE_NONE without a handle. */
    struct {
        vx_enum type;
        enum vxl_place place;
        void *memory; /* NULL while swapped out */
        ptrdiff_t pitch;
    } handle;
};

/* The format that stands for its synonyms: RGBX for RGBA. */
vx_df_image vxl_format_canonical(vx_df_image format);
/* For messages; any value gives some text. */
const char *vxl_format_name(vx_df_image format);
size_t vxl_pixel_bytes(vx_df_image format);
/* Refuses a format that vxlite does not have. */
vx_status vxl_check_format(const char *function, vx_context context, vx_df_image format);

/* A root with no memory, or an error object. A scope other than 0 makes it virtual. */
vx_image vxl_image_create(const char *function, vx_context context, uint64_t scope, uint32_t width,
                          uint32_t height, vx_df_image format);

/* Refuses a rectangle that is NULL, empty or not inside the image. */
vx_status vxl_check_rectangle(const char *function, vx_image image, const vx_rectangle_t *rect);

/* Whether the image is over a handle that was swapped for NULL. */
static inline bool vxl_is_swapped_out(vx_image image)
{
    return image->root->handle.type != VX_MEMORY_TYPE_NONE && !image->root->handle.memory;
}

/* Where the image's first pixel is in that place, which must have been acquired. */
static inline struct vxl_view vxl_image_view(vx_image image, enum vxl_place place)
{
    struct vxl_view view = image->root->buffer.at[place];
    view.offset += image->y * view.pitch + (ptrdiff_t)(image->x * vxl_pixel_bytes(image->format));
    return view;
}

struct _vx_array {
    struct _vx_reference base;
    vx_enum item_type;
    size_t item_size, capacity, count;
    struct {
        vx_enum item_type; /* a virtual array may leave either as 0 */
        size_t capacity;
    } declared;
    struct vxl_buffer buffer; /* one row. The planner allocates a virtual array's. */
};

/* The size of a scalar or struct type, or 0 for any other. */
size_t vxl_type_size(vx_enum type);
/* Refuses any other. */
vx_status vxl_check_item_type(const char *function, vx_context context, vx_enum type);

/* Keeps the buffer's used_bytes in step. */
void vxl_array_set_count(vx_array array, size_t count);

struct _vx_scalar {
    struct _vx_reference base;
    vx_enum data_type;
    size_t size;
    _Alignas(8) unsigned char value[64];
};

/* For the numeric types, enums and booleans. */
double vxl_scalar_get(vx_scalar scalar);
void vxl_scalar_set(vx_scalar scalar, double value);

struct _vx_matrix {
    struct _vx_reference base;
    vx_enum data_type;
    size_t columns, rows;
    void *data; /* row by row */
};

struct _vx_threshold {
    struct _vx_reference base;
    vx_enum kind; /* VX_THRESHOLD_TYPE_BINARY or _RANGE */
    vx_df_image input_format, output_format;
    vx_pixel_value_t value, lower, upper, when_true, when_false;
};

#endif
