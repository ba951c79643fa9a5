/* Images: their creation and attributes. */
#include <string.h>

#include <VX/vx_compatibility.h>

#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

static void destroy_image(vx_reference self)
{
    vx_image image = (vx_image)self;
    vxl_close_maps(image);
    /* A context destroys the planes before the image that mapped them. */
    if (self->owner && self->owner->type == VX_TYPE_IMAGE)
        vxl_close_maps(self->owner);
    vxl_drop(image->tensor);
    if (image->root == image)
        vxl_buffer_destroy(&image->buffer);
    else
        vxl_drop(image->root);
}

static void declare(vx_image image, uint32_t width, uint32_t height, vx_df_image format)
{
    image->width = image->declared.width = width;
    image->height = image->declared.height = height;
    image->format = image->declared.format = format;
}

static vx_status add_planes(vx_image image, const vxl_format_info_t *info)
{
    vx_status status = VX_SUCCESS;
    for (unsigned plane = 0; plane < info->planes && status == VX_SUCCESS; plane++)
        status = vxl_add_part(
            image, vxl_image_create("a plane", image->base.context, image->base.scope,
                                    image->width / (plane ? info->chroma_width : 1),
                                    image->height / (plane ? info->chroma_height : 1),
                                    plane && info->planes == 2 ? VX_DF_IMAGE_U16 : VX_DF_IMAGE_U8));
    return status;
}

vx_status vxl_image_shape(vx_image image, uint32_t width, uint32_t height, vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    if (VXL_MAX(width, height) > VXL_MAX_DIMENSION)
        return vxl_fail(nullptr, VX_ERROR_INVALID_DIMENSION,
                        "expected a width and height from 1 to %d, given %ux%u", VXL_MAX_DIMENSION,
                        width, height);
    if (info && (width % info->chroma_width || height % info->chroma_height))
        return vxl_fail(nullptr, VX_ERROR_INVALID_DIMENSION,
                        "expected an even width%s for %s, given %ux%u",
                        info->chroma_height > 1 ? " and height" : "", info->name, width, height);
    if (width != image->width || height != image->height || format != image->format)
        vxl_drop_parts(&image->base);
    image->width = width;
    image->height = height;
    image->format = format;
    vxl_set_valid_region(image, (vx_rectangle_t){0, 0, width, height});
    if (!info || info->planes == 1 || image->base.part_count)
        return VX_SUCCESS;
    vx_status status = add_planes(image, info);
    if (status != VX_SUCCESS)
        vxl_drop_parts(&image->base);
    return status;
}

vx_status vxl_check_size(const char *function, vx_context context, uint32_t width, uint32_t height,
                         bool may_be_open)
{
    if (VXL_MAX(width, height) <= VXL_MAX_DIMENSION && (may_be_open || VXL_MIN(width, height) > 0))
        return VX_SUCCESS;
    return vxl_fail(context, VX_ERROR_INVALID_DIMENSION,
                    "%s: expected a width and height from 1 to %d, given %ux%u", function,
                    VXL_MAX_DIMENSION, width, height);
}

vx_image vxl_image_create(const char *function, vx_context context, uint64_t scope, uint32_t width,
                          uint32_t height, vx_df_image format)
{
    vx_status status = VX_SUCCESS;
    if (!scope || format != VX_DF_IMAGE_VIRT)
        status = vxl_check_format(function, context, format);
    if (status == VX_SUCCESS)
        status = vxl_check_size(function, context, width, height, scope != 0);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_image image = vxl_create(function, context, VX_TYPE_IMAGE, sizeof *image, destroy_image);
    if (!image)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    image->base.scope = scope;
    declare(image, width, height, format);
    image->root = image;
    image->handle.type = VX_MEMORY_TYPE_NONE;
    vxl_buffer_init(&image->buffer, context);
    image->buffer.object = &image->base;
    image->base.buffer = &image->buffer;
    status = vxl_image_shape(image, width, height, format);
    if (status != VX_SUCCESS)
        return vxl_abandon(image, vxl_report(function, context, status));
    if (!scope && !image->base.part_count)
        vxl_buffer_reshape(&image->buffer, vxl_row_bytes(format, width), height);
    return image;
}

vx_image vxl_image_allocate(const char *function, vx_context context, uint64_t scope,
                            uint32_t width, uint32_t height, vx_df_image format)
{
    vx_image image = vxl_image_create(function, context, scope, width, height, format);
    if (scope || vxl_error_status(image) != VX_SUCCESS)
        return image;
    vx_status status = VX_SUCCESS;
    for (unsigned plane = 0; plane < vxl_count_leaves(&image->base) && status == VX_SUCCESS;
         plane++)
        status = vxl_buffer_allocate(&vxl_plane(image, plane)->buffer, VXL_HOST);
    return status == VX_SUCCESS ? image : vxl_abandon(image, vxl_report(function, context, status));
}

