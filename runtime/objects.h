/* The data objects, as nodes, the verifier and the targets see them. */
#ifndef VXL_RUNTIME_OBJECTS_H
#define VXL_RUNTIME_OBJECTS_H

#include <VX/vx_khr_user_data_object.h>

#include "runtime/tensor.h"

/* The largest sides that the context's attributes promise. */
#define VXL_MAX_CONVOLUTION 15
#define VXL_MAX_NONLINEAR 15
#define VXL_MAX_FLOW_WINDOW 31
/* Of a pyramid's levels or an object array's items. */
#define VXL_MAX_PARTS 65536
/* Beyond any machine's memory, and far enough below SIZE_MAX that padding cannot overflow. */
#define VXL_MAX_BYTES (SIZE_MAX / 4)

/* An image with several planes has no pixels of its own. Its parts are the planes, as U8 images,
 * or U16 for NV12's and NV21's pairs, and stages use those. */
struct _vx_image {
    struct _vx_reference base;
    /* A virtual image has 0 and VX_DF_IMAGE_VIRT for what is neither declared nor inferred. */
    uint32_t width, height;
    vx_df_image format;
    struct {
        uint32_t width, height;
        vx_df_image format;
    } declared;
    vx_rectangle_t valid; /* unused with several planes: see vxl_valid_region */
    /* The image that owns the pixels (itself, unless this is an ROI, which holds it), and this
     * image's origin there. An ROI of a virtual image has that image's scope. */
    vx_image root;
    uint32_t x, y;
    struct vxl_buffer buffer;       /* of a root. The planner provides a virtual image's memory. */
    vx_enum space;                  /* 0 for the format's default */
    vx_pixel_value_t uniform_value; /* if base.read_only */
    /* Of a root whose pixels are a tensor's elements: that tensor, held. Its rows are handle.pitch
     * apart, and its own buffer is unused. */
    vx_tensor tensor;
    /* Of a root: the application's memory. The type is VX_MEMORY_TYPE_NONE without a handle. */
    struct {
        vx_enum type;
        enum vxl_place place;
        ptrdiff_t pitch;
    } handle;
};

/* The format that stands for its synonyms: RGBX for RGBA. */
vx_df_image vxl_format_canonical(vx_df_image format);
/* For messages; any value gives some text. */
const char *vxl_format_name(vx_df_image format);
size_t vxl_pixel_bytes(vx_df_image format);
/* The bytes of a vx_pixel_value_t that the format uses. */
size_t vxl_value_bytes(vx_df_image format);
/* Of the first plane. An ROI of a U1 image starts on a byte. */
size_t vxl_row_bytes(vx_df_image format, size_t width);
/* Refuses a format that vxlite does not have. */
vx_status vxl_check_format(const char *function, vx_context context, vx_df_image format);

/* A root with no memory, or an error object. A scope other than 0 makes it virtual. */
vx_image vxl_image_create(const char *function, vx_context context, uint64_t scope, uint32_t width,
                          uint32_t height, vx_df_image format);

/* Gives a root its size, format and planes, all valid, but no memory. Sets the error text but does
 * not log it. */
vx_status vxl_image_shape(vx_image image, uint32_t width, uint32_t height, vx_df_image format);

/* An image with one plane is its own. */
static inline vx_image vxl_plane(vx_image image, unsigned index)
{
    return (vx_image)vxl_leaf(&image->base, index);
}

/* Refuses a width or height past the limit, or of 0 unless it may be open. */
vx_status vxl_check_size(const char *function, vx_context context, uint32_t width, uint32_t height,
                         bool may_be_open);
/* Refuses a rectangle that is NULL, empty or not inside an object of that size. */
vx_status vxl_check_rectangle(const char *function, vx_reference object, uint32_t width,
                              uint32_t height, const vx_rectangle_t *rect);

/* The samples of a plane that a rectangle of the image touches. */
vx_rectangle_t vxl_plane_rectangle(vx_image image, unsigned plane, vx_rectangle_t rect);

/* Sets every pixel of a plane on the host, where it must have been acquired. */
void vxl_fill_plane(vx_image image, unsigned plane, const vx_pixel_value_t *value);

/* Of any image: with several planes, the pixels that are valid in all of them. */
vx_rectangle_t vxl_valid_region(vx_image image);
void vxl_set_valid_region(vx_image image, vx_rectangle_t rect);

/* Whether the object is over a handle that was swapped for NULL. */
static inline bool vxl_lacks_memory(vx_reference object)
{
    const struct vxl_buffer *buffer = vxl_leaf(object, 0)->buffer;
    return buffer && buffer->imported && !buffer->at[buffer->home].memory;
}

