/* Tensors: their creation, their attributes, and the views and images that share their memory. */
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

static void destroy_tensor(vx_reference self)
{
    vx_tensor tensor = (vx_tensor)self;
    vxl_close_maps(tensor);
    free(tensor->lent);
    if (tensor->root == tensor)
        vxl_buffer_destroy(&tensor->buffer);
    else
        vxl_drop(tensor->root);
}

static void declare(vx_tensor tensor)
{
    tensor->declared.data_type = tensor->data_type;
    tensor->declared.dim_count = tensor->dim_count;
    memcpy(tensor->declared.dims, tensor->dims, sizeof tensor->dims);
}

static vx_status check_shape(const char *function, vx_context context, bool is_virtual,
                             size_t dim_count, const size_t *dims, vx_enum type)
{
    if (!vxl_is_number_type(type) && type != VX_TYPE_FLOAT16 && (!is_virtual || type))
        return vxl_fail(context, VX_ERROR_INVALID_TYPE,
                        "%s: expected an integer or float type, given %#x (%s)", function, type,
                        vxl_type_name(type));
    if (dim_count > VXL_MAX_TENSOR_DIMS || (!is_virtual && dim_count == 0))
        return vxl_fail(context, VX_ERROR_INVALID_DIMENSION,
                        "%s: expected 1 to %d dimensions, given %zu", function, VXL_MAX_TENSOR_DIMS,
                        dim_count);
    if (!dims && !is_virtual)
        return vxl_refuse_null(function, context, "dims");
    for (size_t d = 0; d < dim_count && !is_virtual; d++) {
        if (dims[d] == 0)
            return vxl_fail(context, VX_ERROR_INVALID_DIMENSION,
                            "%s: expected at least 1 for dimension %zu, given 0", function, d);
    }
    return VX_SUCCESS;
}

/* A root with no memory. */
static vx_tensor create_root(const char *function, vx_context context, uint64_t scope,
                             size_t dim_count, const size_t *dims, vx_enum type, int8_t fixed_point)
{
    static const size_t unknown[VXL_MAX_TENSOR_DIMS];
    vx_status status = check_shape(function, context, scope != 0, dim_count, dims, type);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_tensor tensor =
        vxl_create(function, context, VX_TYPE_TENSOR, sizeof *tensor, destroy_tensor);
    if (!tensor)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    tensor->base.scope = scope;
    tensor->fixed_point = fixed_point;
    tensor->root = tensor;
    vxl_buffer_init(&tensor->buffer, context);
    tensor->buffer.object = &tensor->base;
    tensor->base.buffer = &tensor->buffer;
    status = vxl_tensor_shape(tensor, dim_count, dims ? dims : unknown, type);
    if (status != VX_SUCCESS)
        return vxl_abandon(tensor, vxl_report(function, context, status));
    declare(tensor);
    return tensor;
}

vx_tensor vxl_tensor_create(const char *function, vx_context context, uint64_t scope,
                            size_t dim_count, const size_t *dims, vx_enum type, int8_t fixed_point)
{
    vx_tensor tensor = create_root(function, context, scope, dim_count, dims, type, fixed_point);
    if (scope || vxl_error_status(tensor) != VX_SUCCESS)
        return tensor;
    vxl_buffer_reshape(&tensor->buffer, vxl_tensor_bytes(tensor), 1);
    vx_status status = vxl_buffer_allocate(&tensor->buffer, VXL_HOST);
    return status == VX_SUCCESS ? tensor
                                : vxl_abandon(tensor, vxl_report(function, context, status));
}

vx_tensor vxCreateTensor(vx_context context, vx_size dim_count, const vx_size *dims, vx_enum type,
                         vx_int8 fixed_point_position)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_tensor_create(__func__, context, 0, dim_count, dims, type, fixed_point_position);
}

vx_tensor vxCreateVirtualTensor(vx_graph graph, vx_size dim_count, const vx_size *dims,
                                vx_enum type, vx_int8 fixed_point_position)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_tensor_create(__func__, graph->base.context, graph->id, dim_count, dims, type,
                             fixed_point_position);
}

/* The address, and every stride, must keep the elements aligned. */
static vx_status check_alignment(const char *function, vx_tensor tensor, const void *memory)
{
    uintptr_t bits = (uintptr_t)memory;
    for (size_t d = 0; d < tensor->dim_count; d++)
        bits |= tensor->strides[d];
    if (bits % tensor->strides[0] == 0)
        return VX_SUCCESS;
    return vxl_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected an address and strides that are multiples of %zu, given an "
                    "unaligned layout at %p",
                    function, tensor->strides[0], memory);
}

static void import(vx_tensor tensor, void *memory)
{
    vxl_buffer_import(&tensor->buffer, VXL_HOST, memory, (ptrdiff_t)tensor->buffer.row_bytes);
}