vx_image vxCreateImage(vx_context context, vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_image_allocate(__func__, context, 0, width, height, format);
}

vx_image vxCreateUniformImage(vx_context context, vx_uint32 width, vx_uint32 height,
                              vx_df_image format, const vx_pixel_value_t *value)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (!value)
        return vxl_error_object(vxl_refuse_null(__func__, context, "value"));
    vx_image image = vxl_image_allocate(__func__, context, 0, width, height, format);
    if (vxl_error_status(image) != VX_SUCCESS)
        return image;
    image->base.read_only = true;
    memcpy(&image->uniform_value, value, vxl_value_bytes(format));
    for (unsigned index = 0; index < vxl_count_leaves(&image->base); index++) {
        vx_image plane = vxl_plane(image, index);
        vxl_fill_plane(image, index, value);
        plane->base.read_only = true;
        if (plane != image)
            memcpy(&plane->uniform_value, vxl_view_row(vxl_image_view(plane, VXL_HOST), 0),
                   vxl_pixel_bytes(plane->format));
    }
    return image;
}

vx_image vxCreateVirtualImage(vx_graph graph, vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_image_create(__func__, graph->base.context, graph->id, width, height, format);
}

/* A parent's coordinate as the nearest one in an ROI that spans [start, end]. */
static uint32_t within(uint32_t coordinate, uint32_t start, uint32_t end)
{
    return VXL_MIN(VXL_MAX(coordinate, start), end) - start;
}

/* An ROI without its planes. */
static vx_image share(const char *function, vx_image parent, vx_rectangle_t rect)
{
    vx_image image =
        vxl_create(function, parent->base.context, VX_TYPE_IMAGE, sizeof *image, destroy_image);
    if (!image)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    declare(image, rect.end_x - rect.start_x, rect.end_y - rect.start_y, parent->format);
    image->base.scope = parent->base.scope;
    image->base.read_only = parent->base.read_only;
    image->base.buffer = parent->base.buffer;
    image->space = parent->space;
    image->root = parent->root;
    vxl_hold(image->root);
    image->x = parent->x + rect.start_x;
    image->y = parent->y + rect.start_y;
    image->valid = (vx_rectangle_t){
        .start_x = within(parent->valid.start_x, rect.start_x, rect.end_x),
        .start_y = within(parent->valid.start_y, rect.start_y, rect.end_y),
        .end_x = within(parent->valid.end_x, rect.start_x, rect.end_x),
        .end_y = within(parent->valid.end_y, rect.start_y, rect.end_y),
    };
    return image;
}

