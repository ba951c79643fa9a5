/* Each pixel's gradient votes for a bin of its cell. */
#include "nodes/texture/hog.h"
#include "nodes/vectors.h"

/* Row y with its edge pixels repeated, in a ring of three. */
static const uint8_t *copy_line(const struct vxl_cells *cells, int y, uint8_t *lines)
{
    uint8_t *line = lines + (ptrdiff_t)((y + 1) % 3) * (cells->width + VXL_HOG_SLACK) + 1;
    memcpy(line, vxl_view_row(cells->input, edge_index(y, cells->height, EDGE_REPLICATE)),
           cells->width);
    line[-1] = line[0];
    line[cells->width] = line[cells->width - 1];
    return line;
}

/* The place on the diamond grows with the angle, and is exact at multiples of 45 degrees. */
INLINE vi32 bin_of(const struct vxl_cells *cells, vi32 gx, vi32 gy)
{
    vf32 along = divide_f32(to_f32(gx), to_f32(abs_i32(gx) + abs_i32(gy)));
    vf32 place = select_f32(gy < 0, 3.0f + along, 1.0f - along);
    vi32 bin = splat_i32(0);
    for (int i = 1; i < cells->bin_count; i++)
        bin -= ones_i32(place >= cells->starts[i]);
    return bin;
}

INLINE void vote_in_line(const struct vxl_cells *cells, const uint8_t *above, const uint8_t *line,
                         const uint8_t *below, int16_t *bins)
{
    const int end = cells->width - cells->width % cells->cell_width;
    const float area = (float)cells->cell_width * (float)cells->cell_height;
    for (int x = 0; x < end; x += LANES_32) {
        vi32 gx = load_i32(line + x + 1, PIXEL_U8) - load_i32(line + x - 1, PIXEL_U8);
        vi32 gy = load_i32(below + x, PIXEL_U8) - load_i32(above + x, PIXEL_U8);
        vf32 square = to_f32(gx * gx + gy * gy);
        uint32_t voters = lane_bits_i32((square >= area * area) & (x + iota_i32() < end));
        if (!voters)
            continue;
        int32_t votes[LANES_32], places[LANES_32];
        vi32 firsts = load_ints(cells->firsts + x);
        store_ints(places, firsts + bin_of(cells, gx, gy));
        store_ints(votes, trunc_i32(divide_f32(sqrt_f32(square), splat_f32(area))));
        for (; voters; voters &= voters - 1) {
            int lane = __builtin_ctz(voters);
            bins[places[lane]] = (int16_t)(bins[places[lane]] + votes[lane]);
        }
    }
}

void PER_ISA(vote_in_cells)(const struct vxl_cells *cells, int row, uint8_t *lines, int16_t *bins)
{
    int first = row * cells->cell_height;
    const uint8_t *above = copy_line(cells, first - 1, lines),
                  *line = copy_line(cells, first, lines);
    for (int y = first; y < first + cells->cell_height; y++) {
        const uint8_t *below = copy_line(cells, y + 1, lines);
        vote_in_line(cells, above, line, below, bins);
        above = line;
        line = below;
    }
}
