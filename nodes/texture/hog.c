#include "nodes/texture/hog.h"

#include "nodes/algorithm.h"
#include "runtime/access.h"

enum {
    ITEMS_PER_THREAD = 32768
};

void vxl_copy_flat(vx_tensor tensor, size_t index, int16_t *items, size_t count, vx_enum usage)
{
    uint8_t *first = vxl_view_row(vxl_tensor_view(tensor, VXL_HOST), 0);
    size_t packed = vxl_packed_dims(tensor->dims, tensor->strides);
    size_t run = vxl_count_from(tensor->dims, 0) / vxl_count_from(tensor->dims, packed);
    while (count) {
        size_t part = VXL_MIN(count, run - index % run);
        int16_t *own = (int16_t *)(first + vxl_offset_from(tensor->dims, tensor->strides, packed,
                                                           index / run)) +
                       index % run;
        vxl_copy_bytes(own, items, part * sizeof(*items), usage);
        index += part;
        items += part;
        count -= part;
    }
}

struct vxl_meta vxl_hog_shape(vx_reference output, size_t dim_count, const size_t dims[3])
{
    struct vxl_meta meta = {.item_type = VX_TYPE_INT16, .dim_count = dim_count};
    for (size_t i = 0; i < dim_count; i++)
        meta.dims[i] =
            dims[0] && dims[1] && dims[2] ? dims[i] : VXL_MAX(1, ((vx_tensor)output)->dims[i]);
    return meta;
}

unsigned vxl_hog_threads(const struct vxl_step *step, size_t rows, size_t row_items)
{
    return vxl_threads_for(step, VXL_MIN(rows, rows * row_items / ITEMS_PER_THREAD + 1));
}
