/* The data-object calls of OpenVX 1.0 and 1.1, in terms of today's copies and maps. */
#include <VX/vx_compatibility.h>

#include "runtime/access.h"
#include "runtime/objects.h"

/* Every access opens a map, which remembers it until the commit. For the application's own memory,
 * the map only reads, and so checks the arguments. */
static vx_enum map_usage(void *const *ptr, vx_enum usage)
{
    return ptr && *ptr && (usage == VX_WRITE_ONLY || usage == VX_READ_AND_WRITE) ? VX_READ_ONLY
                                                                                 : usage;
}

static bool copies_out(void *const *ptr, vx_enum usage)
{
    return *ptr && usage != VX_WRITE_ONLY;
}

/* status is that of the copy out, if there was one. */
static vx_status begin(const char *function, const void *object, vx_status status, vx_map_id id,
                       void *mapped, void **ptr, vx_enum usage, size_t stride)
{
    if (status != VX_SUCCESS) {
        vxl_unmap(function, object, VX_TYPE_REFERENCE, id);
        return status;
    }
    bool copies_back = *ptr && usage != VX_READ_ONLY;
    if (!*ptr)
        *ptr = mapped;
    vxl_label_map(id, (struct vxl_map_label){*ptr, copies_back, stride});
    return VX_SUCCESS;
}

/* An open access, or with a status other than success the refusal to commit it. */
struct commit {
    vx_status status;
    vx_map_id id;
    struct vxl_map_label label;
};

static struct commit begin_commit(const char *function, const void *object, vx_enum type,
                                  const void *ptr)
{
    struct commit commit = {VX_ERROR_INVALID_REFERENCE};
    if (!vxl_expect(function, object, type))
        return commit;
    commit.id = vxl_find_map(object, ptr, &commit.label);
    commit.status =
        commit.id ? VX_SUCCESS
                  : vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                             "%s: expected the pointer of an open access to this object, given %p",
                             function, ptr);
    return commit;
}

/* After a refusal the access stays open, so that the application's data is not lost. */
static vx_status end_commit(const char *function, const void *object, struct commit commit)
{
    return commit.status == VX_SUCCESS ? vxl_unmap(function, object, VX_TYPE_REFERENCE, commit.id)
                                       : commit.status;
}

vx_status vxAccessImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                             vx_imagepatch_addressing_t *addr, void **ptr, vx_enum usage)
{
    vx_map_id id = 0;
    vx_imagepatch_addressing_t layout = {};
    void *mapped = nullptr;
    vx_status status =
        vxMapImagePatch(image, rect, plane, &id, addr ? &layout : nullptr, ptr ? &mapped : nullptr,
                        map_usage(ptr, usage), VX_MEMORY_TYPE_HOST, 0);
    if (status != VX_SUCCESS || !addr || !ptr)
        return status;
    if (*ptr) {
        layout.stride_x = addr->stride_x;
        layout.stride_y = addr->stride_y;
    }
    *addr = layout;
    if (copies_out(ptr, usage))
        status =
            vxCopyImagePatch(image, rect, plane, addr, *ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
    return begin(__func__, image, status, id, mapped, ptr, usage, 0);
}

vx_status vxCommitImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                             const vx_imagepatch_addressing_t *addr, const void *ptr)
{
    struct commit commit = begin_commit(__func__, image, VX_TYPE_IMAGE, ptr);
    if (commit.label.copies_back && rect && rect->start_x != rect->end_x &&
        rect->start_y != rect->end_y)
        commit.status = vxCopyImagePatch(image, rect, plane, addr, (void *)ptr, VX_WRITE_ONLY,
                                         VX_MEMORY_TYPE_HOST);
    return end_commit(__func__, image, commit);
}

