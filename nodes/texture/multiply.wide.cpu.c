/* A tile's sums of products, made directly, for a pattern too small to repay a transform. */
#include "nodes/texture/match.h"
#include "nodes/vectors.h"

enum {
    VECTORS = 4 /* of products that advance together */
};

void PER_ISA(multiply_tile)(const struct vxl_match *match, const struct vxl_match_memory *memory)
{
    const ptrdiff_t width = match->tile_width, across = width - match->columns + 1;
    const uint8_t *pixels = memory->pixels[0];
    uint32_t *operands = memory->products[1], *products = memory->products[0];
    for (ptrdiff_t i = 0, end = width * match->tile_height; i < end; i += LANES_32)
        store_u32(operands + i, (vu32)(load_i32(pixels + i, PIXEL_U8) |
                                       load_i32(pixels + i + 1, PIXEL_U8) << 16));

    struct {
        int32_t weights, place;
    } pairs[VXL_MOST_DIRECT_PAIRS];
    int count = 0;
    for (int row = 0; row < match->rows; row++) {
        const uint8_t *pattern = vxl_view_row(match->pattern, row);
        for (int column = 0; column < match->columns; column += 2, count++) {
            pairs[count].weights =
                pattern[column] | (column + 1 < match->columns ? pattern[column + 1] << 16 : 0);
            pairs[count].place = (int32_t)(row * width + column);
        }
    }

    for (int rows = match->tile_height - match->rows + 1; rows > 0;
         rows--, operands += width, products += width) {
        for (ptrdiff_t x = 0; x < across; x += (ptrdiff_t)VECTORS * LANES_32) {
            vi32 sums[VECTORS] = {};
            for (int i = 0; i < count; i++) {
                UNROLL
                for (ptrdiff_t v = 0; v < VECTORS; v++)
                    sums[v] = add_pair_products_i32(
                        sums[v], (vi32)load_u32(operands + pairs[i].place + x + v * LANES_32),
                        splat_i32(pairs[i].weights));
            }
            UNROLL
            for (ptrdiff_t v = 0; v < VECTORS; v++)
                store_u32(products + x + v * LANES_32, (vu32)sums[v]);
        }
    }
}