static inline bool vxl_is_swapped_out(vx_image image)
{
    return vxl_lacks_memory(&image->base);
}

/* Where the image's first pixel is in that place, which must have been acquired. */
static inline struct vxl_view vxl_image_view(vx_image image, enum vxl_place place)
{
    struct vxl_view view = image->base.buffer->at[place];
    if (image->root->tensor) {
        view.offset += (ptrdiff_t)image->root->tensor->offset;
        view.pitch = image->root->handle.pitch;
    }
    view.offset += image->y * view.pitch + (ptrdiff_t)vxl_row_bytes(image->format, image->x);
    return view;
}

/* Its parts are its items. */
struct _vx_object_array {
    struct _vx_reference base;
};

/* Its parts are its levels, and the first has its size and format. */
struct _vx_pyramid {
    struct _vx_reference base;
    float scale;
};

uint32_t vxl_level_size(uint32_t base, float scale, unsigned level);

/* An image itself, a pyramid's first level, and NULL for anything else. */
static inline vx_image vxl_base_image(vx_reference object)
{
    if (object && object->type == VX_TYPE_PYRAMID)
        return (vx_image)object->parts[0];
    return object && object->type == VX_TYPE_IMAGE ? (vx_image)object : nullptr;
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

/* The size of one of the standard's scalar or struct types, or 0 for any other. */
size_t vxl_type_size(vx_enum type);
/* The same, with the context's user structs. */
size_t vxl_item_size(vx_context context, vx_enum type);
/* Refuses any other. */
vx_status vxl_check_item_type(const char *function, vx_context context, vx_enum type);

/* Refuses the size or the name, which may be NULL, of a user struct or user data object. */
vx_status vxl_check_user_type(const char *function, vx_context context, const char *name,
                              size_t size);

static inline bool vxl_is_number_type(vx_enum type)
{
    return type >= VX_TYPE_INT8 && type <= VX_TYPE_FLOAT64;
}

/* Keeps the buffer's used_bytes in step. */
void vxl_array_set_count(vx_array array, size_t count);

struct _vx_scalar {
    struct _vx_reference base;
    vx_enum data_type;
    size_t size;
    unsigned char *value; /* size bytes, and at least 8 */
    alignas(8) unsigned char small_value[8];
};

/* For the numeric types, enums and booleans. */
double vxl_scalar_get(vx_scalar scalar);
void vxl_scalar_set(vx_scalar scalar, double value);
/* For noticing a change: a number itself, or a 53-bit hash of a struct. */
double vxl_scalar_signature(vx_scalar scalar);

struct _vx_matrix {
    struct _vx_reference base;
    vx_enum data_type;
    size_t columns, rows;
    void *data; /* row by row */
    vx_enum pattern;
    vx_coordinates2d_t origin;
};

struct _vx_threshold {
    struct _vx_reference base;
    vx_enum kind; /* VX_THRESHOLD_TYPE_BINARY or _RANGE */
    vx_df_image input_format, output_format;
    vx_pixel_value_t value, lower, upper, when_true, when_false;
};

struct _vx_convolution {
    struct _vx_reference base;
    size_t columns, rows;
    uint32_t scale;
    int16_t *data; /* row by row */
};

/* The next four have their memory from their creation on, even if they are virtual. */

struct _vx_lut {
    struct _vx_reference base;
    vx_enum item_type;
    size_t count;
    uint32_t offset;          /* the index of the entry for 0 */
    struct vxl_buffer buffer; /* one row */
};

struct _vx_distribution {
    struct _vx_reference base;
    size_t bins;
    int32_t offset;
    uint32_t range;
    struct vxl_buffer buffer; /* one row of uint32_t */
};

struct _vx_remap {
    struct _vx_reference base;
    uint32_t source_width, source_height, width, height;
    struct vxl_buffer buffer; /* height rows of width vx_coordinates2df_t */
};

struct _vx_user_data_object {
    struct _vx_reference base;
    char type_name[VX_MAX_REFERENCE_NAME];
    size_t size, valid_size;
    struct vxl_buffer buffer; /* one row */
};

/* Whether the planner provides the object's memory. */
static inline bool vxl_is_planned(vx_reference object)
{
    return object->scope && (object->type == VX_TYPE_IMAGE || object->type == VX_TYPE_ARRAY ||
                             object->type == VX_TYPE_TENSOR);
}

#endif