vx_tensor vxCreateTensorFromHandle(vx_context context, vx_size dim_count, const vx_size *dims,
                                   vx_enum type, vx_int8 fixed_point_position,
                                   const vx_size *strides, void *ptr, vx_enum memory_type)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    vx_status status = strides ? vxl_check_host_memory(__func__, context, memory_type)
                               : vxl_refuse_null(__func__, context, "strides");
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_tensor tensor =
        create_root(__func__, context, 0, dim_count, dims, type, fixed_point_position);
    if (vxl_error_status(tensor) != VX_SUCCESS)
        return tensor;
    status = vxl_read_strides(__func__, context, vxl_type_size(type), dim_count, tensor->dims,
                              strides, tensor->strides);
    if (status == VX_SUCCESS)
        status = check_alignment(__func__, tensor, ptr);
    if (status != VX_SUCCESS)
        return vxl_abandon(tensor, status);
    vxl_buffer_reshape(&tensor->buffer, vxl_tensor_bytes(tensor), 1);
    import(tensor, ptr);
    return tensor;
}

/* The Khronos suite also swaps tensors from vxCreateTensor. The first such swap lends out the
 * tensor's own memory, which lasts as long as the tensor. */
static vx_status swap_own_memory(vx_tensor tensor, void *memory, void **previous)
{
    struct vxl_buffer *buffer = &tensor->buffer;
    vx_status status = vxl_buffer_begin_host(buffer, VXL_UPDATE);
    if (status != VX_SUCCESS)
        return status;
    *previous = vxl_view_row(buffer->at[VXL_HOST], 0);
    if (!tensor->lent)
        tensor->lent = buffer->at[VXL_HOST].memory;
    buffer->owned &= ~(1u << VXL_HOST);
    buffer->at[VXL_HOST] =
        (struct vxl_view){.memory = memory, .pitch = (ptrdiff_t)buffer->row_bytes};
    return vxl_buffer_end_host(buffer, VXL_UPDATE);
}

vx_status vxSwapTensorHandle(vx_tensor tensor, void *new_ptr, void **prev_ptr)
{
    if (!vxl_expect(__func__, tensor, VX_TYPE_TENSOR))
        return VX_ERROR_INVALID_REFERENCE;
    if (!tensor->buffer.imported && (tensor != tensor->root || tensor->base.scope || !new_ptr))
        return vxl_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a tensor from vxCreateTensorFromHandle, given %s", __func__,
                        tensor->root != tensor ? "a view" : "one that has no handle");
    vx_status status = check_alignment(__func__, tensor, new_ptr);
    if (status == VX_SUCCESS)
        status = vxl_prepare_swap(__func__, &tensor->base);
    if (status != VX_SUCCESS)
        return status;
    void *previous = tensor->buffer.at[VXL_HOST].memory;
    if (tensor->buffer.imported)
        import(tensor, new_ptr);
    else
        status = swap_own_memory(tensor, new_ptr, &previous);
    if (prev_ptr && status == VX_SUCCESS)
        *prev_ptr = previous;
    return vxl_report(__func__, tensor, status);
}

vx_tensor vxl_tensor_part(const char *function, vx_tensor tensor, const struct vxl_box *box)
{
    /* The strides of a view must outlast every verification. */
    if (!tensor->declared.data_type || vxl_count_from(tensor->declared.dims, 0) == 0 ||
        !tensor->declared.dim_count)
        return vxl_error_object(
            vxl_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                     "%s: expected a tensor that was created with a type and dimensions, given a "
                     "virtual one that leaves some open",
                     function));
    vx_tensor view =
        vxl_create(function, tensor->base.context, VX_TYPE_TENSOR, sizeof *view, destroy_tensor);
    if (!view)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    view->base.scope = tensor->base.scope;
    view->base.buffer = tensor->base.buffer;
    view->root = tensor->root;
    vxl_hold(view->root);
    view->data_type = tensor->data_type;
    view->fixed_point = tensor->fixed_point;
    view->dim_count = tensor->dim_count;
    for (size_t d = 0; d < VXL_MAX_TENSOR_DIMS; d++) {
        view->dims[d] = box->end[d] - box->start[d];
        view->strides[d] = tensor->strides[d];
        view->origin[d] = tensor->origin[d] + box->start[d];
        view->offset += view->origin[d] * view->strides[d];
    }
    declare(view);
    return view;
}

vx_tensor vxCreateTensorFromView(vx_tensor tensor, vx_size dim_count, const vx_size *start,
                                 const vx_size *end)
{
    if (!vxl_expect(__func__, tensor, VX_TYPE_TENSOR))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    struct vxl_box box = {};
    vx_status status = vxl_read_box(__func__, tensor, dim_count, start, end, &box);
    return status == VX_SUCCESS ? vxl_tensor_part(__func__, tensor, &box)
                                : vxl_error_object(status);
}

