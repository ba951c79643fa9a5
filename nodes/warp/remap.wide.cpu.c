/* A row of a remap: it samples the table's points, a batch at a time. */
#include "nodes/warp/line.h"

vxl_row_f PER_ISA(follow_map);
void PER_ISA(follow_map)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    const struct region region = valid_input(row);
    const struct image *map = &row->sources[1];
    const ptrdiff_t size = pixel_size(region.image.type), entry = sizeof(vx_coordinates2df_t);
    const uint8_t *entries = map->pixels + row->y * map->pitch + row->x * entry;
    vx_coordinates2df_t padded[LANES_32];
    if (row->count < LANES_32) {
        memset(padded, 0, sizeof(padded));
        entries = memcpy(padded, entries, (size_t)row->count * entry);
    }
    struct batch batch;
    /* Most maps keep the picture about upright. */
    batch.ahead = prefetch_rows(region.image.type) * region.image.pitch;
    int count = VXL_MAX(row->count, LANES_32), bilinear = row->stage->constants[WARP_BILINEAR];
    for (int i = 0; i < count; i += batch.count * LANES_32) {
        i = start_batch(&batch, i, count);
        batch.map = entries + i * entry;
        PER_ISA(sample_points)(&region, bilinear, &batch, row->out[0] + i * size);
    }
}