vx_status vxAccessArrayRange(vx_array array, vx_size start, vx_size end, vx_size *stride,
                             void **ptr, vx_enum usage)
{
    vx_map_id id = 0;
    vx_size item_size = 0;
    void *mapped = nullptr;
    vx_status status =
        vxMapArrayRange(array, start, end, &id, stride ? &item_size : nullptr,
                        ptr ? &mapped : nullptr, map_usage(ptr, usage), VX_MEMORY_TYPE_HOST, 0);
    if (status != VX_SUCCESS || !stride || !ptr)
        return status;
    if (!*ptr)
        *stride = item_size;
    if (copies_out(ptr, usage))
        status =
            vxCopyArrayRange(array, start, end, *stride, *ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
    return begin(__func__, array, status, id, mapped, ptr, usage, *stride);
}

vx_status vxCommitArrayRange(vx_array array, vx_size start, vx_size end, const void *ptr)
{
    struct commit commit = begin_commit(__func__, array, VX_TYPE_ARRAY, ptr);
    if (commit.label.copies_back && start < end)
        commit.status = vxCopyArrayRange(array, start, end, commit.label.stride, (void *)ptr,
                                         VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    return end_commit(__func__, array, commit);
}

static vx_status access_row(const char *function, void *handle, vx_enum type, void **ptr,
                            vx_enum usage)
{
    vx_reference object = handle;
    vx_map_id id = 0;
    void *mapped = nullptr;
    vx_status status =
        vxl_check_access(function, object, type, VXL_MAP, usage, VX_MEMORY_TYPE_HOST);
    if (status == VX_SUCCESS)
        status =
            vxl_map_bytes(function, object, 0, map_usage(ptr, usage), &id, ptr ? &mapped : nullptr);
    if (status != VX_SUCCESS || !ptr)
        return status;
    if (copies_out(ptr, usage))
        vxl_copy_bytes(mapped, *ptr, object->buffer->row_bytes, VX_READ_ONLY);
    return begin(function, object, status, id, mapped, ptr, usage, 0);
}

vx_status vxAccessLUT(vx_lut lut, void **ptr, vx_enum usage)
{
    return access_row(__func__, lut, VX_TYPE_LUT, ptr, usage);
}

vx_status vxCommitLUT(vx_lut lut, const void *ptr)
{
    struct commit commit = begin_commit(__func__, lut, VX_TYPE_LUT, ptr);
    if (commit.label.copies_back)
        commit.status = vxCopyLUT(lut, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    return end_commit(__func__, lut, commit);
}

vx_status vxAccessDistribution(vx_distribution distribution, void **ptr, vx_enum usage)
{
    return access_row(__func__, distribution, VX_TYPE_DISTRIBUTION, ptr, usage);
}

vx_status vxCommitDistribution(vx_distribution distribution, const void *ptr)
{
    struct commit commit = begin_commit(__func__, distribution, VX_TYPE_DISTRIBUTION, ptr);
    if (commit.label.copies_back)
        commit.status =
            vxCopyDistribution(distribution, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    return end_commit(__func__, distribution, commit);
}

vx_size vxComputeImagePatchSize(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane)
{
    if (!vxl_expect(__func__, image, VX_TYPE_IMAGE) ||
        vxl_check_rectangle(__func__, &image->base, image->width, image->height, rect) !=
            VX_SUCCESS)
        return 0;
    if (plane >= vxl_count_leaves(&image->base)) {
        vxl_fail(image, VX_ERROR_INVALID_PARAMETERS, "%s: expected a plane below %zu, given %u",
                 __func__, vxl_count_leaves(&image->base), plane);
        return 0;
    }
    const vx_rectangle_t samples = vxl_plane_rectangle(image, plane, *rect);
    uint32_t start_x = image->format == VX_DF_IMAGE_U1 ? samples.start_x / 8 * 8 : samples.start_x;
    return vxl_row_bytes(vxl_plane(image, plane)->format, samples.end_x - start_x) *
           (samples.end_y - samples.start_y);
}

vx_status vxReadScalarValue(vx_scalar scalar, void *ptr)
{
    return vxCopyScalar(scalar, ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxWriteScalarValue(vx_scalar scalar, const void *ptr)
{
    return vxCopyScalar(scalar, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxReadMatrix(vx_matrix matrix, void *ptr)
{
    return vxCopyMatrix(matrix, ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxWriteMatrix(vx_matrix matrix, const void *ptr)
{
    return vxCopyMatrix(matrix, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxReadConvolutionCoefficients(vx_convolution convolution, vx_int16 *ptr)
{
    return vxCopyConvolutionCoefficients(convolution, ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxWriteConvolutionCoefficients(vx_convolution convolution, const vx_int16 *ptr)
{
    return vxCopyConvolutionCoefficients(convolution, (void *)ptr, VX_WRITE_ONLY,
                                         VX_MEMORY_TYPE_HOST);
}

static vx_status copy_point(vx_remap remap, vx_uint32 x, vx_uint32 y, vx_coordinates2df_t *point,
                            vx_enum usage)
{
    return vxCopyRemapPatch(remap, &(vx_rectangle_t){x, y, x + 1, y + 1}, sizeof *point, point,
                            VX_TYPE_COORDINATES2DF, usage, VX_MEMORY_TYPE_HOST);
}

vx_status vxSetRemapPoint(vx_remap remap, vx_uint32 x, vx_uint32 y, vx_float32 source_x,
                          vx_float32 source_y)
{
    return copy_point(remap, x, y, &(vx_coordinates2df_t){source_x, source_y}, VX_WRITE_ONLY);
}

vx_status vxGetRemapPoint(vx_remap remap, vx_uint32 x, vx_uint32 y, vx_float32 *source_x,
                          vx_float32 *source_y)
{
    vx_coordinates2df_t point = {};
    vx_status status = copy_point(remap, x, y, &point, VX_READ_ONLY);
    if (status != VX_SUCCESS)
        return status;
    if (!source_x || !source_y)
        return vxl_refuse_null(__func__, remap, source_x ? "source_y" : "source_x");
    *source_x = point.x;
    *source_y = point.y;
    return VX_SUCCESS;
}

vx_threshold vxCreateThreshold(vx_context context, vx_enum type, vx_enum data_type)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    for (vx_uint32 i = 0; vxlGetFormat(i); i++) {
        const vxl_format_info_t *info = vxlGetFormat(i);
        if (info->channels == 1 && info->sample_type == data_type)
            return vxCreateThresholdForImage(context, type, info->format, VX_DF_IMAGE_U8);
    }
    return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_TYPE,
                                     "%s: expected the type of an image's pixels, given %#x (%s)",
                                     __func__, data_type, vxl_type_name(data_type)));
}