vx_image vxl_tensor_image(const char *function, vx_tensor tensor, uint32_t width, uint32_t height,
                          size_t pitch, vx_df_image format)
{
    vx_image image =
        vxl_image_create(function, tensor->base.context, tensor->base.scope, width, height, format);
    if (vxl_error_status(image) != VX_SUCCESS)
        return image;
    vxl_hold(tensor);
    image->tensor = tensor;
    image->handle.pitch = (ptrdiff_t)pitch;
    image->base.buffer = tensor->base.buffer;
    return image;
}

static vx_status check_slices(const char *function, vx_tensor tensor, size_t count, size_t jump,
                              vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    if (tensor->dim_count != 3 || !tensor->strides[2] || !tensor->dims[2])
        return vxl_fail(
            tensor, VX_ERROR_INVALID_DIMENSION,
            "%s: expected a tensor with a type and 3 known dimensions, given one with %zu",
            function, tensor->dim_count);
    if (!info || info->channels != 1 || info->pixel_bytes != tensor->strides[0])
        return vxl_fail(tensor, VX_ERROR_INVALID_FORMAT,
                        "%s: expected a format with one channel of %zu bytes, given %s", function,
                        tensor->strides[0], vxl_format_name(format));
    if (tensor->strides[1] > INT32_MAX)
        return vxl_fail(tensor, VX_ERROR_INVALID_DIMENSION,
                        "%s: expected rows at most %d bytes apart, given %zu", function, INT32_MAX,
                        tensor->strides[1]);
    size_t step = jump / tensor->strides[2];
    if (count > 1 && (step == 0 || jump % tensor->strides[2]))
        return vxl_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a jump that is a multiple of a slice's %zu bytes, given %zu",
                        function, tensor->strides[2], jump);
    size_t most = VXL_MIN((tensor->dims[2] - 1) / VXL_MAX(step, 1) + 1, VXL_MAX_PARTS);
    if (count < 1 || count > most)
        return vxl_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected 1 to %zu images, given %zu", function, most, count);
    return VX_SUCCESS;
}

static vx_image create_slice(const char *function, vx_tensor tensor, const struct vxl_box *box,
                             vx_df_image format)
{
    vx_tensor slice = vxl_tensor_part(function, tensor, box);
    if (vxl_error_status(slice) != VX_SUCCESS)
        return (vx_image)slice;
    vx_image image = vxl_tensor_image(function, slice, (uint32_t)slice->dims[0],
                                      (uint32_t)slice->dims[1], slice->strides[1], format);
    vxl_unretain(slice);
    return image;
}

vx_object_array vxCreateImageObjectArrayFromTensor(vx_tensor tensor, const vx_rectangle_t *rect,
                                                   vx_size array_size, vx_size jump,
                                                   vx_df_image format)
{
    if (!vxl_expect(__func__, tensor, VX_TYPE_TENSOR))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (!rect)
        return vxl_error_object(vxl_refuse_null(__func__, tensor, "rect"));
    struct vxl_box box = {};
    vx_status status = check_slices(__func__, tensor, array_size, jump, format);
    if (status == VX_SUCCESS)
        status = vxl_read_box(__func__, tensor, 2, (const size_t[]){rect->start_x, rect->start_y},
                              (const size_t[]){rect->end_x, rect->end_y}, &box);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_object_array array =
        vxl_create(__func__, tensor->base.context, VX_TYPE_OBJECT_ARRAY, sizeof *array, nullptr);
    if (!array)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    array->base.scope = tensor->base.scope;
    for (size_t i = 0; i < array_size && status == VX_SUCCESS; i++) {
        box.start[2] = i * (jump / tensor->strides[2]);
        box.end[2] = box.start[2] + 1;
        status = vxl_adopt_part(__func__, array, create_slice(__func__, tensor, &box, format));
    }
    return status == VX_SUCCESS ? array : vxl_abandon(array, status);
}

vx_status vxReleaseTensor(vx_tensor *tensor)
{
    return vxl_release(__func__, tensor, VX_TYPE_TENSOR);
}

static size_t count_dims(void *tensor)
{
    return ((vx_tensor)tensor)->dim_count;
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_TENSOR_NUMBER_OF_DIMS, vx_tensor, dim_count)},
    {VXL_FIELD(VX_TENSOR_DIMS, vx_tensor, dims[0]), .count = count_dims, .may_have_room = true},
    {VXL_FIELD(VX_TENSOR_DATA_TYPE, vx_tensor, data_type)},
    {VXL_FIELD(VX_TENSOR_FIXED_POINT_POSITION, vx_tensor, fixed_point)},
    {},
};

vx_status vxQueryTensor(vx_tensor tensor, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, tensor, VX_TYPE_TENSOR, attributes, attribute, ptr, size);
}