static vx_status check_parent(const char *function, vx_image parent)
{
    if (!vxl_expect(function, parent, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    if (parent->width && parent->height && parent->format != VX_DF_IMAGE_VIRT)
        return VX_SUCCESS;
    return vxl_fail(
        parent, VX_ERROR_INVALID_PARAMETERS,
        "%s: expected a parent with a size and a format, given a virtual image of %ux%u, %s",
        function, parent->width, parent->height, vxl_format_name(parent->format));
}

/* An ROI starts on a byte, and has whole chroma samples. */
static vx_status check_alignment(const char *function, vx_image parent, const vx_rectangle_t *rect)
{
    const vxl_format_info_t *info = vxlFindFormat(parent->format);
    if (parent->format == VX_DF_IMAGE_U1 && rect->start_x % 8)
        return vxl_fail(parent, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a start_x that is a multiple of 8 for u1, given %u", function,
                        rect->start_x);
    if ((rect->start_x | rect->end_x) % info->chroma_width ||
        (rect->start_y | rect->end_y) % info->chroma_height)
        return vxl_fail(parent, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected even %scoordinates for %s, given (%u, %u) to (%u, %u)",
                        function, info->chroma_height > 1 ? "" : "x ", info->name, rect->start_x,
                        rect->start_y, rect->end_x, rect->end_y);
    return VX_SUCCESS;
}

vx_image vxCreateImageFromROI(vx_image parent, const vx_rectangle_t *rect)
{
    vx_status status = check_parent(__func__, parent);
    if (status == VX_SUCCESS)
        status = vxl_check_rectangle(__func__, &parent->base, parent->width, parent->height, rect);
    if (status == VX_SUCCESS)
        status = check_alignment(__func__, parent, rect);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_image image = share(__func__, parent, *rect);
    if (vxl_error_status(image) != VX_SUCCESS)
        return image;
    for (unsigned plane = 0; plane < parent->base.part_count && status == VX_SUCCESS; plane++)
        status = vxl_adopt_part(
            __func__, image,
            share(__func__, vxl_plane(parent, plane), vxl_plane_rectangle(parent, plane, *rect)));
    return status == VX_SUCCESS ? image : vxl_abandon(image, status);
}

vx_image vxCreateImageFromChannel(vx_image image, vx_enum channel)
{
    vx_status status = check_parent(__func__, image);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    bool is_chroma = channel == VX_CHANNEL_U || channel == VX_CHANNEL_V;
    if (is_chroma ? image->base.part_count < 3 : channel != VX_CHANNEL_Y || !image->base.part_count)
        return vxl_error_object(
            vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                     "%s: expected a channel that has a plane to itself, given %#x of %s", __func__,
                     channel, vxl_format_name(image->format)));
    vx_image plane = vxl_plane(image, (unsigned)(channel - VX_CHANNEL_Y));
    return share(__func__, plane, (vx_rectangle_t){0, 0, plane->width, plane->height});
}

vx_status vxReleaseImage(vx_image *image)
{
    return vxl_release(__func__, image, VX_TYPE_IMAGE);
}

static vx_status get_space(void *object, void *value)
{
    vx_image image = object;
    const vxl_format_info_t *info = vxlFindFormat(image->format);
    vx_enum usual = info && info->channels > 1 ? VX_COLOR_SPACE_DEFAULT : VX_COLOR_SPACE_NONE;
    *(vx_enum *)value = image->space ? image->space : usual;
    return VX_SUCCESS;
}

static vx_status set_space(void *image, const void *value)
{
    vx_enum space = *(const vx_enum *)value;
    if (space < VX_COLOR_SPACE_NONE || space > VX_COLOR_SPACE_BT709)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a vx_color_space_e, given %#x", space);
    ((vx_image)image)->space = space;
    return VX_SUCCESS;
}

static vx_status get_memory_type(void *image, void *value)
{
    *(vx_enum *)value = ((vx_image)image)->root->handle.type;
    return VX_SUCCESS;
}

static vx_status get_planes(void *image, void *value)
{
    *(vx_size *)value = vxl_count_leaves(image);
    return VX_SUCCESS;
}

static vx_status get_size(void *image, void *value)
{
    vx_size size = 0;
    for (unsigned index = 0; index < vxl_count_leaves(image); index++) {
        vx_image plane = vxl_plane(image, index);
        size += vxl_row_bytes(plane->format, plane->width) * plane->height;
    }
    *(vx_size *)value = size;
    return VX_SUCCESS;
}

static vx_status get_is_uniform(void *image, void *value)
{
    *(vx_bool *)value = ((vx_reference)image)->read_only;
    return VX_SUCCESS;
}

static vx_status get_uniform_value(void *object, void *value)
{
    vx_image image = object;
    if (!image->base.read_only)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "expected a uniform image, given another");
    *(vx_pixel_value_t *)value = image->root->uniform_value;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_IMAGE_WIDTH, vx_image, width)},
    {VXL_FIELD(VX_IMAGE_HEIGHT, vx_image, height)},
    {VXL_FIELD(VX_IMAGE_FORMAT, vx_image, format)},
    {VXL_COMPUTED(VX_IMAGE_PLANES, vx_size, get_planes)},
    {VXL_COMPUTED(VX_IMAGE_SPACE, vx_enum, get_space), .set = set_space},
    {VXL_CONSTANT(VX_IMAGE_RANGE, vx_enum, VX_CHANNEL_RANGE_FULL)},
    {VXL_COMPUTED(VX_IMAGE_MEMORY_TYPE, vx_enum, get_memory_type)},
    {VXL_COMPUTED(VX_IMAGE_SIZE, vx_size, get_size)},
    {VXL_COMPUTED(VX_IMAGE_IS_UNIFORM, vx_bool, get_is_uniform)},
    {VXL_COMPUTED(VX_IMAGE_UNIFORM_VALUE, vx_pixel_value_t, get_uniform_value)},
    {},
};

vx_status vxQueryImage(vx_image image, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, image, VX_TYPE_IMAGE, attributes, attribute, ptr, size);
}

vx_status vxSetImageAttribute(vx_image image, vx_enum attribute, const void *ptr, vx_size size)
{
    return vxl_set_attribute(__func__, image, VX_TYPE_IMAGE, attributes, attribute, ptr, size);
}
